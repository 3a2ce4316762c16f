/* The host of `make check`. It runs the tests in the student's library as Criterion's own main
 * does, gives each a time limit, and records how each one ended. */
#include "run/host/host.h"
#include "run/probe/probe.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/internal/ordered-set.h>
#include <criterion/options.h>
#include <criterion/stats.h>
#include <signal.h>
#include <stdio.h>

enum { SECONDS_FOR_A_TEST = 5 };

/* A constructor, because Criterion starts each test without passing through main. */
__attribute__((constructor)) static void load_tests(void) {
    if (!host_is_sealed()) {
        host_load(NULL);
    }
}

static void write_name(const struct criterion_test *test, char name[TEST_NAME_SIZE]) {
    snprintf(name, TEST_NAME_SIZE, "%s::%s", test->category, test->name);
}

/* Criterion runs each test in a process of its own, and only there is a test current. */
void host_name_test(char name[TEST_NAME_SIZE]) {
    name[0] = '\0';
    if (criterion_current_test) {
        write_name(criterion_current_test, name);
    }
}

/* Criterion counts a test as crashed only if a signal ends it. */
void host_end_after(const RuntimeError *error) {
    int number = error->signal_number != 0 ? error->signal_number : SIGABRT;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(number, SIG_DFL);
    raise(number);
}

/* Criterion would pass a test in which the student's code calls exit(0). */
_Noreturn void __wrap_exit(int status) {
    const struct criterion_test *test = criterion_current_test;
    bool is_expected = test == NULL || (status != 0 && status == test->data->exit_code);
    if (!is_expected) {
        const RuntimeError *error = runtime_error_begin(ERROR_EXIT);
        host_record(error, status);
        host_end_after(error);
    }
    exit(status);
}

/* Criterion's Test macro calls these first and last. They run the test's .init and .fini. */

void __wrap_criterion_internal_test_setup(void) {
    leaks_watch();
    criterion_internal_test_setup();
}

void __wrap_criterion_internal_test_teardown(void) {
    criterion_internal_test_teardown();
    leaks_check();
}

static TestRecord record_of(const struct criterion_test_stats *stats) {
    TestRecord record = {.outcome = TEST_PASSED, .line = (int)stats->test->data->line_};
    write_name(stats->test, record.name);
    snprintf(record.file, sizeof record.file, "%s", stats->test->data->file_);
    if (stats->timed_out) {
        record.outcome = TEST_TIMED_OUT;
    } else if (stats->crashed) {
        record.outcome = TEST_CRASHED;
    } else if (stats->test_status == CR_STATUS_FAILED) {
        record.outcome = TEST_FAILED;
    }
    for (const struct criterion_assert_stats *at = stats->asserts; at; at = at->next) {
        if (!at->passed) {
            record.line = (int)at->line;
        }
    }
    return record;
}

ReportHook(POST_ALL)(struct criterion_global_stats *all) {
    const char *path = getenv(OUTCOMES_VARIABLE);
    FILE *file = path ? fopen(path, "w") : NULL;
    if (file == NULL) {
        return;
    }
    for (const struct criterion_suite_stats *suite = all->suites; suite; suite = suite->next) {
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next) {
            if (test->test_status != CR_STATUS_SKIPPED) {
                TestRecord record = record_of(test);
                fwrite(&record, sizeof record, 1, file);
            }
        }
    }
    fclose(file);
}

/* Criterion's --timeout only lowers a limit that a test already has. */
static void limit_time(struct criterion_test_set *tests) {
    FOREACH_SET(struct criterion_suite_set * suite, tests->suites) {
        if (suite->tests == NULL || (suite->suite.data && suite->suite.data->timeout > 0)) {
            continue;
        }
        FOREACH_SET(struct criterion_test * test, suite->tests) {
            if (test->data->timeout == 0) {
                test->data->timeout = SECONDS_FOR_A_TEST;
            }
        }
    }
}

int main(int argc, char *argv[]) {
    struct criterion_test_set *tests = criterion_initialize();
    if (host_is_sealed()) {
        add_sealed_tests(tests);
    }
    limit_time(tests);
    criterion_options.jobs = 1; /* with more, Criterion can lose a time limit */
    bool has_passed = true;
    if (criterion_handle_args(argc, argv, true)) {
        has_passed = criterion_run_all_tests(tests);
    }
    criterion_finalize(tests);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
