#include "tests/support/fake_probe.h"

static FakeProbe *fake;

ProbeResult __real_probe_run(const ProbeSetup *setup, const ProbeRequest *request);

ProbeResult __wrap_probe_run(const ProbeSetup *setup, const ProbeRequest *request) {
    return fake != NULL ? fake(request) : __real_probe_run(setup, request);
}

static AssignmentSpec *made_up_assignment(void) {
    static const TypeSpec INT = {TYPE_INTEGER, sizeof(int), "int", .is_signed = true};
    static ValueSpec parameter = {"n", .type = &INT};
    static FunctionSpec functions[] = {{.name = "first"}, {.name = "second"}, {.name = "third"}};
    static CallSpec calls[2 * FUNCTION_TOTAL]; /* with room for a test's drivers */
    static AssignmentSpec assignment = {"made_up",      0,     functions,
                                        FUNCTION_TOTAL, calls, .call_count = FUNCTION_TOTAL};
    for (size_t i = 0; i < FUNCTION_TOTAL; i++) {
        calls[i] = (CallSpec){functions[i].name,
                              functions[i].name,
                              i,
                              &parameter,
                              1,
                              .result = {"return", .type = &INT},
                              .answer_count = 1};
        calls[i].answers[0] = &calls[i].result;
    }
    return &assignment;
}

JudgeInput *made_up_input(FakeProbe *probe) {
    fake = probe;
    AssignmentCases *cases = cases_new(made_up_assignment());
    JudgeInput *input = allocate(sizeof *input);
    for (size_t function = 0; function < FUNCTION_TOTAL; function++) {
        for (int64_t n = 0; n < CASE_TOTAL; n++) {
            int64_t answer = 2 * n;
            uint32_t row = cases_add_row(cases, "calls.csv", cases->rows.count + 1, NULL, NULL);
            cases_add(cases, function, row, &(Value){&n, sizeof n},
                      &(Value){&answer, sizeof answer}, 1);
        }
        input->rubric.points[function] = 10;
    }
    input->assignment = cases->assignment;
    input->cases = cases;
    input->selected = set_of_first(FUNCTION_TOTAL);
    input->rubric.memory_credit = 0.5;
    input->rubric.restriction_credit = 0.25;
    return input;
}

/* Builds a reply as a probe would, and reads it as the runner does. */
static ProbeResult result_of(const ProbeRequest *request, int first_wrong, int stops_at,
                             RuntimeErrorKind kind) {
    Reply reply = {.stage = STAGE_FINISHED};
    Text records = {0};
    for (; reply.returned < request->selection.taken; reply.returned++) {
        int n = (int)selected_case(request->selection, reply.returned);
        if (n == stops_at) {
            reply.stage = STAGE_CALLING;
            reply.error.kind = ERROR_SIGNAL;
            break;
        }
        int64_t answer = n < first_wrong ? 2L * n : -1;
        text_add_bytes(&records, (uint8_t[]){CALL_RETURNED, 0, sizeof answer, 0, 0, 0}, 6);
        text_add_bytes(&records, &answer, sizeof answer);
    }
    ProbeResult result =
        reply_check(request, &reply, (Value){text_string(&records), records.size}, 0);
    if (result.ending == ENDING_RUNTIME_ERROR) {
        result.reply.error.kind = (int32_t)kind;
    }
    return result;
}

ProbeResult all_right(const ProbeRequest *request) {
    return result_of(request, CASE_TOTAL, CASE_TOTAL, ERROR_NONE);
}

ProbeResult wrong_from(const ProbeRequest *request, int n) {
    return result_of(request, n, CASE_TOTAL, ERROR_NONE);
}

ProbeResult error_at(const ProbeRequest *request, int n, RuntimeErrorKind kind) {
    return result_of(request, CASE_TOTAL, n, kind);
}
