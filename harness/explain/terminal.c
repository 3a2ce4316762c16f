/* Shows a case that has input or files as a terminal would: the files, the command, and what is
 * printed and typed, up to the first line that is wrong. */
#include "explain/internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { REMARK_COLUMN = 32, LABEL_WIDTH = 10, LONGEST_CONTEXT = 36 };
enum { MOST_LINES = 12, MOST_FILES_SHOWN = 3, MOST_LINES_OF_A_FILE = 6 };

/* ---- Lines ---- */

static bool is_inside_a_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* `remark` may be "". One that does not fit beside the line goes below it. */
static const char *with_remark(const char *line, const char *remark) {
    line = cut_to(line, details_width());
    size_t width = unicode_width(line);
    size_t column = MAX(width + 2, REMARK_COLUMN);
    if (remark[0] == '\0') {
        return line;
    }
    if (column + unicode_width(remark) > details_width()) {
        return format("%s\n%*s", line, (int)details_width(), remark);
    }
    return format("%s%*s%s", line, (int)(column - width), "", remark);
}

static size_t start_of_line(Value text, size_t at) {
    const char *newline = memrchr(text.bytes, '\n', at);
    return newline != NULL ? (size_t)(newline - (const char *)text.bytes) + 1 : 0;
}

static size_t end_of_line(Value text, size_t at) {
    const char *newline = memchr((const char *)text.bytes + at, '\n', text.size - at);
    return newline != NULL ? (size_t)(newline - (const char *)text.bytes) : text.size;
}

/* ---- The screen ---- */

typedef struct {
    Text text;
    const char *remark;
    size_t typed; /* bytes of the input that are on it */
    size_t spare; /* bytes at its start that may give way to its end */
} ScreenLine;

typedef struct {
    LIST(ScreenLine); /* the last one is unfinished */
    size_t printed;   /* how much of the output is on it */
    bool has_prompts; /* so a line may start with one, and its end tells more */
} Screen;

static ScreenLine *last_line(Screen *screen) {
    return &screen->items[screen->count - 1];
}

static void start_line(Screen *screen) {
    LIST_ADD(*screen, (ScreenLine){.remark = ""});
}

static void put(Screen *screen, Value text, const char *remark, bool is_typed) {
    size_t most_kept = 4 * details_width(); /* bytes of a line */
    for (size_t at = 0; at < text.size; at = end_of_line(text, at) + 1) {
        ScreenLine *line = last_line(screen);
        size_t end = end_of_line(text, at);
        text_add_bytes(&line->text, (const char *)text.bytes + at, MIN(end - at, most_kept));
        line->remark = remark[0] != '\0' ? remark : line->remark;
        bool is_spare = screen->has_prompts && line->remark[0] == '\0' && end - at <= most_kept;
        line->spare = is_spare ? line->text.size : line->spare;
        line->typed += is_typed ? MIN(end + 1, text.size) - at : 0;
        if (end < text.size) {
            start_line(screen);
        }
    }
}

static void finish_line(Screen *screen) {
    if (last_line(screen)->text.size > 0) {
        start_line(screen);
    }
}

static void put_output(Screen *screen, Value output, size_t end) {
    put(screen, (Value){(const char *)output.bytes + screen->printed, end - screen->printed}, "",
        false);
    screen->printed = end;
}

static void put_event(Screen *screen, const TerminalEvent *event) {
    switch (event->kind) {
    case EVENT_TYPED: put(screen, event->text, "<- typed", true); break;
    case EVENT_PROMPT: put(screen, event->text, "", false); break;
    case EVENT_ERROR_OUTPUT: put(screen, event->text, "<- to stderr", false); break;
    case EVENT_MISSING_FILE: break;
    case EVENT_END_OF_INPUT:
        if (last_line(screen)->typed > 0) {
            start_line(screen);
        }
        last_line(screen)->remark = "<- the input ends here";
        start_line(screen);
        break;
    }
}

/* The screen just before the byte at `end` is printed, without the part of that byte's own line
 * that no event divides from it. With `is_whole`, it has that part too. */
static Screen screen_of(Value output, TerminalEvents events, size_t end, bool is_whole) {
    Screen screen = {.has_prompts = events.count > 0};
    start_line(&screen);
    FOR_EACH (const TerminalEvent *event, events) {
        if (event->at <= end) {
            put_output(&screen, output, event->at);
            put_event(&screen, event);
        }
    }
    put_output(&screen, output, is_whole ? end : MAX(start_of_line(output, end), screen.printed));
    finish_line(&screen);
    screen.count--;
    return screen;
}

