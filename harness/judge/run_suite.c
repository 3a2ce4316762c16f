#include "judge/run_suite.h"

#include "base/base.h"
#include "judge/handover.h"
#include "judge/suite.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* Criterion's pattern for the tests of the selected functions. */
static const char *filter_for(const JudgeInput *const *inputs, size_t count) {
    Text patterns = {0};
    for (size_t a = 0; a < count; a++) {
        const AssignmentSpec *assignment = inputs[a]->assignment;
        Strings names = spec_function_names(assignment, inputs[a]->selected);
        if (names.count == assignment->function_count) {
            names = strings_split("*", "");
        }
        for (size_t i = 0; i < names.count; i++) {
            text_add(&patterns, "%s%s/%s", patterns.size > 0 ? "|" : "", assignment->name,
                     names.items[i]);
        }
    }
    return format("--filter=@(%s)", text_string(&patterns));
}

/* A test spends much of its time waiting for a probe, so there are more jobs than cores. */
static Strings usual_arguments(const JudgeInput *const *inputs, size_t count) {
    Strings arguments = {0};
    strings_add(&arguments, runtime_path("judge"));
    strings_add(&arguments, format("--jobs=%zu", MIN(2 * core_count() + 1, MOST_REQUESTS_AT_ONCE)));
    strings_add(&arguments, filter_for(inputs, count));
    return arguments;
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

/* Returns the wait status. An `output` of 0 is the grader's own.
 *
 * The suite has a process group of its own and is never sent a signal,
 * because a Criterion runner that is killed leaves files in /tmp. If the grader is killed, the
 * probes go too, and then the suite ends by itself. */
static int run_criterion(Strings arguments, Strings environment, int output) {
    pid_t suite =
        spawn((Command){arguments, .environment = environment, .inherits_no_environment = true,
                        .output = output, .errors = output, .group = NEW_PROCESS_GROUP});
    workspace_wait_at_end(suite);
    return wait_for(suite);
}

/* Runs the suite on the inputs, and returns its wait status. Sets logs[a] for each. */
static int run_on(const JudgeInput *const *inputs, size_t count, OutcomeLog *logs,
                  Strings more_arguments, Strings environment, int output) {
    Handover *handovers = allocate(count * sizeof *handovers);
    Strings labs = {0};
    for (size_t a = 0; a < count; a++) {
        strings_add(&labs, inputs[a]->assignment->name);
        logs[a] = outcome_log_create();
        handovers[a] = handover_send(inputs[a], logs[a], &environment);
    }
    strings_add(&environment, format(SUITE_LABS_VARIABLE "=%s", strings_joined(&labs, " ")));
    Strings arguments = usual_arguments(inputs, count);
    strings_add_all(&arguments, more_arguments);
    int status = run_criterion(arguments, environment, output);
    for (size_t a = 0; a < count; a++) {
        handover_close(handovers[a]);
    }
    return status;
}

bool suite_show(const JudgeInput *const *inputs, size_t count, Strings arguments) {
    OutcomeLog *logs = allocate(count * sizeof *logs);
    return run_on(inputs, count, logs, arguments, usual_environment(), 0) == 0;
}

static const char *whole_file(int descriptor) {
    Text content;
    read_descriptor(descriptor, &content);
    close(descriptor);
    return text_string(&content);
}

void suite_judge(const JudgeInput *const *inputs, Outcome *const *outcomes, size_t count) {
    OutcomeLog *logs = allocate(count * sizeof *logs);
    int output = memory_file("", 0);
    int counts = memory_file("", 0);
    Strings environment = usual_environment();
    strings_add(&environment, format(SUITE_COUNTS_VARIABLE "=/proc/%d/fd/%d", getpid(), counts));
    run_on(inputs, count, logs, strings_split("--quiet", ""), environment, output);

    size_t passed = 0;
    size_t failed = 0;
    bool has_every_outcome = true;
    for (size_t a = 0; a < count; a++) {
        for (size_t f = 0; f < inputs[a]->assignment->function_count; f++) {
            if (set_has(inputs[a]->selected, f)) {
                has_every_outcome &= outcome_log_find(logs[a], f, LOGGED_FINAL, &outcomes[a][f]);
                passed += outcomes[a][f].verdict == VERDICT_PASS;
                failed += outcomes[a][f].verdict != VERDICT_PASS;
            }
        }
        close(logs[a].descriptor);
    }

    /* No grade is given unless Criterion's assertions agree with the verdicts. */
    const char *said = whole_file(output);
    const char *criterion_counts = whole_file(counts);
    const char *verdict_counts = format("%zu passed, %zu failed", passed, failed);
    if (!has_every_outcome || criterion_counts[0] == '\0') {
        fault("the Criterion suite did not finish. %.*s", (int)strcspn(said, "\n"), said);
    }
    if (!equal(criterion_counts, verdict_counts)) {
        fault("Criterion counts %s, but by the verdicts %s", criterion_counts, verdict_counts);
    }
}
