#include "judge/prepare.h"

#include "run/run.h"
#include "submission/submission.h"

#include <stdio.h>

/* A given function is not to blame for a file that does not compile, or for a changed struct. */
static bool is_blameless(const Analysis *analysis, const FunctionAnalysis *function) {
    bool nothing_was_built = analysis->debug.dwarf == NULL;
    return nothing_was_built || function->signature.match == SIGNATURE_STRUCT ||
           (function->is_stub && function->not_runnable != VERDICT_PASS);
}

static FunctionSet library_users(const Analysis *analysis) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    FunctionSet direct = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Strings *calls = &analysis->functions[i].library_calls;
        for (size_t call = 0; call < calls->count; call++) {
            if (may_allocate_uncounted(calls->items[call])) {
                direct |= FUNCTION_BIT(i);
            }
        }
    }
    FunctionSet users = direct | called_by_drivers(assignment);
    for (size_t i = 0; i < assignment->function_count; i++) {
        if ((analysis->functions[i].calls & direct) != 0) {
            users |= FUNCTION_BIT(i);
        }
    }
    return users;
}

JudgeInput *judge_input(const Analysis *analysis, const AssignmentCases *cases, Rubric rubric) {
    const AssignmentSpec *assignment = cases->assignment;
    JudgeInput *input = allocate(sizeof *input);
    input->assignment = assignment;
    input->cases = cases;
    input->rubric = rubric;
    input->selected = spec_all_functions(assignment) & ~rubric.skipped;

    ProbeSetup *setup = &input->setup;
    snprintf(setup->workspace, sizeof setup->workspace, "%s", workspace_path("."));
    snprintf(setup->build, sizeof setup->build, "%s", analysis->build->folder);
    setup->library_users = library_users(analysis);
    setup->junk = JUNK_BYTE;

    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionAnalysis *function = &analysis->functions[i];
        setup->declared[i] = (DeclaredResult){(uint8_t)function->signature.result_size,
                                              function->signature.result_is_signed};
        if (function->not_runnable != VERDICT_SIGNATURE) {
            setup->watchable |= FUNCTION_BIT(i);
        }
        input->functions[i] = (FunctionInput){.not_runnable = function->not_runnable,
                                              .calls = function->calls,
                                              .is_stub = function->is_stub,
                                              .breaks_restriction = function->violation_count > 0,
                                              .is_blameless = is_blameless(analysis, function)};
    }
    return input;
}

bool is_untouched(const JudgeInput *input) {
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (!input->functions[i].is_stub || input->functions[i].not_runnable != VERDICT_PASS) {
            return false;
        }
    }
    return true;
}
