/* Writes the exchange file of a request: the Request, a few words for each call, and a pool of the
 * arguments, in which each buffer is whole with its junk. probe/protocol.h has the layout. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* A returned string, and one call's output, may be twice the longest that is expected, or this. */
enum { LEAST_RESULT_ROOM = 256, LEAST_OUTPUT_ROOM = 8192 };

/* A run is stopped past this much output, and four times what is expected. */
enum { LEAST_OUTPUT_OF_A_RUN = 256 << 10 };

enum { EVENTS_ROOM = 4 << 20 };

enum { LARGEST_PAGE = 65536 };
_Static_assert(sizeof(Exchange) <= LARGEST_PAGE, "the calls start after one page");

void restate_arguments(const KnownMistake *mistake, CaseView *view) {
    if (mistake == NULL || mistake->restate_arguments == NULL || view->call->driver_source) {
        return;
    }
    void *copies[MOST_PARAMETERS];
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        copies[i] = value_copy(view->arguments[i], 0);
        view->arguments[i].bytes = copies[i];
    }
    mistake->restate_arguments(&(CheckedCall){.argument = copies});

    /* It changes an integer through that integer's own type, which leaves the upper bytes stale. */
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        const ValueSpec *parameter = &view->call->parameters[i];
        if (is_integer_value(parameter)) {
            *(int64_t *)copies[i] = integer_at(parameter->type, copies[i]);
        }
    }
}

static bool has_pointer_result(const CallSpec *call) {
    return call->result.type != NULL && call->result.passing != BY_VALUE;
}

static size_t longest_answer(const ProbeRequest *request, size_t first, size_t count) {
    size_t longest = 0;
    for (size_t i = first; i < first + count; i++) {
        CaseView view;
        case_view(request->cases, request->function, i, &view);
        for (size_t answer = 0; answer < view.answer_count; answer++) {
            longest = MAX(longest, case_expected(&view, answer).size);
        }
    }
    return longest;
}

/* Sets how long a returned string, a file and a call's output may be. */
static void set_text_limits(const ProbeRequest *request, Request *sent) {
    const AssignmentSpec *assignment = request->cases->assignment;
    bool is_run = assignment->calls[request->function].is_run;
    bool gives_text = false;
    for (size_t i = 0; i < assignment->call_count; i++) {
        const CallSpec *call = &assignment->calls[i];
        gives_text |= call->function == request->function && call->property == NULL &&
                      (call->prints || call->has_files || has_pointer_result(call));
    }
    size_t longest = 0;
    bool is_one_run = is_run && request->variant.trials == NULL;
    if (is_one_run) {
        longest = longest_answer(request, request->selection.first, 1);
    } else if (gives_text) {
        longest = longest_answer(request, 0, request->cases->functions[request->function].count);
    }
    sent->longest_result = (uint32_t)MIN(MAX(2 * longest, LEAST_RESULT_ROOM), MOST_VALUE_BYTES);
    sent->longest_output = (uint32_t)MAX(2 * longest, LEAST_OUTPUT_ROOM);
    if (is_run && request->checker == CHECKER_NATIVE) {
        size_t least = is_one_run ? LEAST_OUTPUT_OF_A_RUN : LEAST_OUTPUT_ROOM;
        sent->longest_output = (uint32_t)(least + 4 * longest);
        sent->output_limit = sent->longest_output + 1;
    }
    if (request->last_byte > 0) {
        sent->output_limit = request->last_byte;
        sent->keeps_prompts = true;
    }
}

/* The most bytes that a call's record can take, apart from its buffers. */
static size_t record_room(const CallSpec *call, const Request *sent) {
    size_t room = RECORD_HEAD_SIZE + (call->answer_count + 1) * sizeof(uint32_t);
    if (has_pointer_result(call)) {
        room += sent->longest_result + sizeof(ResultPlace);
    } else if (call->result.type != NULL) {
        room += MAX(call->result.type->size, sizeof(int64_t));
    }
    if (call->has_files) {
        room += room_for_changed_files(sent->longest_result);
    }
    if (call->has_input) {
        room += sizeof(InputUsed);
    }
    if (drops_prompts(call)) {
        room += sizeof(uint32_t) + sent->longest_output;
    }
    return room + (call->prints ? sent->longest_output : 0);
}

/* The calls and the pool of the exchange file. */
typedef struct {
    int file;
    CallWord words[4096]; /* that have not been written to it yet */
    size_t word_count;
    ValuePool pool;
    bool starts_with_every_argument; /* the pool does, so the cases' own ids hold in it */
    size_t answers_room;

    /* The last buffer that was padded for each parameter, which is mostly needed again. */
    struct {
        ValueId argument;
        size_t size;
        ValueId padded;
    } last[MOST_PARAMETERS];
} Calls;

