/* Turns a gradebook's rows into people, and indexes all that they may be called. */
#include "course/gradebook/gradebook.h"

#include "base/base.h"

#include <strings.h>

const char *person_cell(const Gradebook *gradebook, const Person *person, size_t column) {
    return csv_cell_text(&gradebook->document.rows.items[person->rows.items[0]], column);
}

static const char *name_in_row(const Layout *layout, const CsvRow *row) {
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
    const Layout *layout = &book->layout;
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
    const CsvRow *row = &book->document.rows.items[person.rows.items[0]];
    size_t place = book->people.count;
    if (book->layout.system == SYSTEM_BLACKBOARD || book->layout.system == SYSTEM_BRIGHTSPACE) {
        index_add_login(&book->index, person.id, place);
    }
    for (size_t i = 0; i < login_columns->count; i++) {
        const char *login = csv_cell_text(row, login_columns->items[i]);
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

static void add_row(const Gradebook *book, Person *person, size_t row) {
    static const char *const EXEMPTIONS[] = {"EX", "N/A", "Excused", "Exempt"};
    const char *grade = csv_cell_text(&book->document.rows.items[row], book->layout.grade_column);
    for (size_t i = 0; i < COUNT_OF(EXEMPTIONS); i++) {
        if (strcasecmp(grade, EXEMPTIONS[i]) == 0) {
            person->exemption = EXEMPTIONS[i];
        }
    }
    places_add(&person->rows, row);
}

static const char *read_people(const char *path, Gradebook *book) {
    const CsvRow *header = &book->document.rows.items[book->layout.header];
    Places login_columns = {0};
    for (size_t column = 0; column < header->cells.count; column++) {
        if (is_login_column(&book->layout, header, column)) {
            places_add(&login_columns, column);
        }
    }
    for (size_t r = book->layout.header + 1; r < book->document.rows.count; r++) {
        const CsvRow *row = &book->document.rows.items[r];
        Person person = {.id = printable_line(row_id(&book->layout, row)),
                         .name = name_in_row(&book->layout, row)};
        if (*person.id == '\0') {
            continue;
        }
        Places listed = index_find(&book->index, person.id, KEY_ID);
        if (listed.count == 0) {
            add_row(book, &person, r);
            add_person(book, person, &login_columns);
            continue;
        }
        Person *earlier = &book->people.items[listed.items[0]];
        if (!names_agree(earlier->name, person.name)) {
            return format("%s:%zu: \"%s\" has the same id as \"%s\": %s", path, row->line,
                          person.name, earlier->name, person.id);
        }
        add_row(book, earlier, r);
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

Gradebook gradebook_read(const char *path, const char *title) {
    Gradebook gradebook;
    Text file = spreadsheet_file("gradebook", path);
    const char *problem = gradebook_parse(path, file, title, &gradebook);
    if (problem != NULL) {
        refuse("%s", problem);
    }
    return gradebook;
}
