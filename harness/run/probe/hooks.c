/* What the student's code gets in place of some library functions, and of a graded function that is
 * watched. The link renames each call of the first kind to __wrap_NAME
 * (submission/compile/link.flags), so the probe's own calls are not affected. */
#include "run/probe/probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

enum { FIXED_TIME = 1700000000, FIXED_PID = 4242, DROPPED_FILE_SIZE = 4096 };
enum { LARGEST_ALIGNMENT = 16 << 20 }; /* Valgrind ends the program past it */

/* The latest blocks, with their bits inverted so that they keep no leak reachable. */
static uintptr_t latest[16];
static size_t latest_count;

/* Notes a block that the student's code is given, or that it could not have one. */
static void *note_block(void *block) {
    if (block) {
        latest[latest_count++ % COUNT_OF(latest)] = ~(uintptr_t)block;
        probe.blocks_held++;
        program_note_stack();
    } else {
        probe.exchange->reply.ran_out_of_memory = true;
        errno = ENOMEM;
    }
    return block;
}

static uintptr_t *find_latest(const void *block) {
    for (size_t age = 1; age <= COUNT_OF(latest); age++) {
        uintptr_t *entry = &latest[(latest_count - age) % COUNT_OF(latest)];
        if (*entry == ~(uintptr_t)block) {
            return entry;
        }
    }
    return NULL;
}

static void forget(const void *block) {
    if (is_program_argument(block)) {
        runtime_error_begin(ERROR_BAD_FREE);
        _exit(1);
    }
    uintptr_t *entry = find_latest(block);
    if (entry) {
        *entry = 0;
    }
    probe.blocks_held -= block != NULL;
}

bool block_is_live(const void *block) {
    return find_latest(block) != NULL;
}

void *__wrap_malloc(size_t size) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the student may ask for 0 */
    return note_block(size <= MEMORY_LIMIT ? malloc(size) : NULL);
}

void *__wrap_calloc(size_t count, size_t size) {
    return note_block(size == 0 || count <= MEMORY_LIMIT / size ? calloc(count, size) : NULL);
}

/* Newer versions of Valgrind object to some sizes and alignments that the C library takes. The
 * grade must not depend on the version, so from here on those never reach it. */

void *__wrap_memalign(size_t alignment, size_t size) {
    size_t power_of_two = sizeof(void *);
    while (power_of_two < alignment && power_of_two <= LARGEST_ALIGNMENT) {
        power_of_two *= 2;
    }
    bool fits = size <= MEMORY_LIMIT && power_of_two <= LARGEST_ALIGNMENT;
    if (fits && size == 0) {
        return __wrap_malloc(0);
    }
    return note_block(fits ? memalign(power_of_two, size) : NULL);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return __wrap_memalign(alignment, size);
}

void *__wrap_valloc(size_t size) {
    return __wrap_memalign((size_t)getpagesize(), size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0) {
        return EINVAL;
    }
    void *allocated = __wrap_memalign(alignment, size);
    if (allocated == NULL) {
        return ENOMEM;
    }
    *block = allocated;
    return 0;
}

void *__wrap_realloc(void *block, size_t size) {
    if (block == NULL) {
        return __wrap_malloc(size);
    }
    if (size == 0) {
        __wrap_free(block);
        return NULL;
    }
    if (size > MEMORY_LIMIT) {
        return note_block(NULL);
    }
    forget(block);
    return note_block(realloc(block, size));
}

void *__wrap_reallocarray(void *block, size_t count, size_t size) {
    bool fits = size == 0 || count <= MEMORY_LIMIT / size;
    return fits ? __wrap_realloc(block, count * size) : note_block(NULL);
}

char *__wrap_strdup(const char *text) {
    return note_block(strdup(text));
}