static void add_left_out(Feedback *feedback, size_t count, const char *which) {
    if (count > 0) {
        text_add(&feedback->details, "(%s %s lines)\n", with_commas(count), which);
    }
}

/* A long line loses its first words, to leave room for its end and for the remark. */
static const char *text_in_view(ScreenLine *line) {
    const char *bytes = text_string(&line->text);
    size_t room =
        line->remark[0] != '\0' ? details_width() - strlen(line->remark) - 2 : details_width();
    const char *text = visible(bytes, line->text.size);
    for (size_t at = strlen("...") + 1; at < line->spare && unicode_width(text) > room; at++) {
        if (bytes[at - 1] == ' ') {
            text = format("...%s", visible(bytes + at, line->text.size - at));
        }
    }
    return text;
}

/* Adds `most` lines from `first` on, and a single one that would be left out before or after them.
 * Returns how many bytes of the input they show. */
static size_t add_screen(Feedback *feedback, Screen screen, size_t first, size_t most) {
    size_t end = first + most + 1 < screen.count ? first + most : screen.count;
    first = first > 1 ? first : 0;
    size_t typed = 0;
    add_left_out(feedback, first, "earlier");
    for (ScreenLine *line = screen.items + first; line < screen.items + end; line++) {
        const char *text = text_in_view(line);
        text_add(&feedback->details, "%s\n", with_remark(text, line->remark));
        typed += unicode_width(text) <= details_width() ? line->typed : 0;
    }
    add_left_out(feedback, screen.count - end, "more");
    return typed;
}

static size_t add_end_of_screen(Feedback *feedback, Screen screen) {
    return add_screen(feedback, screen, screen.count - MIN(screen.count, MOST_LINES), MOST_LINES);
}

/* ---- A difference ---- */

/* The line that holds `at`, from `start` on. */
static const char *line_from(Value text, size_t start, size_t at) {
    if (start == text.size) {
        return "(no more)";
    }
    size_t size = MIN(end_of_line(text, at) - start, 4 * details_width());
    return size > 0 ? visible((const char *)text.bytes + start, size) : "(an empty line)";
}

/* The same as C writes it, for a report that draws no terminal. */
static const char *line_as_answer(Value text, size_t start, size_t at) {
    size_t size = MIN(end_of_line(text, at) + 1, text.size) - start;
    if (size == 0) {
        return "the end of the text";
    }
    return cut_to(c_string((const char *)text.bytes + start, MIN(size, details_width())),
                  details_width());
}

/* Moves the start of a long line on, so that the difference stays in view. */
static size_t start_in_view(Value text, size_t start, size_t at) {
    size_t in_view = at - MIN(at - start, LONGEST_CONTEXT);
    const char *bytes = text.bytes;
    while (in_view < at &&
           (is_inside_a_character(bytes[in_view]) ||
            unicode_width(visible(bytes + in_view, at - in_view)) > LONGEST_CONTEXT)) {
        in_view++;
    }
    return in_view;
}

/* The two lines that differ. `on_screen` bytes of the actual text are shown already. */
static void add_difference(Feedback *feedback, Value expected, Value actual,
                           OutputDifference difference, size_t on_screen, const char *verb,
                           const char *remark) {
    const char *wanted = expected.bytes;
    const char *found = actual.bytes;
    size_t wanted_start = difference.expected_has_ended
                              ? expected.size
                              : start_of_line(expected, difference.expected_at);
    size_t found_start = MAX(start_of_line(actual, difference.actual_at), on_screen);

    /* Both start at the same text, if they can: what comes before it does not count. */
    size_t context = difference.actual_at - found_start;
    if (wanted_start + context <= difference.expected_at &&
        strncasecmp(wanted + difference.expected_at - context, found + found_start, context) == 0) {
        wanted_start = difference.expected_at - context;
    }
    size_t wanted_view = start_in_view(expected, wanted_start, difference.expected_at);
    size_t found_view = start_in_view(actual, found_start, difference.actual_at);
    const char *dots = found_view > found_start ? "..." : "";
    const char *first = format("expected  %s%s", wanted_view > wanted_start ? "..." : "",
                               line_from(expected, wanted_view, difference.expected_at));
    const char *second =
        format("%-8s  %s%s", verb, dots, line_from(actual, found_view, difference.actual_at));
    text_add(&feedback->details, "%s\n", with_remark(first, ""));
    feedback->result.expected = line_as_answer(expected, wanted_view, difference.expected_at);
    feedback->result.returned = line_as_answer(actual, found_view, difference.actual_at);

    size_t column = unicode_width(visible(found + found_view, difference.actual_at - found_view));
    if (column == 0) {
        text_add(&feedback->details, "%s\n", with_remark(second, remark));
        return;
    }
    const char *mark = format("%*s^", (int)(LABEL_WIDTH + strlen(dots) + column), "");
    text_add(&feedback->details, "%s\n%s\n", with_remark(second, ""), with_remark(mark, remark));
}

