/* Reads the variables of the function that gdb has stopped in, and says how a line changed them.
 *
 * A line changed a variable if gdb prints another value for it afterwards. For a pointer, the same
 * goes for what it points to. gdb prints a value much as C writes it: 3, 50 '2', "text", {1, 2} or
 * {row = 1, column = 2}. Such text is split into its elements, to find those that changed. */
#include "workbench/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 64, MOST_PARTS_NAMED = 2 };

/* How gdb prints the grader's junk byte as a short, an int, a long, a pointer and a real. */
static const char JUNK_NUMBERS[] =
    "-23131 42405 -1515870811 2779096485 -6510615555426900571 11936128518282651045 "
    "0xa5a5a5a5a5a5a5a5 -2.87351824e-16 -2.4983353906949635e-127";
static const char JUNK_CHARACTER[] = "\\245";

/* The length of the character, or of the escape, that starts here. */
static size_t character_length(const char *at) {
    if (at[0] != '\\' || at[1] == '\0') {
        return 1;
    }
    return isdigit((unsigned char)at[1]) ? strnlen(at, 4) : 2;
}

/* The length of the string or character that starts here, with both its quotes. */
static size_t quoted_length(const char *start) {
    const char *at = start + 1;
    while (*at && *at != *start) {
        at += character_length(at);
    }
    return (size_t)(at - start) + (*at != '\0');
}

/* The byte that an escape such as \245 stands for, or -1 for any other character. */
static long code_of(const char *character) {
    bool is_octal = character[0] == '\\' && isdigit((unsigned char)character[1]);
    return is_octal ? strtol(character + 1, NULL, 8) : -1;
}

/* gdb 12 writes a digit after an escape as an escape too. */
static const char *plain_character(const char *character) {
    long code = code_of(character);
    if (code < 0) {
        return character;
    }
    return format(isdigit((int)code) ? "%c" : "\\%o", (unsigned)code);
}

static const char *quoted_character(const char *character) {
    return equal(character, JUNK_CHARACTER) ? "?" : format("'%s'", plain_character(character));
}

/* The characters and escapes of a string, without the '\0's at its end. */
static Strings characters_of(const char *string) {
    Strings characters = {0};
    const char *end = string + quoted_length(string) - 1;
    for (const char *at = string + 1; at < end; at += character_length(at)) {
        strings_add(&characters, plain_character(copy_of(at, character_length(at))));
    }
    while (characters.count > 0 && equal(characters.items[characters.count - 1], "\\0")) {
        characters.count--;
    }
    return characters;
}

/* Of a large buffer that starts with a text, what lies past the text's end is not worth its room.
 */
static Strings up_to_the_end(Strings characters) {
    size_t end = 0;
    while (end < characters.count && code_of(characters.items[end]) != 0) {
        end++;
    }
    bool is_text = end > 0 && code_of(characters.items[end - 1]) < 0;
    for (size_t i = end; !is_text && i < characters.count; i++) {
        if (!is_among(characters.items[i], "\\0 \\245")) {
            return characters;
        }
    }
    return (Strings){characters.items, end};
}

/* Adds the string that starts here. Returns what follows. */
static const char *add_plain_string(Text *text, const char *string) {
    Strings characters = characters_of(string);
    const char *rest = string + quoted_length(string);
    bool has_its_end = strstr(copy_of(string, quoted_length(string)), "\\000") != NULL;
    if (has_its_end && starts_with(rest, "...")) { /* gdb has left out more of the buffer */
        rest += strlen("...");
    }
    if (characters.count > LONGEST_VALUE) {
        characters = up_to_the_end(characters);
    }
    text_add(text, "\"");
    for (size_t i = 0; i < characters.count; i++) {
        const char *character = characters.items[i];
        bool is_in_a_letter = i > 0 && code_of(characters.items[i - 1]) >= 0xc2; /* of UTF-8 */
        if (equal(character, JUNK_CHARACTER) && !is_in_a_letter) {
            text_add(text, "?");
        } else {
            text_add(text, "%s", equal(character, "?") ? "\\?" : character);
        }
    }
    text_add(text, "\"");
    return rest;
}

