#include "submission/compile/build.h"

#include "submission/compile/declarations.h"
#include "submission/compile/fix_up.h"
#include "submission/compile/helper_files.h"
#include "submission/compile/leave_out.h"
#include "submission/compile/link.h"
#include "submission/compile/returns.h"
#include "submission/compile/unit.h"
#include "submission/compile/warnings.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_ROUNDS = 120, /* of compiling one unit and getting past its first error */
    MOST_UNITS = MAX_FUNCTIONS + 16,
};

/* The CPU time for all the compiles of one build. */
static const double BUILD_SECONDS = 2 * (int)COMPILER_SECONDS;

static Diagnostic error_in_file(const SourceFile *file, const char *message) {
    return (Diagnostic){.place = {file, 0}, .is_error = true, .message = message};
}

static Diagnostic past_the_limits(const SourceFile *file) {
    return error_in_file(file,
                         format("the compiler gave up on it: the limits are %d seconds, %d MB of "
                                "memory and %d MB of compiled code and data",
                                COMPILER_SECONDS, COMPILER_MEGABYTES, COMPILED_MEGABYTES));
}

/* An error with no place never gets the tool's own words, which could hold a temporary path or a
 * private file's text. */
static Diagnostic error_of(const Unit *unit, const Compiled *failed) {
    if (failed->first_error) {
        return *failed->first_error;
    }
    bool blames_assembly =
        strstr(failed->output, "Error:") || strstr(failed->output, "<inline asm>");
    if (blames_assembly && strstr(failed->output, strerror(EFBIG)) == NULL) {
        return error_in_file(
            unit->file, "its assembly code is not valid, or names a file that it may not read");
    }
    return past_the_limits(unit->file);
}

static void give_up(Build *build, Diagnostic error) {
    compiler_check();
    CompileError *failure = allocate(sizeof *failure);
    failure->error = error;
    build->failure = failure;
}

/* Gets past one error after another, starting from the compile that has been run. Returns the last
 * compile. If that one failed, the build has been given up. */
static Compiled get_past_errors(Build *build, Unit *unit, Compiled compiled, double deadline) {
    Diagnostic first_error = error_of(unit, &compiled);
    for (int round = 0; !compiled.worked; round++) {
        if (compiled.first_error == NULL) {
            give_up(build, error_of(unit, &compiled));
            break;
        }
        bool is_past_limits = round == MOST_ROUNDS || compiler_seconds_used() > deadline ||
                              build_has_too_many_edits(build);
        if (is_past_limits ||
            !(fix_up(build, unit, &compiled) || leave_out(build, unit, compiled.first_error))) {
            give_up(build, first_error);
            break;
        }
        compiled = unit_compile(build, unit, CHECKER_NATIVE);
    }
    return compiled;
}

static void compile_or_give_up(Build *build, const Unit *unit, Checker checker) {
    Compiled compiled = unit_compile(build, unit, checker);
    if (!compiled.worked) {
        give_up(build, error_of(unit, &compiled));
    }
}

/* Compiles the plain and the sanitized object at the same time, since most files need no edit.
 * Returns the plain compile. */
static Compiled first_compile(const Build *build, const Unit *unit, bool *has_sanitized) {
    if (!build->is_sanitized) {
        return unit_compile(build, unit, CHECKER_NATIVE);
    }
    Compiling sanitizing = unit_start(build, unit, CHECKER_SANITIZERS);
    Compiled plain = compiler_finish(unit_start(build, unit, CHECKER_NATIVE), &build->files);
    *has_sanitized = compiler_finish(sanitizing, &build->files).worked;
    if (may_need_more_memory(&plain)) {
        return unit_compile(build, unit, CHECKER_NATIVE);
    }
    return plain;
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
    if (rename_clashing_names(build, unit, build_object(build, unit, CHECKER_NATIVE))) {
        has_sanitized = false;
        compile_or_give_up(build, unit, CHECKER_NATIVE);
    }
    if (mark_missing_returns(build, &compiled)) {
        compile_or_give_up(build, unit, CHECKER_NATIVE);
    }
    if (build_has_too_many_edits(build)) {
        give_up(build, past_the_limits(file));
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
        compile_or_give_up(build, unit, CHECKER_SANITIZERS);
    }
}

/* The assignment's functions that the sources define only as static. */
static FunctionSet only_static(const AssignmentSpec *assignment, Sources sources) {
    FunctionSet hidden = 0;
    FunctionSet global = 0;
    for (size_t s = 0; s < sources.count; s++) {
        for (size_t i = 0; i < assignment->function_count; i++) {
            const Definition *found =
                outline_find(&sources.items[s]->outline, assignment->functions[i].name);
            if (found && found->is_static) {
                hidden |= FUNCTION_BIT(i);
            } else if (found) {
                global |= FUNCTION_BIT(i);
            }
        }
    }
    return hidden & ~global;
}

/* Compiles the sources, and then the helper files that they need. */
static void add_units(Build *build, const Submission *submission, Sources sources) {
    double deadline = compiler_seconds_used() + BUILD_SECONDS;
    while (!build->failure && build->unit_count < MOST_UNITS) {
        const SourceFile *file;
        if (build->unit_count < sources.count) {
            file = &build->files.files
                        .items[sources.items[build->unit_count] - submission->files.items];
            expose_static(build, file, build->were_static);
        } else {
            file = next_helper_file(build);
        }
        if (file == NULL) {
            return;
        }
        if (compiler_seconds_used() > deadline) {
            give_up(build, past_the_limits(file));
            return;
        }
        add_unit(build, file, deadline);
    }
}

static void link_or_give_up(Build *build) {
    const SourceFile *file = build->units[0].file;
    const char *forbidden = build->program.forbidden;
    if (forbidden != NULL) {
        give_up(build,
                error_in_file(file, format("%s is an ifunc or has a reserved name", forbidden)));
    } else if (!link_libraries(build)) {
        give_up(build, error_in_file(file, "it compiles, but cannot be linked"));
    }
}

Build *build_sources(const Submission *submission, const AssignmentSpec *assignment,
                     Sources sources, bool with_sanitizers) {
    Build *build = build_begin(submission, assignment, assignment->name);
    build->units = allocate(MOST_UNITS * sizeof(Unit));
    build->were_static = only_static(assignment, sources);
    build->is_sanitized = with_sanitizers;
    strings_add_all(&build->notes, sources.notes);
    if (sources.count == 0) {
        strings_add(&build->notes, why_no_sources(submission, assignment->name));
        return build;
    }
    add_units(build, submission, sources);
    if (!build->failure) {
        link_or_give_up(build);
    }
    return build;
}

Build *build_one_file(const Submission *submission, const AssignmentSpec *assignment,
                      const SourceFile *file) {
    Build *build = build_begin(submission, assignment, format("%s-one-file", assignment->name));
    build->units = allocate(sizeof(Unit));
    add_unit(build, &build->files.files.items[file - submission->files.items],
             compiler_seconds_used() + BUILD_SECONDS);
    return build;
}

Compiled build_deep_warnings(const Build *build) {
    const char *folder = format("%s-optimised", build->folder);
    build_write_sources(build, folder, build->current);
    Strings arguments =
        unit_arguments(build, &build->units[0], CHECKER_NATIVE, "-O2 -g0 -Wuninitialized");
    return compiler_finish(compiler_start(source_folder(folder), &arguments), &build->files);
}
