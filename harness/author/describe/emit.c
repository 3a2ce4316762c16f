/* Writes a model as C. Each part of it becomes a static variable with a number in its name. A part
 * is written before those that point to it. */
#include "author/describe/internal.h"

#include <inttypes.h>
#include <string.h>

static Text model; /* as far as it has been written */
static size_t name_count;

static const char *new_name(const char *prefix) {
    name_count++;
    return format("%s_%zu", prefix, name_count);
}

/* Octal escapes, unlike hexadecimal ones, end after three digits. A ? could start a trigraph. */
static const char *literal(const char *text) {
    if (text == NULL) {
        return "NULL";
    }
    Text quoted = {0};
    for (const unsigned char *byte = (const unsigned char *)text; *byte != '\0'; byte++) {
        if (*byte < ' ' || *byte > '~' || strchr("\"\\?", *byte) != NULL) {
            text_add(&quoted, "\\%03o", *byte);
        } else {
            text_add(&quoted, "%c", *byte);
        }
    }
    return format("\"%s\"", text_string(&quoted));
}

static const char *emit_type(const TypeSpec *type);

static const char *emit_members(const TypeSpec *type) {
    if (type->members == NULL) {
        return "NULL";
    }
    const char *name = new_name("members");
    Text rows = {0};
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        const char *up_to = "NULL";
        if (member->up_to != NULL) {
            up_to = format("&%s[%td]", name, member->up_to - type->members);
        }
        text_add(&rows, "    {.name = %s, .type = %s, .offset = %zu, .up_to = %s},\n",
                 literal(member->name), emit_type(member->type), member->offset, up_to);
    }
    text_add(&model, "static const Member %s[%zu] = {\n%s};\n", name, type->count,
             text_string(&rows));
    return name;
}

static const char *emit_enumerators(const TypeSpec *type) {
    if (type->kind != TYPE_ENUM || type->count == 0) {
        return "NULL";
    }
    const char *name = new_name("enumerators");
    text_add(&model, "static const Enumerator %s[] = {\n", name);
    for (const Enumerator *one = type->enumerators; one < type->enumerators + type->count; one++) {
        text_add(&model, "    {.name = %s, .value = (int64_t)%" PRIu64 "u},\n", literal(one->name),
                 (uint64_t)one->value);
    }
    text_add(&model, "};\n");
    return name;
}

/* Returns an expression for the type's address. */
static const char *emit_type(const TypeSpec *type) {
    if (type == NULL) {
        return "NULL";
    }
    const char *element = emit_type(type->element);
    const char *members = emit_members(type);
    const char *enumerators = emit_enumerators(type);
    const char *name = new_name("type");
    text_add(&model,
             "static const TypeSpec %s = {.kind = %d, .size = %zu, .name = %s, .is_signed = %d,\n"
             "    .element = %s, .members = %s, .enumerators = %s, .count = %zu};\n",
             name, type->kind, type->size, literal(type->name), type->is_signed, element, members,
             enumerators, type->count);
    return format("&%s", name);
}

static const char *emit_factors(const ValueSpec *value) {
    if (value->factor_count == 0) {
        return "NULL";
    }
    const char *name = new_name("factors");
    text_add(&model, "static const Factor %s[] = {\n", name);
    for (const Factor *one = value->factors; one < value->factors + value->factor_count; one++) {
        text_add(&model, "    {.is_parameter = %d, .number = %zu, .starts_index = %d},\n",
                 one->is_parameter, one->number, one->starts_index);
    }
    text_add(&model, "};\n");
    return name;
}

/* Returns the value's initialiser. `parameters` is the name of the call's array of them. */
static const char *emit_value(const CallSpec *call, const ValueSpec *value,
                              const char *parameters) {
    const char *length_in = "NULL";
    if (value->length_in != NULL) {
        length_in = format("&%s[%td]", parameters, value->length_in - call->parameters);
    }
    const char *factors = emit_factors(value);
    return format(
        "{.name = %s, .type = %s, .passing = %d, .shape = %d, .length = %zu,\n"
        "     .length_in = %s, .is_up_to_return = %d, .condition = %d,\n"
        "     .is_in_any_order = %d, .factors = %s, .factor_count = %zu, .is_optional = %d}",
        literal(value->name), emit_type(value->type), value->passing, value->shape, value->length,
        length_in, value->is_up_to_return, value->condition, value->is_in_any_order, factors,
        value->factor_count, value->is_optional);
}

