#include "c/parser.h"

enum { DEEPEST_NESTING = 200 };

const Lexeme *parser_peek(const Parser *parser, size_t ahead) {
    size_t last = parser->code->lexeme_count - 1;
    if (parser->has_failed || parser->at + ahead > last) {
        return &parser->code->lexemes[last];
    }
    return &parser->code->lexemes[parser->at + ahead];
}

bool parser_sees(const Parser *parser, const char *text) {
    return equal(parser_peek(parser, 0)->text, text);
}

void parser_advance(Parser *parser) {
    if (parser_peek(parser, 0)->kind == LEXEME_END || parser->at >= parser->limit) {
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
        parser->visible = reallocate(parser->visible, (parser->visible_count + 1) * sizeof(Name *));
        parser->visible[parser->visible_count] = kept;
        parser->visible_count++;
    }
    return kept;
}

const Name *parser_look_up(const Parser *parser, const char *text) {
    for (size_t i = parser->visible_count; i-- > 0;) {
        if (equal(parser->visible[i]->text, text)) {
            return parser->visible[i];
        }
    }
    return NULL;
}
