#include "judge/compile_deduction.h"

#include "judge/points.h"

static bool holds_graded_function(const SourceFile *file, const AssignmentSpec *assignment) {
    for (size_t i = 0; i < assignment->function_count && !file->is_test; i++) {
        if (outline_find(&file->outline, assignment->functions[i].name) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_missing_header(const CompileError *error) {
    return says_any(&error->error, "No such file|file not found");
}

/* Whether the error may not be there on the student's machine, which has other headers. */
static bool may_come_from_a_header(const Build *build, const CompileError *error) {
    bool lacks_system_header = false;
    for (size_t i = 0; i < build->compile_error_count; i++) {
        const CompileError *other = &build->compile_errors[i];
        lacks_system_header |= is_missing_header(other) && other->unit.file == error->unit.file;
    }
    bool lacks_name = says_any(&error->error, "unknown type|undeclared|incomplete|storage size");
    if (is_missing_header(error) || (lacks_system_header && lacks_name)) {
        return true;
    }
    /* Outside functions, an unknown type is more often a line of prose. */
    return build->lacks_header &&
           (is_clash(&error->error) || (lacks_name && error->function != NULL));
}

static bool costs_a_function(const Judgement *judgement, const CompileError *error) {
    const JudgeInput *input = judgement->input;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        const CompileError *charged = judgement->analysis->functions[i].compile_error;
        Outcome failed = outcome_without_running(VERDICT_COMPILE_ERROR);
        if (charged != NULL && (charged == error || charged->follows == error) &&
            function_points(input, i, &failed).max_score > 0) {
            return true;
        }
    }
    return false;
}

static bool is_unpaid(const Judgement *judgement, const CompileError *error) {
    const Build *build = judgement->analysis->build;
    const SourceFile *file = error->unit.file; /* NULL for an error in a header of theirs */
    return error->follows == NULL && !costs_a_function(judgement, error) &&
           (file == NULL || holds_graded_function(file, build->assignment)) &&
           !may_come_from_a_header(build, error);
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
    for (size_t i = 0; i < build->compile_error_count; i++) {
        if (is_unpaid(judgement, &build->compile_errors[i])) {
            return (CompileDeduction){&build->compile_errors[i], .points = points};
        }
    }
    for (size_t i = 0; i < build->mismatch_count; i++) {
        if (is_unpaid_mismatch(judgement, &build->mismatches[i])) {
            return (CompileDeduction){.mismatch = &build->mismatches[i], .points = points};
        }
    }
    return (CompileDeduction){0};
}