char *__wrap_strndup(const char *text, size_t most) {
    size_t size = strnlen(text, most);
    char *copy = __wrap_calloc(size + 1, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

int __wrap_asprintf(char **text, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    int size = vasprintf(text, form, arguments);
    va_end(arguments);
    note_block(size < 0 ? NULL : *text);
    return size;
}

void __wrap_free(void *block) {
    forget(block);
    free(block);
}

void __wrap_srand(unsigned seed) {
    probe.exchange->reply.srand_calls++;
    srand(seed);
}

/* No file can be opened, but a debugging log does no harm: what is written to it is dropped. */
FILE *fopen_without_files(const char *path, const char *mode) {
    if (mode[0] != 'r') {
        return fmemopen(NULL, DROPPED_FILE_SIZE, "w+");
    }
    if (equal(path, "/dev/stdin") || equal(path, "/dev/tty") || ends_with(path, "/fd/0")) {
        return fdopen(dup(STDIN_FILENO), "r"); /* so that the runner sees it being read */
    }
    return fopen(path, mode);
}

/* The sandbox lets no process start, as for system("cls"). Valgrind must not see the attempt: after
 * a fork that fails, it dies when the stack next grows. */

pid_t __wrap_fork(void) {
    return RUNNING_ON_VALGRIND ? -1 : fork();
}

int __wrap_system(const char *command) {
    return RUNNING_ON_VALGRIND ? W_EXITCODE(127, 0) * (command != NULL) : system(command);
}

FILE *__wrap_popen(const char *command, const char *mode) {
    return RUNNING_ON_VALGRIND ? NULL : popen(command, mode);
}

/* The same submission must get the same report, so a seed made from these is always the same. */

pid_t __wrap_getpid(void) {
    return FIXED_PID;
}

time_t __wrap_time(time_t *copy) {
    if (copy != NULL) {
        *copy = FIXED_TIME;
    }
    return FIXED_TIME;
}

/* Each reading is a microsecond after the last, and waits until that much CPU time is used. */
clock_t __wrap_clock(void) {
    static clock_t readings;
    static clock_t start;
    if (start == 0) {
        start = clock();
    }
    readings++;
    while (clock() - start < readings) {
    }
    return readings;
}

int __wrap_clock_gettime(clockid_t which, struct timespec *now) {
    (void)which;
    clock_t ticks = __wrap_clock();
    *now = (struct timespec){FIXED_TIME + ticks / CLOCKS_PER_SEC, ticks % CLOCKS_PER_SEC * 1000};
    return 0;
}

int __wrap_gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    clock_t ticks = __wrap_clock();
    *now = (struct timeval){FIXED_TIME + ticks / CLOCKS_PER_SEC, ticks % CLOCKS_PER_SEC};
    return 0;
}

/* The grader puts a call to this where a function ends with no value. It has no name for a
 * helper of the student's own, which counts as part of its caller. A host has its own. */
__attribute__((weak)) void tttgrade_fell_off(const char *function) {
    const char *under_test = probe.assignment->functions[probe.request.function].name;
    bool result_is_wanted = probe.request.declared.size > 0 && equal(function, under_test);
    if (equal(function, "main")) {
        probe.main_returns_status = false;
    } else if (*function == '\0' || result_is_wanted) {
        probe.fell_off = true;
    }
}

/* ---- Watching ----
 * Lets an adapter see the calls that the student's code makes to another graded function.
 *
 * Any of those may be replaced by a stand-in, so the library calls each through an address that the
 * loader has stored in its data. To watch one is to store another address there. */

static int find_data(struct dl_phdr_info *library, size_t size, void *found) {
    (void)size;
    if (!equal(library->dlpi_name, probe.request.library)) {
        return 0;
    }
    uintptr_t start = UINTPTR_MAX;
    uintptr_t end = 0;
    size_t zeros = 0;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0) {
            start = MIN(start, library->dlpi_addr + segment->p_vaddr);
            end = library->dlpi_addr + segment->p_vaddr + segment->p_memsz;
            zeros = segment->p_memsz - segment->p_filesz;
        }
    }
    start -= start % (uintptr_t)getpagesize();
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
    *(LibraryData *)found = (LibraryData){(void *)start, end - start, end - start - zeros};
    return 1;
}

LibraryData library_data(void) {
    LibraryData data = {0};
    dl_iterate_phdr(find_data, &data);
    if (mprotect(data.start, data.size, PROT_READ | PROT_WRITE) != 0) {
        data = (LibraryData){0};
    }
    return data;
}

AnyFunction *watch_calls(const char *name, AnyFunction *watcher) {
    int index = spec_function_index(probe.assignment, name);
    if (index < 0 || !set_has(probe.request.watchable, (size_t)index)) {
        return NULL;
    }
    AnyFunction *function = (AnyFunction *)dlsym(RTLD_DEFAULT, name); /* a stand-in */
    if (function == NULL) {
        function = (AnyFunction *)dlsym(probe.library, name);
    }
    LibraryData data = function != NULL ? library_data() : (LibraryData){0};
    AnyFunction **slots = data.start;
    for (size_t i = 0; i < data.loaded_size / sizeof *slots; i++) {
        if (slots[i] == function) {
            slots[i] = watcher;
        }
    }
    return function;
}
