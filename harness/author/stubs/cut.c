/* Copies a reference file, and replaces each marked part by what its place calls for:
 *
 *   statements of a function   a TODO, casts that hush warnings, and the stub's code or a return
 *   a function's whole body    the same, in braces
 *   a struct's members         a TODO, and a placeholder if the struct would be empty
 *   part of a statement        a TODO and the stub's code, which is then required
 *   anything else              the stub's code, or nothing
 */
#include "author/stubs/cut.h"

#include <string.h>

typedef struct {
    const Outline *file;
    const Outline *header; /* the stub of NAME.h */
    Solutions solutions;
    Stub stub;
    size_t copied; /* the offset in the file up to which the stub has been written */
    bool *is_cast; /* for each token: it declares a variable that has been cast to void */
} Cutting;

/* A solution, with the indices of its first token and of the first token after it. */
typedef struct {
    const Solution *solution;
    size_t first;
    size_t after;
} MarkedPart;

static const char INDENT[] = "    ";

static bool is(const Cutting *cutting, size_t index, const char *text) {
    return outline_token_is(cutting->file, index, text);
}

static void fail(Cutting *cutting, MarkedPart part, const char *text) {
    if (cutting->stub.error.text == NULL) {
        cutting->stub.error = (CutError){part.solution->line, text};
    }
}

static bool is_cut(const Cutting *cutting, size_t index) {
    size_t at = cutting->file->tokens[index].at;
    for (size_t i = 0; i < cutting->solutions.count; i++) {
        if (at >= cutting->solutions.items[i].start && at < cutting->solutions.items[i].end) {
            return true;
        }
    }
    return false;
}

static bool has_balanced_brackets(const Cutting *cutting, MarkedPart part) {
    int depth = 0;
    for (size_t i = part.first; i < part.after && depth >= 0; i++) {
        depth += is(cutting, i, "{") || is(cutting, i, "(");
        depth -= is(cutting, i, "}") || is(cutting, i, ")");
    }
    return depth == 0;
}

/* The index of the innermost ( or { that is open before the token, or the count of tokens. */
static size_t enclosing_bracket(const Cutting *cutting, size_t index) {
    int depth = 0;
    while (index > 0) {
        index--;
        depth += is(cutting, index, "}") || is(cutting, index, ")");
        depth -= is(cutting, index, "{") || is(cutting, index, "(");
        if (depth < 0) {
            return index;
        }
    }
    return cutting->file->token_count;
}

static bool opens_body_of(const Cutting *cutting, size_t brace, const char *keyword) {
    return is(cutting, brace, "{") &&
           (is(cutting, brace - 1, keyword) || is(cutting, brace - 2, keyword));
}

/* Whether a statement or a declaration can begin where the part does. */
static bool is_between_statements(const Cutting *cutting, MarkedPart part) {
    size_t bracket = enclosing_bracket(cutting, part.first);
    if (is(cutting, bracket, "(") || is(cutting, bracket - 1, "=") ||
        opens_body_of(cutting, bracket, "enum")) {
        return false;
    }
    size_t before = part.first - 1;
    return part.first == 0 || cutting->file->tokens[before].kind == TOKEN_DIRECTIVE ||
           is(cutting, before, ";") || is(cutting, before, "{") || is(cutting, before, "}") ||
           is(cutting, before, ":");
}

/* The spaces before the part's first token, if that token starts its line. */
static const char *indentation_of(const Cutting *cutting, MarkedPart part) {
    const char *text = cutting->file->text;
    if (part.first == part.after) {
        return INDENT;
    }
    size_t end = cutting->file->tokens[part.first].at;
    size_t start = end;
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t')) {
        start--;
    }
    if (start == end || start == 0 || text[start - 1] != '\n') {
        return INDENT;
    }
    return copy_of(text + start, end - start);
}

static void copy_up_to(Cutting *cutting, size_t offset) {
    text_add_bytes(&cutting->stub.text, cutting->file->text + cutting->copied,
                   offset - cutting->copied);
    cutting->copied = offset;
}

/* Puts whole lines in the place of the part and of the lines that its markers stood on. */
static void replace_with_lines(Cutting *cutting, MarkedPart part, const char *lines) {
    Text *text = &cutting->stub.text;
    copy_up_to(cutting, part.solution->start);
    while (text->size > 0 && strchr(" \t", text->bytes[text->size - 1])) {
        text->size--;
    }
    if (text->size > 0 && text->bytes[text->size - 1] != '\n') {
        text_add(text, "\n");
    }
    text_add_bytes(text, lines, strlen(lines));

    const char *rest = cutting->file->text + part.solution->end;
    rest += strspn(rest, " \t");
    if (*rest == '\n') {
        rest++;
    }
    cutting->copied = (size_t)(rest - cutting->file->text);
}

