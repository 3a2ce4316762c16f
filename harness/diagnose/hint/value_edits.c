/* Another constant, variable, member or function. Their words never give the value that worked. */
#include "diagnose/hint/internal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The length of the array that this constant is an index into, or LONG_MAX. */
static long index_limit(const Syntax *node) {
    long limit;
    const Syntax *array = node->part == PART_INDEX ? left_of(node->parent) : NULL;
    size_t dimension = 0;
    for (; is_kind(array, SYNTAX_SUBSCRIPT); array = left_of(array)) {
        dimension++;
    }
    if (is_variable(array) && dimension < array->name->declarator->children.count) {
        const Syntax *size = array->name->declarator->children.items[dimension];
        if (size->part == PART_SIZE && node_value(size, &limit)) {
            return limit;
        }
    }
    return LONG_MAX;
}

static bool is_factor(const Syntax *node) {
    return node->part == PART_RIGHT ? is_among(sign_of(node->parent), "* / % *= /= %=")
                                    : is_operator(node->parent, SYNTAX_BINARY, "*");
}

/* Someone who divides by 10 here and multiplies by 10 there has not mistyped one of them. */
static bool is_repeated_factor(const Proposer *proposer, const Syntax *node) {
    Nodes numbers = is_factor(node) ? nodes_of_kind(proposer->function, SYNTAX_NUMBER) : (Nodes){0};
    FOR_EACH (const Syntax *other, numbers) {
        if (other != node && is_factor(other) && equal(sign_of(other), sign_of(node))) {
            return true;
        }
    }
    return false;
}

static void offer_number(Proposer *proposer, const Syntax *node, long old, long value,
                         Weight weight) {
    bool may_be_negative = old <= 1 && node->part != PART_INDEX && !is_compile_time(node);
    if (value == old || value >= index_limit(node) || value >= INT_MAX ||
        value < (may_be_negative ? -1 : 0)) {
        return;
    }
    Candidate *candidate = offer_constant(proposer, node, format("%ld", value));

    /* A count that starts below 0 can make up for a mistake in how it is used. */
    bool starts_below_0 = value < 0 && is_kind(node->parent, SYNTAX_DECLARATOR);
    candidate->weight = starts_below_0 ? WEIGHT_WEAK : weight;
    candidate->needs_company |= old >= 10 && is_repeated_factor(proposer, node);
    if (labs(value - old) == 1 && node->kind == SYNTAX_NUMBER && node->part != PART_ITEM) {
        candidate->key = format("%ld %ld %d", old, value, node->part);
    }
}

/* One digit mistyped, left out, or exchanged with the next. */
static void offer_mistypings(Proposer *proposer, const Syntax *node, long old) {
    for (long unit = 1; unit <= old; unit *= 10) {
        long digit = old / unit % 10;
        long higher = old / unit / 10 % 10;
        for (long other = 0; other <= 9; other++) {
            offer_number(proposer, node, old, old + (other - digit) * unit, WEIGHT_WEAK);
        }
        offer_number(proposer, node, old,
                     old + (higher - digit) * unit + (digit - higher) * unit * 10, WEIGHT_WEAK);
        offer_number(proposer, node, old, old / unit / 10 * unit + old % unit, WEIGHT_WEAK);
    }
}

static void number(Proposer *proposer, const Syntax *node) {
    long old;
    if (node->shape.base != BASE_INT || !node_value(node, &old) || node->part == PART_SIZE ||
        expected_shape(node).depth > 0) {
        return;
    }
    offer_number(proposer, node, old, old + 1, WEIGHT_LIKELY);
    offer_number(proposer, node, old, old - 1, WEIGHT_LIKELY);
    if (is_compile_time(node)) { /* each of these costs a copy of a statement */
        return;
    }
    for (long value = 0; value <= 10 && old <= 10; value++) {
        offer_number(proposer, node, old, value, WEIGHT_USUAL);
    }
    for (long step = 2; step <= 4; step++) {
        offer_number(proposer, node, old, old + step, WEIGHT_USUAL);
        offer_number(proposer, node, old, old - step, WEIGHT_USUAL);
    }
    static const long FACTORS[] = {2, 3, 10};
    for (size_t i = 0; i < COUNT_OF(FACTORS); i++) {
        Weight weight = FACTORS[i] == 2 ? WEIGHT_USUAL : WEIGHT_WEAK;
        offer_number(proposer, node, old, old * FACTORS[i], weight);
        offer_number(proposer, node, old, old / FACTORS[i], weight);
    }
    offer_mistypings(proposer, node, old);
}

