/* The host of `make check`. It runs the tests in the student's library as Criterion's own main
 * does, gives each a time limit, and records how each one ended. */
#include "run/host/internal.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/internal/ordered-set.h>
#include <criterion/options.h>
#include <criterion/stats.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- Tests that are not trusted ----
 * Criterion's runner must start processes and use a socket, so it never loads them. A sealed fork
 * lists them, and the runner is given a proxy for each. A worker that runs the proxy has its socket
 * already: it seals itself, and only then loads the real test. */

enum { SECONDS_TO_LIST = 5 };

/* What the runner needs to know of a test. The student's code can write it. */
typedef struct {
    char suite[TEST_NAME_SIZE];
    char name[TEST_NAME_SIZE];
    char file[1024];
    unsigned line;
    int signal;
    int exit_code;
    int is_disabled;
    int has_parameters;
    double timeout;
} ListedTest;

/* Criterion's macros define these two names. */

static const struct criterion_test *test_of(void *library, const char *function) {
    return dlsym(library, format("%.*s_meta", (int)(strlen(function) - strlen("_impl")), function));
}

static const struct criterion_suite *suite_of(void *library, const struct criterion_test *test) {
    return dlsym(library, format("suite_%s_meta", test->category));
}

static void run_real_test(void) {
    void *library = host_load(WORKER_FILTER_FILE);
    struct criterion_test *current = (struct criterion_test *)criterion_current_test;
    *current = *test_of(library, format("%s_%s_impl", current->category, current->name));
    const struct criterion_suite *suite = suite_of(library, current);
    if (suite != NULL) {
        *(struct criterion_suite *)criterion_current_suite = *suite;
    }
    current->test();
}

static void list_test(void *library, const struct criterion_test *test, ListedTest *listed) {
    const struct criterion_test_extra_data *data = test->data;
    *listed = (ListedTest){.line = data->line_,
                           .signal = data->signal,
                           .exit_code = data->exit_code,
                           .is_disabled = data->disabled,
                           .has_parameters = data->kind_ == CR_TEST_PARAMETERIZED,
                           .timeout = data->timeout};
    snprintf(listed->suite, sizeof listed->suite, "%s", test->category);
    snprintf(listed->name, sizeof listed->name, "%s", test->name);
    snprintf(listed->file, sizeof listed->file, "%s", data->file_);
    const struct criterion_suite *suite = suite_of(library, test);
    if (suite != NULL) {
        listed->is_disabled |= suite->data->disabled;
        listed->timeout = data->timeout > 0 ? data->timeout : suite->data->timeout;
    }
}

