/* Adds rows and cases for the reader of each kind of file, and words what can go wrong in all of
 * them. */
#include "table/internal.h"

#include <strings.h>

const char *reader_wrong_width(const CsvReader *csv, size_t heading_count) {
    return format("this row has %zu cells, and the heading has %zu", csv->count, heading_count);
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

const char *reader_error_here(const TableReader *reader, const char *cause) {
    size_t line = reader->csv->line > 0 ? reader->csv->line : 1;
    return format("%s/%s:%zu: %s", reader->folder, reader->file->name, line, cause);
}

/* ---- Adding cases ---- */

uint32_t reader_add_row(TableReader *reader, const char *board, const char *name) {
    return cases_add_row(reader->all, reader->file->name, reader->csv->line, board, name);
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

ValuePool *reader_pool(const TableReader *reader, const CallSpec *call) {
    return &reader->all->functions[call->function].arguments;
}

void reader_arguments(const TableReader *reader, const CallSpec *call, const ValueId *ids,
                      Value *values) {
    const char *pool = reader_pool(reader, call)->bytes.bytes;
    for (size_t i = 0; i < call->parameter_count; i++) {
        values[i] = pool_get(pool, ids[i]);
    }
}

static const char *add_repeats(TableReader *reader, size_t call, uint32_t row,
                               const ValueId *arguments, const char *cell) {
    long times;
    if (!parse_number(cell, 1, MOST_CASES, &times)) {
        return format("%s is checked by property, so its cell says how many calls to make, not %s",
                      reader->assignment->calls[call].name, table_quoted_cell(cell));
    }
    if (reader->case_count + (size_t)times > MOST_CASES) {
        return too_many_cases();
    }
    for (long i = 0; i < times; i++) {
        reader_add_case(reader, call, row, arguments, NULL, 0);
    }
    return NULL;
}

const char *reader_add_cell(TableReader *reader, size_t call, uint32_t row,
                            const ValueId *arguments, const char *cell) {
    const CallSpec *spec = &reader->assignment->calls[call];
    Value values[MOST_PARAMETERS];
    reader_arguments(reader, spec, arguments, values);
    const char *error = NULL;
    for (size_t i = 0; error == NULL && i < spec->parameter_count; i++) {
        /* The other arguments were checked when they were read. */
        if (spec->parameters[i].length_in != NULL) {
            error = argument_misfit(spec, i, values[i], values);
        }
    }
    if (error != NULL) {
        return error;
    }
    if (spec->property != NULL) {
        return add_repeats(reader, call, row, arguments, cell);
    }
    error = cell_read_answers(reader, cell, spec, values);
    if (error != NULL) {
        return error;
    }
    return reader_add_case(reader, call, row, arguments, reader->answers.ids,
                           reader->answers.count);
}

/* ---- Finding calls ---- */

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

static const char *unknown_call(const AssignmentSpec *assignment, const char *name) {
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
    if (reader->file->is_examples) {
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
    *call = STALE_CALL;
    int index = call_index(reader->assignment, name);
    if (index < 0) {
        return reader_stale_call(reader, name, unknown_call(reader->assignment, name));
    }
    const CallSpec *spec = &reader->assignment->calls[index];
    if (spec->problem != NULL) {
        return reader_stale_call(reader, spec->name,
                                 format("%s cannot be a case as it is declared now", spec->name));
    }
    if (!strings_contain(&reader->result.stale_calls, spec->name)) {
        *call = (size_t)index;
    }
    return NULL;
}
