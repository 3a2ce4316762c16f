/* Points descriptor 1 at /dev/null, or at a file in memory while a call's output is collected. */
#include "generate/record/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROOM = MOST_VALUE_BYTES + 2 * BUFSIZ };

static int original;
static int nowhere;
static int collected;

static void send_output_to(int descriptor) {
    fflush(stdout);
    clearerr(stdout);
    dup2(descriptor, STDOUT_FILENO);
}

void output_silence(void) {
    original = dup(STDOUT_FILENO);
    nowhere = open("/dev/null", O_RDWR);
    /* A file that cannot grow, so that a loop which prints for ever fills no memory. */
    collected = memfd_create("printed", MFD_ALLOW_SEALING);
    if (original < 0 || nowhere < 0 || ftruncate(collected, ROOM) != 0 ||
        fcntl(collected, F_ADD_SEALS, F_SEAL_GROW) != 0) {
        fault("cannot redirect the reference's output: %s", strerror(errno));
    }
    dup2(nowhere, STDIN_FILENO);
    send_output_to(nowhere);
}

void output_restore(void) {
    send_output_to(original);
}

void output_collect(void) {
    lseek(collected, 0, SEEK_SET);
    send_output_to(collected);
}

Value output_collected(void) {
    static char text[ROOM];
    bool was_full = fflush(stdout) != 0 || ferror(stdout);
    send_output_to(nowhere);
    off_t size = was_full ? ROOM : lseek(collected, 0, SEEK_CUR);
    if (size < 0 || pread(collected, text, (size_t)size, 0) != size) {
        fault("cannot read the reference's output: %s", strerror(errno));
    }
    return (Value){text, (size_t)size};
}
