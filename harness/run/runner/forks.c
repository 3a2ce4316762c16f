/* Shares a request out among forks. A function's calls take one. Each run of a program needs its
 * own, to start fresh, and their results are joined as if one fork had made them. */
#include "run/internal.h"

#include <sys/param.h>

/* What a fork takes to start is not the program's time, and would add up over many runs. */
static const double SECONDS_TO_START_NATIVELY = 0.03;
static const double SECONDS_TO_START_A_CHECKER = 0.25;

enum { MOST_BYTES_BEYOND_ANSWERS = 40 << 20 };

typedef struct {
    Text records;
    size_t *starts;
    size_t record_count;
    Reply sums;
    double seconds;
} RunsSoFar;

static void add_run(RunsSoFar *runs, const ProbeResult *one, Checker checker) {
    if (one->answers.count > 0) {
        runs->starts[runs->record_count++] = runs->records.size;
        text_add_bytes(&runs->records, one->answers.bytes, one->answers.size);
    }
    runs->sums.returned += one->reply.returned;
    runs->sums.steps += one->reply.steps;
    runs->sums.ran_out_of_memory |= one->reply.ran_out_of_memory;
    runs->sums.has_unknown_bytes |= one->reply.has_unknown_bytes;
    double start =
        checker == CHECKER_NATIVE ? SECONDS_TO_START_NATIVELY : SECONDS_TO_START_A_CHECKER;
    runs->seconds += MAX(one->seconds - start, 0);
}

static ProbeResult run_each_alone(const ProbeSetup *setup, const ProbeRequest *request) {
    const FunctionCases *cases = &request->cases->functions[request->function];
    size_t most_recorded = MOST_BYTES_BEYOND_ANSWERS + 4 * cases->answers.bytes.size;
    RunsSoFar runs = {0};
    text_string(&runs.records); /* so that it is not released below */
    runs.starts = allocate(request->selection.taken * sizeof *runs.starts);
    ProbeResult result = {.ending = ENDING_FINISHED};
    for (size_t i = 0; i < request->selection.taken && result.ending == ENDING_FINISHED; i++) {
        ProbeRequest one = *request;
        one.selection = select_cases(selected_case(request->selection, i), 1);
        one.seconds_in_all -= runs.seconds;
        MemoryMark *mark = memory_mark();
        result = run_in_one_fork(setup, &one);
        add_run(&runs, &result, request->checker);
        memory_release(mark);
        if (runs.records.size > most_recorded) {
            result.ending = ENDING_OUT_OF_MEMORY;
        }
        if (request->step_budget > 0 && runs.sums.steps > request->step_budget) {
            break;
        }
    }
    result.answers =
        (Answers){(uint8_t *)runs.records.bytes, runs.records.size, runs.starts, runs.record_count};
    result.seconds = runs.seconds;
    result.reply.returned = runs.sums.returned;
    result.reply.steps = runs.sums.steps;
    result.reply.ran_out_of_memory = runs.sums.ran_out_of_memory;
    result.reply.has_unknown_bytes = runs.sums.has_unknown_bytes;
    return result;
}

ProbeResult probe_run(const ProbeSetup *setup, const ProbeRequest *request) {
    bool are_runs = request->cases->assignment->calls[request->function].is_run;
    if (are_runs && request->selection.taken != 1 && request->variant.trials == NULL) {
        return run_each_alone(setup, request);
    }
    return run_in_one_fork(setup, request);
}
