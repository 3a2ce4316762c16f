/* An assignment's stored cases and its rubric. docs/formats.md describes the files.
 *
 *   files.c           reads a folder's files, and keeps the cases that were parsed from them
 *   supplied.c        the folder files/, and how the files that a case is given are read
 *   tables.c          gives each file to its reader, and then says which cases are missing
 *   preamble.c        the rows above a table's headings
 *   read_boards.c     boards.csv: a row for each board, and a column for each call
 *   read_calls.c      calls.csv, hidden.csv and examples.csv: a row for each call
 *   format1.c         the tables and examples of version 1.0
 *   reader.c          what those three share: finding a call by its name, and adding a case
 *   cells.c           a cell of a board, of arguments or of answers, and whether its values fit
 *   notation_read.c   one value; and notation_write.c
 *   keys.c            when two cases are the same
 *   duplicates.c      merges those, and finds cases that contradict each other
 *   rubric.c          rubric.ini
 *
 * author/tables/ writes the tables, with the writers of cells that are here beside their readers.
 *
 * A case's input and files are its last arguments, so they need no columns of their own. */
#pragma once

#include "lab/lab.h"

/* ---- files.c ---- */

/* The tables of format 2, and the file that a person writes beside them. */
#define BOARDS_FILE "boards.csv"
#define CALLS_FILE "calls.csv"
#define HIDDEN_FILE "hidden.csv"
#define EXAMPLES_FILE "examples.csv"

