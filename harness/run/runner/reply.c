#include "run/runner/reply.h"

#include "lab/lab.h"

#include <string.h>
#include <sys/wait.h>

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
    if (spec == &PRINTED_TEXT) {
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
    if (changed == 0) {
        return true;
    }
    return call->parameters[changed - 1].passing == POINTER_IN &&
           read_field(cursor, &observed->changed);
}

void answers_read(const Answers *answers, size_t position, const CaseView *view,
                  Observed *observed) {
    const CallSpec *call = view->call;
    Cursor cursor = {answers->bytes + answers->starts[position], answers->bytes + answers->size};
    read_record(&cursor, call, observed);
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

void end_strings_of(RuntimeError *error) {
    error->name[sizeof error->name - 1] = '\0';
    error->detail[sizeof error->detail - 1] = '\0';
    error->raw[sizeof error->raw - 1] = '\0';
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
