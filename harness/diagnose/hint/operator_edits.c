/* Another operator, or the same operands in another order. These know no rule of C, so their words
 * say only what kind of change worked. */
#include "diagnose/hint/internal.h"

#include <ctype.h>

static void offer_other_signs(Proposer *proposer, const Syntax *node, const char *signs) {
    Strings others = strings_split(signs, " ");
    FOR_EACH (const char *other, others) {
        if (!equal(other, sign_of(node))) {
            offer_sign(proposer, node, other)->key = format("%s %s", sign_of(node), other);
        }
    }
}

static void comparison(Proposer *proposer, const Syntax *node) {
    if (is_store(node) && node->shape.base != BASE_STRUCT && is_tested(with_parentheses(node))) {
        offer_other_signs(proposer, node, "!=");
    }
    if (is_comparison(node)) {
        const char *sign = sign_of(node);
        if (is_among(sign, "< > <= >=")) {
            Candidate *near =
                offer_sign(proposer, node, format(sign[1] == '=' ? "%c" : "%c=", sign[0]));
            near->key = sign[1] == '=' ? "strict" : "or equal";
            near->weight = WEIGHT_LIKELY;
        }
        Base base = left_of(node)->shape.base;
        bool has_order = base == BASE_INT || base == BASE_REAL || !is_among(sign_of(node), "== !=");
        offer_other_signs(proposer, node, has_order ? "< <= > >= == !=" : "== !=");
    }
}

/* The splice covers the whole condition, so that the new operator binds as if it had been typed. */
static void logical_operator(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_BINARY, "& |") && is_integer_shape(node->shape)) {
        offer_other_signs(proposer, node, "&& || & |");
    }
    if (!is_logical(node)) {
        return;
    }
    const char *other = equal(sign_of(node), "&&") ? "||" : "&&";
    const Syntax *whole = node;
    while (is_logical(whole->parent)) {
        whole = whole->parent;
    }
    const char *before = code_text(node->code, whole->first, node->sign);
    const char *after = code_text(node->code, node->sign + 1, whole->end);
    splice_node(offer_at(proposer, node), whole, format("%s %s %s", before, other, after));

    Nodes operands = chain_operands(node);
    Text all = {0};
    for (size_t i = 0; i < operands.count; i++) {
        text_add(&all, "%s %s ", i == 0 ? "(" : other, bracketed(operands.items[i]));
    }
    if (operands.count > 0) {
        offer(proposer, node, "%s)", text_string(&all))->key = other;
    }
}

static void arithmetic(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_BINARY, "<< >>")) {
        offer_other_signs(proposer, node, "<< >>");
    } else if (!is_operator(node, SYNTAX_BINARY, "+ - * / %") || is_compile_time(node)) {
        return;
    } else if (is_operator(node, SYNTAX_BINARY, "+ -") && equal(node_text(right_of(node)), "1")) {
        offer_other_signs(proposer, node, "+ -"); /* times 1 is what extra_operand tries */
    } else if (is_integer_shape(left_of(node)->shape) && is_integer_shape(right_of(node)->shape)) {
        offer_other_signs(proposer, node, "+ - * / %");
    } else if (is_number_shape(node->shape) && is_number_shape(left_of(node)->shape)) {
        offer_other_signs(proposer, node, "+ - * /");
    } else if (right_of(node)->shape.depth == 0) {
        offer_other_signs(proposer, node, is_among(sign_of(node), "+ -") ? "+ -" : "* /");
    }
}

static void assignment_operator(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_ASSIGNMENT) || !is_number_shape(node->shape) ||
        node->part == PART_START ||
        (!is_number_shape(right_of(node)->shape) && !is_kind(right_of(node), SYNTAX_CALL))) {
        return;
    }
    if (!equal(sign_of(node), "=")) {
        bool are_whole = is_integer_shape(node->shape) && is_integer_shape(right_of(node)->shape);
        offer_other_signs(proposer, node, are_whole ? "= += -= *= /= %=" : "= += -= *= /=");
    } else if (node->shape.base == BASE_BOOL && is_integer_shape(right_of(node)->shape)) {
        offer_other_signs(proposer, node, "|= &=");
    } else if (node->shape.base != BASE_CHAR || is_variable(left_of(node))) {
        offer_other_signs(proposer, node, "+= *=");
    }
}

static void direction(Proposer *proposer, const Syntax *node) {
    if (is_kind(node, SYNTAX_POSTFIX) || is_operator(node, SYNTAX_PREFIX, "++ --")) {
        offer_other_signs(proposer, node, "++ --");
    }
}

static void negation(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_PREFIX, "! -")) {
        offer_text(proposer, node, node_text(left_of(node)))->key = sign_of(node);
        return;
    }
    const Syntax *inner = without_parentheses(node);
    bool is_truth =
        is_tested(node) || (node->shape.base == BASE_BOOL && is_in_place_of_value(node) &&
                            !is_kind(node->parent, SYNTAX_PARENTHESES));
    if (is_expression(node) && is_truth && !is_comparison(inner) &&
        !is_operator(inner, SYNTAX_PREFIX, "!") && !is_operator(node->parent, SYNTAX_PREFIX, "!") &&
        !(is_logical(node) && is_logical(node->parent))) {
        offer(proposer, node, "!%s", bracketed(node))->key = "add";
    }
}

