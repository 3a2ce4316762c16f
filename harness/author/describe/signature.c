/* Combines the C type of each parameter and result with its declaration, into a ValueSpec. */
#include "author/describe/internal.h"

#include <string.h>

/* The parameter or result that is being described. A function here that returns a string gives
 * NULL, or why the value is unsound, as the rest of a sentence that begins with its name. */
typedef struct {
    const Description *description;
    const CFunction *function;
    CallSpec *call;
    ValueSpec *value;
    const CType *type;
    const Declaration *declaration;
    bool is_written_as_array;
} Described;

static const CType BYTE = {.kind = C_INTEGER, .name = "unsigned char", .size = 1};

static void fail(const Described *one, const char *mistake) {
    settings_fail(one->description->settings, one->declaration->line, "%s", mistake);
}

/* For a value that would be sound with one of those declarations. */
static const char *ask_for(const Described *one, const char *why, const char *first,
                           const char *second) {
    const char *name = one->value->name;
    return format("%s. Add a line such as `%s = %s` or `%s = %s` under [%s] in %s.", why, name,
                  first, name, second, one->call->name, one->description->settings->path);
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

static void set_length(const Described *one, const CType *target) {
    const CFunction *function = one->function;
    const char *typed = one->declaration->length_name;
    one->value->length = one->declaration->length;
    if (target->size > 0 && one->value->length > MOST_VALUE_BYTES / target->size) {
        fail(one, format("%s would be larger than the limit of %s bytes", one->value->name,
                         with_commas(MOST_VALUE_BYTES)));
    }
    if (typed == NULL) {
        return;
    }
    Strings integers = {0};
    FOR_EACH (const CParameter *parameter, function->parameters) {
        if (is_c_integer(parameter->type)) {
            strings_add(&integers, parameter->name);
        }
    }
    const char *name = name_meant(typed, &integers);
    if (name == NULL) {
        fail(one,
             format("%s has no integer parameter %s%s. A length is a number, or such a parameter",
                    function->name, typed, suggestion(typed, &integers)));
        return;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (equal(function->parameters.items[i].name, name)) {
            one->value->length_in = &one->call->parameters[i];
        }
    }
}

static PointerShape shape_of(const CType *target, const Declaration *declaration) {
    if (declares(declaration, WORD_STRING) && target->kind != C_ARRAY) {
        return SHAPE_STRING;
    }
    if (declares(declaration, WORD_LENGTH)) {
        return SHAPE_ARRAY;
    }
    return target->kind == C_CHAR && target->is_const ? SHAPE_STRING : SHAPE_ONE;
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

/* NULL, or why `up to return` or `when return` does not fit the parameter. */
static const char *mistake_in_compared_part(const Described *one) {
    const CallSpec *call = one->call;
    const char *up_to = one->declaration->up_to;
    if (!is_written(one->value)) {
        return format("%s is only read, so `up to` and `when` do not apply to it",
                      one->value->name);
    }
    if (!is_integer_value(&call->result)) {
        return format("%s returns no integer, so nothing can depend on its result", call->name);
    }
    if (up_to == NULL) {
        return NULL;
    }
    if (!is_setting_word(up_to, "return")) {
        return format("a parameter can only be `up to return`, not up to %s", up_to);
    }
    if (one->value->shape != SHAPE_ARRAY) {
        return "`up to return` is for an array with a length, as in `out [9] up to return`";
    }
    if (call->result.type->kind == TYPE_TRUTH || call->result.type->kind == TYPE_SIGN) {
        return format("the result of %s is a truth or a sign, so it is no count", call->name);
    }
    return NULL;
}

/* What any pointer has: its shape, its length and its type. `words` are the other words that it may
 * be declared with, and `subject` names it in a mistake. */
static const char *describe_pointer(const Described *one, unsigned words, const char *subject) {
    const CType *target = one->type->target;
    if (target->kind == C_VOID && declares(one->declaration, WORD_LENGTH)) {
        target = &BYTE; /* it points to that many bytes */
    }
    words |= WORD_LENGTH | words_for_elements(target);
    allow_only(one->description->settings, one->declaration, words, subject);
    one->value->shape = shape_of(target, one->declaration);
    set_length(one, target);

    Converted converted = convert_type(one->description, target, one->declaration->words);
    one->value->type = converted.type;
    bool is_callback = target->kind == C_FUNCTION && one->value != &one->call->result;
    if (converted.problem != NULL && starts_with(converted.problem, "is ") && !is_callback) {
        return format("points to %s", converted.problem + strlen("is "));
    }
    return converted.problem;
}

static const char *describe_by_value(const Described *one, unsigned words, const char *subject) {
    allow_only(one->description->settings, one->declaration, is_c_integer(one->type) ? words : 0,
               subject);
    if (one->type->kind == C_VOID) {
        return NULL;
    }
    Converted converted = convert_by_value(one->description, one->type, one->declaration->words);
    one->value->type = converted.type;
    return converted.problem;
}

static const char *describe_parameter(const Described *one) {
    ValueSpec *value = one->value;
    const Declaration *declaration = one->declaration;
    const char *function = one->call->name;
    if (one->type->kind != C_POINTER) {
        return describe_by_value(one, WORD_NUMBER,
                                 format("%s, which %s takes by value", value->name, function));
    }
    const CType *target = one->type->target;
    unsigned words = WORD_IN | WORD_UP_TO | WORD_WHEN;
    const char *subject = format("%s, a const parameter of %s", value->name, function);
    if (!target->is_const) {
        words |= WORD_OUT;
        subject = format("the parameter %s of %s", value->name, function);
    }
    const char *problem = describe_pointer(one, words, subject);
    value->passing = passing_of(target, declaration);
    value->is_up_to_return = declaration->up_to != NULL;
    value->condition = declaration->condition;
    if (declares(declaration, WORD_UP_TO | WORD_WHEN) && mistake_in_compared_part(one) != NULL) {
        fail(one, mistake_in_compared_part(one));
    }
    if (value->shape == SHAPE_STRING && value->passing == POINTER_OUT &&
        !declares(declaration, WORD_LENGTH)) {
        fail(one, format("say how much room %s has, as in `out string[16]`", value->name));
    }
    if (problem != NULL || value->shape != SHAPE_ONE) {
        return problem;
    }
    const char *length = likely_length(one->function, value->name);
    if (target->kind == C_CHAR) {
        return ask_for(one, "is a char *, which may be a string, a buffer or one character",
                       "inout string", format("out string[%s]", length));
    }
    if (one->is_written_as_array) {
        const char *other = target->is_const ? "in [3]" : format("inout [%s]", length);
        return ask_for(one, "is an array, and its length is not known", format("in [%s]", length),
                       other);
    }
    return NULL;
}

static const char *describe_result(const Described *one) {
    const char *subject = format("the result of %s", one->call->name);
    if (one->type->kind != C_POINTER) {
        return describe_by_value(one, WORD_NUMBER | WORD_TRUTH | WORD_SIGN,
                                 format("%s, whose type is %s", subject, wrapper_type(one->type)));
    }
    one->value->passing = declares(one->declaration, WORD_OWNED) ? POINTER_OWNED : POINTER_BORROWED;
    const char *problem = describe_pointer(one, WORD_OWNED | WORD_BORROWED,
                                           format("%s, which is a pointer", subject));
    if (problem != NULL || one->value->shape != SHAPE_ONE) {
        return problem;
    }
    const char *why = "is a pointer, which the caller may or may not have to free";
    if (one->type->target->kind == C_CHAR) {
        return ask_for(one, why, "owned string", "borrowed string");
    }
    if (one->declaration->words == 0) {
        return ask_for(one, why, "owned",
                       format("owned [%s]", likely_length(one->function, "return")));
    }
    return NULL;
}

/* DWARF makes every array parameter a pointer. A pointer with no star must have been an array. */
static bool is_written_as_array(const Callable *callable, size_t index) {
    bool is_typedef = callable->function->parameters.items[index].type->name != NULL;
    return set_has(callable->prototype.with_brackets, index) ||
           (!set_has(callable->prototype.with_star, index) && !is_typedef);
}

static const TypeSpec CHARACTER = {TYPE_CHARACTER, 1, "char", .is_signed = true};

static void add_optional_parameter(CallSpec *call, const char *name, PointerShape shape) {
    ValueSpec parameter = {name, &CHARACTER, POINTER_IN, shape, .is_optional = true};
    APPEND(call->parameters, call->parameter_count, parameter);
}

static void add_surroundings(CallSpec *call) {
    if (call->has_input) {
        add_optional_parameter(call, "stdin", SHAPE_STRING);
    }
    if (call->has_files) {
        add_optional_parameter(call, "files", SHAPE_TEXTS);
    }
}

static void describe_run(CallSpec *call) {
    static const Enumerator STATUSES[] = {{"any", ANY_STATUS}, {"failure", ANY_FAILURE}};
    static const TypeSpec STATUS = {TYPE_ENUM,
                                    sizeof(int),
                                    "int",
                                    .is_signed = true,
                                    .enumerators = STATUSES,
                                    .count = COUNT_OF(STATUSES)};
    call->result = (ValueSpec){"return", .type = &STATUS};
    add_optional_parameter(call, "argv", SHAPE_TEXTS);
    add_surroundings(call);
}

void describe_signature(Description *description, size_t index) {
    CallSpec *call = &description->spec.calls[index];
    const Callable *callable = &description->callables.items[index];
    const CFunction *function = callable->function;
    const char *place = format("%s:%d", callable->prototype.file, callable->prototype.line);
    if (call->is_run) {
        describe_run(call);
        return;
    }
    if (function->is_variadic ||
        function->parameters.count + call->has_input + call->has_files > MOST_PARAMETERS) {
        call->has_input = false;
        call->has_files = false;
        const char *too_many = format("has more than the limit of %d parameters", MOST_PARAMETERS);
        call->problem = format("%s: %s %s. " USE_A_DRIVER, place, call->name,
                               function->is_variadic ? "takes any number of arguments" : too_many);
        /* A parameter with no type stays, so that no adapter in checks.c can clear the problem. */
        APPEND(call->parameters, call->parameter_count, (ValueSpec){.name = "..."});
        return;
    }
    FOR_EACH (const CParameter *parameter, function->parameters) {
        APPEND(call->parameters, call->parameter_count, (ValueSpec){.name = parameter->name});
    }
    add_surroundings(call);
    call->result.name = "return";

    /* The result goes first, since parameters may depend on it. Its problem ranks last, because an
     * adapter in checks.c can solve that one. An unsound value is left with no type. */
    Described one = {description,   function,         call,
                     &call->result, function->result, .declaration = &callable->result};
    const char *result_problem = describe_result(&one);
    if (result_problem != NULL) {
        call->result = (ValueSpec){.name = "return"};
    }
    for (size_t i = 0; i < passed_count(call); i++) {
        const CParameter *parameter = &function->parameters.items[i];
        one = (Described){description,
                          function,
                          call,
                          &call->parameters[i],
                          parameter->type,
                          &callable->parameters[i],
                          is_written_as_array(callable, i)};
        const char *problem = describe_parameter(&one);
        if (problem != NULL) {
            call->parameters[i] = (ValueSpec){.name = parameter->name};
        }
        if (problem != NULL && call->problem == NULL) {
            call->problem = format("%s: the parameter %s of %s %s", place, parameter->name,
                                   call->name, problem);
        }
    }
    if (result_problem != NULL && call->problem == NULL) {
        call->problem = format("%s: the result of %s %s", place, call->name, result_problem);
    }
}
