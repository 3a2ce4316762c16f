#include "c/pattern_items.h"

#include <ctype.h>
#include <string.h>

static const char TYPE_WORDS[] = "void char short int long float double signed unsigned bool _Bool "
                                 "const size_t";

bool is_keyword(const Outline *outline, size_t index) {
    return outline_token_is_any(outline, index, TYPE_WORDS) ||
           outline_token_is_any(outline, index,
                                "if else for while do switch case default break continue return "
                                "goto sizeof struct union enum typedef static extern");
}

static const char *text_at(const Outline *outline, size_t index) {
    return index < outline->token_count ? outline->text + outline->tokens[index].at : "";
}

static bool is_kind(const Outline *outline, size_t index, TokenKind kind) {
    return index < outline->token_count && outline->tokens[index].kind == kind;
}

/* How many characters, and so how many tokens, the operator that starts at a sign has. */
static size_t operator_size(const Outline *outline, size_t index) {
    static const char *const LONG_OPERATORS[] = {"<<=", ">>=", "->", "++", "--", "<<", ">>",
                                                 "<=",  ">=",  "==", "!=", "&&", "||", "+=",
                                                 "-=",  "*=",  "/=", "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(LONG_OPERATORS); i++) {
        if (starts_with(text_at(outline, index), LONG_OPERATORS[i])) {
            return strlen(LONG_OPERATORS[i]);
        }
    }
    return 1;
}

/* C reads a run of signs from the left, taking the longest operator each time. */
static bool is_inside_operator(const Outline *outline, size_t index) {
    size_t start = index;
    while (start > 0 && index - start < LONGEST_CAPTURE &&
           is_kind(outline, start - 1, TOKEN_SIGN) && operator_size(outline, start - 1) > 1) {
        start--;
    }
    while (start < index) {
        start += operator_size(outline, start);
    }
    return start > index;
}

size_t step_text(const Outline *outline, size_t index, const char *text, size_t size) {
    if (index >= outline->token_count || strncmp(text_at(outline, index), text, size) != 0) {
        return NO_MATCH;
    }
    if (is_kind(outline, index, TOKEN_SIGN)) {
        bool is_whole =
            operator_size(outline, index) == size && !is_inside_operator(outline, index);
        return is_whole ? index + size : NO_MATCH;
    }
    return outline->tokens[index].size == size ? index + 1 : NO_MATCH;
}

size_t step_alternatives(const Outline *outline, size_t index, const char *list,
                         const char *list_end) {
    while (list < list_end) {
        const char *bar = memchr(list, '|', (size_t)(list_end - list));
        const char *end = bar ? bar : list_end;
        size_t next = step_text(outline, index, list, (size_t)(end - list));
        if (next != NO_MATCH) {
            return next;
        }
        list = end + 1;
    }
    return NO_MATCH;
}

static size_t one_token_if(bool condition, size_t index) {
    return condition ? index + 1 : NO_MATCH;
}

static size_t no_token_if(bool condition, size_t index) {
    return condition ? index : NO_MATCH;
}

static size_t step_name(const Outline *outline, size_t index) {
    return one_token_if(is_kind(outline, index, TOKEN_WORD) && !is_keyword(outline, index), index);
}

static size_t step_type(const Outline *outline, size_t index) {
    size_t end = index;
    while (end < index + LONGEST_CAPTURE && outline_token_is_any(outline, end, TYPE_WORDS)) {
        end++;
    }
    return end > index ? end : NO_MATCH;
}

static size_t step_number(const Outline *outline, size_t index) {
    return one_token_if(isdigit((unsigned char)*text_at(outline, index)) != 0, index);
}

/* How many characters a literal has between these quotes, or -1 if it is no such literal. An escape
 * counts as one, with the digits that follow it. */
static int quoted_length(const Outline *outline, size_t index, char quote) {
    const char *text = text_at(outline, index);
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
    if (outline_token_is(outline, index, ".")) {
        return step_name(outline, index + 1);
    }
    if (step_text(outline, index, "->", strlen("->")) != NO_MATCH) {
        return step_name(outline, index + 2);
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
    return outline_token_is(outline, index - 1, ".") ||
           (index > 1 && starts_with(text_at(outline, index - 2), "->"));
}

static size_t step_value(const Outline *outline, size_t index) {
    if (continues_value(outline, index)) {
        return NO_MATCH;
    }
    size_t end = step_name(outline, index);
    if (is_kind(outline, index, TOKEN_LITERAL)) {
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
    size_t end = step_text(outline, index, "&&", strlen("&&"));
    return end != NO_MATCH ? end : step_text(outline, index, "||", strlen("||"));
}

static size_t step_order(const Outline *outline, size_t index) {
    static const char ORDERS[] = "<|<=|>|>=";
    return step_alternatives(outline, index, ORDERS, ORDERS + strlen(ORDERS));
}

bool is_same_token(const Outline *outline, size_t a, size_t b) {
    return b < outline->token_count && outline->tokens[a].size == outline->tokens[b].size &&
           memcmp(text_at(outline, a), text_at(outline, b), outline->tokens[a].size) == 0;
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
        if (follows_type && is_same_token(outline, index, at) &&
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
    if (step_always(outline, index) != NO_MATCH || is_kind(outline, index - 1, TOKEN_DIRECTIVE) ||
        outline_token_is_any(outline, index - 1, "else do :")) {
        return index;
    }
    bool may_start =
        !is_kind(outline, index, TOKEN_SIGN) || outline_token_is_any(outline, index, "* ( #");
    bool follows_condition =
        may_start && outline_token_is(outline, index - 1, ")") &&
        outline_token_is_any(outline, outline_partner(outline, index - 1) - 1, "if for while");
    return no_token_if(follows_condition, index);
}

static size_t step_more(const Outline *outline, size_t index) {
    return no_token_if(is_kind(outline, index, TOKEN_WORD) &&
                           !outline_token_is_any(outline, index, "case default break") &&
                           !outline_token_is(outline, index + 1, ":"),
                       index);
}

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

const Wildcard *wildcard_named(const char *item, size_t size) {
    for (size_t i = 0; i < COUNT_OF(WILDCARDS); i++) {
        if (strncmp(WILDCARDS[i].name, item, size) == 0 && WILDCARDS[i].name[size] == '\0') {
            return &WILDCARDS[i];
        }
    }
    fault("a pattern has the unknown item %.*s", (int)size, item);
}

size_t step_any(const Outline *outline, size_t index) {
    if (index >= outline->token_count || is_kind(outline, index, TOKEN_DIRECTIVE) ||
        outline_token_is_any(outline, index, "; { } ) ]")) {
        return NO_MATCH;
    }
    if (outline_token_is_any(outline, index, "( [")) {
        return step_brackets(outline, index);
    }
    return is_kind(outline, index, TOKEN_SIGN) ? index + operator_size(outline, index) : index + 1;
}
