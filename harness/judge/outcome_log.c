#include "judge/outcome_log.h"

#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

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
