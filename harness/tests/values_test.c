/* When two answers are the same, and how they are shown. */
#include "lab/lab.h"
#include "tests/support.h"

#include <math.h>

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
