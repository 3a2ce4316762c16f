/* The warnings that a beginner meets, and what each means. A narrower record stands before a wider
 * one, since the first that applies is used. The words say what the line does and how C works. They
 * prescribe no change, since none has been tried: that is for a hint. */
#include "explain/explain.h"

#define NO_EFFECT "statement with no effect|result unused|value computed is not used"
#define NUMBER_FOR_ADDRESS "pointer from integer|integer to pointer conversion"
#define ADDRESS_FOR_NUMBER "integer from pointer|pointer to integer conversion"
#define ADDRESS_WITH_NUMBER "between pointer and integer|pointer with integer|and zero character"
#define STRING_COMPARED "comparison with string literal|comparison against a string literal"
#define WRONG_POINTER "incompatible pointer type"
#define MULTI_CHARACTER "multi-character|character constant too long"

static const Meaning SERIOUS[] = {
    /* Conditions and statements */
    {"assignment used as truth value|result of an assignment as a condition", NULL,
     "A single = compares nothing. It stores a value, and the condition then tests that value.",
     "if (n = 2) { return 1; }"},
    {NO_EFFECT, "$start $value == $any ;",
     "== only compares, and the answer is thrown away here, so $1 does not change.", "n == 0;"},
    {NO_EFFECT "|-Waddress|-Wpointer-bool-conversion|" ADDRESS_WITH_NUMBER "|" ADDRESS_FOR_NUMBER,
     "$function", "$1 is a function, and without brackets it is not called.",
     "if (helper) { return 1; }"},
    {NO_EFFECT, "$start * $value $[++|--] ;",
     "$2 acts on the pointer $1 here, and not on what it points to, which is (*$1).", "*text++;"},
    {"operand of comma", "[ $any , $any ]",
     "C takes each index in brackets of its own: [$1][$2]. With a comma, only the last one counts.",
     "return grid[0, n][0];"},
    {"operand of comma", NULL,
     "In C a comma does not make a pair or a list: all but the last are thrown away.",
     "return (n, 1);"},
    {NO_EFFECT, NULL, "This works out a value and throws it away, so nothing changes.", "n / 3;"},
    {"-Wmisleading-indentation", NULL,
     "C ignores indentation. Without braces, an if, else or loop governs only the one statement "
     "after it.",
     "if (n)\n    n = 1;\n    n = 2;"},
    {"-Wdangling-else", NULL,
     "An else belongs to the nearest if above it, however it is indented, unless braces say "
     "otherwise.",
     "if (n)\n    if (n > 1) n = 1;\nelse n = 2;"},
    {"body in an 'else'", NULL,
     "The semicolon after else ends it, so what follows runs in any case.",
     "/* gcc */ if (n) { n = 1; } else; { n = 2; }"},
    {"-Wlogical-not-parentheses", NULL,
     "! applies only to the value right after it, and that 0 or 1 is then compared.",
     "return !n == text[0];"},
    {"self-comparison", NULL,
     "This compares a value with itself, so the answer is always the same.", "return n == n;"},
    {"unsigned expression|tautological-unsigned-zero", NULL,
     "An unsigned value is never below 0: going down from 0, it wraps round to a huge number. So "
     "this test always gives the same answer.",
     "for (unsigned i = 8; i >= 0; i--) { n++; }"},
    {"due to limited range|tautological-constant-out-of-range", NULL,
     "The type on one side of this comparison cannot hold the value on the other, so the answer is "
     "always the same.",
     "return text[0] == 300;"},
    {"-Wbool-compare|-Wtautological-constant-compare", NULL,
     "One side of this comparison can only be true or false, that is 1 or 0, so the answer is "
     "always the same.",
     "/* gcc */ return (n > 0) == 'x';"},
    {"-Wsequence-point|-Wunsequenced", NULL,
     "This changes a variable and uses it in the same statement, and C does not say which comes "
     "first.",
     "n = n++;"},
    {"-Wswitch-unreachable", NULL, "This is in a switch before its first case, so it never runs.",
     "/* gcc */ switch (n) { n = 1; case 0: break; }"},
    {"division by zero|remainder by zero", NULL, "This divides by zero.", "return n / 0;"},
    {"within comment|within block comment", NULL,
     "This /* is inside a comment that is still open, so the code since the /* before it is "
     "comment too.",
     "/* count\nn++; /* done */"},

    /* Results */
    {"control reaches end|does not return a value|no return statement", NULL,
     "The function can reach its last } without a return, and then gives no value at all.",
     "int sample(int n) { if (n) { return 1; } }"},
    {"with no value|should return a value", NULL,
     "This return gives no value, but the function must return one.", "if (n) { return; }"},
    {"with a value, in function returning void|should not return a value", NULL,
     "The function is void, so the caller never gets this value.",
     "void sample(int n) { return n; }"},
    {"-Wreturn-local-addr|-Wreturn-stack-address", NULL,
     "This returns the address of a local variable or array, which is gone as soon as the function "
     "ends.",
     "char *sample(void) { char own[4] = \"abc\"; return own; }"},
    {"-Winfinite-recursion", NULL,
     "Every way through this function calls it again, so it never ends.",
     "/* gcc 12 */ int sample(int n) { return sample(n - 1); }"},

    /* Variables */
    {"used uninitialized|is uninitialized when", NULL,
     "{0} can be read here before it has been given a value. C does not start a local variable at "
     "0: it holds whatever was in that memory.",
     "int sum; sum += n; return sum;"},
    {"-Wunused-but-set-parameter", NULL,
     "{0} is the function's own copy of the argument, so storing into {0} itself changes nothing "
     "for the caller.",
     "void sample(char *out) { out = \"abc\"; }"},

    /* Characters and strings */
    {MULTI_CHARACTER, "$['/0'|'/n'|'/t']",
     "$1 is two characters, a slash and another. An escape is written with a backslash, as in "
     "'\\0' and '\\n'.",
     "text[0] = '/0';"},
    {MULTI_CHARACTER, NULL,
     "Single quotes hold exactly one character. A string is written in double quotes.",
     "text[0] = 'ab';"},
    {STRING_COMPARED "|" ADDRESS_WITH_NUMBER "|" ADDRESS_FOR_NUMBER, "$[==|!=|=|return] $letter",
     "$2 in double quotes is a string, and what is used here is its address. One character is "
     "written in single quotes: '@2'.",
     "return text[0] == \"X\";"},
    {STRING_COMPARED "|-Warray-compare|array comparison", NULL,
     "== and != compare where two strings or arrays lie in memory, and not what they hold. It is "
     "strcmp that compares what strings hold.",
     "return text == \"000\";"},
    {"-Wstring-plus", NULL, "+ does not join strings in C: it moves the address along.",
     "/* clang */ return *(\"abc\" + n);"},
    {"initializer-string", NULL,
     "The string, with the '\\0' that ends it, does not fit in the array.",
     "char own[2] = \"abc\"; return own[0];"},
    {"unknown escape", NULL,
     "This backslash starts no escape that C knows. The end of a string is '\\0', with a zero, and "
     "a backslash itself is '\\\\'.",
     "text[0] = '\\q';"},

    /* Arrays and pointers */
    {NUMBER_FOR_ADDRESS, "$[atoi|atol|strtol] (",
     "{callee} takes a string, and {argument} is a single character or number, which it would use "
     "as an address. The value of one digit character c is c - '0'.",
     "return atoi(text[0]);"},
    {NUMBER_FOR_ADDRESS, "$[strlen|strcmp|strncmp|strcpy|strncpy|strcat|strncat|puts|printf] (",
     "{callee} takes a string, and {argument} is a single character or number, which it would use "
     "as an address. A string has double quotes.",
     "strcat(text, 'x');"},
    {NUMBER_FOR_ADDRESS, "$[(|,] $name [ $number ] [ $number ] $[)|,]",
     "{argument} is one element, and {callee} takes a whole array there. The whole array is $2, "
     "with no [ ].",
     "return helper(grid[3][3]);"},
    {NUMBER_FOR_ADDRESS, NULL,
     "{callee} takes an array or an address there, and {argument} is a single character or number. "
     "An array is passed by its name alone, with no [ ], and a variable's address with &.",
     "return helper(n);"},
    {NUMBER_FOR_ADDRESS, NULL,
     "A single character or number is used here as if it were an address, that is a pointer or an "
     "array.",
     "text = n;"},
    {ADDRESS_FOR_NUMBER, NULL,
     "{callee} takes a single character or number there, and {argument} is a string, array or "
     "pointer. One character is written in single quotes, and one element is taken with [ ].",
     "return abs(text);"},
    {ADDRESS_FOR_NUMBER, "NULL",
     "NULL is a pointer, and a character or number is needed here. The character that ends a "
     "string is '\\0'.",
     "text[0] = NULL;"},
    {ADDRESS_FOR_NUMBER, NULL,
     "A string, array or pointer is used where a single character or number is needed, so what is "
     "used is its address. One element is taken with [ ], and what a pointer points to with *.",
     "n = text;"},
    {ADDRESS_WITH_NUMBER, NULL,
     "This compares an address (a string, array or pointer) with a single character or number. One "
     "element is taken with [ ], one pair for each dimension.",
     "return grid[0] == 'x';"},
    {WRONG_POINTER, "$[(|,] & $name $[)|,]",
     "{argument} is another kind of pointer than {callee} takes. An array or a pointer is already "
     "an address, and is passed without &.",
     "return helper(&grid);"},
    {WRONG_POINTER, NULL, "{argument} is another kind of array or pointer than {callee} takes.",
     "return helper(text);"},
    {WRONG_POINTER, NULL,
     "The pointer that is given here points to another type than the one that is needed.",
     "text = &n;"},
    {"-Wsizeof-array-argument|-Wsizeof-pointer-div|-Wsizeof-pointer-memaccess", NULL,
     "An array that is passed to a function arrives as an address, so sizeof gives the size of a "
     "pointer here, and not the array's.",
     "return sizeof grid;"},
    {"-Warray-bounds", NULL,
     "This index lies outside the array. An array of n elements has the indexes 0 to n - 1.",
     "/* clang */ char own[3] = {0}; return own[3];"},
    {"-Wstringop-over|-Wfortify-source|-Wformat-overflow", NULL,
     "The array that is used here is too small for what is read from it or written to it. A string "
     "takes one more element than it has characters, for its '\\0'.",
     "char own[2]; memcpy(own, text, 9); return own[0];"},
    {"excess elements", NULL, "The braces hold more values than there is room for.",
     "int own[2] = {1, 2, 3}; return own[0];"},
    {"-Wfree-nonheap-object", NULL,
     "free is only for memory that came from malloc, calloc or realloc.",
     "char own[2]; free(own);"},
    {"-Wuse-after-free", NULL, "This uses memory that has already been given back with free.",
     "/* gcc 12 */ free(text); return text[0];"},

    /* Numbers and calls */
    {"-Woverflow|-Wconstant-conversion|-Winteger-overflow|-Wliteral-conversion", NULL,
     "This value does not fit in its type, so another value is used.", "text[0] = 19682;"},
    {"-Wformat", "$[scanf|fscanf|sscanf] (",
     "A % code does not match its argument. $1 takes addresses, as in &n: of an int for %d, a "
     "float for %f and a double for %lf.",
     "double x; return scanf(\"%f\", &x);"},
    {"-Wformat", NULL,
     "A % code does not match its value: %d is for an int, %c for a char, "
     "%s for a string and %f for a double.",
     "printf(\"%s\", n);"},
};

