/* Edits that are worked out from a wrong output, or a wrong string. The text that a case gave is
 * lined up with the text that it should have given. A literal is then looked for in the first, and
 * becomes what stands across from it in the second. */
#include "diagnose/hint/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TEXTS_USED = 3, MOST_MATCHES = 2, MOST_MISSING = 8 };

static const char PRINTERS[] = "printf puts putchar fputs fprintf putc fputc";

static const Alignment *alignment_of(Proposer *proposer, size_t index, Leaning leaning) {
    size_t wanted = index * LEANING_COUNT + leaning;
    for (size_t i = proposer->alignments.count; i <= wanted; i++) {
        Alignment *next = allocate(sizeof *next);
        *next = align_texts(proposer->suspect->wrong_texts.items[i / LEANING_COUNT],
                            (Leaning)(i % LEANING_COUNT));
        LIST_ADD(proposer->alignments, next);
    }
    return proposer->alignments.items[wanted];
}

/* ---- Rewriting a literal ---- */

/* Where the value that a conversion prints ends, if it starts there. NULL if none does. */
static const char *end_of_value(const char *text, const char *conversion, const char *following) {
    char letter = letter_of(conversion);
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

/* The conversion that would have given `wanted` the form that this one did not give it. */
static const char *conversion_for(const char *conversion, const char *printed, const char *wanted) {
    char letter = letter_of(conversion);
    const char *bare = conversion + strspn(conversion, "%.0123456789");
    if (equal(printed, wanted) || (wanted[0] != '\0' && word_kind(wanted) != WORD_OF_DIGITS)) {
        return conversion;
    }
    if (wanted[0] == '\0') {
        return "";
    }
    if (strchr("feg", letter) != NULL) {
        const char *point = strchr(wanted, '.');
        return format("%%.%zuf", point != NULL ? strlen(point + 1) : 0);
    }
    if (wanted[0] == '0' && isdigit((unsigned char)wanted[1])) {
        return format("%%0%zu%s", strlen(wanted), bare);
    }
    return strtod(printed, NULL) == strtod(wanted, NULL) ? format("%%%s", bare) : conversion;
}

/* Text that is missing at one of its ends may be this literal's, or its neighbour's. */
typedef enum { TAKES_BEFORE = 1, TAKES_AFTER = 2, WAYS_TO_TAKE = 4 } Taking;

/* The format that prints what stands across from the match. It has no pieces if there is none. The
 * conversion of a value that nothing stands across from is "". */
static Format format_across(const Format *form, const Alignment *texts, Spans match,
                            Taking taking) {
    Format across = {0};
    int done = 0; /* in the expected text */
    for (size_t i = 0; i < match.count; i++) {
        Span piece = match.items[i];
        bool takes_before = i > 0 || (taking & TAKES_BEFORE) != 0;
        bool takes_after = i + 1 < match.count || (taking & TAKES_AFTER) != 0;
        int start = (takes_before ? texts->low : texts->high)[piece.at];
        int end = (takes_after ? texts->high : texts->low)[piece.at + piece.size];
        if (start < 0 || end < 0) {
            return (Format){0};
        }
        if (i > 0) {
            size_t value_at = match.items[i - 1].at + match.items[i - 1].size;
            strings_add(
                &across.conversions,
                conversion_for(form->conversions.items[i - 1],
                               copy_of(texts->actual + value_at, piece.at - value_at),
                               copy_of(texts->expected + done, (size_t)MAX(start - done, 0))));
        }
        strings_add(&across.pieces, copy_of(texts->expected + start, (size_t)MAX(end - start, 0)));
        done = end;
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
                !equal(across.conversions.items[i], old) &&
                across.conversions.items[i][0] != '\0') {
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
    const Syntax *call = literal->parent;
    const char *text = format_literal(form, is_format(literal) || is_printed_whole(literal));
    if (is_printed_whole(literal)) {
        offer(proposer, call, "__builtin_printf(%s)", text)->piece = literal;
        return;
    }
    Candidate *candidate = offer_text(proposer, literal, text);
    size_t count = form->conversions.count;
    for (size_t i = 0; i < count && count + 1 < call->children.count; i++) {
        const Syntax *value = argument_of(call, call->children.count - count + i);
        if (form->conversions.items[i][0] == '\0') {
            splice_range(candidate, value->first - 1, value->end, ""); /* with its comma */
        }
    }
}

static void offer_across(Proposer *proposer, const Syntax *literal, const Format *form,
                         const Alignment *texts, Spans match) {
    for (Taking taking = 0; taking < WAYS_TO_TAKE; taking++) {
        Format across = format_across(form, texts, match, taking);
        if (across.pieces.count > 0) {
            Format alike = with_conversions_alike(form, across);
            offer_format(proposer, literal, &across);
            offer_format(proposer, literal, &alike);
        }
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
        for (Leaning leaning = 0; leaning < LEANING_COUNT; leaning++) {
            offer_across(proposer, literal, form, alignment_of(proposer, index, leaning), *match);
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

static const char *call_to_print(const char *text) {
    Format form = {.pieces = strings_of(text)};
    return format("__builtin_printf(%s);", format_literal(&form, true));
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
        const Alignment *both = alignment_of(proposer, i, PAIRS_LATE);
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
        texts.items[i] = call_to_print(texts.items[i]);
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
    if (**separator == '\0' || strlen(*separator) > 3) {
        return;
    }
    const char *const BETWEEN[] = {*separator, " ", "\t", ", "};
    *separator = "";
    const Syntax *item = form.conversions.count > 0 ? node : previous_statement(node) ?: node;
    for (size_t i = 0; i < COUNT_OF(BETWEEN); i++) {
        Candidate *candidate = offer_at(proposer, literal);
        splice_beside(candidate, SLOT_BEFORE, loop, "tttgrade_kept = 0;");
        splice_beside(candidate, SLOT_BEFORE, item,
                      format("if (tttgrade_kept++) %s", call_to_print(BETWEEN[i])));
        if (form.conversions.count > 0) {
            splice_node(candidate, literal, format_literal(&form, true));
        } else {
            splice_node(candidate, node, ";");
        }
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
     .weight = WEIGHT_WEAK},
    {0},
};
