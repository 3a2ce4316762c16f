/* Kept for assignments of version 1.0: each adds a file to harness/assignments/ that fills in one
 * Assignment, with a row for each function. model/rows.c turns it into the model that the grader
 * works with. A new assignment needs none of this: see docs/instructors.md. */
#pragma once

#include "contract/call.h"
#include "contract/function_set.h"
#include "contract/grid.h"

enum { MAX_PARAMETERS = MAX_BUFFERS + MAX_NUMBERS, MAX_SLIPS = 3 };

typedef enum {
    KIND_BYTES,  /* a struct, or an array passed by pointer */
    KIND_STRING, /* the same, ending in a NUL; feedback points at the first wrong byte */
    KIND_NUMBER, /* an integer or character, in its low `size` bytes */
    KIND_TRUTH,  /* a bool: any integer but 0 is true */
} Kind;

/* A type of parameter or result. A value is `size` bytes as C holds them. */
typedef struct {
    Kind kind;
    size_t size;
    const char *notation; /* how a table writes it, for the message about a bad cell */
    bool (*read)(const char *cell, void *value);
    char *(*write)(const void *value);                /* as in a table */
    char *(*show)(const void *value);                 /* as in C, for feedback */
    void (*from_grid)(const Grid *grid, void *value); /* for a form of the board */
    const char *(*meaning)(const void *value);        /* optional: "X has won", or NULL */
} Type;

typedef enum {
    ROLE_BOARD,         /* the row's board, which must come back unchanged */
    ROLE_CHANGED_BOARD, /* the row's board, which the function changes: that is its answer */
    ROLE_ARGUMENT,      /* a number from the column's heading */
    ROLE_OUTPUT,        /* junk, which the function overwrites with its answer */
} Role;

typedef struct {
    const char *name;
    const Type *type;
    Role role;
} Parameter;

/* A well-known misreading of a contract. It is named when it explains every case. */
typedef struct {
    const char *explanation;
    bool is_lenient;                      /* the lenient reading accepts it */
    void (*restate_numbers)(int32_t *);   /* optional: the integer parameters as it wants them */
    void (*restate_buffer)(void *);       /* optional: the same for the first pointer parameter */
    bool swaps_buffers;                   /* it wants the two pointers the other way round */
    bool (*restate_answer)(void *answer); /* optional: false if the answer is not of its kind */
} Slip;

/* One call, for a function that is checked by property. */
typedef struct {
    GridId board;
    const int32_t *number;
    const void *answer;
    const char *printed; /* if the function `prints` */
    size_t printed_size;
} Observation;

/* Checks a whole run. Sets reasons[i] to a sentence for each call that is wrong. Returns a
 * sentence if the calls are wrong together, though each could be right, and otherwise NULL. */
typedef const char *Property(const Observation *calls, size_t count, const char **reasons);

/* The boards that `make cases` gives a function. */
typedef enum { BOARDS_NONE, BOARDS_ALL, BOARDS_REACHABLE, BOARDS_UNFINISHED } Boards;

/* One call made many times, for a function that is checked by property. */
typedef struct {
    const char *board; /* or "none" */
    const char *arguments;
    int times;
} Repeat;

typedef struct {
    const char *name;
    Adapter *call;
    const Type *result; /* NULL for void */
    Parameter parameters[MAX_PARAMETERS + 1];
    Boards boards;
    const char *const *arguments; /* a column each, such as "0 x"; ends in NULL */
    const Repeat *repeats;        /* ends in {0} */
    Property *property;           /* NULL if the tables hold the answers */
    const Slip *slips[MAX_SLIPS + 1];
    const char *own_variables; /* under the restrictions, the only ones that it may declare */
    bool is_given;             /* the stubs hold it whole: it earns nothing, and can cost points */
    bool prints;               /* what it prints is its answer */
    bool accepts_null;         /* "none" is a board for it: all bytes 0, for the adapter to see */
} Function;

typedef struct {
    const char *name;
    int position;              /* among the assignments in a report */
    const char *letters;       /* a board on the command line, indexed by Player */
    const char *drawn;         /* a board in a drawing, indexed by Player */
    bool has_restrictions;     /* no library function, no new variable */
    const Function *functions; /* in grading order */
    size_t function_count;
} Assignment;

void assignment_register(const Assignment *assignment);
#define REGISTER_ASSIGNMENT(assignment)                                                            \
    __attribute__((constructor(1000))) static void register_assignment(void) {                     \
        assignment_register(&(assignment));                                                        \
    }

size_t assignment_count(void);
const Assignment *assignment_at(size_t index);
const Assignment *assignment_named(const char *name); /* or NULL */
size_t assignment_index(const Assignment *assignment);

/* The function's index, or -1. */
int function_index(const Assignment *assignment, const char *name);
Strings function_names(const Assignment *assignment, FunctionSet set);
FunctionSet all_functions(const Assignment *assignment);
FunctionSet student_functions(const Assignment *assignment);

/* Where a call's values lie in its two records. An input is the integer parameters as int32_t, and
 * then each buffer that is not junk. An answer is a byte of flags, the result, and each buffer. */
typedef struct {
    size_t input_size, answer_size;
    size_t number_count, buffer_count;
    struct {
        size_t input_at, answer_at;
    } parameters[MAX_PARAMETERS];
    size_t parameter_count;
    const Type *graded;           /* the result, or else the buffer written; NULL if neither */
    const Parameter *graded_into; /* that buffer, or NULL */
    size_t graded_at, graded_size;
} Layout;

enum { FLAGS_AT = 0, RESULT_AT = 1 };

Layout layout_of(const Function *function);
bool is_buffer(const Type *type);

/* The index of a parameter that the call changed and may only read, or -1. */
int changed_input(const Function *function, const Layout *layout, const uint8_t *input,
                  const uint8_t *answer);
