/* Makes a Criterion test for each function of the labs that the environment names, and runs them
 * as Criterion's own main does. Each test runs in a process of its own, which loads its lab again.
 */
#include "judge/internal.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <stdio.h>
#include <stdlib.h>

static const AssignmentSpec *load(const char *name) {
    const AssignmentSpec *assignment = lab_load(name, lab_file(name, "lab.so"));
    if (assignment->problem != NULL) {
        fault("%s", assignment->problem);
    }
    return assignment;
}

static void test_current_function(void) {
    const AssignmentSpec *assignment = load(criterion_current_test->category);
    test_function(assignment, spec_known_function(assignment, criterion_current_test->name));
}

/* What Criterion's Test macro puts round a test's body. */
static void run_test(void) {
    criterion_internal_test_setup();
    criterion_internal_test_main(test_current_function);
    criterion_internal_test_teardown();
}

static void add_test(struct criterion_test_set *tests, const char *lab, const char *function) {
    struct criterion_test_extra_data *data = allocate(sizeof *data);
    *data = (struct criterion_test_extra_data){
        .identifier_ = format("%s/%s", lab, function), .file_ = format("%s.h", lab), .line_ = 1};
    struct criterion_test *test = allocate(sizeof *test);
    *test = (struct criterion_test){function, lab, run_test, data};
    criterion_register_test(tests, test);
}

/* Criterion's own --list knows only the tests that were compiled into the program. */
static void list_tests(const AssignmentSpec *assignment) {
    size_t count = assignment->function_count;
    printf("%s: %zu test%s\n", assignment->name, count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        printf("%s-- %s\n", i + 1 < count ? "|" : "`", assignment->functions[i].name);
    }
}

int main(int argc, char *argv[]) {
    struct criterion_test_set *tests = criterion_initialize();
    const char *labs = getenv(SUITE_LABS_VARIABLE);
    Strings names = strings_split(labs != NULL ? labs : "", " ");
    Strings arguments = {(const char **)argv, (size_t)argc};
    bool wants_list = strings_contain(&arguments, "--list") || strings_contain(&arguments, "-l");
    FOR_EACH (const char *name, names) {
        const AssignmentSpec *assignment = load(name);
        if (wants_list) {
            list_tests(assignment);
        }
        for (size_t function = 0; function < assignment->function_count; function++) {
            add_test(tests, assignment->name, assignment->functions[function].name);
        }
    }
    bool has_passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
