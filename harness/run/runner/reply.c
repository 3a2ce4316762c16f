/* Reads what comes back from a probe's fork: the reply, the answer records, and the XML that
 * Memcheck writes. The student's code may have written any byte of them. So reply_check goes over
 * every record once, and the functions that read one later can trust it. */
#include "run/internal.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

/* ---- The reply and its records ---- */

/* The bytes of the records that have not been read yet. */
typedef struct {
    const uint8_t *at;
    const uint8_t *end;
} Cursor;

static inline bool read_field(Cursor *cursor, Value *value) {
    uint32_t size;
    if ((size_t)(cursor->end - cursor->at) < sizeof size) {
        return false;
    }
    memcpy(&size, cursor->at, sizeof size);
    cursor->at += sizeof size;
    if (size == NULL_FIELD) {
        *value = (Value){NULL, 0};
        return true;
    }
    if ((size_t)(cursor->end - cursor->at) < size) {
        return false;
    }
    *value = (Value){cursor->at, size};
    cursor->at += size;
    return true;
}

static inline bool has_size_of_its_type(const ValueSpec *spec, Value value) {
    if (is_about_surroundings(spec)) {
        return value.bytes != NULL;
    }
    if (spec->passing != BY_VALUE) {
        return true;
    }
    return value.size == (is_integer_type(spec->type) ? sizeof(int64_t) : spec->type->size);
}

static bool read_place(Cursor *cursor, const CallSpec *call, ResultPlace *place) {
    if ((size_t)(cursor->end - cursor->at) < sizeof *place) {
        return false;
    }
    memcpy(place, cursor->at, sizeof *place);
    cursor->at += sizeof *place;
    return place->parameter == 0 || (place->parameter <= call->parameter_count &&
                                     call->parameters[place->parameter - 1].passing != BY_VALUE);
}

/* Returns false if the bytes are not a record that the probe could have written. */
static inline bool read_record(Cursor *cursor, const CallSpec *call, Observed *observed) {
    if (cursor->end - cursor->at < RECORD_HEAD_SIZE) {
        return false;
    }
    uint8_t ending = cursor->at[0];
    uint8_t changed = cursor->at[1];
    cursor->at += RECORD_HEAD_SIZE;
    if (ending < CALL_RETURNED || ending > CALL_RETURNED_ARGUMENT ||
        changed > call->parameter_count) {
        return false;
    }
    observed->ending = ending;
    observed->changed_parameter = changed - 1;
    for (size_t i = 0; i < call->answer_count; i++) {
        if (!read_field(cursor, &observed->answers[i]) ||
            !has_size_of_its_type(call->answers[i], observed->answers[i])) {
            return false;
        }
    }
    if (call->result.passing == POINTER_BORROWED && !read_place(cursor, call, &observed->place)) {
        return false;
    }
    if (drops_prompts(call) && !read_field(cursor, &observed->last_prompt)) {
        return false;
    }
    if (changed == 0) {
        return true;
    }
    return call->parameters[changed - 1].passing == POINTER_IN &&
           read_field(cursor, &observed->changed);
}

/* A program may print its answer with no newline, and then wait for a key. */
static void settle_last_prompt(const CaseView *view, Observed *observed) {
    size_t position = printed_position(view->call);
    Value *printed = &observed->answers[position];
    if (observed->last_prompt.size == 0 || case_accepts(view, position, *printed)) {
        return;
    }
    Text both = {0};
    text_add_bytes(&both, printed->bytes, printed->size);
    text_add_bytes(&both, observed->last_prompt.bytes, observed->last_prompt.size);
    Value longer = {both.bytes, both.size};
    if (case_accepts(view, position, longer)) {
        *printed = longer;
    }
}

void answers_read(const Answers *answers, size_t position, const CaseView *view,
                  Observed *observed) {
    const CallSpec *call = view->call;
    Cursor cursor = {answers->bytes + answers->starts[position], answers->bytes + answers->size};
    read_record(&cursor, call, observed);
    if (drops_prompts(call) && call->property == NULL) {
        settle_last_prompt(view, observed);
    }
    if (call->result.passing != POINTER_BORROWED || call->property != NULL) {
        return;
    }
    Value *result = &observed->answers[0];
    bool is_about_place = as_place(case_expected(view, 0)) != NULL || result->size == 0;
    if (is_about_place && observed->place.parameter != 0) {
        Value place = place_value(call, observed->place.parameter - 1, observed->place.offset);
        *result = place.bytes != NULL ? place : *result;
    } else if (as_place(*result) != NULL) { /* the student's code made these bytes up */
        result->size = 0;
    }
}

CallEnding answers_ending(const Answers *answers, size_t position) {
    return answers->bytes[answers->starts[position]];
}

Value answers_record(const Answers *answers, size_t position) {
    size_t start = answers->starts[position];
    size_t end = position + 1 < answers->count ? answers->starts[position + 1] : answers->size;
    return (Value){answers->bytes + start, end - start};
}

