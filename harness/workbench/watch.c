/* `make watch`: grades again on each save, and says what changed.
 *
 * The probes and the tables stay loaded. Only the assignments whose files changed are graded, and
 * code that Memcheck has passed is not put through it again. Each grading is a fork, so that a
 * refusal does not end the watch, and so that its memory is given back. */
#include "workbench/internal.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUIET_MS = 15,         /* an editor saves in several steps */
    LOOK_ANYWAY_MS = 1000, /* some file systems send no events */
};

/* What one grading of an assignment leaves for the next. */
typedef struct {
    uint64_t files_hash; /* 0 if it has to be graded whatever its files hold */
    bool has_states;
    FunctionState states[MAX_FUNCTIONS];
} LastGrading;

FunctionState state_in(const AssignmentResult *assignment, const char *name) {
    for (size_t i = 0; i < entry_count(assignment); i++) {
        const FunctionResult *function = entry_at(assignment, i);
        if (equal(function->name, name)) {
            return (FunctionState){function->verdict, function->failed};
        }
    }
    return (FunctionState){.verdict = VERDICT_PASS};
}

static const char *state_words(FunctionState state) {
    static const char *const WORDS[] = {
        [VERDICT_PASS] = "right",
        [VERDICT_MEMORY] = "a memory error",
        [VERDICT_RESTRICTION] = "against a restriction",
        [VERDICT_WRONG] = "wrong",
        [VERDICT_CRASH] = "a crash",
        [VERDICT_TIMEOUT] = "out of time",
        [VERDICT_EXITED] = "a call to exit",
        [VERDICT_NOT_STARTED] = "not started",
        [VERDICT_MISSING] = "missing",
        [VERDICT_SIGNATURE] = "the wrong signature",
        [VERDICT_COMPILE_ERROR] = "a compile error",
    };
    if (state.verdict == VERDICT_WRONG && state.failed > 0) {
        return format("%s wrong", with_commas(state.failed));
    }
    return WORDS[state.verdict];
}

const char *change_text(const char *name, FunctionState before, FunctionState after) {
    const char *was = state_words(before);
    const char *is = state_words(after);
    if (equal(was, is)) {
        return NULL;
    }
    return format("%s: %s, now %s", name, was, is);
}

/* Zeroed memory that this process shares with its forks. */
static void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        fault("cannot share memory: %s", strerror(errno));
    }
    return memory;
}

static bool is_only_another_assignments(const SourceFile *file, const Sources *sources,
                                        size_t assignment) {
    for (size_t i = 0; i < spec_count() && file != sources[assignment].items[0]; i++) {
        if (sources[i].count > 0 && sources[i].items[0] == file) {
            return true;
        }
    }
    return false;
}

/* Of every file that could change the assignment's grade. */
static uint64_t hash_of_files(const FoundWork *work, size_t assignment) {
    uint64_t hash = HASH_START;
    FOR_EACH (const SourceFile *file, work->submission.files) {
        if (!file->is_test && !is_only_another_assignments(file, work->sources, assignment)) {
            hash = hash_bytes(hash, file->name, strlen(file->name));
            hash = hash_bytes(hash, file->outline.text, file->outline.size);
        }
    }
    return hash;
}

/* Prints each function whose state differs from the last grading's, and remembers the new ones. */
static void print_changes(const Result *result, LastGrading *last) {
    Strings changes = {0};
    bool was_graded_before = false;
    FOR_EACH (const AssignmentResult *graded, result->assignments) {
        const AssignmentSpec *assignment = spec_named(graded->name);
        LastGrading *grading = &last[spec_index(assignment)];
        for (size_t i = 0; i < assignment->function_count; i++) {
            const char *name = assignment->functions[i].name;
            FunctionState state = state_in(graded, name);
            const char *change = change_text(name, grading->states[i], state);
            if (change && grading->has_states) {
                strings_add(&changes, change);
            }
            grading->states[i] = state;
        }
        was_graded_before |= grading->has_states;
        grading->has_states = true;
    }
    if (changes.count > 0) {
        printf("\nSince the last save:\n  %s\n", strings_joined(&changes, "\n  "));
    } else if (was_graded_before) {
        puts("\nThat save changed no result.");
    }
}

