/* The model of an assignment: its functions, their types, and how each is called and judged.
 *
 * The build derives it from the stubs, assignment.ini and drivers.c, as C that is compiled into the
 * lab's library. checks.c adds to it when that is loaded. That C includes this header, so it
 * holds only the model's types. The functions on them are in lab/lab.h. */
#pragma once

#include "base/text.h"
#include "lab/include/checks.h"

enum {
    MAX_FUNCTIONS = 64,
    MOST_PARAMETERS = 16,
    MOST_ANSWERS = MOST_PARAMETERS + 3, /* the result, each buffer, the output and the files */
    MOST_MISTAKES = 8,                  /* for one function */
    MOST_VALUE_BYTES = 1 << 20,
    MOST_CASES = 10000000, /* in one assignment */
    MOST_BOARD_SIDE = 32,
};

typedef uint64_t FunctionSet; /* bit i stands for functions[i] */

typedef enum {
    TYPE_INTEGER,
    TYPE_CHARACTER,
    TYPE_ENUM,
    TYPE_TRUTH, /* any integer but 0 is true */
    TYPE_SIGN,  /* only its sign counts */
    TYPE_REAL,  /* float or double */
    TYPE_STRUCT,
    TYPE_ARRAY,
    TYPE_STRING, /* an array of char that ends at its first NUL */
    TYPE_BYTES,  /* only an adapter and a property know what it holds */
} TypeKind;

typedef struct TypeSpec TypeSpec;

typedef struct Member {
    const char *name;
    const TypeSpec *type;
    size_t offset;
    const struct Member *up_to; /* for an array: the member that says how much is in use, or NULL */
} Member;

typedef struct {
    const char *name;
    int64_t value;
} Enumerator;

struct TypeSpec {
    TypeKind kind;
    size_t size;
    const char *name; /* as C writes it: "unsigned short", "struct point". NULL for an array */
    bool is_signed;
    const TypeSpec *element; /* of an array or a string */
    const Member *members;
    const Enumerator *enumerators;
    size_t count; /* of its elements, members or enumerators */
};

typedef enum {
    BY_VALUE,
    POINTER_IN,       /* it must come back unchanged */
    POINTER_OUT,      /* it starts as junk, and is an answer */
    POINTER_IN_OUT,   /* it is an input and an answer */
    POINTER_BORROWED, /* a result that the caller does not free */
    POINTER_OWNED,    /* a result that the caller frees */
} Passing;

typedef enum {
    SHAPE_ONE,
    SHAPE_ARRAY,
    SHAPE_STRING,
    SHAPE_TEXTS, /* a run's arguments, or some files: see texts.c */
} PointerShape;

typedef enum { WHEN_ALWAYS, WHEN_RETURN_IS_NOT_0, WHEN_RETURN_IS_0 } AnswerCondition;

/* One factor of a length such as [2 * count], or that of `int m[n][n]`. */
typedef struct {
    bool is_parameter;
    size_t number;     /* the factor itself, or the index of that integer parameter */
    bool starts_index; /* it is the first factor of a dimension other than the outer one */
} Factor;

/* A parameter, a result, or what a function prints. */
typedef struct ValueSpec {
    const char *name;     /* "return" for a result, "printed" for what is printed */
    const TypeSpec *type; /* for a pointer, of one element. NULL for a void result */
    Passing passing;

    /* The rest of this group is for pointers. A string with no length has just the room it needs.
     */
    PointerShape shape;
    size_t length;                     /* in elements, if it is fixed */
    const struct ValueSpec *length_in; /* the integer parameter that holds the length, or NULL */
    bool is_up_to_return;              /* only as many elements as the result says are compared */
    AnswerCondition condition;
    bool is_in_any_order;
    const Factor *factors; /* if the length is a product. length_in is then its first parameter */
    size_t factor_count;

    bool is_optional;           /* a table leaves it out where a case has none */
    ValueWords *show, *meaning; /* from checks.c, or NULL */
} ValueSpec;

typedef enum { OUTPUT_EXACT, OUTPUT_LINES, OUTPUT_WORDS } OutputMode;

