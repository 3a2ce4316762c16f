/* tttcourse, run as an instructor runs it, on downloads of every shape. The first tests use the
 * real tttgrade, mostly on the untouched stub, which is graded without starting Valgrind. */
#include "tests/support/fake_course.h"

#define IN_T "set -e; cd \"$T\"; "
#define REAL_COURSE IN_T "\"$B/tttcourse\" --submissions in --out out "

static void upload_stub(const char *path, const char *assignment) {
    must("install -D \"$B/kit/labs/%s/stubs/%s.c\" \"$T/in/%s\"", assignment, assignment, path);
}

static void upload_reference(const char *path) {
    must("install -D reference/base3/base3.c \"$T/in/%s\"", path);
}

static void assert_refused(Ran ran, const char *cause) {
    cr_assert_eq(ran.status, 2, "ended with %d: %s", ran.status, ran.err);
    assert_has(ran.err, cause);
}

Test(course, canvas_download_is_graded_by_last_upload) {
    upload_stub("doejane_4711_99999_base3.c", "base3");
    upload_reference("doejane_LATE_4711_100000_base3-1.c");
    upload_stub("doejane_4712_5_base3.c", "base3");
    upload_stub("anon_x7Q_6_base3.c", "base3");
    upload("van_roe_4713_text.html", "typed");
    must(IN_T "tar czf in.tgz in; rm -r in; mv in.tgz in");
    const char *said = must(REAL_COURSE "base3/winner");
    cr_assert_str_eq(
        get("out/grades.csv"),
        "student,score,max_score,status,id,late,attempts,base3/winner,deductions,feedback,note,"
        "raw_score,late_penalty,adjustment\n"
        "anon_x7Q,0,15,graded,x7Q,no,1,0,0,feedback/anon_x7Q_x7Q.txt,,0,0,0\n"
        "doejane,15,15,graded,4711,yes,2,15,0,feedback/doejane_4711.txt,"
        "The last of 2 attempts counts: base3-1.c.,15,0,0\n"
        "doejane,0,15,graded,4712,no,1,0,0,feedback/doejane_4712.txt,,0,0,0\n"
        "van_roe,,15,not graded,4713,no,1,,,feedback/van_roe_4713.txt,"
        "No file was handed in. Text typed into the course site is not graded.,,,\n");
    assert_has(said, "Not graded, which is not a zero:\n  - van_roe (4713): No file");
    assert_has(get("out/feedback/doejane_4711.txt"), "Score: 15/15\nHanded in late.");
    assert_has(get("out/feedback/doejane_4711.txt"), "✓ winner");
    must("cmp reference/base3/base3.c \"$T/out/sources/doejane_4711/base3-1.c\"");
    cr_assert_str_eq(get("out/identical.csv"), "group,assignment,student,id,sources,note\n");
    cr_assert_str_eq(must("stat -c %%a \"$T/out\""), "700\n");
}

Test(course, a_chosen_assignment_counts_though_nobody_started_it) {
    upload_reference("a/base3.c");
    upload_stub("a/board.c", "board");
    must(REAL_COURSE "base3/winner board");
    cr_assert_str_eq(grades_columns("1,2,3,4"), "a,15,115,graded ");
}

Test(course, leaving_an_assignment_out_does_not_lower_the_maximum) {
    upload_reference("a/base3.c");
    upload_stub("a/board.c", "board");
    upload("b/rules.c", "int someRowWon, someColumnWon;\nvoid f(void) {}");
    must(REAL_COURSE);
    cr_assert_str_eq(grades_columns("1,2,3"), "a,100,200 b,0,200 ");
    assert_has(get("out/feedback/a.txt"), "Nothing was handed in for rules.");
}

Test(course, a_faulty_setup_stops_the_run) {
    upload_stub("a/base3.c", "base3");
    assert_refused(shell(REAL_COURSE "base3/winer"), "Did you mean winner?");

    must(IN_T "cp -rL \"$B/kit/cases\" cases;"
              "echo typo,next,100_020_000,6,6714 >>cases/base3/examples.csv");
    Ran ran = shell(REAL_COURSE "--cases cases base3");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "The example \"typo\" in base3/examples.csv");
    cr_assert_not(exists(scratch("out/grades.csv")));
}

