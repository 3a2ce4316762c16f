/* `make debug`: runs one function on one board or one line of a table. It shows what the function
 * did, the path that it took, and the case as a test.
 *
 * The function is first graded as a whole. Where that fails on the chosen case, this very failure
 * is shown, so it is the report's. The path comes from one more run, in gdb. */
#include "workbench/internal.h"

#include <stdio.h>
#include <string.h>

enum { MOST_GLOBALS_TRACED = 16 };

/* Some calls of one function, made one after the other in one process. */
typedef struct {
    const Analysis *analysis;
    JudgeInput input; /* its cases are just those calls */
    size_t function;
    Outcome outcome;
    Outcome graded;       /* on all the cases */
    Strings needed_fixes; /* with which it passes, if it does */
    size_t earlier_calls; /* how many must be made before the one shown, for it to go as it did */
} Replay;

static Replay replay_graded(const Judgement *prepared, size_t function) {
    Replay replay = {prepared->analysis, *prepared->input, .function = function};
    replay.input.selected = FUNCTION_BIT(function);
    Judgement judgement = {prepared->analysis, .input = &replay.input};
    judge_assignments((Judgements){&judgement, 1}, false);
    replay.outcome = judgement.outcomes[function];
    replay.graded = replay.outcome;
    charge_each_repair_once(&judgement);
    if (judgement.outcomes[function].verdict == VERDICT_PASS) {
        replay.needed_fixes = needed_fixes(&judgement, function);
    }
    return replay;
}

/* Makes only those of its calls, with the same stand-ins and the same reading of the contract. */
static Replay replay_some(Replay replay, const size_t *indexes, size_t count) {
    const Outcome whole = replay.outcome;
    Outcome *outcome = &replay.outcome;
    replay.input.cases = cases_subset(replay.input.cases, replay.function, indexes, count);
    Evaluation evaluation = evaluation_of(&replay.input, replay.function, &whole);
    *outcome = evaluate_answers(&evaluation);
    if (outcome->lacks_answer) {
        evaluation.stand_ins = 0;
        *outcome = evaluate_answers(&evaluation);
    }
    if (whole.is_read_as_mistaken) {
        outcome->mistake = whole.mistake;
        outcome->mistake_is_accepted = whole.mistake_is_accepted;
    }
    /* A few calls cannot show what a layout is, nor what is fair. */
    const CallSpec *call = &replay.input.assignment->calls[replay.function];
    bool is_judged_together = call->prints || outcome->shown == NO_CASE;
    if (call->property != NULL && !call->is_run && is_judged_together &&
        outcome->verdict == VERDICT_WRONG) {
        outcome->verdict = VERDICT_PASS;
    }
    check_memory_once(&replay.input, replay.function, outcome);
    if (outcome->shown == NO_CASE && outcome->ending == ENDING_FINISHED) {
        outcome->shown = 0;
    }
    return replay;
}

/* A repeat of a chosen call counts too. */
static bool is_chosen(const ChosenCases *chosen, size_t index) {
    const TableRow *row = case_row(chosen->cases, chosen->function, index);
    FOR_EACH (size_t other, *chosen) {
        if (case_row(chosen->cases, chosen->function, other) == row) {
            return true;
        }
    }
    return false;
}

static size_t first_wrong_answer(const Outcome *graded, const ChosenCases *chosen) {
    for (size_t i = 0; i < graded->answers.count; i++) {
        if (graded->is_wrong[i] && is_chosen(chosen, i)) {
            return i;
        }
    }
    return NO_CASE;
}

static Replay replay_chosen(Replay whole, const ChosenCases *chosen) {
    const Outcome *graded = &whole.graded;
    bool has_failed = verdict_is_failed_run(graded->verdict);
    if (has_failed && graded->shown != NO_CASE && is_chosen(chosen, graded->shown)) {
        return whole;
    }
    Replay plain = whole;
    plain.outcome.is_read_as_mistaken &= graded->mistake_is_accepted;
    if (!has_failed) { /* if it is right but for a helper, the path is to show that helper */
        plain.outcome.stand_ins = 0;
    }
    Replay alone = replay_some(plain, chosen->items, chosen->is_any_case ? 1 : chosen->count);
    size_t wrong =
        has_failed && !chosen->is_any_case ? first_wrong_answer(graded, chosen) : NO_CASE;
    if (alone.outcome.verdict != VERDICT_PASS || wrong == NO_CASE) {
        return alone;
    }
    /* It is wrong only after other calls, or with their random numbers. */
    whole.outcome = (Outcome){VERDICT_WRONG,
                              .stand_ins = graded->stand_ins,
                              .mistake = graded->is_read_as_mistaken ? graded->mistake : NO_MISTAKE,
                              .is_read_as_mistaken = graded->is_read_as_mistaken,
                              .mistake_is_accepted = graded->mistake_is_accepted,
                              .answers = graded->answers,
                              .is_wrong = graded->is_wrong,
                              .shown = wrong};
    return whole;
}

