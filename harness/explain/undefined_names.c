/* C lets a program call a function that it has never seen, so a function from another language, or
 * a mistyped one, shows only when the program is linked. */
#include "explain/undefined_names.h"

#include <strings.h>

/* What C has in place of a function that a beginner may know from elsewhere. */
static const struct {
    const char *names;
    const char *words;
} FOREIGN_FUNCTIONS[] = {
    {"len length size", "An array does not know its length: use the one that you know, or strlen, "
                        "from <string.h>, for a string."},
    {"print println", "C prints with printf, from <stdio.h>, as in printf(\"%d\\n\", n);"},
    {"input", "A function gets its input in its parameters."},
    {"range", "A counting loop is written as for (int i = 0; i < 9; i++)."},
    {"str itoa to_string toString",
     "The character of a digit d is '0' + d, and snprintf writes a whole number into a string."},
    {"ord chr", "A char is a number already, so it needs no converting."},
    {"max min", "Write the comparison with an if, or define a helper of your own."},
    {"sum sorted reversed strrev reverse swap count append",
     "Write it with a loop, or define a helper of your own."},
    {"power", "Define it, or use pow from <math.h>."},
    {"randint randrange choice", "C has rand, from <stdlib.h>: rand() % n is from 0 to n - 1."},
    {"strcpy_s strcat_s sprintf_s strncpy_s scanf_s",
     "Only Microsoft's compiler has it. Use the function of the same name without _s."},
    {"not", "C writes ! for \"not\"."},
    {"elif elseif elsif", "C writes else if."},
    {"assert", "It needs #include <assert.h> at the top of the file."},
};

static const char COMMON_NAMES[] =
    "return sizeof while switch if printf snprintf sprintf putchar puts strlen strcpy strncpy "
    "strcmp strncmp strcat strchr memcpy memset malloc calloc realloc free atoi isdigit toupper "
    "tolower rand srand sqrt pow abs";

static const char *foreign_function_words(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FUNCTIONS); i++) {
        Strings names = strings_split(FOREIGN_FUNCTIONS[i].names, " ");
        if (strings_contain(&names, name)) {
            return FOREIGN_FUNCTIONS[i].words;
        }
    }
    return NULL;
}

const char *undefined_name_words(const char *name, const Strings *known) {
    const char *fact = format("Neither the submission nor the C library defines %s.", name);
    const char *near = nearest_name(name, known);
    const char *instead = foreign_function_words(name);
    if (instead != NULL && (near == NULL || strcasecmp(near, name) != 0)) {
        return format("%s %s", fact, instead);
    }
    if (near == NULL) {
        Strings common = strings_split(COMMON_NAMES, " ");
        near = nearest_name(name, &common);
    }
    if (near == NULL) {
        return format("%s Define it in your file, or check its spelling.", fact);
    }
    return format("%s Did you mean %s?", fact, near);
}
