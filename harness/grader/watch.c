/* Grades again on each save. The probes and the tables stay warm, only the assignments whose files
 * changed are graded, and code that Memcheck has passed is not put through it again. */
#include "grader/grader.h"

#include "base/files.h"
#include "sandbox/job.h"
#include "trial/servers.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* An editor saves in several steps. Some file systems send no events, so it looks anyway. */
enum { QUIET_MS = 15, LOOK_ANYWAY_MS = 1000 };

/* Each grading is a fork, so that a refusal does not end the watch. This is what they share. */
static void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        fault("cannot share memory: %s", strerror(errno));
    }
    return memory;
}

static uint64_t hash_file(uint64_t hash, const SourceFile *file) {
    return hash_bytes(hash_bytes(hash, file->name, strlen(file->name)), file->outline.text,
                      file->outline.size);
}

/* Over every file but the other assignments' own. */
static uint64_t hash_of_files(const Submission *submission, const Sources *sources, size_t index) {
    uint64_t hash = HASH_START;
    for (const SourceFile *file = submission->files; file < submission->files + submission->count;
         file++) {
        bool is_anothers = false;
        for (size_t i = 0; i < assignment_count(); i++) {
            is_anothers |= i != index && sources[i].count > 0 && sources[i].files[0] == file;
        }
        hash = is_anothers && sources[index].files[0] != file ? hash : hash_file(hash, file);
    }
    return hash;
}

static ExitStatus grade_what_changed(Grader grader, uint64_t *graded) {
    Options options = *grader.options;
    Submission submission = submission_read(options.submission);
    const Sources *found = grader_find_sources(&options, &submission);
    Sources *changed = allocate(assignment_count() * sizeof *changed);
    bool any = false;
    for (size_t i = 0; i < assignment_count(); i++) {
        uint64_t hash = found[i].count > 0 ? hash_of_files(&submission, found, i) : 0;
        changed[i] = hash != graded[i] ? found[i] : (Sources){0};
        options.selected[i] = changed[i].count > 0 ? options.selected[i] : 0;
        any |= changed[i].count > 0;
        graded[i] = hash;
    }
    if (!any) {
        return EXIT_FULL_MARKS;
    }
    Result result = grader_grade(&grader, &submission, changed);
    fputs(isatty(STDOUT_FILENO) ? "\033[H\033[2J" : "", stdout);
    fflush(stdout);
    grader_report(&options, &result);
    printf("\nWatching %s. Save a file to grade it again, or press Ctrl-C.\n", result.folder);
    fflush(stdout);
    return EXIT_FULL_MARKS;
}

/* Watches the folders, and returns a hash of the names, sizes and times of the source files. */
static uint64_t look_over(int events, const char *folder, int depth) {
    inotify_add_watch(events, folder, IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
    Strings names;
    list_folder(folder, &names);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s/%s", folder, names.items[i]);
        struct stat status;
        if (names.items[i][0] == '.' || lstat(path, &status) != 0) {
            continue;
        }
        bool is_source = is_source_name(names.items[i]);
        uint64_t marks[] = {S_ISDIR(status.st_mode) && depth < DEEPEST_FOLDER
                                ? look_over(events, path, depth + 1)
                                : 0,
                            (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                            (uint64_t)status.st_size};
        hash = hash_bytes(hash, marks,
                          is_source                 ? sizeof marks
                          : S_ISDIR(status.st_mode) ? sizeof *marks
                                                    : 0);
    }
    return hash;
}

static void wait_for_events(int events) {
    char ignored[4096];
    for (int wait = LOOK_ANYWAY_MS; poll(&(struct pollfd){events, POLLIN, 0}, 1, wait) > 0;
         wait = QUIET_MS) {
        if (read(events, ignored, sizeof ignored) < 0) {
            return;
        }
    }
}

ExitStatus run_watch(const Options *options) {
    submission_read(options->submission);
    Grader grader = grader_begin(options);
    job_allow_interrupt();
    servers_start();
    grader.clean_code = shared_memory(assignment_count() * sizeof *grader.clean_code);
    uint64_t *graded = shared_memory(assignment_count() * sizeof *graded), seen = 0;
    for (size_t i = 0; i < assignment_count(); i++) {
        if (options->selected[i] || !options->has_selector) {
            grader_cases(&grader, assignment_at(i));
        }
    }
    const char *folder =
        is_folder(options->submission) ? options->submission : folder_of(options->submission);
    int events = inotify_init1(IN_CLOEXEC);
    while (true) {
        MemoryMark *mark = memory_mark();
        uint64_t now =
            look_over(events, folder, is_folder(options->submission) ? 0 : DEEPEST_FOLDER);
        memory_release(mark);
        if (now != seen) {
            seen = now;
            pid_t child = job_fork();
            if (child == 0) {
                _exit((int)grade_what_changed(grader, graded));
            }
            int status;
            if (waitpid(child, &status, 0) < 0 || status != 0) {
                memset(graded, 0, assignment_count() * sizeof *graded);
            }
        }
        wait_for_events(events);
    }
}
