/* TAP version 13 with one-line strings: Debian 12's prove rejects 14, and YAML's block scalars. */
#include "report/formats.h"
#include "report/suggestions.h"

static const char *yaml_string(const char *text) {
    Text yaml = {0};
    for (const char *at = text; *at; at++) {
        switch (*at) {
        case '\n': text_add(&yaml, "\\n"); break;
        case '"': text_add(&yaml, "\\\""); break;
        case '\\': text_add(&yaml, "\\\\"); break;
        default: text_add_bytes(&yaml, at, 1);
        }
    }
    return format("\"%s\"", text_string(&yaml));
}

/* A failure that costs no points is a TODO, which a TAP reader does not count. */
static void add_test(Text *tap, size_t number, const Advice *advice, Failure entry) {
    const FunctionResult *function = entry.function;
    const char *name = format("%s/%s", entry.assignment->name, function->name);
    if (function->verdict == VERDICT_PASS) {
        text_add(tap, "ok %zu - %s\n", number, name);
        return;
    }
    text_add(tap, "not ok %zu - %s%s\n", number, name,
             costs_points(function) ? "" : " # TODO worth no points");
    text_add(tap, "  ---\n  verdict: \"%s\"\n  message: %s\n  ...\n",
             verdict_name(function->verdict), yaml_string(message_with_advice(advice, entry)));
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
        for (size_t i = 0; i < assignment->notes.count; i++) {
            Note note = note_with_advice(advice, assignment, &assignment->notes.items[i]);
            text_add(&tests, "# Note: %s\n", note_text(&note));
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
