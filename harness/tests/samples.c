#include "tests/samples.h"

#include "c/c.h"

static char *reference_file(const char *assignment, const char *ending) {
    Text text;
    cr_assert(read_file(format("reference/%s/%s.%s", assignment, assignment, ending), &text));
    for (char *marker; (marker = strstr(text.bytes, "// BEGIN SOLUTION"));) {
        memset(marker, ' ', strcspn(marker, "\n"));
    }
    return text.bytes;
}

char *reference_with(const char *assignment, const char *code) {
    const char *include = format("#include \"%s.h\"\n", assignment);
    const char *rest = strstr(reference_file(assignment, "c"), include) + strlen(include);
    Outline own = outline_of(code, strlen(code));
    for (size_t i = 0; i < own.definitions.count; i++) {
        Outline outline = outline_of(rest, strlen(rest));
        const Definition *old = outline_find(&outline, own.definitions.items[i].name);
        rest = old ? outline_replace(&outline, old->start, old->end, "").bytes : rest;
    }
    return format("%s%s\n#pragma GCC diagnostic ignored \"-Wunused-const-variable\"\n"
                  "#pragma GCC diagnostic ignored \"-Wunused-function\"\n%s",
                  include, code, rest);
}

char *edited(const char *source, const char *function, const char *from, const char *to) {
    Outline outline = outline_of(source, strlen(source));
    const Definition *definition = outline_find(&outline, function);
    cr_assert_not_null(definition, "no function %s", function);
    const char *at = strstr(source + definition->start, from);
    cr_assert(at && at < source + definition->end, "no \"%s\" in %s", from, function);
    return format("%.*s%s%s", (int)(at - source), source, to, at + strlen(from));
}

void hand_in(const char *assignment, const char *source) {
    put(format("in/%s.c", assignment), source);
    put(format("in/%s.h", assignment), reference_file(assignment, "h"));
}

json_t *grade(const char *prefix, const char *arguments) {
    return parse_json(must("%s \"$B/tttgrade\" --submission \"$T/in\" --format json --min 0 %s",
                           prefix, arguments));
}

static const char *name_of(const json_t *function) {
    const json_t *name = json_object_get(function, "name");
    return json_string_value(name ? name : json_object_get(function, "function"));
}

static json_t *all_functions_in(const json_t *result) {
    json_t *all = json_array(), *assignment;
    size_t i;
    json_array_foreach(json_object_get(result, "assignments"), i, assignment) {
        json_array_extend(all, json_object_get(assignment, "functions"));
        json_array_extend(all, json_object_get(assignment, "deductions"));
    }
    return all;
}

json_t *function_in(const json_t *result, const char *name) {
    json_t *all = all_functions_in(result), *function;
    size_t i;
    json_array_foreach(all, i, function) {
        if (equal(name_of(function), name)) {
            return function;
        }
    }
    return NULL;
}

static const char *field_in(const json_t *result, const char *name, const char *field) {
    const char *value = json_string_value(json_object_get(function_in(result, name), field));
    return value ? value : "(none)";
}

const char *verdict_in(const json_t *result, const char *name) {
    return field_in(result, name, "verdict");
}

const char *message_in(const json_t *result, const char *name) {
    return field_in(result, name, "message");
}

double score_in(const json_t *result) {
    return json_number_value(json_object_get(result, "score"));
}

void assert_verdicts(const json_t *result, const char *expected, const char *context) {
    Strings pairs = strings_split(expected, " "), named = {0};
    const char *others = "pass";
    for (size_t i = 0; i < pairs.count; i++) {
        Strings parts = strings_split(pairs.items[i], "=|");
        const char *name = parts.items[0];
        others = equal(name, "*") ? parts.items[1] : others;
        strings_add(&named, name);
        cr_assert(equal(name, "*") || strings_contain(&parts, verdict_in(result, name)),
                  "%s: expected %s, got %s\n%s", context, pairs.items[i], verdict_in(result, name),
                  message_in(result, name));
    }
    json_t *all = all_functions_in(result), *function;
    cr_assert_gt(json_array_size(all), 0);
    size_t i;
    json_array_foreach(all, i, function) {
        const char *name = name_of(function);
        cr_assert(strings_contain(&named, name) || equal(verdict_in(result, name), others),
                  "%s: expected %s=%s, got %s\n%s", context, name, others, verdict_in(result, name),
                  message_in(result, name));
    }
}
