/* The standard streams of a call. Its input comes a line at a time and cannot be rewound, as from a
 * keyboard. Its output stays descriptor 1, which is a file. */
#include "run/surroundings/internal.h"

#include <signal.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

Surroundings surroundings;

static FILE *usual[3];     /* the process's own streams */
static FILE *supplied[3];  /* those that a call with input gets */
static const char *unread; /* of its input */
static size_t unread_size;
static bool has_input_ended;
static InputUsed used; /* its `taken` counts what the stream's buffer holds too */
static bool has_bypassed_stream;
static off_t line_start; /* in the output: no prompt starts before this */

/* Where the latest prompt lies in the output's file, until something is written over it. */
static off_t prompt_start, prompt_end;

/* A filter takes a typed line one character at a time, and prints as it goes. That is no prompt. */
static enum { AT_LINE_START, IN_FILTER, AFTER_OTHER_READ } progress;

static off_t printed_size(void) {
    fflush(usual[STDOUT_FILENO]);
    return lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

static void note(EventKind kind, off_t at, const void *bytes, size_t size) {
    if (surroundings.note != NULL) {
        surroundings.note((TerminalEvent){kind, (size_t)MAX(at, 0), {bytes, size}});
    }
}

static void note_now(EventKind kind, const void *bytes, size_t size) {
    if (surroundings.note != NULL) {
        note(kind, printed_size(), bytes, size);
    }
}

void terminal_note_missing(const char *path) {
    note_now(EVENT_MISSING_FILE, path, strlen(path));
}

/* Takes the unfinished line back out of the output, by writing on from where it starts. */
static void drop_prompt(void) {
    static char part[BUFSIZ];
    off_t end = printed_size();
    for (off_t at = line_start; at < end;) {
        ssize_t size = pread(STDOUT_FILENO, part, (size_t)MIN(end - at, BUFSIZ), at);
        if (size <= 0) {
            return;
        }
        const char *newline = memrchr(part, '\n', (size_t)size);
        line_start = newline != NULL ? at + (newline - part) + 1 : line_start;
        at += size;
    }
    for (off_t at = line_start; at < end && surroundings.note != NULL; at += BUFSIZ) {
        ssize_t size = pread(STDOUT_FILENO, part, (size_t)MIN(end - at, BUFSIZ), at);
        note(EVENT_PROMPT, line_start, part, (size_t)MAX(size, 0));
    }
    if (line_start < end) {
        prompt_start = line_start;
        prompt_end = end;
        lseek(STDOUT_FILENO, line_start, SEEK_SET);
    }
}

size_t surroundings_last_prompt_size(void) {
    return printed_size() == prompt_start ? (size_t)(prompt_end - prompt_start) : 0;
}

void terminal_before_read(FILE *stream, ReadKind kind) {
    if (stream != supplied[STDIN_FILENO]) {
        return;
    }
    if (used.seen == 0) {
        used.skips_space = kind == READS_AFTER_SPACE;
    }
    bool is_filtering = kind == READS_CHARACTER && progress == IN_FILTER;
    if (surroundings.drops_prompts && !is_filtering) {
        drop_prompt();
    }
}

Surroundings surroundings_now(void) {
    return surroundings;
}

bool surroundings_end_prompt(void) {
    off_t before = printed_size();
    terminal_before_read(stdin, READS_OTHERWISE);
    terminal_after_read(stdin, EOF);
    return printed_size() != before;
}

void terminal_found_end(FILE *stream) {
    if (stream == supplied[STDIN_FILENO]) {
        used.taken = used.seen;
    }
}

void terminal_after_read(FILE *stream, int character) {
    if (stream != supplied[STDIN_FILENO]) {
        return;
    }
    bool skips_a_space = character == ' ' && progress == AFTER_OTHER_READ;
    if (character == EOF || skips_a_space) {
        progress = AFTER_OTHER_READ;
    } else {
        progress = character == '\n' ? AT_LINE_START : IN_FILTER;
    }
}

static ssize_t type_in(void *bytes, size_t size) {
    size = MIN(size, unread_size);
    if (size > 0) {
        note_now(EVENT_TYPED, unread, size);
        memcpy(bytes, unread, size);
        unread += size;
        unread_size -= size;
        used.seen += (int32_t)size;
        used.taken = used.seen;
        reading_goes_on();
    } else if (unread_size == 0 && !has_input_ended) {
        note_now(EVENT_END_OF_INPUT, "", 0);
        has_input_ended = true;
        used.seen++;
    }
    return (ssize_t)size;
}

ssize_t terminal_read(void *bytes, size_t size) {
    has_bypassed_stream = true;
    return type_in(bytes, size);
}

Value surroundings_input_used(void) {
    unread_size = 0;
    has_input_ended = true;
    while (getc(supplied[STDIN_FILENO]) != EOF) {
        used.taken--;
    }
    return (Value){&used, has_bypassed_stream ? 0 : sizeof used};
}

ssize_t terminal_write(int descriptor, const void *bytes, size_t size) {
    if (descriptor == STDERR_FILENO) {
        note_now(EVENT_ERROR_OUTPUT, bytes, size);
        return (ssize_t)size;
    }
    fflush(usual[STDOUT_FILENO]); /* so that the order is the program's, however it is buffered */
    return write_all(STDOUT_FILENO, bytes, size) ? (ssize_t)size : -1;
}

static ssize_t read_line(void *cookie, char *bytes, size_t size) {
    (void)cookie;
    size = MIN(size, unread_size);
    const char *newline = memchr(unread, '\n', size);
    return type_in(bytes, newline != NULL ? (size_t)(newline - unread) + 1 : size);
}

static ssize_t write_error(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    return terminal_write(STDERR_FILENO, bytes, size);
}

FILE *terminal_stream(int descriptor) {
    bool is_supplied = descriptor != STDIN_FILENO || surroundings.input != NULL;
    return is_supplied ? supplied[descriptor] : usual[descriptor];
}

/* The kernel sends this at the limit on a file's size, from within the call that prints. */
static void on_full_output(int signal_number) {
    (void)signal_number;
    if (!reading_takes_the_blame()) {
        surroundings.stop(ERROR_ENDLESS_PRINTING);
    }
}

static void open_streams(void) {
    usual[STDIN_FILENO] = stdin;
    usual[STDOUT_FILENO] = stdout;
    usual[STDERR_FILENO] = stderr;
    supplied[STDIN_FILENO] = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_line});
    supplied[STDOUT_FILENO] = stdout;
    supplied[STDERR_FILENO] = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_error});
    setvbuf(supplied[STDERR_FILENO], NULL, _IONBF, 0);
}

