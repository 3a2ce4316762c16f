/* What tttcourse writes, over one run and several. The grader is the fake one. */
#include "course/course.h"
#include "tests/support/fake_course.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

#define GRADES_HEADER                                                                              \
    "student,score,max_score,status,id,late,attempts,lab/f,deductions,feedback,note,raw_score,"    \
    "late_penalty,adjustment\n"
#define CHANGES_HEADER "student,id,old_score,new_score,change,functions,note\n"

/* Writes a zip with one file, whose name has exactly these bytes and no mark of its encoding. */
static void put_zip(const char *path, const char *name, const char *content) {
    setlocale(LC_CTYPE, "C");
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    cr_assert_eq(archive_write_open_filename(archive, scratch(path)), ARCHIVE_OK);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)strlen(content));
    archive_write_header(archive, entry);
    archive_write_data(archive, content, strlen(content));
    archive_entry_free(entry);
    archive_write_free(archive);
}

Test(course_reports, accents_survive_a_zip_from_windows_or_macos) {
    const char *names[] = {"Jos\x82 Mu\xa4oz/a.c", "Jose\xcc\x81 Mun\xcc\x83oz/a.c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_zip("in", names[i], "85\n");
        run_course("");
        assert_has(get("out/grades.csv"), "\nJosé Muñoz,85,100,graded");
    }
}

Test(course_reports, adjustments_reach_the_grades_the_feedback_and_the_gradebook) {
    upload("doejane_LATE_4711_1_a.c", "85");
    upload("munozjose_4713_2_a.c", "60");
    copy_sample("gradebook/canvas.csv", "book.csv");
    put("a.csv", "student,add,same_as,score,comment,reason\n"
                 "jane,-2,,,Name missing,private\ned,,jane,,,\njmunoz,,,excused,,\n");
    const char *said =
        run_course("--gradebook book.csv --column A1 --adjustments a.csv --late-penalty 10%");

    cr_assert_str_eq(
        get("out/grades.csv"), GRADES_HEADER
        "\"Doe, Jane\",73,100,graded,4711,yes,1,85,0,feedback/doejane_4711.txt,"
        "Comment: Name missing,85,10,-2\n"
        "\"Muñoz, José\",,100,excused,4713,no,1,60,0,feedback/munozjose_4713.txt,,60,,\n"
        "\"Noe, Ed\",75,100,graded,4714,yes,1,85,0,feedback/Noe_Ed_4714.txt,"
        "\"The work of Doe, Jane counts.\",85,10,0\n");
    assert_has(get("out/feedback/doejane_4711.txt"), "Score: 73/100\n"
                                                     "  Graded score       85\n"
                                                     "  Late penalty      -10\n"
                                                     "  Adjustment         -2\n"
                                                     "Handed in late.\n"
                                                     "Comment: Name missing\n");
    assert_has(get("out/feedback/Noe_Ed_4714.txt"), "f earns 85.");
    assert_lacks(get("out/feedback/Noe_Ed_4714.txt"), "Name missing");
    cr_assert_str_eq(must("sed '1,2d; s/.*,//' \"$T/out/gradebook.csv\" | xargs"),
                     "9.13 EX EX 9.38\n");
    assert_has(said, "not read: \"reason\".");
    assert_has(said, "  - Roe, Al (4712): EX in the gradebook, which stays\n");
    assert_has(said, "no place for it:\n  - Noe, Ed (4714): feedback/Noe_Ed_4714.txt\n");
}

Test(course_reports, a_name_that_matches_two_people_stops_the_run_before_it_writes) {
    upload("doejane_4711_1_a.c", "85");
    upload("doejane_4712_2_a.c", "85");
    put("a.csv", "student,add\nJane Doe,5\n");
    Ran ran = try_course("--adjustments a.csv");
    cr_assert_eq(ran.status, 2);
    assert_has(ran.err,
               "a.csv:2: \"Jane Doe\" matches 2 people: doejane (4711) and doejane (4712)");
    cr_assert_not(exists(scratch("out")));
}

Test(course_reports, the_due_minute_is_on_time_to_its_end) {
    upload("A1_ann_attempt_2026-01-29-23-59-59_a.c", "85");
    upload("A1_bob_attempt_2026-01-30-00-00-00_a.c", "85");
    assert_has(run_course("--late-penalty 10%"), "Nothing says whether 2 were late");
    run_course("--late-penalty 10% --due '2026-01-29 23:59'");
    assert_has(get("out/grades.csv"), "\nann,85,100,graded,,no,");
    assert_has(get("out/grades.csv"), "\nbob,75,100,graded,,yes,");
    assert_has(try_course("--due 2026-02-30").err, "--due needs a date");
    assert_has(try_course("--due 01/02/2026").err, "--due needs a date");
    assert_has(try_course("--advice=make --late-penalty 10").err, "LATE_PENALTY needs a share");
}

