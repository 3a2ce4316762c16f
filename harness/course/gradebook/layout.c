/* Recognises the four exports by their headings and ids. With the column "A1", they look like this:
 *
 *   Canvas       Student,ID,SIS User ID,SIS Login ID,Section,A1 (1234)     and "Points Possible"
 *   Moodle       Identifier,Full name,Email address,Status,Grade,Maximum Grade
 *   Blackboard   Last Name,First Name,Username,Student ID,A1 [Total Pts: 10 Score] |1234
 *   Brightspace  OrgDefinedId,Username,A1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
 *
 * Headings may be in another language, so each column also has a usual position. */
#include "course/gradebook/layout.h"

#include "base/base.h"
#include "course/import/names.h"
#include "course/options.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 20, IDENTITY_COLUMNS = 4 };

static const char DIGITS[] = "0123456789";
static const char NUMERALS[] = "0123456789.,";
static const char LOGIN_HEADINGS[] = "sisuserid sisloginid integrationid username studentid "
                                     "orgdefinedid email idnumber login emailaddress";
static const char OTHER_HEADINGS[] =
    "section status group rootaccount lastaccess availability endoflineindicator";
static const char FORMS[] =
    "Canvas's export has numbers in a column \"ID\". The rows of Moodle's grading worksheet start "
    "like \"Participant 318\", and all have the same maximum grade. Blackboard's export has a "
    "column \"Username\", and Brightspace's ends in \"End-of-Line Indicator\".";

/* Where " (1234)" starts in Canvas's heading, or NULL. */
static const char *canvas_suffix(const char *heading) {
    const char *open = strrchr(heading, '(');
    if (open == NULL || open == heading || !equal(open + 1 + strspn(open + 1, DIGITS), ")")) {
        return NULL;
    }
    return open - 1;
}

/* Where " [Total Pts: 10 Score] |1234" starts in Blackboard's heading, or NULL. */
static const char *blackboard_suffix(const char *heading) {
    const char *open = strrchr(heading, '[');
    if (open == NULL || open == heading || strchr(open, ':') == NULL) {
        return NULL;
    }
    return strstr(open, "] |") != NULL || ends_with(open, "]") ? open - 1 : NULL;
}

/* Where " Points Grade <Numeric MaxPoints:10>" starts in Brightspace's heading, or NULL. */
static const char *brightspace_suffix(const char *heading) {
    return strcasestr(heading, " Points Grade");
}

/* Where the part that the system added to an assignment's title starts, or NULL. */
static const char *system_suffix(const char *heading) {
    const char *suffix = blackboard_suffix(heading);
    if (suffix == NULL) {
        suffix = brightspace_suffix(heading);
    }
    if (suffix == NULL) {
        suffix = canvas_suffix(heading);
    }
    return suffix;
}

static bool is_titled(const char *heading, const char *title) {
    const char *wanted = unicode_folded(title);
    const char *suffix = system_suffix(heading);
    if (suffix != NULL &&
        equal(unicode_folded(copy_of(heading, (size_t)(suffix - heading))), wanted)) {
        return true;
    }
    return equal(unicode_folded(heading), wanted);
}

static size_t filled_cells(const CsvRow *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        count += *row->cells.items[i].text != '\0';
    }
    return count;
}

/* The first of these headings that the row has, or else `otherwise`. */
static size_t first_column_headed(const CsvRow *header, const char *headings, size_t otherwise) {
    Strings wanted = strings_split(headings, "|");
    for (size_t i = 0; i < wanted.count; i++) {
        size_t column = column_headed(header, wanted.items[i]);
        if (column != NO_COLUMN) {
            return column;
        }
    }
    return otherwise;
}

/* The headings may be under a title. They are the first row that names an id, or the fullest. */
static size_t find_header(const CsvDocument *document) {
    size_t fullest = 0;
    for (size_t r = 0; r < document->rows.count && r < MOST_TITLE_ROWS; r++) {
        const CsvRow *row = &document->rows.items[r];
        size_t id = first_column_headed(row, "ID|Identifier|Username|OrgDefinedId", NO_COLUMN);
        if (id != NO_COLUMN && filled_cells(row) > 2) {
            return r;
        }
        if (filled_cells(row) > filled_cells(&document->rows.items[fullest])) {
            fullest = r;
        }
    }
    return fullest;
}

