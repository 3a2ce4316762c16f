/* Matches a pattern item by item, from left to right; c.h lists the items. Only $any can match in
 * several ways, and it tries them from the shortest up.
 *
 * Each step takes the index of a token, and returns that of the first token after what it matched,
 * or NO_MATCH. */
#include "c/c.h"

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

static size_t one_token_if(bool condition, size_t index) {
    return condition ? index + 1 : NO_MATCH;
}

static size_t no_token_if(bool condition, size_t index) {
    return condition ? index : NO_MATCH;
}

static size_t step_name(const Outline *outline, size_t index) {
    return one_token_if(has_kind(outline, index, TOKEN_WORD) && !is_keyword(outline, index), index);
}

static size_t step_type(const Outline *outline, size_t index) {
    size_t end = index;
    while (end < index + LONGEST_CAPTURE && outline_token_is_any(outline, end, TYPE_WORDS)) {
        end++;
    }
    return end > index ? end : NO_MATCH;
}

static size_t step_number(const Outline *outline, size_t index) {
    return one_token_if(has_kind(outline, index, TOKEN_NUMBER), index);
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

static size_t step_char(const Outline *outline, size_t index) {
    return one_token_if(quoted_length(outline, index, '\'') == 1, index);
}

static size_t step_quoted(const Outline *outline, size_t index) {
    return one_token_if(quoted_length(outline, index, '\'') > 1, index);
}

static size_t step_string(const Outline *outline, size_t index) {
    return one_token_if(quoted_length(outline, index, '"') >= 0, index);
}

static size_t step_letter(const Outline *outline, size_t index) {
    return one_token_if(quoted_length(outline, index, '"') == 1, index);
}

/* Matches from an opening bracket to the one that closes it. */
static size_t step_brackets(const Outline *outline, size_t index) {
    int depth = 0;
    for (size_t at = index; at < index + LONGEST_CAPTURE && at < outline->token_count; at++) {
        depth += outline_token_is_any(outline, at, "( [ {");
        depth -= outline_token_is_any(outline, at, ") ] }");
        if (depth == 0) {
            return at + 1;
        }
    }
    return NO_MATCH;
}

/* Matches one [], (), .member or ->member. */
static size_t step_postfix(const Outline *outline, size_t index) {
    if (outline_token_is_any(outline, index, "( [")) {
        return step_brackets(outline, index);
    }
    if (outline_token_is_any(outline, index, ". ->")) {
        return step_name(outline, index + 1);
    }
    return NO_MATCH;
}

/* A member's name, or a call's arguments, are only the end of a value. */
static bool continues_value(const Outline *outline, size_t index) {
    if (index == 0) {
        return false;
    }
    if (outline_token_is(outline, index, "(")) {
        return step_name(outline, index - 1) != NO_MATCH &&
               !outline_token_is_any(outline, index - 1, "and or not in");
    }
    return outline_token_is_any(outline, index - 1, ". ->");
}

static size_t step_value(const Outline *outline, size_t index) {
    if (continues_value(outline, index)) {
        return NO_MATCH;
    }
    size_t end = step_name(outline, index);
    if (index < outline->token_count && is_literal_token(&outline->tokens[index])) {
        end = index + 1;
    } else if (outline_token_is(outline, index, "(")) {
        end = step_brackets(outline, index);
    }
    while (end != NO_MATCH && end < index + LONGEST_CAPTURE) {
        size_t longer = step_postfix(outline, end);
        if (longer == NO_MATCH) {
            break;
        }
        end = longer;
    }
    return end;
}

static size_t step_element(const Outline *outline, size_t index) {
    size_t end = step_value(outline, index);
    return end != NO_MATCH && outline_token_is(outline, end - 1, "]") ? end : NO_MATCH;
}

static size_t step_eol(const Outline *outline, size_t index) {
    bool is_last = index >= outline->token_count;
    return no_token_if(is_last || index == 0 ||
                           outline->tokens[index].line > outline->tokens[index - 1].line,
                       index);
}

static size_t step_line(const Outline *outline, size_t index) {
    size_t end = index + 1;
    while (end < index + LONGEST_CAPTURE && step_eol(outline, end) == NO_MATCH) {
        end++;
    }
    return index < outline->token_count ? end : NO_MATCH;
}

static size_t step_logic(const Outline *outline, size_t index) {
    return one_token_if(outline_token_is_any(outline, index, "&& ||"), index);
}

static size_t step_order(const Outline *outline, size_t index) {
    return one_token_if(outline_token_is_any(outline, index, "< <= > >="), index);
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
        bool follows_type = outline_token_is_any(outline, at - 1, TYPE_WORDS) ||
                            step_name(outline, at - 1) != NO_MATCH;
        if (follows_type && outline_token_is(outline, at, outline->tokens[index].text) &&
            outline_token_is_any(outline, at + 1, followers)) {
            return true;
        }
    }
    return false;
}

