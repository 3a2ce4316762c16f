/* Which system exported a gradebook, and where its parts are. */
#pragma once

#include "course/gradebook/spreadsheet.h"
#include "course/import/places.h"
#include "course/import/upload_name.h"

/* A column that the file lacks is NO_COLUMN. */
typedef struct {
    System system;
    size_t header; /* the row of headings */
    size_t grade_column;
    size_t id_column;
    size_t second_id_column;  /* Brightspace's, for a row that lacks the first */
    size_t name_column;       /* the whole name, or else the family name */
    size_t given_name_column; /* only beside a family name */
    size_t group_column;      /* Moodle's, if it is headed in English */
    size_t comment_column;    /* Moodle's */
    size_t status_column;     /* Moodle's */
    size_t changeable_column; /* Moodle's "Grade can be changed" */
    double points;            /* what the grade column is out of, or 0 if the file does not say */
    char decimal_mark;
} Layout;

/* Returns why the file is no gradebook, or why `title` does not name one column, or else NULL. */
const char *layout_find(const char *path, const CsvDocument *document, const char *title,
                        Layout *layout);

/* The id in a row under the headings, or "" if it is not a student's. For Blackboard and
 * Brightspace it is the login. */
const char *row_id(const Layout *layout, const CsvRow *row);

/* Whether a column holds logins, addresses or student numbers. */
bool is_login_column(const Layout *layout, const CsvRow *header, size_t column);

/* The other assignments, the totals and the notes. An import would take their old values for
 * changes, and undo whatever was entered since the export. Moodle's worksheet has none. */
Places columns_of_other_grades(const Layout *layout, const CsvDocument *document);
