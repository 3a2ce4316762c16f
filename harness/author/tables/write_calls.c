/* Lays out calls.csv and hidden.csv: a row for each case, in the grading order of the functions.
 * Feedback shows the first case that fails, so a call's smallest cases come first. */
#include "author/tables/write_parts.h"
#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What makes a case small, from what matters most. */
enum { PIECES, BUFFER_BYTES, MAGNITUDE, TEXT_LENGTH, RECORDING_ORDER, MEASURE_COUNT };

typedef struct {
    const DistinctCase *one;
    size_t call;
    size_t times;
    double measures[MEASURE_COUNT];
} Row;

/* How far a number that is passed by value is from 0. Anything else counts as 0. */
static double magnitude_of(const ValueSpec *parameter, Value value) {
    const TypeSpec *type = parameter->type;
    if (type->kind == TYPE_REAL) {
        double real = real_at(type, value.bytes);
        return isnan(real) ? INFINITY : fabs(real);
    }
    if (type->kind != TYPE_INTEGER) {
        return 0;
    }
    int64_t number = integer_at(type, value.bytes);
    return type->is_signed ? fabs((double)number) : (double)(uint64_t)number;
}

static void measure(const DistinctCases *distinct, Row *row) {
    const DistinctCase *one = row->one;
    const CallSpec *call = &distinct->assignment->calls[row->call];
    if (one->board != NO_BOARD_NUMBER) {
        row->measures[PIECES] =
            (double)table_piece_count(map_key(&distinct->keys.boards.texts, one->board));
    }
    CaseView view;
    case_view(one->source, call->function, one->index, &view);
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (call->parameters[i].passing == BY_VALUE) {
            row->measures[MAGNITUDE] += magnitude_of(&call->parameters[i], view.arguments[i]);
        } else {
            row->measures[BUFFER_BYTES] += (double)view.arguments[i].size;
        }
        const char *text =
            map_key(&distinct->keys.arguments.texts, argument_text(distinct, one, i));
        row->measures[TEXT_LENGTH] += (double)strlen(text);
    }
}

static int compare_rows(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (a->measures[i] != b->measures[i]) {
            return a->measures[i] < b->measures[i] ? -1 : 1;
        }
    }
    return a->one < b->one ? -1 : 1;
}

typedef LIST(Row) Rows;

/* Appends the call's rows. A property with repeats keeps the order in which they were recorded. */
static void add_rows(const DistinctCases *distinct, size_t call, bool is_hidden, Rows *rows) {
    const CallCases *cases = &distinct->calls[call];
    size_t first = rows->count;
    bool has_repeats = false;
    FOR_EACH (const DistinctCase *one, *cases) {
        size_t times = one->repeats + (size_t)(one->is_single && !one->is_in_column);
        if (times > 0 && one->is_hidden == is_hidden) {
            LIST_ADD(*rows, (Row){one, call, times, {[RECORDING_ORDER] = one->order}});
            has_repeats |= times > 1;
        }
    }
    for (size_t i = first; i < rows->count && !has_repeats; i++) {
        measure(distinct, &rows->items[i]);
    }
    if (rows->count > first) {
        qsort(rows->items + first, rows->count - first, sizeof *rows->items, compare_rows);
    }
}

/* Appends a comma and the cell that `scratch` holds, which it empties. */
static void flush_cell(Text *text, Text *scratch) {
    text_add_bytes(text, ",", 1);
    table_write_cell(text, text_string(scratch));
    scratch->size = 0;
}

/* Each argument has its name before it. A spreadsheet could take "1 2 3" for a date. */
static void write_row(const DistinctCases *distinct, const Row *row, bool has_boards, Text *scratch,
                      Text *text) {
    const CallSpec *call = &distinct->assignment->calls[row->call];
    table_write_cell(text, call->name);
    if (has_boards) {
        if (row->one->board != NO_BOARD_NUMBER) {
            cell_write_board(scratch, map_key(&distinct->keys.boards.texts, row->one->board));
        }
        flush_cell(text, scratch);
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        text_add(scratch, "%s%s=%s", i > 0 ? " " : "", call->parameters[i].name,
                 map_key(&distinct->keys.arguments.texts, argument_text(distinct, row->one, i)));
    }
    flush_cell(text, scratch);
    if (call->property != NULL) {
        text_add(scratch, "%zu", row->times);
    } else {
        distinct_write_answers(scratch, call, row->one);
    }
    flush_cell(text, scratch);
    text_add_bytes(text, "\n", 1);
}

void table_write_calls(const DistinctCases *distinct, bool is_hidden, TableBody *body) {
    const AssignmentSpec *assignment = distinct->assignment;
    Rows rows = {0};
    for (size_t function = 0; function < assignment->function_count; function++) {
        for (size_t call = 0; call < assignment->call_count; call++) {
            if (assignment->calls[call].function == function) {
                add_rows(distinct, call, is_hidden, &rows);
            }
        }
    }
    bool has_boards = false;
    FOR_EACH (const Row *row, rows) {
        has_boards |= row->one->board != NO_BOARD_NUMBER;
        tally_add(&body->preamble.tallies[row->call], row->one->checksum, row->times);
    }
    body->preamble.row_count = rows.count;

    text_add(&body->text, "function,%sarguments,expected\n", has_boards ? "board," : "");
    Text scratch = {0};
    for (size_t i = 0; i < rows.count && body->text.size <= MOST_TABLE_BYTES; i++) {
        write_row(distinct, &rows.items[i], has_boards, &scratch, &body->text);
    }
}
