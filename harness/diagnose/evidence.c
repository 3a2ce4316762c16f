/* Gathers the evidence on a failing function: its case is run again alone, and under Memcheck for
 * the origin of an uninitialised value, and the addresses of its error are turned into lines. */
#include "diagnose/hint/internal.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>

static const double SECONDS_UNDER_A_CHECKER = 10;
static const double SECONDS_ON_A_HANG = 0.02; /* enough to see what it prints */

/* A request for the case shown, as the outcome's own run had it. */
static ProbeRequest request_for_shown_case(const Judgement *judgement, size_t function,
                                           Checker checker) {
    const Outcome *outcome = &judgement->outcomes[function];
    Evaluation evaluation = evaluation_of(judgement->input, function, outcome);
    ProbeRequest request = evaluation_request(&evaluation);
    request.selection = select_cases(outcome->shown, 1);
    request.checker = checker;
    request.answers_are_right = outcome->failed == 0;
    if (checker != CHECKER_NATIVE) {
        request.seconds_per_call = SECONDS_UNDER_A_CHECKER;
        request.seconds_in_all = SECONDS_UNDER_A_CHECKER;
    } else if (outcome->ending == ENDING_HUNG) {
        request.seconds_per_call = SECONDS_ON_A_HANG;
    }
    return request;
}

static ProbeResult run_shown_case(const Judgement *judgement, size_t function, Checker checker) {
    ProbeRequest request = request_for_shown_case(judgement, function, checker);
    return probe_run(&judgement->input->setup, &request);
}

/* Runs the failing case under a Memcheck that tracks where values come from, which is slower. */
static RuntimeError with_origin(const Judgement *judgement, size_t function) {
    server_start_tracking_origins();
    ProbeRequest request = request_for_shown_case(judgement, function, CHECKER_MEMCHECK);
    request.tracks_origins = true;
    ProbeResult result = probe_run(&judgement->input->setup, &request);
    if (result.reply.error.kind == ERROR_UNINITIALISED) {
        return result.reply.error;
    }
    return judgement->outcomes[function].error;
}

/* Where a stack runs out varies from run to run. So the trace starts at a recursive call, and of
 * several at the one that comes first in the code. */
static Trace from_recursive_call(Trace trace) {
    const uint32_t *frames = trace.offsets;
    size_t first = 0;
    for (size_t i = 1; i < TRACE_DEPTH && frames[i] != 0; i++) {
        for (size_t again = i + 1; again < TRACE_DEPTH; again++) {
            if (frames[again] == frames[i] && (first == 0 || frames[i] < frames[first])) {
                first = i;
            }
        }
    }
    if (first == 0 && frames[1] != 0) {
        first = 1;
    }
    Trace rest = {0};
    memcpy(rest.offsets, frames + first, (TRACE_DEPTH - first) * sizeof *frames);
    return rest;
}

Sites sites_in(const DebugInfo *debug, Trace trace, bool fills_stack) {
    if (fills_stack) {
        trace = from_recursive_call(trace);
    }
    Sites sites = {0};
    const char *callee = NULL;
    for (size_t i = 0; i < TRACE_DEPTH && trace.offsets[i] != 0; i++) {
        const CFunction *function = debug_function_at(debug, trace.offsets[i]);
        Place place = debug_place(debug, trace.offsets[i]);
        if (function != NULL && place.file != NULL) {
            LIST_ADD(sites, (Site){place, function->name, callee});
            callee = function->name;
        }
    }
    return sites;
}

/* The innermost line in the function's own code, or else in any of the student's. */
static Site own_site(const FunctionAnalysis *analysed, Sites sites) {
    FOR_EACH (const Site *site, sites) {
        if (strings_contain(&analysed->own_code, site->function)) {
            return *site;
        }
    }
    return sites.count > 0 ? sites.items[0] : (Site){0};
}

static void locate_error(const Judgement *judgement, size_t function, FailureEvidence *evidence) {
    const Analysis *analysis = judgement->analysis;
    const Outcome *outcome = &judgement->outcomes[function];
    bool is_uninitialised = outcome->error.kind == ERROR_UNINITIALISED;
    evidence->error = outcome->error;
    /* A hint says more than the origin would, which costs another start of Valgrind. */
    bool has_hint = evidence->findings.repair.count > 0 || evidence->findings.first_value != NULL;
    if (is_uninitialised && outcome->shown != NO_CASE && !has_hint) {
        evidence->error = with_origin(judgement, function);
    }

    DebugInfo debug = analysis->debug;
    if (outcome->checker == CHECKER_SANITIZERS) {
        const char *library =
            format("%s/%s", analysis->build->folder, checker_library(outcome->checker));
        debug = debug_read(workspace_path(library), analysis->build->files.files);
    }
    const FunctionAnalysis *analysed = &analysis->functions[function];
    bool fills_stack = evidence->error.kind == ERROR_STACK_FULL;
    evidence->site = own_site(analysed, sites_in(&debug, evidence->error.at, fills_stack));
    evidence->origin = own_site(analysed, sites_in(&debug, evidence->error.origin, false));

    if (is_uninitialised && evidence->origin.function != NULL && !evidence->error.origin_is_heap) {
        /* Memcheck knows only the function whose stack the value came from. */
        evidence->origin.place = debug_function(&analysis->debug, evidence->origin.function)->place;
    }
}

