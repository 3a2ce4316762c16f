/* The pieces that explanations are made of: sentences, source lines, boards and printed text. */
#include "explain/explain.h"

#include <string.h>

enum { LONGEST_LINE = 69, BESIDE_BOARD = 58, MOST_PRINTED_LINES = 8, DRAWN_LINES = 5 };

Story story_begin(const Survey *survey, const Docket *docket, size_t function) {
    const Assignment *assignment = survey->build->assignment;
    int slip = docket->findings[function].slip;
    return (Story){survey,
                   docket,
                   assignment,
                   function,
                   &assignment->functions[function],
                   layout_of(&assignment->functions[function]),
                   docket_cases(docket, function),
                   &survey->facts[function],
                   &docket->findings[function],
                   slip ? assignment->functions[function].slips[slip - 1] : NULL,
                   .place = survey->facts[function].place};
}

const uint8_t *story_answer(const Story *story, size_t index) {
    return docket_answers(story->docket, story->index) + index * story->layout.answer_size;
}

void story_say(Story *story, const char *sentence) {
    story->cause = story->cause ? story->cause : sentence;
    text_add_paragraph(&story->details, "%s", sentence);
}

static const char *shortened(const char *bytes, size_t size) {
    char *text = printable(bytes, size < 4UL * LONGEST_LINE ? size : 4UL * LONGEST_LINE);
    size_t cut = LONGEST_LINE - 3;
    if (strlen(text) <= LONGEST_LINE) {
        return text;
    }
    while ((text[cut] & 0xc0) == 0x80) { /* not inside a character */
        cut--;
    }
    return format("%.*s...", (int)cut, text);
}

/* Blocks stand between empty lines. */
static void begin_block(Story *story) {
    if (story->details.size > 0 && !ends_with(story->details.bytes, "\n\n")) {
        text_add(&story->details, "\n");
    }
}

void story_quote(Story *story, Place place, int column) {
    if (place.file == NULL || place.line == 0) {
        return;
    }
    const Outline *outline = &place.file->outline;
    const char *line = outline->text + outline_offset(outline, place.line, 1);
    size_t start = strspn(line, " \t"), size = strcspn(line, "\n"), mark = (size_t)column - 1;
    bool is_marked = column > 0 && mark >= start && mark <= size;
    start = is_marked && mark - start > LONGEST_LINE - 20 ? mark - 30 : start;
    if (story->quote_end > 0 && story->quote_end == story->details.size) {
        story->details.size--; /* lines quoted one after the other stand together */
    } else {
        begin_block(story);
    }
    text_add(&story->details, "%4d | %s\n", place.line, shortened(line + start, size - start));
    if (is_marked) {
        size_t width = 0;
        for (const char *at = printable(line + start, mark - start); *at; at++) {
            width += (*at & 0xc0) != 0x80;
        }
        text_add(&story->details, "     | %*s^\n", (int)width, "");
    }
    text_add(&story->details, "\n");
    story->quote_end = story->details.size;
}

const char *cases_text(const Story *story) {
    bool is_one_a_board = !story->function->arguments && !story->function->repeats;
    return format("%s %s", with_commas(story->cases.count), is_one_a_board ? "boards" : "calls");
}

const char *call_text(const Story *story, size_t index) {
    const uint8_t *input = story->cases.inputs + index * story->layout.input_size;
    Text call = {0};
    for (size_t i = 0; i < story->layout.parameter_count; i++) {
        const Parameter *parameter = &story->function->parameters[i];
        const Type *type = parameter->type;
        bool is_short =
            !is_buffer(type) || (type->kind == KIND_STRING && type->size <= CELL_COUNT + 1);
        const char *value = is_short && parameter->role != ROLE_OUTPUT
                                ? type->show(input + story->layout.parameters[i].input_at)
                                : parameter->name;
        bool is_null = parameter->role == ROLE_BOARD && story->cases.boards[index] == NO_GRID;
        text_add(&call, "%s%s", i > 0 ? ", " : "", is_null ? "NULL" : value);
    }
    return format("%s(%s)", story->function->name, text_string(&call));
}

/* A ? for each byte of a string that was never written. */
static const char *value_text(const Type *type, const uint8_t *value) {
    char *shown = copy_of((const char *)value, type->size);
    for (size_t i = 0; type->kind == KIND_STRING && i < type->size; i++) {
        shown[i] = (char)(shown[i] == JUNK ? '?' : shown[i]);
    }
    const char *meaning = type->meaning ? type->meaning(value) : NULL;
    return meaning ? format("%-3s   %s", type->show(shown), meaning) : type->show(shown);
}

const char *answer_text(const Story *story, const uint8_t *answer) {
    if (answer[FLAGS_AT] == ANSWER_FELL_OFF) {
        return "no value at all";
    }
    return story->layout.graded ? value_text(story->layout.graded, answer + story->layout.graded_at)
                                : NULL;
}

