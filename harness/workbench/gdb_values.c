/* gdb prints a value much as C writes it: 3, 50 '2', "text", {1, 2} or {row = 1, column = 2}. This
 * file splits such text into its elements, to find those that changed. */
#include "workbench/gdb_values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 64, MOST_PARTS_NAMED = 2 };

/* How the grader's junk byte looks as a char, a short and an int. */
static const char *const JUNK_NUMBERS[] = {"-91", "-23131", "42405", "-1515870811", "2779096485"};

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

/* The characters and escapes of a string, without the '\0's at its end. */
static Strings characters_of(const char *string) {
    Strings characters = {0};
    const char *end = string + quoted_length(string) - 1;
    for (const char *at = string + 1; at < end; at += character_length(at)) {
        strings_add(&characters, copy_of(at, character_length(at)));
    }
    while (characters.count > 0 && equal(characters.items[characters.count - 1], "\\000")) {
        characters.count--;
    }
    return characters;
}

static const char *plain_character(const char *character) {
    if (character[0] != '\\' || !isdigit((unsigned char)character[1])) {
        return character;
    }
    long code = strtol(character + 1, NULL, 8);
    if (code > '~') {
        return "?";
    }
    return format("\\%lo", code);
}

static void add_plain_string(Text *text, const char *string) {
    Strings characters = characters_of(string);
    text_add(text, "\"");
    for (size_t i = 0; i < characters.count; i++) {
        text_add(text, "%s", plain_character(characters.items[i]));
    }
    text_add(text, "\"");
}

static const char *plain_number(const char *number) {
    for (size_t i = 0; i < COUNT_OF(JUNK_NUMBERS); i++) {
        if (equal(number, JUNK_NUMBERS[i])) {
            return "?";
        }
    }
    return number;
}

/* Adds the word that starts here, with what gdb prints behind it. Returns what follows. */
static const char *add_plain_word(Text *text, const char *at) {
    const char *word = copy_of(at, strcspn(at, " ,{}"));
    at += strlen(word);
    if (starts_with(at, " '")) {
        const char *character = copy_of(at + 1, quoted_length(at + 1));
        bool is_readable = character[1] != '\\' || equal(character, "'\\n'");
        text_add(text, "%s", is_readable ? character : plain_number(word));
        return at + 1 + strlen(character);
    }
    if (!starts_with(word, "0x")) {
        text_add(text, "%s", plain_number(word));
        return at;
    }
    if (starts_with(at, " <")) { /* the name of a global, or an error */
        at += strcspn(at, ">");
        at += strspn(at, ">");
    }
    if (starts_with(at, " \"")) {
        return at + 1;
    }
    text_add(text, equal(word, "0x0") ? "NULL" : "(an address)");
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
            add_plain_string(&text, at);
            at += quoted_length(at);
        } else if (*at == '\'') {
            text_add(&text, "'%s'", plain_character(copy_of(at + 1, character_length(at + 1))));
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
        const char *was = i < old.count ? old.items[i] : "\\000";
        const char *is = i < new.count ? new.items[i] : "\\000";
        if (!equal(was, is)) {
            strings_add(changes, format("%s = '%s'", element_path(name, i), plain_character(is)));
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
