/* The message about one function while it is being written: its paragraphs, the lines that it
 * quotes, and the phrases that several kinds of failure share. */
#include "explain/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, MOST_PIECES = 8, MOST_PRINTED_LINES = 8 };

Feedback feedback_begin(const Judgement *judgement, size_t function) {
    const JudgeInput *input = judgement->input;
    Feedback feedback = {.judgement = judgement,
                         .input = input,
                         .cases = input->cases,
                         .analysis = judgement->analysis,
                         .assignment = input->assignment,
                         .index = function,
                         .function = &input->assignment->functions[function],
                         .is_run = input->assignment->calls[function].is_run,
                         .analysed = &judgement->analysis->functions[function],
                         .outcome = &judgement->outcomes[function],
                         .evidence = &judgement->evidence[function]};
    feedback.result.name = feedback.function->name;
    feedback.result.is_part = function > spec_main_index(input->assignment);
    feedback.place = feedback.analysed->place;
    if (feedback.outcome->mistake != NO_MISTAKE) {
        feedback.mistake = feedback.function->mistakes[feedback.outcome->mistake];
    }
    return feedback;
}

FunctionResult feedback_end(Feedback *feedback) {
    char *details = text_string(&feedback->details);
    while (ends_with(details, "\n\n")) {
        details[strlen(details) - 1] = '\0';
    }
    FunctionResult result = feedback->result;
    result.details = details;
    result.file = feedback->place.file != NULL ? feedback->place.file->name : NULL;
    result.line = feedback->place.line;
    return result;
}

void feedback_say(Feedback *feedback, const char *words, ...) {
    va_list arguments;
    va_start(arguments, words);
    char *paragraph;
    int size = vasprintf(&paragraph, words, arguments);
    va_end(arguments);
    if (size < 0) {
        out_of_memory();
    }
    if (feedback->result.cause == NULL) {
        feedback->result.cause = copy_of(paragraph, (size_t)size);
    }
    text_add_paragraph(&feedback->details, "%s", paragraph);
    free(paragraph);
}

const char *with_other_lines(const char *words, const Strings *lines) {
    if (lines->count == 0) {
        return words;
    }
    return format("%s The same goes for line%s %s.", words, lines->count > 1 ? "s" : "",
                  strings_in_words(lines));
}

void feedback_begin_block(Feedback *feedback) {
    if (feedback->details.size > 0 && !ends_with(feedback->details.bytes, "\n\n")) {
        text_add(&feedback->details, "\n");
    }
}

static bool is_for_terminal;

void report_use_terminal_width(void) {
    is_for_terminal = true;
}

size_t report_width(void) {
    struct winsize size = {0};
    if (is_for_terminal) {
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    }
    return MAX(size.ws_col, USUAL_WIDTH);
}

size_t details_width(void) {
    return report_width() - strlen("      ");
}

/* How many bytes of printable text fit that width. */
static size_t size_that_fits(const char *text, size_t width) {
    size_t size = 0;
    for (size_t used = 0; text[size] != '\0';) {
        uint32_t character;
        size_t length = MAX(utf8_decode(text + size, strnlen(text + size, 4), &character), 1);
        used += character < 0x80 ? 1 : MAX(unicode_width(copy_of(text + size, length)), 1);
        if (used > width) {
            break;
        }
        size += length;
    }
    return size;
}

const char *cut_to(const char *line, size_t width) {
    if (line[size_that_fits(line, width)] == '\0') {
        return line;
    }
    return format("%.*s...", (int)size_that_fits(line, width - strlen("...")), line);
}

const char *visible(const char *bytes, size_t size) {
    Text text = {0};
    for (size_t at = 0, part = 0; at < size; at += part + 1) {
        const char *tab = memchr(bytes + at, '\t', size - at);
        part = tab != NULL ? (size_t)(tab - bytes) - at : size - at;
        text_add(&text, "%s%s", printable(bytes + at, part), tab != NULL ? "\\t" : "");
    }
    return text_string(&text);
}

/* For each byte, whether a fold before it would cut a character or string literal. */
static const bool *find_literals(const char *line) {
    bool *is_inside = allocate(strlen(line) + 1);
    for (size_t at = 0; line[at] != '\0'; at++) {
        if (line[at] != '"' && line[at] != '\'') {
            continue;
        }
        size_t end = at + 1;
        while (line[end] != '\0' && line[end] != line[at]) {
            end += line[end] == '\\' && line[end + 1] != '\0' ? 2 : 1;
        }
        if (line[end] != '\0') { /* a lone quote may be an apostrophe in a comment */
            memset(is_inside + at + 1, true, end - at);
            at = end;
        }
    }
    return is_inside;
}

/* The size of the text's first piece. It ends in a space if there is one in its second half, and
 * inside a literal only if that fills the whole piece. Then it leaves room for a backslash. */
static size_t piece_size(const char *text, const bool *is_in_literal, size_t room) {
    size_t size = size_that_fits(text, room);
    for (size_t at = size; text[size] != '\0' && at > size / 2; at--) {
        if (text[at] == ' ' && !is_in_literal[at]) {
            return at + strspn(text + at, " ");
        }
    }
    while (size > 0 && is_in_literal[size]) {
        size--;
    }
    return size > 0 ? size : size_that_fits(text, room - 1);
}

