/* Combines the C type of each parameter and result with its declaration, into a ValueSpec. */
#include "author/describe/signature.h"

#include <string.h>

typedef struct {
    CallSpec *call;
    const Callable *callable;
    const TypeRules *rules;
    Settings *settings;
} Describer;

static const CType BYTE = {.kind = C_INTEGER, .name = "unsigned char", .size = 1};

/* Leaves the value with no type, and gives the call its problem unless it has one. */
static void refuse_value(const Describer *describer, ValueSpec *value, const char *reason) {
    CallSpec *call = describer->call;
    const Prototype *prototype = &describer->callable->prototype;
    *value = (ValueSpec){.name = value->name};
    if (call->problem != NULL) {
        return;
    }
    const char *subject = "the result";
    if (value != &call->result) {
        subject = format("the parameter %s", value->name);
    }
    call->problem =
        format("%s:%d: %s of %s %s", prototype->file, prototype->line, subject, call->name, reason);
}

static void set_type(const Describer *describer, ValueSpec *value, Converted converted) {
    value->type = converted.type;
    if (converted.type == NULL) {
        refuse_value(describer, value, converted.problem);
    }
}

/* Sets the type that a pointer points to. */
static void set_target(const Describer *describer, ValueSpec *value, Converted target) {
    if (target.problem != NULL && starts_with(target.problem, "is ")) {
        target.problem = format("points to %s", target.problem + strlen("is "));
    }
    set_type(describer, value, target);
}

/* Refuses a value that would be sound with one of those declarations. */
static void ask_for(const Describer *describer, ValueSpec *value, const char *why,
                    const char *first, const char *second) {
    refuse_value(describer, value,
                 format("%s. Add a line such as `%s = %s` or `%s = %s` under [%s] in %s.", why,
                        value->name, first, value->name, second, describer->call->name,
                        describer->settings->path));
}

static Strings integer_parameters(const CFunction *function) {
    Strings names = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (is_c_integer(function->parameters.items[i].type)) {
            strings_add(&names, function->parameters.items[i].name);
        }
    }
    return names;
}

/* A length for the examples in a message: a parameter of the function if one could be it. */
static const char *likely_length(const CFunction *function, const char *after) {
    bool is_after = equal(after, "return");
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (is_after && function->parameters.items[i].type->kind == C_INTEGER) {
            return function->parameters.items[i].name;
        }
        is_after |= equal(function->parameters.items[i].name, after);
    }
    return "10";
}

static void set_length(const Describer *describer, ValueSpec *value, const CType *target,
                       const Declaration *declaration) {
    const CFunction *function = describer->callable->function;
    value->length = declaration->length;
    if (target->size > 0 && value->length > MOST_VALUE_BYTES / target->size) {
        settings_fail(describer->settings, declaration->line,
                      "%s would be larger than the limit of %s bytes", value->name,
                      with_commas(MOST_VALUE_BYTES));
    }
    if (declaration->length_name == NULL) {
        return;
    }
    Strings integers = integer_parameters(function);
    const char *name = name_meant(declaration->length_name, &integers);
    if (name == NULL) {
        settings_fail(describer->settings, declaration->line,
                      "%s has no integer parameter %s%s. A length is a number, or such a parameter",
                      function->name, declaration->length_name,
                      suggestion(declaration->length_name, &integers));
        return;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (equal(function->parameters.items[i].name, name)) {
            value->length_in = &describer->call->parameters[i];
        }
    }
}

/* The words that can say what a pointer to that type points to. */
static unsigned words_for_target(const CType *target) {
    unsigned allowed = WORD_LENGTH;
    if (is_one_byte_integer(innermost_element(target))) {
        allowed |= WORD_STRING | WORD_BYTES;
    }
    if (is_c_integer(innermost_element(target))) {
        allowed |= WORD_NUMBER;
    }
    return allowed;
}

/* A void pointer that is declared with a length points to that many bytes. */
static const CType *target_of(const CType *pointer, const Declaration *declaration) {
    if (pointer->target->kind == C_VOID && says(declaration, WORD_LENGTH)) {
        return &BYTE;
    }
    return pointer->target;
}

