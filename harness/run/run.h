/* Runs code that is not trusted: a compiler on a student's files, and then those files.
 *
 * sandbox/ confines any program. It gives a grading a workspace (workspace.c), finds which of the
 * kernel's guards work here (guards.c), and starts a program under them (launch.c, filters.c, and
 * hiding.c where there is no Landlock).
 *
 * probe/ is the program that calls a student's function. runner/ is the grader's side of it: it
 * starts a probe for each checker (servers.c), shares a request out among forks (forks.c), writes
 * it (exchange.c), sends it and keeps its limits (runner.c), and checks what comes back (reply.c).
 *
 * surroundings/ gives a call its standard input and its files, and main its arguments. The probe
 * and the recorder of cases both use it, so the reference and a student's code meet the same.
 *
 * host/ holds the programs that load a student's code for `make run` and `make check`. They catch
 * errors with the probe's own code. */
#pragma once

#include "base/base.h"
#include "lab/lab.h"

#include <stdio.h>

/* ---- sandbox/workspace.c ----
 * The workspace is one grading's scratch folder and the process group of its sandboxed processes.
 * Both are removed when the grading ends, however it ends, SIGKILL included. */

/* Checks that this machine's settings allow a grading, makes the folder, starts the cleanup
 * process, and turns Ctrl-C and SIGTERM into a fault. Call it once. */
void workspace_begin(void);

/* Makes those signals a normal end instead, for a run that has no other, such as --watch. */
void workspace_allow_interrupt(void);

/* Forks a trusted part of the grader, which may end or fail without ending the workspace. If it is
 * still running when the workspace ends, it gets SIGTERM and is waited for. */
pid_t workspace_fork(void);

/* The same for a program that runs as the user, outside the sandbox. */
pid_t workspace_spawn(Command command);

/* Has the end of the workspace wait for a child without signalling it. The child must end by itself
 * once the sandboxed processes are gone. */
void workspace_wait_at_end(pid_t child);

/* The process group that sandboxed processes join. */
pid_t workspace_group(void);

/* The absolute path of something in the scratch folder. */
char *workspace_path(const char *name);

/* These make a file there, and the folders above it, for sandboxed processes to use. Failing is a
 * fault. */
void workspace_write(const char *name, const void *bytes, size_t size);
void workspace_copy(const char *name, const char *from);

/* The workspace's way to clean up, for a program that has none. A second process waits on a pipe
 * that only this program holds open, and goes to work when the pipe closes. */

/* Starts the cleanup process. It will call `clean_up`, with this process's memory as it is now, and
 * then undo hide_from_sandbox. It keeps this process's open files and locks until it is done.
 *
 * If make started this program, the program also gets SIGTERM should make be killed. */
void cleanup_start(void (*clean_up)(void));

/* Has the cleanup done now, and waits for it. exit() calls this, so only a program that ends in
 * another way has to. It is safe in a signal handler, and does nothing in a fork. */
void cleanup_finish(void);

/* In a fork: has the cleanup wait for it, and for any program that it becomes. */
void cleanup_waits_for_me(void);

/* ---- sandbox/guards.c ----
 * A guard is one of the kernel's protections against student code. docs/security.md says what each
 * is for. */

typedef enum { GUARD_LANDLOCK, GUARD_SECCOMP, GUARD_USER, GUARD_RLIMITS, GUARD_COUNT } Guard;

/* The name that reports and TTTGRADE_WITHOUT use. */
const char *guard_name(Guard guard);
bool guard_is_on(Guard guard);
Strings guards_in_force(void);

/* Whether the guards in force keep every promise of docs/security.md. */
bool guards_are_enough(void);

/* ---- sandbox/filters.c ----
 * The system calls that a process may make, as seccomp programs. A process that runs student code
 * installs the first three in order, and a call has to pass each. */

