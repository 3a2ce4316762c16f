/* Variables with the wrong type, scope or lifetime, or with no value. */
#include "diagnose/hint/internal.h"

/* A candidate that is about the variable which the node declares. */
static Candidate *offer_declared(Proposer *proposer, const Syntax *declarator) {
    return about(declarator->name->text, offer_at(proposer, declarator));
}

/* The words before the first declarator of its declaration. */
static char *specifiers_of(const Syntax *declarator) {
    const Syntax *declaration = declarator->parent;
    return code_text(declarator->code, declaration->first, declaration->children.items[0]->first);
}

static Candidate *offer_type(Proposer *proposer, const Syntax *declarator, const char *type) {
    const Syntax *declaration = declarator->parent;
    Candidate *candidate = offer_declared(proposer, declarator);
    splice_range(candidate, declaration->first, declaration->children.items[0]->first, type);
    return candidate;
}

/* The values that a variable of that shape usually starts with. */
static Strings first_values(const Name *variable) {
    if (variable->shape.base == BASE_STRUCT || variable->shape.depth > 0) {
        return strings_split("0", ",");
    }
    if (variable->shape.base == BASE_CHAR) {
        return strings_split("0,' ','0',1", ",");
    }
    return strings_split("0,1,-1", ",");
}

/* Whether the first use of the variable in the text does anything but give it a value. */
static bool is_read_first(const Name *variable) {
    Nodes uses = uses_of(variable->scope, variable);
    if (uses.count == 0 || variable->shape.depth > 0) {
        return false;
    }
    const Syntax *parent = uses.items[0]->parent;
    if (is_store(parent) && uses.items[0]->part == PART_LEFT) {
        return mentions(right_of(parent), variable);
    }
    return !is_operator(parent, SYNTAX_PREFIX, "&") && !is_kind(parent, SYNTAX_MEMBER);
}

static void splice_first_value(Candidate *candidate, const Syntax *declarator, const char *value) {
    const Syntax *old_value = part_of(declarator, PART_VALUE);
    if (old_value != NULL) {
        splice_node(candidate, old_value, value);
    } else {
        splice_node(candidate, declarator, format("%s = %s", node_text(declarator), value));
    }
}

/* A first value for such a variable would only hide the branch that is missing. */
static bool is_chosen_by_branches(const Name *variable) {
    Nodes stores = branches_that_set(variable);
    size_t computed = 0;
    FOR_EACH (const Syntax *store, stores) {
        long value;
        computed += !node_value(right_of(expression_of(store)), &value);
    }
    return computed > 1;
}

static void uninitialised(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || node->name->is_static || node->name->is_array) {
        return;
    }
    const Syntax *value = part_of(node, PART_VALUE);
    if (value != NULL && (!mentions(value, node->name) || node->shape.depth > 0)) {
        return;
    }
    Strings values = first_values(node->name);
    bool is_read = is_read_first(node->name);
    Names others = is_read ? variables_at(node) : (Names){0};
    FOR_EACH (const Name *other, others) {
        if (other->is_parameter && is_number_shape(other->shape) && is_number_shape(node->shape)) {
            strings_add(&values, other->text);
        } else if (other->is_parameter && is_same_shape(element_shape(other->shape), node->shape)) {
            strings_add(&values, format("%s[0]", other->text));
        }
    }
    for (size_t i = 0; i < values.count; i++) {
        Candidate *candidate = offer_declared(proposer, node);
        const char *name = node->name->text;
        if (value == NULL && node->parent->part == PART_ITEM && !node->name->is_const) {
            /* A changed declaration would have its whole block for a site. */
            splice_beside(candidate, SLOT_AFTER, node->parent,
                          format("%s = (__typeof__(%s)){%s};", name, name, values.items[i]));
        } else {
            splice_first_value(candidate, node, values.items[i]);
        }
        candidate->only_for = is_read ? ~(unsigned)SYMPTOM_LEAK : SYMPTOM_UNINITIALISED;
        if (is_read && i == 0) {
            candidate->key = "";
        } else if (is_chosen_by_branches(node->name)) { /* it serves only to name the variable */
            candidate->key = format("%s %zu", name, i);
            candidate->needs_company = true;
        }
    }
}

static void uninitialised_array(Proposer *proposer, const Syntax *node) {
    if (is_local(node) && node->name->is_array && !node->name->is_static &&
        part_of(node, PART_VALUE) == NULL) {
        const char *name = node->name->text;
        splice_beside(offer_declared(proposer, node), SLOT_AFTER, node->parent,
                      format("__builtin_memset(%s, 0, sizeof %s);", name, name));
    }
}

