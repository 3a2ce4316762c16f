/* The formats by name, and how text is fitted to its reader: escapes, the terminal, and paths. */
#include "report/internal.h"

#include <ctype.h>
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

const char *with_escapes(const char *text, const Escapes escapes) {
    Text escaped = {0};
    for (const char *at = text; *at; at++) {
        const char *escape = escapes[(unsigned char)*at];
        if (escape) {
            text_add(&escaped, "%s", escape);
        } else {
            text_add_bytes(&escaped, at, 1);
        }
    }
    return text_string(&escaped);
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

const char *typed_path(const char *folder, const char *file) {
    if (file == NULL || equal(folder, ".")) {
        return file;
    }
    return format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", file);
}

/* Whether the word starts with "file:line", for a file that is in the folder. */
static bool is_place(const char *folder, const char *word, size_t length) {
    const char *colon = memchr(word, ':', length);
    if (colon == NULL || colon == word || !isdigit((unsigned char)colon[1])) {
        return false;
    }
    const char *path = typed_path(folder, copy_of(word, (size_t)(colon - word)));
    return exists(path) && !is_folder(path);
}

const char *text_with_typed_paths(const char *folder, const char *text) {
    static const char BETWEEN_WORDS[] = " (\n";
    if (text == NULL) {
        return NULL;
    }
    Text changed = {0};
    while (*text) {
        size_t length = strcspn(text, BETWEEN_WORDS);
        if (is_place(folder, text, length)) {
            text_add(&changed, "%s", typed_path(folder, ""));
        }
        length += strspn(text + length, BETWEEN_WORDS);
        text_add_bytes(&changed, text, length);
        text += length;
    }
    return text_string(&changed);
}

static FunctionResult function_with_typed_paths(const char *folder, FunctionResult function) {
    function.file = typed_path(folder, function.file);
    function.hint.file = typed_path(folder, function.hint.file);
    function.details = text_with_typed_paths(folder, function.details);
    return function;
}

const Result *result_with_typed_paths(const Result *result) {
    const char *folder = result->folder;
    Result *typed = allocate(sizeof *typed);
    *typed = *result;
    typed->folder = ".";
    typed->assignments = (AssignmentResults){0};
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        AssignmentResult copy = *assignment;
        copy.functions = (FunctionResults){0};
        FOR_EACH (const FunctionResult *function, assignment->functions) {
            LIST_ADD(copy.functions, function_with_typed_paths(folder, *function));
        }
        copy.deductions = (FunctionResults){0};
        FOR_EACH (const FunctionResult *deduction, assignment->deductions) {
            LIST_ADD(copy.deductions, function_with_typed_paths(folder, *deduction));
        }
        copy.notes = (ResultNotes){0};
        FOR_EACH (const Note *note, assignment->notes) {
            LIST_ADD(copy.notes, (Note){text_with_typed_paths(folder, note->text),
                                        typed_path(folder, note->file), note->line});
        }
        copy.sources = (Strings){0};
        FOR_EACH (const char *source, assignment->sources) {
            strings_add(&copy.sources, typed_path(folder, source));
        }
        LIST_ADD(typed->assignments, copy);
    }
    return typed;
}