static size_t step_function(const Outline *outline, size_t index) {
    if (step_name(outline, index) == NO_MATCH || continues_value(outline, index) ||
        outline_token_is(outline, index + 1, "(")) {
        return NO_MATCH;
    }
    bool is_function = outline_find(outline, outline_token_text(outline, index)) != NULL;
    return one_token_if(is_function && !is_declared_before(outline, index, "= ; , ) [", true),
                        index);
}

static size_t step_array(const Outline *outline, size_t index) {
    return one_token_if(step_name(outline, index) != NO_MATCH &&
                            is_declared_before(outline, index, "[", false),
                        index);
}

static size_t step_always(const Outline *outline, size_t index) {
    return no_token_if(index == 0 || outline_token_is_any(outline, index - 1, "; { }"), index);
}

static size_t step_start(const Outline *outline, size_t index) {
    if (step_always(outline, index) != NO_MATCH || has_kind(outline, index - 1, TOKEN_DIRECTIVE) ||
        outline_token_is_any(outline, index - 1, "else do :")) {
        return index;
    }
    bool may_start =
        !has_kind(outline, index, TOKEN_SIGN) || outline_token_is_any(outline, index, "* ( #");
    bool follows_condition =
        may_start && outline_token_is(outline, index - 1, ")") &&
        outline_token_is_any(outline, outline_partner(outline, index - 1) - 1, "if for while");
    return no_token_if(follows_condition, index);
}

static size_t step_more(const Outline *outline, size_t index) {
    return no_token_if(has_kind(outline, index, TOKEN_WORD) &&
                           !outline_token_is_any(outline, index, "case default break") &&
                           !outline_token_is(outline, index + 1, ":"),
                       index);
}

typedef struct {
    const char *name;
    size_t (*step)(const Outline *outline, size_t index);
    bool captures; /* false if it only tests a position */
} Wildcard;

static const Wildcard WILDCARDS[] = {
    {"$name", step_name, true},         {"$type", step_type, true},
    {"$number", step_number, true},     {"$char", step_char, true},
    {"$string", step_string, true},     {"$letter", step_letter, true},
    {"$quoted", step_quoted, true},     {"$value", step_value, true},
    {"$element", step_element, true},   {"$line", step_line, true},
    {"$logic", step_logic, true},       {"$order", step_order, true},
    {"$function", step_function, true}, {"$array", step_array, true},
    {"$start", step_start, false},      {"$always", step_always, false},
    {"$more", step_more, false},        {"$eol", step_eol, false},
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

/* One token, given as the first `size` bytes of `text`. */
static size_t step_text(const Outline *outline, size_t index, const char *text, size_t size) {
    return one_token_if(index < outline->token_count && outline->tokens[index].size == size &&
                            memcmp(outline->tokens[index].text, text, size) == 0,
                        index);
}

/* One of the alternatives in "a|b|c". */
static size_t step_alternatives(const Outline *outline, size_t index, const char *list,
                                const char *list_end) {
    while (list < list_end) {
        const char *bar = memchr(list, '|', (size_t)(list_end - list));
        const char *end = bar ? bar : list_end;
        if (step_text(outline, index, list, (size_t)(end - list)) != NO_MATCH) {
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
        return step_text(outline, index, item, size);
    }
    if (isdigit((unsigned char)item[1])) {
        return step_same(outline, index, match->captures[item[1] - '1']);
    }
    const Wildcard *wildcard = item[1] == '[' ? NULL : wildcard_named(item, size);
    size_t end = wildcard ? wildcard->step(outline, index)
                          : step_alternatives(outline, index, item + strlen("$["), item + size - 1);
    if (end != NO_MATCH && (wildcard == NULL || wildcard->captures)) {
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
    size_t first = outline_token_from(outline, outline_offset(outline, line, 1));
    size_t end = outline_token_from(outline, outline_offset(outline, line, INT32_MAX));
    for (size_t index = first; index < end && index < first + LONGEST_CAPTURE; index++) {
        if (pattern_match(outline, index, pattern, match)) {
            return true;
        }
    }
    return false;
}

static const char *words_of(const Outline *outline, TokenRange range) {
    if (range.first == range.end) {
        return "";
    }
    return outline_words(outline, outline->tokens[range.first].at,
                         outline_token_end(outline, range.end - 1));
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
        const char *words = words_of(outline, range);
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
