/* Reads the gradebook that a course system exported: where its parts are, and the people in it.
 *
 * It recognises the four exports by their headings and ids. With the column "A1", they are:
 *
 *   Canvas       Student,ID,SIS User ID,SIS Login ID,Section,A1 (1234)     and "Points Possible"
 *   Moodle       Identifier,Full name,Email address,Status,Grade,Maximum Grade
 *   Blackboard   Last Name,First Name,Username,Student ID,A1 [Total Pts: 10 Score] |1234
 *   Brightspace  OrgDefinedId,Username,A1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
 *
 * Headings may be in another language, so each column also has a usual position. */
#include "course/internal.h"

#include <string.h>
#include <strings.h>

enum { IDENTITY_COLUMNS = 4 };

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
    FOR_EACH (const CsvCell *cell, row->cells) {
        count += *cell->text != '\0';
    }
    return count;
}

/* `parts` has commas between them. */
static bool contains_one_of(const char *text, const char *parts) {
    Strings wanted = strings_split(parts, ",");
    FOR_EACH (const char *part, wanted) {
        if (strstr(text, part) != NULL) {
            return true;
        }
    }
    return false;
}

/* The first of these headings that the row has, or else `otherwise`. */
static size_t first_column_headed(const CsvRow *header, const char *headings, size_t otherwise) {
    Strings wanted = strings_split(headings, "|");
    FOR_EACH (const char *heading, wanted) {
        size_t column = column_headed(header, heading);
        if (column != NO_COLUMN) {
            return column;
        }
    }
    return otherwise;
}

/* The headings may be under a title. They are the first row that names an id, or the fullest. */
static CsvRow *find_header(const CsvDocument *document) {
    CsvRow *fullest = document->rows.items;
    for (size_t r = 0; r < document->rows.count && r < MOST_TITLE_ROWS; r++) {
        CsvRow *row = &document->rows.items[r];
        size_t id = first_column_headed(row, "ID|Identifier|Username|OrgDefinedId", NO_COLUMN);
        if (id != NO_COLUMN && filled_cells(row) > 2) {
            return row;
        }
        if (filled_cells(row) > filled_cells(fullest)) {
            fullest = row;
        }
    }
    return fullest;
}

