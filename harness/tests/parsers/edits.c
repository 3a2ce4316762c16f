/* The search for a hint proposes and writes its edits for any code that parses, and any output. */
#include "diagnose/diagnose.h"
#include "tests/parsers/parsers.h"

#include <string.h>

static void check_splices(const Candidate *candidate, const Syntax *function) {
    size_t previous_end = 0;
    FOR_EACH (const Splice *change, candidate->splices) {
        REQUIRE(previous_end <= change->first && change->first <= change->end);
        REQUIRE(change->end < function->code->token_count);
        previous_end = change->end;
    }
    REQUIRE(edited_text(candidate, function) != NULL);
}

/* The source comes first. After it, each @ starts an expected text and then a printed one. */
void parse_edits(const uint8_t *bytes, size_t size) {
    char *rest = copy_of((const char *)bytes, size);
    const char *source = strsep(&rest, "@");
    Text text = decode_text(source, strlen(source));
    SourceFile file = {"any.c", .outline = outline_of(text_string(&text), text.size)};
    const Code *code = code_parse(&file, &file.outline, NULL);

    Suspect suspect = {.symptoms = ~0U};
    while (rest != NULL) {
        const char *expected = strsep(&rest, "@");
        const char *actual = rest != NULL ? strsep(&rest, "@") : "";
        LIST_ADD(suspect.wrong_texts, (WrongText){expected, actual});
    }
    FOR_EACH (const Syntax *item, code->top_level) {
        suspect.function = item->kind == SYNTAX_FUNCTION ? item : suspect.function;
    }
    if (suspect.function == NULL) {
        return;
    }
    Candidates candidates = candidates_for((Suspects){&suspect, 1});
    FOR_EACH (const Candidate *candidate, candidates) {
        check_splices(candidate, suspect.function);
    }
    VariantText written = variant_text(code, candidates, 100);
    REQUIRE(lines_in(written.text.bytes, written.text.size) == written.origins.count);
}
