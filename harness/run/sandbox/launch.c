/* Narrows what a new process may do, one step at a time, before it runs the program. */
#include "run/sandbox/launch.h"

#include "base/base.h"
#include "run/sandbox/guards.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/workspace.h"

#include <fnmatch.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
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
        rulesets[reads_proc] =
            above_control_descriptor(landlock_rules(&readable, &hidden, workspace_path(".")));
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

typedef struct {
    const Launch *launch;
    int ruleset;
    const Text *filter;
} Confinement;

static const char *confine(const void *context) {
    const Confinement *confinement = context;
    const Text *filter = confinement->filter;
    int ruleset = confinement->ruleset;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 && (ruleset != 0 || filter->size > 0)) {
        return "giving up privileges";
    }
    if (!set_limits(confinement->launch)) {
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
    alarm(confinement->launch->wall_seconds);
    return NULL;
}

pid_t launch(const Launch *launch) {
    static Text filters[FILTER_RUNNER + 1];
    Text *filter = &filters[launch->filter];
    if (filter->size == 0 && guard_is_on(GUARD_SECCOMP)) {
        *filter = filter_program(launch->filter);
    }
    Confinement confinement = {launch, ruleset_for(launch->reads_proc), filter};

    Command command = launch->command;
    command.inherits_no_environment = true;
    command.folder = workspace_path(command.folder != NULL ? command.folder : ".");
    command.input = command.input != 0 ? command.input : null_device();
    command.output = command.output != 0 ? command.output : null_device();
    command.errors = command.errors != 0 ? command.errors : command.output;
    command.group = workspace_group();
    command.prepare = confine;
    command.context = &confinement;
    return spawn(command);
}
