/* The report that a student reads: a line for each function, the first few failures in full, the
 * total, and what to do next. */
#include "report/internal.h"

#include <string.h>
#include <sys/param.h>

enum { HEADING_WIDTH = 78, MOST_IN_FULL = 3, MOST_NOTES = 4 };

/* The terminal's own numbers for them. */
typedef enum { BOLD = 1, FAINT = 2, RED = 31, GREEN = 32, YELLOW = 33 } Colour;

static int length_of(const char *text) {
    return (int)strlen(text);
}

static const char *paint(const Style *style, Colour colour, const char *text) {
    if (!style->has_colour) {
        return text;
    }
    return format("\033[%dm%s\033[0m", colour, text);
}

static const char *verdict_sign(const Style *style, const FunctionResult *function) {
    if (function->verdict == VERDICT_PASS) {
        return paint(style, GREEN, style->has_unicode ? "✓" : "+");
    }
    if (function->verdict == VERDICT_NOT_STARTED) {
        return paint(style, FAINT, style->has_unicode ? "·" : "-");
    }
    bool loses_all = function->score == 0 && costs_points(function);
    return paint(style, loses_all ? RED : YELLOW, style->has_unicode ? "✗" : "x");
}

static const char *out_of(double score, double max_score) {
    return format("%s/%s", points_text(score), points_text(max_score));
}

void text_add_suggestion(Text *text, int indent, Suggestion suggestion) {
    if (suggestion.command == NULL) {
        return;
    }
    text_add(text, "%*s%s:", indent, "", suggestion.label);
    int room = (int)report_width() - length_of(suggestion.command);
    if (indent + length_of(suggestion.label) + length_of(":  ") <= room) {
        text_add(text, "  %s\n", suggestion.command);
        return;
    }
    int command_indent = indent + 2;
    if (room >= 0 && room < command_indent) {
        command_indent = room;
    }
    text_add(text, "\n%*s%s\n", command_indent, "", suggestion.command);
}

/* How wide the table's two first columns are. */
typedef struct {
    int name;
    int points;
} ColumnWidths;

static const char *points_of(const AssignmentResult *assignment, size_t index) {
    const FunctionResult *function = entry_at(assignment, index);
    if (index >= assignment->functions.count) {
        return format("-%s", points_text(function->max_score));
    }
    return out_of(function->score, function->max_score);
}

static ColumnWidths widths_of(const AssignmentResult *assignment) {
    ColumnWidths widths = {.points = length_of("100/100")};
    for (size_t i = 0; i < entry_count(assignment); i++) {
        widths.name = MAX(widths.name, length_of(entry_at(assignment, i)->name));
        widths.points = MAX(widths.points, length_of(points_of(assignment, i)));
    }
    return widths;
}

/* One row of the table. A long summary goes on in its own column. */
static void add_row(Text *text, const Style *style, const FunctionResult *function,
                    ColumnWidths widths, const char *points) {
    const char *columns = format("%-*s %*s  ", widths.name, function->name, widths.points, points);
    text_add(text, "  %s %s", verdict_sign(style, function), columns);
    int indent = length_of("  x ") + length_of(columns);
    int room = (int)report_width() - indent;
    const char *rest = function->summary;
    while (room > 0 && length_of(rest) > room) {
        const char *space = memrchr(rest, ' ', (size_t)room);
        if (space == NULL) {
            break;
        }
        text_add(text, "%.*s\n%*s", (int)(space - rest), rest, indent, "");
        rest = space + 1;
    }
    text_add(text, "%s\n", rest);
}

static void add_notes(Text *text, const Style *style, const AssignmentResult *assignment) {
    const char *verbose = advice_setting(&style->advice, "VERBOSE=1", "--verbose");
    size_t shown = assignment->notes.count;
    if (shown > MOST_NOTES && !style->shows_all && verbose) {
        shown = MOST_NOTES;
    }
    for (size_t i = 0; i < shown; i++) {
        Text lines = {0};
        text_add_paragraph(&lines, "Note: %s", note_text(&assignment->notes.items[i]));
        text_add_indented(text, "  ", lines.bytes);
    }
    if (shown < assignment->notes.count) {
        text_add(text, "  %s shows the rest of the notes (%zu).\n", verbose,
                 assignment->notes.count - shown);
    }
}

static void add_assignment(Text *text, const Style *style, const AssignmentResult *assignment) {
    ColumnWidths widths = widths_of(assignment);
    const char *heading = format("%-*s %*s", length_of("  x ") + widths.name, assignment->name,
                                 widths.points, out_of(assignment->score, assignment->max_score));
    text_add(text, "%s\n", paint(style, BOLD, heading));
    for (size_t i = 0; i < entry_count(assignment); i++) {
        add_row(text, style, entry_at(assignment, i), widths, points_of(assignment, i));
    }
    add_notes(text, style, assignment);
    text_add(text, "\n");
}

