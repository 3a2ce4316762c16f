/* tttcourse, run as an instructor runs it. Most students here hand in the untouched stub, which is
 * graded without starting Valgrind. */
#include "tests/support.h"

/* What the commands below share. `hand_in FILE PATH` copies a file to in/PATH. */
#define SETUP                                                                                      \
    "set -e; top=$PWD; cd \"$T\"; stub=stub.c right=right.c;"                                      \
    "cp \"$B/kit/stubs/base3/base3.c\" $stub; cp \"$top/reference/base3/base3.c\" $right;"         \
    "hand_in() { install -D -m 644 \"$1\" \"in/$2\"; }; "
#define COURSE "\"$B/tttcourse\" --submissions in --out out "
#define STUB_ROW "0,15,graded,"

static void assert_refused(const char *command, const char *cause) {
    Ran ran = shell(SETUP "%s", command);
    cr_assert_eq(ran.status, 2, "%s\nended with %d: %s", command, ran.status, ran.err);
    assert_has(ran.err, cause);
}

Test(course, canvas_download_is_graded_by_last_upload) {
    const char *said =
        must(SETUP "hand_in $stub doejane_4711_99999_base3.c;"
                   "hand_in $right doejane_LATE_4711_100000_base3-1.c;"
                   "hand_in $stub doejane_4712_5_base3.c;"
                   "hand_in $stub anon_x7Q_6_base3.c;"
                   "hand_in $stub van_roe_4713_text.html;"
                   "tar czf in.tgz in; rm -r in; mv in.tgz in;" COURSE "base3/winner");
    cr_assert_str_eq(
        get("out/grades.csv"),
        "student,score,max_score,status,id,late,attempts,base3/winner,deductions,feedback,note\n"
        "anon_x7Q,0,15,graded,x7Q,no,1,0,0,feedback/anon_x7Q_x7Q.txt,\n"
        "doejane,15,15,graded,4711,yes,2,15,0,feedback/doejane_4711.txt,"
        "The last of 2 attempts counts: base3-1.c.\n"
        "doejane,0,15,graded,4712,no,1,0,0,feedback/doejane_4712.txt,\n"
        "van_roe,,15,not graded,4713,no,1,,,feedback/van_roe_4713.txt,"
        "No file was handed in. Text typed into the course site is not graded.\n");
    assert_has(said, "Not graded, which is not a zero:\n  - van_roe (4713): No file");
    assert_has(get("out/feedback/doejane_4711.txt"), "Score: 15/15\nHanded in late.");
    assert_has(get("out/feedback/doejane_4711.txt"), "✓ winner");
    cr_assert_str_eq(must("stat -c %%a \"$T/out\""), "700\n");
}

Test(course, moodle_blackboard_and_plain_names_are_read) {
    must(SETUP
         "hand_in $stub 'Zoë Doe_318_assignsubmission_file/base3.c';"
         "hand_in $stub 'Al Roe_319_assignsubmission_file_/base3.c';"
         "hand_in $stub 'Bo Poe_320_assignsubmission_file_base3.c';"
         "hand_in $stub 'Cy Moe_321_assignsubmission_onlinetext/onlinetext.html';"
         "hand_in $right A_1_j_doe_attempt_2026-01-28-23-00-00_old.c;"
         "hand_in $stub A_1_j_doe_attempt_2026-01-29-08-15-00_base3.c;"
         "hand_in $stub A_1_j_doe_attempt_2026-01-29-08-15-00.txt;"
         "hand_in $stub A_1_k_doe_attempt_2026-01-29-08-15-00.txt;"
         "hand_in $stub __MACOSX/._x; mkdir in/empty;"
         "tar cf inner.tar -C \"$B/kit/stubs\" base3; tar czf in/packed.tar.gz inner.tar;" COURSE
         "base3/winner");
    cr_assert_str_eq(must("cut -d, -f1-7 \"$T/out/grades.csv\" | sed 1d"),
                     "Al Roe," STUB_ROW "319,,1\n"
                     "Bo Poe," STUB_ROW "320,,1\n"
                     "Cy Moe,,15,not graded,321,,1\n"
                     "empty,,15,not graded,,,1\n"
                     "j_doe," STUB_ROW ",,2\n"
                     "k_doe,,15,not graded,,,1\n"
                     "packed," STUB_ROW ",,1\n"
                     "Zoë Doe," STUB_ROW "318,,1\n");
    assert_has(get("out/feedback/j_doe.txt"), "last of 2 attempts counts: 2026-01-29-08-15-00.");
}