Test(course, moodle_blackboard_and_plain_names_are_read) {
    upload("Zoë Doe_318_assignsubmission_file/base3.c", "1");
    upload("Al Roe_319_assignsubmission_file_/base3.c", "2");
    upload("Bo Poe_320_assignsubmission_file_base3.c", "3");
    upload("Cy Moe_321_assignsubmission_onlinetext/onlinetext.html", "typed");
    upload("A_1_j_doe_attempt_2026-01-28-23-00-00_a.c", "4");
    upload("A_1_j_doe_attempt_2026-01-29-08-15-00_base3.c", "5");
    upload("A_1_j_doe_attempt_2026-01-29-08-15-00.txt", "receipt");
    upload("A_1_k_doe_attempt_2026-01-29-08-15-00.txt", "receipt");
    upload("__MACOSX/._x", "");
    put("work/base3.c", "6\n");
    must(IN_T "mkdir in/empty; tar cf inner.tar work; tar czf in/packed.tar.gz inner.tar");
    run_course("");
    cr_assert_str_eq(grades_columns("1,2,5,7"),
                     "Al Roe,2,319,1 Bo Poe,3,320,1 Cy Moe,,321,1 empty,,,1 "
                     "j_doe,5,,2 k_doe,,,1 packed,6,,1 Zoë Doe,1,318,1 ");
    assert_has(get("out/feedback/j_doe.txt"), "last of 2 attempts counts: 2026-01-29-08-15-00.");
}

static const char *pack_and_run(void) {
    must(IN_T "tar cf in class");
    return run_course("");
}

Test(course, a_folder_around_the_class_is_no_student) {
    must(IN_T "mkdir -p class/a 'class/. B'");
    pack_and_run();
    cr_assert_str_eq(grades_columns("1"), ". B a ");
    put("class/c.c", "1\n");
    put("class/README.txt", "");
    pack_and_run();
    cr_assert_str_eq(grades_columns("1"), ". B a c ");
    must(IN_T "rmdir class/a");
    assert_has(pack_and_run(), "All that is in class was taken for one student's work.");
    cr_assert_str_eq(grades_columns("1"), "class ");
}

Test(course, names_that_only_look_like_canvas_or_like_a_repeat) {
    const char *names[] = {"cs_2026_01_ann.c",     "cs_2026_01_bob.c",  "hw_1_2026_cy.c",
                           "hw_1_2026_di.c",       "doe_3rd_8_80_a.c",  "doe_3rd_8_81_a-1.c",
                           "doe_3rd_8_82_a-1-1.c", "roe_9_90_part-1.c", "roe_9_91_part-2.c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        upload(names[i], format("%zu", i));
    }
    run_course("");
    cr_assert_str_eq(grades_columns("1,2,5,7"),
                     "cs_2026_01_ann,0,,1 cs_2026_01_bob,1,,1 doe_3rd,6,8,3 "
                     "hw_1_2026_cy,2,,1 hw_1_2026_di,3,,1 roe,7,9,1 ");
}

Test(course, a_file_named_in_latin_1_stays_with_its_student) {
    upload("José/\xe9t\xe9.c", "85");
    run_course("");
    cr_assert_str_eq(grades_columns("1,2"), "José,85 ");
}

Test(course, hidden_files_count_towards_no_limit) {
    put("a.c", "1\n");
    must(IN_T "mkdir in .vs; truncate -s 51M .vs/cache; tar cSf in/a.tar .vs a.c");
    assert_has(run_course(""), "Graded 1 of 1.");
}

Test(course, an_upload_with_a_hidden_name_does_not_upset_the_count_of_bytes) {
    put("a_1_1_base3.c", "1\n");
    must(IN_T "truncate -s 1M a_1_2_.notes; tar cf in a_*");
    assert_has(run_course(""), "Graded 1 of 1.");
}

