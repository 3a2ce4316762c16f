/* Edits of a macro's or an enumerator's own definition. A switch cannot reach its uses in a type,
 * in another macro or in another file, so each of these is compiled into a library of its own. */
#include "diagnose/hint/internal.h"

#include <string.h>

enum { MOST_CONSTANT_EDITS = 12 };

const Edit CONSTANT_EDIT = {"named-constant", .change = "another value for $"};

/* The number in `#define NAME 9` or `NAME = 9`. Its size is 0 if the definition is not like that.
 */
static Span number_defining(const Outline *outline, const char *name, int line) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (token->line == line && token->kind == TOKEN_DIRECTIVE) {
            Outline macro = outline_of_macro(outline, token);
            if (macro.token_count == 3 && macro.tokens[2].kind == TOKEN_NUMBER) {
                return (Span){token->at + 1 + macro.tokens[2].at, macro.tokens[2].size};
            }
        }
        if (token->line == line && outline_token_is(outline, i, name) &&
            outline_token_is(outline, i + 1, "=") && outline_token_is_any(outline, i + 3, ", }") &&
            token[2].kind == TOKEN_NUMBER) {
            return (Span){token[2].at, token[2].size};
        }
    }
    return (Span){0};
}

static bool was_handed_out(const Build *build, const Name *constant, Span number) {
    const char *text = build_outline(build, constant->place.file)->text;
    size_t start = number.at;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    const char *line = copy_of(text + start, number.at + number.size + 1 - start);
    return strstr(stub_text(build->assignment, "c").bytes ?: "", line) != NULL ||
           strstr(stub_text(build->assignment, "h").bytes ?: "", line) != NULL;
}

static Strings functions_naming(const Build *build, const char *name) {
    Strings functions = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        const Outline *outline = build_outline(build, build->units[i].file);
        FOR_EACH (const Definition *function, outline->definitions) {
            if (outline_word_in(outline, function, name) != NULL) {
                strings_add(&functions, function->name);
            }
        }
    }
    return functions;
}

static void add_edits(Candidates *edits, const Build *build, const Syntax *use) {
    const Name *constant = use->name;
    const Outline *outline = build_outline(build, constant->place.file);
    Span number = number_defining(outline, constant->text, constant->place.line);
    if (number.size == 0 || was_handed_out(build, constant, number)) {
        return;
    }
    for (long step = -1; step <= 1; step += 2) {
        Candidate *edit = allocate(sizeof *edit);
        *edit = (Candidate){&CONSTANT_EDIT,
                            .piece = use,
                            .place = constant->place,
                            .subject = constant->text,
                            .key = format("%ld", constant->value + step),
                            .users = functions_naming(build, constant->text)};
        LIST_ADD(*edits, edit);
    }
}

Candidates constant_edits(HintBuild *built, Strings functions) {
    Candidates edits = {0};
    Strings seen = {0};
    FOR_EACH (const char *name, functions) {
        const Syntax *function = parsed_function(built, name);
        Nodes uses = function != NULL ? nodes_of_kind(function, SYNTAX_NAME) : (Nodes){0};
        FOR_EACH (const Syntax *use, uses) {
            if (use->name != NULL && use->name->has_value && edits.count < MOST_CONSTANT_EDITS &&
                !strings_contain(&seen, use->name->text)) {
                strings_add(&seen, use->name->text);
                add_edits(&edits, built->build, use);
            }
        }
    }
    return edits;
}

VariantLibrary constant_library(const Build *build, const Candidate *edit, Checker checker,
                                Map *compiled) {
    const SourceFile *file = edit->place.file;
    const Outline *outline = build_outline(build, file);
    Span number = number_defining(outline, edit->subject, edit->place.line);
    const char *folder = format("%s-constant-%td-%zu-%s", build->folder,
                                file - build->files.files.items, number.at, edit->key);
    const char *key = format("%s %d", folder, checker);
    bool is_new = !map_has(compiled, key);
    VariantLibrary *library = map_get_or_make(compiled, key, sizeof *library);
    if (is_new) {
        Text text = outline_replace(outline, number.at, number.at + number.size, edit->key);
        bool worked = build_variant(build, folder, &(ChangedFile){file, text}, 1, checker).worked;
        library->folder = worked ? folder : NULL;
    }
    return *library;
}
