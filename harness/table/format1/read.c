/* The rows' types turn each cell into C bytes, and those become the model's values. The model may
 * come from elsewhere than the rows, so a function is matched by its name and a parameter by its
 * position, and their types are checked first. */
#include "table/format1/read.h"

#include <string.h>

/* One function with one list of arguments. */
typedef struct {
    const Function *function; /* NULL if the column is passed over */
    const CallSpec *call;
    size_t call_index;
    FunctionCases *cases;
    ValueId arguments[MAX_PARAMETERS]; /* those that are boards are set for each row */
    ValueId answers[MOST_ANSWERS];     /* empty, but for the one that the cells hold */
    const Type *answer_type;           /* of that one */
    size_t answer_position;
    KnownCells known;
    Format1Input input;
    Demand *demand;
    bool is_doubled; /* an earlier column has the same heading */
} Column;

/* The board of a row. */
typedef struct {
    GridId id;
    Grid grid;
    char marks[CELL_COUNT + 1];
} Board;

static const Value EMPTY = {"", 0};

/* ---- From the rows' types to the model's ---- */

static bool type_fits(const Type *type, const ValueSpec *spec) {
    if (spec->type == NULL) {
        return false;
    }
    if (!is_buffer(type)) {
        return spec->passing == BY_VALUE && is_integer_type(spec->type);
    }
    if (spec->passing == BY_VALUE || spec->shape == SHAPE_ONE) {
        return spec->type->size == type->size;
    }
    return spec->length * spec->type->size == type->size;
}

static bool parameter_fits(const Parameter *parameter, const ValueSpec *spec) {
    bool is_changed = parameter->role == ROLE_OUTPUT || parameter->role == ROLE_CHANGED_BOARD;
    if (is_buffer(parameter->type) && is_changed != is_written(spec)) {
        return false;
    }
    return type_fits(parameter->type, spec);
}

static bool function_fits(const Function *function, const CallSpec *call) {
    Layout layout = layout_of(function);
    if (layout.parameter_count != call->parameter_count ||
        (function->property == NULL) != (call->property == NULL)) {
        return false;
    }
    for (size_t i = 0; i < layout.parameter_count; i++) {
        if (!parameter_fits(&function->parameters[i], &call->parameters[i])) {
            return false;
        }
    }
    if (function->property != NULL) {
        return true;
    }
    if (function->prints != call->prints || layout.graded == NULL) {
        return false;
    }
    return layout.graded_into != NULL || type_fits(function->result, &call->result);
}

static ValueId add_value(ValuePool *pool, const Type *type, const ValueSpec *spec,
                         const uint8_t *bytes) {
    if (is_buffer(type)) {
        return pool_add(pool, (Value){bytes, type->size});
    }
    /* A row's type does not say whether it has a sign. The only one without is unsigned short. */
    TypeSpec as_read = {TYPE_INTEGER, type->size, .is_signed = type->size != sizeof(uint16_t)};
    int64_t number = integer_as(spec->type, integer_at(&as_read, bytes));
    return pool_add(pool, (Value){&number, sizeof number});
}

/* ---- Columns and cells ---- */

static void set_constant_arguments(Column *column) {
    ValuePool *pool = &column->cases->arguments;
    for (size_t i = 0; i < column->call->parameter_count; i++) {
        const Parameter *parameter = &column->function->parameters[i];
        if (parameter->role == ROLE_OUTPUT) {
            column->arguments[i] = pool_add(pool, EMPTY);
        } else if (parameter->role == ROLE_ARGUMENT) {
            column->arguments[i] = add_value(pool, parameter->type, &column->call->parameters[i],
                                             column->input.values[i]);
        }
    }
}

/* A cell holds one answer: the last buffer that the function writes, or else its result. */
static void choose_answer(Column *column) {
    Layout layout = layout_of(column->function);
    const ValueSpec *answer = &column->call->result;
    if (layout.graded_into != NULL) {
        answer = &column->call->parameters[layout.graded_into - column->function->parameters];
    }
    column->answer_type = layout.graded;
    for (size_t i = 0; i < column->call->answer_count; i++) {
        column->answers[i] = pool_add(&column->cases->answers, EMPTY);
        if (column->call->answers[i] == answer) {
            column->answer_position = i;
        }
    }
}

