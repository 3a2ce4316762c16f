/* Gives each line of assignment.ini its meaning, section by section, and then describes each call.
 * A mistake never ends the program: it is noted in the settings. */
#include "author/describe/internal.h"

#include <ctype.h>
#include <string.h>

enum { SETTINGS_FORMAT = 1, DEFAULT_BOARD_SIDE = 3, DEFAULT_POSITION = 100 };

void add_callable(Description *description, const DebugInfo *library, Prototype prototype,
                  CallSpec call) {
    Callable callable = {debug_global_function(library, call_code_name(&call)),
                         .prototype = prototype};
    LIST_ADD(description->callables, callable);
    APPEND(description->spec.calls, description->spec.call_count, call);
}

Description *description_of(const char *name, DebugInfo stubs, Prototypes header) {
    Description *description = allocate(sizeof *description);
    description->stubs = stubs;
    AssignmentSpec *spec = &description->spec;
    *spec = (AssignmentSpec){.name = name,
                             .position = DEFAULT_POSITION,
                             .board_rows = DEFAULT_BOARD_SIDE,
                             .board_columns = DEFAULT_BOARD_SIDE};
    static const CallSpec RUN = {.symbol = "main",
                                 .prints = true,
                                 .output.mode = OUTPUT_LINES,
                                 .is_run = true,
                                 .has_input = true,
                                 .has_files = true};
    FOR_EACH (const Prototype *one, header) {
        bool is_run = equal(one->name, "main") || spec_has_runs(spec);
        CallSpec call = is_run ? RUN : (CallSpec){.symbol = one->name};
        call.name = one->name;
        call.function = spec->function_count;
        add_callable(description, &stubs, *one, call);
        APPEND(spec->functions, spec->function_count, (FunctionSpec){.name = one->name});
    }
    return description;
}

static bool read_switch(Settings *settings, const IniLine *setting) {
    bool is_yes = false;
    if (!read_yes_or_no(setting->value, &is_yes)) {
        settings_fail(settings, setting->line, "%s is yes or no, not \"%s\"", setting->key,
                      setting->value);
    }
    return is_yes;
}

static long read_number(Settings *settings, const IniLine *setting, long lowest, long highest) {
    long number = lowest;
    if (!parse_number(setting->value, lowest, highest, &number)) {
        settings_fail(settings, setting->line, "%s is a whole number from %ld to %ld, not \"%s\"",
                      setting->key, lowest, highest, setting->value);
    }
    return number;
}

/* `keys` are the section's, with spaces between them. */
static void fail_on_key(Settings *settings, const IniLine *setting, const char *keys) {
    Strings known = strings_split(keys, " ");
    settings_fail(settings, setting->line, "unknown key \"%s\"%s. [%s] takes %s", setting->key,
                  suggestion(lower_case(setting->key), &known), setting->section,
                  strings_in_words(&known));
}

static void set_board(AssignmentSpec *spec, Settings *settings, const IniLine *setting) {
    Strings sides = strings_split(setting->value, " xX*×");
    long rows;
    long columns;
    if (sides.count != 2 || !parse_number(sides.items[0], 1, MOST_BOARD_SIDE, &rows) ||
        !parse_number(sides.items[1], 1, MOST_BOARD_SIDE, &columns)) {
        settings_fail(settings, setting->line,
                      "board is its rows and columns, such as 6x7, each from 1 to %d, not \"%s\"",
                      MOST_BOARD_SIDE, setting->value);
        return;
    }
    spec->board_rows = (size_t)rows;
    spec->board_columns = (size_t)columns;
}