void story_draw(Story *story, size_t index, const uint8_t *answer) {
    const Layout *layout = &story->layout;
    GridId board = story->cases.boards[index];
    Grid grid = grid_of(board);
    const char *beside[DRAWN_LINES] = {call_text(story, index), "", "", "", ""};
    Strings values = {0};
    if (!story->function->property && answer) {
        strings_add(&values, format("expected  %s",
                                    value_text(layout->graded, story->cases.expected +
                                                                   index * layout->graded_size)));
    }
    if (answer && answer_text(story, answer)) {
        strings_add(&values, format("%-8s  %s", layout->graded_into ? "wrote" : "returned",
                                    answer_text(story, answer)));
    }
    bool fit_beside = board != NO_GRID;
    for (size_t i = 0; i < values.count; i++) {
        fit_beside &= strlen(values.items[i]) <= BESIDE_BOARD;
    }
    for (size_t i = 0; fit_beside && i < values.count; i++) {
        beside[2 + i] = values.items[i];
    }

    begin_block(story);
    if (board == NO_GRID) {
        text_add(&story->details, "%s\n", beside[0]);
    }
    const char *marks = grid_write(&grid, story->assignment->drawn),
               *notation = grid_write(&grid, story->assignment->letters);
    beside[0] = strstr(beside[0], notation) ? beside[0] : format("%-20s  %s", beside[0], notation);
    for (size_t line = 0; board != NO_GRID && line < DRAWN_LINES; line++) {
        const char *row = marks + line / 2 * 3;
        char *text =
            format("%s     %s",
                   line % 2 ? "---+---+---" : format(" %c | %c | %c ", row[0], row[1], row[2]),
                   beside[line]);
        while (ends_with(text, " ")) {
            text[strlen(text) - 1] = '\0';
        }
        text_add(&story->details, "%s\n", text);
    }
    for (size_t i = 0; !fit_beside && i < values.count; i++) {
        text_add(&story->details, "%s%s\n", i == 0 && board != NO_GRID ? "\n" : "",
                 values.items[i]);
    }
    text_add(&story->details, "\n");
}

/* How the case fares otherwise when it is run alone, or NULL. `trial` is the one that gave `alone`.
 */
static const char *difference_alone(const Story *story, size_t index, Trial trial,
                                    const Run *alone) {
    const Finding *finding = story->finding;
    if (story->slip || story->function->property || alone->ending != ENDING_FINISHED ||
        index == 0) {
        return NULL;
    }
    if (finding->verdict == VERDICT_WRONG) {
        bool differs =
            index < finding->returned &&
            memcmp(alone->answers, story_answer(story, index), story->layout.answer_size) != 0;
        return differs ? "gets another answer" : NULL;
    }
    if (finding->ending != ENDING_MISHAP) {
        return NULL;
    }
    trial.pass = finding->pass;
    trial.capture = CAPTURE_NOTHING;
    trial.seconds_per_call = trial.seconds_in_all = 10;
    bool is_clean = trial.pass == PASS_NATIVE ||
                    trial_run(&story->docket->stand, &trial).ending == ENDING_FINISHED;
    return is_clean ? "gives no such error" : NULL;
}

void story_run_alone(Story *story, size_t index) {
    const Finding *finding = story->finding;
    double seconds =
        finding->verdict == VERDICT_TIMEOUT ? 0.02 : story->docket->rubric.seconds_per_call;
    const Slip *slip = finding->slip_is_accepted ? story->slip : NULL;
    Trial trial = {story->index,
                   PASS_NATIVE,
                   finding->stand_ins,
                   slip,
                   story->cases.inputs + index * story->layout.input_size,
                   1,
                   CAPTURE_EVERYTHING,
                   .seconds_per_call = seconds,
                   .seconds_in_all = seconds};
    Run alone = trial_run(&story->docket->stand, &trial);
    const char *difference = difference_alone(story, index, trial, &alone);
    if (difference) {
        story_say(story, format("Run alone, this board %s. So something lasts from one call to the "
                                "next: look for a static or global variable.",
                                difference));
    }
    Text printed = alone.printed;
    if (printed.size == 0) {
        return;
    }
    begin_block(story);
    text_add(&story->details, "It printed:\n");
    const char *at = printed.bytes, *end = at + printed.size;
    for (int lines = 0; at < end && lines < MOST_PRINTED_LINES; lines++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t size = (size_t)((newline ? newline : end) - at);
        text_add(&story->details, size ? "  > %s\n" : "  >%s\n", shortened(at, size));
        at += size + (newline != NULL);
    }
    text_add(&story->details, at < end ? "  (and more)\n\n" : "\n");
}
