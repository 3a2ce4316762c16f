/* GitHub Actions annotations. A step shows ten of each level, so root causes come first. */
#include "report/internal.h"

enum { MOST_OF_A_LEVEL = 10 };

static const Escapes IN_TEXT = {['%'] = "%25", ['\r'] = "%0D", ['\n'] = "%0A"};
static const Escapes IN_PROPERTY = {
    ['%'] = "%25", ['\r'] = "%0D", ['\n'] = "%0A", [':'] = "%3A", [','] = "%2C"};

typedef struct {
    const char *name;
    size_t count; /* of its annotations so far */
} AnnotationLevel;

static void annotate(Text *out, AnnotationLevel *level, const char *title, const Note *note) {
    if (level->count == MOST_OF_A_LEVEL) {
        return;
    }
    level->count++;
    text_add(out, "::%s ", level->name);
    if (note->file) {
        text_add(out, "file=%s,line=%d,", with_escapes(note->file, IN_PROPERTY),
                 note->line > 0 ? note->line : 1);
    }
    text_add(out, "title=%s::%s\n", with_escapes(title, IN_PROPERTY),
             with_escapes(note->text, IN_TEXT));
}

char *write_github(const Result *result, const Style *style) {
    result = result_with_typed_paths(result);
    const Advice *advice = &style->advice;
    AnnotationLevel errors = {.name = "error"};
    AnnotationLevel warnings = {.name = "warning"};
    AnnotationLevel notices = {.name = "notice"};
    Text out = {0};

    const char *warning = incomplete_warning(advice, result);
    if (warning) {
        annotate(&out, &errors, "tttgrade", &(Note){.text = warning});
    }
    Failures failures = failures_in_order(result);
    FOR_EACH (const Failure *failure, failures) {
        const FunctionResult *function = failure->function;
        const char *title =
            format("%s: %s", failure_selector(*failure), verdict_name(function->verdict));
        Note note = {message_with_advice(advice, *failure), function->file, function->line};
        annotate(&out, costs_points(function) ? &errors : &warnings, title, &note);
    }
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        FOR_EACH (const Note *note, assignment->notes) {
            annotate(&out, &warnings, assignment->name, note);
        }
    }
    const char *total = format("Total: %s/%s. Next: %s", points_text(result->score),
                               points_text(result->max_score), next_step(result));
    annotate(&out, &notices, "tttgrade", &(Note){.text = total});
    return out.bytes;
}
