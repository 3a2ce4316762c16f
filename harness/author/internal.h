/* What the parts of author/ share. */
#pragma once

#include "author/author.h"

#define TEMPLATES "harness/author/templates"

/* ---- items.c ---- */

typedef LIST(Item) Items;

/* The text of a file in any encoding, and its outline. Both are empty if there is no such file. */
const char *decoded_file(const char *path);
Outline *outline_of_file(const char *path);

/* The files that exist, and those that they include, directly or not, from beside them or else from
 * `other_folder`, which may be NULL. A file that is included comes before the one that includes it.
 */
Strings with_included_files(Strings paths, const char *other_folder);

void items_add(Items *items, const Outline *file, const char *path);
const char *item_text(const Item *item);

/* For each item, whether it has one of the names, or is used by one that has, directly or not. */
const bool *items_used(Items items, Strings names);

Program program_of(const char *object);
Program reference_and_drivers(const Lab *lab, const AssignmentSpec *spec); /* once compiled */

/* Whether that function uses the node, directly or not. It does not look inside the `stops`. */
bool leads_to(const Program *program, const char *function, const Node *target, Strings stops);

FunctionSet functions_among(const AssignmentSpec *spec, Strings names);

/* ---- runs.c ---- */

/* The C library's ways to get at a case's files. */
#define FILE_CALLS "fopen freopen tmpfile mkstemp open creat stat lstat access remove unlink rename"

typedef struct {
    bool has_runs;    /* by RUN, or in inputs/ */
    bool has_input;   /* by ON_INPUT */
    Prototypes parts; /* each at its first PART */
    Strings files;    /* that were read for this */
} LabRuns;

LabRuns lab_runs(const Lab *lab);
Strings lab_input_files(const Lab *lab); /* the paths of the .in files */
Strings reference_sources(const Lab *lab);

/* ---- stubs/ ---- */

/* Takes markers in any comment style, letter case and spacing. Gives up on one that is unmatched,
 * nested, misspelt or out of place, because the solution could then stay in the stub. */
Solutions find_solutions(const char *path, const Outline *file);

bool is_cut(const CutFile *file, size_t token);

/* Whether a file of that name in a reference is cut, and handed out. */
bool is_source_file(const char *name);

/* Gives up on a helper, table or macro that has no markers and that only solutions use, unless
 * `given` lists it. */
void require_marked_helpers(const CutLab *cut, const AssignmentSpec *spec);

/* ---- describe/ ---- */

extern const Recipe FROM_THE_REFERENCE;

/* The functions that are graded, in order, and then any main and its parts. One that only the
 * reference's header declares is not. Their places are in that header, since it is the file which
 * the instructor edits. */
Prototypes lab_prototypes(const Lab *lab);

/* How a wrapper can declare a value of that type: "void *" for any pointer, or else its name. */
const char *wrapper_type(const CType *type);

/* The parameter list of a wrapper for that function, and the arguments that pass them on. The
 * parameters are called tttgrade_0, tttgrade_1 and so on, so that they hide no name of the lab. */
const char *wrapper_parameters(const CFunction *function);
const char *wrapper_arguments(const CFunction *function);

/* ---- cases.c ---- */

/* The command that grades a submission on the tables in that folder. More options may follow. */
Strings grader_command(const Lab *lab, const char *submission, const char *cases);

/* Gives up with the grader's report, and then `advice`, unless the reference earns full marks. */
void require_full_marks(const Lab *lab, const char *advice);

/* Writes or removes the built lab's file `stale`, by which the grader refuses its own tables. */
void mark_stale_tables(const Lab *lab);

/* Gives up on tables that are out of date. Those of an earlier release have no checksums, so the
 * reference is graded on them. */
void require_fresh_tables(const Lab *lab);

/* The commands, here and in pack/, are given the labs that ONLY names, built and up to date. With
 * `only_checks` they change nothing, and fail if a file would change. */
ExitStatus run_cases(Labs labs, bool only_checks);

/* ---- pack/ ---- */

ExitStatus run_stubs(Labs labs, bool only_checks);
ExitStatus run_handout(Labs labs, const char *stand_ins);
ExitStatus run_gradescope(Labs labs);
ExitStatus run_install(Labs labs, const char *prefix);

/* A file of TEMPLATES, with the lab's name in it. */
const char *filled_template(const char *template, const char *name);
