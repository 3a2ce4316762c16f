/* Writes a value as C does, by walking its type, and lets checks.c put its own words in place of
 * that. */
#include "lab/lab.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ARGUMENT = 32 };

static const char *integer_as_c(const TypeSpec *type, int64_t number) {
    if (type->kind == TYPE_TRUTH) {
        return number != 0 ? "true" : "false";
    }
    if (type->kind == TYPE_CHARACTER && number >= ' ' && number <= '~') {
        return c_character((char)number);
    }
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++) {
        if (type->enumerators[i].value == number) {
            return type->enumerators[i].name;
        }
    }
    if (!type->is_signed && type->size == sizeof number) {
        return format("%" PRIu64, (uint64_t)number);
    }
    return format("%" PRId64, number);
}

/* With the fewest digits that read back as the same number. */
static const char *real_as_c(const TypeSpec *type, double real) {
    if (isnan(real)) {
        return "NAN";
    }
    if (isinf(real)) {
        return real > 0 ? "INFINITY" : "-INFINITY";
    }
    for (int digits = 6;; digits++) {
        const char *text = format("%.*g", digits, real);
        double read_back = type->size == sizeof(float) ? strtof(text, NULL) : strtod(text, NULL);
        if (read_back == real) {
            return text;
        }
    }
}

static const char *elements_as_c(const TypeSpec *element, const char *bytes, size_t size) {
    if (element->kind == TYPE_CHARACTER) {
        return c_string(bytes, size);
    }
    Text list = {0};
    for (size_t at = 0; at + element->size <= size; at += element->size) {
        text_add(&list, "%s%s", at > 0 ? ", " : "", element_as_c(element, bytes + at));
    }
    return format("{%s}", text_string(&list));
}

static const char *struct_as_c(const TypeSpec *type, const char *bytes) {
    Text list = {0};
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        TypeSpec in_use = *member->type;
        in_use.size = member_size_in_use(member, bytes);
        text_add(&list, "%s.%s = %s", i > 0 ? ", " : "", member->name,
                 element_as_c(&in_use, bytes + member->offset));
    }
    return format("{%s}", text_string(&list));
}

const char *element_as_c(const TypeSpec *type, const void *bytes) {
    switch (type->kind) {
    case TYPE_REAL: return real_as_c(type, real_at(type, bytes));
    case TYPE_STRUCT: return struct_as_c(type, bytes);
    case TYPE_ARRAY: return elements_as_c(type->element, bytes, type->size);
    case TYPE_STRING: return c_string(bytes, strnlen(bytes, type->size));
    case TYPE_BYTES: return c_string(bytes, type->size);
    default: return integer_as_c(type, integer_at(type, bytes));
    }
}

static const char *texts_as_c(Value texts) {
    Strings literals = {0};
    Value text;
    while (texts_next(&texts, &text)) {
        strings_add(&literals, text.bytes != NULL ? c_string(text.bytes, text.size) : "NULL");
    }
    return format("{%s}", strings_joined(&literals, ", "));
}

const char *value_as_c(const ValueSpec *spec, Value value) {
    if (value.bytes == NULL) {
        return "NULL";
    }
    if (spec->shape == SHAPE_TEXTS) {
        return texts_as_c(value);
    }
    if (as_place(value) != NULL) {
        return as_place(value)->text;
    }
    if (is_integer_value(spec)) {
        int64_t number;
        memcpy(&number, value.bytes, sizeof number);
        return integer_as_c(spec->type, number);
    }
    if (spec->shape == SHAPE_STRING) {
        return c_string(value.bytes, strnlen(value.bytes, value.size));
    }
    if (spec->shape == SHAPE_ARRAY || value.size < spec->type->size) {
        return elements_as_c(spec->type, value.bytes, value.size);
    }
    return element_as_c(spec->type, value.bytes);
}

/* A copy that checks.c can read as the whole of its declared type. */
static void *copy_for_checks(const ValueSpec *spec, Value value) {
    size_t length = spec->length > 0 ? spec->length : 1;
    return value_copy(value, length * spec->type->size);
}

/* A student who declares a wider result than the header's can return more than its type holds. */
static bool exceeds_its_type(const ValueSpec *spec, Value value) {
    if (!is_integer_value(spec)) {
        return false;
    }
    int64_t number;
    memcpy(&number, value.bytes, sizeof number);
    return integer_as(spec->type, number) != number;
}

static bool is_of_its_type(const ValueSpec *spec, Value value) {
    return value.bytes != NULL && as_place(value) == NULL && !exceeds_its_type(spec, value);
}

/* In UTF-8 that byte is also the end of some letters. */
static bool is_junk(const char *string, size_t at) {
    return (uint8_t)string[at] == JUNK_BYTE && (at == 0 || (uint8_t)string[at - 1] < 0xc2);
}

