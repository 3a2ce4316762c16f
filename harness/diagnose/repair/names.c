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

/* Whether the code or a header uses that name. */
static bool is_used(const ErrorSite *site, const char *name) {
    bool is_found = outline_mentions(site->outline, name);
    FOR_EACH (const SourceFile *file, site->build->files.files) {
        is_found = is_found || (file->is_header && outline_mentions(&file->outline, name));
    }
    return is_found;
}

/* Two words that are one name elsewhere, or that are declared and then used side by side again. */
static void find_space_in_name(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->token > 0 ? site->token - 1 : 0; i <= site->token; i++) {
        if (!matches_at(outline, i, "$name $name") && !matches_at(outline, i, "$name $number")) {
            continue;
        }
        const char *first = outline_token_text(outline, i);
        const char *second = outline_token_text(outline, i + 1);
        const char *name = format("%s_%s", first, second);
        name = is_used(site, name) ? name : format("%s%s", first, second);
        bool recurs = false;
        for (size_t later = i + 2; later < site->region.end; later++) {
            recurs |= outline_token_is(outline, later, first) &&
                      outline_token_is(outline, later + 1, second);
        }
        if (is_used(site, name) || (recurs && matches_at(outline, i - 1, "$type"))) {
            RepairCandidate *change =
                propose(site, outline->tokens[i].at, outline_token_end(outline, i + 1), name);
            change->mark = outline_token_end(outline, i);
            change->values[0] = name;
        }
    }
}

/* Copies the declaration that holds this token of the whole file to above the broken function. */
static void propose_moving_up(ErrorSite *site, const Outline *whole, size_t token) {
    size_t start;
    size_t end;
    outline_declaration(whole, whole->tokens[token].at, &start, &end);
    size_t top = site->function->start;
    RepairCandidate *change =
        propose(site, top, top, format("%s; ", outline_words(whole, start, end)));
    change->mark = site->offset;
    change->values[0] = outline_token_text(whole, token);
    change->values[1] = line_number_of(whole, token);
}

/* A type, an enumerator or a global that the function uses, and that stands below it. */
static void find_defined_below(ErrorSite *site) {
    const Outline *whole = &site->error->place.file->outline;
    const Definition *function = site->function ? outline_find(whole, site->function->name) : NULL;
    size_t first = function != NULL ? outline_token_from(whole, function->end) : whole->token_count;
    for (size_t i = first; i < whole->token_count; i++) {
        const char *word = outline_token_text(whole, i);
        bool is_needed = equal(word, site->name) && says_any(site->error, UNKNOWN_TYPE);
        if (matches_at(whole, i - 1, "$[struct|union|enum] $name {")) {
            is_needed = count_tokens(site->outline, site->region, word) > 0;
        }
        if (is_needed && outline_around(whole, whole->tokens[i].at) == NULL) {
            propose_moving_up(site, whole, i);
        }
    }
}

/* The new name keeps the empty list from clashing with the header's. */
static void find_missing_parameters(ErrorSite *site) {
    if (site->function != NULL && matches_at(site->outline, site->body - 1, "$name {")) {
        propose_after_token(site, site->body - 1, "_(void)")->values[0] = site->function->name;
    }
}

/* The offset past the bracket that closes this one, or past this one if none does. */
static size_t end_of_brackets(const Outline *outline, size_t opening) {
    size_t closing = outline_partner(outline, opening);
    return outline_token_end(outline, closing < outline->token_count ? closing : opening);
}

/* The head of the void function of that name, or NULL. */
static const char *void_head(const ErrorSite *site, const char *name) {
    const char *pattern = format("void %s (", name);
    FOR_EACH (const SourceFile *file, site->build->files.files) {
        const Outline *outline = &file->outline;
        for (size_t i = 0; i < outline->token_count; i++) {
            if (outline_token_is(outline, i, "void") && matches_at(outline, i, pattern)) {
                return outline_words(outline, outline->tokens[i].at,
                                     end_of_brackets(outline, i + 2));
            }
        }
    }
    return NULL;
}

static void find_stored_void(ErrorSite *site) {
    const Outline *outline = site->outline;
    Match match;
    if (!pattern_find_on_line(outline, site->error->place.line, "= $name (", &match)) {
        return;
    }
    const char *name = pattern_fill(outline, &match, "$1");
    const char *head = void_head(site, name);
    if (head != NULL) {
        RepairCandidate *change = propose(site, outline->tokens[match.whole.first].at,
                                          end_of_brackets(outline, match.whole.end - 1), "");
        change->values[0] = name;
        change->values[1] = head;
    }
}

static const RepairEdit EDITS[] = {
    {"missing-parameters",
     .words = "Write the parameters of $1 after its name, in ( ). A function with none has (void).",
     .sample = "/* sample() */\nint sample {\n    return 0;\n}", .certainty = CERTAIN_AND_LAST,
     .find = find_missing_parameters},
    {"bad-name", .words = "Take the space out of this name. A name is one word, as in $1.",
     .sample = "int row 1, other;\nrow1 = 0;\nreturn row1;", .certainty = CERTAIN_AND_LAST,
     .when = "expected|unknown type name", .find = find_space_in_name},
    {"void-value",
     .words = "Call $1 on a line of its own, with no =. It is void, so it returns nothing to "
              "store: $2.",
     .sample = "void fill(char *out);\nvoid sample(void) { char own[4]; own = fill(); }",
     .certainty = CERTAIN_AND_LAST, .when = "void|argument|array|invalid initializer",
     .find = find_stored_void},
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
    {"defined-below",
     .words = "Move the definition of $1, at line $2, above this function. The compiler reads from "
              "the top, and has not seen it yet.",
     .sample =
         "int sample(void) {\n    enum cell own = 0;\n    return own;\n}\nenum cell { FREE };",
     .certainty = GUESS, .when = UNKNOWN_TYPE "|" INCOMPLETE, .find = find_defined_below},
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
    {"missing-operator", "$type $name $number $[,|;]", "$1 $2 = $3$4",
     "Put = between $2 and its first value.", "int own 1;\nreturn own;", .certainty = GUESS},
    {"bad-name", "$type $name $number $[=|[]", "$1 $2$3 $4",
     "Take the space out of this name. A name is one word, as in $2$3.", "int row 1 = 0;",
     .certainty = CERTAIN_AND_LAST},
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