static void character(Proposer *proposer, const Syntax *node) {
    long old;
    if (node->shape.base != BASE_CHAR || !node_value(node, &old)) {
        return;
    }
    char *others =
        format("%s \n%c%c", quoted_characters(proposer), (char)(old + 1), (char)(old - 1));
    if (is_kind(node->parent, SYNTAX_CASE)) {
        others = format("%.8s", others);
    }
    for (size_t i = 0; i <= strlen(others); i++) { /* the '\0' too */
        if (others[i] != old) {
            offer_constant(proposer, node, format("%d", others[i]))->key =
                i < 8 ? format("%ld %d", old, others[i]) : NULL;
        }
    }
}

static void entry_order(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_LIST) || node->children.count < 2) {
        return;
    }
    long value;
    Candidate *reversed = offer_at(proposer, node);
    for (size_t i = 0; i < node->children.count; i++) {
        const Syntax *entry = node->children.items[i];
        if (!node_value(entry, &value)) {
            reversed->splices.count = 0;
            return;
        }
        splice_node(reversed, entry, node_text(node->children.items[node->children.count - 1 - i]));
        if (i > 0 && !is_kind(node->parent, SYNTAX_LIST)) {
            splice_exchange(offer_at(proposer, node), entry, node->children.items[i - 1]);
        }
    }
}

/* A macro or an enumerator is changed by changing every use of it. */
static void named_constant(Proposer *proposer, const Syntax *node) {
    const Name *constant = node->name;
    if (!is_kind(node, SYNTAX_NAME) || constant == NULL || !constant->has_value) {
        return;
    }
    Nodes uses = {0};
    FOR_EACH (const Syntax *item, node->code->top_level) {
        Nodes more = uses_of(item, constant);
        FOR_EACH (const Syntax *use, more) {
            LIST_ADD(uses, use);
        }
    }
    for (long step = -1; step <= 1 && uses.count > 1 && constant->value > 1; step += 2) {
        Candidate *candidate = about(constant->text, offer_at(proposer, node));
        candidate->place = constant->place;
        const char *value = format("%ld", constant->value + step);
        FOR_EACH (const Syntax *use, uses) {
            LIST_ADD(candidate->splices,
                     (Splice){use->first, use->end, value, .is_constant = true});
        }
    }
}

static bool can_stand_for(const Name *other, const Syntax *use) {
    const Name *old = use->name;
    bool fits = is_same_shape(other->shape, old->shape) ||
                (is_integer_shape(other->shape) && is_integer_shape(old->shape) &&
                 (other->is_parameter || old->is_parameter));
    bool is_written = is_assigned(use) || (old->shape.depth > 0 && !old->is_const);
    return other != old && fits && !(is_written && other->is_const) &&
           !(is_assigned(use) && other->is_array);
}

/* In a piece that was copied, row1 and column1 should both have become row2 and column2. */
static void offer_renumbered(Proposer *proposer, const Syntax *node, const char *name) {
    const char *old = sign_of(node);
    size_t last = strlen(old) - 1;
    if (strlen(name) == last + 1 && strncmp(old, name, last) == 0 && last > 0) {
        offer_sign(proposer, node, name)->key =
            format("%zu %c %c", node->parent->first, old[last], name[last]);
    }
}

