/* Parses a file by recursive descent: expressions, declarations, statements, and then the whole.
 *
 * At the first thing that it does not expect the parser sets `has_failed`, and from then on sees
 * only the end of the file, so every loop ends and no function has to check for failure. */
#include "c/internal.h"

/* What lies past these limits is left out of the tree. An item is a function or a declaration. */
enum { LONGEST_ITEM = 5000, MOST_NAMES = 2000, MOST_TOKENS = 50000 };

enum { DEEPEST_NESTING = 200 };

static const char QUALIFIERS[] =
    "typedef static const extern register volatile inline auto restrict";
static const char TYPE_WORDS[] =
    "void char short int long float double signed unsigned _Bool bool struct union enum FILE";

/* The binary operators, from the loosest to the tightest. */
static const char *const LEVELS[] = {"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< <= > >=", "<< >>", "+ -", "* / %"};

typedef struct {
    Code *code;
    size_t at;    /* the next token */
    size_t limit; /* the parser fails on reaching this token */
    int depth;    /* of recursion */
    bool has_failed;
    Syntax *scope;        /* the innermost block, loop or function, or NULL */
    LIST(Name *) visible; /* the names in scope, the innermost last */
} Parser;

static Syntax *parse_unary(Parser *parser);
static Syntax *parse_assignment(Parser *parser);
static Syntax *parse_expression(Parser *parser);
static Syntax *parse_initialiser(Parser *parser);
static Name parse_specifiers(Parser *parser);
static Syntax *parse_declarator(Parser *parser, Name name);
static Syntax *parse_statement(Parser *parser);

static const Token *peek(const Parser *parser, size_t ahead) {
    size_t last = parser->code->token_count - 1;
    bool is_past_end = parser->has_failed || parser->at + ahead > last;
    return &parser->code->tokens[is_past_end ? last : parser->at + ahead];
}

/* Whether the next token is one of these, which have spaces between them. */
static bool sees(const Parser *parser, const char *texts) {
    return is_among(peek(parser, 0)->text, texts);
}

/* Returns the token that it has passed. */
static const Token *advance(Parser *parser) {
    const Token *token = peek(parser, 0);
    if (token->kind == TOKEN_END || parser->at >= parser->limit) {
        parser->has_failed = true;
    } else {
        parser->at++;
    }
    return token;
}

static bool accept(Parser *parser, const char *texts) {
    if (!sees(parser, texts)) {
        return false;
    }
    advance(parser);
    return true;
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text)) {
        parser->has_failed = true;
    }
}

/* Whether a list has another item before the token that would close it. */
static bool is_before(const Parser *parser, const char *closing) {
    return !parser->has_failed && !sees(parser, closing);
}

/* From an opening bracket to past its partner. */
static void skip_brackets(Parser *parser) {
    int open = 0;
    do {
        open += bracket_step(advance(parser));
    } while (open > 0 && !parser->has_failed);
}

/* Comes before a recursive call, after which the caller lowers the depth again. */
static void descend(Parser *parser) {
    parser->depth++;
    parser->has_failed |= parser->depth > DEEPEST_NESTING;
}

/* A node that starts at the next token, and is ended after the last one read. */
static Syntax *begin_node(Parser *parser, SyntaxKind kind) {
    Syntax *node = allocate(sizeof *node);
    *node = (Syntax){kind, .code = parser->code, .first = parser->at, .sign = parser->at};
    return node;
}

static Syntax *end_node(Parser *parser, Syntax *node) {
    node->end = parser->at;
    node->shape = shape_of(node);
    return node;
}

static void add_child(Syntax *parent, Part part, Syntax *child) {
    child->parent = parent;
    child->part = part;
    LIST_ADD(parent->children, child);
}

static Name *declare(Parser *parser, Name name) {
    Name *kept = allocate(sizeof *kept);
    *kept = name;
    kept->scope = parser->scope;
    LIST_ADD(parser->code->names, kept);
    if (name.kind != NAME_MEMBER) {
        LIST_ADD(parser->visible, kept);
    }
    return kept;
}

