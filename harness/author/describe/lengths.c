/* The length of an array, from its declaration and from a variable-length type.
 *
 * DWARF has neither an array parameter's outer dimension nor the expression of any other, so those
 * are read from the prototype's text. The compiler works out each constant. */
#include "author/describe/internal.h"

#include <sys/param.h>

/* ---- The text of a prototype ---- */

/* The end of the token, or of the parentheses that it opens. */
static size_t after_operand(const Outline *outline, size_t first) {
    return 1 + (outline_token_is(outline, first, "(") ? outline_partner(outline, first) : first);
}

static bool is_product(const Outline *outline, size_t first, size_t end) {
    size_t at = after_operand(outline, first);
    while (at < end && outline_token_is(outline, at, "*")) {
        at = after_operand(outline, at + 1);
    }
    return at == end;
}

/* Any other expression than a product is one factor. */
static void add_factor_texts(Strings *factors, const Outline *outline, size_t first, size_t end) {
    if (!is_product(outline, first, end)) {
        Text whole = {0};
        for (size_t i = first; i < end; i++) {
            text_add(&whole, "%s%s", i > first ? " " : "", outline_token_text(outline, i));
        }
        strings_add(factors, text_string(&whole));
        return;
    }
    for (size_t at = first; at < end; at = after_operand(outline, at) + 1) {
        if (outline_token_is(outline, at, "(")) {
            add_factor_texts(factors, outline, at + 1, outline_partner(outline, at));
        } else {
            strings_add(factors, outline_token_text(outline, at));
        }
    }
}

static Strings dimension_at(const Outline *outline, size_t open) {
    size_t first = open + 1;
    while (outline_token_is_any(outline, first, "static const volatile restrict __restrict")) {
        first++;
    }
    Strings factors = {0};
    if (!outline_token_is(outline, first, "]")) {
        add_factor_texts(&factors, outline, first, outline_partner(outline, open));
    }
    return factors;
}

WrittenParameters written_parameters(const Outline *outline, size_t open) {
    WrittenParameters parameters = {0};
    WrittenParameter one = {.name = ""};
    size_t close = outline_partner(outline, open);
    for (size_t i = open + 1; i < close; i++) {
        const char *token = outline_token_text(outline, i);
        if (equal(token, ",")) {
            LIST_ADD(parameters, one);
            one = (WrittenParameter){.name = ""};
        } else if (equal(token, "*")) {
            one.is_pointer = true;
        } else if (equal(token, "[")) {
            one.is_pointer &= one.dimensions.count > 0;
            LIST_ADD(one.dimensions, dimension_at(outline, i));
        } else if (equal(token, "(") && outline_token_is(outline, i + 1, "*")) {
            LIST_ADD(one.dimensions, (Strings){0}); /* int (*m)[n] is int m[][n] */
            one.is_pointer = true;
        } else if (outline->tokens[i].kind == TOKEN_WORD && !starts_with(token, "__")) {
            one.name = token;
        }
        if (is_among(token, "( [")) {
            i = outline_partner(outline, i);
        }
    }
    LIST_ADD(parameters, one);
    return parameters;
}

/* ---- Constants ---- */

/* All that the stubs' header names, with the headers beside it that it includes. */
static Strings header_names(const Lab *lab) {
    Strings names = {0};
    if (lab == NULL) {
        return names;
    }
    Items items = {0};
    Strings paths = with_included_files(strings_of(format("%s/%s.h", lab->stubs, lab->name)), NULL);
    FOR_EACH (const char *path, paths) {
        items_add(&items, outline_of_file(path), path);
    }
    FOR_EACH (const Item *item, items) {
        if (item->kind != ITEM_FUNCTION) {
            strings_add_all(&names, item->names);
        }
    }
    return names;
}

/* Its value after the stubs' header, or 0 unless that is a whole number above 0. */
static size_t header_constant(Description *description, const char *expression) {
    const Lab *lab = description->lab;
    long number;
    if (expression[0] != '0' && parse_number(expression, 1, MOST_VALUE_BYTES, &number)) {
        return (size_t)number;
    }
    if (lab == NULL) {
        return 0;
    }
    bool is_known = map_has(&description->constants, expression);
    size_t *value = map_get_or_make(&description->constants, expression, sizeof *value);
    if (is_known) {
        return *value;
    }
    const char *source = work_file(lab, "constant.c");
    const char *object = work_file(lab, "constant.o");
    write_or_fault(
        source, format("#include \"%s.h\"\nchar tttgrade_array[(%s) > %d ? %d : (%s)];\n",
                       lab->name, expression, MOST_VALUE_BYTES, MOST_VALUE_BYTES + 1, expression));
    Strings compile = compiler_with("%s -w -iquote %s -c %s -o %s", flags_file("student"),
                                    lab->stubs, source, object);
    if (try_tool(compile).status == 0) {
        Program program = program_of(object);
        const Node *array = program_find(&program, "tttgrade_array");
        *value = array != NULL ? array->size : 0;
    }
    return *value;
}

