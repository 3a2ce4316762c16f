/* The harness built in another way: with clang, and under the sanitizers. */
#include "tests/samples.h"

static void assert_reference_earns_all(const char *make_settings) {
    json_t *result =
        parse_json(must("make grade SUBMISSION=reference MIN=100 FORMAT=json %s", make_settings));
    assert_verdicts(result, "*=pass", make_settings);
    cr_assert_geq(score_in(result), 300);
}

/* The demo has most kinds of failure, so it takes the harness down most paths. */
static void assert_demo_verdicts(const char *make_settings) {
    assert_verdicts(
        parse_json(must("make grade SUBMISSION=harness/tests/demo FORMAT=json %s", make_settings)),
        "b3tous=memory b3fromus=memory boardtob3=compile_error boardfromb3=missing get_turn=wrong "
        "winner=wrong",
        make_settings);
}

/* One build serves both ends, since a build takes as long as dozens of other tests. The
 * check of pointers is off because it objects to adding 0 to the NULL of an empty list. */
Test(builds, with_clang_and_the_harness_under_the_sanitizers) {
    const char *settings = "CC=clang BUILD=build/clang CFLAGS=-O0 "
                           "HARNESS_SANITIZE='-fsanitize=address,undefined "
                           "-fno-sanitize=pointer-overflow -fno-sanitize-recover=all'";
    assert_reference_earns_all(settings);
    assert_demo_verdicts(settings);
    must("make test FILTER='@(edits|compile_errors)/*' %s", settings);
    assert_has(must("nm build/clang/tttgrade build/clang/kit/judge"), "__asan_report_load");
}
