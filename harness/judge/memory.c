/* The two memory passes. Both are needed: Memcheck misses an overrun of a stack or global array,
 * and ASan misses an uninitialised value. */
#include "judge/attempt.h"

#include <signal.h>
#include <string.h>

/* How many basic blocks of a slow solution each tool runs: a few seconds' worth. Past that it takes
 * an even sample of the cases. Blocks and not seconds, so that every run takes the same sample. */
static const uint64_t SANITIZER_STEPS = 400000000, MEMCHECK_STEPS = 60000000;

static const double TOOL_SECONDS = 30, SECONDS_ON_A_HANG = 0.15;

/* `taken` cases, spread over `count` from `first`. */
typedef struct {
    size_t first, count, taken;
} Sample;

typedef struct {
    Run run;
    size_t index; /* of the case that it stopped on */
} Check;

static size_t case_at(Sample sample, size_t position) {
    if (sample.taken <= 1) {
        return sample.first;
    }
    size_t stride = sample.count / sample.taken; /* varying within it reaches every column */
    return sample.first + position * sample.count / sample.taken + position % stride;
}

static Check run_sample(Attempt *attempt, Pass pass, Sample sample, uint64_t step_budget) {
    const uint8_t *all = docket_cases(attempt->docket, attempt->function).inputs;
    size_t size = layout_of(docket_function(attempt->docket, attempt->function)).input_size;
    uint8_t *picked = sample.taken < sample.count ? allocate(sample.taken * size) : NULL;
    for (size_t i = 0; picked && i < sample.taken; i++) {
        memcpy(picked + i * size, all + case_at(sample, i) * size, size);
    }
    Finding *finding = &attempt->finding;
    double per_call =
        finding->ending == ENDING_HUNG ? SECONDS_ON_A_HANG : 3 + 100 * attempt->seconds;
    Trial trial = {attempt->function,
                   pass,
                   finding->stand_ins,
                   attempt->reading,
                   picked ? picked : all + sample.first * size,
                   sample.taken,
                   CAPTURE_NOTHING,
                   per_call,
                   TOOL_SECONDS,
                   .step_budget = step_budget};
    Check check = {trial_run(&attempt->docket->stand, &trial), 0};
    size_t returned = check.run.reply.returned;
    check.index = case_at(sample, returned < sample.taken ? returned : sample.taken - 1);
    finding->checked[pass] = returned;
    return check;
}

static bool found_error(const Attempt *attempt, const Run *run) {
    MishapKind kind = (MishapKind)run->reply.mishap.kind;
    bool is_bad_pointer = kind == MISHAP_NULL || kind == MISHAP_WILD_POINTER;
    return run->ending == ENDING_MISHAP &&
           (kind >= MISHAP_OUT_OF_BOUNDS ||
            (is_bad_pointer && attempt->finding.ending == ENDING_FINISHED));
}

/* Code that ran natively cannot be blamed for these. A tool that gives up exits with a status of
 * its own, and Valgrind raises SIGILL for an instruction that it does not know. */
static bool is_tool_failure(const Attempt *attempt, const Run *run) {
    return run->ending == ENDING_UNAVAILABLE ||
           (attempt->finding.ending == ENDING_FINISHED &&
            (run->ending == ENDING_NOT_LOADED || run->reply.mishap.signal_number == SIGILL ||
             (run->ending == ENDING_EXITED && run->status != 0 &&
              run->reply.mishap.kind != MISHAP_EXIT) ||
             (run->ending == ENDING_TOO_SLOW && run->reply.returned == 0)));
}

/* Memcheck's error comes first if it is the earlier, or if it is an uninitialised value that is
 * not just what an overrun read. */
