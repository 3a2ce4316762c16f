/* A statement that is missing, one too many, or in the wrong place. */
#include "diagnose/hint/edit.h"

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

static bool is_body(const Syntax *node) {
    return node->part == PART_BODY || node->part == PART_ELSE;
}

static void extra_statement(Proposer *proposer, const Syntax *node) {
    if (can_be_left_out(node) && !is_body(node)) {
        offer_text(proposer, node, ";");
    }
}

/* A body without braces cannot just be taken out, since the next statement would take its place.
 * Where it is all that an if does, needless_test finds the same repair. */
static void extra_body(Proposer *proposer, const Syntax *node) {
    if (!can_be_left_out(node) || !is_body(node)) {
        return;
    }
    if (!is_kind(node->parent, SYNTAX_IF) || part_of(node->parent, PART_ELSE) != NULL) {
        offer_text(proposer, node, "{}");
    }
}

static void jump(Proposer *proposer, const Syntax *node) {
    if (enclosing_loop(node) == NULL) {
        return;
    }
    if (is_operator(node, SYNTAX_JUMP, "break continue") || is_kind(node, SYNTAX_RETURN)) {
        offer_text(proposer, node, "break;");
        offer_text(proposer, node, "continue;");
    }
}

static void missing_exit(Proposer *proposer, const Syntax *node) {
    bool ends_branch =
        is_kind(node, SYNTAX_EXPRESSION_STATEMENT) && next_statement(node) == NULL &&
        (is_kind(node->parent, SYNTAX_IF) || is_kind(node->parent->parent, SYNTAX_IF));
    bool is_void =
        proposer->function->shape.base == BASE_VOID && proposer->function->shape.depth == 0;
    if (ends_branch && enclosing_loop(node) != NULL) {
        offer_after(proposer, node, "break;");
    }
    if (ends_branch && is_void) {
        offer_after(proposer, node, "return;");
    }
}

static void inner_break(Proposer *proposer, const Syntax *node) {
    bool is_void =
        proposer->function->shape.base == BASE_VOID && proposer->function->shape.depth == 0;
    const Syntax *loop = is_operator(node, SYNTAX_JUMP, "break") ? enclosing_loop(node) : NULL;
    if (is_void && loop != NULL && enclosing_loop(loop) != NULL) {
        offer_text(proposer, node, "return;");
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

/* A hint quotes only the head of an if or a loop, so it must say that the body moves too. */
static const char *name_of_statement(const Syntax *statement) {
    if (is_kind(statement, SYNTAX_IF)) {
        return "whole if statement";
    }
    return is_loop(statement) ? "whole loop" : "statement";
}

static void statement_order(Proposer *proposer, const Syntax *node) {
    const Syntax *next = is_statement(node) ? next_statement(node) : NULL;
    if (next == NULL || is_kind(next, SYNTAX_RETURN) || is_kind(next, SYNTAX_JUMP)) {
        return;
    }
    Candidate *candidate = offer_at(proposer, node);
    candidate->subject = name_of_statement(node);
    if (can_move(node, next) && can_move(next, node)) {
        splice_node(candidate, node, node_text(next));
        splice_node(candidate, next, node_text(node));
    } else if (is_simple(node) && is_kind(next, SYNTAX_DECLARATION) && enclosing_loop(node)) {
        splice_range(candidate, node->first, next->end,
                     format("%s %s", node_text(next), node_text(node)));
    }
}

static void branch_order(Proposer *proposer, const Syntax *node) {
    const Syntax *second = is_kind(node, SYNTAX_IF) ? part_of(node, PART_ELSE) : NULL;
    for (; is_kind(second, SYNTAX_IF); second = part_of(second, PART_ELSE)) {
        Candidate *candidate = offer_at(proposer, second);
        static const Part PARTS[] = {PART_CONDITION, PART_BODY};
        for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
            splice_node(candidate, part_of(node, PARTS[i]), node_text(part_of(second, PARTS[i])));
            splice_node(candidate, part_of(second, PARTS[i]), node_text(part_of(node, PARTS[i])));
        }
    }
}

/* A test that ends the function is made before the ones that should come first. */
static void test_too_early(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_IF) || !always_leaves(part_of(node, PART_BODY)) ||
        node->part != PART_ITEM) {
        return;
    }
    const Syntax *last = last_statement(node->parent);
    if (is_kind(last, SYNTAX_RETURN) && next_statement(node) != last) {
        Candidate *candidate = offer_before(proposer, last, node_text(node));
        splice_node(candidate, node, ";");
        candidate->piece = node;
        candidate->place.line = node_line(node);
    }
}

