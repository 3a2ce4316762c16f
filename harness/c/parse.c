/* Parses statements, and a whole file. */
#include "c/parser.h"

/* What lies past these limits is left out of the tree. An item is a function or a declaration. */
enum { LONGEST_ITEM = 5000, MOST_NAMES = 2000, MOST_LEXEMES = 50000 };

static Syntax *parse_statement(Parser *parser);

typedef struct {
    Syntax *scope;
    size_t visible_count;
} OuterScope;

static OuterScope enter_scope(Parser *parser, Syntax *node) {
    OuterScope outer = {parser->scope, parser->visible_count};
    parser->scope = node;
    return outer;
}

static void leave_scope(Parser *parser, OuterScope outer) {
    parser->scope = outer.scope;
    parser->visible_count = outer.visible_count;
}

static void parse_block(Parser *parser, Syntax *node) {
    OuterScope outer = enter_scope(parser, node);
    while (!parser_sees(parser, "}") && !parser->has_failed) {
        add_child(node, PART_ITEM, parse_statement(parser));
    }
    parser_expect(parser, "}");
    leave_scope(parser, outer);
}

/* An expression, if there is one, and then `ending`. */
static void parse_until(Parser *parser, Syntax *node, Part part, const char *ending) {
    if (!parser_sees(parser, ending)) {
        add_child(node, part, parse_expression(parser));
    }
    parser_expect(parser, ending);
}

static void parse_bracketed(Parser *parser, Syntax *node, Part part) {
    parser_expect(parser, "(");
    add_child(node, part, parse_expression(parser));
    parser_expect(parser, ")");
}

static void parse_if(Parser *parser, Syntax *node) {
    parse_bracketed(parser, node, PART_CONDITION);
    add_child(node, PART_BODY, parse_statement(parser));
    if (parser_accept(parser, "else")) {
        add_child(node, PART_ELSE, parse_statement(parser));
    }
}

static void parse_for(Parser *parser, Syntax *node) {
    OuterScope outer = enter_scope(parser, node);
    parser_expect(parser, "(");
    if (starts_type(parser, 0)) {
        add_child(node, PART_START, parse_declaration(parser));
    } else {
        parse_until(parser, node, PART_START, ";");
    }
    parse_until(parser, node, PART_CONDITION, ";");
    parse_until(parser, node, PART_STEP, ")");
    add_child(node, PART_BODY, parse_statement(parser));
    leave_scope(parser, outer);
}

static void parse_while(Parser *parser, Syntax *node) {
    parse_bracketed(parser, node, PART_CONDITION);
    add_child(node, PART_BODY, parse_statement(parser));
}

static void parse_do(Parser *parser, Syntax *node) {
    add_child(node, PART_BODY, parse_statement(parser));
    parser_expect(parser, "while");
    parse_bracketed(parser, node, PART_CONDITION);
    parser_expect(parser, ";");
}

static void parse_switch(Parser *parser, Syntax *node) {
    parse_bracketed(parser, node, PART_VALUE);
    add_child(node, PART_BODY, parse_statement(parser));
}

static void parse_case(Parser *parser, Syntax *node) {
    parse_until(parser, node, PART_VALUE, ":");
}

static void parse_return(Parser *parser, Syntax *node) {
    parse_until(parser, node, PART_VALUE, ";");
}

static void parse_jump(Parser *parser, Syntax *node) {
    if (equal(sign_of(node), "goto")) {
        parser_advance(parser);
    }
    parser_expect(parser, ";");
}

/* The statements that their first lexeme tells apart. `parse_rest` reads what follows it. */
static const struct {
    const char *openers;
    SyntaxKind kind;
    void (*parse_rest)(Parser *parser, Syntax *node);
} STATEMENTS[] = {
    {"{", SYNTAX_BLOCK, parse_block},
    {"if", SYNTAX_IF, parse_if},
    {"for", SYNTAX_FOR, parse_for},
    {"while", SYNTAX_WHILE, parse_while},
    {"do", SYNTAX_DO, parse_do},
    {"switch", SYNTAX_SWITCH, parse_switch},
    {"case default", SYNTAX_CASE, parse_case},
    {"return", SYNTAX_RETURN, parse_return},
    {"break continue goto", SYNTAX_JUMP, parse_jump},
};

