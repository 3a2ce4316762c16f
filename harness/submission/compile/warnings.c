/* Collects the compiler's warnings, and remarks on lines that are valid C and do something else
 * than a beginner expects. No compiler warns of some of those. */
#include "submission/internal.h"

#include <string.h>

enum { MOST_TOKENS_READ = 20000, MOST_REMARKS = 100 };

const Remark REMARKS[] = {
    {"$always return $any ; $more",
     "The function always ends at this return, so the lines below it in the same braces never run.",
     "return 0;\nn++;"},
    {"$always return ; $more",
     "The function always ends at this return, so the lines below it in the same braces never run.",
     "return;\nn++;"},
    {"$value == $value == $value",
     "C does not chain comparisons: a == b == c compares c with the 0 or 1 that a == b gives.",
     "return text[0] == text[1] == text[2];"},
    {"$value $order $value $order $value",
     "C does not chain comparisons: a < b < c compares c with the 0 or 1 that a < b gives.",
     "return 0 <= n <= 8;"},
    {"$[(|return] $element $logic $element $logic $element $[==|!=] $char",
     "Only the last value is compared with $8. The others are tested alone, and any character but "
     "'\\0' counts as true.",
     "return text[0] || text[1] || text[2] == 'H';"},
    {"$[(|return] $element || $element == $char",
     "Only $3 is compared with $4. $2 is tested alone, and any character but '\\0' counts as true.",
     "return text[0] || text[1] == 'H';"},
    {"$value $[==|!=] $value $logic $char $[)|;|?]",
     "$5 is compared with nothing here: by itself, any character but '\\0' counts as true.",
     "return n == 'x' || 'o';"},
    {"$value == $number || $number $[)|;|?]",
     "$3 is compared with nothing here: by itself, any number but 0 counts as true.",
     "return n == 1 || 2;"},
    {"$value != $char || $1 != $char $[)|;|?]",
     "$1 always differs from at least one of $2 and $3, so this is always true.",
     "return n != 'x' || n != 'o';"},
    {"$value == $char && $1 == $char $[)|;|?]",
     "$1 cannot be both $2 and $3, so this is never true.", "return n == 'x' && n == 'o';"},
    {"if ( $any ) ;",
     "The semicolon after the ) ends the if, so what follows it runs whatever the condition is.",
     "if (n > 0); { n = 0; }"},
    {"for $value ; {",
     "The semicolon after the ) is the whole body of the loop, so the braces after it run only "
     "once, when the loop is over.",
     "for (n = 0; n < 9; n++); { text[n] = 0; }"},
    {"while ( $any ) ; {",
     "The semicolon after the ) is the whole body of the loop, so the braces after it are not "
     "repeated.",
     "while (n > 0); { n--; }"},
    {"$[2|3|10] ^ $value", "In C, ^ is not a power: it is \"exclusive or\", on bits.",
     "return 3 ^ n;"},
    {"$start $value = + $value ;", "=+ is not +=. It only stores $2 in $1.", "n =+ 2;"},
    {"if ( strcmp ( $any ) )",
     "strcmp gives 0 when the strings are equal, so this if runs when they differ.",
     "if (strcmp(text, \"x\")) { n = 0; }"},
    {"$start $array = $value ;",
     "$1 holds only the address of the caller's array. This makes it point elsewhere, and copies "
     "nothing into that array.",
     "char own[3][3] = {0};\ngrid = own;\nreturn grid[0][0];"},
};
const size_t REMARK_COUNT = COUNT_OF(REMARKS);

static Diagnostic *warning_at(const Build *build, Place place) {
    FOR_EACH (Diagnostic *known, build->warnings) {
        if (is_same_place(known->place, place)) {
            return known;
        }
    }
    return NULL;
}

