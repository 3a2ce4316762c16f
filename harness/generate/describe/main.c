/* describe STEP BUILD NAME folder|rows: one step from an instructor's folders to the grader.
 *
 *   prepare   compiles the stubs and the reference, and builds the stand-ins and the facts
 *   model     writes BUILD/assignments/NAME/model.o, which registers the assignment's model
 *   problem   writes that object for an assignment that cannot be graded. Its model holds only the
 *             text of BUILD/assignments/NAME/problem
 *
 * An assignment that is written as rows registers itself. It needs no facts, and its model.o is
 * empty.
 *
 * A step that fails prints why, and build.mk keeps those words as the assignment's problem.
 * $CC is the compiler. $MODEL_FLAGS and $LDFLAGS are its options for code that is linked into the
 * grader. */
#include "base/files.h"
#include "generate/describe/emit.h"
#include "generate/describe/interface.h"
#include "generate/describe/prepare.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_POSITION = 10000 };

static const char *flags_from_make(const char *variable) {
    const char *flags = getenv(variable);
    if (flags == NULL) {
        refuse("%s is not set: this program is run by make", variable);
    }
    return flags;
}

static Strings model_compiler(void) {
    return compiler_with(flags_from_make("MODEL_FLAGS"));
}

static void compile_model(const Lab *lab, const char *text, const char *object_name) {
    Strings sources = {0};
    strings_add(&sources, work_file(lab, "model.c"));
    write_or_fault(sources.items[0], text);
    compile_into(work_file(lab, object_name), model_compiler(), sources,
                 "This is a fault in tttgrade.");
}

/* checks.c becomes a part of every program, so one that does not link, or whose make_checks
 * crashes, would stop the other assignments too. This tries it in a program of its own. */
static void try_checks(const Lab *lab, const char *build_folder, const char *checks_path) {
    const char *source = work_file(lab, "try-checks.c");
    const char *program = work_file(lab, "try-checks");
    write_or_fault(source, "int main(void) {\n    return 0;\n}\n");
    Strings link = model_compiler();
    strings_add_all(&link, command_of(flags_from_make("LDFLAGS")));
    add_arguments(&link, source, work_file(lab, "model.o"), format("%s/libprobe.a", build_folder),
                  "-lunistring", "-lm", "-o", program, NULL);
    run_tool(link, format("%s must define make_checks. It is handed out, so it cannot call the "
                          "reference.",
                          checks_path));

    Strings run = command_of("timeout --signal=KILL 10");
    strings_add(&run, program);
    run_tool(run, format("%s: make_checks crashes, or does not return.", checks_path));
}

static void add_checks(const Lab *lab, const char *checks_path) {
    Strings sources = {0};
    strings_add(&sources, checks_path);
    Strings compiler = model_compiler();
    add_arguments(&compiler, "-std=gnu17", "-Werror=implicit-function-declaration",
                  "-Werror=incompatible-pointer-types", "-iquote", lab->stubs, "-iquote",
                  "harness/contract", NULL);
    compile_into(work_file(lab, "checks.o"), compiler, sources, "checks.c does not compile.");

    Strings join = compiler_with("-r -nostdlib");
    add_arguments(&join, work_file(lab, "described.o"), work_file(lab, "checks.o"), "-o",
                  work_file(lab, "model.o"), NULL);
    run_tool(join, "checks.c cannot be linked.");
    keep_global_only(work_file(lab, "model.o"), "none"); /* each lab has a make_checks */
}

static Settings read_settings(const Lab *lab) {
    const char *path = format("%s/assignment.ini", lab->cases);
    Text content = {0};
    if (!read_file(path, &content) && errno != ENOENT) {
        give_up("%s: cannot read this file: %s", path, strerror(errno));
    }
    return settings_parse(path, text_string(&content), content.size);
}

static void write_model(const Lab *lab, const char *build_folder) {
    Interface interface = interface_read(lab);
    Settings settings = read_settings(lab);
    AssignmentSpec *spec = describe_assignment(&interface, &settings);
    if (settings.error != NULL) {
        give_up("%s.", settings.error);
    }
    if (spec_student_functions(spec) == 0) {
        give_up(
            "%s/%s.c: no function of %s.h has solution markers in its body, so there is nothing "
            "to grade. Put them around the code that students write.",
            lab->reference, lab->name, lab->name);
    }
    const char *checks_path = format("%s/checks.c", lab->cases);
    if (!exists(checks_path)) {
        compile_model(lab, emit_assignment(spec, false), "model.o");
        return;
    }
    compile_model(lab, emit_assignment(spec, true), "described.o");
    add_checks(lab, checks_path);
    try_checks(lab, build_folder, checks_path);
}

static void write_problem(const Lab *lab) {
    Text problem = read_or_fault(work_file(lab, "problem"));
    while (problem.size > 0 && problem.bytes[problem.size - 1] == '\n') {
        problem.size--;
    }
    AssignmentSpec spec = {.name = lab->name,
                           .position = LAST_POSITION,
                           .problem = copy_of(problem.bytes, problem.size)};
    compile_model(lab, emit_assignment(&spec, false), "model.o");
}

int main(int argc, char *argv[]) {
    if (argc != 5) {
        refuse("usage: describe prepare|model|problem BUILD NAME folder|rows");
    }
    const char *step = argv[1];
    const char *build_folder = argv[2];
    Lab lab = lab_named(build_folder, argv[3]);
    bool is_written_as_rows = equal(argv[4], "rows");
    if (equal(step, "prepare")) {
        prepare(&lab, !is_written_as_rows);
    } else if (equal(step, "model") && is_written_as_rows) {
        compile_model(&lab, "", "model.o");
    } else if (equal(step, "model")) {
        write_model(&lab, build_folder);
    } else if (equal(step, "problem")) {
        write_problem(&lab);
    } else {
        refuse("there is no step %s", step);
    }
    return 0;
}
