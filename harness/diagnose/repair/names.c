/* Edits for names that are mistyped, not declared, or already taken. */
#include "diagnose/repair/faulty_name.h"
#include "diagnose/repair/tables.h"

#include <string.h>
#include <strings.h>

enum { SHORTEST_MISSPELLING = 3 }; /* j is no misspelling of i */

static const char KEYWORDS[] = "if else for while do switch case default break continue return "
                               "sizeof struct typedef enum static const void char short int long "
                               "float double unsigned";

static const struct {
    const char *header;
    const char *names;
} STANDARD_NAMES[] = {
    {"stdbool.h", "bool true false"},
    {"stddef.h", "NULL size_t ptrdiff_t"},
    {"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t SIZE_MAX"},
    {"stdio.h", "FILE EOF stdin stdout stderr"},
    {"stdlib.h", "RAND_MAX EXIT_SUCCESS EXIT_FAILURE"},
    {"limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN USHRT_MAX SHRT_MAX CHAR_BIT"},
    {"float.h", "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN FLT_EPSILON"},
    {"math.h", "M_PI INFINITY NAN"},
    {"time.h", "time_t clock_t CLOCKS_PER_SEC"},
    {"errno.h", "errno"},
};

/* gcc reports some unknown types only by the word after them, so each word nearby is looked up. */
static void find_missing_include(const ErrorSite *site, TextChanges *changes) {
    for (size_t h = 0; h < COUNT_OF(STANDARD_NAMES); h++) {
        for (size_t i = site->near.first; i < site->near.end; i++) {
            bool is_named = i == faulty_name(site) || i + 1 == site->token;
            if (is_named && outline_token_is_any(site->outline, i, STANDARD_NAMES[h].names)) {
                const char *name = outline_token_text(site->outline, i);
                TextChange *change = propose_for_token(changes, site, i, name);
                change->flags = format("-include %s", STANDARD_NAMES[h].header);
                change->values[0] = name;
                change->values[1] = STANDARD_NAMES[h].header;
            }
        }
    }
}

/* The one among the candidates that the name seems to misspell, or NULL. */
static const char *name_meant(const char *name, const Strings *candidates) {
    Strings close = {0};
    FOR_EACH (const char *other, *candidates) {
        if (strcasecmp(name, other) == 0 && !equal(name, other)) {
            return other;
        }
        if (strlen(other) >= SHORTEST_MISSPELLING && !equal(name, other)) {
            strings_add(&close, other);
        }
    }
    return strlen(name) >= SHORTEST_MISSPELLING ? nearest_name(name, &close) : NULL;
}

static void find_misspelt_keyword(const ErrorSite *site, TextChanges *changes) {
    const Outline *outline = site->outline;
    Strings keywords = strings_split(KEYWORDS, " ");
    TokenRange so_far = {0, site->near.end};
    for (size_t i = site->near.first; i < site->near.end; i++) {
        if (outline->tokens[i].kind != TOKEN_WORD || is_keyword(outline, i)) {
            continue;
        }
        const char *word = outline_token_text(outline, i);
        const char *meant = equal(word, "fi") ? "if" : name_meant(word, &keywords);
        if (meant != NULL && declaration_in(outline, so_far, word) >= i) {
            TextChange *change = propose_for_token(changes, site, i, meant);
            change->values[0] = word;
            change->values[1] = meant;
        }
    }
}

static void add_names(Strings *names, const Outline *outline, TokenRange range, bool in_functions) {
    for (size_t i = range.first; i < range.end; i++) {
        const Token *token = &outline->tokens[i];
        const Definition *around = outline_around(outline, token->at);
        if (token->kind == TOKEN_DIRECTIVE) {
            Strings words = directive_words(outline->text, token);
            if (words.count > 1 && equal(words.items[0], "define")) {
                strings_add(names, words.items[1]);
            }
        } else if (token->kind == TOKEN_WORD && !is_keyword(outline, i) &&
                   (in_functions || around == NULL || token->at == around->name_at)) {
            strings_add(names, outline_token_text(outline, i));
        }
    }
}

/* The names above the error in its function, and those outside functions in its file and in the
 * headers. Not all are in scope, which the compiler will show. */
