/* Starts gdb, either for the student to type to, or to drive it through its machine interface.
 *
 * In GDB/MI, each command is a line, and gdb answers with a line that starts with ^. When the
 * program stops, gdb writes a line that starts with *stopped. Other lines are of no use here. */
#include "workbench/internal.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_TO_ANSWER = 20 };

/* gdb reads no script that lies beside the program, and fetches nothing. It finds no debug
 * information for the C library either, so `step` does not enter printf. */
static Strings first_arguments(const Debuggee *program) {
    Strings commands = strings_split("set auto-load off\n"
                                     "set debug-file-directory /nonexistent\n"
                                     "set breakpoint pending on\n"
                                     "set confirm off\n"
                                     "set print symbol-loading off\n",
                                     "\n");
    if (program->is_sealed) {
        strings_add(&commands, "unset environment");
    }
    FOR_EACH (const char *setting, program->environment) {
        strings_add(&commands, format("set environment %s", setting));
    }
    Strings arguments = strings_split("gdb -q", " ");
    FOR_EACH (const char *command, commands) {
        strings_add(&arguments, "-iex");
        strings_add(&arguments, command);
    }
    return arguments;
}

static Command gdb_command(const Debuggee *program, Strings arguments) {
    Command gdb = {arguments, .control = program->shared};
    strings_add(&gdb.environment, "DEBUGINFOD_URLS=");
    strings_add(&gdb.environment, "SHELL=/bin/sh"); /* gdb starts the program through it */
    if (program->is_sealed) {
        gdb.folder = workspace_path(".");
    }
    return gdb;
}

ExitStatus gdb_interact(const Debuggee *program, const SourceFile *file, const char *function) {
    if (find_program("gdb") == NULL) {
        fault("gdb is not installed. On Debian or Ubuntu: sudo apt-get install gdb");
    }
    Strings arguments = first_arguments(program);
    /* A breakpoint in a library that is not loaded yet sounds like an error, so it is silenced. */
    const char *script =
        format("set logging file /dev/null\nset logging redirect on\nset logging enabled on\n"
               "%stbreak -function %s%s\n"
               "set logging enabled off\n%s\n",
               program->is_probe ? "tbreak " BEFORE_LAST_CALL "\nrun\n" : "", function,
               file ? format(" -source \"%s\"", base_name(file->name)) : "",
               program->is_probe ? "continue" : "run");
    workspace_write("start.gdb", script, strlen(script));
    strings_add(&arguments, "-x");
    strings_add(&arguments, workspace_path("start.gdb"));
    strings_add(&arguments, "--args");
    strings_add_all(&arguments, program->command);
    pid_t child = workspace_spawn(gdb_command(program, arguments));
    signal(SIGINT, SIG_IGN); /* Ctrl-C is gdb's now */
    return WIFEXITED(wait_for(child)) ? EXIT_FULL_MARKS : EXIT_GRADER_FAULT;
}

Gdb gdb_start(const Debuggee *program) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    Strings arguments = first_arguments(program);
    strings_add_all(&arguments, strings_split("-nx --interpreter=mi", " "));
    strings_add(&arguments, program->command.items[0]);
    Command gdb = gdb_command(program, arguments);
    gdb.input = ends[1];
    gdb.output = ends[1];
    gdb.errors = ends[1];
    gdb.group = workspace_group();
    pid_t child = workspace_spawn(gdb);
    close(ends[1]);
    return (Gdb){.process = child, .socket = ends[0]};
}

/* The kernel kills a program that gdb started as soon as gdb is gone. */
void gdb_end(Gdb *gdb) {
    kill(gdb->process, SIGKILL);
    wait_for(gdb->process);
    close(gdb->socket);
}

/* Returns NULL, and gives gdb up, if no whole line comes before the deadline. */
static const char *read_line(Gdb *gdb, double deadline) {
    while (!gdb->is_lost) {
        char *start = text_string(&gdb->unread);
        const char *newline = memchr(start, '\n', gdb->unread.size);
        if (newline) {
            size_t length = (size_t)(newline - start);
            const char *line = copy_of(start, length);
            gdb->unread.size -= length + 1;
            memmove(start, newline + 1, gdb->unread.size + 1);
            return line;
        }
        char bytes[4096];
        ssize_t size = 0;
        int milliseconds = (int)((deadline - seconds_now()) * 1000);
        struct pollfd waiting = {.fd = gdb->socket, .events = POLLIN};
        if (milliseconds > 0 && poll(&waiting, 1, milliseconds) > 0) {
            size = read(gdb->socket, bytes, sizeof bytes);
        }
        if (size > 0) {
            text_add_bytes(&gdb->unread, bytes, (size_t)size);
        } else {
            gdb->is_lost = true;
        }
    }
    return NULL;
}

/* The next line that starts in that way. NULL if an error comes first, or nothing in that time. */
static const char *read_record(Gdb *gdb, const char *start, int seconds) {
    double deadline = seconds_now() + seconds;
    while (true) {
        const char *line = read_line(gdb, deadline);
        if (line == NULL || starts_with(line, "^error")) {
            return NULL;
        }
        if (starts_with(line, start)) {
            return line;
        }
    }
}

const char *gdb_ask(Gdb *gdb, const char *command) {
    const char *line = format("%s\n", command);
    if (gdb->is_lost || !write_all(gdb->socket, line, strlen(line))) {
        gdb->is_lost = true;
        return NULL;
    }
    return read_record(gdb, "^", SECONDS_TO_ANSWER);
}

const char *gdb_resume(Gdb *gdb, const char *command, int seconds) {
    return gdb_ask(gdb, command) != NULL ? read_record(gdb, "*stopped", seconds) : NULL;
}

const char *gdb_evaluate(Gdb *gdb, int frame, const char *expression) {
    const char *answer = gdb_ask(gdb, format("-data-evaluate-expression --thread 1 --frame %d %s",
                                             frame, c_string(expression, strlen(expression))));
    if (answer == NULL) {
        return NULL;
    }
    return gdb_field(answer, "value");
}

uint64_t gdb_number(Gdb *gdb, int frame, const char *expression) {
    const char *value = gdb_evaluate(gdb, frame, expression);
    return value ? strtoull(value, NULL, 10) : 0;
}

/* Reads a quoted string from just past its opening quote. Returns what follows the closing one. */
static const char *read_quoted(const char *at, Text *value) {
    while (*at && *at != '"') {
        char byte = *at++;
        if (byte == '\\' && isdigit((unsigned char)*at)) {
            const char *digits = copy_of(at, strnlen(at, 3));
            byte = (char)strtol(digits, NULL, 8);
            at += strlen(digits);
        } else if (byte == '\\' && *at) {
            byte = *at++;
        }
        text_add_bytes(value, &byte, 1);
    }
    return *at ? at + 1 : at;
}

bool gdb_next_field(const char **rest, GdbField *field) {
    const char *equals = strstr(*rest, "=\"");
    if (equals == NULL) {
        return false;
    }
    const char *name = equals;
    while (name > *rest && strchr(",{[", name[-1]) == NULL) {
        name--;
    }
    Text value = {0};
    *rest = read_quoted(equals + 2, &value);
    *field = (GdbField){copy_of(name, (size_t)(equals - name)), text_string(&value)};
    return true;
}

const char *gdb_field(const char *record, const char *name) {
    GdbField field;
    while (record && gdb_next_field(&record, &field)) {
        if (equal(field.name, name)) {
            return field.value;
        }
    }
    return "";
}
