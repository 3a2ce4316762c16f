/* The instructor's file of exceptions (extensions, partners, extra points and final scores), and
 * the way from the score that a submission earned to a student's final score.
 *
 * It finds the columns, and then applies each row to the student or team that it names. Whatever
 * could be read in two ways is an error, since a guess would change someone's grade. */
#include "course/internal.h"

#include <math.h>
#include <string.h>

typedef enum {
    COLUMN_STUDENT,
    COLUMN_SCORE,
    COLUMN_ADD,
    COLUMN_LATE,
    COLUMN_SAME_AS,
    COLUMN_COMMENT,
    COLUMN_COUNT,
} AdjustmentColumn;

static const char *const HEADINGS[] = {"student", "score", "add", "late", "same_as", "comment"};

enum { MOST_NAMES_LISTED = 5, MOST_COMMENT_BYTES = 10000 };

typedef struct {
    Roster *roster;
    NameIndex students;
    NameIndex teams; /* from a Moodle team's name to its members */
    const CsvRow *header;
    size_t columns[COLUMN_COUNT]; /* where each is in the file, or NO_COLUMN */
    char decimal_mark;
} AdjustmentsReader;

static void index_submission(NameIndex *students, const Handin *submission, size_t place) {
    index_add_id(students, submission->id, place);
    index_add_name(students, submission->name, place);
    index_add_login(students, submission->login, place);
    index_add_login(students, name_and_id(submission->name, submission->id), place);
    Strings names = submission_names(submission);
    for (size_t i = 0; i + 1 < names.count; i++) {
        index_add_login(students, names.items[i], place);
    }
}

static void index_student(AdjustmentsReader *reader, size_t place) {
    const Student *student = &reader->roster->students.items[place];
    index_add_id(&reader->students, student->id, place);
    index_add_name(&reader->students, student->name, place);
    index_add_login(&reader->students, student_label(student), place);
    if (student->match == MATCH_MOODLE_TEAM) {
        index_add_login(&reader->teams, student->submission->name, place);
    } else if (student->submission != NULL) {
        index_submission(&reader->students, student->submission, place);
    }
    if (student->person != NULL) {
        FOR_EACH (const char *login, student->person->logins) {
            index_add_login(&reader->students, login, place);
        }
    }
}

static const char *nobody_called(const Roster *roster, const char *name) {
    Strings known = {0};
    bool has_gradebook = false;
    FOR_EACH (const Student *student, roster->students) {
        strings_add(&known, student->name);
        if (student->submission != NULL) {
            strings_add(&known, student->submission->name);
        }
        if (student->person != NULL) {
            has_gradebook = true;
            strings_add_all(&known, student->person->logins);
        }
    }
    Text problem = {0};
    text_add(&problem, "\"%.100s\" matches nobody.", name);
    const char *nearest = nearest_name(name, &known);
    if (nearest != NULL) {
        text_add(&problem, " Did you mean \"%s\"?", nearest);
    }
    if (!has_gradebook) {
        text_add(&problem, " To name someone who handed in nothing, give the gradebook with %s.",
                 advice("--gradebook", "GRADEBOOK="));
    }
    return problem.bytes;
}

static const char *several_called(const Roster *roster, const char *name, Places found) {
    Strings labels = {0};
    for (size_t i = 0; i < found.count && i < MOST_NAMES_LISTED; i++) {
        strings_add(&labels, student_label(&roster->students.items[found.items[i]]));
    }
    return format("\"%.100s\" matches %zu people: %s. Use an id or a login.", name, found.count,
                  strings_in_words(&labels));
}

/* Finds one student, or all the members of one team. */
static const char *find_students(const AdjustmentsReader *reader, const char *name, Places *found) {
    if (name[0] == '\'') { /* grades.csv puts this before a name that looks like a formula */
        name++;
    }
    *found = index_find(&reader->students, name, KEY_ID | KEY_EXACT);
    if (found->count == 0) {
        *found = index_find(&reader->teams, name, KEY_EXACT);
        if (found->count > 0) {
            return NULL;
        }
        *found = index_find(&reader->students, name, KEY_SIMILAR);
    }
    if (found->count == 0) {
        return nobody_called(reader->roster, name);
    }
    if (found->count > 1) {
        return several_called(reader->roster, name, *found);
    }
    return NULL;
}

static bool is_one_of(const char *text, const char *words) {
    return is_among(lower_case(text), words);
}

static const char *given_twice(AdjustmentColumn column, const Adjustment *adjustment) {
    return format(
        "this student has \"%s\" on an earlier row too (the first is line %zu). Keep one.",
        HEADINGS[column], adjustment->line);
}

