/* Whose each upload is, and what goes into whose row. These tests start no program: a download is
 * a list of paths, and every submission earns 80 of 100. */
#include "course/course.h"
#include "tests/course_sample.h"
#include "tests/support.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void use_utf8(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

TestSuite(course_roster, .init = use_utf8);

static Text text_of(const char *string) {
    Text text = {0};
    text_add(&text, "%s", string);
    return text;
}

static const char *sample(const char *name) {
    return read_or_fault(format("harness/tests/data/gradebook/%s", name)).bytes;
}

static Gradebook gradebook_of(const char *file, const char *title) {
    Gradebook gradebook = {0};
    if (file != NULL) {
        const char *problem = gradebook_parse("book.csv", text_of(file), title, &gradebook);
        cr_assert_null(problem, "%s", problem);
    }
    return gradebook;
}

/* "|" separates one download's paths from the next one's. */
static Roster class_of(const char *paths, const Gradebook *gradebook) {
    return roster_of_paths(strings_split(paths, "|"), gradebook, "2026-01-29 23:59:59");
}

/* A line for each submission: its name, id, first file, and whether it is late. */
static const char *submissions_in(const char *paths, const char *gradebook_file) {
    Gradebook gradebook = gradebook_of(gradebook_file, "A1");
    Handins submissions = class_of(paths, &gradebook).submissions;
    Text lines = {0};
    FOR_EACH (const Handin *submission, submissions) {
        text_add(&lines, "%s: %s%s\n", name_and_id(submission->name, submission->id),
                 submission->files.count > 0 ? submission->files.items[0]->path : "nothing",
                 submission->lateness == LATENESS_LATE ? ", late" : "");
    }
    return lines.bytes;
}

static void give_scores(Roster *roster) {
    FOR_EACH (Student *student, roster->students) {
        student->score = score_of(student, 80, 10);
    }
}

static Filling fill(Gradebook *gradebook, const char *paths, const char *adjustments) {
    Roster roster = class_of(paths, gradebook);
    const char *problem = adjustments_parse("a.csv", text_of(adjustments), &roster);
    cr_assert_null(problem, "%s", problem);
    give_scores(&roster);
    return gradebook_fill(gradebook, &roster, 100);
}

/* Each person's cell after filling, as "4711=80 4712=". */
static const char *cells(const char *file, const char *title, const char *paths) {
    Gradebook gradebook = gradebook_of(file, title);
    fill(&gradebook, paths, "");
    Text line = {0};
    FOR_EACH (const Person *person, gradebook.people) {
        text_add(&line, " %s=%s", person->id, person_cell(person, gradebook.layout.grade_column));
    }
    return line.bytes + 1;
}

Test(course_roster, anonymous_canvas_names_may_be_late) {
    cr_assert_str_eq(submissions_in("LATE_anon_x7Q_90210_a.c\nanon_55_90211_a.c", NULL),
                     "anon_55 (55): a.c\nanon_x7Q (x7Q): a.c, late\n");
}

Test(course_roster, numbers_in_a_canvas_group_or_file_name_are_not_ids) {
    cr_assert_str_eq(
        submissions_in("team_7_4711_90210_a.c\ncs_1_2_red_LATE_4712_90211_1_a.c", NULL),
        "cs_1_2_red (4712): 1_a.c, late\nteam_7 (4711): a.c\n");
    cr_assert_str_eq(submissions_in("doe_4711_90210_20260129_a.c\nroe_4712_90211_a.c", NULL),
                     "doe (4711): 20260129_a.c\nroe (4712): a.c\n");
    cr_assert_str_eq(submissions_in("lab_2026_4711_9_a.c", sample("canvas.csv")),
                     "lab_2026 (4711): a.c\n");
}

Test(course_roster, the_last_brightspace_attempt_counts_by_its_time) {
    cr_assert_str_eq(submissions_in("index.html\n"
                                    "7-99 - Jo Doe - Jan 29, 2026 1159 AM/old.c\n"
                                    "7-99 - Jo Doe - Jan 29, 2026 926 PM/new.c\n"
                                    "7-99 - Jo Doe - Dec 30, 2025 1159 PM/older.c\n"
                                    "8-99 - Al Roe - Poe - Jan 30, 2026 1201 AM - a.c\n"
                                    "9-99 - Ed Noe - 29 January 2026 2126/a.c",
                                    NULL),
                     "Al Roe - Poe (8): a.c, late\nEd Noe (9): a.c\nJo Doe (7): new.c\n");
}

