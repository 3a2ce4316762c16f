/* JUnit XML, with a suite for each assignment. GitLab reads a failure's body, and Jenkins its
 * message too, so both are filled. */
#include "report/internal.h"

/* The result's text is printable, so it holds no character that XML forbids. */
static const Escapes XML = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};

/* A failure that costs no points is "skipped", which shows its message and fails no build. */
static void add_case(Text *xml, const Advice *advice, Failure entry) {
    const FunctionResult *function = entry.function;
    text_add(xml, "    <testcase classname=\"%s\" name=\"%s\"", entry.assignment->name,
             function->name);
    if (function->verdict == VERDICT_PASS) {
        text_add(xml, "/>\n");
        return;
    }
    const char *summary = with_escapes(function->summary, XML);
    const char *message = with_escapes(message_with_advice(advice, entry), XML);
    if (costs_points(function)) {
        text_add(xml, ">\n      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
                 verdict_name(function->verdict), summary, message);
    } else {
        text_add(xml, ">\n      <skipped message=\"%s\">%s</skipped>\n", summary, message);
    }
    text_add(xml, "    </testcase>\n");
}

static void add_suite(Text *xml, const Advice *advice, const AssignmentResult *assignment) {
    size_t failures = 0;
    for (size_t i = 0; i < entry_count(assignment); i++) {
        failures += costs_points(entry_at(assignment, i));
    }
    text_add(xml, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
             assignment->name, entry_count(assignment), failures);
    for (size_t i = 0; i < entry_count(assignment); i++) {
        add_case(xml, advice, (Failure){assignment, entry_at(assignment, i)});
    }
    text_add(xml, "    <system-out>");
    FOR_EACH (const Note *note, assignment->notes) {
        text_add(xml, "Note: %s\n", with_escapes(note_text(note), XML));
    }
    text_add(xml, "</system-out>\n  </testsuite>\n");
}

char *write_junit(const Result *result, const Style *style) {
    Text xml = {0};
    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tttgrade\">\n");
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        add_suite(&xml, &style->advice, assignment);
    }
    const char *warning = incomplete_warning(&style->advice, result);
    if (warning) {
        text_add(&xml,
                 "  <testsuite name=\"tttgrade\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
                 "    <testcase classname=\"tttgrade\" name=\"full check\">"
                 "<error message=\"%s\"/></testcase>\n"
                 "  </testsuite>\n",
                 with_escapes(warning, XML));
    }
    text_add(&xml, "</testsuites>\n");
    return xml.bytes;
}
