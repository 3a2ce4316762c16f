/* A statement that is missing, one too many, or in the wrong place. */
#include "diagnose/hint/internal.h"

static bool is_simple(const Syntax *node) {
    return is_kind(node, SYNTAX_EXPRESSION_STATEMENT) || is_kind(node, SYNTAX_RETURN) ||
           is_kind(node, SYNTAX_JUMP);
}

static bool can_be_left_out(const Syntax *node) {
    /* Without its last return, a function might pass on what a register happens to hold. */
    bool is_result = is_kind(node, SYNTAX_RETURN) && part_of(node, PART_VALUE) != NULL;
    bool is_followed = false;
    for (const Syntax *outer = node; is_result && outer->parent != NULL; outer = outer->parent) {
        is_followed |= next_statement(outer) != NULL;
    }
    return is_simple(node) && (!is_result || is_followed);
}

static void extra_statement(Proposer *proposer, const Syntax *node) {
    if (can_be_left_out(node) && node->part == PART_ITEM) {
        offer(proposer, node, ";");
    }
}

static bool returns_nothing(const Syntax *function) {
    return function->shape.base == BASE_VOID && function->shape.depth == 0;
}

static void missing_exit(Proposer *proposer, const Syntax *node) {
    bool ends_branch =
        is_kind(node, SYNTAX_EXPRESSION_STATEMENT) && next_statement(node) == NULL &&
        (is_kind(node->parent, SYNTAX_IF) || is_kind(node->parent->parent, SYNTAX_IF));
    if (ends_branch && enclosing_loop(node) != NULL) {
        offer_beside(proposer, SLOT_AFTER, node, "break;");
    }
    if (ends_branch && returns_nothing(proposer->function)) {
        offer_beside(proposer, SLOT_AFTER, node, "return;");
    }
}

static void inner_break(Proposer *proposer, const Syntax *node) {
    const Syntax *loop = is_operator(node, SYNTAX_JUMP, "break") ? enclosing_loop(node) : NULL;
    if (returns_nothing(proposer->function) && loop != NULL && enclosing_loop(loop) != NULL) {
        offer(proposer, node, "return;");
    }
}

static void if_for_loop(Proposer *proposer, const Syntax *node) {
    if (is_kind(node, SYNTAX_IF) && part_of(node, PART_ELSE) == NULL &&
        !always_leaves(part_of(node, PART_BODY))) {
        offer_sign(proposer, node, "while");
    }
}

static void extra_else(Proposer *proposer, const Syntax *node) {
    if (node->part == PART_ELSE && !always_leaves(part_of(node->parent, PART_BODY))) {
        const Syntax *choice = node->parent;
        const char *then = code_text(node->code, choice->first, node->first - 1);
        Candidate *candidate = offer_at(proposer, node);
        candidate->place.line = node->code->tokens[node->first - 1].line;
        splice_node(candidate, choice, format("{ %s %s }", then, node_text(node)));
    }
}

static const Syntax *filled_body(const Syntax *node) {
    const Syntax *body =
        is_loop(node) || is_kind(node, SYNTAX_IF) ? part_of(node, PART_BODY) : NULL;
    return is_kind(body, SYNTAX_BLOCK) && body->children.count > 0 ? body : NULL;
}

static void offer_moved(Proposer *proposer, const Syntax *node, Slot slot, const Syntax *beside) {
    if (beside != NULL && !is_kind(beside, SYNTAX_CASE) && can_move(node, beside)) {
        offer_move(proposer, node, slot, beside);
    }
}