/* Adds the word that starts here, with what gdb prints behind it. Returns what follows. */
static const char *add_plain_word(Text *text, const char *at) {
    const char *word = copy_of(at, strcspn(at, " ,{}"));
    at += strlen(word);
    if (starts_with(at, " '")) {
        const char *character = copy_of(at + 1, quoted_length(at + 1));
        bool is_readable = character[1] != '\\' || is_among(character, "'\\n' '\\t'");
        bool is_junk = starts_with(character + 1, JUNK_CHARACTER);
        text_add(text, "%s", is_readable ? character : is_junk ? "?" : word);
        return at + 1 + strlen(character);
    }
    bool is_junk = is_among(word, JUNK_NUMBERS);
    if (!starts_with(word, "0x")) {
        text_add(text, "%s", is_junk ? "?" : word);
        return at;
    }
    if (starts_with(at, " <")) { /* the name of a global, or an error */
        at += strcspn(at, ">");
        at += strspn(at, ">");
    }
    if (starts_with(at, " \"")) {
        return at + 1;
    }
    text_add(text, "%s", is_junk ? "?" : equal(word, "0x0") ? "NULL" : "(an address)");
    return at;
}

const char *plain_value(const char *printed) {
    Text text = {0};
    const char *at = printed;
    if (*at == '(' && strstr(at, ") 0x")) { /* the type of a pointer */
        at = strstr(at, ") 0x") + strlen(") ");
    }
    while (*at && text.size <= LONGEST_VALUE) {
        if (*at == '"') {
            at = add_plain_string(&text, at);
        } else if (*at == '\'') {
            text_add(&text, "%s", quoted_character(copy_of(at + 1, character_length(at + 1))));
            at += quoted_length(at);
        } else if (isalnum((unsigned char)*at) || *at == '-') {
            at = add_plain_word(&text, at);
        } else {
            text_add_bytes(&text, at, 1);
            at++;
        }
    }
    if (text.size > LONGEST_VALUE) {
        return printable_line(format("%.*s...", LONGEST_VALUE - 3, text.bytes));
    }
    return printable_line(text_string(&text));
}

/* What stands between the commas of "{...}". */
static Strings elements_of(const char *list) {
    Strings elements = {0};
    const char *start = list + 1;
    int depth = 0;
    for (const char *at = start; *at;) {
        if (*at == '"' || *at == '\'') {
            at += quoted_length(at);
            continue;
        }
        if (depth == 0 && (*at == ',' || *at == '}')) {
            start += strspn(start, " ");
            strings_add(&elements, copy_of(start, (size_t)(at - start)));
            start = at + 1;
        }
        depth += (*at == '{') - (*at == '}');
        at++;
    }
    return elements;
}

/* The length of "row" in "row = 1", or 0 if the element is no member of a struct. */
static size_t member_name_length(const char *element) {
    size_t length = 0;
    while (isalnum((unsigned char)element[length]) || element[length] == '_') {
        length++;
    }
    return starts_with(element + length, " = ") ? length : 0;
}

static const char *member_path(const char *name, const char *member) {
    if (name[0] == '*') {
        return format("%s->%s", name + 1, member);
    }
    return format("%s.%s", name, member);
}

static const char *element_path(const char *name, size_t index) {
    return format(name[0] == '*' ? "(%s)[%zu]" : "%s[%zu]", name, index);
}

static void list_changed_characters(const char *name, const char *before, const char *after,
                                    Strings *changes) {
    Strings old = characters_of(before);
    Strings new = characters_of(after);
    for (size_t i = 0; i < old.count || i < new.count; i++) {
        const char *was = i < old.count ? old.items[i] : "\\0";
        const char *is = i < new.count ? new.items[i] : "\\0";
        if (!equal(was, is)) {
            strings_add(changes, format("%s = %s", element_path(name, i), quoted_character(is)));
        }
    }
}

