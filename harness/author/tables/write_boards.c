/* Lays out boards.csv. An argument that follows from the board gets an input column, which calls
 * share where they agree. A call then gets a column for each choice of its other arguments,
 * unless most cells of those columns would be dots. */
#include "author/tables/internal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_HEADING_ARGUMENT = 24,
    MOST_CELLS_FOR_A_CASE = 8,   /* on the boards where a call has any case */
    LONGEST_REPEATED_INPUT = 10, /* a longer answer that equals an input is written as its name */
};

static const uint32_t NO_TEXT = UINT32_MAX;

typedef struct {
    const char *name; /* with its $ */
    uint32_t *texts;  /* for each board, or NO_TEXT */
} InputColumn;

/* The columns of one call. */
typedef struct {
    size_t call;
    size_t board_count;                       /* on which it has a case */
    uint32_t *input_texts[MOST_PARAMETERS];   /* as in InputColumn; NULL if it is in headings */
    const char *input_names[MOST_PARAMETERS]; /* of the InputColumn that holds those */
    Map columns;                              /* keyed by the arguments in their headings */
    uint32_t *column_of_case;
} CallColumns;

typedef struct {
    DistinctCases *distinct;
    LIST(InputColumn) inputs;
    LIST(CallColumns) calls;
    size_t column_count; /* of those calls together */
} BoardLayout;

/* A filled cell. Those of one board are a linked list. */
typedef struct {
    const DistinctCase *one;
    uint32_t call;
    uint32_t column;
    uint32_t next; /* the index of the next one plus 1, or 0 */
} FilledCell;

static bool may_be_in_column(const DistinctCase *one) {
    return one->board != NO_BOARD_NUMBER && one->is_single && !one->is_hidden;
}

/* ---- Choosing the columns ---- */

static bool fits_a_heading(const DistinctCases *distinct, uint32_t text) {
    return strlen(text_numbered(distinct, text)) <= LONGEST_HEADING_ARGUMENT;
}

/* The text of that argument on each board. NULL if it belongs in the headings: because a board has
 * several, or because it is short and the same on all boards. */
static uint32_t *texts_by_board(const DistinctCases *distinct, const CallCases *cases,
                                size_t parameter) {
    size_t size = distinct->keys.boards.count * sizeof(uint32_t);
    uint32_t *texts = memset(allocate(size), 0xff, size); /* NO_TEXT */
    uint32_t first = NO_TEXT;
    bool is_constant = true;
    FOR_EACH (const DistinctCase *one, *cases) {
        if (!may_be_in_column(one)) {
            continue;
        }
        uint32_t text = argument_text(distinct, one, parameter);
        if (texts[one->board] != NO_TEXT && texts[one->board] != text) {
            return NULL;
        }
        texts[one->board] = text;
        if (first == NO_TEXT) {
            first = text;
        }
        is_constant &= text == first;
    }
    return is_constant && fits_a_heading(distinct, first) ? NULL : texts;
}

static size_t count_boards(const DistinctCases *distinct, const CallCases *cases,
                           size_t *case_count) {
    bool *has_case = allocate(distinct->keys.boards.count * sizeof *has_case);
    size_t count = 0;
    FOR_EACH (const DistinctCase *one, *cases) {
        if (may_be_in_column(one)) {
            count += !has_case[one->board];
            has_case[one->board] = true;
            (*case_count)++;
        }
    }
    return count;
}

