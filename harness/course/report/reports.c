/* Adds up the results, and hands them to each report in turn. */
#include "course/report/reports.h"

#include "course/report/feedback.h"
#include "course/report/feedback_zip.h"
#include "course/report/grades.h"
#include "course/report/page.h"
#include "course/report/summary.h"
#include "course/run/out.h"

static void publish_each_students_files(const Tally *tally) {
    const Roster *roster = tally->roster;
    FOR_EACH (const Student *student, roster->students) {
        if (is_reported(student)) {
            MemoryMark *mark = memory_mark();
            out_publish(feedback_path(student), feedback_text(tally, student, READER_STUDENT));
            memory_release(mark);
        }
    }
    for (size_t i = 0; i < roster->submissions.count; i++) {
        if (roster->submissions.items[i]->has_record) {
            MemoryMark *mark = memory_mark();
            publish_sources(roster->submissions.items[i]);
            memory_release(mark);
        }
    }
}

static Filling publish_gradebook(const Tally *tally, Gradebook *gradebook) {
    const Roster *roster = tally->roster;
    Filling filling = gradebook_fill(gradebook, roster, tally->scores, tally->max_score);
    for (size_t i = 0; i < roster->students.count && gradebook->layout.comment_column != NO_COLUMN;
         i++) {
        const Student *student = &roster->students.items[i];
        if (student->person != NULL && is_reported(student)) {
            gradebook_comment(gradebook, student->person,
                              feedback_text(tally, student, READER_STUDENT).bytes);
        }
    }
    MemoryMark *mark = memory_mark();
    out_publish("gradebook.csv", csv_document_bytes(&gradebook->document));
    memory_release(mark);
    return filling;
}

Text publish_reports(const Options *options, const Roster *roster, Gradebook *gradebook,
                     Strings ignored_columns) {
    Tally tally = tally_of(roster, options);
    IdenticalGroups identical = identical_groups(&tally);
    RunFacts facts = {.tally = &tally,
                      .gradebook = gradebook,
                      .changes = changes_of(&tally),
                      .lists = follow_up_lists(&tally),
                      .identical_groups = identical.count,
                      .ignored_columns = ignored_columns};

    out_publish("grades.csv", grades_table(&tally));
    if (facts.changes.has_earlier_run) {
        out_publish("changes.csv", facts.changes.table);
    }
    out_publish("identical.csv", identical_table(&tally, identical));
    publish_each_students_files(&tally);
    facts.not_in_zip = publish_feedback_zip(&tally, gradebook);
    publish_page(&tally, facts.lists, &facts.changes, identical);
    if (gradebook->people.count > 0) {
        facts.filling = publish_gradebook(&tally, gradebook);
    }
    Text summary = summary_text(&facts);
    out_publish("summary.txt", summary);

    changes_store_scores(&tally);
    out_finish();
    tally_release(&tally);
    return summary_shortened(summary);
}
