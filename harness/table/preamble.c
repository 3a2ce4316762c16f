/* Writes and reads the rows above a table's headings. A call's signature there holds all that
 * decides how its cells are read, and nothing that differs between compilers. Stored tables hold
 * these words, so they must not change. */
#include "table/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The name keeps a spreadsheet from taking the digits for a number. */
static const char CHECKSUM_NAME[] = "checksum=";
enum { CHECKSUM_DIGITS = 8 };

static void add_type(Text *text, const TypeSpec *type);

static void add_members(Text *text, const TypeSpec *type) {
    text_add(text, "{");
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        text_add(text, "%s%s=", i > 0 ? " " : "", member->name);
        add_type(text, member->type);
        if (member->up_to != NULL) {
            text_add(text, " up to %s", member->up_to->name);
        }
    }
    text_add(text, "}");
}

static void add_type(Text *text, const TypeSpec *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
        text_add(text, "%sint%zu", type->is_signed ? "" : "u", 8 * type->size);
        break;
    case TYPE_CHARACTER: text_add(text, "char"); break;
    case TYPE_ENUM: text_add(text, "enum"); break;
    case TYPE_TRUTH: text_add(text, "truth"); break;
    case TYPE_SIGN: text_add(text, "sign"); break;
    case TYPE_REAL: text_add(text, "%s", type->size == sizeof(float) ? "float" : "double"); break;
    case TYPE_STRUCT: add_members(text, type); break;
    case TYPE_ARRAY:
        text_add(text, "[%zu]", type->count);
        add_type(text, type->element);
        break;
    case TYPE_STRING: text_add(text, "string[%zu]", type->size); break;
    case TYPE_BYTES: text_add(text, "bytes[%zu]", type->size); break;
    }
}

/* "[rows*columns]" or "[n][n]" */
static void add_factors(Text *text, const CallSpec *call, const ValueSpec *spec) {
    for (size_t i = 0; i < spec->factor_count; i++) {
        const Factor *factor = &spec->factors[i];
        const char *between = factor->starts_index ? "][" : "*";
        text_add(text, "%s", i == 0 ? "[" : between);
        if (factor->is_parameter) {
            text_add(text, "%s", call->parameters[factor->number].name);
        } else {
            text_add(text, "%zu", factor->number);
        }
    }
    text_add(text, "]");
}

static void add_length(Text *text, const CallSpec *call, const ValueSpec *spec) {
    if (spec->factor_count > 0) {
        add_factors(text, call, spec);
    } else if (spec->length_in != NULL) {
        text_add(text, "[%s]", spec->length_in->name);
    } else if (spec->length > 0 && spec->shape != SHAPE_ONE) {
        text_add(text, "[%zu]", spec->length);
    }
}

static void add_value(Text *text, const CallSpec *call, const ValueSpec *spec) {
    static const char *const PASSINGS[] = {
        [BY_VALUE] = "",
        [POINTER_IN] = "in ",
        [POINTER_OUT] = "out ",
        [POINTER_IN_OUT] = "inout ",
        [POINTER_BORROWED] = "pointer ",
        [POINTER_OWNED] = "pointer ",
    };
    static const char *const CONDITIONS[] = {
        [WHEN_ALWAYS] = "",
        [WHEN_RETURN_IS_NOT_0] = " when return",
        [WHEN_RETURN_IS_0] = " when return == 0",
    };
    text_add(text, " %s=%s", spec->name, PASSINGS[spec->passing]);
    if (spec->shape == SHAPE_STRING) {
        text_add(text, "string");
        add_length(text, call, spec);
    } else {
        add_length(text, call, spec);
        add_type(text, spec->type);
    }
    text_add(text, "%s%s", spec->is_up_to_return ? " up to return" : "",
             CONDITIONS[spec->condition]);
}

static const char *signature_of(const CallSpec *call) {
    if (call->is_run) {
        return call->property != NULL ? "property" : "return=status prints";
    }
    Text words = {0}; /* each with a space before it */
    for (size_t i = 0; i < passed_count(call); i++) {
        add_value(&words, call, &call->parameters[i]);
    }
    if (call->property != NULL) {
        text_add(&words, " property");
        return words.bytes + 1;
    }
    if (call->result.type != NULL) {
        add_value(&words, call, &call->result);
    } else {
        text_add(&words, " return=void");
    }
    if (call->prints) {
        text_add(&words, " prints");
    }
    return words.bytes + 1;
}

void preamble_write(Text *text, const AssignmentSpec *assignment, const Preamble *preamble) {
    text_add(text, "# Generated from the reference. Put cases of your own in %s.\n", EXAMPLES_FILE);
    text_add(text, "format,%d\ntables", TABLES_FORMAT);
    FOR_EACH (const char *name, preamble->tables) {
        text_add(text, ",%s", name);
    }
    text_add(text, "\nrows,%zu\n", preamble->row_count);
    for (size_t i = 0; i < assignment->call_count; i++) {
        const CallSpec *call = &assignment->calls[i];
        const CallTally *tally = &preamble->tallies[i];
        if (tally->count > 0) {
            text_add(text, "cases,%s,%zu,%s,", call->name, tally->count, signature_of(call));
            text_add(text, "%s%0*" PRIx32 "\n", CHECKSUM_NAME, CHECKSUM_DIGITS, tally->checksum);
        }
    }
}

