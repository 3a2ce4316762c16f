/* The formats of printf and scanf. */
#include "diagnose/hint/internal.h"

#include <string.h>

/* Replaces each conversion of the format that is spelt `old`. */
static Candidate *offer_conversion(Proposer *proposer, const Syntax *literal, const char *old,
                                   const char *better) {
    Format form = format_of(literal);
    for (size_t i = 0; i < form.conversions.count; i++) {
        form.conversions.items[i] =
            equal(form.conversions.items[i], old) ? better : form.conversions.items[i];
    }
    Candidate *candidate = about(old, offer_text(proposer, literal, format_literal(&form, true)));
    candidate->key = better;
    return candidate;
}

static Strings scanned_conversions(const Syntax *node) {
    bool is_scanned = is_format(node) && is_call_to(node->parent, SCANNERS);
    return is_scanned ? format_of(node).conversions : (Strings){0};
}

static void conversion_type(Proposer *proposer, const Syntax *node) {
    Strings conversions = is_format(node) ? format_of(node).conversions : (Strings){0};
    const Syntax *call = node->parent;
    bool is_scanned = is_call_to(call, SCANNERS);
    for (size_t i = 0; i < conversions.count && conversions.count < call->children.count; i++) {
        const char *old = conversions.items[i];
        Shape shape = argument_of(call, call->children.count - conversions.count + i)->shape;
        bool takes_real = strchr("feg", letter_of(old)) != NULL;
        const char *others = "";
        if (shape.base == BASE_REAL && is_scanned) {
            others = "%f %lf";
        } else if (shape.base == BASE_REAL && !takes_real) {
            others = "%f %.0f %.1f %.2f";
        } else if (shape.base == BASE_INT && (takes_real || is_scanned)) {
            others = "%d %ld";
        }
        Strings better = strings_split(others, " ");
        FOR_EACH (const char *conversion, better) {
            if (!equal(old, "%i") || !equal(conversion, "%d")) {
                offer_conversion(proposer, node, old, conversion);
            }
        }
    }
}

static void reads_one_word(Proposer *proposer, const Syntax *node) {
    Strings conversions = scanned_conversions(node);
    if (conversions.count != 1 || letter_of(conversions.items[0]) != 's' ||
        !is_call_to(node->parent, "scanf") || node->parent->children.count != 3) {
        return;
    }
    const Syntax *target = argument_of(node->parent, 2);
    const char *old = conversions.items[0];
    Candidate *candidate =
        offer_conversion(proposer, node, old, format("%.*s[^\n]", (int)strlen(old) - 1, old));
    if (is_string_shape(target->shape) && can_move(target, statement_of(node))) {
        splice_beside(candidate, SLOT_BEFORE, statement_of(node),
                      format("%s[0] = 0;", bracketed(target)));
    }
    if (is_variable(target) && target->name->is_array && !target->name->is_parameter) {
        const char *name = target->name->text;
        about(old, offer(proposer, node->parent, "!!fgets(%s, sizeof %s, stdin)", name, name));
    }
}

static void reads_white_space(Proposer *proposer, const Syntax *node) {
    Strings conversions = scanned_conversions(node);
    if (strings_contain(&conversions, "%c")) {
        offer_conversion(proposer, node, "%c", " %c");
    }
}

static void text_in_scanf(Proposer *proposer, const Syntax *node) {
    Strings conversions = scanned_conversions(node);
    Strings pieces = conversions.count > 0 ? format_of(node).pieces : (Strings){0};
    const char *text = strings_joined(&pieces, "");
    if (text[strspn(text, " \t\n")] != '\0') {
        Format form = {.conversions = conversions};
        while (form.pieces.count < pieces.count) {
            strings_add(&form.pieces, "");
        }
        offer_text(proposer, node, format_literal(&form, true))->key = "";
    }
}

static void keeps_newline(Proposer *proposer, const Syntax *node) {
    const Syntax *call = expression_of(node);
    const Syntax *line = is_call_to(call, "fgets") ? argument_of(call, 1) : NULL;
    if (is_variable(line)) {
        const char *name = line->name->text;
        const char *cut = format("%s[__builtin_strcspn(%s, \"\\n\")] = 0;", name, name);
        about(name, offer_beside(proposer, SLOT_AFTER, node, cut))->key = "";
    }
}

static void scanf_result(Proposer *proposer, const Syntax *node) {
    Strings conversions = scanned_conversions(node);
    const Syntax *test = conversions.count > 0 ? node->parent : NULL;
    test = test != NULL && is_comparison(test->parent) ? test->parent : test;
    if (test != NULL && is_tested(test)) {
        offer(proposer, test, "%s == %zu", node_text(node->parent), conversions.count)->key = "";
    }
}

const Edit FORMAT_RULES[] = {
    {"conversion-type", conversion_type, "another conversion there",
     "A conversion must fit the type of its value, and $ does not: %d is for an int and %f for a "
     "float. To read a double, scanf needs %lf.",
     .sample = {"printf(\"%d\", x);", "printf(\"%f\", x);"}},
    {"reads-one-word", reads_one_word, "a whole line read there",
     "$ reads one word, and stops at the first space. fgets reads a line.",
     .sample = {"scanf(\"%s\", s);", "s[0] = 0; scanf(\"%[^\\n]\", s);"}},
    {"reads-white-space", reads_white_space, "a space before the %c",
     "%c takes the very next character, even a space or the newline that ended the last input.",
     .sample = {"scanf(\"%c\", &c);", "scanf(\" %c\", &c);"}},
    {"text-in-scanf", text_in_scanf, "only the conversions there",
     "scanf prints nothing. Other text in its format must be typed exactly so, or it stops "
     "reading.",
     .sample = {"scanf(\"%d,%d\", &n, &i);", "scanf(\"%d%d\", &n, &i);"}},
    {"keeps-newline", keeps_newline, "that newline taken off",
     "fgets keeps the newline that ends the line, as the last character of $.",
     .sample = {"fgets(s, 9, stdin);",
                "fgets(s, 9, stdin); s[__builtin_strcspn(s, \"\\n\")] = 0;"}},
    {"scanf-result", scanf_result, "a test that it read them all",
     "scanf returns how many values it has read. At the end of the input that is EOF, and not 0.",
     .sample = {"while (scanf(\"%d\", &n) != 0) i++;", "while (scanf(\"%d\", &n) == 1) i++;"}},
    {0},
};
