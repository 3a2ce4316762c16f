/* Compiles stubs, drivers, the model and the stand-ins that answer from tables. */
#include "assemble/assemble.h"

#include "base/base.h"
#include "binary/binary.h"
#include "lab/lab.h"
#include "table/table.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_TO_LOAD = 10 };

/* Adapters run in the probe's loop, and under Memcheck. */
static const char MODEL_FLAGS[] = "-std=gnu17 -D_GNU_SOURCE -Iharness -O1 -pipe -fPIC "
                                  "-fno-omit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE";

Strings student_compiler(const Strings *functions) {
    Strings compiler = compiler_with("");
    add_flags_file(&compiler, "student");
    FOR_EACH (const char *function, *functions) {
        if (is_in_c_library(function)) { /* the lab has a strlen of its own */
            strings_add(&compiler, format("-fno-builtin-%s", function));
        }
    }
    return compiler;
}

/* The grader compares a student's functions with these, so they are compiled in the same way. */
void assemble_stubs(const Lab *lab, const Strings *functions) {
    const char *advice = format("The stubs of %s do not compile. Their code outside the solution "
                                "markers must not need anything that is between markers. Check the "
                                "code after each `stub:` too.",
                                lab->name);
    const char *object = built_file(lab, "stubs.o");
    compile_into(object, student_compiler(functions), solution_sources(lab->stubs), advice);
    Strings link = compiler_with("");
    add_flags_file(&link, "link");
    add_arguments(&link, object, "-o", built_file(lab, "stubs.so"), NULL);
    run_tool(link, advice);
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
    const char *checks = format("%s/checks.c", lab->cases);
    Strings link = compiler_with(MODEL_FLAGS);
    add_flags_file(&link, "lab");
    add_arguments(&link, work_file(lab, "model.c"), NULL);
    if (exists(checks)) {
        Strings compiler = compiler_with(MODEL_FLAGS);
        add_arguments(&compiler, "-Werror=implicit-function-declaration",
                      "-Werror=incompatible-pointer-types", "-iquote", lab->stubs, "-iquote",
                      "harness/lab/include", NULL);
        compile_into(work_file(lab, "checks.o"), compiler, strings_of(checks),
                     "checks.c does not compile.");
        strings_add(&link, work_file(lab, "checks.o"));
    }
    add_arguments(&link, "-lm", "-o", library, NULL);
    run_tool(link, "The lab's model cannot be compiled.");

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

void compile_drivers(const Lab *lab, Strings compiler, const char *headers, const char *object) {
    Strings command = {0};
    strings_add_all(&command, compiler);
    add_arguments(&command, "-Werror=implicit-function-declaration", "-iquote", headers, "-iquote",
                  "harness/lab/include", "-include", "harness/lab/include/cases.h", NULL);
    compile_into(object, command, strings_of(format("%s/drivers.c", lab->cases)), DRIVERS_ADVICE);
}

/* Only the drivers stay global, under names of their own. */
static void rename_drivers(const AssignmentSpec *spec, const char *object) {
    Strings command = command_of("objcopy --wildcard --keep-global-symbol " DRIVER_PREFIX "*");
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        const CallSpec *driver = &spec->calls[i];
        add_arguments(&command, "--redefine-sym", format("%s=%s", driver->name, driver->symbol),
                      NULL);
    }
    strings_add(&command, object);
    run_tool(command, "objcopy could not rename the drivers.");
}

void assemble_drivers(const Lab *lab, const AssignmentSpec *spec) {
    if (!spec_has_drivers(spec)) {
        return;
    }
    Strings functions = spec_all_function_names(spec);
    Strings compiler = student_compiler(&functions);
    compile_drivers(lab, compiler, lab->stubs, built_file(lab, "drivers.o"));
    rename_drivers(spec, built_file(lab, "drivers.o"));
    add_flags_file(&compiler, "sanitizers");
    compile_drivers(lab, compiler, lab->stubs, built_file(lab, "drivers-sanitizers.o"));
    rename_drivers(spec, built_file(lab, "drivers-sanitizers.o"));
}

void link_stand_in(const Lab *lab, Strings inputs, const char *function, const char *ending) {
    const char *exports = work_file(lab, "exports");
    write_or_fault(exports, format("{ global: \"%s\"; local: *; };\n", function));
    make_folders(built_file(lab, "stand-ins"));
    Strings command = compiler_with("-Wl,-S,--gc-sections");
    add_flags_file(&command, "link");
    strings_add_all(&command, inputs);
    add_arguments(&command, format("-Wl,--version-script=%s", exports), "-o",
                  built_file(lab, format("stand-ins/%s%s.so", function, ending)), NULL);
    run_tool(command, "The stand-ins cannot be linked.");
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
    Strings compiler = compiler_with(MODEL_FLAGS);
    add_arguments(&compiler, "-DSTAND_INS", "-O0", NULL);
    compile_into(object, compiler, strings_of(work_file(lab, "model.c")),
                 "This is a fault in tttgrade.");
    const char *answers = work_file(lab, "answers");
    const char *source = embedding(lab, answers);

    for (size_t i = 0; i < spec->function_count; i++) {
        const char *name = spec->functions[i].name;
        write_bytes_or_fault(answers, answer_table_bytes(cases, i));
        Strings inputs = {0};
        add_arguments(&inputs, object, source,
                      format("-Wl,--defsym=\"%s\"=" STAND_IN_PREFIX "%zu", name, i), NULL);
        link_stand_in(lab, inputs, name, "");

        /* It asks the sanitizers itself, so one library serves all the checkers. */
        const char *twin = built_file(lab, format("stand-ins/%s-sanitizers.so", name));
        if (symlink(format("%s.so", name), twin) != 0) {
            fault("cannot write %s: %s", twin, strerror(errno));
        }
    }
}
