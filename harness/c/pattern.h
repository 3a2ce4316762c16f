/* Patterns over tokens, so that a beginner's mistake can be written down as data.
 *
 * A pattern is a list of items with spaces between them, such as "for $name in range ( $any )". An
 * item is a word or an operator that must stand there, or one of these wildcards:
 *
 *   $[a|b]      one of those words or operators
 *   $name       a name that is no keyword
 *   $type       a basic type, such as "unsigned short"
 *   $number     $char 'x'     $string "text"
 *   $letter     a string of one character: "x"
 *   $quoted     several characters in single quotes: 'text'
 *   $value      a name, literal or bracket, with the [], () and . that follow it
 *   $element    a value that ends in ]
 *   $any        as few tokens as possible, with brackets paired and no ; { or } outside them
 *   $line       the rest of the line
 *   $logic      && or ||
 *   $order      <, <=, > or >=
 *   $function   the name of a function of this file, with no ( after it
 *   $array      a parameter that the function around it declares with []
 *   $1          the same tokens as the first wildcard matched
 *
 * These test a position, and match no token:
 *
 *   $start      a statement may start here
 *   $always     a statement starts here, and no if, else or loop governs it alone
 *   $more       another statement of the same block follows, and has no label
 *   $eol        the line ends here
 */
#pragma once

#include "c/pattern_items.h"

enum { MOST_CAPTURES = 9 };

/* The tokens from `first` up to, and not including, `end`. */
typedef struct {
    size_t first;
    size_t end;
} TokenRange;

typedef struct {
    TokenRange whole;
    TokenRange captures[MOST_CAPTURES]; /* one for each wildcard that matches tokens */
    size_t capture_count;
} Match;

/* Whether the pattern matches from the token at that index on. */
bool pattern_match(const Outline *outline, size_t index, const char *pattern, Match *match);

/* The first match that starts on that line. */
bool pattern_find_on_line(const Outline *outline, int line, const char *pattern, Match *match);

/* The template, with $1 to $9 replaced by what the wildcards matched, $0 by the whole match, and @1
 * to @9 by what stands between a literal's quotes. The result is one line. */
char *pattern_fill(const Outline *outline, const Match *match, const char *template);
