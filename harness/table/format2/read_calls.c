/* Reads the files that have a row for each call: calls.csv, hidden.csv and examples.csv. */
#include "table/format2/read.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static FunctionCases *cases_of(const Format2Reader *format2, const CallSpec *call) {
    return &format2->reader->all->functions[call->function];
}

const char *format2_add_cell(Format2Reader *format2, size_t call, uint32_t row,
                             const ValueId *arguments, const char *cell) {
    const CallSpec *spec = &format2->reader->assignment->calls[call];
    FunctionCases *cases = cases_of(format2, spec);
    Value values[MOST_PARAMETERS];
    cell_arguments_of(spec, &cases->arguments, arguments, values);
    for (size_t i = 0; i < spec->parameter_count; i++) {
        /* The other arguments were checked when they were read. */
        if (spec->parameters[i].length_in != NULL) {
            const char *misfit = argument_misfit(spec, i, values[i], values);
            if (misfit != NULL) {
                return misfit;
            }
        }
    }
    if (spec->property != NULL) {
        size_t times;
        return reader_add_repeats(format2->reader, call, row, arguments, cell, &times);
    }
    RightAnswers *answers = &format2->answers;
    const char *error =
        cell_read_answers(&format2->scanner, cell, spec, values, &cases->answers, answers);
    if (error != NULL) {
        return error;
    }
    return reader_add_case(format2->reader, call, row, arguments, answers->ids, answers->count);
}

/* Reads every argument from the cell. */
static const char *read_arguments(Format2Reader *format2, const CallSpec *call, const char *cell,
                                  ValueId *ids) {
    scanner_start(&format2->scanner, cell, call->parameter_count == 1);
    for (size_t i = 0; i < call->parameter_count; i++) {
        const char *error = cell_read_argument(&format2->scanner, call, i,
                                               &cases_of(format2, call)->arguments, &ids[i]);
        if (error != NULL) {
            return error;
        }
    }
    return cell_end_arguments(&format2->scanner, call);
}

/* ---- An example that gives a board, and not the arguments that follow from it ---- */

static const char *next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

static void index_the_boards(BoardInputs *inputs) {
    const char *end = inputs->cells.bytes + inputs->cells.size;
    const char *cell = inputs->cells.bytes;
    while (cell < end) {
        bool is_new = map_add(&inputs->boards, cell) == inputs->rows.count;
        cell = next_cell(cell);
        if (is_new) {
            LIST_ADD(inputs->rows, cell);
        }
        for (size_t i = 0; i < inputs->count; i++) {
            cell = next_cell(cell);
        }
    }
}

/* The first input cell of the board's row in boards.csv, or NULL if it has no row. */
static const char *inputs_of_board(BoardInputs *inputs, const char *board) {
    if (inputs->cells.size == 0) {
        return NULL;
    }
    if (inputs->rows.count == 0) {
        index_the_boards(inputs);
    }
    uint32_t number = map_add(&inputs->boards, board);
    if (number == inputs->rows.count) {
        LIST_ADD(inputs->rows, NULL);
    }
    return inputs->rows.items[number];
}

/* Gives a board that boards.csv lacks the letter case in which boards.csv has it, if there is one.
 */
static void match_letter_case(BoardInputs *inputs, char *board) {
    int (*const CONVERSIONS[])(int) = {tolower, toupper};
    char converted[BOARD_ROOM];
    size_t size = strlen(board) + 1;
    for (size_t i = 0; i < COUNT_OF(CONVERSIONS) && inputs_of_board(inputs, board) == NULL; i++) {
        for (size_t at = 0; at < size; at++) {
            converted[at] = (char)CONVERSIONS[i]((unsigned char)board[at]);
        }
        if (inputs_of_board(inputs, converted) != NULL) {
            memcpy(board, converted, size);
        }
    }
}

static bool has_board_inputs(const Format2Reader *format2, size_t call) {
    for (size_t i = 0; format2->inputs.of_parameter != NULL && i < MOST_PARAMETERS; i++) {
        if (format2->inputs.of_parameter[call][i] != NO_INPUT) {
            return true;
        }
    }
    return false;
}

static const char *read_board_input(Format2Reader *format2, const CallSpec *call, size_t parameter,
                                    int input, const char *board, ValueId *id) {
    const char *cell = inputs_of_board(&format2->inputs, board);
    for (int i = 0; cell != NULL && i < input; i++) {
        cell = next_cell(cell);
    }
    if (cell == NULL || is_no_case(cell)) {
        return format(
            "%s does not say what %s is on the board %s, so write all the arguments of %s",
            BOARDS_FILE, call->parameters[parameter].name, board, call->name);
    }
    return cell_read_lone_argument(&format2->scanner, cell, call, parameter,
                                   &cases_of(format2, call)->arguments, id);
}