static void offer_move(Proposer *proposer, const Syntax *node, const Syntax *beside,
                       bool is_after) {
    if (!can_move(node, beside) || is_kind(beside, SYNTAX_CASE)) {
        return;
    }
    Candidate *candidate;
    if (node_contains(beside, node)) {
        const char *rest = text_with(beside, node, ";");
        candidate = offer_at(proposer, node);
        splice_node(candidate, beside,
                    format("{ %s %s }", is_after ? rest : node_text(node),
                           is_after ? node_text(node) : rest));
        return;
    }
    if (is_after) {
        candidate = offer_after(proposer, beside, node_text(node));
    } else {
        candidate = offer_before(proposer, beside, node_text(node));
    }
    splice_node(candidate, node, ";");
    candidate->piece = node;
    candidate->place.line = node_line(node);
}

static void inside_block(Proposer *proposer, const Syntax *node) {
    if (!is_statement(node) || !is_kind(node->parent, SYNTAX_BLOCK) || is_loop(node)) {
        return;
    }
    const Syntax *owner = node->parent->parent;
    if (!is_loop(owner) && !is_kind(owner, SYNTAX_IF)) {
        return;
    }
    while (owner->part == PART_ELSE) {
        owner = owner->parent;
    }
    if (next_statement(node) == NULL) {
        offer_move(proposer, node, owner, true);
    }
    if (is_loop(owner) && is_operator(expression_of(node), SYNTAX_ASSIGNMENT, "=")) {
        offer_move(proposer, node, owner, false);
    }
}

static const Syntax *filled_body(const Syntax *node) {
    const Syntax *body =
        is_loop(node) || is_kind(node, SYNTAX_IF) ? part_of(node, PART_BODY) : NULL;
    return is_kind(body, SYNTAX_BLOCK) && body->children.count > 0 ? body : NULL;
}

static void outside_block(Proposer *proposer, const Syntax *node) {
    if (!is_simple(node) && !is_kind(node, SYNTAX_IF)) {
        return;
    }
    const Syntax *above = filled_body(previous_statement(node));
    if (above != NULL) {
        offer_move(proposer, node, last_statement(above), true);
    }
    const Syntax *below = filled_body(next_statement(node));
    if (below != NULL && is_loop(below->parent)) {
        offer_move(proposer, node, below->children.items[0], false);
    }
}

static bool is_changed_in(const Syntax *node, const Name *variable) {
    Nodes uses = uses_of(node, variable);
    for (size_t i = 0; i < uses.count; i++) {
        if (is_assigned(uses.items[i])) {
            return true;
        }
    }
    return false;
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
        Candidate *candidate = offer_before(proposer, body->children.items[0], reset);
        candidate->piece = node;
        candidate->place.line = node_line(node);
        candidate->subject = variable->text;
        if (is_changed_in(enclosing(node, SYNTAX_FUNCTION), variable) && node->part == PART_ITEM &&
            is_changed_in(node, variable)) {
            offer_before(proposer, node, reset)->subject = variable->text;
        }
    }
}

static Strings steps_for(const Name *variable, const Code *code) {
    Strings steps = {0};
    const char *name = variable->text;
    if (variable->shape.base != BASE_STRUCT) {
        strings_add(&steps, format("%s++;", name));
        strings_add(&steps, format("%s--;", name));
    }
    static const int BASES[] = {2, 3, 10};
    for (size_t i = 0; is_integer_shape(variable->shape) && i < COUNT_OF(BASES); i++) {
        strings_add(&steps, format("%s /= %d;", name, BASES[i]));
        strings_add(&steps, format("%s *= %d;", name, BASES[i]));
    }
    for (size_t i = 0; variable->shape.depth == 1 && i < code->names.count; i++) {
        const Name *next = code->names.items[i];
        if (next->kind == NAME_MEMBER && variable->shape.base == BASE_STRUCT &&
            is_same_shape(next->shape, variable->shape) &&
            equal(next->holder, variable->shape.tag)) {
            strings_add(&steps, format("%s = %s->%s;", name, name, next->text));
        }
    }
    return steps;
}

/* A variable that the loop uses and never changes. */
static void missing_step(Proposer *proposer, const Syntax *node) {
    const Syntax *last = is_loop(node) ? last_statement(part_of(node, PART_BODY)) : NULL;
    Names variables = last != NULL ? variables_at(part_of(node, PART_BODY)) : (Names){0};
    FOR_EACH (const Name *variable, variables) {
        Nodes uses = uses_of(node, variable);
        const Syntax *step = part_of(node, PART_STEP);
        bool is_changed = is_changed_in(part_of(node, PART_BODY), variable) ||
                          (step != NULL && is_changed_in(step, variable));
        if (uses.count == 0 || is_changed || !is_modifiable(uses.items[0]) || variable->is_array) {
            continue;
        }
        Strings steps = steps_for(variable, node->code);
        for (size_t s = 0; s < steps.count; s++) {
            Candidate *candidate = offer_after(proposer, last, steps.items[s]);
            if (part_of(node, PART_STEP) != NULL ||
                !node_contains(part_of(node, PART_CONDITION), uses.items[0])) {
                candidate->round = ROUND_SECOND;
            }
            candidate->piece = node;
            candidate->place.line = node_line(node);
            candidate->subject = variable->text;
        }
    }
}