/* `column` starts as {0}. */
static const char *open_column(const Format1Reader *format1, const char *name,
                               const char *arguments, Column *column) {
    TableReader *reader = format1->reader;
    const char *error = reader_find_current_call(reader, name, &column->call_index);
    if (error != NULL || column->call_index == STALE_CALL) {
        return error;
    }
    const CallSpec *call = &reader->assignment->calls[column->call_index];
    int row = function_index(format1->rows, call->name);
    if (row < 0 || !function_fits(&format1->rows->functions[row], call)) {
        return reader_stale_call(
            reader, call->name,
            format("format 1 cannot hold %s as it is declared now", call->name));
    }
    column->function = &format1->rows->functions[row];
    column->call = call;
    column->cases = &reader->all->functions[call->function];
    error = format1_read_arguments(column->function, arguments, &column->input);
    if (error != NULL) {
        return error;
    }
    set_constant_arguments(column);
    if (call->property == NULL) {
        choose_answer(column);
    }
    return NULL;
}

static const char *lost_zeros(const char *cell) {
    size_t digits = strspn(cell, "0123456789");
    if (digits > 0 && digits < CELL_COUNT && cell[digits] == '\0') {
        return ". A spreadsheet drops leading zeros: write the digits in threes, joined by _";
    }
    return "";
}

static const char *read_board(const Format1Reader *format1, const char *cell, Board *board) {
    if (!format1_read_board(format1->rows, cell, &board->id)) {
        return format("%s is not a board, which is nine of the characters \"%s\"%s",
                      table_quoted_cell(cell), format1->rows->letters, lost_zeros(cell));
    }
    const char *marks = format1->reader->assignment->board_marks;
    if (marks == NULL || strlen(marks) <= SECOND_PLAYER) {
        marks = format1->rows->drawn;
    }
    board->grid = grid_of(board->id);
    for (int i = 0; i < CELL_COUNT; i++) {
        Player player = board->grid.cells[i];
        board->marks[i] = (char)(player == NOBODY ? '.' : marks[player]);
    }
    board->marks[CELL_COUNT] = '\0';
    return NULL;
}

static uint32_t add_row(const Format1Reader *format1, const Board *board, const char *name) {
    return reader_add_row(format1->reader, board->id == NO_GRID ? NULL : board->marks, name);
}

/* Sets the arguments that are forms of the board. */
static const char *set_board_arguments(Column *column, const Board *board) {
    const Function *function = column->function;
    if (board->id != NO_GRID && function->boards == BOARDS_NONE) {
        return format("%s takes no board: write none", function->name);
    }
    if (board->id == NO_GRID && function->boards != BOARDS_NONE && !function->accepts_null) {
        return format("%s needs a board", function->name);
    }
    /* An adapter that is written as a row takes zero bytes for NULL. */
    bool is_null = board->id == NO_GRID && function->call == NULL;
    for (size_t i = 0; i < column->call->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (!format1_is_board(parameter)) {
            continue;
        }
        _Alignas(max_align_t) uint8_t bytes[MAX_VALUE_SIZE] = {0};
        if (board->id != NO_GRID) {
            parameter->type->from_grid(&board->grid, bytes);
        }
        column->arguments[i] = NULL_VALUE_ID;
        if (!is_null) {
            column->arguments[i] = add_value(&column->cases->arguments, parameter->type,
                                             &column->call->parameters[i], bytes);
        }
    }
    return NULL;
}

static const char *read_answer(Column *column, const char *cell, ValueId *answer) {
    const Type *type = column->answer_type;
    const ValueSpec *spec = column->call->answers[column->answer_position];
    _Alignas(max_align_t) uint8_t bytes[MAX_VALUE_SIZE] = {0};
    if (!type->read(cell, bytes)) {
        return format("%s is not an answer of %s, which is %s%s", table_quoted_cell(cell),
                      column->call->name, type->notation,
                      type->kind == KIND_STRING ? lost_zeros(cell) : "");
    }
    ValuePool *pool = &column->cases->answers;
    if (spec->shape == SHAPE_STRING) {
        *answer = pool_add(pool, compared_part(spec, (Value){bytes, type->size}, 0));
    } else {
        *answer = add_value(pool, type, spec, bytes);
    }
    return NULL;
}

