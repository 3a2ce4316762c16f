/* The files that hold an assignment's cases: their names, their limits and their texts. */
#pragma once

#include "base/base.h"

/* The tables of format 2, and the file that a person writes beside them. */
#define BOARDS_FILE "boards.csv"
#define CALLS_FILE "calls.csv"
#define HIDDEN_FILE "hidden.csv"
#define EXAMPLES_FILE "examples.csv"

enum {
    TABLES_FORMAT = 2,
    MOST_TABLE_BYTES = 128 << 20,
    MOST_COLUMNS = 1000,
    MOST_EXAMPLES = 10000,
};

enum { FORMAT1_TABLE_COUNT = 3 };
extern const char *const FORMAT1_TABLES[FORMAT1_TABLE_COUNT];

/* The name of each table of either format. examples.csv is not among them. */
Strings tables_file_names(void);

typedef enum { TABLES_VISIBLE, TABLES_WITH_HIDDEN } TableChoice;

typedef struct {
    const char *name; /* "boards.csv" */
    Text text;        /* in UTF-8 */
} TableFile;

typedef struct {
    const char *folder; /* for messages */
    LIST(TableFile);
} TableFiles;

/* Adds the file at `path` as `name`, if it exists. Returns NULL, or why it cannot be read. */
const char *table_files_add(TableFiles *files, const char *name, const char *path);

/* Adds each table of files->folder, but not the examples. Returns the same. */
const char *table_files_add_tables(TableFiles *files, TableChoice which);

/* The file with that name, or NULL. */
const TableFile *table_files_find(const TableFiles *files, const char *name);

/* How to get whole tables again, as an instruction. A handout has no `make cases`. */
const char *tables_remedy(const char *folder);
