#include "judge/docket.h"

#include "base/files.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Takes room at the end of the file, and fills it unless `bytes` is NULL. */
static size_t add_region(Docket *docket, const void *bytes, size_t size) {
    size_t at = (docket->size + 15) / 16 * 16;
    docket->size = at + size;
    if (ftruncate(docket->descriptor, (off_t)docket->size) != 0 ||
        (bytes && pwrite(docket->descriptor, bytes, size, (off_t)at) != (ssize_t)size)) {
        fault("cannot make a file in memory: %s", strerror(errno));
    }
    return at;
}

Docket *docket_create(const CaseSet *set) {
    Docket *draft = allocate(sizeof *draft);
    draft->descriptor = memory_file("", 0);
    draft->size = sizeof *draft;
    draft->stand.assignment = (uint32_t)assignment_index(set->assignment);
    for (size_t i = 0; i < set->assignment->function_count; i++) {
        const Cases *cases = &set->cases[i];
        Layout layout = layout_of(&set->assignment->functions[i]);
        Entry *entry = &draft->entries[i];
        entry->count = cases->count;
        entry->boards_at = add_region(draft, cases->boards, cases->count * sizeof(GridId));
        entry->inputs_at = add_region(draft, cases->inputs, cases->count * layout.input_size);
        entry->expected_at = add_region(draft, cases->expected, cases->count * layout.graded_size);
        entry->answers_at = add_region(draft, NULL, cases->count * layout.answer_size);
        entry->wrong_at = add_region(draft, NULL, cases->count * sizeof(bool));
    }
    return memcpy(docket_map(draft->descriptor), draft, sizeof *draft);
}

Docket *docket_map(int descriptor) {
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    void *docket = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (docket == MAP_FAILED) {
        fault("cannot map the docket: %s", strerror(errno));
    }
    return docket;
}

void docket_close(Docket *docket) {
    close(docket->descriptor);
    munmap(docket, docket->size);
}

static void *region(const Docket *docket, size_t at) {
    return (uint8_t *)docket + at;
}

Cases docket_cases(const Docket *docket, size_t function) {
    const Entry *entry = &docket->entries[function];
    return (Cases){entry->count, region(docket, entry->boards_at), region(docket, entry->inputs_at),
                   region(docket, entry->expected_at)};
}

const Function *docket_function(const Docket *docket, size_t function) {
    return &assignment_at(docket->stand.assignment)->functions[function];
}

uint8_t *docket_answers(const Docket *docket, size_t function) {
    return region(docket, docket->entries[function].answers_at);
}

bool *docket_wrong(const Docket *docket, size_t function) {
    return region(docket, docket->entries[function].wrong_at);
}

/* The judge has its own process group and no signal is sent to it, because a Criterion runner that
 * is killed leaves files in /tmp. Once the probes are gone it ends by itself. */
static pid_t start_judge(const Docket *docket, int log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const char *without = getenv("TTTGRADE_WITHOUT");
    char *arguments[] = {kit_path("judge"), NULL};
    char *environment[] = {format(DOCKET_VARIABLE "=/proc/%d/fd/%d", getpid(), docket->descriptor),
                           format("TTTGRADE_WITHOUT=%s", without ? without : ""), NULL};
    pid_t judge;
    int error = posix_spawn(&judge, arguments[0], &actions, &attributes, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        fault("cannot start %s: %s", arguments[0], strerror(error));
    }
    return judge;
}

void docket_submit(Docket *docket) {
    int log = memory_file("", 0), status = -1;
    waitpid(start_judge(docket, log), &status, 0);

    /* Criterion passes a test that calls exit(0), and a run of no tests, so count both ways. */
    size_t passes = 0;
    for (size_t i = 0; i < MAX_FUNCTIONS; i++) {
        passes += (docket->judged & FUNCTION_BIT(i)) && docket->findings[i].verdict == VERDICT_PASS;
    }
    if (status != 0 || (docket->decided & docket->judged) != docket->judged ||
        docket->tests_run != (size_t)__builtin_popcount(docket->judged) ||
        docket->tests_passed != passes) {
        Text said;
        read_descriptor(log, &said);
        fault("the judge did not finish. %.*s", (int)strcspn(said.bytes, "\n"), said.bytes);
    }
    close(log);
}