/* The output may well hold other text in its place, so no line of it is marked. */
static void add_missing_match(Feedback *feedback, Value expected, size_t at) {
    const char *line = format("missing   %s", line_from(expected, at, at));
    text_add(&feedback->details, "%s\n", with_remark(line, ""));
    feedback->result.expected = line_as_answer(expected, at, at);
    feedback->result.returned = "nothing like it";
}

/* ---- Files ---- */

static bool is_text(Value content) {
    return memchr(content.bytes, '\0', content.size) == NULL;
}

static void add_file(Feedback *feedback, const char *name, Value content) {
    text_add(&feedback->details, "%s\n",
             cut_to(format("$ cat %s", printable_line(name)), details_width()));
    if (is_text(content)) {
        Screen screen = screen_of(content, (TerminalEvents){0}, content.size, true);
        add_screen(feedback, screen, 0, MOST_LINES_OF_A_FILE);
    } else {
        text_add(&feedback->details, "(%s bytes that are no text)\n", with_commas(content.size));
    }
}

static bool is_named_in(const char *text, const char *name) {
    return text != NULL && strstr(text, name) != NULL;
}

void feedback_show_files(Feedback *feedback, const CaseView *view) {
    Value lists[] = {case_own_files(view), cases_shared_files(view->all)};
    Strings names = {0};
    const char *name;
    Value content;
    for (size_t i = 0; i < COUNT_OF(lists) && view->call->has_files; i++) {
        while (files_next(&lists[i], &name, &content)) {
            bool is_named =
                is_named_in(call_shown(view), name) || is_named_in(case_input(view), name);
            if (i == 0 || is_named) {
                strings_add_once(&names, name);
            }
        }
    }
    for (size_t i = 0; i < names.count && i < MOST_FILES_SHOWN; i++) {
        case_supplies(view, names.items[i], &content);
        add_file(feedback, names.items[i], content);
    }
    if (names.count > MOST_FILES_SHOWN) {
        text_add(&feedback->details, "(and %zu more files)\n", names.count - MOST_FILES_SHOWN);
    }
}

static void say_file_difference(Feedback *feedback, const char *name, Value wanted, Value found) {
    OutputDifference difference = output_difference(&(CallSpec){0}, wanted, found);
    if (!is_text(wanted)) {
        feedback_say(feedback, "The file %s is wrong from its byte %s on, counted from 0.", name,
                     with_commas(difference.actual_at));
        if (found.size < wanted.size) {
            feedback_say(feedback, "Its size is %s, and should be %s.", with_commas(found.size),
                         with_commas(wanted.size));
        } else if (found.size > wanted.size) { /* the probe may have cut it */
            feedback_say(feedback, "It is longer than it should be: the right size is %s.",
                         with_commas(wanted.size));
        }
        return;
    }
    feedback_say(feedback, "The file %s is wrong.", name);
    Screen screen = screen_of(found, (TerminalEvents){0}, difference.actual_at, false);
    text_add(&feedback->details, "\n$ cat %s\n", name);
    add_end_of_screen(feedback, screen);
    add_difference(feedback, wanted, found, difference, 0, "found", "");
    text_add(&feedback->details, "\n");
    say_unseen_difference(feedback, wanted, found, difference);
}

/* A file that the reference does not write costs nothing, but may be the missing one. */
static void say_other_new_file(Feedback *feedback, const CaseView *view, Value expected,
                               Value actual) {
    const char *name;
    Value content;
    while (files_next(&actual, &name, &content)) {
        if (!files_find(expected, name, &content) && !case_supplies(view, name, &content)) {
            feedback_say(feedback, "It makes one called %s, which is not asked for.",
                         cut_to(c_string(name, strlen(name)), details_width()));
            return;
        }
    }
}

