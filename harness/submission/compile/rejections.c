/* Compiles each unit once more, with the course's own flags, and finds the lines that they reject.
 *
 * It compiles the text as it first compiled for the grader, which for most files is as it was
 * handed in. An error that comes only of the grader's edits, or of what was handed out, is dropped.
 *
 * A compiler reports only the first comment of a file that starts with two slashes, so which
 * function paid would be a matter of order. And gcc takes one in a #define for a part of the macro,
 * which then fails at each use. So they are all blanked, and one is put below the last line. If
 * that one is rejected, so is each of them. */
#include "submission/internal.h"

#include <ctype.h>
#include <string.h>

enum { MOST_REJECTIONS = 2000 };

Strings course_flags(const AssignmentSpec *assignment) {
    static const char *const KEPT[] = {"-std=",         "-fsigned-char", "-fmax-errors",
                                       "-ferror-limit", "-fdiagnostics", "-fno-caret",
                                       "-fno-crash"};
    Strings flags = {0};
    Strings usual = compiler_flags("student");
    FOR_EACH (const char *flag, usual) {
        for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
            if (starts_with(flag, KEPT[i])) {
                strings_add(&flags, flag);
            }
        }
    }
    add_words(&flags, assignment->restrictions.compile_flags);
    /* A student's compiler may lack a warning that the instructor's has. */
    add_words(&flags, "-Wno-fatal-errors -Wno-unknown-warning-option");
    return flags;
}

bool is_about_disuse(const Diagnostic *diagnostic) {
    return says_any(diagnostic, "-Wunused|-Werror=unused|-Wunneeded");
}

/* ---- Comments ---- */

/* The reference is graded as a student's file is, and its markers are no part of its code. */
static bool is_marker(const char *text, Span comment) {
    char letters[sizeof "beginsolution"] = "";
    size_t count = 0;
    for (size_t i = 0; i < comment.size && count + 1 < sizeof letters; i++) {
        unsigned char byte = (unsigned char)text[comment.at + i];
        if (isalnum(byte)) {
            letters[count++] = (char)tolower(byte);
        }
    }
    return starts_with(letters, "beginsolution") || starts_with(letters, "endsolution");
}

static void blank(char *text, Span span) {
    for (size_t at = span.at; at < span.at + span.size; at++) {
        if (text[at] != '\n') {
            text[at] = ' ';
        }
    }
}

char *without_markers(const Outline *outline) {
    char *text = copy_of(outline->text, outline->size);
    Spans comments = line_comments(outline->text, outline->size);
    FOR_EACH (const Span *comment, comments) {
        if (is_marker(text, *comment)) {
            blank(text, *comment);
        }
    }
    return text;
}

/* How many conditions the text after the token is under. An outer #ifndef is a header's guard. */
static int conditions_after(const Outline *outline, const Token *token, int conditions) {
    if (token->kind != TOKEN_DIRECTIVE) {
        return conditions;
    }
    Strings words = directive_words(outline->text, token);
    const char *word = words.count > 0 ? words.items[0] : "";
    if (conditions == 0) {
        return is_among(word, "if ifdef else elif");
    }
    return conditions + is_among(word, "if ifdef ifndef") - equal(word, "endif");
}

/* The student's line comments, but for those under an #if: only the compiler knows if they count.
 */
static Spans plain_comments(const Outline *outline) {
    Spans comments = line_comments(outline->text, outline->size);
    Spans plain = {0};
    size_t token = 0;
    int conditions = 0;
    FOR_EACH (const Span *comment, comments) {
        for (; token < outline->token_count && outline->tokens[token].at < comment->at; token++) {
            conditions = conditions_after(outline, &outline->tokens[token], conditions);
        }
        if (conditions == 0 && !is_marker(outline->text, *comment)) {
            LIST_ADD(plain, *comment);
        }
    }
    return plain;
}

static void write_with_one_comment(const char *folder, const SourceFile *file,
                                   const Outline *outline) {
    Text text = {0};
    text_add_bytes(&text, without_markers(outline), outline->size);
    Spans comments = plain_comments(outline);
    FOR_EACH (const Span *comment, comments) {
        blank(text.bytes, *comment);
    }
    text_add(&text, "\n\n%s", comments.count > 0 ? "// all of them\n" : "");
    build_write_source(folder, file, text.bytes, text.size);
}

/* ---- Errors that are not the student's ---- */

static bool is_edited(const Outline *compiled, Place place) {
    const Outline *original = &place.file->outline;
    const char *before = original->text + outline_offset(original, place.line, 1);
    const char *after = compiled->text + outline_offset(compiled, place.line, 1);
    return strncmp(before, after, strcspn(before, "\n") + 1) != 0;
}

static const char *words_of(const Outline *outline, const Definition *function) {
    return function ? outline_words(outline, function->start, function->end)
                    : outline_words(outline, 0, outline->size);
}

static const Definition *function_of(const Diagnostic *error) {
    const Outline *outline = &error->place.file->outline;
    return outline_around(outline, outline_offset(outline, error->place.line, error->column));
}

/* Whether it is in a function that is as it was handed out, or says that something which was handed
 * out is unused. A parameter is the student's to use, or to cast to void as the stub does. */
