/* Runs the compiler in the sandbox, under limits on its time and memory, and reads its diagnostics.
 *
 * Both gcc and clang write "file:line:column: kind: message". A note belongs to the error or
 * warning above it, and "In file included from" lines come before a diagnostic in a header. */
#include "run/run.h"
#include "submission/internal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WALL_SECONDS = 300,
    STACK_MEGABYTES = 48,
    /* The limit on data is the one that binds. This one is for kernels that ignore it, and has room
     * for clang's libraries. */
    ADDRESS_MEGABYTES = 1024,
    OUTPUT_BYTES_KEPT = 4096,
    OUTPUT_BYTES_READ = MEGABYTE,
    MOST_WARNINGS = 1000,
    LONGEST_MESSAGE = 300,
};

/* ---- Diagnostics ---- */

typedef struct {
    Compiled *compiled;
    const Submission *files;
    Place including;  /* the last line of the student's that was named as including a file */
    bool takes_notes; /* the last error or warning was kept, with its own words */
} OutputReader;

bool says(const Diagnostic *diagnostic, const char *words) {
    return strstr(diagnostic->message, words) != NULL;
}

bool says_any(const Diagnostic *diagnostic, const char *alternatives) {
    size_t message_size = strlen(diagnostic->message);
    while (*alternatives != '\0') {
        size_t size = strcspn(alternatives, "|");
        if (memmem(diagnostic->message, message_size, alternatives, size) != NULL) {
            return true;
        }
        alternatives += size;
        alternatives += strspn(alternatives, "|");
    }
    return false;
}

bool is_clash(const Diagnostic *error) {
    return says_any(error, "redeclar|redefinition|conflicting|follows non-static");
}

const char *quoted_in(const char *message, size_t index) {
    const char *open = strchr(message, '\'');
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    if (close == NULL) {
        return NULL;
    }
    if (index > 0) {
        return quoted_in(close + 1, index - 1);
    }
    return copy_of(open + 1, (size_t)(close - open) - 1);
}

/* Reads "file:line" at the start of the text, and returns what follows, or NULL. */
static const char *read_place(const char *text, const Submission *files, Place *place) {
    const char *colon = strchr(text, ':');
    if (colon == NULL) {
        return NULL;
    }
    char *rest = NULL;
    long line = strtol(colon + 1, &rest, 10);
    if (line <= 0 || line > INT32_MAX) {
        return NULL;
    }
    *place =
        (Place){source_file_at(files->files, copy_of(text, (size_t)(colon - text))), (int)line};
    return rest;
}

static char *shown_message(const char *message) {
    return printable(message, strnlen(message, LONGEST_MESSAGE));
}

static void add_note(OutputReader *reader, Place place, int column, const char *note) {
    if (!reader->takes_notes) {
        return;
    }
    Diagnostic *last =
        &reader->compiled->diagnostics.items[reader->compiled->diagnostics.count - 1];
    Strings parts = strings_split(note, "<>");
    if (starts_with(note, "previous ") || starts_with(note, "originally defined")) {
        last->earlier = place;
        last->earlier_column = column;
    } else if (starts_with(note, "include ") && parts.count > 1) {
        last->message =
            format("%s (add #include <%s>)", last->message, shown_message(parts.items[1]));
    } else if (last->note == NULL && (place.file != NULL || starts_with(note, "expected '"))) {
        last->note = shown_message(note);
    }
}

static void add_diagnostic(OutputReader *reader, Diagnostic diagnostic) {
    Compiled *compiled = reader->compiled;
    bool is_in_their_file = diagnostic.place.file != NULL;
    if (!diagnostic.is_error &&
        (!is_in_their_file || compiled->diagnostics.count >= MOST_WARNINGS)) {
        reader->takes_notes = false;
        return;
    }
    if (!is_in_their_file) { /* the words of a file that is not theirs are not repeated */
        diagnostic.place = reader->including;
        diagnostic.column = 1;
        diagnostic.message = "a file that this line includes does not compile here";
    }
    reader->takes_notes = is_in_their_file;
    compiled->error_count += diagnostic.is_error;
    LIST_ADD(compiled->diagnostics, diagnostic);
}

static void read_line(OutputReader *reader, const char *line) {
    Place place;
    if (starts_with(line, "In file included") || line[0] == ' ') {
        const char *from = strstr(line, "from ");
        if (from && read_place(from + strlen("from "), reader->files, &place) && place.file) {
            reader->including = place;
        }
        return;
    }
    const char *rest = read_place(line, reader->files, &place);
    if (rest == NULL || *rest != ':') {
        return;
    }
    char *kind;
    int column = (int)strtol(rest + 1, &kind, 10);
    kind += strspn(kind, ": ");
    const char *separator = strstr(kind, ": ");
    if (separator == NULL) {
        return;
    }
    const char *message = separator + strlen(": ");
    bool is_error = starts_with(kind, "error:") || starts_with(kind, "fatal error:");
    if (starts_with(kind, "note:")) {
        add_note(reader, place, column, message);
    } else if (is_error || starts_with(kind, "warning:")) {
        add_diagnostic(reader,
                       (Diagnostic){place, column, is_error, .message = shown_message(message)});
    }
}

