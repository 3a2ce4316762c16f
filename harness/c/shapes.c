/* Gives each expression its rough type, and answers questions about those types. */
#include "c/internal.h"

#include <string.h>

static const Shape AN_INT = {BASE_INT, .depth = 0};
static const Shape A_TRUTH = {BASE_BOOL, .depth = 0};

static Shape pointed_to(Shape shape) {
    if (shape.depth == 0) {
        return (Shape){0};
    }
    shape.depth--;
    return shape;
}

static Shape library_result(const char *function) {
    if (is_among(function, "strlen strcmp strncmp abs atoi rand toupper tolower")) {
        return AN_INT;
    }
    if (is_among(function, "isdigit isalpha isalnum isspace isupper islower ispunct")) {
        return A_TRUTH;
    }
    if (is_among(function, "pow sqrt fabs floor ceil round")) {
        return (Shape){BASE_REAL, .depth = 0};
    }
    return (Shape){0};
}

static Shape member_shape(const Code *code, Shape holder, const char *member) {
    FOR_EACH (const Name *name, code->names) {
        if (holder.base == BASE_STRUCT && name->kind == NAME_MEMBER &&
            equal(name->holder, holder.tag) && equal(name->text, member)) {
            return name->shape;
        }
    }
    return (Shape){0};
}

static Shape binary_shape(const Syntax *node, Shape left, Shape right) {
    if (equal(sign_of(node), ",")) {
        return right;
    }
    if (is_comparison(node) || is_logical(node)) {
        return A_TRUTH;
    }
    if (left.depth > 0 && right.depth > 0) {
        return AN_INT;
    }
    if (left.depth > 0 || left.base == BASE_REAL || left.base == BASE_UNKNOWN) {
        return left;
    }
    if (right.depth > 0 || right.base == BASE_REAL || right.base == BASE_UNKNOWN) {
        return right;
    }
    return AN_INT;
}

static Shape prefix_shape(const char *sign, Shape operand) {
    if (equal(sign, "*")) {
        return pointed_to(operand);
    }
    operand.depth += equal(sign, "&");
    return equal(sign, "!") ? A_TRUTH : operand;
}

static Shape name_shape(const Name *name, const char *text) {
    if (name != NULL && name->kind != NAME_FUNCTION) {
        return name->shape;
    }
    if (equal(text, "NULL")) {
        return (Shape){BASE_VOID, .depth = 1};
    }
    return is_among(text, "true false") ? A_TRUTH : (Shape){0};
}

Shape shape_with_word(Shape shape, const char *word) {
    shape.is_unsigned |=
        equal(word, "unsigned") || equal(word, "size_t") || starts_with(word, "uint");
    if (equal(word, "void")) {
        shape.base = BASE_VOID;
    } else if (equal(word, "char")) {
        shape.base = BASE_CHAR;
    } else if (is_among(word, "bool _Bool")) {
        shape.base = BASE_BOOL;
    } else if (is_among(word, "float double")) {
        shape.base = BASE_REAL;
    } else if (shape.base == BASE_UNKNOWN && !equal(word, "FILE")) {
        shape.base = BASE_INT;
    }
    return shape;
}

Shape shape_of(const Syntax *node) {
    const Syntax *left = left_of(node);
    const char *sign = sign_of(node);
    switch (node->kind) {
    case SYNTAX_NAME: return name_shape(node->name, sign);
    case SYNTAX_NUMBER: return (Shape){.base = strchr(sign, '.') ? BASE_REAL : BASE_INT};
    case SYNTAX_CHARACTER: return (Shape){.base = BASE_CHAR};
    case SYNTAX_STRING: return (Shape){BASE_CHAR, .depth = 1};
    case SYNTAX_SIZEOF: return AN_INT;
    case SYNTAX_PREFIX: return prefix_shape(sign, left->shape);
    case SYNTAX_BINARY: return binary_shape(node, left->shape, right_of(node)->shape);
    case SYNTAX_CALL: return node->name ? node->name->shape : library_result(sign_of(left));
    case SYNTAX_SUBSCRIPT: return pointed_to(left->shape);
    case SYNTAX_MEMBER: return member_shape(node->code, left->shape, sign);
    case SYNTAX_PARENTHESES:
    case SYNTAX_POSTFIX:
    case SYNTAX_ASSIGNMENT:
    case SYNTAX_CONDITIONAL: return left->shape;
    default: return node->shape; /* a cast or a declarator has the type that is written */
    }
}

bool is_integer_shape(Shape shape) {
    return shape.depth == 0 && shape.base >= BASE_BOOL && shape.base <= BASE_INT;
}

bool is_number_shape(Shape shape) {
    return is_integer_shape(shape) || (shape.depth == 0 && shape.base == BASE_REAL);
}

bool is_string_shape(Shape shape) {
    return shape.depth == 1 && shape.base == BASE_CHAR;
}

bool is_same_shape(Shape a, Shape b) {
    if (a.base != b.base || a.depth != b.depth || a.base == BASE_UNKNOWN) {
        return false;
    }
    return a.base != BASE_STRUCT || equal(a.tag, b.tag);
}