Test(course, a_folder_around_the_class_is_no_student) {
    const char *names = SETUP "tar cf in class;" COURSE ">log; cut -d, -f1 out/grades.csv | xargs";
    must(SETUP "mkdir -p class/a 'class/. B'");
    cr_assert_str_eq(must("%s", names), "student . B a\n");
    must(SETUP "touch class/c.c class/README.txt");
    cr_assert_str_eq(must("%s", names), "student . B a c\n");
    must(SETUP "rmdir class/a");
    cr_assert_str_eq(must("%s", names), "student class\n");
    assert_has(get("log"), "All that is in class was taken for one student's work.");
}

Test(course, names_that_only_look_like_canvas_or_like_a_repeat) {
    must(SETUP "for name in cs_2026_01_ann cs_2026_01_bob hw_1_2026_cy hw_1_2026_di doe_3rd_8_80_a"
               " doe_3rd_8_81_a-1 doe_3rd_8_82_a-1-1; do hand_in $stub $name.c; done;"
               "sed '/^char winner/,/^}/d' $right >in/roe_9_91_part-2.c;"
               "echo 'char winner(unsigned short us) { return 0; }' >in/roe_9_90_part-1.c;" COURSE
               "base3/winner");
    cr_assert_str_eq(must("cut -d, -f1,5,7 \"$T/out/grades.csv\" | sed 1d | xargs"),
                     "cs_2026_01_ann,,1 cs_2026_01_bob,,1 doe_3rd,8,3 hw_1_2026_cy,,1 "
                     "hw_1_2026_di,,1 roe,9,1\n");
    assert_has(get("out/feedback/roe_9.txt"), "part-1.c:1");
}

Test(course, hidden_files_count_towards_no_limit) {
    assert_has(must(SETUP
                    "mkdir in .vs; truncate -s 51M .vs/cache; tar cSf in/a.tar .vs $stub;" COURSE
                    "base3/winner"),
               "Graded 1 of 1.");
}

Test(course, an_upload_with_a_hidden_name_does_not_upset_the_count_of_bytes) {
    assert_has(must(SETUP
                    "cp $stub a_1_1_base3.c; truncate -s 1M a_1_2_.notes; tar cf in a_*;" COURSE
                    "base3/winner"),
               "Graded 1 of 1.");
}

Test(course, a_chosen_assignment_counts_though_nobody_started_it) {
    must(SETUP "hand_in $right a/base3.c; hand_in \"$B/kit/stubs/board/board.c\" a/board.c;" COURSE
               "base3/winner board");
    assert_has(get("out/grades.csv"), "\na,15,115,graded");
}

Test(course, a_bad_archive_costs_only_its_own_student) {
    const char *said =
        must(SETUP "hand_in $stub fine/base3.c; cp $stub a.c;"
                   "tar cPf in/climber.tar --transform 's|^|../../../../../../|' a.c;"
                   "tar cPf in/absolute.tar --transform \"s|^|$T/escaped-|\" a.c;"
                   "ln -s a.c soft.c; tar cf in/soft.tar soft.c;"
                   "ln a.c hard.c; tar cf in/hard.tar a.c hard.c;"
                   "mkdir in/linked; ln -s $right in/linked/base3.c;"
                   "truncate -s 51M big.c; tar cSf in/big.tar big.c;"
                   "mkdir d; yes d | head -n 5001 | tar cf in/many.tar -T -;"
                   "tar cf 1.tar a.c; tar cf 2.tar 1.tar; tar cf 3.tar 2.tar;"
                   "tar cf in/nested.tar 3.tar; cp $stub in/broken.zip;" COURSE "base3/winner");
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
    const char *said = must(SETUP "mkdir in; cd in; mkdir -- '=1+1' '@a;-b' '<script>' 'a b' 'a,b'"
                                  " \"$(printf 'c\\033[2J\\nd')\"; cd ..;" COURSE);
    cr_assert_str_eq(
        must("sed '1d; s/,,,not graded.*feedback.//; s/,No file.*//' \"$T/out/grades.csv\""),
        "<script>_script_.txt\n"
        "'=1+1_1_1.txt\n"
        "\"'@a;'-b\"_a_-b.txt\n"
        "a ba_b.txt\n"
        "\"a,b\"a_b-2.txt\n"
        "c\\x1b[2J\\x0adc_x1b_2J_x0ad.txt\n");
    assert_lacks(said, "\033");
    assert_has(get("out/index.html"), "\"name\":\"\\u003cscript>\"");
}