static const Name *look_up(const Parser *parser, const char *text) {
    for (size_t i = parser->visible.count; i-- > 0;) {
        if (equal(parser->visible.items[i]->text, text)) {
            return parser->visible.items[i];
        }
    }
    return NULL;
}

static bool starts_type(const Parser *parser, size_t ahead) {
    const Token *token = peek(parser, ahead);
    if (token->kind != TOKEN_WORD) {
        return false;
    }
    if (is_among(token->text, QUALIFIERS) || is_among(token->text, TYPE_WORDS)) {
        return true;
    }
    const Name *name = look_up(parser, token->text);
    return name != NULL ? name->kind == NAME_TYPE : ends_with(token->text, "_t");
}

static void parse_stars(Parser *parser, Shape *shape) {
    while (sees(parser, "*") || sees(parser, QUALIFIERS)) {
        shape->depth += equal(advance(parser)->text, "*");
    }
}

/* Expressions */

/* A node whose first operand has been read, and whose operator is the next token. */
static Syntax *continue_from(Parser *parser, SyntaxKind kind, Syntax *operand, Part part) {
    Syntax *node = begin_node(parser, kind);
    node->first = operand->first;
    add_child(node, part, operand);
    advance(parser);
    return node;
}

static Syntax *parse_primary(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_NUMBER);
    const Token *token = advance(parser);
    if (token->kind == TOKEN_WORD) {
        node->kind = SYNTAX_NAME;
        node->name = look_up(parser, token->text);
    } else if (token->kind == TOKEN_CHARACTER) {
        node->kind = SYNTAX_CHARACTER;
    } else if (token->kind == TOKEN_STRING) {
        node->kind = SYNTAX_STRING;
        while (peek(parser, 0)->kind == TOKEN_STRING) {
            advance(parser);
        }
    } else if (equal(token->text, "(")) {
        node->kind = SYNTAX_PARENTHESES;
        add_child(node, PART_LEFT, parse_expression(parser));
        expect(parser, ")");
    } else if (token->kind != TOKEN_NUMBER) {
        parser->has_failed = true;
    }
    return end_node(parser, node);
}

static Syntax *parse_call(Parser *parser, Syntax *function) {
    Syntax *node = continue_from(parser, SYNTAX_CALL, function, PART_LEFT);
    node->name = function->name;
    if (!sees(parser, ")")) {
        do {
            add_child(node, PART_ARGUMENT, parse_assignment(parser));
        } while (accept(parser, ","));
    }
    expect(parser, ")");
    return node;
}

static Syntax *parse_postfixes(Parser *parser, Syntax *node) {
    while (sees(parser, "( [ . -> ++ --")) {
        if (sees(parser, "(")) {
            node = parse_call(parser, node);
        } else if (sees(parser, "[")) {
            node = continue_from(parser, SYNTAX_SUBSCRIPT, node, PART_LEFT);
            add_child(node, PART_INDEX, parse_expression(parser));
            expect(parser, "]");
        } else if (sees(parser, ". ->")) {
            node = continue_from(parser, SYNTAX_MEMBER, node, PART_LEFT);
            node->sign = parser->at;
            advance(parser);
        } else {
            node = continue_from(parser, SYNTAX_POSTFIX, node, PART_LEFT);
        }
        end_node(parser, node);
    }
    return node;
}

static Syntax *parse_cast(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_CAST);
    advance(parser);
    node->shape = parse_specifiers(parser).shape;
    parse_stars(parser, &node->shape);
    while (sees(parser, "[ (")) {
        node->shape.depth++;
        skip_brackets(parser);
    }
    expect(parser, ")");
    if (sees(parser, "{")) {
        add_child(node, PART_LEFT, parse_initialiser(parser));
        return parse_postfixes(parser, end_node(parser, node));
    }
    add_child(node, PART_LEFT, parse_unary(parser));
    return node;
}