static const char *find_grade_column(const char *path, const CsvRow *header, const char *title,
                                     Layout *layout) {
    Strings headings = {0};
    Strings found = {0};
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *heading = header->cells.items[i].text;
        if (*heading == '\0') {
            continue;
        }
        strings_add(&headings, format("\"%s\"", heading));
        if (is_titled(heading, title)) {
            strings_add(&found, format("\"%s\"", heading));
            layout->grade_column = i;
        }
    }
    if (found.count > 1) {
        return format("%s has several columns called \"%s\": %s. Give the whole heading.", path,
                      title, strings_in_words(&found));
    }
    if (found.count == 0) {
        return format("%s has no column \"%s\". Name one with %s. It has %s.", path, title,
                      advice("--column", "COLUMN="), strings_in_words(&headings));
    }
    return NULL;
}

/* Canvas writes 4711, which a spreadsheet may make 4711.0, and Moodle "Participant 318" in the
 * site's language. */
static const char *number_in(const char *text) {
    const char *digits = text + strcspn(text, DIGITS);
    size_t size = strspn(digits, DIGITS);
    if (strpbrk(digits + size, "123456789") != NULL) {
        return text;
    }
    return copy_of(digits, size);
}

const char *row_id(const Layout *layout, const CsvRow *row) {
    const char *text = csv_cell_text(row, layout->id_column);
    if (layout->system == SYSTEM_BLACKBOARD) {
        return text;
    }
    if (layout->system != SYSTEM_BRIGHTSPACE) {
        return number_in(text);
    }
    if (equal(text, "") || equal(text, "#")) {
        text = csv_cell_text(row, layout->second_id_column);
    }
    return text + strspn(text, "#");
}

static const CsvRow *first_student_row(const CsvDocument *document, const Layout *layout) {
    for (size_t r = layout->header + 1; r < document->rows.count; r++) {
        if (*row_id(layout, &document->rows.items[r]) != '\0') {
            return &document->rows.items[r];
        }
    }
    return NULL;
}

static size_t leftmost_column(const CsvRow *header) {
    size_t column = 0;
    while (*header->cells.items[column].text == '\0') {
        column++;
    }
    return column;
}

/* Canvas and Moodle are told apart later, by their ids. */
static void find_system_and_ids(const CsvRow *header, Layout *layout) {
    size_t leftmost = leftmost_column(header);
    const char *grade_heading = header->cells.items[layout->grade_column].text;
    bool has_numbers = first_column_headed(header, "ID|Identifier", NO_COLUMN) != NO_COLUMN;
    if (first_column_headed(header, "End-of-Line Indicator|OrgDefinedId", NO_COLUMN) != NO_COLUMN) {
        layout->system = SYSTEM_BRIGHTSPACE;
        layout->id_column = first_column_headed(header, "Username|OrgDefinedId", leftmost);
        layout->second_id_column = column_headed(header, "OrgDefinedId");
    } else if (!has_numbers && (blackboard_suffix(grade_heading) != NULL ||
                                column_headed(header, "Username") != NO_COLUMN)) {
        layout->system = SYSTEM_BLACKBOARD;
        layout->id_column = first_column_headed(header, "Username", leftmost + 2);
    } else {
        layout->system = SYSTEM_CANVAS;
        layout->id_column = first_column_headed(header, "ID|Identifier", leftmost);
    }
}

static void find_names(const CsvRow *header, Layout *layout) {
    size_t leftmost = leftmost_column(header);
    layout->name_column = first_column_headed(header, "Student|Full name|Last Name", NO_COLUMN);
    layout->given_name_column = NO_COLUMN;
    if (layout->name_column != NO_COLUMN) {
        if (layout->name_column == column_headed(header, "Last Name")) {
            layout->given_name_column = column_headed(header, "First Name");
        }
    } else if (layout->system == SYSTEM_MOODLE) {
        /* The worksheet of an anonymous assignment has no names. */
        if (layout->id_column + 1 != first_column_headed(header, "Status|Group", NO_COLUMN)) {
            layout->name_column = layout->id_column + 1;
        }
    } else if (layout->system != SYSTEM_BRIGHTSPACE && leftmost < layout->id_column) {
        layout->name_column = leftmost;
        if (layout->id_column == leftmost + 2) {
            layout->given_name_column = leftmost + 1;
        }
    }
    if (layout->name_column == layout->grade_column) {
        layout->name_column = NO_COLUMN;
    }
}

static bool is_headed_one_of(const CsvRow *header, size_t column, const char *compact_headings) {
    return is_among(compact_name(header->cells.items[column].text), compact_headings);
}

bool is_login_column(const Layout *layout, const CsvRow *header, size_t column) {
    if (is_headed_one_of(header, column, LOGIN_HEADINGS)) {
        return true;
    }
    if (*compact_name(header->cells.items[column].text) == '\0' ||
        is_headed_one_of(header, column, OTHER_HEADINGS)) {
        return false;
    }
    /* Under a heading in another language: in every export, logins come early and before grades. */
    size_t end = leftmost_column(header) + IDENTITY_COLUMNS;
    if (layout->given_name_column != NO_COLUMN) {
        end++;
    }
    return column < end && column < layout->grade_column && column != layout->id_column &&
           column != layout->name_column && column != layout->given_name_column &&
           system_suffix(header->cells.items[column].text) == NULL;
}

