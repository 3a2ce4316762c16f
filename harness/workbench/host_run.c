/* A host writes its records in files beside the library. */
#include "workbench/host_run.h"

#include "base/base.h"
#include "explain/explain.h"
#include "run/run.h"
#include "workbench/relay.h"
#include "workbench/student_program.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Past the soft limit malloc fails. It is measured without /proc, which a sealed host cannot read.
 */
static const char MEMORY_LIMITS[] =
    "ASAN_OPTIONS=soft_rss_limit_mb=512:hard_rss_limit_mb=1024:can_use_proc_maps_statm=0";

Strings host_environment(const HostRun *run) {
    Strings settings = {0};
    strings_add(&settings, format(LIBRARY_VARIABLE "=%s", run->library));
    strings_add(&settings, format(ERRORS_VARIABLE "=%s.errors", run->library));
    strings_add(&settings, format(OUTCOMES_VARIABLE "=%s.outcomes", run->library));
    if (run->is_sealed || run->is_for_tests) {
        strings_add(&settings, MEMORY_LIMITS);
    }
    if (run->is_sealed) {
        strings_add(&settings, SEALED_VARIABLE "=1");
    }
    if (run->is_for_tests) {
        strings_add(&settings, format(TESTS_VARIABLE "=%s", strings_joined(&run->tests, " ")));
    }
    if (run->is_sealed && !run->has_sanitizers) {
        strings_add(&settings, LIMIT_MEMORY_VARIABLE "=1");
    }
    return settings;
}

Strings host_command(const HostRun *run) {
    const char *host = run->has_sanitizers ? "program-host-sanitizers" : "program-host";
    if (run->is_for_tests) {
        host = "tests-host";
    }
    Strings command = {0};
    if (run->is_sealed) { /* the runtime files may lie where the sandbox's user cannot go */
        workspace_copy(host, runtime_path(host));
        strings_add(&command, workspace_path(host));
    } else {
        strings_add(&command, runtime_path(host));
    }
    strings_add_all(&command, run->arguments);
    return command;
}

static int run_sealed(const HostRun *run, Command command) {
    Launch host = {command, .reads_proc = true, .stack = (size_t)8 * MEGABYTE};
    if (run->is_for_tests) {
        host.filter = FILTER_RUNNER;
        write_filter(WORKER_FILTER_FILE, FILTER_WORKER);
    }
    if (run->is_quiet) {
        return wait_for(launch(&host));
    }
    return launch_and_relay(host, !run->is_for_tests);
}

/* Ctrl-C ends only the host. */
static int run_as_user(const HostRun *run, Command host) {
    if (run->is_quiet) {
        host.input = null_device();
        host.output = null_device();
        host.errors = null_device();
    }
    pid_t child = workspace_spawn(host);
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    int status = wait_for(child);
    sigaction(SIGINT, &before, NULL);
    return status;
}

/* Returns NULL if there is no such file. */
static void *read_records(const char *path, size_t record_size, size_t *count) {
    Text bytes;
    if (!read_file(path, &bytes)) {
        return NULL;
    }
    *count = bytes.size / record_size;
    return memcpy(allocate(bytes.size + 1), text_string(&bytes), bytes.size);
}

/* Makes a record safe to use. Returns false if no host could have written it. */
static bool check_record(ErrorRecord *record) {
    RuntimeError *error = &record->error;
    record->test[sizeof record->test - 1] = '\0';
    end_strings_of(error);
    return error->kind > ERROR_NONE && error->kind <= ERROR_LEAK &&
           error->kind != ERROR_UNINITIALISED && error->buffer == 0;
}

