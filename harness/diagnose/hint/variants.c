#include "diagnose/hint/variants.h"

#include "diagnose/hint/sites.h"

/* What the text starts with. Its variables are weak, so that all files share them. Of the loops
 * that go round in the second half of the steps, the outermost is the one that does not end. */
static const char *const PRELUDE[] = {
    "extern int tttgrade_variant;",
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
    "    int chosen = -tttgrade_variant / 2, stops_there = -tttgrade_variant % 2;",
    "    if (frame > tttgrade_top && (note == chosen) == stops_there) tttgrade_give_up(note);",
    "    return 0;",
    "}",
    "static long tttgrade_power(unsigned long base, int exponent) {",
    "    return exponent <= 0 || exponent > 64 ? 1 : base * tttgrade_power(base, exponent - 1);",
    "}",
    "static int tttgrade_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }",
    "static int tttgrade_upper(int c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }",
    "#define TTTGRADE_NOTE (__INCLUDE_LEVEL__ ? 0 : TTTGRADE_FIRST_NOTE + __LINE__)",
    "#define TTTGRADE_STEP tttgrade_step(TTTGRADE_NOTE)",
    "#define for(...) for (__VA_ARGS__) if (TTTGRADE_STEP) {} else",
    "#define while(...) while (TTTGRADE_STEP, (__VA_ARGS__))",
    "#define do do if (TTTGRADE_STEP) {} else",
    "#define goto if (tttgrade_step(0)) {} else goto",
    "#define TTTGRADE_RETURN tttgrade_return(TTTGRADE_NOTE, __builtin_frame_address(0))",
    "#define return if (tttgrade_variant < 0 && TTTGRADE_RETURN) {} else return",
};

/* How the versions of a site are written. */
typedef struct {
    const char *open, *close;             /* around the choice */
    const char *before_test, *after_test; /* around the test for a version */
    const char *otherwise;                /* between two versions */
    const char *before_text, *after_text; /* around each version */
} Style;

static const Style STYLES[] = {
    [SITE_VALUE] = {"(", ")", "", "?", ":", "(", ")"},
    [SITE_TRUTH] = {"(", ")", "", "?", ":", "!!(", ")"},
    [SITE_DISCARDED] = {"(", ")", "", "?", ":", "(void)(", ")"},
    [SITE_STATEMENT] = {"{", "}", "if (", ")", "else", "{", "}"},
};

typedef struct {
    const Code *code;
    VariantText written;
    Candidates *starting_at; /* for each token, the candidates that have a site starting there */
    Names tables;            /* those that candidates change */
    size_t directives_done;  /* the tokens before this one have had theirs written */
} Writer;

static void write_node(Writer *writer, const Syntax *node);

static void start_line(Writer *writer, Origin origin) {
    if (writer->written.origins.count > 0) {
        text_add_bytes(&writer->written.text, "\n", 1);
    }
    LIST_ADD(writer->written.origins, origin);
}

static void write_text(Writer *writer, const char *text) {
    text_add(&writer->written.text, " %s", text);
    for (const char *at = text; *at != '\0'; at++) { /* a directive or a string may be continued */
        if (*at == '\n') {
            Origin last = writer->written.origins.items[writer->written.origins.count - 1];
            LIST_ADD(writer->written.origins, last);
        }
    }
}

static void write_line(Writer *writer, const char *text) {
    start_line(writer, (Origin){0});
    write_text(writer, text);
    start_line(writer, (Origin){0});
}

static void write_directives(Writer *writer, size_t index) {
    const Strings *directives = &writer->code->directives[index];
    for (size_t i = 0; index >= writer->directives_done && i < directives->count; i++) {
        write_line(writer, directives->items[i]);
    }
    if (index >= writer->directives_done) {
        writer->directives_done = index + 1;
    }
}

static void write_tokens(Writer *writer, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const Token *token = &writer->code->tokens[i];
        write_directives(writer, i);
        if (writer->written.origins.items[writer->written.origins.count - 1].place.line !=
            token->line) {
            start_line(writer, (Origin){.place = {writer->code->file, token->line}});
        }
        write_text(writer, token->text);
    }
}