/* A spreadsheet moves these rows' cells when a column is moved or added. So each cell is known by
 * its form, and not by its place. */

static bool read_checksum(const char *cell, uint32_t *checksum) {
    if (strncasecmp(cell, CHECKSUM_NAME, strlen(CHECKSUM_NAME)) != 0) {
        return false;
    }
    const char *digits = cell + strlen(CHECKSUM_NAME);
    char *end;
    *checksum = (uint32_t)strtoul(digits, &end, 16);
    return end == digits + CHECKSUM_DIGITS && *end == '\0';
}

/* The row's filled cells but its key: first those after the key, and then those before it. */
static Strings cells_beside(const CsvReader *csv, const char *key) {
    size_t key_column = csv_column_of(csv, key);
    Strings cells = {0};
    for (size_t i = 1; i < csv->count; i++) {
        const char *cell = csv->cells[(key_column + i) % csv->count];
        if (*cell != '\0') {
            strings_add(&cells, cell);
        }
    }
    return cells;
}

/* The first of the cells that is a count, or 0. */
static size_t count_among(Strings cells) {
    FOR_EACH (const char *cell, cells) {
        long number;
        if (parse_number(cell, 1, MOST_CASES, &number)) {
            return (size_t)number;
        }
    }
    return 0;
}

static const char *read_cases_row(TableReader *reader, Preamble *preamble) {
    Strings cells = cells_beside(reader->csv, "cases");
    CallTally tally = {.count = count_among(cells)};
    bool has_checksum = false;
    const char *written = NULL; /* signature */
    const char *name = NULL;
    FOR_EACH (const char *cell, cells) {
        if (read_checksum(cell, &tally.checksum)) {
            has_checksum = true;
        } else if (strchr(cell, '=') != NULL || strcasecmp(cell, "property") == 0) {
            written = cell;
        } else if (name == NULL || reader_has_call(reader, cell)) {
            name = cell;
        }
    }
    if (tally.count == 0 || !has_checksum || written == NULL || name == NULL) {
        return "a row that starts with \"cases\" goes on with a function, a number, its types and "
               "a checksum";
    }
    size_t index;
    const char *error = reader_find_current_call(reader, name, &index);
    if (error != NULL || index == STALE_CALL) {
        return error;
    }
    const CallSpec *call = &reader->assignment->calls[index];
    const char *signature = signature_of(call);
    if (strcasecmp(signature, written) != 0) {
        return reader_stale_call(reader, call->name,
                                 format("these cases are for %s(%s), but it is now %s(%s)",
                                        call->name, printable_line(written), call->name,
                                        signature));
    }
    preamble->tallies[index] = tally;
    return NULL;
}

static void read_tables_row(const CsvReader *csv, Preamble *preamble) {
    preamble->tables = (Strings){0};
    for (size_t i = 0; i < csv->count && preamble->tables.count < MOST_FILES; i++) {
        const char *name = lower_case(csv->cells[i]);
        if (ends_with(name, ".csv")) {
            strings_add(&preamble->tables, name);
        }
    }
}

static bool has_cell(const CsvReader *csv, const char *word) {
    return csv_column_of(csv, word) < csv->count;
}

/* A row of cases also ends the preamble, so that none is taken for a title and lost. */
static bool ends_preamble(const TableReader *reader) {
    static const char *const HEADINGS[] = {"board", "function", "arguments", "expected"};
    const CsvReader *csv = reader->csv;
    bool ends = false;
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        ends |= has_cell(csv, HEADINGS[i]);
    }
    for (size_t i = 0; i < csv->count; i++) {
        ends |= reader_has_call(reader, csv->cells[i]);
    }
    return ends;
}

static bool is_cases_row(const CsvReader *csv) {
    bool has_checksum = false;
    for (size_t i = 0; i < csv->count; i++) {
        has_checksum |= strncasecmp(csv->cells[i], CHECKSUM_NAME, strlen(CHECKSUM_NAME)) == 0;
    }
    return equal(csv->cells[0], "cases") || (has_checksum && has_cell(csv, "cases"));
}

static size_t filled_cell_count(const CsvReader *csv) {
    size_t count = 0;
    for (size_t i = 0; i < csv->count; i++) {
        count += csv->cells[i][0] != '\0';
    }
    return count;
}

const char *preamble_read(TableReader *reader, Preamble *preamble) {
    CsvReader *csv = reader->csv;
    preamble->tallies = allocate(reader->assignment->call_count * sizeof(CallTally));
    while (csv_reader_next(csv)) {
        const char *error = NULL;
        if (filled_cell_count(csv) == 1) {
            continue; /* a title, whatever its word */
        }
        if (is_cases_row(csv)) {
            error = read_cases_row(reader, preamble);
            preamble->has_cases = true;
        } else if (ends_preamble(reader)) {
            return NULL;
        } else if (has_cell(csv, "format")) {
            preamble->version = count_among(cells_beside(csv, "format"));
            if (preamble->version == 0 || preamble->version > TABLES_FORMAT) {
                error = format("this tttgrade reads formats 1 and %d only", TABLES_FORMAT);
            }
        } else if (has_cell(csv, "tables")) {
            read_tables_row(csv, preamble);
        } else if (has_cell(csv, "rows")) {
            preamble->row_count = count_among(cells_beside(csv, "rows"));
        }
        if (error != NULL) {
            return error;
        }
    }
    return "the heading row is missing";
}
