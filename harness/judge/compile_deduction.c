/* The grader gets past an error that no function needs to pay for, such as a name on line 1. The
 * file still does not compile, and that costs one deduction. So does a line that the course's flags
 * reject, and that no function is charged with. */
#include "judge/internal.h"

static bool holds_graded_function(const SourceFile *file, const Build *build) {
    for (size_t i = 0; i < build->graded.count && !file->is_test; i++) {
        if (outline_find(&file->outline, build->graded.items[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_missing_header(const CompileError *error) {
    return says_any(&error->error, "No such file|file not found");
}

static bool lacks_name(const CompileError *error) {
    return says_any(&error->error, "unknown type|undeclared|incomplete|storage size|no member");
}

/* Nothing stands there but prose, as a rule, and no header can be to blame. */
static bool is_above_every_include(const CompileError *error) {
    Place place = compile_error_place(error);
    const Outline *outline = &place.file->outline;
    for (size_t i = 0; i < outline->token_count; i++) {
        if (outline->tokens[i].kind == TOKEN_DIRECTIVE) {
            return error->function == NULL && place.line < outline->tokens[i].line;
        }
    }
    return false;
}

/* As in `int WINAPI main`, where the first word is a macro. */
static bool is_between_two_words(const CompileError *error) {
    const Outline *outline = &error->error.place.file->outline;
    size_t offset = outline_offset(outline, error->error.place.line, error->error.column);
    size_t after = outline_token_from(outline, offset);
    if (after == 0 || after == outline->token_count) {
        return false;
    }
    const Token *second = &outline->tokens[after];
    return second[-1].kind == TOKEN_WORD && second->kind == TOKEN_WORD &&
           second[-1].line == second->line;
}

/* Whether the error may not be there on the student's machine, which has more headers. */
static bool may_come_from_a_header(const Build *build, const CompileError *error) {
    bool lacks_header = build->lacks_header;
    for (size_t i = 0; i < build->compile_errors.count; i++) {
        lacks_header |= is_missing_header(&build->compile_errors.items[i]);
    }
    bool is_about_a_name =
        lacks_name(error) || is_clash(&error->error) || is_between_two_words(error);
    return is_missing_header(error) ||
           (lacks_header && is_about_a_name && !is_above_every_include(error));
}

/* Whether the function loses points because it cannot be run. */
static bool is_lost(const Judgement *judgement, size_t function) {
    const JudgeInput *input = judgement->input;
    Outcome outcome = outcome_without_running(input->functions[function].not_runnable);
    return outcome.verdict != VERDICT_PASS &&
           function_points(input, function, &outcome).max_score > 0;
}

/* A function with a broken head is `missing`, and its errors seem to lie outside every function.
 * They are on a line with a round bracket, or between braces. */
static bool may_be_in_a_function(const CompileError *error) {
    Place place = compile_error_place(error);
    const Outline *outline = &place.file->outline;
    int depth = 0;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line <= place.line; i++) {
        if (outline->tokens[i].line == place.line && outline_token_is(outline, i, "(")) {
            return true;
        }
        depth += outline_token_is(outline, i, "{") - outline_token_is(outline, i, "}");
    }
    return depth != 0;
}

/* One mistake, such as a stray brace or a changed header, can give errors in many places. So beside
 * a lost function, whose own error is `its` or NULL, an error counts only if it is plainly another.
 */
static bool is_plainly_apart(const Build *build, const CompileError *error,
                             const CompileError *its) {
    if (its != NULL && (its == error || its->follows == error ||
                        is_same_place(compile_error_place(its), compile_error_place(error)))) {
        return false;
    }
    if (error->function == NULL) {
        bool may_need_it = its != NULL && (its->repairs.count == 0 || lacks_name(its));
        bool is_unneeded = !may_be_in_a_function(error) && !may_need_it;
        return error == build->compile_errors.items &&
               (is_above_every_include(error) || is_unneeded);
    }
    return error->repairs.count > 0 && !lacks_name(error) &&
           graded_index(build, error->function) < 0;
}

static bool is_unpaid(const Judgement *judgement, const CompileError *error) {
    const Build *build = judgement->analysis->build;
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const CompileError *its = judgement->analysis->functions[i].compile_error;
        if (is_lost(judgement, i) && !is_plainly_apart(build, error, its)) {
            return false;
        }
    }
    const SourceFile *file = error->unit.file; /* NULL for an error in a header of theirs */
    return error->follows == NULL && !may_come_from_a_header(build, error) &&
           (file == NULL || holds_graded_function(file, build));
}

/* Types may differ from those that were handed out, whether or not that header is handed in too. */
static bool is_unpaid_mismatch(const Judgement *judgement, const Diagnostic *mismatch) {
    const Build *build = judgement->analysis->build;
    size_t function = spec_known_function(build->assignment, mismatch->message);
    return judgement->analysis->functions[function].not_runnable == VERDICT_PASS &&
           !outline_has_same_tokens(&mismatch->earlier.file->outline,
                                    &given_header(build)->outline);
}

CompileDeduction compile_deduction(const Judgement *judgement, double max_score) {
    const Build *build = judgement->analysis->build;
    double points = points_of_amount(judgement->input->rubric.compile_deduction, max_score);
    if (points == 0 || build->failure != NULL) {
        return (CompileDeduction){0};
    }
    for (size_t i = 0; i < build->compile_errors.count; i++) {
        if (is_unpaid(judgement, &build->compile_errors.items[i])) {
            return (CompileDeduction){&build->compile_errors.items[i], .points = points};
        }
    }
    for (size_t i = 0; i < build->mismatches.count; i++) {
        if (is_unpaid_mismatch(judgement, &build->mismatches.items[i])) {
            return (CompileDeduction){.mismatch = &build->mismatches.items[i], .points = points};
        }
    }
    Diagnostics rejections = judgement->analysis->loose_rejections;
    return (CompileDeduction){.rejections = rejections,
                              .points = rejections.count > 0 ? points : 0};
}
