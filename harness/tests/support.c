#include "tests/support.h"

#include "lab/lab.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor)) static void load_labs(void) {
    labs_load();
}

/* The name is random, since a process's id comes round again within one run of the tests. */
char *scratch(const char *name) {
    static char folder[PATH_MAX];
    if (folder[0] == '\0') {
        const char *root = getenv("TEST_ROOT");
        cr_assert_not_null(root, "run the tests with make test");
        snprintf(folder, sizeof folder, "%s/XXXXXX", root);
        cr_assert(mkdtemp(folder) != NULL && chmod(folder, 0755) == 0);
    }
    return *name ? format("%s/%s", folder, name) : format("%s", folder);
}

void put(const char *name, const char *content) {
    cr_assert(write_file(scratch(name), content, strlen(content)));
}

const char *flat(const char *text) {
    Strings words = strings_split(text, " \n");
    return strings_joined(&words, " ");
}

char *get(const char *name) {
    Text content;
    cr_assert(read_file(scratch(name), &content), "cannot read %s", name);
    return content.bytes;
}

static Ran run(const char *command) {
    setenv("T", scratch(""), 1);
    int out = memory_file("", 0), err = memory_file("", 0), status;
    pid_t child = fork();
    if (child == 0) {
        unsetenv("BXFI_MAP"); /* or a judge would take itself for one of our workers */
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        if (freopen("/dev/null", "r", stdin)) {
            execlp("timeout", "timeout", "-k", "5", "600", "bash", "-o", "pipefail", "-c", command,
                   NULL);
        }
        _exit(127);
    }
    cr_assert_eq(waitpid(child, &status, 0), child);
    Text said, complained;
    cr_assert(read_descriptor(out, &said) && read_descriptor(err, &complained));
    close(out);
    close(err);
    return (Ran){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), said.bytes,
                 complained.bytes};
}

static char *shell_line(const char *form, va_list arguments) {
    char *command;
    cr_assert_geq(vasprintf(&command, form, arguments), 0);
    char *kept = format("%s", command);
    free(command);
    return kept;
}

Ran shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = shell_line(format, arguments);
    va_end(arguments);
    return run(command);
}

char *must(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = shell_line(format, arguments);
    va_end(arguments);
    Ran ran = run(command);
    cr_assert_eq(ran.status, 0, "%s\nended with %d:\n%s%s", command, ran.status, ran.out, ran.err);
    return ran.out;
}

json_t *parse_json(const char *text) {
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    cr_assert_not_null(json, "%s in:\n%s", error.text, text);
    return json;
}