static bool is_changed_table(const Writer *writer, const Name *name) {
    for (size_t i = 0; i < writer->tables.count; i++) {
        if (writer->tables.items[i] == name) {
            return true;
        }
    }
    return false;
}

static void write_children(Writer *writer, const Syntax *node) {
    size_t at = node->first;
    for (size_t i = 0; i < node->children.count; i++) {
        write_tokens(writer, at, node->children.items[i]->first);
        write_node(writer, node->children.items[i]);
        at = node->children.items[i]->end;
    }
    write_tokens(writer, at, node->end);
}

static Style style_of(const Syntax *site) {
    if (site_kind(site) != SITE_TABLE) {
        return STYLES[site_kind(site)];
    }
    Style style = STYLES[SITE_VALUE];
    bool has_braces = site->kind == SYNTAX_LIST;
    style.before_text =
        format("&(__typeof__(%s))%s", site->parent->name->text, has_braces ? "" : "{");
    style.after_text = has_braces ? "" : "}";
    return style;
}

static bool only_sets_constant(const Candidate *candidate, const Syntax *site, long *value) {
    const Splice *change = &candidate->splices.items[0];
    return candidate->splices.count == 1 && change->is_constant && change->first == site->first &&
           change->end == site->end && constant_value(change->text, value);
}

static Candidates candidates_at(const Writer *writer, const Syntax *site) {
    Candidates here = {0};
    const Candidates *starting = &writer->starting_at[site->first];
    FOR_EACH (Candidate *candidate, *starting) {
        bool is_listed = here.count > 0 && here.items[here.count - 1] == candidate;
        for (size_t s = 0; s < candidate->splices.count && !is_listed; s++) {
            is_listed = candidate->splices.items[s].site == site;
            if (is_listed) {
                LIST_ADD(here, candidate);
            }
        }
    }
    return here;
}

/* How many candidates from `first` have consecutive numbers, and can be written in the same way. */
static size_t run_length(Candidates here, size_t first, const Syntax *site) {
    long value;
    bool is_constant = only_sets_constant(here.items[first], site, &value);
    size_t end = first + 1;
    while (end < here.count && here.items[end]->variant == here.items[end - 1]->variant + 1 &&
           only_sets_constant(here.items[end], site, &value) == is_constant) {
        end++;
    }
    return end - first;
}

static void write_test(Writer *writer, Style style, uint32_t first, size_t count) {
    const char *test = format("tttgrade_variant == %u", first);
    if (count > 1) {
        test = format("tttgrade_variant - %uu < %zu", first, count);
    }
    write_text(writer, format("%s %s %s", style.before_test, test, style.after_test));
}

/* Each version has a line of its own, so that a compile error tells which candidate is at fault. */
static void write_run(Writer *writer, const Syntax *site, Candidate **run, size_t count) {
    Style style = style_of(site);
    long value;
    write_test(writer, style, run[0]->variant, count);
    if (only_sets_constant(run[0], site, &value)) {
        write_text(writer, format("%s tttgrade_values[tttgrade_variant] %s", style.before_text,
                                  style.after_text));
        return;
    }
    write_text(writer, style.open);
    for (size_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        start_line(writer, (Origin){.candidate = run[i]});
        if (!is_last) {
            write_test(writer, style, run[i]->variant, 1);
        }
        write_text(writer, format("%s %s %s %s", style.before_text, edited_text(run[i], site),
                                  style.after_text, is_last ? style.close : style.otherwise));
    }
    start_line(writer, (Origin){0});
}

static void write_site(Writer *writer, const Syntax *site, Candidates here) {
    Style style = style_of(site);
    write_directives(writer, site->first);
    write_text(writer, style.open);
    for (size_t first = 0, count; first < here.count; first += count) {
        count = run_length(here, first, site);
        write_run(writer, site, here.items + first, count);
        write_text(writer, style.otherwise);
    }
    write_text(writer, style.before_text);
    write_children(writer, site);
    write_text(writer, style.after_text);
    write_text(writer, style.close);
}