/* Finds where each of `count` records starts. Stops at the first that is not well formed. */
static Answers index_records(const ProbeRequest *request, Value records, size_t count) {
    const CallSpec *calls = request->cases->assignment->calls;
    const Case *cases = request->cases->functions[request->function].items;
    size_t *starts = allocate(count * sizeof *starts);
    Answers answers = {records.bytes, 0, starts, 0};
    Cursor cursor = {answers.bytes, answers.bytes + records.size};
    while (answers.count < count) {
        const CallSpec *call = &calls[cases[selected_case(request->selection, answers.count)].call];
        Observed observed;
        if (!read_record(&cursor, call, &observed)) {
            break;
        }
        starts[answers.count++] = answers.size;
        answers.size = (size_t)(cursor.at - answers.bytes);
    }
    return answers;
}

/* The kinds after ERROR_UNDEFINED come from Memcheck's file, and never from the fork. */
static bool is_in_range(const Reply *reply, size_t count) {
    const RuntimeError *error = &reply->error;
    return reply->stage <= STAGE_FINISHED && reply->returned <= count && error->kind >= 0 &&
           error->kind <= ERROR_UNDEFINED && error->buffer >= 0 && error->buffer <= MOST_PARAMETERS;
}

static Ending ending_of(const ProbeRequest *request, const Reply *reply, int status) {
    if (reply->stage == STAGE_STARTING) {
        return ENDING_UNAVAILABLE;
    }
    if (reply->stage == STAGE_LOADING_STAND_INS) {
        return request->stand_ins != 0 ? ENDING_NO_STAND_INS : ENDING_UNAVAILABLE;
    }
    if (reply->stage == STAGE_LOAD_FAILED) {
        return ENDING_NOT_LOADED;
    }
    if (reply->error.kind == ERROR_NO_ANSWER) {
        return request->stand_ins != 0 ? ENDING_NO_ANSWER : ENDING_GARBLED;
    }
    if (reply->error.kind != ERROR_NONE && reply->error.kind != ERROR_EXIT) {
        return ENDING_RUNTIME_ERROR;
    }
    if (WIFSIGNALED(status)) {
        return ENDING_KILLED;
    }
    if (reply->stage != STAGE_FINISHED || status != 0) {
        return ENDING_EXITED;
    }
    bool spent_budget =
        request->step_budget > 0 && reply->steps > request->step_budget && reply->returned > 0;
    bool made_every_call = reply->returned == request->selection.taken;
    return made_every_call || spent_budget ? ENDING_FINISHED : ENDING_GARBLED;
}

TerminalEvents events_read(Value bytes, size_t output_size) {
    TerminalEvents events = {0};
    EventHead head;
    Value head_bytes;
    Value text;
    while (texts_next(&bytes, &head_bytes) && head_bytes.size == sizeof head &&
           texts_next(&bytes, &text) && text.bytes != NULL) {
        memcpy(&head, head_bytes.bytes, sizeof head);
        if (head.kind > EVENT_ERROR_OUTPUT) {
            break;
        }
        /* Standard error may come in the middle of a prompt, which is then taken out. */
        size_t last = MIN(head.at, output_size);
        for (size_t i = events.count; i > 0 && events.items[i - 1].at > last; i--) {
            events.items[i - 1].at = last;
        }
        LIST_ADD(events, (TerminalEvent){head.kind, last, text});
    }
    return events;
}

void end_strings_of(RuntimeError *error) {
    error->name[sizeof error->name - 1] = '\0';
    error->detail[sizeof error->detail - 1] = '\0';
    error->raw[sizeof error->raw - 1] = '\0';
}

const char *runtime_error_summary(RuntimeErrorKind kind) {
    static const char *const SUMMARIES[] = {
        [ERROR_NONE] = "crashed",
        [ERROR_SIGNAL] = "crashed",
        [ERROR_STACK_FULL] = "crashed: the stack is full",
        [ERROR_NULL] = "uses a NULL or bad pointer",
        [ERROR_WILD_POINTER] = "uses a bad pointer",
        [ERROR_EXIT] = "ends the whole program",
        [ERROR_ABSENT_FUNCTION] = "calls a function that is not there",
        [ERROR_NO_ANSWER] = "calls a stand-in that has no answer",
        [ERROR_ENDLESS_PRINTING] = "prints without end",
        [ERROR_ENDLESS_WRITING] = "writes files without end",
        [ERROR_READS_PAST_END] = "ignores the end of its input",
        [ERROR_STUCK_ON_INPUT] = "is stuck on its input",
        [ERROR_OUT_OF_BOUNDS] = "goes outside an array",
        [ERROR_USE_AFTER_FREE] = "uses memory after free",
        [ERROR_USE_AFTER_RETURN] = "uses a variable that is gone",
        [ERROR_BAD_FREE] = "frees what it must not",
        [ERROR_OVERLAP] = "copies an array onto itself",
        [ERROR_UNDEFINED] = "undefined behaviour",
        [ERROR_UNINITIALISED] = "uses an uninitialised value",
        [ERROR_LEAK] = "leaks memory",
    };
    return SUMMARIES[kind];
}

