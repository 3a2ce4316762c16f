/* The limits, and what is left when a run is cut short. */
#include "tests/samples.h"

static void hand_in_get_move(const char *start) {
    const char *source =
        reference_with("base3", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>");
    hand_in("base3",
            edited(source, "get_move", "char pieces = 0;", format("char pieces = 0; %s", start)));
}

Test(limits, memory) {
    hand_in_get_move("for (int i = 0; i < 40; i++) { static char *held[40]; memset(held[i] = "
                     "malloc(10 << 20), 1, 1); }");
    json_t *result = grade("", "base3/get_move");
    cr_assert_str_eq(verdict_in(result, "get_move"), "crash");
    assert_has(message_in(result, "get_move"), "limit of 256 MB");
    hand_in_get_move("static char *held; held = held ? held : malloc(200 << 20); held[0] = 1;");
    assert_verdicts(grade("", "base3/get_move"), "*=pass", "200 MB");
}

Test(limits, output_past_its_cap_is_dropped) {
    hand_in_get_move("if (b3[0] == '1' && b3[1] == '2' && b3[2] == '0') for (int i = 0; i < 999; "
                     "i++) puts(\"some text\");");
    assert_verdicts(grade("", "base3/get_move"), "*=pass", "much output");
    hand_in_get_move("for (int i = 0; i < 999 && !pieces; i++) puts(\"some text\"); exit(1);");
    const char *message = message_in(grade("", "base3/get_move"), "get_move");
    assert_has(message, "(and more)");
    cr_assert_lt(strlen(message), 1000);
}

/* Every process of a run has the run's TMPDIR, or a folder in it, as its working folder. */
static const char LEFT[] =
    "left() { ls -l /proc/[0-9]*/cwd 2>/dev/null | grep -F \"$T/tmp\"; ls -A \"$T/tmp\"; }\n";

static Ran interrupt_with(const char *signal) {
    hand_in_get_move("for (;;) {}");
    return shell(
        "%s cp -r cases \"$T\"; mkdir -p \"$T/tmp\"; sed -i 's/^\\(seconds.*\\) =.*/\\1 = 60/' "
        "\"$T/cases/base3/rubric.ini\"\n"
        "echo earlier >\"$T/result\"; cd \"$T/tmp\"\n"
        "TMPDIR=$PWD \"$B/tttgrade\" --submission ../in --cases ../cases --output ../result & "
        "grader=$!; cd /\n"
        "for i in $(seq 600); do [ $(left | grep -c 'tttgrade-[^/]*$') -ge 6 ] && [ -e "
        "\"$T\"/tmp/*/base3/student.so ] && break; sleep 0.05; done\n"
        "kill -%s $grader; wait $grader; status=$?\n"
        "[ %s = KILL ] && for i in $(seq 200); do [ -z \"$(left)\" ] && break; sleep 0.05; done\n"
        "left; exit $status",
        LEFT, signal, signal);
}

Test(limits, an_interrupted_run_leaves_nothing_and_is_the_graders_fault) {
    static const char *const SIGNALS[] = {"INT", "TERM", "KILL"};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        Ran ran = interrupt_with(SIGNALS[i]);
        cr_assert_eq(ran.status, equal(SIGNALS[i], "KILL") ? 137 : 3, "%s: %s", SIGNALS[i],
                     ran.err);
        cr_assert_str_empty(ran.out, "after %s this was left:\n%s", SIGNALS[i], ran.out);
        cr_assert_str_eq(get("result"), "earlier\n");
    }
}

static void assert_graders_fault(const char *before, const char *arguments, const char *cause) {
    Ran ran = shell("mkdir -p \"$T/tmp\"; export TMPDIR=\"$T/tmp\"; %s \"$B/tttgrade\" "
                    "--submission reference base3/get_move %s",
                    before, arguments);
    cr_assert(ran.status == 3 && *ran.out == '\0', "%s: %d\n%s%s", before, ran.status, ran.out,
              ran.err);
    assert_has(ran.err, cause);
    assert_has(ran.err, "the grader's fault");
    cr_assert_str_empty(must("ls -A \"$T/tmp\""));
}

Test(limits, a_missing_tool_or_unwritable_result_is_the_graders_fault) {
    put("bin/cc", "#!/bin/sh\nexit 1\n");
    must("cd \"$T/bin\" && chmod +x cc && ln cc gcc && ln cc clang");
    assert_graders_fault("PATH=/nowhere", "", "is not installed");
    assert_graders_fault("PATH=\"$T/bin:$PATH\"", "", "the compiler does not work");
    assert_graders_fault("", "--output /dev/full", "No space left");
    assert_graders_fault("ulimit -f 20;", "", "File too large");
}

/* Each size runs out at another step. Whichever it is, the student never gets a zero for it. */
Test(limits, a_full_disk_is_the_graders_fault) {
    if (shell("mkdir \"$T/tmp\" && unshare -m mount -t tmpfs none \"$T/tmp\"").status != 0) {
        cr_skip_test("cannot mount a small disk here");
    }
    int faults = 0;
    for (int kilobytes = 64; kilobytes <= 400; kilobytes += 24) {
        Ran ran =
            shell("unshare -m sh -c 'mount -t tmpfs -o size=%dk none \"$T/tmp\"; TMPDIR=$T/tmp "
                  "\"$B/tttgrade\" --submission reference/base3 base3/get_move; "
                  "status=$?; ls -A \"$T/tmp\"; exit $status'",
                  kilobytes);
        cr_assert(ran.status == 3 || ran.status == 0, "%d kB: %s", kilobytes, ran.out);
        assert_lacks(ran.out, "tttgrade-");
        faults += ran.status == 3;
    }
    cr_assert_gt(faults, 0);
}
