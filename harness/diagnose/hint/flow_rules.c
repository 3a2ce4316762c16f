/* Statements that do not run when their writer thinks that they do. */
#include "diagnose/hint/internal.h"

static bool has_head(const Syntax *node) {
    return is_kind(node, SYNTAX_IF) || is_kind(node, SYNTAX_FOR) || is_kind(node, SYNTAX_WHILE);
}

/* The keyword that controls a body. */
static const char *keyword_of(const Syntax *body) {
    return body->part == PART_ELSE ? "else" : sign_of(body->parent);
}

static void stray_semicolon(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_EMPTY) || !has_head(node->parent)) {
        return;
    }
    const Syntax *owner = node->parent;
    while (owner->part == PART_ELSE || (owner->part == PART_BODY && has_head(owner->parent))) {
        owner = owner->parent;
    }
    const Syntax *next = next_statement(owner);
    if (next != NULL && can_move(next, owner)) {
        Candidate *candidate = about(keyword_of(node), offer_text(proposer, node, node_text(next)));
        splice_node(candidate, next, ";");
        candidate->piece = node->parent;
        candidate->key = "";
    }
}

static void early_return(Proposer *proposer, const Syntax *node) {
    if (is_early_return(node)) {
        offer(proposer, node, ";");
    }
}

static void missing_break(Proposer *proposer, const Syntax *node) {
    if (is_statement(node) && node->kind != SYNTAX_CASE && !always_leaves(node) &&
        is_kind(next_statement(node), SYNTAX_CASE)) {
        offer_beside(proposer, SLOT_AFTER, node, "break;")->key = "";
    }
}

static void missing_braces(Proposer *proposer, const Syntax *node) {
    if (!is_statement(node) || node->kind == SYNTAX_BLOCK || !has_head(node->parent) ||
        node->end != node->parent->end || (node->part == PART_ELSE && node->kind == SYNTAX_IF)) {
        return;
    }
    const Syntax *owner = node->parent;
    while (has_head(owner->parent) && owner->end == owner->parent->end) {
        owner = owner->parent;
    }
    Nodes taken_in = {0};
    for (const Syntax *next = next_statement(owner);
         next != NULL && can_move(next, owner) && node_column(next) > node_column(owner);
         next = next_statement(next)) {
        LIST_ADD(taken_in, next);
    }
    if (taken_in.count == 0) {
        return; /* it is indented as it runs */
    }
    Candidate *candidate = about(keyword_of(node), offer_at(proposer, node->parent));
    FOR_EACH (const Syntax *moved, taken_in) {
        splice_node(candidate, moved, ";");
    }
    size_t end = taken_in.items[taken_in.count - 1]->end;
    splice_beside(candidate, SLOT_AFTER, node, code_text(node->code, owner->end, end));
    candidate->key = "";
}

static const Syntax *last_branch(const Syntax *choice) {
    while (is_kind(part_of(choice, PART_ELSE), SYNTAX_IF)) {
        choice = part_of(choice, PART_ELSE);
    }
    return choice;
}

static bool is_open_if(const Syntax *node) {
    return is_kind(node, SYNTAX_IF) && part_of(last_branch(node), PART_ELSE) == NULL;
}

/* Joins this statement to the `if` before it, and then to the whole run of them. */
static void missing_else(Proposer *proposer, const Syntax *node) {
    if (!is_statement(node) || !can_move(node, node)) {
        return;
    }
    const char *joined = node_text(node);
    for (const Syntax *first = previous_statement(node);
         is_open_if(first) && !always_leaves(part_of(first, PART_BODY));
         first = previous_statement(first)) {
        const Syntax *body = part_of(last_branch(first), PART_BODY);
        const char *braced = format("{ %s }", node_text(body)); /* so that an else can follow */
        joined = format("%s else %s", text_with(first, body, braced), joined);
        bool is_whole_run = !is_open_if(previous_statement(first));
        if (first != previous_statement(node) && !is_whole_run) {
            continue;
        }
        Candidate *candidate = offer_at(proposer, node);
        splice_node(candidate, first, joined);
        for (const Syntax *moved = node; moved != first; moved = previous_statement(moved)) {
            splice_node(candidate, moved, ";");
        }
    }
}

static void dangling_else(Proposer *proposer, const Syntax *node) {
    const Syntax *inner = part_if(node, SYNTAX_IF, PART_BODY);
    const Syntax *otherwise = part_if(inner, SYNTAX_IF, PART_ELSE);
    if (otherwise != NULL && part_of(node, PART_ELSE) == NULL) {
        size_t keyword = otherwise->first - 1;
        const char *then = code_text(node->code, inner->first, keyword);
        const char *body = format("{ %s } else %s", then, node_text(otherwise));
        offer_text(proposer, node, text_with(node, inner, body))->place.line =
            node->code->tokens[keyword].line;
    }
}

