/* Grades each submission in gallery/, whose README describes the entries. */
#include "tests/samples.h"

#include <criterion/parameterized.h>
#include <fnmatch.h>
#include <stdlib.h>

#define GALLERY "harness/tests/gallery"

typedef struct {
    char name[64], assignment[16], text[4096];
} Entry;

static void add_entries(Entry **entries, size_t *count, const char *file) {
    Text content;
    const char *wanted = getenv("ENTRY");
    for (char *at = read_file(file, &content) ? strstr(content.bytes, "=== ") : NULL; at;) {
        char *next = strstr(at, "\n=== ");
        Entry entry = {0};
        sscanf(at, "=== %15[^/]/%63s", entry.assignment, entry.name);
        snprintf(entry.text, sizeof entry.text, "%.*s", (int)(next ? next - at : (long)strlen(at)),
                 at);
        if (wanted == NULL || fnmatch(wanted, entry.name, 0) == 0) {
            APPEND(*entries, *count, entry);
        }
        at = next ? next + 1 : NULL;
    }
}

ParameterizedTestParameters(gallery, entry) {
    Entry *entries = NULL;
    size_t count = 0;
    Strings files;
    list_folder(GALLERY, &files);
    /* The right submissions are left to the slow tests, unless an entry is asked for by name. */
    bool is_slow_run = getenv("TEST_PROGRAM") && equal(getenv("TEST_PROGRAM"), "acceptance");
    for (size_t i = 0; i < files.count; i++) {
        bool is_due = getenv("ENTRY") || equal(files.items[i], "right.txt") == is_slow_run;
        if (ends_with(files.items[i], ".txt") && is_due) {
            add_entries(&entries, &count, format(GALLERY "/%s", files.items[i]));
        }
    }
    return cr_make_param_array(Entry, entries, count);
}

/* What follows that word, on each line before the code that begins with it. */
static Strings settings(const Entry *entry, const char *word) {
    const char *end = strstr(entry->text, "\n---\n");
    Strings lines = strings_split(
        copy_of(entry->text, end ? (size_t)(end - entry->text) : strlen(entry->text)), "\n");
    Strings values = {0};
    for (size_t i = 0; i < lines.count; i++) {
        if (starts_with(lines.items[i], format("%s ", word))) {
            strings_add(&values, lines.items[i] + strlen(word) + 1);
        }
    }
    return values;
}

static const char *setting(const Entry *entry, const char *word, const char *otherwise) {
    Strings values = settings(entry, word);
    return values.count > 0 ? values.items[0] : otherwise;
}

static void write_submission(const Entry *entry) {
    const char *code = strstr(entry->text, "\n---\n");
    const char *source = reference_with(entry->assignment, code ? code + strlen("\n---\n") : "");
    Strings edits = settings(entry, "edit"), commands = settings(entry, "shell");
    for (size_t i = 0; i < edits.count; i++) {
        Strings parts = strings_split(edits.items[i], "`");
        source = edited(source, strings_split(parts.items[0], " ").items[0], parts.items[1],
                        parts.count > 3 ? parts.items[3] : "");
    }
    hand_in(entry->assignment, source);
    for (size_t i = 0; i < commands.count; i++) {
        must("R=$PWD/reference; cd \"$T/in\" && %s", commands.items[i]);
    }
}

static const char *on_one_line(const char *text) {
    Strings words = strings_split(text, " \n");
    Text line = {0};
    for (size_t i = 0; i < words.count; i++) {
        text_add(&line, "%s ", words.items[i]);
    }
    return text_string(&line);
}

static void check_words(const Entry *entry, const char *report) {
    Strings said = settings(entry, "says"), unsaid = settings(entry, "omits");
    strings_add(&unsaid, "0x");
    strings_add(&unsaid, "tttgrade-");
    strings_add(&unsaid, "\033");
    for (size_t i = 0; i < said.count; i++) {
        cr_assert(strstr(on_one_line(report), said.items[i]), "%s: expected \"%s\" in:\n%s",
                  entry->name, said.items[i], report);
    }
    for (size_t i = 0; i < unsaid.count; i++) {
        cr_assert(!strstr(on_one_line(report), unsaid.items[i]), "%s: found \"%s\" in:\n%s",
                  entry->name, unsaid.items[i], report);
    }
}

static void check_whole_report(const Entry *entry, const char *report) {
    const char *path = format(GALLERY "/reports/%s.txt", entry->name);
    const char *scope = setting(entry, "report", NULL);
    if (scope == NULL ||
        (equal(scope, "gcc") &&
         shell("$(cat \"$B/kit/compiler.flags\") --version | grep clang").status == 0)) {
        return;
    }
    if (getenv("ACCEPT_REPORTS")) {
        cr_assert(write_file(path, report, strlen(report)));
    }
    Text expected;
    cr_assert(read_file(path, &expected), "cannot read %s", path);
    cr_assert(equal(report, expected.bytes), "%s differs from the report:\n%s", path, report);
}

ParameterizedTest(Entry *entry, gallery, entry) {
    write_submission(entry);
    Ran ran = shell("LC_ALL=C \"$B/tttgrade\" --submission \"$T/in\"/%s --all --save "
                    "\"json:$T/result.json\" %s",
                    setting(entry, "path", ""), setting(entry, "args", ""));
    const char *expected = setting(entry, "expect", NULL);
    cr_assert_not_null(expected, "%s expects nothing", entry->name);
    check_words(entry, format("%s%s", ran.out, ran.err));
    if (equal(expected, "refusal")) {
        cr_assert(ran.status == 2 && !exists(scratch("result.json")), "%s: ended with %d\n%s",
                  entry->name, ran.status, ran.out);
        return;
    }
    cr_assert_leq(ran.status, 1, "%s: ended with %d\n%s%s", entry->name, ran.status, ran.out,
                  ran.err);
    json_t *result = parse_json(get("result.json"));
    assert_verdicts(result, expected, entry->name);
    cr_assert_eq(ran.status, !equal(expected, "*=pass"), "%s: ended with %d", entry->name,
                 ran.status);
    const char *score = setting(entry, "score", NULL);
    cr_assert(!score || score_in(result) == strtod(score, NULL), "%s: scored %g\n%s", entry->name,
              score_in(result), ran.out);
    check_whole_report(entry, ran.out);
}
