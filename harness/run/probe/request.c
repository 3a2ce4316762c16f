/* What a fork does with one request: it maps the exchange file, narrows its sandbox, loads the
 * stand-ins and the student's library, and runs the call loop. */
#include "run/probe/probe.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { RANDOM_SEED = 19683, FILLED_STACK = 65536 };

const AssignmentSpec *load_lab_of(int exchange) {
    char name[sizeof probe.request.assignment];
    char path[sizeof name + sizeof "./" LAB_ENDING];
    if (pread(exchange, name, sizeof name, offsetof(Exchange, request.assignment)) != sizeof name) {
        _exit(EXIT_GRADER_FAULT);
    }
    snprintf(path, sizeof path, "./%s" LAB_ENDING, name);
    const AssignmentSpec *assignment = lab_load(name, path);
    if (assignment->problem != NULL) {
        _exit(EXIT_GRADER_FAULT);
    }
    return assignment;
}

/* Returns the size of the exchange file. */
static size_t map_exchange(int descriptor) {
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (shared == MAP_FAILED) {
        _exit(EXIT_GRADER_FAULT);
    }
    close(descriptor);
    probe.exchange = shared;
    probe.request = probe.exchange->request;
    /* A stray write must not change the arguments of later calls. */
    size_t calls_size = probe.request.events_at - probe.request.calls_at;
    mprotect((char *)shared + probe.request.calls_at, calls_size, PROT_READ);
    return size;
}

static void on_last_byte(int signal_number) {
    (void)signal_number;
    runtime_error_begin(ERROR_ENDLESS_PRINTING);
    _exit(1);
}

static void set_standard_streams(int input, int output) {
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    close(input);
    close(output);
    if (probe.request.shows_output) {
        setvbuf(stdout, NULL, _IONBF, 0); /* so that a crash loses nothing */
    }
    if (probe.request.keeps_prompts) { /* it is to stop at a byte of stdout */
        sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_last_byte}, NULL);
    } else if (probe.request.shows_output) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
    }
    rlim_t limit = probe.request.output_limit;
    if (limit > 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit - 1, limit - 1});
    }
}

/* Ends the process if the library cannot be loaded. */
static void *load(const char *path, int visibility, Stage on_failure) {
    void *library = dlopen(path, RTLD_NOW | visibility);
    if (library == NULL) {
        RuntimeError *error = &probe.exchange->reply.error;
        strncpy(error->detail, dlerror(), sizeof error->detail - 1);
        probe.exchange->reply.stage = on_failure;
        _exit(0);
    }
    return library;
}

/* They are loaded first, so the dynamic linker binds the student's calls to them. */
static void load_stand_ins(const int *descriptors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptors[i]);
        load(path, RTLD_GLOBAL, STAGE_LOADING_STAND_INS);
    }
    for (size_t i = 0; i < count; i++) {
        close(descriptors[i]);
    }
}

/* Looks up the function under test and its drivers. */
static void find_functions(void *library, FunctionAddress *functions) {
    for (size_t i = 0; i < probe.assignment->call_count; i++) {
        const CallSpec *call = &probe.assignment->calls[i];
        if (call->function != probe.request.function) {
            continue;
        }
        functions[i] = (FunctionAddress)dlsym(library, call->symbol);
        if (functions[i] == NULL) {
            probe.exchange->reply.stage = STAGE_LOAD_FAILED;
            _exit(0);
        }
    }
}

