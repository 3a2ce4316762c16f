/* Finds a student's files, compiles them, and learns what can be known without running them.
 *
 *   read.c                  reads the files that were handed in
 *   sources.c               chooses an assignment's among them
 *   given_main.c            decides whether a main that was given is run
 *   compile/compiler.c      runs the compiler, and reads what it printed
 *   compile/working_copy.c  keeps the copy that is edited and compiled
 *   compile/build.c         compiles file after file, getting past each error
 *   compile/fix_up.c        ... by an edit or a flag, if the error is no function's fault
 *   compile/leave_out.c     ... or else by cutting out what holds it
 *   compile/warnings.c      collects the warnings, and remarks on misleading lines
 *   compile/returns.c       makes a missing return show at run time
 *   compile/rejections.c    finds the lines that the course's own flags reject
 *   compile/link.c          links the libraries that the probe loads
 *   analyse/analysis.c      compares each compiled function with its stub
 *   analyse/signature.c     decides whether it can be called as the stub can
 *   analyse/restrictions.c  finds the calls, variables and data that are forbidden
 *
 * No edit ever moves a line, so each line number holds for the files as they were handed in. */
#pragma once

#include "binary/binary.h"

/* ---- read.c ---- */

enum { MOST_ENTRIES = 10000 }; /* files and folders in one submission */

typedef struct {
    const char *folder; /* that the names are relative to, as the user wrote it */
    SourceFiles files;
    Strings passed_over; /* a sentence for each file that might have been meant as source */
} Submission;

/* Reads a C file and the headers beside it, or a folder. Refuses one that is past the limits. */
Submission submission_read(const char *path);

bool is_source_name(const char *name);

/* ---- sources.c ---- */

/* Some of a submission's files. */
typedef struct {
    LIST(const SourceFile *);
    Strings notes; /* on files that were passed over */
    bool has_main; /* one of them holds the main that is run */
} Sources;

/* How much it takes to count as an attempt. One function called `next` may be another program's. */
typedef enum { TWO_FUNCTIONS, ONE_FUNCTION, ANY_MENTION } AttemptThreshold;

/* The files that define the assignment's functions, the main one first. Where several define one
 * function, the first counts. Refuses two that clash. */
Sources sources_of(const Submission *submission, const AssignmentSpec *assignment,
                   AttemptThreshold enough);

/* Adds the program's file even if its main is given, and has not been changed. */
void sources_add_any_main(Sources *sources, const Submission *submission,
                          const AssignmentSpec *assignment);

/* A sentence on why sources_of found nothing. */
const char *why_no_sources(const Submission *submission, const char *assignment_names);

/* How many of the assignment's functions the file names. */
size_t functions_mentioned(const SourceFile *file, const AssignmentSpec *assignment);

/* The assignment's file as it is handed out: `ending` is "c" or "h". It may be empty if the
 * assignment has a problem, or is a program with no header. */
Text stub_text(const AssignmentSpec *assignment, const char *ending);

/* ---- compile/compiler.c ---- */

typedef struct {
    Place place;
    int column; /* in bytes, from 1; 0 if it is not known */
    bool is_error;
    const char *message; /* printable */
    Place earlier;       /* of the previous declaration or definition that a note points to */
    int earlier_column;
    const char *note; /* the compiler's first other note on it, or NULL */

    /* From warnings.c: what the line really does, in plain words, or NULL. */
    const char *remark;
    bool is_remark; /* no compiler warned of the line, and the message is only that remark */
} Diagnostic;

typedef LIST(Diagnostic) Diagnostics;

/* What came of running the compiler. */
typedef struct {
    bool worked;
    bool ran_out_of_time;
    LIST(Diagnostic) diagnostics;
    size_t error_count;
    const Diagnostic *first_error; /* NULL if no error has a place */
    const char *output;            /* the start of what it printed */
} Compiled;

/* The compiler that built the grader, and so the only one whose output matches its stubs. NULL if
 * it is not installed. */
const char *compiler_path(void);

/* The words of the runtime file KIND.flags. */
Strings compiler_flags(const char *kind);

/* Runs it in that folder of the workspace, while no other compiler runs. The places of its
 * diagnostics are among `files`. */
Compiled compiler_run(const char *folder, const Strings *arguments, const Submission *files);

/* Fills in the diagnostics, whose places are among `files`, from what gcc or clang printed. It
 * splits `output` in place, since that may be a megabyte in each of many rounds. */
void diagnostics_read(Compiled *compiled, char *output, const Submission *files);

/* The CPU time that the compilers have used so far. */
double compiler_seconds_used(void);

/* Whether the message holds these words. says_any takes several, with | between them. */
bool says(const Diagnostic *diagnostic, const char *words);
bool says_any(const Diagnostic *diagnostic, const char *alternatives);

/* The text between the message's first pair of quotes if index is 0, its second if 1, and so on.
 * NULL if it has no such pair. */
const char *quoted_in(const char *message, size_t index);

/* Whether the error is that one name is declared twice, in ways that do not agree. */
bool is_clash(const Diagnostic *error);

/* ---- compile/working_copy.c ---- */