/* Each run of main has a process of its own anyway, and a hang under a checker takes too long. */
static bool differs_alone(const Judgement *judgement, size_t function) {
    const Outcome *outcome = &judgement->outcomes[function];
    if (outcome->shown == 0 || judgement->input->assignment->calls[function].is_run ||
        (outcome->ending == ENDING_HUNG && outcome->checker != CHECKER_NATIVE)) {
        return false;
    }
    bool is_about_answer = outcome->verdict == VERDICT_WRONG || outcome->ending == ENDING_FINISHED;
    if (!is_about_answer || outcome->shown >= outcome->answers.count) {
        return run_shown_case(judgement, function, outcome->checker).ending == ENDING_FINISHED;
    }
    Answers alone = run_shown_case(judgement, function, CHECKER_NATIVE).answers;
    return alone.count == 0 ||
           !values_are_identical(answers_record(&alone, 0),
                                 answers_record(&outcome->answers, outcome->shown));
}

/* The C library prints a line before it aborts on a spoiled heap. The student did not. */
static void drop_allocator_complaint(Text *printed) {
    static const char *const STARTS[] = {
        "free(): ",         "malloc(): ", "realloc(): ",      "double free or ",
        "munmap_chunk(): ", "corrupted ", "Fatal glibc error"};
    for (size_t i = 0; i < COUNT_OF(STARTS) && printed->size > 0; i++) {
        char *complaint = memmem(printed->bytes, printed->size, STARTS[i], strlen(STARTS[i]));
        if (complaint != NULL) {
            printed->size = (size_t)(complaint - printed->bytes);
            *complaint = '\0';
        }
    }
}

/* Outside a terminal, the output of a run that is shown has stderr mixed in. */
static Value printed_alone(const Judgement *judgement, size_t function, const CaseView *view) {
    ProbeResult result = run_shown_case(judgement, function, CHECKER_NATIVE);
    if (result.answers.count == 0) {
        return (Value){0};
    }
    Observed observed;
    answers_read(&result.answers, 0, view, &observed);
    return observed.answers[printed_position(view->call)];
}

/* Runs the case once more, and stops it as it prints the first byte that is wrong. */
static Site find_printer(const Judgement *judgement, size_t function, const ProbeResult *alone) {
    const Outcome *outcome = &judgement->outcomes[function];
    CaseView view;
    case_view(judgement->input->cases, function, outcome->shown, &view);
    if (!view.call->prints || view.call->property != NULL || alone->ending != ENDING_FINISHED ||
        outcome->shown >= outcome->answers.count) {
        return (Site){0};
    }
    Observed graded;
    answers_read(&outcome->answers, outcome->shown, &view, &graded);
    Value printed = graded.answers[printed_position(view.call)];
    OutputDifference difference =
        output_difference(view.call, case_expected(&view, printed_position(view.call)), printed);
    if (!difference.differs || difference.actual_at == printed.size) {
        return (Site){0};
    }
    if (!values_are_identical(printed, (Value){alone->output.bytes, alone->output.size}) &&
        !values_are_identical(printed, printed_alone(judgement, function, &view))) {
        return (Site){0};
    }
    ProbeRequest request = request_for_shown_case(judgement, function, CHECKER_NATIVE);
    request.shows_output = true;
    request.last_byte = difference.actual_at + 1;
    FOR_EACH (const TerminalEvent *event, alone->events) {
        bool comes_before = event->kind == EVENT_PROMPT && event->at <= difference.actual_at;
        request.last_byte += comes_before ? event->text.size : 0;
    }
    RuntimeError stop = probe_run(&judgement->input->setup, &request).reply.error;
    const Analysis *analysis = judgement->analysis;
    if (stop.kind != ERROR_ENDLESS_PRINTING) {
        return (Site){0};
    }
    Sites sites = sites_in(&analysis->debug, stop.at, false);
    Site site = own_site(&analysis->functions[function], sites);

    /* The caller is not to blame where a function prints that is not meant to. */
    const AssignmentSpec *assignment = judgement->input->assignment;
    int callee = site.callee != NULL ? spec_function_index(assignment, site.callee) : -1;
    if (callee >= 0 && !assignment->calls[callee].prints && !assignment->calls[callee].may_print) {
        return own_site(&analysis->functions[callee], sites);
    }
    return site;
}

