/* JUnit XML. GitLab reads a failure's body, and Jenkins its message too, so both are filled. */
#include "report/report.h"

/* The result's text is printable, so it holds no character that XML forbids. */
static const char *escaped(const char *text) {
    Text xml = {0};
    for (; *text; text++) {
        switch (*text) {
        case '&': text_add(&xml, "&amp;"); break;
        case '<': text_add(&xml, "&lt;"); break;
        case '>': text_add(&xml, "&gt;"); break;
        case '"': text_add(&xml, "&quot;"); break;
        default: text_add_bytes(&xml, text, 1);
        }
    }
    return text_string(&xml);
}

/* Returns 1 for a failure. */
static size_t add_case(Text *xml, const AssignmentResult *assignment,
                       const FunctionResult *function) {
    text_add(xml, "    <testcase classname=\"%s\" name=\"%s\"", assignment->name, function->name);
    if (function->verdict == VERDICT_PASS) {
        text_add(xml, "/>\n");
        return 0;
    }
    text_add(xml, ">\n      <failure type=\"%s\" message=\"%s\">%s</failure>\n    </testcase>\n",
             verdict_name(function->verdict), escaped(function->summary),
             escaped(function_message(function)));
    return 1;
}

char *write_junit(const Result *result, const Style *style) {
    (void)style;
    Text xml = {0};
    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tttgrade\">\n");
    for (size_t a = 0; a < result->assignment_count; a++) {
        const AssignmentResult *assignment = &result->assignments[a];
        Text cases = {0}, notes = {0};
        size_t failures = 0;
        for (size_t i = 0; i < assignment->function_count; i++) {
            failures += add_case(&cases, assignment, &assignment->functions[i]);
        }
        for (size_t i = 0; i < assignment->deduction_count; i++) {
            failures += add_case(&cases, assignment, &assignment->deductions[i]);
        }
        for (size_t i = 0; i < assignment->note_count; i++) {
            text_add(&notes, "Note: %s\n", escaped(note_text(&assignment->notes[i])));
        }
        text_add(&xml,
                 "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n%s"
                 "    <system-out>%s</system-out>\n  </testsuite>\n",
                 assignment->name, assignment->function_count + assignment->deduction_count,
                 failures, text_string(&cases), text_string(&notes));
    }
    if (incomplete_warning(result)) {
        text_add(&xml,
                 "  <testsuite name=\"tttgrade\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
                 "    <testcase classname=\"tttgrade\" name=\"full check\"><error "
                 "message=\"%s\"/></testcase>\n"
                 "  </testsuite>\n",
                 escaped(incomplete_warning(result)));
    }
    text_add(&xml, "</testsuites>\n");
    return xml.bytes;
}
