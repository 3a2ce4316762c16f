/* The message about one function while it is being written: its paragraphs, the lines that it
 * quotes, and the phrases that several kinds of failure share. */
#include "explain/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_LINE = 69, MOST_PRINTED_LINES = 8 };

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

void feedback_begin_block(Feedback *feedback) {
    if (feedback->details.size > 0 && !ends_with(feedback->details.bytes, "\n\n")) {
        text_add(&feedback->details, "\n");
    }
}

static bool is_inside_a_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* One printable line that fits the report. */
static const char *shortened(const char *bytes, size_t size) {
    char *text = printable(bytes, MIN(size, 4UL * LONGEST_LINE));
    if (strlen(text) <= LONGEST_LINE) {
        return text;
    }
    size_t cut = LONGEST_LINE - strlen("...");
    while (is_inside_a_character(text[cut])) {
        cut--;
    }
    return format("%.*s...", (int)cut, text);
}

void feedback_quote(Feedback *feedback, Place place, int column) {
    if (place.file == NULL || place.line == 0) {
        return;
    }
    const Outline *outline = &place.file->outline;
    const char *line = outline->text + outline_offset(outline, place.line, 1);
    size_t start = strspn(line, " \t");
    size_t end = strcspn(line, "\n");
    size_t mark = (size_t)column - 1;
    bool is_marked = column > 0 && mark >= start && mark <= end;
    if (is_marked && mark - start > LONGEST_LINE - 20) { /* keep the mark in view */
        start = mark - 30;
    }

    if (feedback->quote_end > 0 && feedback->quote_end == feedback->details.size) {
        feedback->details.size--; /* lines quoted one after the other stand together */
    } else {
        feedback_begin_block(feedback);
    }
    text_add(&feedback->details, "%4d | %s\n", place.line, shortened(line + start, end - start));
    if (is_marked) {
        size_t width = unicode_width(printable(line + start, mark - start));
        text_add(&feedback->details, "     | %*s^\n", (int)width, "");
    }
    text_add(&feedback->details, "\n");
    feedback->quote_end = feedback->details.size;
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
        text_add(&feedback->details, "  >%s%s\n", size > 0 ? " " : "", shortened(at, size));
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
