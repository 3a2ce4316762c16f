/* Runs one request: sends a probe the descriptors for it, watches the probe's fork from outside
 * until it ends or passes a limit of time or memory, and reads its reply. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* ---- Watching a fork ---- */

enum { LOOK_EVERY_MS = 10 };

/* If the machine is too busy to give a fork its CPU time within this many seconds, plus this many
 * times its limit, that is the grader's fault. */
static const double PATIENCE_SECONDS = 60;
static const double PATIENCE_FACTOR = 50;

typedef struct {
    pid_t process;
    int status_socket; /* becomes readable when the fork has ended */
    int exchange;
    int output;
    size_t most_memory; /* in bytes, with what it has printed; 0 for no limit */
} WatchedFork;

typedef struct {
    double cpu_seconds;
    bool wants_to_run; /* it is not asleep */
    size_t memory;
} Usage;

static bool is_readable_within(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, milliseconds) > 0;
}

static double cpu_seconds_of(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        return 0;
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static Usage usage_of(const WatchedFork *fork) {
    enum { STATE_FIELD = 0, PAGES_FIELD = 21 }; /* after the name, in proc(5)'s stat */
    Usage usage = {.cpu_seconds = cpu_seconds_of(fork->process)};
    MemoryMark *mark = memory_mark();
    Text line;
    if (read_file(format("/proc/%d/stat", fork->process), &line) && strrchr(line.bytes, ')')) {
        Strings fields = strings_split(strrchr(line.bytes, ')') + 1, " ");
        if (fields.count > PAGES_FIELD) {
            usage.wants_to_run = strchr("RDZ", fields.items[STATE_FIELD][0]) != NULL;
            usage.memory = strtoul(fields.items[PAGES_FIELD], NULL, 10) * (size_t)getpagesize();
        }
    }
    memory_release(mark);
    struct stat output;
    if (fstat(fork->output, &output) == 0) {
        usage.memory += (size_t)output.st_blocks * 512;
    }
    return usage;
}

/* Returns ENDING_FINISHED if the fork ended by itself, and otherwise the limit that it passed.
 * The fork is charged for CPU time and for sleeping, and never for waiting for a core, so a busy
 * machine changes no verdict. */
static Ending watch_fork(const WatchedFork *fork, const ProbeRequest *request, double *seconds) {
    const double interval = (double)LOOK_EVERY_MS / 1e3;
    double deadline = seconds_now() + PATIENCE_SECONDS + PATIENCE_FACTOR * request->seconds_in_all;
    double cpu = 0;
    double asleep = 0;
    double at_last_return = 0;
    uint32_t returned_before = 0;
    *seconds = 0;
    while (!is_readable_within(fork->status_socket, LOOK_EVERY_MS)) {
        Usage usage = usage_of(fork);
        if (!usage.wants_to_run && usage.cpu_seconds - cpu <= interval / 2) {
            asleep += interval;
        }
        if (usage.cpu_seconds > cpu) {
            cpu = usage.cpu_seconds;
        }
        *seconds = cpu + asleep;

        uint32_t returned;
        off_t returned_at = offsetof(Exchange, reply.returned);
        if (pread(fork->exchange, &returned, sizeof returned, returned_at) < 0) {
            return ENDING_UNAVAILABLE;
        }
        if (returned != returned_before) {
            returned_before = returned;
            at_last_return = *seconds;
        }

        if (*seconds - at_last_return > request->seconds_per_call) {
            return ENDING_HUNG;
        }
        if (*seconds > request->seconds_in_all) {
            return ENDING_TOO_SLOW;
        }
        if (fork->most_memory > 0 && usage.memory > fork->most_memory) {
            return ENDING_OUT_OF_MEMORY;
        }
        if (seconds_now() > deadline) {
            return ENDING_UNAVAILABLE;
        }
    }
    return ENDING_FINISHED;
}

/* ---- Sending a request, and awaiting its reply ---- */

enum {
    LONGEST_START_MS = 120000,
    MEMORY_BESIDE_OTHERS = 80 << 20, /* for a fork, with its checker's own records */
    MEMORY_ALONE = 400 << 20,
    LONGEST_OUTPUT_KEPT = 8 << 20,
};

/* By way of a descriptor, because a socket's path may be only 107 bytes long. */
struct sockaddr_un server_address(const char *workspace, Checker checker, bool tracks_origins) {
    static int folder = -1;
    if (folder < 0) {
        folder = open(workspace, O_PATH | O_CLOEXEC);
    }
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s.socket", folder,
             tracks_origins ? "origins" : checker_name(checker));
    return address;
}

