/* Builds a lab in the instructor's form: cuts the stubs, compiles them and the reference, reads
 * their types, and writes the model as C.
 *
 * DWARF has no entry for a function that is only declared, so the list of functions is read from
 * the tokens of the preprocessed header. */
#include "author/describe/internal.h"

#include "submission/submission.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Of the preprocessor's output, the text that came from `path`, each line at its own number. The
 * output says where its lines come from in markers such as: # 12 "lab3.h" */
static Text lines_from(const char *path, const char *preprocessed) {
    const char *quoted_path = format(" \"%s\"", path);
    Text kept = {0};
    long kept_line = 1;
    long line = 1;
    bool is_from_path = false;
    const char *start = preprocessed;
    while (*start != '\0') {
        size_t size = strcspn(start, "\n");
        if (starts_with(start, "# ")) {
            char *after_number;
            line = strtol(start + 2, &after_number, 10);
            is_from_path = starts_with(after_number, quoted_path);
        } else if (is_from_path) {
            for (; kept_line < line; kept_line++) {
                text_add(&kept, "\n");
            }
            text_add(&kept, "%.*s ", (int)size, start);
            line++;
        }
        start += size + (start[size] == '\n');
    }
    return kept;
}

Prototype prototype_at(const Outline *outline, size_t name, const char *file) {
    return (Prototype){outline_token_text(outline, name), file, outline->tokens[name].line,
                       written_parameters(outline, name + 1)};
}

/* Whether that token is the name in `name(`, and not a keyword or the `int` of `int (*hook)()`. */
static bool is_function_name(const Outline *outline, size_t index) {
    if (outline->tokens[index].kind != TOKEN_WORD || !outline_token_is(outline, index + 1, "(") ||
        outline_token_is(outline, index + 2, "*")) {
        return false;
    }
    if (outline_token_is_any(outline, index, "_Static_assert _Alignas _Atomic sizeof typeof asm")) {
        return false;
    }
    return !starts_with(outline_token_text(outline, index), "__"); /* such as __attribute__ */
}

/* NULL if there is none. */
static const Prototype *prototype_named(Prototypes prototypes, const char *name) {
    FOR_EACH (const Prototype *prototype, prototypes) {
        if (equal(prototype->name, name)) {
            return prototype;
        }
    }
    return NULL;
}

/* The functions that FOLDER/NAME.h itself declares, in order, without its static ones. */
static Prototypes header_prototypes(const Lab *lab, const char *folder) {
    const char *path = format("%s/%s.h", folder, lab->name);
    if (!exists(path)) {
        return (Prototypes){0};
    }
    require_compilable_encoding(path);
    Strings command = compiler_with("-E -w -x c %s %s", flags_file("student"), path);
    Text text = lines_from(path, run_tool(command, "The header does not compile."));
    Outline outline = outline_of(text_string(&text), text.size);

    Prototypes found = {0};
    int braces = 0;
    int parentheses = 0;
    bool is_skipped = false; /* this declaration is a typedef, or static */
    for (size_t i = 0; i < outline.token_count; i++) {
        const char *token = outline_token_text(&outline, i);
        braces += equal(token, "{") - equal(token, "}");
        parentheses += equal(token, "(") - equal(token, ")");
        if (braces > 0 || parentheses > 0) {
            continue;
        }
        if (is_among(token, "; }")) {
            is_skipped = false;
        } else if (is_among(token, "typedef static")) {
            is_skipped = true;
        } else if (!is_skipped && is_function_name(&outline, i) && !prototype_named(found, token) &&
                   !equal(token, "main")) {
            LIST_ADD(found, prototype_at(&outline, i, path));
        }
    }
    return found;
}

static void add_main_and_parts(const Lab *lab, Prototypes *graded, Prototypes parts) {
    Strings sources = reference_sources(lab);
    const char *path = format("%s/%s.c", lab->reference, lab->name);
    const Definition *main = NULL;
    FOR_EACH (const char *source, sources) {
        if (main == NULL && outline_find(outline_of_file(source), "main") != NULL) {
            main = outline_find(outline_of_file(source), "main");
            path = source;
        }
    }
    if (main == NULL) {
        give_up("%s: the cases have runs of main, but the reference defines none.", path);
    }
    LIST_ADD(*graded, (Prototype){"main", path, .line = main->line});
    FOR_EACH (const Prototype *part, parts) {
        FOR_EACH (const Prototype *other, *graded) {
            if (is_setting_word(other->name, part->name)) {
                give_up("%s:%d: the part %s has the name of a function or of another part. Give it "
                        "one of its own.",
                        part->file, part->line, part->name);
            }
        }
        LIST_ADD(*graded, *part);
    }
}

