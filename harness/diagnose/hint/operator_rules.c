/* Operators that do not mean in C what they mean in mathematics or in other languages. */
#include "diagnose/hint/internal.h"

static const Syntax *nearest_operand(const Syntax *node, Part side) {
    while (is_kind(node, SYNTAX_BINARY)) {
        node = part_of(node, side);
    }
    return node;
}

static Candidate *offer_power(Proposer *proposer, const Syntax *node, const Syntax *base,
                              const Syntax *exponent) {
    const char *call = format("tttgrade_power(%s, %s)", node_text(base), node_text(exponent));
    return offer_range(proposer, node, base->first, exponent->end, call);
}

/* The writer took ^ to bind more tightly than any other operator. C binds it loosely. */
static void power(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "^")) {
        return;
    }
    const Syntax *base = nearest_operand(left_of(node), PART_RIGHT);
    offer_power(proposer, node, base, nearest_operand(right_of(node), PART_LEFT))->key = "";
    offer_power(proposer, node, base, right_of(node));
    offer_power(proposer, node, left_of(node), right_of(node));
}

static void assignment_as_test(Proposer *proposer, const Syntax *node) {
    const Syntax *whole = with_parentheses(node);
    if (is_store(node) && node->shape.base != BASE_STRUCT &&
        (is_tested(whole) || is_kind(whole->parent, SYNTAX_RETURN))) {
        offer_sign(proposer, node, "==")->key = "";
    }
}

static void comparison_as_statement(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_BINARY, "==") && is_modifiable(left_of(node)) &&
        (is_kind(node->parent, SYNTAX_EXPRESSION_STATEMENT) || node->part == PART_START)) {
        offer_sign(proposer, node, "=")->key = "";
    }
}

static char *unchained(const Syntax *comparison) {
    const Syntax *left = left_of(comparison);
    if (!is_comparison(left)) {
        return node_text(comparison);
    }
    return format("%s && %s %s %s", unchained(left), node_text(right_of(left)), sign_of(comparison),
                  node_text(right_of(comparison)));
}

static void chained_comparison(Proposer *proposer, const Syntax *node) {
    if (is_comparison(node) && is_comparison(left_of(node)) && !is_comparison(node->parent)) {
        offer(proposer, node, "(%s)", unchained(node))->key = "";
    }
}

/* Joins the operands by their own operator, and then by the other. Each bare one is compared as in
 * `model`, whose `side` it replaces. */
static void offer_each_compared(Proposer *proposer, const Syntax *node, Nodes operands,
                                const Syntax *model, Part side) {
    Strings tests = {0};
    FOR_EACH (const Syntax *operand, operands) {
        const char *text = node_text(operand);
        bool is_bare = operand->shape.base != BASE_BOOL;
        strings_add(&tests, is_bare ? text_with(model, part_of(model, side), text) : text);
    }
    const char *written = format(" %s ", sign_of(operands.items[0]->parent));
    const char *other = equal(written, " && ") ? " || " : " && ";
    offer(proposer, node, "( %s )", strings_joined(&tests, written))->key = "as written";
    offer(proposer, node, "( %s )", strings_joined(&tests, other))->key = "other";
}

/* a || b || c == 'H', c == 'a' || 'b', and c == ('a' || 'b'). */
static void shared_comparison(Proposer *proposer, const Syntax *node) {
    FOR_EACH (const Syntax *side, node->children) {
        const Syntax *chain = without_parentheses(side);
        if (is_comparison(node) && is_logical(chain)) {
            offer_each_compared(proposer, node, chain_operands(chain), node, side->part);
        }
    }
    Nodes operands = is_logical(node) ? chain_operands(node) : (Nodes){0};
    for (size_t i = 0; i + 1 < operands.count; i++) {
        const Syntax *left = without_parentheses(operands.items[i]);
        const Syntax *right = without_parentheses(operands.items[i + 1]);
        if (is_comparison(left) && right->shape.base > BASE_BOOL) {
            offer_each_compared(proposer, node, operands, left, PART_RIGHT);
        } else if (is_comparison(right) && left->shape.base > BASE_BOOL) {
            offer_each_compared(proposer, node, operands, right, PART_LEFT);
        }
    }
}

