/* A lab whose names, types and restrictions none of the shipped ones has. */
#include "tests/acceptance/project.h"

#define LAB "harness/tests/data/awkward"

static json_t *grade_solution(const char *file) {
    return parse_json(
        must_in_copy("make grade ONLY=awkward FORMAT=json SUBMISSION=" LAB "/solutions/%s", file));
}

Test(awkward_lab, is_graded_by_what_its_functions_do, .init = copy_built_project) {
    must_in_copy("cp -r " LAB "/reference " LAB "/cases . && make cases ONLY=awkward");
    assert_verdicts(grade_solution("right.c"), "", "right.c");

    json_t *faulty = grade_solution("faulty.c");
    assert_verdicts(faulty,
                    "index=missing next=restriction half=signature count_digits=restriction "
                    "square=restriction stack_push=missing stack_pop=missing",
                    "faulty.c");
    assert_has(message_in(faulty, "next"), "calls");
    assert_has(message_in(faulty, "count_digits"), "forbids isdigit and puts");
    assert_has(message_in(faulty, "square"), "SQUARES");
}
