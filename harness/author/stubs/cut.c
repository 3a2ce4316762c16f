/* Cuts the stubs of a lab. It copies each file of the reference, and replaces each marked part by
 * what its place calls for:
 *
 *   statements of a function   a TODO, casts that hush warnings, and the stub's code or a return
 *   a function's whole body    the same, in braces
 *   a struct's members         a TODO, and a placeholder if the struct would be empty
 *   part of a statement        a TODO and the stub's code, which is then required
 *   anything else              the stub's code, or nothing
 */
#include "author/internal.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    CutFile *result;
    const Outline *file;
    Outline header; /* the stub of NAME.h */
    size_t copied;  /* the offset in the file up to which the stub has been written */
    bool *is_cast;  /* for each token: it declares a variable that has been cast to void */
} Cutting;

enum { MOST_BYTES_IN_FILE = 1024 * 1024 };

static const char INDENT[] = "    ";

static bool is(const Cutting *cutting, size_t index, const char *text) {
    return outline_token_is(cutting->file, index, text);
}

static _Noreturn void fail(const Cutting *cutting, const Solution *part, const char *text) {
    give_up("%s:%d: %s", cutting->result->path, outline_line(cutting->file, part->start), text);
}

bool is_cut(const CutFile *file, size_t token) {
    size_t at = file->reference.tokens[token].at;
    FOR_EACH (const Solution *solution, file->solutions) {
        if (at >= solution->start && at < solution->end) {
            return true;
        }
    }
    return false;
}

/* 1 for a token that opens a block or parentheses, -1 for one that closes them, or else 0. */
static int depth_change(const Cutting *cutting, size_t index) {
    const char *token = outline_token_text(cutting->file, index);
    return is_among(token, "{ (") - is_among(token, "} )");
}