/* Runs in a fork, so it may change the options' selection. */
static void grade_what_changed(Grader *grader, LastGrading *last) {
    const GraderOptions *options = grader->options;
    FoundWork found = grader_find_work(options);
    FoundWork changed = {found.submission, allocate(spec_count() * sizeof(Sources))};
    size_t found_count = 0;
    size_t changed_count = 0;
    for (size_t i = 0; i < spec_count(); i++) {
        uint64_t hash = found.sources[i].count > 0 ? hash_of_files(&found, i) : 0;
        if (hash != 0 && hash != last[i].files_hash) {
            changed.sources[i] = found.sources[i];
            changed_count++;
        } else {
            options->selected[i] = 0;
        }
        found_count += found.sources[i].count > 0;
        last[i].files_hash = hash;
    }
    if (changed_count == 0) {
        return;
    }
    Progress progress = progress_begin();
    Result result = grader_grade(grader, &changed);
    progress_end(progress);
    result.is_selection |= changed_count < found_count;
    if (isatty(STDOUT_FILENO)) {
        fputs("\033[H\033[2J", stdout); /* clears the screen */
        fflush(stdout);
    }
    grader_report(options, &result);
    print_changes(&result, last);
    printf("\nWatching %s. Save a file to grade it again, or press Ctrl-C.\n",
           equal(result.folder, ".") ? "this folder" : result.folder);
}

static void grade_in_a_fork(Grader *grader, LastGrading *last) {
    pid_t child = workspace_fork();
    if (child == 0) {
        grade_what_changed(grader, last);
        fflush(stdout);
        _exit(0);
    }
    bool has_graded = wait_for(child) == 0;
    for (size_t i = 0; !has_graded && i < spec_count(); i++) {
        last[i].files_hash = 0;
    }
}

/* Asks for events from each folder. Returns a hash of the source files' names, sizes and times. */
static uint64_t look_over(int events, const char *submission) {
    bool is_one_file = !is_folder(submission);
    Walk walk = walk_open(is_one_file ? folder_of(submission) : submission, WALK_DEFAULTS);
    uint64_t hash = HASH_START;
    WalkEntry entry;
    for (int seen = 0; seen < MOST_ENTRIES && walk_next(&walk, &entry); seen++) {
        bool is_passed_over = entry.depth > 0 && (entry.name[0] == '.' || is_one_file);
        if (entry.kind == WALK_FOLDER && is_passed_over) {
            walk_skip(&walk);
        } else if (entry.kind == WALK_FOLDER) {
            inotify_add_watch(events, entry.path, IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
        } else if (entry.name[0] != '.' && is_source_name(entry.name)) {
            hash = hash_bytes(hash, entry.relative, strlen(entry.relative));
            hash = hash_bytes(hash, &entry.status.st_ctim, sizeof entry.status.st_ctim);
            hash = hash_bytes(hash, &entry.status.st_size, sizeof entry.status.st_size);
        }
    }
    walk_close(&walk);
    return hash;
}

/* Returns when some events have come and then stopped, or after a while with none. */
static void wait_for_events(int events) {
    struct pollfd waiting = {.fd = events, .events = POLLIN};
    int timeout = LOOK_ANYWAY_MS;
    char ignored[4096];
    while (poll(&waiting, 1, timeout) > 0 && read(events, ignored, sizeof ignored) > 0) {
        timeout = QUIET_MS;
    }
}

ExitStatus run_watch(const GraderOptions *options) {
    submission_read(options->submission); /* refuses at once what is no submission */
    Grader grader = grader_begin(options);
    workspace_allow_interrupt();
    servers_start();
    /* The probes keep the sandbox's process group in being now, so its leader need not linger. */
    waitpid(workspace_group(), NULL, 0);
    grader.clean_code = shared_memory(spec_count() * sizeof *grader.clean_code);
    LastGrading *last = shared_memory(spec_count() * sizeof *last);
    for (size_t i = 0; i < spec_count(); i++) {
        if (options_want(options, i) && spec_at(i)->problem == NULL) {
            grader_cases(&grader, spec_at(i));
        }
    }

    int events = inotify_init1(IN_CLOEXEC);
    uint64_t graded = 0;
    while (true) {
        MemoryMark *mark = memory_mark();
        uint64_t now = look_over(events, options->submission);
        memory_release(mark);
        if (now != graded) {
            graded = now;
            grade_in_a_fork(&grader, last);
        }
        wait_for_events(events);
    }
}