static Strings names_in_sight(const ErrorSite *site) {
    Strings names = strings_split("true false NULL bool", " ");
    add_names(&names, site->outline, (TokenRange){site->region.first, site->token}, true);
    add_names(&names, site->outline, (TokenRange){0, site->region.first}, false);
    FOR_EACH (const SourceFile *file, site->build->files.files) {
        if (file->is_header && !file->is_test && file->outline.size <= site->outline->size * 16) {
            add_names(&names, &file->outline, (TokenRange){0, file->outline.token_count}, false);
        }
    }
    return names;
}

/* A name that is first given a value and then used again is a new variable, whatever it resembles.
 */
static void find_misspelt_name(const ErrorSite *site, TextChanges *changes) {
    size_t index = faulty_name(site);
    const char *name = faulty_text(site);
    Strings names = names_in_sight(site);
    const char *meant = name_meant(name, &names);
    if (meant == NULL) {
        return;
    }
    bool is_new_variable =
        says(site->error, UNDECLARED) && is_assigned_name(site->outline, index) &&
        count_tokens(site->outline, site->region, name) > 1 && strcasecmp(name, meant) != 0;
    if (!is_new_variable) {
        TokenRange rest = {index, site->region.end};
        TextChange *change = propose_renaming(changes, site, rest, name, meant);
        change->values[0] = name;
        change->values[1] = meant;
    }
}

/* In {x = 1, y = 2}, the names are meant as members. */
static bool is_in_list_of_values(const Outline *outline, size_t index) {
    Match match;
    return pattern_match(outline, index - 1, "$[{|,] $name = $any $[,|}]", &match);
}

static void find_missing_type(const ErrorSite *site, TextChanges *changes) {
    size_t index = faulty_name(site);
    if (!is_in_body(site) || !is_assigned_name(site->outline, index) ||
        is_in_list_of_values(site->outline, index)) {
        return;
    }
    const char *name = faulty_text(site);
    size_t at = site->outline->tokens[index].at;
    size_t brace = outline_token_from(site->outline, site->function->head_end);
    bool may_be_struct = outline_token_is(site->outline, index + 3, "(");
    if (may_be_struct) {
        propose(changes, at, at, "__auto_type ")->values[0] = name;
    }
    TextChange *at_top = propose_after_token(changes, site, brace, format(" int %s;", name));
    at_top->mark = at;
    at_top->values[0] = name;
}

static void find_unquoted_character(const ErrorSite *site, TextChanges *changes) {
    size_t index = faulty_name(site);
    const char *name = faulty_text(site);
    bool may_start_value = outline_token_ends_with(site->outline, index - 1, "=?:,") ||
                           outline_token_is_any(site->outline, index - 1, "return case");
    if (strlen(name) == 1 && strchr("ijkn", name[0]) == NULL && may_start_value &&
        outline_token_starts_with(site->outline, index + 1, ";)}:,&|")) {
        propose_for_token(changes, site, index, format("'%s'", name))->values[0] = name;
    }
}

static void find_missing_struct(const ErrorSite *site, TextChanges *changes) {
    size_t index = faulty_name(site);
    const char *name = faulty_text(site);
    const Submission *files = &site->build->files;
    for (size_t f = 0; f < files->files.count && name[0] != '\0'; f++) {
        if (strstr(files->files.items[f].outline.text, format("struct %s", name)) != NULL) {
            propose_for_token(changes, site, index, format("struct %s", name))->values[0] = name;
            return;
        }
    }
}

static void find_call_before_definition(const ErrorSite *site, TextChanges *changes) {
    const Outline *outline = site->outline;
    const Definition *function = site->function;
    if (function == NULL || site->offset != function->name_at) {
        return;
    }
    for (const Definition *user = outline->definitions.items; user < function; user++) {
        const Token *call = outline_word_in(outline, user, function->name);
        if (call != NULL) {
            const char *head = outline_words(outline, function->start, function->head_end);
            TextChange *change = propose(changes, user->start, user->start, format("%s; ", head));
            change->mark = function->name_at;
            change->values[0] = function->name;
            change->values[1] = format("%d", call->line);
            change->values[2] = head;
            return;
        }
    }
}