static Syntax *parse_unary(Parser *parser) {
    Syntax *node;
    descend(parser);
    if (sees(parser, "(") && starts_type(parser, 1)) {
        node = parse_cast(parser);
    } else if (sees(parser, "++ -- + - ! ~ * & sizeof")) {
        node = begin_node(parser, sees(parser, "sizeof") ? SYNTAX_SIZEOF : SYNTAX_PREFIX);
        advance(parser);
        if (node->kind == SYNTAX_SIZEOF && sees(parser, "(") && starts_type(parser, 1)) {
            skip_brackets(parser); /* a sizeof of a type has no child */
        } else {
            add_child(node, PART_LEFT, parse_unary(parser));
        }
    } else {
        node = parse_postfixes(parser, parse_primary(parser));
    }
    parser->depth--;
    return end_node(parser, node);
}

static Syntax *parse_binary(Parser *parser, size_t level) {
    if (level == COUNT_OF(LEVELS)) {
        return parse_unary(parser);
    }
    Syntax *node = parse_binary(parser, level + 1);
    while (sees(parser, LEVELS[level])) {
        node = continue_from(parser, SYNTAX_BINARY, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_binary(parser, level + 1));
        end_node(parser, node);
    }
    return node;
}

/* An expression that a comma ends. */
static Syntax *parse_assignment(Parser *parser) {
    descend(parser);
    Syntax *node = parse_binary(parser, 0);
    if (sees(parser, "?")) {
        node = continue_from(parser, SYNTAX_CONDITIONAL, node, PART_CONDITION);
        add_child(node, PART_LEFT, parse_expression(parser));
        expect(parser, ":");
        add_child(node, PART_RIGHT, parse_assignment(parser));
    } else if (sees(parser, "= += -= *= /= %= &= |= ^= <<= >>=")) {
        node = continue_from(parser, SYNTAX_ASSIGNMENT, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_assignment(parser));
    }
    parser->depth--;
    return end_node(parser, node);
}

static Syntax *parse_expression(Parser *parser) {
    Syntax *node = parse_assignment(parser);
    while (sees(parser, ",")) {
        node = continue_from(parser, SYNTAX_BINARY, node, PART_LEFT);
        add_child(node, PART_RIGHT, parse_assignment(parser));
        end_node(parser, node);
    }
    return node;
}

/* Passes over `.name =` or `[3] =`. */
static void skip_designators(Parser *parser) {
    while (sees(parser, ". [")) {
        if (accept(parser, ".")) {
            advance(parser);
        } else {
            skip_brackets(parser);
        }
        accept(parser, "=");
    }
}

static Syntax *parse_initialiser(Parser *parser) {
    if (!sees(parser, "{")) {
        return parse_assignment(parser);
    }
    Syntax *node = begin_node(parser, SYNTAX_LIST);
    advance(parser);
    descend(parser);
    for (bool has_more = true; has_more && is_before(parser, "}"); has_more = accept(parser, ",")) {
        skip_designators(parser);
        add_child(node, PART_ITEM, parse_initialiser(parser));
    }
    parser->depth--;
    expect(parser, "}");
    return end_node(parser, node);
}

/* Declarations */

static void parse_enumerators(Parser *parser) {
    Name constant = {NAME_CONSTANT, .shape.base = BASE_INT, .has_value = true};
    for (bool has_more = true; has_more && !sees(parser, "}"); has_more = accept(parser, ",")) {
        const Token *token = advance(parser);
        constant.text = token->text;
        constant.place = (Place){parser->code->file, token->line};
        if (accept(parser, "=")) {
            constant.has_value = node_value(parse_assignment(parser), &constant.value);
        }
        declare(parser, constant);
        constant.value++;
    }
}

static void parse_members(Parser *parser, const char *tag) {
    while (is_before(parser, "}")) {
        Name member = parse_specifiers(parser);
        member.kind = NAME_MEMBER;
        member.holder = tag;
        do {
            parse_declarator(parser, member);
            if (accept(parser, ":")) {
                parse_assignment(parser);
            }
        } while (accept(parser, ","));
        expect(parser, ";");
    }
}

