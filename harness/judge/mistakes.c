#include "judge/mistakes.h"

#include "judge/compare.h"
#include "judge/memory_checks.h"

Evaluation evaluation_of(const JudgeInput *input, size_t function, const Outcome *outcome) {
    Evaluation evaluation = {input, function, .stand_ins = outcome->stand_ins};
    if (outcome->is_read_as_mistaken) {
        evaluation.mistake = input->assignment->functions[function].mistakes[outcome->mistake];
    }
    return evaluation;
}

static bool changes_arguments(const KnownMistake *mistake) {
    return mistake->restate_arguments != NULL || mistake->swapped[0] != mistake->swapped[1];
}

/* A mistake that only restates the answers needs no new run: the strict one's are read again. */
static Outcome evaluate_as_mistaken(const Evaluation *evaluation, const Outcome *strict) {
    if (changes_arguments(evaluation->mistake)) {
        return evaluate_answers(evaluation);
    }
    Outcome outcome = *strict;
    outcome.is_read_as_mistaken = true;
    if (strict->ending == ENDING_FINISHED && !strict->read_input) {
        compare_answers(evaluation->input->cases, evaluation->function, evaluation->mistake,
                        &outcome);
        outcome.has_right_answers = outcome.failed == 0;
        outcome.verdict = outcome.has_right_answers ? VERDICT_PASS : VERDICT_WRONG;
    }
    return outcome;
}

static bool writes_a_buffer(const CallSpec *call) {
    for (size_t i = 0; i < call->answer_count; i++) {
        if (call->answers[i] != &call->result && call->answers[i] != &PRINTED_TEXT) {
            return true;
        }
    }
    return false;
}

/* The mistake is the fault to report, and not a crash or memory error that it causes. But an error
 * that remains when the function is called in its own way is another fault, and is reported. */
static Outcome blame_mistake(const Evaluation *evaluation, Outcome strict, Outcome mistaken) {
    evaluate_memory(evaluation, &mistaken);
    const CallSpec *call = &evaluation->input->assignment->calls[evaluation->function];
    bool reads_its_own_answer = writes_a_buffer(call) && !changes_arguments(evaluation->mistake) &&
                                mistaken.error.kind == ERROR_OUT_OF_BOUNDS &&
                                !mistaken.error.is_write;
    if (mistaken.verdict == VERDICT_MEMORY && !reads_its_own_answer) {
        mistaken.has_right_answers = false;
        mistaken.failed = strict.failed;
        return mistaken;
    }
    strict.verdict = VERDICT_WRONG;
    strict.mistake = mistaken.mistake;
    strict.is_memory_checked = true;
    return strict;
}

/* Each try of a function that hangs would take the whole time limit. */
static bool is_worth_trying(const KnownMistake *mistake, const Outcome *so_far) {
    return so_far->verdict != VERDICT_TIMEOUT ||
           (mistake->is_lenient && changes_arguments(mistake));
}

static bool fails_less(const Outcome *candidate, const Outcome *so_far) {
    return candidate->ending == ENDING_FINISHED &&
           (so_far->ending != ENDING_FINISHED || candidate->failed < so_far->failed);
}

/* A stub earns nothing short of a pass. An empty list_free gives right answers, and only leaks. */
static Outcome evaluate_stub(const Evaluation *evaluation) {
    Outcome outcome = evaluate_answers(evaluation);
    if (outcome.has_right_answers) {
        evaluate_memory(evaluation, &outcome);
    }
    if (outcome.verdict != VERDICT_PASS) {
        outcome.verdict = VERDICT_NOT_STARTED;
        outcome.has_right_answers = false;
        outcome.is_memory_checked = true;
    }
    return outcome;
}

Outcome evaluate_with_mistakes(const JudgeInput *input, size_t function, FunctionSet stand_ins) {
    const FunctionSpec *spec = &input->assignment->functions[function];
    Evaluation evaluation = {input, function, .stand_ins = stand_ins};
    if (input->functions[function].is_stub && !spec->is_given) {
        return evaluate_stub(&evaluation);
    }

    const Outcome strict = evaluate_answers(&evaluation);
    Outcome best = strict;
    for (size_t i = 0; i < spec->mistake_count && !best.has_right_answers; i++) {
        evaluation.mistake = spec->mistakes[i];
        if (!is_worth_trying(evaluation.mistake, &best)) {
            continue;
        }
        Outcome mistaken = evaluate_as_mistaken(&evaluation, &strict);
        mistaken.mistake = (int)i;
        mistaken.mistake_is_accepted = evaluation.mistake->is_lenient && input->rubric.is_lenient;
        if (mistaken.has_right_answers && !mistaken.mistake_is_accepted) {
            return blame_mistake(&evaluation, strict, mistaken);
        }
        if (mistaken.mistake_is_accepted && fails_less(&mistaken, &best)) {
            best = mistaken;
        }
    }

    evaluation = evaluation_of(input, function, &best);
    evaluate_closer_look(&evaluation, &best);
    if (best.has_right_answers) {
        evaluate_memory(&evaluation, &best);
    }
    return best;
}

void check_memory_once(const JudgeInput *input, size_t function, Outcome *outcome) {
    if (!outcome->is_memory_checked) {
        Evaluation evaluation = evaluation_of(input, function, outcome);
        evaluate_memory(&evaluation, outcome);
    }
}
