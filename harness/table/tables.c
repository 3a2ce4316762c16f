/* Picks the files of a folder, and gives each to the reader of its format. The cases come in this
 * order: the tables, the examples, the hidden table. Then duplicates are merged, and what is left
 * is compared with what the tables should hold. */
#include "table/tables.h"

#include "base/base.h"
#include "table/duplicates.h"
#include "table/format1.h"
#include "table/format2/preamble.h"
#include "table/format2/read.h"
#include "table/rubric.h"

#include <errno.h>
#include <string.h>

/* The reading of one folder. */
typedef struct {
    TableReader reader;
    Format1Reader *format1; /* NULL if the assignment never had that format */
    Format2Reader format2;
    Preamble preambles[MOST_FILES]; /* for each file read */
    size_t rows_read[MOST_FILES];
    const TableFiles *files;
} Reading;

static bool is_format1_table(const char *name) {
    Strings names = {(const char **)FORMAT1_TABLES, FORMAT1_TABLE_COUNT};
    return strings_contain(&names, name);
}

static const char *read_format2_table(Reading *reading, const char *name) {
    size_t file = reading->reader.file_count - 1;
    const char *error = preamble_require_whole(&reading->reader, &reading->preambles[file]);
    if (error != NULL) {
        return error;
    }
    reading->reader.files[file].has_checksums = true;
    reading->format2.rows_read = 0;
    if (equal(name, BOARDS_FILE)) {
        error = format2_read_boards(&reading->format2);
    } else {
        error = format2_read_calls(&reading->format2);
    }
    reading->rows_read[file] = reading->format2.rows_read;
    return error;
}

static const char *read_rows(Reading *reading, const char *name) {
    TableReader *reader = &reading->reader;
    bool is_examples = equal(name, EXAMPLES_FILE);
    bool may_have_format1 = reading->format1 != NULL && (is_examples || is_format1_table(name));
    Preamble *preamble = &reading->preambles[reader->file_count - 1];
    const char *error = preamble_read(reader, preamble);
    if (error != NULL) {
        return error;
    }
    size_t version = preamble->version;
    if (version == 0) { /* format 1 needed no format row */
        version = may_have_format1 ? 1 : TABLES_FORMAT;
    }
    if (version == 1 && !may_have_format1) {
        return format("this file of %s must have format %d", reader->assignment->name,
                      TABLES_FORMAT);
    }
    if (is_format1_table(name)) {
        if (version != 1) {
            return format("a table with the name %s must have format 1", name);
        }
        return format1_read_table(reading->format1, name);
    }
    if (version == 1) {
        return format1_read_examples(reading->format1);
    }
    if (is_examples) {
        return format2_read_calls(&reading->format2);
    }
    return read_format2_table(reading, name);
}

/* Reads the file of that name, if there is one and no error came before. */
static void read_if_present(Reading *reading, const char *name) {
    TableReader *reader = &reading->reader;
    const TableFile *file = table_files_find(reading->files, name);
    if (file == NULL || reader->result.error != NULL) {
        return;
    }
    CallTally *tallies = allocate(reader->assignment->call_count * sizeof *tallies);
    reader->files[reader->file_count] =
        (FileRead){file->name, (uint32_t)reader->all->rows.count, .tallies = tallies};
    reader->file_count++;
    reader->csv = csv_reader_open(file->text, CSV_SKIP_COMMENTS);

    const char *error = read_rows(reading, name);
    if (reader->csv->error != NULL) {
        error = reader->csv->error;
    }
    if (error != NULL) {
        reader->result.error = reader_error_here(reader, error);
    }
}

static void read_format1_tables(Reading *reading) {
    TableReader *reader = &reading->reader;
    if (reading->format1 == NULL) {
        reader->result.error =
            format("%s holds tables of format 1, which were not written for %s: %s", reader->folder,
                   reader->assignment->name, tables_remedy(reader->folder));
        return;
    }
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        const char *name = FORMAT1_TABLES[table];
        bool is_missing = table_files_find(reading->files, name) == NULL;
        if (is_missing && format1_needs_table(reading->format1, name) &&
            reader->result.error == NULL) {
            reader->result.error =
                format("cannot read %s/%s: %s", reader->folder, name, strerror(ENOENT));
        }
        read_if_present(reading, name);
    }
    format1_check_counts(reading->format1);
}

