/* The formats by name, and what the terminal can show. */
#include "report/formats.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unistr.h>

static const struct {
    const char *name;
    Writer *write;
} FORMATS[] = {
    {"text", write_text}, {"json", write_json},     {"junit", write_junit},
    {"tap", write_tap},   {"github", write_github}, {"gradescope", write_gradescope},
    {"gcc", write_gcc},   {"class", write_class},
};

Writer *writer_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (equal(FORMATS[i].name, name)) {
            return FORMATS[i].write;
        }
    }
    return NULL;
}

Strings format_names(void) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        strings_add(&names, FORMATS[i].name);
    }
    return names;
}

/* "" for a variable that is not set. */
static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

/* Goes by the locale's name, which holds even where that locale is not installed. */
static bool locale_is_utf8(void) {
    static const char *const BY_PRECEDENCE[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(BY_PRECEDENCE); i++) {
        const char *locale = environment(BY_PRECEDENCE[i]);
        if (*locale) {
            return strcasestr(locale, "utf-8") || strcasestr(locale, "utf8");
        }
    }
    return false;
}

Style terminal_style(void) {
    bool wants_colour = *environment("NO_COLOR") == '\0' && !equal(environment("TERM"), "dumb");
    return (Style){.has_colour = wants_colour && isatty(STDOUT_FILENO),
                   .has_unicode = locale_is_utf8()};
}

const char *for_terminal(const Style *style, const char *text) {
    if (style->has_unicode) {
        return text;
    }
    Text ascii = {0};
    const char *end = text + strlen(text);
    while (text < end) {
        ucs4_t character;
        int length = u8_mbtouc(&character, (const uint8_t *)text, (size_t)(end - text));
        if (character < 0x80) {
            text_add_bytes(&ascii, text, 1);
        } else {
            text_add(&ascii, "<U+%04X>", character);
        }
        text += length;
    }
    return text_string(&ascii);
}
