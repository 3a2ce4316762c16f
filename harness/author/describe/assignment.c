/* Gives each line of assignment.ini its meaning, section by section, and then describes each call.
 */
#include "author/describe/assignment.h"

#include "assemble/assemble.h"
#include "base/base.h"
#include "binary/binary.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SETTINGS_FORMAT = 1, DEFAULT_BOARD_SIDE = 3, DEFAULT_POSITION = 100 };

typedef struct {
    const Interface *interface;
    Settings *settings;
    AssignmentSpec *spec;
    Declarations *declarations; /* one for each call */
    TypeRules rules;
} Builder;

static bool read_switch(Builder *builder, const Setting *setting) {
    bool is_yes = false;
    if (!read_yes_or_no(setting->value, &is_yes)) {
        settings_fail(builder->settings, setting->line, "%s is yes or no, not \"%s\"", setting->key,
                      setting->value);
    }
    return is_yes;
}

static long read_number(Builder *builder, const Setting *setting, long lowest, long highest) {
    long number = lowest;
    if (!parse_number(setting->value, lowest, highest, &number)) {
        settings_fail(builder->settings, setting->line,
                      "%s is a whole number from %ld to %ld, not \"%s\"", setting->key, lowest,
                      highest, setting->value);
    }
    return number;
}

/* `keys` are the section's, with spaces between them. */
static void fail_on_key(Builder *builder, const Setting *setting, const char *keys) {
    Strings known = strings_split(keys, " ");
    settings_fail(builder->settings, setting->line, "unknown key \"%s\"%s. [%s] takes %s",
                  setting->key, suggestion(lower_case(setting->key), &known), setting->section,
                  strings_in_words(&known));
}

static void set_board(Builder *builder, const Setting *setting) {
    Strings sides = strings_split(setting->value, " xX*×");
    long rows;
    long columns;
    if (sides.count != 2 || !parse_number(sides.items[0], 1, MOST_BOARD_SIDE, &rows) ||
        !parse_number(sides.items[1], 1, MOST_BOARD_SIDE, &columns)) {
        settings_fail(builder->settings, setting->line,
                      "board is its rows and columns, such as 6x7, each from 1 to %d, not \"%s\"",
                      MOST_BOARD_SIDE, setting->value);
        return;
    }
    builder->spec->board_rows = (size_t)rows;
    builder->spec->board_columns = (size_t)columns;
}

static void add_given(Builder *builder, const Setting *setting) {
    const char *so_far = builder->spec->given != NULL ? builder->spec->given : "";
    Strings names = strings_split(format("%s %s", so_far, setting->value), ", ()");
    builder->spec->given = strings_joined(&names, " ");
}

static void apply_to_assignment(Builder *builder, const Setting *setting) {
    long version;
    if (is_setting_word(setting->key, "board")) {
        set_board(builder, setting);
    } else if (is_setting_word(setting->key, "position")) {
        builder->spec->position = (int)read_number(builder, setting, 0, 9999);
    } else if (is_setting_word(setting->key, "given")) {
        add_given(builder, setting);
    } else if (!is_setting_word(setting->key, "format")) {
        fail_on_key(builder, setting, "format board position given");
    } else if (!parse_number(setting->value, SETTINGS_FORMAT, SETTINGS_FORMAT, &version)) {
        settings_fail(builder->settings, setting->line,
                      "this file is in format %s, but this tttgrade reads format %d",
                      setting->value, SETTINGS_FORMAT);
    }
}

static void forbid_calls(Builder *builder, const Setting *setting) {
    Restrictions *restrictions = &builder->spec->restrictions;
    Strings names = strings_split(setting->value, ", ()");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!is_in_c_library(name)) {
            name = lower_case(name);
        }
        if (equal(name, "all")) {
            restrictions->forbids_all_calls = true;
        } else if (!is_in_c_library(name)) {
            settings_fail(builder->settings, setting->line,
                          "the C library has no function %s. List functions with commas between "
                          "them, or write all",
                          names.items[i]);
        } else if (restrictions->forbidden_calls == NULL) {
            restrictions->forbidden_calls = name;
        } else {
            Strings so_far = strings_split(restrictions->forbidden_calls, " ");
            if (!strings_contain(&so_far, name)) {
                restrictions->forbidden_calls =
                    format("%s %s", restrictions->forbidden_calls, name);
            }
        }
    }
}

static void apply_to_restrictions(Builder *builder, const Setting *setting) {
    Restrictions *restrictions = &builder->spec->restrictions;
    if (is_setting_word(setting->key, "forbid")) {
        forbid_calls(builder, setting);
    } else if (is_setting_word(setting->key, "globals")) {
        restrictions->forbids_globals = !read_switch(builder, setting);
    } else if (is_setting_word(setting->key, "variables")) {
        restrictions->forbids_variables = !read_switch(builder, setting);
    } else if (is_setting_word(setting->key, "static_bytes")) {
        restrictions->static_bytes = (size_t)read_number(builder, setting, 1, INT32_MAX);
    } else {
        fail_on_key(builder, setting, "forbid globals variables static_bytes");
    }
}

