/* Parses expressions by precedence climbing, and gives each its rough type on the way. */
#include "c/internal.h"

#include <string.h>

static const Shape AN_INT = {BASE_INT, .depth = 0};
static const Shape A_TRUTH = {BASE_BOOL, .depth = 0};

/* The binary operators, from the loosest to the tightest. */
static const char *const LEVELS[] = {"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< <= > >=", "<< >>", "+ -", "* / %"};

static Syntax *parse_unary(Parser *parser);

/* A node whose first operand has been read, and whose operator is the next token. */
static Syntax *continue_from(Parser *parser, SyntaxKind kind, Syntax *operand, Part part) {
    Syntax *node = begin_node(parser, kind);
    node->first = operand->first;
    add_child(node, part, operand);
    parser_advance(parser);
    return node;
}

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

static Shape member_shape(const Parser *parser, Shape holder, const char *member) {
    for (size_t i = 0; holder.base == BASE_STRUCT && i < parser->code->names.count; i++) {
        const Name *name = parser->code->names.items[i];
        if (name->kind == NAME_MEMBER && equal(name->holder, holder.tag) &&
            equal(name->text, member)) {
            return name->shape;
        }
    }
    return (Shape){0};
}

static Shape binary_shape(const Syntax *node) {
    Shape left = left_of(node)->shape;
    Shape right = right_of(node)->shape;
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

static Syntax *parse_name(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_NAME);
    node->name = parser_look_up(parser, sign_of(node));
    if (node->name != NULL && node->name->kind != NAME_FUNCTION) {
        node->shape = node->name->shape;
    } else if (is_among(sign_of(node), "true false")) {
        node->shape = A_TRUTH;
    } else if (equal(sign_of(node), "NULL")) {
        node->shape = (Shape){BASE_VOID, .depth = 1};
    }
    parser_advance(parser);
    return end_node(parser, node);
}

static Syntax *parse_primary(Parser *parser) {
    const Token *token = parser_peek(parser, 0);
    if (token->kind == TOKEN_WORD) {
        return parse_name(parser);
    }
    Syntax *node = begin_node(parser, SYNTAX_NUMBER);
    parser_advance(parser);
    if (token->kind == TOKEN_NUMBER) {
        node->shape.base = strchr(token->text, '.') ? BASE_REAL : BASE_INT;
    } else if (token->kind == TOKEN_CHARACTER) {
        node->kind = SYNTAX_CHARACTER;
        node->shape.base = BASE_CHAR;
    } else if (token->kind == TOKEN_STRING) {
        node->kind = SYNTAX_STRING;
        node->shape = (Shape){BASE_CHAR, .depth = 1};
        while (parser_peek(parser, 0)->kind == TOKEN_STRING) {
            parser_advance(parser);
        }
    } else if (equal(token->text, "(")) {
        node->kind = SYNTAX_PARENTHESES;
        add_child(node, PART_LEFT, parse_expression(parser));
        node->shape = left_of(node)->shape;
        parser_expect(parser, ")");
    } else {
        parser->has_failed = true;
    }
    return end_node(parser, node);
}

static Syntax *parse_call(Parser *parser, Syntax *function) {
    Syntax *node = continue_from(parser, SYNTAX_CALL, function, PART_LEFT);
    node->name = function->name;
    node->shape = function->name ? function->name->shape : library_result(sign_of(function));
    if (!parser_sees(parser, ")")) {
        do {
            add_child(node, PART_ARGUMENT, parse_assignment(parser));
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    return node;
}

static Syntax *parse_postfixes(Parser *parser, Syntax *node) {
    for (;;) {
        Syntax *operand = node;
        if (parser_sees(parser, "(")) {
            node = parse_call(parser, operand);
        } else if (parser_sees(parser, "[")) {
            node = continue_from(parser, SYNTAX_SUBSCRIPT, operand, PART_LEFT);
            node->shape = pointed_to(operand->shape);
            add_child(node, PART_INDEX, parse_expression(parser));
            parser_expect(parser, "]");
        } else if (parser_sees(parser, ".") || parser_sees(parser, "->")) {
            node = continue_from(parser, SYNTAX_MEMBER, operand, PART_LEFT);
            node->sign = parser->at;
            node->shape = member_shape(parser, operand->shape, sign_of(node));
            parser_advance(parser);
        } else if (parser_sees(parser, "++") || parser_sees(parser, "--")) {
            node = continue_from(parser, SYNTAX_POSTFIX, operand, PART_LEFT);
            node->shape = operand->shape;
        } else {
            return node;
        }
        end_node(parser, node);
    }
}

static Syntax *parse_cast(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_CAST);
    parser_advance(parser);
    node->shape = parse_type_name(parser);
    parser_expect(parser, ")");
    if (parser_sees(parser, "{")) {
        add_child(node, PART_LEFT, parse_initialiser(parser));
        return parse_postfixes(parser, end_node(parser, node));
    }
    add_child(node, PART_LEFT, parse_unary(parser));
    return end_node(parser, node);
}

/* A sizeof of a type has no child. */
static Syntax *parse_sizeof(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_SIZEOF);
    node->shape = AN_INT;
    parser_advance(parser);
    if (parser_sees(parser, "(") && starts_type(parser, 1)) {
        skip_brackets(parser);
    } else {
        add_child(node, PART_LEFT, parse_unary(parser));
    }
    return end_node(parser, node);
}

