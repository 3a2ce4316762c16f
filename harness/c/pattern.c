/* Matches a pattern item by item, from left to right. Only $any can match in several ways, and it
 * tries them from the shortest up. */
#include "c/pattern.h"

#include <ctype.h>
#include <string.h>

static size_t step_same(const Outline *outline, size_t index, TokenRange earlier) {
    for (size_t at = earlier.first; at < earlier.end; at++) {
        if (!is_same_token(outline, at, index)) {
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