/* Adds the cases that one cell stands for, and sets *times to their number. */
static const char *add_cell(TableReader *reader, Column *column, uint32_t row, const char *cell,
                            size_t *times) {
    if (column->call->property != NULL) {
        return reader_add_repeats(reader, column->call_index, row, column->arguments, cell, times);
    }
    ValueId *answer = &column->answers[column->answer_position];
    KnownCell *known = known_cell(&column->known, cell);
    if (known != NULL && known->answer != NULL_VALUE_ID) {
        *answer = known->answer;
    } else {
        const char *error = read_answer(column, cell, answer);
        if (error != NULL) {
            return error;
        }
        if (known != NULL) {
            known->answer = *answer;
        }
    }
    *times = 1;
    return reader_add_case(reader, column->call_index, row, column->arguments, column->answers,
                           column->call->answer_count);
}

/* ---- Tables ---- */

static const char *read_headings(const Format1Reader *format1, Format1Table table,
                                 Column *columns) {
    const CsvReader *csv = format1->reader->csv;
    for (size_t i = 1; i < csv->count; i++) {
        Column *column = &columns[i];
        Strings parts = strings_split(csv->cells[i], "()");
        if (parts.count == 0 || parts.count > 2) {
            return "a heading is a function's name, with any arguments in brackets";
        }
        const char *arguments = parts.count == 2 ? parts.items[1] : "";
        const char *error = open_column(format1, parts.items[0], arguments, column);
        if (error != NULL) {
            return error;
        }
        column->demand = coverage_find(&format1->coverage, table, column->function, &column->input);
        for (size_t earlier = 1; earlier < i; earlier++) {
            column->is_doubled |=
                columns[earlier].function == column->function &&
                memcmp(&columns[earlier].input, &column->input, sizeof column->input) == 0;
        }
    }
    return NULL;
}

/* Gives a column the board arguments that another column of its function has for this row. */
static void copy_board_arguments(Column *column, const Column *other) {
    for (size_t i = 0; i < column->call->parameter_count; i++) {
        if (format1_is_board(&column->function->parameters[i])) {
            column->arguments[i] = other->arguments[i];
        }
    }
}

static const char *read_table_row(const Format1Reader *format1, Column *columns, size_t width) {
    const CsvReader *csv = format1->reader->csv;
    Board board;
    const char *error = read_board(format1, csv->cells[0], &board);
    if (error != NULL) {
        return error;
    }
    if (csv->count != width) {
        return table_wrong_width(csv->count, width);
    }
    uint32_t shared_row = add_row(format1, &board, NULL);
    const Column *previous = NULL; /* the last column that had a case */
    for (size_t i = 1; i < width; i++) {
        Column *column = &columns[i];
        if (column->function == NULL || is_no_case(csv->cells[i])) {
            continue;
        }
        if (previous != NULL && previous->function == column->function) {
            copy_board_arguments(column, previous);
        } else {
            error = set_board_arguments(column, &board);
        }
        /* A row of its own makes a doubled column merge as a doubled row does. */
        uint32_t row = shared_row;
        if (column->is_doubled) {
            row = add_row(format1, &board, NULL);
        }
        size_t times = 0;
        if (error == NULL) {
            error = add_cell(format1->reader, column, row, csv->cells[i], &times);
        }
        if (error != NULL) {
            return error;
        }
        if (column->demand != NULL) {
            coverage_add(column->demand, board.id, times);
        }
        previous = column;
    }
    return NULL;
}

const char *format1_read_table(const Format1Reader *format1, Format1Table table) {
    CsvReader *csv = format1->reader->csv;
    size_t width = csv->count;
    size_t board_column;
    const char *error = reader_find_board_heading(csv, &board_column);
    if (error != NULL) {
        return error;
    }
    if (board_column != 0) {
        return "in format 1, the first heading must be \"board\"";
    }
    Column *columns = allocate(width * sizeof *columns);
    error = read_headings(format1, table, columns);
    while (error == NULL && csv_reader_next(csv)) {
        error = read_table_row(format1, columns, width);
    }
    return error;
}

static const char *read_example(void *context, const CallRow *row) {
    const Format1Reader *format1 = context;
    Column column = {0};
    Board board;
    const char *error = open_column(format1, row->function, row->arguments, &column);
    if (error == NULL) {
        error = read_board(format1, row->board, &board);
    }
    if (error == NULL) {
        error = set_board_arguments(&column, &board);
    }
    if (error != NULL) {
        return error;
    }
    size_t times;
    return add_cell(format1->reader, &column, add_row(format1, &board, row->name), row->expected,
                    &times);
}

const char *format1_read_examples(Format1Reader *format1) {
    return reader_read_call_rows(format1->reader, 1, read_example, format1);
}
