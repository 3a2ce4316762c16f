/* Writes a case as a Criterion test, for a student to paste into test.c.
 *
 * A test has three parts: a variable for each argument that needs one, the call, and an assertion
 * for each answer. It compares as the grader does, so that it fails for the same reason. */
#include "workbench/internal.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_TEST = 4000, MOST_ELEMENTS_NAMED = 4, WIDTH = 76, MOST_EXAMPLE_LINES = 16 };

typedef struct {
    const CaseView *view;
    Text body;
    Strings headers;       /* that the body needs, beyond those that Criterion includes */
    bool joins_conditions; /* the body is then one condition, made of those of all the assertions */
} TestWriter;

/* "char board[3][3]" from the type char[3] and the declarator "board[3]". */
static const char *declaration(const TypeSpec *type, const char *declarator) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRING) {
        size_t length = type->size / type->element->size;
        return declaration(type->element, format("%s[%zu]", declarator, length));
    }
    return format("%s %s", type->name, declarator);
}

/* `report` is the arguments of a printf that says what was found. */
static void add_assertion(TestWriter *writer, const char *condition, const char *report) {
    if (writer->joins_conditions) {
        text_add(&writer->body, "%s%s", writer->body.size > 0 ? " && " : "", condition);
        return;
    }
    const char *line = format("    cr_assert(%s, %s);", condition, report);
    if (strlen(line) > WIDTH) {
        line = format("    cr_assert(%s,\n              %s);", condition, report);
    }
    text_add(&writer->body, "%s\n", line);
}

static const char *integer_report(const TypeSpec *type, const char *name) {
    if (type->kind == TYPE_CHARACTER) {
        return format("\"%s is '%%c' (%%d)\", %s, %s", name, name, name);
    }
    if (type->size > sizeof(int)) {
        return format("\"%s is %%lld\", (long long)%s", name, name);
    }
    bool is_unsigned_int = !type->is_signed && type->size == sizeof(int);
    return format("\"%s is %%%c\", %s", name, is_unsigned_int ? 'u' : 'd', name);
}

static const char *integer_condition(const TypeSpec *type, const char *name, const void *bytes) {
    int64_t number = integer_at(type, bytes);
    if (type->kind == TYPE_TRUTH) {
        return format("%s%s", number != 0 ? "" : "!", name);
    }
    if (type->kind == TYPE_SIGN) {
        static const char *const COMPARISONS[] = {"<", "==", ">"};
        return format("%s %s 0", name, COMPARISONS[integer_as(type, number) + 1]);
    }
    return format("%s == %s", name, element_as_c(type, bytes));
}

static const char *real_condition(TestWriter *writer, const TypeSpec *type, const char *name,
                                  const void *bytes) {
    strings_add_once(&writer->headers, "math.h");
    double real = real_at(type, bytes);
    if (isnan(real)) {
        return format("isnan(%s)", name);
    }
    if (isinf(real)) {
        return format("%s == %s", name, element_as_c(type, bytes));
    }
    return format("fabs(%s - %s) <= %.3g", name, element_as_c(type, bytes),
                  real_margin(type, writer->view->call->tolerance, real));
}

/* Compares `size` characters, which include a string's '\0'. */
static void assert_characters(TestWriter *writer, const char *name, const char *bytes,
                              size_t size) {
    bool is_string = strnlen(bytes, size) == size - 1;
    const char *literal = c_string(bytes, is_string ? size - 1 : size);
    add_assertion(writer, format("strncmp(%s, %s, %zu) == 0", name, literal, size),
                  format("\"%s is \\\"%%.%zus\\\"\", %s", name, size, name));
}

static void assert_element(TestWriter *writer, const TypeSpec *type, const char *name,
                           const char *bytes);

static void assert_array(TestWriter *writer, const TypeSpec *element, const char *name,
                         Value expected) {
    size_t count = expected.size / element->size;
    const char *bytes = expected.bytes;
    if (count == 0) {
        return;
    }
    if (element->kind == TYPE_CHARACTER && strnlen(bytes, count) >= count - 1) {
        assert_characters(writer, name, bytes, count);
        return;
    }
    if (element->kind > TYPE_ENUM || count <= MOST_ELEMENTS_NAMED || writer->joins_conditions) {
        for (size_t i = 0; i < count && writer->body.size < LONGEST_TEST; i++) {
            assert_element(writer, element, format("%s[%zu]", name, i), bytes + i * element->size);
        }
        return;
    }
    ValueSpec array = {.type = element, .passing = POINTER_IN, .shape = SHAPE_ARRAY};
    text_add(&writer->body,
             "    for (int i = 0; i < %zu; i++) {\n"
             "        %s expected[] = %s;\n"
             "        cr_assert(%s[i] == expected[i], \"%s[%%d] is wrong\", i);\n"
             "    }\n",
             count, element->name, value_as_c(&array, expected), name, name);
}

