/* Combines the C type of each parameter and result with its declaration, into a ValueSpec. */
#include "author/describe/internal.h"

#include <string.h>

/* The parameter or result that is being described. A function here that returns a string gives
 * NULL, or why the value is unsound, as the rest of a sentence that begins with its name. */
typedef struct {
    Description *description;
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

static const Callable *callable_of(const Described *one) {
    return &one->description->callables.items[one->call - one->description->spec.calls];
}

static Factors written_dimension(const Described *one, size_t dimension) {
    if (one->value == &one->call->result) {
        return (Factors){0};
    }
    size_t parameter = (size_t)(one->value - one->call->parameters);
    return written_length(one->description, callable_of(one), parameter, dimension);
}

/* `int m[n][k][3]` has variable rows, and is taken as one run of n * k elements of type int[3]. */
static bool is_variable_row(const CType *type) {
    return type->kind == C_ARRAY && type->size == 0;
}

/* Whether `int a[n]` is taken at its word. A string has the room that it needs whatever its
 * brackets say, unless it is `out`, and a `char s[n]` may or may not be a string. */
static bool takes_length_from_type(const Described *one, const CType *target) {
    const Declaration *declaration = one->declaration;
    if (declares(declaration, WORD_LENGTH)) {
        return false;
    }
    if (declares(declaration, WORD_STRING) && target->kind != C_ARRAY) {
        return declares(declaration, WORD_OUT) && !declares(declaration, WORD_IN);
    }
    return target->kind != C_CHAR || (!target->is_const && declaration->words != 0);
}

/* Whether the declared factors are those of the outer dimension and of the rows together. */
static bool is_whole_length(Factors declared, Factors outer, Factors rows) {
    bool is_same = outer.count > 0 && declared.count == outer.count + rows.count;
    for (size_t i = 0; is_same && i < declared.count; i++) {
        Factor written = i < outer.count ? outer.items[i] : rows.items[i - outer.count];
        is_same = written.is_parameter == declared.items[i].is_parameter &&
                  written.number == declared.items[i].number;
    }
    return is_same;
}

/* Adds the variable rows to the length, and moves *element past them. */
static const char *add_rows(const Described *one, Factors *length, const CType **element) {
    Factors rows = {0};
    for (size_t dimension = 1; is_variable_row(*element); dimension++) {
        Factors factors = written_dimension(one, dimension);
        if (factors.count == 0) {
            return "has rows whose length the prototype does not give as a product of parameters "
                   "and constants, as `int m[][2 * n]` does. " USE_A_DRIVER;
        }
        FOR_EACH (const Factor *factor, factors) {
            LIST_ADD(rows, *factor);
        }
        *element = (*element)->target;
    }
    bool has_string_rows = declares(one->declaration, WORD_STRING) && (*element)->kind != C_ARRAY;
    if (has_string_rows || declares(one->declaration, WORD_UP_TO | WORD_ANY_ORDER)) {
        return "has rows of variable length, and `string`, `up to` and `in any order` need fixed "
               "ones. " USE_A_DRIVER;
    }
    if (length->count == 0) {
        const char *likely = likely_length(one->function, "return");
        return ask_for(one, "is an array, and the number of its rows is not known",
                       format("in [%s]", likely), "in [3]");
    }
    if (is_whole_length(*length, written_dimension(one, 0), rows)) {
        length->count -= rows.count;
    }
    Factors whole = {0};
    for (size_t i = 0; i < length->count + rows.count; i++) {
        LIST_ADD(whole, i < length->count ? length->items[i] : rows.items[i - length->count]);
    }
    *length = whole;
    return NULL;
}

/* Sets the length, and *element to the type that it counts, which starts as the pointer's target.
 */
static const char *set_length(const Described *one, const CType **element) {
    ValueSpec *value = one->value;
    Factors length = declared_length(one->description, callable_of(one), one->declaration);
    size_t size = (*element)->size;
    if (length.count > 0 && size > 0 && constant_part(length) > MOST_VALUE_BYTES / size) {
        fail(one, format("%s would be larger than the limit of %s bytes", value->name,
                         with_commas(MOST_VALUE_BYTES)));
    }
    bool is_from_type = takes_length_from_type(one, *element);
    if (is_from_type) {
        length = written_dimension(one, 0);
    }
    const char *problem = is_variable_row(*element) ? add_rows(one, &length, element) : NULL;
    const Factor *parameter = first_parameter(length);
    if (parameter != NULL) {
        value->length_in = &one->call->parameters[parameter->number];
        value->factors = length.count > 1 ? length.items : NULL;
        value->factor_count = length.count > 1 ? length.count : 0;
    } else if (!is_from_type && length.count > 0) { /* `int a[100]` often holds fewer */
        value->length = constant_part(length);
    }
    return problem;
}

static bool has_length(const ValueSpec *value) {
    return value->length > 0 || value->length_in != NULL;
}

static PointerShape shape_of(const Described *one, const CType *target) {
    if (declares(one->declaration, WORD_STRING) && target->kind != C_ARRAY) {
        return SHAPE_STRING;
    }
    if (has_length(one->value)) {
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
    words |= WORD_LENGTH | WORD_ANY_ORDER | words_for_elements(target);
    allow_only(one->description->settings, one->declaration, words, subject);
    const CType *element = target;
    const char *problem = set_length(one, &element);
    one->value->shape = shape_of(one, target);
    one->value->is_in_any_order = declares(one->declaration, WORD_ANY_ORDER);
    if (problem != NULL) {
        return problem;
    }
    if (one->value->is_in_any_order && one->value->shape != SHAPE_ARRAY) {
        fail(one, "`in any order` is for an array with a length, as in `out [9] in any order`");
    }

    Converted converted = convert_type(one->description, element, one->declaration->words);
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
    if (value->is_in_any_order && !is_written(value)) {
        fail(one, format("%s is only read, so `in any order` does not apply to it", value->name));
    }
    if (value->shape == SHAPE_STRING && value->passing == POINTER_OUT && !has_length(value)) {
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
    const WrittenParameters *all = &callable->prototype.parameters;
    WrittenParameter written = index < all->count ? all->items[index] : (WrittenParameter){0};
    return !written.is_pointer && (written.dimensions.count > 0 || !is_typedef);
}

static void add_optional_parameter(CallSpec *call, const char *name, PointerShape shape) {
    ValueSpec parameter = {name, &CHARACTER_TYPE, POINTER_IN, shape, .is_optional = true};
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
    call->result = (ValueSpec){"return", .type = &STATUS_TYPE};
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
