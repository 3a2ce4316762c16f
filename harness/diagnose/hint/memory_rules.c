/* Arrays, strings, pointers and the heap. */
#include "diagnose/hint/edit.h"

#include <string.h>

static Candidate *about(Candidate *candidate, const char *subject) {
    candidate->subject = subject;
    return candidate;
}

static bool is_pointer(const Name *variable) {
    return variable->shape.depth > 0 && (!variable->is_array || variable->is_parameter);
}

static const Syntax *without_casts(const Syntax *node) {
    while (is_kind(node, SYNTAX_CAST) || is_kind(node, SYNTAX_PARENTHESES)) {
        node = left_of(node);
    }
    return node;
}

/* The assignment or declarator that stores the value of this call, or NULL. */
static const Syntax *receiver_of(const Syntax *call) {
    while (is_kind(call->parent, SYNTAX_CAST) || is_kind(call->parent, SYNTAX_PARENTHESES)) {
        call = call->parent;
    }
    bool is_stored = is_kind(call->parent, SYNTAX_DECLARATOR) ||
                     is_operator(call->parent, SYNTAX_ASSIGNMENT, "=");
    return is_stored ? call->parent : NULL;
}

static const char *receiver_text(const Syntax *receiver) {
    if (is_kind(receiver, SYNTAX_DECLARATOR)) {
        return receiver->name->text;
    }
    return node_text(left_of(receiver));
}

static void sizeof_pointer(Proposer *proposer, const Syntax *node) {
    const Syntax *operand =
        is_kind(node, SYNTAX_SIZEOF) ? without_parentheses(left_of(node)) : NULL;
    if (!is_variable(operand) || !is_pointer(operand->name)) {
        return;
    }
    const char *name = operand->name->text;
    Strings sizes = {0};
    strings_add(&sizes, format("sizeof *%s", name));
    if (is_string_shape(operand->shape)) {
        strings_add(&sizes, format("__builtin_strlen(%s)", name));
        strings_add(&sizes, format("(__builtin_strlen(%s) + 1)", name));
    }
    const Syntax *written = part_of(operand->name->declarator, PART_SIZE);
    if (written != NULL) {
        strings_add(&sizes, format("(%s * sizeof *%s)", bracketed(written), name));
        strings_add(&sizes, format("((%s - 1) * sizeof *%s)", bracketed(written), name));
    }
    Names variables = variables_at(node);
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->is_parameter && is_integer_shape(variables.items[i]->shape)) {
            strings_add(&sizes, format("(%s * sizeof *%s)", variables.items[i]->text, name));
        }
    }
    for (size_t i = 0; i < sizes.count; i++) {
        about(offer_text(proposer, node, sizes.items[i]), name)->key = sizes.items[i];
    }
}

static void sizeof_array(Proposer *proposer, const Syntax *node) {
    const Syntax *operand =
        is_kind(node, SYNTAX_SIZEOF) ? without_parentheses(left_of(node)) : NULL;
    if (!is_variable(operand) || !operand->name->is_array || operand->name->is_parameter) {
        return;
    }
    const char *name = operand->name->text;
    about(offer_text(proposer, node, format("(sizeof %s / sizeof *%s)", name, name)), name);
    if (is_string_shape(operand->shape)) {
        about(offer_text(proposer, node, format("__builtin_strlen(%s)", name)), name);
    }
}

static void allocation_unit(Proposer *proposer, const Syntax *node) {
    const Syntax *receiver = is_call_to(node, "malloc calloc realloc") ? receiver_of(node) : NULL;
    if (receiver == NULL || node->children.count < 2 || receiver->shape.depth == 0) {
        return;
    }
    const char *element = format("sizeof *(%s)", receiver_text(receiver));
    Nodes nodes = nodes_in(node);
    bool has_sizeof = false;
    for (size_t i = 0; i < nodes.count; i++) {
        if (is_kind(nodes.items[i], SYNTAX_SIZEOF)) {
            offer_text(proposer, nodes.items[i], element)->piece = node;
            has_sizeof = true;
        }
    }
    const Syntax *size = node->children.items[node->children.count - 1];
    if (!has_sizeof) {
        offer_text(proposer, size, format("%s * %s", bracketed(size), element))->piece = node;
    }
}

