/* Finds the cases that `make debug` is asked for, or refuses with the reason. A board needs its
 * function to be named. A line of a table usually tells the function itself. */
#include "workbench/internal.h"

#include <string.h>

static const char *board_of(const AssignmentCases *cases, size_t function, size_t index) {
    return row_text(cases, case_row(cases, function, index)->board);
}

static bool is_same_call(const AssignmentCases *all, size_t function, size_t a, size_t b) {
    CaseView first;
    CaseView second;
    case_view(all, function, a, &first);
    case_view(all, function, b, &second);
    bool is_same = first.call == second.call;
    for (size_t i = 0; is_same && i < first.call->parameter_count; i++) {
        is_same = values_are_identical(first.arguments[i], second.arguments[i]);
    }
    return is_same;
}

/* The repeats of a call follow one another. */
static void choose(ChosenCases *chosen, size_t index) {
    if (chosen->count == 0 ||
        !is_same_call(chosen->cases, chosen->function, chosen->items[chosen->count - 1], index)) {
        LIST_ADD(*chosen, index);
    }
}

const char *selector_of(const ChosenCases *chosen) {
    const AssignmentSpec *assignment = chosen->cases->assignment;
    return format("%s/%s", assignment->name, assignment->functions[chosen->function].name);
}

const char *replay_command(const GraderOptions *options, const ChosenCases *chosen, size_t index) {
    const AssignmentCases *cases = chosen->cases;
    const TableRow *row = case_row(cases, chosen->function, index);
    const char *board = row_text(cases, row->board);
    if (board) {
        return advice_replay_board(&options->advice, selector_of(chosen),
                                   board_name(spec_board_shape(cases->assignment), board));
    }
    return advice_replay_case(&options->advice, selector_of(chosen),
                              format("%s:%u", row_text(cases, row->file), row->line));
}

/* ", as in: " and the command for one of the function's cases. */
static const char *example(const GraderOptions *options, const ChosenCases *chosen) {
    size_t count = chosen->cases->functions[chosen->function].count;
    return count > 0 ? advice_example(replay_command(options, chosen, count / 100)) : "";
}

/* Whether the function takes the board as a number, and that case passes this one. */
static bool has_number(const AssignmentCases *cases, size_t function, size_t index,
                       const char *text) {
    CaseView view;
    case_view(cases, function, index, &view);
    for (size_t i = 0; i < view.call->parameter_count; i++) {
        const ValueSpec *parameter = &view.call->parameters[i];
        if (parameter->passing == BY_VALUE) {
            return equal(value_as_c(parameter, view.arguments[i]), text);
        }
    }
    return false;
}

/* The one board that some function of the assignment is given as that number, or NULL. */
static const char *board_with_number(const AssignmentCases *cases, const char *text) {
    for (size_t function = 0; function < cases->assignment->function_count; function++) {
        Strings boards = {0};
        for (size_t i = 0; i < cases->functions[function].count && boards.count < 2; i++) {
            const char *board = board_of(cases, function, i);
            if (board && has_number(cases, function, i, text) && !strings_contain(&boards, board)) {
                strings_add(&boards, board);
            }
        }
        if (boards.count == 1) {
            return boards.items[0];
        }
    }
    return NULL;
}

/* The boards of the function's cases, each once where its cases follow one another. */
static Strings boards_of(const ChosenCases *chosen) {
    Strings boards = {0};
    for (size_t i = 0; i < chosen->cases->functions[chosen->function].count; i++) {
        const char *board = board_of(chosen->cases, chosen->function, i);
        if (board && (boards.count == 0 || !equal(board, boards.items[boards.count - 1]))) {
            strings_add(&boards, board);
        }
    }
    return boards;
}

static const char *read_board(const GraderOptions *options, const ChosenCases *chosen,
                              const Strings *graded) {
    const AssignmentSpec *assignment = chosen->cases->assignment;
    if (graded->count == 0) {
        refuse("%s is not graded on that board: it takes none. Name one of its cases%s",
               assignment->functions[chosen->function].name, example(options, chosen));
    }
    BoardShape shape = spec_board_shape(assignment);
    const char *known = format("%c%s", FREE_CELL, marks_in(graded));
    const char *board = board_from_name(shape, known, options->board);
    if (board == NULL) {
        board = board_with_number(chosen->cases, options->board);
    }
    if (board == NULL) {
        refuse("\"%s\" is not a board of %s. Write its %zu cells in reading order, with %s for a "
               "free one%s",
               printable_line(options->board), assignment->name, shape.rows * shape.columns,
               board_name(shape, "."), example(options, chosen));
    }
    return board;
}