Strings folded_line(const char *rest, const char *mark, size_t room) {
    const bool *is_in_literal = find_literals(rest);

    Strings pieces = {0};
    size_t first = 0;
    do {
        /* A literal goes on as C would splice it, so that each of its spaces shows. */
        const char *indent = pieces.count > 0 && !is_in_literal[0] ? "    " : "";
        size_t size = piece_size(rest, is_in_literal, room - strlen(indent));
        char *piece = format("%s%.*s%s", indent, (int)size, rest, is_in_literal[size] ? "\\" : "");
        trim_blanks(piece);
        strings_add(&pieces, piece);
        if (mark != NULL && mark >= rest && (mark < rest + size || rest[size] == '\0')) {
            size_t width = unicode_width(copy_of(rest, MIN((size_t)(mark - rest), size)));
            strings_add(&pieces, format("%s%*s^", indent, (int)MIN(width, room), ""));
            first = pieces.count > MOST_PIECES ? pieces.count - MOST_PIECES / 2 : 0;
        }
        rest += size;
        is_in_literal += size;
    } while (*rest != '\0');

    Strings shown = first > 0 ? strings_of("...") : (Strings){0};
    for (size_t i = first; i < pieces.count && i <= first + MOST_PIECES; i++) {
        strings_add(&shown, i < first + MOST_PIECES ? pieces.items[i] : "    ...");
    }
    return shown;
}

Strings source_pieces(Place place, int column, size_t room) {
    const Outline *outline = &place.file->outline;
    const char *line = outline->text + outline_offset(outline, place.line, 1);
    size_t start = strspn(line, " \t");
    size_t end = strcspn(line, "\n");
    size_t at = (size_t)column - 1;
    bool is_marked = column > 0 && at >= start && at <= end;
    const char *code = printable(line + start, end - start);
    const char *mark = is_marked ? code + strlen(printable(line + start, at - start)) : NULL;
    return folded_line(code, mark, room);
}

void feedback_quote(Feedback *feedback, Place place, int column) {
    if (place.file == NULL || place.line == 0) {
        return;
    }
    if (has_place(feedback->quoted, place)) {
        feedback_begin_block(feedback);
        return;
    }
    LIST_ADD(feedback->quoted, place);
    if (feedback->quote_end > 0 && feedback->quote_end == feedback->details.size) {
        feedback->details.size--; /* lines quoted one after the other stand together */
    } else {
        feedback_begin_block(feedback);
    }
    Strings pieces = source_pieces(place, column, report_width() - strlen("    1234 | "));
    text_add(&feedback->details, "%4d | %s\n\n", place.line, strings_joined(&pieces, "\n     | "));
    feedback->quote_end = feedback->details.size;
}

void feedback_introduce(Feedback *feedback, const char *words, Place place) {
    if (has_place(feedback->quoted, place)) {
        feedback_say(feedback, "%s (line %d).", words, place.line);
    } else {
        feedback_say(feedback, "%s%s", words, place.file != NULL ? ":" : ".");
    }
    feedback_quote(feedback, place, 0);
}

void feedback_point_to(Feedback *feedback, Place place) {
    feedback_quote(feedback, place, 0);
    if (place.file != NULL) {
        feedback->place = place;
    }
}

void feedback_add_printed(Feedback *feedback) {
    Text printed = feedback->evidence->printed;
    size_t shown = feedback->outcome->shown;
    if (printed.size == 0 || shown == NO_CASE) {
        return;
    }
    CaseView view = feedback_case(feedback, shown);
    if (case_has_terminal(&view)) { /* which shows it */
        return;
    }
    feedback_begin_block(feedback);
    text_add(&feedback->details, "It printed:\n");
    const char *at = printed.bytes;
    const char *end = at + printed.size;
    for (int lines = 0; at < end && lines < MOST_PRINTED_LINES; lines++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t size = (size_t)((newline != NULL ? newline : end) - at);
        const char *line = visible(at, MIN(size, 4 * details_width()));
        text_add(&feedback->details, "  >%s%s\n", size > 0 ? " " : "",
                 cut_to(line, details_width() - strlen("  >  ")));
        at += size + (newline != NULL);
    }
    text_add(&feedback->details, "%s\n", at < end ? "  (and more)\n" : "");
}

const char *feedback_code_name(const Feedback *feedback) {
    return feedback->is_run ? "main" : feedback->result.name;
}

const char *feedback_case_count(const Feedback *feedback) {
    const AssignmentCases *all = feedback->cases;
    const FunctionCases *cases = &all->functions[feedback->index];
    bool is_one_for_each_board = cases->count > 0;
    for (size_t i = 0; i < cases->count && is_one_for_each_board; i++) {
        uint32_t row = cases->items[i].row;
        bool shares_its_row = i > 0 && cases->items[i - 1].row == row;
        is_one_for_each_board = all->rows.items[row].board != NULL_VALUE_ID && !shares_its_row;
    }
    const char *noun = is_one_for_each_board ? "board" : "call";
    return format("%s %s%s", with_commas(cases->count), feedback->is_run ? "run" : noun,
                  cases->count == 1 ? "" : "s");
}

const char *feedback_all_cases(const Feedback *feedback) {
    const char *counted = feedback_case_count(feedback);
    switch (case_count(feedback->input, feedback->index)) {
    case 1: return format("its one%s", strchr(counted, ' '));
    case 2: return format("both%s", strchr(counted, ' '));
    default: return format("all %s", counted);
    }
}

void feedback_say_reads_input(Feedback *feedback) {
    feedback_say(feedback, "It reads from the keyboard, so a program that calls it would wait for "
                           "someone to type. Its input comes in its parameters.");
    feedback_point_to(feedback, feedback->analysed->input_call.place);
}
