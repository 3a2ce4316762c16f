/* Copies what the probes need into the workspace, and launches one for each checker: as it is,
 * built with the sanitizers, or under Valgrind.
 *
 * This is apart from runner.c so that the judge, which starts anew for each test, has neither libdw
 * nor libseccomp to load. */
#include "run/internal.h"

#include "binary/binary.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { NATIVE_STACK = 8 * MEGABYTE, CHECKER_STACK = 32 * MEGABYTE };

static const char VALGRIND_OPTIONS[] =
    "-q --command-line-only=yes --vgdb=no --read-inline-info=no --run-libc-freeres=no "
    "--run-cxx-freeres=no --xml=yes --xml-file=memcheck-%p.xml --exit-on-first-error=yes "
    "--show-leak-kinds=definite --errors-for-leak-kinds=definite --max-stackframe=16000000 "
    "--sanity-level=0"; /* its checks of itself would take an eighth of its time */

static const char *probe_file(Checker checker) {
    return checker == CHECKER_SANITIZERS ? "probe-sanitizers" : "probe";
}

bool server_is_installed(Checker checker) {
    if (checker == CHECKER_NATIVE) {
        return true;
    }
    if (is_switched_off(checker_name(checker)) || !exists(runtime_path(probe_file(checker)))) {
        return false;
    }
    return checker != CHECKER_MEMCHECK || find_program("valgrind") != NULL;
}

/* Unpacking a system library's debug information is nearly half of Valgrind's start, and no report
 * uses it. */
static void hide_debug_information(const char *library) {
    struct link_map *loaded = dlopen(library, RTLD_LAZY);
    const char *id = loaded != NULL ? library_build_id(loaded->l_name) : NULL;
    if (id != NULL) {
        launch_hide(format("/usr/lib/debug/.build-id/%.2s/%s.debug", id, id + 2));
    }
}

void servers_prepare(void) {
    if (server_is_installed(CHECKER_MEMCHECK)) {
        launch_allow_tool(find_program("valgrind"));
        hide_debug_information("libc.so.6");
        hide_debug_information("libm.so.6");
    }
    /* The runtime files may lie where the sandbox's user cannot go. */
    workspace_copy("probe", runtime_path("probe"));
    workspace_copy("warm.so", runtime_path("warm.so"));
    if (guard_is_on(GUARD_SECCOMP)) {
        write_filter(LOADING_FILTER_FILE, FILTER_LOADING);
        write_filter(SEALED_FILTER_FILE, FILTER_SEALED);
    }
}

void servers_add_lab(const AssignmentSpec *assignment) {
    const char *name = assignment->name;
    workspace_copy(format("%s" LAB_ENDING, name), lab_file(name, "lab.so"));
}

static void start(Checker checker, bool tracks_origins) {
    if (!server_is_installed(checker)) {
        return;
    }
    struct sockaddr_un address = server_address(workspace_path("."), checker, tracks_origins);
    int control = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    unlink(address.sun_path);
    if (bind(control, (struct sockaddr *)&address, sizeof address) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    Command probe = {.control = control};
    strings_add(&probe.environment, "TMPDIR=.");
    if (checker == CHECKER_NATIVE) {
        /* New and freed blocks hold junk, and none of malloc's random keys. */
        strings_add(&probe.environment, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc."
                                        "mxfast=0:glibc.malloc.perturb=90");
        if (guard_is_on(GUARD_RLIMITS)) {
            strings_add(&probe.environment, LIMIT_MEMORY_VARIABLE "=1");
        }
    } else if (checker == CHECKER_SANITIZERS) {
        workspace_copy(probe_file(checker), runtime_path(probe_file(checker)));
    } else {
        strings_add(&probe.arguments, find_program("valgrind"));
        strings_add_all(&probe.arguments, strings_split(VALGRIND_OPTIONS, " "));
        strings_add(&probe.arguments, format("--error-exitcode=%d", MEMCHECK_FOUND_ERROR));
        strings_add(&probe.arguments,
                    tracks_origins ? "--track-origins=yes" : "--track-origins=no");
    }
    strings_add(&probe.arguments, format("./%s", probe_file(checker)));
    strings_add(&probe.arguments, checker_name(checker));
    size_t stack = checker == CHECKER_NATIVE ? NATIVE_STACK : CHECKER_STACK;
    launch(&(Launch){probe, .reads_proc = true, .stack = stack});
    close(control);
}

void servers_start(void) {
    static bool is_done;
    if (!is_done) {
        start(CHECKER_MEMCHECK, false); /* it takes longest */
        start(CHECKER_SANITIZERS, false);
        start(CHECKER_NATIVE, false);
    }
    is_done = true;
}

void server_start_tracking_origins(void) {
    static bool is_done;
    if (!is_done) {
        start(CHECKER_MEMCHECK, true);
    }
    is_done = true;
}
