/* Takes the judge's input from the grader to the tests, and their outcomes back.
 *
 * Criterion runs each test in a new program that inherits only the environment. So the input is
 * copied to a file in memory, and an environment variable says where a test can open that. */
#include "judge/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* ---- The input ---- */

/* What the file holds. The descriptors are the grader's. */
typedef struct {
    JudgeInput input;
    pid_t grader;
    int log;
    int cases;
    uint64_t cases_key;
} HandedOver;

static const char *variable_of(const AssignmentSpec *assignment) {
    return format("TTTGRADE_INPUT_%s", assignment->name);
}

static const char *path_of(pid_t process, int descriptor) {
    return format("/proc/%d/fd/%d", process, descriptor);
}

Handover handover_send(const JudgeInput *input, Strings *environment) {
    OutcomeLog log = outcome_log_create();
    HandedOver contents = {*input, getpid(), log.descriptor, .cases_key = input->cases->file.key};
    if (input->cases->file.is_mapped) {
        contents.cases = fcntl(input->cases->file.descriptor, F_DUPFD_CLOEXEC, 0);
    } else {
        MemoryMark *mark = memory_mark();
        Text bytes = cases_file_bytes(input->cases, contents.cases_key);
        contents.cases = memory_file(bytes.bytes, bytes.size);
        memory_release(mark);
    }
    Handover handover = {memory_file(&contents, sizeof contents), contents.cases, log};
    strings_add(environment,
                format("%s=%s", variable_of(input->assignment), path_of(getpid(), handover.input)));
    return handover;
}

void handover_close(const Handover *handover) {
    close(handover->input);
    close(handover->cases);
}

const JudgeInput *handover_receive(const AssignmentSpec *assignment, OutcomeLog *log) {
    const char *path = getenv(variable_of(assignment));
    if (path == NULL) {
        return NULL;
    }
    HandedOver *contents = (HandedOver *)(void *)read_or_fault(path).bytes;
    int cases = open(path_of(contents->grader, contents->cases), O_RDONLY | O_CLOEXEC);
    contents->input.assignment = assignment;
    contents->input.cases = cases_file_map(assignment, cases, contents->cases_key);
    log->descriptor = open(path_of(contents->grader, contents->log), O_RDWR | O_APPEND | O_CLOEXEC);
    if (contents->input.cases == NULL || log->descriptor < 0) {
        fault("the judge cannot read its input: %s", strerror(errno));
    }
    return &contents->input;
}

/* ---- The log of outcomes ---- */

/* An entry is this, the Outcome, and then the three arrays that it points to. */
typedef struct {
    size_t size; /* of the whole entry */
    size_t function;
    size_t kind;
} EntryHead;

enum { PART_COUNT = 4 };

static size_t list_parts(const Outcome *outcome, struct iovec parts[PART_COUNT]) {
    const Answers *answers = &outcome->answers;
    parts[0] = (struct iovec){(void *)outcome, sizeof *outcome};
    parts[1] = (struct iovec){(void *)answers->starts, answers->count * sizeof *answers->starts};
    parts[2] = (struct iovec){(void *)answers->bytes, answers->size};
    parts[3] = (struct iovec){outcome->is_wrong, answers->count * sizeof *outcome->is_wrong};
    return parts[0].iov_len + parts[1].iov_len + parts[2].iov_len + parts[3].iov_len;
}

OutcomeLog outcome_log_create(void) {
    int descriptor = memory_file("", 0);
    fcntl(descriptor, F_SETFL, O_APPEND);
    return (OutcomeLog){descriptor};
}

Outcome outcome_log_add(OutcomeLog log, size_t function, LoggedKind kind, const Outcome *outcome) {
    Outcome stored = *outcome;
    if (stored.failed == 0 && stored.ending == ENDING_FINISHED) {
        stored.answers = (Answers){0};
    }
    EntryHead head = {sizeof head, function, kind};
    struct iovec parts[1 + PART_COUNT] = {{&head, sizeof head}};
    head.size += list_parts(&stored, parts + 1);
    /* One call, so that the entries of two tests never mix. */
    if (writev(log.descriptor, parts, COUNT_OF(parts)) != (ssize_t)head.size ||
        !outcome_log_find(log, function, kind, &stored)) {
        fault("cannot store an outcome: %s", strerror(errno));
    }
    return stored;
}

/* Returns false if the entry is still being written. */
static bool read_entry(OutcomeLog log, off_t at, Outcome *outcome) {
    if (pread(log.descriptor, outcome, sizeof *outcome, at) != sizeof *outcome) {
        return false;
    }
    Answers *answers = &outcome->answers;
    answers->starts = allocate(answers->count * sizeof *answers->starts);
    answers->bytes = allocate(answers->size);
    outcome->is_wrong = allocate(answers->count * sizeof *outcome->is_wrong);
    struct iovec parts[PART_COUNT];
    size_t size = list_parts(outcome, parts) - sizeof *outcome;
    at += (off_t)sizeof *outcome;
    return preadv(log.descriptor, parts + 1, PART_COUNT - 1, at) == (ssize_t)size;
}

bool outcome_log_find(OutcomeLog log, size_t function, LoggedKind kind, Outcome *outcome) {
    EntryHead head;
    off_t at = 0;
    while (pread(log.descriptor, &head, sizeof head, at) == sizeof head) {
        if (head.function == function && head.kind == kind) {
            return read_entry(log, at + (off_t)sizeof head, outcome);
        }
        at += (off_t)head.size;
    }
    return false;
}