typedef enum {
    FILTER_TOOL,    /* a compiler, or a probe before it forks: no sockets, no leaving the group */
    FILTER_LOADING, /* a fork that loads the student's code: only what plain computing needs */
    FILTER_SEALED,  /* that fork from the student's first instruction on: no opening files */

    /* In place of the first two, for a student's own tests. Criterion's runner makes a socket, and
     * each of its workers goes on using the one that it has. */
    FILTER_RUNNER,
    FILTER_WORKER,
} Filter;

/* Writes a filter into the workspace, for probe/confine.c. */
void write_filter(const char *file, Filter filter);

/* ---- sandbox/launch.c ----
 * Starts a program inside the workspace's sandbox, with every guard that is in force. */

enum { MEGABYTE = 1 << 20 };

/* In each limit, 0 means that the grader's own limit stays. */
typedef struct {
    /* It inherits no environment and no stream: stderr goes with stdout, unless it is given. Its
     * folder is named within the scratch folder. */
    Command command;
    Filter filter;         /* FILTER_TOOL or FILTER_RUNNER */
    bool reads_proc;       /* whether it may read /proc, as Valgrind and the sanitizers must */
    unsigned cpu_seconds;  /* of each process that it starts */
    unsigned wall_seconds; /* after which it gets SIGALRM */
    size_t memory;         /* bytes of address space */
    size_t stack;          /* bytes */
    size_t data;           /* bytes of heap and static data */
    size_t file_size;      /* bytes of each file that it writes; never more than 64 MB */
} Launch;

/* Keeps sandboxed processes from reading `path`, even if it lies among the system's files. It needs
 * Landlock: see hide_from_sandbox for the other way. Call it before the first launch. */
void launch_hide(const char *path);

/* Lets sandboxed processes read and run a tool that is installed outside the system's folders, with
 * the headers and libraries beside it. Call it before the first launch. */
void launch_allow_tool(const char *program);

/* Returns the process's id. Failing to start it is a fault. */
pid_t launch(const Launch *launch);

/* ---- sandbox/hiding.c ----
 * Keeps files from student code where the kernel has no Landlock, by changing their group and mode.
 * These functions do nothing where there is Landlock, or where the grader is not root. */

/* Shuts sandboxed processes out of a folder or file until the last run that hid it has ended.
 * It gives the path to SANDBOX_GROUP, with no rights for that group, and says so once on stderr.
 * Returns false, with the cause in errno, if the path stays open to them. */
bool hide_from_sandbox(const char *path);

/* The same, but never undone. It is for a result that the grader has just written. */
bool hide_for_good(const char *path);

/* ---- probe/ ----
 * What a probe's fork reports. The rest of what passes between the two sides is in
 * probe/protocol.h. */

enum { MEMORY_LIMIT = 256 << 20, TRACE_DEPTH = 6 };

/* A debugger that runs to this function of the probe has the earlier calls made at full speed. */
#define BEFORE_LAST_CALL "tttgrade_before_last_call"
void tttgrade_before_last_call(void);

typedef enum {
    STAGE_STARTING,
    STAGE_LOADING_STAND_INS,
    STAGE_LOADING,
    STAGE_LOAD_FAILED,
    STAGE_CALLING,
    STAGE_READING_RESULT, /* what a returned pointer points to */
    STAGE_FREEING_RESULT,
    STAGE_FINISHED,
} Stage;

typedef enum {
    ERROR_NONE,
    ERROR_SIGNAL,
    ERROR_STACK_FULL,
    ERROR_NULL,
    ERROR_WILD_POINTER,
    ERROR_EXIT,
    ERROR_ABSENT_FUNCTION,
    ERROR_NO_ANSWER, /* from a stand-in: see probe/look_up.c */
    /* These four stop a loop that would never end. */
    ERROR_ENDLESS_PRINTING,
    ERROR_ENDLESS_WRITING,
    ERROR_READS_PAST_END,
    ERROR_STUCK_ON_INPUT, /* scanf fails on the same text again and again */
    /* Only a memory checker finds the rest. */
    ERROR_OUT_OF_BOUNDS,
    ERROR_USE_AFTER_FREE,
    ERROR_USE_AFTER_RETURN,
    ERROR_BAD_FREE,
    ERROR_OVERLAP,
    ERROR_UNDEFINED,
    ERROR_UNINITIALISED,
    ERROR_LEAK,
} RuntimeErrorKind;