/* The earlier declaration is then in no file of the student's. */
static void find_library_name(const ErrorSite *site, TextChanges *changes) {
    size_t index = faulty_name(site);
    const char *name = faulty_text(site);
    if (name[0] != '\0' && site->error->earlier.file == NULL &&
        (site->error->earlier.line > 0 || is_in_c_library(name))) {
        TokenRange rest = {index, site->region.end};
        propose_renaming(changes, site, rest, name, format("%s_", name))->values[0] = name;
    }
}

static void find_keyword_as_name(const ErrorSite *site, TextChanges *changes) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.first + 1; i < site->near.end; i++) {
        Match match;
        bool is_reserved = is_keyword(outline, i) ||
                           outline_token_is_any(outline, i, "auto register inline restrict");
        if (is_reserved && pattern_match(outline, i - 1, "$type", &match) &&
            outline_token_starts_with(outline, i + 1, "=;,[")) {
            const char *word = outline_token_text(outline, i);
            propose_for_token(changes, site, i, format("%s_", word))->values[0] = word;
        }
    }
}

static const RepairEdit EDITS[] = {
    {"missing-include", .words = "$1 needs #include <$2> at the top of the file.",
     .sample = "int sample(void) { bool won = true; return won; }", .certainty = CERTAIN,
     .find = find_missing_include},
    {"missing-struct", .words = "$1 is the tag of a struct, so the type is written struct $1.",
     .sample = "int sample(point *own) { return own->x; }", .certainty = GUESS,
     .when = UNKNOWN_TYPE, .find = find_missing_struct},
    {"misspelt-member",
     .words = "The struct has no member called $1, but it has $2. Names must match exactly, "
              "capitals too.",
     .sample = "Pair own = {1, 2};\nreturn own.frist;", .certainty = GUESS, .when = "member named",
     .find = find_misspelt_name},
    {"misspelt-name",
     .words = "Nothing called $1 is declared here, but $2 is, and would compile. Names must match "
              "exactly, capitals too.",
     .sample = "int count = 0;\nreturn cuont;", .certainty = GUESS, .when = UNKNOWN_TYPE,
     .find = find_misspelt_name},
    {"misspelt-keyword", .words = "C does not know $1. The word is $2.", .sample = "retrun n;",
     .certainty = GUESS, .find = find_misspelt_keyword},
    {"missing-type",
     .words = "$1 has not been declared. In C a variable must be declared with its type before it "
              "is used, as in int $1 = 0;",
     .sample = "count = 0\nreturn count;", .certainty = CERTAIN, .when = UNDECLARED,
     .find = find_missing_type},
    {"unquoted-character",
     .words = "No variable called $1 is declared. If you mean the character, put it in single "
              "quotes: '$1'.",
     .sample = "return text[0] == X;", .certainty = CERTAIN, .when = UNDECLARED,
     .find = find_unquoted_character},
    {"called-before-declared",
     .words = "$1 is called at line $2, before the compiler has seen it. Move it above that "
              "function, or declare it there with this line: $3;",
     .sample = "int first(int n) { return sample(n); }\nchar sample(int n) { return n; }",
     .certainty = GUESS, .when = "conflicting types|follows non-static",
     .find = find_call_before_definition},
    {"library-name",
     .words = "The C library already has something called $1, in a header that is included here. "
              "Give yours another name.",
     .sample =
         "#include <stdio.h>\nint remove(int n) { return n; }\nint sample(void) { return 0; }",
     .certainty = CERTAIN, .when = "conflicting types|redeclared|redefinition|follows non-static",
     .find = find_library_name},
    {"keyword-as-name",
     .words =
         "$1 is one of C's own words, so nothing else can be called that. Choose another name.",
     .sample = "int case = 0;", .certainty = CERTAIN_AND_LAST, .find = find_keyword_as_name},
    {"bad-name", "$type $number", "$1 n$2", "A name cannot start with a digit.", "int 1st = 0;",
     .certainty = CERTAIN_AND_LAST},
    {"bad-name",
     "$type $name - $name =", "$1 $2_$3 =", "A name holds only letters, digits and _, as in $2_$3.",
     "int row-count = 0;", .certainty = CERTAIN_AND_LAST},
    {"bad-name", "$type $name $name =", "$1 $2_$3 =",
     "There are two words where one name is needed. A name holds no space, and a comma separates "
     "two names.",
     "int row count = 0;", .certainty = CERTAIN_AND_LAST},
};

const RepairEdits NAME_EDITS = {EDITS, COUNT_OF(EDITS)};
