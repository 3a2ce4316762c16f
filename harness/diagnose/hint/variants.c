/* Writes one text of a file that holds all of its candidates, so that they are compiled together.
 * Each site has a switch, which the probe sets before a call:
 *
 *     for (i = 0; (!tttgrade_on[3] ? i < 8 : tttgrade_on[3] == 7 ? i <= 8 : i > 8); i++)
 *
 * With all of them at 0 it is the student's own code. Every round of a loop and every call counts
 * down tttgrade_steps_left, so a candidate that hangs is stopped by a count and not by a clock. */
#include "diagnose/hint/internal.h"

/* What the text starts with. Its variables are weak, so that all files share them. Of the loops
 * that go round in the second half of the steps, the outermost is the one that does not end. */
static const char *const PRELUDE[] = {
    "extern long tttgrade_on[];",
    "extern long tttgrade_steps_left;",
    "void tttgrade_give_up(int note);",
    "__attribute__((weak)) long tttgrade_half;",
    "__attribute__((weak)) char *tttgrade_top, *tttgrade_loop_frame;",
    "__attribute__((weak)) int tttgrade_loop;",
    "__attribute__((weak)) long tttgrade_kept;",
    "static int tttgrade_step(int loop) {",
    "    char *frame = __builtin_frame_address(0);",
    "    if (frame > tttgrade_top) {",
    "        tttgrade_top = frame;",
    "        if (tttgrade_half == 0) tttgrade_half = tttgrade_steps_left / 2;",
    "    }",
    "    if (tttgrade_top - frame > (1 << 20)) tttgrade_give_up(TTTGRADE_FULL_STACK);",
    "    if (--tttgrade_steps_left >= tttgrade_half) return 0;",
    "    if (loop != 0 && (frame > tttgrade_loop_frame ||",
    "                      (frame == tttgrade_loop_frame && loop < tttgrade_loop))) {",
    "        tttgrade_loop_frame = frame;",
    "        tttgrade_loop = loop;",
    "    }",
    "    if (tttgrade_steps_left < 0) tttgrade_give_up(tttgrade_loop ?: TTTGRADE_NO_LOOP);",
    "    return 0;",
    "}",
    "static int tttgrade_return(int note, char *frame) {",
    "    if (frame > tttgrade_top) tttgrade_give_up(note);",
    "    return 0;",
    "}",
    "static long tttgrade_power(unsigned long base, int exponent) {",
    "    return exponent <= 0 || exponent > 64 ? 1 : base * tttgrade_power(base, exponent - 1);",
    "}",
    "#define TTTGRADE_NOTE (__INCLUDE_LEVEL__ ? 0 : TTTGRADE_FIRST_NOTE + __LINE__)",
    "#define TTTGRADE_STEP tttgrade_step(TTTGRADE_NOTE)",
    "#define for(...) for (__VA_ARGS__) if (TTTGRADE_STEP) {} else",
    "#define while(...) while (TTTGRADE_STEP, (__VA_ARGS__))",
    "#define do do if (TTTGRADE_STEP) {} else",
    "#define goto if (tttgrade_step(0)) {} else goto",
    "#define TTTGRADE_RETURN tttgrade_return(TTTGRADE_NOTE, __builtin_frame_address(0))",
    "#define return if (tttgrade_on[0] && TTTGRADE_RETURN) {} else return",
};

/* A site is a node that can be compiled in several versions, of which one is chosen when the code
 * runs. Not every node can: `v ? i : length` would make `i` unsigned even where it is chosen. So an
 * expression is a site only where its surroundings convert its value anyway. */
typedef enum {
    SITE_NONE,
    SITE_VALUE,
    SITE_TRUTH,     /* only whether it is 0 counts */
    SITE_DISCARDED, /* the start or the step of a for loop */
    SITE_STATEMENT,
    SITE_TABLE, /* the whole first value of a table */
} SiteKind;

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

