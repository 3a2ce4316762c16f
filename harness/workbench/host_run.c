/* Runs a student's library in one of the programs of run/host/, and explains how it went wrong. A
 * host writes its records in files beside the library. */
#include "workbench/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A process that copies between one of the standard streams and a pipe. With these, a sandboxed
 * program never holds the terminal. What it prints is made printable on the way. */
typedef struct {
    pid_t process;
    int programs_end; /* of the pipe */
} Relay;

/* How many of the bytes come before a character that the next read may complete. */
static size_t whole_characters(const char *bytes, size_t size) {
    for (size_t back = 1; back <= 3 && back <= size; back++) {
        uint32_t character;
        if ((uint8_t)bytes[size - back] >= 0xc0) {
            return utf8_decode(bytes + size - back, back, &character) == 0 ? size - back : size;
        }
    }
    return size;
}

static void copy_input(int pipe) {
    char bytes[4096];
    ssize_t size;
    do {
        size = read(STDIN_FILENO, bytes, sizeof bytes);
    } while (size > 0 && write_all(pipe, bytes, (size_t)size));
}

static void copy_output(int pipe, int stream) {
    char bytes[4096];
    size_t held = 0;
    bool goes_on = true;
    while (goes_on) {
        ssize_t got = read(pipe, bytes + held, sizeof bytes - held);
        size_t size = held + (got > 0 ? (size_t)got : 0);
        size_t whole = got > 0 ? whole_characters(bytes, size) : size;
        MemoryMark *mark = memory_mark();
        const char *text = printable_output(bytes, whole);
        goes_on = write_all(stream, text, strlen(text)) && got > 0;
        memory_release(mark);
        held = size - whole;
        memmove(bytes, bytes + whole, held);
    }
}

/* A later relay holds the program's end of each earlier pipe, and so must be the first to end. */
static Relay relay_start(int stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fault("cannot make a pipe: %s", strerror(errno));
    }
    bool is_input = stream == STDIN_FILENO;
    int own_end = ends[is_input ? 1 : 0];
    Relay relay = {workspace_fork(), ends[is_input ? 0 : 1]};
    if (relay.process == 0) {
        close(relay.programs_end);
        if (is_input) {
            copy_input(own_end);
        } else {
            copy_output(own_end, stream);
        }
        _exit(0);
    }
    close(own_end);
    return relay;
}

static void relay_finish(Relay relay) {
    if (relay.process != 0) {
        close(relay.programs_end);
        wait_for(relay.process);
    }
}