/* Another variable, member or function of the same shape. */
static void other_name(Proposer *proposer, const Syntax *node) {
    Names others = {0};
    const Syntax *named = node;
    if (is_variable(node) && !is_compile_time(node)) {
        others = variables_at(node);
    } else if (is_kind(node, SYNTAX_MEMBER)) {
        others = members_of(node->code, left_of(node)->shape);
    } else if (is_kind(node, SYNTAX_CALL)) {
        others = functions_like(node);
        named = left_of(node);
    }
    FOR_EACH (const Name *other, others) {
        if (is_variable(node) ? can_stand_for(other, node)
                              : is_same_shape(other->shape, node->shape)) {
            offer_sign(proposer, named, other->text)->key =
                format("%zu %s %s", statement_of(node)->first, sign_of(named), other->text);
            offer_renumbered(proposer, named, other->text);
        }
    }
}

static void offer_exchanged(Proposer *proposer, const Syntax *node, const Name *a, const Name *b) {
    Candidate *candidate = offer_at(proposer, node);
    Nodes uses = nodes_of_kind(node, SYNTAX_NAME);
    FOR_EACH (const Syntax *use, uses) {
        if (use->name == a || use->name == b) {
            splice_node(candidate, use, use->name == a ? b->text : a->text);
        }
    }
}

/* Two variables that are each used where the other belongs, in one expression. */
static void exchanged_variables(Proposer *proposer, const Syntax *node) {
    enum { MOST_NODES = 40 };
    bool is_whole = is_expression(node) && !is_expression(node->parent);
    Nodes nodes = is_whole || node->part == PART_INDEX ? nodes_in(node) : (Nodes){0};
    for (size_t i = 0; i < nodes.count && nodes.count <= MOST_NODES; i++) {
        for (size_t j = i + 1; j < nodes.count; j++) {
            const Syntax *a = nodes.items[i];
            const Syntax *b = nodes.items[j];
            if (is_variable(a) && is_variable(b) && can_stand_for(a->name, b) &&
                can_stand_for(b->name, a)) {
                offer_exchanged(proposer, node, a->name, b->name);
            }
        }
    }
}

static void variable_for_constant(Proposer *proposer, const Syntax *node) {
    long value;
    if (!is_in_place_of_value(node) || node->part == PART_ITEM || !node_value(node, &value)) {
        return;
    }
    Names others = variables_at(node);
    FOR_EACH (const Name *other, others) {
        bool is_result = is_kind(node->parent, SYNTAX_RETURN) && is_number_shape(other->shape);
        if (is_same_shape(other->shape, node->shape) || is_result) {
            Candidate *candidate = offer_text(proposer, node, other->text);
            candidate->key = format("%s %s", sign_of(node), other->text);
            if (node->part == PART_INDEX && !other->is_parameter) {
                candidate->weight = WEIGHT_WEAK;
            }
        } else if (node->part == PART_VALUE && other->is_parameter &&
                   is_number_shape(element_shape(other->shape)) &&
                   is_kind(node->parent, SYNTAX_DECLARATOR)) {
            offer(proposer, node, "%s[0]", other->text);
        }
    }
}

/* A position in a list of the function's own is stored, where the entry at it is meant. */
static void missing_lookup(Proposer *proposer, const Syntax *node) {
    bool is_stored = node == part_if(node->parent, SYNTAX_DECLARATOR, PART_VALUE) ||
                     (is_store(node->parent) && node->part == PART_RIGHT);
    if (!is_stored || !is_operator(node, SYNTAX_BINARY, "%") || must_be_constant(node)) {
        return;
    }
    Names variables = variables_at(node);
    FOR_EACH (const Name *list, variables) {
        if (list->is_array && list->shape.base == BASE_INT && list->shape.depth == 1) {
            about(list->text, offer(proposer, node, "%s[%s]", list->text, node_text(node)));
        }
    }
}

/* Whether a whole integer expression stands here, where being one off is a common mistake. */
static bool is_position(const Syntax *node) {
    long value;
    const Syntax *parent = node->parent;
    if (!is_in_place_of_value(node) || !is_integer_shape(node->shape) ||
        node->shape.base == BASE_BOOL || node_value(node, &value) ||
        (node->shape.base == BASE_CHAR && !is_variable(node))) {
        return false;
    }
    return node->part == PART_INDEX || node->part == PART_ARGUMENT || node->part == PART_VALUE ||
           is_kind(parent, SYNTAX_ASSIGNMENT) || is_operator(parent, SYNTAX_BINARY, "* / %") ||
           (is_comparison(parent) && node->part == PART_RIGHT);
}

