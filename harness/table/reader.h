/* What the readers of the two formats share. Only table/ includes this.
 *
 * A function here that returns a string returns NULL, or why the current row is malformed.
 * tables.c puts the file and line before that. */
#pragma once

#include "base/base.h"
#include "table/keys.h"
#include "table/read_result.h"

enum { MOST_FILES = 4 }; /* three tables and the examples */

/* A file that has been read, or is being read. */
typedef struct {
    const char *name;
    uint32_t first_row; /* the index of its first TableRow */
    CallTally *tallies; /* for each call: its distinct cases here, once duplicates are merged */
    bool has_checksums; /* without them, the tallies only count */
} FileRead;

typedef struct {
    const AssignmentSpec *assignment;
    const char *folder;
    ReadOptions options;
    ReadTables result;
    AssignmentCases *all;
    size_t case_count; /* of all functions together */

    FileRead files[MOST_FILES];
    size_t file_count;
    CsvReader *csv; /* on the current row of the last file */

    /* The first gap in the tables that was found, and every function that has one. */
    const char *first_gap;
    FunctionSet functions_with_gaps;
    bool is_short; /* there is a gap, even if only in a function that is skipped */

    /* An example may take arguments from boards.csv. If that table is short, such an example is
     * left out. Otherwise this, on the first that found none there, is the error. */
    const char *example_without_inputs;
} TableReader;

/* The five cells of a row of examples.csv, calls.csv or hidden.csv. */
typedef struct {
    const char *name, *function, *board, *arguments, *expected;
} CallRow;

/* Adds the case or cases of one such row, with reader_add_row and reader_add_case. */
typedef const char *CallRowReader(void *context, const CallRow *row);

/* Reads the heading row, which is the current one, and gives every later row to `read_row`.
 * From format 2 on, a file may do without the column of boards, and a table without that of names.
 */
const char *reader_read_call_rows(TableReader *reader, int version, CallRowReader *read_row,
                                  void *context);

/* For a table that has a row for each board: finds their column, and checks the table's width. */
const char *reader_find_board_heading(const CsvReader *csv, size_t *column);

/* Whether the assignment has a function or driver of that name, in any letter case. */
bool reader_has_call(const TableReader *reader, const char *name);

bool file_is_examples(const FileRead *file);

/* "folder/file:line: cause", for the current row. */
const char *reader_error_here(const TableReader *reader, const char *cause);

/* Adds a TableRow for the current row. `board` and `name` may be NULL. */
uint32_t reader_add_row(TableReader *reader, const char *board, const char *name);

const char *reader_add_case(TableReader *reader, size_t call, uint32_t row,
                            const ValueId *arguments, const ValueId *answers, size_t answer_count);

/* Adds the calls of a property. `cell` says how many, and *times is set to that. */
const char *reader_add_repeats(TableReader *reader, size_t call, uint32_t row,
                               const ValueId *arguments, const char *cell, size_t *times);

#define STALE_CALL SIZE_MAX

/* Finds a call by its name, in any letter case. It sets *call to STALE_CALL, and returns NULL, if
 * the cases with that name are to be passed over. */
const char *reader_find_current_call(TableReader *reader, const char *name, size_t *call);

/* For a table whose call `name` no longer fits the assignment, for the reason `cause`. Returns the
 * message, or NULL if the options say to pass over that call. An example is never passed over. */
const char *reader_stale_call(TableReader *reader, const char *name, const char *cause);

/* Notes that a file has only `found` of a function's `needed` cases, if that is too few.
 * `file` is the subject of a sentence: the file's name, and any remark on it. */
void reader_check_count(TableReader *reader, const char *file, const CallSpec *call, size_t found,
                        size_t needed);

/* Notes that a file has as many of a function's cases as it should, but not the same ones. */
void reader_note_replaced_case(TableReader *reader, const char *file, const CallSpec *call);

/* A cell as a message quotes it: shortened, and safe to print. */
const char *table_quoted_cell(const char *cell);

const char *table_wrong_width(size_t cell_count, size_t heading_count);

static inline bool is_no_case(const char *cell) {
    return cell[0] == '.' && cell[1] == '\0';
}

/* The answers that a column's short cells stood for. Most columns hold the same few cells again and
 * again, and this saves reading and storing each anew. It starts as {0}. */
typedef struct {
    uint64_t cell; /* its characters, or 0 for an empty entry */
    ValueId answer;
} KnownCell;

typedef struct {
    KnownCell entries[16];
} KnownCells;

/* The entry for this cell, whose `answer` is NULL_VALUE_ID unless the caller has set it since.
 * NULL if the cell is too long to have one. */
static inline KnownCell *known_cell(KnownCells *known, const char *cell) {
    uint64_t characters = 0;
    for (size_t i = 0; cell[i] != '\0'; i++) {
        if (i == sizeof characters) {
            return NULL;
        }
        characters = characters << 8 | (uint8_t)cell[i];
    }
    KnownCell *entry = &known->entries[(characters * UINT64_C(0x9e3779b97f4a7c15)) >> 60];
    if (entry->cell != characters) {
        *entry = (KnownCell){characters, NULL_VALUE_ID};
    }
    return entry;
}