Test(course, a_bad_archive_costs_only_its_own_student) {
    upload("fine/base3.c", "1");
    upload("broken.zip", "no zip");
    put("a.c", "1\n");
    must(IN_T "tar cPf in/climber.tar --transform 's|^|../../../../../../|' a.c;"
              "tar cPf in/absolute.tar --transform \"s|^|$T/escaped-|\" a.c;"
              "ln -s a.c soft.c; tar cf in/soft.tar soft.c;"
              "ln a.c hard.c; tar cf in/hard.tar a.c hard.c;"
              "mkdir in/linked; ln -s a.c in/linked/base3.c;"
              "truncate -s 51M big.c; tar cSf in/big.tar big.c;"
              "mkdir d; seq 5001 | sed s/.*/d/ | tar cf in/many.tar -T -;"
              "tar cf 1.tar a.c; tar cf 2.tar 1.tar; tar cf 3.tar 2.tar;"
              "tar cf in/nested.tar 3.tar");
    const char *said = run_course("");
    assert_has(said, "Graded 1 of 10.");
    assert_has(said, "climber: The path ../../../../../../a.c leaves the submission's folder.");
    assert_has(said, "escaped-a.c leaves the submission's folder.");
    assert_has(said, "soft: soft.c is a link");
    assert_has(said, "hard: hard.c is a link");
    assert_has(said, "linked: base3.c is a link");
    assert_has(said, "big: The submission is past the limit of 50 MB");
    assert_has(said, "many: The submission is past the limit of 5,000 files");
    assert_has(said, "nested: The submission is past the limit of 3 archives");
    assert_has(said, "broken: broken.zip cannot be unpacked");
    cr_assert_not(exists(scratch("escaped-a.c")));
}

