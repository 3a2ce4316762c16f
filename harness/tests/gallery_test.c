/* Grades each submission in gallery/, whose README describes the entries. */
#include "c/c.h"
#include "tests/samples.h"

#include <criterion/parameterized.h>
#include <fnmatch.h>
#include <stdlib.h>

#define GALLERY "harness/tests/gallery"

/* It holds no pointer, because Criterion copies it to another process. */
typedef struct {
    char name[64];
    char assignment[16];
    char text[4096];
} Entry;

/* The lines before the entry's code. */
static Strings lines_of(const Entry *entry) {
    const char *end = strstr(entry->text, "\n---\n");
    size_t size = end != NULL ? (size_t)(end - entry->text) : strlen(entry->text);
    return strings_split(copy_of(entry->text, size), "\n");
}

/* What follows that word, on each line that begins with it. */
static Strings settings(const Entry *entry, const char *word) {
    Strings lines = lines_of(entry);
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

/* `make test` grades the entries that are marked quick, and `make ci` the others too. */
static bool is_due(const Entry *entry) {
    const char *wanted = getenv("ENTRY");
    if (wanted != NULL) {
        return fnmatch(wanted, entry->name, 0) == 0;
    }
    const char *program = getenv("TEST_PROGRAM");
    bool is_slow_run = program != NULL && equal(program, "acceptance");
    Strings lines = lines_of(entry);
    return strings_contain(&lines, "quick") != is_slow_run;
}

typedef LIST(Entry) Entries;

static void add_entries(Entries *entries, const char *file) {
    Text content = read_or_fault(file);
    const char *start = strstr(content.bytes, "=== ");
    while (start != NULL) {
        const char *end = strstr(start, "\n=== ");
        size_t size = end != NULL ? (size_t)(end - start) : strlen(start);
        Entry entry = {0};
        if (size >= sizeof entry.text) {
            fault("an entry of %s is too long", file);
        }
        sscanf(start, "=== %15[^/]/%63s", entry.assignment, entry.name);
        snprintf(entry.text, sizeof entry.text, "%.*s", (int)size, start);
        if (is_due(&entry)) {
            LIST_ADD(*entries, entry);
        }
        start = end != NULL ? end + 1 : NULL;
    }
}

ParameterizedTestParameters(gallery, entry) {
    Entries entries = {0};
    Strings files;
    list_folder(GALLERY, &files);
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.items[i], ".txt")) {
            add_entries(&entries, format(GALLERY "/%s", files.items[i]));
        }
    }
    return cr_make_param_array(Entry, entries.items, entries.count);
}

/* NAME `from` `to`, where the last part may be left out. */
typedef struct {
    const char *name;
    const char *from;
    const char *to;
} Replacement;

static Replacement read_replacement(const char *text) {
    Strings parts = strings_split(text, "`");
    cr_assert_geq(parts.count, 2, "no `text` in: %s", text);
    return (Replacement){strings_split(parts.items[0], " ").items[0], parts.items[1],
                         parts.count > 3 ? parts.items[3] : ""};
}

static const char *with_escapes(const char *text) {
    text = with_replaced(text, "\\n", "\n");
    text = with_replaced(text, "\\r", "\r");
    return with_replaced(text, "\\t", "\t");
}

static void replace_in_file(Replacement change) {
    const char *file = format("in/%s", change.name);
    const char *from = with_escapes(change.from);
    assert_has(get(file), from);
    put(file, with_replaced(get(file), from, with_escapes(change.to)));
}

static void remove_function(const char *file, const char *function) {
    const char *text = get(file);
    Outline outline = outline_of(text, strlen(text));
    const Definition *definition = outline_find(&outline, function);
    cr_assert_not_null(definition, "%s has no %s", file, function);
    put(file, outline_replace(&outline, definition->start, definition->end, "").bytes);
}