Prototypes lab_prototypes(const Lab *lab) {
    Prototypes in_reference = header_prototypes(lab, lab->reference);
    Prototypes header = header_prototypes(lab, lab->stubs);
    FOR_EACH (Prototype *prototype, header) {
        const Prototype *original = prototype_named(in_reference, prototype->name);
        if (original != NULL) {
            *prototype = *original;
        }
    }
    LabRuns runs = lab_runs(lab);
    if (runs.has_runs) {
        add_main_and_parts(lab, &header, runs.parts);
    }
    if (header.count == 0) {
        give_up("%s/%s.h:1: this header declares no function. Declare each one that is graded, in "
                "the order of grading.",
                lab->reference, lab->name);
    }
    if (header.count > MAX_FUNCTIONS) {
        const Prototype *extra = &header.items[MAX_FUNCTIONS];
        give_up("%s:%d: %s is past the limit of %d functions. Split the assignment in two.",
                extra->file, extra->line, extra->name, MAX_FUNCTIONS);
    }
    return header;
}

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
    if (is_among(lab->name, "main test cases checks")) {
        give_up("%s: %s.c or %s.h has another use in every assignment. Give this one another name.",
                lab->cases, lab->name, lab->name);
    }
    if (!is_folder(lab->reference)) {
        Strings others = names_in("reference");
        give_up("%s: there is no folder %s%s. An assignment has the same name in reference/ and in "
                "cases/: rename one of them, or remove this one.",
                lab->cases, lab->reference, suggestion(lab->name, &others));
    }
    Strings paths = paths_in(lab->reference, command_of("%s.h %s.c", lab->name, lab->name));
    bool has_runs = lab_runs(lab).has_runs;
    bool is_program = outline_find(outline_of_file(paths.items[1]), "main") != NULL;
    if (is_program && !has_runs && !exists(paths.items[0])) {
        give_up(
            "%s: this program has no run. Write RUN(); in calls.c, or put the input of each run "
            "in a file such as inputs/1.in.",
            lab->cases);
    }
    FOR_EACH (const char *path, paths) {
        if (!exists(path) && !(has_runs && ends_with(path, ".h"))) {
            give_up("%s: there is no such file. The header and the solution have the name of "
                    "their folder: if you renamed the folder, rename them too.",
                    path);
        }
    }
}

static DebugInfo compile_reference(const Lab *lab, Prototypes header, Strings functions) {
    const char *object = work_file(lab, "reference.o");
    const char *library = work_file(lab, "reference.so");
    compile_files(object, student_compiler(functions), reference_sources(lab),
                  "The reference does not compile.");
    run_tool(compiler_with("-shared -Wl,--no-undefined %s -lm -o %s", object, library),
             "The reference uses something that it does not define.");

    DebugInfo reference = debug_read(library, (SourceFiles){0});
    Strings defined = {0};
    FOR_EACH (const CFunction *function, reference.functions) {
        if (function->is_global) {
            strings_add(&defined, function->name);
        }
    }
    FOR_EACH (const Prototype *one, header) {
        if (strings_contain(&functions, one->name) && !strings_contain(&defined, one->name)) {
            give_up("%s:%d: %s is declared here, but %s.c does not define it%s. If it was "
                    "renamed, give it the same name in both files.",
                    one->file, one->line, one->name, lab->name, suggestion(one->name, &defined));
        }
    }
    return reference;
}

/* Students also write main if they write a helper that only main leads to. Its parts go with it. */
static void describe_given_main(Description *description, const Lab *lab, const CutLab *cut) {
    AssignmentSpec *spec = &description->spec;
    size_t main = spec_main_index(spec);
    if (!spec_has_runs(spec)) {
        return;
    }
    Program program = program_of(work_file(lab, "reference.o"));
    Strings others = spec_function_names(spec, spec_header_functions(spec));
    Reach reach = program_reach(&program, program_find(&program, "main"), &others);
    bool is_given = true;
    FOR_EACH (const Node *node, reach) {
        is_given &= strings_contain(&others, node->name) ||
                    !strings_contain(&cut->student_functions, node->name);
    }
    for (size_t i = main; i < spec->function_count; i++) {
        spec->functions[i].is_given = is_given;
    }
}

