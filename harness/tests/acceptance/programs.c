/* Whole programs, and functions with input and files. Each test has a lab of data/programs/. */
#include "tests/acceptance/project.h"

#define DATA "harness/tests/data/programs"

static void start_with(const char *name) {
    copy_built_project();
    keep_only("none");
    must_in_copy("cp -r " DATA "/reference/%s reference && cp -r " DATA "/cases/%s cases && "
                 "cp -r " DATA "/solutions in",
                 name, name);
}

/* make cases also grades the reference, with all three checkers. */
static void check_right_habits(void) {
    must_in_copy("make cases");
    const char *table = get("source/cases/habits/calls.csv");
    assert_lacks(table, " failed\\n");
    assert_has(table, "return=3 printed=`goodbye\\n`");
    assert_has(table, "printed=`abc\\n`");
    assert_has(table, "{`data/shared.txt` `shared\\nmore` `own.txt` NULL `new.txt` `left open`}");
    assert_has(table, "`out.txt` `in the file\\n`");
    cr_assert_str_empty(
        must_in_copy("ls | grep -F .txt || diff -r {,%s/}cases/habits/files", DATA));
}

Test(programs, right_habits_pass_and_each_fault_is_found) {
    start_with("habits");
    check_right_habits();

    must("mkdir -m 777 \"$T/disk\" && echo kept >\"$T/disk/kept\" && chmod 666 \"$T/disk/kept\"");
    write_source("in/scratch.h", format("#define SCRATCH \"%s\"\n", scratch("disk")));
    turn_hints_off("habits");
    json_t *result = grade_in_copy("in", "habits");
    assert_verdicts(result,
                    "*=memory main=crash opens_nothing=crash closes_twice=memory|crash "
                    "changes=wrong removes=wrong fails=wrong prints_on=timeout writes_on=timeout "
                    "creates_on=timeout reads_on=timeout sticks=timeout looks_around=pass",
                    "faults");
    assert_has(message_in(result, "saves_unset"), "uninitialised");
    assert_has(message_in(result, "frees_word"), "did not come from malloc");
    assert_has(message_in(result, "prints_on"), "prints without end");
    assert_has(message_in(result, "writes_on"), "limit of 16 MB");
    assert_has(message_in(result, "reads_on"), "ignores the end of its input");
    assert_has(message_in(result, "sticks"), "stuck on its input");

    must_in_copy("SCRATCH=1 TTTGRADE_WITHOUT=landlock build/tttgrade --submission in "
                 "habits/looks_around");
    cr_assert_str_eq(must("cd \"$T/disk\" && ls && cat kept"), "kept\nkept\n");
}

static void check_input_files(void) {
    const char *table = get("source/cases/shout/calls.csv");
    must_in_copy(
        "cd cases/shout/inputs && sed 's/$/\\r/' 1.in | iconv -t UTF-16 >1.IN && rm 1.in && "
        "sed -i '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' 1.out");
    must_in_copy("make cases");
    cr_assert_str_eq(strchr(get("source/cases/shout/calls.csv"), '\n'), strchr(table, '\n'));

    static const char GRADE[] = "make grade ONLY=shout SUBMISSION=in";
    write_source("cases/shout/files/words", "");
    assert_refused_in_copy(GRADE, "cases/shout/files has been added");
    edit_copy("cases/shout/inputs/1.out", "AND", "OR");
    assert_refused_in_copy(GRADE, "cases/shout/inputs has changed");
    assert_refused_in_copy("make cases", "inputs/1.out:2: this file has \"  OR ON\"");
}

