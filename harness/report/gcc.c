/* The form of a compiler's messages, "file:line:column: error: text", which Vim, Emacs and VS Code
 * turn into places to jump to. Each failure is one line, and nothing else is written. No line of
 * the student's code or output is repeated, since an editor could take it for such a message. */
#include "report/formats.h"
#include "report/paths.h"
#include "report/suggestions.h"

#include <ctype.h>
#include <string.h>

/* `level` is "error", "warning" or "note". A note with no file goes to the top of `fallback`. */
static void add_message(Text *out, const char *fallback, const char *level, const Note *note) {
    const char *file = note->file ? note->file : fallback;
    if (file == NULL) {
        text_add(out, "tttgrade: ");
    } else {
        text_add(out, "%s:%d:%d: ", file, note->line > 0 ? note->line : 1,
                 note->column > 0 ? note->column : 1);
    }
    text_add(out, "%s: %s\n", level, note->text);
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

static bool was_run(const FunctionResult *function) {
    switch (function->verdict) {
    case VERDICT_NOT_STARTED:
    case VERDICT_MISSING:
    case VERDICT_SIGNATURE:
    case VERDICT_COMPILE_ERROR: return false;
    default: return true;
    }
}

static void add_case(Text *text, const FunctionResult *function) {
    if (function->call == NULL) {
        return;
    }
    if (function->returned && function->expected) {
        add_as_one_line(text, format("%s gave %s, not %s.", function->call, function->returned,
                                     function->expected));
    } else {
        add_as_one_line(text, format("The call was %s.", function->call));
    }
}

/* The details of a function that was run draw a board and show what it printed, which fits no
 * single line. Its other fields say the same in words. */
static const char *failure_text(const FunctionResult *function) {
    Text text = {0};
    text_add(&text, "%s: %s.", function->name, function->summary);
    if (!was_run(function)) {
        add_as_one_line(&text, function->details);
        return text.bytes;
    }
    add_case(&text, function);
    if (function->cause && !strstr(function->cause, function->summary)) {
        add_as_one_line(&text, function->cause);
    }
    if (function->hint.text && !strstr(text.bytes, function->hint.text)) {
        add_as_one_line(&text, function->hint.text);
    }
    return text.bytes;
}

static const char *main_file(const AssignmentResult *assignment) {
    return assignment->sources.count > 0 ? assignment->sources.items[0] : NULL;
}

static void add_failure(Text *out, const Advice *advice, Failure failure) {
    const FunctionResult *function = failure.function;
    Note message = {failure_text(function), function->file, function->line,
                    .column = function->column};
    if (function->hint.file && function->hint.line != function->line) {
        message = (Note){message.text, function->hint.file, .line = function->hint.line};
    }
    const char *fallback = main_file(failure.assignment);
    add_message(out, fallback, costs_points(function) ? "error" : "warning", &message);

    Suggestion suggestions[MOST_SUGGESTIONS];
    size_t count = suggestions_for(advice, failure, suggestions);
    for (size_t i = 0; i < count; i++) {
        message.text = format("%s:  %s", suggestions[i].label, suggestions[i].command);
        add_message(out, fallback, "note", &message);
    }
}

char *write_gcc(const Result *result, const Style *style) {
    result = result_with_typed_paths(result);
    Text out = {0};
    Failures failures = failures_in_order(result);
    for (size_t i = 0; i < failures.count; i++) {
        add_failure(&out, &style->advice, failures.items[i]);
    }
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        for (size_t i = 0; i < assignment->notes.count; i++) {
            Note note = note_with_advice(&style->advice, assignment, &assignment->notes.items[i]);
            if (starts_with(note.text, "warning: ")) {
                note.text += strlen("warning: ");
            }
            add_message(&out, main_file(assignment), "warning", &note);
        }
    }
    const char *warning = incomplete_warning(&style->advice, result);
    if (warning) {
        add_message(&out, NULL, "error", &(Note){.text = warning});
    }
    return text_string(&out);
}
