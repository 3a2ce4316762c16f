/* What must hold for the readers of tables, examples and rubrics, on any bytes. */
#include "table/table.h"
#include "base/base.h"
#include "lab/lab.h"
#include "tests/support/table_samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *claim) {
    if (!condition) {
        fprintf(stderr, "this does not hold: %s\n", claim);
        abort();
    }
}

/* Checks that an error starts with a file and one of the text's lines. */
static void check_error(const char *error, const char *file, const char *text) {
    size_t line_count = 1;
    for (const char *at = text; *at != '\0'; at++) {
        line_count += *at == '\n' || *at == '\r';
    }
    const char *place = format("lab/%s:", file);
    if (starts_with(error, place)) {
        size_t line = strtoul(error + strlen(place), NULL, 10);
        require(line >= 1 && line <= line_count, error);
    } else {
        require(starts_with(error, "lab/"), error);
    }
}

static size_t case_count(const AssignmentCases *all) {
    size_t count = 0;
    for (size_t i = 0; i < all->assignment->function_count; i++) {
        count += all->functions[i].count;
    }
    return count;
}

/* Whatever is read can be written as format 2, and reads back the same. */
static void check_file(const AssignmentSpec *assignment, TableFiles others, const char *name,
                       const char *text) {
    ReadTables read = sample_read(assignment, files_with(others, name, text));
    if (read.error != NULL) {
        check_error(read.error, name, text);
        return;
    }
    FOR_EACH (const NamedExample *example, read.cases->examples) {
        require(example->index < read.cases->functions[example->function].count,
                "an example is a case");
    }
    /* Writing unites the results of two cases that differ, and a NaN loses its payload. */
    if (read.cases->contradiction != NULL || read.disagreements.count > 0 ||
        strcasestr(text, "nan(") != NULL || strcasestr(text, " or") != NULL ||
        case_count(read.cases) > 10000) {
        return;
    }
    WrittenTables written = tables_write(read.cases, NULL);
    require(written.error == NULL, written.error);
    ReadTables again = sample_read(assignment, files_written(written));
    require(again.error == NULL, again.error);
    require(have_same_cases(read.cases, again.cases), "what is written reads back the same");
}

static void check_format1(const AssignmentSpec *assignment, const char *text) {
    TableFiles empty = {.folder = "lab"};
    if (strcasestr(text, "expected") != NULL) {
        check_file(assignment, empty, EXAMPLES_FILE, text);
        return;
    }
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        empty = files_with(empty, FORMAT1_TABLES[table], "board\n");
    }
    check_file(assignment, empty, "reachable.csv", text);
}

static void check_rubric(const AssignmentSpec *assignment, const char *text) {
    Rubric rubric;
    if (rubric_parse(assignment, text, &rubric) == NULL) {
        require(rubric.memory_credit >= 0 && rubric.memory_credit <= 1 && rubric.points[0] >= 0,
                "a rubric's numbers are in range");
    }
}

/* The assignment with format 1 tables whose function heads a column or starts an example's call. */
static const AssignmentSpec *format1_assignment_in(const char *text) {
    for (size_t i = 0; i < spec_count(); i++) {
        const AssignmentSpec *assignment = spec_at(i);
        for (size_t function = 0; function < assignment->function_count; function++) {
            const char *name = format(",%s", assignment->functions[function].name);
            if (strstr(text, name) != NULL && is_among(assignment->name, "rules base3 board")) {
                return assignment;
            }
        }
    }
    return NULL;
}

/* The text is read as the one kind of file that it looks like, so that more texts can be tried. */
void parse_table(const uint8_t *bytes, size_t size) {
    const char *text = decode_text((const char *)bytes, size).bytes;
    const AssignmentSpec *format1 = format1_assignment_in(text);
    if (strstr(text, "[points]") != NULL) {
        for (size_t i = 0; i < spec_count(); i++) {
            check_rubric(spec_at(i), text);
        }
    } else if (strstr(text, "main,") != NULL || strstr(text, "ask,") != NULL) {
        const AssignmentSpec *lab = strstr(text, "main,") ? sample_program() : sample_reader();
        const char *name = strstr(text, "\ncases") != NULL ? CALLS_FILE : EXAMPLES_FILE;
        check_file(lab, (TableFiles){.folder = "lab"}, name, text);
    } else if (format1 != NULL) {
        check_format1(format1, text);
    } else if (strstr(text, "\nboard") != NULL) {
        check_file(sample_lab(), sample_tables(), BOARDS_FILE, text);
    } else if (strstr(text, "\ncases") != NULL) {
        check_file(sample_lab(), sample_tables(), CALLS_FILE, text);
    } else {
        check_file(sample_lab(), sample_tables(), EXAMPLES_FILE, text);
    }
}
