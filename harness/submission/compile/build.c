/* Compiles an assignment's files, leaving out only what does not compile.
 *
 *     compile a file -> an error? -> fix_up.c gets past it, if it is no function's fault,
 *          ^                         or else leave_out.c cuts out what holds it
 *          +-------------------------------------------+
 *
 * Then it adds the files that define what is still missing, and link.c links them all. */
#include "submission/internal.h"

#include <errno.h>
#include <string.h>

enum { MOST_ROUNDS = 120 }; /* of compiling one unit and getting past its first error */

/* The CPU time for all the compiles of one build. */
static const double BUILD_SECONDS = 2 * (int)COMPILER_SECONDS;

/* ---- Giving up ---- */

static void give_up_with(Build *build, Diagnostic error) {
    compiler_check();
    CompileError *failure = allocate(sizeof *failure);
    failure->error = error;
    build->failure = failure;
}

/* For an error that has no line. */
static void give_up(Build *build, const SourceFile *file, const char *message) {
    give_up_with(build, (Diagnostic){.place = {file, 0}, .is_error = true, .message = message});
}

static const char *past_the_limits(void) {
    return format(
        "the compiler gave up on it: the limits are %d seconds, %d MB of memory and %d MB "
        "of compiled code and data",
        COMPILER_SECONDS, COMPILER_MEGABYTES, COMPILED_MEGABYTES);
}

/* An error with no place never gets the tool's own words, which could hold a temporary path or a
 * private file's text. */
static void give_up_if_failed(Build *build, const Unit *unit, Compiled compiled) {
    if (compiled.worked) {
        return;
    }
    bool blames_assembly =
        strstr(compiled.output, "Error:") || strstr(compiled.output, "<inline asm>");
    if (compiled.first_error) {
        give_up_with(build, *compiled.first_error);
    } else if (blames_assembly && strstr(compiled.output, strerror(EFBIG)) == NULL) {
        give_up(build, unit->file,
                "its assembly code is not valid, or names a file that it may not read");
    } else {
        give_up(build, unit->file, past_the_limits());
    }
}

/* ---- Files that were written as separate programs, one for each exercise ---- */

/* Leaves only the head of each function of the assignment that an earlier unit has. */
static void drop_repeated_functions(Build *build, Unit *unit) {
    FOR_EACH (const char *name, build->graded) {
        const Definition *again = outline_find(build_outline(build, unit->file), name);
        bool is_taken = program_find(&build->program, name) || compile_error_of(build, name);
        if (again != NULL && !again->is_static && is_taken) {
            build_replace(build, unit->file, again->head_end, again->end, ";");
            unit->repeats_functions = true;
        }
    }
}

/* Where the unit's object and an earlier one give one name to different helpers or tables, adds
 * flags that rename the unit's. Returns whether it must be compiled again. */
static bool rename_clashing_names(const Build *build, Unit *unit) {
    if (build->unit_count == 1) {
        return false;
    }
    Program own = {0};
    program_add(&own, build_object(build, unit, CHECKER_NATIVE));
    size_t flags_before = unit->flags.count;
    FOR_EACH (const Node *node, own.nodes) {
        if (!node->is_global || node->kind == NODE_OUTSIDE || equal(node->name, "main") ||
            is_graded(build, node->name)) {
            continue;
        }
        const Node *earlier = program_find(&build->program, node->name);
        if (earlier != NULL && program_hash(&build->program, earlier, &build->graded) !=
                                   program_hash(&own, node, &build->graded)) {
            strings_add(&unit->flags,
                        format("-D%s=%s_%zu", node->name, node->name, build->unit_count));
        }
    }
    return unit->flags.count > flags_before;
}

/* ---- One unit ---- */

/* Compiles the plain and the sanitized object at the same time, since most files need no edit.
 * Returns the plain compile. */
static Compiled first_compile(const Build *build, const Unit *unit, bool *has_sanitized) {
    if (build->is_sanitized) {
        Compiling sanitizing = unit_start(build, unit, CHECKER_SANITIZERS, build->folder, "");
        Compiled plain =
            compiler_finish(unit_start(build, unit, CHECKER_NATIVE, build->folder, ""));
        *has_sanitized = compiler_finish(sanitizing).worked;
        bool may_need_all_memory = !plain.worked && !plain.first_error && !plain.ran_out_of_time;
        if (!may_need_all_memory) {
            return plain;
        }
    }
    return unit_compile(build, unit, CHECKER_NATIVE);
}

