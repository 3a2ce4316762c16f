/* Edits for mistakes below the level of tokens: characters that were pasted in, quotes and comments
 * that are not closed, and the comments and directives that begin with #. */
#include "diagnose/repair/internal.h"

#include <string.h>

/* A character that looks like one of C's, and the one that it looks like. */
typedef struct {
    const char *pasted;
    const char *plain;
} Lookalike;

/* Replaces each of those characters in the error's line. The list ends in a NULL. */
static void replace_lookalikes(ErrorSite *site, const Lookalike *list) {
    const Outline *outline = site->outline;
    size_t start = line_start(outline, site->offset);
    size_t end = line_end(outline, site->offset);
    Text line = {0};
    const Lookalike *first = NULL;
    size_t first_at = 0;
    size_t at = start;
    while (at < end) {
        const Lookalike *found = list;
        while (found->pasted != NULL && !starts_with(outline->text + at, found->pasted)) {
            found++;
        }
        if (found->pasted == NULL) {
            text_add_bytes(&line, outline->text + at, 1);
            at++;
            continue;
        }
        if (first == NULL) {
            first = found;
            first_at = at;
        }
        text_add(&line, "%s", found->plain);
        at += strlen(found->pasted);
    }
    if (first != NULL) {
        RepairCandidate *change = propose(site, start, end, text_string(&line));
        change->mark = first_at;
        change->values[0] = first->pasted;
        change->values[1] = first->plain;
    }
}

static void find_curly_quotes(ErrorSite *site) {
    static const Lookalike QUOTES[] = {{"“", "\""}, {"”", "\""}, {"„", "\""}, {"‘", "'"},
                                       {"’", "'"},  {"´", "'"},  {NULL, NULL}};
    replace_lookalikes(site, QUOTES);
}

static void find_odd_spaces(ErrorSite *site) {
    static const Lookalike SPACES[] = {{"\u00a0", " "}, {"\u2002", " "}, {"\u2003", " "},
                                       {"\u2009", " "}, {"\u202f", " "}, {"\u3000", " "},
                                       {"\u200b", ""},  {"\ufeff", ""},  {NULL, NULL}};
    replace_lookalikes(site, SPACES);
}

static void find_odd_signs(ErrorSite *site) {
    static const Lookalike SIGNS[] = {
        {"–", "-"},  {"—", "-"},  {"−", "-"},  {"×", "*"},  {"∗", "*"},      {"÷", "/"},
        {"≠", "!="}, {"≤", "<="}, {"≥", ">="}, {"；", ";"}, {"\u037e", ";"}, {"，", ","},
        {"（", "("}, {"）", ")"}, {"：", ":"}, {"→", "->"}, {"`", "'"},      {NULL, NULL}};
    replace_lookalikes(site, SIGNS);
}

/* Returns the text from the end of the token before to the start of this one, or to the end. */
static const char *gap_before(const Outline *outline, size_t index, size_t *start) {
    *start = index > 0 ? outline_token_end(outline, index - 1) : 0;
    size_t end = index < outline->token_count ? outline->tokens[index].at : outline->size;
    return copy_of(outline->text + *start, end - *start);
}

/* A comment that never ends, or that runs on through the start of another. */
static void find_open_comment(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->region.first; i <= site->region.end; i++) {
        size_t start;
        const char *gap = gap_before(outline, i, &start);
        const char *open = strstr(gap, "/*");
        if (open == NULL) {
            continue;
        }
        size_t at = start + (size_t)(open - gap);
        const char *close = strstr(outline->text + at + 2, "*/");
        const char *again = strstr(outline->text + at + 2, "/*");
        if (close == NULL || (again != NULL && again < close)) {
            size_t end = line_end(outline, at);
            propose(site, end, end, " */")->mark = at;
        }
    }
}

static void find_docstring(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.first; i < site->near.end; i++) {
        const char *text = outline->text + outline->tokens[i].at;
        const char *fence = text[0] == '"' ? "\"\"\"" : "'''";
        const char *close = starts_with(text, fence) ? strstr(text + 3, fence) : NULL;
        if (close != NULL) {
            propose(site, outline->tokens[i].at, (size_t)(close - outline->text) + 3, "");
            return;
        }
    }
}