ProbeResult reply_check(const ProbeRequest *request, const Reply *reply, Value records,
                        int status) {
    if (!is_in_range(reply, request->selection.taken)) {
        return (ProbeResult){.ending = ENDING_GARBLED, .reply.stage = STAGE_CALLING};
    }
    ProbeResult result = {.ending = ending_of(request, reply, status),
                          .status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                          .reply = *reply};
    end_strings_of(&result.reply.error);
    if (request->checker == CHECKER_NATIVE) {
        result.answers = index_records(request, records, reply->returned);
        if (result.answers.count < reply->returned) {
            result.ending = ENDING_GARBLED;
            result.reply.returned = (uint32_t)result.answers.count;
        }
    }
    return result;
}

/* ---- Memcheck's XML ---- */

typedef struct {
    const char *library;
    uint64_t load_address;
    RuntimeError *error;
    XML_Parser parser;
    bool in_error;
    bool is_whole;    /* the first error has been read to its end */
    int stacks;       /* seen in this error: the first is where, the second is the origin */
    size_t depth;     /* of the student's frames in this stack */
    uint64_t address; /* of this frame */
    Text element;     /* the text of the current element */
    Text raw;
} MemcheckReader;

/* ERROR_NONE for a kind that is not known here, and so cannot be explained or charged. */
static RuntimeErrorKind kind_of(const char *kind) {
    if (starts_with(kind, "Leak")) {
        return ERROR_LEAK;
    }
    if (starts_with(kind, "Uninit") || is_among(kind, "SyscallParam ClientCheck")) {
        return ERROR_UNINITIALISED;
    }
    if (ends_with(kind, "Free")) {
        return ERROR_BAD_FREE;
    }
    if (equal(kind, "Overlap")) {
        return ERROR_OVERLAP;
    }
    bool is_bad_address =
        equal(kind, "InvalidRead") || equal(kind, "InvalidWrite") || equal(kind, "InvalidJump");
    return is_bad_address ? ERROR_OUT_OF_BOUNDS : ERROR_NONE;
}

static void read_remark(RuntimeError *error, const char *remark) {
    error->origin_is_heap |= strstr(remark, "heap allocation") || strstr(remark, "a block of size");
    error->origin_is_out_buffer |= strstr(remark, "created by a client request") != NULL;
    if (error->kind != ERROR_OUT_OF_BOUNDS) {
        return;
    }
    if (strstr(remark, "inside a block of size") && ends_with(remark, "free'd")) {
        error->kind = ERROR_USE_AFTER_FREE;
    } else if (strstr(remark, "is not stack'd")) {
        error->kind = ERROR_WILD_POINTER;
    }
}

static void read_frame_part(MemcheckReader *reader, const char *name, const char *text) {
    if (equal(name, "ip")) {
        reader->address = strtoull(text, NULL, 16);
        text_add(&reader->raw, "\n   at %s", text);
    } else if (equal(name, "obj") && ends_with(text, reader->library) && reader->stacks <= 2 &&
               reader->depth < TRACE_DEPTH) {
        Trace *trace = reader->stacks == 1 ? &reader->error->at : &reader->error->origin;
        trace->offsets[reader->depth++] = (uint32_t)(reader->address - reader->load_address);
    } else if (equal(name, "fn") || equal(name, "file") || equal(name, "line")) {
        text_add(&reader->raw, "%c%s", equal(name, "line") ? ':' : ' ', text);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    MemcheckReader *reader = context;
    (void)attributes;
    reader->element = (Text){0};
    reader->in_error |= equal(name, "error");
    if (reader->in_error && equal(name, "stack")) {
        reader->stacks++;
        reader->depth = 0;
    }
}

static void on_text(void *context, const char *text, int size) {
    text_add_bytes(&((MemcheckReader *)context)->element, text, (size_t)size);
}

static void on_end(void *context, const char *name) {
    MemcheckReader *reader = context;
    const char *text = text_string(&reader->element);
    if (!reader->in_error) {
        return;
    }
    if (equal(name, "error")) {
        reader->is_whole = true;
        XML_StopParser(reader->parser, XML_FALSE);
    } else if (equal(name, "kind")) {
        reader->error->kind = (int32_t)kind_of(text);
        reader->error->is_write = equal(text, "InvalidWrite");
    } else if (equal(name, "what") || equal(name, "auxwhat") || equal(name, "text")) {
        text_add(&reader->raw, "%s%s", reader->raw.size ? "\n" : "", text);
        read_remark(reader->error, text);
    } else {
        read_frame_part(reader, name, text);
    }
}

bool memcheck_read(const Text *xml, const char *library, uint64_t load_address,
                   RuntimeError *error) {
    *error = (RuntimeError){0};
    MemcheckReader reader = {library, load_address, error,
                             .parser = XML_ParserCreate("ISO-8859-1")};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_Parse(reader.parser, xml->bytes, (int)xml->size, XML_TRUE);
    XML_ParserFree(reader.parser);
    snprintf(error->raw, sizeof error->raw, "%s", text_string(&reader.raw));
    return reader.is_whole && error->kind != ERROR_NONE;
}
