/* A gradebook that Canvas or Moodle exported: gradebook.c reads it, and fill.c fills it. */
#pragma once

#include "course/sheet.h"
#include "course/tally.h"

typedef struct {
    Text file;
    Sheet sheet;
    System system;
    size_t header; /* the row of headings */
    size_t column; /* the one to fill */
    size_t id_column, name_column;
    double points; /* what the column is out of, or 0 if the file does not say */
    bool has_decimal_comma;
} Gradebook;

/* Refuses a file that is no gradebook, or in which `title` does not name one column. */
Gradebook gradebook_read(const char *path, const char *title);

/* The id in a row under the headings, or "" if it is not a student's. */
const char *gradebook_id(const Gradebook *gradebook, const Row *row);

/* Returns the file with the graded students' cells filled and every other byte as it was.
 * Adds to `account` what was done, and who did not match. */
Text gradebook_fill(const Gradebook *gradebook, const Tally *tally, Text *account);
