/* A table has a column for each function and list of arguments. all.csv and reachable.csv have a
 * row for each board, and repeated.csv one for each Repeat. */
#include "table/format1/write.h"

#include "contract/types.h"

#include <string.h>

typedef struct {
    const Function *function;
    const char *arguments;
    Format1Input input;
} Column;

typedef struct {
    const Assignment *rows;
    Format1Answer *answer;
    void *context;
    Column *columns;
    size_t width;
    Text text;
} Writer;

static void add_column(Writer *writer, const Function *function, const char *arguments) {
    for (size_t i = 0; i < writer->width; i++) {
        const Column *column = &writer->columns[i];
        if (column->function == function && equal(column->arguments, arguments)) {
            return;
        }
    }
    Column column = {function, .arguments = arguments};
    const char *error = format1_read_arguments(function, arguments, &column.input);
    if (error != NULL) {
        refuse("%s", error);
    }
    APPEND(writer->columns, writer->width, column);
    text_add(&writer->text, ",%s", function->name);
    if (*arguments != '\0') {
        text_add(&writer->text, "(%s)", arguments);
    }
}

static void add_columns(Writer *writer, Format1Table table, const Function *function) {
    if (table == FORMAT1_REPEATED) {
        for (const Repeat *repeat = function->repeats; repeat->board != NULL; repeat++) {
            add_column(writer, function, repeat->arguments);
        }
        return;
    }
    for (const char *const *list = format1_argument_lists(function); *list != NULL; list++) {
        add_column(writer, function, *list);
    }
}

static const char *cell_for(const Writer *writer, Column *column, GridId board, const Grid *grid) {
    const Function *function = column->function;
    if (!format1_boards_include(function->boards, board)) {
        return ".";
    }
    if (function->property != NULL) {
        return "1";
    }
    for (size_t i = 0; function->parameters[i].name != NULL; i++) {
        if (format1_is_board(&function->parameters[i])) {
            function->parameters[i].type->from_grid(grid, column->input.values[i]);
        }
    }
    const Type *type = layout_of(function).graded;
    const void *answer = writer->answer(writer->context, function, &column->input);
    const char *cell = type->write(answer);
    _Alignas(max_align_t) uint8_t read_back[MAX_VALUE_SIZE] = {0};
    if (!type->read(cell, read_back) || memcmp(read_back, answer, type->size) != 0) {
        refuse("the reference's %s gives %s, but a table can only hold %s", function->name,
               type->show != NULL ? type->show(answer) : cell, type->notation);
    }
    return cell;
}

static void add_board_row(Writer *writer, GridId board, const Grid *grid) {
    MemoryMark *mark = memory_mark();
    text_add(&writer->text, "\n%s", write_board(grid, writer->rows->letters));
    for (size_t i = 0; i < writer->width; i++) {
        const char *cell = cell_for(writer, &writer->columns[i], board, grid);
        text_add_bytes(&writer->text, ",", 1);
        text_add_bytes(&writer->text, cell, strlen(cell));
    }
    memory_release(mark);
}

/* The boards with the fewest pieces come first. */
static void add_board_rows(Writer *writer, Boards boards) {
    for (int free_cells = CELL_COUNT; free_cells >= 0; free_cells--) {
        for (GridId board = 0; board < GRID_COUNT; board++) {
            Grid grid = grid_of(board);
            if (grid_count(&grid, NOBODY) == free_cells && format1_boards_include(boards, board)) {
                add_board_row(writer, board, &grid);
            }
        }
    }
}

static void add_repeat_row(Writer *writer, const Repeat *repeat, size_t filled_column) {
    text_add(&writer->text, "\n%s", repeat->board);
    for (size_t column = 0; column < writer->width; column++) {
        if (column == filled_column) {
            text_add(&writer->text, ",%d", repeat->times);
        } else {
            text_add(&writer->text, ",.");
        }
    }
}

static void add_repeat_rows(Writer *writer) {
    for (size_t i = 0; i < writer->width; i++) {
        const Column *column = &writer->columns[i];
        for (const Repeat *repeat = column->function->repeats; repeat->board != NULL; repeat++) {
            if (equal(repeat->arguments, column->arguments)) {
                add_repeat_row(writer, repeat, i);
            }
        }
    }
}

Text format1_write(const Assignment *rows, Format1Table table, Format1Answer *answer,
                   void *context) {
    Writer writer = {rows, answer, .context = context};
    text_add(&writer.text, "# Written by make cases. A dot is no case.\nformat,1\nboard");
    for (size_t i = 0; i < rows->function_count; i++) {
        if (format1_table_has(table, &rows->functions[i])) {
            add_columns(&writer, table, &rows->functions[i]);
        }
    }
    if (writer.width == 0) {
        return (Text){0};
    }
    if (table == FORMAT1_REPEATED) {
        add_repeat_rows(&writer);
    } else {
        add_board_rows(&writer, table == FORMAT1_ALL ? BOARDS_ALL : BOARDS_REACHABLE);
    }
    text_add(&writer.text, "\n");
    return writer.text;
}