static const Meaning MINOR[] = {
    {"function 'gets'", NULL,
     "gets writes past the end of the array if the line is too long. C has replaced it with fgets, "
     "which is told the array's size, and keeps the line's '\\n'.",
     "gets(text);"},
    {"add #include", NULL, "{0} is used without the #include line that declares it.",
     "int sample(void) { return strlen(\"a\"); }"},
    {"-Wimplicit-function-declaration", NULL,
     "{0} is not declared above this line, so its arguments are not checked, and its result is "
     "taken for an int.",
     "return later(n);"},
    {"-Wimplicit-int", NULL, "A type is missing here, so the compiler takes it to be int.",
     "static count; return count;"},
    {"-Wunused-variable|-Wunused-but-set-variable", NULL,
     "This makes a new variable called {0}, which nothing ever reads.", "int spare = 0;"},
    {"-Wunused-label", NULL,
     "A word with a colon after it is a label for goto, and nothing goes to {0}. In a switch, the "
     "words are case and default.",
     "switch (n) { case 0: break; defualt: n = 1; }"},
    {"'&&' within '", NULL, "&& binds more tightly than ||, so a || b && c means a || (b && c).",
     "return n || text[0] && text[1];"},
    {"discards", NULL,
     "This treats something that is const, and may only be read, as if it could be changed.",
     "const char *fixed = \"a\"; text = fixed; return text[0];"},
};

const Meanings SERIOUS_WARNINGS = {SERIOUS, COUNT_OF(SERIOUS)};
const Meanings MINOR_WARNINGS = {MINOR, COUNT_OF(MINOR)};
