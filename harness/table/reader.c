/* Adds rows and cases for the reader of either format, and words what can go wrong in both. */
#include "table/reader.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTE = 80 };

const char *table_quoted_cell(const char *cell) {
    if (strlen(cell) > LONGEST_QUOTE) {
        return format("\"%s...\"", printable(cell, LONGEST_QUOTE));
    }
    return format("\"%s\"", printable_line(cell));
}

const char *table_wrong_width(size_t cell_count, size_t heading_count) {
    return format("this row has %zu cells, and the heading has %zu", cell_count, heading_count);
}

const char *reader_find_board_heading(const CsvReader *csv, size_t *column) {
    *column = csv_column_of(csv, "board");
    if (*column == csv->count) {
        return "the heading \"board\" is missing";
    }
    if (csv->count > MOST_COLUMNS) {
        return format("there are more than the limit of %s columns", with_commas(MOST_COLUMNS));
    }
    return NULL;
}

bool file_is_examples(const FileRead *file) {
    return equal(file->name, EXAMPLES_FILE);
}

static const FileRead *current_file(const TableReader *reader) {
    return &reader->files[reader->file_count - 1];
}

const char *reader_error_here(const TableReader *reader, const char *cause) {
    size_t line = reader->csv->line > 0 ? reader->csv->line : 1;
    return format("%s/%s:%zu: %s", reader->folder, current_file(reader)->name, line, cause);
}

uint32_t reader_add_row(TableReader *reader, const char *board, const char *name) {
    return cases_add_row(reader->all, current_file(reader)->name, reader->csv->line, board, name);
}

static const char *too_many_cases(void) {
    return format("the tables hold more than the limit of %s cases", with_commas(MOST_CASES));
}

const char *reader_add_case(TableReader *reader, size_t call, uint32_t row,
                            const ValueId *arguments, const ValueId *answers, size_t answer_count) {
    if (reader->case_count == MOST_CASES) {
        return too_many_cases();
    }
    reader->case_count++;
    cases_add_ids(reader->all, call, row, arguments, answers, answer_count);
    return NULL;
}

const char *reader_add_repeats(TableReader *reader, size_t call, uint32_t row,
                               const ValueId *arguments, const char *cell, size_t *times) {
    long number;
    if (!parse_number(cell, 1, MOST_CASES, &number)) {
        return format("%s is checked by property, so its cell says how many calls to make, not %s",
                      reader->assignment->calls[call].name, table_quoted_cell(cell));
    }
    *times = (size_t)number;
    if (reader->case_count + *times > MOST_CASES) {
        return too_many_cases();
    }
    for (size_t i = 0; i < *times; i++) {
        reader_add_case(reader, call, row, arguments, NULL, 0);
    }
    return NULL;
}

/* In any letter case. Returns -1 if there is none. */
static int call_index(const AssignmentSpec *assignment, const char *name) {
    int found = spec_call_index(assignment, name);
    for (size_t i = 0; found < 0 && i < assignment->call_count; i++) {
        if (strcasecmp(assignment->calls[i].name, name) == 0) {
            found = (int)i;
        }
    }
    return found;
}

bool reader_has_call(const TableReader *reader, const char *name) {
    return call_index(reader->assignment, name) >= 0;
}

static const char *find_call(const TableReader *reader, const char *name, size_t *call) {
    const AssignmentSpec *assignment = reader->assignment;
    int found = call_index(assignment, name);
    if (found >= 0) {
        *call = (size_t)found;
        return NULL;
    }

    Strings names = {0};
    for (size_t i = 0; i < assignment->call_count; i++) {
        strings_add(&names, assignment->calls[i].name);
    }
    const char *message =
        format("%s has no function %s", assignment->name, table_quoted_cell(name));
    const char *nearest = nearest_name(name, &names);
    if (nearest != NULL) {
        return format("%s (did you mean %s?)", message, nearest);
    }
    return message;
}

const char *reader_stale_call(TableReader *reader, const char *name, const char *cause) {
    if (file_is_examples(current_file(reader))) {
        return cause;
    }
    if (!reader->options.skips_stale_calls) {
        return format("%s. The table is out of date: %s", cause, tables_remedy(reader->folder));
    }
    if (!strings_contain(&reader->result.stale_calls, name)) {
        strings_add(&reader->result.stale_calls, format("%s", name));
    }
    return NULL;
}