Test(course_reports, canvas_feedback_suits_the_name_that_it_goes_back_under) {
    upload("doejane_LATE_4711_1_a.c", "85");
    upload("doejane_LATE_4711_2_README.md", "hello");
    put_zip("in/team_7_4713_3_work.zip", "a.c", "60\n");
    copy_sample("gradebook/canvas.csv", "book.csv");
    assert_has(run_course("--gradebook book.csv --column A1"),
               "adjustments:\n  - team_7: Muñoz, José (4713)\n");
    cr_assert_str_eq(feedback_zip(), "== doejane_LATE_4711_1_a.c\n"
                                     "// Student: Doe, Jane (4711)\n"
                                     "// Score: 85/100\n"
                                     "// Handed in late. The score has no penalty for that.\n"
                                     "\n"
                                     "// f earns 85. <b>*/ \\\n"
                                     "\n"
                                     "== group_4713_3_work.zip\n"
                                     "== feedback.txt\n"
                                     "Student: Muñoz, José (4713)\n"
                                     "Score: 60/100\n"
                                     "\n"
                                     "f earns 60. <b>*/ \\\n");
}

Test(course_reports, a_moodle_team_shares_one_file_with_nothing_personal_in_it) {
    upload("Team Red_12_assignsubmission_file/a.c", "80");
    copy_sample("gradebook/moodle.csv", "book.csv");
    put("a.csv", "student,add,comment\nTeam Red,10,\ncy@example.org,,See me\n");
    run_course("--gradebook book.csv --adjustments a.csv");
    cr_assert_str_eq(feedback_zip(), "== Team Red_12_assignsubmission_file_/feedback.txt\n"
                                     "Team: Team Red\n"
                                     "Score: 80/100, before any late penalty or adjustment\n"
                                     "\n"
                                     "f earns 80. <b>*/ \\\n");
    assert_has(get("out/gradebook.csv"), "Team Blue,,10.00,Yes,\n");
    assert_has(get("out/gradebook.csv"), "Red,9,10.00,Yes,\"<pre>Student: Cy Moe (14)\nScore: 90/");
    assert_has(get("out/gradebook.csv"), "Comment: See me");
}

Test(course_reports, a_number_from_another_moodle_assignment_sends_feedback_to_nobody_else) {
    upload("Jo Doe_5_assignsubmission_file/a.c", "80");
    put("late/Al Roe_5_assignsubmission_file/a.c", "60\n");
    run_course("--submissions late");
    assert_lacks(feedback_zip(), "Al Roe");
    assert_has(run_course("--submissions late"), "No score changed");

    put("book.csv", "Identifier,Full name,Grade,Maximum Grade\n"
                    "Participant 5,Jo Doe,,100\nParticipant 6,Al Roe,,100\n");
    put("a.csv", "student,add\nParticipant 6,1\n");
    run_course("--submissions late --gradebook book.csv --adjustments a.csv");
    assert_has(get("out/gradebook.csv"), "5,Jo Doe,80,100\nParticipant 6,Al Roe,61,100\n");
    assert_has(feedback_zip(), "== Al Roe_6_assignsubmission_file_/feedback.txt");
}

Test(course_reports, a_regrade_lists_each_score_that_moved) {
    upload("ann/a.c", "85");
    upload("bob/a.c", "50");
    upload("cy/a.c", "70");
    upload("di/a.c", "10");
    run_course("");
    cr_assert_not(exists(scratch("out/changes.csv")));

    must("rm -r \"$T/in/di\"");
    put("late/bob/b.c", "95\n");
    put("late/ed/a.c", "20\n");
    put("a.csv", "student,add\ncy,-5\n");
    const char *arguments = "--submissions late --adjustments a.csv";
    assert_has(run_course(arguments), "4 scores changed since the last run: 1 up, 1 down, 1 new");
    cr_assert_str_eq(get("out/changes.csv"), CHANGES_HEADER "bob,,50,95,45,lab/f: 50 to 95,\n"
                                                            "cy,,70,65,-5,,adjustment: 0 to -5\n"
                                                            "ed,,,20,,,had no score\n"
                                                            "di,,10,,,,no longer in the class\n");
    cr_assert_str_eq(must("cd \"$T/out/sources\" && find . -mindepth 1 | sort | xargs"),
                     "./ann ./ann/a.c ./bob ./bob/b.c ./cy ./cy/a.c ./ed ./ed/a.c\n");
    assert_has(run_course(arguments), "No score changed");
    cr_assert_str_eq(get("out/changes.csv"), CHANGES_HEADER);
}

