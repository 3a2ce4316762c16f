/* Arrays, strings, pointers and the heap. */
#include "diagnose/hint/internal.h"

#include <string.h>

static const char ALLOCATORS[] = "malloc calloc realloc";

static bool is_pointer(const Name *variable) {
    return variable->shape.depth > 0 && (!variable->is_array || variable->is_parameter);
}

/* The assignment or declarator that stores the value of this call, or NULL. */
static const Syntax *receiver_of(const Syntax *call) {
    while (is_kind(call->parent, SYNTAX_CAST) || is_kind(call->parent, SYNTAX_PARENTHESES)) {
        call = call->parent;
    }
    bool is_stored = is_kind(call->parent, SYNTAX_DECLARATOR) || is_store(call->parent);
    return is_stored ? call->parent : NULL;
}

/* The variable in `sizeof x` or `sizeof(x)`, or NULL. */
static const Name *measured_variable(const Syntax *node) {
    const Syntax *operand = without_parentheses(part_if(node, SYNTAX_SIZEOF, PART_LEFT));
    return is_variable(operand) ? operand->name : NULL;
}

static const char *pointer_size_in_words(const Syntax *size, const Name *pointer) {
    const char *written = as_written(size->code, size->first, size->end);
    const Syntax *declarator = pointer->declarator;
    if (pointer->is_array) {
        return format("%s is a parameter, so `%s` is the size of a pointer, and not of the array",
                      pointer->text, written);
    }
    const char *wanted = format("what %s points to", pointer->text);
    if (pointer->shape.base == BASE_STRUCT && pointer->shape.depth == 1 && !pointer->is_parameter) {
        size_t end = declarator->parent->children.items[0]->first;
        wanted = format("a whole %s", as_written(declarator->code, declarator->parent->first, end));
    }
    return format("`%s` is the size of a pointer. Ask for the size of %s", written, wanted);
}

static void sizeof_pointer(Proposer *proposer, const Syntax *node) {
    const Name *pointer = measured_variable(node);
    if (pointer == NULL || !is_pointer(pointer)) {
        return;
    }
    const char *name = pointer->text;
    Strings sizes = {0};
    strings_add(&sizes, format("sizeof *%s", name));
    if (is_string_shape(pointer->shape)) {
        strings_add(&sizes, format("__builtin_strlen(%s)", name));
        strings_add(&sizes, format("(__builtin_strlen(%s) + 1)", name));
    }
    const Syntax *written = part_of(pointer->declarator, PART_SIZE);
    if (written != NULL) {
        strings_add(&sizes, format("(%s * sizeof *%s)", bracketed(written), name));
        strings_add(&sizes, format("((%s - 1) * sizeof *%s)", bracketed(written), name));
    }
    Names variables = variables_at(node);
    FOR_EACH (const Name *count, variables) {
        if (count->is_parameter && is_integer_shape(count->shape)) {
            strings_add(&sizes, format("(%s * sizeof *%s)", count->text, name));
        }
    }
    const char *words = pointer_size_in_words(node, pointer);
    FOR_EACH (const char *size, sizes) {
        about(words, offer_text(proposer, node, size))->key = size;
    }
}

static void sizeof_array(Proposer *proposer, const Syntax *node) {
    const Name *array = measured_variable(node);
    if (array == NULL || !array->is_array || array->is_parameter) {
        return;
    }
    const char *name = array->text;
    about(name, offer(proposer, node, "(sizeof %s / sizeof *%s)", name, name));
    if (is_string_shape(array->shape)) {
        about(name, offer(proposer, node, "__builtin_strlen(%s)", name));
    }
}

static void allocation_unit(Proposer *proposer, const Syntax *node) {
    const Syntax *receiver = is_call_to(node, ALLOCATORS) ? receiver_of(node) : NULL;
    if (receiver == NULL || node->children.count < 2 || receiver->shape.depth == 0) {
        return;
    }
    const char *pointer = is_store(receiver) ? node_text(left_of(receiver)) : receiver->name->text;
    Nodes units = nodes_of_kind(node, SYNTAX_SIZEOF);
    FOR_EACH (const Syntax *unit, units) {
        offer(proposer, unit, "sizeof *(%s)", pointer)->piece = node;
    }
    if (units.count == 0) {
        const Syntax *size = argument_of(node, node->children.count - 1);
        offer(proposer, size, "%s * sizeof *(%s)", bracketed(size), pointer)->piece = node;
    }
}

static bool is_allocated_size(const Syntax *node) {
    return is_call_to(node->parent, ALLOCATORS) && node->part == PART_ARGUMENT &&
           is_integer_shape(node->shape);
}