/* A struct, union or enum, from its keyword on. */
static Shape parse_tagged(Parser *parser) {
    const char *tag = format("%s:%zu", parser->code->file->name, parser->at);
    bool is_enum = equal(advance(parser)->text, "enum");
    if (peek(parser, 0)->kind == TOKEN_WORD) {
        tag = advance(parser)->text;
    }
    if (accept(parser, "{")) {
        descend(parser);
        if (is_enum) {
            parse_enumerators(parser);
        } else {
            parse_members(parser, tag);
        }
        parser->depth--;
        expect(parser, "}");
    }
    return (Shape){is_enum ? BASE_INT : BASE_STRUCT, .tag = tag};
}

/* Returns a name with no text, which holds what the words before a declarator say. */
static Name parse_specifiers(Parser *parser) {
    Name name = {NAME_VARIABLE, .text = ""};
    bool has_type = false;
    while (starts_type(parser, 0)) {
        const char *word = peek(parser, 0)->text;
        if (accept(parser, QUALIFIERS)) {
            name.is_static |= equal(word, "static");
            name.is_const |= equal(word, "const");
            name.kind = equal(word, "typedef") ? NAME_TYPE : name.kind;
        } else if (sees(parser, "struct union enum")) {
            name.shape = parse_tagged(parser);
            has_type = true;
        } else if (!has_type || sees(parser, TYPE_WORDS)) {
            const Name *type = look_up(parser, word);
            name.shape = type != NULL ? type->shape : shape_with_word(name.shape, word);
            has_type = true;
            advance(parser);
        } else {
            break; /* a name that only looks like a type's */
        }
    }
    return name;
}

/* The parameters stay in scope, for the body that may follow. */
static void parse_parameters(Parser *parser, Syntax *declarator, Name *function) {
    Syntax *outer_scope = parser->scope;
    parser->scope = declarator;
    descend(parser);
    for (bool has_more = true; has_more && is_before(parser, ")"); has_more = accept(parser, ",")) {
        if (accept(parser, "...") ||
            (equal(peek(parser, 1)->text, ")") && accept(parser, "void"))) {
            break;
        }
        Name parameter = parse_specifiers(parser);
        parameter.is_parameter = true;
        const Syntax *declared = parse_declarator(parser, parameter);
        LIST_ADD(function->parameters, declared->name);
    }
    parser->depth--;
    expect(parser, ")");
    parser->scope = outer_scope;
}

/* `name` holds the specifiers. */
static Syntax *parse_declarator(Parser *parser, Name name) {
    Syntax *node = begin_node(parser, SYNTAX_DECLARATOR);
    name.declarator = node;
    parse_stars(parser, &name.shape);
    bool is_bracketed = accept(parser, "("); /* as in (*rows)[3] */
    parse_stars(parser, &name.shape);
    node->sign = parser->at;
    name.place = (Place){parser->code->file, peek(parser, 0)->line};
    if (peek(parser, 0)->kind == TOKEN_WORD) {
        name.text = advance(parser)->text;
    }
    if (is_bracketed) {
        expect(parser, ")");
    }
    while (accept(parser, "[")) {
        name.shape.depth++;
        name.is_array = !is_bracketed;
        accept(parser, "static");
        if (!sees(parser, "]")) {
            add_child(node, PART_SIZE, parse_assignment(parser));
        }
        expect(parser, "]");
    }
    Name *declared = declare(parser, name);
    if (is_bracketed && sees(parser, "(")) {
        declared->shape = (Shape){0};
        skip_brackets(parser);
    } else if (accept(parser, "(")) {
        declared->kind = NAME_FUNCTION;
        parse_parameters(parser, node, declared);
    }
    node->name = declared;
    node->shape = declared->shape;
    return end_node(parser, node);
}

