/* Lets an adapter see the calls that the student's code makes to another graded function.
 *
 * Any of those may be replaced by a stand-in, so the library calls each through an address that the
 * loader has stored in its data. To watch one is to store another address there. */
#include "run/probe/probe.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    AnyFunction *function;
    AnyFunction *watcher;
} Redirection;

static void redirect_in(uintptr_t start, uintptr_t end, const Redirection *redirection) {
    uintptr_t page = start - start % (uintptr_t)getpagesize();
    /* NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers */
    if (mprotect((void *)page, end - page, PROT_READ | PROT_WRITE) != 0) {
        return;
    }
    for (AnyFunction **slot = (AnyFunction **)page; (uintptr_t)(slot + 1) <= end; slot++) {
        if (*slot == redirection->function) {
            *slot = redirection->watcher;
        }
    }
    /* NOLINTEND(performance-no-int-to-ptr) */
}

static int redirect_in_library(struct dl_phdr_info *library, size_t size, void *redirection) {
    (void)size;
    if (!equal(library->dlpi_name, probe.request.library)) {
        return 0;
    }
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0) {
            redirect_in(start, start + segment->p_filesz, redirection);
        }
    }
    return 1;
}

AnyFunction *watch_calls(const char *name, AnyFunction *watcher) {
    int index = spec_function_index(probe.assignment, name);
    if (index < 0 || !set_has(probe.request.watchable, (size_t)index)) {
        return NULL;
    }
    Redirection redirection = {(AnyFunction *)dlsym(RTLD_DEFAULT, name), watcher}; /* a stand-in */
    if (redirection.function == NULL) {
        redirection.function = (AnyFunction *)dlsym(probe.library, name);
    }
    if (redirection.function != NULL) {
        dl_iterate_phdr(redirect_in_library, &redirection);
    }
    return redirection.function;
}
