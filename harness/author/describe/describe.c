/* Cuts the stubs, compiles them and the reference, reads their types, and writes the model as C. */
#include "author/describe/describe.h"

#include "assemble/assemble.h"
#include "author/describe/emit.h"
#include "author/describe/interface.h"
#include "author/describe/stand_ins.h"
#include "author/items.h"
#include "author/stubs/cut_lab.h"
#include "base/base.h"

#include <errno.h>
#include <string.h>

/* Where version 1.0 had an assignment's rows. */
static const char *rows_file(const Lab *lab) {
    return format("harness/assignments/%s.c", lab->name);
}

static void require_sources(const Lab *lab) {
    if (exists(rows_file(lab))) {
        give_up("%s: this version reads no assignment that is written as rows. docs/changelog.md "
                "says how to turn it into %s/calls.c.",
                rows_file(lab), lab->cases);
    }
    Strings taken = strings_split("main test cases checks", " ");
    if (strings_contain(&taken, lab->name)) {
        give_up("%s: %s.c or %s.h has another use in every assignment. Give this one another name.",
                lab->cases, lab->name, lab->name);
    }
    if (!is_folder(lab->reference)) {
        Strings others = {0};
        list_folder("reference", &others);
        give_up("%s: there is no folder %s%s. An assignment has the same name in reference/ and in "
                "cases/: rename one of them, or remove this one.",
                lab->cases, lab->reference, suggestion(lab->name, &others));
    }
    static const char *const ENDINGS[] = {"h", "c"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const char *path = format("%s/%s.%s", lab->reference, lab->name, ENDINGS[i]);
        if (!exists(path)) {
            give_up("%s: there is no such file. The header and the solution have the name of "
                    "their folder: if you renamed the folder, rename them too.",
                    path);
        }
    }
}

static void require_function_count(const Lab *lab, const Prototypes *header) {
    if (header->count == 0) {
        give_up("%s/%s.h:1: this header declares no function. Declare each one that is graded, in "
                "the order of grading.",
                lab->reference, lab->name);
    }
    if (header->count > MAX_FUNCTIONS) {
        const Prototype *extra = &header->items[MAX_FUNCTIONS];
        give_up("%s:%d: %s is past the limit of %d functions. Split the assignment in two.",
                extra->file, extra->line, extra->name, MAX_FUNCTIONS);
    }
}

static DebugInfo compile_reference(const Lab *lab, const Prototypes *header, Strings compiler) {
    const char *advice = "The reference does not compile.";
    const char *object = work_file(lab, "reference.o");
    compile_into(object, compiler, solution_sources(lab->reference), advice);
    const char *library = work_file(lab, "reference.so");
    Strings link = compiler_with("-shared -Wl,--no-undefined");
    add_arguments(&link, object, "-lm", "-o", library, NULL);
    run_tool(link, "The reference uses something that it does not define.");

    DebugInfo reference = debug_read(library, (SourceFiles){0});
    Strings defined = {0};
    FOR_EACH (const CFunction *function, reference.functions) {
        if (function->is_global) {
            strings_add(&defined, function->name);
        }
    }
    FOR_EACH (const Prototype *one, *header) {
        if (!strings_contain(&defined, one->name)) {
            give_up("%s:%d: %s is declared here, but %s.c does not define it%s. If it was "
                    "renamed, give it the same name in both files.",
                    one->file, one->line, one->name, lab->name, suggestion(one->name, &defined));
        }
    }
    return reference;
}

static DebugInfo compile_stubs(const Lab *lab, const Strings *functions) {
    assemble_stubs(lab, functions);
    DebugInfo stubs = debug_read(built_file(lab, "stubs.so"), (SourceFiles){0});
    for (size_t i = 0; i < functions->count; i++) {
        if (debug_global_function(&stubs, functions->items[i]) == NULL) {
            give_up("%s/%s.c: the stubs do not define %s. Put its solution markers inside its "
                    "body, not around the whole function.",
                    lab->reference, lab->name, functions->items[i]);
        }
    }
    return stubs;
}

/* A function that only the reference's header declares is not among them. */
Prototypes lab_prototypes(const Lab *lab) {
    Prototypes in_reference = header_prototypes(lab, lab->reference);
    Prototypes header = header_prototypes(lab, lab->stubs);
    for (size_t i = 0; i < header.count; i++) {
        const Prototype *original = prototype_named(&in_reference, header.items[i].name);
        if (original != NULL) {
            header.items[i] = *original;
        }
    }
    require_function_count(lab, &header);
    return header;
}

static Interface compile_interface(const Lab *lab) {
    CutLab cut = cut_lab(lab->reference, lab->name);
    if (cut.error != NULL) {
        give_up("%s", cut.error);
    }
    cut_lab_write(&cut, lab->stubs);
    Prototypes header = lab_prototypes(lab);
    Strings functions = prototype_names(&header);
    DebugInfo reference = compile_reference(lab, &header, student_compiler(&functions));
    Interface interface = {.name = lab->name,
                           .student_functions = cut.student_functions,
                           .stubs = compile_stubs(lab, &functions)};
    stand_ins_build(lab, student_compiler(&functions), &functions, &reference);
    interface.facts = facts_find(lab, &functions, &reference, &interface.stubs);
    interface_add_callables(&interface, lab, &header);
    return interface;
}

static Settings read_settings(const Lab *lab) {
    const char *path = format("%s/assignment.ini", lab->cases);
    Text content = {0};
    if (!read_file(path, &content) && errno != ENOENT) {
        give_up("%s: cannot read this file: %s", path, strerror(errno));
    }
    return settings_parse(path, text_string(&content), content.size);
}

static void build_from_reference(const Lab *lab) {
    require_sources(lab);
    Interface interface = compile_interface(lab);
    Settings settings = read_settings(lab);
    const AssignmentSpec *spec = describe_assignment(&interface, &settings);
    if (settings.error != NULL) {
        give_up("%s.", settings.error);
    }
    if (spec_student_functions(spec) == 0) {
        give_up(
            "%s/%s.c: no function of %s.h has solution markers in its body, so there is nothing "
            "to grade. Put them around the code that students write.",
            lab->reference, lab->name, lab->name);
    }
    bool has_checks = exists(format("%s/checks.c", lab->cases));
    write_or_fault(work_file(lab, "model.c"), emit_assignment(spec, has_checks));
    assemble_drivers(lab, assemble_model(lab));
}

static Strings files_to_build_from(const Lab *lab) {
    Strings paths = {0};
    add_arguments(&paths, rows_file(lab), format("%s/assignment.ini", lab->cases),
                  format("%s/checks.c", lab->cases), format("%s/drivers.c", lab->cases), NULL);
    Strings names;
    list_folder(lab->reference, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (is_source_file(names.items[i])) {
            strings_add(&paths, format("%s/%s", lab->reference, names.items[i]));
        }
    }
    return with_included_files(paths, NULL);
}

const Recipe FROM_THE_REFERENCE = {files_to_build_from, build_from_reference};