static Syntax *parse_any_statement(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_EXPRESSION_STATEMENT);
    const Lexeme *opener = parser_peek(parser, 0);
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (is_among(opener->text, STATEMENTS[i].openers)) {
            node->kind = STATEMENTS[i].kind;
            parser_advance(parser);
            STATEMENTS[i].parse_rest(parser, node);
            return end_node(parser, node);
        }
    }
    if (starts_type(parser, 0)) {
        node = parse_declaration(parser);
        parser->has_failed |= node->kind == SYNTAX_FUNCTION; /* one inside another */
    } else if (opener->kind == LEXEME_MARK) {
        node->kind = SYNTAX_MARK;
        parser_advance(parser);
    } else if (opener->kind == LEXEME_WORD && equal(parser_peek(parser, 1)->text, ":")) {
        node->kind = SYNTAX_LABEL;
        parser_advance(parser);
        parser_advance(parser);
    } else if (parser_accept(parser, ";")) {
        node->kind = SYNTAX_EMPTY;
    } else {
        parse_until(parser, node, PART_VALUE, ";");
    }
    return end_node(parser, node);
}

static Syntax *parse_statement(Parser *parser) {
    parser_descend(parser);
    Syntax *node = parse_any_statement(parser);
    parser_ascend(parser);
    return node;
}

/* Records `#define NAME 9`. Any other macro stays an unknown name. */
static void read_directive(Parser *parser, const Token *directive) {
    const char *text = parser->code->outline->text + directive->at;
    Outline words = outline_of(text + 1, directive->size - 1);
    size_t count;
    const Lexeme *lexemes = lexemes_of(&words, &count);
    Name constant = {NAME_CONSTANT, .place = {parser->code->file, directive->line}};
    if (count == 4 && equal(lexemes[0].text, "define") &&
        constant_value(lexemes[2].text, &constant.value)) {
        constant.text = lexemes[1].text;
        constant.shape.base = lexemes[2].kind == LEXEME_CHARACTER ? BASE_CHAR : BASE_INT;
        constant.has_value = true;
        parser_declare(parser, constant);
    }
}

/* Goes past a declaration or a function that could not be parsed. */
static void skip_item(Parser *parser, size_t first) {
    parser->at = first;
    parser->has_failed = false;
    parser->limit = SIZE_MAX;
    while (!parser->has_failed && !parser_accept(parser, ";")) {
        bool is_body = parser_sees(parser, "{") && parser->at > first &&
                       equal(parser->code->lexemes[parser->at - 1].text, ")");
        skip_brackets(parser);
        if (is_body) {
            return;
        }
    }
}

static void parse_item(Parser *parser) {
    Code *code = parser->code;
    size_t first = parser->at;
    size_t visible_before = parser->visible_count;
    parser->limit = first + LONGEST_ITEM;
    Syntax *item = parse_declaration(parser);
    if (item->kind == SYNTAX_FUNCTION) {
        add_child(item, PART_BODY, parse_statement(parser));
        end_node(parser, item);
        parser->visible_count = visible_before + 1; /* the function's name, not its parameters */
    }
    if (parser->has_failed) {
        parser->visible_count = visible_before;
        skip_item(parser, first);
    } else {
        LIST_ADD(code->top_level, item);
    }
}

Code *code_parse(const SourceFile *file, const Outline *outline, const Code *before) {
    Code *code = allocate(sizeof *code);
    *code = (Code){.file = file, .outline = outline};
    code->lexemes = lexemes_of(outline, &code->lexeme_count);
    Parser parser = {.code = code};
    for (size_t i = 0; before != NULL && i < before->names.count; i++) {
        if (before->names.items[i]->scope == NULL) {
            parser_declare(&parser, *before->names.items[i]);
        }
    }
    for (size_t i = 0; i < outline->token_count && code->names.count < MOST_NAMES; i++) {
        if (outline->tokens[i].kind == TOKEN_DIRECTIVE) {
            read_directive(&parser, &outline->tokens[i]);
        }
    }
    while (parser_peek(&parser, 0)->kind != LEXEME_END && code->names.count < MOST_NAMES &&
           parser.at < MOST_LEXEMES) {
        parse_item(&parser);
    }
    for (size_t i = 0; i < code->names.count; i++) {
        code->names.items[i]->is_table = is_only_read(code, code->names.items[i]);
    }
    return code;
}
