/* Matches students to a gradebook's rows, and puts their scores in. */
#include "course/gradebook.h"

#include <string.h>

/* In both systems' files, names, logins and addresses come before any grade. */
enum { NAME_COLUMNS = 4 };

/* Notes whose a name or an id is. One that two people share is nobody's. */
static void claim(json_t *owners, const char *name, const char *id) {
    json_t *owner = json_object_get(owners, name);
    bool is_shared = owner && !equal(json_string_value(owner), id);
    json_object_set_new(owners, name, json_string(is_shared ? "" : id));
}

/* Where Blackboard's title ends is a guess, so the longest name that the gradebook knows wins. */
static const char *id_by_name(const json_t *owners, const Student *student) {
    const char *name = student->long_name;
    while (name < student->name && !json_object_get(owners, lower_case(name))) {
        name = strchr(name, '_') + 1;
    }
    return string_at(owners, lower_case(name));
}

/* Each student's id in the gradebook, or "". A download from the same system has it. Any other
 * student needs a name, login or address that one row alone has. A plain folder may also be named
 * by the id, but another system's login that equals one does so by chance. */
static const char **ids_of_students(const Gradebook *book, const Roster *roster) {
    json_t *by_id = json_object(), *by_name = json_object(), *by_either = json_object();
    for (size_t r = book->header + 1; r < book->sheet.count; r++) {
        const Row *row = &book->sheet.rows[r];
        const char *id = gradebook_id(book, row);
        claim(by_id, id, id);
        for (size_t i = 0; *id && i < NAME_COLUMNS && i < book->column; i++) {
            const char *name = lower_case(cell_text(row, i));
            claim(by_either, name, *name ? id : "");
            if (i != book->id_column) {
                claim(by_name, name, *name ? id : "");
            }
        }
    }
    const char **ids = allocate(roster->count * sizeof *ids);
    for (size_t i = 0; i < roster->count; i++) {
        const Student *student = &roster->students[i];
        ids[i] = format(
            "%s", student->system == book->system
                      ? string_at(by_id, student->id)
                      : id_by_name(student->system == SYSTEM_NONE ? by_either : by_name, student));
    }
    json_decref(by_id);
    json_decref(by_name);
    json_decref(by_either);
    return ids;
}

/* From an id to the student's place in the roster, or to null if two submissions claim it. */
static json_t *match(const Gradebook *book, const Roster *roster, Text *unmatched) {
    const char **ids = ids_of_students(book, roster);
    json_t *students = json_object();
    for (size_t i = 0; i < roster->count; i++) {
        bool is_doubtful = *ids[i] == '\0' || json_object_get(students, ids[i]);
        json_object_set_new(students, ids[i],
                            is_doubtful ? json_null() : json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < roster->count; i++) {
        if (json_is_null(json_object_get(students, ids[i]))) {
            text_add(unmatched, "  - %s\n", student_label(&roster->students[i]));
        }
    }
    return students;
}

static const char *row_label(const Gradebook *book, const Row *row) {
    const char *label =
        format("%s (%s)", cell_text(row, book->name_column), gradebook_id(book, row));
    return printable_line(label);
}

static bool is_scaled(const Gradebook *book, const Tally *tally) {
    return book->points > 0 && tally->max_score > 0 &&
           !equal(points_text(book->points), points_text(tally->max_score));
}

static const char *score_cell(const Gradebook *book, const Tally *tally, size_t student) {
    double scale = is_scaled(book, tally) ? book->points / tally->max_score : 1;
    char *text = points_text(tally->grades[student].score * scale), *point = strchr(text, '.');
    if (point && book->has_decimal_comma) {
        *point = ',';
    }
    return text;
}

/* Copies the file from `copied` to the row's cell, and adds the score. Returns where to go on. */
static size_t put_score(Text *filled, const Gradebook *book, size_t copied, const Row *row,
                        const char *score) {
    bool is_short = book->column >= row->count;
    const Cell *cell = &row->cells[is_short ? row->count - 1 : book->column];
    text_add_bytes(filled, book->file.bytes + copied,
                   (is_short ? cell->end : cell->start) - copied);
    for (size_t i = row->count; i <= book->column; i++) {
        text_add(filled, "%c", book->sheet.delimiter);
    }
    bool is_quoted = book->file.bytes[cell->start] == '"' || strchr(score, book->sheet.delimiter);
    text_add(filled, is_quoted ? "\"%s\"" : "%s", score);
    return cell->end;
}

static void add_list(Text *account, const char *heading, const Text *list) {
    if (list->size > 0) {
        text_add(account, "%s:\n%s", heading, list->bytes);
    }
}

Text gradebook_fill(const Gradebook *gradebook, const Tally *tally, Text *account) {
    Text filled = {0}, unmatched = {0}, absent = {0}, ungraded = {0}, replaced = {0};
    json_t *students = match(gradebook, tally->roster, &unmatched);
    size_t copied = 0, count = 0;
    for (size_t r = gradebook->header + 1; r < gradebook->sheet.count; r++) {
        const Row *row = &gradebook->sheet.rows[r];
        const char *id = gradebook_id(gradebook, row), *old = cell_text(row, gradebook->column);
        json_t *place = json_object_get(students, id);
        size_t student = (size_t)json_integer_value(place);
        if (*id == '\0') {
            continue;
        }
        if (!json_is_integer(place) || tally->grades[student].points == NULL) {
            text_add(json_is_integer(place) ? &ungraded : &absent, "  - %s\n",
                     row_label(gradebook, row));
            continue;
        }
        const char *score = score_cell(gradebook, tally, student);
        if (*old && !equal(old, score)) {
            text_add(&replaced, "  - %s: %s, now %s\n", row_label(gradebook, row),
                     printable_line(old), score);
        }
        copied = put_score(&filled, gradebook, copied, row, score);
        count++;
    }
    text_add_bytes(&filled, gradebook->file.bytes + copied, gradebook->file.size - copied);
    json_decref(students);

    const char *heading = cell_text(&gradebook->sheet.rows[gradebook->header], gradebook->column);
    text_add(account, "Filled \"%s\" for %zu of %zu", printable_line(heading), count,
             tally->roster->count);
    if (is_scaled(gradebook, tally)) {
        text_add(account, ", scaled from %s to its %s points", points_text(tally->max_score),
                 points_text(gradebook->points));
    } else if (gradebook->points == 0) {
        text_add(account, ", out of %s since the gradebook gives no points for it",
                 points_text(tally->max_score));
    }
    text_add(account, ".\n");
    add_list(account, "Handed in, but with no row of their own in the gradebook", &unmatched);
    add_list(account, "In the gradebook, but with no submission (left as they were)", &absent);
    add_list(account, "In the gradebook, but not graded (left as they were)", &ungraded);
    add_list(account, "Had an entry already, which the copy replaces", &replaced);
    return filled;
}