/* Lists each innermost part that differs. */
static void list_changes(const char *name, const char *before, const char *after,
                         Strings *changes) {
    if (equal(before, after)) {
        return;
    }
    if (before[0] == '"' && after[0] == '"') {
        list_changed_characters(name, before, after, changes);
        return;
    }
    Strings old = before[0] == '{' ? elements_of(before) : (Strings){0};
    Strings new = after[0] == '{' ? elements_of(after) : (Strings){0};
    if (old.count == 0 || old.count != new.count) {
        strings_add(changes, format("%s = %s", name, plain_value(after)));
        return;
    }
    for (size_t i = 0; i < new.count; i++) {
        size_t length = member_name_length(new.items[i]);
        if (length > 0 && length == member_name_length(old.items[i])) {
            size_t value_at = length + strlen(" = ");
            list_changes(member_path(name, copy_of(new.items[i], length)), old.items[i] + value_at,
                         new.items[i] + value_at, changes);
        } else {
            list_changes(element_path(name, i), old.items[i], new.items[i], changes);
        }
    }
}

const char *value_change(const char *name, const char *before, const char *after) {
    Strings changes = {0};
    list_changes(name, before, after, &changes);
    if (changes.count == 0 || changes.count > MOST_PARTS_NAMED) {
        return format("%s = %s", name, plain_value(after));
    }
    return printable_line(strings_joined(&changes, ", "));
}

static TracedVariable *variable_named(TracedVariables variables, const char *name) {
    FOR_EACH (TracedVariable *variable, variables) {
        if (equal(variable->name, name)) {
            return variable;
        }
    }
    return NULL;
}

/* gdb lists the innermost block first, so the first of two with one name is the one in force. */
static TracedVariables list_variables(Gdb *gdb, int frame) {
    const char *rest =
        gdb_ask(gdb, format("-stack-list-variables --thread 1 --frame %d --all-values", frame));
    TracedVariables variables = {0};
    TracedVariable next = {0};
    GdbField field;
    while (rest && gdb_next_field(&rest, &field)) {
        if (equal(field.name, "name")) {
            next = (TracedVariable){.name = field.value};
        } else if (equal(field.name, "arg")) {
            next.is_argument = true;
            next.is_set = true;
        } else if (next.name && !starts_with(next.name, "__") &&
                   !variable_named(variables, next.name)) {
            next.value = field.value;
            LIST_ADD(variables, next);
        }
    }
    return variables;
}

/* 0 if no known array starts there. */
static size_t array_size_at(const KnownArrays *arrays, uint64_t address) {
    for (size_t i = arrays->count; i > 0; i--) {
        if (arrays->items[i - 1].address == address) {
            return arrays->items[i - 1].size;
        }
    }
    return 0;
}

static void read_target(Gdb *gdb, TracedVariable *pointer, const KnownArrays *arrays) {
    const char *name = pointer->name;
    size_t array_size = array_size_at(arrays, pointer->address);
    size_t element_size = array_size ? gdb_number(gdb, 0, format("sizeof *%s", name)) : 0;
    const char *string = strstr(pointer->value, " \"");
    if (element_size > 0 && array_size > element_size) {
        pointer->target = gdb_evaluate(gdb, 0, format("*%s@%zu", name, array_size / element_size));
        pointer->points_to_array = true;
    } else if (string) {
        pointer->target = string + 1;
        pointer->points_to_array = true;
    } else {
        pointer->target = gdb_evaluate(gdb, 0, format("*%s", name));
    }
    if (pointer->target != NULL && starts_with(pointer->target, "{_flags = ")) {
        pointer->target = "(a file)"; /* what a FILE holds is the library's business */
        pointer->points_to_array = true;
    }
}

static size_t declarations_of(const char *name, const CFunction *function, const Strings *globals) {
    size_t count = strings_contain(globals, name);
    FOR_EACH (const Variable *variable, function->variables) {
        count += variable->name != NULL && equal(variable->name, name);
    }
    FOR_EACH (const CParameter *parameter, function->parameters) {
        count += parameter->name != NULL && equal(parameter->name, name);
    }
    return count;
}