static bool is_text_size(const Syntax *size) {
    const Syntax *parent = size->parent;
    if (size->part == PART_SIZE) {
        return is_string_shape(parent->shape) && !parent->name->is_parameter;
    }
    if (!is_call_to(parent, "malloc calloc realloc") || size->part != PART_ARGUMENT ||
        !is_integer_shape(size->shape)) {
        return false;
    }
    const Syntax *receiver = receiver_of(parent);
    return receiver == NULL || is_string_shape(receiver->shape);
}

static void no_room_for_terminator(Proposer *proposer, const Syntax *node) {
    if (is_expression(node) && is_text_size(node)) {
        offer_text(proposer, node, format("%s + 1", bracketed(node)))->piece = node->parent;
    }
}

static void too_small(Proposer *proposer, const Syntax *node) {
    bool is_allocated = is_call_to(node->parent, "malloc calloc realloc") &&
                        is_integer_shape(node->shape) &&
                        node == node->parent->children.items[node->parent->children.count - 1];
    if (node->part == PART_SIZE || is_allocated) {
        offer_text(proposer, node, format("%s * 2 + 64", bracketed(node)))->piece = node->parent;
    }
}

/* The statement that stores into a string is followed, or its loop is, by one that ends it. */
static void missing_terminator(Proposer *proposer, const Syntax *node) {
    const Syntax *target = NULL;
    Strings ends = {0};
    if (is_kind(node, SYNTAX_SUBSCRIPT) && is_assigned(node) &&
        is_string_shape(left_of(node)->shape)) {
        target = left_of(node);
    } else if (is_call_to(node, "strncpy memcpy memset") && node->children.count == 4 &&
               is_string_shape(node->children.items[1]->shape)) {
        target = node->children.items[1];
        strings_add(&ends, node_text(node->children.items[3]));
    } else if (is_operator(node, SYNTAX_PREFIX, "*") && is_assigned(node) &&
               is_string_shape(left_of(node)->shape) && root_variable(node) != NULL) {
        target = uses_of(node, root_variable(node)).items[0];
        strings_add(&ends, "0");
    }
    const Name *root = root_variable(target);
    if (root == NULL || root->is_const || enclosing(node, SYNTAX_FUNCTION) == NULL) {
        return;
    }
    const Syntax *statement = statement_of(node);
    while (statement->parent->parent != NULL && statement->parent != root->scope &&
           can_move(target, statement->parent) &&
           (enclosing_loop(statement) != NULL || statement->part != PART_ITEM)) {
        statement = statement->parent;
    }
    const Syntax *next = next_statement(statement);
    if (is_kind(node, SYNTAX_SUBSCRIPT) && statement == statement_of(node) && expression_of(next) &&
        is_kind(expression_of(next), SYNTAX_ASSIGNMENT) &&
        root_variable(left_of(expression_of(next))) == root) {
        return; /* only the last of a run of stores */
    }
    const Syntax *size = part_of(root->declarator, PART_SIZE);
    if (size != NULL) {
        strings_add(&ends, format("%s - 1", bracketed(size)));
    }
    const Syntax *condition = is_loop(statement) ? part_of(statement, PART_CONDITION) : NULL;
    if (is_comparison(condition) && is_integer_shape(right_of(condition)->shape) &&
        can_move(right_of(condition), statement)) {
        strings_add(&ends, node_text(right_of(condition)));
    }
    Names variables = variables_at(statement);
    FOR_EACH (const Name *variable, variables) {
        if (variable->shape.base == BASE_INT && variable->shape.depth == 0) {
            strings_add(&ends, variable->text);
        } else if (is_string_shape(variable->shape) && variable->is_parameter && variable != root) {
            strings_add(&ends, format("__builtin_strlen(%s)", variable->text));
        }
    }
    for (size_t i = 0; i < ends.count; i++) {
        const char *ending = format("%s[%s] = 0;", bracketed(target), ends.items[i]);
        about(offer_after(proposer, statement, ending), root->text);
    }
}