static void no_room_for_terminator(Proposer *proposer, const Syntax *node) {
    const Syntax *owner = node->parent;
    bool is_for_text =
        node->part == PART_SIZE && is_string_shape(owner->shape) && !owner->name->is_parameter;
    if (is_allocated_size(node)) {
        is_for_text = receiver_of(owner) == NULL || is_string_shape(receiver_of(owner)->shape);
    }
    if (is_expression(node) && is_for_text) {
        offer(proposer, node, "%s + 1", bracketed(node))->piece = owner;
    }
}

static void too_small(Proposer *proposer, const Syntax *node) {
    const Syntax *owner = node->parent;
    if (node->part == PART_SIZE ||
        (is_allocated_size(node) && node == argument_of(owner, owner->children.count - 1))) {
        offer(proposer, node, "%s * 2 + 64", bracketed(node))->piece = owner;
    }
}

/* Where the string in `root` may end once the statement has filled it. */
static Strings likely_lengths(const Name *root, const Syntax *statement) {
    Strings ends = {0};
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
    return ends;
}

static bool is_given_a_terminator(const Syntax *use) {
    const Syntax *store = is_element(use->parent) ? use->parent->parent : NULL;
    long value;
    return is_store(store) && node_value(right_of(store), &value) && value == 0;
}

/* The statement that stores into a string is followed, or its loop is, by one that ends it. */
static void missing_terminator(Proposer *proposer, const Syntax *node) {
    const Syntax *target = NULL;
    Strings ends = {0};
    bool stores_character =
        is_element(node) && is_assigned(node) && is_string_shape(left_of(node)->shape);
    if (stores_character && is_kind(node, SYNTAX_SUBSCRIPT)) {
        target = left_of(node);
    } else if (is_call_to(node, "strncpy memcpy memset") && node->children.count == 4 &&
               is_string_shape(argument_of(node, 1)->shape)) {
        target = argument_of(node, 1);
        strings_add(&ends, node_text(argument_of(node, 3)));
    } else if (stores_character && root_variable(node) != NULL) {
        target = uses_of(node, root_variable(node)).items[0];
        strings_add(&ends, "0");
    }
    const Name *root = root_variable(target);
    if (root == NULL || root->is_const || enclosing(node, SYNTAX_FUNCTION) == NULL ||
        any_node(uses_of(proposer->function, root), is_given_a_terminator)) {
        return;
    }
    const Syntax *statement = statement_of(node);
    while (statement->parent->parent != NULL && statement->parent != root->scope &&
           can_move(target, statement->parent) &&
           (enclosing_loop(statement) != NULL || statement->part != PART_ITEM)) {
        statement = statement->parent;
    }
    const Syntax *next = expression_of(next_statement(statement));
    if (is_kind(node, SYNTAX_SUBSCRIPT) && statement == statement_of(node) &&
        root_variable(part_if(next, SYNTAX_ASSIGNMENT, PART_LEFT)) == root) {
        return; /* only the last of a run of stores */
    }
    strings_add_all(&ends, likely_lengths(root, statement));
    FOR_EACH (const char *end, ends) {
        const char *ending = format("%s[%s] = 0;", bracketed(target), end);
        about(root->text, offer_beside(proposer, SLOT_AFTER, statement, ending));
    }
}

/* A loop counts through a whole array of characters, of which a string fills only the start. */
static void past_the_terminator(Proposer *proposer, const Syntax *node) {
    if (!is_loop(node->parent) || node->part != PART_CONDITION || !is_comparison(node) ||
        !is_variable(left_of(node)) || nodes_of_kind(right_of(node), SYNTAX_CALL).count > 0) {
        return;
    }
    Nodes uses = uses_of(part_of(node->parent, PART_BODY), left_of(node)->name);
    FOR_EACH (const Syntax *use, uses) {
        const Syntax *element = use->parent;
        if (use->part == PART_INDEX && is_character_shape(element->shape) &&
            !is_assigned(element) && can_move(element, node)) {
            about(node_text(left_of(element)),
                  offer(proposer, node, "%s && %s", node_text(node), node_text(element)));
        }
    }
}

static void appended_to_junk(Proposer *proposer, const Syntax *node) {
    const Syntax *target = argument_of(node, 1);
    if (!is_call_to(node, "strcat strncat") || node->children.count < 3 || !is_variable(target) ||
        enclosing(node, SYNTAX_FUNCTION) == NULL) {
        return;
    }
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
    const char *emptying = format("%s[0] = 0;", node_text(target));
    about(target->name->text,
          point_at(node, offer_beside(proposer, SLOT_BEFORE, statement, emptying)));
}

