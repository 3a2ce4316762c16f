/* The probe's side of the search for a hint. That search compiles many edits into one library,
 * which reads here which of them are switched on, and counts down how long a call may go on.
 *
 * It tries thousands of them, and a fork for each would take seconds. So trials share a fork: each
 * starts with the library's variables as they were loaded, and one that crashes or gives up is
 * abandoned. That is no perfect fresh start, so what passes here is run again alone. */
#include "run/probe/probe.h"

#include <alloca.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MOST_RESTORED = 1 << 20, ROOM_FOR_OVERRUNS = 1 << 18 };

int64_t tttgrade_on[MOST_SWITCHES];
int64_t tttgrade_steps_left;

static sigjmp_buf end_of_trial;

void tttgrade_give_up(int note) {
    abandon_any_trial();
    probe.exchange->reply.note = note;
    _exit(0);
}

static void set_switches(Value switches, bool are_on) {
    const Switch *items = switches.bytes;
    for (size_t i = 0; i < switches.size / sizeof *items; i++) {
        tttgrade_on[items[i].number] = are_on ? items[i].value : 0;
    }
}

/* The first call keeps the variables, and each later one puts them back. */
static void restore_variables(void) {
    static uint8_t loaded[MOST_RESTORED];
    static LibraryData data;
    if (data.start == NULL) {
        data = library_data();
        data.size = MIN(data.size, MOST_RESTORED);
        memcpy(loaded, data.start, data.size);
    }
    memcpy(data.start, loaded, data.size);
}

void variant_select(ValueId variant, const char *pool, bool is_run) {
    static ValueId selected = NULL_VALUE_ID;
    bool is_first = probe.exchange->reply.returned == 0;
    if (probe.request.has_trials && (is_first || is_run || variant != selected)) {
        restore_variables();
    }
    if (variant != selected) {
        set_switches(pool_get(pool, selected), false);
        set_switches(pool_get(pool, variant), true);
        selected = variant;
    }
}

__attribute__((noinline)) static void call_far_below(void (*call)(void)) {
    char *volatile room = alloca(ROOM_FOR_OVERRUNS);
    (void)room;
    if (probe.checker == CHECKER_NATIVE) {
        fill_stack_with_junk();
    }
    call();
}

void trial_end(void) {
    siglongjmp(end_of_trial, 1);
}

static void abandon(void) {
    probe.abandon_trial = NULL;
    if (probe.blocks_held != 0) { /* it may have spoiled the heap */
        return;
    }
    __fpurge(stdout);
    clearerr(stdout);
    if (has_surroundings(&probe.assignment->calls[probe.request.function])) {
        surroundings_end();
    }
    probe.fell_off = true; /* so that it has no answer */
    trial_end();
}

void trial_make(void (*call)(void), bool writes_to_heap) {
    if (sigsetjmp(end_of_trial, 1) == 0) {
        probe.abandon_trial = probe.checker == CHECKER_NATIVE && !writes_to_heap ? abandon : NULL;
        call_far_below(call);
    }
    probe.abandon_trial = NULL;
}