static void find_misspelt_directive(ErrorSite *site) {
    const Token *line = outline_directive_at(site->outline, site->offset);
    if (line == NULL || line->text[1] == ' ') {
        return;
    }
    Strings words = strings_split(line->text, "# \t<\"");
    Strings directives = strings_split("include define ifndef ifdef endif pragma", " ");
    const char *meant = words.count > 0 ? nearest_name(words.items[0], &directives) : NULL;
    if (meant != NULL) {
        size_t end = line->at + 1;
        while (is_word_byte(site->outline->text[end])) {
            end++;
        }
        propose(site, line->at + 1, end, meant)->values[0] = meant;
    }
}

/* A remark can begin with a directive's word by chance: "# if the board is full". */
static void find_hash_comment(ErrorSite *site) {
    const Token *line = outline_directive_at(site->outline, site->offset);
    if (line == NULL) {
        return;
    }
    bool looks_like_remark = line->text[1] == ' ' && strpbrk(line->text, "<\"") == NULL;
    if (looks_like_remark || says(site->error, "invalid preprocessing directive")) {
        propose(site, line->at, line->at + line->size, "");
    }
}

/* In Python, // divides. In C it hides the rest of the line. */
static void find_floor_division(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.first; i < site->near.end; i++) {
        size_t start;
        const char *gap = gap_before(outline, i + 1, &start);
        size_t blanks = strspn(gap, " \t");
        bool ends_value =
            outline->tokens[i].kind != TOKEN_SIGN || outline_token_is_any(outline, i, ") ]");
        if (!ends_value || !starts_with(gap + blanks, "//")) {
            continue;
        }
        size_t at = start + blanks;
        size_t end = line_end(outline, at);
        const char *rest = copy_of(outline->text + at + 2, end - at - 2);
        if (strpbrk(rest, ";)]") != NULL) {
            propose(site, at, at + 2, "/");
        }
        if (strpbrk(rest, "0123456789") && rest[strspn(rest, "0123456789 =+-*%()")] == '\0') {
            propose(site, at, end, format("/%s;", rest));
        }
    }
}

static bool is_unclosed_literal(const Outline *outline, size_t index) {
    const char *text = outline_token_text(outline, index);
    if (text[0] != '"' && text[0] != '\'') {
        return false;
    }
    size_t at = 1;
    while (text[at] != '\0' && text[at] != text[0]) {
        at += text[at] == '\\' && text[at + 1] != '\0' ? 2 : 1;
    }
    return text[at] == '\0';
}

/* After a missing quote, the others pair up wrongly. So all from the first one is replaced. */
static void find_open_quote(ErrorSite *site) {
    /* Either may happen to leave the very same message. */
    static const char *const REPLACEMENTS[] = {" 0 @", " 0"};
    const Outline *outline = site->outline;
    size_t first_quote = SIZE_MAX;
    for (size_t i = outline_token_from(outline, line_start(outline, site->offset));
         i < site->near.end; i++) {
        size_t at = outline->tokens[i].at;
        if (first_quote == SIZE_MAX && outline_token_starts_with(outline, i, "\"'")) {
            first_quote = at;
        }
        for (size_t r = 0; r < COUNT_OF(REPLACEMENTS) && is_unclosed_literal(outline, i); r++) {
            RepairCandidate *change =
                propose(site, first_quote, line_end(outline, at), REPLACEMENTS[r]);
            change->marks_only_line = true;
            change->values[0] = copy_of(outline->text + at, 1);
        }
    }
}

/* Takes the sign that is the edit's pattern out of each #define that the nearby lines use. */
static void find_sign_in_define(ErrorSite *site) {
    const char *sign = site->edit->pattern;
    const Outline *outline = site->outline;
    for (size_t i = 0; i < site->token; i++) {
        const Token *line = &outline->tokens[i];
        if (line->kind != TOKEN_DIRECTIVE) {
            continue;
        }
        Outline parts = outline_of_macro(outline, line);
        if (parts.token_count < 3) {
            continue;
        }
        const char *name = outline_token_text(&parts, 1);
        size_t index = equal(sign, ";") ? parts.token_count - 1 : 2;
        if (outline_token_starts_with(&parts, index, sign) &&
            count_tokens(outline, site->near, name) > 0) {
            size_t at = line->at + 1 + parts.tokens[index].at;
            propose(site, at, at + 1, "")->values[0] = name;
        }
    }
}

