/* The two ways of stopping with a message that base/base.h declares. They stand above the rest of
 * base/, because a message may quote a submission and so has to be made safe to show. */
#include "base/base.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void print_message(const char *format, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, printable_lines(message));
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
