/* What the grader knows of a lab: its model, its cases in memory, and the values in them. All of it
 * is linked into the probe too.
 *
 *   spec.h            the model's types, which each lab's generated model.c includes
 *   include/          what an instructor's calls.c and checks.c include
 *   labs.c            loads the built labs, applies their checks.c, and looks up their functions
 *   value.c           sizes and compares the values that calls take and give
 *   any_order.c       compares arrays whose order does not count
 *   texts.c           a run's arguments and a case's files, as values
 *   output.c          compares what is printed
 *   cases.c           stores the cases, and maps them from a file
 *   rows.c            gives a variable-length array the rows that it has in one case
 *   show.c            puts values and calls into words
 *   answer_table.c    the answers that a stand-in of the student's form holds
 *   verdict.c         names the verdicts and the checkers
 *   board.c           draws and reads boards
 *   board_patterns.c  what the boards that fail have in common
 *   why_not.c         why a board is not graded
 *
 * Every kind of case is a CallSpec, and a Case is a list of Values for its parameters and answers.
 * A new kind starts as a CallSpec in spec.h, whose answers list_answers in labs.c must know. */
#pragma once

#include "base/base.h"
#include "lab/spec.h"

/* ---- labs.c ----
 * Finds and loads the built labs. The grader is linked with none of them.
 *
 * A built lab is the folder kit/labs/NAME:
 *
 *   lab.so              its model and its checks.c
 *   stubs/              the files as they are handed out; stubs.o and stubs.so are these, compiled
 *   drivers.o           if it has drivers; and drivers-sanitizers.o
 *   stand-ins/F.so      for each function; and F-sanitizers.so
 *   problem             in place of lab.so: why it cannot be built
 *   stale               why its tables are out of date, if they are
 *
 * Its tables and its rubric are in kit/cases/NAME, where people edit them. An install keeps both
 * folders to its owner, and has the student's form of them in kit/public for everyone else. */

/* Beside the folders of the tables, this file marks the student's form. */
#define PUBLIC_MARK "public-only.txt"

/* Loads one lab.so. If that fails, the model holds only its problem. */
const AssignmentSpec *lab_load(const char *name, const char *library);

/* Loads and adds every built lab. Call it once, before any memory_mark. */
void labs_load(void);
void labs_add(const AssignmentSpec *assignment); /* for the four functions below */

size_t spec_count(void);
const AssignmentSpec *spec_at(size_t index);
const AssignmentSpec *spec_named(const char *name); /* or NULL */
size_t spec_index(const AssignmentSpec *assignment);

/* The folder of the built labs, and that of their tables, in the form that this user may read. */
const char *labs_folder(void);
const char *labs_cases_folder(void);

/* Whether that is the student's form, which has no hidden cases. */
bool labs_are_public(void);

/* The path of a file of the built lab of that name. */
char *lab_file(const char *name, const char *file);

/* Look-ups in one assignment, and sets of its functions. */

#define FUNCTION_BIT(index) ((FunctionSet)1 << (index))

static inline bool set_has(FunctionSet set, size_t index) {
    return (set & FUNCTION_BIT(index)) != 0;
}

static inline size_t set_size(FunctionSet set) {
    return (size_t)__builtin_popcountll(set);
}

/* The set of the first `count` functions. */
static inline FunctionSet set_of_first(size_t count) {
    return count == MAX_FUNCTIONS ? ~(FunctionSet)0 : FUNCTION_BIT(count) - 1;
}

int spec_function_index(const AssignmentSpec *assignment, const char *name);    /* or -1 */
size_t spec_known_function(const AssignmentSpec *assignment, const char *name); /* or a fault */
int spec_call_index(const AssignmentSpec *assignment, const char *name);        /* or -1 */
Strings spec_function_names(const AssignmentSpec *assignment, FunctionSet set);
FunctionSet spec_all_functions(const AssignmentSpec *assignment);
FunctionSet spec_student_functions(const AssignmentSpec *assignment);
bool spec_has_drivers(const AssignmentSpec *assignment);
bool spec_has_restrictions(const AssignmentSpec *assignment);

/* The index of main, which its parts follow. It is function_count in a lab that has no runs. */
size_t spec_main_index(const AssignmentSpec *assignment);
FunctionSet spec_header_functions(const AssignmentSpec *assignment); /* all before main */
bool spec_has_runs(const AssignmentSpec *assignment);
bool spec_has_parts(const AssignmentSpec *assignment);

