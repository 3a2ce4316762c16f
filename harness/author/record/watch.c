/* Runs the instructor's code in a child process, and says where it crashed or hung.
 *
 * The child and the parent share a page. When the child must stop (a signal, a sanitizer's finding,
 * a call of exit, or the parent's SIGALRM) it writes the cause and its stack there. The parent
 * turns the stack into lines of calls.c and of the reference. */
#include "author/record/internal.h"

#include <fcntl.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

static const double SECONDS_BETWEEN_CASES = 10; /* of CPU time, as is the next */
static const double SECONDS_IN_ALL = 120;
static const double IDLE_SECONDS = 60; /* on the clock, for code that waits */

enum {
    MOST_FRAMES = 128,
    MOST_MEGABYTES = 3072,
    TICK_MICROSECONDS = 5000,
};

typedef struct {
    volatile bool is_watched;
    volatile unsigned long steps; /* grows at the start and at the end of each CASE */
    volatile int case_line;       /* 0 outside a CASE */
    char case_file[256];
    uintptr_t load_address;
    volatile pid_t run;            /* the child's own fork, or 0 */
    RuntimeErrorKind endless;      /* the loop that it was stopped in, or ERROR_NONE */
    int signal;                    /* that stopped the child, or 0 */
    char finding[64];              /* AddressSanitizer's name for the error, or "" */
    char changed_file[256];        /* the real one that it was about to change, or "" */
    uintptr_t frames[MOST_FRAMES]; /* the instruction that each was at, innermost first */
    int frame_count;
} SharedPage;

static SharedPage *shared;

/* The sanitizers ask for their options by these names. */
const char *__ubsan_default_options(void);

const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:abort_on_error=1:"
           "allocator_may_return_null=1:detect_stack_use_after_return=1:quarantine_size_mb=16:"
           "malloc_context_size=0:detect_odr_violation=0";
}

const char *__ubsan_default_options(void) {
    return "abort_on_error=1:print_summary=0";
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *frame, void *unused) {
    (void)unused;
    int was_interrupted;
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    if (!was_interrupted) {
        address--; /* from where a call returns to, which may be on the next line, to the call */
    }
    shared->frames[shared->frame_count++] = address;
    return shared->frame_count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static _Noreturn void stop_child(void) {
    shared->frame_count = 0;
    _Unwind_Backtrace(note_frame, NULL);
    _exit(EXIT_BAD_INPUT);
}

static void on_signal(int number) {
    shared->signal = number;
    stop_child();
}

static void on_exit_call(void) {
    if (shared->is_watched) {
        stop_child();
    }
}

/* AddressSanitizer calls this before it prints its long report. */
void __asan_on_error(void) {
    if (shared != NULL && shared->is_watched) {
        snprintf(shared->finding, sizeof shared->finding, "%s", __asan_get_report_description());
        stop_child();
    }
}

static void handle_signals(void (*handler)(int)) {
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], &action, NULL);
    }
}

void watch_start(uintptr_t load_address) {
    static char signal_stack[256 * 1024]; /* for when endless recursion has filled the usual one */
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    handle_signals(on_signal);
    atexit(on_exit_call);
    shared->load_address = load_address;
    shared->is_watched = true;
}

void watch_stop(void) {
    shared->is_watched = false;
    handle_signals(SIG_DFL);
}

void watch_give_up(const char *message) {
    watch_stop();
    give_up("%s", message);
}

void watch_stop_endless(RuntimeErrorKind kind) {
    shared->endless = kind;
    stop_child();
}

void before_change_on_disk(const char *path) {
    if (is_among(path, "/dev/null /dev/stdout /dev/stderr /dev/tty")) {
        return;
    }
    snprintf(shared->changed_file, sizeof shared->changed_file, "\"%s\"", path);
    stop_child();
}

bool watch_fork_again(uintptr_t load_address) {
    uintptr_t own_address = shared->load_address;
    shared->load_address = load_address;
    pid_t run = fork_or_fault();
    if (run == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        return true;
    }
    shared->run = run;
    int status = wait_for(run);
    if (status != 0) {
        shared->signal = WIFSIGNALED(status) ? WTERMSIG(status) : shared->signal;
        _exit(EXIT_BAD_INPUT);
    }
    shared->run = 0;
    shared->load_address = own_address;
    return false;
}

void watch_case(const char *file, int line) {
    static const char *last_file;
    if (file != NULL && file != last_file) {
        snprintf(shared->case_file, sizeof shared->case_file, "%s", file);
        last_file = file;
    }
    shared->case_line = line;
    shared->steps++;
}

/* "file:line" of the innermost place on the child's stack that lies in that folder, or NULL. */
static const char *innermost_place(const DebugInfo *debug, const char *folder) {
    for (int i = 0; i < shared->frame_count; i++) {
        const CodeLine *line = debug_line(debug, shared->frames[i] - shared->load_address);
        const char *file = line != NULL ? strstr(line->path, format("%s/", folder)) : NULL;
        if (file != NULL) {
            return format("%s:%d", file, line->place.line);
        }
    }
    return NULL;
}

