/* Matches a pattern item by item, from left to right; c.h lists the items. Only $any can match in
 * several ways, and it tries them from the shortest up.
 *
 * Each step takes the index of a token, and returns that of the first token after what it matched,
 * or NO_MATCH. */
#include "c/internal.h"

#include <ctype.h>
#include <string.h>

#define NO_MATCH SIZE_MAX

enum { LONGEST_CAPTURE = 120 }; /* in tokens */

static const char TYPE_WORDS[] = "void char short int long float double signed unsigned bool _Bool "
                                 "const size_t";

bool is_keyword(const Outline *outline, size_t index) {
    return outline_token_is_any(outline, index, TYPE_WORDS) ||
           outline_token_is_any(outline, index,
                                "if else for while do switch case default break continue return "
                                "goto sizeof struct union enum typedef static extern");
}

static bool has_kind(const Outline *outline, size_t index, TokenKind kind) {
    return index < outline->token_count && outline->tokens[index].kind == kind;
}

static bool is_name(const Outline *outline, size_t index) {
    return outline_token_is_word(outline, index) && !is_keyword(outline, index);
}

static bool is_number(const Outline *outline, size_t index) {
    return has_kind(outline, index, TOKEN_NUMBER);
}

static size_t step_type(const Outline *outline, size_t index) {
    size_t end = index;
    while (end < index + LONGEST_CAPTURE && outline_token_is_any(outline, end, TYPE_WORDS)) {
        end++;
    }
    return end > index ? end : NO_MATCH;
}

/* How many characters a literal has between these quotes, or -1 if it is no such literal. An escape
 * counts as one, with the digits that follow it. */
static int quoted_length(const Outline *outline, size_t index, char quote) {
    const char *text = outline_token_text(outline, index);
    if (*text != quote) {
        return -1;
    }
    size_t size = outline->tokens[index].size;
    if (size < 2 || text[size - 1] != quote) {
        return -1;
    }
    if (text[1] == '\\' && 3 + strspn(text + 3, "0123456789abcdefABCDEF") == size - 1) {
        return 1;
    }
    return (int)size - 2;
}

static bool is_char(const Outline *outline, size_t index) {
    return quoted_length(outline, index, '\'') == 1;
}

static bool is_quoted(const Outline *outline, size_t index) {
    return quoted_length(outline, index, '\'') > 1;
}

static bool is_string(const Outline *outline, size_t index) {
    return quoted_length(outline, index, '"') >= 0;
}

static bool is_letter(const Outline *outline, size_t index) {
    return quoted_length(outline, index, '"') == 1;
}

/* Matches from an opening bracket to the one that closes it. */
static size_t step_brackets(const Outline *outline, size_t index) {
    int depth = 0;
    for (size_t at = index; at < index + LONGEST_CAPTURE && at < outline->token_count; at++) {
        depth += bracket_step(&outline->tokens[at]);
        if (depth == 0) {
            return at + 1;
        }
    }
    return NO_MATCH;
}

/* A member's name, or a call's arguments, are only the end of a value. */
static bool continues_value(const Outline *outline, size_t index) {
    if (outline_token_is(outline, index, "(")) {
        return is_name(outline, index - 1) &&
               !outline_token_is_any(outline, index - 1, "and or not in");
    }
    return outline_token_is_any(outline, index - 1, ". ->");
}

static size_t step_value(const Outline *outline, size_t index) {
    if (index >= outline->token_count || continues_value(outline, index)) {
        return NO_MATCH;
    }
    size_t end = NO_MATCH;
    if (is_name(outline, index) || is_literal_token(&outline->tokens[index])) {
        end = index + 1;
    } else if (outline_token_is(outline, index, "(")) {
        end = step_brackets(outline, index);
    }
    while (end < index + LONGEST_CAPTURE) {
        size_t closed =
            outline_token_is_any(outline, end, "( [") ? step_brackets(outline, end) : NO_MATCH;
        if (closed != NO_MATCH) {
            end = closed;
        } else if (outline_token_is_any(outline, end, ". ->") && is_name(outline, end + 1)) {
            end += 2;
        } else {
            break;
        }
    }
    return end;
}

static size_t step_element(const Outline *outline, size_t index) {
    size_t end = step_value(outline, index);
    return outline_token_is(outline, end - 1, "]") ? end : NO_MATCH;
}

static bool is_at_line_end(const Outline *outline, size_t index) {
    return index >= outline->token_count || index == 0 ||
           outline->tokens[index].line > outline->tokens[index - 1].line;
}

static size_t step_line(const Outline *outline, size_t index) {
    size_t end = index + 1;
    while (end < index + LONGEST_CAPTURE && !is_at_line_end(outline, end)) {
        end++;
    }
    return index < outline->token_count ? end : NO_MATCH;
}

