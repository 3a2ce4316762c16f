/* Whatever the student's code writes over a probe's reply, what is read from it is in range. */
#include "lab/lab.h"
#include "run/run.h"
#include "tests/parsers/parsers.h"

#include <string.h>

enum { CALL_COUNT = 5, DIGITS_SIZE = 10, RECORD_SIZE = RECORD_HEAD_SIZE + 4 + DIGITS_SIZE };

/* Five calls of boardtob3, whose one answer is a buffer. */
static ProbeRequest five_calls(void) {
    const AssignmentSpec *base3 = spec_named("base3");
    size_t function = spec_known_function(base3, "boardtob3");
    AssignmentCases *cases = cases_new(base3);
    for (size_t i = 0; i < CALL_COUNT; i++) {
        cases_add(cases, function, 0, (Value[]){{"", 0}, {"", 1}}, NULL, 0);
    }
    return (ProbeRequest){cases, function, .selection = select_cases(0, CALL_COUNT)};
}

/* The bytes damage a good reply, three at a time: two say where, and one says what. */
void parse_reply(const uint8_t *bytes, size_t size) {
    Reply reply = {.stage = STAGE_FINISHED, .returned = CALL_COUNT};
    uint8_t records[CALL_COUNT][RECORD_SIZE] = {0};
    for (size_t i = 0; i < CALL_COUNT; i++) {
        records[i][0] = CALL_RETURNED;
        records[i][RECORD_HEAD_SIZE] = DIGITS_SIZE;
    }
    for (size_t i = 0; i + 2 < size; i += 3) {
        size_t place = bytes[i] / 2U * 256 + bytes[i + 1];
        if (bytes[i] % 2 == 0) {
            ((uint8_t *)records)[place % sizeof records] = bytes[i + 2];
        } else {
            ((uint8_t *)&reply)[place % offsetof(Reply, error.raw)] = bytes[i + 2];
        }
    }
    int status = size % 3 == 2 ? bytes[size - 1] : 0;

    ProbeRequest request = five_calls();
    ProbeResult result = reply_check(&request, &reply, (Value){records, sizeof records}, status);
    const RuntimeError *error = &result.reply.error;
    REQUIRE(result.reply.returned <= CALL_COUNT && result.answers.count == result.reply.returned);
    REQUIRE(error->kind >= 0 && error->kind <= ERROR_UNDEFINED);
    REQUIRE(memchr(error->name, '\0', sizeof error->name) != NULL);
    REQUIRE(result.ending != ENDING_FINISHED ||
            (result.answers.count == CALL_COUNT && status == 0));
    const CallSpec *call = &request.cases->assignment->calls[request.function];
    for (size_t i = 0; i < result.answers.count; i++) {
        Observed observed;
        answers_read(&result.answers, i, &(CaseView){.call = call}, &observed);
        const uint8_t *answer = observed.answers[0].bytes;
        REQUIRE(answer == NULL || answer + observed.answers[0].size <= (uint8_t *)(&records + 1));
        REQUIRE(strchr(value_shown(call->answers[0], observed.answers[0]), '\033') == NULL);
    }
}
