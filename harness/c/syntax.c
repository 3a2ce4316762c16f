/* Answers questions about the syntax tree. */
#include "c/internal.h"

const Syntax *code_function(const Code *code, const char *name) {
    FOR_EACH (const Syntax *item, code->top_level) {
        if (item->kind == SYNTAX_FUNCTION && equal(item->name->text, name)) {
            return item;
        }
    }
    return NULL;
}

char *code_text(const Code *code, size_t first, size_t end) {
    Text text = {0};
    for (size_t i = first; i < end; i++) {
        if (i > first) {
            text_add_bytes(&text, " ", 1);
        }
        text_add_bytes(&text, code->tokens[i].text, code->tokens[i].size);
    }
    return text_string(&text);
}

char *as_written(const Code *code, size_t first, size_t end) {
    const Token *last = &code->tokens[end - 1];
    return outline_words(code->outline, code->tokens[first].at, last->at + last->size);
}

char *node_text(const Syntax *node) {
    return code_text(node->code, node->first, node->end);
}

const char *sign_of(const Syntax *node) {
    return node->code->tokens[node->sign].text;
}

int node_line(const Syntax *node) {
    return node->code->tokens[node->sign].line;
}

int node_column(const Syntax *node) {
    enum { TAB_WIDTH = 4 };
    const char *text = node->code->outline->text;
    int column = 0;
    for (size_t at = node->code->tokens[node->first].at; at > 0 && text[at - 1] != '\n'; at--) {
        column += text[at - 1] == '\t' ? TAB_WIDTH : 1;
    }
    return column;
}

const Syntax *part_of(const Syntax *node, Part part) {
    FOR_EACH (const Syntax *child, node->children) {
        if (child->part == part) {
            return child;
        }
    }
    return NULL;
}

const Syntax *left_of(const Syntax *node) {
    return part_of(node, PART_LEFT);
}

const Syntax *right_of(const Syntax *node) {
    return part_of(node, PART_RIGHT);
}

const Syntax *without_parentheses(const Syntax *node) {
    while (is_kind(node, SYNTAX_PARENTHESES)) {
        node = left_of(node);
    }
    return node;
}

const Syntax *with_parentheses(const Syntax *node) {
    while (is_kind(node->parent, SYNTAX_PARENTHESES)) {
        node = node->parent;
    }
    return node;
}

const Syntax *enclosing(const Syntax *node, SyntaxKind kind) {
    while (node != NULL && node->kind != kind) {
        node = node->parent;
    }
    return node;
}

const Syntax *enclosing_loop(const Syntax *node) {
    do {
        node = node->parent;
    } while (node != NULL && !is_loop(node));
    return node;
}

const Syntax *statement_of(const Syntax *node) {
    while (node->parent != NULL && (!is_statement(node) || node->part == PART_START)) {
        node = node->parent;
    }
    return node;
}

static const Syntax *neighbour(const Syntax *statement, int step) {
    const Syntax *block = statement->parent;
    if (!is_kind(block, SYNTAX_BLOCK)) {
        return NULL;
    }
    size_t at = 0;
    while (block->children.items[at] != statement) {
        at++;
    }
    at += (size_t)step; /* before the first, it wraps to past the last */
    return at < block->children.count ? block->children.items[at] : NULL;
}

const Syntax *next_statement(const Syntax *statement) {
    return neighbour(statement, 1);
}

const Syntax *previous_statement(const Syntax *statement) {
    return neighbour(statement, -1);
}

const Syntax *last_statement(const Syntax *body) {
    if (!is_kind(body, SYNTAX_BLOCK)) {
        return body;
    }
    return body->children.count > 0 ? body->children.items[body->children.count - 1] : NULL;
}

const Syntax *expression_of(const Syntax *statement) {
    return is_kind(statement, SYNTAX_EXPRESSION_STATEMENT) ? statement->children.items[0] : NULL;
}

const Syntax *start_value(const Syntax *loop) {
    const Syntax *start = part_of(loop, PART_START);
    const Syntax *value = NULL;
    if (is_kind(start, SYNTAX_DECLARATION) && start->children.count > 0) {
        value = part_of(start->children.items[0], PART_VALUE);
    } else if (is_kind(start, SYNTAX_ASSIGNMENT)) {
        value = right_of(start);
    }
    return is_expression(value) ? value : NULL;
}

const Name *root_variable(const Syntax *node) {
    while (is_kind(node, SYNTAX_SUBSCRIPT) || is_kind(node, SYNTAX_MEMBER) ||
           is_kind(node, SYNTAX_PARENTHESES) || is_kind(node, SYNTAX_POSTFIX) ||
           is_operator(node, SYNTAX_PREFIX, "* &")) {
        node = left_of(node);
    }
    return is_variable(node) ? node->name : NULL;
}

/* Adds the nodes that use the name, or all of them. */
static void collect(const Syntax *node, bool takes_all, const Name *name, Nodes *nodes) {
    if (takes_all || (node->kind == SYNTAX_NAME && node->name == name)) {
        LIST_ADD(*nodes, node);
    }
    FOR_EACH (const Syntax *child, node->children) {
        collect(child, takes_all, name, nodes);
    }
}