/* Adds a buffer to the pool: the argument, and then junk up to `size`. */
static ValueId add_padded(Calls *calls, Value argument, size_t size, uint8_t junk) {
    static uint8_t whole[MOST_VALUE_BYTES];
    memset(whole, junk, size);
    memcpy(whole, argument.bytes, argument.size);
    return pool_add(&calls->pool, (Value){whole, size});
}

/* Returns the id in the exchange's pool of an argument whose id among the cases is `id`. */
static ValueId add_argument(Calls *calls, const CaseView *view, size_t position, ValueId id,
                            uint8_t junk) {
    Value argument = view->arguments[position];
    size_t size = argument.size;
    if (view->call->parameters[position].passing != BY_VALUE && argument.bytes != NULL) {
        size = MIN(buffer_size(view->call, position, view->arguments), MOST_VALUE_BYTES);
        calls->answers_room += size;
    }
    if (size <= argument.size) {
        return calls->starts_with_every_argument ? id : pool_add(&calls->pool, argument);
    }
    if (!calls->starts_with_every_argument) {
        return add_padded(calls, argument, size, junk);
    }
    if (calls->last[position].argument != id || calls->last[position].size != size) {
        calls->last[position].argument = id;
        calls->last[position].size = size;
        calls->last[position].padded = add_padded(calls, argument, size, junk);
    }
    return calls->last[position].padded;
}

static ValueId add_switches(Calls *calls, const Variant *variant, size_t position) {
    Switches switches = variant->trials != NULL ? variant->trials[position] : variant->switches;
    return pool_add(&calls->pool, (Value){switches.items, switches.count * sizeof(Switch)});
}

static void write_or_fault(int file, const void *bytes, size_t size) {
    if (!write_all(file, bytes, size)) {
        fault("cannot make a file in memory: %s", strerror(errno));
    }
}

static void write_words(Calls *calls) {
    write_or_fault(calls->file, calls->words, calls->word_count * sizeof *calls->words);
    calls->word_count = 0;
}

static void add_call(Calls *calls, const ProbeRequest *request, const Request *sent,
                     size_t position) {
    const FunctionCases *cases = &request->cases->functions[request->function];
    size_t index = selected_case(request->selection, position);
    const ValueId *ids = cases->ids.items + cases->items[index].first_id;
    CaseView view;
    case_view(request->cases, request->function, index, &view);
    restate_arguments(request->mistake, &view);

    if (calls->word_count + 1 + MOST_PARAMETERS > COUNT_OF(calls->words)) {
        write_words(calls);
    }
    CallWord *words = calls->words + calls->word_count;
    calls->word_count += 1 + view.call->parameter_count;
    words[0].head = (CallHead){.call = cases->items[index].call};
    if (request->variant.build != NULL) {
        words[0].head.variant = add_switches(calls, &request->variant, position);
    }
    for (size_t i = 0; i < view.call->parameter_count; i++) {
        if (is_integer_value(&view.call->parameters[i])) {
            words[1 + i].integer = *(const long *)view.arguments[i].bytes;
        } else {
            words[1 + i].value = add_argument(calls, &view, i, ids[i], sent->junk);
        }
    }
    calls->answers_room += record_room(view.call, sent);
    if (has_pointer_result(view.call)) {
        calls->answers_room += declared_buffer_size(view.call, &view.call->result, view.arguments);
    }
}

static bool uses_files(const ProbeRequest *request) {
    const AssignmentSpec *assignment = request->cases->assignment;
    bool uses = false;
    for (size_t i = 0; i < assignment->call_count; i++) {
        uses |=
            assignment->calls[i].function == request->function && assignment->calls[i].has_files;
    }
    return uses;
}

/* Writes the calls and the pool, and sets where they are. Returns the room that the answers need.
 */
