/* What the three parts of the parser share. It is a recursive descent. At the first thing that it
 * does not expect it sets `has_failed`, and from then on sees only the end of the file, so every
 * loop ends and no function has to check for failure. */
#pragma once

#include "c/syntax.h"

typedef struct {
    Code *code;
    size_t at;    /* the next lexeme */
    size_t limit; /* the parser fails on reaching this lexeme */
    int depth;    /* of recursion */
    bool has_failed;
    Syntax *scope;  /* the innermost block, loop or function, or NULL */
    Name **visible; /* the names in scope, the innermost last */
    size_t visible_count;
} Parser;

/* parser.c */
const Lexeme *parser_peek(const Parser *parser, size_t ahead);
bool parser_sees(const Parser *parser, const char *text);
void parser_advance(Parser *parser);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);
void skip_brackets(Parser *parser); /* from an opening bracket to past its partner */

/* Brackets a recursive call, and fails if the nesting is too deep. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

/* A node that starts at the next lexeme, and is ended after the last one read. */
Syntax *begin_node(Parser *parser, SyntaxKind kind);
Syntax *end_node(Parser *parser, Syntax *node);
void add_child(Syntax *parent, Part part, Syntax *child);

Name *parser_declare(Parser *parser, Name name);
const Name *parser_look_up(const Parser *parser, const char *text); /* or NULL */

/* parse_expressions.c */
Syntax *parse_expression(Parser *parser);
Syntax *parse_assignment(Parser *parser); /* an expression that a comma ends */
Syntax *parse_initialiser(Parser *parser);

/* parse_declarations.c */
bool starts_type(const Parser *parser, size_t ahead);
Shape parse_type_name(Parser *parser);

/* A declaration with its semicolon, or the head of a function, as a SYNTAX_FUNCTION whose
 * parameters are left in scope. */
Syntax *parse_declaration(Parser *parser);
