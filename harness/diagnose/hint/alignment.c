/* Lines a wrong text up with the right one, word by word. */
#include "diagnose/hint/internal.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

WordKind word_kind(const char *text) {
    unsigned char first = (unsigned char)text[text[0] == '-' && isdigit((unsigned char)text[1])];
    if (isdigit(first)) {
        return WORD_OF_DIGITS;
    }
    if (isalpha(first) || first > '~') {
        return WORD_OF_LETTERS;
    }
    return isspace(first) ? WORD_OF_SPACE : WORD_OF_A_SIGN;
}

size_t word_size(const char *text) {
    WordKind kind = word_kind(text);
    size_t size = 1;
    while ((kind == WORD_OF_LETTERS && word_kind(text + size) == kind) ||
           (kind == WORD_OF_DIGITS && isdigit((unsigned char)text[size + (text[size] == '.')]))) {
        size++;
    }
    return size;
}

static Spans words_of(const char *text) {
    Spans words = {0};
    for (size_t at = 0; text[at] != '\0'; at += word_size(text + at)) {
        LIST_ADD(words, (Span){at, word_size(text + at)});
    }
    return words;
}

enum { COST_OF_A_GAP = 2, GAIN_OF_A_VALUE = 100 };

/* A value is the surest mark, in whatever form it is printed. */
static int cost_of_pair(const Alignment *texts, Span actual, Span expected) {
    const char *a = texts->actual + actual.at;
    const char *e = texts->expected + expected.at;
    if (word_kind(a) != word_kind(e)) {
        return 2 * COST_OF_A_GAP + 1;
    }
    if (word_kind(a) == WORD_OF_DIGITS) {
        return fabs(strtod(a, NULL) - strtod(e, NULL)) < 0.01 ? -GAIN_OF_A_VALUE : -1;
    }
    return actual.size == expected.size && strncasecmp(a, e, actual.size) == 0 ? 0 : COST_OF_A_GAP;
}

/* By the cheapest way to turn the words of one into those of the other. */
Alignment align_texts(WrongText wrong, Leaning leaning) {
    size_t size = strlen(wrong.actual);
    Alignment texts = {wrong.expected, wrong.actual, allocate((size + 1) * sizeof(int)),
                       allocate((size + 1) * sizeof(int))};
    MemoryMark *mark = memory_mark();
    Spans actual = words_of(wrong.actual);
    Spans expected = words_of(wrong.expected);
    size_t width = expected.count + 1;
    int *costs = allocate((actual.count + 1) * width * sizeof *costs); /* of the words before */
    for (size_t a = 0; a <= actual.count; a++) {
        for (size_t e = 0; e < width; e++) {
            int *cost = &costs[a * width + e];
            *cost = (int)(a + e) * COST_OF_A_GAP;
            if (a > 0 && e > 0) {
                int pair = cost_of_pair(&texts, actual.items[a - 1], expected.items[e - 1]);
                *cost =
                    MIN(*(cost - width - 1) + pair, MIN(cost[-1], *(cost - width)) + COST_OF_A_GAP);
            }
        }
    }

    int at = (int)strlen(wrong.expected);
    texts.low[size] = texts.high[size] = at;
    for (size_t a = actual.count, e = expected.count, gap = size; a + e > 0;) {
        const int *cost = &costs[a * width + e];
        if (e > 0 && *cost == cost[-1] + COST_OF_A_GAP) {
            at = texts.low[gap] = (int)expected.items[--e].at;
            continue;
        }
        Span word = actual.items[--a];
        bool can_wait = leaning == PAIRS_EARLY && *cost == *(cost - width) + COST_OF_A_GAP;
        bool is_paired =
            !can_wait && e > 0 &&
            *cost == *(cost - width - 1) + cost_of_pair(&texts, word, expected.items[e - 1]);
        bool has_same_size = is_paired && expected.items[e - 1].size == word.size;
        at = is_paired ? (int)expected.items[--e].at : at;
        gap = word.at;
        for (size_t i = 0; i < word.size; i++) {
            texts.low[gap + i] = texts.high[gap + i] = i == 0 || has_same_size ? at + (int)i : -1;
        }
    }
    memory_release(mark);
    return texts;
}
