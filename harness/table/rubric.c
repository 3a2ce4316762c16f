/* Lists the keys that a rubric may have, with the field that each sets, and lets inih find them. */
#include "table/rubric.h"

#include "base/base.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>

static const double SKIPPED = -1; /* the points of a function, until the rubric is read whole */

typedef enum { UNIT_POINTS, UNIT_AMOUNT, UNIT_SHARE, UNIT_SECONDS, UNIT_SWITCH, UNIT_FORMAT } Unit;

typedef struct {
    const char *section;
    const char *key;
    Unit unit;
    void *field; /* a bool for a switch, an Amount, nothing for the format, or else a double */
    bool is_set;
} Setting;

typedef struct {
    const char *rest; /* the text that inih has not been given yet */
    int line;
    LIST(Setting) settings;
    const char *error; /* the first one */
    int error_line;
} RubricReader;

/* Hands inih the next line, without its comment and without what a spreadsheet adds: quotes, and
 * empty cells at the end. */
static char *next_line(char *line, int room, void *context) {
    RubricReader *reader = context;
    if (*reader->rest == '\0') {
        return NULL;
    }
    reader->line++;
    int size = 0;
    for (; *reader->rest != '\0' && *reader->rest != '\n'; reader->rest++) {
        char character = *reader->rest;
        bool is_indent = size == 0 && isspace((unsigned char)character);
        if (character != '"' && !is_indent && size < room - 1) {
            line[size] = character;
            size++;
        }
    }
    if (*reader->rest == '\n') {
        reader->rest++;
    }
    while (size > 0 && strchr(",; \t", line[size - 1]) != NULL) {
        size--;
    }
    line[size] = '\0';
    line[strcspn(line, "#;")] = '\0';
    return line;
}

static bool read_share(const char *text, double *share) {
    if (parse_percentage(text, share)) {
        *share /= 100;
        return true;
    }
    return parse_decimal(text, 0, 1, share);
}

static bool read_points(const char *text, double *points) {
    if (strcasecmp(text, "skip") == 0) {
        *points = SKIPPED;
        return true;
    }
    return parse_decimal(text, 0, 10000, points);
}

static bool read_amount(const char *text, Amount *amount) {
    amount->is_share = ends_with(text, "%");
    if (amount->is_share) {
        return read_share(text, &amount->number);
    }
    return parse_decimal(text, 0, 10000, &amount->number);
}

static bool store_value(const Setting *setting, const char *text) {
    bool has_sign_or_exponent = strpbrk(text, "+-eE") != NULL;
    if (has_sign_or_exponent && setting->unit != UNIT_SWITCH) {
        return false;
    }
    double version;
    switch (setting->unit) {
    case UNIT_POINTS: return read_points(text, setting->field);
    case UNIT_AMOUNT: return read_amount(text, setting->field);
    case UNIT_SHARE: return read_share(text, setting->field);
    case UNIT_SECONDS: return parse_decimal(text, 0.05, 600, setting->field);
    case UNIT_SWITCH: return read_yes_or_no(text, setting->field);
    default: return parse_decimal(text, RUBRIC_FORMAT, RUBRIC_FORMAT, &version);
    }
}

static const char *set_value(Setting *setting, const char *key, const char *text) {
    static const char *const WANTED[] = {
        [UNIT_POINTS] = "a number from 0 to 10000, or skip",
        [UNIT_AMOUNT] = "a number of points, or a share such as 5%",
        [UNIT_SHARE] = "a share, such as 50% or 0.5",
        [UNIT_SECONDS] = "from 0.05 to 600",
        [UNIT_SWITCH] = "yes or no",
        [UNIT_FORMAT] = "1 for this tttgrade",
    };
    if (setting->is_set) {
        return format("%s is set twice", key);
    }
    setting->is_set = true;
    if (!store_value(setting, text)) {
        return format("%s must be %s, not \"%s\"", key, WANTED[setting->unit], text);
    }
    return NULL;
}

/* The setting with that key, in that section unless it is NULL. Letter case matters only between
 * two functions whose names differ in nothing else. A function wins over a key of its name. */
static Setting *find_setting(const RubricReader *reader, const char *section, const char *key) {
    Setting *found = NULL;
    FOR_EACH (Setting *setting, reader->settings) {
        bool is_in_section = section == NULL || strcasecmp(setting->section, section) == 0;
        if (is_in_section && strcasecmp(setting->key, key) == 0 &&
            (found == NULL || equal(setting->key, key))) {
            found = setting;
        }
    }
    return found;
}

static bool lists_functions(const char *section) {
    return strcasecmp(section, "points") == 0 || strcasecmp(section, "deductions") == 0;
}

/* The markers may be what is wrong, and then moving the line would hand out a solution. */
static const char *wrong_list(const Setting *function) {
    if (equal(function->section, "deductions")) {
        return format("%s has no solution markers in the reference, so it is given. If students "
                      "write it, add the markers; if not, move it to [deductions]",
                      function->key);
    }
    return format("%s has solution markers in the reference, so students write it. If it is given, "
                  "remove the markers; if not, move it to [points]",
                  function->key);
}

