/* Compiles the reference and the stubs, and checks that both define what the header declares. */
#include "generate/describe/prepare.h"

#include "base/files.h"
#include "compile/program.h"
#include "generate/describe/facts.h"
#include "generate/describe/stand_ins.h"

static bool is_handout(void) {
    return !is_folder("reference");
}

const char *facts_path(const Lab *lab) {
    const char *folder = is_handout() ? "harness/shipped" : lab->runtime;
    return format("%s/facts/%s.txt", folder, lab->name);
}

Strings student_compiler(const Lab *lab, const Strings *functions) {
    Strings compiler = compiler_with("");
    add_flags_file(&compiler, lab, "student");
    for (size_t i = 0; i < functions->count; i++) {
        if (is_in_c_library(functions->items[i])) { /* the lab has a strlen of its own */
            strings_add(&compiler, format("-fno-builtin-%s", functions->items[i]));
        }
    }
    return compiler;
}

static void require_sources(const Lab *lab) {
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
    Text error = {0};
    if (read_file(format("%s.error", lab->stubs), &error)) {
        give_up("%s", text_string(&error));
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

static CLibrary compile_reference(const Lab *lab, const Prototypes *header, Strings compiler) {
    const char *advice = "The reference does not compile.";
    const char *object = work_file(lab, "reference.o");
    compile_into(object, compiler, solution_sources(lab->reference), advice);
    const char *library = work_file(lab, "reference.so");
    Strings link = compiler_with("-shared -Wl,--no-undefined");
    add_arguments(&link, object, "-lm", "-o", library, NULL);
    run_tool(link, "The reference uses something that it does not define.");

    CLibrary reference = library_read(library);
    Strings defined = library_function_names(&reference);
    for (const Prototype *one = header->items; one < header->items + header->count; one++) {
        if (!strings_contain(&defined, one->name)) {
            give_up("%s:%d: %s is declared here, but %s.c does not define it%s. If it was "
                    "renamed, give it the same name in both files.",
                    one->file, one->line, one->name, lab->name, suggestion(one->name, &defined));
        }
    }
    return reference;
}

/* The grader compares a student's functions with these, so they are compiled in the same way. */
static CLibrary compile_stubs(const Lab *lab, const Strings *functions, Strings compiler) {
    const char *advice = format("The stubs of %s do not compile. Their code outside the solution "
                                "markers must not need anything that is between markers. Check the "
                                "code after each `stub:` too.",
                                lab->name);
    const char *object = format("%s.o", lab->stubs);
    compile_into(object, compiler, solution_sources(lab->stubs), advice);
    const char *library = format("%s.so", lab->stubs);
    Strings link = compiler_with("");
    add_flags_file(&link, lab, "link");
    add_arguments(&link, object, "-o", library, NULL);
    run_tool(link, advice);

    CLibrary stubs = library_read(library);
    for (size_t i = 0; i < functions->count; i++) {
        if (library_function(&stubs, functions->items[i]) == NULL) {
            give_up("%s/%s.c: the stubs do not define %s. Put its solution markers inside its "
                    "body, not around the whole function.",
                    lab->reference, lab->name, functions->items[i]);
        }
    }
    return stubs;
}

/* The header's functions, without those that only the reference's header declares. */
static Prototypes handed_out(const Lab *lab) {
    Prototypes in_reference = header_prototypes(lab, lab->reference);
    Prototypes header = header_prototypes(lab, lab->stubs);
    for (size_t i = 0; i < header.count; i++) {
        const Prototype *original = prototype_named(&in_reference, header.items[i].name);
        if (original != NULL) {
            header.items[i] = *original;
        }
    }
    return header;
}

Prototypes lab_prototypes(const Lab *lab) {
    Prototypes header = is_handout() ? header_prototypes(lab, lab->stubs) : handed_out(lab);
    require_function_count(lab, &header);
    return header;
}

void prepare(const Lab *lab, bool needs_facts) {
    if (!is_handout()) {
        require_sources(lab);
    }
    Prototypes header = lab_prototypes(lab);
    Strings functions = prototype_names(&header);
    Strings compiler = student_compiler(lab, &functions);
    if (is_handout()) {
        compile_stubs(lab, &functions, compiler);
        return;
    }

    CLibrary reference = compile_reference(lab, &header, compiler);
    CLibrary stubs = compile_stubs(lab, &functions, compiler);
    stand_ins_build(lab, compiler, &functions, &reference);
    if (needs_facts) {
        ReferenceFacts facts = facts_find(lab, &functions, &reference, &stubs);
        facts_write(&facts, facts_path(lab));
    }
}