Test(course_roster, a_brightspace_name_may_carry_the_schools_id) {
    const char *paths = "7-99 - 1001 - Jack Doe- 2 March 2026 0915 - a.c\n"
                        "8-99 - N1009 - José Muñoz - Jan 2, 2026 926 PM/b.c";
    cr_assert_str_eq(submissions_in(paths, NULL), "Jack Doe (7): a.c, late\nJosé Muñoz (8): b.c\n");
    cr_assert_str_eq(cells(sample("brightspace.csv"), "A1", paths), "jdoe=7 jmunoz=8 enoe=");
}

Test(course_roster, a_moodle_team_gives_each_member_its_grade) {
    const char *worksheet = sample("moodle.csv");
    cr_assert_str_eq(cells(worksheet, "Grade", "Team Red_12_assignsubmission_file/a.c"),
                     "12= 13=8 14=8");
    cr_assert_str_eq(cells(worksheet, "Grade", "Team Green_12_assignsubmission_file/a.c"),
                     "12= 13= 14=");
    cr_assert_str_eq(cells(worksheet, "Grade", "Team Red-Cy Moe_14_assignsubmission_file_/a.c"),
                     "12= 13= 14=8");
    const char *german = "ID,Name,Status,Gruppe,Bewertung,Bestwertung\n"
                         "Teilnehmer/in12,Di Loe,,Rot,,100\n"
                         "Teilnehmer/in13,Cy Moe,,Standard,,100\n"
                         "Teilnehmer/in14,Al Roe,,A/B,,100\n";
    cr_assert_str_eq(cells(german, "Bewertung",
                           "Standard_assignsubmission_file/a.c\nAB_12_assignsubmission_file/a.c"),
                     "12= 13=80 14=80");
}

Test(course_roster, a_moodle_number_counts_only_with_its_name) {
    const char *named = "Identifier,Full name,Grade,Maximum Grade\nParticipant 12,Red Loe,,100\n";
    cr_assert_str_eq(cells(named, "Grade", "Team Red_12_assignsubmission_file/a.c"), "12=");
    cr_assert_str_eq(cells(named, "Grade", "Loe Red_12_assignsubmission_file/a.c"), "12=80");
    const char *anonymous = "Identifier,Status,Grade,Maximum Grade\nParticipant 12,Done,,100\n";
    cr_assert_str_eq(cells(anonymous, "Grade", "Participant_12_assignsubmission_file/a.c"),
                     "12=80");
}

Test(course_roster, names_match_in_any_normal_form_and_order) {
    const char *canvas = sample("canvas.csv");
    const char *only_jose = "4711= 4712=EX 4713=10 4714=";
    cr_assert_str_eq(cells(canvas, "A1", "Jose\u0301 Mun\u0303oz/a.c"), only_jose);
    cr_assert_str_eq(cells(canvas, "A1", "MUÑOZ, JOSÉ/a.c"), only_jose);
    cr_assert_str_eq(cells(canvas, "A1", "munoz_jose/a.c"), only_jose);
    cr_assert_str_eq(cells(canvas, "A1", "Section 2/a.c"), "4711= 4712=EX 4713= 4714=");
    cr_assert_str_eq(cells(canvas, "A1", "jane/a.c\n4711/a.c"), "4711= 4712=EX 4713= 4714=");
}

Test(course_roster, a_split_name_moves_the_login_along) {
    const char *canvas = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,A1 (7)\n"
                         "Points Possible,,,,,,100\nDoe,Jane,4711,S1,jd,A,\nRoe,Al,4712,S2,ar,A,\n";
    cr_assert_str_eq(cells(canvas, "A1", "jd/a.c"), "4711=80 4712=");
    cr_assert_str_eq(cells(canvas, "A1", "Al Roe/a.c"), "4711= 4712=80");
    cr_assert_str_eq(cells(canvas, "A1", "Jane/a.c"), "4711= 4712=");
}

Test(course_roster, blackboard_and_brightspace_gradebooks_are_filled) {
    cr_assert_str_eq(cells(sample("blackboard.csv"), "A1",
                           "A1_jdoe_attempt_2026-01-29-23-59-59_a.c\n"
                           "A1_jmunoz_attempt_2026-01-30-00-00-00_a.c\n"
                           "A1_e.noe_attempt_2026-01-29-08-00-00_a.c"),
                     "jdoe=8 jmunoz=7 enoe=");
    cr_assert_str_eq(
        cells(sample("brightspace.csv"), "A1", "1003-99 - José Muñoz - Jan 2, 2026 926 PM/a.c"),
        "jdoe= jmunoz=8 enoe=");
}