static size_t write_calls(int file, const ProbeRequest *request, Request *sent) {
    MemoryMark *mark = memory_mark();
    Calls *calls = allocate(sizeof *calls);
    calls->file = file;
    sent->calls_at = (size_t)lseek(file, LARGEST_PAGE, SEEK_SET);

    /* For many cases, copying all the arguments at once is quicker than picking them out. */
    const Text *arguments = &request->cases->functions[request->function].arguments.bytes;
    bool is_restated = request->mistake != NULL && request->mistake->restate_arguments != NULL;
    if (!is_restated && request->selection.taken * 256 >= arguments->size) {
        calls->starts_with_every_argument = true;
        text_add_bytes(&calls->pool.bytes, arguments->bytes, arguments->size);
    }
    for (size_t position = 0; position < request->selection.taken; position++) {
        add_call(calls, request, sent, position);
    }
    write_words(calls);
    if (uses_files(request)) {
        sent->shared_files = pool_add(&calls->pool, cases_shared_files(request->cases));
    }

    const Text *pool = &calls->pool.bytes;
    sent->pool_at = (size_t)lseek(file, 0, SEEK_CUR);
    write_or_fault(file, pool->bytes, pool->size);
    sent->events_at = roundup(sent->pool_at + pool->size, (size_t)LARGEST_PAGE);
    sent->answers_at = sent->events_at + (request->shows_output ? EVENTS_ROOM : 0);
    size_t answers_room = calls->answers_room;
    memory_release(mark);
    return answers_room;
}

static Request request_to_send(const ProbeSetup *setup, const ProbeRequest *request) {
    Request sent = {.function = (uint32_t)request->function,
                    .count = (uint32_t)request->selection.taken,
                    .declared = setup->declared[request->function],
                    .junk = setup->junk,
                    .shows_output = request->shows_output,
                    .step_budget = request->step_budget > 0 ? request->step_budget : UINT64_MAX,
                    .answers_are_right = request->answers_are_right,
                    .looks_closer = request->looks_closer,
                    .watchable = request->checker == CHECKER_NATIVE ? setup->watchable : 0,
                    .uses_library = set_has(setup->library_users, request->function),
                    .has_variants = request->variant.build != NULL,
                    .has_trials = request->variant.trials != NULL,
                    .steps_per_call = request->variant.steps_per_call,
                    .seed_offset = request->variant.seed_offset};
    if (request->mistake != NULL) {
        sent.swapped[0] = (uint8_t)request->mistake->swapped[0];
        sent.swapped[1] = (uint8_t)request->mistake->swapped[1];
    }
    snprintf(sent.assignment, sizeof sent.assignment, "%s", request->cases->assignment->name);
    const char *build = request->variant.build != NULL ? request->variant.build : setup->build;
    snprintf(sent.library, sizeof sent.library, "./%s/%s", build,
             checker_library(request->checker));
    set_text_limits(request, &sent);
    return sent;
}

/* The last file that was written. The memory checkers mostly make the very calls that the native
 * run has just made, and writing those again would take longer than that run did. */
static struct {
    bool is_kept;
    int descriptor;
    ProbeRequest request;
    Request sent;
} last;

static bool can_reuse_last(const ProbeRequest *request, const Request *sent) {
    const ProbeRequest *earlier = &last.request;
    return last.is_kept && request->checker != CHECKER_NATIVE && request->cases == earlier->cases &&
           request->function == earlier->function && request->mistake == earlier->mistake &&
           request->variant.build == NULL && sent->junk == last.sent.junk &&
           memcmp(&request->selection, &earlier->selection, sizeof request->selection) == 0;
}

static void keep_as_last(int descriptor, const ProbeRequest *request, const Request *sent) {
    if (last.is_kept) {
        close(last.descriptor);
    }
    /* Other cases may be freed, and new ones take their address. */
    last.is_kept = request->cases->file.is_mapped && request->variant.build == NULL;
    if (last.is_kept) {
        last.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
        last.request = *request;
        last.sent = *sent;
    }
}

ExchangeFile exchange_write(const ProbeSetup *setup, const ProbeRequest *request) {
    Exchange exchange = {.request = request_to_send(setup, request)};
    Request *sent = &exchange.request;
    int descriptor;
    size_t answers_room = 0;
    if (can_reuse_last(request, sent)) {
        descriptor = fcntl(last.descriptor, F_DUPFD_CLOEXEC, 0);
        sent->calls_at = last.sent.calls_at;
        sent->pool_at = last.sent.pool_at;
        sent->shared_files = last.sent.shared_files;
        sent->events_at = last.sent.events_at;
        sent->answers_at = last.sent.answers_at;
    } else {
        descriptor = memory_file("", 0);
        answers_room = write_calls(descriptor, request, sent);
        keep_as_last(descriptor, request, sent);
    }

    ExchangeFile file = {descriptor, sent->answers_at, sent->events_at, sent->answers_at};
    if (request->checker == CHECKER_NATIVE) {
        file.size += answers_room;
    }
    if (pwrite(descriptor, &exchange, sizeof exchange, 0) != sizeof exchange ||
        ftruncate(descriptor, (off_t)file.size) != 0) {
        fault("cannot make a file in memory: %s", strerror(errno));
    }
    return file;
}
