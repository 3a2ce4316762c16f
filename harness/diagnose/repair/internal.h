/* What the tables of edits and their finders share. candidates.c defines the functions. */
#pragma once

#include "diagnose/repair/repair.h"

extern const RepairEdits CHARACTER_EDITS, FOREIGN_EDITS, GRAMMAR_EDITS, NAME_EDITS, BRACE_EDITS,
    PUNCTUATION_EDITS;

/* Words of errors that several edits ask for, as gcc and clang write them. */
#define UNDECLARED "undeclared"
#define UNKNOWN_TYPE "unknown type name|undeclared|must use 'struct'"
#define NOT_A_STRUCT "request for member|member reference base type"
#define WRONG_RESULT "when returning|with incompatible result type"
#define INCOMPLETE "incomplete|storage size|undefined type"
#define SYNTAX_ERROR "expected|stray|extraneous"

/* Adds a candidate that is marked at its start, and returns it for the finder to fill in further.
 */
RepairCandidate *propose(ErrorSite *site, size_t start, size_t end, const char *replacement);
RepairCandidate *propose_for_token(ErrorSite *site, size_t index, const char *replacement);
RepairCandidate *propose_after_token(ErrorSite *site, size_t index, const char *addition);

bool matches_at(const Outline *outline, size_t index, const char *pattern);
bool starts_its_line(const Outline *outline, size_t index);
bool ends_its_line(const Outline *outline, size_t index);

/* How far the line of that token is indented, in columns. */
int indentation_at(const Outline *outline, size_t index);

/* The offsets of the start of the line that holds an offset, and of its newline. */
size_t line_start(const Outline *outline, size_t offset);
size_t line_end(const Outline *outline, size_t offset);

/* The number of a token's line, as text. */
const char *line_number_of(const Outline *outline, size_t index);