/* How what is printed is compared. docs/programs.md says what each means. */
typedef struct {
    OutputMode mode;
    bool ignores_case;
    bool has_free_prompts;
    const char *match; /* a POSIX extended expression, or NULL */
} OutputRules;

/* A way to test a function: a call of the function itself, or of one of its drivers. */
typedef struct {
    const char *name;
    const char *symbol; /* in the student's library */
    size_t function;    /* the index of the function that its cases count toward */
    ValueSpec *parameters;
    size_t parameter_count;
    ValueSpec result;
    bool prints;
    bool may_print;   /* `prints = no`: what it prints is known to be no answer */
    double tolerance; /* for reals; 0 for the default of each type */
    OutputRules output;

    /* A run is a call of main. Its first parameter is the command line, and its result the status.
     */
    bool is_run;
    bool has_exact_status;

    /* Each adds a last parameter, in this order, which is not passed: see passed_count. */
    bool has_input;
    bool has_files;

    /* The adapter passes each integer as a long, since a student may declare `int` where the header
     * says `char`, and it stores an integer result as a long. One that the build has written reads
     * integer argument i from integers[i], which is quicker than from argument[i]. */
    CallAdapter *adapter;
    bool is_adapter_handwritten;
    PropertyCheck *property; /* NULL if the tables hold the answers */

    const char *driver_source; /* NULL unless it is a driver */
    FunctionSet driver_calls;  /* the assignment's functions that the driver uses */
    const char *problem; /* why it cannot be a case, for the instructor. NULL if it can be one */

    /* lab_load lists the answers: the result, each buffer written, how far it reads, what is
     * printed, and the files that are changed. */
    const ValueSpec *answers[MOST_ANSWERS];
    size_t answer_count;
} CallSpec;

typedef struct {
    const char *name;
    bool is_given;        /* the stubs hold it whole: it earns nothing, and can cost points */
    bool has_no_stand_in; /* the reference's could not share the student's structs or variables */
    FunctionSet in_stand_in; /* the reference's functions that its stand-in holds */
    bool stand_in_uses_heap; /* it allocates or frees */
    const KnownMistake *mistakes[MOST_MISTAKES];
    size_t mistake_count;
} FunctionSpec;

typedef struct {
    bool forbids_all_calls;      /* to the C library */
    const char *forbidden_calls; /* names with spaces between them, or NULL */
    const char *allowed_calls;   /* likewise: the exceptions to forbids_all_calls */
    bool forbids_globals;
    bool forbids_variables;    /* but for those that the stub declares */
    size_t static_bytes;       /* the most constant and static data allowed; 0 for no limit */
    const char *compile_flags; /* the course's own, with spaces between them, or NULL */
} Restrictions;

typedef struct {
    const char *name;
    int position;            /* in a report, lower ones come first, and equal ones go by name */
    FunctionSpec *functions; /* in grading order: the header's, then any main, then its parts */
    size_t function_count;
    CallSpec *calls; /* calls[i] is that of functions[i] itself, and the drivers follow */
    size_t call_count;
    Restrictions restrictions;
    size_t reference_static_bytes; /* how much constant and static data the reference has */
    const char *driver_includes;   /* the lines of drivers.c that include the C library, or NULL */
    const char *given; /* what `given =` lists, with spaces between the names; or NULL */

    size_t board_rows, board_columns;
    const char *board_marks, *board_letters; /* see BOARD_LETTERS; NULL if the marks name a board */

    /* Why it cannot be graded, as "file:line: what to do", or NULL. One assignment's mistake must
     * not stop the others, so this is reported only when it is used. */
    const char *problem;
} AssignmentSpec;

/* What a lab's library exports, as tttgrade_lab. It may use the names in lab/interface.list.
 * Raise LAB_INTERFACE with any change to those, to the types here, or to lab/include/checks.h. */
enum { LAB_INTERFACE = 2 };

typedef struct {
    int interface;
    AssignmentSpec *assignment;
    void (*make_checks)(void); /* or NULL */
    bool is_loaded;
} LabExport;

/* What a stand-in of the student's form calls. `table` is an AnswerTable. `passed` holds each
 * pointer argument itself, and the address of each other. It does not return if it has no answer.
 */
void tttgrade_look_up(const CallSpec *spec, const void *table, void *const *passed, void *result);
