/* Edits that are worked out from a wrong output, or a wrong string. The text that a case gave is
 * lined up with the text that it should have given. A literal is then looked for in the first, and
 * becomes what stands across from it in the second. */
#include "diagnose/hint/internal.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TEXTS_USED = 3, MOST_MATCHES = 2, MOST_MISSING = 8 };

static const char PRINTERS[] = "printf puts putchar fputs fprintf putc fputc";

/* ---- Lining two texts up ---- */

/* Across from the gap before byte i of the actual text, the expected one has the bytes from
 * low[i] up to high[i]. Both are -1 inside a word that differs. */
struct Alignment {
    const char *expected;
    const char *actual;
    int *low, *high;
};

typedef enum { WORD_OF_LETTERS, WORD_OF_DIGITS, WORD_OF_SPACE, WORD_OF_A_SIGN } WordKind;

static WordKind word_kind(const char *text) {
    unsigned char first = (unsigned char)text[text[0] == '-' && isdigit((unsigned char)text[1])];
    if (isdigit(first)) {
        return WORD_OF_DIGITS;
    }
    if (isalpha(first) || first > '~') {
        return WORD_OF_LETTERS;
    }
    return isspace(first) ? WORD_OF_SPACE : WORD_OF_A_SIGN;
}

/* The size of the number or the run of letters that starts there, or else 1. */
static size_t word_size(const char *text) {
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

enum { COST_OF_A_GAP = 2 };

static int cost_of_pair(const Alignment *texts, Span actual, Span expected) {
    const char *a = texts->actual + actual.at;
    const char *e = texts->expected + expected.at;
    if (actual.size == expected.size && memcmp(a, e, actual.size) == 0) {
        return word_kind(a) == WORD_OF_DIGITS ? -COST_OF_A_GAP : 0; /* a value is the surest mark */
    }
    if (word_kind(a) != word_kind(e)) {
        return 2 * COST_OF_A_GAP + 1;
    }
    return word_kind(a) == WORD_OF_DIGITS ? 0 : COST_OF_A_GAP;
}

/* By the cheapest way to turn the words of one into those of the other. */
static Alignment aligned(WrongText wrong) {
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
        bool is_paired = e > 0 && *cost == *(cost - width - 1) +
                                               cost_of_pair(&texts, word, expected.items[e - 1]);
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

static const Alignment *alignment_of(Proposer *proposer, size_t index) {
    while (proposer->alignments.count <= index) {
        Alignment *next = allocate(sizeof *next);
        *next = aligned(proposer->suspect->wrong_texts.items[proposer->alignments.count]);
        LIST_ADD(proposer->alignments, next);
    }
    return proposer->alignments.items[index];
}

/* ---- Rewriting a literal ---- */

/* Where the value that a conversion prints ends, if it starts there. NULL if none does. */
static const char *end_of_value(const char *text, const char *conversion, const char *following) {
    char letter = conversion[strlen(conversion) - 1];
    if (letter == 'c') {
        return text[0] != '\0' ? text + 1 : NULL;
    }
    if (letter == 's') {
        return following[0] != '\0' ? strstr(text, following) : text + strcspn(text, "\n");
    }
    text += isdigit((unsigned char)conversion[1]) ? strspn(text, " ") : 0;
    return text[0] != '\0' && word_kind(text) == WORD_OF_DIGITS ? text + word_size(text) : NULL;
}

/* The start and the end of each piece, if the format printed what starts at that offset. */
static Spans match_format(const Format *form, const char *text, size_t start) {
    Spans pieces = {0};
    const char *at = text + start;
    for (size_t i = 0; i < form->pieces.count; i++) {
        const char *piece = form->pieces.items[i];
        at = i > 0 ? end_of_value(at, form->conversions.items[i - 1], piece) : at;
        if (at == NULL || !starts_with(at, piece)) {
            return (Spans){0};
        }
        LIST_ADD(pieces, (Span){(size_t)(at - text), strlen(piece)});
        at += strlen(piece);
    }
    return pieces;
}

/* The conversion that prints a number in the form of `wanted`, or NULL if this one does. */
static const char *conversion_for(const char *conversion, const char *wanted) {
    char letter = conversion[strlen(conversion) - 1];
    const char *point = strchr(wanted, '.');
    const char *better = conversion;
    if (strchr("feg", letter) != NULL && word_kind(wanted) == WORD_OF_DIGITS) {
        better = format("%%.%zuf", point != NULL ? strlen(point + 1) : 0);
    } else if (strchr("diu", letter) != NULL && wanted[0] == '0' &&
               isdigit((unsigned char)wanted[1])) {
        better =
            format("%%0%zu%s", strlen(wanted), conversion + strspn(conversion, "%.0123456789"));
    } else if (strchr("diu", letter) != NULL && word_kind(wanted) == WORD_OF_DIGITS) {
        better = format("%%%s", conversion + strspn(conversion, "%.0123456789"));
    }
    return equal(better, conversion) ? NULL : better;
}

/* Text that is missing at one of its ends may be this literal's, or its neighbour's. */
typedef enum { TAKES_BEFORE = 1, TAKES_AFTER = 2, WAYS_TO_TAKE = 4 } Taking;

/* The format that prints what stands across from the match. It has no pieces if there is none. */
static Format format_across(const Format *form, const Alignment *texts, Spans match,
                            Taking taking) {
    Format across = {0};
    int previous_end = 0;
    for (size_t i = 0; i < match.count; i++) {
        Span piece = match.items[i];
        bool takes_before = i > 0 || (taking & TAKES_BEFORE) != 0;
        bool takes_after = i + 1 < match.count || (taking & TAKES_AFTER) != 0;
        int start = (takes_before ? texts->low : texts->high)[piece.at];
        int end = (takes_after ? texts->high : texts->low)[piece.at + piece.size];
        if (start < 0 || end < 0 || (i > 0 && start <= previous_end)) {
            return (Format){0};
        }
        if (i > 0) {
            const char *conversion = form->conversions.items[i - 1];
            const char *value =
                copy_of(texts->expected + previous_end, (size_t)(start - previous_end));
            Span before = match.items[i - 1];
            size_t value_at = before.at + before.size;
            bool is_right = equal(value, copy_of(texts->actual + value_at, piece.at - value_at));
            strings_add(&across.conversions, is_right ? conversion : conversion_for(conversion, value) ?: conversion);
        }
        strings_add(&across.pieces, copy_of(texts->expected + start, (size_t)MAX(end - start, 0)));
        previous_end = end;
    }
    return across;
}

/* One case seldom shows that each of several numbers needs its zeros or its decimals. */
static Format with_conversions_alike(const Format *form, Format across) {
    Format alike = {across.pieces, .conversions = {0}};
    FOR_EACH (const char *old, form->conversions) {
        const char *conversion = old;
        for (size_t i = 0; i < form->conversions.count; i++) {
            if (equal(form->conversions.items[i], old) &&
                !equal(across.conversions.items[i], old)) {
                conversion = across.conversions.items[i];
            }
        }
        strings_add(&alike.conversions, conversion);
    }
    return alike;
}

/* What puts and putchar print is rewritten as a call to printf. */
static bool is_printed_whole(const Syntax *literal) {
    return is_call_to(literal->parent, "puts putchar") && literal->part == PART_ARGUMENT;
}

static void offer_format(Proposer *proposer, const Syntax *literal, const Format *form) {
    const char *text = format_literal(form, is_format(literal) || is_printed_whole(literal));
    if (is_printed_whole(literal)) {
        offer(proposer, literal->parent, "__builtin_printf(%s)", text)->piece = literal;
    } else {
        offer_text(proposer, literal, text);
    }
}

/* The first few matches and the last. */
static size_t offer_rewritings(Proposer *proposer, const Syntax *literal, const Format *form,
                               size_t index) {
    const char *actual = proposer->suspect->wrong_texts.items[index].actual;
    LIST(Spans) matches = {0};
    for (size_t at = 0; actual[at] != '\0'; at += word_size(actual + at)) {
        Spans match = match_format(form, actual, at);
        if (match.count > 0) {
            matches.count = MIN(matches.count, MOST_MATCHES);
            LIST_ADD(matches, match);
        }
    }
    FOR_EACH (const Spans *match, matches) {
        for (Taking taking = 0; taking < WAYS_TO_TAKE; taking++) {
            Format across = format_across(form, alignment_of(proposer, index), *match, taking);
            if (across.pieces.count > 0) {
                Format alike = with_conversions_alike(form, across);
                offer_format(proposer, literal, &across);
                offer_format(proposer, literal, &alike);
            }
        }
    }
    return matches.count;
}

static void wrong_text(Proposer *proposer, const Syntax *node) {
    bool is_printed_character = is_kind(node, SYNTAX_CHARACTER) && is_printed_whole(node);
    bool is_text = is_kind(node, SYNTAX_STRING) && !is_call_to(node->parent, SCANNERS) &&
                   !is_integer_shape(expected_shape(node));
    Format form = is_text || is_printed_character ? format_of(node) : (Format){0};
    if (form.pieces.count == 0 || proposer->suspect->wrong_texts.count == 0) {
        return;
    }
    const char **last = &form.pieces.items[form.pieces.count - 1];
    if (is_text && is_printed_whole(node)) {
        *last = format("%s\n", *last);
    }
    size_t used = 0;
    for (size_t i = 0; i < proposer->suspect->wrong_texts.count && used < MOST_TEXTS_USED; i++) {
        used += offer_rewritings(proposer, node, &form, i) > 0;
    }
    /* Where a value is wrong too, the texts may not line up. */
    if (is_format(node) && is_call_to(node->parent, PRINTERS) && !ends_with(*last, "\n")) {
        *last = format("%s\n", *last);
        offer_format(proposer, node, &form);
    }
}

/* ---- Whole statements ---- */

static bool is_printing(const Syntax *call) {
    return is_call_to(call, PRINTERS);
}

static void extra_output(Proposer *proposer, const Syntax *node) {
    if (is_printing(expression_of(node))) {
        offer(proposer, node, ";");
    }
}

/* Calls that print what the first outputs lack at their end, if that is no value. */
static Strings missing_calls(Proposer *proposer) {
    Strings texts = strings_of("\n");
    for (size_t i = 0; i < proposer->suspect->wrong_texts.count && texts.count < MOST_MISSING;
         i++) {
        const Alignment *both = alignment_of(proposer, i);
        const char *rest = both->expected + both->low[strlen(both->actual)];
        const char *last_line = both->expected + strlen(both->expected);
        while (last_line > both->expected && (last_line[-1] != '\n' || last_line[0] == '\0')) {
            last_line--;
        }
        const char *ends[] = {rest, last_line};
        for (size_t e = 0; e < COUNT_OF(ends); e++) {
            if (ends[e][0] != '\0' && strpbrk(ends[e], "0123456789") == NULL) {
                strings_add_once(&texts, ends[e]);
            }
        }
    }
    for (size_t i = 0; i < texts.count; i++) {
        Format form = {strings_of(texts.items[i]), .conversions = {0}};
        texts.items[i] = format("__builtin_printf(%s);", format_literal(&form, true));
    }
    return texts;
}

static int last_line_of(const Syntax *node) {
    return node->code->tokens[node->end - 1].line;
}

/* It is printed after a loop that prints, or after a call that has no format to take it in. */
static void missing_output(Proposer *proposer, const Syntax *node) {
    const Syntax *call = expression_of(node);
    bool has_no_format = is_printing(call) && !any_node(nodes_in(call), is_format);
    bool is_place = has_no_format || (is_loop(node) && any_node(nodes_in(node), is_printing));
    Strings calls = is_place ? missing_calls(proposer) : (Strings){0};
    FOR_EACH (const char *text, calls) {
        offer_beside(proposer, SLOT_AFTER, node, text)->place.line = last_line_of(node);
    }
}

/* Or where none of the tests of an else if holds. That leaves the tests to other edits. */
static void missing_branch(Proposer *proposer, const Syntax *node) {
    bool is_last = is_kind(node, SYNTAX_IF) && part_of(node, PART_ELSE) == NULL &&
                   any_node(nodes_in(node), is_printing);
    Strings calls = is_last ? missing_calls(proposer) : (Strings){0};
    for (size_t i = 1; i < calls.count; i++) {
        Candidate *candidate = offer_beside(proposer, SLOT_BEFORE, node, "tttgrade_kept = 0;");
        splice_beside(candidate, SLOT_BEFORE, part_of(node, PART_BODY), "tttgrade_kept = 1;");
        splice_beside(candidate, SLOT_AFTER, node,
                      format("if (!tttgrade_kept) %s", calls.items[i]));
        candidate->place.line = last_line_of(node);
    }
}

/* A loop prints a separator with every item, where it belongs only between two. */
static void extra_separator(Proposer *proposer, const Syntax *node) {
    const Syntax *call = expression_of(node);
    const Syntax *loop = is_printing(call) ? enclosing_loop(node) : NULL;
    const Syntax *literal = loop != NULL ? argument_of(call, 1) : NULL;
    Format form = literal != NULL ? format_of(literal) : (Format){0};
    if (form.pieces.count == 0 || !is_call_to(call, "printf putchar")) {
        return;
    }
    const char **separator = &form.pieces.items[form.pieces.count - 1];
    separator = **separator != '\0' ? separator : &form.pieces.items[0];
    const char *between = format_literal(&(Format){strings_of(*separator), {0}}, true);
    if (**separator == '\0' || strlen(*separator) > 3) {
        return;
    }
    *separator = "";
    const Syntax *item = form.conversions.count > 0 ? node : previous_statement(node) ?: node;
    Candidate *candidate = offer_at(proposer, literal);
    splice_beside(candidate, SLOT_BEFORE, loop, "tttgrade_kept = 0;");
    splice_beside(candidate, SLOT_BEFORE, item,
                  format("if (tttgrade_kept++) __builtin_printf(%s);", between));
    if (form.conversions.count > 0) {
        splice_node(candidate, literal, format_literal(&form, true));
    } else {
        splice_node(candidate, node, ";");
    }
}

const Edit OUTPUT_EDITS[] = {
    {"string", wrong_text, "other text there",
     .sample = {"printf(\"a %d\", n);", "printf(\"b %d\\n\", n);"}, .weight = WEIGHT_DERIVED},
    {"extra-output", extra_output, "that output left out", .sample = {"puts(\"a\");", ";"},
     .weight = WEIGHT_DERIVED},
    {"extra-separator", extra_separator, "that separator only between two items",
     .sample = {"while (n--) { printf(\"%d \", n); }",
                "tttgrade_kept = 0; while (n--) { if (tttgrade_kept++) __builtin_printf(\" \"); "
                "printf(\"%d\", n); }"},
     .weight = WEIGHT_DERIVED},
    {"missing-output", missing_output, "more printed after it",
     .sample = {"putchar(c);", "putchar(c); __builtin_printf(\"\\n\");"}, .weight = WEIGHT_DERIVED},
    {"missing-branch", missing_branch, "an else that prints after it",
     .sample = {"if (n) puts(\"a\");", "tttgrade_kept = 0; if (n) tttgrade_kept = 1; puts(\"a\"); "
                                       "if (!tttgrade_kept) __builtin_printf(\"none\\n\");"},
     .weight = WEIGHT_DERIVED},
    {0},
};