static bool has_label(const Syntax *node) {
    FOR_EACH (const Syntax *child, node->children) {
        if (is_statement(child) && has_label(child)) {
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
    if (node->kind == SYNTAX_STRING) {
        return node->part == PART_ARGUMENT ? SITE_VALUE : SITE_NONE;
    }
    if (!is_expression(node)) {
        return SITE_NONE;
    }
    if (node->part == PART_START || node->part == PART_STEP) {
        return SITE_DISCARDED;
    }
    if (is_tested(node)) {
        return SITE_TRUTH;
    }
    bool is_stored = is_operator(node->parent, SYNTAX_ASSIGNMENT, "= += -=") &&
                     node->part == PART_RIGHT && is_number_shape(node->parent->shape);
    bool is_converted = is_stored || node->part == PART_INDEX ||
                        node->parent->kind == SYNTAX_DECLARATOR ||
                        node->parent->kind == SYNTAX_LIST ||
                        (node->part == PART_ARGUMENT && is_integer_shape(expected_shape(node)));
    if (is_converted || is_comparison(node) || is_logical(node)) {
        return SITE_VALUE;
    }
    return SITE_NONE;
}

const Syntax *site_for(const Code *code, const Splice *change) {
    if (change->slot != SLOT_IN_PLACE) {
        bool is_statement_of_its_own =
            change->site->part != PART_START && change->site->parent != NULL;
        return is_statement_of_its_own && !is_kind(change->site->parent, SYNTAX_SWITCH)
                   ? change->site
                   : NULL;
    }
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

/* How the versions of a site are written. */
typedef struct {
    const char *open, *close;             /* around the choice */
    const char *before_test, *after_test; /* around the test for a version */
    const char *otherwise;                /* between two versions */
    const char *before_text, *after_text; /* around each version */
} SiteStyle;

static const SiteStyle STYLES[] = {
    [SITE_VALUE] = {"(", ")", "", "?", ":", "(", ")"},
    [SITE_TRUTH] = {"(", ")", "", "?", ":", "!!(", ")"},
    [SITE_DISCARDED] = {"(", ")", "", "?", ":", "(void)(", ")"},
    [SITE_STATEMENT] = {"{", "}", "if (", ")", "else", "{", "}"},
};

typedef LIST(const Version *) Versions;

typedef struct {
    const Code *code;
    VariantText written;
    Versions *starting_at;  /* for each token, the versions of the sites that start there */
    Names tables;           /* those that candidates change */
    size_t directives_done; /* the tokens before this one have had theirs written */
} VariantWriter;

static void write_node(VariantWriter *writer, const Syntax *node);

static void start_line(VariantWriter *writer, LineOrigin origin) {
    if (writer->written.origins.count > 0) {
        text_add_bytes(&writer->written.text, "\n", 1);
    }
    LIST_ADD(writer->written.origins, origin);
}

static void write_text(VariantWriter *writer, const char *text) {
    text_add(&writer->written.text, " %s", text);
    for (const char *at = text; *at != '\0'; at++) { /* a directive or a string may be continued */
        if (*at == '\n') {
            LineOrigin last = writer->written.origins.items[writer->written.origins.count - 1];
            LIST_ADD(writer->written.origins, last);
        }
    }
}

static void write_line(VariantWriter *writer, const char *text) {
    start_line(writer, (LineOrigin){0});
    write_text(writer, text);
    start_line(writer, (LineOrigin){0});
}

static void write_directives(VariantWriter *writer, size_t index) {
    if (index >= writer->directives_done) {
        FOR_EACH (const char *directive, writer->code->directives[index]) {
            write_line(writer, directive);
        }
        writer->directives_done = index + 1;
    }
}

static void write_tokens(VariantWriter *writer, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const Token *token = &writer->code->tokens[i];
        write_directives(writer, i);
        if (writer->written.origins.items[writer->written.origins.count - 1].place.line !=
            token->line) {
            start_line(writer, (LineOrigin){.place = {writer->code->file, token->line}});
        }
        write_text(writer, token->text);
    }
}

static bool is_changed_table(const VariantWriter *writer, const Name *name) {
    FOR_EACH (const Name *table, writer->tables) {
        if (table == name) {
            return true;
        }
    }
    return false;
}

static void write_children(VariantWriter *writer, const Syntax *node) {
    size_t at = node->first;
    FOR_EACH (const Syntax *child, node->children) {
        write_tokens(writer, at, child->first);
        write_node(writer, child);
        at = child->end;
    }
    write_tokens(writer, at, node->end);
}

static SiteStyle style_of(const Syntax *site) {
    SiteKind kind = kind_of(site);
    if (kind != SITE_TABLE) {
        return STYLES[kind == SITE_NONE ? SITE_VALUE : kind]; /* a constant may stand anywhere */
    }
    SiteStyle style = STYLES[SITE_VALUE];
    bool has_braces = site->kind == SYNTAX_LIST;
    style.before_text =
        format("&(__typeof__(%s))%s", site->parent->name->text, has_braces ? "" : "{");
    style.after_text = has_braces ? "" : "}";
    return style;
}

static Versions versions_at(const VariantWriter *writer, const Syntax *site, Slot slot) {
    Versions here = {0};
    FOR_EACH (const Version *version, writer->starting_at[site->first]) {
        if (version->site == site && version->slot == slot) {
            LIST_ADD(here, version);
        }
    }
    return here;
}

/* Each version has a line of its own, so that a compile error tells which is at fault. */
static void write_version(VariantWriter *writer, SiteStyle style, const Version *version,
                          bool is_last) {
    const char *on = format("tttgrade_on[%zu]", version->setting.number);
    const char *test = format("%s == %ld", on, (long)version->setting.value);
    const char *text = version->text;
    if (text == NULL) {
        test = format("%s >= %ld", on, (long)CONSTANT_IS_ON);
        text = format("(int)%s", on);
    }
    start_line(writer, (LineOrigin){.version = version});
    if (!is_last) {
        write_text(writer, format("%s %s %s", style.before_test, test, style.after_test));
    }
    write_text(writer, format("%s %s %s %s", style.before_text, text, style.after_text,
                              is_last ? "" : style.otherwise));
    start_line(writer, (LineOrigin){0});
}

/* Writes what is chosen once the site's switch is known to be on. */
static void write_versions(VariantWriter *writer, SiteStyle style, Versions here) {
    for (size_t i = 0; i < here.count; i++) {
        write_version(writer, style, here.items[i], i + 1 == here.count);
    }
}

static void write_site(VariantWriter *writer, const Syntax *site, Versions here) {
    SiteStyle style = style_of(site);
    if (here.count == 0) { /* only an entry of this table changes */
        write_text(writer, style.before_text);
        write_children(writer, site);
        write_text(writer, style.after_text);
        return;
    }
    write_text(writer, format("%s %s !tttgrade_on[%zu] %s %s", style.open, style.before_test,
                              here.items[0]->setting.number, style.after_test, style.before_text));
    write_children(writer, site);
    write_text(writer, format("%s %s", style.after_text, style.otherwise));
    write_versions(writer, style, here);
    write_text(writer, style.close);
}

static void write_added(VariantWriter *writer, Versions here) {
    if (here.count > 0) {
        write_text(writer, format("if (tttgrade_on[%zu]) {", here.items[0]->setting.number));
        write_versions(writer, STYLES[SITE_STATEMENT], here);
        write_text(writer, "}");
    }
}

/* A static variable's first value must be constant. So a table is declared as it was, but without
 * `const`, and a statement then stores the variant's entries in it. */
static void write_tables(VariantWriter *writer, const Syntax *declaration, Names tables) {
    for (size_t i = declaration->first; i < declaration->end; i++) {
        write_directives(writer, i);
        if (!equal(writer->code->tokens[i].text, "const")) {
            write_tokens(writer, i, i + 1);
        }
    }
    FOR_EACH (const Name *table, tables) {
        const Syntax *value = part_of(table->declarator, PART_VALUE);
        if (table->scope == NULL) {
            write_text(writer, format("static void tttgrade_fill_%s(void)", table->text));
        }
        write_text(writer, format("{ __builtin_memcpy((void *)&%s,", table->text));
        write_site(writer, value, versions_at(writer, value, SLOT_IN_PLACE));
        write_text(writer, format(", sizeof %s); }", table->text));
    }
}

static void write_function(VariantWriter *writer, const Syntax *function) {
    const Syntax *body = part_of(function, PART_BODY);
    write_tokens(writer, function->first, body->first);
    write_text(writer, "{ tttgrade_step(0);");
    FOR_EACH (const Name *table, writer->tables) {
        if (table->scope == NULL && mentions(function, table)) {
            write_text(writer, format("tttgrade_fill_%s();", table->text));
        }
    }
    write_node(writer, body);
    write_text(writer, "}");
}

static void write_in_place(VariantWriter *writer, const Syntax *node) {
    Names tables = {0};
    FOR_EACH (const Syntax *child, node->children) {
        if (node->kind == SYNTAX_DECLARATION && is_changed_table(writer, child->name)) {
            LIST_ADD(tables, child->name);
        }
    }
    Versions here = versions_at(writer, node, SLOT_IN_PLACE);
    if (node->kind == SYNTAX_FUNCTION) {
        write_function(writer, node);
    } else if (tables.count > 0) {
        write_tables(writer, node, tables);
    } else if (here.count > 0) {
        write_site(writer, node, here);
    } else {
        write_children(writer, node);
    }
}

/* Braces are added only where they are needed, since they would end a declaration's scope. */
static void write_node(VariantWriter *writer, const Syntax *node) {
    Versions before = versions_at(writer, node, SLOT_BEFORE);
    Versions after = versions_at(writer, node, SLOT_AFTER);
    bool needs_braces = before.count + after.count > 0 && node->part != PART_ITEM;
    write_directives(writer, node->first);
    if (needs_braces) {
        write_text(writer, "{");
    }
    write_added(writer, before);
    write_in_place(writer, node);
    write_added(writer, after);
    if (needs_braces) {
        write_text(writer, "}");
    }
}

/* Candidates share versions, and one version serves for all the constants of a site. */
static void add_version(VariantWriter *writer, const Version *version) {
    Versions *here = &writer->starting_at[version->site->first];
    FOR_EACH (const Version *other, *here) {
        if (other->setting.number == version->setting.number && other->text == version->text) {
            return;
        }
    }
    LIST_ADD(*here, version);
    const Syntax *declarator = enclosing(version->site, SYNTAX_DECLARATOR);
    if (declarator != NULL && declarator->name->is_table &&
        !is_changed_table(writer, declarator->name)) {
        LIST_ADD(writer->tables, declarator->name);
    }
}

VariantText variant_text(const Code *code, Candidates candidates, int first_note) {
    VariantWriter writer = {code, .starting_at = allocate(code->token_count * sizeof(Versions))};
    write_line(&writer, format("#define TTTGRADE_FIRST_NOTE %d", first_note));
    write_line(&writer, format("#define TTTGRADE_FULL_STACK %d", NOTE_OF_A_FULL_STACK));
    write_line(&writer, format("#define TTTGRADE_NO_LOOP %d", NOTE_OF_NO_LOOP));
    for (size_t i = 0; i < COUNT_OF(PRELUDE); i++) {
        write_line(&writer, PRELUDE[i]);
    }
    FOR_EACH (const Candidate *candidate, candidates) {
        for (size_t i = 0; candidate->piece->code == code && i < candidate->versions.count; i++) {
            add_version(&writer, candidate->versions.items[i]);
        }
    }

    size_t at = 0;
    FOR_EACH (const Syntax *item, code->top_level) {
        write_tokens(&writer, at, item->first);
        write_node(&writer, item);
        at = item->end;
    }
    write_tokens(&writer, at, code->token_count);
    start_line(&writer, (LineOrigin){0});
    return writer.written;
}
