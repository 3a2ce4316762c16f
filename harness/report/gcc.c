/* The form of a compiler's messages, "file:line:column: error: text", which Vim, Emacs and VS Code
 * turn into places to jump to. Each failure is one line, and nothing else is written. No line of
 * the student's code or output is repeated, since an editor could take it for such a message. */
#include "report/internal.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

/* `level` is "error", "warning" or "note". A message with no file goes to the top of the
 * assignment's first. `column` is 0 if it is not known. */
static void add_message(Text *out, const AssignmentResult *assignment, const char *level, Note note,
                        int column) {
    if (note.file == NULL && assignment->sources.count > 0) {
        note.file = assignment->sources.items[0];
    }
    if (note.file == NULL) {
        text_add(out, "tttgrade: ");
    } else {
        text_add(out, "%s:%d:%d: ", note.file, MAX(note.line, 1), MAX(column, 1));
    }
    text_add(out, "%s: %s\n", level, note.text);
}

/* Whether it is a line like "  44 | code" or "     |   ^". */
static bool is_quoted_source(const char *line) {
    return line[strspn(line, " 0123456789")] == '|';
}

static void add_as_one_line(Text *text, const char *paragraphs) {
    Strings lines = strings_split(paragraphs, "\n");
    FOR_EACH (const char *line, lines) {
        if (is_quoted_source(line)) {
            continue;
        }
        /* A compiler's message has no full stop to part it from the next sentence. */
        bool needs_stop = text->bytes[text->size - 1] == '\'' && isupper((unsigned char)*line);
        text_add(text, "%s %s", needs_stop ? "." : "", line + strspn(line, " "));
    }
}

/* The details of a function that was run draw a board and show what it printed, which fits no
 * single line. Its other fields say the same in words. */
static const char *failure_text(const FunctionResult *function) {
    Text text = {0};
    text_add(&text, "%s: %s.", function->name, function->summary);
    if (!verdict_needs_a_run(function->verdict)) {
        add_as_one_line(&text, function->details);
        return text.bytes;
    }
    if (function->call && function->returned && function->expected) {
        add_as_one_line(&text, format("%s gave %s, not %s.", function->call, function->returned,
                                      function->expected));
    } else if (function->call) {
        add_as_one_line(&text, format("The call was %s.", function->call));
    }
    if (function->cause && !strstr(function->cause, function->summary)) {
        add_as_one_line(&text, function->cause);
    }
    if (function->hint.text && !strstr(text.bytes, function->hint.text)) {
        add_as_one_line(&text, function->hint.text);
    }
    return text.bytes;
}

static void add_failure(Text *out, const Advice *advice, Failure failure) {
    const FunctionResult *function = failure.function;
    Note message = {failure_text(function), function->file, function->line};
    int column = function->column;
    if (function->hint.file && function->hint.line != function->line) {
        message = (Note){message.text, function->hint.file, function->hint.line};
        column = 0;
    }
    add_message(out, failure.assignment, costs_points(function) ? "error" : "warning", message,
                column);

    Suggestions suggestions = suggestions_for(advice, failure);
    FOR_EACH (const Suggestion *suggestion, suggestions) {
        message.text = format("%s:  %s", suggestion->label, suggestion->command);
        add_message(out, failure.assignment, "note", message, column);
    }
}

char *write_gcc(const Result *result, const Style *style) {
    result = result_with_typed_paths(result);
    Text out = {0};
    Failures failures = failures_in_order(result);
    FOR_EACH (const Failure *failure, failures) {
        add_failure(&out, &style->advice, *failure);
    }
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        FOR_EACH (const Note *note, assignment->notes) {
            Note message = *note;
            if (starts_with(message.text, "warning: ")) {
                message.text += strlen("warning: ");
            }
            add_message(&out, assignment, "warning", message, 0);
        }
    }
    const char *warning = incomplete_warning(&style->advice, result);
    if (warning) {
        text_add(&out, "tttgrade: error: %s\n", warning);
    }
    return text_string(&out);
}