/* A statement goes one place on: past the next, into a block beside it, or out of its own. */
static void statement_order(Proposer *proposer, const Syntax *node) {
    if (!is_statement(node) || node->part != PART_ITEM) {
        return;
    }
    const Syntax *next = next_statement(node);
    const Syntax *owner = node->parent->parent;
    while (owner->part == PART_ELSE) {
        owner = owner->parent;
    }
    if (next != NULL && !always_leaves(next)) {
        offer_moved(proposer, node, SLOT_AFTER, next);
    }
    if (is_loop(node)) {
        return;
    }
    if (next == NULL && (is_loop(owner) || is_kind(owner, SYNTAX_IF))) {
        offer_moved(proposer, node, SLOT_AFTER, owner);
    }
    if (is_loop(owner) && is_store(expression_of(node))) {
        offer_moved(proposer, node, SLOT_BEFORE, owner);
    }
    offer_moved(proposer, node, SLOT_AFTER, last_statement(filled_body(previous_statement(node))));
    if (is_loop(next) && filled_body(next) != NULL) {
        offer_moved(proposer, node, SLOT_BEFORE, filled_body(next)->children.items[0]);
    }
}

static void branch_order(Proposer *proposer, const Syntax *node) {
    const Syntax *second = part_if(node, SYNTAX_IF, PART_ELSE);
    for (; is_kind(second, SYNTAX_IF); second = part_of(second, PART_ELSE)) {
        Candidate *candidate = offer_at(proposer, second);
        splice_exchange(candidate, part_of(node, PART_CONDITION), part_of(second, PART_CONDITION));
        splice_exchange(candidate, part_of(node, PART_BODY), part_of(second, PART_BODY));
    }
}

static bool is_changed_in(const Syntax *node, const Name *variable) {
    return node != NULL && any_node(uses_of(node, variable), is_assigned);
}

/* A variable that is set before an outer loop, and must be set again in each of its rounds. */
static void missing_reset(Proposer *proposer, const Syntax *node) {
    const Syntax *body = is_loop(node) ? filled_body(node) : NULL;
    Names variables = body != NULL ? variables_at(node) : (Names){0};
    FOR_EACH (const Name *variable, variables) {
        const Syntax *value = part_of(variable->declarator, PART_VALUE);
        if (!is_expression(value) || variable->is_array || !is_changed_in(body, variable)) {
            continue;
        }
        const char *reset = format("%s = %s;", variable->text, node_text(value));
        about(variable->text,
              point_at(node, offer_beside(proposer, SLOT_BEFORE, body->children.items[0], reset)));
        if (node->part == PART_ITEM) {
            about(variable->text, offer_beside(proposer, SLOT_BEFORE, node, reset));
        }
    }
}

/* Each follows the variable's name in a statement. */
static Strings steps_for(const Name *variable, const Code *code) {
    Strings steps = {0};
    if (is_integer_shape(variable->shape)) {
        steps = strings_split("++,--, /= 2, *= 2, /= 3, *= 3, /= 10, *= 10", ",");
    } else if (variable->shape.base != BASE_STRUCT) {
        steps = strings_split("++,--", ",");
    }
    Names members = members_of(code, variable->shape);
    FOR_EACH (const Name *next, members) {
        if (variable->shape.depth == 1 && is_same_shape(next->shape, variable->shape)) {
            strings_add(&steps, format(" = %s->%s", variable->text, next->text));
        }
    }
    return steps;
}

/* A variable that the loop uses and never changes. */
static void missing_step(Proposer *proposer, const Syntax *node) {
    const Syntax *body = is_loop(node) ? part_of(node, PART_BODY) : NULL;
    const Syntax *own_step = part_of(node, PART_STEP);
    Names variables = last_statement(body) != NULL ? variables_at(body) : (Names){0};
    FOR_EACH (const Name *variable, variables) {
        Nodes uses = uses_of(node, variable);
        if (uses.count == 0 || is_changed_in(body, variable) || is_changed_in(own_step, variable) ||
            !is_modifiable(uses.items[0]) || variable->is_array) {
            continue;
        }
        bool is_likely =
            own_step == NULL && node_contains(part_of(node, PART_CONDITION), uses.items[0]);
        Strings steps = steps_for(variable, node->code);
        FOR_EACH (const char *step, steps) {
            const char *statement = format("%s%s;", variable->text, step);
            Candidate *candidate =
                offer_beside(proposer, SLOT_AFTER, last_statement(body), statement);
            about(variable->text, point_at(node, candidate))->weight =
                is_likely ? WEIGHT_USUAL : WEIGHT_WEAK;
        }
    }
}

