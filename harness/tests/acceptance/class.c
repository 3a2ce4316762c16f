/* A class from Canvas's zip to the gradebook and the page. */
#include "tests/support/fake_course.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COURSE "\"$B/tttcourse\" --submissions submissions.zip --out out "
#define GRADE_CLASS                                                                                \
    "env TMPDIR=\"$T/tmp\" " COURSE "--jobs 2 --gradebook gradebook.csv --column base3"

static size_t stored_results(void) {
    Strings names;
    list_folder(scratch("out/.tttcourse/results"), &names);
    return names.count;
}

/* Sends the signal as soon as one more student is done, and waits for the cleanup, which
 * holds the lock. */
static void interrupt_a_run(int signal_number) {
    Ran ran = shell("cd \"$T\"; " GRADE_CLASS " & "
                    "until [ $(ls out/.tttcourse/results | wc -l) -gt %zu ]; do"
                    "  kill -0 $! || exit; sleep 0.02; done;"
                    "kill -%d $!; wait $!; status=$?;"
                    "flock -w 60 out/.tttcourse/format true;"
                    "exit $status",
                    stored_results(), signal_number);
    cr_assert_eq(ran.status, 128 + signal_number, "%d: %s", ran.status, ran.err);
    cr_assert_str_eq(must("ls -A \"$T/tmp\""), "");
    cr_assert_not(exists(scratch("out/.tttcourse/work")));
}

Test(class, a_killed_run_resumes) {
    must("sh ci/make-class.sh 9 \"$T\" && mkdir \"$T/tmp\"");
    interrupt_a_run(SIGTERM);
    interrupt_a_run(SIGKILL);
    size_t done = stored_results();
    cr_assert(done >= 2 && done < 9);

    assert_has(must("cd \"$T\"; " GRADE_CLASS),
               format("%zu to grade, %zu unchanged", 9 - done, done));
    cr_assert_str_eq(must("sed '1d; s/.*,//' \"$T/out/gradebook.csv\" | xargs"),
                     "100.00 100 100 100 85 100 100 85 85 85\n");
    cr_assert_not(exists(scratch("out/.tttcourse/work")));
}

Test(class, damage_in_a_zip_stays_with_its_student) {
    const char *said =
        must("cp reference/base3/base3.c \"$T/secret.c\"; cd \"$T\"; set -e;"
             "zip -q -P word a_1_1_locked.zip secret.c; echo intact >b_2_2_base3.c;"
             "cp \"$B/kit/labs/base3/stubs/base3.c\" c_3_3_base3.c; ln -s secret.c d_4_4_base3.c;"
             "truncate -s 51M e_5_5_base3.c; zip -q0y submissions.zip [a-d]_*;"
             "zip -q submissions.zip e_*; sed -i s/intact/broken/ submissions.zip;" COURSE "base3");
    assert_has(said, "Graded 1 of 5.");
    assert_has(said, "a (1): secret.c cannot be unpacked");
    assert_has(said, "b (2): base3.c cannot be unpacked");
    assert_has(said, "d (4): base3.c is a link");
    assert_has(said, "e (5): The submission is past the limit of 50 MB");

    Ran cut = shell("cd \"$T\"; truncate -s -100 submissions.zip;" COURSE);
    cr_assert_eq(cut.status, 2);
    assert_has(cut.err, "fetch it again");
}

Test(class, make_passes_every_setting_as_one_word) {
    must("install -D \"$B/kit/labs/base3/stubs/base3.c\" "
         "\"$T/a b/A1_ann_attempt_2026-01-29-08-00-00_base3.c\"");
    must("install -D reference/base3/base3.c "
         "\"$T/it's \\$late/A1_ann_attempt_2026-01-30-08-00-00_base3.c\"");
    put("my $adjustments.csv", "student,add\nann,2\n");
    must("make class SUBMISSIONS=\"$T/a b\" LATE_SUBMISSIONS=\"$T/it's \\$late\" "
         "OUT=\"$T/o ut\" ONLY=base3/winner ADJUSTMENTS=\"$T/my \\$adjustments.csv\" "
         "DUE='2026-01-29 23:59' LATE_PENALTY=20%% JOBS=1");
    assert_has(get("o ut/grades.csv"), "\nann,14,15,graded,,yes,1,15,0,feedback/ann.txt,,15,3,2\n");
}

/* One grader takes a, b and c in turn. Only a and c hand in the header that holds the solution. */
Test(class, the_next_student_of_a_grader_gets_nothing_from_the_last) {
    upload("a/base3.c", "#include \"answer.h\"");
    upload("a/answer.h", read_or_fault("reference/base3/base3.c").bytes);
    upload("b/base3.c", "#include \"answer.h\"\nchar get_move(char b3[10]) { return 0; }");
    must("cp -r \"$T/in/a\" \"$T/in/c\"; echo >>\"$T/in/c/base3.c\"; cd \"$T\";"
         "\"$B/tttcourse\" --submissions in --out out --jobs 1 base3/winner");
    cr_assert_str_eq(must("cut -d, -f1,2 \"$T/out/grades.csv\" | xargs"),
                     "student,score a,15 b,0 c,15\n");
}