Nodes nodes_in(const Syntax *node) {
    Nodes nodes = {0};
    collect(node, true, NULL, &nodes);
    return nodes;
}

Nodes uses_of(const Syntax *node, const Name *name) {
    Nodes uses = {0};
    collect(node, false, name, &uses);
    return uses;
}

Names variables_at(const Syntax *node) {
    Names names = {0};
    Strings seen = {0};
    for (size_t i = node->code->names.count; i-- > 0;) {
        const Name *name = node->code->names.items[i];
        if (name->kind != NAME_VARIABLE || name->declarator->code != node->code ||
            name->declarator->end > node->first) {
            continue;
        }
        bool is_in_scope = name->scope == NULL || node_contains(name->scope, node);
        if (is_in_scope && !strings_contain(&seen, name->text)) {
            strings_add(&seen, name->text);
            LIST_ADD(names, name);
        }
    }
    return names;
}

bool is_call_to(const Syntax *node, const char *names) {
    return is_kind(node, SYNTAX_CALL) && is_operator(left_of(node), SYNTAX_NAME, names);
}

bool is_comparison(const Syntax *node) {
    return is_operator(node, SYNTAX_BINARY, "== != < <= > >=");
}

bool is_logical(const Syntax *node) {
    return is_operator(node, SYNTAX_BINARY, "&& ||");
}

bool is_loop(const Syntax *node) {
    return is_kind(node, SYNTAX_FOR) || is_kind(node, SYNTAX_WHILE) || is_kind(node, SYNTAX_DO);
}

bool is_expression(const Syntax *node) {
    return node != NULL && node->kind < SYNTAX_LIST;
}

bool is_statement(const Syntax *node) {
    return node != NULL && node->kind >= SYNTAX_DECLARATION;
}

bool node_contains(const Syntax *outer, const Syntax *inner) {
    while (inner != NULL && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

bool is_assigned(const Syntax *node) {
    node = with_parentheses(node);
    const Syntax *parent = node->parent;
    return (is_kind(parent, SYNTAX_ASSIGNMENT) && node->part == PART_LEFT) ||
           is_kind(parent, SYNTAX_POSTFIX) || is_operator(parent, SYNTAX_PREFIX, "++ -- &");
}

bool is_tested(const Syntax *node) {
    return node->part == PART_CONDITION || is_logical(node->parent) ||
           is_operator(node->parent, SYNTAX_PREFIX, "!");
}

bool is_compile_time(const Syntax *node) {
    for (; node->parent != NULL; node = node->parent) {
        if (node->part == PART_SIZE || node->parent->kind == SYNTAX_CASE ||
            node->parent->kind == SYNTAX_SIZEOF) {
            return true;
        }
    }
    return false;
}

bool must_be_constant(const Syntax *node) {
    const Syntax *declarator = enclosing(node, SYNTAX_DECLARATOR);
    bool is_static =
        declarator != NULL && (declarator->name->is_static || declarator->name->scope == NULL);
    return is_compile_time(node) || (is_static && !declarator->name->is_table);
}

bool has_directive(const Syntax *node) {
    for (size_t i = node->first + 1; i < node->end; i++) {
        if (node->code->directives[i].count > 0) {
            return true;
        }
    }
    return false;
}

bool node_value(const Syntax *node, long *value) {
    if (is_kind(node, SYNTAX_NUMBER) || is_kind(node, SYNTAX_CHARACTER)) {
        return constant_value(sign_of(node), value);
    }
    if (is_kind(node, SYNTAX_NAME) && node->name != NULL && node->name->has_value) {
        *value = node->name->value;
        return true;
    }
    return false;
}

/* Whether this use of a variable takes one element of it, or all of it, by value. */
static bool only_reads(const Syntax *use) {
    while (use->part == PART_LEFT &&
           (is_kind(use->parent, SYNTAX_SUBSCRIPT) || is_kind(use->parent, SYNTAX_MEMBER))) {
        use = use->parent;
    }
    bool is_copied = use->shape.depth == 0 || is_call_to(use->parent, "strlen strcmp printf") ||
                     (is_call_to(use->parent, "strcpy strncpy strcat memcpy") &&
                      use != part_of(use->parent, PART_ARGUMENT));
    return is_compile_time(use) || (is_copied && !is_assigned(use));
}

bool is_only_read(const Code *code, const Name *variable) {
    const Syntax *declarator = variable->declarator;
    if (variable->kind != NAME_VARIABLE || declarator->code != code || declarator->parent == NULL ||
        (variable->scope != NULL && !variable->is_static) ||
        part_of(declarator, PART_VALUE) == NULL) {
        return false;
    }
    if (variable->is_const && variable->shape.depth == 0) {
        return true;
    }
    FOR_EACH (const Syntax *item, code->top_level) {
        Nodes uses = uses_of(item, variable);
        FOR_EACH (const Syntax *use, uses) {
            bool is_safe = variable->is_const && !is_assigned(use);
            if (!is_safe && !only_reads(use)) {
                return false;
            }
        }
    }
    return true;
}