Test(course, no_name_becomes_a_formula_markup_or_an_escape) {
    const char *names[] = {"=1+1", "@a;-b", "<script>", "a b", "a,b", "c\033[2J\nd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert(make_folders(scratch(format("in/%s", names[i]))));
    }
    assert_lacks(run_course(""), "\033");
    const char *rows[][2] = {{"<script>", "_script_"}, {"'=1+1", "_1_1"},
                             {"\"'@a;'-b\"", "_a_-b"}, {"a b", "a_b"},
                             {"\"a,b\"", "a_b-2"},     {"c\\x1b[2J\\x0ad", "c_x1b_2J_x0ad"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_has(get("out/grades.csv"),
                   format("\n%s,,,not graded,,,1,,feedback/%s.txt,", rows[i][0], rows[i][1]));
    }
    assert_has(get("out/index.html"), "\"name\":\"\\u003cscript>\"");
}

Test(course, only_what_changed_is_graded_again) {
    upload("a/base3.c", "1");
    upload("b/base3.c", "2");
    put("cases/lab/rubric.ini", "first");
    assert_has(run_course("--cases cases"), "2 to grade, 0 unchanged");
    put("cases/other/rubric.ini", "another assignment's");
    upload("a/base3.c", "1");
    assert_has(run_course("--cases cases"), "0 to grade, 2 unchanged");
    upload("a/base3.c", "3");
    assert_has(run_course("--cases cases"), "1 to grade, 1 unchanged");
    put("cases/lab/hidden.csv", "more cases");
    assert_has(run_course("--cases cases"), "2 to grade, 0 unchanged");
    assert_has(run_course("--cases cases --lenient"), "2 to grade, 0 unchanged");
    must("echo '# a new grader' >>\"$T/bin/tttgrade\"");
    assert_has(run_course("--cases cases --lenient"), "2 to grade, 0 unchanged");
}

Test(course, a_fault_is_no_zero_and_is_tried_again) {
    upload("a/base3.c", "1");
    upload("b/base3.c", "fault");
    cr_assert_eq(try_course("").status, 3);
    assert_has(get("out/grades.csv"),
               "b,,100,grader fault,,,1,,,feedback/b.txt,Valgrind did not start,,,\n");
    assert_has(try_course("").out, "1 to grade, 1 unchanged");
}

Test(course, nobodys_work_is_overwritten) {
    must(IN_T "mkdir -p in/a in/b mine; touch mine/notes");
    run_course("");
    assert_refused(try_course("--out mine"), "did not write, such as notes");
    assert_refused(try_course("--out in/results"), "inside the submissions");
    assert_refused(try_course("--gradebook out/grades.csv"), "where the filled copy goes");
    assert_refused(
        shell(IN_T "flock out/.tttcourse/format bin/tttcourse --submissions in --out out"),
        "another tttcourse");

    put("out/grades.csv", "mine\n");
    must(IN_T "rmdir in/b");
    run_course("");
    cr_assert_str_eq(get("out/grades.csv.edited"), "mine\n");
    cr_assert_str_eq(must("ls \"$T/out/feedback\""), "a.txt\n");
    put("out/.tttcourse/format", "99\n");
    assert_refused(try_course(""), "another version");
}

Test(course, bad_usage_names_its_cause) {
    assert_refused(try_course(""), "cannot read the submissions in");
    must(IN_T "mkdir in");
    assert_refused(try_course(""), "holds no submissions");
    upload("a/base3.c", "1");
    assert_refused(try_course("--submissions in/a/base3.c"), "not a folder or a whole archive");
    assert_refused(try_course("--column x"), "no gradebook: add --gradebook");
    assert_refused(try_course("--advice=make --column x"), "no gradebook: add GRADEBOOK=");
    assert_refused(try_course("--jobs 0"), "--jobs needs a number");
    assert_refused(try_course("--gradebook in/a/base3.c"), "not a gradebook");
    cr_assert_not(exists(scratch("out")));

    const char *unguarded = IN_T "TTTGRADE_WITHOUT=landlock,seccomp,user bin/tttcourse "
                                 "--submissions in --out out";
    assert_refused(shell("%s", unguarded), "add --unsafe.");
    assert_has(must("%s --unsafe", unguarded), "Graded 1 of 1.");
}

/* Fills a gradebook, asserts the copy byte for byte, and returns what was said. */
static const char *assert_filled(const char *column, const char *given, const char *expected) {
    put("book.csv", given);
    const char *said = run_course(format("--gradebook book.csv --column '%s'", column));
    cr_assert_str_eq(get("out/gradebook.csv"), expected);
    cr_assert_str_eq(get("book.csv"), given);
    return said;
}

Test(course, one_column_of_a_gradebook_is_filled) {
    upload("doejane_11_1_base3.c", "100");
    upload("roeal_12_2_base3.c", "0");
    upload("poebo_13_text.html", "typed");
    upload("moecy_14_3_base3.c", "0");
    upload("Di Loe_11_assignsubmission_file_base3.c", "0");
#define CANVAS(jane, al)                                                                           \
    "\xef\xbb\xbfStudent,ID,Section,A1 (7)\r\n    Points Possible,,,15.00\r\n"                     \
    "\"Doe, \"\"J\"\"\nJane\",11, s ," jane "\r\n\r\n\"Roe, Al\",12,s" al "\r\n"                   \
    "\"Poe, Bo\",13,s,3\r\n\"Noe, Ed\",15,s,"
    const char *said = assert_filled("A1", CANVAS("\"9\"", ""), CANVAS("\"15\"", ",0"));
    assert_has(said, "in the gradebook:\n  - Di Loe (11)\n  - moecy (14)\n");
    assert_has(said, "Nothing handed in:\n  - Noe, Ed (15)\n  - Poe, Bo (13): No file");
    assert_has(said, "not a zero:\n  - Poe, Bo (13): No file");
    assert_has(said, "(11): 9, now 15\n");

#define GERMAN(jane) "Name;ID;A1 (7)\nM\xf6gliche Punkte;;2,50\nDoe, Jane;11,0;" jane "\n"
    assert_has(assert_filled("a1 (7)", GERMAN(""), GERMAN("2,5")), "scaled from 100 to its 2.5");
#define MOODLE(di)                                                                                 \
    "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in11,\"Di Loe\",," di ",\"100,00\"\n"        \
    "Teilnehmer/in12,\"Fi Koe\",,,\"100,00\"\n"
    assert_filled("Bewertung", MOODLE(""), MOODLE("0"));
#define BY_LOGIN(jane) "Identifier,Full name,Grade,Maximum Grade\nParticipant 5,DoeJane," jane
    assert_filled("Grade", BY_LOGIN(",\"7,50\""), BY_LOGIN("\"7,5\",\"7,50\""));
    assert_has(run_course(""), "Removed gradebook.csv");
}
