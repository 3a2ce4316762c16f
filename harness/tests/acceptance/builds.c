/* The harness built in other ways: with clang, and under the sanitizers. */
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

Test(builds, with_clang) {
    assert_reference_earns_all("CC=clang BUILD=build/clang");
    assert_demo_verdicts("CC=clang BUILD=build/clang");
    must("make test FILTER='edits/*' CC=clang BUILD=build/clang");
}

Test(builds, with_gcc_and_the_harness_under_the_sanitizers) {
    const char *settings =
        "CC=gcc BUILD=build/sanitized CFLAGS=-Og HARNESS_SANITIZE='-fsanitize=address,undefined "
        "-fno-sanitize-recover=all'";
    assert_reference_earns_all(settings);
    assert_demo_verdicts(settings);
    must("make test FILTER='compile_errors/*' %s", settings);
    assert_has(must("nm build/sanitized/tttgrade build/sanitized/kit/judge"), "__asan_report_load");
}