static inline bool is_endless_loop(int32_t kind) {
    return kind >= ERROR_ENDLESS_PRINTING && kind <= ERROR_STUCK_ON_INPUT;
}

/* Offsets in the student's library, innermost call first, and then zeros. */
typedef struct {
    uint32_t offsets[TRACE_DEPTH];
} Trace;

/* What went wrong in a call, apart from its answer. */
typedef struct {
    int32_t kind; /* a RuntimeErrorKind */
    int32_t signal_number;
    int32_t is_write;
    int32_t buffer;   /* 1 + the position of the parameter that was overrun, or 0 */
    int64_t size;     /* of the array or block in bytes; 0 if it is not known */
    int64_t offset;   /* of the access in it */
    char name[48];    /* the array's, or UBSan's name for the error */
    char detail[160]; /* UBSan's words, or the loader's */
    Trace at;
    Trace origin; /* where the block was allocated or freed, or the uninitialised value made */
    int32_t origin_is_heap;
    int32_t origin_is_out_buffer;
    char raw[6000]; /* the checker's own report */
} RuntimeError;

/* The student's code can write all of this, so the runner checks it before anyone uses it. */
typedef struct {
    uint32_t stage;    /* a Stage */
    uint32_t returned; /* how many calls have returned */
    uint32_t ran_out_of_memory;
    uint32_t srand_calls;
    uint32_t has_unknown_bytes; /* a stand-in left some: see probe/look_up.c */
    int32_t note;               /* from tttgrade_give_up */
    uint64_t answer_bytes;      /* the size of the records so far */
    uint64_t event_bytes;       /* and of the TerminalEvents */
    uint64_t steps; /* basic blocks of the student's code, which only the sanitizers count */
    uint64_t load_address;
    RuntimeError error;
} Reply;

/* An answer record starts with one of these. Then comes a byte that is 1 + the position of a
 * parameter that the call may only read and has changed, or 0. Then comes a field for each of the
 * CallSpec's answers, a ResultPlace if the result is borrowed, a field for the last prompt if the
 * call drops_prompts, and a field for the changed parameter. A field is a uint32_t size, and bytes.
 */
typedef enum {
    CALL_RETURNED = 0xa0,
    CALL_FELL_OFF,          /* it reached its closing brace with no value */
    CALL_RETURNED_ARGUMENT, /* where the caller is to free the result */
} CallEnding;

/* Where a returned pointer lies among the arguments. */
typedef struct {
    uint32_t parameter; /* 1 + its position, or 0 if it lies in none */
    uint32_t offset;
} ResultPlace;

enum { RECORD_HEAD_SIZE = 2 };

/* ---- surroundings/ ----
 * The link renames the calls that the code makes to the C library for input and files, and they end
 * here: see submission/compile/surroundings.flags. Outside a call that has surroundings they are
 * passed on. */

enum { MOST_WRITTEN_BYTES = 16 << 20 }; /* by which one call's files may grow */

typedef enum {
    EVENT_TYPED,
    EVENT_END_OF_INPUT,
    EVENT_PROMPT,       /* that was taken out of the output */
    EVENT_MISSING_FILE, /* its name, where it could not be opened. No terminal shows it */
    EVENT_ERROR_OUTPUT,
} EventKind;

/* What a terminal would show beside the output. */
typedef struct {
    EventKind kind;
    size_t at; /* how much output came before it */
    Value text;
} TerminalEvent;

typedef LIST(TerminalEvent) TerminalEvents;

typedef struct {
    const char *input; /* NULL leaves standard input as it is */
    bool has_files;
    Value shared_files;
    Value own_files;
    bool drops_prompts;
    bool is_impatient;                      /* stops a loop of idle reads early */
    bool has_limited_output;                /* by the limit on the size of a file */
    void (*stop)(RuntimeErrorKind endless); /* does not return */
    void (*note)(TerminalEvent event);      /* or NULL */
} Surroundings;

