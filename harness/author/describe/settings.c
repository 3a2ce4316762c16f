/* Splits assignment.ini into settings with inih. This file hands inih one tidy line at a time. It
 * keeps the section names itself, because inih cuts long ones short. */
#include "author/describe/settings.h"

#include <ini.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Settings settings;
    const char *rest; /* of the text */
    int line;
    const char *section;
    int section_line;
} Reader;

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
    for (size_t i = 0; i < names->count; i++) {
        if (!is_setting_word(typed, names->items[i])) {
            continue;
        }
        if (meant != NULL && !equal(meant, names->items[i])) {
            return NULL;
        }
        meant = names->items[i];
    }
    return meant;
}

/* The line without its comment, its extra spaces, and the quotes and empty cells of a spreadsheet.
 */
static char *tidy(char *line) {
    line[strcspn(line, "#;")] = '\0';
    char *slashes = strstr(line, "//");
    if (slashes != NULL) {
        *slashes = '\0';
    }
    Strings words = strings_split(line, " \t\"");
    Text joined = {0};
    for (size_t i = 0; i < words.count; i++) {
        text_add(&joined, "%s%s", i > 0 ? " " : "", words.items[i]);
    }
    char *text = text_string(&joined);
    size_t size = joined.size;
    while (size > 0 && (text[size - 1] == ',' || text[size - 1] == ' ')) {
        size--;
    }
    text[size] = '\0';
    return text;
}

static void start_section(Reader *reader, const char *line) {
    if (!ends_with(line, "]")) {
        settings_fail(&reader->settings, reader->line,
                      "a section's name stands alone on its line, between [ and ]");
        return;
    }
    reader->section = tidy(copy_of(line + 1, strlen(line) - 2));
    reader->section_line = reader->line;
}

static char *next_line(char *buffer, int room, void *context) {
    Reader *reader = context;
    if (*reader->rest == '\0' || reader->settings.error != NULL) {
        return NULL;
    }
    size_t size = strcspn(reader->rest, "\n");
    const char *line = tidy(copy_of(reader->rest, size));
    reader->rest += size + (reader->rest[size] == '\n');
    reader->line++;

    buffer[0] = '\0';
    if (line[0] == '[') {
        start_section(reader, line);
    } else if (strlen(line) >= (size_t)room - 1) {
        settings_fail(&reader->settings, reader->line,
                      "this line is longer than the limit of %d characters. A long list after "
                      "forbid or given can be split over several such lines",
                      room - 2);
    } else if (line[0] != '\0' && strpbrk(line, "=:") == NULL) {
        settings_fail(&reader->settings, reader->line,
                      "\"%s\" is neither a [section] nor a line of the form key = value", line);
    } else {
        memcpy(buffer, line, strlen(line) + 1);
    }
    return buffer;
}

static int add_setting(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    Reader *reader = context;
    Settings *settings = &reader->settings;
    if (reader->section == NULL) {
        settings_fail(settings, reader->line,
                      "%s is in no section. Put [assignment], or a function's name in brackets, "
                      "above it",
                      key);
    } else if (*value == '\0') {
        settings_fail(settings, reader->line, "%s has no value", key);
    } else {
        Setting setting = {reader->section, reader->section_line, format("%s", key),
                           format("%s", value), reader->line};
        LIST_ADD(*settings, setting);
    }
    return true;
}

Settings settings_parse(const char *path, const char *bytes, size_t size) {
    Reader reader = {.settings = {.path = path}};
    if (size > MOST_SETTINGS_BYTES) {
        settings_fail(&reader.settings, 1, "this file is larger than the limit of %d KB",
                      MOST_SETTINGS_BYTES / 1024);
        return reader.settings;
    }
    Text text = decode_text(bytes, size);
    if (strlen(text_string(&text)) != text.size) {
        settings_fail(&reader.settings, 1, "this is not a text file");
        return reader.settings;
    }
    reader.rest = with_plain_spaces(text.bytes);
    int bad_line = ini_parse_stream(next_line, &reader, add_setting, &reader);
    if (bad_line != 0) {
        settings_fail(&reader.settings, bad_line, "write this line as key = value");
    }
    return reader.settings;
}
