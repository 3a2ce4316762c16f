/* The report that a student reads: a line for each function, the first few failures in full, the
 * total, and what to do next. */
#include "report/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 80, MOST_IN_FULL = 3, MOST_NOTES = 4 };

typedef enum { BOLD = 1, FAINT = 2, RED = 31, GREEN = 32, YELLOW = 33 } Colour;

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

Style terminal_style(void) {
    const char *locale = getenv(is_set("LC_ALL")     ? "LC_ALL"
                                : is_set("LC_CTYPE") ? "LC_CTYPE"
                                                     : "LANG");
    const char *terminal = getenv("TERM");
    return (Style){
        .has_colour =
            isatty(STDOUT_FILENO) && !is_set("NO_COLOR") && !(terminal && equal(terminal, "dumb")),
        .has_unicode = locale && (strcasestr(locale, "utf-8") || strcasestr(locale, "utf8")),
    };
}

char *in_ascii(const char *text) {
    Text ascii = {0};
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        uint32_t character;
        length = utf8_decode(text, left, &character);
        length = length ? length : 1;
        text_add(&ascii, character < 0x80 ? "%c" : "<U+%04X>", character);
    }
    return text_string(&ascii);
}

static const char *paint(const Style *style, Colour colour, const char *text) {
    return style->has_colour ? format("\033[%dm%s\033[0m", colour, text) : text;
}

static const char *sign_of(const Style *style, const FunctionResult *function) {
    if (function->verdict == VERDICT_PASS) {
        return paint(style, GREEN, style->has_unicode ? "✓" : "+");
    }
    if (function->verdict == VERDICT_NOT_STARTED) {
        return paint(style, FAINT, style->has_unicode ? "·" : "-");
    }
    return paint(style, function->score > 0 ? YELLOW : RED, style->has_unicode ? "✗" : "x");
}

static const char *out_of(double score, double max_score) {
    return format("%s/%s", points_text(score), points_text(max_score));
}

static void add_line(Text *text, const Style *style, const FunctionResult *function, int name_width,
                     const char *points) {
    int indent = 4 + name_width + 10, room = WIDTH - indent;
    text_add(text, "  %s %-*s %7s  ", sign_of(style, function), name_width, function->name, points);
    const char *rest = function->summary;
    while ((int)strlen(rest) > room) {
        const char *space = memrchr(rest, ' ', (size_t)room);
        if (space == NULL) {
            break;
        }
        text_add(text, "%.*s\n%*s", (int)(space - rest), rest, indent, "");
        rest = space + 1;
    }
    text_add(text, "%s\n", rest);
}

static void add_assignment(Text *text, const Style *style, const AssignmentResult *assignment) {
    int width = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        int length = (int)strlen(assignment->functions[i].name);
        width = length > width ? length : width;
    }
    text_add(text, "%s\n",
             paint(style, BOLD,
                   format("%-*s %7s", width + 4, assignment->name,
                          out_of(assignment->score, assignment->max_score))));
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionResult *function = &assignment->functions[i];
        add_line(text, style, function, width, out_of(function->score, function->max_score));
    }
    for (size_t i = 0; i < assignment->deduction_count; i++) {
        const FunctionResult *given = &assignment->deductions[i];
        add_line(text, style, given, width, format("-%s", points_text(given->max_score)));
    }
    for (size_t i = 0; i < assignment->note_count && (i < MOST_NOTES || style->shows_all); i++) {
        Text note = {0};
        text_add_paragraph(&note, "Note: %s", note_text(&assignment->notes[i]));
        text_add_indented(text, "  ", note.bytes);
    }
    if (assignment->note_count > MOST_NOTES && !style->shows_all) {
        text_add(text, "  VERBOSE=1 shows the rest of the notes (%zu).\n",
                 assignment->note_count - MOST_NOTES);
    }
    text_add(text, "\n");
}

static void add_failure(Text *text, const Style *style, const FunctionResult *function) {
    const char *place = function->file ? place_text(function->file, function->line) : "";
    int used = (int)(2 + strlen(function->name) + 3 + strlen(function->summary));
    int gap = WIDTH - 2 - used - (int)strlen(place);
    text_add(text, "%s %s   %s", sign_of(style, function), paint(style, BOLD, function->name),
             function->summary);
    if (*place) {
        text_add(text, gap < 2 ? "\n%*s%s" : "%*s%s", gap < 2 ? 4 : gap, "", place);
    }
    text_add(text, "\n\n");
    text_add_indented(text, "    ", function->details);
    if (function->replay) {
        const char *command =
            format("%s%s", function->replay, style->replay_end ? style->replay_end : "");
        text_add(text, "\n    Run this one board:%s%s\n",
                 strlen(command) > WIDTH - 25 ? "\n      " : "  ", command);
    }
    if (function->raw && style->shows_raw) {
        text_add(text, "\n    The tool's own report:\n");
        text_add_indented(text, "    | ", function->raw);
    }
    text_add(text, "\n");
}

static void add_failures(Text *text, const Style *style, const Result *result) {
    size_t count, shown = 0, left_out = 0;
    const Failure *failures = failures_in_order(result, &count), *first_left_out = NULL;
    Strings said = {0}; /* one broken helper or header is explained once */
    for (const Failure *failure = failures; failure && failure < failures + count; failure++) {
        const FunctionResult *function = failure->function;
        bool is_repeat =
            function->verdict == VERDICT_COMPILE_ERROR && strings_contain(&said, function->details);
        if (*function->details == '\0' || is_repeat) {
            continue;
        }
        strings_add(&said, function->details);
        if (shown++ < (style->is_brief ? 1 : MOST_IN_FULL) || style->shows_all) {
            add_failure(text, style, function);
        } else if (left_out++ == 0) {
            first_left_out = failure;
        }
    }
    if (first_left_out) {
        text_add(text, "%zu more not shown. See one with:  make grade ONLY=%s/%s\n\n", left_out,
                 first_left_out->assignment->name, first_left_out->function->name);
    }
}

static void add_warning(Text *text, const Style *style, const char *warning) {
    Text lines = {0};
    text_add_paragraph(&lines, "%s", warning);
    text_add(text, "%s\n", paint(style, YELLOW, lines.bytes));
}

char *write_text(const Result *result, const Style *style) {
    Text text = {0};
    for (size_t i = 0; i < result->assignment_count; i++) {
        add_assignment(&text, style, &result->assignments[i]);
    }
    add_failures(&text, style, result);
    if (!result->is_sandboxed) {
        add_warning(&text, style,
                    "The sandbox is incomplete on this machine: grade only code that "
                    "you trust. tttgrade --doctor says what is missing.");
    }
    const char *warning = incomplete_warning(result);
    if (warning) {
        add_warning(&text, style, warning);
    }
    text_add(&text, "%s\n",
             paint(style, BOLD,
                   format("Total: %s%s", out_of(result->score, result->max_score),
                          warning ? " (NOT A FULL CHECK)" : "")));
    text_add_paragraph(&text, "Next: %s", next_step(result));
    return style->has_unicode ? text.bytes : in_ascii(text.bytes);
}
