/* Builds each filter with libseccomp and returns it as bytes, so that the probe can install one
 * without linking that library. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#define REFUSE SCMP_ACT_ERRNO(EPERM)

static const char FORBIDDEN_TO_TOOLS[] =
    "ptrace process_vm_readv process_vm_writev pidfd_getfd setsid "
    "setpgid mount unshare setns io_uring_setup bpf perf_event_open keyctl add_key";

static const char NEEDED_BY_CRITERION[] =
    "sendmsg recvmsg shutdown epoll_wait epoll_pwait epoll_ctl pipe pipe2";

static const char NEEDED_FOR_COMPUTING[] =
    "read readv pread64 write writev lseek close dup dup2 dup3 fstat newfstatat statx readlink "
    "readlinkat getcwd mmap munmap mprotect mremap madvise brk exit exit_group rt_sigaction "
    "rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack restart_syscall "
    "getpid getppid gettid getrlimit getrusage rseq set_robust_list futex sched_yield "
    "clock_gettime gettimeofday nanosleep clock_nanosleep pause poll ppoll select pselect6";

/* `names` lists system calls, with spaces between. `condition` may be NULL. */
static void add_rule(scmp_filter_ctx filter, uint32_t action, const char *names,
                     const struct scmp_arg_cmp *condition) {
    Strings calls = strings_split(names, " ");
    FOR_EACH (const char *name, calls) {
        int call = seccomp_syscall_resolve_name(name);
        if (call < 0) {
            continue; /* this architecture has no such call */
        }
        if (seccomp_rule_add_array(filter, action, call, condition != NULL, condition) != 0) {
            fault("cannot make a seccomp rule for %s", name);
        }
    }
}

/* Files may be opened for reading, because the dynamic loader has to open the student's library. */
static void allow_computing(scmp_filter_ctx filter) {
    const scmp_datum_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
    add_rule(filter, SCMP_ACT_ALLOW, NEEDED_FOR_COMPUTING, NULL);
    add_rule(filter, SCMP_ACT_ALLOW, "open", &SCMP_A1(SCMP_CMP_MASKED_EQ, writing, 0));
    add_rule(filter, SCMP_ACT_ALLOW, "openat", &SCMP_A2(SCMP_CMP_MASKED_EQ, writing, 0));
    add_rule(filter, SCMP_ACT_ALLOW, "kill tgkill", &SCMP_A0(SCMP_CMP_EQ, OWN_PID_PLACEHOLDER, 0));
    add_rule(filter, SCMP_ACT_ALLOW, "prlimit64", &SCMP_A2(SCMP_CMP_EQ, 0, 0));
    add_rule(filter, SCMP_ACT_ALLOW, "prctl", &SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP, 0));
    add_rule(filter, SCMP_ACT_ALLOW, "seccomp", NULL);
    /* The commands with a higher number than F_GETFL can make the kernel signal another process. */
    add_rule(filter, SCMP_ACT_ALLOW, "fcntl", &SCMP_A1(SCMP_CMP_LE, F_GETFL, 0));
}

static void seal(scmp_filter_ctx filter) {
    add_rule(filter, SCMP_ACT_ERRNO(EACCES), "open openat prctl seccomp", NULL);
    /* The grader blames a death by SIGKILL on the machine. So student code that sends itself
     * SIGKILL dies of SIGSYS instead. */
    add_rule(filter, SCMP_ACT_TRAP, "kill", &SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, SIGKILL));
    add_rule(filter, SCMP_ACT_TRAP, "tgkill", &SCMP_A2(SCMP_CMP_MASKED_EQ, UINT32_MAX, SIGKILL));
}

Text filter_program(Filter which) {
    uint32_t for_unlisted_calls =
        which == FILTER_LOADING || which == FILTER_WORKER ? REFUSE : SCMP_ACT_ALLOW;
    scmp_filter_ctx filter = seccomp_init(for_unlisted_calls);
    if (filter == NULL || seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, REFUSE) != 0) {
        fault("cannot start a seccomp filter");
    }
    switch (which) {
    case FILTER_TOOL:
        add_rule(filter, REFUSE, FORBIDDEN_TO_TOOLS, NULL);
        add_rule(filter, REFUSE, "socket socketpair connect", NULL);
        break;
    case FILTER_LOADING: allow_computing(filter); break;
    case FILTER_SEALED: seal(filter); break;
    case FILTER_RUNNER:
        add_rule(filter, REFUSE, FORBIDDEN_TO_TOOLS, NULL);
        add_rule(filter, REFUSE, "socket", &SCMP_A0(SCMP_CMP_NE, AF_UNIX, 0));
        break;
    case FILTER_WORKER:
        allow_computing(filter);
        add_rule(filter, SCMP_ACT_ALLOW, NEEDED_BY_CRITERION, NULL);
        add_rule(filter, SCMP_ACT_ALLOW, "fcntl", &SCMP_A1(SCMP_CMP_EQ, F_SETFL, 0));
        break;
    }
    Text program;
    int file = memory_file("", 0);
    if (seccomp_export_bpf(filter, file) != 0 || !read_descriptor(file, &program)) {
        fault("cannot compile a seccomp filter");
    }
    close(file);
    seccomp_release(filter);
    return program;
}

void write_filter(const char *file, Filter filter) {
    Text program = filter_program(filter);
    workspace_write(file, program.bytes, program.size);
}
