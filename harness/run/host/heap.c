/* The heap of a student's test or program, and the search for a leak in it. LeakSanitizer would
 * have to trace the process and read /proc, which a sealed one cannot. A block is lost if no
 * variable of the student's leads to it. */
#include "run/host/internal.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* Declared here, so that this file compiles where the sanitizers' headers are missing. */
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *block);
size_t __sanitizer_get_allocated_size(const volatile void *block);
size_t __asan_get_alloc_stack(void *block, void **trace, size_t size, int *thread);

enum { MOST_BLOCKS = 1 << 20 }; /* any later ones are not checked */

typedef struct {
    const char *start;
    size_t size;
    bool is_reached;
} HeapBlock;

static HeapBlock blocks[MOST_BLOCKS];
static size_t block_count;
static _Thread_local bool is_watched;

/* The blocks that were reached, and have yet to be looked into. */
static const HeapBlock *waiting[MOST_BLOCKS];
static size_t waiting_count;

static void on_malloc(const volatile void *block, size_t size) {
    if (is_watched && block_count < MOST_BLOCKS) {
        blocks[block_count++] = (HeapBlock){(const char *)block, size, false};
    }
}

static void on_free(const volatile void *block) {
    (void)block;
}

void leaks_watch(void) {
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    is_watched = true;
}

static int by_address(const void *a, const void *b) {
    const char *first = ((const HeapBlock *)a)->start;
    const char *second = ((const HeapBlock *)b)->start;
    return (first > second) - (first < second);
}

/* Leaves each block that has not been freed, once, in order. */
static void keep_live_blocks(void) {
    qsort(blocks, block_count, sizeof *blocks, by_address);
    size_t kept = 0;
    for (size_t i = 0; i < block_count; i++) {
        const char *start = blocks[i].start;
        if (__sanitizer_get_ownership(start) && (kept == 0 || blocks[kept - 1].start != start)) {
            blocks[kept++] = (HeapBlock){start, __sanitizer_get_allocated_size(start), false};
        }
    }
    block_count = kept;
}

static int by_holding(const void *address, const void *item) {
    const HeapBlock *block = item;
    if ((const char *)address < block->start) {
        return -1;
    }
    return (const char *)address > block->start + block->size;
}

static void reach_from(const char *start, size_t size) {
    for (size_t at = 0; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const void *word = *(const void *const *)(const void *)(start + at);
        HeapBlock *block = bsearch(word, blocks, block_count, sizeof *blocks, by_holding);
        if (block != NULL && !block->is_reached) {
            block->is_reached = true;
            waiting[waiting_count++] = block;
        }
    }
}

/* The student's library, or a stand-in, which lies in the same folder. */
static bool is_students(const char *module) {
    const char *library = probe.request.library;
    return strncmp(module, library, (size_t)(strrchr(library, '/') - library) + 1) == 0;
}

static int reach_from_variables(struct dl_phdr_info *module, size_t size, void *unused) {
    (void)size;
    (void)unused;
    for (size_t i = 0; i < module->dlpi_phnum && is_students(module->dlpi_name); i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0) {
            size_t before = segment->p_vaddr % sizeof(void *);
            uintptr_t start = module->dlpi_addr + segment->p_vaddr - before;
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives it as a number */
            reach_from((const char *)start, before + segment->p_memsz);
        }
    }
    return 0;
}

/* Whether it is the student's code that asked for the block, and not printf, fopen or Criterion.
 * The first frame is the allocator's, and the next may be an allocating hook of probe/hooks.c. */
static bool is_asked_for_by_student(void *const *frames, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Dl_info caller;
        if (dladdr(frames[i], &caller) == 0) {
            return false;
        }
        const char *name = caller.dli_sname != NULL ? caller.dli_sname : "";
        bool allocates = strstr(name, "alloc") || strstr(name, "align") || strstr(name, "dup") ||
                         strstr(name, "asprintf");
        if (!starts_with(name, "__wrap_") || !allocates) {
            return is_students(caller.dli_fname);
        }
    }
    return false;
}

void leaks_check(void) {
    is_watched = false;
    keep_live_blocks();
    dl_iterate_phdr(reach_from_variables, NULL);
    while (waiting_count > 0) {
        const HeapBlock *block = waiting[--waiting_count];
        reach_from(block->start, block->size);
    }
    for (const HeapBlock *block = blocks; block < blocks + block_count; block++) {
        void *frames[16];
        int thread;
        size_t count =
            __asan_get_alloc_stack((void *)block->start, frames, COUNT_OF(frames), &thread);
        if (!block->is_reached && is_asked_for_by_student(frames, count)) {
            host_record(&(RuntimeError){.kind = ERROR_LEAK, .at = trace_of(frames, count)}, 0);
            return;
        }
    }
}