/* A C type that is laid out, and passed, as that one is. */
static const char *equivalent_type(const TypeSpec *type) {
    if (type->kind == TYPE_REAL) {
        return type->size == sizeof(float) ? "float" : "double";
    }
    if (is_integer_type(type)) {
        return format("int%zu_t", 8 * type->size);
    }
    const char *name = new_name("Layout");
    if (type->element != NULL) {
        const char *element = equivalent_type(type->element);
        text_add(&model, "typedef %s %s[%zu];\n", element, name, type->count);
        return name;
    }
    Text members = {0};
    for (size_t i = 0; i < type->count; i++) {
        text_add(&members, " %s member_%zu;", equivalent_type(type->members[i].type), i);
    }
    text_add(&model, "typedef struct {%s } %s;\n", text_string(&members), name);
    return name;
}

/* The type in which an adapter passes or receives the value. */
static const char *passed_as(const ValueSpec *value) {
    if (value->type == NULL) {
        return "void";
    }
    if (value->passing != BY_VALUE) {
        return "void *";
    }
    if (is_integer_type(value->type)) {
        return "long";
    }
    return equivalent_type(value->type);
}

static const char *emit_adapter(const CallSpec *call) {
    if (call->problem != NULL || call->is_run) {
        return "NULL";
    }
    Text types = {0};
    Text arguments = {0};
    for (size_t i = 0; i < passed_count(call); i++) {
        const char *comma = i > 0 ? ", " : "";
        const char *type = passed_as(&call->parameters[i]);
        text_add(&types, "%s%s", comma, type);
        if (is_integer_value(&call->parameters[i])) {
            text_add(&arguments, "%scall->integers[%zu]", comma, i);
        } else if (call->parameters[i].passing == BY_VALUE) {
            text_add(&arguments, "%s*(%s *)call->argument[%zu]", comma, type, i);
        } else {
            text_add(&arguments, "%scall->argument[%zu]", comma, i);
        }
    }
    /* To be written after a cast's result type: ((long (*)(long))call->function)(...) */
    const char *rest = format("(*)(%s))call->function)(%s)", types.size > 0 ? types.bytes : "void",
                              text_string(&arguments));

    const ValueSpec *result = &call->result;
    const char *type = passed_as(result);
    const char *body = format("*(%s *)call->result = ((%s %s;", type, type, rest);
    if (result->type == NULL) {
        body = format("((void %s;", rest);
    } else if (result->passing == BY_VALUE && result->type->kind == TYPE_REAL) {
        body = format("if (call->declared_size == sizeof(float)) {\n"
                      "        *(%s *)call->result = (%s)((float %s;\n"
                      "    } else {\n"
                      "        *(%s *)call->result = (%s)((double %s;\n"
                      "    }",
                      type, type, rest, type, type, rest);
    }
    const char *name = new_name("adapter");
    text_add(&model, "static void %s(const AdaptedCall *call) {\n    %s\n}\n", name, body);
    return name;
}

static const char *input_and_output(const CallSpec *call) {
    const OutputRules *rules = &call->output;
    return format(
        ".output = {.mode = %d, .ignores_case = %d, .has_free_prompts = %d, .match = %s},\n"
        "     .is_run = %d, .has_exact_status = %d, .has_input = %d, .has_files = %d",
        rules->mode, rules->ignores_case, rules->has_free_prompts, literal(rules->match),
        call->is_run, call->has_exact_status, call->has_input, call->has_files);
}

/* Returns the call's initialiser. */
static const char *emit_call(const CallSpec *call) {
    text_add(&model, "\n/* %s */\n", call->name);
    const char *parameters = "NULL";
    if (call->parameter_count > 0) {
        parameters = new_name("parameters");
        Text rows = {0};
        for (size_t i = 0; i < call->parameter_count; i++) {
            text_add(&rows, "    %s,\n", emit_value(call, &call->parameters[i], parameters));
        }
        text_add(&model, "static ValueSpec %s[%zu] = {\n%s};\n", parameters, call->parameter_count,
                 text_string(&rows));
    }
    const char *result = emit_value(call, &call->result, parameters);
    const char *adapter = emit_adapter(call);
    return format("{.name = %s, .symbol = %s, .function = %zu,\n"
                  "     .parameters = %s, .parameter_count = %zu,\n"
                  "     .result = %s,\n"
                  "     .prints = %d, .may_print = %d, .tolerance = %a, .adapter = %s,\n"
                  "     %s,\n"
                  "     .driver_source = %s, .driver_calls = %" PRIu64 "u,\n"
                  "     .problem = %s}",
                  literal(call->name), literal(call->symbol), call->function, parameters,
                  call->parameter_count, result, call->prints, call->may_print, call->tolerance,
                  adapter, input_and_output(call), literal(call->driver_source), call->driver_calls,
                  literal(call->problem));
}

