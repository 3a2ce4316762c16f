/* JUnit XML, with a suite for each assignment. GitLab reads a failure's body, and Jenkins its
 * message too, so both are filled. */
#include "report/formats.h"
#include "report/suggestions.h"

/* The result's text is printable, so it holds no character that XML forbids. */
static const char *escaped(const char *text) {
    Text xml = {0};
    for (const char *at = text; *at; at++) {
        switch (*at) {
        case '&': text_add(&xml, "&amp;"); break;
        case '<': text_add(&xml, "&lt;"); break;
        case '>': text_add(&xml, "&gt;"); break;
        case '"': text_add(&xml, "&quot;"); break;
        default: text_add_bytes(&xml, at, 1);
        }
    }
    return text_string(&xml);
}

/* A failure that costs no points is "skipped", which shows its message and fails no build. */
static void add_case(Text *xml, const Advice *advice, Failure entry) {
    const FunctionResult *function = entry.function;
    text_add(xml, "    <testcase classname=\"%s\" name=\"%s\"", entry.assignment->name,
             function->name);
    if (function->verdict == VERDICT_PASS) {
        text_add(xml, "/>\n");
        return;
    }
    const char *summary = escaped(function->summary);
    const char *message = escaped(message_with_advice(advice, entry));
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
    for (size_t i = 0; i < assignment->notes.count; i++) {
        Note note = note_with_advice(advice, assignment, &assignment->notes.items[i]);
        text_add(xml, "Note: %s\n", escaped(note_text(&note)));
    }
    text_add(xml, "</system-out>\n  </testsuite>\n");
}

char *write_junit(const Result *result, const Style *style) {
    Text xml = {0};
    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tttgrade\">\n");
    for (size_t i = 0; i < result->assignments.count; i++) {
        add_suite(&xml, &style->advice, &result->assignments.items[i]);
    }
    const char *warning = incomplete_warning(&style->advice, result);
    if (warning) {
        text_add(&xml,
                 "  <testsuite name=\"tttgrade\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
                 "    <testcase classname=\"tttgrade\" name=\"full check\">"
                 "<error message=\"%s\"/></testcase>\n"
                 "  </testsuite>\n",
                 escaped(warning));
    }
    text_add(&xml, "</testsuites>\n");
    return xml.bytes;
}