static void read_files(Reading *reading) {
    TableReader *reader = &reading->reader;
    const char *format1_name = NULL;
    const char *format2_name = NULL;
    for (size_t i = 0; i < reading->files->count; i++) {
        const char *name = reading->files->items[i].name;
        if (is_format1_table(name)) {
            format1_name = name;
        } else if (!equal(name, EXAMPLES_FILE)) {
            format2_name = name;
        }
    }
    if (format1_name != NULL && format2_name != NULL) {
        reader->result.error =
            format("%s holds tables of two formats, such as %s (format 1) and %s "
                   "(format 2). Remove the tables of one of them",
                   reader->folder, format1_name, format2_name);
    } else if (format1_name != NULL) {
        read_format1_tables(reading);
    }
    read_if_present(reading, BOARDS_FILE);
    read_if_present(reading, CALLS_FILE);
    read_if_present(reading, EXAMPLES_FILE);
    if (reader->options.which == TABLES_WITH_HIDDEN) {
        read_if_present(reading, HIDDEN_FILE);
    }
}

/* Examples alone do not test a function. */
static FunctionSet functions_without_cases(const TableReader *reader) {
    const AssignmentSpec *assignment = reader->assignment;
    FunctionSet without = spec_all_functions(assignment) & ~reader->options.skipped;
    for (size_t i = 0; i < reader->file_count; i++) {
        const FileRead *file = &reader->files[i];
        for (size_t call = 0; call < assignment->call_count; call++) {
            if (file->tallies[call].count > 0 && !file_is_examples(file)) {
                without &= ~FUNCTION_BIT(assignment->calls[call].function);
            }
        }
    }
    return without;
}

static const char *shortfall_of(const TableReader *reader) {
    const AssignmentSpec *assignment = reader->assignment;
    FunctionSet lacking = reader->functions_with_gaps | reader->result.without_cases;
    Strings names = spec_function_names(assignment, lacking);
    Text sentence = {0};
    if (reader->first_gap != NULL) {
        text_add(&sentence, "%s", reader->first_gap);
        if (names.count > 1) {
            text_add(&sentence, ", and %zu functions lack cases in all", names.count);
        }
    } else if (names.count > 0) {
        text_add(&sentence, "The tables of %s have no case for %s", assignment->name,
                 strings_in_words(&names));
    } else {
        return NULL;
    }
    text_add(&sentence, ": %s, or set [rubric] partial = yes in rubric.ini if that is on purpose.",
             tables_remedy(reader->folder));
    return sentence.bytes;
}

ReadTables tables_read(const AssignmentSpec *assignment, const TableFiles *files,
                       ReadOptions options) {
    Reading reading = {{assignment, files->folder, options, .all = cases_new(assignment)},
                       .files = files};
    TableReader *reader = &reading.reader;
    reading.format2.reader = reader;
    reading.format1 = format1_open(&reading.format2);
    read_files(&reading);
    if (reader->result.error != NULL) {
        return reader->result;
    }
    duplicates_merge(reader);
    for (size_t i = 0; i < reader->file_count; i++) {
        if (reader->files[i].has_checksums) {
            preamble_check(reader, &reading.preambles[i], &reader->files[i], reading.rows_read[i]);
        }
    }
    if (reader->example_without_inputs != NULL && !reader->is_short) {
        return (ReadTables){.error = reader->example_without_inputs};
    }
    reader->result.without_cases = functions_without_cases(reader);
    reader->all->shortfall = shortfall_of(reader);
    reader->result.cases = reader->all;
    return reader->result;
}

AssignmentCases *tables_load(const AssignmentSpec *assignment, const char *folder,
                             TableChoice which) {
    Rubric rubric = {0};
    if (exists(format("%s/rubric.ini", folder))) {
        rubric = rubric_for(assignment, folder);
    }
    TableFiles files = {.folder = folder};
    const char *error = table_files_add_tables(&files, which);
    if (error == NULL && files.count == 0) {
        error = format("%s holds no tables: %s", folder, tables_remedy(folder));
    }
    if (error == NULL) {
        error = table_files_add(&files, EXAMPLES_FILE, format("%s/%s", folder, EXAMPLES_FILE));
    }
    if (error != NULL) {
        fault("%s", error);
    }
    ReadTables read =
        tables_read(assignment, &files, (ReadOptions){which, .skipped = rubric.skipped});
    if (read.error != NULL) {
        fault("%s", read.error);
    }

    /* Partial tables count as a full check, and a function with no case would pass it untested. */
    for (size_t i = 0; rubric.is_partial && i < assignment->function_count; i++) {
        const char *name = assignment->functions[i].name;
        if (set_has(read.without_cases, i) && read.cases->functions[i].count == 0) {
            fault("%s has no case for %s. To leave it out, write %s = skip in rubric.ini", folder,
                  name, name);
        }
    }
    return read.cases;
}