TracedVariables variables_read(Gdb *gdb, const CFunction *function, const Strings *globals,
                               const KnownArrays *arrays) {
    TracedVariables variables = list_variables(gdb, 0);
    FOR_EACH (const char *name, *globals) {
        const char *value = variable_named(variables, name) ? NULL : gdb_evaluate(gdb, 0, name);
        if (value) {
            LIST_ADD(variables, (TracedVariable){name, value, .is_set = true});
        }
    }
    FOR_EACH (TracedVariable *variable, variables) {
        if (function != NULL && declarations_of(variable->name, function, globals) > 1) {
            variable->home = gdb_number(gdb, 0, format("(unsigned long)&%s", variable->name));
        }
        if (starts_with(variable->value, "0x")) {
            variable->address = strtoull(variable->value, NULL, 16);
        }
        if (variable->address != 0) {
            read_target(gdb, variable, arrays);
        }
    }
    return variables;
}

void arrays_add_callers(Gdb *gdb, KnownArrays *arrays) {
    TracedVariables variables = list_variables(gdb, 1);
    FOR_EACH (const TracedVariable *variable, variables) {
        if (variable->value[0] == '"' || variable->value[0] == '{') {
            KnownArray array = {gdb_number(gdb, 1, format("(unsigned long)&%s", variable->name)),
                                gdb_number(gdb, 1, format("sizeof %s", variable->name))};
            LIST_ADD(*arrays, array);
        }
    }
}

/* A pointer is shown by what it points to. */
static const char *whole_text(const TracedVariable *variable) {
    if (variable->target == NULL) {
        return format("%s = %s", variable->name, plain_value(variable->value));
    }
    return format("%s = %s%s", variable->name, variable->points_to_array ? "" : "&",
                  plain_value(variable->target));
}

const char *arguments_text(TracedVariables variables) {
    Strings arguments = {0};
    FOR_EACH (TracedVariable *variable, variables) {
        if (variable->is_argument) {
            strings_add(&arguments, whole_text(variable));
        }
    }
    return strings_joined(&arguments, ", ");
}

static long times_on(Place line, const char *word) {
    const Outline *outline = &line.file->outline;
    return count_tokens(outline, outline_tokens_on(outline, line.line), word);
}

/* Whether the line has "name =" or "type name[...] =", and no condition that could skip it. */
static bool surely_assigns(Place line, const char *name) {
    const Outline *outline = &line.file->outline;
    TokenRange range = outline_tokens_on(outline, line.line);
    for (size_t i = range.first; i < range.end && !outline_token_is_any(outline, i, "if while");
         i++) {
        size_t after = i + 1;
        while (outline_token_is_word(outline, i - 1) && outline_token_is(outline, after, "[")) {
            after = outline_partner(outline, after) + 1;
        }
        if (outline_token_is(outline, i, name) && outline_token_is(outline, after, "=")) {
            return true;
        }
    }
    return false;
}

/* Whether the line's first use of the variable works its new value out from its old one. */
static bool builds_on_itself(Place line, const char *name) {
    static const char UPDATES[] = "++ -- += -= *= /= %= |= &= ^= <<= >>=";
    const Outline *outline = &line.file->outline;
    size_t at = outline_tokens_on(outline, line.line).first;
    if (times_on(line, name) == 0) {
        return false;
    }
    while (!outline_token_is(outline, at, name)) {
        at++;
    }
    size_t after = at + 1;
    while (outline_token_is_any(outline, after, "[ .")) {
        after =
            outline_token_is(outline, after, ".") ? after + 2 : outline_partner(outline, after) + 1;
    }
    if (outline_token_is_any(outline, at - 1, "++ --") ||
        outline_token_is_any(outline, after, UPDATES)) {
        return true;
    }
    bool is_assigned = outline_token_is(outline, at + 1, "=");
    for (at += 2; is_assigned && at < outline->token_count; at++) {
        is_assigned = !outline_token_is_any(outline, at, "; , = sizeof & . ->");
        if (outline_token_is(outline, at, name)) {
            return true;
        }
    }
    return false;
}