static void emit_functions(const AssignmentSpec *spec) {
    text_add(&model, "\nstatic FunctionSpec functions[] = {\n");
    for (size_t i = 0; i < spec->function_count; i++) {
        const FunctionSpec *function = &spec->functions[i];
        text_add(&model,
                 "    {.name = %s, .is_given = %d, .has_no_stand_in = %d,\n"
                 "     .in_stand_in = %" PRIu64 "u, .stand_in_uses_heap = %d},\n",
                 literal(function->name), function->is_given, function->has_no_stand_in,
                 function->in_stand_in, function->stand_in_uses_heap);
    }
    text_add(&model, "};\n");
}

/* A stand-in of the student's form. One that no table can answer for never returns. */
static void emit_stand_in(const CallSpec *call) {
    bool has_types = call->problem == NULL;
    Strings parameters = {0};
    Text passed = {0};
    for (size_t i = 0; has_types && i < passed_count(call); i++) {
        const ValueSpec *parameter = &call->parameters[i];
        strings_add(&parameters, format("%s argument_%zu", passed_as(parameter), i));
        text_add(&passed, "%sargument_%zu, ", parameter->passing == BY_VALUE ? "&" : "", i);
    }
    bool has_result = has_types && call->result.type != NULL;
    const char *result = has_result ? passed_as(&call->result) : "long";
    text_add(&model,
             "%s " STAND_IN_PREFIX "%zu(%s) {\n"
             "    void *passed[] = {%sNULL};\n"
             "    %s result = {0};\n"
             "    tttgrade_look_up(&calls[%zu], tttgrade_answers, passed, &result);\n"
             "    return result;\n"
             "}\n",
             result, call->function,
             parameters.count > 0 ? strings_joined(&parameters, ", ") : "void",
             text_string(&passed), result, call->function);
}

const char *emit_assignment(const AssignmentSpec *spec, bool has_checks) {
    model = (Text){0};
    name_count = 0;
    text_add(&model, "/* The model of %s. The build writes this file: do not edit it. */\n",
             spec->name);
    text_add(&model, "#include \"lab/spec.h\"\n");
    Text rows = {0};
    for (size_t i = 0; i < spec->call_count; i++) {
        text_add(&rows, "    %s,\n", emit_call(&spec->calls[i]));
    }
    text_add(&model, "\nstatic CallSpec calls[] = {\n%s};\n", text_string(&rows));
    emit_functions(spec);

    text_add(&model, "\nstatic AssignmentSpec assignment = {\n");
    text_add(&model, "    .name = %s, .position = %d,\n", literal(spec->name), spec->position);
    text_add(&model, "    .functions = functions, .function_count = %zu,\n", spec->function_count);
    text_add(&model, "    .calls = calls, .call_count = %zu,\n", spec->call_count);
    const Restrictions *rules = &spec->restrictions;
    text_add(&model,
             "    .restrictions = {.forbids_all_calls = %d, .forbidden_calls = %s,\n"
             "        .allowed_calls = %s, .compile_flags = %s,\n"
             "        .forbids_globals = %d, .forbids_variables = %d, .static_bytes = %zu},\n",
             rules->forbids_all_calls, literal(rules->forbidden_calls),
             literal(rules->allowed_calls), literal(rules->compile_flags), rules->forbids_globals,
             rules->forbids_variables, rules->static_bytes);
    text_add(&model, "    .reference_static_bytes = %zu,\n", spec->reference_static_bytes);
    text_add(&model, "    .board_rows = %zu, .board_columns = %zu,\n", spec->board_rows,
             spec->board_columns);
    text_add(&model, "    .driver_includes = %s, .given = %s,\n};\n",
             literal(spec->driver_includes), literal(spec->given));

    text_add(&model, "\n#ifdef STAND_INS\nextern const char tttgrade_answers[];\n");
    for (size_t i = 0; i < spec_main_index(spec); i++) {
        emit_stand_in(&spec->calls[i]);
    }
    text_add(&model, "#else\nLabExport tttgrade_lab = {%d, &assignment, %s};\n#endif\n",
             LAB_INTERFACE, has_checks ? "make_checks" : "NULL");
    return model.bytes;
}
