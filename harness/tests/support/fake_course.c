/* tttcourse runs the tttgrade that lies beside it, so a copy of it gets the fake for a neighbour.
 */
#include "tests/support/fake_course.h"

#include "course/course.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

void upload(const char *path, const char *line) {
    put(format("in/%s", path), format("%s\n", line));
}

void install_fake_grader(void) {
    if (!exists(scratch("bin"))) {
        must("mkdir -p \"$T/bin/kit/cases\" && cp \"$B/tttcourse\" \"$T/bin\" && "
             "install harness/tests/data/course/fake-tttgrade \"$T/bin/tttgrade\"");
    }
}

Ran try_course(const char *arguments) {
    install_fake_grader();
    return shell("cd \"$T\" && bin/tttcourse --submissions in --out out %s", arguments);
}

char *run_course(const char *arguments) {
    Ran ran = try_course(arguments);
    cr_assert_eq(ran.status, 0, "tttcourse %s ended with %d:\n%s", arguments, ran.status, ran.err);
    return ran.out;
}

void copy_sample(const char *name, const char *to) {
    must("cp -r harness/tests/data/%s \"$T/%s\"", name, to);
}

static const char *zip_listing(Text zip) {
    setlocale(LC_CTYPE, "C.UTF-8");
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    cr_assert_eq(archive_read_open_memory(archive, zip.bytes, zip.size), ARCHIVE_OK);
    Text listing = {0};
    struct archive_entry *entry;
    while (archive_read_next_header(archive, &entry) == ARCHIVE_OK) {
        const char *name = archive_entry_pathname(entry);
        Text content = {.size = (size_t)archive_entry_size(entry)};
        content.bytes = allocate(content.size + 1);
        archive_read_data(archive, content.bytes, content.size);
        text_add(&listing, "== %s\n%s", name,
                 ends_with(name, ".zip") ? zip_listing(content) : content.bytes);
    }
    archive_read_free(archive);
    return text_string(&listing);
}

const char *feedback_zip(void) {
    return zip_listing(read_or_fault(scratch("out/feedback.zip")));
}

const char *grades_columns(const char *numbers) {
    Text file = read_or_fault(scratch("out/grades.csv"));
    CsvDocument table = csv_document_read(file.bytes, file.size);
    Strings wanted = strings_split(numbers, ",");
    Text text = {0};
    for (size_t r = 1; r < table.rows.count; r++) {
        for (size_t i = 0; i < wanted.count; i++) {
            text_add(&text, "%s%c",
                     csv_cell_text(&table.rows.items[r], strtoul(wanted.items[i], NULL, 10) - 1),
                     i + 1 < wanted.count ? ',' : ' ');
        }
    }
    return text_string(&text);
}

json_t *page_data(void) {
    const char *start = strchr(strstr(get("out/index.html"), "<script id=\"data\""), '>') + 1;
    return parse_json(copy_of(start, strcspn(start, "<")));
}