Test(course, only_what_changed_is_graded_again) {
    const char *again = SETUP COURSE "--cases cases base3/winner";
    must(SETUP "cp -rL \"$B/kit/cases\" cases; hand_in $stub a/base3.c; hand_in $stub b/base3.c");
    assert_has(must("%s", again), "2 to grade, 0 unchanged");
    must("echo '# more' >>\"$T/cases/rules/rubric.ini\"; touch \"$T/in/a/base3.c\"");
    assert_has(must("%s", again), "0 to grade, 2 unchanged");
    must("echo '// more' >>\"$T/in/a/base3.c\"");
    assert_has(must("%s", again), "1 to grade, 1 unchanged");
    must("sed -i 's/^winner = 15/winner = 20/; s/^next = 15/next = 10/' "
         "\"$T/cases/base3/rubric.ini\"");
    assert_has(must("%s", again), "2 to grade, 0 unchanged");
    assert_has(get("out/grades.csv"), "a,0,20,graded");
    assert_has(must("%s --lenient", again), "2 to grade, 0 unchanged");
}

Test(course, an_example_that_nobody_can_pass_stops_the_run) {
    Ran ran = shell(SETUP "cp -rL \"$B/kit/cases\" cases; hand_in $right a/base3.c;"
                          "echo typo,next,100_020_000,6,6714 >>cases/base3/examples.csv;" COURSE
                          "--cases cases base3");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "The example \"typo\" in base3/examples.csv");
    cr_assert_not(exists(scratch("out/grades.csv")));
}

Test(course, a_fault_is_no_zero_and_is_tried_again) {
    put("bin/tttgrade", "#!/bin/sh\n"
                        "if [ -e files/odd.c ] && [ -e \"$T/broken\" ]; then\n"
                        "    echo 'tttgrade: the disk is full' >&2; exit 3\n"
                        "fi\n"
                        "exec \"$B/tttgrade\" \"$@\"\n");
    must(SETUP "chmod +x bin/tttgrade; cp \"$B/tttcourse\" bin; ln -s \"$B/kit\" bin; touch broken;"
               "hand_in $stub a/base3.c; hand_in $stub b/odd.c");
    const char *run = SETUP "bin/tttcourse --submissions in --out out base3/winner";
    cr_assert_eq(shell("%s", run).status, 3);
    assert_has(get("out/grades.csv"), "b,,15,grader fault,,,1,,,feedback/b.txt,the disk is full\n");
    must("rm \"$T/broken\"");
    assert_has(must("%s", run), "1 to grade, 1 unchanged");
    assert_has(get("out/grades.csv"), "b," STUB_ROW);
    must("echo '# a new grader' >>\"$T/bin/tttgrade\"");
    assert_has(must("%s", run), "2 to grade, 0 unchanged");
}

Test(course, leaving_an_assignment_out_does_not_lower_the_maximum) {
    must(SETUP "hand_in $right a/base3.c; hand_in \"$B/kit/stubs/board/board.c\" a/board.c;"
               "mkdir in/b; echo 'int someRowWon, someColumnWon;' >in/b/rules.c;"
               "echo 'void f(void) {}' >>in/b/rules.c;" COURSE);
    cr_assert_str_eq(must("cut -d, -f1-3 \"$T/out/grades.csv\""),
                     "student,score,max_score\na,100,200\nb,0,200\n");
    assert_has(get("out/feedback/a.txt"), "Nothing was handed in for rules.");
}

Test(course, nobodys_work_is_overwritten) {
    must(SETUP "mkdir -p in/a in/b mine; touch mine/notes;" COURSE);
    assert_refused(COURSE "--out mine", "did not write, such as notes");
    assert_refused(COURSE "--out in/results", "inside the submissions");
    assert_refused(COURSE "--gradebook out/grades.csv", "where the filled copy goes");
    assert_refused("flock out/.tttcourse/format " COURSE, "another tttcourse");

    must(SETUP "echo mine >out/grades.csv; rmdir in/b;" COURSE);
    cr_assert_str_eq(get("out/grades.csv.edited"), "mine\n");
    cr_assert_str_eq(must("ls \"$T/out/feedback\""), "a.txt\n");
    assert_refused("echo 99 >out/.tttcourse/format;" COURSE, "another version");
}

Test(course, bad_usage_names_its_cause) {
    assert_refused(COURSE, "cannot read the submissions in");
    assert_refused("mkdir in;" COURSE, "holds no submissions");
    assert_refused(COURSE "--submissions $stub", "not a folder or a whole archive");
    assert_refused("hand_in $stub a/base3.c;" COURSE "base3/winer", "Did you mean winner?");
    assert_refused(COURSE "--column x", "no gradebook");
    assert_refused(COURSE "--jobs 0", "--jobs needs a number");
    assert_refused("export TTTGRADE_WITHOUT=landlock,seccomp,user;" COURSE, "UNSAFE=1");
    assert_has(must(SETUP "TTTGRADE_WITHOUT=landlock,seccomp,user " COURSE "--unsafe base3/winner"),
               "Graded 1 of 1.");
}