static void apply_to_assignment(AssignmentSpec *spec, Settings *settings, const IniLine *setting) {
    long version;
    if (is_setting_word(setting->key, "board")) {
        set_board(spec, settings, setting);
    } else if (is_setting_word(setting->key, "position")) {
        spec->position = (int)read_number(settings, setting, 0, 9999);
    } else if (is_setting_word(setting->key, "given")) {
        const char *so_far = spec->given != NULL ? spec->given : "";
        Strings names = strings_split(format("%s %s", so_far, setting->value), ", ()");
        spec->given = strings_joined(&names, " ");
    } else if (!is_setting_word(setting->key, "format")) {
        fail_on_key(settings, setting, "format board position given");
    } else if (!parse_number(setting->value, SETTINGS_FORMAT, SETTINGS_FORMAT, &version)) {
        settings_fail(settings, setting->line,
                      "this file is in format %s, but this tttgrade reads format %d",
                      setting->value, SETTINGS_FORMAT);
    }
}

/* `words` has spaces between them, and is NULL for none. */
static bool is_listed(const char *word, const char *words) {
    return words != NULL && is_among(word, words);
}

static const char *with_word(const char *words, const char *word) {
    return words != NULL ? format("%s %s", words, word) : word;
}

/* For a line of `forbid` or of `allow`. */
static void list_calls(Restrictions *restrictions, Settings *settings, const IniLine *setting) {
    bool allows = is_setting_word(setting->key, "allow");
    const char **listed = allows ? &restrictions->allowed_calls : &restrictions->forbidden_calls;
    const char *opposite = allows ? restrictions->forbidden_calls : restrictions->allowed_calls;
    restrictions->forbids_all_calls |= allows;
    Strings names = strings_split(setting->value, ", ()");
    FOR_EACH (const char *typed, names) {
        const char *name = is_in_c_library(typed) ? typed : lower_case(typed);
        /* A student calls these as functions, though the library has no such symbols. */
        bool is_known = is_in_c_library(name) || (allows && is_among(name, "assert atexit"));
        if (!allows && equal(name, "all")) {
            restrictions->forbids_all_calls = true;
        } else if (!is_known) {
            settings_fail(settings, setting->line,
                          "the C library has no function %s. List functions with commas between "
                          "them, or write %s",
                          typed, allows ? "forbid = all to allow none" : "all");
        } else if (is_listed(name, opposite)) {
            settings_fail(settings, setting->line, "%s is both allowed and forbidden", name);
        } else if (!is_listed(name, *listed)) {
            *listed = with_word(*listed, name);
        }
    }
}

/* The flags reach a compiler that reads students' files, so none may name a file or a program. The
 * commas of -Wl, -Wa and -Wp would pass on any flag. */
static bool is_course_flag(const char *flag) {
    bool is_warning = starts_with(flag, "-W") && strpbrk(flag, ",/@") == NULL;
    bool is_macro = (starts_with(flag, "-D") || starts_with(flag, "-U")) && is_word_byte(flag[2]);
    return is_warning || is_macro || starts_with(flag, "-std=") || starts_with(flag, "--std=") ||
           is_among(flag, "-ansi -pedantic -pedantic-errors --pedantic "
                          "-O -O0 -O1 -O2 -O3 -Os -Og -Oz -Ofast");
}

Strings flags_in(const IniLine *setting) {
    return strings_split(with_replaced(setting->value, ", ", " "), " ");
}

static void list_flags(Restrictions *restrictions, Settings *settings, const IniLine *setting) {
    Strings flags = flags_in(setting);
    FOR_EACH (const char *flag, flags) {
        if (!is_course_flag(flag)) {
            settings_fail(settings, setting->line,
                          "compile_flags cannot hold %s. It takes warnings (-Wall, -pedantic), a "
                          "standard (-std=c99, -ansi), macros (-DNAME, -UNAME) and -O levels, in "
                          "the compiler's letter case and with spaces between them",
                          flag);
        }
        restrictions->compile_flags = with_word(restrictions->compile_flags, flag);
    }
}