/* "Feedback comments" follows the grade. Its translations share one of these stems. */
static size_t find_comment_column(const CsvRow *header, size_t grade_column) {
    static const char *const STEMS[] = {"feedback", "comment", "komment", "coment"};
    for (size_t column = grade_column + 1; column < header->cells.count; column++) {
        const char *heading = compact_name(header->cells.items[column].text);
        for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
            if (strstr(heading, STEMS[i]) != NULL) {
                return column;
            }
        }
    }
    return NO_COLUMN;
}

static const char *moodle_maximum(const CsvDocument *document, const Layout *layout,
                                  const CsvRow *row) {
    const CsvRow *header = &document->rows.items[layout->header];
    return csv_cell_text(row,
                         first_column_headed(header, "Maximum Grade", layout->grade_column + 1));
}

/* In any language, each row of Moodle's worksheet has the same word before its id, and the same
 * maximum. Returns the first row that is not like that, or NULL. */
static const CsvRow *row_unlike_moodles(const CsvDocument *document, const Layout *layout) {
    const CsvRow *first = first_student_row(document, layout);
    const char *word = csv_cell_text(first, layout->id_column);
    const char *maximum = moodle_maximum(document, layout, first);
    for (const CsvRow *row = first; row < document->rows.items + document->rows.count; row++) {
        bool has_the_word =
            strncmp(csv_cell_text(row, layout->id_column), word, strcspn(word, DIGITS)) == 0;
        bool has_the_maximum =
            *maximum != '\0' && equal(moodle_maximum(document, layout, row), maximum);
        if (*row_id(layout, row) != '\0' && !(has_the_word && has_the_maximum)) {
            return row;
        }
    }
    return NULL;
}

/* Canvas has a row "Points Possible", or its translation, above the students. */
static const char *canvas_maximum(const CsvDocument *document, const Layout *layout,
                                  size_t column) {
    const CsvRow *first = first_student_row(document, layout);
    for (size_t r = layout->header + 1; r < document->rows.count; r++) {
        const CsvRow *row = &document->rows.items[r];
        const char *text = csv_cell_text(row, column);
        if (*row_id(layout, row) != '\0') {
            continue;
        }
        if (column_headed(row, "Points Possible") != NO_COLUMN ||
            (row < first && strpbrk(text, DIGITS) != NULL)) {
            return text;
        }
    }
    return "";
}

/* The first number after `label`, which may be NULL, or else "". */
static const char *number_after(const char *label) {
    if (label == NULL) {
        return "";
    }
    const char *number = label + strcspn(label, DIGITS);
    return copy_of(number, strspn(number, NUMERALS));
}

/* The display follows the number: "[Total Pts: 10 Score]". In another language than English, only
 * the words for a percentage, a letter and complete/incomplete are known. */
static bool takes_points(const char *bracket) {
    static const char *const OTHER_DISPLAYS[] = {"cent", "zent", "let", "buchst", "/"};
    const char *number = bracket + strcspn(bracket, DIGITS);
    const char *display = lower_case(number + strspn(number, NUMERALS));
    if (strcasestr(bracket, "Total Pts") != NULL) {
        display = compact_name(display);
        return equal(display, "") || equal(display, "score") || equal(display, "points");
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_DISPLAYS); i++) {
        if (strstr(display, OTHER_DISPLAYS[i]) != NULL) {
            return false;
        }
    }
    return true;
}