/* `before` is NULL for a variable that has just come into scope. Returns NULL for no change. */
static const char *change_of(Place line, const TracedVariable *before,
                             const TracedVariable *after) {
    /* What a block holds just after malloc or free is junk, however tidy it looks. */
    bool is_new_pointer = after->address != 0 && (!before || before->address != after->address);
    if (is_new_pointer && times_on(line, "malloc") > 0 && surely_assigns(line, after->name)) {
        return format("%s = a new block", after->name);
    }
    if (after->address != 0 && !is_new_pointer && times_on(line, "free") > 0) {
        return NULL;
    }
    /* `int sum = 0` leaves no trace where the junk happened to be 0. */
    if (!after->is_set && surely_assigns(line, after->name)) {
        return whole_text(after);
    }
    if (before == NULL) {
        return NULL;
    }
    if (before->address != after->address) {
        return whole_text(after);
    }
    if (after->address == 0 && !equal(before->value, after->value)) {
        return value_change(after->name, before->value, after->value);
    }
    /* A pointer that has not been set points anywhere. */
    if (after->is_set && before->target && after->target && !equal(before->target, after->target)) {
        const char *name = after->points_to_array ? after->name : format("*%s", after->name);
        return value_change(name, before->target, after->target);
    }
    return NULL;
}

const char *variables_changed(Place line, TracedVariables before, TracedVariables after) {
    Strings changes = {0};
    FOR_EACH (TracedVariable *variable, after) {
        const TracedVariable *earlier = variable_named(before, variable->name);
        if (earlier && earlier->home != variable->home) {
            continue; /* it is another one of that name */
        }
        variable->is_set |= earlier && earlier->is_set;
        const char *change = change_of(line, earlier, variable);
        bool held_junk = earlier && !earlier->is_set &&
                         (earlier->is_built_on_junk || strchr(plain_value(earlier->value), '?'));
        variable->is_built_on_junk = earlier && earlier->is_built_on_junk;
        if (change && held_junk && builds_on_itself(line, variable->name)) {
            variable->is_built_on_junk = true;
            strings_add(&changes, format("%s has no first value", variable->name));
        } else if (change) {
            variable->is_set = true;
            strings_add(&changes, change);
        }
    }
    return strings_joined(&changes, ", ");
}

/* Whether the step from `last` to `now` has made the variable, and cannot have written it. */
static bool is_just_made(const Variable *variable, bool was_in_scope, Place last, Place now) {
    int line = variable->place.line;
    long uses = times_on(last, variable->name);
    if (variable->size == 0) { /* an array gets its length as its line is run */
        return line == last.line && line < now.line && uses == 1 && times_on(last, ";") > 0 &&
               times_on(last, "=") == 0;
    }
    return !was_in_scope && last.line < line && line <= now.line && uses == 0;
}

bool variables_fill_new(Gdb *gdb, const CFunction *function, Place last, TracedVariables before,
                        Place now, TracedVariables after) {
    enum { RED_ZONE = 128, LARGEST_FILLED = 1 << 20 };
    bool has_filled = false;
    FOR_EACH (const Variable *declared, function->variables) {
        const char *name = declared->name;
        const TracedVariable *variable = name ? variable_named(after, name) : NULL;
        if (variable == NULL || variable->is_set ||
            !is_just_made(declared, variable_named(before, name) != NULL, last, now)) {
            continue;
        }
        /* One that is static lies below the stack, and one of another size has only that name. */
        uint64_t size = gdb_number(
            gdb, 0,
            format("(char *)&%s + %d >= (char *)$sp ? sizeof %s : 0", name, RED_ZONE, name));
        if (size > 0 && size <= LARGEST_FILLED && (declared->size == 0 || size == declared->size)) {
            gdb_ask(gdb,
                    format("-data-write-memory-bytes &%s %02x %zu", name, JUNK_BYTE, (size_t)size));
            has_filled = true;
        }
    }
    return has_filled;
}