Test(course_reports, the_folder_of_version_1_0_is_taken_over) {
    copy_sample("course/out-1.0", "out");
    upload("doejane_4711_90210_base3.c", "15");
    upload("roeal_4712_90211_base3.c", "15");
    upload("poebo_4713_90212_base3.c", "fault");
    Ran ran = try_course("");
    assert_lacks(ran.out, "edited");
    cr_assert_str_eq(get("out/changes.csv"), CHANGES_HEADER "poebo,4713,0,,,,no longer graded\n"
                                                            "roeal,4712,0,15,15,lab/f: 0 to 15,\n");
}

Test(course_reports, the_folder_of_version_1_1_is_taken_over) {
    copy_sample("course/out-1.1", "out");
    copy_sample("gradebook/canvas.csv", "book.csv");
    upload("doejane_4711_1_a.c", "85");
    upload("ed/a.c", "70");
    assert_lacks(run_course("--gradebook book.csv --column A1"), "edited");
    cr_assert_str_eq(get("out/changes.csv"),
                     CHANGES_HEADER "\"Noe, Ed\",4714,60,70,10,lab/f: 60 to 70,\n");
    json_t *change = json_array_get(json_object_get(page_data(), "changes"), 0);
    cr_assert_str_eq(string_at(change, "remark"), "60 to 70 (lab/f: 60 to 70)");
}

Test(course_reports, every_output_has_the_gradebooks_name_and_id) {
    upload("jane/a.c", "85 abc");
    upload("S004/a.c", "85 abc\n");
    copy_sample("gradebook/canvas.csv", "book.csv");
    run_course("--gradebook book.csv --column A1");
    cr_assert_str_eq(grades_columns("1,5,10"), "Doe, Jane,4711,feedback/Doe_Jane_4711.txt "
                                               "Noe, Ed,4714,feedback/Noe_Ed_4714.txt ");
    assert_has(get("out/identical.csv"), "\n1,lab,\"Noe, Ed\",4714,sources/Noe_Ed_4714,\n");
    assert_has(get("out/feedback/Noe_Ed_4714.txt"), "Student: Noe, Ed (4714)\n");
    assert_has(get("out/index.html"), "{\"name\":\"Noe, Ed\",\"id\":\"4714\",\"key\"");
}

/* Each list on the page that has anyone on it, as its heading and its lines in summary.txt. */
static const char *lists_on_page(void) {
    json_t *data = page_data();
    Text text = {0};
    size_t i;
    json_t *list;
    json_array_foreach(json_object_get(data, "lists"), i, list) {
        size_t j;
        json_t *item;
        json_array_foreach(json_object_get(list, "items"), j, item) {
            const json_t *student = json_array_get(json_object_get(data, "students"),
                                                   (size_t)number_at(item, "student"));
            if (j == 0) {
                text_add(&text, "\n%s:", string_at(list, "title"));
            }
            text_add(&text, " %s", string_at(student, "name"));
        }
    }
    return text_string(&text);
}

Test(course_reports, the_page_the_summary_and_the_grades_agree_on_who_to_follow_up) {
    upload("ann/a.c", "stub");
    upload("bob/a.c", "broken");
    upload("cy/a.c", "refuse");
    upload("di/a.c", "50");
    put("book.csv", "Student,ID,A\nann,1,\nbob,2,\ncy,3,\ndi,4,\ned,5,\nfi,6,\ngus,7,EX\n");
    put("a.csv", "student,late\ned,no\ngus,no\n");
    run_course("--gradebook book.csv --column A --adjustments a.csv");
    cr_assert_str_eq(grades_columns("1,4"), "ann,graded bob,graded cy,not graded di,graded "
                                            "ed,not graded gus,excused ");
    cr_assert_str_eq(lists_on_page(), "\nNot graded: cy ed\nNothing handed in: ed fi\n"
                                      "Only the untouched stubs: ann\nDoes not compile: bob\n"
                                      "Excused: gus");
    assert_has(get("out/summary.txt"), "Not graded, which is not a zero:\n"
                                       "  - cy (3): a.c is refused.\n"
                                       "  - ed (5): No submission was found.\n"
                                       "Nothing handed in:\n  - ed (5)\n  - fi (6)\n"
                                       "Only the untouched stubs:\n  - ann (1)\n"
                                       "Does not compile:\n  - bob (2)\n"
                                       "Excused:\n  - gus (7)");
    assert_has(get("out/index.html"), "{\"name\":\"a.c\",\"text\":\"refuse\\n\"");
}