static const RepairEdit EDITS[] = {
    {"curly-quotes",
     .words = "The line has curly quotes, as a word processor makes. Type straight ones: \" and '.",
     .sample = "text[0] = ‘x’;", .certainty = CERTAIN, .find = find_curly_quotes},
    {"pasted-space",
     .words = "The line has a no-break space or another invisible character, which comes from "
              "copying a web page or PDF. Type the line again.",
     .sample = "n =\u00a0 1;", .certainty = CERTAIN, .find = find_odd_spaces},
    {"pasted-sign", .words = "The character $1 is not part of C. Type $2 in its place.",
     .sample = "n = n – 1;", .certainty = CERTAIN, .find = find_odd_signs},
    {"open-comment", .words = "A comment is opened here with /* and never closed with */.",
     .sample = "n++; /* one more\nreturn n;", .certainty = CERTAIN, .find = find_open_comment},
    {"docstring", .words = "C has no triple quotes. A comment goes between /* and */.",
     .sample = "\"\"\"Counts\nthe pieces.\"\"\"\nn++;", .certainty = CERTAIN,
     .find = find_docstring},
    {"misspelt-directive", .words = "This directive is spelt #$1.",
     .sample = "#inlcude <stdio.h>\nint sample(void) { return 0; }", .certainty = GUESS,
     .when = "invalid preprocessing directive", .find = find_misspelt_directive},
    {"hash-comment", .words = "In C, a comment starts with // and not with #.",
     .sample = "# count the pieces\nn++;", .certainty = CERTAIN, .find = find_hash_comment},
    {"hash-comment", "# $line", "", "In C, a comment starts with // and not with #.",
     "n++; # it's one more", .certainty = CERTAIN},
    {"floor-division",
     .words = "In C, // starts a comment, which hides the rest of the line. To divide, write a "
              "single /. Between whole numbers it drops the remainder.",
     .sample = "n = n // 3;\nreturn n;", .certainty = GUESS, .find = find_floor_division},
    {"backslash", "'\\';", "'\\\\';", "A backslash by itself is written '\\\\'.", "text[0] = '\\';",
     .certainty = CERTAIN},
    {"unquoted-character", "\\ $[0|n|t]", "'\\$1'", "A character goes in single quotes: '\\$1'.",
     "text[0] = \\0;", .certainty = CERTAIN},
    {"open-quote",
     .words = "A string or character is opened with a $1 and not closed on the same line. The "
              "quotes of a line must pair up.",
     .sample = "text[0] = 'x;", .certainty = CERTAIN_AND_LAST, .find = find_open_quote},
    {"empty-character", "''", "' '",
     "There must be one character between single quotes. A space is ' ', and the end of a string "
     "is '\\0'.",
     "text[0] = '';", .certainty = CERTAIN},
    {"single-quoted-string", "$quoted", "\"@1\"",
     "Single quotes hold exactly one character. A string is written in double quotes: \"@1\".",
     "char own[] = 'two words'; return own[0];", .certainty = GUESS,
     .when = "initializer|too long"},
    {"define-with-semicolon", ";",
     .words =
         "This #define ends in a semicolon, which is pasted in wherever $1 is used. Remove it.",
     .sample = "#define N 9;\nint sample(int n) { return (n < N); }", .certainty = GUESS,
     .find = find_sign_in_define},
    {"define-with-equals", "=",
     .words = "A #define takes no =, which would be pasted in wherever $1 is used. Remove it.",
     .sample = "#define N = 9\nint sample(int n) { return n < N; }", .certainty = GUESS,
     .find = find_sign_in_define},
    {"directive-without-hash", "$start $[include|define] $line", "",
     "This line needs a # at its start: #$1.", "include <stdio.h>\nint sample(void) { return 0; }",
     .certainty = CERTAIN_AND_LAST},
};

const RepairEdits CHARACTER_EDITS = {EDITS, COUNT_OF(EDITS)};