static void static_variable(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || !node->name->is_static || node->name->is_table ||
        !equal(node->code->tokens[node->parent->first].text, "static")) {
        return;
    }
    Candidate *candidate = offer_declared(proposer, node);
    splice_range(candidate, node->parent->first, node->parent->first + 1, "");
    FOR_EACH (const Syntax *declarator, node->parent->children) {
        if (part_of(declarator, PART_VALUE) == NULL) {
            splice_first_value(candidate, declarator, "{0}");
        }
    }
    candidate->key = "";
}

/* The global that this node is the function's first write to, or NULL. The node may instead be in
 * a table that the function reads. */
static const Name *first_written_global(const Proposer *proposer, const Syntax *node) {
    if (!is_variable(node) || node->name->scope != NULL || node->name->is_const ||
        node->name->declarator->code != node->code || node->name->is_table) {
        return NULL;
    }
    Nodes uses = uses_of(proposer->function, node->name);
    return uses.count > 0 && uses.items[0] == node ? node->name : NULL;
}

/* Puts a statement at the start of the function. The hint points at the global's declaration. */
static void offer_for_global(Proposer *proposer, const Name *global, const char *statement) {
    const Syntax *body = part_of(proposer->function, PART_BODY);
    Candidate *candidate = about(global->text, offer_at(proposer, global->declarator));
    splice_range(candidate, body->first, body->first + 1, format("{ %s", statement));
    candidate->key = "";
}

static void global_keeps_value(Proposer *proposer, const Syntax *node) {
    const Name *global = first_written_global(proposer, node);
    if (global == NULL) {
        return;
    }
    const Syntax *value = part_of(global->declarator, PART_VALUE);
    const char *first = value != NULL ? node_text(value) : "0";
    if (!is_kind(value, SYNTAX_LIST)) {
        first = format("{%s}", first);
    }
    offer_for_global(proposer, global,
                     format("__builtin_memcpy(&%s, &(__typeof__(%s))%s, sizeof %s);", global->text,
                            global->text, first, global->text));
}

static void shared_global(Proposer *proposer, const Syntax *node) {
    const Name *global = first_written_global(proposer, node);
    if (global == NULL || global->is_array) {
        return;
    }
    size_t users = 0;
    FOR_EACH (const Syntax *item, node->code->top_level) {
        users += mentions(item, global);
    }
    bool is_recursive = mentions(proposer->function, proposer->function->name);
    if (users > 1 || is_recursive) {
        offer_for_global(proposer, global,
                         format("__typeof__(%s) %s = {0};", global->text, global->text));
    }
}

static void shadowed_variable(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || node->name->is_array || node->parent->children.count > 1 ||
        !is_expression(part_of(node, PART_VALUE))) {
        return;
    }
    Names outer = variables_at(node);
    FOR_EACH (const Name *hidden, outer) {
        if (equal(hidden->text, node->name->text) && !hidden->is_const && !hidden->is_array) {
            Candidate *candidate = offer_range(proposer, node, node->parent->first, node->sign, "");
            about(hidden->text, candidate)->key = "";
        }
    }
}

/* The variable that a for loop's head starts, or NULL. */
static const Name *counter_of(const Syntax *loop) {
    const Syntax *start = part_if(loop, SYNTAX_FOR, PART_START);
    if (is_kind(start, SYNTAX_DECLARATION) && start->children.count > 0) {
        return start->children.items[0]->name;
    }
    const Syntax *target = part_if(start, SYNTAX_ASSIGNMENT, PART_LEFT);
    return is_variable(target) ? target->name : NULL;
}

static void shared_counter(Proposer *proposer, const Syntax *node) {
    const Name *counter = counter_of(node);
    if (counter == NULL || counter->scope == node) {
        return;
    }
    const Syntax *start = part_of(node, PART_START);
    for (const Syntax *outer = enclosing_loop(node); outer != NULL; outer = enclosing_loop(outer)) {
        if (counter_of(outer) == counter) {
            const char *loop = text_with(node, start, format("int %s", node_text(start)));
            about(counter->text, point_at(start, offer_text(proposer, node, loop)));
        }
    }
}