enum {
    MOST_TABLE_BYTES = 128 << 20,
    MOST_COLUMNS = 1000,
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

/* Reads the tables and any examples in `folder`. A malformed one is a fault that gives its file and
 * line. A function that the folder's rubric skips needs no cases. */
AssignmentCases *tables_load(const AssignmentSpec *assignment, const char *folder,
                             TableChoice which);

/* The same, but keeps the cases in the file `copy`, if it can be written, so that the next grading
 * only maps them. The copy is used only while the tables' bytes and the program are the same. */
AssignmentCases *tables_load_parsed(const AssignmentSpec *assignment, const char *folder,
                                    TableChoice which, const char *copy);

/* ---- supplied.c ---- */

#define SHARED_FILES_FOLDER "files"

/* Reads a file of inputs/ or files/, of at most `most` bytes. Text as Windows saves it gets this
 * system's form, and any other file stays as it is. Returns NULL, or why it cannot be read. */
const char *supplied_file_read(const char *path, size_t most, Text *content);

/* Reads `folder`/files/, if there is one, as a Value of SHAPE_TEXTS. Returns the same. */
const char *shared_files_read(const char *folder, Text *files);

/* ---- tables.c ---- */

typedef struct {
    TableChoice which;
    FunctionSet skipped;    /* these functions need no cases */
    bool skips_stale_calls; /* a call that the assignment lacks, or has changed, is no error */
} ReadOptions;

typedef struct {
    AssignmentCases *cases;    /* NULL if there is an error */
    const char *error;         /* "folder/file:line: cause", or NULL */
    Strings disagreements;     /* the same, for each example that disagrees with another case */
    Strings stale_calls;       /* the names that skips_stale_calls passed over */
    FunctionSet without_cases; /* the functions that are not skipped, and that no table mentions */
} ReadTables;

/* As tables_load, for a caller that has the texts, or that must go on after an error. */
ReadTables tables_read(const AssignmentSpec *assignment, const TableFiles *files,
                       ReadOptions options);

/* ---- keys.c ---- */

enum { NO_BOARD_NUMBER = UINT32_MAX };

/* Two cases are the same if their call, their board and the text of their arguments are. That text
 * is the tables' notation, so neither a person's spelling nor padding and unused bytes count. */
typedef struct {
    uint32_t call;
    uint32_t board;                      /* its number in CaseKeys, or NO_BOARD_NUMBER */
    uint32_t arguments[MOST_PARAMETERS]; /* the number of each one's text */
    size_t argument_count;
    uint32_t checksum; /* of the board and the arguments, whatever their numbers */
} CaseKey;

typedef struct {
    const ValueSpec *parameter;
    const void *bytes;
    uint64_t hash; /* of its text */
    uint32_t number;
} RecentArgument;

/* Gives out keys that can be compared with each other. It starts as {0}. */
typedef struct {
    Map boards; /* in the order in which they were met */
    LIST(uint64_t) board_hashes;
    Map arguments; /* their texts */
    const AssignmentCases *source;
    uint32_t *row_boards;       /* the number of the board of each of the source's rows */
    RecentArgument recent[256]; /* neighbouring cases share most of their arguments */
    Text scratch;
} CaseKeys;

/* Turns to these cases, and numbers their boards. No value may be added to them from then on. */
void case_keys_use(CaseKeys *keys, const AssignmentCases *source);
void case_key(CaseKeys *keys, size_t function, size_t index, CaseKey *key);

/* Only the checksum of that key, which is quicker and stores no text. */
uint32_t case_checksum(CaseKeys *keys, size_t function, size_t index);

/* As map_add. */
uint32_t map_add_case(Map *map, const CaseKey *key);

/* What a table holds of one call. The writer stores it, and the reader compares it with its own. */
typedef struct {
    size_t count;
    uint32_t checksum; /* the sum of those of the cases' keys, so their order does not count */
} CallTally;

void tally_add(CallTally *tally, uint32_t checksum, size_t times);

/* ---- preamble.c ----
 * The rows above a table's headings. They say what the table held when it was written, and for
 * which declarations, so that the reader notices one that is short or out of date:
 *
 *     format,2
 *     tables,boards.csv,calls.csv
 *     rows,5478
 *     cases,winner,5478,us=uint16 return=char,checksum=1a2b3c4d
 */

typedef struct {
    size_t version; /* 0 if no row gives it */
    bool has_cases;
    Strings tables;     /* all that were written together, this one too */
    size_t row_count;   /* below the headings */
    CallTally *tallies; /* for each call, its distinct cases */
} Preamble;

void preamble_write(Text *text, const AssignmentSpec *assignment, const Preamble *preamble);

/* ---- cells.c ---- */

enum { MOST_OTHER_RESULTS = 1000 }; /* that ALSO_ACCEPT may add to one case */

/* NULL, or why the text is not one of the assignment's boards. */
const char *board_misfit(const AssignmentSpec *assignment, const char *board);

/* NULL, or how a value of a recorded case lacks the size that its declaration calls for. */
const char *case_misfit(const CaseView *view);

void cell_write_board(Text *text, const char *board);

/* Writes the call's own answers from the case. `other_results` are those of ALSO_ACCEPT. */
void cell_write_answers(Text *text, const CaseView *view, const Value *other_results,
                        size_t other_count);

static inline bool returns_integer(const CallSpec *call) {
    return is_integer_value(&call->result);
}

/* ---- rubric.c ----
 * An assignment's points and limits, from its rubric.ini. */

enum { RUBRIC_FORMAT = 1 };

typedef struct {
    double number;
    bool is_share; /* of the most points that can be earned, and not a number of points */
} Amount;

typedef struct {
    double points[MAX_FUNCTIONS]; /* earned by a student's function, or lost for a given one */
    Amount compile_deduction;     /* for an error that costs no function its points */
    double memory_credit;         /* shares of a function's points, from 0 to 1 */
    double restriction_credit;
    double seconds_per_call; /* CPU time without the sanitizers or Valgrind */
    double seconds_per_function;
    bool is_lenient;
    bool is_partial;      /* the tables lack cases on purpose */
    bool has_no_hints;    /* no search for the edit that makes a wrong answer right */
    FunctionSet skipped;  /* these are not graded, and their points are 0 */
    bool leaves_out_main; /* which has parts. So it is skipped, and must have no runs of its own */
} Rubric;

/* Reads `folder`/rubric.ini. A malformed one is a fault. */
Rubric rubric_for(const AssignmentSpec *assignment, const char *folder);

/* Reads a file's bytes, or a string. Returns NULL, or "line: cause". */
const char *rubric_read(const AssignmentSpec *assignment, const char *bytes, size_t size,
                        Rubric *rubric);
const char *rubric_parse(const AssignmentSpec *assignment, const char *text, Rubric *rubric);