/* The names in C of its functions. A part has none of its own. */
Strings spec_code_names(const AssignmentSpec *assignment);

/* A call's last answers: if it shares its input with a caller, if it prints, and if it has files.
 */
extern const ValueSpec INPUT_USED, PRINTED_TEXT, CHANGED_FILES;

#define WHITE_SPACE " \t\n\v\f\r"

/* The Value of INPUT_USED, which is empty where that is not known. The end of the input counts as
 * one more byte, which a read takes if it gets nothing else. */
typedef struct {
    int32_t taken;
    int32_t seen;        /* the lines that it had typed, of which it may leave some */
    int32_t skips_space; /* its first read passes over any white space */
} InputUsed;

static inline bool is_about_surroundings(const ValueSpec *answer) {
    return answer == &INPUT_USED || answer == &PRINTED_TEXT || answer == &CHANGED_FILES;
}

/* Whether the answer is a buffer among the call's parameters. */
static inline bool is_parameter(const CallSpec *call, const ValueSpec *answer) {
    return answer != &call->result && !is_about_surroundings(answer);
}

/* The name of its function in the source. A part's is main. */
static inline const char *call_code_name(const CallSpec *call) {
    return call->is_run ? "main" : call->name;
}

static inline bool has_surroundings(const CallSpec *call) {
    return call->has_input || call->has_files;
}

static inline bool drops_prompts(const CallSpec *call) {
    return call->output.has_free_prompts && call->has_input && call->prints;
}

/* A run's expected result is an exit status, or one of these. */
enum { ANY_FAILURE = -1, ANY_STATUS = -2 };

extern const TypeSpec STATUS_TYPE;    /* of that result */
extern const TypeSpec CHARACTER_TYPE; /* of arguments, input, output and files */

/* How many parameters the function itself has. Its input and its files follow them. */
static inline size_t passed_count(const CallSpec *call) {
    return call->parameter_count - call->has_input - call->has_files;
}

static inline bool is_integer_type(const TypeSpec *type) {
    return type->kind <= TYPE_SIGN;
}

/* Whether it is an integer of some kind, and no pointer to one. */
static inline bool is_integer_value(const ValueSpec *value) {
    return value->passing == BY_VALUE && value->type != NULL && is_integer_type(value->type);
}

static inline bool is_written(const ValueSpec *parameter) {
    return parameter->passing == POINTER_OUT || parameter->passing == POINTER_IN_OUT;
}

/* ---- value.c ----
 * The values that calls take and give, and when two answers are the same. */

/* A value as C holds it, with zeros in any padding that the tables or the recorder made.
 *
 * - An integer of any kind that is passed or returned by value is an int64_t. A truth is 0 or 1,
 *   and a sign is -1, 0 or 1.
 * - For a pointer it is what the pointer points to, and `bytes` is NULL for a NULL pointer.
 * - A string argument ends with its NUL. An `out` argument is empty. See buffer_size.
 * - An expected answer is only the part that is compared, which may be empty. */
typedef struct {
    const void *bytes;
    size_t size;
} Value;

/* The Value of a result that points into an argument: the place is then the answer, and not what
 * lies there. */
#define PLACE_MARK "\0&place"
typedef struct {
    char mark[sizeof PLACE_MARK];
    uint32_t parameter;
    uint32_t offset; /* in bytes */
    char text[];     /* as C writes it: "&group[2].name[0]" */
} ArgumentPlace;

/* NULL if the value is no place. */
const ArgumentPlace *as_place(Value value);

/* Makes a place. Its bytes are NULL if no element or member of that parameter starts at the offset.
 */
Value place_value(const CallSpec *call, size_t parameter, size_t offset);

/* The same from its text, of `size` bytes. */
Value place_named(const CallSpec *call, const char *text, size_t size);

/* The byte that fills a buffer where no argument does, so that what a function leaves out shows. */
enum { JUNK_BYTE = 0xa5 };

/* Reads an integer of that type from memory, which need not be aligned. */
int64_t integer_at(const TypeSpec *type, const void *bytes);