/* Gets past one error after another, starting from the compile that has been run. Returns the last
 * compile. If that one failed, the build has been given up. */
static Compiled get_past_errors(Build *build, Unit *unit, Compiled compiled, double deadline) {
    const Diagnostic *first_error = compiled.first_error;
    for (int round = 0; compiled.first_error != NULL && !compiled.worked; round++) {
        bool is_past_limits = round == MOST_ROUNDS || compiler_seconds_used() > deadline ||
                              build_has_too_many_edits(build);
        if (is_past_limits ||
            !(fix_up(build, unit, &compiled) || leave_out(build, unit, compiled.first_error))) {
            give_up_with(build, *first_error);
            return compiled;
        }
        compiled = unit_compile(build, unit, CHECKER_NATIVE);
    }
    give_up_if_failed(build, unit, compiled);
    return compiled;
}

static void add_unit(Build *build, const SourceFile *file, double deadline) {
    Unit *unit = &build->units[build->unit_count++];
    unit->file = file;
    drop_repeated_functions(build, unit);
    size_t edits_before = build->edit_count;
    bool has_sanitized = false;
    Compiled compiled = first_compile(build, unit, &has_sanitized);
    compiled = get_past_errors(build, unit, compiled, deadline);
    if (build->failure) {
        return;
    }
    collect_warnings(build, unit, &compiled);
    if (rename_clashing_names(build, unit)) {
        has_sanitized = false;
        give_up_if_failed(build, unit, unit_compile(build, unit, CHECKER_NATIVE));
    }
    if (build->assignment->restrictions.compile_flags != NULL) {
        unit->texts = build_snapshot(build); /* a marked return would hide its warning */
    }
    if (mark_missing_returns(build, &compiled)) {
        give_up_if_failed(build, unit, unit_compile(build, unit, CHECKER_NATIVE));
    }
    if (build_has_too_many_edits(build)) {
        give_up(build, file, past_the_limits());
    }
    if (build->failure) {
        return;
    }

    program_add(&build->program, build_object(build, unit, CHECKER_NATIVE));
    if (build->program.runs_its_stack) { /* ASan would move the frame to where it cannot run */
        strings_add(&unit->flags, "--param=asan-use-after-return=0");
        has_sanitized = false;
    }
    if (build->is_sanitized && (!has_sanitized || build->edit_count != edits_before)) {
        give_up_if_failed(build, unit, unit_compile(build, unit, CHECKER_SANITIZERS));
    }
}

/* ---- Helper files, which are found by the names that a solution leaves undefined ---- */

/* How strongly one missing name speaks for a file. */
enum { DEFINED_IN_LIBRARY_FILE = 4, DEFINED_IN_PROGRAM = 3, ONLY_MENTIONED = 1 };

/* It may not be a copy of a unit, nor another attempt at the assignment. */
static bool may_hold_helpers(const Build *build, const SourceFile *file) {
    if (file->is_header || file->is_test || exported_by(file, build->assignment) != 0) {
        return false;
    }
    for (size_t i = 0; i < build->unit_count; i++) {
        if (equal(build->units[i].file->outline.text, file->outline.text)) {
            return false;
        }
    }
    return true;
}

static int score_for_name(const Build *build, const SourceFile *file, const char *name) {
    if (compile_error_of(build, name)) { /* it is the student's own that must compile */
        return 0;
    }
    bool is_defined = defines_global(&file->outline, name);
    bool is_program = outline_find(&file->outline, "main") != NULL;
    if (is_defined && !is_program) { /* even an `index` or `pow` of the student's own */
        return DEFINED_IN_LIBRARY_FILE;
    }
    if (is_supplied(build, name)) {
        return 0;
    }
    if (is_defined) {
        return DEFINED_IN_PROGRAM;
    }
    bool may_be_variable =
        !is_program && !is_graded(build, name) && outline_mentions(&file->outline, name);
    return may_be_variable ? ONLY_MENTIONED : 0;
}

