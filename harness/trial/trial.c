#include "trial/trial.h"

#include "base/files.h"
#include "sandbox/guards.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOK_EVERY_MS = 20,
    LONGEST_START_MS = 120000,
    TOOL_MEMORY_LIMIT = 2 * MEMORY_LIMIT, /* with the tool's own records */
    WALL_CLOCK_FACTOR = 50,
};

static const Function *function_of(const Stand *stand, const Trial *trial) {
    return &assignment_at(stand->assignment)->functions[trial->function];
}

static const uint8_t *restated_inputs(const Trial *trial, const Layout *layout) {
    const Slip *slip = trial->slip;
    if (slip == NULL || (!slip->restate_numbers && !slip->restate_buffer)) {
        return trial->inputs;
    }
    size_t size = trial->count * layout->input_size;
    uint8_t *inputs = memcpy(allocate(size), trial->inputs, size);
    for (uint8_t *input = inputs; input < inputs + size; input += layout->input_size) {
        if (slip->restate_numbers) {
            slip->restate_numbers((int32_t *)input);
        } else {
            slip->restate_buffer(input + layout->number_count * sizeof(int32_t));
        }
    }
    return inputs;
}

int trial_exchange(const Stand *stand, const Trial *trial) {
    Layout layout = layout_of(function_of(stand, trial));
    Exchange exchange = {.request = {
                             .assignment = stand->assignment,
                             .function = (uint32_t)trial->function,
                             .count = (uint32_t)trial->count,
                             .declared_size = stand->declared_size[trial->function],
                             .capture = trial->capture,
                             .swaps_buffers = trial->slip && trial->slip->swaps_buffers,
                             .step_budget = trial->step_budget ? trial->step_budget : UINT64_MAX,
                         }};
    snprintf(exchange.request.library, sizeof exchange.request.library, "./%s/%s", stand->build,
             pass_library(trial->pass));
    int file = memory_file(&exchange, sizeof exchange);
    if (!write_all(file, restated_inputs(trial, &layout), trial->count * layout.input_size) ||
        ftruncate(file, (off_t)regions_of(&layout, trial->count).size) != 0) {
        fault("cannot make a file in memory: %s", strerror(errno));
    }
    return file;
}

/* Stand-ins travel as copies in memory, so a trial can reach only those that it is given. */
static size_t add_stand_ins(const Stand *stand, const Trial *trial, int *descriptors) {
    const Assignment *assignment = assignment_at(stand->assignment);
    Strings names = function_names(assignment, trial->stand_ins);
    for (size_t i = 0; i < names.count; i++) {
        Text library = {0}; /* if it is missing, the probe says that it cannot be loaded */
        read_file(kit_path(format("stand-ins/%s/%s%s.so", assignment->name, names.items[i],
                                  trial->pass == PASS_SANITIZERS ? "-sanitizers" : "")),
                  &library);
        descriptors[i] = memory_file(library.bytes, library.size);
    }
    return names.count;
}

/* By way of a descriptor, because a socket's path may be only 107 bytes long. */
struct sockaddr_un server_address(const char *scratch, Pass pass, bool tracks_origins) {
    static int folder = -1;
    folder = folder < 0 ? open(scratch, O_PATH | O_CLOEXEC) : folder;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s.socket", folder,
             tracks_origins ? "origins" : pass_name(pass));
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

static bool is_readable(int socket, int milliseconds) {
    return poll(&(struct pollfd){socket, POLLIN, 0}, 1, milliseconds) > 0;
}

static bool receive(int socket, int *number) {
    return is_readable(socket, LONGEST_START_MS) &&
           read(socket, number, sizeof *number) == sizeof *number;
}

typedef struct {
    double cpu;
    bool wants_to_run;
    size_t memory;
} Usage;

static Usage usage_of(pid_t process) {
    Usage usage = {0};
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0) {
        usage.cpu = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    }
    enum { STATE_FIELD = 0, PAGES_FIELD = 21 }; /* after the name, in proc(5)'s stat */
    MemoryMark *mark = memory_mark();
    Text line;
    if (read_file(format("/proc/%d/stat", process), &line) && strrchr(line.bytes, ')')) {
        Strings fields = strings_split(strrchr(line.bytes, ')') + 1, " ");
        if (fields.count > PAGES_FIELD) {
            usage.wants_to_run = strchr("RDZ", fields.items[STATE_FIELD][0]) != NULL;
            usage.memory = strtoul(fields.items[PAGES_FIELD], NULL, 10) * (size_t)getpagesize();
        }
    }
    memory_release(mark);
    return usage;
}

/* Waits for the fork to end, or to pass a limit. It is charged for CPU time and for sleeping, and
 * never for waiting its turn, so a busy machine changes no verdict. */
