/* Lists the keys that a rubric may have, with the field that each sets, and looks up each line. */
#include "table/table.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { MOST_RUBRIC_BYTES = 1 << 20 };

/* The points of a function, until the rubric is read whole. */
static const double SKIPPED = -1;
static const double UNLISTED = -2;

typedef enum { UNIT_POINTS, UNIT_AMOUNT, UNIT_SHARE, UNIT_SECONDS, UNIT_SWITCH, UNIT_FORMAT } Unit;

typedef struct {
    const char *section;
    const char *key;
    Unit unit;
    void *field; /* a bool for a switch, an Amount, nothing for the format, or else a double */
    bool is_set;
    bool is_optional; /* of a function */
} RubricKey;

typedef LIST(RubricKey) RubricKeys;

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
    return read_points(text, &amount->number);
}

static bool store_value(const RubricKey *setting, const char *text) {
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

static const char *set_value(RubricKey *setting, const char *key, const char *text) {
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
static RubricKey *find_setting(const RubricKeys *keys, const char *section, const char *key) {
    RubricKey *found = NULL;
    FOR_EACH (RubricKey *setting, *keys) {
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
static const char *wrong_list(const RubricKey *function) {
    if (equal(function->section, "deductions")) {
        return format("%s has no solution markers in the reference, so it is given. If students "
                      "write it, add the markers; if not, move it to [deductions]",
                      function->key);
    }
    return format("%s has solution markers in the reference, so students write it. If it is given, "
                  "remove the markers; if not, move it to [points]",
                  function->key);
}

static const char *unknown_key(const RubricKeys *keys, const char *section, const char *key) {
    const RubricKey *elsewhere = find_setting(keys, NULL, key);
    if (elsewhere != NULL && elsewhere->unit == UNIT_POINTS && lists_functions(section)) {
        return wrong_list(elsewhere);
    }
    if (elsewhere != NULL) {
        return format("%s belongs in the section [%s], not [%s]", key, elsewhere->section, section);
    }
    Strings names = {0};
    FOR_EACH (const RubricKey *setting, *keys) {
        strings_add(&names, setting->key);
    }
    const char *nearest = nearest_name(key, &names);
    if (nearest != NULL) {
        return format("unknown key \"%s\" (did you mean %s?)", key, nearest);
    }
    if (lists_functions(section)) {
        return format(
            "unknown key \"%s\". If that function was renamed or removed, do the same here", key);
    }
    return format("unknown key \"%s\"", key);
}

/* Returns NULL, or what is wrong with the line. */
static const char *read_line(const RubricKeys *keys, const IniLine *line) {
    switch (line->kind) {
    case INI_HEADING: return NULL;
    case INI_MALFORMED: return "expected [section] or key = value";
    case INI_TOO_LONG:
        return format("this line is longer than the limit of %d characters", LONGEST_INI_LINE);
    case INI_SETTING: break;
    }
    const char *section = line->section != NULL ? line->section : "";
    RubricKey *setting = find_setting(keys, section, line->key);
    if (setting == NULL) {
        return unknown_key(keys, section, line->key);
    }
    return set_value(setting, line->key, line->value);
}

static const char *read_lines(const RubricKeys *keys, const IniFile *file) {
    FOR_EACH (const IniLine *line, *file) {
        const char *error = read_line(keys, line);
        if (error != NULL) {
            return format("%d: %s", line->line, error);
        }
    }
    FOR_EACH (const RubricKey *setting, *keys) {
        if (setting->unit == UNIT_POINTS && !setting->is_set && !setting->is_optional) {
            return format("%d: [%s] has no line for %s. Give it a number, or skip",
                          MAX(file->line_count, 1), setting->section, setting->key);
        }
    }
    return NULL;
}

/* A quote does not end a word here, as it does in assignment.ini: a spreadsheet takes the line
 * winner = 7,5 for two cells, and may save it as "winner = 7",5. */
static const char *without_quotes(const char *text) {
    Strings pieces = strings_split(text, "\"");
    return strings_joined(&pieces, "");
}

/* Marks the functions that are skipped, and turns the deduction for a given main into points. */
static void settle_points(const AssignmentSpec *assignment, Amount given_main, Rubric *rubric) {
    double total = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        bool is_given = assignment->functions[i].is_given;
        if (is_given && assignment->calls[i].is_run && !spec_has_parts(assignment)) {
            rubric->points[i] = given_main.number * (given_main.is_share ? total : 1);
        }
        rubric->leaves_out_main |= rubric->points[i] == UNLISTED;
        if (rubric->points[i] < 0) {
            rubric->points[i] = 0;
            rubric->skipped |= FUNCTION_BIT(i);
        }
        total += is_given ? 0 : rubric->points[i];
    }
    rubric->compile_deduction.number = MAX(rubric->compile_deduction.number, 0);
}

const char *rubric_parse(const AssignmentSpec *assignment, const char *text, Rubric *rubric) {
    *rubric = (Rubric){.compile_deduction = {0.05, .is_share = true},
                       .memory_credit = 0.5,
                       .restriction_credit = 0.5,
                       .seconds_per_call = 0.5,
                       .seconds_per_function = 4};
    bool has_hints = true;
    size_t main = spec_main_index(assignment);
    Amount given_main = {0.05, .is_share = true};
    const RubricKey general[] = {
        {"rubric", "format", UNIT_FORMAT, .field = NULL},
        {"rubric", "lenient", UNIT_SWITCH, .field = &rubric->is_lenient},
        {"rubric", "partial", UNIT_SWITCH, .field = &rubric->is_partial},
        {"feedback", "hints", UNIT_SWITCH, .field = &has_hints},
        {"deductions", "compile", UNIT_AMOUNT, .field = &rubric->compile_deduction},
        {"credit", "memory", UNIT_SHARE, .field = &rubric->memory_credit},
        {"credit", "restriction", UNIT_SHARE, .field = &rubric->restriction_credit},
        {"limits", "seconds_per_call", UNIT_SECONDS, .field = &rubric->seconds_per_call},
        {"limits", "seconds_per_function", UNIT_SECONDS, .field = &rubric->seconds_per_function},
    };
    RubricKeys keys = {0};
    for (size_t i = 0; i < COUNT_OF(general); i++) {
        LIST_ADD(keys, general[i]);
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionSpec *function = &assignment->functions[i];
        const char *section = function->is_given ? "deductions" : "points";
        RubricKey points = {section, function->name, UNIT_POINTS, .field = &rubric->points[i]};
        if (i == main && function->is_given && !spec_has_parts(assignment)) {
            points.unit = UNIT_AMOUNT;
            points.field = &given_main;
        } else if (i == main && spec_has_parts(assignment)) {
            points.is_optional = true;
            rubric->points[i] = UNLISTED;
        }
        LIST_ADD(keys, points);
    }

    const char *plain = without_quotes(text);
    IniFile file = ini_read(plain, strlen(plain));
    const char *error = read_lines(&keys, &file);
    if (error != NULL) {
        return error;
    }
    rubric->has_no_hints = !has_hints;
    settle_points(assignment, given_main, rubric);
    if (rubric->skipped == spec_all_functions(assignment)) {
        return format("%d: every function is skipped, so there is nothing to grade",
                      file.line_count);
    }
    return NULL;
}

/* A NUL ends the text, so a whole rubric that is padded with them is read. */
const char *rubric_read(const AssignmentSpec *assignment, const char *bytes, size_t size,
                        Rubric *rubric) {
    Text text = decode_text(bytes, size);
    const char *error = rubric_parse(assignment, text.bytes, rubric);
    if (error != NULL && strlen(text.bytes) < text.size) {
        return "1: this is not a text file";
    }
    return error;
}

Rubric rubric_for(const AssignmentSpec *assignment, const char *folder) {
    const char *path = format("%s/rubric.ini", folder);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > MOST_RUBRIC_BYTES) {
        fault("%s is larger than the limit of %d MB", path, MOST_RUBRIC_BYTES >> 20);
    }
    Text content = read_or_fault(path);
    Rubric rubric;
    const char *error = rubric_read(assignment, text_string(&content), content.size, &rubric);
    if (error != NULL) {
        fault("%s:%s", path, error);
    }
    return rubric;
}
