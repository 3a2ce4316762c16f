/* Statements that do not run when their writer thinks that they do. */
#include "diagnose/hint/edit.h"

static bool has_head(const Syntax *node) {
    return is_kind(node, SYNTAX_IF) || is_kind(node, SYNTAX_FOR) || is_kind(node, SYNTAX_WHILE);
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
        Candidate *candidate = offer_at(proposer, node->parent);
        candidate->place.line = node_line(node);
        candidate->subject = node->part == PART_ELSE ? "else" : sign_of(node->parent);
        candidate->key = "";
        splice_node(candidate, node, node_text(next));
        splice_node(candidate, next, ";");
    }
}

static void early_return(Proposer *proposer, const Syntax *node) {
    if (is_early_return(node)) {
        offer_text(proposer, node, ";");
    }
}

static void missing_break(Proposer *proposer, const Syntax *node) {
    if (!is_statement(node) || node->kind == SYNTAX_CASE || always_leaves(node) ||
        !is_kind(next_statement(node), SYNTAX_CASE)) {
        return;
    }
    offer_after(proposer, node, "break;")->key = "";
}

/* Moves `count` statements that follow `owner` to the end of `body`, which lies within it. */
static Candidate *offer_taking_in(Proposer *proposer, const Syntax *owner, const Syntax *body,
                                  size_t count) {
    Candidate *candidate = offer_at(proposer, owner);
    Text moved = {0};
    const Syntax *statement = owner;
    for (size_t i = 0; i < count; i++) {
        statement = next_statement(statement);
        text_add(&moved, " %s", node_text(statement));
        splice_node(candidate, statement, ";");
    }
    splice_node(candidate, body, format("{ %s%s }", node_text(body), text_string(&moved)));
    return candidate;
}

static void missing_braces(Proposer *proposer, const Syntax *node) {
    enum { MOST_STATEMENTS = 4 };
    if (!is_statement(node) || node->kind == SYNTAX_BLOCK || !has_head(node->parent) ||
        node->end != node->parent->end || (node->part == PART_ELSE && node->kind == SYNTAX_IF)) {
        return;
    }
    const Syntax *owner = node->parent;
    while (has_head(owner->parent) && owner->end == owner->parent->end) {
        owner = owner->parent;
    }
    const Syntax *next = next_statement(owner);
    for (size_t count = 1; count <= MOST_STATEMENTS && next != NULL && can_move(next, owner);
         count++) {
        Candidate *candidate = offer_taking_in(proposer, owner, node, count);
        candidate->piece = node->parent;
        candidate->place.line = node_line(node->parent);
        candidate->subject = node->part == PART_ELSE ? "else" : sign_of(node->parent);
        bool is_indented = node_column(next) > node_column(owner);
        next = next_statement(next);
        if (is_indented && (next == NULL || node_column(next) <= node_column(owner))) {
            candidate->key = "";
        }
    }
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

/* The text of an open `if` with its last body in braces, so that an else can follow it. */
static char *ready_for_else(const Syntax *choice) {
    const Syntax *body = part_of(last_branch(choice), PART_BODY);
    return text_with(choice, body, format("{ %s }", node_text(body)));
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
        joined = format("%s else %s", ready_for_else(first), joined);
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
    const Syntax *inner = is_kind(node, SYNTAX_IF) ? part_of(node, PART_BODY) : NULL;
    const Syntax *otherwise = is_kind(inner, SYNTAX_IF) ? part_of(inner, PART_ELSE) : NULL;
    if (otherwise != NULL && part_of(node, PART_ELSE) == NULL) {
        const char *then = code_text(node->code, inner->first, otherwise->first - 1);
        const char *text =
            text_with(node, inner, format("{ %s } else %s", then, node_text(otherwise)));
        offer_text(proposer, node, text)->place.line =
            node->code->tokens[otherwise->first - 1].line;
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
    if (loop == NULL || !ends_round(node, loop)) {
        return;
    }
    const Syntax *body = part_of(loop, PART_BODY);
    if (!always_leaves(body)) {
        return;
    }
    if (next_statement(loop) != NULL || enclosing_loop(loop) != NULL) {
        offer_text(proposer, node, ";")->key = "";
    }
    for (; loop != NULL && can_move(node, loop); loop = enclosing_loop(loop)) {
        const char *without = text_with(loop, node, ";");
        splice_node(offer_at(proposer, node), loop, format("{ %s %s }", without, node_text(node)));
    }
}

static void missing_return(Proposer *proposer, const Syntax *node) {
    const Syntax *function = proposer->function;
    const Syntax *body = part_of(function, PART_BODY);
    if (!is_kind(last_statement(body), SYNTAX_MARK)) {
        return;
    }
    const Syntax *value = expression_of(node);
    if (value != NULL && is_same_shape(value->shape, function->shape) &&
        value->kind != SYNTAX_ASSIGNMENT && value->kind != SYNTAX_POSTFIX) {
        Candidate *candidate = offer_text(proposer, node, format("return %s", node_text(node)));
        candidate->subject = function->name->text;
        candidate->key = "";
    }
    if (node != last_statement(body)) {
        return;
    }
    Strings returns = plain_returns(function);
    Names variables = variables_at(node);
    for (size_t i = 0; i < variables.count; i++) {
        Shape shape = variables.items[i]->shape;
        if (is_same_shape(shape, function->shape) ||
            (is_number_shape(shape) && is_number_shape(function->shape))) {
            strings_add(&returns, format("return %s;", variables.items[i]->text));
        }
    }
    Nodes nodes = nodes_in(body);
    for (size_t i = 0; i < nodes.count; i++) {
        if (is_kind(nodes.items[i], SYNTAX_RETURN) && can_move(nodes.items[i], node)) {
            strings_add(&returns, node_text(nodes.items[i]));
        }
    }
    for (int character = ' '; function->shape.base == BASE_CHAR && character <= 'Z'; character++) {
        if (is_integer_shape(function->shape)) {
            strings_add(&returns, format("return %d;", character));
        }
    }
    for (size_t i = 0; i < returns.count; i++) {
        offer_text(proposer, node, returns.items[i])->subject = function->name->text;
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
     .sample = {"if (n) i++; n--;", "if (n) { i++; n--; } ;"}},
    {"missing-else", missing_else, "an else there",
     "This also runs when the if before it has just been taken, and can undo what that did.",
     .sample = {"if (n) n = 0; if (!n) n = 1;", "if (n) { n = 0; } else if (!n) n = 1; ;"}},
    {"dangling-else", dangling_else, "braces around the inner if",
     "An else belongs to the nearest if, however the lines are indented.",
     .sample = {"if (n) if (i) n++; else n--;", "if (n) { if (i) n++; } else n--;"}},
    {"return-in-loop", return_in_loop, "that return out of the loop",
     "return ends the whole function, so the loop stops here even if it has rounds left.",
     .sample = {"while (i--) { n++; return n; }", "{ while (i--) { n++; ; } return n; }"}},
    {"missing-return", missing_return, "a return there",
     "$ can reach its end without returning a value.",
     .sample = {"twice(n); { extern void tttgrade_fell_off(const char *); }",
                "return twice(n); { extern void tttgrade_fell_off(const char *); }"}},
    {0},
};