/* Gives each case its column. Returns false if an argument is too long for a heading. */
static bool number_the_columns(const DistinctCases *distinct, CallColumns *plan) {
    const CallCases *cases = &distinct->calls[plan->call];
    size_t parameter_count = distinct->assignment->calls[plan->call].parameter_count;
    plan->column_of_case = allocate(cases->count * sizeof *plan->column_of_case);
    for (size_t i = 0; i < cases->count; i++) {
        if (!may_be_in_column(&cases->items[i])) {
            continue;
        }
        uint32_t key[MOST_PARAMETERS];
        for (size_t parameter = 0; parameter < parameter_count; parameter++) {
            bool is_input = plan->input_texts[parameter] != NULL;
            key[parameter] =
                is_input ? NO_TEXT : argument_text(distinct, &cases->items[i], parameter);
        }
        size_t known_count = plan->columns.count;
        plan->column_of_case[i] = map_add_bytes(&plan->columns, key, parameter_count * sizeof *key);
        for (size_t j = 0; plan->columns.count > known_count && j < parameter_count; j++) {
            if (key[j] != NO_TEXT && !fits_a_heading(distinct, key[j])) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the two have a board in common, and the same text on each such board. */
static bool inputs_agree(const uint32_t *a, const uint32_t *b, size_t board_count) {
    bool overlap = false;
    for (size_t board = 0; board < board_count; board++) {
        if (a[board] != NO_TEXT && b[board] != NO_TEXT) {
            if (a[board] != b[board]) {
                return false;
            }
            overlap = true;
        }
    }
    return overlap;
}

static bool has_input_named(const BoardLayout *layout, const char *name) {
    FOR_EACH (const InputColumn *input, layout->inputs) {
        if (strcasecmp(input->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns the name of the input column that now holds these texts. */
static const char *share_or_add_input(BoardLayout *layout, const char *parameter, uint32_t *texts) {
    size_t board_count = layout->distinct->keys.boards.count;
    FOR_EACH (const InputColumn *input, layout->inputs) {
        uint32_t *shared = input->texts;
        if (!inputs_agree(shared, texts, board_count)) {
            continue;
        }
        for (size_t board = 0; board < board_count; board++) {
            if (shared[board] == NO_TEXT) {
                shared[board] = texts[board];
            }
        }
        return input->name;
    }
    const char *name = format("$%s", parameter);
    for (int number = 2; has_input_named(layout, name); number++) {
        name = format("$%s_%d", parameter, number);
    }
    LIST_ADD(layout->inputs, (InputColumn){name, texts});
    return name;
}

/* Adds the call's columns to the layout, if columns suit it. */
static void plan_call(BoardLayout *layout, size_t index) {
    const DistinctCases *distinct = layout->distinct;
    const CallSpec *call = &distinct->assignment->calls[index];
    size_t case_count = 0;
    CallColumns plan = {index, .board_count =
                                   count_boards(distinct, &distinct->calls[index], &case_count)};
    if (case_count == 0) {
        return;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        plan.input_texts[i] = texts_by_board(distinct, &distinct->calls[index], i);
    }
    if (!number_the_columns(distinct, &plan)) {
        return;
    }
    size_t width = 1 + layout->inputs.count + layout->column_count;
    if (plan.columns.count * plan.board_count > MOST_CELLS_FOR_A_CASE * case_count ||
        width + call->parameter_count + plan.columns.count > MOST_COLUMNS) {
        return;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (plan.input_texts[i] != NULL) {
            plan.input_names[i] =
                share_or_add_input(layout, call->parameters[i].name, plan.input_texts[i]);
        }
    }
    layout->column_count += plan.columns.count;
    LIST_ADD(layout->calls, plan);
}

/* The calls with the most boards come first, so that most dots are at the end of their row. */
static int compare_calls(const void *left, const void *right) {
    const CallColumns *a = left;
    const CallColumns *b = right;
    if (a->board_count != b->board_count) {
        return a->board_count > b->board_count ? -1 : 1;
    }
    return a->call < b->call ? -1 : 1;
}

/* ---- Writing ---- */

static const char *heading_of(const BoardLayout *layout, const CallColumns *plan, uint32_t column) {
    const CallSpec *call = &layout->distinct->assignment->calls[plan->call];
    uint32_t key[MOST_PARAMETERS];
    memcpy(key, map_key(&plan->columns, column), call->parameter_count * sizeof *key);
    Strings arguments = {0};
    for (size_t i = 0; i < call->parameter_count; i++) {
        const char *input = plan->input_names[i];
        strings_add(&arguments, input != NULL ? input : text_numbered(layout->distinct, key[i]));
    }
    return format("%s(%s)", call->name, strings_joined(&arguments, " "));
}

static void write_headings(const BoardLayout *layout, Text *text) {
    text_add(text, "board");
    FOR_EACH (const InputColumn *input, layout->inputs) {
        text_add(text, ",%s", input->name);
    }
    FOR_EACH (const CallColumns *plan, layout->calls) {
        for (uint32_t column = 0; column < plan->columns.count; column++) {
            text_add(text, ",");
            table_write_cell(text, heading_of(layout, plan, column));
        }
    }
    text_add(text, "\n");
}

/* Returns the filled cells, and sets first_cells[board] as FilledCell.next is set. */
static FilledCell *list_the_cells(const BoardLayout *layout, uint32_t *first_cells,
                                  CallTally *tallies) {
    LIST(FilledCell) cells = {0};
    size_t first_column = 0;
    FOR_EACH (const CallColumns *plan, layout->calls) {
        CallCases *cases = &layout->distinct->calls[plan->call];
        for (size_t i = 0; i < cases->count; i++) {
            DistinctCase *one = &cases->items[i];
            if (may_be_in_column(one)) {
                uint32_t column = (uint32_t)first_column + plan->column_of_case[i];
                LIST_ADD(cells,
                         (FilledCell){one, (uint32_t)plan->call, column, first_cells[one->board]});
                first_cells[one->board] = (uint32_t)cells.count;
                one->is_in_column = true;
                tally_add(&tallies[plan->call], one->checksum, 1);
            }
        }
        first_column += plan->columns.count;
    }
    return cells.items;
}

static const char *input_cell(const BoardLayout *layout, size_t input, uint32_t board) {
    uint32_t text = layout->inputs.items[input].texts[board];
    return text == NO_TEXT ? "." : text_numbered(layout->distinct, text);
}

/* The text of a cell, which may lie in `scratch`. `cell` is NULL where there is no case. */
static const char *answer_cell(const BoardLayout *layout, const FilledCell *cell, Text *scratch) {
    if (cell == NULL) {
        return ".";
    }
    const CallSpec *call = &layout->distinct->assignment->calls[cell->call];
    if (call->property != NULL) {
        return "1";
    }
    scratch->size = 0;
    distinct_write_answers(scratch, call, cell->one);
    for (size_t i = 0; scratch->size > LONGEST_REPEATED_INPUT && i < layout->inputs.count; i++) {
        if (equal(input_cell(layout, i, cell->one->board), scratch->bytes)) {
            return layout->inputs.items[i].name;
        }
    }
    return scratch->bytes;
}

static void write_row(const BoardLayout *layout, uint32_t board, const FilledCell *cells,
                      uint32_t first_cell, Text *scratch, Text *text) {
    scratch->size = 0;
    cell_write_board(scratch, board_numbered(layout->distinct, board));
    table_write_cell(text, scratch->bytes);
    for (size_t i = 0; i < layout->inputs.count; i++) {
        text_add_bytes(text, ",", 1);
        table_write_cell(text, input_cell(layout, i, board));
    }

    const FilledCell *row[MOST_COLUMNS];
    memset((void *)row, 0, layout->column_count * sizeof(const FilledCell *));
    for (uint32_t next = first_cell; next != 0; next = cells[next - 1].next) {
        row[cells[next - 1].column] = &cells[next - 1];
    }
    size_t width = layout->column_count;
    while (width > 0 && row[width - 1] == NULL) {
        width--;
    }
    for (size_t column = 0; column < width; column++) {
        text_add_bytes(text, ",", 1);
        table_write_cell(text, answer_cell(layout, row[column], scratch));
    }
    text_add_bytes(text, "\n", 1);
}

typedef struct {
    uint32_t pieces;
    uint32_t board;
} RowOrder;

static int compare_rows(const void *left, const void *right) {
    const RowOrder *a = left;
    const RowOrder *b = right;
    if (a->pieces != b->pieces) {
        return a->pieces < b->pieces ? -1 : 1;
    }
    return a->board < b->board ? -1 : 1;
}

void table_write_boards(DistinctCases *distinct, TableBody *body) {
    BoardLayout layout = {.distinct = distinct};
    for (size_t call = 0; call < distinct->assignment->call_count; call++) {
        plan_call(&layout, call);
    }
    if (layout.calls.count == 0) {
        return;
    }
    qsort(layout.calls.items, layout.calls.count, sizeof *layout.calls.items, compare_calls);
    write_headings(&layout, &body->text);

    size_t board_count = distinct->keys.boards.count;
    uint32_t *first_cells = allocate(board_count * sizeof *first_cells);
    const FilledCell *cells = list_the_cells(&layout, first_cells, body->preamble.tallies);
    LIST(RowOrder) rows = {0};
    for (uint32_t board = 0; board < board_count; board++) {
        if (first_cells[board] != 0) {
            size_t pieces = board_piece_count(board_numbered(distinct, board));
            LIST_ADD(rows, (RowOrder){(uint32_t)pieces, board});
        }
    }
    qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);

    Text scratch = {0};
    for (size_t i = 0; i < rows.count && body->text.size <= MOST_TABLE_BYTES; i++) {
        uint32_t board = rows.items[i].board;
        write_row(&layout, board, cells, first_cells[board], &scratch, &body->text);
    }
    body->preamble.row_count = rows.count;
}