static const char *unknown_key(const RubricReader *reader, const char *section, const char *key) {
    const Setting *elsewhere = find_setting(reader, NULL, key);
    if (elsewhere != NULL && elsewhere->unit == UNIT_POINTS && lists_functions(section)) {
        return wrong_list(elsewhere);
    }
    if (elsewhere != NULL) {
        return format("%s belongs in the section [%s], not [%s]", key, elsewhere->section, section);
    }
    Strings keys = {0};
    for (size_t i = 0; i < reader->settings.count; i++) {
        strings_add(&keys, reader->settings.items[i].key);
    }
    const char *nearest = nearest_name(key, &keys);
    if (nearest != NULL) {
        return format("unknown key \"%s\" (did you mean %s?)", key, nearest);
    }
    if (lists_functions(section)) {
        return format(
            "unknown key \"%s\". If that function was renamed or removed, do the same here", key);
    }
    return format("unknown key \"%s\"", key);
}

static int on_setting(void *context, const char *section, const char *key, const char *text) {
    RubricReader *reader = context;
    Setting *setting = find_setting(reader, section, key);
    const char *error;
    if (setting == NULL) {
        error = unknown_key(reader, section, key);
    } else {
        error = set_value(setting, key, text);
    }
    if (error != NULL && reader->error == NULL) {
        reader->error = error;
        reader->error_line = reader->line;
    }
    return error == NULL;
}

static const char *read_settings(RubricReader *reader) {
    int bad_line = ini_parse_stream(next_line, reader, on_setting, reader);
    if (bad_line != 0 && bad_line == reader->error_line) {
        return format("%d: %s", bad_line, reader->error);
    }
    if (bad_line != 0) {
        return format("%d: expected [section] or key = value", bad_line);
    }
    FOR_EACH (const Setting *setting, reader->settings) {
        if (setting->unit == UNIT_POINTS && !setting->is_set) {
            return format("%d: [%s] has no line for %s. Give it a number, or skip",
                          MAX(reader->line, 1), setting->section, setting->key);
        }
    }
    return NULL;
}

const char *rubric_parse(const AssignmentSpec *assignment, const char *text, Rubric *rubric) {
    *rubric = (Rubric){.compile_deduction = {0.05, .is_share = true},
                       .memory_credit = 0.5,
                       .restriction_credit = 0.5,
                       .seconds_per_call = 0.5,
                       .seconds_per_function = 4};
    bool has_hints = true;
    const Setting general[] = {
        {"rubric", "format", UNIT_FORMAT, NULL, false},
        {"rubric", "lenient", UNIT_SWITCH, &rubric->is_lenient, false},
        {"rubric", "partial", UNIT_SWITCH, &rubric->is_partial, false},
        {"feedback", "hints", UNIT_SWITCH, &has_hints, false},
        {"deductions", "compile", UNIT_AMOUNT, &rubric->compile_deduction, false},
        {"credit", "memory", UNIT_SHARE, &rubric->memory_credit, false},
        {"credit", "restriction", UNIT_SHARE, &rubric->restriction_credit, false},
        {"limits", "seconds_per_call", UNIT_SECONDS, &rubric->seconds_per_call, false},
        {"limits", "seconds_per_function", UNIT_SECONDS, &rubric->seconds_per_function, false},
    };
    RubricReader reader = {.rest = with_plain_spaces(format("%s", text))};
    for (size_t i = 0; i < COUNT_OF(general); i++) {
        LIST_ADD(reader.settings, general[i]);
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionSpec *function = &assignment->functions[i];
        const char *section = function->is_given ? "deductions" : "points";
        Setting points = {section, function->name, UNIT_POINTS, &rubric->points[i], false};
        LIST_ADD(reader.settings, points);
    }

    const char *error = read_settings(&reader);
    if (error != NULL) {
        return error;
    }
    rubric->has_no_hints = !has_hints;
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (rubric->points[i] == SKIPPED) {
            rubric->points[i] = 0;
            rubric->skipped |= FUNCTION_BIT(i);
        }
    }
    if (rubric->skipped == spec_all_functions(assignment)) {
        return format("%d: every function is skipped, so there is nothing to grade", reader.line);
    }
    return NULL;
}

Rubric rubric_for(const AssignmentSpec *assignment, const char *folder) {
    const char *path = format("%s/rubric.ini", folder);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > MOST_RUBRIC_BYTES) {
        fault("%s is larger than the limit of %d MB", path, MOST_RUBRIC_BYTES >> 20);
    }
    Text content = read_or_fault(path);
    Rubric rubric;
    const char *error =
        rubric_parse(assignment, decode_text(content.bytes, content.size).bytes, &rubric);
    if (error != NULL) {
        fault("%s:%s", path, error);
    }
    return rubric;
}