/* An entry stays empty for a function that is no test after all. */
static const ListedTest *list_tests(Strings functions) {
    ListedTest *list = mmap(NULL, (functions.count + 1) * sizeof *list, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = list != MAP_FAILED ? fork() : -1;
    if (child == 0) {
        alarm(SECONDS_TO_LIST);
        void *library = host_load(LOADING_FILTER_FILE);
        for (size_t i = 0; i < functions.count; i++) {
            const struct criterion_test *test = test_of(library, functions.items[i]);
            if (test != NULL) {
                list_test(library, test, &list[i]);
            }
        }
        _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        fputs("The program crashes or hangs before its first test.\n", stderr);
        exit(EXIT_POINTS_LOST);
    }
    return list;
}

static const char *string_in(const char *field, size_t size) {
    return copy_of(field, strnlen(field, size));
}

static struct criterion_test *proxy_for(const ListedTest *listed) {
    const char *suite = string_in(listed->suite, sizeof listed->suite);
    const char *name = string_in(listed->name, sizeof listed->name);
    struct criterion_test_extra_data *data = allocate(sizeof *data);
    *data =
        (struct criterion_test_extra_data){.identifier_ = format("%s/%s", suite, name),
                                           .file_ = string_in(listed->file, sizeof listed->file),
                                           .line_ = listed->line,
                                           .signal = listed->signal,
                                           .exit_code = listed->exit_code,
                                           .disabled = listed->is_disabled != 0,
                                           .timeout = listed->timeout};
    struct criterion_test *proxy = allocate(sizeof *proxy);
    *proxy = (struct criterion_test){name, suite, run_real_test, data};
    return proxy;
}

/* Adds the tests of the student's library, without loading it here. */
static void add_sealed_tests(struct criterion_test_set *tests) {
    Strings functions = strings_split(getenv(TESTS_VARIABLE), " ");
    const ListedTest *list = list_tests(functions);
    for (const ListedTest *listed = list; listed < list + functions.count; listed++) {
        struct criterion_test *proxy = proxy_for(listed);
        if (listed->has_parameters) {
            fprintf(stderr, "%s is left out: a ParameterizedTest cannot run in the sandbox.\n",
                    proxy->data->identifier_);
        } else if (proxy->name[0] != '\0') {
            criterion_register_test(tests, proxy);
        }
    }
}

/* Criterion keeps its shared memory in /dev/shm and its socket in /tmp. These take the place of the
 * C library's functions, so that in the sandbox both lie in the current folder. */

static const char *shared_memory_path(const char *name, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%s", host_is_sealed() ? "." : "/dev/shm", base_name(name));
    return path;
}

int shm_open(const char *name, int flags, mode_t mode) {
    char path[PATH_MAX];
    return open(shared_memory_path(name, path), flags | O_CLOEXEC | O_NOFOLLOW, mode);
}

int shm_unlink(const char *name) {
    char path[PATH_MAX];
    return unlink(shared_memory_path(name, path));
}

static int call_with_address(long call, int socket, const struct sockaddr *address,
                             socklen_t size) {
    if (!host_is_sealed() || address->sa_family != AF_UNIX) {
        return (int)syscall(call, socket, address, size);
    }
    struct sockaddr_un here = {.sun_family = AF_UNIX};
    const char *path = ((const struct sockaddr_un *)(const void *)address)->sun_path;
    snprintf(here.sun_path, sizeof here.sun_path, "%s", base_name(path));
    return (int)syscall(call, socket, &here, sizeof here);
}

int bind(int socket, __CONST_SOCKADDR_ARG address, socklen_t size) {
    return call_with_address(SYS_bind, socket, address.__sockaddr__, size);
}

int connect(int socket, __CONST_SOCKADDR_ARG address, socklen_t size) {
    return call_with_address(SYS_connect, socket, address.__sockaddr__, size);
}

/* ---- Running the tests ---- */

enum { SECONDS_FOR_A_TEST = 5 };

/* A constructor, because Criterion starts each test without passing through main. */
__attribute__((constructor)) static void load_tests(void) {
    if (!host_is_sealed()) {
        host_load(NULL);
    }
}

static void write_name(const struct criterion_test *test, char name[TEST_NAME_SIZE]) {
    snprintf(name, TEST_NAME_SIZE, "%s::%s", test->category, test->name);
}

/* Criterion runs each test in a process of its own, and only there is a test current. */
void host_name_test(char name[TEST_NAME_SIZE]) {
    name[0] = '\0';
    if (criterion_current_test) {
        write_name(criterion_current_test, name);
    }
}

/* Criterion counts a test as crashed only if a signal ends it. */
void host_end_after(const RuntimeError *error) {
    int number = error->signal_number != 0 ? error->signal_number : SIGABRT;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(number, SIG_DFL);
    raise(number);
}

/* Criterion would pass a test in which the student's code calls exit(0). */
_Noreturn void __wrap_exit(int status) {
    const struct criterion_test *test = criterion_current_test;
    bool is_expected = test == NULL || (status != 0 && status == test->data->exit_code);
    if (!is_expected) {
        const RuntimeError *error = runtime_error_begin(ERROR_EXIT);
        host_record(error, status);
        host_end_after(error);
    }
    exit(status);
}

/* Criterion's Test macro calls these first and last. They run the test's .init and .fini. */

void __wrap_criterion_internal_test_setup(void) {
    leaks_watch();
    criterion_internal_test_setup();
}

void __wrap_criterion_internal_test_teardown(void) {
    criterion_internal_test_teardown();
    leaks_check();
}

static TestRecord record_of(const struct criterion_test_stats *stats) {
    TestRecord record = {.outcome = TEST_PASSED, .line = (int)stats->test->data->line_};
    write_name(stats->test, record.name);
    snprintf(record.file, sizeof record.file, "%s", stats->test->data->file_);
    if (stats->timed_out) {
        record.outcome = TEST_TIMED_OUT;
    } else if (stats->crashed) {
        record.outcome = TEST_CRASHED;
    } else if (stats->test_status == CR_STATUS_FAILED) {
        record.outcome = TEST_FAILED;
    }
    for (const struct criterion_assert_stats *at = stats->asserts; at; at = at->next) {
        if (!at->passed) {
            record.line = (int)at->line;
        }
    }
    return record;
}

ReportHook(POST_ALL)(struct criterion_global_stats *all) {
    const char *path = getenv(OUTCOMES_VARIABLE);
    FILE *file = path ? fopen(path, "w") : NULL;
    if (file == NULL) {
        return;
    }
    for (const struct criterion_suite_stats *suite = all->suites; suite; suite = suite->next) {
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next) {
            if (test->test_status != CR_STATUS_SKIPPED) {
                TestRecord record = record_of(test);
                fwrite(&record, sizeof record, 1, file);
            }
        }
    }
    fclose(file);
}

/* Criterion's --timeout only lowers a limit that a test already has. */
static void limit_time(struct criterion_test_set *tests) {
    FOREACH_SET(struct criterion_suite_set * suite, tests->suites) {
        if (suite->tests == NULL || (suite->suite.data && suite->suite.data->timeout > 0)) {
            continue;
        }
        FOREACH_SET(struct criterion_test * test, suite->tests) {
            if (test->data->timeout == 0) {
                test->data->timeout = SECONDS_FOR_A_TEST;
            }
        }
    }
}

int main(int argc, char *argv[]) {
    struct criterion_test_set *tests = criterion_initialize();
    if (host_is_sealed()) {
        add_sealed_tests(tests);
    }
    limit_time(tests);
    criterion_options.jobs = 1; /* with more, Criterion can lose a time limit */
    bool has_passed = true;
    if (criterion_handle_args(argc, argv, true)) {
        has_passed = criterion_run_all_tests(tests);
    }
    criterion_finalize(tests);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
