/* The lines of an assignment.ini, before any meaning is given to them. */
#pragma once

#include "base/base.h"

enum { MOST_SETTINGS_BYTES = 256 * 1024 };

typedef struct {
    const char *path;
    LIST(IniLine);     /* each has a section, a key and a value */
    const char *error; /* the first mistake, as "path:line: what to do", or NULL */
} Settings;

/* Reads the file's bytes, in any encoding that an editor or a spreadsheet saves. */
Settings settings_parse(const char *path, const char *bytes, size_t size);

/* Notes a mistake, unless there is one already. */
void settings_fail(Settings *settings, int line, const char *format, ...) PRINTF_LIKE(3);

/* Whether the text is that keyword, in any letter case. */
bool is_setting_word(const char *text, const char *keyword);

/* The one of `names` that `typed` stands for: itself, or else the only one that differs from it in
 * letter case alone. NULL if there is none. */
const char *name_meant(const char *typed, const Strings *names);
