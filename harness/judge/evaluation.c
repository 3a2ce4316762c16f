#include "judge/evaluation.h"

#include "judge/compare.h"
#include "run/run.h"

#include <stdio.h>
#include <string.h>

static const double SECONDS_FOR_A_CLOSER_LOOK = 20;

ProbeRequest evaluation_request(const Evaluation *evaluation) {
    const JudgeInput *input = evaluation->input;
    return (ProbeRequest){.cases = input->cases,
                          .function = evaluation->function,
                          .selection = select_cases(0, case_count(input, evaluation->function)),
                          .checker = CHECKER_NATIVE,
                          .stand_ins = evaluation->stand_ins,
                          .mistake = evaluation->mistake,
                          .variant = evaluation->variant,
                          .seconds_per_call = input->rubric.seconds_per_call,
                          .seconds_in_all = input->rubric.seconds_per_function};
}

static Verdict verdict_of(Ending ending) {
    switch (ending) {
    case ENDING_EXITED: return VERDICT_EXITED;
    case ENDING_HUNG:
    case ENDING_TOO_SLOW: return VERDICT_TIMEOUT;
    default: return VERDICT_CRASH;
    }
}

void outcome_set_stopped(Outcome *outcome, const Evaluation *evaluation, const ProbeResult *result,
                         Checker checker, size_t index) {
    outcome->verdict = verdict_of(result->ending);
    outcome->ending = result->ending;
    outcome->checker = checker;
    outcome->stage = result->reply.stage;
    outcome->status = result->status;
    outcome->note = result->reply.note;
    outcome->error = result->reply.error;

    /* Where the time or the memory ran out would differ from one run to the next. */
    bool is_repeatable =
        result->ending != ENDING_TOO_SLOW && result->ending != ENDING_OUT_OF_MEMORY;
    bool is_in_a_call = result->reply.stage >= STAGE_CALLING &&
                        index < case_count(evaluation->input, evaluation->function);
    outcome->shown = is_repeatable && is_in_a_call ? index : NO_CASE;
}

/* Finds, by halving, the first case by which the function has read standard input. */
static size_t first_case_that_reads(const Evaluation *evaluation) {
    ProbeRequest request = evaluation_request(evaluation);
    size_t low = 0;
    size_t high = request.selection.count - 1;
    while (low < high) {
        size_t middle = low == 0 ? 0 : (low + high) / 2; /* most read in their first call */
        request.selection = select_cases(0, middle + 1);
        MemoryMark *mark = memory_mark();
        if (probe_run(&evaluation->input->setup, &request).read_input) {
            high = middle;
        } else {
            low = middle + 1;
        }
        memory_release(mark);
    }
    return low;
}

Outcome evaluate_answers(const Evaluation *evaluation) {
    const JudgeInput *input = evaluation->input;
    ProbeRequest request = evaluation_request(evaluation);
    ProbeResult result = probe_run(&input->setup, &request);
    bool is_students_own = evaluation->variant.build == NULL;
    if (result.ending == ENDING_UNAVAILABLE && is_students_own) {
        fault("the probe could not run %s",
              input->assignment->functions[evaluation->function].name);
    }
    if (result.ending == ENDING_TOO_SLOW) { /* how far it got would differ from run to run */
        result.answers = (Answers){0};
    }

    Outcome outcome = {.stand_ins = evaluation->stand_ins,
                       .lacks_stand_ins = result.ending == ENDING_NO_STAND_INS,
                       .lacks_answer = result.ending == ENDING_NO_ANSWER,
                       .mistake = NO_MISTAKE,
                       .is_read_as_mistaken = evaluation->mistake != NULL,
                       .answers = result.answers,
                       .seconds = result.seconds,
                       .reseeds = result.reply.srand_calls > 1,
                       .ran_out_of_memory = result.reply.ran_out_of_memory,
                       .read_input = result.read_input,
                       .ending = result.ending,
                       .checked[CHECKER_NATIVE] = result.answers.count};
    compare_answers(input->cases, evaluation->function, evaluation->mistake, &outcome);

    if (result.ending != ENDING_FINISHED) {
        outcome_set_stopped(&outcome, evaluation, &result, CHECKER_NATIVE, result.answers.count);
        if (outcome.shown != NO_CASE) {
            outcome.failed++;
        }
        return outcome;
    }
    /* In a real program it would wait for someone to type, whatever it then answers. */
    if (result.read_input && outcome.failed == 0 && request.selection.count > 0) {
        outcome.failed = 1;
        outcome.shown = is_students_own ? first_case_that_reads(evaluation) : 0;
    }
    outcome.has_right_answers = outcome.failed == 0;
    outcome.verdict = outcome.has_right_answers ? VERDICT_PASS : VERDICT_WRONG;
    return outcome;
}

void evaluate_closer_look(const Evaluation *evaluation, Outcome *outcome) {
    if (!outcome->has_right_answers || !outcome->needs_closer_look) {
        return;
    }
    ProbeRequest request = evaluation_request(evaluation);
    request.selection = select_cases(0, 1);
    request.looks_closer = true;
    request.seconds_per_call = SECONDS_FOR_A_CLOSER_LOOK;
    request.seconds_in_all = SECONDS_FOR_A_CLOSER_LOOK;
    if (request.variant.steps_per_call != 0) {
        request.variant.steps_per_call = INT64_MAX;
    }
    ProbeResult result = probe_run(&evaluation->input->setup, &request);
    Outcome closer = {.answers = result.answers, .ending = result.ending};
    compare_answers(evaluation->input->cases, evaluation->function, evaluation->mistake, &closer);
    bool stopped = result.ending == ENDING_RUNTIME_ERROR || result.ending == ENDING_EXITED;
    if (stopped && !result.reply.ran_out_of_memory) { /* a leak is for Memcheck to report */
        snprintf(closer.reason, sizeof closer.reason,
                 "Called many thousands of times more, it crashed or ended the program.");
    }
    if (closer.reason[0] != '\0') {
        outcome->verdict = VERDICT_WRONG;
        outcome->has_right_answers = false;
        outcome->fails_closer_look = true;
        outcome->failed = outcome->answers.count;
        memcpy(outcome->reason, closer.reason, sizeof outcome->reason);
    }
}
