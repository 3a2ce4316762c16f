/* `make debug`: runs one function on one board or one line of a table, with the student's own
 * helpers. It shows what the function did, the path that it took, and the case as a test.
 *
 * The verdict comes from the probes, as in grading. The path comes from one more run, in gdb. */
#include "workbench/internal.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CALLS_BEFORE_A_PATH = 1000, MOST_GLOBALS_TRACED = 16 };

/* Some calls of one function, made one after the other in one process. */
typedef struct {
    const Analysis *analysis;
    JudgeInput input; /* its cases are just those calls */
    size_t function;
    Outcome outcome;
    size_t earlier_calls; /* how many of them, from the first, only lead up to the one shown */
} Replay;

/* A known mistake is named only if it explains every case, which a few cases cannot show. */
static Outcome evaluate(const JudgeInput *input, size_t function) {
    Evaluation evaluation = {input, .function = function};
    Outcome outcome = {0};
    if (input->rubric.is_lenient) {
        outcome = evaluate_with_mistakes(input, function, 0);
    }
    if (!outcome.mistake_is_accepted) {
        outcome = evaluate_answers(&evaluation);
    }
    /* One board cannot show what a layout is, so what it prints is shown and not judged. */
    const CallSpec *call = &input->assignment->calls[function];
    if (call->prints && call->property != NULL && outcome.verdict == VERDICT_WRONG) {
        outcome.verdict = VERDICT_PASS;
    }
    check_memory_once(input, function, &outcome);
    if (outcome.shown == NO_CASE && outcome.ending == ENDING_FINISHED) {
        outcome.shown = 0;
    }
    return outcome;
}

static Replay replay_of(const Judgement *prepared, size_t function, const size_t *indexes,
                        size_t count) {
    Replay replay = {prepared->analysis, *prepared->input, .function = function};
    replay.input.cases = cases_subset(prepared->input->cases, function, indexes, count);
    replay.outcome = evaluate(&replay.input, function);
    return replay;
}

/* Makes the `earlier` calls that come before that case in the tables, and then the case. */
static Replay replay_after(const Judgement *prepared, size_t function, size_t index,
                           size_t earlier) {
    size_t *indexes = allocate((earlier + 1) * sizeof *indexes);
    for (size_t i = 0; i <= earlier; i++) {
        indexes[i] = index - earlier + i;
    }
    Replay replay = replay_of(prepared, function, indexes, earlier + 1);
    replay.earlier_calls = earlier;
    return replay;
}

static bool fails_at(const Outcome *outcome, size_t position) {
    if (outcome->ending != ENDING_FINISHED) {
        return outcome->shown == position;
    }
    return outcome->verdict == VERDICT_WRONG && position < outcome->answers.count &&
           outcome->is_wrong[position];
}

/* The student's variables that last from one call to the next. */
static bool has_lasting_variables(const Analysis *analysis, size_t function) {
    const Program *program = &analysis->build->program;
    Strings names = {0};
    strings_add(&names, analysis->build->assignment->calls[function].symbol);
    Reach reach = program_reach_all(program, &names);
    FOR_EACH (const Node *node, reach) {
        const Variable *global = debug_global(&analysis->debug, node->name);
        bool is_named = *node->name != '\0' && *node->name != '.';
        if (node->kind == NODE_DATA && is_named && !(global && global->is_const)) {
            return true;
        }
    }
    return false;
}

/* For cases that are right by themselves: looks for a short run of the calls before them after
 * which one fails, as it does in grading. Leaves the replay as it is if there is none. */
static void try_earlier_calls(const Judgement *prepared, const ChosenCases *chosen,
                              Replay *replay) {
    size_t last = chosen->items[chosen->count - 1];
    Replay all = replay_after(prepared, chosen->function, last, last);
    size_t failing = 0;
    while (failing < chosen->count && !fails_at(&all.outcome, chosen->items[failing])) {
        failing++;
    }
    if (failing == chosen->count) {
        return;
    }
    size_t index = chosen->items[failing];
    for (size_t earlier = 1; earlier < 2 * index; earlier *= 2) {
        Replay shorter =
            replay_after(prepared, chosen->function, index, earlier < index ? earlier : index);
        if (fails_at(&shorter.outcome, shorter.earlier_calls)) {
            shorter.outcome.shown = shorter.earlier_calls;
            *replay = shorter;
            return;
        }
    }
}

/* A call that depends on chance may fail on only some of its repeats. The calls before that one
 * lead to its random numbers. */
static void try_repeats(const Judgement *prepared, const ChosenCases *chosen, Replay *replay) {
    const AssignmentCases *cases = prepared->input->cases;
    size_t last = cases->functions[chosen->function].count - 1;
    Replay all = replay_after(prepared, chosen->function, last, last);
    if (all.outcome.verdict == VERDICT_PASS || all.outcome.shown == NO_CASE) {
        return;
    }
    const TableRow *failing = case_row(cases, chosen->function, all.outcome.shown);
    FOR_EACH (size_t index, *chosen) {
        if (case_row(cases, chosen->function, index) == failing) {
            all.earlier_calls = all.outcome.shown;
            *replay = all;
        }
    }
}

