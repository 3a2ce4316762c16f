/* One bug costs points once. A function is tried with the student's own helpers, and then with the
 * reference standing in for the failed ones. Both are needed: real solutions keep private
 * conventions between their functions, which a stand-in would break. */
#include "judge/attempt.h"

#include <signal.h>
#include <unistd.h>

enum { MOST_SUBSETS = 256, MOST_TIMEOUTS = 3, LONGEST_WAIT_FOR_START = 120 };

static bool restates_input(const Slip *slip) {
    return slip->restate_numbers || slip->restate_buffer || slip->swaps_buffers;
}

/* The slip is the fault to report, rather than a crash or memory error that it causes. An error
 * that remains when the function is called its own way is another fault. */
static Attempt explained_by(Attempt strict, Attempt slipped) {
    strict.finding.verdict = VERDICT_WRONG;
    strict.finding.slip = slipped.finding.slip;
    strict.is_settled = true;
    attempt_memory(&slipped);
    slipped.is_right = false;
    slipped.finding.failed = strict.finding.failed;
    const Mishap *error = &slipped.finding.mishap;
    bool reads_its_own_answer =
        !restates_input(slipped.reading) && error->kind == MISHAP_OUT_OF_BOUNDS && !error->is_write;
    return slipped.finding.verdict == VERDICT_MEMORY && !reads_its_own_answer ? slipped : strict;
}

/* The contract as written, and then each slip that might explain a failure. */
static Attempt attempt_readings(const Docket *docket, size_t function, FunctionSet stand_ins) {
    Attempt attempt = attempt_answers(docket, function, stand_ins, NULL);
    const Slip *const *slips = docket_function(docket, function)->slips;
    if (docket->entries[function].is_stub && !docket_function(docket, function)->is_given &&
        !attempt.is_right) {
        attempt.finding.verdict = VERDICT_NOT_STARTED;
        attempt.is_settled = true;
        return attempt;
    }
    for (int i = 0; slips[i] && !attempt.is_right; i++) {
        if (attempt.finding.verdict == VERDICT_TIMEOUT &&
            !(slips[i]->is_lenient && restates_input(slips[i]))) {
            continue;
        }
        Attempt slipped = attempt_answers(docket, function, stand_ins, slips[i]);
        slipped.finding.slip = i + 1;
        slipped.finding.slip_is_accepted = slips[i]->is_lenient && docket->rubric.is_lenient;
        if (slipped.is_right && !slipped.finding.slip_is_accepted) {
            return explained_by(attempt, slipped);
        }
        if (slipped.finding.slip_is_accepted && slipped.finding.ending == ENDING_FINISHED &&
            (attempt.finding.ending != ENDING_FINISHED ||
             slipped.finding.failed < attempt.finding.failed)) {
            attempt = slipped;
        }
    }
    if (attempt.is_right) {
        attempt_memory(&attempt);
    }
    return attempt;
}

static int rank_of(const Attempt *attempt) {
    return attempt->finding.verdict == VERDICT_PASS ? 3
           : attempt->is_right                      ? 2
                                                    : attempt->finding.slip > 0;
}

/* Tests start in an order in which these come first, so the wait always ends. */
static void wait_for(const Docket *docket, size_t helper) {
    double start = seconds_now();
    while (!(docket->decided & FUNCTION_BIT(helper))) {
        pid_t worker = docket->workers[helper];
        bool is_gone =
            worker ? kill(worker, 0) != 0 : seconds_now() - start > LONGEST_WAIT_FOR_START;
        if (is_gone && !(docket->decided & FUNCTION_BIT(helper))) {
            fault("The test of %s ended without a finding.", docket_function(docket, helper)->name);
        }
        usleep(1000);
    }
}

typedef struct {
    FunctionSet failed;      /* of those that the function calls */
    FunctionSet replaceable; /* of those */
    FunctionSet usable;      /* of those: it does something, so a caller may rely on its ways */
} Helpers;

static Helpers failed_helpers(const Docket *docket, size_t function) {
    Helpers helpers = {0};
    for (size_t i = 0; i < MAX_FUNCTIONS; i++) {
        const Entry *helper = &docket->entries[i];
        FunctionSet bit = FUNCTION_BIT(i);
        /* Two functions that only call each other must not both pass. */
        bool calls_back = helper->calls & FUNCTION_BIT(function);
        if (i == function || !(docket->entries[function].calls & bit) ||
            (calls_back && i > function)) {
            continue;
        }
        wait_for(docket, i);
        Verdict verdict = docket->findings[i].verdict;
        if (verdict == VERDICT_PASS || verdict == VERDICT_RESTRICTION) {
            continue;
        }
        helpers.failed |= bit;
        /* Nor may the reference of this very function be loaded, as part of another's. */
        helpers.replaceable |= helper->in_stand_in & FUNCTION_BIT(function) ? 0 : bit;
        bool is_useless = verdict == VERDICT_NOT_STARTED || verdict == VERDICT_MISSING ||
                          verdict == VERDICT_COMPILE_ERROR || verdict == VERDICT_TIMEOUT;
        helpers.usable |= is_useless ? 0 : bit & helpers.replaceable;
    }
    return helpers;
}

/* On a tie the attempt with all the stand-ins wins, since it shows the function's own fault. */
static Attempt with_stand_ins(Attempt own, Helpers helpers) {
    Attempt best = attempt_readings(own.docket, own.function, helpers.replaceable);
    if (best.finding.lacks_stand_ins) {
        own.finding.lacks_stand_ins = true;
        return own;
    }
    int timeouts =
        (own.finding.verdict == VERDICT_TIMEOUT) + (best.finding.verdict == VERDICT_TIMEOUT);
    FunctionSet kept = 0; /* runs through the subsets of those that are usable */
    for (int tried = 0;
         best.finding.verdict != VERDICT_PASS && tried < MOST_SUBSETS && timeouts < MOST_TIMEOUTS;
         tried++) {
        kept = (kept - helpers.usable) & helpers.usable;
        if (kept == 0 || kept == helpers.replaceable) {
            break;
        }
        MemoryMark *mark = memory_mark();
        Attempt attempt = attempt_readings(own.docket, own.function, helpers.replaceable & ~kept);
        timeouts += attempt.finding.verdict == VERDICT_TIMEOUT;
        if (rank_of(&attempt) > rank_of(&best)) {
            best = attempt;
        } else {
            memory_release(mark);
        }
    }
    return rank_of(&own) > rank_of(&best) ? own : best;
}

Attempt best_attempt(const Docket *docket, size_t function) {
    Attempt best = attempt_readings(docket, function, 0);
    if (best.finding.verdict != VERDICT_PASS) {
        Helpers helpers = failed_helpers(docket, function);
        best = helpers.replaceable ? with_stand_ins(best, helpers) : best;
        if (!best.is_settled) {
            attempt_memory(&best);
        }
        best.finding.unreplaced = helpers.failed & ~best.finding.stand_ins;
    }
    return best;
}