static void apply_to_restrictions(Restrictions *restrictions, Settings *settings,
                                  const IniLine *setting) {
    if (is_among(lower_case(setting->key), "forbid allow")) {
        list_calls(restrictions, settings, setting);
    } else if (is_setting_word(setting->key, "compile_flags")) {
        list_flags(restrictions, settings, setting);
    } else if (is_setting_word(setting->key, "globals")) {
        restrictions->forbids_globals = !read_switch(settings, setting);
    } else if (is_setting_word(setting->key, "variables")) {
        restrictions->forbids_variables = !read_switch(settings, setting);
    } else if (is_setting_word(setting->key, "static_bytes")) {
        restrictions->static_bytes = (size_t)read_number(settings, setting, 1, INT32_MAX);
    } else {
        fail_on_key(settings, setting, "forbid allow compile_flags globals variables static_bytes");
    }
}

static Strings struct_names(const Description *description) {
    Strings names = {0};
    FOR_EACH (const CStruct *definition, description->stubs.structs) {
        strings_add_all(&names, definition->names);
    }
    FOR_EACH (const CStruct *definition, description->drivers.structs) {
        strings_add_all(&names, definition->names);
    }
    return names;
}

static void apply_to_struct(Description *description, const IniLine *setting,
                            const char *typed_name) {
    Strings names = struct_names(description);
    const char *name = name_meant(typed_name, &names);
    if (name == NULL) {
        settings_fail(description->settings, setting->section_line,
                      "no function of %s.h and no driver uses a struct %s%s",
                      description->spec.name, typed_name, suggestion(typed_name, &names));
        return;
    }
    const CStruct *definition = debug_struct(&description->stubs, name);
    if (definition == NULL) {
        definition = debug_struct(&description->drivers, name);
    }
    declare_member(description, setting, name, definition);
}

static Strings value_names(const CFunction *function) {
    Strings names = {0};
    for (size_t i = 0; i < function->parameters.count && i < MOST_PARAMETERS; i++) {
        strings_add(&names, function->parameters.items[i].name);
    }
    strings_add(&names, "return");
    return names;
}

/* A pointer parameter may be called tolerance or prints. The key then declares that parameter. */
static bool is_option(const CFunction *function, const IniLine *setting, const char *option) {
    FOR_EACH (const CParameter *parameter, function->parameters) {
        if (equal(parameter->name, option) && parameter->type->kind == C_POINTER) {
            return false;
        }
    }
    return is_setting_word(setting->key, option);
}

/* A line of [every function] passes over a value of another kind than its words are for. */
static bool suits(const Declaration *declaration, const CType *type) {
    bool is_for_pointers = declares(declaration, ~(unsigned)(WORD_NUMBER | WORD_TRUTH | WORD_SIGN));
    return is_for_pointers ? type->kind == C_POINTER : is_c_integer(type);
}

/* The index of the word that the value is, among some that have spaces between them. */
static size_t read_choice(Settings *settings, const IniLine *setting, const char *words) {
    Strings choices = strings_split(words, " ");
    for (size_t i = 0; i < choices.count; i++) {
        if (is_setting_word(setting->value, choices.items[i])) {
            return i;
        }
    }
    settings_fail(settings, setting->line, "%s is one of %s, not \"%s\"", setting->key,
                  strings_in_words(&choices), setting->value);
    return 0;
}

/* An expression may hold any sign, so it is the rest of its line as it was typed. Only a ; or #
 * with a space on each side starts a comment. Quotes round it are dropped. */
static const char *read_pattern(Settings *settings, const IniLine *setting) {
    char *pattern = format("%s", setting->as_typed + strcspn(setting->as_typed, "=:") + 1);
    for (char *at = pattern + strspn(pattern, " \t"); *at != '\0'; at++) {
        if (isblank((unsigned char)at[0]) && (at[1] == ';' || at[1] == '#') && at[2] == ' ') {
            at[1] = '\0';
        }
    }
    pattern = trim_blanks(pattern);
    size_t size = strlen(pattern);
    if (size > 2 && pattern[0] == '"' && pattern[size - 1] == '"') {
        pattern = copy_of(pattern + 1, size - 2);
    }
    const char *error = size == 0 ? "it is empty" : output_pattern_error(pattern);
    if (strstr(pattern, "\\d") != NULL || strstr(pattern, "\\n") != NULL) {
        error = "write [0-9] for \\d, and $ for \\n";
    }
    if (error != NULL) {
        settings_fail(settings, setting->line, "match is a POSIX extended expression: %s", error);
    }
    return pattern;
}

