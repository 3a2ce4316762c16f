/* What only the files of table/ share.
 *
 * A function here that reads, and returns a string, returns NULL or why the current row is
 * malformed. tables.c puts the file and line before that. */
#pragma once

#include "table/table.h"

enum {
    TABLES_FORMAT = 2,
    MOST_FILES = 4, /* three tables and the examples */
    BOARD_ROOM = MOST_BOARD_SIDE * MOST_BOARD_SIDE + 1,
};

/* ---- files.c ---- */

/* How to get whole tables again, as an instruction. A handout has no `make cases`. */
const char *tables_remedy(const char *folder);

/* ---- notation_write.c and notation_read.c ----
 * How format 2 writes one value. docs/formats.md lists the forms.
 *
 * A value's type says how to read it, so 2 can be a number or a character. The forms are those that
 * a spreadsheet saves as it found them. */

/* Appends a parameter's value, or an answer. */
void notation_write(Text *text, const ValueSpec *spec, Value value, bool is_answer);

/* Appends an argument: its value, or `out` for a buffer that the function fills. */
void notation_write_argument(Text *text, const ValueSpec *parameter, Value value);

/* Appends the bytes in backticks, with C's escapes. */
void notation_write_quoted(Text *text, const char *bytes, size_t size);

/* Reads the values of a cell, one after another. */
typedef struct {
    const char *at;     /* the rest of the cell */
    bool is_alone;      /* the cell holds one value, so a bare string or a decimal comma is plain */
    const char *wanted; /* after a failure: what should have come, such as "y or n" */
    char *bytes;        /* holds the last value. scanner_start allocates it once */
    Text list_sizes;    /* a stack of size_t, for the structs that are being read */
} CellScanner;

/* `scanner` is {0}, or was used for another cell. */
void scanner_start(CellScanner *scanner, const char *cell, bool is_alone);

/* Reads a value, which is valid until the next one is read. A string gets its NUL. */
bool scan_value(CellScanner *scanner, const ValueSpec *spec, bool is_answer, Value *value);

/* Reads text in quotes. */
bool scan_quoted(CellScanner *scanner, Value *value);

/* Each moves past its word, in any letter case, if that comes next. scan_name takes `name=`. */
bool scan_keyword(CellScanner *scanner, const char *keyword);
bool scan_name(CellScanner *scanner, const char *name);

/* If `$name` comes next, moves past it and returns it, with the dollar sign. Otherwise NULL. */
const char *scan_reference(CellScanner *scanner);

bool scanner_is_at_end(CellScanner *scanner);

/* Whether the value is a string that the notation writes without its NUL. */
static inline bool is_terminated(const ValueSpec *spec, bool is_answer) {
    return spec->shape == SHAPE_STRING && !(is_answer && spec->is_up_to_return);
}

/* Whether the type is a character, or an array of them in any number of dimensions. */
static inline bool is_made_of_characters(const TypeSpec *type) {
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    return type->kind == TYPE_CHARACTER;
}

/* Whether the type is a struct that holds only such an array, and so is written as that array. */
static inline bool is_wrapped_array(const TypeSpec *type) {
    return type->kind == TYPE_STRUCT && type->count == 1 &&
           type->members[0].type->kind == TYPE_ARRAY &&
           is_made_of_characters(type->members[0].type);
}

/* ---- reader.c ---- */

/* A file that has been read, or is being read. */
typedef struct {
    const char *name;
    uint32_t first_row; /* the index of its first TableRow */
    CallTally *tallies; /* for each call: its distinct cases here, once duplicates are merged */
    bool has_checksums; /* without them, the tallies only count */
    bool is_examples;
    Preamble preamble;
    size_t row_count; /* below its headings, so far */
} FileRead;

enum { NO_INPUT = -1 };

/* The columns of boards.csv whose headings start with $: the arguments that vary with the board.
 * They are kept, so that an example can give its board in place of those arguments. */
typedef struct {
    size_t count;
    int (*of_parameter)[MOST_PARAMETERS]; /* for each call and parameter: its input, or NO_INPUT */
    Text cells; /* for each row: its board and then each input, all ending in a NUL */
    Map rows;   /* for each board: where its inputs start in `cells`. Empty until it is needed */
} BoardInputs;

typedef struct {
    ValueId ids[MOST_ANSWERS + MOST_OTHER_RESULTS];
    size_t count;
} RightAnswers;

/* The reading of one folder. */
typedef struct {
    const AssignmentSpec *assignment;
    const char *folder;
    ReadOptions options;
    ReadTables result;
    AssignmentCases *all;
    size_t case_count; /* of all functions together */

    FileRead files[MOST_FILES];
    size_t file_count;
    FileRead *file; /* the last of those */
    CsvReader *csv; /* on its current row */
    CellScanner scanner;
    RightAnswers answers; /* of the last cell */
    BoardInputs inputs;
    struct Format1Reader *format1; /* NULL if the assignment never had that format */

    /* The first gap in the tables that was found, and every function that has one. */
    const char *first_gap;
    FunctionSet functions_with_gaps;
    bool is_short; /* there is a gap, even if only in a function that is skipped */

    /* An example may take arguments from boards.csv. If that table is short, such an example is
     * left out. Otherwise this, on the first that found none there, is the error. */
    const char *example_without_inputs;
} TableReader;

