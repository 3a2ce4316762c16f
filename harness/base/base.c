/* The allocator, and a few small things that depend on nothing. Each allocation has a header that
 * links it into one circular list, oldest first. A mark is an empty allocation, so releasing it
 * frees the list from there to its end. */
#include "base/base.h"

#include <sched.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

typedef struct Block {
    alignas(max_align_t) struct Block *older;
    struct Block *newer;
} Block;

/* Stands after the newest block and before the oldest. */
static Block list_end = {&list_end, &list_end};

void out_of_memory(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        fprintf(stderr, "`ulimit -v` allows only %llu kB.\n",
                (unsigned long long)limit.rlim_cur / 1024);
    }
    fputs("out of memory: this is the grader's fault, and no grade was given\n", stderr);
    exit(EXIT_GRADER_FAULT);
}

/* Puts a block into the list between two others, and returns the memory after its header. */
static void *link_block(Block *block, Block *older, Block *newer) {
    if (block == NULL) {
        out_of_memory();
    }
    block->older = older;
    block->newer = newer;
    older->newer = block;
    newer->older = block;
    return block + 1;
}

static size_t with_header(size_t size) {
    if (size > SIZE_MAX - sizeof(Block)) {
        out_of_memory();
    }
    return sizeof(Block) + size;
}

void *allocate(size_t size) {
    return link_block(calloc(1, with_header(size)), list_end.older, &list_end);
}

void *reallocate(void *block, size_t size) {
    if (block == NULL) {
        return allocate(size);
    }
    Block *header = (Block *)block - 1;
    Block links = *header;
    return link_block(realloc(header, with_header(size)), links.older, links.newer);
}

MemoryMark *memory_mark(void) {
    return (Block *)allocate(0) - 1;
}

void memory_release(MemoryMark *mark) {
    list_end.older = mark->older;
    list_end.older->newer = &list_end;
    Block *block = mark;
    while (block != &list_end) {
        Block *newer = block->newer;
        free(block);
        block = newer;
    }
}

/* An array's capacity is not stored. It is the count, rounded up to a power of two. */
void *make_room(void *items, size_t count, size_t item_size) {
    if (count == 0) {
        return reallocate(items, item_size);
    }
    bool is_power_of_two = (count & (count - 1)) == 0;
    if (is_power_of_two) {
        return reallocate(items, 2 * count * item_size);
    }
    return items;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

uint64_t hash_string(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

size_t core_count(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return 1;
    }
    return (size_t)CPU_COUNT(&cores);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
