/* Takes the settings from the lines of assignment.ini, and words the mistakes in their form. */
#include "author/describe/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

void settings_fail(Settings *settings, int line, const char *format_text, ...) {
    if (settings->error != NULL) {
        return;
    }
    char message[1024];
    va_list arguments;
    va_start(arguments, format_text);
    vsnprintf(message, sizeof message, format_text, arguments);
    va_end(arguments);
    settings->error = format("%s:%d: %s", settings->path, line, printable_line(message));
}

bool is_setting_word(const char *text, const char *keyword) {
    return strcasecmp(text, keyword) == 0;
}

const char *name_meant(const char *typed, const Strings *names) {
    if (strings_contain(names, typed)) {
        return typed;
    }
    const char *meant = NULL;
    FOR_EACH (const char *name, *names) {
        if (!is_setting_word(typed, name)) {
            continue;
        }
        if (meant != NULL && !equal(meant, name)) {
            return NULL;
        }
        meant = name;
    }
    return meant;
}

static void add_line(Settings *settings, const IniLine *line) {
    if (line->text[0] == '[') {
        if (line->kind != INI_HEADING || !equal(strchr(line->text, ']'), "]")) {
            settings_fail(settings, line->line,
                          "a section's name stands alone on its line, between [ and ]");
        }
    } else if (line->kind == INI_TOO_LONG) {
        settings_fail(settings, line->line,
                      "this line is longer than the limit of %d characters. A long list after "
                      "forbid, allow, compile_flags or given can be split over several such lines",
                      LONGEST_INI_LINE);
    } else if (line->kind == INI_MALFORMED) {
        settings_fail(settings, line->line,
                      "\"%s\" is neither a [section] nor a line of the form key = value",
                      line->text);
    } else if (line->section == NULL) {
        settings_fail(settings, line->line,
                      "%s is in no section. Put [assignment], or a function's name in brackets, "
                      "above it",
                      line->key);
    } else if (line->value[0] == '\0' && !is_setting_word(line->key, "match")) {
        settings_fail(settings, line->line, "%s has no value", line->key);
    } else {
        LIST_ADD(*settings, *line);
    }
}

Settings settings_parse(const char *path, const char *bytes, size_t size) {
    Settings settings = {.path = path};
    if (size > MOST_SETTINGS_BYTES) {
        settings_fail(&settings, 1, "this file is larger than the limit of %d KB",
                      MOST_SETTINGS_BYTES / 1024);
        return settings;
    }
    IniFile file = ini_read(bytes, size);
    if (!file.is_text) {
        settings_fail(&settings, 1, "this is not a text file");
    }
    for (size_t i = 0; i < file.count && settings.error == NULL; i++) {
        add_line(&settings, &file.items[i]);
    }
    return settings;
}
