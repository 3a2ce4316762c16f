/* Reads the files that have a row for each call: calls.csv, hidden.csv and examples.csv. */
#include "table/internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_EXAMPLES = 10000 };

/* Reads the arguments from the cell. With `inputs`, it has only those that do not vary with the
 * board. */
static const char *read_arguments(TableReader *reader, const CallSpec *call, const int *inputs,
                                  const char *cell, ValueId *ids) {
    scanner_start(&reader->scanner, cell, inputs == NULL && passed_count(call) == 1);
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (inputs != NULL && inputs[i] != NO_INPUT) {
            continue;
        }
        const char *error = cell_read_argument(reader, call, i, &ids[i]);
        if (error != NULL) {
            return error;
        }
    }
    return cell_end_arguments(&reader->scanner, call);
}

/* ---- An example that gives a board, and not the arguments that follow from it ---- */

static char *after_cells(char *cell, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cell += strlen(cell) + 1;
    }
    return cell;
}

/* The first input cell of the board's row in boards.csv, or NULL if it has no row. */
static char *inputs_of_board(BoardInputs *inputs, const char *board) {
    if (inputs->rows.count == 0 && inputs->cells.size > 0) {
        const char *end = inputs->cells.bytes + inputs->cells.size;
        for (char *row = inputs->cells.bytes; row < end;
             row = after_cells(row, 1 + inputs->count)) {
            if (!map_has(&inputs->rows, row)) {
                map_put(&inputs->rows, row, after_cells(row, 1));
            }
        }
    }
    return map_get(&inputs->rows, board);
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

static bool has_board_inputs(const TableReader *reader, size_t call) {
    for (size_t i = 0; reader->inputs.of_parameter != NULL && i < MOST_PARAMETERS; i++) {
        if (reader->inputs.of_parameter[call][i] != NO_INPUT) {
            return true;
        }
    }
    return false;
}

static const char *read_board_input(TableReader *reader, const CallSpec *call, size_t parameter,
                                    int input, const char *board, ValueId *id) {
    char *row = inputs_of_board(&reader->inputs, board);
    const char *cell = row != NULL ? after_cells(row, (size_t)input) : NULL;
    if (cell == NULL || is_no_case(cell)) {
        return format(
            "%s does not say what %s is on the board %s, so write all the arguments of %s",
            BOARDS_FILE, call->parameters[parameter].name, board, call->name);
    }
    return cell_read_lone_argument(reader, cell, call, parameter, id);
}

/* Reads all the arguments from the cell, or else takes those that vary with the board from
 * boards.csv. If neither works, the error is from the reading that got further.
 * *lacks_inputs is set if a whole boards.csv might have made it work. */
static const char *read_arguments_on_board(TableReader *reader, size_t call_index,
                                           const char *board, const char *cell, ValueId *ids,
                                           bool *lacks_inputs) {
    const CallSpec *call = &reader->assignment->calls[call_index];
    const char *error_with_all = read_arguments(reader, call, NULL, cell, ids);
    if (error_with_all == NULL) {
        return NULL;
    }
    if (!has_board_inputs(reader, call_index)) {
        *lacks_inputs = true;
        return error_with_all;
    }
    const char *reached_with_all = reader->scanner.at;
    const int *inputs = reader->inputs.of_parameter[call_index];
    const char *error = read_arguments(reader, call, inputs, cell, ids);
    if (error != NULL && reader->scanner.at < reached_with_all) {
        return error_with_all;
    }
    for (size_t i = 0; error == NULL && i < call->parameter_count; i++) {
        if (inputs[i] != NO_INPUT) {
            error = read_board_input(reader, call, i, inputs[i], board, &ids[i]);
            *lacks_inputs = error != NULL;
        }
    }
    return error;
}

/* ---- An example that gives the arguments, and not their board ---- */

/* Sets `board` to that of a case with these arguments, so that the two count as one. */
static bool find_board(const TableReader *reader, const CallSpec *call, const ValueId *ids,
                       char board[BOARD_ROOM]) {
    const AssignmentCases *all = reader->all;
    const FunctionCases *cases = &all->functions[call->function];
    Value arguments[MOST_PARAMETERS];
    reader_arguments(reader, call, ids, arguments);
    for (size_t i = 0; i < cases->count; i++) {
        const char *text = row_text(all, all->rows.items[cases->items[i].row].board);
        if (text == NULL) {
            continue;
        }
        CaseView view;
        case_view(all, call->function, i, &view);
        if (case_has_arguments(&view, call, arguments)) {
            memcpy(board, text, strlen(text) + 1);
            return true;
        }
    }
    return false;
}

/* ---- Rows ---- */

static const char *read_call(TableReader *reader, size_t index, const CallRow *row) {
    const CallSpec *call = &reader->assignment->calls[index];
    bool is_example = row->name != NULL;
    const char *error = NULL;

    char board[BOARD_ROOM];
    bool has_board = row->board[0] != '\0' && strcasecmp(row->board, "none") != 0;
    if (has_board) {
        error = cell_read_board(reader, row->board, board);
        if (error != NULL) {
            return error;
        }
    }
    ValueId ids[MOST_PARAMETERS];
    bool lacks_inputs = false;
    if (is_example && has_board) {
        match_letter_case(&reader->inputs, board);
        error = read_arguments_on_board(reader, index, board, row->arguments, ids, &lacks_inputs);
    } else {
        error = read_arguments(reader, call, NULL, row->arguments, ids);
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
        has_board = find_board(reader, call, ids, board);
    }
    uint32_t added = reader_add_row(reader, has_board ? board : NULL, row->name);
    return reader_add_cell(reader, index, added, ids, row->expected);
}

static const char *read_row(TableReader *reader, size_t version, CallRow row) {
    AssignmentCases *all = reader->all;
    if (row.expected[0] == '\0') {
        return "the expected answer is empty. A spreadsheet drops a lone space: write the word "
               "space";
    }
    if (reader->file->is_examples && all->examples.count == MOST_EXAMPLES) {
        return format("there are more than the limit of %s examples", with_commas(MOST_EXAMPLES));
    }
    size_t call;
    const char *error = reader_find_current_call(reader, row.function, &call);
    if (error != NULL || call == STALE_CALL) {
        return error;
    }
    if (!reader->file->is_examples) {
        row.name = NULL;
        return read_call(reader, call, &row);
    }

    size_t function = reader->assignment->calls[call].function;
    NamedExample example = {function, all->functions[function].count, (uint32_t)all->rows.count};
    row.name = printable_line(row.name);
    if (version == 1) {
        error = format1_read_example(reader->format1, &row);
    } else {
        error = read_call(reader, call, &row);
    }
    if (all->rows.count > example.row) { /* it was not left out */
        LIST_ADD(all->examples, example);
    }
    return error;
}

static const char *cell_at(const CsvReader *csv, size_t column) {
    return column < csv->count ? csv->cells[column] : "";
}

const char *table_read_calls(TableReader *reader, size_t version) {
    enum { NAME, FUNCTION, BOARD, ARGUMENTS, EXPECTED, HEADING_COUNT };
    static const char *const HEADINGS[] = {"name", "function", "board", "arguments", "expected"};
    CsvReader *csv = reader->csv;
    size_t width = csv->count;
    size_t columns[HEADING_COUNT];
    for (size_t i = 0; i < HEADING_COUNT; i++) {
        columns[i] = csv_column_of(csv, HEADINGS[i]);
        bool is_optional = version > 1 && (i == BOARD || (i == NAME && !reader->file->is_examples));
        if (columns[i] == width && !is_optional) {
            return format("the heading \"%s\" is missing", HEADINGS[i]);
        }
    }
    const char *error = NULL;
    while (error == NULL && csv_reader_next(csv)) {
        if (csv->count > width) {
            return reader_wrong_width(csv, width);
        }
        reader->file->row_count++;
        CallRow row = {cell_at(csv, columns[NAME]), cell_at(csv, columns[FUNCTION]),
                       cell_at(csv, columns[BOARD]), cell_at(csv, columns[ARGUMENTS]),
                       cell_at(csv, columns[EXPECTED])};
        error = read_row(reader, version, row);
    }
    return error;
}