static void off_by_one(Proposer *proposer, const Syntax *node) {
    if (!is_position(node)) {
        return;
    }
    bool is_length = is_call_to(node, "strlen") || (is_variable(node) && node->name->is_parameter &&
                                                    is_kind(node->parent, SYNTAX_DECLARATOR));
    bool is_likely = node->part == PART_INDEX || is_loop(statement_of(node)) || is_length;
    for (int sign = 0; sign < 2; sign++) {
        Candidate *candidate = offer(proposer, node, "(%s %c 1)", bracketed(node), "+-"[sign]);
        candidate->key = format("%s %d %d", node_text(node), node->part, sign);
        candidate->weight = is_likely ? WEIGHT_USUAL : WEIGHT_WEAK;
    }
}

/* What the loops around a node count up to or down from. */
static Strings loop_bounds(const Syntax *node) {
    Strings bounds = {0};
    for (const Syntax *loop = enclosing_loop(node); loop != NULL; loop = enclosing_loop(loop)) {
        const Syntax *condition = part_of(loop, PART_CONDITION);
        const Syntax *start = start_value(loop);
        if (is_operator(condition, SYNTAX_BINARY, "< <=") &&
            is_integer_shape(right_of(condition)->shape)) {
            strings_add(&bounds, bracketed(right_of(condition)));
        } else if (start != NULL && is_integer_shape(start->shape)) {
            strings_add(&bounds, bracketed(start));
        }
    }
    return bounds;
}

static void counted_from_other_end(Proposer *proposer, const Syntax *node) {
    if (!is_variable(node) || !is_integer_shape(node->shape) || is_comparison(node->parent) ||
        !is_in_place_of_value(node) || is_loop(statement_of(node))) {
        return;
    }
    Strings bounds = loop_bounds(node);
    Names variables = variables_at(node);
    FOR_EACH (const Name *array, variables) {
        long size;
        if (node_value(part_of(array->declarator, PART_SIZE), &size)) {
            strings_add(&bounds, format("%ld", size - 1));
        }
    }
    FOR_EACH (const char *bound, bounds) {
        for (int less = 0; less <= 1; less++) {
            const char *text = format("(%s - %d - %s)", bound, less, sign_of(node));
            offer_text(proposer, node, text)->key = text;
        }
    }
}

const Edit VALUE_EDITS[] = {
    {"number", number, "another number there", .sample = {"n = 8;", "n = 9;"}},
    {"character", character, "another character there", .sample = {"c = 'a';", "c = 98;"}},
    {"entry-order", entry_order, "the entries in another order",
     .sample = {"int b[] = {1, 3, 9};", "int b[] = {9, 3, 1};"}},
    {"named-constant", named_constant, "another value for $",
     .sample = {"n = SIZE; i = SIZE;", "n = 9; i = 9;"}},
    {"variable", other_name, "another name there", .sample = {"c = s[n];", "c = s[i];"}},
    {"variable-for-constant", variable_for_constant, "a value there that is not fixed",
     .sample = {"n = *s == 'x';", "n = *s == c;"}},
    {"off-by-one", off_by_one, "a value there that differs by one",
     .sample = {"c = s[n];", "c = s[(n - 1)];"}, .weight = WEIGHT_WEAK},
    {"exchanged-variables", exchanged_variables, "two variables there exchanged",
     .sample = {"c = s[n * 3 + i];", "c = s[i * 3 + n];"}, .weight = WEIGHT_WEAK},
    {"counted-from-other-end", counted_from_other_end, "that value counted from the other end",
     .sample = {"while (i < n) s[i] = c;", "while (i < n) s[(n - 1 - i)] = c;"},
     .weight = WEIGHT_WEAK},
    {"missing-lookup", missing_lookup, "that used as a position in $",
     .sample = {"int b[9]; i = rand() % n;", "int b[9]; i = b[rand() % n];"},
     .weight = WEIGHT_WEAK},
    {0},
};
