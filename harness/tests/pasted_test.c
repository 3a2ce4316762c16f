/* The tests that `make debug` offers to paste, for types that the three assignments do not have. */
#include "tests/support.h"
#include "workbench/workbench.h"

static const TypeSpec INT = {TYPE_INTEGER, sizeof(int), "int", .is_signed = true};
static const TypeSpec CHAR = {TYPE_CHARACTER, 1, "char", .is_signed = true};
static const TypeSpec DOUBLE = {TYPE_REAL, sizeof(double), "double", .is_signed = true};

#define VALUE_OF(variable) ((Value){&(variable), sizeof(variable)})

static const char *test_of(CallSpec *call, const Value *arguments, const Value *answers,
                           size_t answer_count) {
    FunctionSpec function = {.name = call->name};
    AssignmentSpec assignment = {"lab", .functions = &function, .function_count = 1, .calls = call,
                                 .call_count = 1};
    AssignmentCases *cases = cases_new(&assignment);
    uint32_t row = cases_add_row(cases, "calls.csv", 12, NULL, NULL);
    cases_add(cases, 0, row, arguments, answers, answer_count);
    CaseView view;
    case_view(cases, 0, 0, &view);
    return criterion_test(&assignment, &view, "calls.csv:12");
}

Test(pasted, an_array_that_is_changed) {
    ValueSpec parameters[] = {{"values", &INT, POINTER_IN_OUT, .shape = SHAPE_ARRAY},
                              {"count", &INT, .passing = BY_VALUE}};
    parameters[0].length_in = &parameters[1];
    CallSpec call = {"sort", .parameters = parameters, .parameter_count = 2,
                     .answers = {&parameters[0]}, .answer_count = 1};
    int before[] = {3, 1};
    int after[] = {1, 3};
    int64_t count = 2;
    cr_assert_str_eq(
        test_of(&call, (Value[]){VALUE_OF(before), VALUE_OF(count)}, &VALUE_OF(after), 1),
        "Test(sort, calls_csv_12) {\n"
        "    int values[2] = {3, 1};\n"
        "    sort(values, 2);\n"
        "    cr_assert(values[0] == 1, \"values[0] is %d\", values[0]);\n"
        "    cr_assert(values[1] == 3, \"values[1] is %d\", values[1]);\n"
        "}\n");
}

Test(pasted, a_matrix_with_no_elements_still_has_rows) {
    Factor factors[] = {{.is_parameter = true}, {.is_parameter = true, .starts_index = true}};
    ValueSpec parameters[] = {
        {"n", &INT, .passing = BY_VALUE},
        {"m", &INT, POINTER_IN_OUT, SHAPE_ARRAY, .factors = factors, .factor_count = 2}};
    parameters[1].length_in = &parameters[0];
    CallSpec call = {"turn", .parameters = parameters, .parameter_count = 2,
                     .answers = {&parameters[1]}, .answer_count = 1};
    int64_t n = 0;
    Value empty = {"", 0};
    assert_has(test_of(&call, (Value[]){VALUE_OF(n), empty}, &empty, 1), "int m[1][1];\n");
}

Test(pasted, an_owned_string_is_freed) {
    CallSpec call = {"greeting", .result = {"return", &CHAR, POINTER_OWNED, .shape = SHAPE_STRING},
                     .answers = {&call.result}, .answer_count = 1};
    char hello[] = "hi";
    const char *test = test_of(&call, NULL, &VALUE_OF(hello), 1);
    assert_has(test, "char *result = greeting();\n    cr_assert(result != NULL");
    assert_has(test, "strncmp(result, \"hi\", 3) == 0");
    assert_has(test, "free(result);\n}");
}

Test(pasted, a_real_has_the_graders_tolerance) {
    CallSpec call = {"mean", .result = {"return", &DOUBLE, .passing = BY_VALUE},
                     .answers = {&call.result}, .answer_count = 1};
    double mean = 2000.5;
    const char *test = test_of(&call, NULL, &VALUE_OF(mean), 1);
    assert_has(test, "#include <math.h>\n");
    assert_has(test, "fabs(result - 2000.5) <= 2e-06");
}

Test(pasted, any_right_result_is_accepted) {
    CallSpec call = {"best_move", .result = {"return", &INT, .passing = BY_VALUE},
                     .answers = {&call.result}, .answer_count = 1};
    int64_t corner = 0;
    int64_t centre = 4;
    assert_has(test_of(&call, NULL, (Value[]){VALUE_OF(corner), VALUE_OF(centre)}, 2),
               "cr_assert(result == 0 || result == 4,");
}
