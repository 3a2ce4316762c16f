/* Forks, narrows what the fork may do one step at a time, and then runs the program. If a step
 * fails, the fork reports it through a pipe that a successful exec closes. */
#include "run/sandbox/launch.h"

#include "base/files.h"
#include "run/sandbox/cleanup.h"
#include "run/sandbox/guards.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 * MEGABYTE, MOST_DESCRIPTORS = 512 };

static const char SYSTEM_FILES[] = "/usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec "
                                   "/usr/local/include /bin /lib /lib64 /etc/ld.so.cache";

static Strings hidden;     /* see launch_hide */
static Strings tool_files; /* see launch_allow_tool */

void launch_hide(const char *path) {
    const char *real = real_path(path);
    if (real != NULL) {
        strings_add(&hidden, real);
    }
}

/* The folders of an installation, such as /opt/gcc. Some compilers, conda's among them, keep their
 * own C library in a folder that is named for the target, such as x86_64-conda-linux-gnu. */
static void allow_installation(const char *prefix) {
    static const char *const PARTS[] = {"bin", "include", "lib", "lib64", "libexec", "*-linux-*"};
    Strings names;
    list_folder(prefix, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s/%s", prefix, names.items[i]);
        for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
            if (fnmatch(PARTS[part], names.items[i], 0) == 0 && is_folder(path)) {
                strings_add(&tool_files, path);
            }
        }
    }
}

void launch_allow_tool(const char *program) {
    const char *real = real_path(program);
    if (real == NULL || starts_with(real, "/usr/bin/") || starts_with(real, "/usr/lib/")) {
        return;
    }
    strings_add(&tool_files, real);
    const char *folder = folder_of(real);
    if (equal(base_name(folder), "bin")) {
        allow_installation(folder_of(folder));
    }
}

/* The descriptor of the Landlock rules, which are made once, or 0 if there is no Landlock. */
static int ruleset_for(bool reads_proc) {
    static int rulesets[2];
    if (rulesets[reads_proc] == 0 && guard_is_on(GUARD_LANDLOCK)) {
        Strings readable = strings_split(SYSTEM_FILES, " ");
        strings_add_all(&readable, tool_files);
        if (reads_proc) {
            strings_add(&readable, "/proc");
        }
        rulesets[reads_proc] = landlock_rules(&readable, &hidden, workspace_path("."));
    }
    return rulesets[reads_proc];
}

/* Sets the soft and the hard limit to `value`, or to the present hard limit if that is lower. */
static bool set_limit(unsigned resource, rlim_t value) {
    if (value == 0) {
        return true;
    }
    struct rlimit limit;
    getrlimit(resource, &limit);
    if (value < limit.rlim_max) {
        limit.rlim_max = value;
    }
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

static bool set_limits(const Launch *launch) {
    struct rlimit no_core_dumps = {0, 0};
    if (setrlimit(RLIMIT_CORE, &no_core_dumps) != 0 || !set_limit(RLIMIT_STACK, launch->stack) ||
        !set_limit(RLIMIT_NOFILE, MOST_DESCRIPTORS)) {
        return false;
    }
    if (!guard_is_on(GUARD_RLIMITS)) {
        return true;
    }
    return set_limit(RLIMIT_CPU, launch->cpu_seconds) && set_limit(RLIMIT_AS, launch->memory) &&
           set_limit(RLIMIT_DATA, launch->data) && set_limit(RLIMIT_FSIZE, LARGEST_FILE) &&
           set_limit(RLIMIT_FSIZE, launch->file_size);
}

void close_all_on_exec(void) {
    Strings open_now;
    list_folder("/proc/self/fd", &open_now);
    for (size_t i = 0; i < open_now.count; i++) {
        long descriptor;
        if (parse_number(open_now.items[i], CONTROL_DESCRIPTOR, INT32_MAX, &descriptor)) {
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
}

static bool set_descriptors(const Launch *launch) {
    close_all_on_exec();
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int output = launch->output != 0 ? launch->output : nothing;
    int input = launch->input != 0 ? launch->input : nothing;
    int errors = launch->errors != 0 ? launch->errors : output;
    if (dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
        dup2(errors, STDERR_FILENO) < 0) {
        return false;
    }
    if (launch->control == 0) {
        return true;
    }
    return dup2(launch->control, CONTROL_DESCRIPTOR) >= 0 &&
           fcntl(CONTROL_DESCRIPTOR, F_SETFD, 0) == 0;
}

/* SIGXFSZ is ignored, so that a write past LARGEST_FILE fails with an error that names the cause.
 */
static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    signal(SIGXFSZ, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Returns only if a step fails, with that step's name. */
static const char *enter_and_run(const Launch *launch, int ruleset, const Text *filter) {
    if (setpgid(0, workspace_group()) != 0 || chdir(workspace_path(launch->folder)) != 0) {
        return "entering the workspace";
    }
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 && (ruleset != 0 || filter->size > 0)) {
        return "giving up privileges";
    }
    if (ruleset != 0) { /* it may have the number that the control descriptor is about to take */
        ruleset = fcntl(ruleset, F_DUPFD_CLOEXEC, CONTROL_DESCRIPTOR + 1);
    }
    if (!set_descriptors(launch) || !set_limits(launch)) {
        return "setting limits";
    }
    if (guard_is_on(GUARD_USER) && !become_user(sandbox_user())) {
        return "changing user";
    }
    if (ruleset != 0 && !landlock_enter(ruleset)) {
        return "Landlock";
    }
    struct sock_fprog program = {(unsigned short)(filter->size / sizeof(struct sock_filter)),
                                 (struct sock_filter *)filter->bytes};
    if (program.len > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        return "seccomp";
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Fixed addresses make undefined behaviour repeat. A container may refuse them. */
    personality(ADDR_NO_RANDOMIZE);
    reset_signals();
    alarm(launch->wall_seconds);
    const char *path = launch->arguments.items[0];
    if (launch->name != NULL) {
        launch->arguments.items[0] = launch->name;
    }
    execve(path, (char *const *)launch->arguments.items, (char *const *)launch->environment.items);
    return "exec";
}

pid_t launch(const Launch *launch) {
    static Text filters[FILTER_RUNNER + 1];
    Text *filter = &filters[launch->filter];
    if (filter->size == 0 && guard_is_on(GUARD_SECCOMP)) {
        *filter = filter_program(launch->filter);
    }
    int ruleset = ruleset_for(launch->reads_proc);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fault("cannot make a pipe: %s", strerror(errno));
    }
    pid_t child = fork_or_fault();
    if (child == 0) {
        const char *step = enter_and_run(launch, ruleset, filter);
        dprintf(ends[1], "%s: %s", step, strerror(errno));
        _exit(EXIT_GRADER_FAULT);
    }
    close(ends[1]);
    Text failure;
    read_descriptor(ends[0], &failure);
    close(ends[0]);
    if (failure.size > 0) {
        fault("cannot start %s in %s (%s)", launch->arguments.items[0],
              workspace_path(launch->folder), failure.bytes);
    }
    return child;
}

int wait_for_program(pid_t child) {
    int status;
    if (waitpid(child, &status, 0) != child) {
        fault("lost track of the program: %s", strerror(errno));
    }
    return status;
}
