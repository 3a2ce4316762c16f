/* The commands that grade: once, many times for tttcourse, or with Criterion's own output. */
#include "grading/grading.h"

#include "run/run.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SILENT_SECONDS = 2 };

Progress progress_begin(void) {
    if (tcgetpgrp(STDERR_FILENO) != getpgrp()) { /* there is no terminal, or another job has it */
        return (Progress){0};
    }
    Progress progress = {.start = seconds_now()};
    progress.process = workspace_fork();
    if (progress.process != 0) {
        return progress;
    }
    for (sleep(SILENT_SECONDS); true; sleep(1)) {
        /* The cursor goes back, so that any message takes the place of this one. */
        fprintf(stderr, "Still grading, %.0f s\r", seconds_now() - progress.start);
    }
}

void progress_end(Progress progress) {
    if (progress.process == 0) {
        return;
    }
    kill(progress.process, SIGKILL);
    wait_for(progress.process);
    if (seconds_now() - progress.start >= SILENT_SECONDS) {
        fprintf(stderr, "%24s\r", "");
    }
}

ExitStatus run_grade(const GraderOptions *options) {
    FoundWork work = grader_find_work(options);
    Grader grader = grader_begin(options);
    Progress progress = progress_begin();
    Result result = grader_grade(&grader, &work);
    progress_end(progress);
    return grader_report(options, &result);
}

static ExitStatus grade_in_folder(Grader *grader, const char *folder) {
    int log =
        chdir(folder) == 0 ? open("log", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (log < 0 || dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0) {
        return EXIT_GRADER_FAULT;
    }
    close(STDIN_FILENO); /* or an exit could move the parent's place in its input */
    if (open("/dev/null", O_RDONLY) != STDIN_FILENO) {
        return EXIT_GRADER_FAULT;
    }
    FoundWork work = grader_find_work(grader->options);
    Result result = grader_grade(grader, &work);
    return grader_report(grader->options, &result);
}

/* All that a grading compiles is in folders. The next student must find none of it to #include. */
static void remove_builds(void) {
    Strings names;
    list_folder(workspace_path("."), &names);
    FOR_EACH (const char *name, names) {
        const char *path = workspace_path(name);
        if (is_folder(path) && !remove_tree(path)) {
            fault("cannot remove %s", path);
        }
    }
}

/* `--batch`: grades one submission after another, for tttcourse.
 *
 * Each line of standard input names a folder. A fork enters it, grades as the options say, and
 * leaves its messages in the file `log` there. Its exit status is then printed on a line.
 *
 * The probes start once. No student's code ever runs in a probe itself, only in a fork of it that
 * ends with its request, so students share no process. */
ExitStatus run_batch(const GraderOptions *options) {
    Grader grader = grader_begin(options);
    workspace_allow_interrupt();
    servers_start();
    char folder[PATH_MAX + 2];
    while (fgets(folder, sizeof folder, stdin) != NULL) {
        folder[strcspn(folder, "\n")] = '\0';
        MemoryMark *mark = memory_mark();
        pid_t child = workspace_fork();
        if (child == 0) {
            _exit((int)grade_in_folder(&grader, folder));
        }
        int status = wait_for(child);
        remove_builds();
        memory_release(mark);
        printf("%d\n", WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_GRADER_FAULT);
        fflush(stdout);
    }
    return EXIT_FULL_MARKS;
}

/* Compiles a submission, and runs the Criterion suite on it with Criterion's own output. */
ExitStatus run_suite(const GraderOptions *options) {
    FoundWork work = grader_find_work(options);
    Grader grader = grader_begin(options);
    servers_start();
    Judgements all = grader_prepare_all(&grader, &work);

    bool is_full_check = true;
    FOR_EACH (const Judgement *prepared, all) {
        const JudgeInput *input = prepared->input;
        if (input->cases->shortfall != NULL && !input->rubric.is_partial) {
            fprintf(stderr, "tttgrade: %s\n", input->cases->shortfall);
            is_full_check = false;
        }
    }
    bool passed = suite_show(all, options->passed_arguments);
    if (!is_full_check) {
        return EXIT_GRADER_FAULT;
    }
    return passed ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
