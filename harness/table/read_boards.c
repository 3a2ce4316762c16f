/* Reads boards.csv, which may hold a million cases. So a heading's arguments are read once, an
 * input once for each row and parameter, and a short answer mostly once for each column. */
#include "table/internal.h"

#include <string.h>
#include <strings.h>

/* The answer that a short cell stood for. Most columns hold the same few cells again and again, and
 * this saves reading and storing each anew. */
typedef struct {
    uint64_t cell; /* its characters, or 0 for an empty entry */
    ValueId answer;
} KnownCell;

/* A parameter that takes its value from an input column. A call's columns share it. */
typedef struct {
    size_t call;
    size_t parameter;
    size_t position; /* of the input column in a row */
    size_t line;     /* the row from which `id` was read */
    ValueId id;
} InputUse;

/* One call, with one list of arguments. */
typedef struct {
    size_t position; /* in a row */
    size_t call;
    ValueId arguments[MOST_PARAMETERS];
    InputUse *uses[MOST_PARAMETERS]; /* one for each argument that is an input */
    size_t use_count;
    bool has_plain_answer; /* the cell alone says what it is, so `known` may hold it */
    KnownCell known[16];
    bool is_doubled; /* an earlier column has the same heading */
} CallColumn;

typedef struct {
    TableReader *reader;
    size_t width;
    size_t board_position;
    Strings input_names;     /* with their $ */
    size_t *input_positions; /* of each in a row */
    LIST(CallColumn) columns;
    LIST(InputUse *) uses;
} BoardTable;

/* ---- The headings ---- */

static int find_input(const BoardTable *table, const char *name) {
    for (size_t i = 0; i < table->input_names.count; i++) {
        if (strcasecmp(table->input_names.items[i], name) == 0) {
            return (int)i;
        }
    }
    return NO_INPUT;
}

static const char *no_such_input(const char *name) {
    return format("there is no column %s", table_quoted_cell(name));
}

static InputUse *find_or_add_use(BoardTable *table, InputUse wanted) {
    FOR_EACH (InputUse *use, table->uses) {
        if (use->call == wanted.call && use->parameter == wanted.parameter &&
            use->position == wanted.position) {
            return use;
        }
    }
    InputUse *added = allocate(sizeof *added);
    *added = wanted;
    LIST_ADD(table->uses, added);
    return added;
}

static const char *read_heading_arguments(BoardTable *table, const char *text, CallColumn *column) {
    TableReader *reader = table->reader;
    const CallSpec *call = &reader->assignment->calls[column->call];
    scanner_start(&reader->scanner, text, false);
    for (size_t i = 0; i < call->parameter_count; i++) {
        const char *name = scan_reference(&reader->scanner);
        if (name == NULL) {
            const char *error = cell_read_argument(reader, call, i, &column->arguments[i]);
            if (error != NULL) {
                return error;
            }
            continue;
        }
        int input = find_input(table, name);
        if (input == NO_INPUT) {
            return no_such_input(name);
        }
        reader->inputs.of_parameter[column->call][i] = input;
        InputUse wanted = {column->call, i, .position = table->input_positions[input]};
        column->uses[column->use_count] = find_or_add_use(table, wanted);
        column->use_count++;
    }
    return cell_end_arguments(&reader->scanner, call);
}

static bool columns_are_equal(const BoardTable *table, const CallColumn *a, const CallColumn *b) {
    if (a->call != b->call || memcmp(a->uses, b->uses, sizeof a->uses) != 0) {
        return false;
    }
    const CallSpec *call = &table->reader->assignment->calls[a->call];
    const char *pool = reader_pool(table->reader, call)->bytes.bytes;
    for (size_t i = 0; i < MOST_PARAMETERS; i++) {
        if (!values_are_identical(pool_get(pool, a->arguments[i]),
                                  pool_get(pool, b->arguments[i]))) {
            return false;
        }
    }
    return true;
}

static bool has_plain_answer(const CallSpec *call) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (call->parameters[i].length_in != NULL) {
            return false; /* each case's arguments must be checked against each other */
        }
    }
    return call->property == NULL && call->answer_count == 1 &&
           call->answers[0]->passing == BY_VALUE;
}

/* Reads a heading such as "next($us 0)". */
static const char *read_call_heading(BoardTable *table, size_t position) {
    TableReader *reader = table->reader;
    char *name = format("%s", reader->csv->cells[position]);
    char *arguments = name + strcspn(name, "(");
    if (*arguments == '(') {
        if (!ends_with(arguments, ")")) {
            return "a heading is a function's name, with any arguments in brackets";
        }
        arguments[strlen(arguments) - 1] = '\0';
        *arguments = '\0';
        arguments++;
    }
    CallColumn column = {.position = position};
    const char *error = reader_find_current_call(reader, trim_blanks(name), &column.call);
    if (error != NULL || column.call == STALE_CALL) {
        return error;
    }
    error = read_heading_arguments(table, arguments, &column);
    column.has_plain_answer = has_plain_answer(&reader->assignment->calls[column.call]);
    FOR_EACH (const CallColumn *earlier, table->columns) {
        column.is_doubled |= columns_are_equal(table, earlier, &column);
    }
    LIST_ADD(table->columns, column);
    return error;
}

/* Any other column is a person's own. The preamble shows if a call has lost its column. */
static bool is_call_heading(const TableReader *reader, const char *heading) {
    const char *name = trim_blanks(copy_of(heading, strcspn(heading, "(")));
    return reader_has_call(reader, name) || strstr(heading, "($") != NULL;
}

