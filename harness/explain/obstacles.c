/* Explains a function that could not be run: it does not compile, is missing, or cannot be called.
 */
#include "explain/explain.h"

#include <string.h>

static const char CURLY[] =
    "The line has curly quotes, as a word processor makes. Type straight ones: \" and '.";
static const char OPEN_COMMENT[] = "A comment is opened with /* and never closed with */.";
static const char NO_BOOL[] =
    "bool, true and false need #include <stdbool.h> at the top of the file.";
static const char NO_FILE[] =
    "The included file is not in the submission, and is not a standard header.";

/* The first entry whose words are in the message, or in the source line, is the one used. */
static const struct {
    const char *in_message, *in_line, *words;
} MEANINGS[] = {
    {NULL, "“", CURLY},
    {NULL, "”", CURLY},
    {NULL, "‘", CURLY},
    {NULL, "’", CURLY},
    {NULL, "\xc2\xa0",
     "The line has a no-break space, which comes from copying a web page or PDF. It looks like a "
     "space and is not one. Type the line again."},
    {"stray", NULL, "The line has a character that C does not allow here. Type the line again."},
    {"missing terminating", NULL,
     "A string or character is opened with a quote, and not closed on the same line."},
    {"unterminated comment", NULL, OPEN_COMMENT},
    {"unterminated /*", NULL, OPEN_COMMENT},
    {"No such file", NULL, NO_FILE},
    {"not found", NULL, NO_FILE},
    {"Permission denied", NULL,
     "Only the submission's own files and the standard headers can be included."},
    {"before 'else'", NULL, "A semicolon or a closing brace is missing before the else."},
    {"expected ')'", NULL, "A closing bracket, ), is missing."},
    {"expected ']'", NULL, "A closing square bracket, ], is missing."},
    {"expected identifier or '(' before '{'", NULL,
     "There must be no semicolon between a function's head and its {."},
    {"empty character", NULL, "There must be one character between the quotes. A space is ' '."},
    {NULL, "return {", "To return a struct, put its type in brackets first: return (Type){...};"},
    {"'bool'", NULL, NO_BOOL},
    {"'true'", NULL, NO_BOOL},
    {"'false'", NULL, NO_BOOL},
    {"expected identifier or '('", NULL,
     "This stands outside any function. Look for a } too many, or a missing {, above it."},
    {"expected declaration specifiers", NULL,
     "The { that opens the function's body may be missing."},
    {"';'", NULL, "A semicolon is missing, here or at the end of the line before."},
    {"undeclared", NULL,
     "A name is used that has not been declared. Check its spelling, and that it is declared "
     "above, in the same braces."},
    {"unknown type", NULL,
     "The compiler does not know this type. Check its spelling, and the #include lines."},
    {"redefinition", NULL, "The same name is defined twice. Remove one, or rename it."},
    {"conflicting types", NULL,
     "This does not match an earlier declaration or call. A function must be declared above its "
     "first use."},
    {"arguments to function", NULL, "A call has the wrong number of arguments."},
    {"incompatible type", NULL, "A value has another type than is needed here."},
    {"read-only", NULL, "It changes something that is const, which may only be read."},
};

/* Whether the first comment after the head swallows a closing brace, and runs on into the next. */
static bool has_open_comment(const Breakage *breakage) {
    const Outline *outline = &breakage->place.file->outline;
    const char *open =
        strstr(outline->text + outline_offset(outline, breakage->place.line, 1), "/*");
    const char *again = open ? strstr(open + 2, "/*") : NULL,
               *close = open ? strstr(open + 2, "*/") : NULL;
    const char *last_brace = open ? strstr(open, "\n}") : NULL;
    return again && close && again < close && last_brace && last_brace < again;
}

/* The line of a #define that ends in a semicolon and whose name this line uses, or 0. */
static int define_with_semicolon(const Outline *outline, const char *line) {
    Outline used = outline_of(line, strlen(line));
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        Strings words =
            token->kind == TOKEN_DIRECTIVE
                ? strings_split(copy_of(outline->text + token->at, token->size), "# \t(")
                : (Strings){0};
        if (words.count > 2 && equal(words.items[0], "define") &&
            ends_with(words.items[words.count - 1], ";") &&
            outline_mentions(&used, words.items[1])) {
            return token->line;
        }
    }
    return 0;
}

const char *plain_words(const Breakage *breakage) {
    if (breakage->lacks_closing_brace && has_open_comment(breakage)) {
        return OPEN_COMMENT;
    }
    if (breakage->lacks_closing_brace) {
        return format("A closing brace is missing: %s opens more { than it closes.",
                      breakage->function);
    }
    const Diagnostic *error = &breakage->error;
    const Outline *outline = error->place.file ? &error->place.file->outline : NULL;
    const char *start =
        outline ? outline->text + outline_offset(outline, error->place.line, 1) : "";
    char *line = copy_of(start, strcspn(start, "\n"));
    for (size_t i = 0; i < 2; i++) { /* what a comment holds is no error */
        char *comment = strstr(line, i ? "//" : "/*");
        *(comment ? comment : line + strlen(line)) = '\0';
    }
    int define = outline ? define_with_semicolon(outline, line) : 0;
    if (define > 0) {
        return format(
            "The #define at line %d ends in a semicolon, which is pasted in here too. Remove it.",
            define);
    }
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        if (MEANINGS[i].in_line ? strstr(line, MEANINGS[i].in_line)
                                : strstr(error->message, MEANINGS[i].in_message)) {
            return MEANINGS[i].words;
        }
    }
    return NULL;
}