static void string_comparison(Proposer *proposer, const Syntax *node) {
    if (is_comparison(node) && is_string_shape(left_of(node)->shape) &&
        is_string_shape(right_of(node)->shape)) {
        const char *text = format("__builtin_strcmp(%s, %s) %s 0", node_text(left_of(node)),
                                  node_text(right_of(node)), sign_of(node));
        offer_text(proposer, node, text)->key = "";
    }
}

static void strcmp_result(Proposer *proposer, const Syntax *node) {
    if (!is_call_to(node, "strcmp strncmp strcasecmp memcmp")) {
        return;
    }
    const Syntax *parent = node->parent;
    if (is_tested(node) || is_kind(parent, SYNTAX_RETURN)) {
        offer(proposer, node, "!%s", node_text(node))->key = "tested";
    } else if (is_operator(parent, SYNTAX_BINARY, "== !=") &&
               !equal(node_text(right_of(parent)), "0")) {
        static const char *const TESTS[] = {"== 0", "!= 0", "> 0", "< 0"};
        for (size_t i = 0; i < COUNT_OF(TESTS); i++) {
            offer(proposer, parent, "%s %s", node_text(node), TESTS[i])->key = TESTS[i];
        }
    }
}

static void integer_division(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "/") || !is_integer_shape(node->shape) ||
        is_compile_time(node)) {
        return;
    }
    /* The quotient must end up in a real number, by way of nothing that needs an integer. */
    const Syntax *whole = whole_arithmetic(node);
    if (whole->shape.base == BASE_REAL || expected_shape(whole).base == BASE_REAL ||
        is_call_to(whole->parent, "pow sqrt ceil round")) {
        offer_sign(proposer, node, "/ (double)")->key = "";
    }
}

/* n / 3 * 100 for n * 100 / 3. */
static void early_division(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "*") || !is_integer_shape(node->shape)) {
        return;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        const Syntax *quotient = without_parentheses(node->children.items[i]);
        if (is_operator(quotient, SYNTAX_BINARY, "/")) {
            offer(proposer, node, "%s * %s / %s", node_text(left_of(quotient)),
                  node_text(node->children.items[1 - i]), node_text(right_of(quotient)));
        }
    }
}

/* Whether it could matter that C took this operand whole. Nobody means a == (b && c). */
static bool can_split(const Syntax *node, const Syntax *operand) {
    bool binds_alike =
        equal(sign_of(node), sign_of(operand)) && is_among(sign_of(node), "+ * && ||");
    return is_kind(operand, SYNTAX_BINARY) && !binds_alike &&
           (!is_logical(node) || is_logical(operand));
}

static Candidate *offer_parentheses(Proposer *proposer, const Syntax *node, size_t first,
                                    size_t end) {
    return offer_range(proposer, node, first, end,
                       format("(%s)", code_text(node->code, first, end)));
}

/* Puts parentheses around an operator and its nearest operands, where C took a longer one. */
static void precedence(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_BINARY) || equal(sign_of(node), ",") || is_comparison(node)) {
        return;
    }
    const Syntax *left = left_of(node);
    const Syntax *right = right_of(node);
    bool has_remainder =
        is_operator(left, SYNTAX_BINARY, "%") || is_operator(right, SYNTAX_BINARY, "%");
    if (node->shape.depth > 0 || left->shape.depth > 0 ||
        (node->shape.base == BASE_REAL && has_remainder)) {
        return;
    }
    if (can_split(node, left)) {
        offer_parentheses(proposer, node, right_of(left)->first, node->end)->key =
            format("%s (%s)", sign_of(left), sign_of(node));
    }
    bool can_split_right = can_split(node, right);
    for (; can_split_right && is_kind(right, SYNTAX_BINARY); right = left_of(right)) {
        offer_parentheses(proposer, node, node->first, left_of(right)->end)->key =
            format("(%s) %s", sign_of(node), sign_of(right));
    }
}

static void negated_operand(Proposer *proposer, const Syntax *node) {
    if (is_comparison(node) && is_operator(left_of(node), SYNTAX_PREFIX, "!")) {
        const char *rest = code_text(node->code, node->first + 1, node->end);
        offer(proposer, node, "!(%s)", rest)->key = "";
    }
}

static void stepped_pointer(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_PREFIX, "*") && is_kind(left_of(node), SYNTAX_POSTFIX) &&
        is_number_shape(node->shape) && !is_assigned(node)) {
        const Syntax *step = left_of(node);
        offer(proposer, node, "(*%s)%s", node_text(left_of(step)), sign_of(step))->key = "";
    }
}

