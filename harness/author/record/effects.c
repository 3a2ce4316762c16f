/* Standard input and output are files in memory, whose offsets show what was read and written. That
 * sees read and write as well as scanf and printf. */
#include "author/record/effects.h"

#include "base/base.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROOM = MOST_VALUE_BYTES + 2 * BUFSIZ };

static int terminal;
static const char *opened;

static struct {
    const void *address;
    void *before;
    size_t size;
} variables[MOST_WATCHED_VARIABLES];
static size_t variable_count;

void effects_start(void) {
    fflush(stdout);
    terminal = dup(STDOUT_FILENO);
    /* A file that cannot grow, so that a loop which prints for ever fills no memory. */
    int printed = memfd_create("printed", MFD_ALLOW_SEALING);
    if (terminal < 0 || ftruncate(printed, ROOM) != 0 ||
        fcntl(printed, F_ADD_SEALS, F_SEAL_GROW) != 0) {
        fault("cannot redirect the reference's output: %s", strerror(errno));
    }
    dup2(printed, STDOUT_FILENO);
    dup2(memory_file("\n", 1), STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
}

void effects_stop(void) {
    fflush(stdout);
    clearerr(stdout);
    dup2(terminal, STDOUT_FILENO);
}

void effects_watch_variable(const void *address, size_t size) {
    variables[variable_count].address = address;
    variables[variable_count].before = allocate(size);
    variables[variable_count].size = size;
    variable_count++;
}

void effects_before_call(void) {
    fflush(stdout);
    clearerr(stdout);
    lseek(STDOUT_FILENO, 0, SEEK_SET);
    opened = NULL;
    for (size_t i = 0; i < variable_count; i++) {
        memcpy(variables[i].before, variables[i].address, variables[i].size);
    }
}

static Value printed_text(void) {
    static char text[ROOM];
    bool was_full = fflush(stdout) != 0 || ferror(stdout);
    off_t size = was_full ? ROOM : lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (size < 0 || (size > 0 && pread(STDOUT_FILENO, text, (size_t)size, 0) != size)) {
        fault("cannot read the reference's output: %s", strerror(errno));
    }
    return (Value){text, (size_t)size};
}

Effects effects_after_call(void) {
    Effects effects = {printed_text(), lseek(STDIN_FILENO, 0, SEEK_CUR) != 0, .opened = opened};
    for (size_t i = 0; i < variable_count; i++) {
        if (memcmp(variables[i].before, variables[i].address, variables[i].size) != 0) {
            effects.changed_variables |= UINT64_C(1) << i;
        }
    }
    return effects;
}

static const char *note_opening(const char *path) {
    opened = format("%s", path != NULL ? path : "");
    return path;
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    return fopen(note_opening(path), mode);
}

FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream) {
    return freopen(note_opening(path), mode, stream);
}

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return open(note_opening(path), flags, mode);
}

int __wrap_creat(const char *path, mode_t mode) {
    return creat(note_opening(path), mode);
}

DIR *__wrap_opendir(const char *path) {
    return opendir(note_opening(path));
}