/* ---- Factors ---- */

/* For each parameter, its name if it is an integer, and otherwise "". */
static Strings integer_names(const Callable *callable, bool as_in_prototype) {
    const CParameters *parameters = &callable->function->parameters;
    const WrittenParameters *written = &callable->prototype.parameters;
    Strings names = {0};
    for (size_t i = 0; i < parameters->count; i++) {
        const char *name = parameters->items[i].name;
        if (as_in_prototype) {
            name = i < written->count ? written->items[i].name : "";
        }
        strings_add(&names, is_c_integer(parameters->items[i].type) ? name : "");
    }
    return names;
}

static Factor factor_named(Description *description, const Strings *integers, const char *name) {
    for (size_t i = 0; i < integers->count; i++) {
        if (equal(integers->items[i], name)) {
            return (Factor){.is_parameter = true, .number = i};
        }
    }
    return (Factor){.number = header_constant(description, name)};
}

static bool is_valid(Factor factor) {
    return factor.is_parameter || factor.number > 0;
}

/* A name that stands alone is a parameter in any letter case, before it is a constant. */
static Factor declared_factor(Description *description, const Callable *callable,
                              const Declaration *declaration, const char *typed) {
    Strings integers = integer_names(callable, false);
    const char *name = declaration->factors.count == 1 ? name_meant(typed, &integers) : NULL;
    Factor factor = factor_named(description, &integers, name != NULL ? name : typed);
    if (is_valid(factor)) {
        return factor;
    }
    Strings names = header_names(description->lab);
    FOR_EACH (const char *integer, integers) {
        if (integer[0] != '\0') {
            strings_add(&names, integer);
        }
    }
    name = strings_contain(&names, typed) ? typed : name_meant(typed, &integers);
    name = name != NULL ? name : name_meant(typed, &names);
    if (name == NULL) {
        settings_fail(description->settings, declaration->line,
                      "%s has no integer parameter %s%s, and the header that students get has no "
                      "such constant",
                      callable->function->name, typed, suggestion(typed, &names));
        return (Factor){.number = 1};
    }
    factor = factor_named(description, &integers, name);
    if (!is_valid(factor)) {
        settings_fail(description->settings, declaration->line,
                      "%s is no length: it must be a #define or an enumerator whose value is a "
                      "whole number above 0",
                      name);
        factor.number = 1;
    }
    return factor;
}

Factors declared_length(Description *description, const Callable *callable,
                        const Declaration *declaration) {
    Factors factors = {0};
    FOR_EACH (const char *typed, declaration->factors) {
        LIST_ADD(factors, declared_factor(description, callable, declaration, typed));
    }
    return factors;
}

Factors written_length(Description *description, const Callable *callable, size_t parameter,
                       size_t dimension) {
    const WrittenParameters *written = &callable->prototype.parameters;
    if (parameter >= written->count || dimension >= written->items[parameter].dimensions.count) {
        return (Factors){0};
    }
    Strings integers = integer_names(callable, true);
    Strings texts = written->items[parameter].dimensions.items[dimension];
    Factors factors = {0};
    FOR_EACH (const char *text, texts) {
        Factor factor = text[0] != '\0' ? factor_named(description, &integers, text) : (Factor){0};
        if (!is_valid(factor)) {
            return (Factors){0};
        }
        factor.starts_index = dimension > 0 && factors.count == 0;
        LIST_ADD(factors, factor);
    }
    return factors;
}

size_t constant_part(Factors factors) {
    size_t product = 1;
    FOR_EACH (const Factor *factor, factors) {
        if (!factor->is_parameter) {
            product = MIN(product * factor->number, (size_t)MOST_VALUE_BYTES + 1);
        }
    }
    return product;
}

const Factor *first_parameter(Factors factors) {
    FOR_EACH (const Factor *factor, factors) {
        if (factor->is_parameter) {
            return factor;
        }
    }
    return NULL;
}
