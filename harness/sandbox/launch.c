#include "sandbox/launch.h"

#include "base/files.h"
#include "sandbox/filters.h"
#include "sandbox/guards.h"
#include "sandbox/job.h"
#include "sandbox/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 * MEGABYTE, MOST_DESCRIPTORS = 512 };

static const char SYSTEM_FILES[] = "/usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec "
                                   "/usr/local/include /bin /lib /lib64 /etc/ld.so.cache";

static Strings hidden, tools;

void launch_hide(const char *path) {
    const char *real = real_path(path);
    if (real) {
        strings_add(&hidden, real);
    }
}

void launch_allow_tool(const char *program) {
    static const char *const PARTS[] = {"bin", "include", "lib", "lib64", "libexec"};
    const char *real = real_path(program);
    if (real && !starts_with(real, "/usr/bin/") && !starts_with(real, "/usr/lib/")) {
        strings_add(&tools, real);
        for (size_t i = 0; i < COUNT_OF(PARTS) && equal(base_name(folder_of(real)), "bin"); i++) {
            strings_add(&tools, format("%s/../%s", folder_of(real), PARTS[i]));
        }
    }
}

static int ruleset_for(bool reads_proc) {
    static int rulesets[2];
    if (rulesets[reads_proc] == 0) {
        Strings readable = strings_split(SYSTEM_FILES, " ");
        strings_add_all(&readable, tools);
        if (reads_proc) {
            strings_add(&readable, "/proc");
        }
        rulesets[reads_proc] = landlock_rules(&readable, &hidden, job_path("."));
    }
    return rulesets[reads_proc];
}

static bool set_limit(unsigned resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = value < limit.rlim_max ? value : limit.rlim_max;
    return value == 0 || setrlimit(resource, &limit) == 0;
}

static bool set_limits(const Launch *launch) {
    return setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0 &&
           set_limit(RLIMIT_STACK, launch->stack) && set_limit(RLIMIT_NOFILE, MOST_DESCRIPTORS) &&
           (!guard_is_on(GUARD_RLIMITS) ||
            (set_limit(RLIMIT_CPU, launch->cpu_seconds) && set_limit(RLIMIT_AS, launch->memory) &&
             set_limit(RLIMIT_FSIZE, LARGEST_FILE)));
}

/* Nothing that the grader has open, or was handed, survives the exec. */
static bool set_descriptors(const Launch *launch) {
    Strings open_now;
    list_folder("/proc/self/fd", &open_now);
    for (size_t i = 0; i < open_now.count; i++) {
        long descriptor;
        if (parse_number(open_now.items[i], CONTROL_DESCRIPTOR, INT32_MAX, &descriptor)) {
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int output = launch->output ? launch->output : nothing;
    return dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
           dup2(output, STDERR_FILENO) >= 0 &&
           (!launch->control || (dup2(launch->control, CONTROL_DESCRIPTOR) >= 0 &&
                                 fcntl(CONTROL_DESCRIPTOR, F_SETFD, 0) == 0));
}

static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++) {
        signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Returns only if a step fails, with that step's name. */
static const char *enter_and_run(const Launch *launch, int ruleset, const Text *filter) {
    if (setpgid(0, job_group()) != 0 || chdir(job_path(launch->folder)) != 0) {
        return "joining the job";
    }
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 && (ruleset || filter->size)) {
        return "giving up privileges";
    }
    int rules = ruleset ? fcntl(ruleset, F_DUPFD_CLOEXEC, CONTROL_DESCRIPTOR + 1) : 0;
    if (!set_descriptors(launch) || !set_limits(launch)) {
        return "setting limits";
    }
    if (guard_is_on(GUARD_USER) &&
        (setgroups(0, NULL) != 0 || setgid(JOB_GROUP) != 0 || setuid(job_user()) != 0)) {
        return "changing user";
    }
    if (rules && !landlock_enter(rules)) {
        return "Landlock";
    }
    struct sock_fprog program = {(unsigned short)(filter->size / sizeof(struct sock_filter)),
                                 (struct sock_filter *)filter->bytes};
    if (program.len > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        return "seccomp";
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    personality(
        ADDR_NO_RANDOMIZE); /* so that undefined behaviour repeats; a container may refuse */
    reset_signals();
    alarm(launch->wall_seconds);
    execve(launch->arguments.items[0], (char *const *)launch->arguments.items,
           (char *const *)launch->environment.items);
    return "exec";
}

pid_t launch(const Launch *launch) {
    static Text filter;
    if (filter.size == 0 && guard_is_on(GUARD_SECCOMP)) {
        filter = filter_program(FILTER_TOOL);
    }
    int ruleset = guard_is_on(GUARD_LANDLOCK) ? ruleset_for(launch->reads_proc) : 0;
    int ends[2];
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        fault("cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        const char *step = enter_and_run(launch, ruleset, &filter);
        dprintf(ends[1], "%s: %s", step, strerror(errno));
        _exit(EXIT_GRADER_FAULT);
    }
    close(ends[1]);
    Text failure;
    read_descriptor(ends[0], &failure);
    close(ends[0]);
    if (failure.size > 0) {
        fault("cannot start %s in %s (%s)", launch->arguments.items[0], job_path(launch->folder),
              failure.bytes);
    }
    return child;
}