static void reversed_compound(Proposer *proposer, const Syntax *node) {
    const char *after = node->code->tokens[node->sign + 1].text;
    if (is_store(node) && is_among(after, "+ -")) {
        const char *compound = format("%s=", after);
        about(after, offer_range(proposer, node, node->sign, node->sign + 2, compound))->key = "";
    }
}

static void old_value(Proposer *proposer, const Syntax *node) {
    const char *sign = sign_of(node);
    if (is_kind(node, SYNTAX_POSTFIX) && is_in_place_of_value(node)) {
        about(sign, offer(proposer, node, "%s%s", sign, node_text(left_of(node))));
    } else if (is_operator(node, SYNTAX_PREFIX, "++ --") && is_in_place_of_value(node)) {
        about(sign, offer(proposer, node, "(%s)%s", node_text(left_of(node)), sign));
    }
}

/* n / 3; or toupper(c); as a statement, or i + 1 as a loop's step. */
static void unused_result(Proposer *proposer, const Syntax *node) {
    bool is_dropped = is_kind(node->parent, SYNTAX_EXPRESSION_STATEMENT) || node->part == PART_STEP;
    bool computes = is_kind(node, SYNTAX_CALL) || is_kind(node, SYNTAX_MEMBER) ||
                    is_operator(node, SYNTAX_BINARY, "+ - * / %") ||
                    is_operator(node, SYNTAX_PREFIX, "- !");
    if (!is_dropped || !computes) {
        return;
    }
    Names variables = is_kind(node, SYNTAX_CALL) ? variables_at(node) : (Names){0};
    FOR_EACH (const Name *variable, variables) {
        if (is_same_shape(variable->shape, node->shape) && !variable->is_array &&
            !variable->is_const) {
            offer(proposer, node, "%s = %s", variable->text, node_text(node));
        }
    }
    FOR_EACH (const Syntax *operand, node->children) {
        if (is_modifiable(operand) &&
            (are_alike(operand->shape, node->shape) || is_call_to(node, "realloc"))) {
            offer(proposer, node, "%s = %s", node_text(operand), node_text(node))->key = "";
        }
    }
}

/* The caller's variables that fit the function's parameters, or NULL if one has none. */
static char *likely_arguments(const Syntax *place, const Name *function) {
    Names variables = variables_at(place);
    Strings arguments = {0};
    FOR_EACH (const Name *parameter, function->parameters) {
        const Name *best = NULL;
        FOR_EACH (const Name *variable, variables) {
            if (is_same_shape(variable->shape, parameter->shape) &&
                (best == NULL || equal(variable->text, parameter->text))) {
                best = variable;
            }
        }
        if (best == NULL) {
            return NULL;
        }
        strings_add(&arguments, best->text);
    }
    return strings_joined(&arguments, ", ");
}

static void missing_call(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_NAME) || is_kind(node->parent, SYNTAX_CALL) ||
        is_kind(node->parent, SYNTAX_SIZEOF)) {
        return;
    }
    const char *arguments = equal(sign_of(node), "rand") ? "" : NULL;
    if (node->name != NULL && node->name->kind == NAME_FUNCTION) {
        arguments = likely_arguments(node, node->name);
    }
    if (arguments != NULL) {
        about(sign_of(node), offer(proposer, node, "%s(%s)", sign_of(node), arguments))->key = "";
    }
}

/* Many edits can work only by switching a branch off: == '2' for == 2 may make a test never true.
 * This one comes before them, so that the hint says no more than that. */
static void needless_test(Proposer *proposer, const Syntax *node) {
    bool is_test = is_tested(node) || (node->part == PART_ARGUMENT && is_comparison(node));
    if (is_expression(node) && is_test && !is_compile_time(node)) {
        offer(proposer, node, "0");
        if (!is_loop(node->parent)) {
            offer(proposer, node, "1");
        }
    }
}

static void comma_in_index(Proposer *proposer, const Syntax *node) {
    const Syntax *pair = part_if(node, SYNTAX_SUBSCRIPT, PART_INDEX);
    if (is_operator(pair, SYNTAX_BINARY, ",") && left_of(node)->shape.depth >= 2) {
        const char *text = format("%s[%s][%s]", node_text(left_of(node)), node_text(left_of(pair)),
                                  node_text(right_of(pair)));
        offer_text(proposer, node, text)->key = "";
    }
}