static void appended_to_junk(Proposer *proposer, const Syntax *node) {
    if (!is_call_to(node, "strcat strncat") || node->children.count < 3 ||
        !is_variable(node->children.items[1])) {
        return;
    }
    const Syntax *target = node->children.items[1];
    const Syntax *statement = statement_of(node);
    while (statement->parent->parent->parent != NULL && statement->parent != target->name->scope) {
        statement = statement->parent;
    }
    for (const Syntax *earlier = previous_statement(statement); earlier != NULL;
         earlier = previous_statement(earlier)) {
        Nodes uses = uses_of(earlier, target->name);
        if (uses.count > 0 && is_call_to(uses.items[0]->parent, "strcat strncat")) {
            return;
        }
    }
    Candidate *candidate =
        offer_before(proposer, statement, format("%s[0] = 0;", node_text(target)));
    about(candidate, target->name->text)->piece = node;
    candidate->place.line = node_line(node);
}

static void assigned_parameter(Proposer *proposer, const Syntax *node) {
    /* A swap of two pointers keeps one of them, where it should keep a copy of its value. */
    if (is_variable(node) && node->name->is_parameter && node->shape.depth == 1 &&
        !is_string_shape(node->shape) && is_kind(node->parent, SYNTAX_DECLARATOR) &&
        node->shape.base != BASE_STRUCT && node->shape.base != BASE_VOID) {
        const char *name = node->name->text;
        Candidate *candidate =
            offer_text(proposer, node, format("&(__typeof__(*%s)){*%s}", name, name));
        about(candidate, name)->key = "copy";
        candidate->needs_company = true;
    }
    const Syntax *left = is_operator(node, SYNTAX_ASSIGNMENT, "=") ? left_of(node) : NULL;
    if (!is_variable(left) || !left->name->is_parameter || left->shape.depth == 0 ||
        left->name->is_const) {
        return;
    }
    const char *name = left->name->text;
    const Syntax *right = right_of(node);
    if (is_string_shape(left->shape) && is_string_shape(right->shape)) {
        const char *copy = format("__builtin_strcpy(%s, %s)", name, node_text(right));
        about(offer_text(proposer, node, copy), name)->key = "copy";
    } else if (is_same_shape(left->shape, right->shape)) {
        const char *copy = format("*%s = *%s", name, bracketed(right));
        about(offer_text(proposer, node, copy), name)->key = "copy";
    } else if (right->shape.depth == left->shape.depth - 1 && right->shape.base != BASE_UNKNOWN) {
        about(offer_text(proposer, node, format("*%s", node_text(node))), name)->key = "store";
    }
}

static void missing_dereference(Proposer *proposer, const Syntax *node) {
    if (!is_variable(node) || node->shape.depth != 1 || node->shape.base < BASE_BOOL ||
        node->shape.base > BASE_REAL || !is_in_place_of_value(node)) {
        return;
    }
    bool is_loop_test = is_tested(node) && is_loop(statement_of(node));
    bool meets_null = is_comparison(node->parent) && expected_shape(node).base == BASE_VOID;
    if (is_number_shape(expected_shape(node)) || is_loop_test || meets_null) {
        about(offer_text(proposer, node, format("*%s", node_text(node))), node->name->text)->key =
            "";
    }
}

static void missing_address(Proposer *proposer, const Syntax *node) {
    Shape address = node->shape;
    address.depth++;
    if (node->part == PART_ARGUMENT && is_modifiable(node) &&
        is_same_shape(address, expected_shape(node))) {
        offer_text(proposer, node, format("&%s", node_text(node)))->key = "";
    }
}

static void extra_address(Proposer *proposer, const Syntax *node) {
    const Syntax *pointer = is_operator(node, SYNTAX_PREFIX, "&") ? left_of(node) : NULL;
    if (node->part == PART_ARGUMENT && is_variable(pointer) && is_pointer(pointer->name)) {
        const char *name = pointer->name->text;
        about(offer_text(proposer, node, name), name)->key = "";
    }
}

