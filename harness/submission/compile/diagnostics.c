/* Both compilers write "file:line:column: kind: message". A note belongs to the error or warning
 * above it, and "In file included from" lines come before a diagnostic in a header. */
#include "submission/compile/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 1000, LONGEST_MESSAGE = 300 };

typedef struct {
    Compiled *compiled;
    const Submission *files;
    Place including;  /* the last line of the student's that was named as including a file */
    bool takes_notes; /* the last error or warning was kept, with its own words */
} Reader;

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
    *place = (Place){submission_file(files, copy_of(text, (size_t)(colon - text))), (int)line};
    return rest;
}

static char *shown_message(const char *message) {
    return printable(message, strnlen(message, LONGEST_MESSAGE));
}

static void add_note(Reader *reader, Place place, int column, const char *note) {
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

static void add_diagnostic(Reader *reader, Diagnostic diagnostic) {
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

static void read_line(Reader *reader, const char *line) {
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
    Reader reader = {.compiled = compiled, .files = files};
    char *position = NULL;
    for (char *line = strtok_r(output, "\n", &position); line;
         line = strtok_r(NULL, "\n", &position)) {
        read_line(&reader, line);
    }
    for (size_t i = 0; i < compiled->diagnostics.count && compiled->first_error == NULL; i++) {
        if (compiled->diagnostics.items[i].is_error && compiled->diagnostics.items[i].place.file) {
            compiled->first_error = &compiled->diagnostics.items[i];
        }
    }
}

bool is_clash(const Diagnostic *error) {
    return says_any(error, "redeclar|redefinition|conflicting|follows non-static");
}
