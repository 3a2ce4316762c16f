/* GitHub Actions annotations. A step shows ten of each level, so root causes come first. */
#include "report/report.h"

#include <string.h>

enum { MOST_OF_A_LEVEL = 10 };

static const char *escaped(const char *text, const char *special) {
    Text out = {0};
    for (; *text; text++) {
        text_add(&out, strchr(special, *text) ? "%%%02X" : "%c", *text);
    }
    return text_string(&out);
}

static void annotate(Text *out, const Result *result, const char *level, const Note *note,
                     const char *title) {
    text_add(out, "::%s ", level);
    if (note->file) {
        const char *path = equal(result->folder, ".")
                               ? note->file
                               : format(ends_with(result->folder, "/") ? "%s%s" : "%s/%s",
                                        result->folder, note->file);
        text_add(out, "file=%s,line=%d,", escaped(path, "%\r\n:,"), note->line ? note->line : 1);
    }
    text_add(out, "title=%s::%s\n", escaped(title, "%\r\n:,"), escaped(note->text, "%\r\n"));
}

char *write_github(const Result *result, const Style *style) {
    (void)style;
    Text out = {0};
    size_t count, errors = 0, warnings = 0;
    if (incomplete_warning(result)) {
        annotate(&out, result, "error", &(Note){.text = incomplete_warning(result)}, "tttgrade");
        errors++;
    }
    const Failure *failures = failures_in_order(result, &count);
    for (size_t i = 0; i < count && errors++ < MOST_OF_A_LEVEL; i++) {
        const FunctionResult *function = failures[i].function;
        annotate(&out, result, "error",
                 &(Note){function_message(function), function->file, function->line},
                 format("%s/%s: %s", failures[i].assignment->name, function->name,
                        verdict_name(function->verdict)));
    }
    for (size_t a = 0; a < result->assignment_count; a++) {
        const AssignmentResult *assignment = &result->assignments[a];
        for (size_t i = 0; i < assignment->note_count && warnings++ < MOST_OF_A_LEVEL; i++) {
            annotate(&out, result, "warning", &assignment->notes[i], assignment->name);
        }
    }
    const char *total = format("Total: %s/%s. Next: %s", points_text(result->score),
                               points_text(result->max_score), next_step(result));
    annotate(&out, result, "notice", &(Note){.text = total}, "tttgrade");
    return out.bytes;
}