static _Noreturn void refuse_board(const ChosenCases *chosen, const char *board,
                                   const Strings *graded) {
    const AssignmentSpec *assignment = chosen->cases->assignment;
    BoardShape shape = spec_board_shape(assignment);
    const char *reason = why_not_graded(shape, board, graded);
    if (reason == NULL) {
        reason = format("it is not one of the %s that its tables hold", with_commas(graded->count));
    }
    Strings picture = board_picture(shape, board);
    refuse("%s is not graded on that board: %s.\n\n    %s\n",
           assignment->functions[chosen->function].name, reason,
           strings_joined(&picture, "\n    "));
}

static ChosenCases selected_function(Grader *grader) {
    const GraderOptions *options = grader->options;
    const AssignmentSpec *assignment = options_only_assignment(options);
    FunctionSet selected = assignment ? options->selected[spec_index(assignment)] : 0;
    ChosenCases chosen = {.cases = grader_cases(grader, assignment ? assignment : spec_at(0))};
    bool is_one = set_size(selected) == 1;
    chosen.function = is_one ? (size_t)__builtin_ctzll(selected) : 0;
    const AssignmentSpec *spec = chosen.cases->assignment;
    if (chosen.function == spec_main_index(spec) && main_has_only_parts(chosen.cases)) {
        chosen.function++;
        is_one = false;
    }
    if (!is_one) {
        while (spec->functions[chosen.function].is_given &&
               chosen.function + 1 < spec->function_count) {
            chosen.function++;
        }
        refuse("name one %s to run%s", spec_has_parts(spec) ? "function or part" : "function",
               example(options, &chosen));
    }
    return chosen;
}

ChosenCases choose_by_board(Grader *grader) {
    const GraderOptions *options = grader->options;
    ChosenCases chosen = selected_function(grader);
    Strings graded = boards_of(&chosen);
    chosen.is_any_case = *options->board == '\0' || equal(options->board, "none");
    const char *board = chosen.is_any_case ? NULL : read_board(options, &chosen, &graded);
    for (size_t i = 0; i < chosen.cases->functions[chosen.function].count; i++) {
        const char *cells = board_of(chosen.cases, chosen.function, i);
        if (board == NULL || (cells && equal(cells, board))) {
            choose(&chosen, i);
        }
    }
    if (chosen.count == 0 && board == NULL) {
        refuse("%s has no case to run", selector_of(&chosen));
    }
    if (chosen.count == 0) {
        refuse_board(&chosen, board, &graded);
    }
    return chosen;
}

static ChosenCases cases_on_line(const AssignmentCases *cases, size_t function, const char *file,
                                 long line) {
    ChosenCases chosen = {cases, .function = function};
    for (size_t i = 0; i < cases->functions[function].count; i++) {
        const TableRow *row = case_row(cases, function, i);
        if (row->line == line && equal(row_text(cases, row->file), file)) {
            choose(&chosen, i);
        }
    }
    return chosen;
}

/* The place may be written as the suite cites it, with its folder: "cases/lab3/calls.csv:12". */
ChosenCases choose_by_line(Grader *grader, const Sources *sources) {
    const GraderOptions *options = grader->options;
    const char *place = printable_line(options->case_place);
    const char *colon = strrchr(place, ':');
    long line;
    if (colon == NULL || !parse_number(colon + 1, 1, INT32_MAX, &line)) {
        refuse("\"%s\" is not a case. Write the name of a table and a line, as in calls.csv:12",
               place);
    }
    const char *path = copy_of(place, (size_t)(colon - place));
    const AssignmentSpec *named = spec_named(base_name(folder_of(path)));

    ChosenCases found = {0};
    Strings selectors = {0};
    for (size_t a = 0; a < spec_count(); a++) {
        const AssignmentSpec *assignment = spec_at(a);
        bool is_candidate = sources[a].count > 0 && (named == NULL || named == assignment);
        for (size_t i = 0; is_candidate && i < assignment->function_count; i++) {
            ChosenCases chosen =
                cases_on_line(grader_cases(grader, assignment), i, base_name(path), line);
            if (chosen.count > 0 && (!options->has_selector || set_has(options->selected[a], i))) {
                found = chosen;
                strings_add(&selectors, selector_of(&chosen));
            }
        }
    }
    if (selectors.count == 0) {
        refuse("%s holds no case%s", place, options->has_selector ? " of what is selected" : "");
    }
    if (selectors.count > 1) {
        refuse("%s holds cases of %zu functions. Name one%s", place, selectors.count,
               advice_example(advice_replay_case(&options->advice, selectors.items[0], place)));
    }
    return found;
}
