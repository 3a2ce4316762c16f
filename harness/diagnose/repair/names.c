/* Edits for names that are mistyped, out of scope, not declared, or already taken. */
#include "diagnose/repair/internal.h"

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

/* Whether the token is a name that its statement declares. It goes by the type before it. */
static bool is_declaration(const Outline *outline, size_t index) {
    size_t before = index - 1;
    while (outline_token_is(outline, before, "*")) {
        before--;
    }
    return matches_at(outline, before, "$type") ||
           (matches_at(outline, before, "$start $name") &&
            outline_token_starts_with(outline, index + 1, "=;,["));
}

/* The first token in the range that declares the name, or the range's end. */
static size_t declaration_in(const Outline *outline, TokenRange range, const char *name) {
    for (size_t i = range.first; i < range.end; i++) {
        if (outline_token_is(outline, i, name) && is_declaration(outline, i)) {
            return i;
        }
    }
    return range.end;
}

/* Whether the error is about a name in a function's body. */
static bool is_in_body(const ErrorSite *site) {
    return site->function != NULL && site->offset > site->function->head_end &&
           site->name[0] != '\0';
}

static bool is_name_assigned(const ErrorSite *site) {
    return matches_at(site->outline, site->name_token, "$name =");
}

/* Declares the name at the top of the function, with the type that it has at `declaration`. */
static RepairCandidate *propose_declaring_at_top(ErrorSite *site, size_t declaration) {
    const Outline *outline = site->outline;
    size_t first = declaration;
    while (first > 0 && (outline->tokens[first - 1].kind == TOKEN_WORD ||
                         outline_token_is(outline, first - 1, "*"))) {
        first--;
    }
    size_t end = declaration + 1;
    while (outline_token_is(outline, end, "[") &&
           outline_partner(outline, end) < outline->token_count) {
        end = outline_partner(outline, end) + 1;
    }
    const char *words =
        outline_words(outline, outline->tokens[first].at, outline_token_end(outline, end - 1));
    RepairCandidate *change = propose_after_token(site, site->body, format(" %s;", words));
    change->mark = outline->tokens[site->name_token].at;
    change->values[0] = site->name;
    change->values[1] = line_number_of(outline, declaration);
    return change;
}

/* With a brace too many or too few, a name may seem to be out of its block and not be. */
static void find_name_out_of_scope(ErrorSite *site) {
    TokenRange above = {site->region.first, site->token};
    size_t declaration = declaration_in(site->outline, above, site->name);
    if (is_in_body(site) && site->unclosed_braces == 0 && declaration < above.end) {
        propose_declaring_at_top(site, declaration);
    }
}

/* Whether each line after the head's, down to the token's, is indented further than the head. */
static bool is_indented_under(const Outline *outline, size_t head, size_t token) {
    for (size_t i = head + 1; i <= token; i++) {
        if (starts_its_line(outline, i) &&
            indentation_at(outline, i) <= indentation_at(outline, head)) {
            return false;
        }
    }
    return outline->tokens[token].line > outline->tokens[head].line;
}

/* The name is a loop's own, the loop has no braces, and the error's line is indented under it. */
static void find_loop_without_braces(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t loop = site->region.first; loop < site->token && is_in_body(site); loop++) {
        if (!outline_token_is(outline, loop, "for")) {
            continue;
        }
        TokenRange head = {loop, outline_partner(outline, loop + 1)};
        if (head.end >= site->token || outline_token_is(outline, head.end + 1, "{") ||
            !is_indented_under(outline, loop, site->token)) {
            continue;
        }
        size_t declaration = declaration_in(outline, head, site->name);
        if (declaration < head.end && site->unclosed_braces == 0) {
            propose_declaring_at_top(site, declaration);
        }
    }
}

static void find_name_declared_later(ErrorSite *site) {
    TokenRange below = {site->token + 1, site->region.end};
    size_t declaration = declaration_in(site->outline, below, site->name);
    if (!is_in_body(site) || declaration == below.end || is_name_assigned(site)) {
        return;
    }
    /* The later declaration would clash with the new one, so only this use is renamed. */
    RepairCandidate *change = propose_declaring_at_top(site, declaration);
    const char *between = copy_of(site->outline->text + change->end, change->mark - change->end);
    change->replacement = format("%.*s_;%s%s_", (int)strcspn(change->replacement, "[;"),
                                 change->replacement, between, site->name);
    change->end = change->mark + strlen(site->name);
}

/* Replaces the error's name from there to the end of the region, as one change. */
static void propose_renaming(ErrorSite *site, const char *new_name) {
    const Outline *outline = site->outline;
    size_t start = outline->tokens[site->name_token].at;
    size_t copied = start;
    Text text = {0};
    for (size_t i = site->name_token; i < site->region.end; i++) {
        if (outline_token_is(outline, i, site->name)) {
            text_add_bytes(&text, outline->text + copied, outline->tokens[i].at - copied);
            text_add(&text, "%s", new_name);
            copied = outline_token_end(outline, i);
        }
    }
    RepairCandidate *change = propose(site, start, copied, text_string(&text));
    change->values[0] = site->name;
    change->values[1] = new_name;
}