/* The file that most likely defines what the units so far lack, or NULL if none seems to. */
static const SourceFile *next_helper_file(const Build *build) {
    Strings missing = build_outside_names(build);
    const SourceFile *best = NULL;
    int best_score = 0;
    FOR_EACH (const SourceFile *file, build->files.files) {
        if (!may_hold_helpers(build, file)) {
            continue;
        }
        int score = 0;
        FOR_EACH (const char *name, missing) {
            score += score_for_name(build, file, name);
        }
        if (score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return best;
}

/* ---- The whole build ---- */

/* The assignment's functions that the sources define only as static. */
static FunctionSet only_static(const Build *build, Sources sources) {
    FunctionSet defined = 0;
    FunctionSet global = 0;
    FOR_EACH (const SourceFile *file, sources) {
        for (size_t i = 0; i < build->graded.count; i++) {
            const char *name = build->graded.items[i];
            defined |= outline_find(&file->outline, name) != NULL ? FUNCTION_BIT(i) : 0;
            global |= defines_global(&file->outline, name) ? FUNCTION_BIT(i) : 0;
        }
    }
    return defined & ~global;
}

/* The index of the name that the words after a `static` lead up to, as in `static char *name(`. */
static size_t name_after_static(const Outline *outline, size_t index) {
    for (size_t next = index + 1; next < outline->token_count; next++) {
        bool continues_head =
            outline_token_is_word(outline, next) || outline_token_is(outline, next, "*");
        if (!continues_head || outline_token_is(outline, next, "static")) {
            return next - 1;
        }
    }
    return index;
}

/* Makes the functions in were_static global, so that a stand-in can replace them. */
static void expose_static(Build *build, const SourceFile *file) {
    Outline outline = *build_outline(build, file);
    Strings names = spec_function_names(build->assignment, build->were_static);
    for (size_t i = outline.token_count; i > 0; i--) { /* from the last, so that no offset moves */
        if (names.count == 0 || !outline_token_is(&outline, i - 1, "static")) {
            continue;
        }
        size_t name = name_after_static(&outline, i - 1);
        if (outline_token_is(&outline, name + 1, "(") &&
            strings_contain(&names, outline_token_text(&outline, name))) {
            size_t at = outline.tokens[i - 1].at;
            build_replace(build, file, at, at + strlen("static"), "extern");
        }
    }
}

/* Compiles the sources, and then the helper files that they need. */
static void add_units(Build *build, const Submission *submission, Sources sources) {
    const SourceFile *copies = build->files.files.items;
    double deadline = compiler_seconds_used() + BUILD_SECONDS;
    while (!build->failure && build->unit_count < MOST_UNITS) {
        const SourceFile *file;
        if (build->unit_count < sources.count) {
            file = copies + (sources.items[build->unit_count] - submission->files.items);
            expose_static(build, file);
        } else {
            file = next_helper_file(build);
        }
        if (file == NULL) {
            return;
        }
        if (compiler_seconds_used() > deadline) {
            give_up(build, file, past_the_limits());
            return;
        }
        add_unit(build, file, deadline);
    }
}

Build *build_sources(const Submission *submission, const AssignmentSpec *assignment,
                     Sources sources, bool with_sanitizers) {
    Build *build = build_begin(submission, assignment, assignment->name);
    size_t main = spec_main_index(assignment);
    if (spec_has_runs(assignment) && assignment->functions[main].is_given && !sources.has_main) {
        build->graded.count = main;
    }
    build->were_static = only_static(build, sources);
    build->is_sanitized = with_sanitizers;
    strings_add_all(&build->notes, sources.notes);
    if (sources.count == 0) {
        strings_add(&build->notes, why_no_sources(submission, assignment->name));
        return build;
    }
    add_units(build, submission, sources);
    if (build->failure) {
        return build;
    }
    const SourceFile *file = build->units[0].file;
    const char *forbidden = build->program.forbidden;
    if (forbidden != NULL) {
        give_up(build, file, format("%s is an ifunc or has a reserved name", forbidden));
    } else if (!link_libraries(build)) {
        give_up(build, file, "it compiles, but cannot be linked");
    }
    return build;
}

Build *build_one_file(const Submission *submission, const AssignmentSpec *assignment,
                      const SourceFile *file) {
    Build *build = build_begin(submission, assignment, format("%s-one-file", assignment->name));
    add_unit(build, &build->files.files.items[file - submission->files.items],
             compiler_seconds_used() + BUILD_SECONDS);
    return build;
}
