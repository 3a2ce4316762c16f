/* Compiles stubs, drivers, the model and the stand-ins that answer from tables. */
#include "assemble/assemble.h"

#include "binary/binary.h"
#include "table/table.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_TO_LOAD = 10 };

/* Adapters run in the probe's loop, and under Memcheck. */
static Strings model_compiler(void) {
    return compiler_with("-std=gnu17 -D_GNU_SOURCE -Iharness -O1 -pipe -fPIC "
                         "-fno-omit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE");
}

Strings student_compiler(Strings functions) {
    Strings compiler = compiler_with("%s", flags_file("student"));
    FOR_EACH (const char *function, functions) {
        if (is_in_c_library(function)) { /* the lab has a strlen of its own */
            strings_add(&compiler, format("-fno-builtin-%s", function));
        }
    }
    return compiler;
}

/* The grader compares a student's functions with these, so they are compiled in the same way. */
void assemble_stubs(const Lab *lab, Strings functions) {
    const char *advice = format("The stubs of %s do not compile. Their code outside the solution "
                                "markers must not need anything that is between markers. Check the "
                                "code after each `stub:` too.",
                                lab->name);
    const char *object = built_file(lab, "stubs.o");
    Strings sources = solution_sources(lab->stubs, strings_contain(&functions, "main"));
    compile_files(object, student_compiler(functions), sources, advice);
    const char *library = built_file(lab, "stubs.so");
    run_tool(compiler_with("%s %s -o %s", flags_file("link"), object, library), advice);
}

/* The grader loads every lab, so it must not be the first to run a make_checks. */
static void require_that_it_loads(const Lab *lab, const char *library) {
    pid_t child = fork_or_fault();
    if (child == 0) {
        alarm(SECONDS_TO_LOAD);
        lab_load(lab->name, library);
        _exit(0);
    }
    if (wait_for(child) != 0) {
        give_up("%s/checks.c: make_checks crashes, or does not return.", lab->cases);
    }
}

const AssignmentSpec *assemble_model(const Lab *lab) {
    const char *library = built_file(lab, "lab.so");
    const char *checks = case_file(lab, "checks.c");
    Strings link =
        command_with(model_compiler(), "%s %s", flags_file("lab"), work_file(lab, "model.c"));
    if (exists(checks)) {
        Strings compiler =
            command_with(model_compiler(),
                         "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
                         "-iquote %s -iquote harness/lab/include",
                         lab->stubs);
        compile_file(work_file(lab, "checks.o"), compiler, checks, "checks.c does not compile.");
        strings_add(&link, work_file(lab, "checks.o"));
    }
    run_tool(command_with(link, "-lm -o %s", library), "The lab's model cannot be compiled.");

    require_that_it_loads(lab, library);
    const AssignmentSpec *spec = lab_load(lab->name, library);
    const char *undefined = spec->problem ? strstr(spec->problem, "undefined symbol") : NULL;
    if (undefined != NULL) {
        give_up("%s: %s\nThis file must define make_checks. It is handed out, so it cannot call "
                "the reference.",
                checks, undefined);
    }
    if (spec->problem != NULL) {
        give_up("%s", spec->problem);
    }
    return spec;
}

const AssignmentSpec *built_model(const Lab *lab) {
    Text problem;
    if (read_file(built_file(lab, "problem"), &problem)) {
        give_up("%s", trim_blanks(problem.bytes));
    }
    const AssignmentSpec *spec = lab_load(lab->name, built_file(lab, "lab.so"));
    if (spec->problem != NULL) {
        give_up("%s", spec->problem);
    }
    return spec;
}

void compile_drivers(const Lab *lab, Strings compiler, const char *headers, const char *object) {
    Strings command =
        command_with(compiler,
                     "-Werror=implicit-function-declaration -iquote %s "
                     "-iquote harness/lab/include -include harness/lab/include/cases.h",
                     headers);
    compile_file(object, command, case_file(lab, "drivers.c"), DRIVERS_ADVICE);
}

/* Only the drivers stay global, under names of their own. */
static void assemble_drivers_into(const char *object, const Lab *lab, const AssignmentSpec *spec,
                                  Strings compiler) {
    compile_drivers(lab, compiler, lab->stubs, object);
    Strings rename = command_of("objcopy --wildcard --keep-global-symbol " DRIVER_PREFIX "*");
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        const CallSpec *driver = &spec->calls[i];
        strings_add_all(&rename, command_of("--redefine-sym %s=%s", driver->name, driver->symbol));
    }
    run_tool(command_with(rename, "%s", object), "objcopy could not rename the drivers.");
}

void assemble_drivers(const Lab *lab, const AssignmentSpec *spec) {
    if (spec_has_drivers(spec)) {
        Strings compiler = student_compiler(spec_code_names(spec));
        assemble_drivers_into(built_file(lab, "drivers.o"), lab, spec, compiler);
        strings_add(&compiler, flags_file("sanitizers"));
        assemble_drivers_into(built_file(lab, "drivers-sanitizers.o"), lab, spec, compiler);
    }
}

void link_stand_in(const Lab *lab, Strings inputs, const char *function, const char *ending) {
    const char *exports = work_file(lab, "exports");
    write_or_fault(exports, format("{ global: \"%s\"; local: *; };\n", function));
    make_folders(built_file(lab, "stand-ins"));
    const char *library = built_file(lab, format("stand-ins/%s%s.so", function, ending));
    Strings command = compiler_with("-Wl,-S,--gc-sections %s", flags_file("link"));
    strings_add_all(&command, inputs);
    run_tool(command_with(command, "-Wl,--version-script=%s -o %s", exports, library),
             "The stand-ins cannot be linked.");
}

/* An assembler's source that defines tttgrade_answers as the bytes of a file. */
static const char *embedding(const Lab *lab, const char *path) {
    const char *source = work_file(lab, "answers.s");
    write_or_fault(source, format(".section .note.GNU-stack, \"\", %%progbits\n"
                                  ".data\n"
                                  ".balign 16\n"
                                  ".globl tttgrade_answers\n"
                                  "tttgrade_answers: .incbin \"%s\"\n",
                                  path));
    return source;
}

void assemble_table_stand_ins(const Lab *lab, const AssignmentSpec *spec) {
    const AssignmentCases *cases = tables_load(spec, lab->cases, TABLES_VISIBLE);
    const char *object = work_file(lab, "stand-ins.o");
    compile_file(object, command_with(model_compiler(), "-DSTAND_INS -O0"),
                 work_file(lab, "model.c"), "This is a fault in tttgrade.");
    const char *answers = work_file(lab, "answers");
    const char *source = embedding(lab, answers);

    for (size_t i = 0; i < spec_main_index(spec); i++) {
        const char *name = spec->functions[i].name;
        write_bytes_or_fault(answers, answer_table_bytes(cases, i));
        const char *definition = format("-Wl,--defsym=\"%s\"=" STAND_IN_PREFIX "%zu", name, i);
        link_stand_in(lab, command_of("%s %s %s", object, source, definition), name, "");

        /* It asks the sanitizers itself, so one library serves all the checkers. */
        const char *twin = built_file(lab, format("stand-ins/%s-sanitizers.so", name));
        if (symlink(format("%s.so", name), twin) != 0) {
            fault("cannot write %s: %s", twin, strerror(errno));
        }
    }
}
