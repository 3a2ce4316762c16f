/* Combines the C type of each parameter and result with its declaration, into a ValueSpec. */
#include "author/describe/internal.h"

#include <string.h>

/* The call that is being described. */
typedef struct {
    const Description *description;
    Settings *settings;
    CallSpec *call;
    const CFunction *function;
    const Prototype *prototype;
} Signature;

static const CType BYTE = {.kind = C_INTEGER, .name = "unsigned char", .size = 1};

/* Leaves the value with no type, and gives the call its problem unless it has one. */
static void refuse_value(const Signature *signature, ValueSpec *value, const char *reason) {
    CallSpec *call = signature->call;
    const Prototype *prototype = signature->prototype;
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

static void set_type(const Signature *signature, ValueSpec *value, Converted converted) {
    value->type = converted.type;
    if (converted.type == NULL) {
        refuse_value(signature, value, converted.problem);
    }
}

/* Sets the type that a pointer points to. */
static void set_target(const Signature *signature, ValueSpec *value, const CType *type,
                       unsigned words) {
    Converted target = convert_type(signature->description, type, words);
    if (target.problem != NULL && starts_with(target.problem, "is ")) {
        target.problem = format("points to %s", target.problem + strlen("is "));
    }
    set_type(signature, value, target);
}

/* Refuses a value that would be sound with one of those declarations. */
static void ask_for(const Signature *signature, ValueSpec *value, const char *why,
                    const char *first, const char *second) {
    refuse_value(signature, value,
                 format("%s. Add a line such as `%s = %s` or `%s = %s` under [%s] in %s.", why,
                        value->name, first, value->name, second, signature->call->name,
                        signature->settings->path));
}

/* A length for the examples in a message: a parameter of the function if one could be it. */
static const char *likely_length(const CFunction *function, const char *after) {
    bool is_after = equal(after, "return");
    FOR_EACH (const CParameter *parameter, function->parameters) {
        if (is_after && parameter->type->kind == C_INTEGER) {
            return parameter->name;
        }
        is_after |= equal(parameter->name, after);
    }
    return "10";
}

static void set_length(const Signature *signature, ValueSpec *value, const CType *target,
                       const Declaration *declaration) {
    const CFunction *function = signature->function;
    value->length = declaration->length;
    if (target->size > 0 && value->length > MOST_VALUE_BYTES / target->size) {
        settings_fail(signature->settings, declaration->line,
                      "%s would be larger than the limit of %s bytes", value->name,
                      with_commas(MOST_VALUE_BYTES));
    }
    if (declaration->length_name == NULL) {
        return;
    }
    Strings integers = {0};
    FOR_EACH (const CParameter *parameter, function->parameters) {
        if (is_c_integer(parameter->type)) {
            strings_add(&integers, parameter->name);
        }
    }
    const char *name = name_meant(declaration->length_name, &integers);
    if (name == NULL) {
        settings_fail(signature->settings, declaration->line,
                      "%s has no integer parameter %s%s. A length is a number, or such a parameter",
                      function->name, declaration->length_name,
                      suggestion(declaration->length_name, &integers));
        return;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (equal(function->parameters.items[i].name, name)) {
            value->length_in = &signature->call->parameters[i];
        }
    }
}

/* A void pointer that is declared with a length points to that many bytes. */
static const CType *target_of(const CType *pointer, const Declaration *declaration) {
    if (pointer->target->kind == C_VOID && declares(declaration, WORD_LENGTH)) {
        return &BYTE;
    }
    return pointer->target;
}

static PointerShape shape_of(const CType *target, const Declaration *declaration) {
    if (declares(declaration, WORD_STRING) && target->kind != C_ARRAY) {
        return SHAPE_STRING;
    }
    if (declares(declaration, WORD_LENGTH)) {
        return SHAPE_ARRAY;
    }
    if (target->kind == C_CHAR && target->is_const) {
        return SHAPE_STRING;
    }
    return SHAPE_ONE;
}

static Passing passing_of(const CType *target, const Declaration *declaration) {
    if (!declares(declaration, WORD_IN | WORD_OUT)) {
        return target->is_const ? POINTER_IN : POINTER_IN_OUT;
    }
    if (!declares(declaration, WORD_OUT)) {
        return POINTER_IN;
    }
    return declares(declaration, WORD_IN) ? POINTER_IN_OUT : POINTER_OUT;
}

/* Applies `up to return` and `when return`. */
static void set_compared_part(const Signature *signature, ValueSpec *value,
                              const Declaration *declaration) {
    if (!declares(declaration, WORD_UP_TO | WORD_WHEN)) {
        return;
    }
    const CallSpec *call = signature->call;
    const TypeSpec *result = call->result.type;
    const char *mistake = NULL;
    if (!is_written(value)) {
        mistake = format("%s is only read, so `up to` and `when` do not apply to it", value->name);
    } else if (!is_integer_value(&call->result)) {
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
        settings_fail(signature->settings, declaration->line, "%s", mistake);
    }
    value->is_up_to_return = declaration->up_to != NULL;
    value->condition = declaration->condition;
}

/* DWARF makes every array parameter a pointer. A pointer with no star must have been an array. */
static bool is_written_as_array(const Signature *signature, size_t index) {
    uint64_t bit = UINT64_C(1) << index;
    bool is_typedef = signature->function->parameters.items[index].type->name != NULL;
    return (signature->prototype->with_brackets & bit) != 0 ||
           ((signature->prototype->with_star & bit) == 0 && !is_typedef);
}

static void describe_pointer(const Signature *signature, size_t index,
                             const Declaration *declaration) {
    const CFunction *function = signature->function;
    const CType *pointer = function->parameters.items[index].type;
    const CType *target = target_of(pointer, declaration);
    ValueSpec *value = &signature->call->parameters[index];

    unsigned allowed = WORD_IN | WORD_UP_TO | WORD_WHEN | WORD_LENGTH | words_for_elements(target);
    const char *subject = format("%s, a const parameter of %s", value->name, function->name);
    if (!pointer->target->is_const) {
        allowed |= WORD_OUT;
        subject = format("the parameter %s of %s", value->name, function->name);
    }
    allow_only(signature->settings, declaration, allowed, subject);

    value->passing = passing_of(pointer->target, declaration);
    value->shape = shape_of(target, declaration);
    set_length(signature, value, target, declaration);
    set_compared_part(signature, value, declaration);
    if (value->shape == SHAPE_STRING && value->passing == POINTER_OUT &&
        !declares(declaration, WORD_LENGTH)) {
        settings_fail(signature->settings, declaration->line,
                      "say how much room %s has, as in `out string[16]`", value->name);
    }

    if (target->kind == C_FUNCTION) {
        set_type(signature, value, convert_type(signature->description, pointer, 0));
        return;
    }
    set_target(signature, value, target, declaration->words);
    if (value->type == NULL || value->shape != SHAPE_ONE) {
        return;
    }
    const char *length = likely_length(function, value->name);
    if (target->kind == C_CHAR) {
        ask_for(signature, value, "is a char *, which may be a string, a buffer or one character",
                "inout string", format("out string[%s]", length));
    } else if (is_written_as_array(signature, index)) {
        const char *other = target->is_const ? "in [3]" : format("inout [%s]", length);
        ask_for(signature, value, "is an array, and its length is not known",
                format("in [%s]", length), other);
    }
}

static void describe_parameter(const Signature *signature, size_t index,
                               const Declaration *declaration) {
    const CParameter *parameter = &signature->function->parameters.items[index];
    ValueSpec *value = &signature->call->parameters[index];
    value->name = parameter->name;
    if (parameter->type->kind == C_POINTER) {
        describe_pointer(signature, index, declaration);
        return;
    }
    allow_only(signature->settings, declaration, is_c_integer(parameter->type) ? WORD_NUMBER : 0,
               format("%s, which %s takes by value", value->name, signature->call->name));
    set_type(signature, value,
             convert_by_value(signature->description, parameter->type, declaration->words));
}

static void describe_pointer_result(const Signature *signature, const Declaration *declaration) {
    const CFunction *function = signature->function;
    const CType *target = target_of(function->result, declaration);
    ValueSpec *value = &signature->call->result;
    allow_only(signature->settings, declaration,
               WORD_OWNED | WORD_BORROWED | WORD_LENGTH | words_for_elements(target),
               format("the result of %s, which is a pointer", function->name));
    value->passing = declares(declaration, WORD_OWNED) ? POINTER_OWNED : POINTER_BORROWED;
    value->shape = shape_of(target, declaration);
    set_length(signature, value, target, declaration);

    set_target(signature, value, target, declaration->words);
    if (value->type == NULL || value->shape != SHAPE_ONE) {
        return;
    }
    const char *why = "is a pointer, which the caller may or may not have to free";
    if (target->kind == C_CHAR) {
        ask_for(signature, value, why, "owned string", "borrowed string");
    } else if (declaration->words == 0) {
        ask_for(signature, value, why, "owned",
                format("owned [%s]", likely_length(function, "return")));
    }
}

static void describe_result(const Signature *signature, const Declaration *declaration) {
    const CFunction *function = signature->function;
    ValueSpec *value = &signature->call->result;
    value->name = "return";
    if (function->result->kind == C_POINTER) {
        describe_pointer_result(signature, declaration);
        return;
    }
    unsigned allowed = is_c_integer(function->result) ? WORD_NUMBER | WORD_TRUTH | WORD_SIGN : 0;
    allow_only(signature->settings, declaration, allowed,
               format("the result of %s, whose type is %s", function->name,
                      wrapper_type(function->result)));
    if (function->result->kind != C_VOID) {
        set_type(signature, value,
                 convert_by_value(signature->description, function->result, declaration->words));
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

void describe_signature(Description *description, size_t index) {
    CallSpec *call = &description->spec.calls[index];
    const Callable *callable = &description->callables.items[index];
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
    Signature signature = {description, description->settings, call, function,
                           &callable->prototype};
    describe_result(&signature, &callable->result);
    const char *result_problem = call->problem;
    call->problem = NULL;
    for (size_t i = 0; i < call->parameter_count; i++) {
        describe_parameter(&signature, i, &callable->parameters[i]);
    }
    if (call->problem == NULL) {
        call->problem = result_problem;
    }
}