static const char *read_score(const AdjustmentsReader *reader, const char *text,
                              Adjustment *adjustment) {
    if (adjustment->has_score || adjustment->is_excused) {
        return given_twice(COLUMN_SCORE, adjustment);
    }
    if (is_one_of(text, "excused ex")) {
        adjustment->is_excused = true;
        return NULL;
    }
    if (*text == '+') {
        return format("the score \"%.100s\" has a sign. To add points, use the column add.", text);
    }
    if (!parse_points(text, reader->decimal_mark, &adjustment->score) || adjustment->score < 0) {
        return format("score needs points from 0 up, or \"excused\", not \"%.100s\"", text);
    }
    adjustment->has_score = true;
    return NULL;
}

static const char *read_addition(const AdjustmentsReader *reader, const char *text,
                                 Adjustment *adjustment) {
    if (adjustment->has_addition) {
        return given_twice(COLUMN_ADD, adjustment);
    }
    if (!parse_points(text, reader->decimal_mark, &adjustment->addition)) {
        return format("add needs points, such as 5 or -2.5, not \"%.100s\"", text);
    }
    adjustment->has_addition = true;
    return NULL;
}

static const char *read_lateness(const char *text, Adjustment *adjustment) {
    if (adjustment->lateness != LATENESS_UNKNOWN) {
        return given_twice(COLUMN_LATE, adjustment);
    }
    if (is_one_of(text, "yes y true")) {
        adjustment->lateness = LATENESS_LATE;
    } else if (is_one_of(text, "no n false")) {
        adjustment->lateness = LATENESS_ON_TIME;
    } else {
        return format("late needs yes or no, not \"%.100s\"", text);
    }
    return NULL;
}

static const char *read_partner(const AdjustmentsReader *reader, const char *name,
                                Student *student) {
    if (student->adjustment.partner != NULL) {
        return given_twice(COLUMN_SAME_AS, &student->adjustment);
    }
    Places found;
    const char *problem = find_students(reader, name, &found);
    if (problem != NULL) {
        return problem;
    }
    const Student *partner = &reader->roster->students.items[found.items[0]];
    for (const Student *link = partner; link != NULL; link = link->adjustment.partner) {
        if (link == student) {
            return format("same_as leads from %s back to the same student. Leave it empty for the "
                          "partner whose work counts.",
                          student_label(student));
        }
    }
    student->adjustment.partner = partner;
    return NULL;
}

static const char *read_comment(const char *text, Adjustment *adjustment) {
    const char *comment = printable_lines(text);
    if (adjustment->comment != NULL) {
        comment = format("%s\n%s", adjustment->comment, comment);
    }
    if (strlen(comment) > MOST_COMMENT_BYTES) {
        return format("the comment is past the limit of %s bytes", with_commas(MOST_COMMENT_BYTES));
    }
    adjustment->comment = comment;
    return NULL;
}

static const char *read_cell(const AdjustmentsReader *reader, AdjustmentColumn column,
                             const char *text, Student *student) {
    switch (column) {
    case COLUMN_SCORE: return read_score(reader, text, &student->adjustment);
    case COLUMN_ADD: return read_addition(reader, text, &student->adjustment);
    case COLUMN_LATE: return read_lateness(text, &student->adjustment);
    case COLUMN_SAME_AS: return read_partner(reader, text, student);
    case COLUMN_COMMENT: return read_comment(text, &student->adjustment);
    default: return NULL;
    }
}

static const char *apply_row(const AdjustmentsReader *reader, const CsvRow *row, Student *student) {
    for (AdjustmentColumn column = COLUMN_SCORE; column < COLUMN_COUNT; column++) {
        const char *text = csv_cell_text(row, reader->columns[column]);
        if (*text == '\0') {
            continue;
        }
        const char *problem = read_cell(reader, column, text, student);
        if (problem != NULL) {
            return problem;
        }
        if (student->adjustment.line == 0) {
            student->adjustment.line = row->line;
        }
    }
    return NULL;
}

static const char *read_row(const AdjustmentsReader *reader, const CsvRow *row) {
    /* An unquoted "Doe, Jane" or 8,5 moves every later cell into the wrong column. */
    for (size_t i = 0; i < row->cells.count; i++) {
        if (*row->cells.items[i].text != '\0' && *csv_cell_text(reader->header, i) == '\0') {
            return format("\"%.100s\" is under no heading. A cell that holds the separator needs "
                          "quotes.",
                          row->cells.items[i].text);
        }
    }
    const char *name = csv_cell_text(row, reader->columns[COLUMN_STUDENT]);
    if (*name == '\0') {
        return "this row names no student";
    }
    Places found;
    const char *problem = find_students(reader, name, &found);
    for (size_t i = 0; problem == NULL && i < found.count; i++) {
        problem = apply_row(reader, row, &reader->roster->students.items[found.items[i]]);
    }
    return problem;
}