static Candidate *offer_exchange(Proposer *proposer, const Syntax *piece, const Syntax *a,
                                 const Syntax *b) {
    const char *between = code_text(a->code, a->end, b->first);
    return offer_range(proposer, piece, a->first, b->end,
                       format("%s %s %s", bracketed(b), between, bracketed(a)));
}

static bool can_exchange(const Syntax *a, const Syntax *b) {
    return !equal(node_text(a), node_text(b)) && is_expression(a) && is_expression(b) &&
           are_alike(a->shape, b->shape);
}

static void argument_order(Proposer *proposer, const Syntax *node) {
    /* Reading values in another order only gives the cases to other branches. */
    if (is_call_to(node, SCANNERS)) {
        return;
    }
    for (size_t i = 1; is_kind(node, SYNTAX_CALL) && i < node->children.count; i++) {
        for (size_t j = i + 1; j < node->children.count; j++) {
            const Syntax *a = node->children.items[i];
            const Syntax *b = node->children.items[j];
            /* A pointer given for an integer, and the reverse, is only a warning. */
            bool are_mixed_up = expected_shape(a).base != BASE_UNKNOWN &&
                                expected_shape(a).depth == b->shape.depth &&
                                a->shape.depth != b->shape.depth;
            if ((can_exchange(a, b) || are_mixed_up) && !is_format(a)) {
                const char *text =
                    format("%s %s %s %s %s", code_text(node->code, node->first, a->first),
                           node_text(b), code_text(node->code, a->end, b->first), node_text(a),
                           code_text(node->code, b->end, node->end));
                offer_text(proposer, node, text)->key =
                    format("%s %zu %zu", node_text(left_of(node)), i, j);
            }
        }
    }
    /* Three pairs of a row and a column, each the wrong way round. */
    if (is_kind(node, SYNTAX_CALL) && node->children.count > 5) {
        Candidate *candidate = offer_at(proposer, node);
        for (size_t i = node->children.count - 1; i > 1; i -= 2) {
            if (can_exchange(argument_of(node, i - 1), argument_of(node, i))) {
                splice_exchange(candidate, argument_of(node, i - 1), argument_of(node, i));
            }
        }
    }
}

static void index_order(Proposer *proposer, const Syntax *node) {
    const Syntax *row =
        part_if(part_if(node, SYNTAX_SUBSCRIPT, PART_LEFT), SYNTAX_SUBSCRIPT, PART_INDEX);
    const Syntax *column = part_of(node, PART_INDEX);
    if (row != NULL && !equal(node_text(row), node_text(column))) {
        offer_exchange(proposer, node, row, column)->key = "";
    }
}

static void operand_order(Proposer *proposer, const Syntax *node) {
    bool is_ordered = is_operator(node, SYNTAX_BINARY, "- / % << >>") ||
                      is_kind(node, SYNTAX_CONDITIONAL) ||
                      (is_store(node) && is_modifiable(right_of(node)) &&
                       !is_kind(left_of(node), SYNTAX_POSTFIX));
    if (is_ordered && can_exchange(left_of(node), right_of(node)) && !is_compile_time(node)) {
        offer_exchange(proposer, node, left_of(node), right_of(node));
    }
}

static void test_order(Proposer *proposer, const Syntax *node) {
    if (!is_logical(node)) {
        return;
    }
    const Syntax *second = right_of(node);
    bool starts_loop_test =
        !is_operator(left_of(node), SYNTAX_BINARY, sign_of(node)) && is_loop(statement_of(node));
    bool may_be_guard =
        is_comparison(second) && (left_of(second)->shape.depth > 0 || is_variable(left_of(second)));
    if (starts_loop_test || may_be_guard) {
        offer_exchange(proposer, node, left_of(node), second);
    }
}

static void extra_operand(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "+ - * / %") || is_compile_time(node) ||
        right_of(node)->shape.depth != 0) {
        return;
    }
    const char *right = node_text(right_of(node));
    offer_text(proposer, node, node_text(left_of(node)))->key =
        format("%s%s", sign_of(node), right);
    if (left_of(node)->shape.depth == 0) {
        offer_text(proposer, node, right);
    }
}