static void assert_members(TestWriter *writer, const TypeSpec *type, const char *name,
                           const char *bytes) {
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        TypeSpec in_use = *member->type;
        in_use.size = member_size_in_use(member, bytes);
        assert_element(writer, &in_use, format("%s.%s", name, member->name),
                       bytes + member->offset);
    }
}

static void assert_element(TestWriter *writer, const TypeSpec *type, const char *name,
                           const char *bytes) {
    switch (type->kind) {
    case TYPE_STRUCT: assert_members(writer, type, name, bytes); break;
    case TYPE_ARRAY: assert_array(writer, type->element, name, (Value){bytes, type->size}); break;
    case TYPE_STRING: {
        size_t length = strnlen(bytes, type->size - 1);
        assert_characters(writer, name, bytes, length + 1);
        break;
    }
    case TYPE_BYTES:
        add_assertion(
            writer,
            format("memcmp(&%s, %s, %zu) == 0", name, element_as_c(type, bytes), type->size),
            format("\"%s is wrong\"", name));
        break;
    case TYPE_REAL:
        add_assertion(writer, real_condition(writer, type, name, bytes),
                      format("\"%s is %%.10g\", %s", name, name));
        break;
    default:
        add_assertion(writer, integer_condition(type, name, bytes), integer_report(type, name));
    }
}

/* Counts how often each expected element is there. */
static void assert_any_order(TestWriter *writer, const TypeSpec *element, const char *name,
                             Value expected) {
    typedef struct {
        const char *bytes;
        size_t times;
    } Wanted;
    LIST(Wanted) wanted = {0};
    Map conditions = {0};
    size_t count = expected.size / element->size;
    for (size_t i = 0; i < count && conditions.bytes.size < LONGEST_TEST; i++) {
        const char *bytes = (const char *)expected.bytes + i * element->size;
        TestWriter one = {writer->view, .headers = writer->headers, .joins_conditions = true};
        assert_element(&one, element, format("%s[i]", name), bytes);
        writer->headers = one.headers;
        uint32_t number = map_add(&conditions, text_string(&one.body));
        if (number == wanted.count) {
            LIST_ADD(wanted, (Wanted){.bytes = bytes});
        }
        wanted.items[number].times++;
    }

    text_add(&writer->body,
             "    int found_in_%s[%zu] = {0}; /* in any order */\n"
             "    for (int i = 0; i < %zu; i++) {\n",
             name, wanted.count, count);
    for (uint32_t i = 0; i < wanted.count; i++) {
        text_add(&writer->body, "        found_in_%s[%u] += %s;\n", name, i,
                 map_key(&conditions, i));
    }
    text_add(&writer->body, "    }\n");
    for (size_t i = 0; i < wanted.count; i++) {
        const char *shown = element_as_c(element, wanted.items[i].bytes);
        add_assertion(writer, format("found_in_%s[%zu] >= %zu", name, i, wanted.items[i].times),
                      format("\"%%s is missing\", %s", c_string(shown, strlen(shown))));
    }
}

/* For a buffer, or for what a result points to. */
static void assert_content(TestWriter *writer, const ValueSpec *spec, const char *name,
                           Value expected) {
    if (expected.bytes == NULL || expected.size == 0) {
        return;
    }
    if (spec->shape == SHAPE_STRING) {
        size_t length = strnlen(expected.bytes, expected.size);
        assert_characters(writer, name, copy_of(expected.bytes, length), length + 1);
    } else if (spec->is_in_any_order) {
        assert_any_order(writer, spec->type, name, expected);
    } else if (spec->shape == SHAPE_ARRAY) {
        assert_array(writer, spec->type, name, expected);
    } else {
        assert_element(writer, spec->type, name, expected.bytes);
    }
}