/* The number as a Value holds it: cut to the type's size, or reduced to a truth or a sign. */
int64_t integer_as(const TypeSpec *type, int64_t number);

double real_at(const TypeSpec *type, const void *bytes);

/* How far a real may be from a finite one that is expected. A tolerance of 0 is the default. */
double real_margin(const TypeSpec *type, double tolerance, double expected);

int64_t factor_value(const Factor *factor, const Value *arguments);

/* How many bytes of that member of a struct are in use. */
size_t member_size_in_use(const Member *member, const void *whole_struct);

/* The bytes that `spec` points to in a call with these arguments, or 0 for a string with no length.
 * A negative length, or factor of one, counts as 0. */
size_t declared_buffer_size(const CallSpec *call, const ValueSpec *spec, const Value *arguments);

/* The size of the block that the function gets for that parameter. Junk follows the argument. */
size_t buffer_size(const CallSpec *call, size_t parameter, const Value *arguments);

/* Whether a call that returned `result` leaves that answer out of the comparison. */
bool is_ignored_after(const ValueSpec *spec, int64_t result);

/* The part of a pointer's content that is an answer, in a call that returned `result`. */
Value compared_part(const ValueSpec *spec, Value content, int64_t result);

/* Whether `actual`, which may be a whole buffer, is the expected answer. */
bool answer_matches(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual);

bool elements_match(const TypeSpec *type, double tolerance, const char *expected,
                    const char *actual);

/* The offset of the first element that differs, or expected.size if none does. */
size_t first_difference(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual);

/* The innermost element or member at which two values of a type differ. */
typedef struct {
    const char *path; /* as C writes it after the value's name: "[2].marks[0]" */
    const TypeSpec *type;
    const void *expected;
    const void *actual;
} Difference;

/* The values must differ. A string counts as one element. */
Difference find_difference(const CallSpec *call, const TypeSpec *type, const void *expected,
                           const void *actual);

/* Whether the bytes are the same, or both pointers NULL. */
bool values_are_identical(Value a, Value b);

/* A copy that is aligned for any type, with junk up to `size` bytes and then a NUL. NULL for NULL.
 */
void *value_copy(Value value, size_t size);

/* ---- any_order.c ---- */

/* An element of each array that is left over when as many as can be are paired; or NULL. */
typedef struct {
    const void *missing;
    const void *extra;
} Unpaired;

Unpaired find_unpaired(const CallSpec *call, const TypeSpec *element, Value expected, Value actual);

/* ---- texts.c ----
 * A Value of SHAPE_TEXTS is a row of texts, each of any bytes or NULL. Files are a name and then a
 * content for each, and the content of one that was removed is NULL. */

enum {
    TEXT_OVERHEAD = sizeof(uint32_t) + 1, /* its size before it, and a NUL after it */
    LONGEST_FILE_NAME = 255,
    MOST_SUPPLIED_FILES = 100, /* by ON_FILE, and as many by files/ */
    MOST_FILES_IN_A_CASE = 256,
};

uint8_t *texts_put(uint8_t *end, Value text); /* returns the new end */
void texts_add(Text *texts, Value text);
void files_add(Text *files, const char *name, Value content);

/* These take the first off `rest`. They return false at the end, and where it is malformed. */
bool texts_next(Value *rest, Value *text);
bool files_next(Value *rest, const char **name, Value *content);

/* Returns whether the files have one of that name. */
bool files_find(Value files, const char *name, Value *content);

/* ---- output.c ---- */

typedef struct {
    bool differs;
    size_t expected_at; /* the offsets at which they first do. Each is the size if its text ends */
    size_t actual_at;
    bool expected_has_ended; /* it has nothing more for the other's next line, word or match */
    bool actual_has_ended;
} OutputDifference;

OutputDifference output_difference(const CallSpec *call, Value expected, Value actual);

/* NULL, or what is wrong with an expression for `match`. */
const char *output_pattern_error(const char *pattern);

/* ---- cases.c ----
 * An assignment's cases in memory. There can be millions, and most share their values, so a case
 * holds numbers that stand for values in a pool. Nothing here points into anything else, which
 * lets the arrays be copied to another process as they are. */

/* Where a value lies in its pool. */
typedef uint32_t ValueId;
enum { NULL_VALUE_ID = 0 };