static void assigned_parameter(Proposer *proposer, const Syntax *node) {
    const Syntax *left = is_store(node) ? left_of(node) : NULL;
    if (!is_variable(left) || !left->name->is_parameter || left->shape.depth == 0 ||
        left->name->is_const) {
        return;
    }
    const char *name = left->name->text;
    const Syntax *right = right_of(node);
    if (is_string_shape(left->shape) && is_string_shape(right->shape)) {
        const char *text = format("__builtin_strcpy(%s, %s)", name, node_text(right));
        about(name, offer_text(proposer, node, text))->key = "copy";
    } else if (is_same_shape(left->shape, right->shape)) {
        about(name, offer(proposer, node, "*%s = *%s", name, bracketed(right)))->key = "copy";
    } else if (right->shape.depth == left->shape.depth - 1 && right->shape.base != BASE_UNKNOWN) {
        about(name, offer(proposer, node, "*%s", node_text(node)))->key = "store";
    }
}

static void missing_dereference(Proposer *proposer, const Syntax *node) {
    if (!is_variable(node) || !is_number_shape(element_shape(node->shape)) ||
        !is_in_place_of_value(node)) {
        return;
    }
    bool is_loop_test = is_tested(node) && is_loop(statement_of(node));
    bool meets_null = is_comparison(node->parent) && expected_shape(node).base == BASE_VOID;
    if (is_number_shape(expected_shape(node)) || is_loop_test || meets_null) {
        about(node->name->text, offer(proposer, node, "*%s", node_text(node)))->key = "";
    }
}

static void missing_address(Proposer *proposer, const Syntax *node) {
    bool is_scanned = is_call_to(node->parent, SCANNERS) && is_number_shape(node->shape);
    if (node->part == PART_ARGUMENT && is_modifiable(node) &&
        (is_scanned || is_same_shape(node->shape, element_shape(expected_shape(node))))) {
        offer(proposer, node, "&%s", node_text(node))->key = "";
    }
}

static void extra_address(Proposer *proposer, const Syntax *node) {
    const Syntax *pointer = is_operator(node, SYNTAX_PREFIX, "&") ? left_of(node) : NULL;
    if (node->part == PART_ARGUMENT && is_variable(pointer) && is_pointer(pointer->name)) {
        const char *name = pointer->name->text;
        about(name, offer_text(proposer, node, name))->key = "";
    }
}

/* The variable whose address a return statement gives, itself or by way of a pointer, or NULL. */
static const Name *returned_variable(const Syntax *node) {
    const Syntax *value = without_casts(part_if(node, SYNTAX_RETURN, PART_VALUE));
    if (is_variable(value) && is_pointer(value->name)) {
        value = without_casts(part_of(value->name->declarator, PART_VALUE));
    }
    if (is_operator(value, SYNTAX_PREFIX, "&") && is_variable(left_of(value))) {
        return left_of(value)->name;
    }
    bool is_array = is_variable(value) && value->shape.depth > 0 && !is_pointer(value->name);
    return is_array ? value->name : NULL;
}

