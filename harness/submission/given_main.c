/* A main that is given, such as the game of rules, is run only if the student has changed what it
 * is made of. Students also write a main of their own to try their functions, and that costs
 * nothing. This tells the two apart by the text, so that an unchanged program is not even compiled.
 */
#include "submission/internal.h"

/* The functions of the file that the one of that name mentions. */
static Strings callees_of(const Outline *file, const char *name) {
    const Definition *caller = outline_find(file, name);
    Strings callees = {0};
    FOR_EACH (const Definition *callee, file->definitions) {
        if (callee != caller && outline_word_in(file, caller, callee->name) != NULL) {
            strings_add(&callees, callee->name);
        }
    }
    return callees;
}

/* The functions of the file that main leads to, other than the graded ones and their helpers. */
static Strings helpers_of_main(const Outline *file, const Strings *graded) {
    Strings reached = strings_of("main");
    FOR_EACH (const char *name, reached) {
        Strings callees = callees_of(file, name);
        FOR_EACH (const char *callee, callees) {
            if (!strings_contain(graded, callee)) {
                strings_add_once(&reached, callee);
            }
        }
    }
    return (Strings){reached.items + 1, reached.count - 1};
}

/* Whether its main calls something that the given main does not, beside all that that one calls. */
static bool adds_calls_to_main(const Outline *own, const Outline *given) {
    const Definition *main = outline_find(own, "main");
    Strings given_callees = callees_of(given, "main");
    FOR_EACH (const char *callee, given_callees) {
        if (outline_word_in(own, main, callee) == NULL) {
            return false;
        }
    }
    size_t end = outline_token_from(own, main->end);
    for (size_t i = outline_token_from(own, main->head_end); i < end; i++) {
        bool is_call = outline_token_is_word(own, i) && outline_token_is(own, i + 1, "(") &&
                       !outline_token_is_any(own, i, "return if for while switch sizeof");
        const char *name = outline_token_text(own, i);
        if (is_call && outline_word_in(given, outline_find(given, "main"), name) == NULL) {
            return true;
        }
    }
    return false;
}

/* The program is still there if main leads to each of its helpers that the file has kept, and those
 * are at least half. A main that only calls them among tests of its own is another program. */
static bool is_copy_of_program(const Outline *own, const Outline *given, const Strings *graded) {
    Strings helpers = helpers_of_main(given, graded);
    Strings reached = helpers_of_main(own, graded);
    size_t kept = 0;
    FOR_EACH (const char *helper, helpers) {
        if (strings_contain(&reached, helper)) {
            kept++;
        } else if (outline_find(own, helper) != NULL) {
            return false;
        }
    }
    return helpers.count == 0 || (2 * kept >= helpers.count && !adds_calls_to_main(own, given));
}

bool changes_given_program(const SourceFile *file, const AssignmentSpec *assignment) {
    Strings graded = spec_function_names(assignment, spec_header_functions(assignment));
    SourceFiles stubs = stub_files(assignment);
    FOR_EACH (const SourceFile *stub, stubs) {
        if (outline_find(&stub->outline, "main") != NULL) {
            return !is_same_function(&file->outline, &stub->outline, "main", &graded) &&
                   is_copy_of_program(&file->outline, &stub->outline, &graded);
        }
    }
    return false;
}
