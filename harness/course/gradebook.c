#include "course/gradebook.h"

#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char DIGITS[] = "0123456789", NUMERALS[] = "0123456789.,";
static const char FORMS[] =
    "Canvas's export has numbers in a column \"ID\". The rows of Moodle's grading worksheet start "
    "like \"Participant 318\", and all have the same maximum grade.";

static size_t column_headed(const Row *header, const char *heading, size_t otherwise) {
    for (size_t i = 0; i < header->count; i++) {
        if (strcasecmp(cell_text(header, i), heading) == 0) {
            return i;
        }
    }
    return otherwise;
}

/* Canvas heads a column "Title (1234)", and the number may be left out. */
static bool is_titled(const char *heading, const char *title) {
    if (strncasecmp(heading, title, strlen(title)) != 0) {
        return false;
    }
    const char *rest = heading + strlen(title);
    return *rest == '\0' ||
           (starts_with(rest, " (") && equal(rest + 2 + strspn(rest + 2, DIGITS), ")"));
}

static size_t filled_cells(const Row *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) {
        count += *cell_text(row, i) != '\0';
    }
    return count;
}

static void find_column(Gradebook *book, const char *path, const char *title) {
    Strings headings = {0}, found = {0};
    for (size_t r = 0; r < book->sheet.count && found.count == 0; r++) {
        const Row *row = &book->sheet.rows[r];
        bool is_fullest = filled_cells(row) > headings.count;
        headings = is_fullest ? (Strings){0} : headings;
        for (size_t i = 0; i < row->count && filled_cells(row) > 1; i++) {
            const char *quoted = format("\"%s\"", cell_text(row, i));
            if (is_fullest && *cell_text(row, i)) {
                strings_add(&headings, quoted);
            }
            if (is_titled(cell_text(row, i), title)) {
                strings_add(&found, quoted);
                book->header = r;
                book->column = i;
            }
        }
    }
    if (found.count > 1) {
        refuse("%s has several columns called \"%s\": %s. Give the whole heading.", path, title,
               strings_in_words(&found));
    }
    if (found.count == 0 && headings.count == 0) {
        refuse("%s is not a gradebook: it has no columns parted by commas, semicolons or tabs",
               path);
    }
    if (found.count == 0) {
        refuse("%s has no column \"%s\". Name one with COLUMN= (--column). It has %s.", path, title,
               strings_in_words(&headings));
    }
}

/* Canvas writes 4711, which a spreadsheet may make 4711.0, and Moodle "Participant 318" in the
 * site's language. */
const char *gradebook_id(const Gradebook *gradebook, const Row *row) {
    const char *text = cell_text(row, gradebook->id_column);
    const char *digits = text + strcspn(text, DIGITS);
    size_t size = strspn(digits, DIGITS);
    return strpbrk(digits + size, "123456789") ? text : copy_of(digits, size);
}

/* The decimal mark of a number such as 10.00 or 1.000,5, or '\0' for anything else. */
static char decimal_mark(const char *text) {
    size_t size = strspn(text, NUMERALS), decimals = 0;
    while (decimals < size && strchr(DIGITS, text[size - decimals - 1])) {
        decimals++;
    }
    if (text[size] || decimals == size || decimals == 0 || decimals == 3) {
        return '\0';
    }
    return text[size - decimals - 1];
}

static double read_points(const char *path, const char *text) {
    char mark = decimal_mark(text);
    if (mark == '\0' && text[strspn(text, DIGITS)]) {
        refuse("%s says that the column is out of \"%s\". Write that as a plain number.", path,
               text);
    }
    Text plain = {0};
    for (const char *at = text; *at; at++) {
        if (*at == mark || strchr(DIGITS, *at)) {
            text_add(&plain, "%c", *at == mark ? '.' : *at);
        }
    }
    return strtod(text_string(&plain), NULL);
}

/* In any language, each row of Moodle's worksheet has the same word before its id, and the same
 * maximum. */
static bool is_a_worksheet(const Gradebook *book, const Row *first, size_t maximum_column) {
    const char *word = cell_text(first, book->id_column),
               *maximum = cell_text(first, maximum_column);
    bool is_alike = *maximum != '\0';
    for (const Row *row = first; row < book->sheet.rows + book->sheet.count; row++) {
        is_alike &= *gradebook_id(book, row) == '\0' ||
                    (strncmp(cell_text(row, book->id_column), word, strcspn(word, DIGITS)) == 0 &&
                     equal(cell_text(row, maximum_column), maximum));
    }
    return is_alike;
}

/* Canvas has a "Points Possible" row above the students, and Moodle a column after the grade's. */
static const char *points_cell(const Gradebook *book, const char *path, const Row *first_student) {
    const Row *header = &book->sheet.rows[book->header];
    if (book->system == SYSTEM_MOODLE) {
        size_t column = column_headed(header, "Maximum Grade", book->column + 1);
        if (!is_a_worksheet(book, first_student, column)) {
            refuse("%s is neither Canvas's export nor Moodle's worksheet. %s", path, FORMS);
        }
        return cell_text(first_student, column);
    }
    for (const Row *row = header + 1; row < book->sheet.rows + book->sheet.count; row++) {
        const char *text = cell_text(row, book->column);
        if (column_headed(row, "Points Possible", SIZE_MAX) != SIZE_MAX ||
            (row < first_student && strpbrk(text, DIGITS))) {
            return text;
        }
    }
    return "";
}

static bool has_decimal_comma(const Sheet *sheet, const char *points) {
    char mark = decimal_mark(points);
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        for (size_t i = 0; i < row->count && mark == '\0'; i++) {
            mark = decimal_mark(cell_text(row, i));
        }
    }
    return mark ? mark == ',' : sheet->delimiter == ';';
}

Gradebook gradebook_read(const char *path, const char *title) {
    Gradebook book = {0};
    if (!read_file(path, &book.file)) {
        refuse("cannot read the gradebook %s: %s", path, strerror(errno));
    }
    if (strlen(book.file.bytes) < book.file.size) {
        refuse("%s is a workbook or UTF-16 text. Export it again, or save it as CSV UTF-8.", path);
    }
    book.sheet = sheet_of(&book.file);
    if (book.sheet.has_open_quote) {
        refuse("%s has a quote that is never closed, in row %zu", path, book.sheet.count + 1);
    }
    find_column(&book, path, title);

    const Row *header = &book.sheet.rows[book.header], *first = header + 1;
    size_t leftmost = 0;
    while (*cell_text(header, leftmost) == '\0') {
        leftmost++;
    }
    book.id_column = column_headed(header, "ID", column_headed(header, "Identifier", leftmost));
    if (book.column == book.id_column) {
        refuse("the column \"%s\" says whose row it is, so it cannot take the scores", title);
    }
    while (first < book.sheet.rows + book.sheet.count && *gradebook_id(&book, first) == '\0') {
        first++;
    }
    if (first == book.sheet.rows + book.sheet.count) {
        refuse("%s lists no students. %s", path, FORMS);
    }
    const char *id = cell_text(first, book.id_column);
    book.system = id[strspn(id, NUMERALS)] ? SYSTEM_MOODLE : SYSTEM_CANVAS;
    book.name_column = book.system == SYSTEM_MOODLE
                           ? column_headed(header, "Full name", book.id_column + 1)
                           : column_headed(header, "Student", leftmost);

    const char *points = points_cell(&book, path, first);
    book.points = read_points(path, points);
    book.has_decimal_comma = has_decimal_comma(&book.sheet, points);
    return book;
}
