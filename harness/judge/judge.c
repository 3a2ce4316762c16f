/* The grader's side of the judge. It makes the input from the analysis of a student's code, runs
 * the suite on it, and reads the outcomes back. Where hidden cases are concealed it does so twice.
 */
#include "judge/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* ---- The input ---- */

/* A given function is not to blame for a file that does not compile, or for a changed struct. */
static bool is_blameless(const Analysis *analysis, const FunctionAnalysis *function) {
    bool nothing_was_built = !analysis->debug.exists;
    return nothing_was_built || function->signature.match == SIGNATURE_STRUCT ||
           (function->is_stub && function->not_runnable != VERDICT_PASS);
}

static FunctionSet library_users(const Analysis *analysis) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    FunctionSet direct = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        FOR_EACH (const char *name, analysis->functions[i].library_calls) {
            if (may_allocate_uncounted(name)) {
                direct |= FUNCTION_BIT(i);
            }
        }
    }
    FunctionSet users = direct | called_by_drivers(assignment);
    for (size_t i = 0; i < assignment->function_count; i++) {
        if ((analysis->functions[i].calls & direct) != 0) {
            users |= FUNCTION_BIT(i);
        }
    }
    return users;
}

/* A given main is not run if the student has not changed it, or if the tables have no runs. */
static FunctionSet runs_left_out(const Analysis *analysis, const AssignmentCases *cases) {
    bool is_compiled = graded_index(analysis->build, "main") >= 0;
    FunctionSet left_out = 0;
    for (size_t i = spec_main_index(cases->assignment); i < cases->assignment->function_count;
         i++) {
        if (!is_compiled || cases->functions[i].count == 0) {
            left_out |= FUNCTION_BIT(i);
        }
    }
    return left_out;
}

JudgeInput *judge_input(const Analysis *analysis, const AssignmentCases *cases, Rubric rubric) {
    const AssignmentSpec *assignment = cases->assignment;
    JudgeInput *input = allocate(sizeof *input);
    input->assignment = assignment;
    input->cases = cases;
    size_t main = spec_main_index(assignment);
    if (spec_has_runs(assignment) && assignment->functions[main].is_given) {
        rubric.skipped |= runs_left_out(analysis, cases);
    }
    input->rubric = rubric;
    input->selected = spec_all_functions(assignment) & ~rubric.skipped;

    ProbeSetup *setup = &input->setup;
    snprintf(setup->workspace, sizeof setup->workspace, "%s", workspace_path("."));
    snprintf(setup->build, sizeof setup->build, "%s", analysis->build->folder);
    setup->library_users = library_users(analysis);
    setup->junk = JUNK_BYTE;

    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionAnalysis *function = &analysis->functions[i];
        setup->declared[i] = (DeclaredResult){(uint8_t)function->signature.result_size,
                                              function->signature.result_is_signed};
        if (function->not_runnable != VERDICT_SIGNATURE) {
            setup->watchable |= FUNCTION_BIT(i);
        }
        input->functions[i] = (FunctionInput){.not_runnable = function->not_runnable,
                                              .calls = function->calls,
                                              .is_stub = function->is_stub,
                                              .breaks_restriction = function->violation_count > 0,
                                              .is_blameless = is_blameless(analysis, function)};
    }
    return input;
}

/* ---- Running the suite ---- */

typedef LIST(Judgement *) ChosenJudgements;

/* Criterion's pattern for the tests of the selected functions. */
static const char *filter_for(ChosenJudgements chosen) {
    Strings patterns = {0};
    FOR_EACH (const Judgement *judgement, chosen) {
        const AssignmentSpec *assignment = judgement->input->assignment;
        Strings names = spec_function_names(assignment, judgement->input->selected);
        if (names.count == assignment->function_count) {
            names = strings_of("*");
        }
        FOR_EACH (const char *name, names) {
            strings_add(&patterns, format("%s/%s", assignment->name, name));
        }
    }
    return format("--filter=@(%s)", strings_joined(&patterns, "|"));
}

/* Criterion's own variables are left out: they could filter the tests, or stop at a failure. */
static Strings usual_environment(void) {
    static const char *const KEPT[] = {"TTTGRADE_WITHOUT", "TERM", "LANG", "LC_ALL", "NO_COLOR"};
    Strings environment = {0};
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        if (getenv(KEPT[i]) != NULL) {
            strings_add(&environment, format("%s=%s", KEPT[i], getenv(KEPT[i])));
        }
    }
    return environment;
}

/* Runs the suite on their inputs, and returns its wait status. It sets handovers[a] for each, which
 * the caller closes. An `output` of 0 is the grader's own. The user's descriptors stay open, since
 * an argument such as --xml=/dev/fd/5 may name one.
 *
 * The suite has a process group of its own and is never sent a signal,
 * because a Criterion runner that is killed leaves files in /tmp. If the grader is killed, the
 * probes go too, and then the suite ends by itself. */
static int run_criterion(ChosenJudgements chosen, Handover *handovers, Strings more_arguments,
                         Strings environment, int output) {
    Strings labs = {0};
    for (size_t a = 0; a < chosen.count; a++) {
        strings_add(&labs, chosen.items[a]->input->assignment->name);
        handovers[a] = handover_send(chosen.items[a]->input, &environment);
    }
    strings_add(&environment, format(SUITE_LABS_VARIABLE "=%s", strings_joined(&labs, " ")));

    Strings arguments = {0};
    strings_add(&arguments, runtime_path("judge"));
    /* A test spends much of its time waiting for a probe, so there are more jobs than cores. */
    strings_add(&arguments, format("--jobs=%zu", MIN(2 * core_count() + 1, MOST_REQUESTS_AT_ONCE)));
    strings_add(&arguments, filter_for(chosen));
    strings_add_all(&arguments, more_arguments);

    pid_t suite = spawn((Command){
        arguments, .environment = environment, .inherits_no_environment = true, .output = output,
        .errors = output, .inherits_descriptors = true, .group = NEW_PROCESS_GROUP});
    workspace_wait_at_end(suite);
    return wait_for(suite);
}

