#include "table/rubric.h"

#include "base/files.h"
#include "contract/types.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum { UNIT_POINTS, UNIT_SHARE, UNIT_SECONDS, UNIT_SWITCH, UNIT_FORMAT } Unit;

typedef struct {
    const char *section, *key;
    Unit unit;
    void *value;
    bool is_set;
} Setting;

typedef struct {
    const char *rest; /* of the text */
    int line;
    Setting *settings;
    size_t count;
    const char *error; /* the first one */
    int error_line;
} Reader;

/* Hands inih the next line, without what a spreadsheet adds: quotes, and empty cells at the end. */
static char *next_line(char *line, int room, void *context) {
    Reader *reader = context;
    if (*reader->rest == '\0') {
        return NULL;
    }
    reader->line++;
    int size = 0;
    for (; *reader->rest && *reader->rest != '\n'; reader->rest++) {
        char character = *reader->rest;
        bool is_indent = size == 0 && isspace((unsigned char)character);
        if (character != '"' && !is_indent && size < room - 1) {
            line[size++] = character;
        }
    }
    reader->rest += *reader->rest == '\n';
    while (size > 0 && strchr(",; \t", line[size - 1])) {
        size--;
    }
    line[size] = '\0';
    line[strcspn(line, "#;")] = '\0';
    return line;
}

/* A decimal comma is read too, except before exactly three digits, where it may mean thousands. */
static bool read_decimal(const char *text, double *number, const char **rest) {
    char *copy = format("%s", text), *comma = strchr(copy, ','), *end;
    if (comma && strspn(comma + 1, "0123456789") != 3) {
        *comma = '.';
    }
    *number = strtod(copy, &end);
    *rest = end + strspn(end, " ");
    return end != copy && strspn(copy, "0123456789.") == (size_t)(end - copy);
}

/* Stores the value. Returns NULL, or what it should have been. */
static const char *set_value(const Setting *setting, const char *text) {
    double number;
    const char *rest;
    bool is_number = read_decimal(text, &number, &rest);
    switch (setting->unit) {
    case UNIT_SWITCH: return TRUTH.read(text, setting->value) ? NULL : "yes or no";
    case UNIT_FORMAT:
        return is_number && number == RUBRIC_FORMAT && !*rest ? NULL : "1 for this tttgrade";
    case UNIT_SHARE:
        *(double *)setting->value = equal(rest, "%") ? number / 100 : number;
        return is_number && (equal(rest, "%") ? number <= 100 : !*rest && number <= 1)
                   ? NULL
                   : "a share, such as 50% or 0.5";
    case UNIT_SECONDS:
        *(double *)setting->value = number;
        return is_number && !*rest && number >= 0.05 && number <= 600 ? NULL : "from 0.05 to 600";
    case UNIT_POINTS:
        *(double *)setting->value = number;
        return is_number && !*rest && number <= 10000 ? NULL : "a number from 0 to 10000";
    }
    return NULL;
}

static const char *apply(Reader *reader, const char *section, const char *key, const char *text) {
    Strings keys = {0};
    for (Setting *setting = reader->settings; setting < reader->settings + reader->count;
         setting++) {
        strings_add(&keys, setting->key);
        if (strcasecmp(setting->key, key) != 0) {
            continue;
        }
        if (strcasecmp(setting->section, section) != 0) {
            return format("%s belongs in the section [%s], not [%s]", key, setting->section,
                          section);
        }
        if (setting->is_set) {
            return format("%s is set twice", key);
        }
        setting->is_set = true;
        const char *wanted = set_value(setting, text);
        return wanted ? format("%s must be %s, not \"%s\"", key, wanted, text) : NULL;
    }
    const char *near = nearest_name(key, &keys);
    return format("unknown key \"%s\"%s", key, near ? format(" (did you mean %s?)", near) : "");
}

static int on_setting(void *context, const char *section, const char *key, const char *text) {
    Reader *reader = context;
    const char *error = apply(reader, section, key, text);
    if (error && reader->error == NULL) {
        reader->error = error;
        reader->error_line = reader->line;
    }
    return error == NULL;
}

const char *rubric_read(const Assignment *assignment, const char *text, Rubric *rubric) {
    *rubric = (Rubric){.memory_credit = 0.5,
                       .restriction_credit = 0.5,
                       .seconds_per_call = 0.5,
                       .seconds_per_function = 4};
    enum { FIXED = 6 };
    Setting settings[FIXED + MAX_FUNCTIONS] = {
        {"rubric", "format", UNIT_FORMAT, NULL, false},
        {"rubric", "lenient", UNIT_SWITCH, &rubric->is_lenient, false},
        {"credit", "memory", UNIT_SHARE, &rubric->memory_credit, false},
        {"credit", "restriction", UNIT_SHARE, &rubric->restriction_credit, false},
        {"limits", "seconds_per_call", UNIT_SECONDS, &rubric->seconds_per_call, false},
        {"limits", "seconds_per_function", UNIT_SECONDS, &rubric->seconds_per_function, false},
    };
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = &assignment->functions[i];
        settings[FIXED + i] = (Setting){function->is_given ? "deductions" : "points",
                                        function->name, UNIT_POINTS, &rubric->points[i], false};
    }

    Reader reader = {.rest = with_plain_spaces(format("%s", text)),
                     .settings = settings,
                     .count = FIXED + assignment->function_count};
    int bad_line = ini_parse_stream(next_line, &reader, on_setting, &reader);
    if (bad_line != 0) {
        return format("%d: %s", bad_line,
                      bad_line == reader.error_line ? reader.error
                                                    : "expected [section] or key = value");
    }
    for (size_t i = FIXED; i < reader.count; i++) {
        if (!settings[i].is_set) {
            return format("%d: [%s] has no line for %s", reader.line, settings[i].section,
                          settings[i].key);
        }
    }
    return NULL;
}

Rubric rubric_load(const Assignment *assignment, const char *folder) {
    const char *path = format("%s/rubric.ini", folder);
    Text content = read_or_fault(path);
    Rubric rubric;
    const char *error =
        rubric_read(assignment, decode_text(content.bytes, content.size).bytes, &rubric);
    if (error) {
        fault("%s:%s", path, error);
    }
    return rubric;
}
