/* Gathers the distinct cases, lays out each table, and then puts a preamble before each, since a
 * preamble names all the tables.
 *
 * calls.csv and hidden.csv have a row for each case, in the grading order of the functions.
 * Feedback shows the first case that fails, so a call's smallest cases come first. */
#include "author/tables/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Cells ---- */

void table_write_cell(Text *text, const char *cell) {
    /* A spreadsheet takes "-1 or 2" for a formula. No cell starts with its other signs. */
    if (cell[0] == '-' && cell[1 + strspn(cell + 1, "0123456789")] != '\0') {
        cell = format("~%s", cell);
    }
    if (strpbrk(cell, ",;\"") != NULL) {
        cell = csv_quoted(cell);
    }
    text_add_bytes(text, cell, strlen(cell));
}

void distinct_write_answers(Text *text, const CallSpec *call, const DistinctCase *one) {
    CaseView view;
    case_view(one->source, call->function, one->index, &view);
    cell_write_answers(text, &view, one->other_results.items, one->other_results.count);
}

/* ---- A row for each case ---- */

/* What makes a case small, from what matters most. */
enum { PIECES, BUFFER_BYTES, MAGNITUDE, TEXT_LENGTH, RECORDING_ORDER, MEASURE_COUNT };

typedef struct {
    const DistinctCase *one;
    size_t call;
    size_t times;
    double measures[MEASURE_COUNT];
} CaseRow;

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

static void measure(const DistinctCases *distinct, CaseRow *row) {
    const DistinctCase *one = row->one;
    const CallSpec *call = &distinct->assignment->calls[row->call];
    if (one->board != NO_BOARD_NUMBER) {
        row->measures[PIECES] = (double)board_piece_count(board_numbered(distinct, one->board));
    }
    CaseView view;
    case_view(one->source, call->function, one->index, &view);
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (call->parameters[i].passing == BY_VALUE) {
            row->measures[MAGNITUDE] += magnitude_of(&call->parameters[i], view.arguments[i]);
        } else {
            row->measures[BUFFER_BYTES] += (double)view.arguments[i].size;
        }
        const char *text = text_numbered(distinct, argument_text(distinct, one, i));
        row->measures[TEXT_LENGTH] += (double)strlen(text);
    }
}

static int compare_rows(const void *left, const void *right) {
    const CaseRow *a = left;
    const CaseRow *b = right;
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (a->measures[i] != b->measures[i]) {
            return a->measures[i] < b->measures[i] ? -1 : 1;
        }
    }
    return a->one < b->one ? -1 : 1;
}

typedef LIST(CaseRow) CaseRows;

/* Appends the call's rows. A property with repeats keeps the order in which they were recorded. */
static void add_rows(const DistinctCases *distinct, size_t call, bool is_hidden, CaseRows *rows) {
    const CallCases *cases = &distinct->calls[call];
    size_t first = rows->count;
    bool has_repeats = false;
    FOR_EACH (const DistinctCase *one, *cases) {
        size_t times = one->repeats + (size_t)(one->is_single && !one->is_in_column);
        if (times > 0 && one->is_hidden == is_hidden) {
            LIST_ADD(*rows, (CaseRow){one, call, times, {[RECORDING_ORDER] = one->order}});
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
    table_write_cell(text, scratch->size > 0 ? scratch->bytes : "");
    scratch->size = 0;
}

/* Each argument has its name before it. A spreadsheet could take "1 2 3" for a date. */
static void write_row(const DistinctCases *distinct, const CaseRow *row, bool has_boards,
                      Text *scratch, Text *text) {
    const CallSpec *call = &distinct->assignment->calls[row->call];
    table_write_cell(text, call->name);
    if (has_boards) {
        if (row->one->board != NO_BOARD_NUMBER) {
            cell_write_board(scratch, board_numbered(distinct, row->one->board));
        }
        flush_cell(text, scratch);
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        const ValueSpec *parameter = &call->parameters[i];
        const char *argument = text_numbered(distinct, argument_text(distinct, row->one, i));
        if (!parameter->is_optional || !equal(argument, "NULL")) {
            text_add(scratch, "%s%s=%s", scratch->size > 0 ? " " : "", parameter->name, argument);
        }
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

/* Writes the hidden cases, or the visible ones that are in no column. */
static void write_calls(const DistinctCases *distinct, bool is_hidden, TableBody *body) {
    const AssignmentSpec *assignment = distinct->assignment;
    CaseRows rows = {0};
    for (size_t function = 0; function < assignment->function_count; function++) {
        for (size_t call = 0; call < assignment->call_count; call++) {
            if (assignment->calls[call].function == function) {
                add_rows(distinct, call, is_hidden, &rows);
            }
        }
    }
    bool has_boards = false;
    FOR_EACH (const CaseRow *row, rows) {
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

/* ---- All the tables ---- */

WrittenTables tables_write(const AssignmentCases *visible, const AssignmentCases *hidden) {
    const AssignmentSpec *assignment = visible->assignment;
    DistinctCases distinct;
    WrittenTables written = {.error = table_gather_cases(visible, hidden, &distinct)};
    if (written.error != NULL) {
        return written;
    }

    static const char *const NAMES[] = {BOARDS_FILE, CALLS_FILE, HIDDEN_FILE};
    TableBody bodies[COUNT_OF(NAMES)] = {0};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        bodies[i].preamble.tallies = allocate(assignment->call_count * sizeof(CallTally));
    }
    table_write_boards(&distinct, &bodies[0]);
    write_calls(&distinct, false, &bodies[1]);
    write_calls(&distinct, true, &bodies[2]);

    Strings tables = {0};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (bodies[i].preamble.row_count > 0) {
            strings_add(&tables, NAMES[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (bodies[i].preamble.row_count == 0) {
            continue;
        }
        TableFile file = {.name = NAMES[i]};
        bodies[i].preamble.tables = tables;
        preamble_write(&file.text, assignment, &bodies[i].preamble);
        text_add_bytes(&file.text, bodies[i].text.bytes, bodies[i].text.size);
        if (file.text.size > MOST_TABLE_BYTES) {
            return (WrittenTables){.error =
                                       format("cases/%s/%s would be larger than the limit of %d "
                                              "MB. Record fewer or smaller cases",
                                              assignment->name, NAMES[i], MOST_TABLE_BYTES >> 20)};
        }
        written.files[written.count] = file;
        written.count++;
    }
    return written;
}
