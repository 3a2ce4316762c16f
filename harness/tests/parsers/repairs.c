/* The edits and the meanings work on broken code, at whatever place a compiler names. */
#include "tests/parsers/repairs.h"

#include "diagnose/diagnose.h"
#include "explain/explain.h"

#include <string.h>

/* It holds the words that most edits and meanings ask for. */
#define MESSAGE                                                                                    \
    "'%s' undeclared, expected expression ';' '}' conflicting types, member reference base type, " \
    "too few arguments, called object, invalid preprocessing directive, pointer from integer"

static void check_changes(ErrorSite *site) {
    const Outline *outline = site->outline;
    RepairCandidates candidates = repair_candidates(site);
    FOR_EACH (const RepairCandidate *change, candidates) {
        REQUIRE(change->start <= change->end && change->end <= outline->size);
        REQUIRE(change->mark <= outline->size);
        Text text = repaired_text(outline, change);
        REQUIRE(lines_in(text.bytes, text.size) == lines_in(outline->text, outline->size));
        REQUIRE(strpbrk(change->words, "\033\n") == NULL);
    }
}

/* The first two bytes choose where the error is, and the rest is the source. */
void parse_repairs(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return;
    }
    Text text = decode_text((const char *)bytes + 2, size - 2);
    SourceFile file = {"any.c", .outline = outline_of(text_string(&text), text.size)};
    const Outline *outline = &file.outline;
    size_t offset = ((size_t)bytes[0] << 8 | bytes[1]) % (outline->size + 1);
    size_t token = outline_token_from(outline, offset);
    const char *word = outline_token_text(outline, token);
    Diagnostic error = {.place = {&file, outline_line(outline, offset)},
                        .column = outline_column(outline, offset),
                        .message = printable_line(format(MESSAGE, word))};
    const Definition *function = outline_around(outline, offset);
    Build build = {.files = {.files.items = &file, .files.count = 1}};
    ErrorSite site = error_site_of(&build, outline, &error, function ? function->start : 0);
    check_changes(&site);

    const char *words = warning_words(&error);
    REQUIRE(words == NULL || strchr(words, '\033') == NULL);
    REQUIRE(strchr(compile_error_words(&(CompileError){.error = error}), '\033') == NULL);
}
