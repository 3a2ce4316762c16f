/* Edits for what is written as in Java, C++ or JavaScript. */
#include "diagnose/repair/tables.h"

#define PRINTF "C prints with printf, from <stdio.h>, as in printf(\"%d\\n\", n);"

static const RepairEdit EDITS[] = {
    /* Declarations */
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

    /* Statements */
    {"for-each", "for ( $type $name : $any )", "for ($1 $2 = 0;;)",
     "C has no loop over the elements of an array. Count with an index, as in for (int i = 0; i < "
     "length; i++), and use $3[i].",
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

    /* Methods */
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

    /* Operators */
    {"triple-equals", "== =", "==", "C compares with two equals signs: ==.", "return n === 1;",
     .certainty = CERTAIN},
    {"triple-equals", "!= =", "!=", "C writes != for \"not equal\".", "return n !== 1;",
     .certainty = CERTAIN},
    {"foreign-operator", "< >", "!=", "C writes != for \"not equal\".", "return n <> 1;",
     .certainty = CERTAIN},
    {"foreign-operator", ": =", "=", "C stores a value with a plain =.", "n := 1;",
     .certainty = CERTAIN},
};

const RepairEdits JAVA_EDITS = {EDITS, COUNT_OF(EDITS)};
