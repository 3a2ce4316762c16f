/* The limits on student code, and what happens when the machine itself falls short. */
#include "tests/samples.h"

/* Hands in a right base3 whose get_move first runs `statements`. */
static void hand_in_get_move(const char *statements) {
    const char *source = reference_with("base3", "#include <stdio.h>\n#include <stdlib.h>");
    hand_in("base3", edited(source, "get_move", "char pieces = 0;",
                            format("char pieces = 0; %s", statements)));
}

/* It takes 1 MB a call, so that no call is near its time limit. */
static void hand_in_holding(int megabytes) {
    hand_in_get_move(
        format("static char *held[%d]; static int count;"
               "if (count < %d) { held[count] = malloc(1 << 20); held[count++][0] = 1; }",
               megabytes, megabytes));
}

Test(limits, memory) {
    hand_in_holding(300);
    json_t *result = grade("", "base3/get_move");
    cr_assert_str_eq(verdict_in(result, "get_move"), "crash");
    assert_has(message_in(result, "get_move"), "limit of 256 MB");

    hand_in_holding(200);
    assert_verdicts(grade("", "base3/get_move"), "*=pass", "200 MB");
}

/* The verdict on a right ttt_display that, for some boards, first prints that many bytes of colour
 * codes, which take no room on the screen. */
static const char *verdict_on_display_after(int bytes) {
    const char *start = format("if (memcmp(board->cells, \"xoxox \", 6) == 0) {"
                               "    for (int i = 0; i < %d; i += 4) { printf(\"\\033[0m\"); }"
                               "}"
                               "for (",
                               bytes);
    const char *source = reference_with("board", "#include <string.h>");
    hand_in("board", edited(source, "ttt_display", "for (", start));
    Ran ran = shell("TTTGRADE_WITHOUT=valgrind,sanitizers \"$B/tttgrade\" --submission \"$T/in\" "
                    "--format json board/ttt_display");
    return verdict_in(parse_json(ran.out), "ttt_display");
}

Test(limits, output_past_its_cap_is_dropped) {
    cr_assert_str_eq(verdict_on_display_after(8000), "pass");
    cr_assert_str_eq(verdict_on_display_after(8200), "wrong");
}

Test(limits, a_report_shows_only_the_start_of_much_output) {
    hand_in_get_move("for (int i = 0; i < 999; i++) { puts(\"some text\"); } exit(1);");
    const char *message = message_in(grade("", "base3/get_move"), "get_move");
    assert_has(message, "some text");
    assert_has(message, "(and more)");
    cr_assert_lt(strlen(message), 1000);
}

/* Grades a right function after the shell commands `before`, and expects a fault that names its
 * cause and leaves nothing in TMPDIR. */
static void assert_graders_fault(const char *before, const char *arguments, const char *cause) {
    Ran ran = shell("mkdir -p \"$T/tmp\"; export TMPDIR=\"$T/tmp\"; %s \"$B/tttgrade\" "
                    "--submission reference base3/get_move %s",
                    before, arguments);
    cr_assert_eq(ran.status, 3, "%s: %d\n%s%s", before, ran.status, ran.out, ran.err);
    cr_assert_str_empty(ran.out, "%s: %s", before, ran.out);
    assert_has(ran.err, cause);
    assert_has(ran.err, "the grader's fault");
    cr_assert_str_empty(must("ls -A \"$T/tmp\""));
}

Test(limits, a_missing_tool_or_unwritable_result_is_the_graders_fault) {
    assert_graders_fault("PATH=/nowhere", "", "is not installed");
    assert_graders_fault("", "--output /dev/full", "No space left");
    assert_graders_fault("ulimit -f 20;", "", "File too large");
}