static void add_student_function(Cutting *cutting, const Definition *function) {
    if (!strings_contain(&cutting->stub.student_functions, function->name)) {
        strings_add(&cutting->stub.student_functions, function->name);
    }
}

/* Whether the stub's body uses the variable that this token declares. */
static bool stub_uses(const Cutting *cutting, const Definition *function, size_t declaration) {
    const char *name = outline_token_text(cutting->file, declaration);
    size_t end = outline_token_from(cutting->file, function->end);
    for (size_t i = declaration + 1; i < end; i++) {
        bool is_member = outline_token_is_any(cutting->file, i - 1, ". ->");
        if (is(cutting, i, name) && !is_member && !is_cut(cutting, i)) {
            return true;
        }
    }
    return false;
}

/* A line "(void)name;" for each variable in scope at the offset that only the solution uses. */
static const char *casts_to_void(Cutting *cutting, const Definition *function, size_t offset,
                                 const char *indent) {
    Text casts = {0};
    const Outline *file = cutting->file;
    size_t gap = outline_token_from(file, offset);
    DeclaredNames variables = outline_variables(file, outline_token_from(file, function->name_at),
                                                outline_token_from(file, function->end));
    FOR_EACH (const DeclaredName *variable, variables) {
        size_t token = variable->name;
        if (token >= gap || variable->scope_end < gap) {
            continue;
        }
        bool is_parameter = cutting->file->tokens[token].at < function->head_end;
        bool is_in_stub = is_parameter || !is_cut(cutting, token);
        if (is_in_stub && !cutting->is_cast[token] && !stub_uses(cutting, function, token)) {
            cutting->is_cast[token] = true;
            text_add(&casts, "%s(void)%s;\n", indent, outline_token_text(cutting->file, token));
        }
    }
    return text_string(&casts);
}

/* A statement that returns a zero of the function's type, or NULL if it has no result. */
static const char *return_of_zero(const Outline *file, const Definition *function) {
    const char *type = outline_words(file, function->start, function->name_at);
    if (strchr(type, '*')) {
        return "return 0;";
    }
    Strings qualifiers = strings_split("static inline extern const", " ");
    Strings numbers = strings_split("char short int long unsigned float double size_t", " ");
    Strings words = strings_split(type, " ");
    Text name = {0};
    FOR_EACH (const char *word, words) {
        if (equal(word, "void")) {
            return NULL;
        }
        if (equal(word, "bool")) {
            return "return false;";
        }
        if (strings_contain(&numbers, word)) {
            return "return 0;";
        }
        if (!strings_contain(&qualifiers, word)) {
            text_add(&name, " %s", word);
        }
    }
    if (name.size == 0) {
        return "return 0;";
    }
    return format("return (%s){0};", name.bytes + 1);
}

static bool holds_return(const Cutting *cutting, MarkedPart part) {
    for (size_t i = part.first; i < part.after; i++) {
        if (is(cutting, i, "return")) {
            return true;
        }
    }
    return false;
}

static bool is_return(const char *code) {
    Outline outline = outline_of(code, strlen(code));
    return outline_mentions(&outline, "return");
}

/* What stands in a function in the place of some statements. */
typedef struct {
    size_t offset; /* in the file; the variables in scope there may need a cast */
    const char *indent;
    const char *stub;   /* the instructor's code, or NULL */
    bool ends_function; /* nothing follows but the function's closing brace */
    bool must_return;   /* the function could otherwise end without a result */
} Gap;

static const char *lines_for_gap(Cutting *cutting, const Definition *function, Gap gap) {
    const char *casts = casts_to_void(cutting, function, gap.offset, gap.indent);
    const char *task = "write your code here.";
    if (gap.ends_function) {
        task = "replace the rest of this function with your code.";
    }
    Text lines = {0};
    text_add(&lines, "%s/* TODO: %s", gap.indent, task);
    if (*casts) {
        text_add(&lines, " (void) only hushes a warning.");
    }
    text_add(&lines, " */\n%s", casts);
    if (gap.stub) {
        text_add(&lines, "%s%s\n", gap.indent, gap.stub);
    }
    const char *zero = return_of_zero(cutting->file, function);
    if (gap.must_return && zero && !(gap.stub && is_return(gap.stub))) {
        text_add(&lines, "%s%s\n", gap.indent, zero);
    }
    return lines.bytes;
}

static void cut_statements(Cutting *cutting, MarkedPart part, const Definition *function) {
    bool ends_function = part.after + 1 == outline_token_from(cutting->file, function->end);
    bool ends_branch = is(cutting, part.after, "}") || is(cutting, part.after, "case") ||
                       is(cutting, part.after, "default");
    Gap gap = {.offset = part.solution->start,
               .indent = indentation_of(cutting, part),
               .stub = part.solution->stub,
               .ends_function = ends_function,
               .must_return = ends_function || (ends_branch && holds_return(cutting, part))};
    replace_with_lines(cutting, part, lines_for_gap(cutting, function, gap));
}