/* What an uninitialised variable holds must not depend on what the probe did before. */
__attribute__((noinline)) void fill_stack_with_junk(void) {
    uint8_t below[FILLED_STACK];
    memset(below, probe.request.junk, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

void serve_request(const int *descriptors, size_t count) {
    VALGRIND_CLO_CHANGE("--leak-check=no"); /* at exit, where XML output would switch it on */
    if (probe.assignment == NULL) {
        probe.assignment = load_lab_of(descriptors[SENT_EXCHANGE]);
    }
    size_t exchange_size = map_exchange(descriptors[SENT_EXCHANGE]);
    set_standard_streams(descriptors[SENT_INPUT], descriptors[SENT_OUTPUT]);
    Reply *reply = &probe.exchange->reply;
    FunctionAddress functions[probe.assignment->call_count];
    tttgrade_steps_left = probe.request.steps_per_call;
    srand(RANDOM_SEED + probe.request.seed_offset);

    if (probe.request.uses_library || count > SENT_STAND_INS) {
        locale_prepare();
    }
    confine_loading(exchange_size);
    reply->stage = STAGE_LOADING_STAND_INS;
    load_stand_ins(descriptors + SENT_STAND_INS, count - SENT_STAND_INS);
    reply->stage = STAGE_LOADING;
    void *library = load(probe.request.library, RTLD_LOCAL, STAGE_LOAD_FAILED);
    probe.library = library;
    find_functions(library, functions);
    reply->load_address = ((struct link_map *)library)->l_addr;
    reply->srand_calls = 0;
    if (probe.checker != CHECKER_MEMCHECK) {
        runtime_errors_find_library();
    }

    if (probe.checker == CHECKER_NATIVE) {
        fill_stack_with_junk();
    }
    reply->stage = STAGE_CALLING;
    make_calls(functions);
    finish_request();
}

void finish_request(void) {
    probe.exchange->reply.steps = probe.steps;
    probe.exchange->reply.stage = STAGE_FINISHED;
    _exit(0);
}

static void call_nothing(const AdaptedCall *call) {
    call->release(call->allocate(1));
    *(long *)call->result = 1;
}

static void rehearse_loading(void) {
    void *library = dlopen("./warm.so", RTLD_NOW);
    if (library != NULL && dlsym(library, "tttgrade_start") != NULL) {
        dlclose(library);
    }
}

void rehearse_request(void) {
    static const TypeSpec BYTE = {TYPE_INTEGER, .size = 1};
    static ValueSpec parameters[] = {{"", &BYTE, POINTER_IN, SHAPE_ARRAY, .length = 9},
                                     {"", &BYTE, .passing = BY_VALUE}};
    /* The usual two kinds of call: one answers with an integer, and one in a buffer too. */
    static CallSpec calls[2];
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        calls[i] = (CallSpec){.parameters = parameters,
                              .parameter_count = COUNT_OF(parameters),
                              .result = {.type = &BYTE},
                              .adapter = call_nothing,
                              .answers = {&calls[i].result, &parameters[0]},
                              .answer_count = i + 1};
    }
    static const AssignmentSpec ASSIGNMENT = {.calls = calls, .call_count = COUNT_OF(calls)};
    static struct {
        Exchange exchange;
        CallWord calls[3][3];
        uint32_t pool[6];
    } pretend = {.pool = {0, 9}}; /* its one value is nine zero bytes, and has the id 8 */
    for (uint32_t i = 0; i < COUNT_OF(pretend.calls); i++) {
        pretend.calls[i][0].head.call = i / 2;
        pretend.calls[i][1].value = 8;
    }

    rehearse_loading();
    probe = (Probe){CHECKER_MEMCHECK, .exchange = &pretend.exchange, .assignment = &ASSIGNMENT};
    probe.request = (Request){.count = COUNT_OF(pretend.calls),
                              .declared.size = 1,
                              .answers_are_right = true,
                              .calls_at = sizeof pretend.exchange,
                              .pool_at = (size_t)((char *)pretend.pool - (char *)&pretend)};
    make_calls((FunctionAddress[]){NULL, NULL});
    free(probe.buffers[0].bytes);
    probe = (Probe){.checker = CHECKER_MEMCHECK};
}

int __wrap_scanf(const char *form, ...);
char *__wrap_fgets(char *line, int size, FILE *stream);
int __wrap_getchar(void);

static void never_stop(RuntimeErrorKind endless) {
    (void)endless;
}

void rehearse_for(int exchange) {
    static bool is_done;
    uint32_t function = 0;
    if (is_done || pread(exchange, &function, sizeof function, offsetof(Request, function)) < 0 ||
        !probe.assignment->calls[function].is_run) {
        return;
    }
    is_done = true;
    int number = 0;
    double real = 0;
    char word[16] = "";
    char line[16] = "";
    surroundings_begin((Surroundings){"12 -3\n4.5 word\nline\n", .stop = never_stop});
    __wrap_scanf("%d%d %lf %15s%c", &number, &number, &real, word, line);
    printf("%d %c %5s %.2f %zu\n", number, __wrap_getchar(), word, real, strlen(word));
    puts(__wrap_fgets(line, sizeof line, stdin));
    __wrap_scanf("%d", &number);
    surroundings_end();
}
