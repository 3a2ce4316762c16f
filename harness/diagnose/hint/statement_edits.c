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

static bool is_body(const Syntax *node) {
    return node->part == PART_BODY || node->part == PART_ELSE;
}

static void extra_statement(Proposer *proposer, const Syntax *node) {
    if (can_be_left_out(node) && !is_body(node)) {
        offer(proposer, node, ";");
    }
}

/* A body without braces cannot just be taken out, since the next statement would take its place.
 * Where it is all that an if does, needless_test finds the same repair. */
static void extra_body(Proposer *proposer, const Syntax *node) {
    bool is_all_of_an_if =
        is_kind(node->parent, SYNTAX_IF) && part_of(node->parent, PART_ELSE) == NULL;
    if (can_be_left_out(node) && is_body(node) && !is_all_of_an_if) {
        offer(proposer, node, "{}");
    }
}

static void jump(Proposer *proposer, const Syntax *node) {
    bool leaves = is_operator(node, SYNTAX_JUMP, "break continue") || is_kind(node, SYNTAX_RETURN);
    if (leaves && enclosing_loop(node) != NULL) {
        offer(proposer, node, "break;");
        offer(proposer, node, "continue;");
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

static void statement_order(Proposer *proposer, const Syntax *node) {
    const Syntax *next = is_statement(node) ? next_statement(node) : NULL;
    if (next == NULL || is_kind(next, SYNTAX_RETURN) || is_kind(next, SYNTAX_JUMP)) {
        return;
    }
    Candidate *candidate = offer_at(proposer, node);
    /* A hint quotes only the head of an if or a loop, so it must say that the body moves too. */
    candidate->subject = is_loop(node) ? "whole loop" : "statement";
    if (is_kind(node, SYNTAX_IF)) {
        candidate->subject = "whole if statement";
    }
    if (can_move(node, next) && can_move(next, node)) {
        splice_exchange(candidate, node, next);
    } else if (is_simple(node) && is_kind(next, SYNTAX_DECLARATION) && enclosing_loop(node)) {
        splice_range(candidate, node->first, next->end,
                     format("%s %s", node_text(next), node_text(node)));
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

/* A test that ends the function is made before the ones that should come first. */
static void test_too_early(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_IF) || !always_leaves(part_of(node, PART_BODY)) ||
        node->part != PART_ITEM) {
        return;
    }
    const Syntax *last = last_statement(node->parent);
    if (is_kind(last, SYNTAX_RETURN) && next_statement(node) != last) {
        offer_move(proposer, node, SLOT_BEFORE, last);
    }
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
    if (next_statement(node) == NULL && can_move(node, owner)) {
        offer_move(proposer, node, SLOT_AFTER, owner);
    }
    if (is_loop(owner) && is_store(expression_of(node)) && can_move(node, owner)) {
        offer_move(proposer, node, SLOT_BEFORE, owner);
    }
}

static const Syntax *filled_body(const Syntax *node) {
    const Syntax *body =
        is_loop(node) || is_kind(node, SYNTAX_IF) ? part_of(node, PART_BODY) : NULL;
    return is_kind(body, SYNTAX_BLOCK) && body->children.count > 0 ? body : NULL;
}

static bool can_move_beside(const Syntax *node, const Syntax *other) {
    return can_move(node, other) && !is_kind(other, SYNTAX_CASE);
}

static void outside_block(Proposer *proposer, const Syntax *node) {
    if (!is_simple(node) && !is_kind(node, SYNTAX_IF)) {
        return;
    }
    const Syntax *above = filled_body(previous_statement(node));
    if (above != NULL && can_move_beside(node, last_statement(above))) {
        offer_move(proposer, node, SLOT_AFTER, last_statement(above));
    }
    const Syntax *below = filled_body(next_statement(node));
    if (below != NULL && is_loop(below->parent) &&
        can_move_beside(node, below->children.items[0])) {
        offer_move(proposer, node, SLOT_BEFORE, below->children.items[0]);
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

static void skipped_step(Proposer *proposer, const Syntax *node) {
    const Syntax *loop = is_operator(node, SYNTAX_JUMP, "continue") ? enclosing_loop(node) : NULL;
    const Syntax *last = last_statement(part_if(loop, SYNTAX_WHILE, PART_BODY));
    if (expression_of(last) != NULL && can_move(last, node)) {
        offer_beside(proposer, SLOT_BEFORE, node, node_text(last));
    }
}

/* Each statement that returns something plain, or a parameter, if the test holds. */
static Strings guards_for(const Syntax *function, const char *test) {
    Strings returns = plain_returns(function);
    Strings parameters = parameters_of_shape(function, function->shape);
    FOR_EACH (const char *parameter, parameters) {
        strings_add(&returns, format("return %s;", parameter));
    }
    for (size_t i = 0; i < returns.count; i++) {
        returns.items[i] = format("if (%s) %s", test, returns.items[i]);
    }
    return returns;
}

static void division_by_zero(Proposer *proposer, const Syntax *node) {
    const Syntax *divisor =
        is_operator(node, SYNTAX_BINARY, "/ %") ? without_casts(right_of(node)) : NULL;
    if (!is_variable(divisor) || is_compile_time(node) || statement_of(node)->parent == NULL ||
        !can_move(divisor, statement_of(node))) {
        return;
    }
    Strings guards = guards_for(proposer->function, format("%s == 0", sign_of(divisor)));
    FOR_EACH (const char *guard, guards) {
        about(sign_of(divisor), offer_beside(proposer, SLOT_BEFORE, statement_of(node), guard))
            ->piece = node;
    }
}

/* The function has no answer of its own for NULL, for nothing, or for the smallest number. */
static void missing_special_case(Proposer *proposer, const Syntax *node) {
    const Syntax *function = proposer->function;
    if (node->parent != function || node->children.count == 0) {
        return;
    }
    FOR_EACH (const Name *parameter, function->name->parameters) {
        const char *name = parameter->text;
        Strings guards = {0};
        if (is_integer_shape(parameter->shape)) {
            guards = guards_for(function, format("%s <= 0", name));
            strings_add_all(&guards, guards_for(function, format("%s <= 1", name)));
        } else if (parameter->shape.depth > 0 && !parameter->is_array) {
            guards = guards_for(function, format("!%s", name));
        }
        if (is_string_shape(parameter->shape) ||
            (parameter->shape.depth == 2 && !parameter->is_array)) {
            strings_add_all(&guards, guards_for(function, format("!*%s", name)));
        }
        FOR_EACH (const char *guard, guards) {
            about(name, offer_beside(proposer, SLOT_BEFORE, node, guard))->place.line =
                node_line(function);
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
        if (is_integer_shape(counter->shape) && !mentions(node, counter) &&
            is_changed_in(node->parent, counter)) {
            offer(proposer, node, "%s >= 0", counter->text);
        }
    }
}

static bool is_jump(const Syntax *node) {
    return is_kind(node, SYNTAX_JUMP);
}

/* A copy of the body before the loop makes it a do loop, and leaves its condition to other edits.
 */
static void never_starts(Proposer *proposer, const Syntax *node) {
    const Syntax *body = part_if(node, SYNTAX_WHILE, PART_BODY);
    if (body != NULL && !any_node(nodes_in(body), is_jump) && can_move(body, node)) {
        offer_beside(proposer, SLOT_BEFORE, node, node_text(body));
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
     .weight = WEIGHT_WEAK},
    {"shifted-loop", shifted_loop, "both its start and its end moved",
     .sample = {"for (i = 1; i <= n; i++) c++;", "for (i = 1 - 1; i <= n - 1; i++) c++;"}},
    {"loop-direction", loop_direction, "the loop run in the other direction",
     .sample = {"for (i = 0; i < n; i++) c++;", "for (i = n - 1; i >= 0; i--) c++;"},
     .weight = WEIGHT_WEAK},
    {"stops-early", stops_early, "a loop there that does not stop so soon",
     .sample = {"while (n) i--;", "while (i >= 0) i--;"}, .weight = WEIGHT_WEAK},
    {"never-starts", never_starts, "a first round that always runs",
     .sample = {"while (n) n /= 2;", "n /= 2; while (n) n /= 2;"}, .weight = WEIGHT_LIKELY},
    {"test-too-early", test_too_early, "this test made last",
     .sample = {"if (n) return 1; i++; return 0;", "; i++; if (n) return 1; return 0;"},
     .weight = WEIGHT_WEAK},
    {"missing-special-case", missing_special_case,
     "an early return for an empty, NULL or very small $",
     .sample = {"} int g(int k) { k++;", "} int g(int k) { if (k <= 0) return 0; { k++; }"},
     .weight = WEIGHT_WEAK},
    {0},
};