/* "folder/file:line: cause", for the current row. */
const char *reader_error_here(const TableReader *reader, const char *cause);

/* Adds a TableRow for the current row. `board` and `name` may be NULL. */
uint32_t reader_add_row(TableReader *reader, const char *board, const char *name);

const char *reader_add_case(TableReader *reader, size_t call, uint32_t row,
                            const ValueId *arguments, const ValueId *answers, size_t answer_count);

/* Adds the case that a cell of answers stands for, or a property's calls. */
const char *reader_add_cell(TableReader *reader, size_t call, uint32_t row,
                            const ValueId *arguments, const char *cell);

/* The pool for the arguments of that call's cases. */
ValuePool *reader_pool(const TableReader *reader, const CallSpec *call);

/* Looks up a call's arguments there. */
void reader_arguments(const TableReader *reader, const CallSpec *call, const ValueId *ids,
                      Value *values);

/* Whether the assignment has a function or driver of that name, in any letter case. */
bool reader_has_call(const TableReader *reader, const char *name);

#define STALE_CALL SIZE_MAX

/* Finds a call by its name, in any letter case. It sets *call to STALE_CALL, and returns NULL, if
 * the cases with that name are to be passed over. */
const char *reader_find_current_call(TableReader *reader, const char *name, size_t *call);

/* For a table whose call `name` no longer fits the assignment, for the reason `cause`. Returns the
 * message, or NULL if the options say to pass over that call. An example is never passed over. */
const char *reader_stale_call(TableReader *reader, const char *name, const char *cause);

/* For a table that has a row for each board: finds their column, and checks the table's width. */
const char *reader_find_board_heading(const CsvReader *csv, size_t *column);

const char *reader_wrong_width(const CsvReader *csv, size_t heading_count);

/* ---- cells.c ---- */

/* A cell as a message quotes it: shortened, and safe to print. */
const char *table_quoted_cell(const char *cell);

static inline bool is_no_case(const char *cell) {
    return cell[0] == '.' && cell[1] == '\0';
}

/* Sets `board` to the marks, whether the cell has those or the letters of BOARD_LETTERS. */
const char *cell_read_board(TableReader *reader, const char *cell, char board[BOARD_ROOM]);

/* Reads the scanner's next argument, with or without `name=` before it, into its pool. */
const char *cell_read_argument(TableReader *reader, const CallSpec *call, size_t parameter,
                               ValueId *id);

/* Reads a cell that holds just that argument. */
const char *cell_read_lone_argument(TableReader *reader, const char *cell, const CallSpec *call,
                                    size_t parameter, ValueId *id);

/* NULL, or a message if the scanner has not reached the end of a call's arguments. */
const char *cell_end_arguments(CellScanner *scanner, const CallSpec *call);

/* NULL, or how the argument lacks the size that its declaration calls for. `arguments` may be NULL
 * if the parameter's length is not in another parameter. */
const char *argument_misfit(const CallSpec *call, size_t parameter, Value value,
                            const Value *arguments);

/* Reads the answers into their pool, and their ids into reader->answers. */
const char *cell_read_answers(TableReader *reader, const char *cell, const CallSpec *call,
                              const Value *arguments);

/* ---- preamble.c ---- */

/* Reads the rows above any file's headings, and passes over titles. It ends on the headings. */
const char *preamble_read(TableReader *reader, Preamble *preamble);

/* ---- read_boards.c and read_calls.c ----
 * Each starts on the heading row, and reads the rest of the file. */

const char *table_read_boards(TableReader *reader);

/* In format 2, a file may do without the column of boards, and a table without that of names. */
const char *table_read_calls(TableReader *reader, size_t version);

/* The cells of one of its rows. `name` is NULL unless it is an example. */
typedef struct {
    const char *name, *function, *board, *arguments, *expected;
} CallRow;

/* ---- format1.c ----
 * Format 1, in which version 1.0 stored the tables and examples of rules, base3 and board. */

typedef struct Format1Reader Format1Reader;

/* NULL unless the assignment is one of those three. */
Format1Reader *format1_open(TableReader *reader);

/* Whether a function that is graded has cases in that table. */
bool format1_needs_table(const Format1Reader *format1, const char *table);

const char *format1_read_table(Format1Reader *format1); /* from its heading row on */
const char *format1_read_example(Format1Reader *format1, const CallRow *row);

/* Once the tables are read: tells the reader of each function that lacks cases. */
void format1_check_counts(const Format1Reader *format1);

/* ---- duplicates.c ---- */

/* Runs once all files are read. It also counts each file's distinct cases and the hidden cases, and
 * points each example at the case that it was merged with. */
void duplicates_merge(TableReader *reader);

/* ---- tables.c ---- */

/* Notes that a file has only `found` of a function's `needed` cases, if that is too few.
 * `file` is the subject of a sentence: the file's name, and any remark on it. */
void reader_check_count(TableReader *reader, const char *file, const CallSpec *call, size_t found,
                        size_t needed);
