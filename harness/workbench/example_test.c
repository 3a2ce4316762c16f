/* Prints one of an assignment's cases as a Criterion test. `make stubs` puts it in the test.c of an
 * assignment whose instructor has written none. */
#include "grading/grading.h"

#include "table/table.h"
#include "workbench/criterion_test.h"

#include <stdio.h>

enum { MOST_LINES = 16 };

/* The first cases are often empty ones, which teach little. So this takes the middle one, or an
 * earlier one if that is too long. NULL if the function has no such case with an expected answer.
 */
static const char *example_of(const AssignmentCases *cases, size_t function) {
    for (size_t count = cases->functions[function].count; count > 0; count /= 2) {
        CaseView view;
        case_view(cases, function, count / 2, &view);
        const char *test = criterion_test(cases->assignment, &view, "example");
        bool is_short = test && strings_split(test, "\n").count <= MOST_LINES;
        if (test && view.call->property == NULL && (is_short || count == 1)) {
            return test;
        }
    }
    return NULL;
}

ExitStatus run_example_test(const Options *options) {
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
