/* What the compiler's errors mean, for when no repair has found the cause. A narrower record stands
 * before a wider one, since the first that applies is used. */
#include "explain/explain.h"

#define DEFINED_TWICE "redefinition|redeclar|conflicting types|follows non-static"
#define WRONG_TYPE                                                                                 \
    "incompatible types|incompatible type|incompatible result type|invalid initializer"
#define NO_FILE "No such file|file not found"

static const Meaning ERRORS[] = {
    /* Files */
    {"Permission denied", NULL,
     "Only the submission's own files and the standard headers can be included.",
     "#include \"/proc/self/status\"\nint sample(void) { return 0; }"},
    {NO_FILE, NULL,
     "The included file is not in the submission, and is not a standard C header. Those end in .h, "
     "as in <stdio.h>.",
     "#include <iostream>\nint sample(void) { return 0; }"},
    {"#include expects|#include' expects|expected \"FILENAME\"", NULL,
     "The file's name goes in brackets or quotes: #include <stdio.h>, or #include \"own.h\".",
     "#include stdio.h\nint sample(void) { return 0; }"},

    /* Names */
    {"undeclared", NULL,
     "Nothing called {0} is declared at this point. A name must be spelt exactly as in its "
     "declaration, which must come above it, in the same braces or outside all functions.",
     "return elsewhere + 1;"},
    {"unknown type name", NULL, "The compiler knows no type called {0} at this point.",
     "int sample(Whatever own) { return 0; }"},
    {DEFINED_TWICE, "typedef",
     "This type is already defined, at {earlier}. A type may be defined only once, so remove this "
     "copy.",
     "typedef struct { int first; } Pair;\nint sample(void) { return 0; }"},
    {DEFINED_TWICE, "} $name ;",
     "The type $1 is already defined, at {earlier}. A type may be defined only once, so remove "
     "this copy.",
     "typedef struct {\n    int first;\n} Pair;\nint sample(void) { return 0; }"},
    {"redefinition", "$name ( $any ) {",
     "{0} is defined twice: here, and at {earlier}. Keep one. If the other is the stub, delete the "
     "stub.",
     "int sample(int n) { return 0; }\nint sample(int n) { return n; }"},
    {DEFINED_TWICE, "$type $name $[=|;|,|[]",
     "The name {0} is already taken, at {earlier}, and writing a type before it declares it again. "
     "To use the one that is there, leave the type out. For a new variable, choose another name.",
     "int own = 0;\nint own = 1;\nreturn own;"},
    {DEFINED_TWICE, NULL,
     "{0} is already declared at {earlier}, and this does not agree with that. Make the two the "
     "same, or rename one.",
     "int sample(int n);\nchar sample(int n) { return 0; }"},
    {"called object '", NULL,
     "{0} is a variable here, so it cannot be called. A variable hides any function of the same "
     "name, so one of the two needs another name.",
     "/* gcc */ int helper = helper(grid); return helper;"},
    {"called object", NULL,
     "The name before the ( is not a function, so it cannot be called. A variable hides any "
     "function of the same name.",
     "/* clang */ int helper = helper(grid); return helper;"},
    {"no member named", NULL,
     "The struct has no member of that name. Its members are listed where it is defined.",
     "return point.height;"},

    /* Functions */
    {"too few arguments", NULL, "The call has too few arguments. The function is {head}.",
     "return helper();"},
    {"too many arguments", NULL, "The call has too many arguments. The function is {head}.",
     "return helper(grid, n);"},
    {"too few arguments|too many arguments", NULL,
     "The call does not have one argument for each of the function's parameters.",
     "return strlen(text, n);"},
    {"void value not ignored|invalid use of void|incompatible type 'void'|'void' from a function",
     NULL,
     "This uses the result of a void function, which has none. Call it as a statement of its own. "
     "It gives its answer by writing into an array or pointer that it is passed.",
     "n = free(text);"},
    {"function definition is not allowed|invalid storage class for function", NULL,
     "This function is defined inside another. In C each function stands by itself, after the } "
     "that ends the one before.",
     "static int inner(void) { return 1; }\nreturn inner();"},
    {"incompatible type for argument|to parameter of incompatible type", NULL,
     "{argument} has another type than {callee} takes there. The function is {head}.",
     "return helper(point);"},
    {"when returning|incompatible result type", NULL,
     "The value that is returned has another type than the function's result. A struct is not a "
     "number or a truth value: take one of its members with a dot, or build a whole struct as "
     "(Type){...}.",
     "return point;"},

    /* Arrays, pointers and structs */
    {"assignment to expression with array type|array type '", "= $name ( $any )",
     "An array cannot be given the result of $1 with =. Its elements must be stored one by one, or "
     "by a function that is passed the array.",
     "char own[4]; own = strcpy(own, text);"},
    {"assignment to expression with array type|array type '", "=",
     "An array cannot be given a new value as a whole. Store its elements one by one, with an "
     "index for each dimension, or copy a string into it with strcpy.",
     "char own[4]; own = \"abc\";"},
    {"where scalar is required|expression of scalar type|where arithmetic or pointer|"
     "to unary exclamation|to unary expression",
     NULL,
     "A whole struct is neither true nor false. Test one of its members, by adding a dot and the "
     "member's name.",
     "if (point) { return 1; }"},
    {"invalid operands to binary", "$[==|!=]",
     "The two sides cannot be compared or combined as they are. A struct cannot be compared as a "
     "whole: compare its members one by one.",
     "return point == *pointer;"},
    {"invalid operands to binary", NULL,
     "This operator does not work on these types. It needs numbers, and not whole arrays, strings "
     "or structs; % needs whole numbers.",
     "return 2.5 % n;"},
    {"subscripted value", NULL,
     "The value before the [ is not an array, so it takes no index. An array inside a struct is "
     "reached through its member's name, as in pointer->member[i].",
     "return n[0];"},
    {"array subscript is not an integer", NULL,
     "An index must be a whole number, and this one is not.", "return text[1.5];"},
    {"argument of unary '*'|indirection requires", NULL,
     "A * before a value means \"what it points to\", and this value is not a pointer.",
     "return *n;"},
    {"request for member|member reference base type", NULL,
     "The value before the . or -> is not a struct, so it has no members.", "return n.value;"},
    {"variable-sized object", NULL,
     "An array whose size is a variable cannot be given values where it is declared. Make the size "
     "a number or a #define, or fill the array in a loop.",
     "int own[n] = {1}; return own[0];"},
    {"array size missing|needs an explicit size|incomplete element type", NULL,
     "This array needs its size between the [ ]. Only the first size may be left out, and only in "
     "a parameter or where the values follow.",
     "int own[]; return own[0];"},
    {"must be an initializer list|must be initialized with a brace|array initializer must|"
     "invalid initializer",
     "] =",
     "An array gets its first values from a list in braces or from a string in double quotes, and "
     "not from another array or a single value. To copy, use a loop or strcpy.",
     "char own[10] = text; return own[0];"},
    {"incomplete type|undefined type|storage size of|incomplete definition", NULL,
     "The struct or enum that is used here has no definition above this line.",
     "struct other own; return 0;"},
    {WRONG_TYPE, NULL,
     "The value has another type than what it is stored in. A struct can be stored only in the "
     "same kind of struct, and one of its members is taken with a dot.",
     "n = point;"},
    {"read-only|const-qualified", NULL,
     "This changes something that is const, which may only be read.",
     "const int size = 9; size = 1;"},
    {"lvalue required|not assignable|cannot take the address", NULL,
     "Only a variable, an element or a member can be changed or have its address taken. With =, "
     "that goes on the left, and the new value on the right.",
     "n + 1 = 2.5; 3++;"},

    /* Statements */
    {"not within loop|not within a loop|not in loop", NULL,
     "break and continue work only inside a loop (break in a switch too), and this one is outside. "
     "Without braces, a loop holds only the one statement after it.",
     "if (n) { break; }"},
    {"not within a switch|not in switch", NULL, "This case is outside the braces of any switch.",
     "case 1: return 1;"},
    {"duplicate case", NULL, "Two cases of this switch have the same value.",
     "switch (n) { case 1: case 1: return 1; }"},
    {"does not reduce to an integer constant|not an integer constant expression|"
     "must have integer type",
     "case",
     "A case takes one fixed number or character. For variables, ranges or strings, use if.",
     "switch (n) { case n: return 1; }"},
    {"switch quantity not an integer|expression of integer type", NULL,
     "A switch works only on a whole number or a single character.",
     "switch (text) { default: return 1; }"},
    {"initializer element is not", NULL,
     "A variable that is static, or outside all functions, must start with a fixed value. Work "
     "this one out inside a function.",
     "static int own = n; return own;"},
    {"invalid suffix|invalid digit", NULL,
     "This starts like a number, but is not one. A product needs its *, a name cannot start with a "
     "digit, and a number that starts with 0 is read in base 8.",
     "return 3n;"},
    {"without a previous 'if'", NULL,
     "This else follows no if. It must come right after the one statement, or the { } block, that "
     "its if governs.",
     "/* gcc */ n++; else n--;"},
    {"expected identifier or '('", "$start $[if|else|for|while|do|switch|return]",
     "For the compiler, this $1 is outside every function. Statements belong between a "
     "function's { and its }.",
     "for (;;) { }\nint sample(void) { return 0; }"},
    {"expected ':'", "?", "A choice with ? needs both of its values: condition ? one : other.",
     "return n > 0 ? 1;"},
    {"stray|non-ASCII|unexpected character", NULL,
     "The line has a character that C does not allow here.", "/* gcc */ return n § 1 §;"},
    {"expected|extraneous", NULL,
     "The compiler cannot read this as C. It stopped at the mark, so the mistake is there or "
     "before it.",
     "return ) ( n;"},
};

const Meanings ERROR_MEANINGS = {ERRORS, COUNT_OF(ERRORS)};