/* A declaration with its semicolon, or the head of a function, as a SYNTAX_FUNCTION whose
 * parameters are left in scope. */
static Syntax *parse_declaration(Parser *parser) {
    Syntax *node = begin_node(parser, SYNTAX_DECLARATION);
    Name specifiers = parse_specifiers(parser);
    for (bool has_more = true; has_more && is_before(parser, ";"); has_more = accept(parser, ",")) {
        size_t visible_before = parser->visible.count;
        Syntax *declarator = parse_declarator(parser, specifiers);
        if (declarator->name->kind == NAME_FUNCTION && sees(parser, "{")) {
            declarator->kind = SYNTAX_FUNCTION;
            declarator->first = node->first;
            return declarator;
        }
        if (declarator->name->kind == NAME_FUNCTION) {
            parser->visible.count = visible_before + 1; /* a prototype's parameters end here */
        }
        if (accept(parser, "=")) {
            add_child(declarator, PART_VALUE, parse_initialiser(parser));
        }
        add_child(node, PART_ITEM, end_node(parser, declarator));
    }
    expect(parser, ";");
    return end_node(parser, node);
}

/* Statements */

/* An expression, if there is one, and then `ending`. */
static void parse_until(Parser *parser, Syntax *node, Part part, const char *ending) {
    if (!sees(parser, ending)) {
        add_child(node, part, parse_expression(parser));
    }
    expect(parser, ending);
}

static void parse_bracketed(Parser *parser, Syntax *node, Part part) {
    expect(parser, "(");
    add_child(node, part, parse_expression(parser));
    expect(parser, ")");
}

static void parse_block(Parser *parser, Syntax *node) {
    while (is_before(parser, "}")) {
        add_child(node, PART_ITEM, parse_statement(parser));
    }
    expect(parser, "}");
}

static void parse_for(Parser *parser, Syntax *node) {
    expect(parser, "(");
    if (starts_type(parser, 0)) {
        add_child(node, PART_START, parse_declaration(parser));
    } else {
        parse_until(parser, node, PART_START, ";");
    }
    parse_until(parser, node, PART_CONDITION, ";");
    parse_until(parser, node, PART_STEP, ")");
    add_child(node, PART_BODY, parse_statement(parser));
}

/* What a block or a for loop declares goes out of scope at its end. */
static void parse_scope(Parser *parser, Syntax *node) {
    Syntax *outer_scope = parser->scope;
    size_t visible_before = parser->visible.count;
    parser->scope = node;
    if (node->kind == SYNTAX_BLOCK) {
        parse_block(parser, node);
    } else {
        parse_for(parser, node);
    }
    parser->scope = outer_scope;
    parser->visible.count = visible_before;
}

/* Reads a statement that its first token tells apart. Returns false if there is none. */
static bool parse_keyword_statement(Parser *parser, Syntax *node) {
    const char *opener = peek(parser, 0)->text;
    if (accept(parser, "{ for")) {
        node->kind = equal(opener, "for") ? SYNTAX_FOR : SYNTAX_BLOCK;
        parse_scope(parser, node);
    } else if (accept(parser, "if")) {
        node->kind = SYNTAX_IF;
        parse_bracketed(parser, node, PART_CONDITION);
        add_child(node, PART_BODY, parse_statement(parser));
        if (accept(parser, "else")) {
            add_child(node, PART_ELSE, parse_statement(parser));
        }
    } else if (accept(parser, "while")) {
        node->kind = SYNTAX_WHILE;
        parse_bracketed(parser, node, PART_CONDITION);
        add_child(node, PART_BODY, parse_statement(parser));
    } else if (accept(parser, "do")) {
        node->kind = SYNTAX_DO;
        add_child(node, PART_BODY, parse_statement(parser));
        expect(parser, "while");
        parse_bracketed(parser, node, PART_CONDITION);
        expect(parser, ";");
    } else if (accept(parser, "switch")) {
        node->kind = SYNTAX_SWITCH;
        parse_bracketed(parser, node, PART_VALUE);
        add_child(node, PART_BODY, parse_statement(parser));
    } else if (accept(parser, "case default")) {
        node->kind = SYNTAX_CASE;
        parse_until(parser, node, PART_VALUE, ":");
    } else if (accept(parser, "return")) {
        node->kind = SYNTAX_RETURN;
        parse_until(parser, node, PART_VALUE, ";");
    } else if (accept(parser, "break continue goto")) {
        node->kind = SYNTAX_JUMP;
        if (equal(opener, "goto")) {
            advance(parser);
        }
        expect(parser, ";");
    } else {
        return false;
    }
    return true;
}

