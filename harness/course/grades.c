/* grades.csv: a row for each student, and a column for each function. */
#include "course/reports.h"

#include <csv.h>
#include <string.h>

/* An apostrophe keeps a spreadsheet from taking text for a formula. It goes after a semicolon too,
 * where a spreadsheet in many countries starts a new cell. */
static Text without_formulas(const char *text) {
    Text safe = {0};
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && strspn(at + strspn(at, " \""), "=+-@") > 0) {
            text_add(&safe, "'");
        }
        text_add_bytes(&safe, at, 1);
    }
    return safe;
}

static void add_cell(Text *table, const char *text) {
    Text cell = without_formulas(text);
    if (strpbrk(text_string(&cell), ",;\"")) {
        char *quoted = allocate(2 * cell.size + 3);
        csv_write(quoted, 2 * cell.size + 2, cell.bytes, cell.size);
        cell.bytes = quoted;
    }
    text_add(table, "%s,", cell.bytes);
}

static void end_row(Text *table) {
    table->bytes[table->size - 1] = '\n';
}

static void add_row(Text *table, const Tally *tally, size_t index) {
    const Student *student = &tally->roster->students[index];
    const Grade *grade = &tally->grades[index];
    bool has_grade = student->status == STATUS_GRADED;
    add_cell(table, student->name);
    add_cell(table, has_grade ? points_text(grade->score) : "");
    add_cell(table, tally->graded > 0 ? points_text(tally->max_score) : "");
    add_cell(table, status_name(student->status));
    add_cell(table, student->id);
    add_cell(table, student->late);
    add_cell(table, format("%zu", student->attempts));
    const char *name;
    json_t *function;
    json_object_foreach(tally->functions, name, function) {
        add_cell(table, has_grade ? points_text(number_at(grade->points, name)) : "");
    }
    add_cell(table, has_grade ? points_text(grade->deductions) : "");
    add_cell(table, feedback_path(student));
    add_cell(table, tally_note(tally, index));
    end_row(table);
}

Text grades_table(const Tally *tally) {
    Text table = {0};
    text_add(&table, "student,score,max_score,status,id,late,attempts,");
    const char *name;
    json_t *function;
    json_object_foreach(tally->functions, name, function) {
        add_cell(&table, name);
    }
    text_add(&table, "deductions,feedback,note\n");
    for (size_t i = 0; i < tally->roster->count; i++) {
        MemoryMark *mark = memory_mark();
        add_row(&table, tally, i);
        memory_release(mark);
    }
    return table;
}
