/* When two answers are the same, and how they are shown. */
#include "lab/lab.h"
#include "tests/support.h"

#include <math.h>
#include <stdlib.h>

#define VALUE_OF(object) ((Value){&(object), sizeof(object)})

typedef struct {
    char name[6];
    int count; /* after two bytes of padding */
    float marks[3];
} Student;

static const TypeSpec CHAR = {TYPE_CHARACTER, 1, "char", .is_signed = true};
static const TypeSpec INT = {TYPE_INTEGER, sizeof(int), "int", .is_signed = true};
static const TypeSpec FLOAT = {TYPE_REAL, sizeof(float), .name = "float"};
static const TypeSpec DOUBLE = {TYPE_REAL, sizeof(double), .name = "double"};
static const TypeSpec NAME = {TYPE_STRING, 6, .element = &CHAR, .count = 6};
static const TypeSpec MARKS = {TYPE_ARRAY, 3 * sizeof(float), .element = &FLOAT, .count = 3};
static const Member MEMBERS[] = {{"name", &NAME, offsetof(Student, name), NULL},
                                 {"count", &INT, offsetof(Student, count), NULL},
                                 {"marks", &MARKS, offsetof(Student, marks), &MEMBERS[1]}};
static const TypeSpec STUDENT = {TYPE_STRUCT, sizeof(Student), .members = MEMBERS, .count = 3};
static const CallSpec ANY_CALL;

Test(values, a_struct_is_compared_by_what_is_in_use) {
    ValueSpec spec = {"return", .type = &STUDENT};
    Student expected = {"Al", 2, {1.5F, 2}};
    Student actual;
    memset(&actual, JUNK_BYTE, sizeof actual);
    strcpy(actual.name, "Al");
    actual.count = 2;
    actual.marks[0] = 1.500001F;
    actual.marks[1] = 2;
    cr_expect(answer_matches(&ANY_CALL, &spec, VALUE_OF(expected), VALUE_OF(actual)));
    cr_expect_str_eq(value_shown(&spec, VALUE_OF(expected)),
                     "{.name = \"Al\", .count = 2, .marks = {1.5, 2}}");

    actual.marks[1] = 2.001F;
    cr_expect_not(answer_matches(&ANY_CALL, &spec, VALUE_OF(expected), VALUE_OF(actual)));
    cr_expect_str_eq(find_difference(&ANY_CALL, &STUDENT, &expected, &actual).path, ".marks[1]");
}

static bool doubles_match(double tolerance, double expected, double actual) {
    CallSpec call = {.tolerance = tolerance, .result = {"return", .type = &DOUBLE}};
    return answer_matches(&call, &call.result, VALUE_OF(expected), VALUE_OF(actual));
}

Test(values, reals_are_equal_within_a_share_of_the_expected_one) {
    cr_expect(doubles_match(0, 1e12, 1e12 + 900));
    cr_expect_not(doubles_match(0, 1e12, 1e12 + 1100));
    cr_expect(doubles_match(0, 0, -9e-10));
    cr_expect(doubles_match(0.01, 1, 1.005));
    cr_expect(doubles_match(0, NAN, -NAN));
    cr_expect_not(doubles_match(0, 1, NAN));
    cr_expect_not(doubles_match(0, INFINITY, 1e308));
}

Test(values, only_the_declared_part_of_a_buffer_is_an_answer) {
    int moves[] = {4, 6, 8};
    ValueSpec spec = {"moves", &INT, POINTER_OUT, SHAPE_ARRAY, 3, .is_up_to_return = true};
    cr_expect_eq(compared_part(&spec, VALUE_OF(moves), 2).size, 2 * sizeof(int));
    cr_expect_eq(compared_part(&spec, VALUE_OF(moves), -1).size, 0);
    cr_expect_eq(compared_part(&spec, VALUE_OF(moves), 99).size, sizeof moves);

    ValueSpec word = {"word",       &CHAR, POINTER_OUT,
                      SHAPE_STRING, 8,     .condition = WHEN_RETURN_IS_NOT_0};
    Value expected = compared_part(&word, (Value){"ab\0cdefg", 8}, 1);
    cr_expect(answer_matches(&ANY_CALL, &word, expected, (Value){"ab\0zzzzz", 8}));
    cr_expect_not(answer_matches(&ANY_CALL, &word, expected, (Value){"abzzzzzz", 8}));
    cr_expect_eq(compared_part(&word, expected, 0).size, 0);
}

Test(values, printed_text_and_pointers_must_be_exact) {
    cr_expect_not(answer_matches(&ANY_CALL, &PRINTED_TEXT, (Value){"a", 1}, (Value){"a\n", 2}));
    ValueSpec result = {"return", &CHAR, POINTER_OWNED, .shape = SHAPE_STRING};
    cr_expect_not(answer_matches(&ANY_CALL, &result, (Value){"", 1}, (Value){NULL, 0}));
    cr_expect(answer_matches(&ANY_CALL, &result, (Value){NULL, 0}, (Value){NULL, 0}));
}

static const TypeSpec PAIR = {TYPE_ARRAY, 2 * sizeof(double), .element = &DOUBLE, .count = 2};

static bool match_in_any_order(const TypeSpec *element, double tolerance, Value expected,
                               Value actual) {
    ValueSpec spec = {"out", element, POINTER_OUT, SHAPE_ARRAY, .is_in_any_order = true};
    return answer_matches(&(CallSpec){.tolerance = tolerance}, &spec, expected, actual);
}