static bool is_handed_out(const Diagnostic *error, const Outline *stub) {
    const Outline *own = &error->place.file->outline;
    const Definition *function = function_of(error);
    const Definition *original = function ? outline_find(stub, function->name) : NULL;
    if (function != NULL && original == NULL) {
        return false;
    }
    const char *handed_out = words_of(stub, original);
    if (function ? equal(words_of(own, function), handed_out)
                 : outline_has_same_tokens(own, stub)) {
        return true;
    }
    if (!is_about_disuse(error) || says(error, "parameter")) {
        return false;
    }
    size_t start = outline_offset(own, error->place.line, 1);
    const Token *directive = outline_directive_at(own, start);
    if (directive != NULL) {
        return strstr(stub->text, directive->text) != NULL;
    }
    size_t end = outline_offset(own, error->place.line, INT32_MAX);
    return strstr(handed_out, outline_words(own, start, end)) != NULL;
}

static bool is_in_stubs(const Diagnostic *error, SourceFiles stubs) {
    MemoryMark *mark = memory_mark(); /* there may be a thousand errors in a large file */
    bool is_found = false;
    FOR_EACH (const SourceFile *stub, stubs) {
        is_found |= is_handed_out(error, &stub->outline);
    }
    memory_release(mark);
    return is_found;
}

/* What was left out seems undeclared. So does a function whose head the flags have rejected. */
static bool misses_what_is_gone(const Diagnostic *error, bool has_left_out) {
    if (!says_any(error, "-Wimplicit-function-declaration|never defined|-Wundefined-internal")) {
        return false;
    }
    const char *name = quoted_in(error->message, 0);
    const Definition *callee = name ? definition_at(error->place, name) : NULL;
    return has_left_out || (callee != NULL && callee->line <= error->place.line);
}

/* It may be the code that was left out which uses it. */
static bool is_unused_global(const Diagnostic *error) {
    return says_any(error, "-Wunused-function|-Wunneeded") ||
           (is_about_disuse(error) && function_of(error) == NULL);
}

/* ---- The compile ---- */

static void add_rejection(Diagnostics *rejections, Diagnostic rejection) {
    FOR_EACH (const Diagnostic *known, *rejections) {
        if (is_same_place(known->place, rejection.place)) {
            return;
        }
    }
    if (rejections->count < MOST_REJECTIONS) {
        LIST_ADD(*rejections, rejection);
    }
}

static void reject_comments(Diagnostics *rejections, const Outline *outline, Diagnostic error) {
    if (outline_offset(outline, error.place.line, 1) < outline->size) { /* it is under an #if */
        add_rejection(rejections, error);
    }
    Spans comments = plain_comments(outline);
    for (size_t i = 0; i < comments.count && i < MOST_REJECTIONS; i++) {
        error.place.line = outline_line(outline, comments.items[i].at);
        error.column = outline_column(outline, comments.items[i].at);
        add_rejection(rejections, error);
    }
}

/* gcc's "[-Werror=vla]" becomes "[-Wvla]", which is what the tables of meanings know. */
static const char *with_warning_named(const char *message) {
    const char *name = strstr(message, "[-Werror=");
    if (name == NULL) {
        return message;
    }
    return format("%.*s[-W%s", (int)(name - message), message, name + strlen("[-Werror="));
}

static Compiled compile_as_the_course_does(const Build *build, const Unit *unit) {
    const char *folder = format("%s-course", build->folder);
    for (size_t i = 0; i < build->files.files.count; i++) {
        write_with_one_comment(folder, &build->files.files.items[i], &unit->texts[i]);
    }
    Strings arguments = header_folders(build);
    strings_add_all(&arguments, course_flags(build->assignment));
    /* The course's standard holds, and not the one that a fix-up chose. */
    bool has_standard = strstr(build->assignment->restrictions.compile_flags, "-std=") ||
                        is_among("-ansi", build->assignment->restrictions.compile_flags);
    FOR_EACH (const char *flag, unit->flags) {
        if (!has_standard || !(starts_with(flag, "-std=") || strstr(flag, "_POSIX_C_SOURCE"))) {
            strings_add(&arguments, flag);
        }
    }
    add_words(&arguments, "-S -o ../unit.s -x c"); /* some warnings come only as code is made */
    strings_add(&arguments, format("./%s", unit->file->name));
    return compiler_run(source_folder(folder), &arguments, &build->files);
}

static void add_rejections(Diagnostics *rejections, Build *build, const Unit *unit,
                           SourceFiles stubs) {
    Compiled compiled = compile_as_the_course_does(build, unit);
    if (!compiled.worked && compiled.first_error == NULL) {
        strings_add(&build->notes,
                    format("The compiler here could not check %s with the course's flags, %s.",
                           unit->file->name, build->assignment->restrictions.compile_flags));
    }
    bool has_left_out =
        build->compile_errors.count > 0 || build->lacks_header || unit->repeats_functions;
    Place upset = {0}; /* the rest of a line that calls an undeclared function */
    FOR_EACH (Diagnostic *error, compiled.diagnostics) {
        const SourceFile *file = error->place.file;
        if (!error->is_error || file == NULL || is_given_file(file)) {
            continue;
        }
        const Outline *text = &unit->texts[file - build->files.files.items];
        error->message = with_warning_named(error->message);
        if (says_any(error, NO_LINE_COMMENTS)) {
            reject_comments(rejections, text, *error);
            continue;
        }
        if (misses_what_is_gone(error, has_left_out)) {
            upset = error->place;
        }
        bool is_of_an_edit =
            is_edited(text, error->place) || (has_left_out && is_unused_global(error));
        if (!is_of_an_edit && !is_same_place(error->place, upset) && !is_in_stubs(error, stubs)) {
            add_rejection(rejections, *error);
        }
    }
}

Diagnostics build_rejections(Build *build) {
    SourceFiles stubs = stub_files(build->assignment);
    Diagnostics rejections = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        if (!is_given_file(build->units[i].file)) {
            add_rejections(&rejections, build, &build->units[i], stubs);
        }
    }
    return rejections;
}
