/* The host of `make run`: it calls the student's main. */
#include "run/host/internal.h"

#include <dlfcn.h>
#include <unistd.h>

typedef int Main(int argc, char *argv[], char *environment[]);

void host_name_test(char name[TEST_NAME_SIZE]) {
    name[0] = '\0';
}

void host_end_after(const RuntimeError *error) {
    (void)error;
}

int main(int argc, char *argv[]) {
    Main *students_main = (Main *)dlsym(host_load(LOADING_FILTER_FILE), "main");
    if (leaks_watch == NULL) {
        return students_main(argc, argv, environ);
    }
    leaks_watch();
    int status = students_main(argc, argv, environ);
    leaks_check();
    return status;
}