/* Those of a case with these arguments, of which only the input and the files are read. The caller
 * sets the rest. */
Surroundings surroundings_of(const CallSpec *call, const Value *arguments, Value shared_files);

/* These go round one call. Standard output must be at the start of a file. */
void surroundings_begin(Surroundings surroundings);
void surroundings_end(void);

/* After that: the size of a prompt that nothing was printed after. It still lies past the end of
 * the output. */
size_t surroundings_last_prompt_size(void);

/* After that: the call's INPUT_USED. It lasts until the next. */
Value surroundings_input_used(void);

/* After that: appends the files that are new, changed or removed, each cut to `longest` bytes, and
 * returns the new end. */
uint8_t *surroundings_changed_files(uint8_t *end, size_t longest);

static inline size_t room_for_changed_files(size_t longest) {
    return MOST_FILES_IN_A_CASE * (2 * TEXT_OVERHEAD + LONGEST_FILE_NAME + longest);
}

/* What a stand-in needs to do as the reference would, within a call. */
Surroundings surroundings_now(void);
bool surroundings_end_prompt(void); /* as a read does. Returns whether there was one */
Value surroundings_own_files(void); /* those that differ from the shared ones */
void surroundings_change_files(Value changes);

/* The last file that the call looked for and that was never there, or NULL. */
const char *surroundings_missing_file(void);

/* Whether a scanf of this process may have allocated, as %ms does. */
bool scanf_may_have_allocated(void);

/* What fopen does in a call that has no files. */
FILE *fopen_without_files(const char *path, const char *mode);

/* Is called before the code changes a real file, outside a call that has files. It does nothing,
 * unless the program has its own. */
void before_change_on_disk(const char *path);

typedef struct {
    AnyFunction *main;
    char **arguments;
    const bool *returns_status; /* is read once main has returned */
    void (*finish)(int status); /* is called after surroundings_end, and ends the process */
} ProgramRun;

/* An argv, in which each word is a block of its own. */
char **program_arguments(const char *lab, Value words);
bool is_program_argument(const void *block); /* which is on the heap only here */

/* Call surroundings_begin first. A process makes one run, unless they are trials. */
_Noreturn void program_run(ProgramRun run);

/* Call this where the program allocates. */
void program_note_stack(void);

/* ---- runner/servers.c ----
 * Starts the probes, one for each checker. Each listens on a socket in the workspace. */

/* Whether the programs for that checker are here, which is no proof that they run. */
bool server_is_installed(Checker checker);

/* Copies what the probes need into the workspace. Call it before anything is launched. */
void servers_prepare(void);

/* Lets the probes load that lab. Call it before they start. */
void servers_add_lab(const AssignmentSpec *assignment);

/* Starts those that are installed, once. It does not wait for them to be ready. */
void servers_start(void);

/* Starts, once, a Memcheck that is slower and knows where each uninitialised value came from. */
void server_start_tracking_origins(void);

/* ---- runner/forks.c ----
 * A request to a probe, and its result: one function, called on some of its cases, in one fork.
 * Each run of main has a fork of its own, and so starts fresh. */

/* A function's result as the student declares it, which may differ from the header. */
typedef struct {
    uint8_t size; /* 0 if no result is wanted */
    bool is_signed;
} DeclaredResult;

/* Where an assignment's requests run. It holds no pointer, so it can be copied to the judge. */
typedef struct {
    char workspace[4096];
    char build[256]; /* the folder in the workspace with the student's libraries */
    DeclaredResult declared[MAX_FUNCTIONS];
    FunctionSet watchable;     /* those that are not declared in a way of the student's own */
    FunctionSet library_users; /* those that can reach an unusual function of the C library */
    uint8_t junk;
} ProbeSetup;

/* `taken` cases, spread evenly over the `count` cases from `first` on. */
typedef struct {
    size_t first;
    size_t count;
    size_t taken;
} Selection;