/* The index of the innermost ( or { that is open before the token, or the count of tokens. */
static size_t enclosing_bracket(const Cutting *cutting, size_t index) {
    int depth = 0;
    while (index > 0) {
        index--;
        depth -= depth_change(cutting, index);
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
static bool is_between_statements(const Cutting *cutting, const Solution *part) {
    size_t bracket = enclosing_bracket(cutting, part->first);
    if (is(cutting, bracket, "(") || is(cutting, bracket - 1, "=") ||
        opens_body_of(cutting, bracket, "enum")) {
        return false;
    }
    size_t before = part->first - 1;
    return part->first == 0 || cutting->file->tokens[before].kind == TOKEN_DIRECTIVE ||
           outline_token_is_any(cutting->file, before, "; { } :");
}

/* The spaces before the part's first token, if that token starts its line. */
static const char *indentation_of(const Cutting *cutting, const Solution *part) {
    const char *text = cutting->file->text;
    if (part->first == part->after) {
        return INDENT;
    }
    size_t end = cutting->file->tokens[part->first].at;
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
    text_add_bytes(&cutting->result->stub, cutting->file->text + cutting->copied,
                   offset - cutting->copied);
    cutting->copied = offset;
}

/* Puts whole lines in the place of the part and of the lines that its markers stood on. */
static void replace_with_lines(Cutting *cutting, const Solution *part, const char *lines) {
    Text *text = &cutting->result->stub;
    copy_up_to(cutting, part->start);
    while (text->size > 0 && strchr(" \t", text->bytes[text->size - 1])) {
        text->size--;
    }
    if (text->size > 0 && text->bytes[text->size - 1] != '\n') {
        text_add(text, "\n");
    }
    text_add_bytes(text, lines, strlen(lines));

    const char *rest = cutting->file->text + part->end;
    rest += strspn(rest, " \t");
    if (*rest == '\n') {
        rest++;
    }
    cutting->copied = (size_t)(rest - cutting->file->text);
}

/* Whether the stub's body uses the variable that this token declares. */
static bool stub_uses(const Cutting *cutting, const Definition *function, size_t declaration) {
    const char *name = outline_token_text(cutting->file, declaration);
    size_t end = outline_token_from(cutting->file, function->end);
    for (size_t i = declaration + 1; i < end; i++) {
        bool is_member = outline_token_is_any(cutting->file, i - 1, ". ->");
        if (is(cutting, i, name) && !is_member && !is_cut(cutting->result, i)) {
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
        bool is_in_stub = is_parameter || !is_cut(cutting->result, token);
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
    Strings words = strings_split(type, " ");
    Text name = {0};
    FOR_EACH (const char *word, words) {
        if (equal(word, "void")) {
            return NULL;
        }
        if (equal(word, "bool")) {
            return "return false;";
        }
        if (is_among(word, "char short int long unsigned float double size_t")) {
            return "return 0;";
        }
        if (!is_among(word, "static inline extern const")) {
            text_add(&name, " %s", word);
        }
    }
    return name.size > 0 ? format("return (%s){0};", name.bytes + 1) : "return 0;";
}

static bool holds_return(const Cutting *cutting, const Solution *part) {
    for (size_t i = part->first; i < part->after; i++) {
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

static void cut_statements(Cutting *cutting, const Solution *part, const Definition *function) {
    bool ends_function = part->after + 1 == outline_token_from(cutting->file, function->end);
    bool ends_branch = outline_token_is_any(cutting->file, part->after, "} case default");
    Gap gap = {.offset = part->start,
               .indent = indentation_of(cutting, part),
               .stub = part->stub,
               .ends_function = ends_function,
               .must_return = ends_function || (ends_branch && holds_return(cutting, part))};
    replace_with_lines(cutting, part, lines_for_gap(cutting, function, gap));
}

static void cut_members(Cutting *cutting, const Solution *part) {
    const char *indent = indentation_of(cutting, part);
    Text lines = {0};
    text_add(&lines, "%s/* TODO: declare the members that you need. */\n", indent);
    if (part->stub) {
        text_add(&lines, "%s%s\n", indent, part->stub);
    } else if (is(cutting, part->first - 1, "{") && is(cutting, part->after, "}")) {
        text_add(&lines, "%sint placeholder; /* C allows no empty struct */\n", indent);
    }
    replace_with_lines(cutting, part, lines.bytes);
}

static void cut_inside_statement(Cutting *cutting, const Solution *part) {
    if (part->stub == NULL) {
        fail(cutting, part,
             "this marker is inside a statement or declaration, so say what stands there in the "
             "stub, as in BEGIN SOLUTION, stub: 0");
    }
    copy_up_to(cutting, part->start);
    text_add(&cutting->result->stub, "/* TODO: replace this. */ %s", part->stub);
    cutting->copied = part->end;
}

typedef LIST(const Definition *) KeptFunctions;

/* The functions whose whole body lies in the part, and which the stub must still define. */
static KeptFunctions functions_to_keep(const Cutting *cutting, const Solution *part) {
    KeptFunctions kept = {0};
    FOR_EACH (const Definition *function, cutting->file->definitions) {
        size_t body = outline_token_from(cutting->file, function->head_end);
        bool is_declared = outline_mentions(&cutting->header, function->name);
        bool is_public = !function->is_static && (is_declared || equal(function->name, "main"));
        bool keeps_head = function->start < part->start;
        if (body >= part->first && body < part->after && (is_public || keeps_head)) {
            LIST_ADD(kept, function);
        }
    }
    return kept;
}

/* Cuts a part that stands between functions, or that starts at the opening brace of one. */
static void cut_outside_functions(Cutting *cutting, const Solution *part) {
    KeptFunctions kept = functions_to_keep(cutting, part);
    const char *stub = part->stub;
    if (stub && kept.count > 1) {
        fail(cutting, part,
             format("one stub cannot serve both %s and %s: give each function its own markers",
                    kept.items[0]->name, kept.items[1]->name));
    }
    Text lines = {0};
    if (stub && kept.count == 0) {
        text_add(&lines, "%s\n", stub);
    }
    FOR_EACH (const Definition *function, kept) {
        if (lines.size > 0) {
            text_add(&lines, "\n");
        }
        if (function->start >= part->start) {
            text_add(&lines, "%s ",
                     outline_words(cutting->file, function->start, function->head_end));
        }
        Gap gap = {function->head_end, INDENT, stub, .ends_function = true, .must_return = true};
        text_add(&lines, "{\n%s}\n", lines_for_gap(cutting, function, gap));
        strings_add_once(&cutting->result->student_functions, function->name);
    }
    replace_with_lines(cutting, part, text_string(&lines));
}

static void cut_part(Cutting *cutting, const Solution *part) {
    int depth = 0;
    for (size_t i = part->first; i < part->after && depth >= 0; i++) {
        depth += depth_change(cutting, i);
    }
    if (depth != 0) {
        fail(cutting, part,
             "the brackets between this BEGIN SOLUTION and its END SOLUTION do not match: put "
             "both markers in the same block");
    }
    const Definition *function = outline_around(cutting->file, part->start);
    if (function && part->start < function->head_end) {
        fail(cutting, part, "a marker cannot stand inside a function's name or parameters");
    }
    if (function) {
        strings_add_once(&cutting->result->student_functions, function->name);
    }
    size_t bracket = enclosing_bracket(cutting, part->first);
    bool starts_at_body =
        function && part->first == outline_token_from(cutting->file, function->head_end);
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

CutFile cut_text(const char *path, const char *text, const char *header) {
    CutFile file = {.path = path, .reference = outline_of(text, strlen(text))};
    file.solutions = find_solutions(path, &file.reference);
    Cutting cutting = {&file, &file.reference, outline_of(header, strlen(header)),
                       .is_cast = allocate(file.reference.token_count * sizeof(bool))};
    FOR_EACH (const Solution *part, file.solutions) {
        cut_part(&cutting, part);
    }
    copy_up_to(&cutting, file.reference.size);
    return file;
}

bool is_source_file(const char *name) {
    return !is_stray_file(name) &&
           (ends_with(name, ".c") || ends_with(name, ".h") || ends_with(name, ".inc"));
}

static CutFile cut_file(const char *path, const char *header) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > MOST_BYTES_IN_FILE) {
        give_up("%s:1: this file is larger than the limit of 1 MB", path);
    }
    Text raw = {0};
    if (!read_file(path, &raw)) {
        give_up("%s:1: cannot read this file: %s", path, strerror(errno));
    }
    Text text = decode_text(text_string(&raw), raw.size);
    if (strlen(text.bytes) != text.size) {
        give_up("%s:1: this is not a text file", path);
    }
    return cut_text(path, text.bytes, header);
}

/* An old copy of the solution, left in the folder without markers, would be handed out whole. */
static void refuse_unmarked_copy(const CutLab *lab, const CutFile *file) {
    FOR_EACH (const Definition *function, file->reference.definitions) {
        if (strings_contain(&lab->student_functions, function->name) &&
            !strings_contain(&file->student_functions, function->name) && !function->is_static) {
            give_up("%s:%d: %s is defined again here, without markers. Every source file in this "
                    "folder is handed out: move this one away",
                    file->path, function->line, function->name);
        }
    }
}

CutLab cut_lab(const char *folder, const char *name, bool has_runs) {
    Strings names = command_of("%s.h %s.c", name, name);
    Strings others = names_in(folder);
    FOR_EACH (const char *other, others) {
        if (is_source_file(other) && !strings_contain(&names, other)) {
            strings_add(&names, other);
        }
    }
    CutLab lab = {0};
    FOR_EACH (const char *file_name, names) {
        const char *header = lab.files.count > 0 ? text_string(&lab.files.items[0].stub) : "";
        const char *path = format("%s/%s", folder, file_name);
        bool lacks_header = has_runs && lab.files.count == 0 && !exists(path);
        CutFile file = lacks_header ? cut_text(path, "", "") : cut_file(path, header);
        if (!is_program_file(file_name) || (has_runs && equal(file_name, "main.c"))) {
            strings_add_all(&lab.student_functions, file.student_functions);
        }
        LIST_ADD(lab.files, file);
    }
    FOR_EACH (const CutFile *file, lab.files) {
        refuse_unmarked_copy(&lab, file);
    }
    if (lab.student_functions.count == 0) {
        give_up("%s/%s.c:1: no function has markers. Put // BEGIN SOLUTION and // END SOLUTION "
                "around the code that students write",
                folder, name);
    }
    return lab;
}

void cut_lab_write(const CutLab *lab, const char *folder) {
    for (size_t i = 0; i < lab->files.count; i++) {
        const char *text = text_string(&lab->files.items[i].stub);
        bool is_required = i <= 1 && exists(lab->files.items[i].path);
        if (is_required || text[strspn(text, " \t\n")] != '\0') {
            write_or_fault(format("%s/%s", folder, base_name(lab->files.items[i].path)), text);
        }
    }
}