static bool send_descriptors(struct sockaddr_un server, const int *descriptors, size_t count) {
    size_t size = count * sizeof *descriptors;
    struct cmsghdr *header = allocate(CMSG_SPACE(size));
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), descriptors, size);
    struct msghdr message = {.msg_name = &server,
                             .msg_namelen = sizeof server,
                             .msg_iov = &(struct iovec){"", 1},
                             .msg_iovlen = 1,
                             .msg_control = header,
                             .msg_controllen = CMSG_SPACE(size)};
    int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool is_sent = sendmsg(sender, &message, MSG_NOSIGNAL) == 1;
    close(sender);
    return is_sent;
}

static bool receive_number(int socket, int *number) {
    return is_readable_within(socket, LONGEST_START_MS) &&
           read(socket, number, sizeof *number) == sizeof *number;
}

/* Two ends of a socket: one to keep, and one to send to the probe. */
typedef struct {
    int kept;
    int sent;
} Connection;

static Connection connection_open(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    return (Connection){ends[0], ends[1]};
}

/* The fork's standard input holds one empty message. A read of any kind finds the end of the input
 * there, and takes the message away, which shows that it happened. */
static Connection input_open(void) {
    Connection input = connection_open();
    send(input.kept, "", 0, MSG_NOSIGNAL);
    shutdown(input.kept, SHUT_WR);
    return input;
}

static bool input_is_unread(Connection input) {
    int bytes_queued = 0;
    return ioctl(input.kept, SIOCOUTQ, &bytes_queued) == 0 && bytes_queued > 0;
}

static int output_open(const ProbeRequest *request) {
    const AssignmentSpec *assignment = request->cases->assignment;
    bool is_kept = request->shows_output;
    for (size_t i = 0; i < assignment->call_count && request->checker == CHECKER_NATIVE; i++) {
        is_kept |=
            assignment->calls[i].function == request->function && assignment->calls[i].prints;
    }
    return is_kept ? memory_file("", 0) : open("/dev/null", O_WRONLY | O_CLOEXEC);
}

/* Stand-ins travel as copies in memory, so a fork can reach only those that it is given. */
static size_t open_stand_ins(const ProbeRequest *request, int *descriptors) {
    const AssignmentSpec *assignment = request->cases->assignment;
    Strings names = spec_function_names(assignment, request->stand_ins);
    const char *kind = request->checker == CHECKER_SANITIZERS ? "-sanitizers" : "";
    for (size_t i = 0; i < names.count; i++) {
        const char *name = format("stand-ins/%s%s.so", names.items[i], kind);
        Text library = {0}; /* if it is missing, the probe says that it cannot be loaded */
        read_file(lab_file(assignment->name, name), &library);
        descriptors[i] = memory_file(library.bytes, library.size);
    }
    return names.count;
}

/* Up to `most` bytes of a file, from that offset. */
static Text read_part(int file, size_t offset, size_t most) {
    Text part = {allocate(most + 1), 0, most + 1};
    while (part.size < most) {
        ssize_t size =
            pread(file, part.bytes + part.size, most - part.size, (off_t)(offset + part.size));
        if (size <= 0) {
            break;
        }
        part.size += (size_t)size;
    }
    return part;
}

static ProbeResult read_reply(const ProbeRequest *request, const ExchangeFile *file, int status) {
    Reply reply;
    if (pread(file->descriptor, &reply, sizeof reply, offsetof(Exchange, reply)) != sizeof reply) {
        return (ProbeResult){.ending = ENDING_UNAVAILABLE};
    }
    size_t size = MIN(reply.answer_bytes, file->size - file->answers_at);
    Text records = read_part(file->descriptor, file->answers_at, size);
    return reply_check(request, &reply, (Value){records.bytes, records.size}, status);
}

/* Memcheck writes its first error to a file of its own, and ends the fork there. */
static void add_memcheck_report(const ProbeSetup *setup, pid_t process, int status,
                                ProbeResult *result) {
    const char *path = format("%s/memcheck-%d.xml", setup->workspace, process);
    Reply *reply = &result->reply;
    if (WIFEXITED(status) && WEXITSTATUS(status) == MEMCHECK_FOUND_ERROR &&
        reply->error.kind != ERROR_EXIT) {
        Text xml;
        bool is_read =
            read_file(path, &xml) && memcheck_read(&xml, checker_library(CHECKER_MEMCHECK),
                                                   reply->load_address, &reply->error);
        bool is_the_students = is_read && reply->stage >= STAGE_LOADING;
        result->ending = is_the_students ? ENDING_RUNTIME_ERROR : ENDING_UNAVAILABLE;
    }
    unlink(path);
}