static inline Selection select_cases(size_t first, size_t count) {
    return (Selection){first, count, count};
}

/* The index of the case that is called at that position. */
static inline size_t selected_case(Selection selection, size_t position) {
    if (selection.taken == selection.count || selection.taken <= 1) {
        return selection.first + position;
    }
    /* Moving on within each stride reaches every column of a table. */
    size_t stride = selection.count / selection.taken;
    return selection.first + position * selection.count / selection.taken + position % stride;
}

/* The library of a search for a hint finds `value` in tttgrade_on[number], and 0 in all the rest.
 */
typedef struct {
    size_t number;
    int64_t value;
} Switch;

typedef LIST(Switch) Switches;

enum { MOST_SWITCHES = 16384 };

/* An edited copy of the student's code, which the search for a hint tries. {0} for their own. */
typedef struct {
    const char *build; /* in place of the setup's, or NULL */
    Switches switches;

    /* NULL, or the switches for each call in place of those. Such calls are trials: they share a
     * fork even if they are runs, no leak is looked for, and one that fails may be CALL_FELL_OFF.
     */
    const Switches *trials;

    int64_t steps_per_call; /* the library finds this in tttgrade_steps_left */
    uint32_t seed_offset;   /* for other random numbers than the usual ones */
} Variant;

typedef struct {
    const AssignmentCases *cases;
    size_t function;
    Selection selection;
    Checker checker;
    FunctionSet stand_ins;
    const KnownMistake *mistake; /* give the arguments as this mistake expects them, or NULL */
    Variant variant;
    double seconds_per_call;
    double seconds_in_all;
    uint64_t step_budget; /* 0 for none */

    /* A native run has shown that. So the probe need not renew an input between calls, and Memcheck
     * can take it that an `out` buffer which is read before it is written gave them by luck. */
    bool answers_are_right;

    bool looks_closer;   /* see LOOK_CLOSER in lab/include/checks.h */
    bool shows_output;   /* natively: keep all that it prints, for the student to see */
    size_t last_byte;    /* unless 0: keep the prompts, and stop at that byte of output, from 1 */
    bool tracks_origins; /* under Memcheck: find where an uninitialised value came from */
} ProbeRequest;

typedef enum {
    ENDING_FINISHED,      /* every call returned, or all within the step budget */
    ENDING_RUNTIME_ERROR, /* see the reply's error */
    ENDING_KILLED,        /* by a signal that the probe did not catch */
    ENDING_EXITED,
    ENDING_HUNG,     /* one call took too long */
    ENDING_TOO_SLOW, /* all of them together did */
    ENDING_OUT_OF_MEMORY,
    ENDING_GARBLED, /* the reply is not one that the probe wrote */
    ENDING_NOT_LOADED,
    ENDING_NO_STAND_INS, /* they cannot be loaded on this machine */
    ENDING_NO_ANSWER,    /* a stand-in has none to the call that it got */
    ENDING_UNAVAILABLE,  /* the probe or its checker does not work: never the student's doing */
} Ending;

/* The answer records of the calls that returned, once checked. Read them with answers_read. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    const size_t *starts; /* of each record */
    size_t count;
} Answers;

typedef struct {
    Ending ending;
    int status;            /* the exit status or the signal */
    double seconds;        /* of CPU time and sleep, roughly */
    Reply reply;           /* checked: its numbers are in range, and its strings end */
    Answers answers;       /* natively */
    bool read_input;       /* it read from standard input */
    Text output;           /* if the request shows_output */
    TerminalEvents events; /* likewise, if the call has surroundings */
} ProbeResult;

/* The most requests that should run at once, for a grading to stay within its memory. */
enum { MOST_REQUESTS_AT_ONCE = 5 };

/* Sends the request to a probe, keeps its limits, and checks the reply. */
ProbeResult probe_run(const ProbeSetup *setup, const ProbeRequest *request);

/* ---- runner/exchange.c ----
 * Writes the exchange file that asks a probe for some calls. probe/protocol.h has its layout. */

