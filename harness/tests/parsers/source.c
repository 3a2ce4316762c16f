#include "c/c.h"
#include "tests/parsers/parsers.h"

#include <string.h>

/* Definitions lie apart and in order. Cutting one out moves no line and touches nothing else. */
void parse_source(const uint8_t *bytes, size_t size) {
    Text text = decode_text((const char *)bytes, size);
    Outline outline = outline_of(text.bytes, text.size);
    for (size_t i = 0, previous_end = 0; i < outline.definitions.count; i++) {
        const Definition *d = &outline.definitions.items[i];
        REQUIRE(previous_end <= d->start && d->start < d->head_end && d->head_end <= d->end &&
                d->end <= text.size);
        Text cut = outline_replace(&outline, d->start, d->end, "");
        REQUIRE(cut.size == text.size &&
                lines_in(cut.bytes, cut.size) == lines_in(text.bytes, text.size));
        REQUIRE(memcmp(cut.bytes, text.bytes, d->start) == 0 &&
                memcmp(cut.bytes + d->end, text.bytes + d->end, text.size - d->end) == 0);
        REQUIRE(strchr(outline_words(&outline, d->start, d->head_end), '\n') == NULL);
        previous_end = d->end;
    }
    size_t start, end;
    outline_declaration(&outline, outline_offset(&outline, (int)(size % 40), (int)(size % 7)),
                        &start, &end);
    REQUIRE(start <= end && end <= text.size);

    const char *safe = printable((const char *)bytes, size);
    REQUIRE(equal(decode_text(safe, strlen(safe)).bytes, safe) ||
            starts_with(safe, "\xef\xbb\xbf"));
    REQUIRE(strpbrk(safe, "\033\n\r\177") == NULL);
}
