/* Work in a later download: what it replaces, and who it makes late. The grader is the fake one. */
#include "tests/support/fake_course.h"

#define WITH_LATE "--submissions late --late-penalty 10% "
#define NAME_SCORE_LATE "1,2,6"

static void send_late(const char *path, const char *line) {
    put(format("late/%s", path), format("%s\n", line));
}

Test(course_late, new_work_in_a_later_download_is_late_and_listed) {
    upload("ann_1_10_a.c", "50");
    upload("bob_LATE_2_11_a.c", "100");
    upload("cy_3_12_a.c", "50");
    upload("ed_5_text.html", "typed");
    send_late("ann/a.c", "100");
    send_late("bob/a.c", "100 later still");
    send_late("cy/a.c", "100");
    send_late("di/a.c", "100");
    send_late("ed/a.c", "100");
    put("a.csv", "student,late\ncy,no\n");
    const char *said = run_course(WITH_LATE "--adjustments a.csv");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE),
                     "ann,90,yes bob,90,yes cy,100,no di,90,yes ed,90,yes ");
    assert_has(said, "adjustments:\n  - ann (1): loses 10\n  - di: loses 10\n  - ed (5): loses 10\n"
                     "Other work from a later download:\n  - bob (2): late anyway\n"
                     "  - cy (3): on time\n");
}

Test(course_late, unchanged_work_keeps_its_lateness) {
    upload("ann_1_10_a.c", "80 x y z\nmore");
    upload("bob_LATE_2_11_a.c", "80");
    upload("cy_3_12_a.c", "80");
    upload("di/a.c", "refuse");
    send_late("ann/other name.c", "80 x y z\nmore\r");
    send_late("bob_2_11_a.c", "80");
    send_late("cy_LATE_3_13_a-1.c", "80");
    send_late("di/a.c", "refuse");
    assert_lacks(run_course(WITH_LATE), "later download");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE), "ann,80,no bob,70,yes cy,80,no di,, ");
}

Test(course_late, a_later_download_may_say_on_time_but_removes_no_late_mark) {
    upload("ann_1_10_a.c", "50");
    upload("bob_LATE_2_11_a.c", "50");
    upload("A1_cy_attempt_2026-01-28-10-00-00_a.c", "50");
    send_late("ann_1_12_a.c", "100");
    send_late("bob_2_13_a.c", "100");
    send_late("A1_cy_attempt_2026-01-29-10-00-00_a.c", "100");
    run_course(WITH_LATE "--due 2026-01-29");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE), "ann,100,no bob,90,yes cy,100,no ");
}

Test(course_late, a_late_file_replaces_only_its_own_assignment) {
    upload("ann/a.c", "80");
    upload("ann/two.c", "10");
    upload("bob/a.c", "70");
    send_late("ann/two.c", "60");
    send_late("bob/a.c", "stub");
    send_late("bob/two.c", "50");
    put("later/bob/two.c", "90\n");
    run_course(WITH_LATE "--submissions later");
    cr_assert_str_eq(grades_columns("1,2,3,8,9,14"), "ann,120,200,80,60,20 bob,140,200,70,90,20 ");
    const char *feedback = get("out/feedback/ann.txt");
    assert_has(feedback, "The earlier upload counts for lab.\n\nf earns 80.");
    assert_has(feedback, "f earns 60.");
    assert_lacks(feedback, "f earns 10.");
    cr_assert_str_eq(must("cd \"$T/out/sources\" && cat ann/* bob/* | xargs"), "80 60 70 90\n");
    assert_has(run_course(WITH_LATE "--submissions later"), "0 to grade, 5 unchanged");
}

Test(course_late, an_upload_that_cannot_be_graded_costs_the_other_nothing) {
    upload("ann/a.c", "80");
    upload("bob/a.c", "refuse");
    send_late("ann/essay.pdf", "");
    send_late("bob/a.c", "80");
    assert_has(run_course(WITH_LATE),
               "  - ann: A later upload was not graded. There is no C file.\n"
               "  - bob: An earlier upload was not graded. a.c is refused.");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE), "ann,80, bob,70,yes ");
}

Test(course_late, a_fault_on_either_upload_gives_no_grade) {
    upload("ann/a.c", "80");
    upload("bob/a.c", "fault");
    send_late("ann/a.c", "fault");
    send_late("bob/a.c", "80");
    cr_assert_eq(try_course(WITH_LATE).status, 3);
    cr_assert_str_eq(grades_columns("1,2,4"), "ann,,grader fault bob,,grader fault ");
}

Test(course_late, a_team_members_late_file_keeps_the_rest_of_the_teams_work) {
    upload("Team Red_12_assignsubmission_file/a.c", "80");
    upload("Team Red_12_assignsubmission_file/two.c", "10");
    send_late("Cy Moe/two.c", "60");
    copy_sample("gradebook/moodle.csv", "book.csv");
    run_course(WITH_LATE "--gradebook book.csv");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE), "Cy Moe,120,yes José Muñoz,90, ");
}

Test(course_late, a_newer_download_does_not_undo_an_emailed_fix) {
    upload("ann_1_10_a.c", "50");
    send_late("ann/a.c", "100");
    put("newer/ann_1_10_a.c", "50");
    run_course(WITH_LATE "--submissions newer");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE), "ann,90,yes ");
}

Test(course_late, a_teams_work_may_come_by_mail_and_by_a_newer_download) {
    upload("Team Red_12_assignsubmission_file/a.c", "50 abc");
    upload("Team Red_12_assignsubmission_file/two.c", "10");
    send_late("Cy Moe/two.c", "60");
    send_late("Team Blue/a.c", "70");
    must("cp -r \"$T/in\" \"$T/newer\"");
    copy_sample("gradebook/moodle.csv", "book.csv");
    run_course(WITH_LATE "--submissions newer --gradebook book.csv");
    cr_assert_str_eq(grades_columns(NAME_SCORE_LATE),
                     "Cy Moe,90,yes Di Loe,50,yes José Muñoz,60, ");
    assert_lacks(get("out/identical.csv"), "lab");
}

Test(course_late, an_assignment_that_may_be_in_a_refused_upload_gets_no_zero) {
    upload("ann/a.c", "80");
    upload("ann/two.c", "refuse");
    upload("bob/a.c", "80");
    send_late("ann/two.c", "60");
    assert_has(run_course(WITH_LATE),
               "not a zero:\n  - ann: The later upload does not hold all of the "
               "work. An earlier upload was not graded. two.c is refused.");
}

Test(course_late, later_work_that_does_not_count_is_listed) {
    upload("doejane_4711_1_a.c", "50");
    upload("noeed_4714_2_a.c", "50");
    send_late("jmunoz/a.c", "90");
    send_late("ed/a.c", "60");
    send_late("4714/a.c", "70");
    must("mkdir \"$T/late/nobody\"");
    put("a.csv", "student,same_as\njmunoz,jane\n");
    copy_sample("gradebook/canvas.csv", "book.csv");
    const char *said = run_course(WITH_LATE "--gradebook book.csv --column A1 --adjustments a.csv");
    assert_has(said,
               "uploads:\n  - Muñoz, José (4713): They sent later work, but same_as names Doe");
    assert_has(said, "folder:\n  - Noe, Ed (4714)\n");
    assert_has(grades_columns("1,6"), "nobody, ");
}
