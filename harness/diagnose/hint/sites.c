#include "diagnose/hint/sites.h"

static const Syntax *smallest_around(Syntax *const *nodes, size_t count, const Splice *change) {
    for (size_t i = 0; i < count; i++) {
        if (nodes[i]->first <= change->first && change->end <= nodes[i]->end) {
            const Syntax *inner =
                smallest_around(nodes[i]->children.items, nodes[i]->children.count, change);
            return inner != NULL ? inner : nodes[i];
        }
    }
    return NULL;
}

const Name *table_around(const Syntax *node) {
    const Syntax *declarator = enclosing(node, SYNTAX_DECLARATOR);
    return declarator != NULL && declarator->name->is_table ? declarator->name : NULL;
}

static bool has_label(const Syntax *node) {
    for (size_t i = 0; i < node->children.count; i++) {
        if (is_statement(node->children.items[i]) && has_label(node->children.items[i])) {
            return true;
        }
    }
    return node->kind == SYNTAX_LABEL;
}

static SiteKind kind_of(const Syntax *node) {
    if (node->parent == NULL || must_be_constant(node)) {
        return SITE_NONE;
    }
    if (is_statement(node)) {
        bool is_fixed = node->kind == SYNTAX_DECLARATION || node->kind == SYNTAX_CASE ||
                        node->parent->kind == SYNTAX_SWITCH;
        return is_fixed ? SITE_NONE : SITE_STATEMENT;
    }
    if (node->parent->kind == SYNTAX_DECLARATOR && node->parent->name->is_table) {
        return SITE_TABLE;
    }
    if (!is_expression(node) || node->kind == SYNTAX_STRING) {
        return SITE_NONE;
    }
    if (node->part == PART_START || node->part == PART_STEP) {
        return SITE_DISCARDED;
    }
    if (is_tested(node)) {
        return SITE_TRUTH;
    }
    bool is_converted = node->part == PART_INDEX || node->parent->kind == SYNTAX_DECLARATOR ||
                        node->parent->kind == SYNTAX_LIST ||
                        (node->part == PART_ARGUMENT && is_integer_shape(expected_shape(node)));
    if (is_converted || is_comparison(node) || is_logical(node)) {
        return SITE_VALUE;
    }
    return SITE_NONE;
}

SiteKind site_kind(const Syntax *site) {
    SiteKind kind = kind_of(site);
    return kind == SITE_NONE ? SITE_VALUE : kind; /* a constant */
}

const Syntax *site_for(const Code *code, const Splice *change) {
    const Syntax *node = smallest_around(code->top_level.items, code->top_level.count, change);
    if (node != NULL && change->is_constant && !must_be_constant(node)) {
        return node;
    }
    while (node != NULL && kind_of(node) == SITE_NONE) {
        node = node->parent;
    }
    if (node == NULL || has_label(node) || has_directive(node)) {
        return NULL;
    }
    return node;
}