void say_wrong_file(Feedback *feedback, const CaseView *view, Value actual) {
    const char *path = case_wrong_file(view, actual);
    const char *name = printable_line(path);
    Value supplied;
    Value wanted;
    Value found;
    case_supplies(view, path, &supplied);
    Value expected = case_expected(view, view->call->answer_count - 1);
    bool must_change = files_find(expected, path, &wanted);
    bool has_changed = files_find(actual, path, &found);
    feedback->result.expected = NULL; /* they would show answers that may well be right */
    feedback->result.returned = NULL;
    if (!must_change && found.bytes != NULL && found.size == 0) {
        feedback_say(feedback,
                     "It empties the file %s, which must stay as it was. Opening a file with \"w\" "
                     "does that at once.",
                     name);
    } else if (!must_change) {
        feedback_say(feedback, "It %s the file %s, which must stay as it was.",
                     found.bytes != NULL ? "changes" : "removes", name);
    } else if (wanted.bytes == NULL) {
        feedback_say(feedback, "It should remove the file %s, which is still there.", name);
    } else if (!has_changed && supplied.bytes != NULL) {
        feedback_say(feedback, "It should change the file %s, which is as it was.", name);
    } else if (found.bytes == NULL) {
        feedback_say(feedback, "It should leave a file called %s, and there is none.", name);
        say_other_new_file(feedback, view, expected, actual);
    } else {
        say_file_difference(feedback, name, wanted, found);
    }
}

/* ---- The whole case ---- */

void say_unseen_difference(Feedback *feedback, Value expected, Value actual,
                           OutputDifference difference) {
    const char *wanted = (const char *)expected.bytes + difference.expected_at;
    const char *found = (const char *)actual.bytes + difference.actual_at;
    bool has_wanted = difference.expected_at < expected.size;
    bool has_found = difference.actual_at < actual.size;
    bool is_seen = !(has_wanted && isspace((unsigned char)*wanted)) &&
                   !(has_found && isspace((unsigned char)*found));
    if (has_wanted && has_found && *wanted == *found) { /* a number, or a blank that ends a line */
        return;
    }
    if (has_wanted && has_found && (!is_seen || tolower(*wanted) == tolower(*found))) {
        feedback_say(feedback, "It has %s where %s should be.", c_character(*found),
                     c_character(*wanted));
    } else if (!is_seen && has_wanted) {
        feedback_say(feedback, "It stops where %s should follow.", c_character(*wanted));
    } else if (!is_seen) {
        feedback_say(feedback, "It goes on with %s where it should stop.", c_character(*found));
    }
}

static const char *printer_remark(const Feedback *feedback) {
    Site site = feedback->evidence->printer;
    if (site.place.file == NULL) {
        return "";
    }
    const char *line = format("line %d", site.place.line);
    if (site.place.file != feedback->analysed->place.file) {
        line = format("%s of %s", line, base_name(site.place.file->name));
    }
    return site.callee != NULL ? format("%s printed this, through %s", line, site.callee)
                               : format("%s printed this", line);
}

void feedback_show_terminal(Feedback *feedback, const CaseView *view, const Observed *observed) {
    const CallSpec *call = view->call;
    const FailureEvidence *evidence = feedback->evidence;
    Value output = {evidence->printed.size > 0 ? evidence->printed.bytes : "",
                    evidence->printed.size};
    TerminalEvents events = evidence->events;
    const char *remark = printer_remark(feedback);
    Value expected = {0};
    OutputDifference difference = {0};
    if (observed != NULL && call->prints && call->property == NULL) {
        Value graded = observed->answers[printed_position(call)];
        if (!values_are_identical(graded, output)) { /* run alone, it printed something else */
            output = graded;
            events = (TerminalEvents){0};
            remark = "";
        }
        expected = case_expected(view, printed_position(call));
        difference = output_difference(call, expected, output);
    }

    size_t typed = 0;
    if (difference.differs) {
        Screen screen =
            screen_of(output, events, difference.actual_at, difference.actual_has_ended);
        typed = add_end_of_screen(feedback, screen);
        if (difference.actual_has_ended && call->output.match != NULL) {
            add_missing_match(feedback, expected, difference.expected_at);
        } else {
            add_difference(feedback, expected, output, difference, screen.printed, "printed",
                           remark);
        }
    } else if (feedback->outcome->verdict == VERDICT_TIMEOUT) {
        /* How much more it printed is a matter of time. */
        Screen screen = screen_of(output, events, MIN(output.size, BUFSIZ), true);
        bool goes_on = screen.count > MOST_LINES;
        screen.count = MIN(screen.count, MOST_LINES);
        typed = add_screen(feedback, screen, 0, MOST_LINES);
        text_add(&feedback->details, "%s", goes_on ? "(and so on)\n" : "");
    } else {
        typed = add_end_of_screen(feedback, screen_of(output, events, output.size, true));
    }

    const char *input = case_input(view);
    if (input != NULL && typed < strlen(input)) {
        const char *literal = c_string(input, strnlen(input, details_width()));
        text_add(&feedback->details, "%s\n",
                 cut_to(format("(the whole input: %s)", literal), details_width()));
    }
}
