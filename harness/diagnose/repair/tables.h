/* The tables of edits, in the order in which they are tried. What is plainly not C comes first,
 * because a semicolon or a bracket can make almost anything compile, for the wrong reason. */
#pragma once

#include "diagnose/repair/edit.h"

extern const RepairEdits CHARACTER_EDITS; /* characters.c: quotes, comments and pasted characters */
extern const RepairEdits PYTHON_EDITS;    /* python.c */
extern const RepairEdits JAVA_EDITS;      /* java.c: Java, C++ and JavaScript */
extern const RepairEdits GRAMMAR_EDITS;   /* grammar.c: C's statements, calls and structs */
extern const RepairEdits SCOPE_EDITS;     /* scope.c: variables that are declared elsewhere */
extern const RepairEdits NAME_EDITS;      /* names.c: names that are mistyped or not declared */
extern const RepairEdits BRACE_EDITS;     /* braces.c */
extern const RepairEdits PUNCTUATION_EDITS; /* punctuation.c: brackets, semicolons and commas */

/* It ends in NULL. */
static const RepairEdits *const EDIT_TABLES[] = {&CHARACTER_EDITS, &PYTHON_EDITS,      &JAVA_EDITS,
                                                 &GRAMMAR_EDITS,   &SCOPE_EDITS,       &NAME_EDITS,
                                                 &BRACE_EDITS,     &PUNCTUATION_EDITS, NULL};
