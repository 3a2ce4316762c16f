/* Parses statements and a whole file, and has the steps that all parts of the parser take. */
#include "c/internal.h"

/* What lies past these limits is left out of the tree. An item is a function or a declaration. */
enum { LONGEST_ITEM = 5000, MOST_NAMES = 2000, MOST_TOKENS = 50000 };

enum { DEEPEST_NESTING = 200 };

const Token *parser_peek(const Parser *parser, size_t ahead) {
    size_t last = parser->code->token_count - 1;
    if (parser->has_failed || parser->at + ahead > last) {
        return &parser->code->tokens[last];
    }
    return &parser->code->tokens[parser->at + ahead];
}

bool parser_sees(const Parser *parser, const char *text) {
    return equal(parser_peek(parser, 0)->text, text);
}

void parser_advance(Parser *parser) {
    if (parser_peek(parser, 0)->kind == TOKEN_END || parser->at >= parser->limit) {
        parser->has_failed = true;
    } else {
        parser->at++;
    }
}

bool parser_accept(Parser *parser, const char *text) {
    if (!parser_sees(parser, text)) {
        return false;
    }
    parser_advance(parser);
    return true;
}

void parser_expect(Parser *parser, const char *text) {
    if (!parser_accept(parser, text)) {
        parser->has_failed = true;
    }
}

void skip_brackets(Parser *parser) {
    int open = 0;
    do {
        open += is_among(parser_peek(parser, 0)->text, "( [ {");
        open -= is_among(parser_peek(parser, 0)->text, ") ] }");
        parser_advance(parser);
    } while (open > 0 && !parser->has_failed);
}

void parser_descend(Parser *parser) {
    parser->depth++;
    if (parser->depth > DEEPEST_NESTING) {
        parser->has_failed = true;
    }
}

void parser_ascend(Parser *parser) {
    parser->depth--;
}

Syntax *begin_node(Parser *parser, SyntaxKind kind) {
    Syntax *node = allocate(sizeof *node);
    *node = (Syntax){kind, .code = parser->code, .first = parser->at, .sign = parser->at};
    return node;
}

Syntax *end_node(Parser *parser, Syntax *node) {
    node->end = parser->at;
    return node;
}

void add_child(Syntax *parent, Part part, Syntax *child) {
    child->parent = parent;
    child->part = part;
    LIST_ADD(parent->children, child);
}

Name *parser_declare(Parser *parser, Name name) {
    Name *kept = allocate(sizeof *kept);
    *kept = name;
    kept->scope = parser->scope;
    LIST_ADD(parser->code->names, kept);
    if (name.kind != NAME_MEMBER) {
        LIST_ADD(parser->visible, kept);
    }
    return kept;
}

const Name *parser_look_up(const Parser *parser, const char *text) {
    for (size_t i = parser->visible.count; i-- > 0;) {
        if (equal(parser->visible.items[i]->text, text)) {
            return parser->visible.items[i];
        }
    }
    return NULL;
}

static Syntax *parse_statement(Parser *parser);

typedef struct {
    Syntax *scope;
    size_t visible_count;
} OuterScope;

static OuterScope enter_scope(Parser *parser, Syntax *node) {
    OuterScope outer = {parser->scope, parser->visible.count};
    parser->scope = node;
    return outer;
}

static void leave_scope(Parser *parser, OuterScope outer) {
    parser->scope = outer.scope;
    parser->visible.count = outer.visible_count;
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

/* The statements that their first token tells apart. `parse_rest` reads what follows it. */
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
    const Token *opener = parser_peek(parser, 0);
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
    } else if (opener->kind == TOKEN_MARK) {
        node->kind = SYNTAX_MARK;
        parser_advance(parser);
    } else if (opener->kind == TOKEN_WORD && equal(parser_peek(parser, 1)->text, ":")) {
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
    Outline macro = outline_of_macro(parser->code->outline, directive);
    Name constant = {NAME_CONSTANT, .place = {parser->code->file, directive->line}};
    if (macro.token_count == 3 && constant_value(macro.tokens[2].text, &constant.value)) {
        constant.text = macro.tokens[1].text;
        constant.shape.base = macro.tokens[2].kind == TOKEN_CHARACTER ? BASE_CHAR : BASE_INT;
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
                       equal(parser->code->tokens[parser->at - 1].text, ")");
        skip_brackets(parser);
        if (is_body) {
            return;
        }
    }
}

static void parse_item(Parser *parser) {
    Code *code = parser->code;
    size_t first = parser->at;
    size_t visible_before = parser->visible.count;
    parser->limit = first + LONGEST_ITEM;
    Syntax *item = parse_declaration(parser);
    if (item->kind == SYNTAX_FUNCTION) {
        add_child(item, PART_BODY, parse_statement(parser));
        end_node(parser, item);
        parser->visible.count = visible_before + 1; /* the function's name, not its parameters */
    }
    if (parser->has_failed) {
        parser->visible.count = visible_before;
        skip_item(parser, first);
    } else {
        LIST_ADD(code->top_level, item);
    }
}

/* How many tokens from `index` make one of the build's marks, or 0. See
 * submission/compile/returns.c. */
static size_t mark_length(const Outline *outline, size_t index) {
    bool is_loop = outline_token_is(outline, index, "for");
    size_t brace = index;
    if (is_loop) {
        brace += 3;
    }
    if (!outline_token_is(outline, brace, "{") || !outline_token_is(outline, brace + 1, "extern") ||
        !outline_token_is(outline, brace + 3, "tttgrade_fell_off")) {
        return 0;
    }
    for (size_t at = brace; at + 1 < outline->token_count; at++) {
        if (is_loop && outline_token_is(outline, at, "return")) {
            return at + 2 - index;
        }
        if (!is_loop && outline_token_is(outline, at, "}")) {
            return at + 1 - index;
        }
    }
    return outline->token_count - index;
}

/* Takes the outline's tokens, with the directives set aside, and one token for each mark. */
static void take_tokens(Code *code) {
    const Outline *outline = code->outline;
    code->tokens = allocate((outline->token_count + 1) * sizeof *code->tokens);
    code->directives = allocate((outline->token_count + 1) * sizeof *code->directives);
    for (size_t index = 0; index < outline->token_count; index++) {
        Token token = outline->tokens[index];
        if (token.kind == TOKEN_DIRECTIVE) {
            strings_add(&code->directives[code->token_count], token.text);
            continue;
        }
        size_t length = mark_length(outline, index);
        if (length > 0) {
            index += length - 1;
            token.kind = TOKEN_MARK;
            token.size = outline_token_end(outline, index) - token.at;
            token.text = copy_of(outline->text + token.at, token.size);
        }
        code->tokens[code->token_count++] = token;
    }
    code->tokens[code->token_count++] = (Token){TOKEN_END, .at = outline->size, .text = ""};
}

Code *code_parse(const SourceFile *file, const Outline *outline, const Code *before) {
    Code *code = allocate(sizeof *code);
    *code = (Code){.file = file, .outline = outline};
    take_tokens(code);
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
    while (parser_peek(&parser, 0)->kind != TOKEN_END && code->names.count < MOST_NAMES &&
           parser.at < MOST_TOKENS) {
        parse_item(&parser);
    }
    FOR_EACH (Name *name, code->names) {
        name->is_table = is_only_read(code, name);
    }
    return code;
}
