/* Edits for what is written as in Python. */
#include "diagnose/repair/tables.h"

#define COUNTED_LOOP "C has no range. Write the loop as "
#define FOR_IN                                                                                     \
    "C has no loop over the elements of an array. Count with an index, as in for (int i = 0; i < " \
    "length; i++), and use "
#define BLOCKS                                                                                     \
    "In C the condition goes in brackets, with no colon after it, and the lines that it "          \
    "governs go in braces: "
#define STRUCT_RESULT                                                                              \
    "C has no tuples. To return a struct, put its type in brackets and its values in braces: "

static const RepairEdit EDITS[] = {
    /* Loops. A colon after one is left for a later edit. */
    {"python-for", "for $name in range ( $any , $any , - $any )",
     "for (int $1 = $2; $1 > $3; $1 -= $4)", COUNTED_LOOP "for (int $1 = $2; $1 > $3; $1 -= $4).",
     "for i in range(8, -1, -1) { n++; }", .certainty = CERTAIN},
    {"python-for", "for $name in range ( $any , $any , $any )",
     "for (int $1 = $2; $1 < $3; $1 += $4)", COUNTED_LOOP "for (int $1 = $2; $1 < $3; $1 += $4).",
     "for i in range(0, 9, 3) { n++; }", .certainty = CERTAIN},
    {"python-for", "for $name in range ( $any , $any )", "for (int $1 = $2; $1 < $3; $1++)",
     COUNTED_LOOP "for (int $1 = $2; $1 < $3; $1++).", "for i in range(1, 9) { n++; }",
     .certainty = CERTAIN},
    {"python-for", "for $name in range ( $any )", "for (int $1 = 0; $1 < $2; $1++)",
     COUNTED_LOOP "for (int $1 = 0; $1 < $2; $1++).", "for i in range(9):\n    n++;",
     .certainty = CERTAIN},
    {"python-for", "for ( $any in range ( $any ) )", "for (;;)",
     "C has no range. A counting loop is written as for (int i = 0; i < 9; i++).",
     "for (int i in range(9)) { n++; }", .certainty = CERTAIN_AND_LAST},
    {"python-for", "for $any in range ( $any )", "for (;;)",
     "C has no range. A counting loop is written as for (int i = 0; i < 9; i++).",
     "for int i in range(9) { n++; }", .certainty = CERTAIN_AND_LAST},
    {"for-each", "for $any in $value", "for (;;)", FOR_IN "the element at that index.",
     "for c in text { n++; }", .certainty = CERTAIN_AND_LAST},
    {"for-each", "$[for|foreach] ( $any $[in|of] $any )", "for (;;)",
     FOR_IN "the element at that index.", "for (char c in text) { n++; }",
     .certainty = CERTAIN_AND_LAST},

    /* Blocks */
    {"elif", "$[elif|elsif|elseif|Elif|ElseIf]", "else if", "C writes else if, and not $1.",
     "if (n) { n = 1; } elif (text) { n = 2; }", .certainty = CERTAIN},
    {"python-colon", "$[if|while|for|switch] ( $any ) :", "$1 ($2)",
     "C has no colon after the ). The lines that the $1 governs go in braces: $1 (...) { ... }.",
     "if (n > 0):\n    n = 1;", .certainty = CERTAIN},
    {"python-colon", "for ( $any ; $any ; $any ) :", "for ($1; $2; $3)",
     "C has no colon after the ). The lines that the loop repeats go in braces: for (...) { ... "
     "}.",
     "for (n = 0; n < 9; n++):\n    text[n] = 0;", .certainty = CERTAIN},
    {"python-colon", "$[if|while] $any : $eol", "$1 ($2)", BLOCKS "$1 (...) { ... }.",
     "if n > 0:\n    n = 1;", .certainty = CERTAIN},
    {"python-colon", "$[if|while] $any : $[return|break|continue|{]", "$1 ($2) $3",
     BLOCKS "$1 (...) { ... }.", "if n > 0: return 1;", .certainty = CERTAIN},
    {"python-colon", "else :", "else",
     "C has no colon after else. The lines that it governs go in braces: else { ... }.",
     "if (n) { n = 1; } else:\n    n = 2;", .certainty = CERTAIN},
    {"python-pass", "$start pass", ";", "C has no pass. Leave the braces empty.",
     "if (n) { pass; }", .certainty = CERTAIN, .when = UNKNOWN_TYPE},
    {"python-def", "$start def $name $line", "",
     "C has no def. A function starts with its result type, and each parameter has a type too: int "
     "$1(int n) { ... }.",
     "def power(n):\n    return 1\nint sample(void) { return 0; }", .certainty = CERTAIN_AND_LAST},
    {"python-import", "$start $[import|from] $name $any $eol", "",
     "C has no import. A library is named at the top of the file, as in #include <math.h>.",
     "from math import pow\nint sample(void) { return 0; }", .certainty = CERTAIN_AND_LAST},
    {"python-import", "$start import $line", "",
     "C has no import. A library is named at the top of the file, as in #include <math.h>.",
     "import math\nint sample(void) { return 0; }", .certainty = CERTAIN},

    /* Operators */
    {"python-in", "$value not in $value", "0",
     "C has no \"in\". Compare the elements one by one, in a loop or joined with &&.",
     "return 'x' not in text;", .certainty = CERTAIN},
    {"python-in", "$value in $value", "0",
     "C has no \"in\". Compare the elements one by one, in a loop or joined with ||.",
     "return 'x' in text;", .certainty = CERTAIN},
    {"python-in", "$value in [ $any ]", "0",
     "C has no \"in\". Compare $1 with each value, and join the comparisons with ||.",
     "return n in [1, 2];", .certainty = CERTAIN},
    {"word-operator", "is not", "!=", "C writes != for \"is not\".", "return n is not 0;",
     .certainty = CERTAIN},
    {"word-operator", "$value is", "$1 ==", "C writes == for \"is\".", "return n is 0;",
     .certainty = CERTAIN, .when = "expected"},
    {"word-operator", "$[and|AND|And]", "&&", "C writes && for \"$1\".",
     "return n == 1 and text[0] == 2;", .certainty = CERTAIN},
    {"word-operator", "$[or|OR|Or]", "||", "C writes || for \"$1\".",
     "return n == 1 or text[0] == 2;", .certainty = CERTAIN},
    {"word-operator", "$[not|NOT|Not]", "!",
     "C writes ! for \"$1\". To turn a whole comparison round, put it in brackets: !(a == b).",
     "return not n;", .certainty = CERTAIN},
    {"word-operator", "$value $[mod|MOD]", "$1 %", "C writes % for the remainder.",
     "return n mod 3;", .certainty = CERTAIN, .when = "expected"},
    {"power-operator", "$value * * $value", "$1 * $2",
     "C has no ** for powers. Multiply in a loop, or use pow from <math.h>.", "return 3 ** n;",
     .certainty = CERTAIN, .when = "unary '*'|indirection requires|invalid operands"},
    {"power-operator",
     "* *=", "*=", "C has no ** for powers. Multiply in a loop, or use pow from <math.h>.",
     "n **= 2;", .certainty = CERTAIN},
    {"python-conditional", "$[=|return] $any if $any else", "$1 ($3) ? ($2) :",
     "C writes this choice as condition ? value : other value, or with an if statement.",
     "return 1 if n > 0 else 2;", .certainty = GUESS},

    /* Values */
    {"capital-truth", "$[True|TRUE]", "1",
     "C writes true in small letters. It needs #include <stdbool.h>.", "return True;",
     .certainty = CERTAIN, .when = UNDECLARED},
    {"capital-truth", "$[False|FALSE]", "0",
     "C writes false in small letters. It needs #include <stdbool.h>.", "return False;",
     .certainty = CERTAIN, .when = UNDECLARED},
    {"foreign-null", "$[None|null|Null|nil|nullptr]", "0",
     "C has no $1. A pointer to nothing is NULL, and the character that ends a string is '\\0'. A "
     "number or a character always has some value.",
     "text = None;", .certainty = CERTAIN, .when = UNDECLARED},
    {"python-cast", "$[int|char|float|double|long|short|bool] ( $any )", "(($1)($2))",
     "In C the type goes in the brackets: ($1)value. That does not turn a digit character into "
     "its number or back: for that, subtract or add '0'.",
     "n = int(text[0]);", .certainty = CERTAIN, .when = "expected expression"},
    {"python-list", "] = [ $any ] ;", "] = {0};",
     "The values of an array go in braces, as in int a[3] = {1, 2, 3};",
     "int own[3] = [1, 2, 3]; return own[0];", .certainty = CERTAIN},
    {"python-list", "$[=|return] [ $line", "$1 0;",
     "C has no lists in [ ]. An array is declared with its type and size, and its values go in "
     "braces: int a[3] = {1, 2, 3};",
     "int own = [1, 2, 3];", .certainty = CERTAIN_AND_LAST},
    {"python-slice", "[ $any : $any ]", "[0]",
     "C has no slices. Take the elements one by one, in a loop.", "return text[0:3] == 0;",
     .certainty = CERTAIN_AND_LAST, .when = "expected ']'"},
    {"python-slice", "[ : $any ]", "[0]",
     "C has no slices. Take the elements one by one, in a loop.", "return text[:3] == 0;",
     .certainty = CERTAIN_AND_LAST},
    {"python-slice", "[ $any : ]", "[0]",
     "C has no slices. Take the elements one by one, in a loop.", "return text[3:] == 0;",
     .certainty = CERTAIN_AND_LAST},
    {"comma-index", "$name [ $any , $any ]", "$1[$2][$3]",
     "C takes each index in brackets of its own: $1[$2][$3].", "grid[0, n] = 'x';",
     .certainty = GUESS},
    {"tuple-result", "return ( $any , $any ) ;", "return ({result}){$1, $2};",
     STRUCT_RESULT "return ({result}){$1, $2};", "struct point sample(int n) { return (n, 1); }",
     .certainty = CERTAIN, .when = WRONG_RESULT},
    {"tuple-result", "return $any , $any ;", "return ({result}){$1, $2};",
     STRUCT_RESULT "return ({result}){$1, $2};", "struct point sample(int n) { return n, 1; }",
     .certainty = CERTAIN, .when = WRONG_RESULT},
};

const RepairEdits PYTHON_EDITS = {EDITS, COUNT_OF(EDITS)};