typedef struct {
    Text bytes;          /* each value is aligned to 8 bytes, and its size is in the 4 before it */
    ValueId recent[256]; /* by hash, so that a value that comes again is mostly stored once */
} ValuePool;

ValueId pool_add(ValuePool *pool, Value value);

/* `bytes` are the pool's, and NULL while it is empty. A value is valid until the next pool_add. */
static inline Value pool_get(const char *bytes, ValueId id) {
    if (id == NULL_VALUE_ID || bytes == NULL) {
        return (Value){NULL, 0};
    }
    return (Value){bytes + id, ((const uint32_t *)(const void *)(bytes + id))[-1]};
}

/* A row of a table. Its strings are in the assignment's pool `texts`. */
typedef struct {
    ValueId file; /* within the assignment's folder: "boards.csv" */
    uint32_t line;
    ValueId board; /* a character for each cell, with '.' for a free one; or NULL_VALUE_ID */
    ValueId name;  /* of an example; or NULL_VALUE_ID */
} TableRow;

typedef struct {
    uint32_t row;
    uint32_t first_id;     /* in `ids`: its arguments, and then its expected answers */
    uint16_t call;         /* the index of its CallSpec */
    uint16_t answer_count; /* 0 for a property. Past the call's own: other results that are right */
} Case;

/* The cases that count toward one function, in the tables' order. */
typedef struct {
    LIST(Case);
    size_t hidden_count; /* that many at the end come from hidden.csv */
    LIST(ValueId) ids;
    ValuePool arguments; /* apart from the answers, because a probe is sent these alone */
    ValuePool answers;
} FunctionCases;

/* A named example, which may be a case that the tables have anyway. */
typedef struct {
    size_t function;
    size_t index; /* of its case */
    uint32_t row;
} NamedExample;

/* See cases_file_map. Cases that are mapped from a file never change or go away. */
typedef struct {
    bool is_mapped;
    int descriptor;
    uint64_t key;
} MappedFile;

typedef struct {
    const AssignmentSpec *assignment;
    FunctionCases *functions; /* one for each */
    LIST(TableRow) rows;
    ValuePool texts;
    LIST(NamedExample) examples;
    ValueId shared_files;      /* in `texts`: those of files/, which every case has */
    const char *contradiction; /* a sentence on two cases that nobody can both pass, or NULL */
    const char *shortfall;     /* a sentence on cases that the tables lack, or NULL */
    MappedFile file;
} AssignmentCases;

AssignmentCases *cases_new(const AssignmentSpec *assignment);

/* Returns the row's index. `board` and `name` may be NULL. */
uint32_t cases_add_row(AssignmentCases *all, const char *file, size_t line, const char *board,
                       const char *name);

/* Adds a case. The ids are from the pools of the function that the call counts toward. */
void cases_add_ids(AssignmentCases *all, size_t call, uint32_t row, const ValueId *arguments,
                   const ValueId *answers, size_t answer_count);

/* The same, from values. */
void cases_add(AssignmentCases *all, size_t call, uint32_t row, const Value *arguments,
               const Value *answers, size_t answer_count);

/* The same cases, except that the function has only those at these indexes, in this order. */
AssignmentCases *cases_subset(const AssignmentCases *all, size_t function, const size_t *indexes,
                              size_t count);

/* The same cases, without those from hidden.csv or any of their values. */
AssignmentCases *cases_without_hidden(const AssignmentCases *all);

/* One case, looked up. */
typedef struct {
    const CallSpec *call;
    Value arguments[MOST_PARAMETERS];
    const AssignmentCases *all;
    const FunctionCases *cases;
    const ValueId *answer_ids;
    size_t answer_count;
} CaseView;

void case_view(const AssignmentCases *all, size_t function, size_t index, CaseView *view);

/* The expected value of call->answers[position], or past those another right result. */
static inline Value case_expected(const CaseView *view, size_t position) {
    return pool_get(view->cases->answers.bytes.bytes, view->answer_ids[position]);
}

/* Whether main has parts, and no run of its own. */
bool main_has_only_parts(const AssignmentCases *all);

/* Its standard input, or NULL. */
const char *case_input(const CaseView *view);

/* Whether it is a run or has input, and so is shown as a terminal would show it. */
bool case_has_terminal(const CaseView *view);

Value case_own_files(const CaseView *view); /* from ON_FILE */
Value cases_shared_files(const AssignmentCases *all);