Test(course_reports, hidden_cases_reach_the_students_only_when_released) {
    upload("Jo Doe_5_assignsubmission_file/a.c", "hidden");
    put("book.csv", "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
                    "Participant 5,Jo Doe,,100,\n");
    const char *said[] = {"f fails a hidden case.", "f earns 0."};
    for (int is_released = 0; is_released <= 1; is_released++) {
        run_course(is_released ? "--gradebook book.csv --show-hidden" : "--gradebook book.csv");
        const char *given = format("%s%s%s", get("out/feedback/Jo_Doe_5.txt"), feedback_zip(),
                                   get("out/gradebook.csv"));
        assert_has(given, said[is_released]);
        assert_lacks(given, said[!is_released]);
        assert_has(get("out/index.html"), "f earns 0.");
    }
    cr_assert_str_eq(get("gradings"), "files\n");
}

Test(course_reports, an_assignment_that_under_half_have_started_stops_the_run) {
    upload("ann/a.c", "85");
    upload("ann/two.c", "10");
    upload("bob/a.c", "85");
    upload("bob/two.c", "stub");
    assert_has(run_course(""), "Only 1 of them worked on two");

    upload("cy/a.c", "85");
    const char *grades = get("out/grades.csv");
    Ran ran = try_course("--advice=make");
    cr_assert_eq(ran.status, 2);
    assert_has(ran.err, "of 3 submissions, 3 started lab and 1 started two.");
    assert_has(ran.err, "add ONLY=lab.");
    cr_assert_str_eq(get("out/grades.csv"), grades);
    assert_has(run_course("lab two"), "Graded 3 of 3.");
}

Test(course_reports, the_only_assignment_counts_however_few_have_started_it) {
    upload("ann/a.c", "85");
    upload("bob/a.c", "stub");
    upload("cy/a.c", "stub");
    assert_has(run_course(""), "Graded 3 of 3.");
}

Test(course_reports, identical_code_and_notes_reach_only_the_instructor) {
    upload("ann/a.c", "85 abc odd");
    upload("bob/a.c", "85 abc\n\xe9 in Latin-1");
    upload("cy/a.c", "85 other");
    assert_has(run_course(""), "Worth a look:\n  - ann: It looks odd.\n");
    cr_assert_str_eq(get("out/identical.csv"), "group,assignment,student,id,sources,note\n"
                                               "1,lab,ann,,sources/ann,\n"
                                               "1,lab,bob,,sources/bob,\n");
    cr_assert_str_eq(get("out/sources/bob/a.c"), get("in/bob/a.c"));
    assert_has(get("out/grades.csv"), "feedback/ann.txt,It looks odd.,");
    cr_assert_str_eq(get("out/feedback/ann.txt"),
                     "Student: ann\nScore: 85/100\n\nf earns 85. <b>*/ \\\n");
    assert_lacks(feedback_zip(), "odd");
}

Test(course_reports, the_same_files_are_graded_once) {
    upload("ann/a.c", "85");
    upload("bob/a.c", "85");
    upload("cy/other.c", "85");
    run_course("");
    upload("di/a.c", "85");
    assert_has(run_course(""), "Graded 4 of 4. The mean is 85");
    cr_assert_str_eq(get("gradings"), "files\nfiles\n");
    assert_has(get("out/feedback/bob.txt"), "Student: bob\n");
}

Test(course_reports, tables_that_are_no_full_check_stop_the_run) {
    upload("ann/a.c", "85");
    put("incomplete", "");
    Ran ran = try_course("");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "tttcourse: lab/calls.csv lacks 7 cases.");
    cr_assert_not(exists(scratch("gradings")));
}

/* The limit on a file's size lets grades.csv and the feedback through, and stops at index.html. */
Test(course_reports, a_run_that_could_not_finish_writing_leaves_nothing_that_looks_edited) {
    upload("ann/a.c", "85");
    run_course("");
    upload("ann/a.c", "90");
    Ran ran =
        shell("cd \"$T\"; trap '' XFSZ; ulimit -f 16; bin/tttcourse --submissions in --out out");
    cr_assert_eq(ran.status, 3);
    assert_has(ran.err, "cannot write index.html");
    assert_has(get("out/grades.csv"), "\nann,90,");

    upload("ann/a.c", "95");
    assert_lacks(run_course(""), "edited");
    cr_assert_str_eq(get("out/changes.csv"), CHANGES_HEADER "ann,,85,95,10,lab/f: 85 to 95,\n");
}