static const char *find_columns(AdjustmentsReader *reader) {
    Strings *ignored = &reader->roster->ignored_columns;
    const CsvRow *header = reader->header;
    Strings known = {(const char **)HEADINGS, COLUMN_COUNT};
    Strings compact = {0};
    for (AdjustmentColumn column = 0; column < COLUMN_COUNT; column++) {
        reader->columns[column] = column_headed(header, HEADINGS[column]);
        strings_add(&compact, compact_name(HEADINGS[column]));
    }
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *heading = header->cells.items[i].text;
        if (strings_contain(&compact, compact_name(heading))) {
            if (column_headed(header, heading) != i) {
                return format("there are two columns called \"%.100s\"", heading);
            }
        } else if (*heading != '\0') {
            /* "date" is near "late", and is more likely the instructor's own column. */
            const char *nearest = nearest_name(heading, &known);
            if (nearest != NULL && column_headed(header, nearest) == NO_COLUMN &&
                !is_one_of(heading, "date")) {
                return format("there is no column \"%.100s\". Did you mean %s?", heading, nearest);
            }
            strings_add(ignored, format("\"%s\"", printable_line(heading)));
        }
    }
    for (AdjustmentColumn column = COLUMN_SCORE; column < COLUMN_COUNT; column++) {
        if (reader->columns[column] != NO_COLUMN) {
            return NULL;
        }
    }
    if (ignored->count > 0) {
        return format("no column is one of score, add, late, same_as and comment. It has %s.",
                      strings_in_words(ignored));
    }
    return NULL;
}

const char *adjustments_parse(const char *path, Text file, Roster *roster) {
    CsvDocument document;
    const char *problem = spreadsheet_parse(path, file, &document);
    if (problem != NULL || document.rows.count == 0) {
        return problem;
    }
    AdjustmentsReader reader = {.roster = roster,
                                .decimal_mark = decimal_mark_of_document(&document)};
    for (size_t place = 0; place < roster->students.count; place++) {
        index_student(&reader, place);
    }
    for (size_t r = 0; r < document.rows.count; r++) {
        const CsvRow *row = &document.rows.items[r];
        if (reader.header != NULL) {
            problem = read_row(&reader, row);
        } else if (r < MOST_TITLE_ROWS && column_headed(row, "student") != NO_COLUMN) {
            reader.header = row;
            problem = find_columns(&reader);
        }
        if (problem != NULL) {
            return format("%s:%zu: %s", path, row->line, problem);
        }
    }
    if (reader.header == NULL) {
        return format("%s has no column \"student\". Its headings are student and any of score, "
                      "add, late, same_as and comment.",
                      path);
    }
    return NULL;
}

/* ---- The final score ----
 * The order is: the graded score, the late penalty, then the addition. A score that the instructor
 * set replaces all of that. Each part is rounded as it is shown, so that the parts add up. */

const Handin *work_of(const Student *student) {
    while (student->adjustment.partner != NULL) {
        student = student->adjustment.partner;
    }
    return student->submission;
}

Lateness lateness_of_student(const Student *student) {
    while (student->adjustment.lateness == LATENESS_UNKNOWN &&
           student->adjustment.partner != NULL) {
        student = student->adjustment.partner;
    }
    if (student->adjustment.lateness != LATENESS_UNKNOWN || student->submission == NULL) {
        return student->adjustment.lateness;
    }
    return student->submission->lateness;
}

static double to_hundredths(double points) {
    return round(points * 100) / 100 + 0.0; /* adding 0.0 turns -0 into 0 */
}

StudentScore score_of(const Student *student, double raw, double late_penalty) {
    const Adjustment *adjustment = &student->adjustment;
    const Handin *work = work_of(student);
    StudentScore score = {.has_raw = work != NULL && work->status == STATUS_GRADED};
    if (score.has_raw) {
        score.raw = to_hundredths(raw);
    }
    score.has_final = adjustment->has_score || (score.has_raw && !adjustment->is_excused);
    if (!score.has_final) {
        return score;
    }

    if (adjustment->has_score) {
        score.final = to_hundredths(adjustment->score);
    } else {
        if (lateness_of_student(student) == LATENESS_LATE) {
            score.late_penalty = fmin(score.raw, to_hundredths(late_penalty));
        }
        score.final = to_hundredths(fmax(0, score.raw - score.late_penalty + adjustment->addition));
    }
    score.adjustment = to_hundredths(score.final - score.raw + score.late_penalty);
    return score;
}