static PointerShape shape_of(const CType *target, const Declaration *declaration) {
    if (says(declaration, WORD_STRING) && target->kind != C_ARRAY) {
        return SHAPE_STRING;
    }
    if (says(declaration, WORD_LENGTH)) {
        return SHAPE_ARRAY;
    }
    if (target->kind == C_CHAR && target->is_const) {
        return SHAPE_STRING;
    }
    return SHAPE_ONE;
}

static Passing passing_of(const CType *target, const Declaration *declaration) {
    if (!says(declaration, WORD_IN | WORD_OUT)) {
        return target->is_const ? POINTER_IN : POINTER_IN_OUT;
    }
    if (!says(declaration, WORD_OUT)) {
        return POINTER_IN;
    }
    return says(declaration, WORD_IN) ? POINTER_IN_OUT : POINTER_OUT;
}

/* Applies `up to return` and `when return`. */
static void set_compared_part(const Describer *describer, ValueSpec *value,
                              const Declaration *declaration) {
    if (!says(declaration, WORD_UP_TO | WORD_WHEN)) {
        return;
    }
    const CallSpec *call = describer->call;
    const TypeSpec *result = call->result.type;
    const char *mistake = NULL;
    if (!is_written(value)) {
        mistake = format("%s is only read, so `up to` and `when` do not apply to it", value->name);
    } else if (result == NULL || call->result.passing != BY_VALUE || !is_integer_type(result)) {
        mistake = format("%s returns no integer, so nothing can depend on its result", call->name);
    } else if (declaration->up_to == NULL) {
        mistake = NULL;
    } else if (!is_setting_word(declaration->up_to, "return")) {
        mistake =
            format("a parameter can only be `up to return`, not up to %s", declaration->up_to);
    } else if (value->shape != SHAPE_ARRAY) {
        mistake = "`up to return` is for an array with a length, as in `out [9] up to return`";
    } else if (result->kind == TYPE_TRUTH || result->kind == TYPE_SIGN) {
        mistake = format("the result of %s is a truth or a sign, so it is no count", call->name);
    }
    if (mistake != NULL) {
        settings_fail(describer->settings, declaration->line, "%s", mistake);
    }
    value->is_up_to_return = declaration->up_to != NULL;
    value->condition = declaration->condition;
}

/* DWARF makes every array parameter a pointer. A pointer with no star must have been an array. */
static bool is_written_as_array(const Callable *callable, size_t index) {
    uint64_t bit = UINT64_C(1) << index;
    bool is_typedef = callable->function->parameters.items[index].type->name != NULL;
    return (callable->prototype.with_brackets & bit) != 0 ||
           ((callable->prototype.with_star & bit) == 0 && !is_typedef);
}

static void describe_pointer(const Describer *describer, size_t index,
                             const Declaration *declaration) {
    const CFunction *function = describer->callable->function;
    const CType *pointer = function->parameters.items[index].type;
    const CType *target = target_of(pointer, declaration);
    ValueSpec *value = &describer->call->parameters[index];

    unsigned allowed = WORD_IN | WORD_UP_TO | WORD_WHEN | words_for_target(target);
    const char *subject = format("%s, a const parameter of %s", value->name, function->name);
    if (!pointer->target->is_const) {
        allowed |= WORD_OUT;
        subject = format("the parameter %s of %s", value->name, function->name);
    }
    allow_only(describer->settings, declaration, allowed, subject);

    value->passing = passing_of(pointer->target, declaration);
    value->shape = shape_of(target, declaration);
    set_length(describer, value, target, declaration);
    set_compared_part(describer, value, declaration);
    if (value->shape == SHAPE_STRING && value->passing == POINTER_OUT &&
        !says(declaration, WORD_LENGTH)) {
        settings_fail(describer->settings, declaration->line,
                      "say how much room %s has, as in `out string[16]`", value->name);
    }

    if (target->kind == C_FUNCTION) {
        set_type(describer, value, convert_type(describer->rules, pointer, 0));
        return;
    }
    set_target(describer, value, convert_type(describer->rules, target, declaration->words));
    if (value->type == NULL || value->shape != SHAPE_ONE) {
        return;
    }
    const char *length = likely_length(function, value->name);
    if (target->kind == C_CHAR) {
        ask_for(describer, value, "is a char *, which may be a string, a buffer or one character",
                "inout string", format("out string[%s]", length));
    } else if (is_written_as_array(describer->callable, index)) {
        const char *other = target->is_const ? "in [3]" : format("inout [%s]", length);
        ask_for(describer, value, "is an array, and its length is not known",
                format("in [%s]", length), other);
    }
}