Test(course_roster, a_blackboard_login_is_matched_whole_and_never_to_an_id) {
    cr_assert_str_eq(cells("Student,ID,SIS Login ID,A\nAnn,7,s_1001,\nBob,1002,bob,\n", "A",
                           "A1_s_1001_attempt_2026-01-29-08-15-00_a.c\n"
                           "A1_s_1002_attempt_2026-01-29-08-15-00_a.c"),
                     "7=80 1002=");
}

Test(course_roster, gradebooks_as_people_save_them_are_filled) {
    const char *jane = "doejane_11_1_a.c";
    cr_assert_str_eq(cells("Assignment:,A1\n\nStudent,ID,A1 (7)\nJane Doe,11,\n", "A1", jane),
                     "11=80");
    cr_assert_str_eq(cells("Student,ID,A1\nPoints Possible,,12.125\nJane Doe,11,\n", "A1", jane),
                     "11=9.7");
    cr_assert_str_eq(cells("Student;ID;A1\nPunkte;;10,001\nJane Doe;11,0;\n", "A1", jane),
                     "11=8,001");
    cr_assert_str_eq(cells("Student,ID,A1\nJane Doe,11,N/A\n", "A1", jane), "11=N/A");
}

Test(course_roster, utf16_stays_utf16) {
    const char *form = BYTE_ORDER_MARK "Last Name\tUsername\tA1 [Total Pts: 10 Score] |1\r\n"
                                       "Muñoz\tjm\t%s\r\n";
    Text given = to_encoding("UTF-16LE", text_of(format(form, "")));
    Text wanted = to_encoding("UTF-16LE", text_of(format(form, "8")));
    Gradebook gradebook;
    cr_assert_null(gradebook_parse("book.xls", given, "A1", &gradebook));
    fill(&gradebook, "jm/a.c", "");
    Text filled = csv_document_bytes(&gradebook.document);
    cr_assert(filled.size == wanted.size && memcmp(filled.bytes, wanted.bytes, wanted.size) == 0);
}

Test(course_roster, a_student_listed_twice_is_filled_twice_and_counted_once) {
    Gradebook gradebook = gradebook_of("Student,ID,A1\nJane Doe,11,\nJane Doe,11,\n", "A1");
    cr_assert_eq(fill(&gradebook, "doejane_11_1_a.c", "").count, 1);
    cr_assert_str_eq(csv_document_bytes(&gradebook.document).bytes,
                     "Student,ID,A1\nJane Doe,11,80\nJane Doe,11,80\n");
}

Test(course_roster, excused_is_ex_for_canvas_and_listed_elsewhere) {
    Gradebook canvas = gradebook_of(sample("canvas.csv"), "A1");
    Filling filling = fill(&canvas, "roeal_4712_1_a.c", "student,score\ned,Excused\n");
    cr_assert_str_eq(person_cell(&canvas.people.items[3], canvas.layout.grade_column), "EX");
    cr_assert_eq(filling.count, 1);

    Gradebook blackboard = gradebook_of(sample("blackboard.csv"), "A1");
    filling = fill(&blackboard, "enoe/a.c", "student,score\nenoe,excused\n");
    cr_assert_str_eq(csv_document_bytes(&blackboard.document).bytes, sample("blackboard.csv"));
    cr_assert_str_eq(strings_in_words(&filling.excused), "Noe, Ed (enoe)");
}

Test(course_roster, a_bad_gradebook_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"Student,ID,B (1)\nx,1,\n", "It has \"Student\", \"ID\" and \"B (1)\"."},
        {"Student,ID,A (1),A (2)\nx,1,,\n", "several columns"},
        {"Student,ID,A\n\"x,1,\n", "book.csv:2: a quote is opened and never closed"},
        {"Student,ID,A\nPoints Possible,,\"1,000\"\nx,1,\n", "out of \"1,000\""},
        {"Identifier,A,Maximum Grade\nParticipant 1,,n/a\n", "out of \"n/a\""},
        {"Student,A\nx,\n", "lists no students"},
        {"Student,ID,A\nAnn,1,\nBob,1,\n", "book.csv:3: \"Bob\" has the same id as \"Ann\""},
        {"Login,A,Quiz\ns1,,7\ns2,,9\n", "neither Canvas's"},
        {"Login,A,Quiz\nann1,,7\nbob2,,7\n", "neither Canvas's"},
        {"Username,A [Total Pts: 10 Percentage] |1\njd,\n", "Set its display to Score"},
        {"Username,A [Total Pts: 10 Letter +/- 2] |1\njd,\n", "Set its display to Score"},
        {"Username,A [Total Pts: 10 Complete/Incomplete] |1\njd,\n", "Set its display to Score"},
        {"Username,A [Total Pts: 0 Text] |1\njd,\n", "Set its display to Score"},
        {"Username,A [Gesamtpunktzahl: 10 Prozentsatz] |1\njd,\n", "Set its display to Score"},
        {"Identifier,A,Scale\nParticipant 1,,\"Fail\nPass\"\n", "grades on a scale"},
        {"ID,A,Skala\nTeilnehmer/in1,,\"Nein\nJa\"\n", "grades on a scale"},
        {"Student,ID,A (1)\nAnn,1,N/A\nBob,2,N/A\n", "while an assignment is anonymous"},
        {"PK\3\4", "is a workbook"},
        {"", "not a gradebook"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Gradebook gradebook;
        const char *problem = gradebook_parse("book.csv", text_of(CASES[i][0]), "A", &gradebook);
        cr_assert_not_null(problem, "accepted: %s", CASES[i][0]);
        assert_has(problem, CASES[i][1]);
    }
}

