/* GitHub Actions annotations. A step shows ten of each level, so root causes come first. */
#include "report/formats.h"
#include "report/paths.h"
#include "report/suggestions.h"

#include <string.h>

enum { MOST_OF_A_LEVEL = 10 };

static const char SPECIAL_IN_TEXT[] = "%\r\n";
static const char SPECIAL_IN_PROPERTY[] = "%\r\n:,";

typedef struct {
    const char *name;
    size_t count; /* of its annotations so far */
} Level;

static const char *escaped(const char *text, const char *special) {
    Text out = {0};
    for (const char *at = text; *at; at++) {
        if (strchr(special, *at)) {
            text_add(&out, "%%%02X", *at);
        } else {
            text_add_bytes(&out, at, 1);
        }
    }
    return text_string(&out);
}

static void annotate(Text *out, Level *level, const char *title, const Note *note) {
    if (level->count == MOST_OF_A_LEVEL) {
        return;
    }
    level->count++;
    text_add(out, "::%s ", level->name);
    if (note->file) {
        text_add(out, "file=%s,line=%d,", escaped(note->file, SPECIAL_IN_PROPERTY),
                 note->line > 0 ? note->line : 1);
    }
    text_add(out, "title=%s::%s\n", escaped(title, SPECIAL_IN_PROPERTY),
             escaped(note->text, SPECIAL_IN_TEXT));
}

char *write_github(const Result *result, const Style *style) {
    result = result_with_typed_paths(result);
    const Advice *advice = &style->advice;
    Level errors = {.name = "error"};
    Level warnings = {.name = "warning"};
    Level notices = {.name = "notice"};
    Text out = {0};

    const char *warning = incomplete_warning(advice, result);
    if (warning) {
        annotate(&out, &errors, "tttgrade", &(Note){.text = warning});
    }
    Failures failures = failures_in_order(result);
    for (size_t i = 0; i < failures.count; i++) {
        const FunctionResult *function = failures.items[i].function;
        const char *title = format("%s/%s: %s", failures.items[i].assignment->name, function->name,
                                   verdict_name(function->verdict));
        Note note = {message_with_advice(advice, failures.items[i]), function->file,
                     .line = function->line};
        annotate(&out, costs_points(function) ? &errors : &warnings, title, &note);
    }
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        for (size_t i = 0; i < assignment->notes.count; i++) {
            Note note = note_with_advice(advice, assignment, &assignment->notes.items[i]);
            annotate(&out, &warnings, assignment->name, &note);
        }
    }
    const char *total = format("Total: %s/%s. Next: %s", points_text(result->score),
                               points_text(result->max_score), next_step(result));
    annotate(&out, &notices, "tttgrade", &(Note){.text = total});
    return out.bytes;
}
