/* What the files of submission/ share. */
#pragma once

#include "submission/submission.h"

static inline void add_words(Strings *strings, const char *words) {
    strings_add_all(strings, strings_split(words, " "));
}

static inline bool is_graded(const Build *build, const char *name) {
    return strings_contain(&build->graded, name);
}

/* A definition's result, name and parameters, on one line. */
static inline const char *head_of(const Outline *outline, const Definition *definition) {
    return outline_words(outline, definition->start, definition->head_end);
}

/* The definition of that name in the file of that place, or NULL. */
static inline const Definition *definition_at(Place place, const char *name) {
    return place.file ? outline_find(&place.file->outline, name) : NULL;
}

/* ---- sources.c ---- */

/* All the files that are handed out for the assignment, but for the tests, and for main.c in a lab
 * that has no runs. */
SourceFiles stub_files(const AssignmentSpec *assignment);

/* Whether the text defines that function, and not as static. */
bool defines_global(const Outline *outline, const char *name);

/* The functions of the assignment's header of which that is true. None in a header. */
FunctionSet exported_by(const SourceFile *file, const AssignmentSpec *assignment);

/* ---- given_main.c ---- */

/* Whether the file, which defines main, holds a changed copy of the program that was given. */
bool changes_given_program(const SourceFile *file, const AssignmentSpec *assignment);

/* ---- compile/compiler.c ---- */

enum {
    COMPILER_SECONDS = 10,
    COMPILED_MEGABYTES = 16,  /* in each file that it writes */
    COMPILER_MEGABYTES = 380, /* of data. Each of two that run at once gets half */
};

/* How many compilers share the memory. */
typedef enum { RUNS_ALONE = 1, ONE_OF_TWO = 2 } Sharing;

/* A compiler that is running. */
typedef struct {
    pid_t process;
    int output;
    const Submission *files;
} Compiling;

/* compiler_run in two steps. */
Compiling compiler_start(const char *folder, const Strings *arguments, const Submission *files,
                         Sharing sharing);
Compiled compiler_finish(Compiling compiling);

/* Faults unless an empty file compiles and links, so that a broken tool or a full disk is never
 * taken for the student's error. */
void compiler_check(void);

/* ---- compile/working_copy.c ---- */

enum { MOST_UNITS = MAX_FUNCTIONS + 16 };

/* Starts a build in that folder of the workspace, with no units yet. */
Build *build_begin(const Submission *submission, const AssignmentSpec *assignment,
                   const char *folder);

/* Whether one of build->files is the assignment's own, and was not handed in. */
bool is_given_file(const SourceFile *file);

bool is_unit(const Build *build, const SourceFile *file);

/* The offset that a diagnostic points to in its file's current text, and the function around that
 * offset or NULL. */
size_t offset_of(const Build *build, const Diagnostic *diagnostic);
const Definition *function_around(const Build *build, const Diagnostic *diagnostic);

/* A copy of build->current, which later edits leave as it is. */
Outline *build_snapshot(const Build *build);

/* Edits the copy, as outline_replace does. It does nothing once the edits have taken too much
 * memory. */
void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *replacement);
bool build_has_too_many_edits(const Build *build);

/* The name of the unit's object in a build's folder. */
const char *unit_object_name(const Build *build, const Unit *unit, Checker checker);

/* The flags by which a compile finds the student's headers. */
Strings header_folders(const Build *build);

/* Makes the unit's object for that checker. */
Compiled unit_compile(const Build *build, const Unit *unit, Checker checker);

/* Starts to, as one of two, with `more` flags and from the copy of the files in that folder. */
Compiling unit_start(const Build *build, const Unit *unit, Checker checker, const char *folder,
                     const char *more);

/* ---- compile/fix_up.c, leave_out.c, warnings.c and returns.c ---- */

/* Changes the copy or the unit's flags to get past the first error. Returns false, with nothing
 * changed, if no fix-up does. */
bool fix_up(Build *build, Unit *unit, const Compiled *failed);

/* Cuts out the function or declaration that holds the error, and records a CompileError. Returns
 * false if there is nothing to cut. */
bool leave_out(Build *build, const Unit *unit, const Diagnostic *error);

/* Adds to build->warnings, after the unit has compiled. */
void collect_warnings(Build *build, const Unit *unit, const Compiled *compiled);

/* Returns true if it edited anything. */
bool mark_missing_returns(Build *build, const Compiled *compiled);

/* ---- compile/link.c ---- */

/* What the student's objects use and do not define. */
Strings build_outside_names(const Build *build);

/* Makes the build's libraries in its folder. Returns false if that fails. */
bool link_libraries(const Build *build);

/* Links them again if drivers need a bridge to any of the `runnable` functions, and returns whether
 * it did. The debug information is the stubs' and the student's. */
bool add_bridges(Build *build, FunctionSet runnable, const DebugInfo *expected,
                 const DebugInfo *found);

/* ---- analyse/restrictions.c ---- */

/* The name by which the source calls that symbol: "scanf" for "__isoc99_scanf". */
const char *written_name(const char *symbol);

/* Fills in each function's violations, and the loose ones. */
void find_violations(Analysis *analysis, const DebugInfo *stubs);

/* Adds each to the violations of the functions that it lies in, or else to the loose rejections. */
void charge_rejections(Analysis *analysis, Diagnostics rejections);