Test(course_roster, later_work_replaces_the_same_students_and_no_other) {
    cr_assert_str_eq(submissions_in("doejane_4711_1_old.c\ndoejane_4799_2_a.c\nroeal_4712_3_old.c|"
                                    "doejane_LATE_4711_4_new.c\nAl Roe/new.c\ndoejane_4800_5_a.c",
                                    NULL),
                     "doejane (4711): new.c, late\ndoejane (4799): a.c\ndoejane (4800): a.c\n"
                     "roeal (4712): new.c\n");
    cr_assert_str_eq(
        submissions_in("doejane_4711_1_old.c|jane/new.c|S001/last.c", sample("canvas.csv")),
        "doejane (4711): last.c\n");
    cr_assert_str_eq(submissions_in("A1_doe_attempt_2026-01-29-08-15-00_a.c\n"
                                    "A1_roe_attempt_2026-01-29-08-15-00_a.c|"
                                    "A1_k_doe_attempt_2026-01-30-08-15-00_b.c",
                                    NULL),
                     "doe: a.c\nk_doe: b.c, late\nroe: a.c\n");
    cr_assert_str_eq(submissions_in("Jo Doe_5_assignsubmission_file/a.c|"
                                    "Al Roe_5_assignsubmission_file/b.c",
                                    NULL),
                     "Al Roe (5): b.c\nJo Doe (5): a.c\n");
}

/* Jane is late, José is on time, and Al and Ed handed in nothing. The late penalty is 10. */
static const char *adjust(const char *file) {
    Gradebook gradebook = gradebook_of(sample("canvas.csv"), "A1");
    Roster roster = class_of("doejane_LATE_4711_1_a.c\nmunozjose_4713_2_a.c", &gradebook);
    const char *problem = adjustments_parse("a.csv", text_of(file), &roster);
    if (problem != NULL) {
        return problem;
    }
    give_scores(&roster);
    Text line = {0};
    FOR_EACH (Student *student, roster.students) {
        if (student->score.has_final) {
            text_add(&line, " %s=%s", student->person->logins.items[1],
                     points_text(student->score.final));
        }
    }
    return line.bytes + 1;
}