/* Whether the statement is the last that a round of the loop can run. */
static bool ends_round(const Syntax *statement, const Syntax *loop) {
    for (; statement->parent != loop; statement = statement->parent) {
        if (next_statement(statement) != NULL) {
            return false;
        }
    }
    return true;
}

static void return_in_loop(Proposer *proposer, const Syntax *node) {
    const Syntax *loop = is_kind(node, SYNTAX_RETURN) ? enclosing_loop(node) : NULL;
    if (loop == NULL || !ends_round(node, loop) || !always_leaves(part_of(loop, PART_BODY))) {
        return;
    }
    if (next_statement(loop) != NULL || enclosing_loop(loop) != NULL) {
        offer(proposer, node, ";")->key = "";
    }
    for (; loop != NULL && can_move(node, loop); loop = enclosing_loop(loop)) {
        offer_move(proposer, node, SLOT_AFTER, loop);
    }
}

static void missing_return(Proposer *proposer, const Syntax *node) {
    const Syntax *function = proposer->function;
    const char *name = function->name->text;
    const Syntax *body = part_of(function, PART_BODY);
    if (!is_kind(last_statement(body), SYNTAX_MARK)) {
        return;
    }
    const Syntax *value = expression_of(node);
    if (value != NULL && is_same_shape(value->shape, function->shape) &&
        value->kind != SYNTAX_ASSIGNMENT && value->kind != SYNTAX_POSTFIX) {
        about(name, offer(proposer, node, "return %s", node_text(node)))->key = "";
    }
    if (node != last_statement(body)) {
        return;
    }
    Strings returns = {0};
    if (function->shape.depth > 0) {
        returns = strings_of("return 0;");
    } else if (is_number_shape(function->shape)) {
        returns = strings_split("return 0;,return 1;,return -1;", ",");
    }
    Names variables = variables_at(node);
    FOR_EACH (const Name *variable, variables) {
        if (are_alike(variable->shape, function->shape)) {
            strings_add(&returns, format("return %s;", variable->text));
        }
    }
    Nodes others = nodes_of_kind(body, SYNTAX_RETURN);
    FOR_EACH (const Syntax *other, others) {
        if (can_move(other, node)) {
            strings_add(&returns, node_text(other));
        }
    }
    for (int code = ' '; is_character_shape(function->shape) && code <= 'Z'; code++) {
        strings_add(&returns, format("return %d;", code));
    }
    FOR_EACH (const char *statement, returns) {
        about(name, offer_text(proposer, node, statement));
    }
}

const Edit FLOW_RULES[] = {
    {"stray-semicolon", stray_semicolon, "that semicolon taken out",
     "A semicolon right after the $ is an empty statement, and is all that the $ controls. What "
     "follows the semicolon is no part of the $.",
     .sample = {"if (n); i++;", "if (n) i++; ;"}},
    {"early-return", early_return, "that return taken out",
     "return ends the function at once, so the code below it never runs.",
     .sample = {"return 0; n++;", "; n++;"}},
    {"missing-break", missing_break, "a break after it",
     "Without a break, a switch runs on into the next case.",
     .sample = {"switch (n) { case 1: i++; case 2: i--; }",
                "switch (n) { case 1: i++; break; case 2: i--; }"}},
    {"missing-braces", missing_braces, "braces there",
     "Without braces, the $ controls only the one statement after it, however the lines are "
     "indented.",
     .sample = {"if (n) i++; n--;", "if (n) i++; n--; ;"}},
    {"missing-else", missing_else, "an else there",
     "This also runs when the if before it has just been taken, and can undo what that did.",
     .sample = {"if (n) n = 0; if (!n) n = 1;", "if (n) { n = 0; } else if (!n) n = 1; ;"}},
    {"dangling-else", dangling_else, "braces around the inner if",
     "An else belongs to the nearest if, however the lines are indented.",
     .sample = {"if (n) if (i) n++; else n--;", "if (n) { if (i) n++; } else n--;"}},
    {"return-in-loop", return_in_loop, "that return out of the loop",
     "return ends the whole function, so the loop stops here even if it has rounds left.",
     .sample = {"while (i--) { n++; return n; }", "while (i--) { n++; ; } return n;"}},
    {"missing-return", missing_return, "a return there",
     "$ can reach its end without returning a value.",
     .sample = {"twice(n); { extern void tttgrade_fell_off(const char *); }",
                "return twice(n); { extern void tttgrade_fell_off(const char *); }"}},
    {0},
};