/* The variable whose address a return statement gives, itself or by way of a pointer, or NULL. */
static const Name *returned_variable(const Syntax *node) {
    const Syntax *value =
        is_kind(node, SYNTAX_RETURN) ? without_casts(part_of(node, PART_VALUE)) : NULL;
    if (is_variable(value) && is_pointer(value->name)) {
        value = without_casts(part_of(value->name->declarator, PART_VALUE));
    }
    if (is_operator(value, SYNTAX_PREFIX, "&") && is_variable(left_of(value))) {
        return left_of(value)->name;
    }
    return is_variable(value) && value->shape.depth > 0 && !is_pointer(value->name) ? value->name
                                                                                    : NULL;
}

static void offer_returned_copy(Proposer *proposer, const Syntax *node, const char *name,
                                const char *memory) {
    const char *text = format("return __builtin_memcpy(%s, &%s, sizeof %s);", memory, name, name);
    about(offer_text(proposer, node, text), name)->key = memory;
}

static void returned_local(Proposer *proposer, const Syntax *node) {
    const Name *local = returned_variable(node);
    if (local != NULL && local->scope != NULL && !local->is_static) {
        const char *name = local->text;
        offer_returned_copy(proposer, node, name, format("__builtin_malloc(sizeof %s)", name));
        offer_returned_copy(proposer, node, name, "({ static long kept[512]; kept; })");
    }
}

static void returned_static(Proposer *proposer, const Syntax *node) {
    const Name *shared = returned_variable(node);
    if (shared != NULL && (shared->is_static || shared->scope == NULL)) {
        const char *name = shared->text;
        offer_returned_copy(proposer, node, name, format("__builtin_malloc(sizeof %s)", name));
    }
}

/* Whether the statement, or one before it in a block around it, frees the variable. */
static bool is_freed_before(const Syntax *statement, const Name *variable) {
    for (; statement->parent != NULL; statement = statement->parent) {
        for (const Syntax *earlier = statement; earlier; earlier = previous_statement(earlier)) {
            const Syntax *call = expression_of(earlier);
            if (is_kind(call, SYNTAX_CALL) && strstr(node_text(left_of(call)), "free") &&
                uses_of(call, variable).count > 0) {
                return true;
            }
        }
    }
    return false;
}

static const char *return_after_freeing(const Syntax *statement, const char *freeing) {
    const Syntax *value = part_of(statement, PART_VALUE);
    if (value == NULL) {
        return format("{ %s return; }", freeing);
    }
    return format("{ __auto_type tttgrade_result = %s; %s return tttgrade_result; }",
                  bracketed(value), freeing);
}

static void offer_freeing(Proposer *proposer, const Name *variable, const char *freeing) {
    const Syntax *scope = variable->scope;
    if (variable->is_parameter) {
        scope = part_of(scope, PART_BODY);
    }
    Nodes nodes = nodes_in(scope);
    FOR_EACH (const Syntax *exit, nodes) {
        if (is_kind(exit, SYNTAX_RETURN) && exit->first > variable->declarator->first &&
            !is_freed_before(exit, variable)) {
            Candidate *candidate = offer_text(proposer, exit, return_after_freeing(exit, freeing));
            about(candidate, variable->text)->key = freeing;
        }
    }
    const Syntax *last = last_statement(scope);
    if (is_kind(scope, SYNTAX_BLOCK) && last != NULL && !always_leaves(last) &&
        !is_freed_before(last, variable)) {
        Candidate *candidate = offer_after(proposer, last, freeing);
        about(candidate, variable->text)->key = freeing;
    }
}

/* By free itself, and by each function of the file that is named for freeing and takes one. */
static void offer_each_freeing(Proposer *proposer, const Name *variable) {
    if (!is_pointer(variable) || variable->is_static) {
        return;
    }
    offer_freeing(proposer, variable, format("__builtin_free((void *)%s);", variable->text));
    const Code *code = proposer->function->code;
    FOR_EACH (const Name *function, code->names) {
        if (function->parameters.count == 1 && strstr(function->text, "free") != NULL &&
            !equal(function->text, proposer->function->name->text) &&
            function->place.file != code->file &&
            is_same_shape(function->parameters.items[0]->shape, variable->shape)) {
            offer_freeing(proposer, variable, format("%s(%s);", function->text, variable->text));
        }
    }
}

