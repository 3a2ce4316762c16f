/* The judge: a Criterion suite with one test for each function on the docket. The tests run only
 * trusted code. They send inputs to the probes, and hold the answers to the tables. */
#include "judge/attempt.h"
#include "judge/points.h"

#include <criterion/criterion.h>
#include <criterion/logging.h>
#include <criterion/options.h>
#include <criterion/stats.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Criterion starts libgit2 in every process, for diffs that this suite never asks for. That is
 * more than half of what a test costs, so this takes its place. */
int git_libgit2_init(void) {
    return 0;
}

int git_libgit2_shutdown(void) {
    return 0;
}

/* For the sanitized build of the harness: Criterion's own blocks would be reported. */
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

static Docket *the_docket(void) {
    static Docket *docket;
    const char *path = getenv(DOCKET_VARIABLE);
    if (path == NULL) {
        refuse("this program is run by tttgrade");
    }
    return docket = docket ? docket : docket_map(open(path, O_RDWR));
}

static void test_function(void) {
    Docket *docket = the_docket();
    const Assignment *assignment = assignment_at(docket->stand.assignment);
    size_t function =
        (size_t)function_index(assignment, strchr(criterion_current_test->name, ' ') + 1);
    docket->workers[function] = getpid();

    Attempt attempt = best_attempt(docket, function);
    Finding *finding = &attempt.finding;
    award_credit(finding, attempt.is_right, &docket->entries[function], &docket->rubric);
    if (finding->verdict != VERDICT_PASS && finding->returned > 0) {
        memcpy(docket_answers(docket, function), attempt.answers,
               finding->returned * layout_of(&assignment->functions[function]).answer_size);
        memcpy(docket_wrong(docket, function), attempt.wrong, finding->returned * sizeof(bool));
    }
    docket->findings[function] = *finding;
    docket->decided |= FUNCTION_BIT(function);

    cr_assert_eq(finding->failed, 0, "wrong on %zu rows", finding->failed);
    cr_assert_eq(finding->verdict, VERDICT_PASS, "%s", verdict_name(finding->verdict));
}

/* What Criterion's Test macro would write. The tests are not known until the docket is read. */
static void run_test(void) {
    criterion_internal_test_setup();
    criterion_internal_test_main(test_function);
    criterion_internal_test_teardown();
}

/* Criterion starts tests in the order of their names. A function reaches more functions than any
 * that it may have to wait for, or as many and is later in the grading order. */
static void add_test(struct criterion_test_set *tests, const Docket *docket, size_t function) {
    const Assignment *assignment = assignment_at(docket->stand.assignment);
    int reach = __builtin_popcount(docket->entries[function].calls | FUNCTION_BIT(function));
    const char *name =
        format("%02d.%02zu %s", reach, function, assignment->functions[function].name);
    struct criterion_test_extra_data *data = allocate(sizeof *data);
    *data = (struct criterion_test_extra_data){
        .identifier_ = name, .file_ = __FILE__, .line_ = __LINE__};
    struct criterion_test *test = allocate(sizeof *test);
    *test = (struct criterion_test){name, assignment->name, run_test, data};
    criterion_register_test(tests, test);
}

static void count_results(struct criterion_global_stats *stats) {
    the_docket()->tests_run = stats->tests_passed + stats->tests_failed - stats->tests_crashed;
    the_docket()->tests_passed = stats->tests_passed;
}

int main(void) {
    static struct criterion_logger counter = {.log_post_all = count_results};
    struct criterion_test_set *tests =
        criterion_initialize(); /* a worker never returns from this */
    const Docket *docket = the_docket();
    for (size_t i = 0; i < MAX_FUNCTIONS; i++) {
        if (docket->judged & FUNCTION_BIT(i)) {
            add_test(tests, docket, i);
        }
    }
    criterion_options.logger = &counter;
    /* A test spends much of its time waiting. A container may see cores that it cannot use. */
    criterion_options.jobs = core_count() < 4 ? 2 * core_count() + 2 : 10;
    criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return 0;
}
