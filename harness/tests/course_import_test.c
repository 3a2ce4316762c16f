/* What tttcourse writes for a course system, held to the rules of that system's importer. The
 * grader is the fake one. */
#include "tests/support/fake_course.h"

#include <string.h>

static const char *filled(const char *gradebook, const char *arguments) {
    put("book.csv", gradebook);
    run_course(format("--gradebook book.csv %s", arguments));
    return get("out/gradebook.csv");
}

/* Canvas takes each column after the section for grades or notes, and each cell for a change. */
Test(course_import, canvas_gets_the_students_and_one_column) {
    upload("doejane_11_1_a.c", "80");
    static const char *const CASES[][2] = {
        {"Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (6),A1 (7),A2 (8),Current Score,"
         "Override Score\n"
         ",,,,,,Manual Posting,,,,\n"
         "    Points Possible,,,,,,5,10,5,(read only),\n"
         "\"Doe, Jane\",11,S1,jd,A,\"ill, excused\",4,,5,90,95\n"
         "\"Roe, Al\",12,S2,ar,B,,3,7,,60,\n",
         "Student,ID,SIS User ID,SIS Login ID,Section,A1 (7)\n"
         ",,,,,\n"
         "    Points Possible,,,,,10\n"
         "\"Doe, Jane\",11,S1,jd,A,8\n"
         "\"Roe, Al\",12,S2,ar,B,7\n"},
        {"Name;ID;SIS-ID;Anmeldung;Abschnitt;Quiz (6);A1 (7);Aktuelle Punkte\r\n"
         "Jane Doe;11;S1;jd;A;4,5;;90\r\n",
         "Name;ID;SIS-ID;Anmeldung;Abschnitt;A1 (7)\r\nJane Doe;11;S1;jd;A;80\r\n"},
        {"Quiz,Student,ID,A1,Section\n5,Points Possible,,10,\n4,Jane Doe,11,,A\n",
         "Student,ID,A1,Section\nPoints Possible,,10,\nJane Doe,11,8,A\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_str_eq(filled(CASES[i][0], "--column A1"), CASES[i][1], "%s",
                         get("out/gradebook.csv"));
    }
    assert_has(get("out/summary.txt"), "After a regrade: Export the gradebook anew");
}

Test(course_import, blackboard_and_brightspace_get_the_students_and_one_column) {
    upload("jd/a.c", "80");
    cr_assert_str_eq(filled("Last Name,First Name,Username,Last Access,Availability,"
                            "Total [Total Pts: up to 15 Score] |1,A1 [Total Pts: 10 Score] |2,"
                            "Notes |3\nDoe,Jane,jd,,Yes,4,Needs Marking,ill\n",
                            "--column A1"),
                     "Last Name,First Name,Username,Last Access,Availability,"
                     "A1 [Total Pts: 10 Score] |2\nDoe,Jane,jd,,Yes,8\n");
    assert_lacks(get("out/summary.txt"), "Had an entry");
    cr_assert_str_eq(filled("OrgDefinedId,Username,Quiz Scheme Symbol,"
                            "A1 Points Grade <Numeric MaxPoints:10>,A1 Scheme Symbol,"
                            "Adjusted Final Grade Numerator,End-of-Line Indicator\n"
                            "#1,#jd,B,,F,4,#\n",
                            "--column A1"),
                     "OrgDefinedId,Username,A1 Points Grade <Numeric MaxPoints:10>,"
                     "End-of-Line Indicator\n#1,#jd,8,#\n");
}

/* Moodle skips a grade above the maximum, a locked row, and one that an upload has just changed. */
Test(course_import, moodle_gets_no_grade_that_it_would_skip_unannounced) {
    upload("Jo Doe_1_assignsubmission_file/a.c", "100");
    upload("Al Roe_2_assignsubmission_file/a.c", "80");
    upload("Bo Poe_3_assignsubmission_file/a.c", "70");
    put("a.csv", "student,add\nJo Doe,5\n");
#define WORKSHEET(jo, al, bo)                                                                      \
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n" \
    "Participant 1,Jo Doe,Submitted for grading," jo ",10.00,Yes,-\n"                              \
    "Participant 2,Al Roe,Submitted for grading," al ",10.00,No,-\n"                               \
    "Participant 3,Bo Poe,Draft (not submitted)," bo ",10.00,Yes,-\n"
    cr_assert_str_eq(filled(WORKSHEET("", "", ""), "--adjustments a.csv"),
                     WORKSHEET("10", "8", "7"));
    cr_assert_str_eq(grades_columns("2"), "80 70 105 ");
    const char *summary = get("out/summary.txt");
    assert_has(summary, "the copy has the maximum:\n  - Jo Doe (1): 10.5\nLocked");
    assert_has(summary, "unlock the grade:\n  - Al Roe (2)\nStill a draft");
    assert_has(summary, "like the rest:\n  - Bo Poe (3)\nFirst import: Upload gradebook.csv");
    assert_has(summary, "After a regrade: Download the worksheet anew");
}

static bool is_number(const char *text) {
    return strspn(text, "0123456789") == strlen(text);
}

/* Whom a system gives a file of this name to, or "nobody". */
typedef const char *Importer(const char *name);

static const char *canvas_importer(const char *name) {
    Strings parts = strings_split(name, "_");
    Strings numbers = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (is_number(parts.items[i])) {
            strings_add(&numbers, parts.items[i]);
        }
    }
    if (numbers.count < 2 || starts_with(parts.items[parts.count - 1], "link")) {
        return "nobody";
    }
    return format("%s/%s", numbers.items[0], numbers.items[1]);
}

/* Before version 4.1, which is the stricter. */
static const char *moodle_importer(const char *name) {
    const char *folder = copy_of(name, strcspn(name, "/"));
    Strings parts = strings_split(folder, "_");
    bool is_taken = parts.count == 4 && is_number(parts.items[1]) &&
                    ends_with(folder, "_assignsubmission_file_");
    return is_taken ? parts.items[1] : "nobody";
}

static const char *recipients(Importer *importer) {
    Strings lines = strings_split(feedback_zip(), "\n");
    Strings found = {0};
    for (size_t i = 0; i < lines.count; i++) {
        if (starts_with(lines.items[i], "== ")) {
            strings_add(&found, importer(lines.items[i] + strlen("== ")));
        }
    }
    return strings_joined(&found, " ");
}

Test(course_import, canvas_takes_every_feedback_file) {
    upload("ann_11_901_linkedlist.c", "1");
    upload("bob_LATE_12_902_my_linked_list_link.c", "2");
    upload("cy_13_903_2026_a.c", "3");
    upload("team_7_14_904_a.c", "4");
    run_course("");
    cr_assert_str_eq(recipients(canvas_importer), "11/901 12/902 13/903 14/904");
    assert_has(feedback_zip(), "linkedlist.c\n// Student: ann");
}

Test(course_import, moodle_takes_every_feedback_file) {
    upload("Jo_Doe_5_assignsubmission_file/a.c", "1");
    upload("Team Red_12_assignsubmission_file_/a.c", "2");
    upload("Default group_assignsubmission_file/a.c", "3");
    assert_has(run_course(""), "no place for it:\n  - Default group: feedback/Default_group.txt\n");
    cr_assert_str_eq(recipients(moodle_importer), "5 12");
}

Test(course_import, an_anonymous_download_is_named_as_why_nobody_matches) {
    upload("anon_x7Q_1_a.c", "80");
    filled("Student,ID,A1\nJane Doe,11,\n", "--column A1");
    assert_has(get("out/summary.txt"), "(x7Q): downloaded while the assignment was anonymous");
}