/* One .c file to compile. */
typedef struct {
    const SourceFile *file;
    Strings flags;           /* that fix-ups have added */
    unsigned fix_ups_tried;  /* a bit for each fix-up that is tried only once */
    FunctionSet moved_aside; /* or tried; see AS_WRITTEN */
    FunctionSet redeclared;  /* whose earlier declaration has been replaced */
    bool repeats_functions;  /* of an earlier unit, which are left out here */
    const Outline *texts;    /* each file as it first compiled. Kept only for compile_flags */
} Unit;

/* An edit that the compiler has confirmed: with it, the error is gone. */
typedef struct {
    const char *kind;  /* the same for the same kind of mistake: "missing-semicolon" */
    const char *words; /* what C wants there, for the student */
    Place place;
    int column; /* 0 if the edit works in several columns */
} Repair;

/* The kind of the repair that puts the assignment's header back as it was handed out. */
#define CHANGED_HEADER "changed-header"

/* Something that does not compile, and was left out. */
typedef struct CompileError {
    const char *function; /* NULL for a line outside every function */
    Place place;          /* of that function */
    Diagnostic error;
    LIST(Repair) repairs; /* in the order in which they were made; none if no edit helped */
    /* The earlier error for which a declaration that this code needs was left out, or NULL. */
    const struct CompileError *follows;

    /* How to see the error again. `texts` is NULL if that is not known. */
    const Outline *texts; /* each file as it was then compiled */
    Unit unit;
} CompileError;

typedef struct {
    const AssignmentSpec *assignment;
    Strings graded; /* the names of its functions, without the parts or a main that is not run */
    const char *folder;      /* within the workspace */
    Submission files;        /* as handed in, then those handed out, and last the given header */
    Outline *current;        /* each of them as it is compiled */
    size_t edit_count;       /* made to them so far */
    size_t edited_bytes;     /* the memory that those edits took */
    bool lacks_header;       /* another header stands in for one that the files include */
    FunctionSet were_static; /* and are global in the copy */
    Unit *units;
    size_t unit_count;

    LIST(CompileError) compile_errors;
    /* Where a definition differs from the student's own declaration. The message is its name. */
    LIST(Diagnostic) mismatches;
    LIST(Diagnostic) warnings; /* at most one for each line */
    Strings notes;
    const CompileError *failure; /* NULL unless nothing could be built */

    Program program;   /* what the units' objects hold */
    bool is_sanitized; /* that library was built too */
    Strings bridged;   /* the functions that drivers call through a bridge; see link.c */
} Build;

/* Ends the name of a definition that was moved aside, because callers that follow the contract
 * could not call it. */
#define AS_WRITTEN "__as_written"

/* The index of the graded function that has this name in C, or -1. */
int graded_index(const Build *build, const char *name);

/* The assignment's own header, as it is handed out. */
const SourceFile *given_header(const Build *build);

/* The text of one of build->files as it is compiled. */
const Outline *build_outline(const Build *build, const SourceFile *file);

/* Writes a file where a compile in that folder finds it. The second writes one for each file. */
void build_write_source(const char *folder, const SourceFile *file, const char *text, size_t size);
void build_write_sources(const Build *build, const char *folder, const Outline *texts);

/* Why the function of that name was left out, or NULL if it was not. */
const CompileError *compile_error_of(const Build *build, const char *name);

/* Where its repair is, or else where the compiler noticed it. */
Place compile_error_place(const CompileError *error);

/* The arguments that compile the unit, with `more` flags after the usual ones. They are for a run
 * in source_folder(folder), where `folder` holds a copy of the build's files. */
Strings unit_arguments(const Build *build, const Unit *unit, Checker checker, const char *more);
const char *source_folder(const char *folder);

/* The absolute path of the unit's object. */
const char *build_object(const Build *build, const Unit *unit, Checker checker);

/* ---- compile/build.c ---- */

/* Compiles `sources`, which are among the submission's files, into a plain and perhaps a sanitized
 * library, leaving out only what does not compile. It needs a workspace. */
Build *build_sources(const Submission *submission, const AssignmentSpec *assignment,
                     Sources sources, bool with_sanitizers);

/* ---- compile/rejections.c ----
 * For an assignment that has compile_flags. */

/* What gcc and clang say of a comment that starts with two slashes, where the standard has none. */
#define NO_LINE_COMMENTS "C++ style comments|// comments are not allowed"

/* Those flags, with the few that make each compiler read and report alike. */
Strings course_flags(const AssignmentSpec *assignment);

/* The text with spaces for each solution marker that starts with two slashes. */
char *without_markers(const Outline *outline);

/* Whether it says only that something is never used. */
bool is_about_disuse(const Diagnostic *diagnostic);

/* The errors that the flags bring to the student's own code, at most one for each line. If the
 * compiler cannot tell, the build gets a note. */
Diagnostics build_rejections(Build *build);

/* ---- compile/link.c ---- */

/* Whether something other than the student's files will define this name. */
bool is_supplied(const Build *build, const char *name);

/* What the student's objects use, and neither define nor are supplied with. */
Strings build_undefined_names(const Build *build);

