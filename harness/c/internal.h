/* What the files of c/ share. */
#pragma once

#include "c/c.h"

/* tokens.c */
Outline outline_of_tokens(const char *text, size_t size); /* it has no definitions */
int bracket_step(const Token *token); /* 1 if it opens any kind of bracket, -1 if it closes one */
Code *code_of_tokens(const SourceFile *file, const Outline *outline); /* it has no tree or names */

/* shapes.c */
Shape shape_of(const Syntax *node);                   /* its children must have theirs */
Shape shape_with_word(Shape shape, const char *word); /* one more word of a basic type */

/* syntax.c: works out Name.is_table, once the whole file has been parsed. */
bool is_only_read(const Code *code, const Name *variable);