static void add_struct_names(Strings *names, const DebugInfo *library) {
    for (size_t i = 0; i < library->structs.count; i++) {
        strings_add_all(names, library->structs.items[i]->names);
    }
}

static Strings struct_names(const Interface *interface) {
    Strings names = {0};
    add_struct_names(&names, &interface->stubs);
    add_struct_names(&names, &interface->drivers);
    return names;
}

static void apply_to_struct(Builder *builder, const Setting *setting, const char *typed_name) {
    const Interface *interface = builder->interface;
    Strings names = struct_names(interface);
    const char *name = name_meant(typed_name, &names);
    if (name == NULL) {
        settings_fail(builder->settings, setting->section_line,
                      "no function of %s.h and no driver uses a struct %s%s", interface->name,
                      typed_name, suggestion(typed_name, &names));
        return;
    }
    const CStruct *definition = debug_struct(&interface->stubs, name);
    if (definition == NULL) {
        definition = debug_struct(&interface->drivers, name);
    }
    declare_member(&builder->rules, builder->settings, setting, name, definition);
}

/* Reads a number such as 1e-6, or 0,001 with a decimal comma. */
static bool read_real(const char *text, double *real) {
    char *copy = format("%s", text);
    char *comma = strchr(copy, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    char *end;
    *real = strtod(copy, &end);
    return end != copy && *end == '\0';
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
static bool is_option(const CFunction *function, const Setting *setting, const char *option) {
    FOR_EACH (const CParameter *parameter, function->parameters) {
        if (equal(parameter->name, option) && parameter->type->kind == C_POINTER) {
            return false;
        }
    }
    return is_setting_word(setting->key, option);
}

/* A line of [every function] passes over a value of another kind than its words are for. */
static bool suits(const Declaration *declaration, const CType *type) {
    if (type->kind == C_POINTER) {
        return says(declaration, ~(unsigned)(WORD_NUMBER | WORD_TRUTH | WORD_SIGN));
    }
    return is_c_integer(type) &&
           !says(declaration, ~(unsigned)(WORD_NUMBER | WORD_TRUTH | WORD_SIGN));
}

/* Returns whether the setting applies to that call. */
static bool apply_to_call(Builder *builder, const Setting *setting, size_t index, bool is_for_all) {
    const CFunction *function = builder->interface->callables.items[index].function;
    CallSpec *call = &builder->spec->calls[index];
    if (is_option(function, setting, "prints")) {
        call->prints = read_switch(builder, setting);
        call->may_print = !call->prints;
        return true;
    }
    if (is_option(function, setting, "tolerance")) {
        bool is_real = read_real(setting->value, &call->tolerance);
        if (!is_real || !(call->tolerance > 0 && call->tolerance < 1)) {
            settings_fail(builder->settings, setting->line,
                          "tolerance is a number above 0 and below 1, such as 1e-6, not \"%s\"",
                          setting->value);
        }
        return true;
    }

    Strings names = value_names(function);
    const char *name = name_meant(setting->key, &names);
    if (name == NULL) {
        return false;
    }
    Declaration *target = &builder->declarations[index].result;
    const CType *type = function->result;
    for (size_t i = 0; i + 1 < names.count; i++) {
        if (equal(names.items[i], name)) {
            target = &builder->declarations[index].parameters[i];
            type = function->parameters.items[i].type;
        }
    }
    Declaration declaration = declaration_parse(builder->settings, setting);
    if (is_for_all && !suits(&declaration, type)) {
        return false;
    }
    *target = declaration;
    return true;
}

static void apply_to_every_function(Builder *builder, const Setting *setting) {
    Strings keys = strings_split("prints tolerance", " ");
    bool is_used = false;
    for (size_t i = 0; i < builder->interface->callables.count; i++) {
        is_used |= apply_to_call(builder, setting, i, true);
        strings_add_all(&keys, value_names(builder->interface->callables.items[i].function));
    }
    if (is_used) {
        return;
    }
    if (name_meant(setting->key, &keys) != NULL) {
        settings_fail(builder->settings, setting->line, "\"%s\" suits the type of no function's %s",
                      setting->value, setting->key);
    }
    settings_fail(builder->settings, setting->line, "no function has a parameter %s%s",
                  setting->key, suggestion(setting->key, &keys));
}

static Strings call_names(const Interface *interface) {
    Strings names = {0};
    for (size_t i = 0; i < interface->callables.count; i++) {
        strings_add(&names, interface->callables.items[i].function->name);
    }
    return names;
}

static void apply_to_function(Builder *builder, const Setting *setting, const char *typed_name) {
    const Interface *interface = builder->interface;
    Strings names = call_names(interface);
    const char *name = name_meant(typed_name, &names);
    if (name == NULL) {
        strings_add_all(&names, strings_split("assignment,restrictions,every function", ","));
        Strings structs = struct_names(interface);
        const char *guess = suggestion(typed_name, &names);
        if (strings_contain(&structs, typed_name)) {
            guess = format(" (did you mean [struct %s]?)", typed_name);
        }
        settings_fail(builder->settings, setting->section_line,
                      "%s.h has no function %s%s. If it was renamed, rename this section too",
                      interface->name, typed_name, guess);
        return;
    }
    size_t index = (size_t)spec_call_index(builder->spec, name);
    if (!apply_to_call(builder, setting, index, false)) {
        Strings keys = value_names(interface->callables.items[index].function);
        strings_add_all(&keys, strings_split("prints tolerance", " "));
        settings_fail(builder->settings, setting->line, "%s has no parameter %s%s. [%s] takes %s",
                      name, setting->key, suggestion(setting->key, &keys), name,
                      strings_in_words(&keys));
    }
}

/* What follows the prefix in a section's name, or NULL if the name starts otherwise. */
static const char *after_prefix(const char *section, const char *prefix) {
    if (strncasecmp(section, prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    return section + strlen(prefix);
}

static void apply_to_own_section(Builder *builder, const Setting *setting) {
    const char *struct_name = after_prefix(setting->section, "struct ");
    const char *function_name = after_prefix(setting->section, "function ");
    if (is_setting_word(setting->section, "assignment")) {
        apply_to_assignment(builder, setting);
    } else if (is_setting_word(setting->section, "restrictions")) {
        apply_to_restrictions(builder, setting);
    } else if (struct_name != NULL) {
        apply_to_struct(builder, setting, struct_name);
    } else if (function_name != NULL) { /* the way to name a function called `assignment` */
        apply_to_function(builder, setting, function_name);
    } else {
        apply_to_function(builder, setting, setting->section);
    }
}

/* Keys that differ in letter case may be two parameters, so they are no repeat. */
static void refuse_repeat(Settings *settings, size_t index) {
    const Setting *setting = &settings->items[index];
    if (is_setting_word(setting->key, "forbid") || is_setting_word(setting->key, "given")) {
        return;
    }
    for (const Setting *earlier = settings->items; earlier < setting; earlier++) {
        if (equal(earlier->key, setting->key) && equal(earlier->section, setting->section)) {
            settings_fail(settings, setting->line, "%s is already set on line %d", setting->key,
                          earlier->line);
        }
    }
}

/* [every function] goes first wherever it stands, so that a function's own section overrides it. */
static void apply_settings(Builder *builder) {
    Settings *settings = builder->settings;
    for (size_t i = 0; i < settings->count && settings->error == NULL; i++) {
        refuse_repeat(settings, i);
        if (is_setting_word(settings->items[i].section, "every function")) {
            apply_to_every_function(builder, &settings->items[i]);
        }
    }
    for (size_t i = 0; i < settings->count && settings->error == NULL; i++) {
        if (!is_setting_word(settings->items[i].section, "every function")) {
            apply_to_own_section(builder, &settings->items[i]);
        }
    }
}

/* The model as far as it is known without assignment.ini and without the types. */
static AssignmentSpec *new_spec(const Interface *interface) {
    AssignmentSpec *spec = allocate(sizeof *spec);
    *spec = (AssignmentSpec){
        .name = interface->name,
        .position = DEFAULT_POSITION,
        .functions = allocate(interface->function_count * sizeof(FunctionSpec)),
        .function_count = interface->function_count,
        .calls = allocate(interface->callables.count * sizeof(CallSpec)),
        .call_count = interface->callables.count,
        .reference_static_bytes = interface->facts.static_bytes,
        .driver_includes = interface->driver_includes,
        .board_rows = DEFAULT_BOARD_SIDE,
        .board_columns = DEFAULT_BOARD_SIDE,
    };
    for (size_t i = 0; i < interface->callables.count; i++) {
        const Callable *callable = &interface->callables.items[i];
        const char *name = callable->function->name;
        spec->calls[i] = (CallSpec){.name = name,
                                    .symbol = name,
                                    .function = callable->counts_toward,
                                    .driver_source = callable->driver_source,
                                    .driver_calls = callable->driver_calls};
        if (i >= interface->function_count) {
            spec->calls[i].symbol = format(DRIVER_PREFIX "%s", name);
            continue;
        }
        spec->functions[i] = (FunctionSpec){
            .name = name,
            .is_given = !strings_contain(&interface->student_functions, name),
            .has_no_stand_in = strings_contain(&interface->facts.without_stand_in, name),
            .in_stand_in = interface->facts.in_stand_in[i],
            .stand_in_uses_heap = set_has(interface->facts.heap_users, i),
        };
    }
    return spec;
}

AssignmentSpec *describe_assignment(const Interface *interface, Settings *settings) {
    Builder builder = {
        .interface = interface,
        .settings = settings,
        .spec = new_spec(interface),
        .declarations = allocate(interface->callables.count * sizeof(Declarations)),
        .rules = {.settings_path = settings->path,
                  .students_structs = interface->facts.students_structs},
    };
    apply_settings(&builder);
    for (size_t i = 0; i < interface->callables.count && settings->error == NULL; i++) {
        describe_signature(&builder.spec->calls[i], &interface->callables.items[i],
                           &builder.declarations[i], &builder.rules, settings);
    }
    return builder.spec;
}
