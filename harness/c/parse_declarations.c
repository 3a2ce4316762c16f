/* Parses declarations, and records the names that they declare. */
#include "c/internal.h"

static const char QUALIFIERS[] =
    "typedef static const extern register volatile inline auto restrict";
static const char TYPE_WORDS[] =
    "void char short int long float double signed unsigned _Bool bool struct union enum FILE";

/* What the words before a declarator say. */
typedef struct {
    NameKind kind;
    Shape shape;
    bool is_static;
    bool is_const;
    const char *holder; /* the struct whose members are being declared, or NULL */
} Specifiers;

static Specifiers parse_specifiers(Parser *parser);
static Syntax *parse_declarator(Parser *parser, Specifiers specifiers);

static bool is_type_name(const Parser *parser, const char *word) {
    const Name *name = parser_look_up(parser, word);
    if (name != NULL) {
        return name->kind == NAME_TYPE;
    }
    return ends_with(word, "_t");
}

bool starts_type(const Parser *parser, size_t ahead) {
    const Token *token = parser_peek(parser, ahead);
    return token->kind == TOKEN_WORD &&
           (is_among(token->text, QUALIFIERS) || is_among(token->text, TYPE_WORDS) ||
            is_type_name(parser, token->text));
}

static Place place_at(const Parser *parser) {
    return (Place){parser->code->file, parser_peek(parser, 0)->line};
}

static void parse_enumerators(Parser *parser) {
    Name constant = {NAME_CONSTANT, .shape.base = BASE_INT, .has_value = true};
    do {
        if (parser_sees(parser, "}")) {
            break;
        }
        constant.text = parser_peek(parser, 0)->text;
        constant.place = place_at(parser);
        parser_advance(parser);
        if (parser_accept(parser, "=")) {
            constant.has_value = node_value(parse_assignment(parser), &constant.value);
        }
        parser_declare(parser, constant);
        constant.value++;
    } while (parser_accept(parser, ","));
}

static void parse_members(Parser *parser, const char *tag) {
    while (!parser_sees(parser, "}") && !parser->has_failed) {
        Specifiers specifiers = parse_specifiers(parser);
        specifiers.kind = NAME_MEMBER;
        specifiers.holder = tag;
        do {
            parse_declarator(parser, specifiers);
            if (parser_accept(parser, ":")) {
                parse_assignment(parser);
            }
        } while (parser_accept(parser, ","));
        parser_expect(parser, ";");
    }
}

/* A struct, union or enum, from its keyword on. */
static Shape parse_tagged(Parser *parser) {
    bool is_enum = parser_sees(parser, "enum");
    const char *tag = format("%s:%zu", parser->code->file->name, parser->at);
    parser_advance(parser);
    if (parser_peek(parser, 0)->kind == TOKEN_WORD) {
        tag = parser_peek(parser, 0)->text;
        parser_advance(parser);
    }
    if (parser_accept(parser, "{")) {
        parser_descend(parser);
        if (is_enum) {
            parse_enumerators(parser);
        } else {
            parse_members(parser, tag);
        }
        parser_ascend(parser);
        parser_expect(parser, "}");
    }
    return (Shape){is_enum ? BASE_INT : BASE_STRUCT, .tag = tag};
}

static void add_type_word(const Parser *parser, const char *word, Shape *shape) {
    const Name *name = parser_look_up(parser, word);
    shape->is_unsigned |=
        equal(word, "unsigned") || equal(word, "size_t") || starts_with(word, "uint");
    if (name != NULL) {
        *shape = name->shape;
    } else if (equal(word, "void")) {
        shape->base = BASE_VOID;
    } else if (equal(word, "char")) {
        shape->base = BASE_CHAR;
    } else if (is_among(word, "bool _Bool")) {
        shape->base = BASE_BOOL;
    } else if (is_among(word, "float double")) {
        shape->base = BASE_REAL;
    } else if (shape->base == BASE_UNKNOWN && !equal(word, "FILE")) {
        shape->base = BASE_INT;
    }
}