Test(class, a_table_that_lacks_cases_stops_the_run) {
    must("cp -rL \"$B/kit/cases\" \"$T/cases\"; install -D reference/base3/base3.c \"$T/in/a/a.c\";"
         "head -n 1000 cases/base3/boards.csv >\"$T/cases/base3/boards.csv\";"
         "rm \"$T/cases/base3/examples.csv\"");
    Ran ran = shell("cd \"$T\"; \"$B/tttcourse\" --submissions in --out out --cases cases base3");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "partial = yes");
    cr_assert_eq(stored_results(), 0);
}

/* Opens the page with a script from data/course/ added. Returns the lines that the script said. */
static const char *said_in_browser(const char *script) {
    const char *browser = getenv("CHROMIUM");
    if (browser == NULL || *browser == '\0') {
        browser = find_program("chromium") != NULL ? "chromium" : "google-chrome";
    }
    put("out/used.html",
        format("%s<script>%s</script>", get("out/index.html"),
               read_or_fault(format("harness/tests/data/course/%s", script)).bytes));
    char *document = must(
        "'%s' --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update "
        "--disable-sync --user-data-dir=\"$(mktemp -d -p \"$T\")\" %s "
        "--window-size=500,600 --virtual-time-budget=5000 --dump-dom \"file://$T/out/used.html\"",
        browser, geteuid() == 0 ? "--no-sandbox" : "");
    assert_has(document, "<pre id=\"said\">");
    char *said = strstr(document, "<pre id=\"said\">") + strlen("<pre id=\"said\">");
    *strstr(said, "</pre>") = '\0';
    return said;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    cr_assert_not_null(at, "the reference has no \"%s\"", old);
    return format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

Test(class, the_page_works_in_a_browser) {
    const char *right = read_or_fault("reference/base3/base3.c").bytes;
    const char *no_diagonal =
        replaced(right, "line < LINES; line++) {",
                 "line < LINES - 1; line++) { // by Jane </script><img src=x>");
    upload("doejane_LATE_4711_1_base3.c", no_diagonal);
    upload("<img src=y>/base3.c", no_diagonal);
    upload("tie/base3.c", replaced(right, "CELLS ? '0' : ' '", "CELLS ? ' ' : ' '"));
    upload("both/base3.c", replaced(no_diagonal, "CELLS ? '0' : ' '", "CELLS ? ' ' : ' '"));
    const char *too_small =
        replaced(right, "us) {\n    // BEGIN SOLUTION, stub: return '?';\n    char b3[10]",
                 "us) {\n    char b3[9]");
    upload("past/base3.c", replaced(right, "line < LINES", "line <= LINES"));
    upload("start/base3.c", replaced(right, "int line = 0", "int line = 1"));
    upload("column/base3.c", replaced(right, "{0, 3, 6}", "{1, 3, 6}"));
    upload("diagonal/base3.c", replaced(right, "{0, 4, 8}", "{1, 4, 8}"));
    upload("small/base3.c", too_small);
    upload("smaller/base3.c", with_replaced(too_small, " b3[LINE", "  b3[LINE"));
    upload("renamed/base3.c",
           with_replaced(replaced(right, "line < LINES", "line < 7"), "line", "k"));
    upload("two/base3.c", right);
    upload("two/old.c", no_diagonal);
    upload("munozjose_4713_2_base3.c", right);
    upload("right/base3.c", right);
    upload("roeal_LATE_4712_text.html", "typed");
    must("\"$B/tttcourse\" --submissions \"$T/in\" --out \"$T/out\" --column A1 "
         "--gradebook harness/tests/data/gradebook/canvas.csv base3/winner");
    const char *said = said_in_browser("use-page.js");
    cr_assert_str_eq(said, read_or_fault("harness/tests/data/course/use-page.txt").bytes,
                     "it said:\n%s", said);
}

/* Both files are called main.c, and the late one comes with the other assignment's stub. */
Test(class, a_late_file_keeps_the_work_on_another_assignment) {
    must("install -D reference/base3/base3.c \"$T/in/ann/main.c\" &&"
         "install -D reference/board/board.c \"$T/late/ann/main.c\" &&"
         "cp \"$B/kit/labs/base3/stubs/base3.c\" \"$T/late/ann\" && cd \"$T\" &&"
         "\"$B/tttcourse\" --submissions in --submissions late --out out --late-penalty 10%%");
    cr_assert_str_eq(grades_columns("2,3,6"), "180,200,yes ");
    must("cmp reference/base3/base3.c \"$T/out/sources/ann/main.c\" &&"
         "cmp reference/board/board.c \"$T/out/sources/ann/board/main.c\"");
}

Test(class, a_resent_file_or_another_assignments_costs_nothing) {
    upload("ann/base3.c", "#include \"answer.h\"");
    upload("ann/answer.h", read_or_fault("reference/base3/base3.c").bytes);
    upload("bob/rules.c", read_or_fault("reference/rules/rules.c").bytes);
    must("cd \"$T\"; install -D in/ann/base3.c late/ann/base3.c;"
         "\"$B/tttcourse\" --submissions in --submissions late --out out base3/winner");
    cr_assert_str_eq(grades_columns("1,2,4,6"), "ann,15,graded, bob,,not graded, ");
}