static void declared_in_loop(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || node->parent->part == PART_START || node->parent->children.count > 1 ||
        part_of(node, PART_VALUE) == NULL || !is_number_shape(node->shape) ||
        node->name->is_const) {
        return;
    }
    for (const Syntax *loop = enclosing_loop(node);
         loop != NULL && can_move(part_of(node, PART_VALUE), loop); loop = enclosing_loop(loop)) {
        const char *rest = text_with(loop, node->parent, "");
        splice_node(offer_declared(proposer, node), loop,
                    format("{ %s %s }", node_text(node->parent), rest));
    }
}

static void unsigned_variable(Proposer *proposer, const Syntax *node) {
    if (is_local(node) && is_integer_shape(node->shape) && node->shape.is_unsigned &&
        !node->name->is_static) {
        /* This would also repair a type that is merely too small, so that must be tried first. */
        offer_type(proposer, node, "long");
    }
}

static void narrow_variable(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || node->name->is_static) {
        return;
    }
    bool is_plain_array = node->name->is_array && node->shape.depth == 1 &&
                          is_kind(part_of(node, PART_VALUE), SYNTAX_LIST);
    const char *type = specifiers_of(node);
    bool is_counter = node->parent->part == PART_START && is_among("int", type);
    if ((node->shape.depth > 0 && !is_plain_array) || is_counter || is_among("double", type)) {
        return;
    }
    if (node->shape.base == BASE_REAL) {
        offer_type(proposer, node, "double");
    } else if (node->shape.base >= BASE_BOOL && node->shape.base <= BASE_INT) {
        Candidate *candidate =
            offer_type(proposer, node, node->shape.is_unsigned ? "unsigned long" : "long");
        candidate->key = type;
        if (node->shape.base == BASE_INT && !node->shape.is_unsigned && !is_among("short", type)) {
            candidate->weight = WEIGHT_WEAK;
        }
    }
}

static bool needs_integer(const Syntax *use) {
    use = whole_arithmetic(use);
    return use->part == PART_INDEX || use->part == PART_SIZE || use->shape.depth > 0 ||
           is_kind(use->parent, SYNTAX_SWITCH) ||
           is_among(sign_of(use->parent), "% %= & | ^ << >> ~ &= |= ^=");
}

static bool is_real(const Syntax *node) {
    return node->shape.base == BASE_REAL;
}

static void integer_variable(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || !is_integer_shape(node->shape) || node->parent->part == PART_START ||
        !any_node(nodes_in(proposer->function), is_real) ||
        any_node(uses_of(node->name->scope, node->name), needs_integer)) {
        return;
    }
    /* It leaves the other variables of its declaration as they are. */
    const Syntax *declaration = node->parent;
    Text text = {0};
    FOR_EACH (const Syntax *declarator, declaration->children) {
        text_add(&text, "%s %s; ", declarator == node ? "double" : specifiers_of(node),
                 node_text(declarator));
    }
    splice_node(offer_declared(proposer, node), declaration, text_string(&text));
}

/* a = b; and then a statement that reads `a` for what it was, as in a swap with no temporary. */
static void overwritten_value(Proposer *proposer, const Syntax *node) {
    enum { FARTHEST = 3 };
    const Syntax *first = expression_of(node);
    if (!is_store(first) || !is_modifiable(left_of(first))) {
        return;
    }
    const char *target = node_text(left_of(first));
    const Syntax *later = next_statement(node);
    for (int i = 0; i < FARTHEST && is_kind(expression_of(later), SYNTAX_ASSIGNMENT); i++) {
        Nodes reads = nodes_in(right_of(expression_of(later)));
        FOR_EACH (const Syntax *read, reads) {
            if (!equal(node_text(read), target) || is_assigned(read)) {
                continue;
            }
            Candidate *candidate = offer_at(proposer, expression_of(later));
            candidate->subject = as_written(node->code, read->first, read->end);
            splice_range(candidate, node->first, later->end,
                         format("{ __auto_type tttgrade_old = %s; %s %s }", target,
                                code_text(node->code, node->first, later->first),
                                text_with(later, read, "tttgrade_old")));
        }
        later = next_statement(later);
    }
}

/* The later calls that are written just as this one is, in its statement and in the next. */
static Nodes repeats_of(const Syntax *call) {
    Nodes repeats = {0};
    const Syntax *statement = statement_of(call);
    for (int searched = 0; searched < 2 && statement != NULL; searched++) {
        Nodes calls = nodes_of_kind(statement, SYNTAX_CALL);
        FOR_EACH (const Syntax *other, calls) {
            if (other->first >= call->end && equal(node_text(other), node_text(call))) {
                LIST_ADD(repeats, other);
            }
        }
        statement = next_statement(statement);
    }
    return repeats;
}