/* Whether the function around a name declares it, followed by one of `followers`, in its head or
 * (if `also_in_body`) anywhere before that name. */
static bool is_declared_before(const Outline *outline, size_t index, const char *followers,
                               bool also_in_body) {
    const Definition *around = outline_around(outline, outline->tokens[index].at);
    if (around == NULL) {
        return false;
    }
    size_t end = also_in_body ? index + 1 : outline_token_from(outline, around->head_end);
    for (size_t at = outline_token_from(outline, around->name_at) + 1; at < end; at++) {
        bool follows_type =
            outline_token_is_any(outline, at - 1, TYPE_WORDS) || is_name(outline, at - 1);
        if (follows_type && outline_token_is(outline, at, outline->tokens[index].text) &&
            outline_token_is_any(outline, at + 1, followers)) {
            return true;
        }
    }
    return false;
}

static bool is_uncalled_function(const Outline *outline, size_t index) {
    return is_name(outline, index) && !continues_value(outline, index) &&
           !outline_token_is(outline, index + 1, "(") &&
           outline_find(outline, outline_token_text(outline, index)) != NULL &&
           !is_declared_before(outline, index, "= ; , ) [", true);
}

static bool is_array_parameter(const Outline *outline, size_t index) {
    return is_name(outline, index) && is_declared_before(outline, index, "[", false);
}

static bool always_starts_statement(const Outline *outline, size_t index) {
    return index == 0 || outline_token_is_any(outline, index - 1, "; { }");
}

static bool may_start_statement(const Outline *outline, size_t index) {
    if (always_starts_statement(outline, index) || has_kind(outline, index - 1, TOKEN_DIRECTIVE) ||
        outline_token_is_any(outline, index - 1, "else do :")) {
        return true;
    }
    bool may_follow_condition =
        !has_kind(outline, index, TOKEN_SIGN) || outline_token_is_any(outline, index, "* ( #");
    return may_follow_condition && outline_token_is(outline, index - 1, ")") &&
           outline_token_is_any(outline, outline_partner(outline, index - 1) - 1, "if for while");
}

static bool continues_block(const Outline *outline, size_t index) {
    return outline_token_is_word(outline, index) &&
           !outline_token_is_any(outline, index, "case default break") &&
           !outline_token_is(outline, index + 1, ":");
}

/* It has one of the four ways to match. */
typedef struct {
    const char *name;
    const char *words;                                     /* one token, which is among these */
    bool (*accepts)(const Outline *outline, size_t index); /* one token */
    size_t (*step)(const Outline *outline, size_t index);  /* several */
    bool (*holds)(const Outline *outline, size_t index);   /* none, and so it captures nothing */
} Wildcard;

static const Wildcard WILDCARDS[] = {
    {"$name", .accepts = is_name},
    {"$type", .step = step_type},
    {"$number", .accepts = is_number},
    {"$char", .accepts = is_char},
    {"$string", .accepts = is_string},
    {"$letter", .accepts = is_letter},
    {"$quoted", .accepts = is_quoted},
    {"$value", .step = step_value},
    {"$element", .step = step_element},
    {"$line", .step = step_line},
    {"$logic", .words = "&& ||"},
    {"$order", .words = "< <= > >="},
    {"$function", .accepts = is_uncalled_function},
    {"$array", .accepts = is_array_parameter},
    {"$start", .holds = may_start_statement},
    {"$always", .holds = always_starts_statement},
    {"$more", .holds = continues_block},
    {"$eol", .holds = is_at_line_end},
};

/* The wildcard whose name is the first `size` bytes of the item. */
static const Wildcard *wildcard_named(const char *item, size_t size) {
    for (size_t i = 0; i < COUNT_OF(WILDCARDS); i++) {
        if (strncmp(WILDCARDS[i].name, item, size) == 0 && WILDCARDS[i].name[size] == '\0') {
            return &WILDCARDS[i];
        }
    }
    fault("a pattern has the unknown item %.*s", (int)size, item);
}

/* One more token or pair of brackets for $any. */
static size_t step_any(const Outline *outline, size_t index) {
    if (index >= outline->token_count || has_kind(outline, index, TOKEN_DIRECTIVE) ||
        outline_token_is_any(outline, index, "; { } ) ]")) {
        return NO_MATCH;
    }
    if (outline_token_is_any(outline, index, "( [")) {
        return step_brackets(outline, index);
    }
    return index + 1;
}

/* Whether the token is the first `size` bytes of `text`. */
static bool has_text(const Outline *outline, size_t index, const char *text, size_t size) {
    return index < outline->token_count && outline->tokens[index].size == size &&
           memcmp(outline->tokens[index].text, text, size) == 0;
}

