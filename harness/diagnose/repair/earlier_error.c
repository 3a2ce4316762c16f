#include "diagnose/repair/earlier_error.h"

#include "diagnose/repair/edit.h"

/* The line at which the text first names something outside its functions, or 0. */
static int line_declaring(const Outline *outline, const char *name) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        Strings words = {0};
        if (token->kind == TOKEN_DIRECTIVE) {
            words = directive_words(outline->text, token);
        }
        if ((outline_token_is(outline, i, name) || strings_contain(&words, name)) &&
            !outline_around(outline, token->at)) {
            return token->line;
        }
    }
    return 0;
}

/* The earlier error for which the declaration of the name that this error lacks was left out. */
static const CompileError *error_that_cut_name(const Build *build, const CompileError *error) {
    const char *name = quoted_in(error->error.message, 0);
    if (name == NULL || !says_any(&error->error, UNKNOWN_TYPE)) {
        return NULL;
    }
    for (const CompileError *earlier = build->compile_errors.items; earlier < error; earlier++) {
        const SourceFile *file = earlier->error.place.file;
        if (earlier->function != NULL) {
            continue;
        }
        int line = line_declaring(&file->outline, name);
        if (line > 0 && line <= earlier->error.place.line &&
            line != line_declaring(&error->texts[file - build->files.files.items], name)) {
            return earlier;
        }
    }
    return NULL;
}

/* The earlier error for which the head of a function that this line calls was left out. The
 * compiler then takes the function for the C library's, or for one that returns int. */
static const CompileError *error_that_cut_callee(const Build *build, const CompileError *error) {
    if (!says_any(&error->error, "argument|incompatible|invalid initializer|" NOT_A_STRUCT)) {
        return NULL;
    }
    Place place = error->error.place;
    for (const CompileError *earlier = build->compile_errors.items; earlier < error; earlier++) {
        Match call;
        if (earlier->function != NULL && earlier->error.place.line == earlier->place.line &&
            spec_function_index(build->assignment, earlier->function) < 0 &&
            pattern_find_on_line(&place.file->outline, place.line,
                                 format("%s (", earlier->function), &call)) {
            return earlier;
        }
    }
    return NULL;
}

const CompileError *earlier_error_behind(const Build *build, const CompileError *error) {
    const CompileError *earlier = error_that_cut_name(build, error);
    if (earlier == NULL) {
        earlier = error_that_cut_callee(build, error);
    }
    if (earlier != NULL && earlier->follows != NULL) {
        return earlier->follows;
    }
    return earlier;
}