Test(course_roster, adjustments_apply_in_their_order) {
    static const char *const CASES[][2] = {
        {"", "jane=70 jmunoz=80"},
        {"student,add\ndoejane,1\n\"Muñoz, José (4713)\",2\n", "jane=71 jmunoz=82"},
        {"student,late\njane,no\njmunoz,YES\n", "jane=80 jmunoz=70"},
        {"student,add\nJane Doe,35\n4713.0,-90\n", "jane=105 jmunoz=0"},
        {"student,score,add\nS001,50,5\nal,0,\n", "jane=50 jmunoz=80 al=0"},
        {"student,score\njose munoz,excused\n", "jane=70"},
        {"student,same_as\nal,jane\ned,al\njmunoz,jane\n", "jane=70 jmunoz=70 ed=70 al=70"},
        {"student,same_as,late\nal,jane,no\n", "jane=70 jmunoz=80 al=80"},
        {"student,same_as,late,add\nal,jane,,\njane,,no,5\n", "jane=85 jmunoz=80 al=80"},
        {"student,add\njane,2.5E+01\n", "jane=95 jmunoz=80"},
        {"student,add,late\njane,1,\njane,,no\n", "jane=81 jmunoz=80"},
        {"Lab 1\n\n;;\nStudent;Same as;Add;Date\r\nDoe, Jane;;+1,5;1.2.26\r\n",
         "jane=71.5 jmunoz=80"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_str_eq(adjust(CASES[i][0]), CASES[i][1], "%s\ngave %s", CASES[i][0],
                         adjust(CASES[i][0]));
    }
}

Test(course_roster, the_late_penalty_stops_at_zero) {
    Gradebook none = {0};
    Roster roster = class_of("doejane_LATE_4711_1_a.c", &none);
    roster.students.items[0].adjustment.addition = 3;
    StudentScore score = score_of(&roster.students.items[0], 4, 10);
    cr_assert(score.late_penalty == 4 && score.adjustment == 3 && score.final == 3);
}

Test(course_roster, a_doubtful_adjustment_is_refused_with_its_line) {
    static const char *const CASES[][2] = {
        {"student,add\njmunos,1\n", "a.csv:2: \"jmunos\" matches nobody. Did you mean \"jmunoz\"?"},
        {"student,same_as\nal,zed\n", "a.csv:2: \"zed\" matches nobody."},
        {"student,same_as\nal,ed\ned,al\n", "a.csv:3: same_as leads from Noe, Ed (4714) back"},
        {"student,add\njane,1\n4711,2\n", "a.csv:3: this student has \"add\" on an earlier row"},
        {"student,add\njane,1,5\n", "a.csv:2: \"5\" is under no heading"},
        {"student,add\n,1\n", "a.csv:2: this row names no student"},
        {"student,add\njane,\"1,000\"\n", "add needs points"},
        {"student,add\njane,nan\n", "add needs points"},
        {"student,score\njane,85%\n", "score needs points"},
        {"student,score\njane,+5\n", "use the column add"},
        {"student,late\njane,2 days\n", "late needs yes or no"},
        {"student,scroe\njane,1\n", "a.csv:1: there is no column \"scroe\". Did you mean score?"},
        {"student,bonus\njane,1\n", "no column is one of score"},
        {"student,add,Add\n", "two columns called \"Add\""},
        {"name,add\njane,1\n", "has no column \"student\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_has(adjust(CASES[i][0]), CASES[i][1]);
    }
}

Test(course_roster, moodles_comment_is_html_and_keeps_what_a_person_wrote) {
    Gradebook gradebook =
        gradebook_of("Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
                     "Participant 1,Jo,,10,<p>Bien écrit</p>\n",
                     "Grade");
    gradebook_comment(&gradebook, gradebook.people.items, "Student: Jo\nScore: 1\n");
    gradebook_comment(&gradebook, gradebook.people.items, "Student: Jo\n=a<b>;@ ✓\n");
    cr_assert_str_eq(person_cell(gradebook.people.items, gradebook.layout.comment_column),
                     "<p>Bien &#233;crit</p>"
                     "<pre>Student: Jo\n&#61;a&#60;b&#62;;&#64; &#10003;\n</pre>");
}

Test(course_roster, a_comment_may_have_any_line_ends) {
    Gradebook none = {0};
    Roster roster = class_of("jo/a.c", &none);
    Text file = text_of("student,comment\r\njo,\"one\r\ntwo\rthree\"\r\n");
    cr_assert_null(adjustments_parse("a.csv", file, &roster));
    cr_assert_str_eq(roster.students.items[0].adjustment.comment, "one\ntwo\nthree");
}

/* A few bytes of a sample are replaced by ones that mean something in a CSV file. */
static void feed_damaged_copies(const char *name, void (*parse)(const uint8_t *, size_t)) {
    static const char MEANINGFUL[] = ",;\t\"\r\n #.-019e\xff\xc3";
    const char *original = sample(name);
    unsigned seed = 1;
    for (int copy = 0; copy < 150; copy++) {
        MemoryMark *mark = memory_mark();
        Text damaged = text_of(original);
        for (int change = 0; change <= copy % 4; change++) {
            size_t at = (size_t)rand_r(&seed) % damaged.size;
            damaged.bytes[at] = MEANINGFUL[(size_t)rand_r(&seed) % sizeof MEANINGFUL];
        }
        parse((const uint8_t *)damaged.bytes, damaged.size);
        memory_release(mark);
    }
}

Test(course_roster, damaged_files_break_no_promise) {
    feed_damaged_copies("../adjustments/adjustments.csv", parse_adjustments);
    feed_damaged_copies("canvas.csv", parse_gradebook);
    feed_damaged_copies("moodle.csv", parse_gradebook);
    feed_damaged_copies("blackboard.csv", parse_gradebook);
    feed_damaged_copies("brightspace.csv", parse_gradebook);
}
