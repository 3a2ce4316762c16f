/* A host writes its records, and the sanitizers their logs, in files beside the library. */
#include "cli/host_run.h"

#include "base/files.h"
#include "cli/student_program.h"
#include "feedback/runtime_errors.h"
#include "sandbox/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A test is checked for leaks, and malloc fails for one that keeps allocating. A leak check that
 * cannot work on this machine must not fail the test, hence the exit code. */
#define TEST_OPTIONS "detect_leaks=1:leak_check_at_exit=0:exitcode=0:soft_rss_limit_mb=512"

static _Noreturn void become_host(const HostRun *run) {
    setenv(LIBRARY_VARIABLE, run->library, true);
    setenv(ERRORS_VARIABLE, format("%s.errors", run->library), true);
    setenv(OUTCOMES_VARIABLE, format("%s.outcomes", run->library), true);
    setenv("ASAN_OPTIONS",
           format("log_path=\"%s.log\":%s", run->library, run->is_for_tests ? TEST_OPTIONS : ""),
           true);
    signal(SIGPIPE, SIG_DFL);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; run->is_quiet && stream <= STDERR_FILENO; stream++) {
        dup2(nothing, stream);
    }
    Strings arguments = {0};
    strings_add(&arguments, run->name);
    strings_add_all(&arguments, run->arguments);
    execv(runtime_path(run->host), (char *const *)arguments.items);
    fprintf(stderr, "tttgrade: cannot start %s: %s\n", run->host, strerror(errno));
    _exit(EXIT_GRADER_FAULT);
}

static int wait_through_interrupts(pid_t child) {
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    int status;
    if (waitpid(child, &status, 0) != child) {
        fault("lost track of the program: %s", strerror(errno));
    }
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

/* Takes the frames of the first leaked block that the library allocated from the sanitizers' log,
 * where each reads "(LIBRARY+0x1234)". Returns false if every leak is someone else's. */
static bool locate_leak(const char *library, ErrorRecord *record) {
    Text log;
    if (!read_file(format("%s.log.%d", library, record->process), &log)) {
        return false;
    }
    const char *marker = format("(%s+", library);
    const char *frame = strstr(text_string(&log), marker);
    const char *end_of_block = frame ? strstr(frame, "\n\n") : NULL;
    for (size_t i = 0; frame && frame < end_of_block && i < TRACE_DEPTH; i++) {
        record->error.at.offsets[i] = (uint32_t)strtoul(frame + strlen(marker), NULL, 16);
        frame = strstr(frame + 1, marker);
    }
    snprintf(record->error.raw, sizeof record->error.raw, "%s", log.bytes);
    return record->error.at.offsets[0] != 0;
}

HostResult host_run(const HostRun *run) {
    pid_t child = workspace_fork();
    if (child == 0) {
        become_host(run);
    }
    HostResult result = {.status = wait_through_interrupts(child)};
    result.tests =
        read_records(format("%s.outcomes", run->library), sizeof(TestRecord), &result.test_count);
    size_t count = 0;
    ErrorRecord *errors = read_records(format("%s.errors", run->library), sizeof *errors, &count);
    for (size_t i = 0; i < count; i++) {
        if (errors[i].error.kind != ERROR_LEAK || locate_leak(run->library, &errors[i])) {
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