static const char *find_points(const char *path, const CsvDocument *document, Layout *layout) {
    const char *heading =
        document->rows.items[layout->header].cells.items[layout->grade_column].text;
    const char *maximum = "";
    if (layout->system == SYSTEM_CANVAS) {
        maximum = canvas_maximum(document, layout, layout->grade_column);
    } else if (layout->system == SYSTEM_MOODLE) {
        const CsvRow *odd = row_unlike_moodles(document, layout);
        maximum = moodle_maximum(document, layout, first_student_row(document, layout));
        if (column_headed(&document->rows.items[layout->header], "Scale") != NO_COLUMN ||
            strchr(maximum, '\n') != NULL) {
            return format(
                "%s is for an assignment that Moodle grades on a scale, which takes words "
                "and no points. Set its grade type to Point, and download the worksheet "
                "again.",
                path);
        }
        if (odd != NULL) {
            return format("%s is neither Canvas's export nor Moodle's worksheet: line %zu has the "
                          "id \"%s\" and the maximum \"%s\", and the first student's is \"%s\". %s",
                          path, odd->line, csv_cell_text(odd, layout->id_column),
                          moodle_maximum(document, layout, odd), maximum, FORMS);
        }
    } else if (layout->system == SYSTEM_BRIGHTSPACE) {
        maximum = number_after(strcasestr(heading, "Points:"));
    } else if (blackboard_suffix(heading) != NULL) {
        const char *suffix = blackboard_suffix(heading);
        const char *bracket = copy_of(suffix, strcspn(suffix, "]"));
        if (!takes_points(bracket)) {
            return format("the column \"%s\" in %s does not take points. Set its display to Score "
                          "in Blackboard, and export it again.",
                          heading, path);
        }
        maximum = number_after(bracket);
    }

    layout->decimal_mark = decimal_mark_of(maximum);
    if (layout->decimal_mark == '\0') {
        layout->decimal_mark = decimal_mark_of_document(document);
    }
    if (*maximum != '\0' &&
        (!parse_points(maximum, layout->decimal_mark, &layout->points) || layout->points < 0)) {
        return format("%s says that the column is out of \"%s\". Write that as a plain number.",
                      path, maximum);
    }
    return NULL;
}

const char *layout_find(const char *path, const CsvDocument *document, const char *title,
                        Layout *layout) {
    *layout = (Layout){.header = find_header(document),
                       .second_id_column = NO_COLUMN,
                       .group_column = NO_COLUMN,
                       .comment_column = NO_COLUMN,
                       .status_column = NO_COLUMN,
                       .changeable_column = NO_COLUMN};
    if (document->rows.count == 0 || filled_cells(&document->rows.items[layout->header]) < 2) {
        return format("%s is not a gradebook: it has no columns separated by commas, semicolons or "
                      "tabs",
                      path);
    }
    const CsvRow *header = &document->rows.items[layout->header];
    const char *problem = find_grade_column(path, header, title, layout);
    if (problem != NULL) {
        return problem;
    }
    find_system_and_ids(header, layout);
    if (layout->grade_column == layout->id_column ||
        layout->grade_column == layout->second_id_column) {
        return format("the column \"%s\" says whose row it is, so it cannot take the scores",
                      title);
    }
    const CsvRow *first = first_student_row(document, layout);
    if (first == NULL) {
        return format("%s lists no students. %s", path, FORMS);
    }

    const char *first_id = csv_cell_text(first, layout->id_column);
    if (layout->system == SYSTEM_CANVAS && first_id[strspn(first_id, NUMERALS)] != '\0') {
        layout->system = SYSTEM_MOODLE;
        layout->group_column = column_headed(header, "Group");
        layout->comment_column = find_comment_column(header, layout->grade_column);
        layout->status_column =
            first_column_headed(header, "Status|Statut|Estado|Stato", NO_COLUMN);
        layout->changeable_column =
            first_column_headed(header, "Grade can be changed", layout->grade_column + 2);
    }
    find_names(header, layout);
    return find_points(path, document, layout);
}

static bool says_whose_row_it_is(const Layout *layout, const CsvDocument *document, size_t column) {
    const CsvRow *header = &document->rows.items[layout->header];
    bool is_end_of_line = equal(csv_cell_text(first_student_row(document, layout), column), "#");
    return column == layout->id_column || column == layout->name_column ||
           column == layout->given_name_column || is_end_of_line ||
           is_headed_one_of(header, column, LOGIN_HEADINGS) ||
           is_headed_one_of(header, column, OTHER_HEADINGS);
}

static bool holds_grades(const Layout *layout, const CsvDocument *document, size_t column) {
    static const char *const WORDS[] = {"|", " Grade", " Symbol", " Numerator", " Denominator"};
    const char *heading = document->rows.items[layout->header].cells.items[column].text;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strstr(heading, WORDS[i]) != NULL) {
            return true;
        }
    }
    return system_suffix(heading) != NULL || *canvas_maximum(document, layout, column) != '\0';
}

/* Every export starts with who the student is, under headings that may be in any language. Canvas
 * ends that part with the section. */
Places columns_of_other_grades(const Layout *layout, const CsvDocument *document) {
    const CsvRow *header = &document->rows.items[layout->header];
    Places columns = {0};
    bool is_past_the_student = false;
    for (size_t column = 0; column < header->cells.count && layout->system != SYSTEM_MOODLE;
         column++) {
        if (column == layout->grade_column) {
            is_past_the_student = true;
        } else if (says_whose_row_it_is(layout, document, column)) {
            is_past_the_student |=
                layout->system == SYSTEM_CANVAS && is_headed_one_of(header, column, "section");
        } else if (is_past_the_student || holds_grades(layout, document, column)) {
            is_past_the_student = true;
            places_add(&columns, column);
        }
    }
    return columns;
}