const char *reader_find_current_call(TableReader *reader, const char *name, size_t *call) {
    const char *cause = find_call(reader, name, call);
    if (cause == NULL) {
        const CallSpec *spec = &reader->assignment->calls[*call];
        name = spec->name;
        if (spec->problem != NULL) {
            cause = format("%s cannot be a case as it is declared now", name);
        } else if (!strings_contain(&reader->result.stale_calls, name)) {
            return NULL;
        }
    }
    *call = STALE_CALL;
    return reader_stale_call(reader, name, cause);
}

/* `predicate` is what the file does wrong: "has no case for next". */
static void note_gap(TableReader *reader, const char *file, const CallSpec *call,
                     const char *predicate) {
    reader->is_short = true;
    if (set_has(reader->options.skipped, call->function)) {
        return;
    }
    reader->functions_with_gaps |= FUNCTION_BIT(call->function);
    if (reader->first_gap == NULL) {
        reader->first_gap = format("%s/%s %s", reader->assignment->name, file, predicate);
    }
}

void reader_check_count(TableReader *reader, const char *file, const CallSpec *call, size_t found,
                        size_t needed) {
    if (found >= needed) {
        return;
    }
    if (found == 0) {
        note_gap(reader, file, call, format("has no case for %s", call->name));
    } else {
        note_gap(reader, file, call,
                 format("lacks %s of the %s cases of %s", with_commas(needed - found),
                        with_commas(needed), call->name));
    }
}

void reader_note_replaced_case(TableReader *reader, const char *file, const CallSpec *call) {
    note_gap(reader, file, call,
             format("has another case of %s in place of one that it was written with", call->name));
}

/* ---- Files with a row for each call ---- */

enum { NAME, FUNCTION, BOARD, ARGUMENTS, EXPECTED, HEADING_COUNT };

static bool is_optional(const TableReader *reader, int version, size_t heading) {
    return version > 1 &&
           (heading == BOARD || (heading == NAME && !file_is_examples(current_file(reader))));
}

/* Sets columns[NAME] and the others to where the heading row has them, or to its width. */
static const char *find_headings(const TableReader *reader, int version,
                                 size_t columns[HEADING_COUNT]) {
    const CsvReader *csv = reader->csv;
    static const char *const HEADINGS[] = {"name", "function", "board", "arguments", "expected"};
    for (size_t heading = 0; heading < HEADING_COUNT; heading++) {
        size_t column = csv_column_of(csv, HEADINGS[heading]);
        if (column == csv->count && !is_optional(reader, version, heading)) {
            return format("the heading \"%s\" is missing", HEADINGS[heading]);
        }
        columns[heading] = column;
    }
    return NULL;
}

static const char *cell_at(const CsvReader *csv, size_t column) {
    return column < csv->count ? csv->cells[column] : "";
}

/* Reads a row of examples.csv, and notes which case it added first. */
static const char *read_example(TableReader *reader, CallRowReader *read_row, void *context,
                                const CallRow *row) {
    AssignmentCases *all = reader->all;
    if (all->examples.count == MOST_EXAMPLES) {
        return format("there are more than the limit of %s examples", with_commas(MOST_EXAMPLES));
    }
    size_t call = 0;
    const char *error = find_call(reader, row->function, &call);
    if (error != NULL) {
        return error;
    }
    size_t function = reader->assignment->calls[call].function;
    NamedExample example = {function, all->functions[function].count, (uint32_t)all->rows.count};
    CallRow named = *row;
    named.name = printable_line(row->name);
    error = read_row(context, &named);
    if (all->rows.count > example.row) { /* it was not left out */
        LIST_ADD(all->examples, example);
    }
    return error;
}

const char *reader_read_call_rows(TableReader *reader, int version, CallRowReader *read_row,
                                  void *context) {
    CsvReader *csv = reader->csv;
    size_t width = csv->count;
    size_t columns[HEADING_COUNT] = {0};
    const char *error = find_headings(reader, version, columns);
    while (error == NULL && csv_reader_next(csv)) {
        CallRow row = {cell_at(csv, columns[NAME]), cell_at(csv, columns[FUNCTION]),
                       cell_at(csv, columns[BOARD]), cell_at(csv, columns[ARGUMENTS]),
                       cell_at(csv, columns[EXPECTED])};
        if (csv->count > width) {
            error = table_wrong_width(csv->count, width);
        } else if (row.expected[0] == '\0') {
            error = "the expected answer is empty. A spreadsheet drops a lone space: write the "
                    "word space";
        } else if (file_is_examples(current_file(reader))) {
            error = read_example(reader, read_row, context, &row);
        } else {
            row.name = NULL;
            error = read_row(context, &row);
        }
    }
    return error;
}
