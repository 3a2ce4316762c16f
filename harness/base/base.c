#include "base/base.h"

#include "base/text.h"

#include <errno.h>
#include <sched.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Every allocation is on one ring, oldest first. */
typedef struct Block {
    alignas(max_align_t) struct Block *older;
    struct Block *newer;
} Block;

static Block ring = {&ring, &ring};

static void complain(const char *ending, const char *format, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "%s: %s\n%s", program_invocation_short_name, printable_lines(message), ending);
}

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain("", format, arguments);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}

void fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain("This is the grader's fault, not the submission's. No grade was given.\n", format,
             arguments);
    va_end(arguments);
    exit(EXIT_GRADER_FAULT);
}

static void *link_block(Block *block, Block *older, Block *newer) {
    if (block == NULL) {
        fputs("out of memory: this is the grader's fault, and no grade was given\n", stderr);
        exit(EXIT_GRADER_FAULT);
    }
    *block = (Block){older, newer};
    older->newer = newer->older = block;
    return block + 1;
}

void *allocate(size_t size) {
    return link_block(calloc(1, sizeof(Block) + size), ring.older, &ring);
}

void *reallocate(void *block, size_t size) {
    if (block == NULL) {
        return allocate(size);
    }
    Block *header = (Block *)block - 1;
    Block links = *header;
    return link_block(realloc(header, sizeof(Block) + size), links.older, links.newer);
}

MemoryMark *memory_mark(void) {
    return (Block *)allocate(0) - 1;
}

void memory_release(MemoryMark *mark) {
    ring.older = mark->older;
    ring.older->newer = &ring;
    while (mark != &ring) {
        Block *newer = mark->newer;
        free(mark);
        mark = newer;
    }
}

void *make_room(void *items, size_t count, size_t item_size) {
    bool is_full = (count & (count - 1)) == 0; /* the capacity is the next power of two */
    return is_full ? reallocate(items, (count ? 2 * count : 1) * item_size) : items;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
