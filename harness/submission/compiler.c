#include "submission/compiler.h"

#include "base/files.h"
#include "sandbox/job.h"
#include "sandbox/launch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WALL_SECONDS = 300, MOST_DIAGNOSTICS = 1000, LONGEST_MESSAGE = 300 };

bool says(const Diagnostic *diagnostic, const char *words) {
    return strstr(diagnostic->message, words) != NULL;
}

Strings compiler_flags(const char *kind) {
    return strings_split(read_or_fault(kit_path(format("%s.flags", kind))).bytes, " \n");
}

const char *compiler_path(void) {
    return find_program(compiler_flags("compiler").items[0]);
}

Compiling compiler_start(const char *folder, const Strings *arguments) {
    const char *compiler = compiler_path();
    if (compiler == NULL) {
        fault("the compiler, %s, is not installed", compiler_flags("compiler").items[0]);
    }
    Launch tool = {.folder = folder,
                   .output = memory_file("", 0),
                   .cpu_seconds = COMPILER_SECONDS,
                   .wall_seconds = WALL_SECONDS,
                   .memory = (size_t)COMPILER_MEGABYTES * MEGABYTE};
    strings_add(&tool.arguments, compiler);
    strings_add_all(&tool.arguments, *arguments);
    strings_add(&tool.environment, format("PATH=%s:/usr/bin:/bin", folder_of(compiler)));
    strings_add(&tool.environment, "TMPDIR=.");
    return (Compiling){launch(&tool), tool.output};
}

/* Reads "file:line" at the start of the text, and returns what follows, or NULL. */
static const char *read_place(const char *text, const Submission *files, Place *place) {
    const char *colon = strchr(text, ':');
    char *rest = NULL;
    long line = colon ? strtol(colon + 1, &rest, 10) : 0;
    if (line <= 0 || line > INT32_MAX) {
        return NULL;
    }
    *place = (Place){submission_file(files, copy_of(text, (size_t)(colon - text))), (int)line};
    return rest;
}

static void read_line(Compiled *compiled, const char *line, const Submission *files,
                      Place *including) {
    Place place;
    const char *from = strstr(line, "from ");
    if (from && (starts_with(line, "In file included") || line[0] == ' ')) {
        if (read_place(from + strlen("from "), files, &place) && place.file) {
            *including = place;
        }
        return;
    }
    const char *rest = read_place(line, files, &place);
    if (rest == NULL || *rest != ':' || line[0] == ' ') {
        return;
    }
    char *kind;
    int column = (int)strtol(rest + 1, &kind, 10);
    kind += strspn(kind, ": ");
    const char *message = strstr(kind, ": ");
    bool is_error = starts_with(kind, "error:") || starts_with(kind, "fatal error:");
    if (starts_with(kind, "note: previous declaration") && compiled->count > 0) {
        compiled->diagnostics[compiled->count - 1].earlier = place;
        compiled->diagnostics[compiled->count - 1].earlier_column = column;
    } else if (starts_with(kind, "note: include '<") && strings_split(kind, "<>").count > 1 &&
               compiled->count > 0) {
        Diagnostic *last = &compiled->diagnostics[compiled->count - 1];
        last->message = format("%s (add #include <%s>)", last->message,
                               printable_lines(strings_split(kind, "<>").items[1]));
    } else if (is_error || (starts_with(kind, "warning:") && place.file &&
                            compiled->count < MOST_DIAGNOSTICS)) {
        message += 2;
        if (place.file == NULL) { /* the words of a file that is not theirs are not repeated */
            place = *including, column = 1;
            message = "a file that this line includes does not compile here";
        }
        compiled->error_count += is_error;
        APPEND(compiled->diagnostics, compiled->count,
               (Diagnostic){place, column, is_error,
                            .message = printable(message, strnlen(message, LONGEST_MESSAGE))});
    }
}

Compiled compiler_finish(Compiling compiling, const Submission *files) {
    int status;
    Text output;
    if (waitpid(compiling.process, &status, 0) < 0 || !read_descriptor(compiling.output, &output)) {
        fault("lost track of the compiler: %s", strerror(errno));
    }
    close(compiling.output);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        fault("the compiler did not finish in %d seconds", WALL_SECONDS);
    }
    Compiled compiled = {.worked = status == 0,
                         .output = copy_of(output.bytes, strnlen(output.bytes, 4096))};
    Place including = {0};
    char *position = NULL;
    for (char *line = strtok_r(output.bytes, "\n", &position); line;
         line = strtok_r(NULL, "\n", &position)) {
        read_line(&compiled, line, files, &including);
    }
    for (size_t i = compiled.count; i-- > 0;) {
        if (compiled.diagnostics[i].is_error && compiled.diagnostics[i].place.file) {
            compiled.first_error = &compiled.diagnostics[i];
        }
    }
    if (!compiled.worked && strstr(compiled.output, strerror(ENOSPC))) {
        struct statvfs disk;
        if (statvfs(job_path("."), &disk) != 0 || disk.f_bavail * disk.f_frsize < 64UL * MEGABYTE ||
            (disk.f_files > 0 && disk.f_favail < 16)) {
            fault("the disk that holds %s is full", folder_of(job_path("")));
        }
    }
    return compiled;
}

void compiler_check(void) {
    static const char SOURCE[] = "#include <stdio.h>\nint nothing;\n";
    job_write("check/empty.c", SOURCE, strlen(SOURCE));
    Strings arguments = strings_split("-shared -nostdlib -pipe empty.c -o empty.so", " ");
    Compiled check = compiler_finish(compiler_start("check", &arguments), &(Submission){0});
    if (!check.worked) {
        fault("the compiler does not work here:\n%s", check.output);
    }
}
