/* Writes everything that the instructor gets into the output folder, one report after another. The
 * short ones are here. */
#include "course/internal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* ---- grades.csv ----
 * A row for each student, and a column for each function. Scripts may count on the columns'
 * positions, so new ones go at the end. */

static void add_row(Text *table, const ClassResults *results, const Student *student) {
    const StudentScore *score = &student->score;
    const Handin *work = work_of(student);
    Earned earned = score->has_raw ? work->earned : (Earned){0};
    table_add_text(table, student->name);
    table_add_points(table, score->has_final, score->final);
    table_add_points(table, results->graded_count > 0, results->max_score);
    table_add_text(table, status_name(student));
    table_add_text(table, student->id);
    table_add_text(table, lateness_name(student));
    table_add_text(table, format("%zu", work != NULL ? work->attempts : 0));
    FOR_EACH (const char *function, results->functions) {
        table_add_points(table, score->has_raw, earned_points(&earned, function).points);
    }
    table_add_points(table, score->has_raw, earned.deductions);
    table_add_text(table, feedback_path(student));
    table_add_text(table, instructor_note(student));
    table_add_points(table, score->has_raw, score->raw);
    table_add_points(table, score->has_final, score->late_penalty);
    table_add_points(table, score->has_final, score->adjustment);
    table_end_row(table);
}

static Text grades_table(const ClassResults *results) {
    Text table = {0};
    text_add(&table, "student,score,max_score,status,id,late,attempts,");
    FOR_EACH (const char *function, results->functions) {
        table_add_text(&table, function);
    }
    text_add(&table, "deductions,feedback,note,raw_score,late_penalty,adjustment\n");
    FOR_EACH (const Student *student, results->roster->students) {
        if (is_reported(student)) {
            MemoryMark *mark = memory_mark();
            add_row(&table, results, student);
            memory_release(mark);
        }
    }
    return table;
}

/* ---- identical.csv and sources/ ----
 * They help an instructor look for copying, by the fingerprint that tttgrade gives each solution.
 * None of it is a verdict, and none of it reaches a student. */

static void add_groups_of(ClassResults *results, const char *assignment) {
    Map by_fingerprint = {0};
    FOR_EACH (Handin *submission, results->roster->submissions) {
        const char *fingerprint = earned_part(&submission->earned, assignment).fingerprint;
        if (*fingerprint != '\0') {
            Handins *members = map_get_or_make(&by_fingerprint, fingerprint, sizeof *members);
            LIST_ADD(*members, submission);
        }
    }
    FOR_EACH (const Handins *members, by_fingerprint.values) {
        if (members->count > 1) {
            LIST_ADD(results->identical, (IdenticalGroup){assignment, *members});
        }
    }
}

static int largest_first(const void *a, const void *b) {
    const IdenticalGroup *first = a;
    const IdenticalGroup *second = b;
    if (first->submissions.count != second->submissions.count) {
        return first->submissions.count > second->submissions.count ? -1 : 1;
    }
    if (first->submissions.items[0] != second->submissions.items[0]) {
        return first->submissions.items[0]->index < second->submissions.items[0]->index ? -1 : 1;
    }
    return strcmp(first->assignment, second->assignment);
}

static void find_identical_groups(ClassResults *results) {
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        add_groups_of(results, assignment->name);
    }
    if (results->identical.count > 0) {
        qsort(results->identical.items, results->identical.count, sizeof(IdenticalGroup),
              largest_first);
    }
}

static const char *sources_folder(const Handin *submission) {
    return format("sources/%s", submission->stem);
}

/* Partners who both handed in their work are expected to be identical. */
static const char *partner_note(const Student *author) {
    if (author == NULL || author->adjustment.partner == NULL) {
        return "";
    }
    return format("partner of %s", student_label(author->adjustment.partner));
}

/* identical.csv, with a row for each submission in a group. */
static Text identical_table(const ClassResults *results) {
    Text table = {0};
    text_add(&table, "group,assignment,student,id,sources,note\n");
    for (size_t g = 0; g < results->identical.count; g++) {
        const IdenticalGroup *group = &results->identical.items[g];
        FOR_EACH (const Handin *submission, group->submissions) {
            const Student *author = submission->author;
            table_add_text(&table, format("%zu", g + 1));
            table_add_text(&table, group->assignment);
            table_add_text(&table, author != NULL ? author->name : submission->name);
            table_add_text(&table, author != NULL ? author->id : submission->id);
            table_add_text(&table, sources_folder(submission));
            table_add_text(&table, partner_note(author));
            table_end_row(&table);
        }
    }
    return table;
}

/* A path that fitted in the student's archive may be too long for the output folder. */
static const char *short_enough(const char *name, size_t number) {
    if (strlen(name) < NAME_MAX) {
        return name;
    }
    return format("long-name-%zu%s", number, ends_with(name, ".h") ? ".h" : ".c");
}

/* Writes sources/STEM/ for a submission that has a record. */
static void publish_sources(const Handin *submission) {
    json_t *record = record_load(submission);
    size_t i;
    json_t *source;
    json_array_foreach(json_object_get(record, "sources"), i, source) {
        const char *name = short_enough(string_at(source, "name"), i + 1);
        out_publish(format("%s/%s", sources_folder(submission), name), source_bytes(source));
    }
    json_decref(record);
}

/* ---- All of them ---- */

static void publish_each_students_files(const ClassResults *results) {
    const Roster *roster = results->roster;
    FOR_EACH (const Student *student, roster->students) {
        if (is_reported(student)) {
            MemoryMark *mark = memory_mark();
            out_publish(feedback_path(student), feedback_text(results, student, FOR_STUDENT));
            memory_release(mark);
        }
    }
    FOR_EACH (Handin *submission, roster->submissions) {
        if (submission->has_record) {
            MemoryMark *mark = memory_mark();
            publish_sources(submission);
            memory_release(mark);
        }
    }
}

static void publish_gradebook(ClassResults *results) {
    Gradebook *gradebook = results->gradebook;
    results->filling = gradebook_fill(gradebook, results->roster, results->max_score);
    bool takes_comments = gradebook->layout.comment_column != NO_COLUMN;
    FOR_EACH (const Student *student, results->roster->students) {
        if (takes_comments && student->person != NULL && is_reported(student)) {
            gradebook_comment(gradebook, student->person,
                              feedback_text(results, student, FOR_STUDENT).bytes);
        }
    }
    MemoryMark *mark = memory_mark();
    out_publish("gradebook.csv", csv_document_bytes(&gradebook->document));
    memory_release(mark);
}

Text publish_reports(const CourseOptions *options, Roster *roster, Gradebook *gradebook) {
    ClassResults results = results_of(options, roster, gradebook);
    find_identical_groups(&results);
    results.changes = changes_of(roster);

    out_publish("grades.csv", grades_table(&results));
    if (results.changes.has_earlier_run) {
        out_publish("changes.csv", results.changes.table);
    }
    out_publish("identical.csv", identical_table(&results));
    publish_each_students_files(&results);
    results.not_in_zip = publish_feedback_zip(&results);
    publish_page(&results);
    if (gradebook->people.count > 0) {
        publish_gradebook(&results);
    }
    Text summary = summary_text(&results);
    out_publish("summary.txt", summary);

    changes_store_scores(roster);
    out_finish();
    json_decref(results.mistakes);
    return summary_shortened(summary);
}
