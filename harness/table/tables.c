/* Picks the files of a folder, and gives each to the reader of its format. The cases come in
 * this order: the tables, the examples, the hidden table. Then duplicates are merged, and what
 * is left is compared with what the tables should hold. */
#include "table/internal.h"

#include <errno.h>
#include <string.h>

/* ---- Reading ---- */

static bool is_format1_table(const char *name) {
    Strings names = {(const char **)FORMAT1_TABLES, FORMAT1_TABLE_COUNT};
    return strings_contain(&names, name);
}

static const char *read_rows(TableReader *reader) {
    FileRead *file = reader->file;
    const Preamble *preamble = &file->preamble;
    const char *error = preamble_read(reader, &file->preamble);
    if (error != NULL) {
        return error;
    }
    bool may_have_format1 =
        reader->format1 != NULL && (file->is_examples || is_format1_table(file->name));
    size_t version = preamble->version;
    if (version == 0) { /* format 1 needed no format row */
        version = may_have_format1 ? 1 : TABLES_FORMAT;
    }
    if (version == 1 && !may_have_format1) {
        return format("this file of %s must have format %d", reader->assignment->name,
                      TABLES_FORMAT);
    }
    if (file->is_examples) {
        return table_read_calls(reader, version);
    }
    if (is_format1_table(file->name)) {
        if (version != 1) {
            return format("a table with the name %s must have format 1", file->name);
        }
        return format1_read_table(reader->format1);
    }
    if (!preamble->has_cases || preamble->tables.count == 0 || preamble->row_count == 0) {
        return format("the rows \"tables\", \"rows\" and \"cases\" must come before this one: %s",
                      tables_remedy(reader->folder));
    }
    file->has_checksums = true;
    if (equal(file->name, BOARDS_FILE)) {
        return table_read_boards(reader);
    }
    return table_read_calls(reader, version);
}

/* Reads the file of that name, if there is one and no error came before. */
static void read_if_present(TableReader *reader, const TableFiles *files, const char *name) {
    const TableFile *file = table_files_find(files, name);
    if (file == NULL || reader->result.error != NULL) {
        return;
    }
    reader->file = &reader->files[reader->file_count];
    reader->file_count++;
    CallTally *tallies = allocate(reader->assignment->call_count * sizeof *tallies);
    *reader->file = (FileRead){file->name, (uint32_t)reader->all->rows.count, tallies,
                               .is_examples = equal(name, EXAMPLES_FILE)};
    reader->csv = csv_reader_open(file->text, CSV_SKIP_COMMENTS);

    const char *error = read_rows(reader);
    if (reader->csv->error != NULL) {
        error = reader->csv->error;
    }
    if (error != NULL) {
        reader->result.error = reader_error_here(reader, error);
    }
}

static void read_format1_tables(TableReader *reader, const TableFiles *files) {
    if (reader->format1 == NULL) {
        reader->result.error =
            format("%s holds tables of format 1, which were not written for %s: %s", reader->folder,
                   reader->assignment->name, tables_remedy(reader->folder));
        return;
    }
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        const char *name = FORMAT1_TABLES[table];
        bool is_missing = table_files_find(files, name) == NULL;
        if (is_missing && format1_needs_table(reader->format1, name) &&
            reader->result.error == NULL) {
            reader->result.error =
                format("cannot read %s/%s: %s", reader->folder, name, strerror(ENOENT));
        }
        read_if_present(reader, files, name);
    }
    format1_check_counts(reader->format1);
}

static void read_files(TableReader *reader, const TableFiles *files) {
    const char *format1_name = NULL;
    const char *format2_name = NULL;
    FOR_EACH (const TableFile *file, *files) {
        const char *name = file->name;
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
        read_format1_tables(reader, files);
    }
    read_if_present(reader, files, BOARDS_FILE);
    read_if_present(reader, files, CALLS_FILE);
    read_if_present(reader, files, EXAMPLES_FILE);
    if (reader->options.which == TABLES_WITH_HIDDEN) {
        read_if_present(reader, files, HIDDEN_FILE);
    }
}

/* ---- The cases that are missing ---- */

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

/* Compares a table with its preamble, once duplicates are merged. */
static void check_table(TableReader *reader, const TableFiles *files, const FileRead *file) {
    const AssignmentSpec *assignment = reader->assignment;
    const Preamble *preamble = &file->preamble;
    const char *subject = file->name;
    if (file->row_count < preamble->row_count) {
        subject = format("%s has %s of its %s rows, and", file->name, with_commas(file->row_count),
                         with_commas(preamble->row_count));
    }
    for (size_t i = 0; i < assignment->call_count; i++) {
        const CallSpec *call = &assignment->calls[i];
        const CallTally *found = &file->tallies[i];
        const CallTally *written = &preamble->tallies[i];
        reader_check_count(reader, subject, call, found->count, written->count);

        /* Added cases change the checksum too, so it can say nothing where there are more. */
        if (found->count == written->count && found->checksum != written->checksum) {
            note_gap(reader, subject, call,
                     format("has another case of %s in place of one that it was written with",
                            call->name));
        }
    }
    FOR_EACH (const char *name, preamble->tables) {
        bool is_wanted = reader->options.which == TABLES_WITH_HIDDEN || !equal(name, HIDDEN_FILE);
        if (!is_wanted || table_files_find(files, name) != NULL) {
            continue;
        }
        reader->is_short = true;
        if (reader->first_gap == NULL) {
            reader->first_gap = format("%s/%s is missing, though %s was written with it",
                                       assignment->name, printable_line(name), file->name);
        }
    }
}

/* Examples alone do not test a function. */
static FunctionSet functions_without_cases(const TableReader *reader) {
    const AssignmentSpec *assignment = reader->assignment;
    FunctionSet without = spec_all_functions(assignment) & ~reader->options.skipped;
    size_t main = spec_main_index(assignment);
    if (spec_has_runs(assignment) && assignment->functions[main].is_given) {
        without &= ~FUNCTION_BIT(main); /* stored tables of rules may have no games */
    }
    for (size_t i = 0; i < reader->file_count; i++) {
        const FileRead *file = &reader->files[i];
        for (size_t call = 0; call < assignment->call_count; call++) {
            if (file->tallies[call].count > 0 && !file->is_examples) {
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
    TableReader reader = {assignment, files->folder, options, .all = cases_new(assignment)};
    reader.format1 = format1_open(&reader);
    read_files(&reader, files);
    if (reader.result.error != NULL) {
        return reader.result;
    }
    duplicates_merge(&reader);
    for (size_t i = 0; i < reader.file_count; i++) {
        if (reader.files[i].has_checksums) {
            check_table(&reader, files, &reader.files[i]);
        }
    }
    if (reader.example_without_inputs != NULL && !reader.is_short) {
        return (ReadTables){.error = reader.example_without_inputs};
    }
    reader.result.without_cases = functions_without_cases(&reader);
    reader.all->shortfall = shortfall_of(&reader);
    reader.result.cases = reader.all;
    return reader.result;
}