/* gcc reports some unknown types only by the word after them, so each word nearby is looked up. */
static void find_missing_include(ErrorSite *site) {
    for (size_t h = 0; h < COUNT_OF(STANDARD_NAMES); h++) {
        for (size_t i = site->near.first; i < site->near.end; i++) {
            bool is_named = i == site->name_token || i + 1 == site->token;
            if (is_named && outline_token_is_any(site->outline, i, STANDARD_NAMES[h].names)) {
                const char *name = outline_token_text(site->outline, i);
                RepairCandidate *change = propose_for_token(site, i, name);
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

static void find_misspelt_keyword(ErrorSite *site) {
    const Outline *outline = site->outline;
    Strings keywords = strings_split(KEYWORDS, " ");
    TokenRange so_far = {0, site->near.end};
    for (size_t i = site->near.first; i < site->near.end; i++) {
        if (!matches_at(outline, i, "$name")) {
            continue;
        }
        const char *word = outline_token_text(outline, i);
        const char *meant = equal(word, "fi") ? "if" : name_meant(word, &keywords);
        if (meant != NULL && declaration_in(outline, so_far, word) >= i) {
            RepairCandidate *change = propose_for_token(site, i, meant);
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
            strings_add(names, token->text);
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

/* A name that is given a value and then used again is a new variable, whatever it resembles. */
static void find_misspelt_name(ErrorSite *site) {
    Strings names = names_in_sight(site);
    const char *meant = name_meant(site->name, &names);
    bool may_be_new = says(site->error, UNDECLARED) && is_name_assigned(site) &&
                      count_tokens(site->outline, site->region, site->name) > 1;
    if (meant != NULL && (!may_be_new || strcasecmp(site->name, meant) == 0)) {
        propose_renaming(site, meant);
    }
}

static void find_missing_type(ErrorSite *site) {
    const Outline *outline = site->outline;
    bool is_member = /* as in {x = 1, y = 2} */
        matches_at(outline, site->name_token - 1, "$[{|,] $name = $any $[,|}]");
    if (!is_in_body(site) || !is_name_assigned(site) || is_member) {
        return;
    }
    size_t at = outline->tokens[site->name_token].at;
    bool may_be_struct = outline_token_is(outline, site->name_token + 3, "(");
    if (may_be_struct) {
        propose(site, at, at, "__auto_type ")->values[0] = site->name;
    }
    RepairCandidate *at_top = propose_after_token(site, site->body, format(" int %s;", site->name));
    at_top->mark = at;
    at_top->values[0] = site->name;
}

static void find_unquoted_character(ErrorSite *site) {
    size_t index = site->name_token;
    bool may_start_value = outline_token_ends_with(site->outline, index - 1, "=?:,") ||
                           outline_token_is_any(site->outline, index - 1, "return case");
    if (strlen(site->name) == 1 && !is_among(site->name, "i j k n") && may_start_value &&
        outline_token_starts_with(site->outline, index + 1, ";)}:,&|")) {
        propose_for_token(site, index, format("'%s'", site->name))->values[0] = site->name;
    }
}

static void find_missing_struct(ErrorSite *site) {
    const char *type = format("struct %s", site->name);
    FOR_EACH (const SourceFile *file, site->build->files.files) {
        if (site->name[0] != '\0' && strstr(file->outline.text, type) != NULL) {
            propose_for_token(site, site->name_token, type)->values[0] = site->name;
            return;
        }
    }
}

static void find_call_before_definition(ErrorSite *site) {
    const Outline *outline = site->outline;
    const Definition *function = site->function;
    if (function == NULL || site->offset != function->name_at) {
        return;
    }
    for (const Definition *user = outline->definitions.items; user < function; user++) {
        const Token *call = outline_word_in(outline, user, function->name);
        if (call != NULL) {
            const char *head = outline_words(outline, function->start, function->head_end);
            RepairCandidate *change = propose(site, user->start, user->start, format("%s; ", head));
            change->mark = function->name_at;
            change->values[0] = function->name;
            change->values[1] = format("%d", call->line);
            change->values[2] = head;
            return;
        }
    }
}

/* The earlier declaration is then in no file of the student's. */
static void find_library_name(ErrorSite *site) {
    if (site->name[0] != '\0' && site->error->earlier.file == NULL &&
        (site->error->earlier.line > 0 || is_in_c_library(site->name))) {
        propose_renaming(site, format("%s_", site->name));
    }
}

static void find_keyword_as_name(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.first + 1; i < site->near.end; i++) {
        bool is_reserved = is_keyword(outline, i) ||
                           outline_token_is_any(outline, i, "auto register inline restrict");
        if (is_reserved && matches_at(outline, i - 1, "$type") &&
            outline_token_starts_with(outline, i + 1, "=;,[")) {
            const char *word = outline_token_text(outline, i);
            propose_for_token(site, i, format("%s_", word))->values[0] = word;
        }
    }
}

static const RepairEdit EDITS[] = {
    {"missing-braces",
     .words =
         "$1 exists only inside the loop at line $2. C ignores indentation, and without braces "
         "that loop holds just one statement. Put { } round all the lines that belong to it.",
     .sample = "for (int i = 0; i < 9; i++)\n    n++;\n    n += i;", .certainty = CERTAIN,
     .when = UNDECLARED, .find = find_loop_without_braces},
    {"out-of-scope",
     .words = "$1 is declared at line $2, but exists only inside the loop or the braces there. To "
              "use it here too, declare it above them.",
     .sample = "for (int i = 0; i < 9; i++) { n++; }\nreturn i;", .certainty = CERTAIN,
     .when = UNDECLARED, .find = find_name_out_of_scope},
    {"declared-later",
     .words = "$1 is declared only further down, at line $2. A variable must be declared above its "
              "first use.",
     .sample = "n = size;\nint size = 9;\nreturn size;", .certainty = CERTAIN_AND_LAST,
     .when = UNDECLARED, .find = find_name_declared_later},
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