/* A name that no parameter has. */
static const char *result_name(const CallSpec *call) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (equal(call->parameters[i].name, "result")) {
            return "returned_value";
        }
    }
    return "result";
}

/* An integer result may have several right values. */
static void assert_integer_result(TestWriter *writer, const char *name) {
    const CaseView *view = writer->view;
    const TypeSpec *type = view->call->result.type;
    Text condition = {0};
    text_add(&condition, "%s", integer_condition(type, name, case_expected(view, 0).bytes));
    for (size_t i = view->call->answer_count; i < view->answer_count; i++) {
        text_add(&condition, " || %s", integer_condition(type, name, case_expected(view, i).bytes));
    }
    add_assertion(writer, condition.bytes, integer_report(type, name));
}

static void assert_place(TestWriter *writer, const char *name, const ArgumentPlace *place) {
    const ValueSpec *parameter = &writer->view->call->parameters[place->parameter];
    const char *address = place->text;
    if (parameter->shape == SHAPE_ONE) { /* the test has a variable, and passes its address */
        address = format("&(&%s)%s", parameter->name, strchr(address, '['));
    }
    add_assertion(writer, format("(const void *)%s == %s", name, address),
                  format("\"%s is not %s\"", name, place->text));
}

static void assert_result(TestWriter *writer, Value expected) {
    const ValueSpec *spec = &writer->view->call->result;
    const char *name = result_name(writer->view->call);
    if (expected.bytes == NULL) {
        add_assertion(writer, format("%s == NULL", name), format("\"%s is not NULL\"", name));
    } else if (as_place(expected) != NULL) {
        assert_place(writer, name, as_place(expected));
    } else if (spec->passing == BY_VALUE && is_integer_type(spec->type)) {
        assert_integer_result(writer, name);
    } else if (spec->passing == BY_VALUE) {
        assert_element(writer, spec->type, name, expected.bytes);
    } else {
        add_assertion(writer, format("%s != NULL", name), format("\"%s is NULL\"", name));
        assert_content(writer, spec, spec->shape == SHAPE_ONE ? format("%s[0]", name) : name,
                       expected);
    }
}

static void assert_answers(TestWriter *writer) {
    const CallSpec *call = writer->view->call;
    for (size_t i = 0; i < call->answer_count; i++) {
        const ValueSpec *spec = call->answers[i];
        Value expected = case_expected(writer->view, i);
        if (spec == &call->result) {
            assert_result(writer, place_with_rows(call, expected));
        } else if (spec == &PRINTED_TEXT && expected.bytes != NULL) {
            text_add(&writer->body, "    fflush(stdout);\n    cr_assert_stdout_eq_str(%s);\n",
                     c_string(expected.bytes, strnlen(expected.bytes, expected.size)));
        } else {
            assert_content(writer, spec, spec->name, expected);
        }
    }
}

static bool is_scalar(const ValueSpec *spec) {
    return spec->passing == BY_VALUE && spec->type->kind <= TYPE_REAL;
}

/* Declares the variable for an argument, if it needs one. Returns what the call passes. */
static const char *add_argument(TestWriter *writer, size_t index) {
    const CallSpec *call = writer->view->call;
    const ValueSpec *spec = &call->parameters[index];
    Value value = writer->view->arguments[index];
    if (value.bytes == NULL || is_scalar(spec)) {
        return value_as_c(spec, value);
    }
    const char *declarator = spec->name;
    bool is_array = spec->passing != BY_VALUE && spec->shape != SHAPE_ONE;
    if (is_array) {
        size_t length = buffer_size(call, index, writer->view->arguments) / spec->type->size;
        declarator = format("%s[%zu]", spec->name, length > 0 ? length : 1);
    }
    bool is_pointer_to_one = spec->passing != BY_VALUE && !is_array;
    const char *passed = format("%s%s", is_pointer_to_one ? "&" : "", spec->name);
    if (value.size > 0) {
        text_add(&writer->body, "    %s = %s;\n", declaration(spec->type, declarator),
                 value_as_c(spec, value));
    } else {
        text_add(&writer->body, "    %s;\n    memset(%s, '?', sizeof %s);\n",
                 declaration(spec->type, declarator), passed, spec->name);
    }
    return passed;
}