Surroundings surroundings_of(const CallSpec *call, const Value *arguments, Value shared_files) {
    const char *input = call->has_input ? arguments[passed_count(call)].bytes : NULL;
    Surroundings given = {.input = input == NULL && call->is_run ? "" : input,
                          .has_files = call->has_files,
                          .drops_prompts = call->output.has_free_prompts};
    if (call->has_files) {
        given.shared_files = shared_files;
        given.own_files = arguments[call->parameter_count - 1];
    }
    return given;
}

void surroundings_begin(Surroundings given) {
    if (usual[STDOUT_FILENO] == NULL) {
        open_streams();
    }
    surroundings = given;
    unread = given.input != NULL ? given.input : "";
    unread_size = strlen(unread);
    has_input_ended = false;
    used = (InputUsed){0};
    has_bypassed_stream = false;
    progress = AT_LINE_START;
    line_start = 0;
    prompt_start = 0;
    prompt_end = 0;
    __fpurge(supplied[STDIN_FILENO]);
    clearerr(supplied[STDIN_FILENO]);
    stdin = terminal_stream(STDIN_FILENO);
    stderr = terminal_stream(STDERR_FILENO);
    if (given.has_limited_output) {
        sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_full_output}, NULL);
    }
    reading_goes_on();
    files_begin();
}

void surroundings_end(void) {
    descriptors_end();
    reading_goes_on();
    stdin = usual[STDIN_FILENO];
    stdout = usual[STDOUT_FILENO];
    stderr = usual[STDERR_FILENO];
    fflush(stdout);
    surroundings = (Surroundings){0};
}
