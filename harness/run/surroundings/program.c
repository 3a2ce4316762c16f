/* Calls a program's main, and makes every way in which it ends the same: exit, a return, and the
 * closing brace. */
#include "run/surroundings/internal.h"

#include <alloca.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST_EXIT_HANDLERS = 32 };

/* A walk up the stack takes time, and main's frame seldom grows. */
enum { MOST_WALKS = 1000, LONGEST_WALK = 64, FRAME_IF_UNKNOWN = 65536 };

static ProgramRun run; /* its `finish` is NULL unless main is running */
static void (*exit_handlers[MOST_EXIT_HANDLERS])(void);
static size_t exit_handler_count;

/* Under Memcheck: main's own variables lie between these. Each is NULL until it is known. */
static void **frame_top;
static void **frame_bottom;

/* argv and its words. The program may change argv, and that is no leak. */
static LIST(const void *) argument_blocks;

char **program_arguments(const char *lab, Value words) {
    Strings all = strings_of(format("./%s", lab));
    Value word;
    while (texts_next(&words, &word)) {
        strings_add(&all, word.bytes);
    }
    char **arguments = calloc(all.count + 1, sizeof *arguments);
    LIST_ADD(argument_blocks, arguments);
    for (size_t i = 0; i < all.count && arguments != NULL; i++) {
        arguments[i] = strdup(all.items[i]);
        LIST_ADD(argument_blocks, arguments[i]);
    }
    return arguments;
}

bool is_program_argument(const void *block) {
    for (size_t i = 0; i < argument_blocks.count; i++) {
        if (argument_blocks.items[i] == block) {
            return true;
        }
    }
    return false;
}

/* Each frame starts with the address of its caller's, and then the address to return to. */
void program_note_stack(void) {
    static int walks;
    if (frame_top == NULL || walks == MOST_WALKS) {
        return;
    }
    walks++;
    VALGRIND_DISABLE_ERROR_REPORTING; /* a frame of the C library may start with anything */
    void **frame = __builtin_frame_address(0);
    for (int depth = 0; depth < LONGEST_WALK; depth++) {
        void **caller = frame[0];
        if (caller <= frame || caller >= frame_top) {
            break;
        }
        if (caller[0] == frame_top && (frame_bottom == NULL || frame + 2 < frame_bottom)) {
            frame_bottom = frame + 2;
        }
        frame = caller;
    }
    VALGRIND_ENABLE_ERROR_REPORTING;
}

static _Noreturn void end_program(int status) {
    while (exit_handler_count > 0) {
        exit_handlers[--exit_handler_count]();
    }
    surroundings_end();
    run.finish(status & 0xff);
    abort();
}

/* For the C library's own calls of exit, as in errx. */
static void on_library_exit(int status, void *unused) {
    (void)unused;
    end_program(status);
}

void program_run(ProgramRun given) {
    run = given;
    exit_handler_count = 0;
    on_exit(on_library_exit, NULL);
    frame_top = RUNNING_ON_VALGRIND ? __builtin_frame_address(0) : NULL;
    int count = 0;
    while (run.arguments[count] != NULL) {
        count++;
    }
    errno = 0;
    int status = ((int (*)(int, char **, char **))run.main)(count, run.arguments, environ);

    /* No call has overwritten main's frame yet. This takes it back into the stack, so that what
     * its variables point to is no leak, just as if it had called exit. */
    if (frame_top != NULL) {
        char *top = (char *)frame_top;
        char *bottom = frame_bottom != NULL ? (char *)frame_bottom : top - FRAME_IF_UNKNOWN;
        size_t size = (size_t)(top - bottom);
        char *volatile own_bottom = (char *)alloca(size) + size;
        (void)VALGRIND_MAKE_MEM_DEFINED(bottom, (size_t)(own_bottom - bottom));
    }
    end_program(*run.returns_status ? status : 0);
}

_Noreturn void __wrap_exit(int status) {
    if (run.finish != NULL) {
        end_program(status);
    }
    exit(status);
}

_Noreturn void __wrap__Exit(int status) {
    if (run.finish == NULL) {
        _Exit(status);
    }
    exit_handler_count = 0;
    end_program(status);
}

/* The process of a function's calls never exits, so only a run has its handlers called. */
int __wrap_atexit(void (*handler)(void)) {
    if (run.finish != NULL && exit_handler_count < MOST_EXIT_HANDLERS) {
        exit_handlers[exit_handler_count++] = handler;
    }
    return 0;
}

SAME_AS(_Exit, _exit);
SAME_AS(_Exit, quick_exit);