static const char *find_grade_column(const char *path, const char *title, BookLayout *layout) {
    const CsvRow *header = layout->header;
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

/* The id in a row under the headings, or "" if it is not a student's. For Blackboard and
 * Brightspace it is the login. */
static const char *row_id(const BookLayout *layout, const CsvRow *row) {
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

static const CsvRow *first_student_row(const BookLayout *layout) {
    for (const CsvRow *row = layout->header + 1; row < layout->end; row++) {
        if (*row_id(layout, row) != '\0') {
            return row;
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
static void find_system_and_ids(BookLayout *layout) {
    const CsvRow *header = layout->header;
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

static void find_names(BookLayout *layout) {
    const CsvRow *header = layout->header;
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

/* Whether a column holds logins, addresses or student numbers. */
static bool is_login_column(const BookLayout *layout, size_t column) {
    const CsvRow *header = layout->header;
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
    for (size_t column = grade_column + 1; column < header->cells.count; column++) {
        const char *heading = compact_name(header->cells.items[column].text);
        if (contains_one_of(heading, "feedback,comment,komment,coment")) {
            return column;
        }
    }
    return NO_COLUMN;
}

static const char *moodle_maximum(const BookLayout *layout, const CsvRow *row) {
    size_t column = first_column_headed(layout->header, "Maximum Grade", layout->grade_column + 1);
    return csv_cell_text(row, column);
}

/* In any language, each row of Moodle's worksheet has the same word before its id, and the same
 * maximum. Returns why the file is not such a worksheet with points, or NULL. */
static const char *check_worksheet(const char *path, const BookLayout *layout) {
    const char *word = csv_cell_text(layout->first_student, layout->id_column);
    const char *maximum = moodle_maximum(layout, layout->first_student);
    if (column_headed(layout->header, "Scale") != NO_COLUMN || strchr(maximum, '\n') != NULL) {
        return format("%s is for an assignment that Moodle grades on a scale, which takes words "
                      "and no points. Set its grade type to Point, and download the worksheet "
                      "again.",
                      path);
    }
    for (const CsvRow *row = layout->first_student; row < layout->end; row++) {
        const char *id = csv_cell_text(row, layout->id_column);
        bool has_the_word = strncmp(id, word, strcspn(word, DIGITS)) == 0;
        bool has_the_maximum = *maximum != '\0' && equal(moodle_maximum(layout, row), maximum);
        if (*row_id(layout, row) != '\0' && !(has_the_word && has_the_maximum)) {
            return format("%s is neither Canvas's export nor Moodle's worksheet: line %zu has the "
                          "id \"%s\" and the maximum \"%s\", and the first student's is \"%s\". %s",
                          path, row->line, id, moodle_maximum(layout, row), maximum, FORMS);
        }
    }
    return NULL;
}

/* Canvas has a row "Points Possible", or its translation, above the students. */
static const char *canvas_maximum(const BookLayout *layout, size_t column) {
    for (const CsvRow *row = layout->header + 1; row < layout->end; row++) {
        const char *text = csv_cell_text(row, column);
        if (*row_id(layout, row) != '\0') {
            continue;
        }
        if (column_headed(row, "Points Possible") != NO_COLUMN ||
            (row < layout->first_student && strpbrk(text, DIGITS) != NULL)) {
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
    const char *number = bracket + strcspn(bracket, DIGITS);
    const char *display = lower_case(number + strspn(number, NUMERALS));
    if (strcasestr(bracket, "Total Pts") != NULL) {
        display = compact_name(display);
        return equal(display, "") || equal(display, "score") || equal(display, "points");
    }
    return !contains_one_of(display, "cent,zent,let,buchst,/");
}

static const char *find_points(const char *path, const CsvDocument *document, BookLayout *layout) {
    const char *heading = csv_cell_text(layout->header, layout->grade_column);
    const char *maximum = "";
    if (layout->system == SYSTEM_CANVAS) {
        maximum = canvas_maximum(layout, layout->grade_column);
    } else if (layout->system == SYSTEM_MOODLE) {
        const char *problem = check_worksheet(path, layout);
        if (problem != NULL) {
            return problem;
        }
        maximum = moodle_maximum(layout, layout->first_student);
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

/* Returns why the file is no gradebook, or why `title` does not name one column, or else NULL. */
static const char *layout_find(const char *path, const CsvDocument *document, const char *title,
                               BookLayout *layout) {
    *layout = (BookLayout){.header = find_header(document),
                           .second_id_column = NO_COLUMN,
                           .group_column = NO_COLUMN,
                           .comment_column = NO_COLUMN,
                           .status_column = NO_COLUMN,
                           .changeable_column = NO_COLUMN};
    if (document->rows.count == 0 || filled_cells(layout->header) < 2) {
        return format("%s is not a gradebook: it has no columns separated by commas, semicolons or "
                      "tabs",
                      path);
    }
    layout->end = document->rows.items + document->rows.count;
    const CsvRow *header = layout->header;
    const char *problem = find_grade_column(path, title, layout);
    if (problem != NULL) {
        return problem;
    }
    find_system_and_ids(layout);
    if (layout->grade_column == layout->id_column ||
        layout->grade_column == layout->second_id_column) {
        return format("the column \"%s\" says whose row it is, so it cannot take the scores",
                      title);
    }
    layout->first_student = first_student_row(layout);
    if (layout->first_student == NULL) {
        return format("%s lists no students. %s", path, FORMS);
    }

    const char *first_id = csv_cell_text(layout->first_student, layout->id_column);
    if (layout->system == SYSTEM_CANVAS && first_id[strspn(first_id, NUMERALS)] != '\0') {
        layout->system = SYSTEM_MOODLE;
        layout->group_column = column_headed(header, "Group");
        layout->comment_column = find_comment_column(header, layout->grade_column);
        layout->status_column =
            first_column_headed(header, "Status|Statut|Estado|Stato", NO_COLUMN);
        layout->changeable_column =
            first_column_headed(header, "Grade can be changed", layout->grade_column + 2);
    }
    find_names(layout);
    return find_points(path, document, layout);
}

static bool says_whose_row_it_is(const BookLayout *layout, size_t column) {
    const CsvRow *header = layout->header;
    bool is_end_of_line = equal(csv_cell_text(layout->first_student, column), "#");
    return column == layout->id_column || column == layout->name_column ||
           column == layout->given_name_column || is_end_of_line ||
           is_headed_one_of(header, column, LOGIN_HEADINGS) ||
           is_headed_one_of(header, column, OTHER_HEADINGS);
}

static bool holds_grades(const BookLayout *layout, size_t column) {
    const char *heading = csv_cell_text(layout->header, column);
    return contains_one_of(heading, "|, Grade, Symbol, Numerator, Denominator") ||
           system_suffix(heading) != NULL || *canvas_maximum(layout, column) != '\0';
}

/* Every export starts with who the student is, under headings that may be in any language. Canvas
 * ends that part with the section. */
Places columns_of_other_grades(const BookLayout *layout) {
    const CsvRow *header = layout->header;
    Places columns = {0};
    if (layout->system == SYSTEM_MOODLE) {
        return columns;
    }
    bool is_past_the_student = false;
    for (size_t column = 0; column < header->cells.count; column++) {
        if (column == layout->grade_column) {
            is_past_the_student = true;
        } else if (says_whose_row_it_is(layout, column)) {
            is_past_the_student |=
                layout->system == SYSTEM_CANVAS && is_headed_one_of(header, column, "section");
        } else if (is_past_the_student || holds_grades(layout, column)) {
            is_past_the_student = true;
            LIST_ADD(columns, column);
        }
    }
    return columns;
}

/* ---- The people, and all that they may be called ---- */

const char *person_cell(const Person *person, size_t column) {
    return csv_cell_text(person->rows.items[0], column);
}

static const char *name_in_row(const BookLayout *layout, const CsvRow *row) {
    const char *name = csv_cell_text(row, layout->name_column);
    const char *given_name = csv_cell_text(row, layout->given_name_column);
    if (*given_name != '\0') {
        name = format("%s, %s", name, given_name);
    } else if (*name == '\0' && layout->system == SYSTEM_MOODLE) {
        name = csv_cell_text(row, layout->id_column);
    } else if (*name == '\0') {
        name = row_id(layout, row);
    }
    return printable_line(unicode_composed(name));
}

/* Moodle takes some punctuation out of a folder's name, so a group has a compact key as well. */
static void index_group(Gradebook *book, const char *group, size_t place) {
    index_add_id(&book->groups, compact_name(group), place);
    index_add_login(&book->groups, group, place);
}

/* In another language than English, any column between the name and the grade may be the group. */
static void index_groups(Gradebook *book, const CsvRow *row, size_t place) {
    const BookLayout *layout = &book->layout;
    if (layout->group_column != NO_COLUMN) {
        index_group(book, csv_cell_text(row, layout->group_column), place);
        return;
    }
    for (size_t column = layout->id_column + 1; column < layout->grade_column; column++) {
        if (column != layout->name_column) {
            index_group(book, csv_cell_text(row, column), place);
        }
    }
}

static void add_person(Gradebook *book, Person person, const Places *login_columns) {
    const CsvRow *row = person.rows.items[0];
    size_t place = book->people.count;
    if (book->layout.system == SYSTEM_BLACKBOARD || book->layout.system == SYSTEM_BRIGHTSPACE) {
        index_add_login(&book->index, person.id, place);
    }
    FOR_EACH (size_t column, *login_columns) {
        const char *login = csv_cell_text(row, column);
        if (*login != '\0') {
            strings_add(&person.logins, printable_line(login));
            index_add_login(&book->index, login, place);
        }
    }
    index_add_id(&book->index, person.id, place);
    index_add_name(&book->index, person.name, place);
    if (book->layout.system == SYSTEM_MOODLE) {
        index_groups(book, row, place);
        strings_add(&person.logins, printable_line(csv_cell_text(row, book->layout.id_column)));
    }
    LIST_ADD(book->people, person);
}

static void add_row(const Gradebook *book, Person *person, CsvRow *row) {
    static const char *const EXEMPTIONS[] = {"EX", "N/A", "Excused", "Exempt"};
    const char *grade = csv_cell_text(row, book->layout.grade_column);
    for (size_t i = 0; i < COUNT_OF(EXEMPTIONS); i++) {
        if (strcasecmp(grade, EXEMPTIONS[i]) == 0) {
            person->exemption = EXEMPTIONS[i];
        }
    }
    LIST_ADD(person->rows, row);
}

static const char *read_people(const char *path, Gradebook *book) {
    Places login_columns = {0};
    for (size_t column = 0; column < book->layout.header->cells.count; column++) {
        if (is_login_column(&book->layout, column)) {
            LIST_ADD(login_columns, column);
        }
    }
    for (CsvRow *row = book->layout.header + 1; row < book->layout.end; row++) {
        Person person = {.id = printable_line(row_id(&book->layout, row)),
                         .name = name_in_row(&book->layout, row)};
        if (*person.id == '\0') {
            continue;
        }
        Places listed = index_find(&book->index, person.id, KEY_ID);
        if (listed.count == 0) {
            add_row(book, &person, row);
            add_person(book, person, &login_columns);
            continue;
        }
        Person *earlier = &book->people.items[listed.items[0]];
        if (!names_agree(earlier->name, person.name)) {
            return format("%s:%zu: \"%s\" has the same id as \"%s\": %s", path, row->line,
                          person.name, earlier->name, person.id);
        }
        add_row(book, earlier, row);
    }
    return NULL;
}

static bool is_anonymous_export(const Gradebook *book) {
    FOR_EACH (const Person *person, book->people) {
        if (person->exemption == NULL || !equal(person->exemption, "N/A")) {
            return false;
        }
    }
    return book->layout.system == SYSTEM_CANVAS && book->people.count > 1;
}

const char *gradebook_parse(const char *path, Text file, const char *title, Gradebook *gradebook) {
    *gradebook = (Gradebook){0};
    const char *problem = spreadsheet_parse(path, file, &gradebook->document);
    if (problem == NULL) {
        problem = layout_find(path, &gradebook->document, title, &gradebook->layout);
    }
    if (problem == NULL) {
        problem = read_people(path, gradebook);
    }
    if (problem == NULL && is_anonymous_export(gradebook)) {
        problem = format("%s has N/A for everyone in \"%s\", as Canvas writes while an assignment "
                         "is anonymous. Turn off its anonymous grading, and then export the "
                         "gradebook and download the submissions again. Or grade without the "
                         "gradebook.",
                         path, title);
    }
    return problem;
}