static Replay replay_chosen(const Judgement *prepared, ChosenCases chosen) {
    Replay replay = replay_of(prepared, chosen.function, chosen.items, chosen.count);
    const CallSpec *call = &prepared->input->assignment->calls[chosen.function];
    bool is_judged_together = call->property != NULL && !call->is_run;
    if (chosen.is_any_case && chosen.count > 1 && replay.outcome.shown != NO_CASE) {
        chosen.items += replay.outcome.shown;
        chosen.count = 1;
        replay = replay_of(prepared, chosen.function, chosen.items, chosen.count);
    }
    if (replay.outcome.verdict != VERDICT_PASS) {
        return replay;
    }
    if (is_judged_together) {
        try_repeats(prepared, &chosen, &replay);
    } else if (!call->is_run && has_lasting_variables(prepared->analysis, chosen.function)) {
        try_earlier_calls(prepared, &chosen, &replay);
    }
    return replay;
}

/* Also learns whether the case shown needs the calls before it. */
static const char *outcome_text(const GraderOptions *options, Replay *replay) {
    size_t function = replay->function;
    Outcome *outcomes = allocate((function + 1) * sizeof *outcomes);
    FailureEvidence *evidence = allocate((function + 1) * sizeof *evidence);
    Judgement judgement = {replay->analysis, &replay->input, outcomes, evidence, outcomes};
    const Outcome *outcome = &replay->outcome;
    outcomes[function] = *outcome;
    if (replay->input.functions[function].not_runnable == VERDICT_PASS) {
        evidence[function] = evidence_for(&judgement, function);
    }
    if (evidence[function].alone != ALONE_THE_SAME) {
        replay->earlier_calls = outcome->shown;
    }
    if (outcome->answers.count > 0 && outcome->ending == ENDING_FINISHED) {
        return explain_replayed_answers(&judgement, function);
    }
    bool *is_warning_shown = allocate(replay->analysis->build->warnings.count * sizeof(bool));
    FunctionResult result = explain_function(&judgement, function, is_warning_shown);
    const char *folder = printable_line(replay->analysis->build->files.folder);
    const char *place = "";
    if (result.file) {
        place = format(" (%s)", place_text(typed_path(folder, result.file), result.line));
    }
    return format("%s: %s%s\n\n%s%s", result.name, result.summary, place,
                  text_with_typed_paths(folder, result.details),
                  result.raw && options->is_verbose ? result.raw : "");
}

static CaseView shown_case(const Replay *replay) {
    CaseView view;
    case_view(replay->input.cases, replay->function, replay->outcome.shown, &view);
    return view;
}

/* A probe that makes the earlier calls and the one shown. */
static Debuggee probe_for_gdb(const Replay *replay) {
    Evaluation evaluation = evaluation_of(&replay->input, replay->function, &replay->outcome);
    ProbeRequest request = evaluation_request(&evaluation);
    request.selection =
        select_cases(replay->outcome.shown - replay->earlier_calls, replay->earlier_calls + 1);
    ProbeSetup setup = replay->input.setup;
    setup.watchable = 0; /* gdb could not step through a watcher */
    return (Debuggee){strings_split("./probe --direct", " "),
                      strings_split(LIMIT_MEMORY_VARIABLE "=1", " "),
                      exchange_write(&setup, &request).descriptor, .is_sealed = true};
}

static size_t word_count(Value words) {
    size_t count = 0;
    for (Value word; texts_next(&words, &word);) {
        count++;
    }
    return count;
}

static TraceRequest trace_request(const Replay *replay) {
    const AssignmentSpec *assignment = replay->input.assignment;
    const DebugInfo *debug = &replay->analysis->debug;
    CaseView view = shown_case(replay);
    size_t own = view.call->is_run ? spec_main_index(assignment) : replay->function;
    FunctionSet called = FUNCTION_BIT(own) | view.call->driver_calls;
    TraceRequest request = {probe_for_gdb(replay), &replay->analysis->build->files,
                            spec_function_names(assignment, called),
                            .never_returns = replay->outcome.verdict == VERDICT_TIMEOUT};
    FOR_EACH (const Variable *global, debug->globals) {
        if (!global->is_const && request.globals.count < MOST_GLOBALS_TRACED) {
            strings_add(&request.globals, global->name);
        }
    }
    if (view.call->is_run) {
        request.argument_sizes[1] = (1 + word_count(view.arguments[0])) * sizeof(char *);
    } else if (view.call->driver_source == NULL) { /* a driver makes calls of its own choosing */
        request.calls_to_skip = replay->earlier_calls;
        for (size_t i = 0; i < passed_count(view.call); i++) {
            if (view.call->parameters[i].passing != BY_VALUE) {
                request.argument_sizes[i] = buffer_size(view.call, i, view.arguments);
            }
        }
    }
    return request;
}

