/* The tools that edits are written with: ways to offer a candidate, and questions about the code
 * that several edits ask. */
#include "diagnose/hint/internal.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Candidate *offer_at(Proposer *proposer, const Syntax *piece) {
    Candidate *candidate = allocate(sizeof *candidate);
    *candidate = (Candidate){proposer->edit, .weight = proposer->edit->weight,
                             .only_for = proposer->edit->only_for, .piece = piece,
                             .place = {piece->code->file, node_line(piece)}};
    LIST_ADD(proposer->offered, candidate);
    return candidate;
}

void splice_range(Candidate *candidate, size_t first, size_t end, const char *text) {
    LIST_ADD(candidate->splices, (Splice){first, end, .text = text});
}

void splice_node(Candidate *candidate, const Syntax *node, const char *text) {
    splice_range(candidate, node->first, node->end, text);
}

void splice_exchange(Candidate *candidate, const Syntax *a, const Syntax *b) {
    splice_node(candidate, a, node_text(b));
    splice_node(candidate, b, node_text(a));
}

Candidate *offer(Proposer *proposer, const Syntax *node, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    size_t size = (size_t)vsnprintf(NULL, 0, form, arguments) + 1;
    va_end(arguments);
    char *text = allocate(size);
    va_start(arguments, form);
    vsnprintf(text, size, form, arguments);
    va_end(arguments);
    return offer_text(proposer, node, text);
}

Candidate *offer_range(Proposer *proposer, const Syntax *piece, size_t first, size_t end,
                       const char *text) {
    Candidate *candidate = offer_at(proposer, piece);
    splice_range(candidate, first, end, text);
    return candidate;
}

Candidate *offer_text(Proposer *proposer, const Syntax *node, const char *text) {
    return offer_range(proposer, node, node->first, node->end, text);
}

Candidate *offer_sign(Proposer *proposer, const Syntax *node, const char *sign) {
    return offer_range(proposer, node, node->sign, node->sign + 1, sign);
}

/* Whether the node is a case label, and another in its switch has that value already. */
static bool repeats_a_label(const Syntax *node, const char *constant) {
    long wanted;
    if (!is_kind(node->parent, SYNTAX_CASE) || !constant_value(constant, &wanted)) {
        return false;
    }
    FOR_EACH (const Syntax *label, node->parent->parent->children) {
        long value;
        if (node_value(part_if(label, SYNTAX_CASE, PART_VALUE), &value) && value == wanted) {
            return true;
        }
    }
    return false;
}

Candidate *offer_constant(Proposer *proposer, const Syntax *node, const char *constant) {
    Candidate *candidate = offer_text(proposer, node, constant);
    candidate->splices.items[0].is_constant = true;
    candidate->needs_company = repeats_a_label(node, constant);
    return candidate;
}

void splice_beside(Candidate *candidate, Slot slot, const Syntax *statement, const char *text) {
    size_t at = slot == SLOT_BEFORE ? statement->first : statement->end;
    LIST_ADD(candidate->splices, (Splice){at, at, text, .site = statement, .slot = slot});
}

Candidate *offer_beside(Proposer *proposer, Slot slot, const Syntax *statement, const char *text) {
    Candidate *candidate = offer_at(proposer, statement);
    splice_beside(candidate, slot, statement, text);
    return candidate;
}

Candidate *offer_move(Proposer *proposer, const Syntax *statement, Slot slot,
                      const Syntax *beside) {
    Candidate *candidate = offer_text(proposer, statement, ";");
    splice_beside(candidate, slot, beside, node_text(statement));
    return candidate;
}

Candidate *about(const char *subject, Candidate *candidate) {
    candidate->subject = subject;
    return candidate;
}

Candidate *point_at(const Syntax *piece, Candidate *candidate) {
    candidate->piece = piece;
    candidate->place.line = node_line(piece);
    return candidate;
}

const Syntax *part_if(const Syntax *node, SyntaxKind kind, Part part) {
    return is_kind(node, kind) ? part_of(node, part) : NULL;
}

const Syntax *without_casts(const Syntax *node) {
    while (is_kind(node, SYNTAX_CAST) || is_kind(node, SYNTAX_PARENTHESES)) {
        node = left_of(node);
    }
    return node;
}

bool is_store(const Syntax *node) {
    return is_operator(node, SYNTAX_ASSIGNMENT, "=");
}

bool is_element(const Syntax *node) {
    return is_kind(node, SYNTAX_SUBSCRIPT) || is_operator(node, SYNTAX_PREFIX, "*");
}

bool is_local(const Syntax *node) {
    return is_kind(node, SYNTAX_DECLARATOR) && node->name->kind == NAME_VARIABLE &&
           node->name->scope != NULL;
}

const Syntax *argument_of(const Syntax *call, size_t position) {
    return position < call->children.count ? call->children.items[position] : NULL;
}

const Syntax *whole_arithmetic(const Syntax *node) {
    while (is_kind(node->parent, SYNTAX_PARENTHESES) ||
           is_operator(node->parent, SYNTAX_BINARY, "+ - * /")) {
        node = node->parent;
    }
    return node;
}