static void skipped_step(Proposer *proposer, const Syntax *node) {
    const Syntax *loop = is_operator(node, SYNTAX_JUMP, "continue") ? enclosing_loop(node) : NULL;
    const Syntax *last =
        is_kind(loop, SYNTAX_WHILE) ? last_statement(part_of(loop, PART_BODY)) : NULL;
    if (expression_of(last) != NULL && can_move(last, node)) {
        offer_before(proposer, node, node_text(last));
    }
}

static void offer_guards(Proposer *proposer, const Syntax *before, const char *test) {
    Strings returns = plain_returns(proposer->function);
    const Name *function = proposer->function->name;
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (is_same_shape(function->parameters.items[i]->shape, function->shape)) {
            strings_add(&returns, format("return %s;", function->parameters.items[i]->text));
        }
    }
    for (size_t i = 0; i < returns.count; i++) {
        offer_before(proposer, before, format("if (%s) %s", test, returns.items[i]));
    }
}

static void division_by_zero(Proposer *proposer, const Syntax *node) {
    const Syntax *divisor = is_operator(node, SYNTAX_BINARY, "/ %") ? right_of(node) : NULL;
    while (is_kind(divisor, SYNTAX_CAST) || is_kind(divisor, SYNTAX_PARENTHESES)) {
        divisor = left_of(divisor);
    }
    if (!is_variable(divisor) || is_compile_time(node) || statement_of(node)->parent == NULL ||
        !can_move(divisor, statement_of(node))) {
        return;
    }
    size_t first = proposer->offered.count;
    offer_guards(proposer, statement_of(node), format("%s == 0", sign_of(divisor)));
    for (size_t i = first; i < proposer->offered.count; i++) {
        proposer->offered.items[i]->piece = node;
        proposer->offered.items[i]->subject = sign_of(divisor);
    }
}

/* The function has no answer of its own for NULL, for nothing, or for the smallest number. */
static void missing_special_case(Proposer *proposer, const Syntax *node) {
    if (node->parent != proposer->function || node->children.count == 0) {
        return;
    }
    const Name *function = proposer->function->name;
    FOR_EACH (const Name *parameter, function->parameters) {
        size_t first = proposer->offered.count;
        if (is_integer_shape(parameter->shape)) {
            offer_guards(proposer, node, format("%s <= 0", parameter->text));
            offer_guards(proposer, node, format("%s <= 1", parameter->text));
        } else if (parameter->shape.depth > 0 && !parameter->is_array) {
            offer_guards(proposer, node, format("!%s", parameter->text));
        }
        if (is_string_shape(parameter->shape) ||
            (parameter->shape.depth == 2 && !parameter->is_array)) {
            offer_guards(proposer, node, format("!*%s", parameter->text));
        }
        for (size_t i = first; i < proposer->offered.count; i++) {
            proposer->offered.items[i]->subject = parameter->text;
            proposer->offered.items[i]->place.line = node_line(proposer->function);
        }
    }
}

/* The first value in for (i = FIRST; i < bound; step), or NULL if the node is no such loop. */
static const Syntax *first_count(const Syntax *node) {
    const Syntax *condition = is_kind(node, SYNTAX_FOR) ? part_of(node, PART_CONDITION) : NULL;
    if (!is_operator(condition, SYNTAX_BINARY, "< <= > >=") || part_of(node, PART_STEP) == NULL ||
        !is_variable(left_of(condition)) || !is_integer_shape(left_of(condition)->shape)) {
        return NULL;
    }
    return start_value(node);
}