static Syntax *parse_other_statement(Parser *parser, Syntax *node) {
    const Token *opener = peek(parser, 0);
    if (starts_type(parser, 0)) {
        node = parse_declaration(parser);
        parser->has_failed |= node->kind == SYNTAX_FUNCTION; /* one inside another */
    } else if (opener->kind == TOKEN_MARK) {
        node->kind = SYNTAX_MARK;
        advance(parser);
    } else if (opener->kind == TOKEN_WORD && equal(peek(parser, 1)->text, ":")) {
        node->kind = SYNTAX_LABEL;
        advance(parser);
        advance(parser);
    } else if (accept(parser, ";")) {
        node->kind = SYNTAX_EMPTY;
    } else {
        parse_until(parser, node, PART_VALUE, ";");
    }
    return node;
}

static Syntax *parse_statement(Parser *parser) {
    descend(parser);
    Syntax *node = begin_node(parser, SYNTAX_EXPRESSION_STATEMENT);
    if (!parse_keyword_statement(parser, node)) {
        node = parse_other_statement(parser, node);
    }
    parser->depth--;
    return end_node(parser, node);
}

/* The whole file */

/* Records `#define NAME 9`. Any other macro stays an unknown name. */
static void read_directive(Parser *parser, const Token *directive) {
    Outline macro = outline_of_macro(parser->code->outline, directive);
    Name constant = {NAME_CONSTANT, .place = {parser->code->file, directive->line}};
    if (macro.token_count == 3 && constant_value(macro.tokens[2].text, &constant.value)) {
        constant.text = macro.tokens[1].text;
        constant.shape.base = macro.tokens[2].kind == TOKEN_CHARACTER ? BASE_CHAR : BASE_INT;
        constant.has_value = true;
        declare(parser, constant);
    }
}

/* Goes past a declaration or a function that could not be parsed. */
static void skip_item(Parser *parser, size_t first) {
    parser->at = first;
    parser->has_failed = false;
    parser->limit = SIZE_MAX;
    while (!parser->has_failed && !accept(parser, ";")) {
        bool is_body = sees(parser, "{") && parser->at > first &&
                       equal(parser->code->tokens[parser->at - 1].text, ")");
        skip_brackets(parser);
        if (is_body) {
            return;
        }
    }
}

static void parse_item(Parser *parser) {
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
        LIST_ADD(parser->code->top_level, item);
    }
}

Code *code_parse(const SourceFile *file, const Outline *outline, const Code *before) {
    Code *code = code_of_tokens(file, outline);
    Parser parser = {.code = code};
    for (size_t i = 0; before != NULL && i < before->names.count; i++) {
        if (before->names.items[i]->scope == NULL) {
            declare(&parser, *before->names.items[i]);
        }
    }
    for (size_t i = 0; i < outline->token_count && code->names.count < MOST_NAMES; i++) {
        if (outline->tokens[i].kind == TOKEN_DIRECTIVE) {
            read_directive(&parser, &outline->tokens[i]);
        }
    }
    while (peek(&parser, 0)->kind != TOKEN_END && code->names.count < MOST_NAMES &&
           parser.at < MOST_TOKENS) {
        parse_item(&parser);
    }
    FOR_EACH (Name *name, code->names) {
        name->is_table = is_only_read(code, name);
    }
    return code;
}