/* One of the alternatives in "a|b|c]". */
static size_t step_alternatives(const Outline *outline, size_t index, const char *list,
                                const char *bracket) {
    while (list < bracket) {
        const char *bar = memchr(list, '|', (size_t)(bracket - list));
        const char *end = bar ? bar : bracket;
        if (has_text(outline, index, list, (size_t)(end - list))) {
            return index + 1;
        }
        list = end + 1;
    }
    return NO_MATCH;
}

static size_t step_same(const Outline *outline, size_t index, TokenRange earlier) {
    for (size_t at = earlier.first; at < earlier.end; at++) {
        if (!outline_token_is(outline, index, outline->tokens[at].text)) {
            return NO_MATCH;
        }
        index++;
    }
    return index;
}

/* Matches any item but $any, and captures what it matched if it is such an item. */
static size_t step_item(const Outline *outline, size_t index, const char *item, size_t size,
                        Match *match) {
    if (item[0] != '$') {
        return has_text(outline, index, item, size) ? index + 1 : NO_MATCH;
    }
    if (isdigit((unsigned char)item[1])) {
        return step_same(outline, index, match->captures[item[1] - '1']);
    }
    const Wildcard *wildcard = item[1] == '[' ? NULL : wildcard_named(item, size);
    size_t end;
    if (wildcard == NULL) {
        end = step_alternatives(outline, index, item + strlen("$["), item + size - 1);
    } else if (wildcard->holds != NULL) {
        return wildcard->holds(outline, index) ? index : NO_MATCH;
    } else if (wildcard->step != NULL) {
        end = wildcard->step(outline, index);
    } else if (wildcard->accepts != NULL) {
        end = wildcard->accepts(outline, index) ? index + 1 : NO_MATCH;
    } else {
        end = outline_token_is_any(outline, index, wildcard->words) ? index + 1 : NO_MATCH;
    }
    if (end != NO_MATCH) {
        match->captures[match->capture_count++] = (TokenRange){index, end};
    }
    return end;
}

static bool match_items(const Outline *outline, size_t index, const char *items, Match *match);

static bool match_any_then(const Outline *outline, size_t index, const char *items, Match *match) {
    size_t capture = match->capture_count;
    for (size_t end = step_any(outline, index); end != NO_MATCH && end <= index + LONGEST_CAPTURE;
         end = step_any(outline, end)) {
        match->captures[capture] = (TokenRange){index, end};
        match->capture_count = capture + 1;
        if (match_items(outline, end, items, match)) {
            return true;
        }
    }
    return false;
}

static bool match_items(const Outline *outline, size_t index, const char *items, Match *match) {
    while (*items != '\0') {
        size_t size = strcspn(items, " ");
        const char *rest = items + size + strspn(items + size, " ");
        if (starts_with(items, "$any")) {
            return match_any_then(outline, index, rest, match);
        }
        index = step_item(outline, index, items, size, match);
        if (index == NO_MATCH) {
            return false;
        }
        items = rest;
    }
    match->whole.end = index;
    return true;
}

bool pattern_match(const Outline *outline, size_t index, const char *pattern, Match *match) {
    match->whole.first = index;
    match->capture_count = 0;
    return index < outline->token_count && match_items(outline, index, pattern, match);
}

bool pattern_find_on_line(const Outline *outline, int line, const char *pattern, Match *match) {
    TokenRange range = outline_tokens_on(outline, line);
    for (size_t index = range.first; index < range.end && index < range.first + LONGEST_CAPTURE;
         index++) {
        if (pattern_match(outline, index, pattern, match)) {
            return true;
        }
    }
    return false;
}

char *pattern_fill(const Outline *outline, const Match *match, const char *template) {
    Text filled = {0};
    for (const char *at = template; *at != '\0'; at++) {
        bool is_reference = (*at == '$' || *at == '@') && isdigit((unsigned char)at[1]) &&
                            (size_t)(at[1] - '0') <= match->capture_count;
        if (!is_reference) {
            text_add_bytes(&filled, at, 1);
            continue;
        }
        TokenRange range = at[1] == '0' ? match->whole : match->captures[at[1] - '1'];
        const char *words = range.first == range.end
                                ? ""
                                : outline_words(outline, outline->tokens[range.first].at,
                                                outline_token_end(outline, range.end - 1));
        size_t size = strlen(words);
        if (*at == '@' && size >= 2) {
            text_add_bytes(&filled, words + 1, size - 2);
        } else {
            text_add_bytes(&filled, words, size);
        }
        at++;
    }
    return text_string(&filled);
}
