/* What the files of c/ share. */
#pragma once

#include "c/c.h"

/* tokens.c: an outline that has its tokens, and no definitions. */
Outline outline_of_tokens(const char *text, size_t size);

/* syntax.c: works out Name.is_table, once the whole file has been parsed. */
bool is_only_read(const Code *code, const Name *variable);

/* The parser is a recursive descent. At the first thing that it does not expect it sets
 * `has_failed`, and from then on sees only the end of the file, so every loop ends and no function
 * has to check for failure. */
typedef struct {
    Code *code;
    size_t at;    /* the next token */
    size_t limit; /* the parser fails on reaching this token */
    int depth;    /* of recursion */
    bool has_failed;
    Syntax *scope;        /* the innermost block, loop or function, or NULL */
    LIST(Name *) visible; /* the names in scope, the innermost last */
} Parser;

/* parse.c */
const Token *parser_peek(const Parser *parser, size_t ahead);
bool parser_sees(const Parser *parser, const char *text);
void parser_advance(Parser *parser);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);
void skip_brackets(Parser *parser); /* from an opening bracket to past its partner */

/* Brackets a recursive call, and fails if the nesting is too deep. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

/* A node that starts at the next token, and is ended after the last one read. */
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