static void run_alone(const Judgement *judgement, size_t function, FailureEvidence *evidence) {
    ProbeRequest request = request_for_shown_case(judgement, function, CHECKER_NATIVE);
    request.shows_output = true;
    ProbeResult alone = probe_run(&judgement->input->setup, &request);
    evidence->printed = alone.output;
    FOR_EACH (const TerminalEvent *event, alone.events) {
        if (event->kind != EVENT_MISSING_FILE) {
            LIST_ADD(evidence->events, *event);
        } else if (evidence->missing_file == NULL) {
            evidence->missing_file =
                copy_of(event->text.bytes, MIN(event->text.size, LONGEST_FILE_NAME));
        }
    }
    if (judgement->outcomes[function].verdict == VERDICT_WRONG) {
        evidence->printer = find_printer(judgement, function, &alone);
    }
    if (alone.reply.error.signal_number == SIGABRT) {
        drop_allocator_complaint(&evidence->printed);
    }
    evidence->differs_alone = differs_alone(judgement, function);
}

static FailureEvidence evidence_with(const Judgement *judgement, size_t function,
                                     Findings findings) {
    const Outcome *outcome = &judgement->outcomes[function];
    FailureEvidence evidence = {.findings = findings};
    if (outcome->error.kind != ERROR_NONE && outcome->verdict != VERDICT_WRONG) {
        locate_error(judgement, function, &evidence);
    }
    if (outcome->shown != NO_CASE) {
        run_alone(judgement, function, &evidence);
    }
    return evidence;
}

const Judgement *judgement_of_one(const Analysis *analysis, const JudgeInput *input,
                                  size_t function, Outcome outcome) {
    Outcome *outcomes = allocate((function + 1) * sizeof *outcomes);
    FailureEvidence *evidence = allocate((function + 1) * sizeof *evidence);
    Judgement *judgement = allocate(sizeof *judgement);
    *judgement = (Judgement){analysis, input, outcomes, evidence, .graded = outcomes};
    outcomes[function] = outcome;
    evidence[function] = evidence_with(judgement, function, (Findings){0});
    return judgement;
}

/* A leak changes no answer, but its verdict has taken the place of the native run's. Returns NULL
 * if that run is right. */
static const Judgement *judged_without_leak(const Judgement *judgement, size_t function) {
    const Outcome *leaking = &judgement->outcomes[function];
    if (leaking->error.kind != ERROR_LEAK || leaking->failed == 0) {
        return NULL;
    }
    Evaluation evaluation = evaluation_of(judgement->input, function, leaking);
    Outcome native = evaluate_answers(&evaluation);
    if (leaking->fails_closer_look) {
        evaluate_closer_look(&evaluation, &native);
    }
    if (native.has_right_answers) {
        return NULL;
    }
    native.mistake = leaking->mistake;
    native.mistake_is_accepted = leaking->mistake_is_accepted;
    native.unreplaced = leaking->unreplaced;
    native.may_be_right = leaking->may_be_right;
    return judgement_of_one(judgement->analysis, judgement->input, function, native);
}

static void add_facts(const Judgement *judgement, size_t function) {
    FailureEvidence *evidence = &judgement->evidence[function];
    evidence->without_leak = judged_without_leak(judgement, function);
    if (!judgement->input->rubric.has_no_hints && evidence->findings.repair.count != 1) {
        const Judgement *told = evidence->without_leak ? evidence->without_leak : judgement;
        told->evidence[function].facts = find_facts(told, function);
    }
}

void collect_evidence(Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    size_t count = input->assignment->function_count;
    FunctionSet failing = 0;      /* those that were run, and that the report will speak of */
    FunctionSet edited_stubs = 0; /* written in, and still compiling to the stub's code */
    FunctionSet repaired = 0;     /* they pay for a repair, which is their hint */
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &judgement->outcomes[i];
        const FunctionAnalysis *analysed = &judgement->analysis->functions[i];
        if (!set_has(input->selected, i)) {
            continue;
        }
        if (verdict_is_failed_run(outcome->verdict) &&
            (!input->assignment->functions[i].is_given ||
             function_points(input, i, outcome).max_score > 0)) {
            failing |= FUNCTION_BIT(i);
        }
        if (outcome->verdict == VERDICT_NOT_STARTED && analysed->is_stub &&
            !analysed->has_stub_text) {
            edited_stubs |= FUNCTION_BIT(i);
        }
        if (judgement->evidence[i].findings.repair.count > 0) {
            repaired |= FUNCTION_BIT(i);
        }
    }
    FunctionSet wanted = input->rubric.has_no_hints ? 0 : (failing | edited_stubs) & ~repaired;
    const Findings *findings = find_hints(judgement, wanted);
    for (size_t i = 0; i < count; i++) {
        if (!set_has(repaired, i)) {
            judgement->evidence[i].findings = findings[i];
        }
        if (set_has(failing, i)) {
            judgement->evidence[i] = evidence_with(judgement, i, judgement->evidence[i].findings);
            add_facts(judgement, i);
        }
    }
}
