/* Says how a wrong output differs: where it first does, and whether the calls that fail are all
 * right but for its form. */
#include "explain/internal.h"

#include <ctype.h>
#include <string.h>

/* ---- The form ---- */

typedef enum {
    BUT_LAST_NEWLINE = 1 << 0,
    BUT_EXTRA_NEWLINE = 1 << 1,
    BUT_SPACES = 1 << 2,
    BUT_NEWLINES = 1 << 3,
    BUT_CASE = 1 << 4,
    BUT_EXTRA_TEXT = 1 << 5,
    BUT_WHITE_SPACE = BUT_SPACES | BUT_NEWLINES,
} Allowance;

/* The narrowest first. */
static const struct {
    unsigned allowed;
    const char *advice;
    const char *fault;
} FORMS[] = {
    {BUT_LAST_NEWLINE, "End the output with '\\n'", "that"},
    {BUT_EXTRA_NEWLINE, "Leave out the last '\\n'", "that"},
    {BUT_SPACES, "Check the spaces", "spaces and tabs"},
    {BUT_NEWLINES, "Check where the lines end", "newlines"},
    {BUT_WHITE_SPACE, "Check the spaces and the ends of the lines", "those"},
    {BUT_CASE, "Check the capital letters", "upper and lower case"},
    {BUT_CASE | BUT_WHITE_SPACE, "Check the capital letters and the spacing", "those"},
    {BUT_EXTRA_TEXT, "Print only what is asked for", "extra text"},
    {BUT_EXTRA_TEXT | BUT_WHITE_SPACE, "Print only what is asked for, and check the spacing",
     "extra text and spacing"},
};

static Value without_allowed_space(Value output, unsigned allowed) {
    char *kept = allocate(output.size + 1);
    size_t size = 0;
    for (size_t at = 0; at < output.size; at++) {
        char byte = ((const char *)output.bytes)[at];
        unsigned kind = byte == '\n' || byte == '\r' ? BUT_NEWLINES : BUT_SPACES;
        if (!isspace((unsigned char)byte) || (allowed & kind) == 0) {
            kept[size++] = byte;
        }
    }
    return (Value){kept, size};
}

static Value with_newline(Value output) {
    char *longer = value_copy(output, output.size + 1);
    longer[output.size] = '\n';
    return (Value){longer, output.size + 1};
}

/* Takes the next word, number or other character off `rest`. So 5 is no part of -5, 15 or 2.5. */
static Value next_word(Value *rest) {
    const unsigned char *bytes = rest->bytes;
    bool is_word = isalnum(*bytes) || *bytes == '-';
    size_t size = 1;
    for (; is_word && size < rest->size; size++) {
        bool is_point = bytes[size] == '.' && size + 1 < rest->size && isdigit(bytes[size + 1]);
        if (!is_point && !isalnum(bytes[size])) {
            break;
        }
    }
    *rest = (Value){bytes + size, rest->size - size};
    return (Value){bytes, size};
}

static Value next_line(Value *rest) {
    const char *bytes = rest->bytes;
    const char *newline = memchr(bytes, '\n', rest->size);
    size_t size = newline != NULL ? (size_t)(newline - bytes) + 1 : rest->size;
    *rest = (Value){bytes + size, rest->size - size};
    return (Value){bytes, size};
}

/* Whether every piece of what is expected is printed, in its order. */
static bool holds_pieces(const CallSpec *call, Value expected, Value actual,
                         Value (*next)(Value *rest), unsigned allowed) {
    while (expected.size > 0) {
        Value wanted = without_allowed_space(next(&expected), allowed);
        bool is_found = !output_difference(call, wanted, (Value){"", 0}).differs;
        while (!is_found && actual.size > 0) {
            Value found = without_allowed_space(next(&actual), allowed);
            is_found = !output_difference(call, wanted, found).differs;
        }
        if (!is_found) {
            return false;
        }
    }
    return true;
}

bool holds_words(const CallSpec *call, Value expected, Value actual) {
    return holds_pieces(call, expected, actual, next_word, BUT_WHITE_SPACE);
}

/* An extra word may be the wrong answer itself, as in "not prime". So unless every case fails, only
 * whole lines count as extra. */
static bool is_right_but_for(const Feedback *feedback, CallSpec call, Value expected, Value actual,
                             unsigned allowed) {
    call.output.ignores_case |= (allowed & BUT_CASE) != 0;
    if (call.output.match != NULL && allowed != BUT_CASE) { /* the pattern decides on the rest */
        return false;
    }
    if ((allowed & BUT_EXTRA_TEXT) != 0) {
        bool fails_all = feedback->outcome->failed == feedback->outcome->answers.count;
        allowed = fails_all || call.tolerance == 0 ? allowed : 0;
        return holds_pieces(&call, expected, actual, fails_all ? next_word : next_line, allowed);
    }
    if (call.tolerance > 0 && (allowed & BUT_WHITE_SPACE) != 0) { /* numbers must stay apart */
        call.output.mode = OUTPUT_WORDS;
        return (allowed & BUT_WHITE_SPACE) == BUT_WHITE_SPACE &&
               !output_difference(&call, expected, actual).differs;
    }
    expected = allowed == BUT_EXTRA_NEWLINE ? with_newline(expected) : expected;
    actual = allowed == BUT_LAST_NEWLINE ? with_newline(actual) : actual;
    return !output_difference(&call, without_allowed_space(expected, allowed),
                              without_allowed_space(actual, allowed))
                .differs;
}

