/* The host of `make run`: it calls the student's main. */
#include "run/host/internal.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

typedef int Main(int argc, char *argv[], char *environment[]);

void host_name_test(char name[TEST_NAME_SIZE]) {
    name[0] = '\0';
}

void host_end_after(const RuntimeError *error) {
    (void)error;
}

static void stop(RuntimeErrorKind endless) {
    runtime_error_begin(endless);
    _exit(1);
}

static void pass_on_errors(TerminalEvent event) {
    if (event.kind == EVENT_ERROR_OUTPUT) {
        write_all(STDERR_FILENO, event.text.bytes, event.text.size);
    }
}

/* A sealed program can open nothing, so it gets the files in memory, as in grading. */
static void supply_files(void) {
    const char *path = getenv(FILES_VARIABLE);
    Text files;
    if (path != NULL && read_file(path, &files)) {
        surroundings_begin((Surroundings){.has_files = true,
                                          .shared_files = {files.bytes, files.size},
                                          .stop = stop,
                                          .note = pass_on_errors});
    }
}

int main(int argc, char *argv[]) {
    supply_files();
    Main *students_main = (Main *)dlsym(host_load(LOADING_FILTER_FILE), "main");
    if (leaks_watch == NULL) {
        return students_main(argc, argv, environ);
    }
    leaks_watch();
    int status = students_main(argc, argv, environ);
    leaks_check();
    return status;
}
