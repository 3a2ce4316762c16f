/* The command line and the make targets, as people use them. */
#include "tests/samples.h"

#include <stdlib.h>

static void hand_in_faulty_winner(void) {
    hand_in("base3", edited(reference_with("base3", ""), "winner", "line < LINES", "line < 7"));
}

Test(commands, bad_usage_names_the_cause) {
    static const char *const MISTAKES[][2] = {
        {"bas3", "Did you mean base3?"},
        {"base3/winer", "Did you mean winner?"},
        {"winner", "Did you mean base3/winner?"},
        {"--format jsno", "Did you mean json?"},
        {"--lenent", "Did you mean --lenient?"},
        {"--output", "--output needs a value"},
        {"--min most", "a percentage"},
        {"--submission nowhere", "nowhere: No such file"},
        {"--output reference/base3/base3.c --submission nowhere", "would overwrite"},
        {"--board 12x base3/winner", "is not a board of base3"},
        {"--board 0 base3", "name one function"},
        {"--board 110000000 base3/winner",
         "no game can reach it, because O has more pieces than X"},
        {"--case reachable.csv base3/winner", "is not a case"},
        {"--case reachable.csv:1 base3/winner", "holds no case"},
        {"--original rules/stats", "Did you mean status?"},
        {"--run", "say which one of"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        Ran ran = shell("\"$B/tttgrade\" %s", MISTAKES[i][0]);
        cr_assert_eq(ran.status, 2, "%s", MISTAKES[i][0]);
        assert_has(ran.err, MISTAKES[i][1]);
    }
    assert_has(must("\"$B/tttgrade\" --help"), "--submission PATH");
    assert_has(must("\"$B/tttgrade\" --version"), VERSION);
    assert_has(must("\"$B/tttgrade\" --doctor"), "ok       valgrind    Memcheck");
    assert_has(must("make help"), "SUBMISSION=path");
    assert_has(must("make -n grade LENIENT=1"), "--lenient");
    assert_lacks(must("make -n grade LENIENT=0"), "--lenient");
    assert_has(shell("make -n grade LENIENT=sure").err, "LENIENT takes 1 or 0");
}

Test(commands, make_refuses_what_it_would_pass_over) {
    assert_has(shell("make grade only=base3").err, "Write ONLY= in capitals");
    assert_has(shell("make -n cases Only=base3").err, "Write ONLY= in capitals");
    assert_has(shell("make grade FUNCTION=winner").err, "no setting FUNCTION=");
    assert_has(shell("make debug base3/winner").err, "make debug ONLY=base3/winner");
    assert_has(must("make"), "type `make grade`");
}

Test(commands, make_grade_succeeds_unless_below_the_minimum, .init = hand_in_faulty_winner) {
    const char *command = "make grade SUBMISSION=\"$T/it's \\$mine\" ONLY=base3/winner,base3/next";
    must("mv \"$T/in\" \"$T/it's \\$mine\"");
    assert_has(must("%s", command), "BOARD=112020200 SUBMISSION='");
    must("%s MIN=50", command);
    cr_assert_neq(shell("%s MIN=51", command).status, 0);
}

Test(commands, debug_replays_one_board, .init = hand_in_faulty_winner) {
    const char *shown = must("make debug SUBMISSION=\"$T/in\" ONLY=base3/winner BOARD=112020200");
    assert_has(shown, "returned  ' '   unfinished");
    assert_has(shown, "Wrong on this board");
    assert_has(shown, "Test(winner, board_112020200) {");
    assert_has(must("make debug SUBMISSION=\"$T/in\" ONLY=base3/next BOARD=6723"),
               "right next(6723, 6)  gives 6741");
    assert_has(must("make debug SUBMISSION=reference ONLY=board/ttt_display BOARD=xo......."),
               ">  x | o |");
}

Test(commands, a_refusal_is_broken_between_words_only_on_a_terminal) {
    put("in/base3.c", "def winner(us):\n    return 0\n");
    const char *command = "\"$B/tttgrade\" --submission \"$T/in\"";
    assert_has(shell("script -qec '%s' /dev/null", command).out, " and board.\r\nbase3.c looks");
    assert_has(shell("%s", command).err, " and board. base3.c looks");
}

Test(commands, colour_only_on_a_terminal_and_ascii_outside_utf8, .init = hand_in_faulty_winner) {
    const char *command = "TERM=xterm %s script -qec '\"$B/tttgrade\" --submission \"$T/in\" --min "
                          "0 base3/winner' /dev/null";
    assert_has(must(command, "NO_COLOR= LC_ALL=C.UTF-8"), "\033[31m✗");
    const char *plain = must(command, "NO_COLOR=1 LC_ALL=C");
    assert_has(plain, "x winner");
    assert_lacks(plain, "\033");
    cr_assert_str_eq(must("LC_ALL=C make demo | awk 'length > 80 || /[^ -~]/'"), "");
}

Test(commands, many_failures_show_the_first_few_and_verbose_shows_all) {
    const char *brief = must("make grade SUBMISSION=harness/tests/demo");
    assert_has(brief, "3 more not shown");
    assert_has(brief, "Next: Make boardtob3 compile");
    assert_lacks(brief, "AddressSanitizer");
    assert_has(must("make grade SUBMISSION=harness/tests/demo VERBOSE=1 ONLY=base3/b3fromus"),
               "AddressSanitizer");
}

static const char WATCH_SCRIPT[] = "cd \"$T\"\n"
                                   "cp \"$B/tttgrade\" . && ln -s \"$B/kit\" kit\n"
                                   "./tttgrade --submission in --watch >log 2>&1 &\n"
                                   "watcher=$!\n"
                                   "until_graded() {\n"
                                   "    for i in $(seq 600); do\n"
                                   "        [ $(grep -c Watching log) -ge $1 ] && return\n"
                                   "        sleep 0.1\n"
                                   "    done\n"
                                   "}\n"
                                   "until_graded 1\n"
                                   "rm tttgrade # as a rebuild does\n"
                                   "mv right.c in/base3.c\n"
                                   "until_graded 2\n"
                                   "cp unset.c in/base3.c\n"
                                   "until_graded 3\n"
                                   "kill $watcher\n"
                                   "wait $watcher\n";

/* The last save has an error that only Memcheck finds, which no kept verdict may cover. */
Test(commands, watch_grades_each_save_and_says_what_changed, .init = hand_in_faulty_winner) {
    put("right.c", reference_with("base3", ""));
    put("unset.c", edited(reference_with("base3", ""), "get_move", "pieces = 0", "pieces"));
    must("%s", WATCH_SCRIPT);
    cr_assert_str_eq(must("grep Total \"$T/log\""),
                     "Total: 85/100\nTotal: 100/100\nTotal: 90/100\n", "%s", get("log"));
    assert_has(get("log"), "Since the last save:\n  winner: 133 wrong, now right\n\n");
    assert_has(get("log"), "get_move: right, now a memory error");
}

Test(commands, original_prints_what_was_handed_out) {
    cr_assert_str_eq(must("\"$B/tttgrade\" --original rules/rules.h"),
                     read_or_fault("reference/rules/rules.h").bytes);
    const char *status = must("\"$B/tttgrade\" --original rules/status");
    cr_assert(starts_with(status, "/* Given.") && ends_with(status, "\n}\n"), "%s", status);
    assert_has(read_or_fault("reference/rules/rules.c").bytes, status);
}

/* The build folder is named by another path here, and that must rebuild nothing. */
Test(commands, make_works_inside_a_stub_folder) {
    const char *built = must("stat -c %%y \"$B/tttgrade\"");
    assert_has(must("cd student_stubs/base3 && make BUILD=\"$B\" ONLY=winner"),
               "Next: Write winner (base3.c:");
    cr_assert_str_eq(must("stat -c %%y \"$B/tttgrade\""), built);
}

Test(commands, missing_packages_are_named_and_installed_unless_that_is_off) {
    put("bin/apt-get", "#!/bin/sh\necho \"$*\" >>\"$T/apt\"\ncase $* in *install*) cp \"$0\" "
                       "\"$T/bin/absent-tool\";; esac\n");
    put("bin/sudo", "#!/bin/sh\necho sudo >>\"$T/apt\"\nshift\nexec \"$@\"\n");
    put("bin/id", "#!/bin/sh\necho 1000\n");
    const char *command = "chmod +x \"$T\"/bin/*; PATH=\"$T/bin:$PATH\" INSTALL_PACKAGES=%s sh "
                          "ci/packages.sh absent-tool";
    Ran ran = shell(command, "no");
    cr_assert(ran.status != 0 && !exists(scratch("apt")));
    assert_has(ran.err, "sudo apt-get install absent-tool");
    must(command, "yes");
    assert_has(get("apt"), "sudo\n-q -y");
    assert_has(get("apt"), "install --no-install-recommends absent-tool");
}
