/* Edits for what is written as in Python, Java, C++ or JavaScript. */
#include "diagnose/repair/internal.h"

#define COUNTED_LOOP "C has no range. Write the loop as "
#define NO_RANGE "C has no range. A counting loop is written as for (int i = 0; i < 9; i++)."
#define FOR_IN                                                                                     \
    "C has no loop over the elements of an array. Count with an index, as in for (int i = 0; i < " \
    "length; i++), and use "
#define BLOCKS                                                                                     \
    "In C the condition goes in brackets, with no colon after it, and the lines that it "          \
    "governs go in braces: "
#define STRUCT_RESULT                                                                              \
    "C has no tuples. To return a struct, put its type in brackets and its values in braces: "
#define NO_SLICES "C has no slices. Take the elements one by one, in a loop."
#define NO_IMPORT                                                                                  \
    "C has no import. A library is named at the top of the file, as in #include <math.h>."
#define NO_POWER "C has no ** for powers. Multiply in a loop, or use pow from <math.h>."
#define PRINTF "C prints with printf, from <stdio.h>, as in printf(\"%d\\n\", n);"

static const RepairEdit EDITS[] = {
    /* Python's loops. A colon after one is left for a later edit. */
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
    {"python-for", "for ( $any in range ( $any ) )", "for (;;)", NO_RANGE,
     "for (int i in range(9)) { n++; }", .certainty = CERTAIN_AND_LAST},
    {"python-for", "for $any in range ( $any )", "for (;;)", NO_RANGE,
     "for int i in range(9) { n++; }", .certainty = CERTAIN_AND_LAST},
    {"for-each", "for $any in $value", "for (;;)", FOR_IN "the element at that index.",
     "for c in text { n++; }", .certainty = CERTAIN_AND_LAST},
    {"for-each", "$[for|foreach] ( $any $[in|of] $any )", "for (;;)",
     FOR_IN "the element at that index.", "for (char c in text) { n++; }",
     .certainty = CERTAIN_AND_LAST},

    /* Python's blocks */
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
    {"python-import", "$start $[import|from] $name $any $eol", "", NO_IMPORT,
     "from math import pow\nint sample(void) { return 0; }", .certainty = CERTAIN_AND_LAST},
    {"python-import", "$start import $line", "", NO_IMPORT,
     "import math\nint sample(void) { return 0; }", .certainty = CERTAIN},

    /* Python's operators */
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
    {"power-operator", "$value * * $value", "$1 * $2", NO_POWER, "return 3 ** n;",
     .certainty = CERTAIN, .when = "unary '*'|indirection requires|invalid operands"},
    {"power-operator", "* *=", "*=", NO_POWER, "n **= 2;", .certainty = CERTAIN},
    {"python-conditional", "$[=|return] $any if $any else", "$1 ($3) ? ($2) :",
     "C writes this choice as condition ? value : other value, or with an if statement.",
     "return 1 if n > 0 else 2;", .certainty = GUESS},

    /* Python's values */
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
    {"python-slice", "[ $any : $any ]", "[0]", NO_SLICES, "return text[0:3] == 0;",
     .certainty = CERTAIN_AND_LAST, .when = "expected ']'"},
    {"python-slice", "[ : $any ]", "[0]", NO_SLICES, "return text[:3] == 0;",
     .certainty = CERTAIN_AND_LAST},
    {"python-slice", "[ $any : ]", "[0]", NO_SLICES, "return text[3:] == 0;",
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

    /* Declarations as in Java, C++ or JavaScript */
    {"access-word", "$start $[public|private|protected]", "", "C has no \"$1\". Leave it out.",
     "public int sample(void) { return 0; }", .certainty = CERTAIN},
    {"final", "final $type", "const $1", "C writes const for \"final\".",
     "final int size = 9; return size;", .certainty = CERTAIN},
    {"foreign-type", "$[boolean|Boolean|Bool|BOOL] $name", "_Bool $2",
     "C calls this type bool. It needs #include <stdbool.h>.", "boolean won = 0; return won;",
     .certainty = CERTAIN, .when = UNKNOWN_TYPE},
    {"foreign-type", "$[string|String|str] $name", "char *$2",
     "C has no type $1. A string is an array of char that ends in '\\0', as in char $2[10].",
     "String name = \"x\"; return name[0];", .certainty = CERTAIN, .when = UNKNOWN_TYPE},
    {"foreign-type", "$[var|let|Integer|integer] $name", "int $2",
     "C has no \"$1\". A variable is declared with its type, as in int $2.",
     "let count = 0; return count;", .certainty = CERTAIN, .when = UNKNOWN_TYPE},
    {"brackets-after-type", "$type [ ] [ ] $name", "$1 $2[][9]",
     "In C the [ ] go after the name, and hold the sizes, as in $1 $2[3][3].",
     "int[][] own = {{1}}; return own[0][0];", .certainty = CERTAIN_AND_LAST},
    {"brackets-after-type", "$type [ ] $name", "$1 $2[]",
     "In C the [ ] go after the name, and hold the size, as in $1 $2[9].",
     "int[] own = {1, 2}; return own[0];", .certainty = CERTAIN_AND_LAST},
    {"brackets-after-type", "$type [ $any ] $name", "$1 $3[$2]",
     "In C the [ ] go after the name: $1 $3[$2].", "char[10] own; own[0] = 0; return own[0];",
     .certainty = CERTAIN},
    {"new", "new $type [ $any ]", "{0}",
     "C has no new. Declare the array with its size, as in $1 name[$2]; or get memory from malloc.",
     "int own[] = new int[9]; return own[0];", .certainty = CERTAIN_AND_LAST},
    {"new", "new $name $any ;", "0;",
     "C has no new. A struct is declared like any variable, and a value of one is written ($1){ "
     "... }. Memory that must outlast the function comes from malloc.",
     "pointer = new point();", .certainty = CERTAIN_AND_LAST},
    {"new", "new $name ;", "0;",
     "C has no new. Memory that must outlast the function comes from malloc, as in "
     "malloc(sizeof($1)).",
     "pointer = new point;", .certainty = CERTAIN_AND_LAST},
    {"delete", "$start $[delete|del] $value ;", ";",
     "C has no $1. Memory from malloc is given back with free($2);", "delete pointer;",
     .certainty = CERTAIN},
    {"reference-parameter", "$type & $name", "$1 *$2",
     "C has no references. Take a pointer, $1 *$2, and pass the variable's address with &.",
     "int sample(int &n) { return 0; }", .certainty = CERTAIN_AND_LAST},
    {"namespace", "using namespace $name ;", "", "That line is C++. Leave it out.",
     "using namespace std;\nint sample(void) { return 0; }", .certainty = CERTAIN},

    /* Statements as in Java, C++ or JavaScript */
    {"for-each", "for ( $type $name : $any )", "for ($1 $2 = 0;;)", FOR_IN "$3[i].",
     "for (char c : text) { n += c; }", .certainty = CERTAIN},
    {"foreign-print", "$[System|console|Console] . $any ;", ";", PRINTF, "System.out.println(n);",
     .certainty = CERTAIN, .when = UNDECLARED},
    {"foreign-print", "$[cout|cerr] << $any ;", ";", PRINTF, "cout << n;", .certainty = CERTAIN},
    {"foreign-print", "std : : cout $any ;", ";", PRINTF, "std::cout << n;", .certainty = CERTAIN},
    {"exceptions", "$start $[try|throw|raise|catch] $line", "",
     "C has no exceptions, and so no $1. Test for the problem with an if, and return a value that "
     "stands for it.",
     "throw n;", .certainty = CERTAIN_AND_LAST, .when = UNKNOWN_TYPE},
    {"then", ") then", ")", "C has no \"then\". The lines that the if governs go in braces.",
     "if (n) then n = 1;", .certainty = CERTAIN},

    /* Methods as in Java, C++ or JavaScript */
    {"length-member", "$name . $[length|size|len|Length] ( )", "0",
     "In C an array does not know its length, and has no .$2(). Use the length that you know, or "
     "strlen($1) for a string.",
     "return text.length();", .certainty = CERTAIN, .when = NOT_A_STRUCT},
    {"length-member", "$any . $[length|size|len|Length]", "$1[0]",
     "In C an array does not know its length, and has no .$2. Use the length that you know, or "
     "strlen for a string.",
     "return text.length;", .certainty = CERTAIN, .when = NOT_A_STRUCT},
    {"method", ". $[charAt|get|at] ( $any )", "[$2]",
     "A string is an array of char and has no methods. Take a character with [$2].",
     "return text.charAt(n);", .certainty = CERTAIN, .when = NOT_A_STRUCT},
    {"method", ". $[equals|compareTo] ( $any )", "",
     "C has no methods. Characters and numbers are compared with ==, and strings with strcmp(a, b) "
     "== 0, from <string.h>.",
     "return text.equals(\"x\") != 0;", .certainty = CERTAIN, .when = NOT_A_STRUCT},
    {"method", ". $[append|add|push|push_back|concat] ( $any )", "",
     "A C array has a fixed size and no methods. Store into the next free element with [ ], and "
     "keep count of it yourself.",
     "text.append('x');", .certainty = CERTAIN, .when = NOT_A_STRUCT},
    {"library-prefix", "$[Math|math] . $name", "$2",
     "C's library functions have no $1. before their names. Those for maths, such as pow and sqrt, "
     "need #include <math.h>.",
     "return Math.abs(n);", .certainty = CERTAIN, .when = UNDECLARED},
    {"library-prefix", "$[Character|Integer|String|Arrays|random|Random] . $name", "$2",
     "C has no $1.$2. Its own library has plain functions, such as isdigit, strlen and rand. The "
     "value of a digit character c is c - '0'.",
     "return Character.getNumericValue(text[0]);", .certainty = CERTAIN, .when = UNDECLARED},
    {"self", "$[self|this] . $name", "0", "C has no $1. Use the function's parameters by name.",
     "return self.n;", .certainty = CERTAIN_AND_LAST, .when = UNDECLARED},

    /* Operators as in Java, C++ or JavaScript */
    {"triple-equals", "== =", "==", "C compares with two equals signs: ==.", "return n === 1;",
     .certainty = CERTAIN},
    {"triple-equals", "!= =", "!=", "C writes != for \"not equal\".", "return n !== 1;",
     .certainty = CERTAIN},
    {"foreign-operator", "< >", "!=", "C writes != for \"not equal\".", "return n <> 1;",
     .certainty = CERTAIN},
    {"foreign-operator", ": =", "=", "C stores a value with a plain =.", "n := 1;",
     .certainty = CERTAIN},
};

const RepairEdits FOREIGN_EDITS = {EDITS, COUNT_OF(EDITS)};
