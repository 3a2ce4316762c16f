/* What the steps of describing a lab share. */
#pragma once

#include "author/internal.h"

/* ---- declaration.c ---- */

/* A declaration is a set of these. */
typedef enum {
    WORD_IN = 1 << 0, /* `inout` is this and the next */
    WORD_OUT = 1 << 1,
    WORD_OWNED = 1 << 2,
    WORD_BORROWED = 1 << 3,
    WORD_STRING = 1 << 4,
    WORD_BYTES = 1 << 5,
    WORD_NUMBER = 1 << 6,
    WORD_TRUTH = 1 << 7,
    WORD_SIGN = 1 << 8,
    WORD_LENGTH = 1 << 9, /* [3], [count] or [2 * count] */
    WORD_UP_TO = 1 << 10,
    WORD_WHEN = 1 << 11,
    WORD_ANY_ORDER = 1 << 12,
} DeclarationWord;

typedef struct {
    unsigned words;    /* 0 if nothing is declared */
    Strings factors;   /* of the length, as they are typed */
    const char *up_to; /* the name after `up to` */
    AnswerCondition condition;
    int line;
} Declaration;

/* A mistake is noted in `settings`. */
Declaration declaration_parse(Settings *settings, const IniLine *setting);

static inline bool declares(const Declaration *declaration, unsigned any_of_words) {
    return (declaration->words & any_of_words) != 0;
}

/* Notes a mistake if the declaration has any word but those allowed. `subject` is what it declares:
 * "a result that is an integer". */
void allow_only(Settings *settings, const Declaration *declaration, unsigned allowed,
                const char *subject);

/* ---- assignment.c ---- */

/* A function of the header, or a driver, with what assignment.ini says of it. */
typedef struct {
    const CFunction *function;
    Prototype prototype;
    Declaration parameters[MOST_PARAMETERS];
    Declaration result;
    int output_line; /* the last in its own section that says how its output is compared, or 0 */
} Callable;

/* What assignment.ini says of one member, in a section [struct NAME]. */
typedef struct {
    const char *struct_name;
    const char *member;
    Declaration declaration;
} MemberDeclaration;

struct Description {
    AssignmentSpec spec;      /* each step fills in what it knows */
    LIST(Callable) callables; /* one for each of its calls */
    DebugInfo stubs;
    DebugInfo drivers;        /* empty if there are none */
    Strings students_structs; /* those whose members each student chooses */
    Settings *settings;
    LIST(MemberDeclaration) members;
    const Lab *lab; /* whose header has the constants. With NULL there are none */
    Map constants;  /* the value of each that has been asked for */
};

void add_callable(Description *description, const DebugInfo *library, Prototype prototype,
                  CallSpec call);

/* Those of a line of compile_flags. */
Strings flags_in(const IniLine *setting);

/* ---- course_flags.c ---- */

/* Gives up unless the compiler knows the lab's compile_flags, and they reject neither the reference
 * nor the stubs. */
void require_sound_flags(const Description *description, const Lab *lab);

/* ---- stand_ins.c ----
 * The reference is compiled, in the lab's work folder. */

void build_stand_ins(const Lab *lab, Strings functions, const DebugInfo *reference);

/* Notes what each stand-in holds, which would be unsound, and how much data the reference has. */
void describe_stand_ins(Description *description, const Lab *lab, const DebugInfo *reference);

/* The index of the brace that opens the definition, or the number of tokens. */
size_t opening_brace(const Outline *file, const CStruct *definition);

/* ---- drivers.c ---- */

/* Adds the drivers, if the lab has any. It needs `students_structs`. */
void describe_drivers(Description *description, const Lab *lab);

/* ---- lengths.c ---- */

/* Reads the list of parameters that this parenthesis opens. */
WrittenParameters written_parameters(const Outline *outline, size_t open);

typedef LIST(Factor) Factors;

/* None if no length is declared. A mistake is noted in the settings. */
Factors declared_length(Description *description, const Callable *callable,
                        const Declaration *declaration);

/* One dimension of a parameter, where 0 is the outer one. None unless the prototype gives it as a
 * product of constants and integer parameters. */
Factors written_length(Description *description, const Callable *callable, size_t parameter,
                       size_t dimension);

size_t constant_part(Factors factors); /* their product, up to just past the limit of a value */
const Factor *first_parameter(Factors factors); /* or NULL */

/* ---- signature.c ---- */

/* Sets the parameters and the result of that call. A declaration that does not fit its C type is a
 * mistake in the settings. A type that cannot be graded, or not without a declaration, is the
 * call's problem. */
void describe_signature(Description *description, size_t index);

/* ---- types.c ---- */

/* Either a type, or the rest of a sentence that begins with the value's name. */
typedef struct {
    const TypeSpec *type;
    const char *problem;
} Converted;

/* `words` is the declaration's reading of the innermost element, such as WORD_STRING. */
Converted convert_type(const Description *description, const CType *type, unsigned words);

/* The same for a value that is passed or returned as it is, and not through a pointer. */
Converted convert_by_value(const Description *description, const CType *type, unsigned words);

/* Checks a member's declaration against the struct, and adds it to the description. */
void declare_member(Description *description, const IniLine *setting, const char *struct_name,
                    const CStruct *definition);

/* The words that can say how to read an array of that type, or a pointer to it. */
unsigned words_for_elements(const CType *type);

/* The end of a problem's sentence when no declaration can help. */
#define USE_A_DRIVER "Test the function through a driver in drivers.c that answers in plain types."