HostResult host_run(const HostRun *run) {
    Command host = {host_command(run), run->name, .environment = host_environment(run)};
    HostResult result = {.status = run->is_sealed ? run_sealed(run, host) : run_as_user(run, host)};
    result.tests =
        read_records(format("%s.outcomes", run->library), sizeof(TestRecord), &result.test_count);
    size_t count = 0;
    ErrorRecord *errors = read_records(format("%s.errors", run->library), sizeof *errors, &count);
    for (size_t i = 0; i < count; i++) {
        if (check_record(&errors[i])) {
            errors[result.error_count++] = errors[i];
        }
    }
    result.errors = errors;
    return result;
}

/* Criterion compiles the body of Test(a, b) as a function called a_b_impl. */
static bool is_in_test_body(Site site) {
    return site.place.file && site.place.file->is_test && ends_with(site.function, "_impl");
}

/* The lines of the student's code in a trace, innermost first. Returns how many there are. */
static size_t sites_of(const DebugInfo *debug, const Trace *trace, Site sites[TRACE_DEPTH]) {
    size_t count = 0;
    for (size_t i = 0; i < TRACE_DEPTH && trace->offsets[i] != 0; i++) {
        const DebugFunction *function = debug_function_at(debug, trace->offsets[i]);
        Place place = debug_place(debug, trace->offsets[i]);
        if (function == NULL || place.file == NULL) {
            continue;
        }
        Site *site = &sites[count++];
        *site = (Site){place, format("%s", function->name), NULL};
        if (is_in_test_body(*site)) {
            site->function = "the test";
            break;
        }
    }
    return count;
}

static void say_callers(Feedback *feedback, const Site *sites, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const SourceFile *file = sites[i].place.file;
        if (!equal(sites[i].function, sites[i - 1].function)) {
            const char *name = file->name[0] == '.' ? base_name(file->name) : file->name;
            text_add_paragraph(&feedback->details, "%s was called by %s, at %s.",
                               sites[i - 1].function, sites[i].function,
                               place_text(name, sites[i].place.line));
        }
    }
}

/* How a grading would have recorded the same error, in a call that has no case. */
static Outcome outcome_of(const ErrorRecord *record) {
    Outcome outcome = outcome_without_running(VERDICT_CRASH);
    outcome.ending = record->error.kind == ERROR_EXIT ? ENDING_EXITED : ENDING_RUNTIME_ERROR;
    outcome.stage = STAGE_CALLING;
    outcome.status = record->exit_status;
    return outcome;
}

void print_runtime_error(const Options *options, const Build *build, const char *library,
                         const ErrorRecord *record) {
    Site sites[TRACE_DEPTH] = {0};
    Site origins[TRACE_DEPTH] = {0};
    DebugInfo debug = debug_open(library, &build->files);
    size_t count = sites_of(&debug, &record->error.at, sites);
    sites_of(&debug, &record->error.origin, origins);
    debug_close(&debug);
    if (record->error.kind == ERROR_STACK_FULL && count > 1) {
        sites[0] = sites[1]; /* the recursive call, and not wherever the stack ran out */
    }

    FunctionSpec failed = {.name = count > 0 ? sites[0].function : "the program"};
    if (record->test[0] != '\0') {
        failed.name = printable_line(record->test);
    }
    Outcome outcome = outcome_of(record);
    FailureEvidence evidence = {record->error, sites[0], .origin = origins[0]};
    Judgement judgement = {.input = allocate(sizeof(JudgeInput))};
    FunctionAnalysis analysed = {0}; /* all of the code counts as the failed function's own */
    if (count > 0) {
        strings_add(&analysed.own_code, sites[0].function);
    }
    Feedback feedback = {&judgement, .function = &failed, .analysed = &analysed,
                         .outcome = &outcome, .evidence = &evidence};
    explain_runtime_error(&feedback);
    say_callers(&feedback, sites, count);
    print_problem(options, build,
                  (FunctionResult){.name = failed.name,
                                   .summary = feedback.summary,
                                   .details = feedback.details.bytes,
                                   .raw = feedback.raw,
                                   .file = count > 0 ? sites[0].place.file->name : NULL,
                                   .line = sites[0].place.line});
}