static const char *read_headings(BoardTable *table) {
    TableReader *reader = table->reader;
    const CsvReader *csv = reader->csv;
    const char *error = reader_find_board_heading(csv, &table->board_position);
    if (error != NULL) {
        return error;
    }
    table->input_positions = allocate(csv->count * sizeof *table->input_positions);
    for (size_t i = 0; i < csv->count; i++) {
        if (csv->cells[i][0] == '$') {
            table->input_positions[table->input_names.count] = i;
            strings_add(&table->input_names, format("%s", csv->cells[i]));
        }
    }

    BoardInputs *inputs = &reader->inputs;
    inputs->count = table->input_names.count;
    inputs->of_parameter = allocate(reader->assignment->call_count * sizeof *inputs->of_parameter);
    for (size_t call = 0; call < reader->assignment->call_count; call++) {
        for (size_t i = 0; i < MOST_PARAMETERS; i++) {
            inputs->of_parameter[call][i] = NO_INPUT;
        }
    }
    for (size_t i = 0; error == NULL && i < csv->count; i++) {
        if (i != table->board_position && is_call_heading(reader, csv->cells[i])) {
            error = read_call_heading(table, i);
        }
    }
    return error;
}

/* ---- The rows ---- */

/* Dots at the end of a row may be left off. */
static const char *cell_at(const CsvReader *csv, size_t position) {
    return position < csv->count ? csv->cells[position] : ".";
}

static const char *read_inputs(TableReader *reader, CallColumn *column) {
    for (size_t i = 0; i < column->use_count; i++) {
        InputUse *use = column->uses[i];
        if (use->line != reader->csv->line) {
            use->line = reader->csv->line;
            const CallSpec *call = &reader->assignment->calls[use->call];
            const char *cell = cell_at(reader->csv, use->position);
            if (is_no_case(cell)) {
                return format("this row has an answer of %s, but not its argument %s", call->name,
                              call->parameters[use->parameter].name);
            }
            const char *error =
                cell_read_lone_argument(reader, cell, call, use->parameter, &use->id);
            if (error != NULL) {
                return error;
            }
        }
        column->arguments[use->parameter] = use->id;
    }
    return NULL;
}

/* The entry for this cell, whose `answer` is NULL_VALUE_ID unless the caller has set it since.
 * NULL if the cell is too long to have one. */
static KnownCell *known_cell(CallColumn *column, const char *cell) {
    uint64_t characters = 0;
    for (size_t i = 0; cell[i] != '\0'; i++) {
        if (i == sizeof characters) {
            return NULL;
        }
        characters = characters << 8 | (uint8_t)cell[i];
    }
    KnownCell *entry = &column->known[(characters * UINT64_C(0x9e3779b97f4a7c15)) >> 60];
    if (entry->cell != characters) {
        *entry = (KnownCell){characters, NULL_VALUE_ID};
    }
    return entry;
}

static const char *read_answers(const BoardTable *table, CallColumn *column, uint32_t row,
                                const char *cell) {
    TableReader *reader = table->reader;
    if (*cell == '$') { /* the answer is the same as an input */
        int input = find_input(table, cell);
        if (input == NO_INPUT) {
            return no_such_input(cell);
        }
        cell = cell_at(reader->csv, table->input_positions[input]);
    }
    KnownCell *known = column->has_plain_answer ? known_cell(column, cell) : NULL;
    if (known != NULL && known->answer != NULL_VALUE_ID) {
        return reader_add_case(reader, column->call, row, column->arguments, &known->answer, 1);
    }
    const char *error = reader_add_cell(reader, column->call, row, column->arguments, cell);
    if (error == NULL && known != NULL && reader->answers.count == 1) {
        known->answer = reader->answers.ids[0];
    }
    return error;
}

static void keep_inputs(const BoardTable *table, const char *board) {
    Text *kept = &table->reader->inputs.cells;
    text_add_bytes(kept, board, strlen(board) + 1);
    for (size_t i = 0; i < table->input_names.count; i++) {
        const char *cell = cell_at(table->reader->csv, table->input_positions[i]);
        text_add_bytes(kept, cell, strlen(cell) + 1);
    }
}

static const char *read_row(BoardTable *table) {
    TableReader *reader = table->reader;
    const CsvReader *csv = reader->csv;
    if (csv->count > table->width) {
        return reader_wrong_width(csv, table->width);
    }
    char board[BOARD_ROOM];
    const char *error = cell_read_board(reader, cell_at(csv, table->board_position), board);
    if (error != NULL) {
        return error;
    }
    keep_inputs(table, board);
    uint32_t shared_row = reader_add_row(reader, board, NULL);
    for (size_t i = 0; error == NULL && i < table->columns.count; i++) {
        CallColumn *column = &table->columns.items[i];
        if (column->position >= csv->count) {
            break;
        }
        const char *cell = csv->cells[column->position];
        if (is_no_case(cell)) {
            continue;
        }
        /* A row of its own makes a doubled column merge as a doubled row does. */
        uint32_t row = column->is_doubled ? reader_add_row(reader, board, NULL) : shared_row;
        error = read_inputs(reader, column);
        if (error == NULL) {
            error = read_answers(table, column, row, cell);
        }
    }
    return error;
}

const char *table_read_boards(TableReader *reader) {
    CsvReader *csv = reader->csv;
    BoardTable table = {reader, .width = csv->count};
    const char *error = read_headings(&table);
    while (error == NULL && csv_reader_next(csv)) {
        reader->file->row_count++;
        error = read_row(&table);
    }
    return error;
}
