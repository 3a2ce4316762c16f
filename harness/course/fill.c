/* Puts the class's scores, and for Moodle its feedback, into the gradebook. Each score is scaled to
 * the column's points, and written as the file writes its numbers. */
#include "course/internal.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

enum {
    FEWEST_DECIMALS = 2,
    MOST_DECIMALS = 5,
    MOST_COMMENT_BYTES = 30000, /* a spreadsheet's cell holds 32,767 */
};

static const double TOLERANCE = 1e-7;

/* Enough for the column's maximum, so that full marks in a column of 12.125 are not 12.13. */
static int decimals_for(double maximum) {
    int decimals = FEWEST_DECIMALS;
    while (decimals < MOST_DECIMALS && fabs(remainder(maximum, pow(10, -decimals))) > TOLERANCE) {
        decimals++;
    }
    return decimals;
}

static const char *points_cell(const BookLayout *layout, double points) {
    double unit = pow(10, decimals_for(layout->points));
    char *text = format("%.12g", round(points * unit) / unit);
    char *point = strchr(text, '.');
    if (point != NULL) {
        *point = layout->decimal_mark;
    }
    return text;
}

/* Whether writing `new` loses something. Blackboard has words for work that has no grade yet. */
static bool replaces_an_entry(const BookLayout *layout, const char *old, const char *new) {
    if (*old == '\0' || strcasecmp(old, "Needs Grading") == 0 ||
        strcasecmp(old, "Needs Marking") == 0 || strcasecmp(old, "In Progress") == 0) {
        return false;
    }
    double old_points;
    double new_points;
    return !parse_points(old, layout->decimal_mark, &old_points) ||
           !parse_points(new, layout->decimal_mark, &new_points) ||
           fabs(old_points - new_points) > TOLERANCE;
}

static void set_cells(const Person *person, size_t column, const char *text) {
    FOR_EACH (CsvRow *row, person->rows) {
        csv_cell_set(row, column, text);
    }
}

static void set_grade(const BookLayout *layout, const Person *person, const char *text,
                      Filling *filling) {
    const char *old = person_cell(person, layout->grade_column);
    if (replaces_an_entry(layout, old, text)) {
        strings_add(&filling->replaced,
                    format("%s: %s, now %s", name_and_id(person->name, person->id),
                           printable_line(old), text));
    }
    set_cells(person, layout->grade_column, text);
    filling->count++;
}

/* Whether a cell starts with one of these words, which are English and its common translations. */
static bool starts_with_one_of(const char *cell, const char *words) {
    return is_among(lower_case(copy_of(cell, strcspn(cell, " "))), words);
}

static void set_points(const BookLayout *layout, const Person *person, double points,
                       Filling *filling) {
    const char *label = name_and_id(person->name, person->id);
    if (layout->system == SYSTEM_MOODLE && points > layout->points + TOLERANCE) {
        strings_add(&filling->capped, format("%s: %s", label, points_text(points)));
        points = layout->points;
    }
    if (starts_with_one_of(person_cell(person, layout->changeable_column),
                           "no nein non nee não nej")) {
        strings_add(&filling->locked, label);
    }
    if (starts_with_one_of(person_cell(person, layout->status_column),
                           "draft entwurf brouillon borrador bozza concept rascunho")) {
        strings_add(&filling->drafts, label);
    }
    set_grade(layout, person, points_cell(layout, points), filling);
}

Filling gradebook_fill(Gradebook *gradebook, const Roster *roster, double max_score) {
    const BookLayout *layout = &gradebook->layout;
    Filling filling = {.is_scaled = layout->points > 0 && max_score > 0 &&
                                    fabs(layout->points - max_score) > TOLERANCE};
    double scale = filling.is_scaled ? layout->points / max_score : 1;
    FOR_EACH (const Student *student, roster->students) {
        const Person *person = student->person;
        bool is_excused = student->adjustment.is_excused;
        if (person == NULL || person->exemption != NULL) {
            continue;
        }
        if (is_excused && layout->system == SYSTEM_CANVAS) {
            set_grade(layout, person, "EX", &filling);
        } else if (is_excused) {
            strings_add(&filling.excused, name_and_id(person->name, person->id));
        } else if (student->score.has_final && max_score > 0) { /* without one, no scale is known */
            set_points(layout, person, student->score.final * scale, &filling);
        }
    }
    Places others = columns_of_other_grades(layout);
    FOR_EACH (size_t column, others) {
        csv_column_drop(&gradebook->document, column);
    }
    return filling;
}

/* Adds one character as HTML in ASCII, which suits every encoding of the file. Returns its size.
 * A spreadsheet that splits the cell at a line end or a semicolon finds no formula after it. */
static size_t add_html_character(Text *html, const char *text, bool is_markup) {
    ucs4_t character;
    size_t size = (size_t)u8_strmbtouc(&character, (const uint8_t *)text);
    bool starts_a_cell = html->size == 0 || strchr("\n;", html->bytes[html->size - 1]) != NULL;
    bool is_special = !is_markup && strchr("<>&\"", *text) != NULL;
    if (size > 1 || is_special || (starts_a_cell && strchr("=+-@", *text) != NULL)) {
        text_add(html, "&#%u;", (unsigned)character);
    } else {
        text_add_bytes(html, text, 1);
    }
    return size;
}

/* What a person wrote in the cell: all that comes before an earlier run's feedback. */
static const char *handwritten_part(const char *cell) {
    const char *end = strstr(cell, "<pre>" FEEDBACK_START);
    if (end == NULL) { /* Moodle may have taken the tags out */
        const char *start = strstr(cell, FEEDBACK_START);
        if (start != NULL && (strstr(start, "Score: ") || strstr(start, "Not graded."))) {
            end = start;
        }
    }
    if (end == NULL) {
        return cell;
    }
    return copy_of(cell, (size_t)(end - cell));
}

/* Moodle shows a comment as HTML. */
void gradebook_comment(Gradebook *gradebook, const Person *person, const char *feedback) {
    size_t column = gradebook->layout.comment_column;
    Text html = {0};
    const char *handwritten = handwritten_part(person_cell(person, column));
    while (*handwritten != '\0') {
        handwritten += add_html_character(&html, handwritten, true);
    }
    text_add(&html, "<pre>");
    while (*feedback != '\0' && html.size < MOST_COMMENT_BYTES) {
        feedback += add_html_character(&html, feedback, false);
    }
    if (*feedback != '\0') {
        text_add(&html, "\n\nThe rest is in the feedback file.\n");
    }
    text_add(&html, "</pre>");
    set_cells(person, column, html.bytes);
}