/* Returns whether the case starts with a file of that name. */
bool case_supplies(const CaseView *view, const char *name, Value *content);

/* The name of the first file that is not as it should be after the changes in `actual`, or NULL. A
 * new file that the reference does not write is passed over. */
const char *case_wrong_file(const CaseView *view, Value actual);

/* Where a call that prints has that among its answers. */
static inline size_t printed_position(const CallSpec *call) {
    return call->answer_count - 1 - call->has_files;
}

/* Where the call has INPUT_USED among its answers, or -1. */
int input_used_position(const CallSpec *call);

/* Whether `actual` is right as call->answers[position]. */
bool case_accepts(const CaseView *view, size_t position, Value actual);

/* Whether it is a case of that call with just these arguments. */
bool case_has_arguments(const CaseView *view, const CallSpec *call, const Value *arguments);

const TableRow *case_row(const AssignmentCases *all, size_t function, size_t index);
const char *row_text(const AssignmentCases *all, ValueId text); /* one of its strings, or NULL */
const char *row_place(const AssignmentCases *all, const TableRow *row); /* "boards.csv:12" */

/* The cases as a file that any number of processes can map, with nothing to parse. Only the program
 * that wrote it, or one from the same build, can read it. It leaves out any contradiction or
 * shortfall. `key` says what the cases were read from. */
Text cases_file_bytes(const AssignmentCases *cases, uint64_t key);

/* Returns NULL unless the file is whole and has that key. Otherwise the cases keep the descriptor.
 */
AssignmentCases *cases_file_map(const AssignmentSpec *assignment, int descriptor, uint64_t key);

/* ---- rows.c ---- */

/* The case for showing. If it has an `int m[n][n]`, its call is a copy in which n is fixed. */
CaseView case_with_rows(CaseView view);

/* A result that is a place, as that copy names it: &m[1][0]. Any other value stays as it is. */
Value place_with_rows(const CallSpec *call, Value value);

/* ---- show.c ----
 * Values and calls as a student reads them: as C writes them, unless checks.c has other words. */

/* A value as a C expression or initialiser, in full: 'x', "two", {1, 2}, {.x = 1}, RED, NULL. */
const char *value_as_c(const ValueSpec *spec, Value value);

/* The same for one element or member. */
const char *element_as_c(const TypeSpec *type, const void *bytes);

/* For feedback: in checks.c's words if it has any, and with ? for a byte that was never written. */
const char *value_shown(const ValueSpec *spec, Value value);

/* The expected value of that answer, with any other right results: "4, 6 or 8". */
const char *expected_shown(const CaseView *view, size_t position);

/* The part of an actual answer that is worth showing, given all the answers of its call. */
Value shown_part(const ValueSpec *spec, const Value *answers, size_t position);

/* "returned", "wrote" or "printed". */
const char *answer_verb(const CallSpec *call, const ValueSpec *spec);

/* What checks.c says that the value means, or NULL. */
const char *value_meaning(const ValueSpec *spec, Value value);

/* "next(6723, 6)". A long argument, an address, and a buffer to be written appear by name.
 * A run is its command line: "./sort -r words.txt". */
const char *call_shown(const CaseView *view);

/* The same, with the start of its standard input, if it has any. */
const char *call_shown_with_input(const CaseView *view);

/* Whether call_shown gives only the name of that argument, though it is an input. */
bool argument_is_named(const CaseView *view, size_t parameter);

/* ---- answer_table.c ----
 * The answers to one function's calls, as a stand-in of the student's form holds them. It is a hash
 * table that keeps only the keys of the arguments:
 *
 *   AnswerTable   the head, and then a key for each slot, which is 0 if the slot is empty
 *   ids           for each slot, a ValueId for each of the call's answers
 *   pool          their values, from a multiple of 8 on
 */

typedef struct {
    uint32_t slot_count; /* 0 if there are no answers */
    uint32_t answer_count;
    uint64_t pool_at;
    uint64_t keys[];
} AnswerTable;

/* A key is the hash of the passed arguments, then of the files, then of the input that the call
 * sees. It is the same for arguments that differ only in padding, or in room that is not in use. */
uint64_t arguments_key(const CallSpec *call, const Value *arguments);