static void describe_parameter(const Describer *describer, size_t index,
                               const Declaration *declaration) {
    const CParameter *parameter = &describer->callable->function->parameters.items[index];
    ValueSpec *value = &describer->call->parameters[index];
    value->name = parameter->name;
    if (parameter->type->kind == C_POINTER) {
        describe_pointer(describer, index, declaration);
        return;
    }
    allow_only(describer->settings, declaration, is_c_integer(parameter->type) ? WORD_NUMBER : 0,
               format("%s, which %s takes by value", value->name, describer->call->name));
    set_type(describer, value,
             convert_by_value(describer->rules, parameter->type, declaration->words));
}

static void describe_pointer_result(const Describer *describer, const Declaration *declaration) {
    const CFunction *function = describer->callable->function;
    const CType *target = target_of(function->result, declaration);
    ValueSpec *value = &describer->call->result;
    allow_only(describer->settings, declaration,
               WORD_OWNED | WORD_BORROWED | words_for_target(target),
               format("the result of %s, which is a pointer", function->name));
    value->passing = says(declaration, WORD_OWNED) ? POINTER_OWNED : POINTER_BORROWED;
    value->shape = shape_of(target, declaration);
    set_length(describer, value, target, declaration);

    set_target(describer, value, convert_type(describer->rules, target, declaration->words));
    if (value->type == NULL || value->shape != SHAPE_ONE) {
        return;
    }
    const char *why = "is a pointer, which the caller may or may not have to free";
    if (target->kind == C_CHAR) {
        ask_for(describer, value, why, "owned string", "borrowed string");
    } else if (declaration->words == 0) {
        ask_for(describer, value, why, "owned",
                format("owned [%s]", likely_length(function, "return")));
    }
}

static void describe_result(const Describer *describer, const Declaration *declaration) {
    const CFunction *function = describer->callable->function;
    ValueSpec *value = &describer->call->result;
    value->name = "return";
    if (function->result->kind == C_POINTER) {
        describe_pointer_result(describer, declaration);
        return;
    }
    unsigned allowed = 0;
    if (is_c_integer(function->result)) {
        allowed = WORD_NUMBER | WORD_TRUTH | WORD_SIGN;
    }
    allow_only(describer->settings, declaration, allowed,
               format("the result of %s, whose type is %s", function->name,
                      wrapper_type(function->result)));
    if (function->result->kind != C_VOID) {
        set_type(describer, value,
                 convert_by_value(describer->rules, function->result, declaration->words));
    }
}

/* A parameter with no type stays, so that no adapter in checks.c can clear the problem. */
static void refuse_parameters(CallSpec *call, const Prototype *prototype, const char *reason) {
    call->parameters = allocate(sizeof *call->parameters);
    call->parameters[0].name = "...";
    call->parameter_count = 1;
    call->problem =
        format("%s:%d: %s %s. " USE_A_DRIVER, prototype->file, prototype->line, call->name, reason);
}

void describe_signature(CallSpec *call, const Callable *callable, const Declarations *declarations,
                        const TypeRules *rules, Settings *settings) {
    const CFunction *function = callable->function;
    if (function->is_variadic) {
        refuse_parameters(call, &callable->prototype, "takes any number of arguments");
        return;
    }
    if (function->parameters.count > MOST_PARAMETERS) {
        refuse_parameters(call, &callable->prototype,
                          format("has more than the limit of %d parameters", MOST_PARAMETERS));
        return;
    }
    call->parameter_count = function->parameters.count;
    call->parameters = allocate(call->parameter_count * sizeof *call->parameters);

    /* The result goes first, since parameters may depend on it. Its problem ranks last, because an
     * adapter in checks.c can solve that one. */
    Describer describer = {call, callable, rules, settings};
    describe_result(&describer, &declarations->result);
    const char *result_problem = call->problem;
    call->problem = NULL;
    for (size_t i = 0; i < call->parameter_count; i++) {
        describe_parameter(&describer, i, &declarations->parameters[i]);
    }
    if (call->problem == NULL) {
        call->problem = result_problem;
    }
}
