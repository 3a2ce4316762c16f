/* Gives a call the input and the files of its case, and keeps what a terminal would show of it. */
#include "run/probe/probe.h"

#include <unistd.h>

static void stop(RuntimeErrorKind endless) {
    abandon_any_trial();
    runtime_error_begin(endless);
    _exit(1);
}

/* What there is no room for is dropped. */
static void note(TerminalEvent event) {
    Reply *reply = &probe.exchange->reply;
    size_t room = probe.request.answers_at - probe.request.events_at;
    EventHead head = {event.kind, (uint32_t)event.at};
    if (reply->event_bytes + 2 * (size_t)TEXT_OVERHEAD + sizeof head + event.text.size > room) {
        return;
    }
    uint8_t *start = (uint8_t *)probe.exchange + probe.request.events_at;
    uint8_t *end = texts_put(start + reply->event_bytes, (Value){&head, sizeof head});
    reply->event_bytes = (uint64_t)(texts_put(end, event.text) - start);
}

void begin_surroundings(const CallSpec *spec, const CallWord *arguments, const char *pool) {
    const Request *request = &probe.request;
    Value values[MOST_PARAMETERS];
    for (size_t i = passed_count(spec); i < spec->parameter_count; i++) {
        values[i] = pool_get(pool, (ValueId)arguments[i].value);
    }
    Surroundings given = surroundings_of(spec, values, pool_get(pool, request->shared_files));
    given.drops_prompts &= probe.checker == CHECKER_NATIVE && !request->keeps_prompts;
    given.is_impatient = request->steps_per_call != 0; /* a hint's candidate */
    given.has_limited_output = request->output_limit > 0;
    given.stop = stop;
    given.note = request->shows_output ? note : NULL;
    surroundings_begin(given);
}