/* Reads from the cell only the arguments that do not vary with the board. */
static const char *read_other_arguments(Format2Reader *format2, const CallSpec *call,
                                        const int *inputs, const char *cell, ValueId *ids) {
    scanner_start(&format2->scanner, cell, false);
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (inputs[i] != NO_INPUT) {
            continue;
        }
        const char *error = cell_read_argument(&format2->scanner, call, i,
                                               &cases_of(format2, call)->arguments, &ids[i]);
        if (error != NULL) {
            return error;
        }
    }
    return cell_end_arguments(&format2->scanner, call);
}

/* Reads all the arguments from the cell, or else takes those that vary with the board from
 * boards.csv. If neither works, the error is from the reading that got further.
 * *lacks_inputs is set if a whole boards.csv might have made it work. */
static const char *read_arguments_on_board(Format2Reader *format2, size_t call_index,
                                           const char *board, const char *cell, ValueId *ids,
                                           bool *lacks_inputs) {
    const CallSpec *call = &format2->reader->assignment->calls[call_index];
    const char *error_with_all = read_arguments(format2, call, cell, ids);
    if (error_with_all == NULL) {
        return NULL;
    }
    if (!has_board_inputs(format2, call_index)) {
        *lacks_inputs = true;
        return error_with_all;
    }
    const char *reached_with_all = format2->scanner.at;
    const int *inputs = format2->inputs.of_parameter[call_index];
    const char *error = read_other_arguments(format2, call, inputs, cell, ids);
    if (error != NULL && format2->scanner.at < reached_with_all) {
        return error_with_all;
    }
    for (size_t i = 0; error == NULL && i < call->parameter_count; i++) {
        if (inputs[i] != NO_INPUT) {
            error = read_board_input(format2, call, i, inputs[i], board, &ids[i]);
            *lacks_inputs = error != NULL;
        }
    }
    return error;
}

/* ---- An example that gives the arguments, and not their board ---- */

static bool has_arguments(const CaseView *view, const Value *arguments) {
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        if (!values_are_identical(view->arguments[i], arguments[i])) {
            return false;
        }
    }
    return true;
}

/* Sets `board` to that of a case with these arguments, so that the two count as one. */
static bool find_board(const Format2Reader *format2, const CallSpec *call, const ValueId *ids,
                       char board[BOARD_ROOM]) {
    const AssignmentCases *all = format2->reader->all;
    const FunctionCases *cases = cases_of(format2, call);
    Value arguments[MOST_PARAMETERS];
    cell_arguments_of(call, &cases->arguments, ids, arguments);
    for (size_t i = 0; i < cases->count; i++) {
        const char *text = row_text(all, all->rows.items[cases->items[i].row].board);
        if (text == NULL) {
            continue;
        }
        CaseView view;
        case_view(all, call->function, i, &view);
        if (view.call == call && has_arguments(&view, arguments)) {
            memcpy(board, text, strlen(text) + 1);
            return true;
        }
    }
    return false;
}

/* ---- Rows ---- */

static const char *read_row(void *context, const CallRow *row) {
    Format2Reader *format2 = context;
    TableReader *reader = format2->reader;
    format2->rows_read++;
    size_t index;
    const char *error = reader_find_current_call(reader, row->function, &index);
    if (error != NULL || index == STALE_CALL) {
        return error;
    }
    const CallSpec *call = &reader->assignment->calls[index];
    bool is_example = row->name != NULL;

    char board[BOARD_ROOM];
    bool has_board = row->board[0] != '\0' && strcasecmp(row->board, "none") != 0;
    if (has_board) {
        error = cell_read_board(&format2->scanner, reader->assignment, row->board, board);
        if (error != NULL) {
            return error;
        }
    }
    ValueId ids[MOST_PARAMETERS];
    bool lacks_inputs = false;
    if (is_example && has_board) {
        match_letter_case(&format2->inputs, board);
        error = read_arguments_on_board(format2, index, board, row->arguments, ids, &lacks_inputs);
    } else {
        error = read_arguments(format2, call, row->arguments, ids);
    }
    if (lacks_inputs) {
        bool is_graded = !set_has(reader->options.skipped, call->function);
        if (is_graded && reader->example_without_inputs == NULL) {
            reader->example_without_inputs = reader_error_here(reader, error);
        }
        return NULL;
    }
    if (error != NULL) {
        return error;
    }
    if (is_example && !has_board) {
        has_board = find_board(format2, call, ids, board);
    }
    uint32_t added = reader_add_row(reader, has_board ? board : NULL, row->name);
    return format2_add_cell(format2, index, added, ids, row->expected);
}

const char *format2_read_calls(Format2Reader *format2) {
    return reader_read_call_rows(format2->reader, TABLES_FORMAT, read_row, format2);
}