/* Under gdb, seccomp alone confines the code. */
static bool may_use_gdb(const GraderOptions *options) {
    return guard_is_on(GUARD_SECCOMP) || options_has_own_code(options);
}

static const char *path_section(const GraderOptions *options, const Replay *replay) {
    if (find_program("gdb") == NULL) {
        return "\nWith gdb installed, this would also show each line that the call takes.\n"
               "On Debian or Ubuntu:  sudo apt-get install gdb\n";
    }
    if (!may_use_gdb(options)) {
        return "\nWith no seccomp here, gdb runs only code that is in student_stubs.\n";
    }
    if (replay->earlier_calls > MOST_CALLS_BEFORE_A_PATH) {
        return "";
    }
    TraceRequest request = trace_request(replay);
    /* The functions have cases of their own, and their lines would bury those of main. */
    const AssignmentSpec *assignment = replay->input.assignment;
    if (assignment->calls[replay->function].is_run && !options->is_verbose &&
        replay->outcome.ending == ENDING_FINISHED) {
        request.passed_over = spec_function_names(assignment, spec_header_functions(assignment));
    }
    ExecutionPath path = trace_path(&request);
    if (path.count == 0) {
        return "\ngdb could not follow the call here, so its path is not shown.\n";
    }
    const char *file =
        typed_path(printable_line(request.files->folder), path.items->place.file->name);
    const char *when = "";
    if (request.calls_to_skip > 0) {
        when = format(", after %s earlier call%s", with_commas(request.calls_to_skip),
                      request.calls_to_skip == 1 ? "" : "s");
    }
    return format("\nThe path that it took in %s%s:\n\n%s", file, when,
                  path_text(options->is_verbose ? path : path_shortened(path)));
}

/* A test runs in a process of its own, so it cannot show what depends on earlier calls. */
static const char *test_section(const GraderOptions *options, const Replay *replay) {
    const AssignmentCases *cases = replay->input.cases;
    const AssignmentSpec *assignment = cases->assignment;
    const TableRow *row = case_row(cases, replay->function, replay->outcome.shown);
    const char *label = format("line_%u", row->line);
    if (row->board != NULL_VALUE_ID) {
        label = format("board_%s",
                       board_name(spec_board_shape(assignment), row_text(cases, row->board)));
    }
    CaseView view = shown_case(replay);
    const char *test = criterion_test(assignment, &view, label);
    if (test == NULL || replay->outcome.verdict == VERDICT_PASS || replay->earlier_calls > 0) {
        return "";
    }
    const char *selector =
        format("%s/%s", assignment->name, assignment->functions[replay->function].name);
    Text text = {0};
    text_add(&text, "\nThis case as a test, to paste into test.c:\n\n%s\n", test);
    text_add_suggestion(&text, 0,
                        (Suggestion){"Then run it", advice_check(&options->advice, selector)});
    return text.bytes;
}

static ExitStatus replay_in_gdb(const Replay *replay) {
    CaseView view = shown_case(replay);
    view = case_with_rows(view);
    printf("Stopping in %s. Type next, step, print NAME or quit.\n", call_shown(&view));
    if (has_surroundings(view.call)) {
        puts("It gets the case's own input and files, and nothing from your keyboard or disk.");
    }
    if (replay->earlier_calls > 0) {
        printf("It goes wrong only after earlier calls. gdb stops in the first of %s.\n",
               with_commas(replay->earlier_calls + 1));
    }
    Debuggee program = probe_for_gdb(replay);
    const char *name = replay->input.assignment->calls[replay->function].symbol;
    const CFunction *function = debug_function(&replay->analysis->debug, name);
    return gdb_interact(&program, function ? function->place.file : NULL, name);
}

static void print(const char *text) {
    Style style = terminal_style();
    fputs(for_terminal(&style, text), stdout);
    fflush(stdout);
}

ExitStatus run_replay(const GraderOptions *options) {
    FoundWork work = grader_find_work(options);
    Grader grader = grader_begin(options);
    ChosenCases chosen =
        options->case_place ? choose_by_line(&grader, work.sources) : choose_by_board(&grader);
    servers_start();
    const AssignmentSpec *assignment = chosen.cases->assignment;
    Judgement prepared =
        grader_prepare(&grader, &work.submission, assignment, work.sources[spec_index(assignment)]);

    Verdict not_runnable = prepared.input->functions[chosen.function].not_runnable;
    Replay replay = {prepared.analysis, *prepared.input, chosen.function,
                     .outcome = outcome_without_running(not_runnable)};
    if (not_runnable == VERDICT_PASS) {
        replay = replay_chosen(&prepared, chosen);
    }
    bool has_case = replay.outcome.shown != NO_CASE;
    if (has_case && options->uses_gdb && may_use_gdb(options)) {
        return replay_in_gdb(&replay);
    }
    print(outcome_text(options, &replay));
    if (has_case) {
        print(path_section(options, &replay));
        print(test_section(options, &replay));
    }
    bool succeeds = replay.outcome.verdict == VERDICT_PASS || options->minimum == 0;
    return succeeds ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