static void missing_free(Proposer *proposer, const Syntax *node) {
    if (is_kind(node, SYNTAX_DECLARATOR) && node->name->kind == NAME_VARIABLE &&
        node->name->scope != NULL) {
        offer_each_freeing(proposer, node->name);
    }
    const Name *function = proposer->function->name;
    for (size_t i = 0; node->parent == proposer->function && i < function->parameters.count; i++) {
        if (function->parameters.items[i]->shape.base == BASE_STRUCT) {
            offer_each_freeing(proposer, function->parameters.items[i]);
        }
    }
}

/* p = malloc(...), and then p = something else. */
static void overwritten_pointer(Proposer *proposer, const Syntax *node) {
    const Syntax *assignment = expression_of(node);
    if (!is_operator(assignment, SYNTAX_ASSIGNMENT, "=") || assignment->shape.depth == 0) {
        return;
    }
    const Syntax *target = left_of(assignment);
    const char *text =
        format("{ void *tttgrade_old = (void *)%s; %s __builtin_free(tttgrade_old); }",
               node_text(target), node_text(node));
    offer_text(proposer, node, text);
}

static void null_for_free(Proposer *proposer, const Syntax *node) {
    const Syntax *assignment = expression_of(node);
    if (is_operator(assignment, SYNTAX_ASSIGNMENT, "=") && assignment->shape.depth > 0 &&
        is_among(node_text(right_of(assignment)), "NULL 0")) {
        const char *pointer = node_text(left_of(assignment));
        offer_before(proposer, node, format("__builtin_free((void *)%s);", pointer));
    }
}

static void freed_too_early(Proposer *proposer, const Syntax *node) {
    const Syntax *call = expression_of(node);
    if (!is_kind(call, SYNTAX_CALL) || call->children.count != 2 ||
        strstr(node_text(left_of(call)), "free") == NULL ||
        !root_variable(call->children.items[1])) {
        return;
    }
    const Name *variable = root_variable(call->children.items[1]);
    const char *later = format("%s(tttgrade_old);", node_text(left_of(call)));
    const char *keep = format("void *tttgrade_old = %s;", node_text(call->children.items[1]));
    const Syntax *loop = enclosing_loop(node);
    const Syntax *step = loop != NULL ? part_of(loop, PART_STEP) : NULL;
    if (step != NULL && node == last_statement(part_of(loop, PART_BODY))) {
        Candidate *candidate = about(offer_at(proposer, node), variable->text);
        splice_node(candidate, step, "0");
        splice_node(candidate, node, format("{ %s %s; %s }", keep, node_text(step), later));
    }
    for (const Syntax *user = next_statement(node); user != NULL; user = next_statement(user)) {
        if (uses_of(user, variable).count == 0) {
            continue;
        }
        const char *between = code_text(node->code, node->end, user->first);
        const char *last = format("%s %s", node_text(user), later);
        if (user->kind == SYNTAX_RETURN) {
            last = return_after_freeing(user, later);
        }
        splice_range(about(offer_at(proposer, node), variable->text), node->first, user->end,
                     format("%s %s %s", keep, between, last));
    }
}

static bool is_member_set(const Syntax *function, const Name *variable, const Name *member) {
    Nodes uses = uses_of(function, variable);
    for (size_t i = 0; i < uses.count; i++) {
        const Syntax *access = uses.items[i]->parent;
        if (is_operator(access, SYNTAX_MEMBER, member->text) && is_assigned(access)) {
            return true;
        }
    }
    return false;
}