/* The place stands at the right margin, or on the next line if there is no room. */
static void add_heading(Text *text, const Style *style, const FunctionResult *function) {
    text_add(text, "%s %s   %s", verdict_sign(style, function), paint(style, BOLD, function->name),
             function->summary);
    if (function->file) {
        const char *place = place_text(function->file, function->line);
        int used = length_of(format("x %s   %s", function->name, function->summary));
        int gap = MAX(HEADING_WIDTH - used - length_of(place), 2);
        if (used + gap + length_of(place) <= (int)report_width() - 2) {
            text_add(text, "%*s%s", gap, "", place);
        } else {
            text_add(text, "\n    %s", place);
        }
    }
    text_add(text, "\n\n");
}

void text_add_failure(Text *text, const Style *style, const FunctionResult *function) {
    add_heading(text, style, function);
    text_add_indented(text, "    ", function->details);
    if (function->raw && style->shows_raw) {
        text_add(text, "\n    The tool's own report:\n");
        text_add_indented(text, "    | ", function->raw);
    }
    text_add(text, "\n");
}

const char *with_others(const char *details, const Strings *others) {
    Text text = {0};
    text_add(&text, "%s", details);
    if (others->count > 0) {
        text_add_paragraph(&text, "The same goes for %s.", strings_in_words(others));
    }
    return text_string(&text);
}

/* A failure to explain, and the other functions that fail for the very same reason. */
typedef struct {
    Failure failure;
    Strings others;
} Explained;

typedef LIST(Explained) ExplainedFailures;

static void add_failure(Text *text, const Style *style, const Explained *explained) {
    FunctionResult function = *explained->failure.function;
    function.details = with_others(function.details, &explained->others);
    text_add_failure(text, style, &function);
    Suggestions suggestions = suggestions_for(&style->advice, explained->failure);
    FOR_EACH (const Suggestion *suggestion, suggestions) {
        text_add_suggestion(text, 4, *suggestion);
    }
    if (suggestions.count > 0) {
        text_add(text, "\n");
    }
}

static Explained *with_same_details(ExplainedFailures list, Failure failure) {
    FOR_EACH (Explained *earlier, list) {
        if (earlier->failure.assignment == failure.assignment &&
            equal(earlier->failure.function->details, failure.function->details)) {
            return earlier;
        }
    }
    return NULL;
}

/* Those that have something to say. One broken helper or header is explained once. */
static ExplainedFailures failures_to_explain(const Result *result) {
    Failures all = failures_in_order(result);
    ExplainedFailures chosen = {0};
    FOR_EACH (const Failure *failure, all) {
        Explained *same = with_same_details(chosen, *failure);
        if (same) {
            strings_add(&same->others, failure->function->name);
        } else if (*failure->function->details) {
            LIST_ADD(chosen, (Explained){.failure = *failure});
        }
    }
    return chosen;
}

static void add_failures(Text *text, const Style *style, const Result *result) {
    ExplainedFailures failures = failures_to_explain(result);
    size_t most = style->is_brief ? 1 : MOST_IN_FULL;
    /* A reader who can type no command has no other way to see the rest. */
    if (style->shows_all || style->advice.kind == ADVICE_NONE) {
        most = failures.count;
    }
    for (size_t i = 0; i < failures.count && i < most; i++) {
        add_failure(text, style, &failures.items[i]);
    }
    if (failures.count > most) {
        const char *label = format("%zu more not shown. See one with", failures.count - most);
        const char *selector = failure_selector(failures.items[most].failure);
        text_add_suggestion(text, 0, (Suggestion){label, advice_grade(&style->advice, selector)});
        text_add(text, "\n");
    }
}

static void add_warning(Text *text, const Style *style, const char *warning) {
    Text lines = {0};
    text_add_paragraph(&lines, "%s", warning);
    text_add(text, "%s\n", paint(style, YELLOW, lines.bytes));
}

static void add_ending(Text *text, const Style *style, const Result *result) {
    if (!result->is_sandboxed) {
        add_warning(text, style,
                    format("The sandbox is incomplete on this machine: grade only code that you "
                           "trust.%s",
                           doctor_sentence(&style->advice)));
    }
    const char *total = format("Total: %s", out_of(result->score, result->max_score));
    if (!is_full_check(result)) {
        add_warning(text, style, incomplete_warning(&style->advice, result));
        total = format("%s (NOT A FULL CHECK)", total);
    }
    text_add(text, "%s\n", paint(style, BOLD, total));
    text_add_paragraph(text, "Next: %s", next_step(result));
}

char *write_text(const Result *result, const Style *style) {
    /* A reader who typed no command knows the files only by their names in the submission. */
    if (style->advice.kind != ADVICE_NONE) {
        result = result_with_typed_paths(result);
    }
    Text text = {0};
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        add_assignment(&text, style, assignment);
    }
    add_failures(&text, style, result);
    add_ending(&text, style, result);
    return format("%s", for_terminal(style, text.bytes));
}