static bool fails_only_by(const Feedback *feedback, size_t index, unsigned allowed) {
    CaseView view = feedback_case(feedback, index);
    const CallSpec *call = view.call;
    Observed observed;
    if (!call->prints || call->property != NULL || !feedback_observed(feedback, index, &observed) ||
        observed.ending != CALL_RETURNED || observed.changed_parameter >= 0) {
        return false;
    }
    size_t printed = printed_position(call);
    for (size_t i = 0; i < call->answer_count; i++) {
        if (i != printed && !case_accepts(&view, i, observed.answers[i])) {
            return false;
        }
    }
    return is_right_but_for(feedback, *call, case_expected(&view, printed),
                            observed.answers[printed], allowed);
}

/* The first case that fails by more than that, or NO_CASE. */
static size_t failure_beyond(const Feedback *feedback, unsigned allowed) {
    const Outcome *outcome = feedback->outcome;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        MemoryMark *mark = memory_mark();
        bool is_beyond = outcome->is_wrong[i] && !fails_only_by(feedback, i, allowed);
        memory_release(mark);
        if (is_beyond) {
            return i;
        }
    }
    return NO_CASE;
}

/* The index in FORMS of the first that covers every failure, or their count. */
static size_t form_of_failures(const Feedback *feedback) {
    size_t form = feedback->outcome->ending == ENDING_FINISHED ? 0 : COUNT_OF(FORMS);
    while (form < COUNT_OF(FORMS) && failure_beyond(feedback, FORMS[form].allowed) != NO_CASE) {
        form++;
    }
    return form;
}

size_t failure_beyond_form(const Feedback *feedback) {
    unsigned allowed = BUT_CASE | BUT_WHITE_SPACE;
    bool is_shown_by_form = fails_only_by(feedback, feedback->outcome->shown, allowed);
    if (!is_shown_by_form || form_of_failures(feedback) < COUNT_OF(FORMS)) {
        return NO_CASE;
    }
    return failure_beyond(feedback, allowed);
}

/* Returns what it has allowed for, or 0 if it has said nothing. One replayed case is no sample. */
static unsigned say_form(Feedback *feedback) {
    size_t form = form_of_failures(feedback);
    if (form == COUNT_OF(FORMS) || feedback->outcome->answers.count < 2) {
        return 0;
    }
    feedback_say(feedback, "%s. Apart from %s, it is right on %s.", FORMS[form].advice,
                 FORMS[form].fault, feedback_all_cases(feedback));
    return FORMS[form].allowed;
}

/* ---- The first difference ---- */

static void say_printed_difference(Feedback *feedback, Value expected, Value actual,
                                   OutputDifference difference) {
    const char *printed = actual.bytes;
    size_t at = difference.actual_at;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < at; i++) {
        line += printed[i] == '\n';
        column = printed[i] == '\n' ? 1 : column + 1;
    }
    const char *where = format("line %zu, character %zu", line, column);
    const char *wanted = (const char *)expected.bytes + difference.expected_at;
    if (actual.size == 0) {
        feedback_say(feedback, "It printed nothing to stdout, where printf writes.");
    } else if (at == actual.size) {
        feedback_say(feedback, "Its output stops at %s, where %s should follow.", where,
                     c_character(*wanted));
    } else if (difference.expected_at == expected.size) {
        feedback_say(feedback, "Its output should end at %s, but goes on with %s.", where,
                     c_character(printed[at]));
    } else {
        feedback_say(feedback, "Its output first differs at %s: %s, which should be %s.", where,
                     c_character(printed[at]), c_character(*wanted));
    }
}

static bool should_fail(const CaseView *view) {
    if (!view->call->is_run) {
        return false;
    }
    int status = (int)integer_at(view->call->result.type, case_expected(view, 0).bytes);
    return status != 0 && status != ANY_STATUS;
}

static void say_printer(Feedback *feedback) {
    Site printer = feedback->evidence->printer;
    if (printer.place.file != NULL) {
        feedback_say(feedback, "This line printed it%s:",
                     printer.callee != NULL ? format(", through %s", printer.callee) : "");
        feedback_point_to(feedback, printer.place);
    }
}

void say_wrong_output(Feedback *feedback, const CaseView *view, Value expected, Value actual) {
    OutputDifference difference = output_difference(view->call, expected, actual);
    unsigned allowed = say_form(feedback);
    if (allowed == BUT_LAST_NEWLINE) {
        return;
    }
    if (!case_has_terminal(view)) {
        say_printed_difference(feedback, expected, actual, difference);
        say_printer(feedback);
        return;
    }
    /* The terminal has shown where. */
    const char *match = view->call->output.match;
    bool lacks_end = difference.actual_at == actual.size;
    if (allowed == 0) {
        feedback->result.cause = lacks_end ? "Its output stops too soon." : "Its output is wrong.";
    }
    if (match != NULL && difference.actual_has_ended) {
        feedback->result.cause = "Its output lacks a part.";
        feedback_say(
            feedback,
            "The grader looks for the missing text, and takes only what fits this pattern: %s",
            printable_line(match));
    } else if (match != NULL && difference.expected_has_ended) {
        feedback_say(
            feedback,
            "That is one answer too many. The grader counts all that fits this pattern: %s",
            printable_line(match));
    } else if (match == NULL) {
        say_unseen_difference(feedback, expected, actual, difference);
    }
    if (expected.size == 0 && should_fail(view)) {
        feedback_say(feedback, "This run should print nothing to stdout, where printf writes. A "
                               "message about an error goes to stderr: fprintf(stderr, ...).");
    }
    feedback_point_to(feedback, feedback->evidence->printer.place);
}
