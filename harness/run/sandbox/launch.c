/* Narrows what a new process may do, one step at a time, before it runs the program: see confine.
 * The files that it may use are a Landlock ruleset. glibc has no wrappers for Landlock's calls. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 * MEGABYTE, MOST_DESCRIPTORS = 512 };

static const char SYSTEM_FILES[] = "/usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec "
                                   "/usr/local/include /bin /lib /lib64 /etc/ld.so.cache";

static const uint64_t READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

static Strings hidden;     /* real paths: see launch_hide */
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
    FOR_EACH (const char *name, names) {
        const char *path = format("%s/%s", prefix, name);
        for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
            if (fnmatch(PARTS[part], name, 0) == 0 && is_folder(path)) {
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

/* The rights are bits. The first version knows 13. The second adds renaming, and the third
 * truncating. */
static uint64_t every_right(void) {
    int version = landlock_version();
    int count = 13;
    if (version >= 2) {
        count++;
    }
    if (version >= 3) {
        count++;
    }
    return (UINT64_C(1) << count) - 1;
}

/* A link gets no rule: its target is allowed in its own place, or not at all. */
static void allow(int ruleset, const char *path, uint64_t file_rights, uint64_t folder_rights) {
    int descriptor = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && !S_ISLNK(status.st_mode)) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access = S_ISDIR(status.st_mode) ? folder_rights : file_rights,
            .parent_fd = descriptor};
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(descriptor);
}

static bool holds_a_hidden_path(const char *folder) {
    FOR_EACH (const char *path, hidden) {
        if (starts_with(path, folder) && path[strlen(folder)] == '/') {
            return true;
        }
    }
    return false;
}

/* Landlock can only allow, so a folder with something hidden in it is allowed entry by entry. */
static void allow_reading(int ruleset, const char *root) {
    Walk walk = walk_open(root, WALK_FOLLOW_NONE);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (strings_contain(&hidden, entry.path)) {
            walk_skip(&walk);
        } else if (entry.kind != WALK_LINK && !holds_a_hidden_path(entry.path)) {
            allow(ruleset, entry.path, READ_FILE, READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
            walk_skip(&walk);
        }
    }
    walk_close(&walk);
}

/* A ruleset that allows anything in the workspace, and reading and running what is under `readable`
 * and not hidden. Returns its descriptor. */
static int make_ruleset(Strings readable) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = every_right()};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        fault("cannot make Landlock rules: %s", strerror(errno));
    }
    Strings done = {0};
    FOR_EACH (const char *name, readable) {
        const char *path = real_path(name);
        if (path != NULL && !strings_contain(&done, path)) {
            strings_add(&done, path);
            allow_reading(ruleset, path);
        }
    }
    allow(ruleset, "/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE, 0);
    allow(ruleset, workspace_path("."), 0, handled.handled_access_fs);
    return ruleset;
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
        rulesets[reads_proc] = above_control_descriptor(make_ruleset(readable));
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
    if (ruleset != 0 && syscall(SYS_landlock_restrict_self, ruleset, 0) != 0) {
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