Nodes nodes_of_kind(const Syntax *node, SyntaxKind kind) {
    Nodes all = nodes_in(node);
    Nodes found = {0};
    FOR_EACH (const Syntax *inner, all) {
        if (inner->kind == kind) {
            LIST_ADD(found, inner);
        }
    }
    return found;
}

bool any_node(Nodes nodes, bool (*test)(const Syntax *node)) {
    FOR_EACH (const Syntax *node, nodes) {
        if (test(node)) {
            return true;
        }
    }
    return false;
}

bool mentions(const Syntax *node, const Name *name) {
    return uses_of(node, name).count > 0;
}

Names members_of(const Code *code, Shape structure) {
    Names members = {0};
    FOR_EACH (const Name *name, code->names) {
        if (structure.base == BASE_STRUCT && name->kind == NAME_MEMBER &&
            equal(name->holder, structure.tag)) {
            LIST_ADD(members, name);
        }
    }
    return members;
}

bool are_alike(Shape a, Shape b) {
    return is_same_shape(a, b) || (is_number_shape(a) && is_number_shape(b));
}

Shape element_shape(Shape array) {
    array.depth--;
    return array;
}

bool is_character_shape(Shape shape) {
    return shape.base == BASE_CHAR && shape.depth == 0;
}

char *bracketed(const Syntax *node) {
    if (is_kind(node, SYNTAX_BINARY) || is_kind(node, SYNTAX_ASSIGNMENT) ||
        is_kind(node, SYNTAX_CONDITIONAL)) {
        return format("(%s)", node_text(node));
    }
    return node_text(node);
}

char *text_with(const Syntax *outer, const Syntax *inner, const char *replacement) {
    return format("%s %s %s", code_text(outer->code, outer->first, inner->first), replacement,
                  code_text(outer->code, inner->end, outer->end));
}

Shape expected_shape(const Syntax *node) {
    node = with_parentheses(node);
    const Syntax *parent = node->parent;
    if (is_comparison(parent) || is_kind(parent, SYNTAX_ASSIGNMENT)) {
        return node->part == PART_LEFT ? right_of(parent)->shape : left_of(parent)->shape;
    }
    const Name *callee = node->part == PART_ARGUMENT ? parent->name : NULL;
    for (size_t i = 0; callee != NULL && i < callee->parameters.count; i++) {
        if (argument_of(parent, i + 1) == node) {
            return callee->parameters.items[i]->shape;
        }
    }
    if (node->part == PART_INDEX || node->part == PART_SIZE) {
        return (Shape){BASE_INT, .depth = 0};
    }
    if (is_kind(parent, SYNTAX_CONDITIONAL) && node->part != PART_CONDITION) {
        return expected_shape(parent);
    }
    if (is_kind(parent, SYNTAX_LIST)) {
        Shape shape = element_shape(expected_shape(parent));
        return shape.depth >= 0 ? shape : (Shape){0};
    }
    if (is_kind(parent, SYNTAX_CASE) && enclosing(parent, SYNTAX_SWITCH) != NULL) {
        return part_of(enclosing(parent, SYNTAX_SWITCH), PART_VALUE)->shape;
    }
    if (is_kind(parent, SYNTAX_RETURN)) {
        return enclosing(parent, SYNTAX_FUNCTION)->shape;
    }
    if (is_kind(parent, SYNTAX_DECLARATOR) || is_kind(parent, SYNTAX_CAST)) {
        return parent->shape;
    }
    return (Shape){0};
}

bool is_modifiable(const Syntax *node) {
    node = without_parentheses(node);
    const Name *root = root_variable(node);
    if (root == NULL || is_kind(node, SYNTAX_POSTFIX) || is_operator(node, SYNTAX_PREFIX, "&")) {
        return false;
    }
    if (is_variable(node) && root->shape.depth > 0) {
        return !root->is_array || root->is_parameter;
    }
    return !root->is_const && !(is_kind(node, SYNTAX_SUBSCRIPT) && node->shape.depth > 0);
}

bool is_in_place_of_value(const Syntax *node) {
    bool is_callee = is_kind(node->parent, SYNTAX_CALL) && node->part == PART_LEFT;
    return is_expression(node) && !is_callee && !is_assigned(node) && !must_be_constant(node) &&
           !is_kind(node->parent, SYNTAX_EXPRESSION_STATEMENT) && node->part != PART_STEP &&
           node->part != PART_START;
}

static Nodes operands_of(const Syntax *node, const char *sign) {
    Nodes operands = {0};
    if (is_operator(node, SYNTAX_BINARY, sign)) {
        operands = operands_of(left_of(node), sign);
        node = right_of(node);
    }
    LIST_ADD(operands, node);
    return operands;
}

Nodes chain_operands(const Syntax *node) {
    bool is_whole =
        is_kind(node, SYNTAX_BINARY) && !is_operator(node->parent, SYNTAX_BINARY, sign_of(node));
    return is_whole ? operands_of(node, sign_of(node)) : (Nodes){0};
}