/* Puts a script in the compiler's place. In it, $real is the compiler. */
static void assert_compiler_is_blamed(const char *script) {
    const char *compiler = trim_blanks(must("cat \"$B/kit/compiler.flags\""));
    if (strchr(compiler, '/') != NULL) {
        cr_skip_test("the compiler is not found through PATH, so another cannot take its place");
    }
    const char *real = trim_blanks(must("command -v %s", compiler));
    put(format("bin/%s", compiler), format("#!/bin/sh\nreal=%s\n%s\n", real, script));
    must("chmod +x \"$T\"/bin/*");
    assert_graders_fault("PATH=\"$T/bin:$PATH\"", "", "the compiler does not work");
}

Test(limits, a_broken_compiler_is_the_graders_fault) {
    assert_compiler_is_blamed("exit 1");
}

Test(limits, a_compiler_that_lacks_one_of_the_flags_is_the_graders_fault) {
    assert_compiler_is_blamed("case \"$*\" in *-Wall*) exit 1 ;; esac\nexec $real \"$@\"");
}

Test(limits, a_ulimit_that_is_too_low_is_named) {
    assert_graders_fault("ulimit -n 64;", "", "`ulimit -n` allows 64 open files");
    assert_graders_fault("ulimit -v 300000;", "", "`ulimit -v` allows 300000 kB");
    assert_graders_fault("ulimit -d 200000;", "", "`ulimit -d` allows 200000 kB");
    assert_graders_fault("ulimit -s 1024;", "", "`ulimit -s` allows 1024 kB");
}

Test(limits, a_ulimit_that_stops_the_sanitizers_is_named) {
    Ran ran = shell("ulimit -v 4000000; \"$B/tttgrade\" --submission reference base3/get_move");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "`ulimit -v` allows 4000000 kB of address space, and the sanitizers");
}

Test(limits, a_soft_ulimit_is_lifted) {
    hand_in_get_move("");
    json_t *result = grade("ulimit -S -n 32; ulimit -S -v 300000;", "base3/get_move");
    assert_verdicts(result, "*=pass", "soft limits");
    cr_assert(json_is_true(json_object_get(result, "complete")));
}

/* Runs a shell command with a small file system of its own on $T/disk. */
static Ran with_disk(const char *mount_options, const char *command) {
    if (shell("mkdir -p \"$T/disk\" && unshare -m mount -t tmpfs none \"$T/disk\"").status != 0) {
        cr_skip_test("cannot mount a small disk here");
    }
    put("command", command);
    return shell("unshare -m sh -c 'mount -t tmpfs -o %s none \"$T/disk\" && sh \"$T/command\"'",
                 mount_options);
}

static const char GRADE_ON_DISK[] =
    "TMPDIR=$T/disk \"$B/tttgrade\" --submission reference/base3 base3/get_move\n"
    "status=$?\n"
    "ls -A \"$T/disk\"\n"
    "exit $status\n";

Test(limits, a_noexec_temporary_folder_is_named) {
    Ran ran = with_disk("noexec", GRADE_ON_DISK);
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "disk is mounted noexec");
}

/* Each size runs out at another step. Whichever it is, the student never gets a zero for it. */
Test(limits, a_full_disk_is_the_graders_fault) {
    int faults = 0;
    int status = 3;
    for (int kilobytes = 64; kilobytes <= 2000 && status != 0; kilobytes += 24 + kilobytes / 32) {
        Ran ran = with_disk(format("size=%dk", kilobytes), GRADE_ON_DISK);
        status = ran.status;
        cr_assert(status == 3 || status == 0, "%d kB: %s", kilobytes, ran.out);
        assert_lacks(ran.out, "tttgrade-");
        faults += status == 3;
    }
    cr_assert_gt(faults, 0);
}

Test(limits, a_full_disk_leaves_the_earlier_result_whole) {
    Ran ran = with_disk("size=4k", "echo earlier >\"$T/disk/result\"\n"
                                   "\"$B/tttgrade\" --submission student_stubs base3/get_move "
                                   "--output \"$T/disk/result\"\n"
                                   "ls -A \"$T/disk\"\n"
                                   "cat \"$T/disk/result\"\n");
    assert_has(ran.err, "No space left");
    cr_assert_str_eq(ran.out, "result\nearlier\n");
}