#define OUTPUT_KEYS "output ignore_case prompts match"

/* Returns whether the setting is one of those. */
static bool set_output_rule(OutputRules *rules, Settings *settings, const IniLine *setting) {
    if (is_setting_word(setting->key, "output")) {
        rules->mode = (OutputMode)read_choice(settings, setting, "exact lines words");
    } else if (is_setting_word(setting->key, "ignore_case")) {
        rules->ignores_case = read_switch(settings, setting);
    } else if (is_setting_word(setting->key, "prompts")) {
        rules->has_free_prompts = read_choice(settings, setting, "exact free") == 1;
    } else if (is_setting_word(setting->key, "match")) {
        rules->match = read_pattern(settings, setting);
    } else {
        return false;
    }
    return true;
}

/* Returns whether the setting applies to that call. */
static bool apply_to_call(Description *description, const IniLine *setting, size_t index,
                          bool is_for_all) {
    Callable *callable = &description->callables.items[index];
    const CFunction *function = callable->function;
    CallSpec *call = &description->spec.calls[index];
    if (!call->is_run && is_option(function, setting, "prints")) {
        call->prints = read_switch(description->settings, setting);
        call->may_print = !call->prints;
        return true;
    }
    if (is_option(function, setting, "tolerance")) {
        bool is_real = parse_decimal(setting->value, 0, 1, &call->tolerance);
        if (!is_real || call->tolerance == 0 || call->tolerance == 1) {
            settings_fail(description->settings, setting->line,
                          "tolerance is a number above 0 and below 1, such as 1e-6, not \"%s\"",
                          setting->value);
        }
        return true;
    }
    if (call->is_run && is_setting_word(setting->key, "status")) {
        call->has_exact_status = read_choice(description->settings, setting, "success exact") == 1;
        return true;
    }

    Strings names = call->is_run ? (Strings){0} : value_names(function);
    const char *name = name_meant(setting->key, &names);
    if (name == NULL) {
        bool is_rule = set_output_rule(&call->output, description->settings, setting);
        callable->output_line = is_rule && !is_for_all ? setting->line : callable->output_line;
        return is_rule;
    }
    Declaration *target = &callable->result;
    const CType *type = function->result;
    for (size_t i = 0; i + 1 < names.count; i++) {
        if (equal(names.items[i], name)) {
            target = &callable->parameters[i];
            type = function->parameters.items[i].type;
        }
    }
    Declaration declaration = declaration_parse(description->settings, setting);
    if (is_for_all && !suits(&declaration, type)) {
        return false;
    }
    *target = declaration;
    return true;
}

static void apply_to_every_function(Description *description, const IniLine *setting) {
    Strings keys = strings_split("prints tolerance", " ");
    bool is_used = false;
    for (size_t i = 0; i < description->callables.count; i++) {
        is_used |= apply_to_call(description, setting, i, true);
        strings_add_all(&keys, value_names(description->callables.items[i].function));
    }
    if (is_used) {
        return;
    }
    if (name_meant(setting->key, &keys) != NULL) {
        settings_fail(description->settings, setting->line,
                      "\"%s\" suits the type of no function's %s", setting->value, setting->key);
    }
    settings_fail(description->settings, setting->line, "no function has a parameter %s%s",
                  setting->key, suggestion(setting->key, &keys));
}