static Pass telling_pass(const Attempt *attempt, const Check checks[PASS_COUNT]) {
    const Check *sanitizers = &checks[PASS_SANITIZERS], *memcheck = &checks[PASS_MEMCHECK];
    if (!found_error(attempt, &memcheck->run) || !found_error(attempt, &sanitizers->run)) {
        return found_error(attempt, &memcheck->run) ? PASS_MEMCHECK : PASS_SANITIZERS;
    }
    const Mishap *seen = &sanitizers->run.reply.mishap;
    bool may_have_read_junk =
        !seen->is_write && (seen->kind != MISHAP_UNDEFINED || strstr(seen->name, "bounds"));
    bool is_uninitialised = memcheck->run.reply.mishap.kind == MISHAP_UNINITIALISED;
    return memcheck->index < sanitizers->index || (is_uninitialised && !may_have_read_junk)
               ? PASS_MEMCHECK
               : PASS_SANITIZERS;
}

static void conclude(Attempt *attempt, const Check checks[PASS_COUNT]) {
    Finding *finding = &attempt->finding;
    for (Pass pass = PASS_SANITIZERS; pass < PASS_COUNT; pass++) {
        finding->is_unavailable[pass] = is_tool_failure(attempt, &checks[pass].run);
        finding->lacks_stand_ins |= checks[pass].run.ending == ENDING_NO_STAND_INS;
    }
    Pass telling = telling_pass(attempt, checks);
    if (found_error(attempt, &checks[telling].run)) {
        attempt_stopped(attempt, &checks[telling].run, telling, checks[telling].index);
        finding->verdict = VERDICT_MEMORY;
        attempt->is_right &= finding->mishap.kind != MISHAP_UNINITIALISED; /* that was luck */
        return;
    }
    for (Pass pass = PASS_SANITIZERS; pass < PASS_COUNT && attempt->is_right; pass++) {
        Ending ending = checks[pass].run.ending;
        if (ending != ENDING_FINISHED && ending != ENDING_TOO_SLOW &&
            !finding->is_unavailable[pass]) {
            attempt_stopped(attempt, &checks[pass].run, pass, checks[pass].index);
            attempt->is_right = false;
            finding->failed = 1;
        }
    }
}

/* The cases as far as the native pass got. None if its own verdict says more than a tool's would.
 */
static Sample cases_to_check(const Attempt *attempt) {
    const Finding *finding = &attempt->finding;
    size_t count = attempt->docket->entries[attempt->function].count;
    if (finding->ending == ENDING_FINISHED) {
        return (Sample){0, count, count};
    }
    if (finding->shown == NO_CASE || finding->ending == ENDING_GARBLED ||
        finding->mishap.kind == MISHAP_STACK_FULL || finding->mishap.signal_number == SIGFPE) {
        return (Sample){0};
    }
    return finding->ending == ENDING_HUNG ? (Sample){finding->shown, 1, 1}
                                          : (Sample){0, finding->shown + 1, finding->shown + 1};
}

void attempt_memory(Attempt *attempt) {
    Sample sample = cases_to_check(attempt);
    attempt->is_settled = true;
    if (sample.count == 0) {
        return;
    }
    Check checks[PASS_COUNT] = {0};
    checks[PASS_SANITIZERS] = run_sample(attempt, PASS_SANITIZERS, sample, SANITIZER_STEPS);
    const Run *run = &checks[PASS_SANITIZERS].run;
    if (run->ending == ENDING_FINISHED && run->reply.returned > 0 &&
        run->reply.returned < sample.count) {
        sample.taken = run->reply.returned;
        checks[PASS_SANITIZERS] = run_sample(attempt, PASS_SANITIZERS, sample, 0);
    }

    if (run->reply.steps > MEMCHECK_STEPS) {
        sample.taken = 1 + (size_t)((sample.taken - 1) * MEMCHECK_STEPS / run->reply.steps);
    } else if (found_error(attempt, run) && !attempt->is_right && sample.taken == sample.count) {
        sample.count = sample.taken = checks[PASS_SANITIZERS].index - sample.first + 1;
    }
    if (attempt->docket->entries[attempt->function].is_memcheck_clean &&
        !attempt->finding.stand_ins) {
        attempt->finding.checked[PASS_MEMCHECK] = sample.taken;
    } else {
        checks[PASS_MEMCHECK] = run_sample(attempt, PASS_MEMCHECK, sample, 0);
    }
    conclude(attempt, checks);
}