/* A ? is a byte that was never written, so a question mark is \?, as C allows. */
static const char *string_with_junk(const char *string, size_t size) {
    Text text = {0};
    for (size_t i = 0; i < size; i++) {
        const char *quoted = c_string(&string[i], 1);
        if (is_junk(string, i) || string[i] == '?') {
            text_add(&text, string[i] == '?' ? "\\?" : "?");
        } else {
            text_add_bytes(&text, quoted + 1, strlen(quoted) - 2);
        }
    }
    return printable_line(format("\"%s\"", text_string(&text)));
}

const char *value_shown(const ValueSpec *spec, Value value) {
    if (!is_of_its_type(spec, value)) {
        return value_as_c(spec, value);
    }
    char *copy = copy_for_checks(spec, value);
    bool may_hold_junk = spec->shape == SHAPE_STRING && is_written(spec);
    if (spec->show != NULL) {
        for (size_t i = 0; may_hold_junk && i < value.size; i++) {
            if (is_junk(copy, i)) {
                copy[i] = '?';
            }
        }
        return printable_line(spec->show(copy));
    }
    if (may_hold_junk) {
        return string_with_junk(copy, strnlen(copy, value.size));
    }
    if (spec->type->kind == TYPE_SIGN) {
        static const char *const SIGNS[] = {"a negative number", "0", "a positive number"};
        return SIGNS[integer_as(spec->type, integer_at(spec->type, copy)) + 1];
    }
    return value_as_c(spec, (Value){copy, value.size});
}

const char *expected_shown(const CaseView *view, size_t position) {
    const ValueSpec *spec = view->call->answers[position];
    Text shown = {0};
    Value expected = place_with_rows(view->call, case_expected(view, position));
    text_add(&shown, "%s", value_shown(spec, expected));
    if (spec->is_in_any_order && expected.size > spec->type->size && as_place(expected) == NULL) {
        text_add(&shown, " in any order");
    }
    for (size_t i = view->call->answer_count; position == 0 && i < view->answer_count; i++) {
        text_add(&shown, "%s%s", i + 1 == view->answer_count ? " or " : ", ",
                 value_shown(spec, case_expected(view, i)));
    }
    return shown.bytes;
}

Value shown_part(const ValueSpec *spec, const Value *answers, size_t position) {
    if (!spec->is_up_to_return) {
        return answers[position];
    }
    int64_t result;
    memcpy(&result, answers[0].bytes, sizeof result);
    return compared_part(spec, answers[position], result);
}

const char *answer_verb(const CallSpec *call, const ValueSpec *spec) {
    if (spec == &call->result) {
        return "returned";
    }
    return spec == &PRINTED_TEXT ? "printed" : "wrote";
}

const char *value_meaning(const ValueSpec *spec, Value value) {
    if (spec->meaning == NULL || !is_of_its_type(spec, value)) {
        return NULL;
    }
    return spec->meaning(copy_for_checks(spec, value));
}

bool argument_is_named(const CaseView *view, size_t parameter) {
    const ValueSpec *spec = &view->call->parameters[parameter];
    Value argument = view->arguments[parameter];
    if (argument.bytes == NULL || spec->passing == POINTER_OUT) {
        return false;
    }
    if (spec->passing == BY_VALUE && spec->type->kind < TYPE_STRUCT) {
        return false;
    }
    if (spec->passing != BY_VALUE && spec->shape == SHAPE_ONE) {
        return true; /* C has no way to write the address of a value */
    }
    bool reads_as_c = spec->show == NULL || spec->shape == SHAPE_STRING;
    return !reads_as_c || strlen(value_shown(spec, argument)) > LONGEST_ARGUMENT;
}

static const char *argument_shown(const CaseView *view, size_t parameter) {
    const ValueSpec *spec = &view->call->parameters[parameter];
    Value argument = view->arguments[parameter];
    if (argument.bytes == NULL) {
        return "NULL";
    }
    if (spec->passing == POINTER_OUT || argument_is_named(view, parameter)) {
        return spec->name;
    }
    return value_shown(spec, argument);
}

static const char *command_shown(const CaseView *view) {
    Text command = {0};
    text_add(&command, "./%s", view->all->assignment->name);
    Value word;
    for (Value rest = view->arguments[0]; texts_next(&rest, &word);) {
        text_add(&command, " %s", shell_word(word.bytes));
    }
    return command.bytes;
}

const char *call_shown(const CaseView *view) {
    if (view->call->is_run) {
        return command_shown(view);
    }
    Text arguments = {0};
    for (size_t i = 0; i < passed_count(view->call); i++) {
        text_add(&arguments, "%s%s", i > 0 ? ", " : "", argument_shown(view, i));
    }
    return format("%s(%s)", view->call->name, text_string(&arguments));
}

const char *call_shown_with_input(const CaseView *view) {
    const char *input = case_input(view);
    if (input == NULL) {
        return call_shown(view);
    }
    size_t size = strnlen(input, LONGEST_ARGUMENT);
    return format("%s on the input %s%s", call_shown(view), c_string(input, size),
                  input[size] != '\0' ? "..." : "");
}
