/* A line changed a variable if gdb prints another value for it afterwards. For a pointer, the same
 * goes for what it points to. */
#include "workbench/trace_variables.h"

#include "workbench/gdb_values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static TracedVariable *variable_named(TracedVariables variables, const char *name) {
    for (size_t i = 0; i < variables.count; i++) {
        if (equal(variables.items[i].name, name)) {
            return &variables.items[i];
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

static uint64_t evaluate_number(Gdb *gdb, int frame, const char *expression) {
    const char *value = gdb_evaluate(gdb, frame, expression);
    return value ? strtoull(value, NULL, 10) : 0;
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
    size_t element_size = array_size ? evaluate_number(gdb, 0, format("sizeof *%s", name)) : 0;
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
}

TracedVariables variables_read(Gdb *gdb, const Strings *globals, const KnownArrays *arrays) {
    TracedVariables variables = list_variables(gdb, 0);
    FOR_EACH (const char *name, *globals) {
        const char *value = variable_named(variables, name) ? NULL : gdb_evaluate(gdb, 0, name);
        if (value) {
            LIST_ADD(variables, (TracedVariable){name, value, .is_set = true});
        }
    }
    FOR_EACH (TracedVariable *variable, variables) {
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
            KnownArray array = {
                evaluate_number(gdb, 1, format("(unsigned long)&%s", variable->name)),
                evaluate_number(gdb, 1, format("sizeof %s", variable->name))};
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
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i].is_argument) {
            strings_add(&arguments, whole_text(&variables.items[i]));
        }
    }
    return strings_joined(&arguments, ", ");
}

static bool line_has_word(Place line, const char *word) {
    const Outline *outline = &line.file->outline;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line <= line.line; i++) {
        if (outline->tokens[i].line == line.line && outline_token_is(outline, i, word)) {
            return true;
        }
    }
    return false;
}

/* Whether the line has "name =" or "name[...] =", and no condition that could skip it. */
static bool surely_assigns(Place line, const char *name) {
    const Outline *outline = &line.file->outline;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line <= line.line; i++) {
        if (outline->tokens[i].line < line.line) {
            continue;
        }
        if (outline_token_is(outline, i, "if") || outline_token_is(outline, i, "while")) {
            return false;
        }
        if (!outline_token_is(outline, i, name)) {
            continue;
        }
        const char *after = outline->text + outline->tokens[i].at + strlen(name);
        bool is_declaration = i > 0 && outline->tokens[i - 1].kind == TOKEN_WORD;
        while (is_declaration && *after == '[') {
            after += strcspn(after, "]");
            after += strspn(after, "]");
        }
        after += strspn(after, " \t");
        if (after[0] == '=' && after[1] != '=') {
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
    if (is_new_pointer && line_has_word(line, "malloc") && surely_assigns(line, after->name)) {
        return format("%s = a new block", after->name);
    }
    if (after->address != 0 && !is_new_pointer && line_has_word(line, "free")) {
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
        variable->is_set |= earlier && earlier->is_set;
        const char *change = change_of(line, earlier, variable);
        if (change) {
            variable->is_set = true;
            strings_add(&changes, change);
        }
    }
    return strings_joined(&changes, ", ");
}