Test(values, in_any_order_each_element_counts_as_often_as_it_comes) {
    int expected[] = {5, 7, 5};
    int right[] = {7, 5, 5, 99};
    int wrong[] = {7, 5, 7};
    cr_expect(match_in_any_order(&INT, 0, VALUE_OF(expected), VALUE_OF(right)));
    cr_expect_not(match_in_any_order(&INT, 0, VALUE_OF(expected), VALUE_OF(wrong)));
    Unpaired unpaired = find_unpaired(&ANY_CALL, &INT, VALUE_OF(expected), VALUE_OF(wrong));
    cr_expect(*(const int *)unpaired.missing == 5 && *(const int *)unpaired.extra == 7);

    Student group[] = {{"Al", 1, {1.5F}}, {"Al", 2, {NAN, INFINITY}}};
    Student actual[] = {{"Al\0x", 2, {-NAN, INFINITY, 9}}, {"Al", 1, {1.500001F, 9}}};
    cr_expect(match_in_any_order(&STUDENT, 0, VALUE_OF(group), VALUE_OF(actual)));
    actual[0].marks[1] = -INFINITY;
    cr_expect_not(match_in_any_order(&STUDENT, 0, VALUE_OF(group), VALUE_OF(actual)));
}

enum { PAIR_COUNT = 6 };

/* Tries every order. `taken` is the set of the actual pairs that have a partner. */
static bool some_order_matches(double expected[][2], double actual[][2], unsigned taken) {
    int next = __builtin_popcount(taken);
    bool is_found = next == PAIR_COUNT;
    for (unsigned i = 0; i < PAIR_COUNT && !is_found; i++) {
        is_found = (taken >> i & 1) == 0 && doubles_match(0.3, expected[next][0], actual[i][0]) &&
                   doubles_match(0.3, expected[next][1], actual[i][1]) &&
                   some_order_matches(expected, actual, taken | 1U << i);
    }
    return is_found;
}

Test(values, in_any_order_reals_match_just_if_some_order_does) {
    size_t counts[2] = {0};
    srandom(1);
    for (int round = 0; round < 5000; round++) {
        double sides[2][PAIR_COUNT][2];
        for (size_t i = 0; i < sizeof sides / sizeof(double); i++) {
            sides[i % 2][i / 4][i / 2 % 2] = (double)(random() % 7) / 8;
        }
        bool is_right = some_order_matches(sides[0], sides[1], 0);
        cr_assert_eq(match_in_any_order(&PAIR, 0.3, VALUE_OF(sides[0]), VALUE_OF(sides[1])),
                     is_right, "round %d", round);
        counts[is_right]++;
    }
    cr_assert(counts[false] > 500 && counts[true] > 500);
}

Test(values, in_any_order_a_value_may_be_as_large_as_any) {
    enum { COUNT = MOST_VALUE_BYTES / sizeof(double[2]) };
    static double expected[COUNT][2];
    static double actual[COUNT][2];
    for (int i = 0; i < COUNT; i++) {
        expected[i][0] = 1;
        expected[i][1] = i % 4096;
        actual[COUNT - 1 - i][0] = 1 + i % 7 * 1e-12;
        actual[COUNT - 1 - i][1] = i % 4096 - i % 5 * 1e-12;
    }
    cr_expect(match_in_any_order(&PAIR, 0, VALUE_OF(expected), VALUE_OF(actual)));
    actual[9][0] = 2;
    Unpaired unpaired = find_unpaired(&ANY_CALL, &PAIR, VALUE_OF(expected), VALUE_OF(actual));
    cr_expect_eq(unpaired.extra, actual[9]);
    cr_expect_eq(((const double *)unpaired.missing)[1], 4086);
}

Test(values, a_stand_in_takes_no_order_from_an_example) {
    ValueSpec parameter = {"n", &INT, .passing = BY_VALUE};
    CallSpec call = {
        "f",
        .parameters = &parameter,
        .parameter_count = 1,
        .result = {"return", &INT, POINTER_OWNED, SHAPE_ARRAY, 2, .is_in_any_order = true},
        .answers = {&call.result},
        .answer_count = 1};
    AssignmentSpec assignment = {"lab", .function_count = 1, .calls = &call, .call_count = 1};
    AssignmentCases *cases = cases_new(&assignment);
    int64_t recorded = 1;
    int64_t typed = 2;
    int answer[] = {3, 4};
    cases_add(cases, 0, cases_add_row(cases, "calls.csv", 1, NULL, NULL), &VALUE_OF(recorded),
              &VALUE_OF(answer), 1);
    cases_add(cases, 0, cases_add_row(cases, "examples.csv", 1, NULL, "two"), &VALUE_OF(typed),
              &VALUE_OF(answer), 1);
    const void *table = answer_table_bytes(cases, 0).bytes;
    Value found;
    cr_expect(answer_table_find(table, arguments_key(&call, &VALUE_OF(recorded)), &found));
    cr_expect_not(answer_table_find(table, arguments_key(&call, &VALUE_OF(typed)), &found));
}

Test(values, a_question_mark_is_only_for_what_was_never_written) {
    ValueSpec spec = {"text", &CHARACTER_TYPE, POINTER_OUT, SHAPE_STRING, .length = 8};
    cr_assert_str_eq(value_shown(&spec, (Value){"a?\t\xc3\xa5\xa5", 7}), "\"a\\?\\t\\xc3\\xa5?\"");
}