const Edit OPERATOR_RULES[] = {
    {"caret-is-no-power", power, "a real power there",
     "In C, ^ is not \"to the power of\": it combines bits. Multiply in a loop, or call pow.",
     .sample = {"n = 2 * 3 ^ i;", "n = 2 * tttgrade_power(3, i);"}},
    {"assignment-as-test", assignment_as_test, "== there",
     "One = stores a value. It takes two, ==, to compare.",
     .sample = {"if (n = 2) i++;", "if (n == 2) i++;"}},
    {"comparison-as-statement", comparison_as_statement, "= there",
     "== only compares, and changes nothing. One = stores a value.",
     .sample = {"n == 0;", "n = 0;"}},
    {"comma-in-index", comma_in_index, "two pairs of brackets there",
     "C takes each index in brackets of its own. With a comma, only the last one counts.",
     .sample = {"if (grid[n, i]) n++;", "if (grid[n][i]) n++;"}},
    {"chained-comparison", chained_comparison, "two comparisons there",
     "Comparisons do not chain in C: the first gives 0 or 1, and that is what the second compares. "
     "Compare two values at a time, and join the comparisons with &&.",
     .sample = {"n = n == i == 3;", "n = (n == i && i == 3);"}},
    {"shared-comparison", shared_comparison, "a comparison for each value there",
     "&& and || join whole tests, not values: a value on its own is true unless it is 0. "
     "Each value needs a comparison of its own.",
     .sample = {"n = c == 'a' || 'b';", "n = (c == 'a' || c == 'b');"}},
    {"string-comparison", string_comparison, "strcmp there",
     "On strings, C's comparisons look at where they are in memory, not at their characters. "
     "strcmp compares the characters.",
     .sample = {"n = s == \"ab\";", "n = __builtin_strcmp(s, \"ab\") == 0;"}},
    {"strcmp-result", strcmp_result, "another test of its result",
     "strcmp returns 0, which is false, for equal strings. Otherwise it returns some number below "
     "or above 0, which need not be -1 or 1.",
     .sample = {"if (strcmp(s, \"a\")) n++;", "if (!strcmp(s, \"a\")) n++;"}},
    {"integer-division", integer_division, "a division of doubles there",
     "Dividing one integer by another drops the fraction, even if the result then goes into a "
     "double. Make one side a double before dividing.",
     .sample = {"x = n / i;", "x = n / (double) i;"}},
    {"early-division", early_division, "the division done last",
     "Dividing one integer by another drops the fraction, and multiplying afterwards does not "
     "bring it back.",
     .sample = {"n = n / i * 100;", "n = n * 100 / i;"}},
    {"negated-operand", negated_operand, "parentheses there",
     "! applies only to the value right after it, not to the whole comparison.",
     .sample = {"n = !c == 'a';", "n = !(c == 'a');"}},
    {"precedence", precedence, "a pair of parentheses there",
     "C does not group these operators in the order that is needed.",
     .sample = {"n = n + i / 2;", "n = (n + i) / 2;"}},
    {"stepped-pointer", stepped_pointer, "parentheses there",
     "*p++ moves the pointer p. To change the value that it points to, write (*p)++.",
     .sample = {"*a++;", "(*a)++;"}},
    {"reversed-compound", reversed_compound, "$= there",
     "=$ is no operator: it is = followed by a sign, so the old value is thrown away.",
     .sample = {"n =+ i;", "n += i;"}},
    {"old-value", old_value, "the $ on the other side",
     "Written after a variable, $ gives the value from before the change. Written before it, $ "
     "gives the new value.",
     .sample = {"return n++;", "return ++n;"}},
    {"unused-result", unused_result, "the result stored",
     "This works out a value and then drops it. No variable changes unless the value is stored "
     "with =.",
     .sample = {"n / 3;", "n = n / 3;"}},
    {"missing-call", missing_call, "a call there",
     "Without parentheses after it, $ is not called: the name stands for the function's address.",
     .sample = {"n = twice + 1;", "n = twice(i) + 1;"}},
    {"needless-test", needless_test, "that test always going the same way",
     .sample = {"if (n == 2) i++;", "if (0) i++;"}},
    {0},
};