static void cut_members(Cutting *cutting, MarkedPart part) {
    const char *indent = indentation_of(cutting, part);
    Text lines = {0};
    text_add(&lines, "%s/* TODO: declare the members that you need. */\n", indent);
    if (part.solution->stub) {
        text_add(&lines, "%s%s\n", indent, part.solution->stub);
    } else if (is(cutting, part.first - 1, "{") && is(cutting, part.after, "}")) {
        text_add(&lines, "%sint placeholder; /* C allows no empty struct */\n", indent);
    }
    replace_with_lines(cutting, part, lines.bytes);
}

static void cut_inside_statement(Cutting *cutting, MarkedPart part) {
    if (part.solution->stub == NULL) {
        fail(cutting, part,
             "this marker is inside a statement or declaration, so say what stands there in the "
             "stub, as in BEGIN SOLUTION, stub: 0");
        return;
    }
    copy_up_to(cutting, part.solution->start);
    text_add(&cutting->stub.text, "/* TODO: replace this. */ %s", part.solution->stub);
    cutting->copied = part.solution->end;
}

typedef LIST(const Definition *) Functions;

/* The functions whose whole body lies in the part, and which the stub must still define. */
static Functions functions_to_keep(const Cutting *cutting, MarkedPart part) {
    Functions kept = {0};
    FOR_EACH (const Definition *function, cutting->file->definitions) {
        size_t body = outline_token_from(cutting->file, function->head_end);
        bool is_declared = outline_mentions(cutting->header, function->name);
        bool is_public = !function->is_static && (is_declared || equal(function->name, "main"));
        bool keeps_head = function->start < part.solution->start;
        if (body >= part.first && body < part.after && (is_public || keeps_head)) {
            LIST_ADD(kept, function);
        }
    }
    return kept;
}

/* Cuts a part that stands between functions, or that starts at the opening brace of one. */
static void cut_outside_functions(Cutting *cutting, MarkedPart part) {
    Functions kept = functions_to_keep(cutting, part);
    const char *stub = part.solution->stub;
    if (stub && kept.count > 1) {
        fail(cutting, part,
             format("one stub cannot serve both %s and %s: give each function its own markers",
                    kept.items[0]->name, kept.items[1]->name));
    }
    Text lines = {0};
    if (stub && kept.count == 0) {
        text_add(&lines, "%s\n", stub);
    }
    for (size_t i = 0; i < kept.count; i++) {
        const Definition *function = kept.items[i];
        if (i > 0) {
            text_add(&lines, "\n");
        }
        if (function->start >= part.solution->start) {
            text_add(&lines, "%s ",
                     outline_words(cutting->file, function->start, function->head_end));
        }
        Gap gap = {function->head_end, INDENT, stub, .ends_function = true, .must_return = true};
        text_add(&lines, "{\n%s}\n", lines_for_gap(cutting, function, gap));
        add_student_function(cutting, function);
    }
    replace_with_lines(cutting, part, text_string(&lines));
}

static void cut_part(Cutting *cutting, MarkedPart part) {
    if (!has_balanced_brackets(cutting, part)) {
        fail(cutting, part,
             "the brackets between this BEGIN SOLUTION and its END SOLUTION do not match: put "
             "both markers in the same block");
        return;
    }
    const Definition *function = outline_around(cutting->file, part.solution->start);
    if (function && part.solution->start < function->head_end) {
        fail(cutting, part, "a marker cannot stand inside a function's name or parameters");
        return;
    }
    if (function) {
        add_student_function(cutting, function);
    }
    size_t bracket = enclosing_bracket(cutting, part.first);
    bool starts_at_body =
        function && part.first == outline_token_from(cutting->file, function->head_end);
    if (!starts_at_body && !is_between_statements(cutting, part)) {
        cut_inside_statement(cutting, part);
    } else if (opens_body_of(cutting, bracket, "struct") ||
               opens_body_of(cutting, bracket, "union")) {
        cut_members(cutting, part);
    } else if (function && !starts_at_body) {
        cut_statements(cutting, part, function);
    } else {
        cut_outside_functions(cutting, part);
    }
}

Stub cut_stub(const Outline *file, const Outline *header) {
    Cutting cutting = {.file = file, .header = header};
    cutting.is_cast = allocate(file->token_count * sizeof(bool));
    cutting.solutions = find_solutions(file, &cutting.stub.error);
    for (size_t i = 0; i < cutting.solutions.count && cutting.stub.error.text == NULL; i++) {
        const Solution *solution = &cutting.solutions.items[i];
        MarkedPart part = {solution, outline_token_from(file, solution->start),
                           outline_token_from(file, solution->end)};
        cut_part(&cutting, part);
    }
    copy_up_to(&cutting, file->size);
    return cutting.stub;
}