/* A member of a new struct that the function never sets gets 0, or one of the parameters. */
static void unset_member(Proposer *proposer, const Syntax *node) {
    const Syntax *function = proposer->function;
    const Syntax *receiver = is_call_to(node, "malloc calloc") ? receiver_of(node) : NULL;
    const Name *block = NULL;
    if (receiver != NULL && receiver->shape.base == BASE_STRUCT && receiver->shape.depth == 1) {
        bool is_declared = is_kind(receiver, SYNTAX_DECLARATOR);
        block = is_declared ? receiver->name : left_of(receiver)->name;
    }
    for (size_t i = 0; block != NULL && i < node->code->names.count; i++) {
        const Name *member = node->code->names.items[i];
        if (member->kind != NAME_MEMBER || !equal(member->holder, block->shape.tag) ||
            member->is_array || (!is_number_shape(member->shape) && member->shape.depth == 0) ||
            is_member_set(function, block, member)) {
            continue;
        }
        Strings values = strings_split("0", " ");
        for (size_t p = 0; p < function->name->parameters.count; p++) {
            if (is_same_shape(function->name->parameters.items[p]->shape, member->shape)) {
                strings_add(&values, function->name->parameters.items[p]->text);
            }
        }
        for (size_t v = 0; v < values.count; v++) {
            const char *subject = format("%s->%s", block->text, member->text);
            about(offer_after(proposer, statement_of(node),
                              format("%s = %s;", subject, values.items[v])),
                  subject);
        }
    }
}

static void uninitialised_block(Proposer *proposer, const Syntax *node) {
    if (is_call_to(node, "malloc") && node->children.count == 2) {
        offer_text(proposer, node,
                   format("__builtin_calloc(1, %s)", node_text(node->children.items[1])));
    }
}

static void pointer_to_nothing(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_DECLARATOR) || node->name->kind != NAME_VARIABLE ||
        node->name->scope == NULL || !is_pointer(node->name) || node->name->is_static) {
        return;
    }
    const Syntax *value = part_of(node, PART_VALUE);
    if (value != NULL && !is_among(node_text(value), "NULL 0")) {
        return;
    }
    Nodes uses = uses_of(node->name->scope, node->name);
    for (size_t i = 0; i < uses.count; i++) {
        if (is_assigned(uses.items[i]) && !is_kind(uses.items[i]->parent, SYNTAX_POSTFIX)) {
            return;
        }
    }
    const char *name = node->name->text;
    const char *head = code_text(node->code, node->first, node->sign + 1);
    const char *size = is_string_shape(node->shape) ? "1024" : format("sizeof *%s", name);
    about(offer_text(proposer, node, format("%s = __builtin_malloc(%s)", head, size)), name);
    about(offer_text(proposer, node, format("%s = (void *)(long[256]){0}", head)), name);
}

static void written_literal(Proposer *proposer, const Syntax *node) {
    if (is_kind(node, SYNTAX_STRING) && is_kind(node->parent, SYNTAX_DECLARATOR) &&
        node->parent->name->scope != NULL && is_pointer(node->parent->name) &&
        !node->parent->name->is_static && !node->parent->name->is_const) {
        Candidate *candidate =
            offer_text(proposer, node, format("(char[256]){%s}", node_text(node)));
        about(candidate, node->parent->name->text)->piece = node->parent;
    }
}

