/* TAP version 13 with one-line strings: Debian 12's prove rejects 14, and YAML's block scalars. */
#include "report/report.h"

static const char *quoted(const char *text) {
    Text yaml = {0};
    for (; *text; text++) {
        if (*text == '\n') {
            text_add(&yaml, "\\n");
        } else {
            text_add(&yaml, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    return format("\"%s\"", text_string(&yaml));
}

static void add_test(Text *tap, size_t number, const AssignmentResult *assignment,
                     const FunctionResult *function) {
    bool passed = function->verdict == VERDICT_PASS;
    text_add(tap, "%s %zu - %s/%s\n", passed ? "ok" : "not ok", number, assignment->name,
             function->name);
    if (!passed) {
        text_add(tap, "  ---\n  verdict: \"%s\"\n  message: %s\n  ...\n",
                 verdict_name(function->verdict), quoted(function_message(function)));
    }
}

char *write_tap(const Result *result, const Style *style) {
    (void)style;
    Text tests = {0};
    size_t count = 0;
    for (size_t a = 0; a < result->assignment_count; a++) {
        const AssignmentResult *assignment = &result->assignments[a];
        for (size_t i = 0; i < assignment->function_count; i++) {
            add_test(&tests, ++count, assignment, &assignment->functions[i]);
        }
        for (size_t i = 0; i < assignment->deduction_count; i++) {
            add_test(&tests, ++count, assignment, &assignment->deductions[i]);
        }
        for (size_t i = 0; i < assignment->note_count; i++) {
            text_add(&tests, "# Note: %s\n", note_text(&assignment->notes[i]));
        }
    }
    if (incomplete_warning(result)) {
        text_add(&tests, "not ok %zu - %s\n", ++count, incomplete_warning(result));
    }
    return format("TAP version 13\n1..%zu\n%s# Total: %s/%s\n", count, text_string(&tests),
                  points_text(result->score), points_text(result->max_score));
}
