#include "judge/handover.h"

#include "base/base.h"
#include "lab/lab.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What the file holds. The descriptors are the grader's. */
typedef struct {
    JudgeInput input;
    pid_t grader;
    int log;
    int cases;
    uint64_t cases_key;
} Contents;

static const char *variable_of(const AssignmentSpec *assignment) {
    return format("TTTGRADE_INPUT_%s", assignment->name);
}

static const char *path_of(pid_t process, int descriptor) {
    return format("/proc/%d/fd/%d", process, descriptor);
}

Handover handover_send(const JudgeInput *input, OutcomeLog log, Strings *environment) {
    Contents contents = {*input, getpid(), log.descriptor, .cases_key = input->cases->file.key};
    if (input->cases->file.is_mapped) {
        contents.cases = fcntl(input->cases->file.descriptor, F_DUPFD_CLOEXEC, 0);
    } else {
        MemoryMark *mark = memory_mark();
        Text bytes = cases_file_bytes(input->cases, contents.cases_key);
        contents.cases = memory_file(bytes.bytes, bytes.size);
        memory_release(mark);
    }
    Handover handover = {memory_file(&contents, sizeof contents), contents.cases};
    strings_add(environment,
                format("%s=%s", variable_of(input->assignment), path_of(getpid(), handover.input)));
    return handover;
}

void handover_close(Handover handover) {
    close(handover.input);
    close(handover.cases);
}

const JudgeInput *handover_receive(const AssignmentSpec *assignment, OutcomeLog *log) {
    const char *path = getenv(variable_of(assignment));
    if (path == NULL) {
        return NULL;
    }
    Contents *contents = (Contents *)(void *)read_or_fault(path).bytes;
    int cases = open(path_of(contents->grader, contents->cases), O_RDONLY | O_CLOEXEC);
    contents->input.assignment = assignment;
    contents->input.cases = cases_file_map(assignment, cases, contents->cases_key);
    log->descriptor = open(path_of(contents->grader, contents->log), O_RDWR | O_APPEND | O_CLOEXEC);
    if (contents->input.cases == NULL || log->descriptor < 0) {
        fault("the judge cannot read its input: %s", strerror(errno));
    }
    return &contents->input;
}
