/* Reads a fork's reply, any byte of which the student's code may have written. */
#include "trial/trial.h"

#include <string.h>
#include <sys/wait.h>

static bool is_in_range(const Reply *reply, size_t count) {
    return reply->stage <= STAGE_FINISHED && reply->returned <= count && reply->mishap.kind >= 0 &&
           reply->mishap.kind <= MISHAP_UNDEFINED && reply->mishap.buffer >= 0 &&
           reply->mishap.buffer <= MAX_BUFFERS;
}

static size_t count_framed(const Run *run, const Layout *layout) {
    size_t count = 0;
    for (; count < run->reply.returned; count++) {
        uint8_t flags = run->answers[count * layout->answer_size + FLAGS_AT];
        if (flags != ANSWER_RETURNED && flags != ANSWER_FELL_OFF) {
            break;
        }
    }
    return count;
}

static Ending ending_of(const Trial *trial, const Reply *reply, int status) {
    if (reply->stage == STAGE_STARTING) {
        return ENDING_UNAVAILABLE;
    }
    if (reply->stage == STAGE_LOADING_STAND_INS) {
        return trial->stand_ins ? ENDING_NO_STAND_INS : ENDING_UNAVAILABLE;
    }
    if (reply->stage == STAGE_LOAD_FAILED) {
        return ENDING_NOT_LOADED;
    }
    if (reply->mishap.kind != MISHAP_NONE && reply->mishap.kind != MISHAP_EXIT) {
        return ENDING_MISHAP;
    }
    if (WIFSIGNALED(status)) {
        return ENDING_KILLED;
    }
    if (reply->stage != STAGE_FINISHED || status != 0) {
        return ENDING_EXITED;
    }
    bool spent_budget =
        trial->step_budget && reply->steps > trial->step_budget && reply->returned > 0;
    return reply->returned == trial->count || spent_budget ? ENDING_FINISHED : ENDING_GARBLED;
}

Run reply_read(const Trial *trial, const Layout *layout, uint8_t *file, int status) {
    Run run = {.status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
    memcpy(&run.reply, file + offsetof(Exchange, reply), sizeof run.reply);
    if (!is_in_range(&run.reply, trial->count)) {
        return (Run){.ending = ENDING_GARBLED, .reply.stage = STAGE_CALLING};
    }
    Mishap *mishap = &run.reply.mishap;
    mishap->name[sizeof mishap->name - 1] = '\0';
    mishap->detail[sizeof mishap->detail - 1] = '\0';
    mishap->raw[sizeof mishap->raw - 1] = '\0';
    run.ending = ending_of(trial, &run.reply, status);

    if (trial->pass == PASS_NATIVE) {
        Regions regions = regions_of(layout, trial->count);
        run.answers = file + regions.answers_at;
        run.print_ends = (const uint32_t *)(file + regions.print_ends_at);
        size_t framed = count_framed(&run, layout);
        if (framed < run.reply.returned) {
            run.ending = ENDING_GARBLED;
            run.reply.returned = (uint32_t)framed;
        }
    }
    return run;
}