/* Three equal cells are also three empty ones. */
static void missing_test(Proposer *proposer, const Syntax *node) {
    bool is_condition = node->part == PART_CONDITION || is_kind(node->parent, SYNTAX_RETURN) ||
                        is_operator(with_parentheses(node)->parent, SYNTAX_BINARY, "||");
    const Syntax *first = node;
    while (is_operator(first, SYNTAX_BINARY, "&&") || is_kind(first, SYNTAX_PARENTHESES)) {
        first = left_of(first);
    }
    if (!is_condition || is_kind(node, SYNTAX_PARENTHESES) ||
        !is_operator(first, SYNTAX_BINARY, "== !=") || !is_character_shape(left_of(first)->shape)) {
        return;
    }
    const char *value = node_text(left_of(first));
    static const char *const BLANKS[] = {"'0'", "' '", "'\\0'"};
    for (size_t i = 0; i < COUNT_OF(BLANKS); i++) {
        const char *text = format("(%s && %s != %s)", node_text(node), value, BLANKS[i]);
        offer_text(proposer, node, text)->key = BLANKS[i];
    }
    /* Or the cells are compared with each other, and never with the mark that was asked about. */
    FOR_EACH (const Name *parameter, proposer->function->name->parameters) {
        if (is_same_shape(parameter->shape, left_of(first)->shape) && !mentions(node, parameter)) {
            const char *text = format("(%s && %s == %s)", node_text(node), value, parameter->text);
            offer_text(proposer, node, text)->key = parameter->text;
        }
    }
}

/* The last of some tests of one character gets another beside it. */
static void missing_character(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "== !=") || !is_kind(right_of(node), SYNTAX_CHARACTER)) {
        return;
    }
    const char *join = equal(sign_of(node), "==") ? "||" : "&&";
    const Syntax *parent = node->parent;
    bool is_in_chain = is_operator(parent, SYNTAX_BINARY, join);
    if (is_in_chain && (node->part == PART_LEFT || chain_operands(parent).count == 0)) {
        return;
    }
    char letter = sign_of(right_of(node))[1];
    const char *others =
        format("%s\t\n%s",
               is_in_chain && islower((unsigned char)letter) ? "abcdefghijklmnopqrstuvwxyz" : "",
               quoted_characters(proposer));
    if (isalpha((unsigned char)letter)) {
        others = format("%c%s", letter ^ ('a' ^ 'A'), others);
    }
    for (size_t i = 0; others[i] != '\0' && i < 32; i++) {
        const char *test = text_with(node, right_of(node), format("%d", others[i]));
        offer(proposer, node, "(%s %s %s)", node_text(node), join, test)->piece =
            is_in_chain ? parent : node;
    }
}

/* A call that is like its neighbours, of a function that this one never calls. */
static void missing_alternative(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_CALL) || node->name == NULL || node->shape.base != BASE_BOOL ||
        !is_in_place_of_value(node)) {
        return;
    }
    const char *arguments = code_text(node->code, node->sign, node->end);
    Names others = functions_like(node);
    FOR_EACH (const Name *other, others) {
        if (!mentions(proposer->function, other)) {
            Candidate *candidate =
                offer(proposer, node, "(%s || %s%s)", node_text(node), other->text, arguments);
            candidate->piece = part_of(proposer->function, PART_BODY);
            candidate->place.line = node_line(proposer->function);
        }
    }
}

const Edit OPERATOR_EDITS[] = {
    {"comparison", comparison, "another comparison there", .sample = {"n = i < 8;", "n = i <= 8;"}},
    {"logical-operator", logical_operator, "the tests joined in another way",
     .sample = {"n = n && i;", "n = n || i;"}},
    {"arithmetic-operator", arithmetic, "another operator there",
     .sample = {"n = n / 3;", "n = n % 3;"}},
    {"assignment-operator", assignment_operator, "another kind of assignment there",
     .sample = {"n = i;", "n += i;"}},
    {"direction", direction, "a step in the other direction", .sample = {"i++;", "i--;"}},
    {"negation", negation, "the opposite there", .sample = {"if (n) i++;", "if (!n) i++;"}},
    {"argument-order", argument_order, "the arguments in another order",
     .sample = {"strcpy(\"a\", s);", "strcpy(s, \"a\");"}},
    {"index-order", index_order, "the two indexes in the other order",
     .sample = {"c = grid[n][i];", "c = grid[i][n];"}},
    {"operand-order", operand_order, "the two sides exchanged",
     .sample = {"n = i - 8;", "n = 8 - i;"}},
    {"test-order", test_order, "the tests in the other order",
     "&& and || work from left to right, so a test can only protect what comes after it.",
     .sample = {"n = *s && s != 0;", "n = (s != 0) && *s;"}},
    {"extra-operand", extra_operand, "part of that left out", .sample = {"n = i + 1;", "n = i;"}},
    {"missing-test", missing_test, "one more test there",
     .sample = {"if (c == *s) n++;", "if ((c == *s && c != ' ')) n++;"}, .weight = WEIGHT_WEAK},
    {"missing-character", missing_character, "one more character tested for",
     .sample = {"n = c == 'a';", "n = (c == 'a' || c == 65);"}, .weight = WEIGHT_WEAK},
    {"missing-alternative", missing_alternative, "one more possibility checked",
     .sample = {"n = is_odd(n);", "n = (is_odd(n) || is_big(n));"}, .weight = WEIGHT_WEAK},
    {0},
};
