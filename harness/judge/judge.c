#include "judge/judgement.h"

#include "judge/prepare.h"
#include "judge/run_suite.h"
#include "run/run.h"

#include <string.h>

static Outcome *outcomes_all(const JudgeInput *input, Verdict verdict) {
    Outcome *outcomes = allocate(input->assignment->function_count * sizeof *outcomes);
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        outcomes[i] = outcome_without_running(verdict);
    }
    return outcomes;
}

/* Runs the suite on the judgements that are marked, and gives them new outcomes. */
static void run_suite_on(Judgement *judgements, const bool *is_marked, size_t count) {
    LIST(const JudgeInput *) inputs = {0};
    Outcome **outcomes = allocate(count * sizeof(Outcome *));
    for (size_t i = 0; i < count; i++) {
        if (is_marked[i]) {
            judgements[i].outcomes = outcomes_all(judgements[i].input, VERDICT_NOT_STARTED);
            outcomes[inputs.count] = judgements[i].outcomes;
            LIST_ADD(inputs, judgements[i].input);
        }
    }
    if (inputs.count > 0) {
        servers_start();
        suite_judge(inputs.items, outcomes, inputs.count);
    }
}

static bool may_have_failed_hidden_case(const Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    bool has_hidden_cases = false;
    bool has_failure = false;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        const Outcome *outcome = &judgement->outcomes[i];
        has_hidden_cases |= input->cases->functions[i].hidden_count > 0;
        has_failure |= verdict_is_failed_run(outcome->verdict) || outcome->stand_ins != 0;
    }
    return has_hidden_cases && has_failure;
}

/* A process that has seen a hidden case could show it in any later answer, output or crash. So the
 * feedback comes from a second run, whose processes are never sent one. */
static void judge_again_without_hidden_cases(Judgement *judgements, size_t count) {
    bool *is_marked = allocate(count * sizeof *is_marked);
    for (size_t i = 0; i < count; i++) {
        is_marked[i] = may_have_failed_hidden_case(&judgements[i]);
        if (is_marked[i]) {
            JudgeInput *visible = allocate(sizeof *visible);
            *visible = *judgements[i].input;
            visible->cases = cases_without_hidden(visible->cases);
            judgements[i].input = visible;
        }
    }
    run_suite_on(judgements, is_marked, count);
}

Judgement *judge_with_hidden_cases_concealed(const Judgement *judged, size_t count) {
    Judgement *concealed = allocate(count * sizeof *concealed);
    memcpy(concealed, judged, count * sizeof *concealed);
    judge_again_without_hidden_cases(concealed, count);
    return concealed;
}

void judge_assignments(Judgement *judgements, size_t count, JudgeOptions options) {
    bool *needs_suite = allocate(count * sizeof *needs_suite);
    for (size_t i = 0; i < count; i++) {
        const JudgeInput *input = judgements[i].input;
        /* Every stub was seen to fail before it was handed out, so untouched ones need no run. */
        needs_suite[i] = input->selected != 0 && (options.runs_stubs || !is_untouched(input));
        judgements[i].outcomes = outcomes_all(input, VERDICT_NOT_STARTED);
    }
    run_suite_on(judgements, needs_suite, count);
    for (size_t i = 0; i < count; i++) {
        judgements[i].graded = judgements[i].outcomes;
    }
    if (options.conceals_hidden_cases) {
        judge_again_without_hidden_cases(judgements, count);
    }
}