Test(programs, input_files_and_prompts) {
    start_with("shout");
    must_in_copy("make cases");
    assert_verdicts(grade_in_copy("in", "shout"), "", "right");
    must_in_copy("cp in/shout.c right.c");

    /* To take the rest of a line is no fault. To read on is, and main does not pay for that. */
    edit_copy("in/shout.c", "return number;", "scanf(\"%*[^\\n] \"); return number;");
    assert_verdicts(grade_in_copy("in", "shout/ask_number"), "", "the rest of the line");
    edit_copy("in/shout.c", "return number;", "scanf(\"%*s\"); return number;");
    json_t *result = grade_in_copy("in", "shout");
    assert_verdicts(result, "ask_number=wrong", "the next line");
    assert_has(message_in(result, "ask_number"), "Stop reading sooner");
    must_in_copy("cp -r cases older && sed -i 's/ stdin={[0-9 ]*}//' older/shout/calls.csv");
    assert_verdicts(grade_in_copy("in", "--cases older shout/ask_number"), "",
                    "a table that does not say how far it reads");

    must_in_copy("cp right.c in/shout.c");
    edit_copy("in/shout.c", "old != NULL", "0");
    edit_copy("in/shout.c", "number = -1", "number = 0");
    assert_verdicts(grade_in_copy("in", "shout"), "keep=wrong ask_number=wrong", "stand-ins");
    check_input_files();

    must_in_copy("rm cases/shout/inputs/1.out");
    edit_copy("reference/shout/shout.c", "char mark;",
              "char mark; int mkdir(const char *, unsigned); mkdir(\"made\", 0777);");
    assert_refused_in_copy("make cases", "main reaches mkdir");
    cr_assert_not(exists(scratch("source/made")));
}

/* A program that calls only the most usual functions of the C library. */
static void start_with_echo(void) {
    copy_built_project();
    keep_only("none");
    write_lab("echo", "#include <stdio.h>\n",
              SOLVED("int main(void)", "char word[9]; printf(\"Word: \"); scanf(\"%8s\", word); "
                                       "puts(word); return 0;"),
              "ON_INPUT(\"one two three\\n\"); RUN();");
    write_source("cases/echo/assignment.ini", "[main]\nprompts = free\n");
    must_in_copy("make cases");
    turn_hints_off("echo");
}

static void assert_echo_gets(const char *ending, const char *verdict) {
    assert_verdicts(grade_edited("echo", "puts(word);", ending), verdict, ending);
}

Test(programs, the_way_a_run_ends_is_judged_rightly) {
    start_with_echo();
    assert_echo_gets("puts(word); char *more; scanf(\"%ms\", &more); scanf(\"%ms\", &more);",
                     "main=memory");

    /* An unfinished line before a last, pausing read may be the answer or a prompt. */
    assert_echo_gets("printf(\"%s\", word); getchar(); getchar();", "");
    assert_echo_gets("puts(word); printf(\"Press a key\"); getchar();", "");
    assert_echo_gets("printf(\"%s!\", word); getchar();", "main=wrong");
}

Test(programs, each_limit_is_met_and_is_named_past_it) {
    static const char *const LIMITS[][2] = {
        {"print", "main prints more than the limit of 1,048,576 bytes"},
        {"write", "hold more than the limit of 1,048,576 bytes"},
        {"scratch", "more than the limit of 16 MB"},
        {"create", "or of 256 files"},
        {"read", "ignores the end of its input"},
        {"ask", "ignores the end of its input"},
        {"arguments", "the limit of 1,000 arguments"},
        {"argument", "arguments are past the limit of 1,048,576 bytes"},
        {"input", "input is past the limit of 1,048,575 bytes"},
        {"name", "1 to 255 characters"},
        {"file", "1,048,576 bytes in all"},
        {"files", "at most 100 files"},
        {"outside", "would change the real file \"made\""},
    };
    start_with("bulk");
    must_in_copy("make cases");
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        assert_refused_in_copy(format("PAST=%s build/tttlab cases bulk", LIMITS[i][0]),
                               LIMITS[i][1]);
    }
    cr_assert_not(exists(scratch("source/made")));
    edit_copy("cases/bulk/calls.c", "RUN();", format("PART(\"p%032d\"); RUN();", 0));
    assert_refused_in_copy("make cases", "a part's name is up to 32 letters");
}