typedef struct {
    int descriptor;
    size_t answers_at;
    size_t events_at;
    size_t size; /* with room for the longest answers, most of which is never touched */
} ExchangeFile;

ExchangeFile exchange_write(const ProbeSetup *setup, const ProbeRequest *request);

/* Changes the case's arguments into copies that are as the mistake expects them, in their own
 * order. Does nothing for a NULL mistake, or for the case of a driver. */
void restate_arguments(const KnownMistake *mistake, CaseView *view);

/* ---- runner/reply.c ----
 * Reads what comes back from a fork, any byte of which the student's code may have written. */

/* What one call did. */
typedef struct {
    CallEnding ending;
    Value answers[MOST_ANSWERS]; /* as the CallSpec lists them. A buffer is there whole */
    int changed_parameter;       /* one that it may only read and has changed, or -1 */
    Value changed;               /* that parameter's buffer after the call */
    ResultPlace place;           /* of a borrowed result */
    Value last_prompt;           /* which nothing was printed after, if the call drops_prompts */
} Observed;

/* Reads the record at that position, which is of that case. The result is a place if one is
 * expected, and if it lies in an argument. The last prompt is part of the output if that makes it
 * right. */
void answers_read(const Answers *answers, size_t position, const CaseView *view,
                  Observed *observed);

CallEnding answers_ending(const Answers *answers, size_t position);

/* The record's bytes, which are equal for calls that did the same. */
Value answers_record(const Answers *answers, size_t position);

/* Reads them as far as they are well formed, and in order within an output of that size. */
TerminalEvents events_read(Value bytes, size_t output_size);

/* Makes the strings of an error that student code could write to safe to read. */
void end_strings_of(RuntimeError *error);

/* "goes outside an array" */
const char *runtime_error_summary(RuntimeErrorKind kind);

/* The next two are for runner.c and the tests. */

/* Checks the reply and the answer records, and decides how the fork ended. `status` is from wait.
 */
ProbeResult reply_check(const ProbeRequest *request, const Reply *reply, Value records, int status);

/* Reads the first error in Memcheck's XML, which stops short there. Its traces hold the frames in
 * `library`. Returns false if there is no whole error. */
bool memcheck_read(const Text *xml, const char *library, uint64_t load_address,
                   RuntimeError *error);

/* ---- host/ ----
 * What passes between tttgrade and a host. Environment variables name the files, which hold these
 * structs end to end. */

#define LIBRARY_VARIABLE "TTTGRADE_LIBRARY"   /* the student's code */
#define ERRORS_VARIABLE "TTTGRADE_ERRORS"     /* gets an ErrorRecord for each error */
#define OUTCOMES_VARIABLE "TTTGRADE_OUTCOMES" /* gets a TestRecord for each test that was run */
#define SEALED_VARIABLE "TTTGRADE_SEALED"     /* is set if the code must run as in a probe */
#define FILES_VARIABLE "TTTGRADE_FILES"       /* holds the files that a sealed main finds */
#define TESTS_VARIABLE "TTTGRADE_TESTS"       /* the function of each test, with spaces between */

/* If this is set, a native probe or host limits its own memory. */
#define LIMIT_MEMORY_VARIABLE "LIMIT_MEMORY"

/* The file beside a sealed host of tests that holds FILTER_WORKER, where there is seccomp. */
#define WORKER_FILTER_FILE "worker.bpf"

enum { TEST_NAME_SIZE = 256 };

/* The student's code can write these, so their reader checks them. */
typedef struct {
    char test[TEST_NAME_SIZE]; /* "winner::full_board", or "" outside a test */
    int32_t exit_status;       /* for ERROR_EXIT */
    RuntimeError error;
} ErrorRecord;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_CRASHED, TEST_TIMED_OUT } TestOutcome;

typedef struct {
    char name[TEST_NAME_SIZE];
    char file[1024];
    int line; /* of the assertion that failed, or else of the test */
    TestOutcome outcome;
} TestRecord;