/* Waits for the fork that the server starts, and ends it if it passes a limit. */
static ProbeResult await_fork(const ProbeSetup *setup, const ProbeRequest *request,
                              const ExchangeFile *file, WatchedFork fork) {
    if (!receive_number(fork.status_socket, &fork.process)) {
        return (ProbeResult){.ending = ENDING_UNAVAILABLE};
    }
    double seconds;
    Ending limit = watch_fork(&fork, request, &seconds);
    shutdown(fork.status_socket, SHUT_WR);
    int status;
    if (!receive_number(fork.status_socket, &status)) {
        return (ProbeResult){.ending = ENDING_UNAVAILABLE};
    }

    ProbeResult result = read_reply(request, file, status);
    result.seconds = seconds;
    if (request->checker == CHECKER_MEMCHECK) {
        add_memcheck_report(setup, fork.process, status, &result);
    }
    bool had_started = result.ending != ENDING_UNAVAILABLE;
    bool was_ended_here = limit != ENDING_FINISHED && WIFSIGNALED(status);
    if (was_ended_here && (had_started || limit == ENDING_OUT_OF_MEMORY)) {
        result.ending = limit;
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        result.ending = ENDING_UNAVAILABLE; /* a person killed it, or a kernel short of memory */
    }
    return result;
}

/* The fork shares the output's offset, and a prompt that was taken out may lie past that. */
static void read_terminal(const ExchangeFile *file, int output, ProbeResult *result) {
    size_t printed = (size_t)MAX(lseek(output, 0, SEEK_CUR), 0);
    result->output = read_part(output, 0, MIN(printed, LONGEST_OUTPUT_KEPT));
    size_t size = MIN(result->reply.event_bytes, file->answers_at - file->events_at);
    Text events = read_part(file->descriptor, file->events_at, size);
    result->events = events_read((Value){events.bytes, events.size}, result->output.size);
}

/* What the calls and their right answers take, which is not the student's use of memory. */
static size_t memory_of_cases(const ProbeRequest *request, const ExchangeFile *file) {
    const FunctionCases *cases = &request->cases->functions[request->function];
    return file->answers_at + 32 * request->selection.taken + 2 * cases->answers.bytes.size;
}

static ProbeResult run_within(const ProbeSetup *setup, const ProbeRequest *request, size_t memory) {
    ExchangeFile file = exchange_write(setup, request);
    Connection status = connection_open();
    Connection input = input_open();
    bool can_see_reads = input_is_unread(input);
    int sent[SENT_STAND_INS + MAX_FUNCTIONS] = {[SENT_STATUS] = status.sent,
                                                [SENT_EXCHANGE] = file.descriptor,
                                                [SENT_INPUT] = input.sent,
                                                [SENT_OUTPUT] = output_open(request)};
    size_t count = SENT_STAND_INS + open_stand_ins(request, sent + SENT_STAND_INS);
    bool is_sent = send_descriptors(
        server_address(setup->workspace, request->checker, request->tracks_origins), sent, count);
    close(status.sent);

    ProbeResult result = {.ending = ENDING_UNAVAILABLE};
    if (is_sent) {
        WatchedFork fork = {0, status.kept, file.descriptor, sent[SENT_OUTPUT], 0};
        if (guard_is_on(GUARD_RLIMITS)) {
            fork.most_memory = memory + memory_of_cases(request, &file);
        }
        result = await_fork(setup, request, &file, fork);
    }
    result.read_input = can_see_reads && !input_is_unread(input);
    if (request->shows_output) {
        read_terminal(&file, sent[SENT_OUTPUT], &result);
    }

    close(status.kept);
    close(input.kept);
    for (size_t i = SENT_EXCHANGE; i < count; i++) {
        close(sent[i]);
    }
    return result;
}

/* Several requests run at once, each with a small share of memory. One that outgrows its share is
 * run again with all of it, when no other is running. A lock on the workspace arranges that. */
ProbeResult run_in_one_fork(const ProbeSetup *setup, const ProbeRequest *request) {
    int lock = open(setup->workspace, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    ProbeResult result = {.ending = ENDING_OUT_OF_MEMORY};
    if (!request->tracks_origins) { /* for which Memcheck's own records are more than a share */
        flock(lock, LOCK_SH);
        result = run_within(setup, request, MEMORY_BESIDE_OTHERS);
    }
    if (result.ending == ENDING_OUT_OF_MEMORY) {
        flock(lock, LOCK_EX);
        result = run_within(setup, request, MEMORY_ALONE);
    }
    close(lock);
    return result;
}