static void add_call(TestWriter *writer) {
    const CallSpec *call = writer->view->call;
    Strings arguments = {0};
    for (size_t i = 0; i < call->parameter_count; i++) {
        strings_add(&arguments, add_argument(writer, i));
    }
    if (call->prints && call->property == NULL) {
        strings_add_once(&writer->headers, "criterion/redirect.h");
        text_add(&writer->body, "    cr_redirect_stdout();\n");
    }
    const ValueSpec *result = &call->result;
    text_add(&writer->body, "    ");
    if (result->type) {
        const char *star = result->passing == BY_VALUE ? "" : "*";
        text_add(&writer->body, "%s%s = ", result->passing == POINTER_BORROWED ? "const " : "",
                 declaration(result->type, format("%s%s", star, result_name(call))));
    }
    text_add(&writer->body, "%s(%s);\n", call->name, strings_joined(&arguments, ", "));
}

static bool has_c_name(const TypeSpec *type) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRING) {
        return has_c_name(type->element);
    }
    return type->kind != TYPE_BYTES && type->name != NULL;
}

static bool can_be_written(const CallSpec *call) {
    if (has_surroundings(call)) {
        return false;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (!has_c_name(call->parameters[i].type)) {
            return false;
        }
    }
    return call->result.type == NULL || has_c_name(call->result.type);
}

static const char *as_identifier(const char *label) {
    char *name = format("%s", label);
    for (char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at)) {
            *at = '_';
        }
    }
    return name;
}

/* The driver as an ordinary function, without the DRIVER(...) in front of it. */
static const char *plain_driver(const char *source) {
    const char *marker = strstr(source, "DRIVER(");
    if (marker == NULL) {
        return trim_blanks(format("%s", source));
    }
    const char *rest = marker + strcspn(marker, ")");
    rest += strspn(rest, ") \t\n");
    return trim_blanks(format("%.*sstatic %s", (int)(marker - source), source, rest));
}

const char *criterion_test(const AssignmentSpec *assignment, const CaseView *view,
                           const char *label) {
    const CallSpec *call = view->call;
    if (!can_be_written(call)) {
        return NULL;
    }
    CaseView with_rows = case_with_rows(*view);
    TestWriter writer = {.view = &with_rows};
    add_call(&writer);
    if (call->property) {
        text_add(&writer.body, "    /* There is no one right answer: add a cr_assert here. */\n");
    } else {
        assert_answers(&writer);
    }
    if (call->result.passing == POINTER_OWNED) {
        text_add(&writer.body, "    free(%s);\n", result_name(call));
    }
    if (writer.body.size >= LONGEST_TEST) {
        return NULL;
    }
    if (strstr(writer.body.bytes, "NAN") || strstr(writer.body.bytes, "INFINITY")) {
        strings_add_once(&writer.headers, "math.h");
    }

    Text test = {0};
    FOR_EACH (const char *header, writer.headers) {
        text_add(&test, "#include <%s>\n", header);
    }
    if (call->driver_source) {
        text_add(&test, "%s%s\n\n", assignment->driver_includes, plain_driver(call->driver_source));
    }
    text_add(&test, "Test(%s, %s) {\n%s}\n", assignment->functions[call->function].name,
             as_identifier(label), writer.body.bytes);
    return test.bytes;
}

/* The first cases are often empty ones, which teach little. So this takes the middle one, or an
 * earlier one if that is too long. NULL if no such case has an expected answer. */
static const char *example_of(const AssignmentCases *cases, size_t function) {
    for (size_t count = cases->functions[function].count; count > 0; count /= 2) {
        CaseView view;
        case_view(cases, function, count / 2, &view);
        const char *test = criterion_test(cases->assignment, &view, "example");
        bool is_short = test && strings_split(test, "\n").count <= MOST_EXAMPLE_LINES;
        if (test && view.call->property == NULL && (is_short || count == 1)) {
            return test;
        }
    }
    return NULL;
}

ExitStatus run_example_test(const GraderOptions *options) {
    const AssignmentSpec *assignment = options_only_assignment(options);
    if (assignment == NULL) {
        refuse("name one assignment");
    }
    const char *folder = format("%s/%s", options->cases, assignment->name);
    const AssignmentCases *cases = tables_load(assignment, folder, TABLES_VISIBLE);
    for (size_t i = 0; i < assignment->function_count; i++) {
        const char *test = example_of(cases, i);
        if (test && !assignment->functions[i].is_given) {
            fputs(test, stdout);
            break;
        }
    }
    return EXIT_FULL_MARKS;
}
