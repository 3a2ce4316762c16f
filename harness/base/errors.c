/* The two ways of stopping with a message that base/base.h declares. They stand above the rest of
 * base/, because a message may quote a submission and so has to be made safe to show. */
#include "base/base.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_error(const char *message) {
    char *rest = printable_lines(message);
    bool is_terminal = isatty(STDERR_FILENO);
    Text text = {0};
    while (rest != NULL) {
        const char *line = strsep(&rest, "\n");
        if (is_terminal && line[0] != ' ') {
            text_add_paragraph(&text, "%s", line);
        } else {
            text_add(&text, "%s\n", line);
        }
    }
    fputs(text.bytes, stderr);
}

static void print_message(const char *form, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, form, arguments);
    print_error(format("%s: %s", program_invocation_short_name, message));
}

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}

void fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    fputs("This is the grader's fault, not the submission's. No grade was given.\n", stderr);
    exit(EXIT_GRADER_FAULT);
}