/* for (i = 0; i < 9; i++) as for (i = 8; i >= 0; i--), and the reverse. */
static void loop_direction(Proposer *proposer, const Syntax *node) {
    const Syntax *from = first_count(node);
    if (from == NULL) {
        return;
    }
    const Syntax *condition = part_of(node, PART_CONDITION);
    const char *counter = sign_of(left_of(condition));
    bool goes_up = sign_of(condition)[0] == '<';
    const char *last = bracketed(right_of(condition));
    if (sign_of(condition)[1] != '=') {
        last = format("%s %s 1", last, goes_up ? "-" : "+");
    }
    Candidate *candidate = offer_at(proposer, node);
    splice_node(candidate, from, last);
    splice_node(candidate, condition,
                format("%s %s %s", counter, goes_up ? ">=" : "<=", bracketed(from)));
    splice_node(candidate, part_of(node, PART_STEP),
                format("%s%s", counter, goes_up ? "--" : "++"));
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

/* while (n > 0) stops at the last digit, where a fixed count of rounds was needed. */
static void stops_early(Proposer *proposer, const Syntax *node) {
    if (!is_loop(node->parent) || node->part != PART_CONDITION) {
        return;
    }
    Names variables = variables_at(node);
    FOR_EACH (const Name *counter, variables) {
        if (is_integer_shape(counter->shape) && uses_of(node, counter).count == 0 &&
            is_changed_in(node->parent, counter)) {
            offer_text(proposer, node, format("%s >= 0", counter->text));
        }
    }
    if (is_kind(node->parent, SYNTAX_WHILE)) {
        const char *body = node_text(part_of(node->parent, PART_BODY));
        splice_node(offer_at(proposer, node), node->parent,
                    format("do %s while (%s);", body, node_text(node)));
    }
}

const Edit STATEMENT_EDITS[] = {
    {"inner-break", inner_break, "a return there", "break leaves only the innermost loop.",
     .sample = {"} void g(int n) { while (n) while (n) break;",
                "} void g(int n) { while (n) while (n) return;"}},
    {"skipped-step", skipped_step, "the step taken there too",
     "continue skips the rest of the loop's body, and with it the step at the end.",
     .sample = {"while (n) { if (c) continue; n--; }",
                "while (n) { if (c) { n--; continue; } n--; }"}},
    {"missing-step", missing_step, "$ changed at the end of each round",
     "Nothing in this loop changes $.",
     .sample = {"while (i < n) { c++; }", "while (i < n) { c++; i++; }"}},
    {"division-by-zero", division_by_zero, "that case dealt with first",
     "$ can be 0 here, and nothing can be divided by 0.",
     .sample = {"i = 9 % n;", "if (n == 0) return 0; i = 9 % n;"}},
    {"extra-statement", extra_statement, "that statement taken out", .sample = {"i++;", ";"}},
    {"extra-body", extra_body, "empty braces in its place",
     .sample = {"while (n--) i++;", "while (n--) {}"}},
    {"jump", jump, "another way of leaving the round there",
     .sample = {"while (n) break;", "while (n) continue;"}},
    {"missing-exit", missing_exit, "nothing more done after it",
     .sample = {"while (n) if (c) i++;", "while (n) if (c) { i++; break; }"}},
    {"if-for-loop", if_for_loop, "a loop there", "An if runs its body at most once.",
     .sample = {"if (n) n--;", "while (n) n--;"}},
    {"extra-else", extra_else, "no else there",
     "What follows an else is skipped whenever the if before it is taken.",
     .sample = {"if (n) n--; else i++;", "{ if (n) n--; i++; }"}},
    {"statement-order", statement_order, "this $ moved below the statement that follows it",
     .sample = {"n /= 3; i = n;", "i = n; n /= 3;"}},
    {"branch-order", branch_order, "this branch and an earlier one exchanged",
     "Only the first test that is true is taken in a chain of else ifs.",
     .sample = {"if (n) i++; else if (c) i--;", "if (c) i--; else if (n) i++;"}},
    {"inside-block", inside_block, "that statement outside the braces that it is in",
     .sample = {"if (c) { n++; i++; }", "{ if (c) { n++; ; } i++; }"}},
    {"outside-block", outside_block, "that statement inside the braces next to it",
     .sample = {"if (c) { n++; } i++;", "if (c) { n++; i++; } ;"}},
    {"missing-reset", missing_reset, "$ set back to its first value there",
     "$ still holds what was left in it earlier.",
     .sample = {"int k = 0; while (n) { k++; }", "int k = 0; while (n) { k = 0; k++; }"},
     .round = ROUND_SECOND},
    {"shifted-loop", shifted_loop, "both its start and its end moved",
     .sample = {"for (i = 1; i <= n; i++) c++;", "for (i = 1 - 1; i <= n - 1; i++) c++;"}},
    {"loop-direction", loop_direction, "the loop run in the other direction",
     .sample = {"for (i = 0; i < n; i++) c++;", "for (i = n - 1; i >= 0; i--) c++;"},
     .round = ROUND_SECOND},
    {"stops-early", stops_early, "a loop there that does not stop so soon",
     .sample = {"while (n) i--;", "while (i >= 0) i--;"}, .round = ROUND_SECOND},
    {"test-too-early", test_too_early, "this test made last",
     .sample = {"if (n) return 1; i++; return 0;", "; i++; if (n) return 1; return 0;"},
     .round = ROUND_SECOND},
    {"missing-special-case", missing_special_case,
     "an early return for an empty, NULL or very small $",
     .sample = {"} int g(int k) { k++;", "} int g(int k) { if (k <= 0) return 0; { k++; }"},
     .round = ROUND_SECOND},
    {0},
};