/* Carries out one line, if it is one that changes the files. */
static void change_files(const char *line) {
    const char *rest = line + strcspn(line, " ");
    Strings words = strings_split(line, " ");
    if (starts_with(line, "replace ")) {
        replace_in_file(read_replacement(rest));
    } else if (starts_with(line, "remove ")) {
        remove_function(format("in/%s", words.items[1]), words.items[2]);
    } else if (starts_with(line, "shell ")) {
        must("R=$PWD/reference; cd \"$T/in\" && %s", rest);
    }
}

static void write_submission(const Entry *entry) {
    const char *code = strstr(entry->text, "\n---\n");
    const char *source = reference_with(entry->assignment, code ? code + strlen("\n---\n") : "");
    Strings edits = settings(entry, "edit");
    for (size_t i = 0; i < edits.count; i++) {
        Replacement edit = read_replacement(edits.items[i]);
        source = edited(source, edit.name, edit.from, edit.to);
    }
    hand_in(entry->assignment, source);
    Strings lines = lines_of(entry);
    for (size_t i = 0; i < lines.count; i++) {
        change_files(lines.items[i]);
    }
}

static void check_words(const Entry *entry, const char *report) {
    const char *line = flat(report);
    Strings said = settings(entry, "says");
    for (size_t i = 0; i < said.count; i++) {
        cr_assert(strstr(line, said.items[i]), "%s: expected \"%s\" in:\n%s", entry->name,
                  said.items[i], report);
    }
    /* No report shows an address, the workspace's path, or a terminal's control code. */
    Strings unsaid = strings_split("0x tttgrade- \033", " ");
    strings_add_all(&unsaid, settings(entry, "omits"));
    for (size_t i = 0; i < unsaid.count; i++) {
        cr_assert(!strstr(line, unsaid.items[i]), "%s: found \"%s\" in:\n%s", entry->name,
                  unsaid.items[i], report);
    }
}

/* Each message starts with a line that is not indented. */
static void check_quotes(const Entry *entry, const char *report) {
    Strings lines = strings_split(report, "\n");
    Strings quoted = {0};
    FOR_EACH (const char *line, lines) {
        size_t digits = strspn(line + strspn(line, " "), "0123456789");
        if (line[0] != ' ') {
            quoted.count = 0;
        } else if (digits > 0 && strspn(line, " ") + digits == 8 && starts_with(line + 8, " | ")) {
            cr_assert(!strings_contain(&quoted, line), "%s: \"%s\" is quoted twice in:\n%s",
                      entry->name, line, report);
            strings_add(&quoted, line);
        }
    }
}

/* Each compiler has its own warnings and lays out junk in its own way, so the reports are gcc 12's.
 */
static void check_whole_report(const Entry *entry, const char *report) {
    report = with_replaced(report, scratch("in"), "SUBMISSION");
    const char *path = format(GALLERY "/reports/%s-%s.txt", entry->assignment, entry->name);
    if (getenv("ACCEPT_REPORTS")) {
        cr_assert(write_file(path, report, strlen(report)));
    }
    Text expected;
    cr_assert(read_file(path, &expected), "cannot read %s", path);
    cr_assert(__GNUC__ != 12 || equal(report, expected.bytes), "%s differs from the report:\n%s",
              path, report);
}

ParameterizedTest(Entry *entry, gallery, entry) {
    write_submission(entry);
    Ran ran = shell("LC_ALL=C \"$B/tttgrade\" --submission \"$T/in\"/%s --all --advice=none --save "
                    "\"json:$T/result.json\" %s",
                    setting(entry, "path", ""), setting(entry, "args", ""));
    const char *expected = setting(entry, "expect", NULL);
    cr_assert_not_null(expected, "%s expects nothing", entry->name);
    check_words(entry, format("%s%s", ran.out, ran.err));
    check_quotes(entry, format("%s%s", ran.out, ran.err));
    if (equal(expected, "refusal")) {
        cr_assert(ran.status == 2 && !exists(scratch("result.json")), "%s: ended with %d\n%s",
                  entry->name, ran.status, ran.out);
        check_whole_report(entry, ran.err);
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