/* The first value in for (i = FIRST; i < bound; step), or NULL if the node is no such loop. */
static const Syntax *first_count(const Syntax *node) {
    const Syntax *condition = part_if(node, SYNTAX_FOR, PART_CONDITION);
    if (!is_operator(condition, SYNTAX_BINARY, "< <= > >=") || part_of(node, PART_STEP) == NULL ||
        !is_variable(left_of(condition)) || !is_integer_shape(left_of(condition)->shape)) {
        return NULL;
    }
    return start_value(node);
}

/* for (i = 1; i <= 3; i++) for a count from 0. */
static void shifted_loop(Proposer *proposer, const Syntax *node) {
    const Syntax *from = first_count(node);
    if (from == NULL) {
        return;
    }
    const Syntax *bound = right_of(part_of(node, PART_CONDITION));
    static const char *const SHIFTS[] = {"- 1", "+ 1"};
    for (size_t i = 0; i < COUNT_OF(SHIFTS); i++) {
        Candidate *candidate = offer_at(proposer, node);
        splice_node(candidate, from, format("%s %s", bracketed(from), SHIFTS[i]));
        splice_node(candidate, bound, format("%s %s", bracketed(bound), SHIFTS[i]));
        candidate->key = SHIFTS[i];
    }
}

/* A jump into the body makes it a do loop, and leaves all of it to other edits. */
static void never_starts(Proposer *proposer, const Syntax *node) {
    if (is_kind(node, SYNTAX_WHILE)) {
        const char *label = format("tttgrade_round_%d", node_line(node));
        Candidate *candidate = offer_beside(proposer, SLOT_BEFORE, node, format("goto %s;", label));
        splice_beside(candidate, SLOT_BEFORE, part_of(node, PART_BODY), format("%s:;", label));
    }
}

const Edit STATEMENT_EDITS[] = {
    {"inner-break", inner_break, "a return there", "break leaves only the innermost loop.",
     .sample = {"} void g(int n) { while (n) while (n) break;",
                "} void g(int n) { while (n) while (n) return;"}},
    {"missing-step", missing_step, "$ changed at the end of each round",
     "Nothing in this loop changes $.",
     .sample = {"while (i < n) { c++; }", "while (i < n) { c++; i++; }"}},
    {"extra-statement", extra_statement, "that statement taken out", .sample = {"i++;", ";"}},
    {"missing-exit", missing_exit, "nothing more done after it",
     .sample = {"while (n) if (c) { i++; }", "while (n) if (c) { i++; break; }"}},
    {"if-for-loop", if_for_loop, "a loop there", "An if runs its body at most once.",
     .sample = {"if (n) n--;", "while (n) n--;"}},
    {"extra-else", extra_else, "no else there",
     "What follows an else is skipped whenever the if before it is taken.",
     .sample = {"if (n) n--; else i++;", "{ if (n) n--; i++; }"}},
    {"statement-order", statement_order, "another order",
     .sample = {"n /= 3; i = n;", "; i = n; n /= 3;"}},
    {"branch-order", branch_order, "this branch and an earlier one exchanged",
     "Only the first test that is true is taken in a chain of else ifs.",
     .sample = {"if (n) i++; else if (c) i--;", "if (c) i--; else if (n) i++;"},
     .weight = WEIGHT_WEAK},
    {"missing-reset", missing_reset, "$ set back to its first value there",
     "$ still holds what was left in it earlier.",
     .sample = {"int k = 0; while (n) { k++; }", "int k = 0; while (n) { k = 0; k++; }"},
     .weight = WEIGHT_WEAK},
    {"shifted-loop", shifted_loop, "both its start and its end moved",
     .sample = {"for (i = 1; i <= n; i++) c++;", "for (i = 1 - 1; i <= n - 1; i++) c++;"}},
    {"never-starts", never_starts, "a first round that always runs",
     .sample = {"while (n) n /= 2;", "goto tttgrade_round_9; while (n) tttgrade_round_9:; n /= 2;"},
     .weight = WEIGHT_LIKELY},
    {0},
};