/* The assignment's functions that its drivers call. */
FunctionSet called_by_drivers(const AssignmentSpec *assignment);

typedef struct {
    const SourceFile *file; /* one of build->files */
    Text text;
} ChangedFile;

/* For an experiment: compiles the build with these texts in place of the current ones, with no
 * warnings and no debug information, and links checker_library(checker) into that folder of the
 * workspace. Nothing is fixed up or left out. The build must have no failure. Two of these may run
 * at once. */
Compiled build_variant(const Build *build, const char *folder, const ChangedFile *files,
                       size_t count, Checker checker);

/* ---- analyse/signature.c ---- */

/* From the best to the worst. */
typedef enum {
    SIGNATURE_SAME,
    SIGNATURE_HARMLESS, /* other types, which can be called all the same */
    SIGNATURE_DIFFERENT,
    SIGNATURE_SWAPPED, /* different, and right if two parameters change places */
    SIGNATURE_STRUCT,  /* a struct, union or enum that it uses has been changed */
} SignatureMatch;

typedef struct {
    SignatureMatch match;
    size_t result_size; /* as the student declares it; 0 if no result is wanted */
    bool result_is_signed;
    const char *difference;      /* for SIGNATURE_DIFFERENT: a sentence on the first one */
    const char *expected_struct; /* these three are for SIGNATURE_STRUCT */
    const char *found_struct;
    Place found_struct_place;
} Signature;

/* ---- analyse/analysis.c ---- */

typedef enum {
    USE_CALL,
    USE_VARIABLE, /* any variable that the stub does not declare */
    USE_GLOBAL,   /* where only variables outside functions are forbidden */
    USE_DATA,     /* constant or static data that takes the submission past its limit */
    USE_REJECTED, /* a line that the course's compile_flags reject */
} UseKind;

/* A place where the code uses something. The name is NULL if there is no such place. */
typedef struct {
    const char *name; /* "" for data that has none */
    Place place;
    UseKind kind;
    size_t bytes;                /* for USE_DATA */
    const Diagnostic *rejection; /* for USE_REJECTED, whose name is its message */
} Use;

/* What the text or the other functions show about one that is missing. Each may be NULL. */
typedef struct {
    const char *outer;     /* the function inside which it is defined */
    const char *lookalike; /* a function of another name that has its parameters and result */
    bool is_commented_out;
} Absence;

typedef struct {
    Verdict not_runnable; /* why it cannot be run; VERDICT_PASS if it can */
    Place place;
    const CompileError *compile_error; /* its own, or a helper's */
    Use undefined;                     /* a name that it uses and nothing defines */
    const char *near_name; /* what a missing function seems to be called, or its own if static */
    Absence absence;
    Signature signature;
    const char *expected_head;
    const char *found_head;
    const char *stub_code; /* its whole definition as it was handed out, or NULL */

    FunctionSet calls;     /* the assignment's functions that it calls, directly or not */
    Strings own_code;      /* itself, and the helpers of the student's own that it uses */
    Strings library_calls; /* by that code */
    Use input_call;        /* the first call by that code that may read standard input */
    Use *violations;       /* of the restrictions */
    size_t violation_count;
    bool is_stub;       /* its own code is what was handed out */
    bool has_stub_text; /* and so is its text, comments and layout aside */
    uint64_t hash;      /* of all the code and data that it can reach */
} FunctionAnalysis;

typedef struct {
    const Build *build;
    DebugInfo debug;
    FunctionAnalysis functions[MAX_FUNCTIONS];
    LIST(Use) loose_violations;   /* that no student's function is charged with */
    Diagnostics loose_rejections; /* likewise. They cost the deduction for `compile` */

    size_t static_bytes;      /* of the constant and static data that its functions use */
    const char *table_remark; /* for the instructor, if that is far more than the reference's */

    /* The same for solutions that compile to the same code, whatever their names, order, comments
     * and layout. NULL if none of the student's functions has been written. */
    const char *fingerprint;
} Analysis;

/* It may link the build's libraries again, with bridges. */
Analysis *analyse_build(Build *build);

/* ---- analyse/restrictions.c ----
 * What the C library's symbols stand for. */

/* Whether it is one of the C library's functions for the heap, or the probe's wrapper of one. */
bool allocates_or_frees(const char *symbol);

/* Whether a reference to that symbol may read standard input. */
bool may_read_input(const char *symbol);

/* False only for the most usual ones, which give no block or one that the probe counts. */
bool may_allocate_uncounted(const char *symbol);

/* ---- For the tests ---- */

/* Compiles one file to learn its errors and warnings, and links nothing. */
Build *build_one_file(const Submission *submission, const AssignmentSpec *assignment,
                      const SourceFile *file);

/* A remark says only what the line does, which is true whether or not that is the bug. */
typedef struct {
    const char *pattern; /* see c/c.h */
    const char *words;   /* a template for the pattern's match */
    const char *sample;  /* statements that it is made on; the tests run each */
} Remark;

extern const Remark REMARKS[];
extern const size_t REMARK_COUNT;

/* If `owns_structs`, any struct behind a pointer is the student's to define. */
Signature signature_compare(const CFunction *expected, const CFunction *found, bool owns_structs);