/* The last line of code before this one. */
static Place line_before(Place place) {
    const Outline *outline = &place.file->outline;
    int line = 0;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line < place.line; i++) {
        line = outline->tokens[i].line;
    }
    return (Place){place.file, line};
}

static bool starts_its_line(const Diagnostic *error) {
    const Outline *outline = &error->place.file->outline;
    return (size_t)error->column ==
           1 + strspn(outline->text + outline_offset(outline, error->place.line, 1), " \t");
}

static void explain_breakage(Story *story, const Breakage *breakage) {
    const Diagnostic *error = &breakage->error;
    const char *words = plain_words(breakage);
    story->summary = breakage->function == NULL ? "the file does not compile"
                     : equal(breakage->function, story->function->name)
                         ? "does not compile"
                         : format("its helper %s does not compile", breakage->function);
    story->place = breakage->lacks_closing_brace ? breakage->place : error->place;
    if (!breakage->lacks_closing_brace && error->place.line > 0 && says(error, "';'") &&
        starts_its_line(error)) {
        story_quote(story, line_before(error->place), 0);
    }
    story_quote(story, story->place, breakage->lacks_closing_brace ? 0 : error->column);
    text_add_paragraph(&story->details, "The compiler says%s: %s",
                       breakage->lacks_closing_brace ? format(", at line %d", error->place.line)
                                                     : "",
                       error->message);
    story->cause = words ? words : "It does not compile.";
    if (words) {
        story_say(story, words);
    }
    const Build *build = story->survey->build;
    for (const Breakage *earlier = build->breakages;
         earlier && earlier < breakage && !build->failure; earlier++) {
        if (earlier->function == NULL) {
            Place place = earlier->error.place;
            story_say(story,
                      format("The cause may be the earlier error at %s: %s",
                             place_text(place.file->name, place.line), earlier->error.message));
            break;
        }
    }
}

static void explain_undefined(Story *story) {
    Use use = story->facts->undefined;
    Strings known = {0};
    for (size_t i = 0; i < story->survey->debug.function_count; i++) {
        strings_add(&known, story->survey->debug.functions[i].name);
    }
    const char *near = nearest_name(use.name, &known);
    story->summary = format("uses %s, which is not defined", use.name);
    story->place = use.place.file ? use.place : story->place;
    story_quote(story, use.place, 0);
    story->cause = "It uses a name that nothing defines.";
    story_say(story, format("Neither the submission nor the C library defines %s.%s", use.name,
                            near ? format(" Did you mean %s?", near) : ""));
}

static void explain_missing(Story *story) {
    const char *near = story->facts->near_name, *name = story->function->name;
    story->summary = near == NULL        ? "missing"
                     : equal(near, name) ? "missing: it is static"
                                         : format("missing (is it %s?)", near);
    story_say(
        story,
        near == NULL ? format("No function called %s is defined.", name)
        : equal(near, name)
            ? format("%s is static, which hides it from other files. Remove that word.", name)
            : format("No function called %s is defined, but %s is. The name must match exactly.",
                     name, near));
    text_add(&story->details, "expected  %s\n", story->facts->expected_head);
}

static void explain_signature(Story *story) {
    const Signature *signature = &story->facts->signature;
    bool is_struct = signature->match == SIGNATURE_STRUCT;
    story->summary = is_struct ? "a struct has been changed" : "cannot be called as specified";
    text_add_paragraph(&story->details, "expected  %s",
                       is_struct ? signature->expected_struct : story->facts->expected_head);
    text_add_paragraph(&story->details, "found     %s",
                       is_struct ? signature->found_struct : story->facts->found_head);
    text_add(&story->details, "\n");
    story_say(story,
              is_struct
                  ? "The struct must stay as it was handed out, because other code relies on it."
              : signature->match == SIGNATURE_SWAPPED
                  ? "Its parameters look swapped."
                  : "Its parameters and result must be those that the assignment gives.");
}

void explain_obstacle(Story *story) {
    if (story->facts->obstacle == VERDICT_MISSING) {
        explain_missing(story);
    } else if (story->facts->obstacle == VERDICT_SIGNATURE) {
        explain_signature(story);
    } else if (story->facts->breakage) {
        explain_breakage(story, story->facts->breakage);
    } else {
        explain_undefined(story);
    }
    story->behaviour = hash_bytes(HASH_START, story->cause, strlen(story->cause));
}