const Edit MEMORY_RULES[] = {
    {"sizeof-pointer", sizeof_pointer, "the real size there",
     "$ is a pointer, as every array parameter is. So sizeof gives the size of an address, not of "
     "what it points to.",
     .sample = {"n = sizeof s;", "n = __builtin_strlen(s);"}},
    {"sizeof-array", sizeof_array, "a count of what is in it",
     "sizeof gives the bytes of the whole array $, not how many elements are in use.",
     .sample = {"int b[4]; n = sizeof b;", "int b[4]; n = (sizeof b / sizeof *b);"}},
    {"allocation-unit", allocation_unit, "another size there",
     "The size is in bytes, and must be that of what the pointer points to, for every element.",
     .sample = {"a = malloc(n);", "a = malloc(n * sizeof *(a));"}},
    {"no-room-for-terminator", no_room_for_terminator, "more room there",
     "A string takes one byte more than its characters, for the '\\0' that ends it.",
     .sample = {"s = malloc(strlen(s));", "s = malloc(strlen(s) + 1);"},
     .only_for = SYMPTOM_OVERRUN},
    {"appended-to-junk", appended_to_junk, "$ made an empty string first",
     "strcat adds to the string that is already in $, and nothing has put one there.",
     .sample = {"strcat(s, \"a\");", "s[0] = 0; strcat(s, \"a\");"}},
    {"missing-terminator", missing_terminator, "a '\\0' stored after it",
     "A string must end with '\\0', and C does not add one to characters that are stored in $ one "
     "by one or by a count.",
     .sample = {"while (i < n) s[i++] = c;", "while (i < n) s[i++] = c; s[n] = 0;"}},
    {"assigned-parameter", assigned_parameter, "the contents written instead",
     "$ is this function's own copy of a pointer. Assigning to it changes nothing that the caller "
     "sees: write to what it points to. For a string, strcpy does that.",
     .sample = {"s = \"ab\";", "__builtin_strcpy(s, \"ab\");"}},
    {"missing-dereference", missing_dereference, "the value that it points to there",
     "$ by itself is an address, not the value that is stored there.",
     .sample = {"while (s != '\\0') s++;", "while (*s != '\\0') s++;"}},
    {"missing-address", missing_address, "an & there",
     "The function expects an address, and is given a value.",
     .sample = {"clear(n);", "clear(&n);"}},
    {"extra-address", extra_address, "no & there",
     "$ is a pointer already. &$ is the address of that variable itself, and not of what it points "
     "to.",
     .sample = {"free(&list);", "free(list);"}},
    {"returned-local", returned_local, "memory that outlives the call",
     "$ is a local variable, so it is gone as soon as the function returns, and the pointer to it "
     "points at nothing.",
     .sample = {"char b[4]; return b;",
                "char b[4]; return __builtin_memcpy(__builtin_malloc(sizeof b), &b, sizeof b);"}},
    {"returned-static", returned_static, "new memory from malloc for each call",
     "There is only one $, so every call returns the same memory.",
     .sample = {"return &total;",
                "return __builtin_memcpy(__builtin_malloc(sizeof total), &total, sizeof total);"}},
    {"null-for-free", null_for_free, "the memory freed before that",
     "Storing NULL in a pointer only forgets the address. The memory stays allocated until it is "
     "passed to free.",
     .sample = {"list = NULL;", "__builtin_free((void *)list); list = NULL;"}},
    {"missing-free", missing_free, "$ freed there",
     "The memory that $ points to has not been freed by this point, and after it nothing points to "
     "that memory any more.",
     .sample = {"char *p = s; n++;", "char *p = s; n++; __builtin_free((void *)p);"},
     .only_for = SYMPTOM_LEAK},
    {"overwritten-pointer", overwritten_pointer, "the old memory freed there",
     "This overwrites the last pointer to a block of memory, which can then never be freed.",
     .sample = {"s = &c;",
                "{ void *tttgrade_old = (void *)s; s = &c; __builtin_free(tttgrade_old); }"},
     .only_for = SYMPTOM_LEAK, .round = ROUND_SECOND},
    {"freed-too-early", freed_too_early, "the memory freed later",
     "$ is still used after this has freed it. Take what you need from it first.",
     .sample = {"free(s); c = *s;", "void *tttgrade_old = s; c = *s; free(tttgrade_old);"},
     .only_for = SYMPTOM_DANGLING},
    {"unset-member", unset_member, "a value stored in it",
     "This function never stores anything in $.",
     .sample = {"list = malloc(16);", "list = malloc(16); list->next = 0;"}},
    {"uninitialised-block", uninitialised_block, "the block filled with zeros first",
     "Memory from malloc holds junk, and part of this block is used before anything has been "
     "stored there.",
     .sample = {"a = malloc(8);", "a = __builtin_calloc(1, 8);"},
     .only_for = SYMPTOM_UNINITIALISED | SYMPTOM_OVERRUN, .round = ROUND_SECOND},
    {"pointer-to-nothing", pointer_to_nothing, "memory for it to point to",
     "$ is only a pointer: declaring it does not make any memory for it to point to.",
     .sample = {"int *p; *p = 1;", "int *p = __builtin_malloc(sizeof *p); *p = 1;"}},
    {"written-literal", written_literal, "an array there",
     "$ points to a string literal, which cannot be changed. An array holds a copy that can.",
     .sample = {"char *p = \"ab\";", "char *p = (char[256]){\"ab\"};"}},
    {"too-small", too_small, "more room there", "More is stored in this than it has room for.",
     .sample = {"int b[8];", "int b[8 * 2 + 64];"}, .only_for = SYMPTOM_OVERRUN,
     .round = ROUND_SECOND},
    {0},
};