static const char *outcome_text(const GraderOptions *options, const Judgement *judgement,
                                size_t function) {
    const Outcome *outcome = &judgement->outcomes[function];
    const Build *build = judgement->analysis->build;
    if (outcome->answers.count > 0 && outcome->ending == ENDING_FINISHED) {
        return explain_replayed_answers(judgement, function);
    }
    bool *is_warning_shown = allocate(build->warnings.count * sizeof(bool));
    FunctionResult result = explain_function(judgement, function, is_warning_shown);
    const char *folder = printable_line(build->files.folder);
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
    Debuggee probe = {
        strings_split("./probe --direct", " "), strings_of(LIMIT_MEMORY_VARIABLE "=1"),
        exchange_write(&setup, &request).descriptor, .is_probe = true, .is_sealed = true};
    /* malloc fills a new block with the complement of that byte, unless it comes from the cache. */
    strings_add(&probe.environment,
                format("GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=%d",
                       0xff ^ JUNK_BYTE));
    const AssignmentSpec *assignment = replay->input.assignment;
    Strings stand_ins = spec_function_names(assignment, replay->outcome.stand_ins);
    FOR_EACH (const char *name, stand_ins) {
        const char *library = format("stand-ins/%s.so", name);
        workspace_copy(library, lab_file(assignment->name, library));
        strings_add(&probe.command, format("./%s", library));
    }
    return probe;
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
    TraceRequest request = {probe_for_gdb(replay), &replay->analysis->build->files, debug,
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
        for (size_t i = 0; i < passed_count(view.call); i++) {
            if (view.call->parameters[i].passing != BY_VALUE) {
                request.argument_sizes[i] = buffer_size(view.call, i, view.arguments);
            }
        }
    }
    return request;
}

/* The other functions that grading has found no fault with. Their lines would bury this one's. */
static FunctionSet passing_helpers(const Replay *replay) {
    const Outcome *graded = &replay->graded;
    FunctionSet passing = spec_header_functions(replay->input.assignment);
    for (size_t i = 0; i < replay->input.assignment->function_count; i++) {
        if (i == replay->function || set_has(replay->input.functions[i].calls, replay->function)) {
            passing &= ~FUNCTION_BIT(i);
        }
    }
    bool is_judged = graded->verdict != VERDICT_NOT_STARTED;
    return is_judged ? passing & ~graded->stand_ins & ~graded->unreplaced : 0;
}

static const char *earlier_calls_text(const Replay *replay) {
    size_t count = replay->earlier_calls;
    return count > 0 ? format(", after %s earlier call%s", with_commas(count), count > 1 ? "s" : "")
                     : "";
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
    TraceRequest request = trace_request(replay);
    if (!options->is_verbose) {
        request.passed_over =
            spec_function_names(replay->input.assignment, passing_helpers(replay));
    }
    ExecutionPath path = trace_path(&request);
    if (path.count == 0) {
        return "\ngdb could not follow the call here, so its path is not shown.\n";
    }
    const char *file =
        typed_path(printable_line(request.files->folder), path.items->place.file->name);
    return format("\nThe path that it took in %s%s:\n\n%s", file, earlier_calls_text(replay),
                  path_text(options->is_verbose ? path : path_shortened(path)));
}

/* Where this case goes otherwise than the report would have the student expect. */
static const char *grading_section(const GraderOptions *options, const Replay *replay,
                                   const ChosenCases *chosen) {
    const Outcome *graded = &replay->graded;
    bool passes = replay->outcome.verdict == VERDICT_PASS;
    Strings helpers = spec_function_names(replay->input.assignment, graded->stand_ins);
    Text text = {0};
    if (graded->verdict == VERDICT_NOT_STARTED) {
        text_add_paragraph(
            &text, "It does no more than the stub yet. The comment above it says what it must do.");
    } else if (!passes && graded->verdict == VERDICT_PASS && helpers.count > 0) {
        text_add_paragraph(&text, "Fix %s first: with a correct one, this is right on every case.",
                           strings_in_words(&helpers));
    } else if (graded->verdict != VERDICT_PASS && replay->needed_fixes.count > 0) {
        text_add_paragraph(&text, "Fix %s first: then this is right on every case.",
                           strings_in_words(&replay->needed_fixes));
    } else if (passes && verdict_is_failed_run(graded->verdict) && graded->shown != NO_CASE) {
        const char *command = replay_command(options, chosen, graded->shown);
        text_add_suggestion(&text, 0, (Suggestion){"It fails on another case", command});
    } else if (passes && verdict_is_failed_run(graded->verdict)) {
        text_add_paragraph(&text, "It fails in a way that only many calls can show.%s%s",
                           graded->reason[0] ? " " : "", graded->reason);
    }
    return text.size > 0 ? format("\n%s", text.bytes) : "";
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
    const char *selector = selector_of(&(ChosenCases){cases, .function = replay->function});
    Text text = {0};
    text_add(&text, "\nThis case as a test, to paste into test.c:\n\n%s\n", test);
    text_add_suggestion(&text, 0,
                        (Suggestion){"Then run it", advice_check(&options->advice, selector)});
    return text.bytes;
}

static ExitStatus replay_in_gdb(const Replay *replay) {
    CaseView view = shown_case(replay);
    view = case_with_rows(view);
    printf("Stopping in %s%s.\nType next, step, print NAME or quit.\n", call_shown(&view),
           earlier_calls_text(replay));
    if (has_surroundings(view.call)) {
        puts("It gets the case's own input and files, and nothing from your keyboard or disk.");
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

    Progress progress = progress_begin();
    Replay replay = replay_graded(&prepared, chosen.function);
    if (prepared.input->functions[chosen.function].not_runnable == VERDICT_PASS) {
        replay = replay_chosen(replay, &chosen);
    }
    bool has_case = replay.outcome.shown != NO_CASE;
    const Judgement *shown =
        judgement_of_one(replay.analysis, &replay.input, replay.function, replay.outcome);
    if (shown->evidence[replay.function].differs_alone) {
        replay.earlier_calls = replay.outcome.shown;
    }
    progress_end(progress);
    if (has_case && options->uses_gdb && may_use_gdb(options)) {
        return replay_in_gdb(&replay);
    }
    print(outcome_text(options, shown, replay.function));
    if (has_case) {
        print(path_section(options, &replay));
        print(test_section(options, &replay));
        print(grading_section(options, &replay, &chosen));
    }
    bool succeeds = replay.outcome.verdict == VERDICT_PASS || options->minimum == 0;
    return succeeds ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