void diagnostics_read(Compiled *compiled, char *output, const Submission *files) {
    OutputReader reader = {.compiled = compiled, .files = files};
    char *rest = NULL;
    for (char *line = strtok_r(output, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        read_line(&reader, line);
    }
    FOR_EACH (const Diagnostic *diagnostic, compiled->diagnostics) {
        if (diagnostic->is_error && diagnostic->place.file) {
            compiled->first_error = diagnostic;
            return;
        }
    }
}

/* ---- Running it ---- */

static double seconds_used;

Strings compiler_flags(const char *kind) {
    return strings_split(read_or_fault(runtime_path(format("%s.flags", kind))).bytes, " \n");
}

const char *compiler_path(void) {
    return find_program(compiler_flags("compiler").items[0]);
}

double compiler_seconds_used(void) {
    return seconds_used;
}

Compiling compiler_start(const char *folder, const Strings *arguments, const Submission *files,
                         Sharing sharing) {
    const char *compiler = compiler_path();
    if (compiler == NULL) {
        fault("the compiler, %s, is not installed", compiler_flags("compiler").items[0]);
    }
    Launch tool = {{.folder = folder, .output = memory_file("", 0)},
                   .cpu_seconds = COMPILER_SECONDS,
                   .wall_seconds = WALL_SECONDS,
                   .memory = (size_t)ADDRESS_MEGABYTES * MEGABYTE,
                   .file_size = (size_t)COMPILED_MEGABYTES * MEGABYTE,
                   .data = (size_t)COMPILER_MEGABYTES * MEGABYTE / sharing,
                   .stack = (size_t)STACK_MEGABYTES * MEGABYTE / sharing};
    strings_add(&tool.command.arguments, compiler);
    strings_add_all(&tool.command.arguments, *arguments);
    strings_add(&tool.command.environment, format("PATH=%s:/usr/bin:/bin", folder_of(compiler)));
    strings_add(&tool.command.environment, "TMPDIR=.");
    return (Compiling){launch(&tool), tool.command.output, files};
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* A student's #error can say that the disk is full too, so the disk itself is asked. */
static void fault_if_disk_is_full(void) {
    struct statvfs disk;
    if (statvfs(workspace_path("."), &disk) != 0 ||
        disk.f_bavail * disk.f_frsize < 64UL * MEGABYTE ||
        (disk.f_files > 0 && disk.f_favail < 16)) {
        fault("the disk that holds %s is full", folder_of(workspace_path("")));
    }
}

/* Reads the start of what the compiler printed, and closes the file. */
static char *take_output(int descriptor) {
    struct stat status;
    Text output;
    if (fstat(descriptor, &status) != 0 ||
        (status.st_size > OUTPUT_BYTES_READ && ftruncate(descriptor, OUTPUT_BYTES_READ) != 0) ||
        !read_descriptor(descriptor, &output)) {
        fault("cannot read what the compiler said: %s", strerror(errno));
    }
    close(descriptor);
    return output.bytes;
}

Compiled compiler_finish(Compiling compiling) {
    int status;
    struct rusage usage;
    if (wait4(compiling.process, &status, 0, &usage) < 0) {
        fault("lost track of the compiler: %s", strerror(errno));
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        fault("the compiler did not finish in %d seconds", WALL_SECONDS);
    }
    double seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    seconds_used += seconds;

    char *output = take_output(compiling.output);
    Compiled compiled = {.worked = status == 0,
                         .ran_out_of_time = status != 0 && seconds + 1 > (int)COMPILER_SECONDS,
                         .output = copy_of(output, strnlen(output, OUTPUT_BYTES_KEPT))};
    diagnostics_read(&compiled, output, compiling.files);
    if (!compiled.worked && strstr(compiled.output, strerror(ENOSPC)) != NULL) {
        fault_if_disk_is_full();
    }
    return compiled;
}

Compiled compiler_run(const char *folder, const Strings *arguments, const Submission *files) {
    return compiler_finish(compiler_start(folder, arguments, files, RUNS_ALONE));
}

void compiler_check(void) {
    static const char SOURCE[] = "#include <stdio.h>\nint nothing;\n";
    workspace_write("check/empty.c", SOURCE, strlen(SOURCE));
    Strings arguments = compiler_flags("student");
    add_words(&arguments, "-shared -nostdlib empty.c -o empty.so");
    Compiled check = compiler_run("check", &arguments, &(Submission){0});
    if (!check.worked) {
        fault("the compiler does not work here. If it has changed since the grader was built, "
              "build the grader again.\n%s",
              check.output);
    }
}
