/* Scripts may count on the columns' positions, so new ones go at the end. */
#include "course/report/grades.h"

#include "course/report/feedback.h"
#include "course/report/table.h"

static void add_row(Text *table, const Tally *tally, const Student *student) {
    const Score *score = tally_score(tally, student);
    const Submission *work = work_of(student);
    Earned earned = {0};
    if (score->has_raw) {
        earned = *tally_earned(tally, student);
    }
    table_add_text(table, student->name);
    table_add_points(table, score->has_final, score->final);
    table_add_points(table, tally->graded_count > 0, tally->max_score);
    table_add_text(table, status_name(tally, student));
    table_add_text(table, student->id);
    table_add_text(table, lateness_name(student));
    table_add_text(table, format("%zu", work != NULL ? work->attempts : 0));
    for (size_t i = 0; i < tally->functions.count; i++) {
        table_add_points(table, score->has_raw,
                         number_at(earned.points, tally->functions.items[i].name));
    }
    table_add_points(table, score->has_raw, earned.deductions);
    table_add_text(table, feedback_path(student));
    table_add_text(table, instructor_note(tally, student));
    table_add_points(table, score->has_raw, score->raw);
    table_add_points(table, score->has_final, score->late_penalty);
    table_add_points(table, score->has_final, score->adjustment);
    table_end_row(table);
}

Text grades_table(const Tally *tally) {
    Text table = {0};
    text_add(&table, "student,score,max_score,status,id,late,attempts,");
    for (size_t i = 0; i < tally->functions.count; i++) {
        table_add_text(&table, tally->functions.items[i].name);
    }
    text_add(&table, "deductions,feedback,note,raw_score,late_penalty,adjustment\n");
    for (size_t i = 0; i < tally->roster->students.count; i++) {
        if (is_reported(&tally->roster->students.items[i])) {
            MemoryMark *mark = memory_mark();
            add_row(&table, tally, &tally->roster->students.items[i]);
            memory_release(mark);
        }
    }
    return table;
}
