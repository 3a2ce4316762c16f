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
    Surroundings given = {.has_files = spec->has_files,
                          .drops_prompts = spec->output.has_free_prompts &&
                                           probe.checker == CHECKER_NATIVE &&
                                           !request->keeps_prompts,
                          .is_impatient = request->steps_per_call != 0, /* a hint's candidate */
                          .has_limited_output = request->output_limit > 0,
                          .stop = stop,
                          .note = request->shows_output ? note : NULL};
    if (spec->has_input) {
        given.input = pool_get(pool, (ValueId)arguments[passed_count(spec)].value).bytes;
    }
    if (spec->is_run && given.input == NULL) {
        given.input = "";
    }
    if (spec->has_files) {
        given.shared_files = pool_get(pool, request->shared_files);
        given.own_files = pool_get(pool, (ValueId)arguments[spec->parameter_count - 1].value);
    }
    surroundings_begin(given);
}