static Specifiers parse_specifiers(Parser *parser) {
    Specifiers specifiers = {.kind = NAME_VARIABLE};
    bool has_type = false;
    while (starts_type(parser, 0)) {
        const char *word = parser_peek(parser, 0)->text;
        if (is_among(word, "struct union enum")) {
            specifiers.shape = parse_tagged(parser);
            has_type = true;
            continue;
        }
        if (is_among(word, QUALIFIERS)) {
            specifiers.is_static |= equal(word, "static");
            specifiers.is_const |= equal(word, "const");
            if (equal(word, "typedef")) {
                specifiers.kind = NAME_TYPE;
            }
        } else if (has_type && !is_among(word, TYPE_WORDS)) {
            break; /* a name that only looks like a type's */
        } else {
            add_type_word(parser, word, &specifiers.shape);
            has_type = true;
        }
        parser_advance(parser);
    }
    return specifiers;
}

static void parse_stars(Parser *parser, Shape *shape) {
    while (parser_sees(parser, "*") || is_among(parser_peek(parser, 0)->text, QUALIFIERS)) {
        shape->depth += parser_sees(parser, "*");
        parser_advance(parser);
    }
}

/* The parameters stay in scope, for the body that may follow. */
static void parse_parameters(Parser *parser, Syntax *declarator, Name *function) {
    Syntax *outer_scope = parser->scope;
    parser->scope = declarator;
    parser_descend(parser);
    while (!parser_sees(parser, ")") && !parser->has_failed) {
        if (parser_accept(parser, "...") ||
            (equal(parser_peek(parser, 1)->text, ")") && parser_accept(parser, "void"))) {
            break;
        }
        Syntax *parameter = parse_declarator(parser, parse_specifiers(parser));
        Name *name = (Name *)parameter->name;
        name->is_parameter = true;
        LIST_ADD(function->parameters, name);
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    parser_ascend(parser);
    parser_expect(parser, ")");
    parser->scope = outer_scope;
}

static Syntax *parse_declarator(Parser *parser, Specifiers specifiers) {
    Syntax *node = begin_node(parser, SYNTAX_DECLARATOR);
    Name name = {specifiers.kind,
                 "",
                 specifiers.shape,
                 .declarator = node,
                 .is_static = specifiers.is_static,
                 .is_const = specifiers.is_const,
                 .holder = specifiers.holder};
    parse_stars(parser, &name.shape);
    bool is_bracketed = parser_accept(parser, "("); /* as in (*rows)[3] */
    parse_stars(parser, &name.shape);
    node->sign = parser->at;
    name.place = place_at(parser);
    if (parser_peek(parser, 0)->kind == TOKEN_WORD) {
        name.text = parser_peek(parser, 0)->text;
        parser_advance(parser);
    }
    if (is_bracketed) {
        parser_expect(parser, ")");
    }
    while (parser_accept(parser, "[")) {
        name.shape.depth++;
        name.is_array = !is_bracketed;
        parser_accept(parser, "static");
        if (!parser_sees(parser, "]")) {
            add_child(node, PART_SIZE, parse_assignment(parser));
        }
        parser_expect(parser, "]");
    }
    Name *declared = parser_declare(parser, name);
    if (is_bracketed && parser_sees(parser, "(")) {
        declared->shape = (Shape){0};
        skip_brackets(parser);
    } else if (parser_accept(parser, "(")) {
        declared->kind = NAME_FUNCTION;
        parse_parameters(parser, node, declared);
    }
    node->name = declared;
    node->shape = declared->shape;
    return end_node(parser, node);
}

Shape parse_type_name(Parser *parser) {
    Shape shape = parse_specifiers(parser).shape;
    parse_stars(parser, &shape);
    while (parser_sees(parser, "[") || parser_sees(parser, "(")) {
        shape.depth++;
        skip_brackets(parser);
    }
    return shape;
}

Syntax *parse_declaration(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_DECLARATION);
    Specifiers specifiers = parse_specifiers(parser);
    while (!parser_sees(parser, ";") && !parser->has_failed) {
        size_t visible_before = parser->visible.count;
        Syntax *declarator = parse_declarator(parser, specifiers);
        if (declarator->name->kind == NAME_FUNCTION && parser_sees(parser, "{")) {
            declarator->kind = SYNTAX_FUNCTION;
            declarator->first = node->first;
            return declarator;
        }
        if (declarator->name->kind == NAME_FUNCTION) {
            parser->visible.count = visible_before + 1; /* a prototype's parameters end here */
        }
        if (parser_accept(parser, "=")) {
            add_child(declarator, PART_VALUE, parse_initialiser(parser));
        }
        add_child(node, PART_ITEM, end_node(parser, declarator));
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    parser_expect(parser, ";");
    return end_node(parser, node);
}
