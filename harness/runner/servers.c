#include "trial/servers.h"

#include "base/files.h"

#include "sandbox/filters.h"
#include "sandbox/guards.h"
#include "sandbox/job.h"
#include "sandbox/launch.h"
#include "trial/trial.h"

#include <dlfcn.h>
#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { NATIVE_STACK = 8 * MEGABYTE, TOOL_STACK = 32 * MEGABYTE };

static const char VALGRIND_OPTIONS[] =
    "-q --command-line-only=yes --vgdb=no --read-inline-info=no --run-libc-freeres=no "
    "--run-cxx-freeres=no --xml=yes --xml-file=memcheck-%p.xml --exit-on-first-error=yes "
    "--show-leak-kinds=definite --errors-for-leak-kinds=definite --max-stackframe=16000000 "
    "--sanity-level=0"; /* its checks of itself are an eighth of the pass */

static const char *probe_file(Pass pass) {
    return pass == PASS_SANITIZERS ? "probe-sanitizers" : "probe";
}

bool server_is_installed(Pass pass) {
    return pass == PASS_NATIVE ||
           (!is_switched_off(pass_name(pass)) && exists(kit_path(probe_file(pass))) &&
            (pass != PASS_MEMCHECK || find_program("valgrind")));
}

/* Unpacking a system library's debug information is nearly half of Valgrind's start, and no report
 * uses it. */
static void hide_debug_information(const char *library) {
    struct link_map *loaded = dlopen(library, RTLD_LAZY);
    int descriptor = loaded ? open(loaded->l_name, O_RDONLY | O_CLOEXEC) : -1;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const void *id;
    ssize_t size = elf ? dwelf_elf_gnu_build_id(elf, &id) : 0;
    Text path = {0};
    for (ssize_t i = 0; i < size; i++) {
        text_add(&path, i == 0 ? "%02x/" : "%02x", ((const uint8_t *)id)[i]);
    }
    launch_hide(format("/usr/lib/debug/.build-id/%s.debug", text_string(&path)));
    elf_end(elf);
    close(descriptor);
}

void servers_prepare(void) {
    if (server_is_installed(PASS_MEMCHECK)) {
        launch_allow_tool(find_program("valgrind"));
        hide_debug_information("libc.so.6");
        hide_debug_information("libm.so.6");
    }
    /* The kit may lie where the job's user cannot go. */
    job_copy("probe", kit_path("probe"));
    job_copy("warm.so", kit_path("warm.so"));
    if (guard_is_on(GUARD_SECCOMP)) {
        Text loading = filter_program(FILTER_LOADING), sealed = filter_program(FILTER_SEALED);
        job_write(LOADING_FILTER_FILE, loading.bytes, loading.size);
        job_write(SEALED_FILTER_FILE, sealed.bytes, sealed.size);
    }
}

static void start(Pass pass, bool tracks_origins) {
    if (!server_is_installed(pass)) {
        return;
    }
    struct sockaddr_un address = server_address(job_path("."), pass, tracks_origins);
    int control = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    unlink(address.sun_path);
    if (bind(control, (struct sockaddr *)&address, sizeof address) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    Launch probe = {.folder = ".",
                    .control = control,
                    .reads_proc = true,
                    .stack = pass == PASS_NATIVE ? NATIVE_STACK : TOOL_STACK};
    strings_add(&probe.environment, "TMPDIR=.");
    if (pass == PASS_NATIVE) {
        /* New and freed blocks hold junk, and none of malloc's random keys. */
        strings_add(&probe.environment, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc."
                                        "mxfast=0:glibc.malloc.perturb=90");
        if (guard_is_on(GUARD_RLIMITS)) {
            strings_add(&probe.environment, "LIMIT_MEMORY=1");
        }
    } else if (pass == PASS_SANITIZERS) {
        job_copy(probe_file(pass), kit_path(probe_file(pass)));
    } else {
        strings_add(&probe.arguments, find_program("valgrind"));
        strings_add_all(&probe.arguments, strings_split(VALGRIND_OPTIONS, " "));
        strings_add(&probe.arguments, format("--error-exitcode=%d", MEMCHECK_FOUND_ERROR));
        strings_add(&probe.arguments,
                    tracks_origins ? "--track-origins=yes" : "--track-origins=no");
    }
    strings_add(&probe.arguments, format("./%s", probe_file(pass)));
    strings_add(&probe.arguments, pass_name(pass));
    launch(&probe);
    close(control);
}

void servers_start(void) {
    static bool is_done;
    for (Pass pass = PASS_COUNT; !is_done && pass-- > 0;) { /* Valgrind takes longest */
        start(pass, false);
    }
    is_done = true;
}

void server_start_tracking_origins(void) {
    static bool is_done;
    if (!is_done) {
        start(PASS_MEMCHECK, true);
    }
    is_done = true;
}
