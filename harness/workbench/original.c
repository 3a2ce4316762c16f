/* Prints a function or a file as it was handed out, for a student who has broken or lost it.
 * Nothing else goes to stdout, so that the output can be saved as the file. */
#include "workbench/internal.h"

#include <stdio.h>
#include <string.h>

/* The offset of the comment above the definition, which follows the last token before it. */
static size_t start_with_comment(const Outline *outline, const Definition *definition) {
    size_t start = 0;
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (token->at < definition->start) {
            start = token->at + token->size;
        }
    }
    return start + strspn(outline->text + start, " \t\n");
}

static bool print_function(const AssignmentSpec *assignment, const char *name, Strings *known) {
    Text stub = stub_text(assignment, "c");
    Outline outline = outline_of(stub.bytes, stub.size);
    const Definition *definition = outline_find(&outline, name);
    if (definition == NULL) {
        FOR_EACH (const Definition *other, outline.definitions) {
            strings_add(known, other->name);
        }
        return false;
    }
    size_t start = start_with_comment(&outline, definition);
    printf("%.*s\n", (int)(definition->end - start), outline.text + start);
    return true;
}

static bool print_file(const AssignmentSpec *assignment, const char *name, Strings *known) {
    const char *folder = lab_file(assignment->name, "stubs");
    Strings names = {0};
    list_folder(folder, &names);
    if (is_source_name(name) && strings_contain(&names, name)) {
        fputs(read_or_fault(format("%s/%s", folder, name)).bytes, stdout);
        return true;
    }
    FOR_EACH (const char *other, names) {
        if (is_source_name(other)) {
            strings_add(known, other);
        }
    }
    return false;
}

ExitStatus run_original(const GraderOptions *options) {
    const AssignmentSpec *assignment = options_only_assignment(options);
    if (assignment == NULL) {
        const char *lab = spec_at(0)->name;
        const char *file =
            format("%s/%s.%c", lab, lab, spec_main_index(spec_at(0)) > 0 ? 'h' : 'c');
        refuse("name one function or file%s",
               advice_example(advice_original(&options->advice, file)));
    }
    const char *name = options->original;
    if (name == NULL) {
        name = format("%s.c", assignment->name);
    }
    if (spec_function_index(assignment, name) > (int)spec_main_index(assignment)) {
        name = "main"; /* of which that is a part */
    }
    if (equal(name, "main") && exists(lab_file(assignment->name, "stubs/main.c"))) {
        name = "main.c"; /* with the functions that belong to it */
    }
    Strings known = {0};
    if (print_file(assignment, name, &known) || print_function(assignment, name, &known)) {
        return EXIT_FULL_MARKS;
    }
    refuse_unknown(format("function or file of %s called", assignment->name), name, &known);
}
