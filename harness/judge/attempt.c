#include "judge/attempt.h"

#include <stdio.h>
#include <string.h>

static bool is_wrong(const Attempt *attempt, const Layout *layout, const Cases *cases,
                     size_t index) {
    const Function *function = docket_function(attempt->docket, attempt->function);
    const Slip *reading = attempt->reading;
    uint8_t *answer = attempt->answers + index * layout->answer_size;
    const uint8_t *input = cases->inputs + index * layout->input_size;
    if (!(reading && reading->restate_buffer) &&
        changed_input(function, layout, input, answer) >= 0) {
        return true;
    }
    if (answer[FLAGS_AT] == ANSWER_FELL_OFF ||
        (reading && reading->restate_answer &&
         !reading->restate_answer(answer + layout->graded_at))) {
        return true;
    }
    return !function->property &&
           memcmp(answer + layout->graded_at, cases->expected + index * layout->graded_size,
                  layout->graded_size) != 0;
}

/* Returns what is wrong with the calls together, or NULL. */
static const char *check_property(const Function *function, const Layout *layout,
                                  const Cases *cases, const Run *run, const char **reasons) {
    Observation *calls = allocate(cases->count * sizeof *calls);
    for (size_t i = 0; i < cases->count; i++) {
        calls[i] = (Observation){
            cases->boards[i], (const int32_t *)(cases->inputs + i * layout->input_size),
            .answer = run->answers + i * layout->answer_size + layout->graded_at};
        if (function->prints) {
            size_t start = i > 0 ? run->print_ends[i - 1] : 0;
            calls[i].printed = run->printed.bytes + start;
            calls[i].printed_size = run->print_ends[i] - start;
        }
    }
    return function->property(calls, cases->count, reasons);
}

static int pieces_on(GridId board) {
    Grid grid = grid_of(board);
    return CELL_COUNT - grid_count(&grid, NOBODY);
}

static void compare_answers(Attempt *attempt, const Cases *cases, const Run *run) {
    const Function *function = docket_function(attempt->docket, attempt->function);
    Layout layout = layout_of(function);
    Finding *finding = &attempt->finding;
    bool has_property = function->property && run->ending == ENDING_FINISHED;
    const char **reasons = has_property ? allocate(cases->count * sizeof *reasons) : NULL;
    const char *reason =
        has_property ? check_property(function, &layout, cases, run, reasons) : NULL;

    int fewest_pieces = CELL_COUNT + 1;
    for (size_t i = 0; i < finding->returned; i++) {
        if (is_wrong(attempt, &layout, cases, i) || (reasons && reasons[i])) {
            attempt->wrong[i] = true;
            finding->failed++;
            if (pieces_on(cases->boards[i]) < fewest_pieces) {
                fewest_pieces = pieces_on(cases->boards[i]);
                finding->shown = i;
                reason = reasons ? reasons[i] : NULL;
            }
        }
    }
    if (reason) {
        snprintf(finding->reason, sizeof finding->reason, "%s", reason);
        finding->failed = finding->failed ? finding->failed : cases->count;
    }
}

void attempt_stopped(Attempt *attempt, const Run *run, Pass pass, size_t index) {
    Finding *finding = &attempt->finding;
    finding->verdict = run->ending == ENDING_EXITED ? VERDICT_EXITED
                       : run->ending == ENDING_HUNG || run->ending == ENDING_TOO_SLOW
                           ? VERDICT_TIMEOUT
                           : VERDICT_CRASH;
    finding->ending = run->ending;
    finding->pass = pass;
    finding->stage = run->reply.stage;
    finding->status = run->status;
    finding->mishap = run->reply.mishap;
    /* Where the time or the memory ran out would differ from one run to the next. */
    bool has_case = run->ending != ENDING_TOO_SLOW && run->ending != ENDING_OUT_OF_MEMORY &&
                    run->reply.stage >= STAGE_CALLING;
    finding->shown =
        has_case && index < attempt->docket->entries[attempt->function].count ? index : NO_CASE;
}

Attempt attempt_answers(const Docket *docket, size_t function, FunctionSet stand_ins,
                        const Slip *reading) {
    Cases cases = docket_cases(docket, function);
    Trial trial = {function,
                   PASS_NATIVE,
                   stand_ins,
                   reading,
                   cases.inputs,
                   cases.count,
                   docket_function(docket, function)->prints ? CAPTURE_EACH_CALL : CAPTURE_NOTHING,
                   docket->rubric.seconds_per_call,
                   .seconds_in_all = docket->rubric.seconds_per_function};
    Run run = trial_run(&docket->stand, &trial);
    if (run.ending == ENDING_UNAVAILABLE || cases.count == 0) {
        fault("The probe could not run %s.", docket_function(docket, function)->name);
    }
    size_t returned = run.ending == ENDING_TOO_SLOW ? 0 : run.reply.returned;
    Attempt attempt = {docket,
                       function,
                       reading,
                       {.stand_ins = stand_ins,
                        .lacks_stand_ins = run.ending == ENDING_NO_STAND_INS,
                        .returned = returned,
                        .shown = NO_CASE,
                        .reseeds = run.reply.srand_calls > 1,
                        .ran_out_of_memory = run.reply.ran_out_of_memory,
                        .checked[PASS_NATIVE] = returned},
                       .seconds = run.seconds,
                       .answers = run.answers,
                       .wrong = allocate(cases.count * sizeof(bool))};
    compare_answers(&attempt, &cases, &run);
    attempt.is_right = run.ending == ENDING_FINISHED && attempt.finding.failed == 0;
    attempt.finding.verdict = attempt.is_right ? VERDICT_PASS : VERDICT_WRONG;
    if (run.ending != ENDING_FINISHED) {
        attempt_stopped(&attempt, &run, PASS_NATIVE, returned);
        attempt.finding.failed += attempt.finding.shown != NO_CASE;
    }
    return attempt;
}