static Syntax *parse_prefix(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_PREFIX);
    parser_advance(parser);
    add_child(node, PART_LEFT, parse_unary(parser));
    node->shape = left_of(node)->shape;
    if (equal(sign_of(node), "*")) {
        node->shape = pointed_to(node->shape);
    } else if (equal(sign_of(node), "&")) {
        node->shape.depth++;
    } else if (equal(sign_of(node), "!")) {
        node->shape = A_TRUTH;
    }
    return end_node(parser, node);
}

static Syntax *parse_unary(Parser *parser) {
    Syntax *node;
    parser_descend(parser);
    if (parser_sees(parser, "(") && starts_type(parser, 1)) {
        node = parse_cast(parser);
    } else if (parser_sees(parser, "sizeof")) {
        node = parse_sizeof(parser);
    } else if (is_among(parser_peek(parser, 0)->text, "++ -- + - ! ~ * &")) {
        node = parse_prefix(parser);
    } else {
        node = parse_postfixes(parser, parse_primary(parser));
    }
    parser_ascend(parser);
    return node;
}

static Syntax *parse_binary(Parser *parser, size_t level) {
    if (level == COUNT_OF(LEVELS)) {
        return parse_unary(parser);
    }
    Syntax *node = parse_binary(parser, level + 1);
    while (is_among(parser_peek(parser, 0)->text, LEVELS[level])) {
        node = continue_from(parser, SYNTAX_BINARY, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_binary(parser, level + 1));
        node->shape = binary_shape(node);
        end_node(parser, node);
    }
    return node;
}

Syntax *parse_assignment(Parser *parser) {
    parser_descend(parser);
    Syntax *node = parse_binary(parser, 0);
    if (parser_sees(parser, "?")) {
        node = continue_from(parser, SYNTAX_CONDITIONAL, node, PART_CONDITION);
        add_child(node, PART_LEFT, parse_expression(parser));
        parser_expect(parser, ":");
        add_child(node, PART_RIGHT, parse_assignment(parser));
        node->shape = left_of(node)->shape;
    } else if (is_among(parser_peek(parser, 0)->text, "= += -= *= /= %= &= |= ^= <<= >>=")) {
        node = continue_from(parser, SYNTAX_ASSIGNMENT, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_assignment(parser));
        node->shape = left_of(node)->shape;
    }
    parser_ascend(parser);
    return end_node(parser, node);
}

Syntax *parse_expression(Parser *parser) {
    Syntax *node = parse_assignment(parser);
    while (parser_sees(parser, ",")) {
        node = continue_from(parser, SYNTAX_BINARY, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_assignment(parser));
        node->shape = right_of(node)->shape;
        end_node(parser, node);
    }
    return node;
}

/* Passes over `.name =` or `[3] =`. */
static void skip_designators(Parser *parser) {
    while (parser_sees(parser, ".") || parser_sees(parser, "[")) {
        if (parser_accept(parser, ".")) {
            parser_advance(parser);
        } else {
            skip_brackets(parser);
        }
        parser_accept(parser, "=");
    }
}

Syntax *parse_initialiser(Parser *parser) {
    if (!parser_sees(parser, "{")) {
        return parse_assignment(parser);
    }
    Syntax *node = begin_node(parser, SYNTAX_LIST);
    parser_advance(parser);
    parser_descend(parser);
    do {
        if (parser_sees(parser, "}")) {
            break;
        }
        skip_designators(parser);
        add_child(node, PART_ITEM, parse_initialiser(parser));
    } while (parser_accept(parser, ","));
    parser_ascend(parser);
    parser_expect(parser, "}");
    return end_node(parser, node);
}