/* A static variable's first value must be constant. So a table is declared as it was, but without
 * `const`, and this statement then stores the variant's entries in it. */
static void write_filling(Writer *writer, const Name *table) {
    const Syntax *value = part_of(table->declarator, PART_VALUE);
    write_text(writer, format("__builtin_memcpy((void *)&%s,", table->text));
    write_site(writer, value, candidates_at(writer, value));
    write_text(writer, format(", sizeof %s);", table->text));
}

static Names tables_in(const Writer *writer, const Syntax *node) {
    Names tables = {0};
    for (size_t i = 0; node->kind == SYNTAX_DECLARATION && i < node->children.count; i++) {
        if (is_changed_table(writer, node->children.items[i]->name)) {
            LIST_ADD(tables, node->children.items[i]->name);
        }
    }
    return tables;
}

static void write_tables(Writer *writer, const Syntax *declaration, Names tables) {
    for (size_t i = declaration->first; i < declaration->end; i++) {
        write_directives(writer, i);
        if (!equal(writer->code->tokens[i].text, "const")) {
            write_tokens(writer, i, i + 1);
        }
    }
    FOR_EACH (const Name *table, tables) {
        if (table->scope == NULL) {
            write_text(writer, format("static void tttgrade_fill_%s(void)", table->text));
        }
        write_text(writer, "{");
        write_filling(writer, table);
        write_text(writer, "}");
    }
}

static void write_function(Writer *writer, const Syntax *function) {
    const Syntax *body = part_of(function, PART_BODY);
    write_tokens(writer, function->first, body->first);
    write_text(writer, "{ tttgrade_step(0);");
    FOR_EACH (const Name *table, writer->tables) {
        if (table->scope == NULL && uses_of(function, table).count > 0) {
            write_text(writer, format("tttgrade_fill_%s();", table->text));
        }
    }
    write_node(writer, body);
    write_text(writer, "}");
}

static void write_node(Writer *writer, const Syntax *node) {
    Names tables = tables_in(writer, node);
    Candidates here = candidates_at(writer, node);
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

static void add_candidate(Writer *writer, Candidate *candidate) {
    for (size_t i = 0; i < candidate->splices.count; i++) {
        const Syntax *site = candidate->splices.items[i].site;
        Candidates *starting = &writer->starting_at[site->first];
        LIST_ADD(*starting, candidate);
        const Name *table = table_around(site);
        if (table != NULL && !is_changed_table(writer, table)) {
            LIST_ADD(writer->tables, table);
        }
    }
}

VariantText variant_text(const Code *code, Candidates candidates, int first_note) {
    Writer writer = {code, .starting_at = allocate(code->token_count * sizeof(Candidates))};
    write_line(&writer, format("#define TTTGRADE_FIRST_NOTE %d", first_note));
    write_line(&writer, format("#define TTTGRADE_FULL_STACK %d", NOTE_OF_A_FULL_STACK));
    write_line(&writer, format("#define TTTGRADE_NO_LOOP %d", NOTE_OF_NO_LOOP));
    for (size_t i = 0; i < COUNT_OF(PRELUDE); i++) {
        write_line(&writer, PRELUDE[i]);
    }
    write_text(&writer, "static const int tttgrade_values[] = {0,");
    FOR_EACH (Candidate *candidate, candidates) {
        long value;
        if (candidate->piece->code != code) {
            continue;
        }
        add_candidate(&writer, candidate);
        if (only_sets_constant(candidate, candidate->splices.items[0].site, &value)) {
            write_text(&writer, format("[%u] = %ld,", candidate->variant, value));
        }
    }
    write_text(&writer, "};");

    size_t at = 0;
    for (size_t i = 0; i < code->top_level.count; i++) {
        write_tokens(&writer, at, code->top_level.items[i]->first);
        write_node(&writer, code->top_level.items[i]);
        at = code->top_level.items[i]->end;
    }
    write_tokens(&writer, at, code->token_count);
    start_line(&writer, (Origin){0});
    return writer.written;
}