/* Whether the first says that a number is passed for an address, and the second the reverse. */
static bool are_crossed(const Diagnostic *first, const Diagnostic *second) {
    return says(first, "passing") && says_any(first, "pointer from integer|integer to pointer") &&
           says(second, "passing") && says_any(second, "integer from pointer|pointer to integer");
}

/* Whether an earlier warning in that file asks for the same #include. */
static bool repeats_an_include(const Build *build, const Diagnostic *warning) {
    const char *advice = strstr(warning->message, "(add #include <");
    FOR_EACH (const Diagnostic *known, build->warnings) {
        if (advice != NULL && known->place.file == warning->place.file && says(known, advice)) {
            return true;
        }
    }
    return false;
}

/* One warning for each line is enough, since gcc often says the same thing twice. That a variable
 * is unused tells the least, so any other warning takes its place. */
static void add_warning(Build *build, const Diagnostic *warning) {
    Diagnostic *known = warning_at(build, warning->place);
    if (known == NULL) {
        LIST_ADD(build->warnings, *warning);
    } else if (says_any(known, "-Wunused-variable|-Wunused-but-set-variable")) {
        *known = *warning;
    } else if (are_crossed(known, warning) || are_crossed(warning, known)) {
        known->remark = "One argument is a number where the function takes an array, and another "
                        "is an array where it takes a number. Their order counts.";
    }
}

static void add_remark(Build *build, Place place, int column, const char *words) {
    Diagnostic *known = warning_at(build, place);
    if (known == NULL) {
        LIST_ADD(build->warnings,
                 (Diagnostic){place, column, .message = words, .remark = words, .is_remark = true});
    } else if (known->remark == NULL) {
        known->remark = words;
    }
}

/* It reads the text as it is compiled, so that nothing which was left out is remarked on. */
static void add_remarks(Build *build, const SourceFile *file) {
    const Outline *outline = build_outline(build, file);
    size_t count = 0;
    for (size_t t = 0; t < outline->token_count && t < MOST_TOKENS_READ; t++) {
        const Token *token = &outline->tokens[t];
        if (outline_around(outline, token->at) == NULL) {
            continue;
        }
        for (size_t r = 0; r < REMARK_COUNT && count < MOST_REMARKS; r++) {
            Match match;
            if (pattern_match(outline, t, REMARKS[r].pattern, &match)) {
                add_remark(build, (Place){file, token->line}, outline_column(outline, token->at),
                           printable_line(pattern_fill(outline, &match, REMARKS[r].words)));
                count++;
            }
        }
    }
}

static bool misses_left_out_function(const Build *build, const Diagnostic *warning) {
    if (!says_any(warning, "-Wimplicit-function-declaration|never defined|-Wundefined-internal")) {
        return false;
    }
    FOR_EACH (const CompileError *error, build->compile_errors) {
        if (error->function != NULL && says(warning, format("'%s'", error->function))) {
            return true;
        }
    }
    return false;
}

static bool is_about_unused_global(const Build *build, const Diagnostic *warning) {
    if (says_any(warning, "-Wunused-function|-Wunneeded-internal-declaration")) {
        return true;
    }
    return warning->place.file != NULL && says(warning, "-Wunused-variable") &&
           function_around(build, warning) == NULL;
}

/* Leaving code out brings warnings that are false of the student's file: what it defined seems
 * missing, which also upsets the rest of the caller's line, and what it used seems unused. */
void collect_warnings(Build *build, const Unit *unit, const Compiled *compiled) {
    bool has_left_out = build->compile_errors.count > 0 || unit->repeats_functions;
    Place upset = {0};
    FOR_EACH (const Diagnostic *warning, compiled->diagnostics) {
        if (misses_left_out_function(build, warning)) {
            upset = warning->place;
        }
        bool is_false =
            is_same_place(warning->place, upset) || is_about_unused_global(build, warning);
        if ((!has_left_out || !is_false) && !repeats_an_include(build, warning)) {
            add_warning(build, warning);
        }
    }
    add_remarks(build, unit->file);
}