/* Then one pipe serves both, which keeps their order. */
static bool errors_go_with_output(void) {
    struct stat output;
    struct stat errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

/* The terminal's Ctrl-Z does not reach the sandbox's process group. */
static void stop_with_the_program(int signal_number) {
    (void)signal_number;
    pid_t group = workspace_group();
    kill(-group, SIGSTOP);
    raise(SIGSTOP);
    kill(-group, SIGCONT);
}

/* Launches the program, with the keyboard if it `reads_input`, and returns its wait status. */
static int launch_and_relay(Launch program, bool reads_input) {
    Relay output = relay_start(STDOUT_FILENO);
    Relay errors = errors_go_with_output() ? (Relay){0} : relay_start(STDERR_FILENO);
    Relay input = reads_input ? relay_start(STDIN_FILENO) : (Relay){0};
    program.command.input = input.programs_end;
    program.command.output = output.programs_end;
    program.command.errors = errors.programs_end;
    sigaction(SIGTSTP,
              &(struct sigaction){.sa_handler = stop_with_the_program, .sa_flags = SA_RESTART},
              NULL);
    int status = wait_for(launch(&program));
    signal(SIGTSTP, SIG_DFL);
    if (input.process != 0) {
        kill(input.process, SIGKILL); /* it may be waiting for a key */
    }
    relay_finish(input);
    relay_finish(errors);
    relay_finish(output);
    return status;
}

/* Past the soft limit malloc fails. Memory is measured without /proc, which a sealed host cannot
 * read. */
static const char MEMORY_LIMITS[] =
    "ASAN_OPTIONS=soft_rss_limit_mb=512:hard_rss_limit_mb=1024:can_use_proc_maps_statm=0";

Debuggee host_for(const StudentProgram *program, const char *library, Strings arguments) {
    Debuggee host = {.is_sealed = program->is_sealed};
    const char *name = program->has_sanitizers ? "program-host-sanitizers" : "program-host";
    if (program->is_for_tests) {
        name = "tests-host";
    }
    if (program->is_sealed) { /* the runtime files may lie where the sandbox's user cannot go */
        workspace_copy(name, runtime_path(name));
        strings_add(&host.command, workspace_path(name));
    } else {
        strings_add(&host.command, runtime_path(name));
    }
    strings_add_all(&host.command, arguments);

    Strings *settings = &host.environment;
    strings_add(settings, format(LIBRARY_VARIABLE "=%s", library));
    strings_add(settings, format(ERRORS_VARIABLE "=%s.errors", library));
    strings_add(settings, format(OUTCOMES_VARIABLE "=%s.outcomes", library));
    if (program->is_sealed || program->is_for_tests) {
        strings_add(settings, MEMORY_LIMITS);
    }
    if (program->is_sealed) {
        strings_add(settings, SEALED_VARIABLE "=1");
    }
    if (program->files != NULL) {
        strings_add(settings, format(FILES_VARIABLE "=%s", program->files));
    }
    if (program->is_for_tests) {
        Strings tests = program_entries(program);
        strings_add(settings, format(TESTS_VARIABLE "=%s", strings_joined(&tests, " ")));
    }
    if (program->is_sealed && !program->has_sanitizers) {
        strings_add(settings, LIMIT_MEMORY_VARIABLE "=1");
    }
    return host;
}

static int run_sealed(const StudentProgram *program, Command command, bool is_quiet) {
    Launch host = {command, .reads_proc = true, .stack = (size_t)8 * MEGABYTE};
    if (program->is_for_tests) {
        host.filter = FILTER_RUNNER;
        write_filter(WORKER_FILTER_FILE, FILTER_WORKER);
    }
    if (is_quiet) {
        return wait_for(launch(&host));
    }
    return launch_and_relay(host, !program->is_for_tests);
}

/* Ctrl-C ends only the host. */
static int run_as_user(Command host, bool is_quiet) {
    host.inherits_descriptors = true;
    if (is_quiet) {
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

HostResult host_run(const StudentProgram *program, const char *library, Strings arguments,
                    bool is_quiet) {
    Debuggee host = host_for(program, library, arguments);
    const char *name = program->is_for_tests ? "test" : program->assignment->name;
    Command command = {host.command, name, .environment = host.environment};
    HostResult result = {.library = library};
    result.status = program->is_sealed ? run_sealed(program, command, is_quiet)
                                       : run_as_user(command, is_quiet);

    result.tests.items =
        read_records(format("%s.outcomes", library), sizeof(TestRecord), &result.tests.count);
    size_t count = 0;
    ErrorRecord *errors = read_records(format("%s.errors", library), sizeof *errors, &count);
    for (size_t i = 0; i < count; i++) {
        if (check_record(&errors[i])) {
            LIST_ADD(result.errors, errors[i]);
        }
    }
    return result;
}

static const char *function_at(Site site) {
    bool is_test = site.place.file->is_test && ends_with(site.function, TEST_BODY_SUFFIX);
    return is_test ? "the test" : site.function;
}

static Site innermost(Sites sites) {
    if (sites.count == 0) {
        return (Site){0};
    }
    return (Site){sites.items[0].place, .function = function_at(sites.items[0])};
}

Problem runtime_problem(const StudentProgram *program, const HostResult *run,
                        const ErrorRecord *record) {
    const RuntimeError *error = &record->error;
    DebugInfo debug = debug_read(run->library, program->build->files.files);
    Sites sites = sites_in(&debug, error->at, error->kind == ERROR_STACK_FULL);
    FailureEvidence evidence = {*error, innermost(sites),
                                .origin = innermost(sites_in(&debug, error->origin, false))};

    /* The function that allocates a block need not be the one that should free it. */
    bool has_culprit = sites.count > 0 && error->kind != ERROR_LEAK;
    const char *name = has_culprit ? evidence.site.function : "the program";
    if (record->test[0] != '\0') {
        name = printable_line(record->test);
    }
    FunctionResult problem = explain_crash(name, &evidence, record->exit_status);

    Text callers = {0};
    for (size_t i = 1; i < sites.count && !equal(function_at(sites.items[i - 1]), "the test");
         i++) {
        Site site = sites.items[i];
        const char *file = site.place.file->name;
        if (!equal(site.function, site.callee)) {
            text_add_paragraph(
                &callers, "%s was called by %s, at %s.", site.callee, function_at(site),
                place_text(file[0] == '.' ? base_name(file) : file, site.place.line));
        }
    }
    problem.details = format("%s%s", problem.details, text_string(&callers));
    return (Problem){evidence.site.place, problem};
}