/* Fills a gradebook, asserts the copy byte for byte, and returns what was said. */
static const char *assert_filled(const char *column, const char *given, const char *expected) {
    put("book.csv", given);
    const char *said = must(SETUP COURSE "--gradebook book.csv --column '%s' base3/winner", column);
    cr_assert_str_eq(get("out/gradebook.csv"), expected);
    cr_assert_str_eq(get("book.csv"), given);
    return said;
}

Test(course, one_column_of_a_gradebook_is_filled) {
    must(SETUP "hand_in $right doejane_11_1_base3.c; hand_in $stub roeal_12_2_base3.c;"
               "hand_in $stub poebo_13_text.html; hand_in $stub moecy_14_3_base3.c;"
               "ln in/roeal_12_2_base3.c 'in/Di Loe_11_assignsubmission_file_base3.c'");
#define CANVAS(jane, al)                                                                           \
    "\xef\xbb\xbfStudent,ID,Section,A1 (7),A10 (8)\r\n    Points Possible,,,15.00,5.00\r\n"        \
    "\"Doe, \"\"J\"\"\nJane\",11, s ," jane ",\"4\"\r\n\r\n\"Roe, Al\",12,s" al "\r\n"             \
    "\"Poe, Bo\",13,s,3,\r\n\"Noe, Ed\",15,s,,"
    const char *said = assert_filled("A1", CANVAS("\"9\"", ""), CANVAS("\"15\"", ",0"));
    assert_has(said, "in the gradebook:\n  - Di Loe (11)\n  - moecy (14)\n");
    assert_has(said, "no submission (left as they were):\n  - Noe, Ed (15)\n");
    assert_has(said, "not graded (left as they were):\n  - Poe, Bo (13)\n");
    assert_has(said, "(11): 9, now 15\n");

#define GERMAN(jane) "Name;ID;A1 (7)\nM\xf6gliche Punkte;;2,50\nDoe, Jane;11,0;" jane "\n"
    assert_has(assert_filled("a1 (7)", GERMAN(""), GERMAN("2,5")), "scaled from 15 to its 2.5");
#define MOODLE(di)                                                                                 \
    "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in11,\"Di Loe\",," di ",\"100,00\"\n"        \
    "Teilnehmer/in12,\"Fi Koe\",,,\"100,00\"\n"
    assert_filled("Bewertung", MOODLE(""), MOODLE("0"));
#define BY_LOGIN(jane) "Identifier,Full name,Grade,Maximum Grade\nParticipant 5,DoeJane," jane
    assert_filled("Grade", BY_LOGIN(",\"7,50\""), BY_LOGIN("\"7,5\",\"7,50\""));
    assert_has(must(SETUP COURSE "base3/winner"), "Removed gradebook.csv");
}

Test(course, a_blackboard_login_is_matched_whole_and_never_to_an_id) {
    must(SETUP "for login in s_1001 s_1002; do hand_in $stub "
               "A1_${login}_attempt_2026-01-29-08-15-00_a.c; done");
#define BY_SIS(ann) "Student,ID,SIS Login ID,A\nAnn,7,s_1001," ann "\nBob,1002,bob,\n"
    assert_filled("A", BY_SIS(""), BY_SIS("0"));
}

Test(course, a_bad_gradebook_is_refused_before_grading) {
    static const char *const CASES[][2] = {
        {"Student,ID,B (1)\nx,1,\n", "It has \"Student\", \"ID\" and \"B (1)\"."},
        {"Student,ID,A (1),A (2)\nx,1,,\n", "several columns"},
        {"Student,ID,A\n\"x,1,\n", "never closed"},
        {"Student,ID,A\nPoints Possible,,\"1,000\"\nx,1,\n", "out of \"1,000\""},
        {"Identifier,A,Maximum Grade\nParticipant 1,,n/a\n", "out of \"n/a\""},
        {"Student,A\nx,\n", "lists no students"},
        {"Login,A,Quiz\ns1,,7\ns2,,9\n", "neither Canvas's"},
        {"Login,A,Quiz\nann1,,7\nbob2,,7\n", "neither Canvas's"},
        {"", "not a gradebook"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put("book.csv", CASES[i][0]);
        assert_refused("mkdir -p in/a;" COURSE "--gradebook book.csv --column A", CASES[i][1]);
        cr_assert_not(exists(scratch("out")));
    }
}