static Ending watch(const Trial *trial, pid_t process, int status_socket, int exchange,
                    double *spent) {
    double deadline = seconds_now() + 60 + WALL_CLOCK_FACTOR * trial->seconds_in_all;
    double cpu = 0, asleep = 0, at_last_return = 0;
    uint32_t returned = 0;
    while (!is_readable(status_socket, LOOK_EVERY_MS)) {
        Usage usage = usage_of(process);
        asleep +=
            usage.wants_to_run || usage.cpu - cpu > LOOK_EVERY_MS / 2e3 ? 0 : LOOK_EVERY_MS / 1e3;
        cpu = usage.cpu > cpu ? usage.cpu : cpu;
        *spent = cpu + asleep;

        uint32_t before = returned;
        if (pread(exchange, &returned, sizeof returned, offsetof(Exchange, reply.returned)) < 0) {
            return ENDING_UNAVAILABLE;
        }
        at_last_return = returned != before ? *spent : at_last_return;
        if (*spent - at_last_return > trial->seconds_per_call) {
            return ENDING_HUNG;
        }
        if (*spent > trial->seconds_in_all) {
            return ENDING_TOO_SLOW;
        }
        if (usage.memory > TOOL_MEMORY_LIMIT && guard_is_on(GUARD_RLIMITS)) {
            return ENDING_OUT_OF_MEMORY;
        }
        if (seconds_now() > deadline) {
            return ENDING_UNAVAILABLE;
        }
    }
    return ENDING_FINISHED;
}

/* Memcheck writes its findings to a file of its own, and ends the fork at the first. */
static void add_memcheck_report(const Stand *stand, pid_t process, int status, Run *run) {
    const char *path = format("%s/memcheck-%d.xml", stand->scratch, process);
    if (WIFEXITED(status) && WEXITSTATUS(status) == MEMCHECK_FOUND_ERROR &&
        run->reply.mishap.kind != MISHAP_EXIT) {
        Text xml;
        bool is_read =
            read_file(path, &xml) && memcheck_read(&xml, pass_library(PASS_MEMCHECK),
                                                   run->reply.load_address, &run->reply.mishap);
        run->ending =
            is_read && run->reply.stage >= STAGE_LOADING ? ENDING_MISHAP : ENDING_UNAVAILABLE;
    }
    unlink(path);
}

static Run collect(const Stand *stand, const Trial *trial, int status_socket, int exchange) {
    int process, status;
    if (!receive(status_socket, &process)) {
        return (Run){.ending = ENDING_UNAVAILABLE};
    }
    double seconds = 0;
    Ending limit = watch(trial, process, status_socket, exchange, &seconds);
    shutdown(status_socket, SHUT_WR);

    Layout layout = layout_of(function_of(stand, trial));
    size_t size =
        trial->pass == PASS_NATIVE ? regions_of(&layout, trial->count).size : sizeof(Exchange);
    uint8_t *file = allocate(size);
    if (!receive(status_socket, &status) || pread(exchange, file, size, 0) != (ssize_t)size) {
        return (Run){.ending = ENDING_UNAVAILABLE};
    }
    Run run = reply_read(trial, &layout, file, status);
    run.seconds = seconds;
    if (trial->pass == PASS_MEMCHECK) {
        add_memcheck_report(stand, process, status, &run);
    }
    if (limit != ENDING_FINISHED && WIFSIGNALED(status) && run.ending != ENDING_UNAVAILABLE) {
        run.ending = limit;
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        run.ending =
            ENDING_UNAVAILABLE; /* someone else did: the kernel short of memory, or a person */
    }
    return run;
}

Run trial_run(const Stand *stand, const Trial *trial) {
    int ends[2], sent[SENT_STAND_INS + MAX_FUNCTIONS];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    sent[SENT_STATUS] = ends[1];
    sent[SENT_EXCHANGE] = trial_exchange(stand, trial);
    sent[SENT_OUTPUT] =
        trial->capture ? memory_file("", 0) : open("/dev/null", O_WRONLY | O_CLOEXEC);
    size_t count = SENT_STAND_INS + add_stand_ins(stand, trial, sent + SENT_STAND_INS);
    bool is_sent = send_descriptors(
        server_address(stand->scratch, trial->pass, trial->tracks_origins), sent, count);
    close(ends[1]);

    Run run = is_sent ? collect(stand, trial, ends[0], sent[SENT_EXCHANGE])
                      : (Run){.ending = ENDING_UNAVAILABLE};
    if (trial->capture && !read_descriptor(sent[SENT_OUTPUT], &run.printed)) {
        fault("cannot read what the function printed: %s", strerror(errno));
    }
    for (size_t i = 0; trial->capture && i < run.reply.returned; i++) {
        if (run.print_ends[i] > run.printed.size ||
            (i > 0 && run.print_ends[i] < run.print_ends[i - 1])) {
            run.ending = ENDING_GARBLED;
            run.reply.returned = (uint32_t)i;
        }
    }
    close(ends[0]);
    for (size_t i = SENT_EXCHANGE; i < count; i++) {
        close(sent[i]);
    }
    return run;
}