static const char *cause_of_stop(int status) {
    if (shared->finding[0] != '\0') {
        return format("made a memory error (%s)", shared->finding);
    }
    if (shared->endless == ERROR_ENDLESS_WRITING) {
        return format("wrote more than the limit of %d MB, or of %d files",
                      MOST_WRITTEN_BYTES >> 20, MOST_FILES_IN_A_CASE);
    }
    if (shared->endless != ERROR_NONE) {
        return runtime_error_summary(shared->endless);
    }
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : shared->signal;
    switch (number) {
    case 0: return "called exit";
    case SIGABRT: return "was stopped by an assertion, by abort, or by the error above";
    case SIGSEGV:
        return "crashed with a segmentation fault: a bad pointer, a write to a string literal, or "
               "endless recursion";
    default: return format("crashed (%s)", strsignal(number));
    }
}

static _Noreturn void report_stop(const Lab *lab, const char *library, const char *cause) {
    DebugInfo debug = debug_read(library, (SourceFiles){0});
    const char *in_reference = innermost_place(&debug, lab->reference);
    const char *in_cases = innermost_place(&debug, lab->cases);
    const char *start = in_cases;
    if (shared->case_line > 0) {
        start = format("%s:%d", shared->case_file, shared->case_line);
    } else if (in_cases == NULL) {
        start = case_file(lab, "calls.c");
    }

    if (shared->changed_file[0] != '\0') {
        give_up(
            "%s: this would change the real file %s. Only the call in a CASE has files: give it "
            "one with ON_FILE, or make several calls as one case, in a driver.",
            start, printable_line(shared->changed_file));
    }
    if (in_reference != NULL) {
        give_up("%s: in this call the reference %s.\n%s: it was here. Correct the reference, or "
                "give the call arguments that it can take.",
                start, cause, in_reference);
    }
    if (in_cases != NULL && !equal(in_cases, start)) {
        give_up("%s: this case %s.\n%s: it was here. Correct that code.", start, cause, in_cases);
    }
    give_up("%s: this code %s. Correct it.", start, cause);
}

static double cpu_seconds_of(pid_t child) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(child, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static long megabytes_of(pid_t child) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/statm", child);
    char numbers[128] = "";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = read(descriptor, numbers, sizeof numbers - 1);
    close(descriptor);
    if (size <= 0) {
        return 0;
    }
    const char *resident_pages = numbers + strcspn(numbers, " ");
    return strtol(resident_pages, NULL, 10) * sysconf(_SC_PAGESIZE) / (1 << 20);
}

/* When the child last started or ended a CASE. */
typedef struct {
    unsigned long steps;
    double cpu_seconds;
    double clock_seconds;
} ChildProgress;

/* Returns NULL, or the limit that the child has passed, as the end of a sentence. */
static const char *limit_passed(pid_t child, ChildProgress *last, double seconds_per_case) {
    pid_t run = shared->run;
    ChildProgress now = {shared->steps, cpu_seconds_of(child), seconds_now()};
    if (!shared->is_watched || now.steps != last->steps) {
        *last = now;
    }
    if (!shared->is_watched) {
        return NULL;
    }
    double allowed = shared->case_line > 0 ? seconds_per_case : SECONDS_BETWEEN_CASES;
    double in_run = run != 0 ? cpu_seconds_of(run) : 0;
    if (now.cpu_seconds - last->cpu_seconds + in_run > allowed) {
        return format("did not finish within the limit of %g seconds", allowed);
    }
    if (now.clock_seconds - last->clock_seconds > IDLE_SECONDS + 10 * seconds_per_case) {
        return "waited for more than a minute";
    }
    if (now.cpu_seconds > SECONDS_IN_ALL) {
        return format("reached the limit of %g seconds for all the cases", SECONDS_IN_ALL);
    }
    if (megabytes_of(run != 0 ? run : child) > MOST_MEGABYTES) {
        return format("used more than the limit of %d MB of memory", MOST_MEGABYTES);
    }
    return NULL;
}

/* Asks the child for its stack, and kills it if it does not answer. */
static void stop_and_wait(pid_t child) {
    pid_t run = shared->run;
    kill(run != 0 ? run : child, SIGALRM);
    double deadline = seconds_now() + 5;
    while (waitpid(child, NULL, WNOHANG) == 0) {
        if (seconds_now() > deadline) {
            kill(child, SIGKILL);
        }
        usleep(TICK_MICROSECONDS);
    }
}

void watch_fork(const Lab *lab, const char *library, double seconds_per_case) {
    shared = shared_memory(sizeof *shared);
    pid_t child = fork_or_fault();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        return;
    }

    int status = 0;
    ChildProgress last = {0, 0, seconds_now()};
    while (waitpid(child, &status, WNOHANG) == 0) {
        const char *limit = limit_passed(child, &last, seconds_per_case);
        if (limit != NULL) {
            stop_and_wait(child);
            report_stop(lab, library, limit);
        }
        usleep(TICK_MICROSECONDS);
    }
    if (shared->is_watched || shared->changed_file[0] != '\0') {
        report_stop(lab, library, cause_of_stop(status));
    }
    if (WIFSIGNALED(status)) {
        fault("the recorder was stopped: %s", strsignal(WTERMSIG(status)));
    }
    _exit(WEXITSTATUS(status));
}