/* A function has input and files if the reference's can reach what reads or opens one. */
static void describe_surroundings(Description *description, const Lab *lab, bool has_input) {
    AssignmentSpec *spec = &description->spec;
    Program program = reference_and_drivers(lab, spec);
    for (CallSpec *call = spec->calls; call < spec->calls + spec->call_count; call++) {
        const Node *start = program_find(&program, call->name);
        Reach reach = call->is_run ? (Reach){0} : program_reach(&program, start, &(Strings){0});
        FOR_EACH (const Node *used, reach) {
            if (used->kind == NODE_OUTSIDE) {
                call->has_input |= has_input && may_read_input(used->name);
                call->has_files |= is_among(with_replaced(used->name, "64", ""), FILE_CALLS);
            }
        }
    }
}

/* All that the C code says of the lab. */
static Description *compile_and_describe(const Lab *lab) {
    LabRuns runs = lab_runs(lab);
    CutLab cut = cut_lab(lab->reference, lab->name, runs.has_runs);
    cut_lab_write(&cut, lab->stubs);
    Prototypes header = lab_prototypes(lab);
    Strings functions = {0};
    FOR_EACH (const Prototype *prototype, header) {
        if (!strings_contain(&functions, "main")) { /* its parts follow it */
            strings_add(&functions, prototype->name);
        }
    }
    DebugInfo reference = compile_reference(lab, header, functions);
    assemble_stubs(lab, functions);

    DebugInfo stubs = debug_read(built_file(lab, "stubs.so"), (SourceFiles){0});
    Description *description = description_of(lab->name, stubs, header);
    description->lab = lab;
    for (size_t i = 0; i < functions.count; i++) {
        const char *name = functions.items[i];
        if (description->callables.items[i].function == NULL) {
            give_up("%s/%s.c: the stubs do not define %s. Put its solution markers inside its "
                    "body, not around the whole function.",
                    lab->reference, lab->name, name);
        }
        description->spec.functions[i].is_given = !strings_contain(&cut.student_functions, name);
    }
    describe_given_main(description, lab, &cut);
    functions.count = spec_main_index(&description->spec);
    build_stand_ins(lab, functions, &reference);
    describe_stand_ins(description, lab, &reference);
    describe_drivers(description, lab);
    describe_surroundings(description, lab, runs.has_input);
    return description;
}

static void build_from_reference(const Lab *lab) {
    require_sources(lab);
    Description *description = compile_and_describe(lab);
    const char *path = case_file(lab, "assignment.ini");
    Text content = {0};
    if (!read_file(path, &content) && errno != ENOENT) {
        give_up("%s: cannot read this file: %s", path, strerror(errno));
    }
    Settings settings = settings_parse(path, text_string(&content), content.size);
    const AssignmentSpec *spec = describe_assignment(description, &settings);
    if (settings.error != NULL) {
        give_up("%s.", settings.error);
    }
    if (spec_student_functions(spec) == 0) {
        give_up(
            "%s/%s.c: no function of %s.h has solution markers in its body, so there is nothing "
            "to grade. Put them around the code that students write.",
            lab->reference, lab->name, lab->name);
    }
    if (spec->restrictions.compile_flags != NULL) {
        require_sound_flags(description, lab);
    }
    bool has_checks = exists(case_file(lab, "checks.c"));
    write_or_fault(work_file(lab, "model.c"), emit_assignment(spec, has_checks));
    assemble_drivers(lab, assemble_model(lab));
}

static Strings files_to_build_from(const Lab *lab) {
    Strings paths = case_files(lab, "assignment.ini checks.c drivers.c");
    strings_add(&paths, rows_file(lab));
    LabRuns runs = lab_runs(lab);
    if (runs.has_runs || runs.has_input) {
        strings_add_all(&paths, runs.files);
        Strings inputs = lab_input_files(lab);
        strings_add_all(&paths, (Strings){inputs.items, inputs.count > 0});
    }
    Strings names = names_in(lab->reference);
    FOR_EACH (const char *name, names) {
        if (is_source_file(name)) {
            strings_add(&paths, format("%s/%s", lab->reference, name));
        }
    }
    return with_included_files(paths, NULL);
}

const Recipe FROM_THE_REFERENCE = {files_to_build_from, build_from_reference};
