/* TAP version 13 with one-line strings: Debian 12's prove rejects 14, and YAML's block scalars. */
#include "report/internal.h"

static const Escapes YAML = {['\n'] = "\\n", ['"'] = "\\\"", ['\\'] = "\\\\"};

/* A failure that costs no points is a TODO, which a TAP reader does not count. */
static void add_test(Text *tap, size_t number, const Advice *advice, Failure entry) {
    const FunctionResult *function = entry.function;
    const char *name = failure_selector(entry);
    if (function->verdict == VERDICT_PASS) {
        text_add(tap, "ok %zu - %s\n", number, name);
        return;
    }
    text_add(tap, "not ok %zu - %s%s\n", number, name,
             costs_points(function) ? "" : " # TODO worth no points");
    text_add(tap, "  ---\n  verdict: \"%s\"\n  message: \"%s\"\n  ...\n",
             verdict_name(function->verdict),
             with_escapes(message_with_advice(advice, entry), YAML));
}

char *write_tap(const Result *result, const Style *style) {
    const Advice *advice = &style->advice;
    Text tests = {0};
    size_t count = 0;
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        for (size_t i = 0; i < entry_count(assignment); i++) {
            count++;
            add_test(&tests, count, advice, (Failure){assignment, entry_at(assignment, i)});
        }
        FOR_EACH (const Note *note, assignment->notes) {
            text_add(&tests, "# Note: %s\n", note_text(note));
        }
    }
    const char *warning = incomplete_warning(advice, result);
    if (warning) {
        count++;
        text_add(&tests, "not ok %zu - %s\n", count, warning);
    }
    return format("TAP version 13\n1..%zu\n%s# Total: %s/%s\n", count, text_string(&tests),
                  points_text(result->score), points_text(result->max_score));
}