bool suite_show(Judgements judgements, Strings arguments) {
    ChosenJudgements all = {0};
    FOR_EACH (Judgement *judgement, judgements) {
        LIST_ADD(all, judgement);
    }
    Handover *handovers = allocate(all.count * sizeof *handovers);
    int status = run_criterion(all, handovers, arguments, usual_environment(), 0);
    for (size_t a = 0; a < all.count; a++) {
        handover_close(&handovers[a]);
    }
    return status == 0;
}

static Outcome *outcomes_not_started(const JudgeInput *input) {
    Outcome *outcomes = allocate(input->assignment->function_count * sizeof *outcomes);
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        outcomes[i] = outcome_without_running(VERDICT_NOT_STARTED);
    }
    return outcomes;
}

/* Runs the suite quietly. It gives each judgement new outcomes, or faults. */
static void judge_chosen(ChosenJudgements chosen) {
    if (chosen.count == 0) {
        return;
    }
    servers_start();
    Handover *handovers = allocate(chosen.count * sizeof *handovers);
    int output = memory_file("", 0);
    int counts = memory_file("", 0);
    Strings environment = usual_environment();
    strings_add(&environment, format(SUITE_COUNTS_VARIABLE "=/proc/%d/fd/%d", getpid(), counts));
    run_criterion(chosen, handovers, strings_of("--quiet"), environment, output);

    size_t passed = 0;
    size_t failed = 0;
    bool has_every_outcome = true;
    for (size_t a = 0; a < chosen.count; a++) {
        const JudgeInput *input = chosen.items[a]->input;
        Outcome *outcomes = outcomes_not_started(input);
        for (size_t f = 0; f < input->assignment->function_count; f++) {
            if (set_has(input->selected, f)) {
                has_every_outcome &=
                    outcome_log_find(handovers[a].log, f, LOGGED_FINAL, &outcomes[f]);
                passed += outcomes[f].verdict == VERDICT_PASS;
                failed += outcomes[f].verdict != VERDICT_PASS;
            }
        }
        chosen.items[a]->outcomes = outcomes;
        chosen.items[a]->log = handovers[a].log;
        handover_close(&handovers[a]);
    }

    /* No grade is given unless Criterion's assertions agree with the verdicts. */
    const char *said = memory_file_take(output);
    const char *criterion_counts = memory_file_take(counts);
    const char *verdict_counts = format("%zu passed, %zu failed", passed, failed);
    if (!has_every_outcome || criterion_counts[0] == '\0') {
        fault("the Criterion suite did not finish. %.*s", (int)strcspn(said, "\n"), said);
    }
    if (!equal(criterion_counts, verdict_counts)) {
        fault("Criterion counts %s, but by the verdicts %s", criterion_counts, verdict_counts);
    }
}

/* ---- Choosing what to judge ---- */

static bool may_have_failed_hidden_case(const Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    bool has_hidden_cases = false;
    bool has_failure = false;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        const Outcome *outcome = &judgement->outcomes[i];
        has_hidden_cases |= input->cases->functions[i].hidden_count > 0;
        has_failure |= verdict_is_failed_run(outcome->verdict) || outcome->stand_ins != 0 ||
                       outcome->paid_by != 0;
    }
    return has_hidden_cases && has_failure;
}

/* A process that has seen a hidden case could show it in any later answer, output or crash. So the
 * feedback comes from a second run, whose processes are never sent one. */
Judgements judge_with_hidden_cases_concealed(Judgements judged) {
    Judgements concealed = {0};
    FOR_EACH (const Judgement *judgement, judged) {
        LIST_ADD(concealed, *judgement);
    }
    ChosenJudgements chosen = {0};
    FOR_EACH (Judgement *judgement, concealed) {
        if (may_have_failed_hidden_case(judgement)) {
            JudgeInput *visible = allocate(sizeof *visible);
            *visible = *judgement->input;
            visible->cases = cases_without_hidden(visible->cases);
            judgement->input = visible;
            LIST_ADD(chosen, judgement);
        }
    }
    judge_chosen(chosen);
    return concealed;
}

/* Whether every function is still as it was handed out, so that there is nothing to run. */
static bool is_untouched(const JudgeInput *input) {
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        bool is_left_out = input->assignment->calls[i].is_run && set_has(input->rubric.skipped, i);
        if (!is_left_out &&
            (!input->functions[i].is_stub || input->functions[i].not_runnable != VERDICT_PASS)) {
            return false;
        }
    }
    return true;
}

void judge_assignments(Judgements judgements, bool runs_stubs) {
    ChosenJudgements chosen = {0};
    FOR_EACH (Judgement *judgement, judgements) {
        const JudgeInput *input = judgement->input;
        judgement->outcomes = outcomes_not_started(input);
        /* Every stub was seen to fail before it was handed out, so untouched ones need no run. */
        if (input->selected != 0 && (runs_stubs || !is_untouched(input))) {
            LIST_ADD(chosen, judgement);
        }
    }
    judge_chosen(chosen);
    FOR_EACH (Judgement *judgement, judgements) {
        judgement->graded = judgement->outcomes;
    }
}
