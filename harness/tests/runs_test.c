/* How runs are stored, and how the files that they are given are read. */
#include "tests/parsers/parsers.h"
#include "tests/support.h"
#include "tests/support/table_samples.h"

#include <stdlib.h>

static Value random_text(size_t least, bool may_hold_nul) {
    static const char TELLING[] = "\0 a0N`\"',;{}\\=+-@\n\r\t\xff\xc3";
    size_t size = least + (size_t)random() % 5;
    char *bytes = allocate(size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = TELLING[!may_hold_nul + (size_t)random() % (sizeof TELLING - 2)];
    }
    return (Value){bytes, size};
}

typedef enum { WORDS, SUPPLIED, CHANGED } TextsKind;

static Value random_texts(TextsKind kind) {
    Text texts = {0};
    for (long left = random() % 3; left > 0; left--) {
        texts_add(&texts, random_text(kind != WORDS, false));
        bool is_removed = kind == CHANGED && random() % 3 == 0;
        if (kind != WORDS) {
            texts_add(&texts, is_removed ? (Value){NULL, 0} : random_text(0, true));
        }
    }
    return (Value){kind == CHANGED ? text_string(&texts) : texts.bytes, texts.size};
}

Test(runs, random_ones_read_back_as_they_were_written) {
    const AssignmentSpec *lab = sample_program();
    srandom(1);
    for (int round = 0; round < 500; round++) {
        MemoryMark *mark = memory_mark();
        Value input = random_text(0, false);
        input = input.size > 0 ? (Value){input.bytes, input.size + 1} : (Value){NULL, 0};
        int64_t status = random() % 5 - 2;
        Value arguments[] = {random_texts(WORDS), input, random_texts(SUPPLIED)};
        Value answers[] = {{&status, sizeof status}, random_text(0, true), random_texts(CHANGED)};
        AssignmentCases *cases = cases_new(lab);
        uint32_t row = cases_add_row(cases, "calls.c", 1, NULL, NULL);
        cases_add(cases, 0, row, arguments, answers, COUNT_OF(answers));

        WrittenTables written = tables_write(cases, NULL);
        cr_assert_null(written.error, "%s", written.error);
        ReadTables read = sample_read(lab, files_written(written));
        cr_assert(read.error == NULL && read.cases->shortfall == NULL &&
                      have_same_cases(cases, read.cases),
                  "%s\n%s", read.error, written.files[0].text.bytes);
        memory_release(mark);
    }
}

static const char *error_in(const char *arguments, const char *expected) {
    const char *text =
        format("name,function,arguments,expected\na,main,%s,%s", arguments, expected);
    TableFiles files = files_with((TableFiles){.folder = "lab"}, EXAMPLES_FILE, text);
    const char *error = sample_read(sample_program(), files).error;
    return error != NULL ? error : "none";
}

Test(runs, a_bad_row_gives_its_cause) {
    static const char SILENT[] = "return=0 printed=``";
    cr_assert_str_eq(error_in("argv={`a`} files={`b` ``}", SILENT), "none");
    assert_has(error_in("argv=`a`", SILENT), "texts in braces");
    assert_has(error_in("argv={`a`", SILENT), "texts in braces");
    assert_has(error_in("argv={NULL}", SILENT), "cannot hold NULL");
    assert_has(error_in("files={`a`}", SILENT), "a name and then a text");
    assert_has(error_in("files={`a` NULL}", SILENT), "cannot hold NULL");
    assert_has(error_in(format("files={`%0256d` ``}", 0), SILENT), "at most 255 characters");
    assert_has(error_in("", "return=0 printed=`` files={NULL ``}"), "cannot hold NULL");
}

static void damage_rows(const AssignmentSpec *lab, const char *path) {
    static const char TELLING[] = "\",\n{}`\\ 0N=";
    Text text = read_or_fault(path);
    TableFiles files = files_with((TableFiles){.folder = "lab"}, EXAMPLES_FILE, text.bytes);
    const char *error = sample_read(lab, files).error;
    cr_assert_null(error, "%s", error);
    srandom(1);
    for (int round = 0; round < 1000; round++) {
        MemoryMark *mark = memory_mark();
        char *damaged = copy_of(text.bytes, text.size);
        damaged[(size_t)random() % text.size] = TELLING[(size_t)random() % (sizeof TELLING - 1)];
        parse_table((const uint8_t *)damaged, text.size);
        memory_release(mark);
    }
}

Test(runs, damaged_rows_are_refused_or_read_soundly) {
    damage_rows(sample_program(), "harness/tests/data/table/runs.csv");
    damage_rows(sample_reader(), "harness/tests/data/table/reads.csv");
}

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

Test(runs, a_supplied_text_loses_the_signs_of_windows_and_binary_data_stays) {
    static const Value FORMS[][2] = {
        {BYTES("a\r\nb\r\n"), BYTES("a\nb\n")},
        {BYTES("\xef\xbb\xbfz\r\n\xc3\xa9\n"), BYTES("z\n\xc3\xa9\n")},
        {BYTES("\xff\xfez\0\xe9\0\r\0\n\0"), BYTES("z\xc3\xa9\n")},
        {BYTES("\xfe\xff\0z"), BYTES("z")},
        {BYTES("z\rz\r"), BYTES("z\nz\n")},
        {BYTES("caf\xe9\r\n"), BYTES("caf\xe9\n")},
        {BYTES("\033[1mz\f\rz\r\n"), BYTES("\033[1mz\f\rz\n")},
        {BYTES("P5 2 2 255\n\x80\r\n\x90")},
        {BYTES("\xff\xfe\x80\x90\x70\x60")},
        {BYTES("a\r\n\0")},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Value saved = FORMS[i][0];
        cr_assert(write_file(scratch("file"), saved.bytes, saved.size));
        Text read = {0};
        cr_assert_null(supplied_file_read(scratch("file"), saved.size, &read));
        Value expected = FORMS[i][1].bytes != NULL ? FORMS[i][1] : saved;
        cr_expect(values_are_identical((Value){read.bytes, read.size}, expected), "form %zu", i);
        parse_supplied(saved.bytes, saved.size);
    }
}

Test(runs, the_folder_of_files_has_limits) {
    Text files = {0};
    must("mkdir \"$T/files\" && cd \"$T/files\" && touch $(seq 100) && truncate -s 16M 1");
    cr_assert_null(shared_files_read(scratch(""), &files));
    put("files/2", "a");
    assert_has(shared_files_read(scratch(""), &files), "more than the limit of 16 MB");
    put("files/101", "");
    assert_has(shared_files_read(scratch(""), &files), "more than the limit of 100 files");
}