static void apply_to_function(Description *description, const IniLine *setting,
                              const char *typed_name) {
    Strings names = {0};
    FOR_EACH (const Callable *callable, description->callables) {
        strings_add(&names, callable->prototype.name);
    }
    const char *name = name_meant(typed_name, &names);
    if (name == NULL) {
        strings_add_all(&names, strings_split("assignment,restrictions,every function", ","));
        Strings structs = struct_names(description);
        const char *guess = suggestion(typed_name, &names);
        if (strings_contain(&structs, typed_name)) {
            guess = format(" (did you mean [struct %s]?)", typed_name);
        }
        settings_fail(description->settings, setting->section_line,
                      "%s.h has no function %s%s. If it was renamed, rename this section too",
                      description->spec.name, typed_name, guess);
        return;
    }
    size_t index = (size_t)spec_call_index(&description->spec, name);
    const AssignmentSpec *spec = &description->spec;
    for (size_t i = index + 1; equal(name, "main") && i < spec->function_count; i++) {
        apply_to_call(description, setting, i, false); /* a part's own section comes later */
    }
    if (apply_to_call(description, setting, index, false)) {
        return;
    }
    if (spec->calls[index].is_run) {
        fail_on_key(description->settings, setting, OUTPUT_KEYS " tolerance status");
    } else {
        Strings keys = value_names(description->callables.items[index].function);
        strings_add_all(&keys, strings_split("prints tolerance", " "));
        if (spec->calls[index].prints) {
            strings_add_all(&keys, strings_split(OUTPUT_KEYS, " "));
        }
        settings_fail(description->settings, setting->line,
                      "%s has no parameter %s%s. [%s] takes %s", name, setting->key,
                      suggestion(setting->key, &keys), name, strings_in_words(&keys));
    }
}

static void apply_to_own_section(Description *description, const IniLine *setting) {
    const char *section = setting->section;
    if (is_setting_word(section, "assignment")) {
        apply_to_assignment(&description->spec, description->settings, setting);
    } else if (is_setting_word(section, "restrictions")) {
        apply_to_restrictions(&description->spec.restrictions, description->settings, setting);
    } else if (starts_with(lower_case(section), "struct ")) {
        apply_to_struct(description, setting, section + strlen("struct "));
    } else if (starts_with(lower_case(section), "function ")) {
        /* This is the way to name a function called `assignment`. */
        apply_to_function(description, setting, section + strlen("function "));
    } else {
        apply_to_function(description, setting, section);
    }
}

/* Keys that differ in letter case may be two parameters, so they are no repeat. */
static void refuse_repeat(Settings *settings, const IniLine *setting) {
    if (is_among(lower_case(setting->key), "forbid allow compile_flags given")) {
        return;
    }
    for (const IniLine *earlier = settings->items; earlier < setting; earlier++) {
        if (equal(earlier->key, setting->key) && equal(earlier->section, setting->section)) {
            settings_fail(settings, setting->line, "%s is already set on line %d", setting->key,
                          earlier->line);
        }
    }
}

typedef enum { FOR_EVERY_FUNCTION, FOR_MAIN, FOR_THE_REST, SCOPE_COUNT } Scope;

static Scope scope_of(const IniLine *setting) {
    if (is_setting_word(setting->section, "every function")) {
        return FOR_EVERY_FUNCTION;
    }
    return is_setting_word(setting->section, "main") ? FOR_MAIN : FOR_THE_REST;
}

AssignmentSpec *describe_assignment(Description *description, Settings *settings) {
    description->settings = settings;
    /* The wider sections go first wherever they stand, so that a narrower one overrides them. */
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        for (size_t i = 0; i < settings->count && settings->error == NULL; i++) {
            const IniLine *setting = &settings->items[i];
            if (scope == FOR_EVERY_FUNCTION) {
                refuse_repeat(settings, setting);
            }
            if (scope_of(setting) == scope && scope == FOR_EVERY_FUNCTION) {
                apply_to_every_function(description, setting);
            } else if (scope_of(setting) == scope) {
                apply_to_own_section(description, setting);
            }
        }
    }
    for (size_t i = 0; i < description->callables.count && settings->error == NULL; i++) {
        const CallSpec *call = &description->spec.calls[i];
        int line = description->callables.items[i].output_line;
        if (line > 0 && !call->prints) {
            settings_fail(settings, line, "this is about output, so [%s] also needs prints = yes",
                          call->name);
        }
        describe_signature(description, i);
    }
    return &description->spec;
}