static void offer_returned_copy(Proposer *proposer, const Syntax *node, const char *name,
                                const char *memory) {
    const char *text = format("return __builtin_memcpy(%s, &%s, sizeof %s);", memory, name, name);
    about(name, offer_text(proposer, node, text))->key = memory;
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

static bool calls_free(const Syntax *call) {
    return is_kind(call, SYNTAX_CALL) && strstr(node_text(left_of(call)), "free") != NULL;
}

/* Whether the statement, or one before it in a block around it, frees the variable. */
static bool is_freed_before(const Syntax *statement, const Name *variable) {
    for (; statement->parent != NULL; statement = statement->parent) {
        for (const Syntax *earlier = statement; earlier; earlier = previous_statement(earlier)) {
            const Syntax *call = expression_of(earlier);
            if (calls_free(call) && mentions(call, variable)) {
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
    const Syntax *scope =
        variable->is_parameter ? part_of(variable->scope, PART_BODY) : variable->scope;
    Nodes exits = nodes_of_kind(scope, SYNTAX_RETURN);
    FOR_EACH (const Syntax *exit, exits) {
        if (exit->first > variable->declarator->first && !is_freed_before(exit, variable)) {
            const char *text = return_after_freeing(exit, freeing);
            about(variable->text, offer_text(proposer, exit, text))->key = freeing;
        }
    }
    const Syntax *last = last_statement(scope);
    if (is_kind(scope, SYNTAX_BLOCK) && last != NULL && !always_leaves(last) &&
        !is_freed_before(last, variable)) {
        about(variable->text, offer_beside(proposer, SLOT_AFTER, last, freeing))->key = freeing;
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
    if (is_local(node)) {
        offer_each_freeing(proposer, node->name);
    }
    FOR_EACH (const Name *parameter, proposer->function->name->parameters) {
        if (node->parent == proposer->function && parameter->shape.base == BASE_STRUCT) {
            offer_each_freeing(proposer, parameter);
        }
    }
}

static void null_for_free(Proposer *proposer, const Syntax *node) {
    const Syntax *assignment = expression_of(node);
    if (is_store(assignment) && assignment->shape.depth > 0 &&
        is_among(node_text(right_of(assignment)), "NULL 0")) {
        const char *pointer = node_text(left_of(assignment));
        offer_beside(proposer, SLOT_BEFORE, node, format("__builtin_free((void *)%s);", pointer));
    }
}

static void freed_too_early(Proposer *proposer, const Syntax *node) {
    const Syntax *call = expression_of(node);
    if (!calls_free(call) || call->children.count != 2 || !root_variable(argument_of(call, 1))) {
        return;
    }
    const Name *variable = root_variable(argument_of(call, 1));
    const char *later = format("%s(tttgrade_old);", node_text(left_of(call)));
    const char *keep = format("void *tttgrade_old = %s;", node_text(argument_of(call, 1)));
    const Syntax *loop = enclosing_loop(node);
    const Syntax *step = loop != NULL ? part_of(loop, PART_STEP) : NULL;
    if (step != NULL && node == last_statement(part_of(loop, PART_BODY))) {
        Candidate *candidate = about(variable->text, offer_at(proposer, node));
        splice_node(candidate, step, "0");
        splice_node(candidate, node, format("{ %s %s; %s }", keep, node_text(step), later));
    }
    for (const Syntax *user = next_statement(node); user != NULL; user = next_statement(user)) {
        if (!mentions(user, variable)) {
            continue;
        }
        const char *between = code_text(node->code, node->end, user->first);
        const char *last = format("%s %s", node_text(user), later);
        if (user->kind == SYNTAX_RETURN) {
            last = return_after_freeing(user, later);
        }
        const char *text = format("%s %s %s", keep, between, last);
        about(variable->text, offer_range(proposer, node, node->first, user->end, text));
    }
}

static void uninitialised_block(Proposer *proposer, const Syntax *node) {
    if (is_call_to(node, "malloc") && node->children.count == 2) {
        offer(proposer, node, "__builtin_calloc(1, %s)", node_text(argument_of(node, 1)));
    }
}

static bool is_given_a_value(const Syntax *use) {
    return is_assigned(use) && !is_kind(use->parent, SYNTAX_POSTFIX);
}

static void pointer_to_nothing(Proposer *proposer, const Syntax *node) {
    if (!is_local(node) || !is_pointer(node->name) || node->name->is_static) {
        return;
    }
    const Syntax *value = part_of(node, PART_VALUE);
    if ((value != NULL && !is_among(node_text(value), "NULL 0")) ||
        any_node(uses_of(node->name->scope, node->name), is_given_a_value)) {
        return;
    }
    const char *name = node->name->text;
    const char *head = code_text(node->code, node->first, node->sign + 1);
    const char *size = is_string_shape(node->shape) ? "1024" : format("sizeof *%s", name);
    about(name, offer(proposer, node, "%s = __builtin_malloc(%s)", head, size));
    about(name, offer(proposer, node, "%s = (void *)(long[256]){0}", head));
}

const Edit MEMORY_RULES[] = {
    {"sizeof-pointer", sizeof_pointer, "the real size there", "$.",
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
    {"past-the-terminator", past_the_terminator, "a loop that stops there",
     "The string in $ ends at its '\\0', and the rest of the array holds junk.",
     .sample = {"while (i < 9) n += s[i++] + s[i];", "while (i < 9 && s[i]) n += s[i++] + s[i];"},
     .only_for = SYMPTOM_UNINITIALISED},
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
    {"freed-too-early", freed_too_early, "the memory freed later",
     "$ is still used after this has freed it. Take what you need from it first.",
     .sample = {"free(s); c = *s;", "void *tttgrade_old = s; c = *s; free(tttgrade_old);"},
     .only_for = SYMPTOM_DANGLING},
    {"uninitialised-block", uninitialised_block, "the block filled with zeros first",
     "Memory from malloc holds junk, and part of this block is used before anything has been "
     "stored there.",
     .sample = {"a = malloc(8);", "a = __builtin_calloc(1, 8);"},
     .only_for = SYMPTOM_UNINITIALISED | SYMPTOM_OVERRUN, .weight = WEIGHT_WEAK},
    {"pointer-to-nothing", pointer_to_nothing, "memory for it to point to",
     "$ is only a pointer: declaring it does not make any memory for it to point to.",
     .sample = {"int *p; *p = 1;", "int *p = __builtin_malloc(sizeof *p); *p = 1;"}},
    {"too-small", too_small, "more room there", "More is stored in this than it has room for.",
     .sample = {"int b[8];", "int b[8 * 2 + 64];"}, .only_for = SYMPTOM_OVERRUN,
     .weight = WEIGHT_WEAK},
    {0},
};