/* A call with no arguments, such as rand(), that is made again where its first result is meant. */
static void repeated_call(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_CALL) || node->children.count != 1 || is_compile_time(node) ||
        !(is_integer_shape(node->shape) || is_call_to(node, "rand random"))) {
        return;
    }
    Nodes repeats = repeats_of(node);
    if (repeats.count == 0) {
        return;
    }
    Candidate *candidate = offer(proposer, node, "(tttgrade_kept = %s)", node_text(node));
    about(node_text(left_of(node)), point_at(repeats.items[0], candidate));
    FOR_EACH (const Syntax *repeat, repeats) {
        splice_node(candidate, repeat, "tttgrade_kept");
    }
}

const Edit VARIABLE_RULES[] = {
    {"uninitialised-variable", uninitialised, "a first value there",
     "$ is used before it has been given a value. A local variable does not start at 0: it holds "
     "whatever was in that memory.",
     .sample = {"int sum; sum += n;", "int sum; sum = (__typeof__(sum)){0}; sum += n;"}},
    {"uninitialised-array", uninitialised_array, "the array filled with zeros first",
     "Part of $ is read before anything has been stored there. A local array does not start as "
     "zeros, and a string in it needs its '\\0'.",
     .sample = {"int seen[9]; seen[n]++;",
                "int seen[9]; __builtin_memset(seen, 0, sizeof seen); seen[n]++;"},
     .only_for = SYMPTOM_UNINITIALISED | SYMPTOM_OVERRUN, .weight = WEIGHT_WEAK},
    {"static-variable", static_variable, "an ordinary local variable there",
     "$ is static, so it is set up only once, and each call starts with what the call before it "
     "left there.",
     .sample = {"static int count = 0; count++;", "int count = 0; count++;"}},
    {"global-keeps-value", global_keeps_value, "$ started afresh in each call",
     "$ is a global variable, so each call starts with what the call before it left there.",
     .sample = {"total++;",
                "__builtin_memcpy(&total, &(__typeof__(total)){0}, sizeof total); total++;"}},
    {"shared-global", shared_global, "a local $ instead",
     "$ is one global variable that all calls share, so a function that is called changes it "
     "while its caller is still using it.",
     .sample = {"total = twice(n);", "__typeof__(total) total = {0}; total = twice(n);"}},
    {"shadowed-variable", shadowed_variable, "no type in front of it",
     "With a type in front, this declares a second $, which hides the first and ends at the next "
     "closing brace. The first $ does not change.",
     .sample = {"{ int n = 1; }", "{ n = 1; }"}},
    {"shared-counter", shared_counter, "a counter of its own for the inner loop",
     "Both loops count with $, so the inner one makes the outer one lose its place.",
     .sample = {"for (i = 0; n; i++) for (i = 0; c; i++) n--;",
                "for (i = 0; n; i++) for (int i = 0; c; i++) n--;"}},
    {"declared-in-loop", declared_in_loop, "that declaration before the loop",
     "$ is declared inside the loop, so it starts again in every round.",
     .sample = {"while (n) { int k = 1; k++; }", "{ int k = 1; while (n) { k++; } }"}},
    {"narrow-variable", narrow_variable, "a larger type there",
     "The type of $ is too small for the values that it has to hold.",
     .sample = {"char sum = 0;", "long sum = 0;"}},
    {"unsigned-variable", unsigned_variable, "a signed type there",
     "$ is unsigned, so it is never below 0: taking 1 from 0 gives a huge number.",
     .sample = {"unsigned k = 8;", "long k = 8;"}},
    {"integer-variable", integer_variable, "a double there",
     "$ is an integer. Storing a number in it drops the fraction, and so does dividing it by "
     "another integer.",
     .sample = {"int sum = x;", "double sum = x;"}, .weight = WEIGHT_WEAK},
    {"overwritten-value", overwritten_value, "the old value kept in a variable of its own",
     "A statement just above this one has already overwritten $.",
     .sample = {"n = i; i = n;", "{ __auto_type tttgrade_old = n; n = i; i = tttgrade_old; }"}},
    {"repeated-call", repeated_call, "the first result kept in a variable and used again",
     "Each call runs $ again, so this one may give another result than the one before it.",
     .sample = {"n = a[rand()]; i = s[rand()];",
                "n = a[(tttgrade_kept = rand())]; i = s[tttgrade_kept];"},
     .only_for = SYMPTOM_WRONG},
    {0},
};
