/* `--batch`: grades one submission after another, for tttcourse.
 *
 * Each line of standard input names a folder. A fork enters it, grades as the options say, and
 * leaves its messages in the file `log` there. Its exit status is then printed on a line.
 *
 * The probes start once. No student's code ever runs in a probe
 * itself, only in a fork of it that ends with its request, so students share no process. */
#include "grading/commands.h"

#include "base/base.h"
#include "grading/grader.h"
#include "run/run.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
    Submission submission = submission_read(grader->options->submission);
    const Sources *sources = grader_find_sources(grader->options, &submission);
    Result result = grader_grade(grader, &submission, sources);
    return grader_report(grader->options, &result);
}

/* All that a grading compiles is in folders. The next student must find none of it to #include. */
static void remove_builds(void) {
    Strings names;
    list_folder(workspace_path("."), &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = workspace_path(names.items[i]);
        if (is_folder(path) && !remove_tree(path)) {
            fault("cannot remove %s", path);
        }
    }
}

ExitStatus run_batch(const Options *options) {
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