static bool is_visible(const Name *variable, const Syntax *place) {
    if (variable->scope == NULL || variable->is_parameter) {
        return true;
    }
    return node_contains(variable->scope, place) && variable->scope != place &&
           variable->declarator->end <= place->end;
}

bool can_move(const Syntax *node, const Syntax *destination) {
    if (node->kind == SYNTAX_DECLARATION || node->kind == SYNTAX_MARK ||
        node->kind == SYNTAX_CASE) {
        return false;
    }
    Nodes nodes = nodes_in(node);
    FOR_EACH (const Syntax *inner, nodes) {
        bool jumps_out = is_kind(inner, SYNTAX_JUMP) && !node_contains(node, enclosing_loop(inner));
        if (is_kind(inner, SYNTAX_LABEL) || (jumps_out && enclosing_loop(destination) == NULL)) {
            return false;
        }
        if (is_variable(inner) && !node_contains(node, inner->name->declarator) &&
            !is_visible(inner->name, destination)) {
            return false;
        }
    }
    return true;
}

bool always_leaves(const Syntax *statement) {
    if (is_kind(statement, SYNTAX_BLOCK)) {
        return always_leaves(last_statement(statement));
    }
    if (is_kind(statement, SYNTAX_IF)) {
        return always_leaves(part_of(statement, PART_BODY)) &&
               always_leaves(part_of(statement, PART_ELSE));
    }
    return is_kind(statement, SYNTAX_RETURN) || is_kind(statement, SYNTAX_JUMP);
}

bool is_early_return(const Syntax *statement) {
    const Syntax *next = is_kind(statement, SYNTAX_RETURN) ? next_statement(statement) : NULL;
    return next != NULL && !is_operator(next, SYNTAX_JUMP, "break") && next->kind != SYNTAX_CASE &&
           next->kind != SYNTAX_LABEL && next->kind != SYNTAX_MARK && next->kind != SYNTAX_EMPTY;
}

static bool have_same_signature(const Name *a, const Name *b) {
    if (a->parameters.count != b->parameters.count || !is_same_shape(a->shape, b->shape)) {
        return false;
    }
    for (size_t i = 0; i < a->parameters.count; i++) {
        if (!is_same_shape(a->parameters.items[i]->shape, b->parameters.items[i]->shape)) {
            return false;
        }
    }
    return true;
}

static bool is_in_header(const Code *code, const Name *function) {
    FOR_EACH (const Name *name, code->names) {
        if (name->place.file != code->file && equal(name->text, function->text)) {
            return true;
        }
    }
    return false;
}

Names functions_like(const Syntax *call) {
    Names like = {0};
    const Syntax *caller = enclosing(call, SYNTAX_FUNCTION);
    if (call->name == NULL || call->name->kind != NAME_FUNCTION || caller == NULL) {
        return like;
    }
    Strings seen = {0};
    strings_add(&seen, call->name->text);
    strings_add(&seen, caller->name->text);
    FOR_EACH (const Name *other, call->code->names) {
        if (other == caller->name) { /* what follows has not been declared yet */
            break;
        }
        /* A graded function in place of a helper would only go round the helper's mistake. */
        if (other->kind == NAME_FUNCTION && !strings_contain(&seen, other->text) &&
            have_same_signature(other, call->name) &&
            is_in_header(call->code, other) == is_in_header(call->code, call->name)) {
            strings_add(&seen, other->text);
            LIST_ADD(like, other);
        }
    }
    return like;
}

const char *quoted_characters(Proposer *proposer) {
    enum { MOST_CHARACTERS = 24 };
    if (proposer->characters != NULL) {
        return proposer->characters;
    }
    char *found = allocate(MOST_CHARACTERS + 1);
    size_t count = 0;
    const Outline *outline = proposer->function->code->outline;
    for (size_t at = 0; at + 2 < outline->size && count < MOST_CHARACTERS; at++) {
        const char *text = outline->text + at;
        if (text[0] == '\'' && text[2] == '\'' && isprint((unsigned char)text[1]) &&
            strchr(found, text[1]) == NULL) {
            found[count] = text[1];
            count++;
        }
    }
    proposer->characters = found;
    return found;
}

Nodes branches_that_set(const Name *variable) {
    Nodes stores = {0};
    Nodes uses = uses_of(variable->scope, variable);
    FOR_EACH (const Syntax *use, uses) {
        const Syntax *statement = statement_of(use);
        if (!is_assigned(use)) {
            continue;
        }
        if (expression_of(statement) != use->parent || !is_store(use->parent) ||
            (enclosing(statement, SYNTAX_IF) == NULL &&
             enclosing(statement, SYNTAX_SWITCH) == NULL)) {
            return (Nodes){0};
        }
        LIST_ADD(stores, statement);
    }
    return part_of(variable->declarator, PART_VALUE) == NULL ? stores : (Nodes){0};
}