/* `files` are those that differ from files/, in any order. */
uint64_t key_with_files(uint64_t key, Value files);

/* The input follows this, without any white space that is skipped, and with a NUL for its end. */
uint64_t key_before_input(uint64_t key, bool skips_space);

/* The table of the function's own cases. It leaves out those that do not show all that the
 * reference gave. */
Text answer_table_bytes(const AssignmentCases *all, size_t function);

/* Sets a value for each of the call's answers, or returns false. That of INPUT_USED is the text
 * that the call sees and leaves. */
bool answer_table_find(const AnswerTable *table, uint64_t key, Value *answers);

/* ---- verdict.c ----
 * The closed set of verdicts, and the three checkers that lead to one. */

typedef enum {
    VERDICT_PASS,
    VERDICT_MEMORY,
    VERDICT_RESTRICTION,
    VERDICT_WRONG,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_EXITED,
    VERDICT_NOT_STARTED,
    VERDICT_MISSING,
    VERDICT_SIGNATURE,
    VERDICT_COMPILE_ERROR,
} Verdict;

typedef enum { CHECKER_NATIVE, CHECKER_SANITIZERS, CHECKER_MEMCHECK, CHECKER_COUNT } Checker;

/* These names are part of the JSON format. */
const char *verdict_name(Verdict verdict);
const char *checker_name(Checker checker);

/* The file name of the student's library as that checker loads it. */
const char *checker_library(Checker checker);

/* ---- board.c ----
 * A board of any size, as text: a character for each cell in reading order, with '.' for a free
 * one. This is what ON_BOARD is given. */

enum { FREE_CELL = '.' };

/* What all the boards of one assignment share. */
typedef struct {
    size_t rows;
    size_t columns;
    const char *marks; /* with `letters`: how BOARD= writes each mark. Both may be NULL */
    const char *letters;
} BoardShape;

BoardShape spec_board_shape(const AssignmentSpec *assignment);
size_t board_piece_count(const char *cells); /* the cells that are not free */

/* Each mark that those boards use, in the order in which they first appear. */
const char *marks_in(const Strings *boards);

/* The cells with a space for each free one. */
char *board_as_drawn(const char *cells);

/* The lines of its picture, all equally long. */
Strings board_picture(BoardShape shape, const char *cells);

/* The board as BOARD= takes it. */
char *board_name(BoardShape shape, const char *cells);

/* Reads a board as a person types it, by its letters or its marks, into cells. Underscores, slashes
 * and spaces are passed over, and a free cell may be its own number. `known` holds each mark that
 * the assignment uses, and settles their letter case. Returns NULL if the text is no such board. */
char *board_from_name(BoardShape shape, const char *known, const char *text);

enum { CELL_COUNT = 9, LINE_COUNT = 8 };

/* A tic-tac-toe position, apart from how any assignment writes it. */
typedef enum { NOBODY, FIRST_PLAYER, SECOND_PLAYER } Player;

typedef struct {
    uint8_t cells[CELL_COUNT]; /* Players, in reading order */
} Grid;

/* Positions are numbered from 0 to GRID_COUNT - 1. */
typedef uint16_t GridId;
static const GridId GRID_COUNT = 19683;

Grid grid_of(GridId id);
GridId grid_id(const Grid *grid);

typedef struct {
    const char *name;
    int cells[3];
} GridLine;

/* Three rows, three columns, two diagonals. */
extern const GridLine LINES[LINE_COUNT];

bool grid_is_reachable(const Grid *grid);
bool grid_is_unfinished(const Grid *grid); /* nobody has won, and a cell is free */

/* As board_from_name does. `letters` is indexed by Player. */
bool grid_read(const char *text, const char *letters, Grid *grid);

/* ---- board_patterns.c ---- */

typedef struct {
    const char *cells;
    bool fails;
} TriedBoard;

/* Words that finish "Every board that fails ...", such as "is won by X". They are true of every
 * one, and could hardly be so by chance. NULL if there are none. */
const char *shared_by_failures(BoardShape shape, const TriedBoard *boards, size_t count);

/* ---- why_not.c ---- */

/* Words such as "O has more pieces than X". They are true of this board and of no graded one.
 * NULL if nothing like that sets it apart. */
const char *why_not_graded(BoardShape shape, const char *cells, const Strings *graded);
