/* What a course's flags reject in code that otherwise compiles, and what to write instead. A
 * narrower record stands before a wider one. The samples are for -Wall -Wextra -Werror -ansi
 * -pedantic. */
#include "explain/explain.h"

static const Meaning REJECTIONS[] = {
    /* What came with C99 */
    {NO_LINE_COMMENTS, NULL, "C90 has no // comments. Write each comment between /* and */.",
     "n++; // one more"},
    {"loop initial declaration|declaration in for loop|declarations in for loop", NULL,
     "In C90 a for cannot declare its variable. Declare it at the top of the braces, and only "
     "give it its first value in the for.",
     "for (int i = 0; i < 9; i++) { n++; }"},
    {"-Wdeclaration-after-statement", NULL,
     "This declaration comes after a statement, and (void)name; is one too. Move each declaration "
     "to the top of its braces, above all the statements.",
     "n++;\nint late = n;\nreturn late;"},
    {"-Wvla]|-Wvla-extension", NULL,
     "The size of this array is a variable, even if a const one. Use a number or a #define that "
     "is large enough, or take the memory from malloc.",
     "int own[n];\nown[0] = 1;\nreturn own[0];"},
    {"-Wlong-long", NULL, "C90 has no long long. Its largest integers are long and unsigned long.",
     "long long own = n;\nreturn (int)own;"},
    {"end of enumerator list", NULL, "In C90 no comma may follow the last name of an enum.",
     "enum { FIRST, SECOND, } own = FIRST;\nreturn own;"},
    {"not computable at load time|initializer for aggregate", NULL,
     "In C90 the values in these braces must be constants. Declare the variable first, and then "
     "store each value in a statement of its own.",
     "int own[2] = {n, 1};\nreturn own[0];"},
    {"subobject to initialize|designated initializers", NULL,
     "In C90 the values in braces cannot be named, as in .x = 1 or [2] = 1. List them in order.",
     "struct point own = {.x = 1, .y = 2};\nreturn own.x;"},
    {"compound literals", NULL,
     "C90 has no values of the form (type){...}. Declare a variable of that type, and fill it in.",
     "point = (struct point){1, 2};"},
    {"C90 does not support the", NULL,
     "This % code is newer than C90. Print a size_t with %lu and a cast to unsigned long, and a "
     "double with %f.",
     "/* gcc */ printf(\"%zu\", sizeof n);"},
    {"boolean type|'_Bool' is a C99", NULL, "C90 has no bool. Use an int, with 0 and 1.",
     "_Bool own = n;\nreturn own;"},
    {"expected|unknown type name", "$[inline|restrict]",
     "C90 does not have the word $1. Leave it out: the code means the same without it.",
     "inline int sample(void) { return 0; }"},

    /* What no standard has */
    {"extra ';'", NULL,
     "This semicolon ends nothing. None belongs after the } of a function, so remove it.",
     "int sample(void) { return 0; };"},
    {"-Wimplicit-function-declaration", NULL,
     "{0} is not declared at this point. A function of your own needs a prototype above this "
     "line, and one of the library needs its #include. One that the course's standard of C lacks "
     "stays undeclared even then.",
     "return strdup(text) != 0;"},
    {"undeclared|unknown type name", NULL,
     "With these flags, nothing called {0} is declared here. The headers leave out the names that "
     "the course's standard of C lacks, such as M_PI.",
     "return P_tmpdir[0];"},

    /* Warnings that -Werror makes errors */
    {"-Wunused-parameter", NULL,
     "The function never uses its parameter {0}. If it has no need of it, write (void){0}; below "
     "the declarations.",
     "int sample(int spare) { return 0; }"},
    {"-Wunused-variable|-Wunused-but-set-variable|-Wunused-const-variable", NULL,
     "Nothing ever reads {0}. Use it, or remove it.", "int spare = 0;"},
    {"-Wunused-function", NULL, "Nothing ever calls {0}. Use it, or remove it.",
     "static int sample(void) { return 0; }"},
    {"-Wsign-compare", NULL,
     "This compares a signed value with an unsigned one, such as a size_t from strlen or sizeof. "
     "Give both the same type, or cast one.",
     "return n < strlen(text);"},
    {"-Wchar-subscripts", NULL,
     "The index is a char, which may be negative. Cast it to unsigned char, or use an int.",
     "return text[text[0]];"},
};

const Meanings REJECTION_MEANINGS = {REJECTIONS, COUNT_OF(REJECTIONS)};
