/* For one error, the file is cut off after the broken function, so that this function holds all the
 * errors. Then each candidate edit is compiled, until one moves the first error on. The search goes
 * on from that text, since one function often has several mistakes, until it compiles or no edit
 * helps. It is bounded by counts, so that the same submission always gets the same words. */
#include "diagnose/repair/internal.h"

#include <string.h>

enum {
    MOST_COMPILES_FOR_ERROR = 40,
    MOST_COMPILES = 200,
    MOST_REPAIRS = 6, /* for one error */
    MOST_TEXT_BYTES = 100000,
    MOST_BYTES_COMPILED = 2000000, /* in all attempts together, which bounds their memory */
};

/* Of CPU time. Only a source that is very slow to compile gets this far. */
static const double MOST_SECONDS = 10;

/* A guess that makes the compiler warn of one of these has only hidden the mistake. */
static const char SUSPICIOUS[] =
    "-Wimplicit|-Wint-conversion|-Wunused-value|-Wunused-comparison|-Wempty-body|-Wmultichar|"
    "-Wunused-label|-Wmissing-declarations|no type or storage class|empty declaration|"
    "with no value|should return a value|does not declare anything";

typedef struct {
    const Build *build;
    const char *folder;
    size_t compiles_left;
    size_t compiles_left_for_error;
    size_t bytes_compiled;
    double deadline;

    /* The error that is being worked on. */
    const SourceFile *file;
    Unit unit;
    size_t region_start; /* the offset at which its function or declarations begin */
} RepairSearch;

/* A text of the broken file, and what the compiler says of it. */
typedef struct {
    Outline outline;
    Compiled compiled;
} Attempt;

typedef enum { NO_PROGRESS, PROGRESS_IN_LINE, PROGRESS_PAST_LINE } Progress;

static bool is_over(const RepairSearch *search) {
    return search->compiles_left == 0 || search->bytes_compiled > MOST_BYTES_COMPILED ||
           compiler_seconds_used() > search->deadline;
}

static bool may_compile(const RepairSearch *search) {
    return !is_over(search) && search->compiles_left_for_error > 0;
}

static Compiled check_syntax(RepairSearch *search, const char *flags) {
    search->compiles_left--;
    search->compiles_left_for_error--;
    Strings arguments = unit_arguments(search->build, &search->unit, CHECKER_NATIVE,
                                       format("-fsyntax-only %s", flags ? flags : ""));
    return compiler_run(source_folder(search->folder), &arguments, &search->build->files);
}

static Attempt attempt_of(RepairSearch *search, Text text, const char *flags) {
    search->bytes_compiled += text.size;
    build_write_source(search->folder, search->file, text_string(&text), text.size);
    return (Attempt){.outline = {.text = text.bytes, .size = text.size},
                     .compiled = check_syntax(search, flags)};
}

/* Most attempts are dropped, so the tokens are found only when they are needed. */
static const Outline *outline_in(Attempt *attempt) {
    if (attempt->outline.tokens == NULL) {
        attempt->outline = outline_of(attempt->outline.text, attempt->outline.size);
    }
    return &attempt->outline;
}

/* The text up to `end`, then `ending`, and an #endif for each conditional that is open there. */
static Text cut_off(const Outline *outline, size_t end, const char *ending) {
    int open_conditionals = 0;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].at < end; i++) {
        const char *text = outline->tokens[i].text;
        open_conditionals += starts_with(text, "#if") - starts_with(text, "#endif");
    }
    Text text = {0};
    text_add_bytes(&text, outline->text, end);
    text_add(&text, "%s", ending);
    for (int i = 0; i < open_conditionals; i++) {
        text_add(&text, "\n#endif");
    }
    text_add(&text, "\n");
    return text;
}

/* The start of the first function that begins after the offset, or the end of the text. */
static size_t next_function_start(const Outline *outline, size_t offset) {
    FOR_EACH (const Definition *function, outline->definitions) {
        if (function->start > offset) {
            return function->start;
        }
    }
    return outline->size;
}

/* The text that ends with the function whose name is on that line, or none. An unclosed function
 * keeps what follows it, since a comment there may have swallowed its end. */
static Text text_through_function(const Outline *outline, int line, size_t *start) {
    FOR_EACH (const Definition *function, outline->definitions) {
        if (function->line == line) {
            *start = function->start;
            size_t end = function->is_unclosed ? next_function_start(outline, function->start)
                                               : line_end(outline, function->end);
            return cut_off(outline, end, "");
        }
    }
    return (Text){0};
}

/* The text that ends before the next function. If the error showed in a function's head, that head
 * is kept as a declaration. */
static Text text_through_declarations(const Outline *outline, size_t offset, size_t *start) {
    *start = 0;
    FOR_EACH (const Definition *function, outline->definitions) {
        if (offset < function->start) {
            return cut_off(outline, function->start, "");
        }
        if (offset < function->end) {
            return cut_off(outline, function->head_end, ";");
        }
        *start = function->end;
    }
    return cut_off(outline, outline->size, "");
}

/* Writes the files as they were when the error showed, and returns the broken one's text. If that
 * is a header, the unit is cut off before its first function, whose errors are not the header's. */
static Text set_up(RepairSearch *search, const CompileError *error) {
    const SourceFile *files = search->build->files.files.items;
    search->file = error->error.place.file;
    search->unit = (Unit){.file = error->unit.file};
    strings_add_all(&search->unit.flags, error->unit.flags);
    search->compiles_left_for_error = MOST_COMPILES_FOR_ERROR;
    build_write_sources(search->build, search->folder, error->texts);
    if (search->file != search->unit.file) {
        const Outline *unit = &error->texts[search->unit.file - files];
        Text text = cut_off(unit, next_function_start(unit, 0), "");
        build_write_source(search->folder, search->unit.file, text.bytes, text.size);
    }
    const Outline *outline = &error->texts[search->file - files];
    if (error->function != NULL) {
        return text_through_function(outline, error->place.line, &search->region_start);
    }
    size_t offset = outline_offset(outline, error->error.place.line, error->error.column);
    return text_through_declarations(outline, offset, &search->region_start);
}

static bool has_diagnostic(const Compiled *compiled, const Diagnostic *wanted) {
    FOR_EACH (const Diagnostic *other, compiled->diagnostics) {
        if (other->place.line == wanted->place.line && equal(other->message, wanted->message)) {
            return true;
        }
    }
    return false;
}

static bool raises_suspicion(const Compiled *before, const Compiled *after, int changed_line) {
    int last_line = before->first_error->place.line;
    FOR_EACH (const Diagnostic *warning, after->diagnostics) {
        bool is_near = warning->place.line == changed_line || warning->place.line == last_line;
        if (is_near && says_any(warning, SUSPICIOUS) && !has_diagnostic(before, warning)) {
            return true;
        }
    }
    return false;
}

/* For an error that is still on the same line. A change alters the number of tokens, so the error's
 * position is counted from both ends of the text. */
static bool has_moved_on(const ErrorSite *site, const RepairCandidate *candidate, Attempt *after) {
    const Diagnostic *error = after->compiled.first_error;
    const Outline *outline = outline_in(after);
    size_t offset = outline_offset(outline, error->place.line, error->column);
    size_t token = outline_token_from(outline, offset);
    size_t tokens_left = outline->token_count - token;
    size_t tokens_left_before = site->outline->token_count - site->token;
    if (token > site->token && tokens_left < tokens_left_before) {
        return true;
    }
    bool touches_error = /* it covers the error's token, or one next to it */
        site->token + 1 >= outline_token_from(site->outline, candidate->start) &&
        site->token <= outline_token_from(site->outline, candidate->end);
    bool has_moved_back = offset < candidate->start ||
                          (site->offset >= candidate->end && tokens_left > tokens_left_before);
    return candidate->edit->certainty != GUESS && touches_error && !has_moved_back &&
           !says(error, site->error->message);
}

static Progress progress_of(const ErrorSite *site, const Attempt *before,
                            const RepairCandidate *candidate, Attempt *after) {
    int changed_line = outline_line(site->outline, candidate->mark);
    if (candidate->edit->certainty == GUESS &&
        raises_suspicion(&before->compiled, &after->compiled, changed_line)) {
        return NO_PROGRESS;
    }
    const Diagnostic *error = after->compiled.first_error;
    if (after->compiled.worked) {
        return PROGRESS_PAST_LINE;
    }
    if (error == NULL || error->place.file != site->error->place.file) {
        return NO_PROGRESS;
    }
    if (error->place.line > site->error->place.line) {
        return PROGRESS_PAST_LINE;
    }
    return has_moved_on(site, candidate, after) ? PROGRESS_IN_LINE : NO_PROGRESS;
}

/* Returns the first candidate that gets past the error's line, or that is certain and gets further
 * at all. Failing that, the first guess that gets further in the line; or NULL. */
static const RepairCandidate *best_candidate(RepairSearch *search, ErrorSite *site,
                                             const Attempt *current, Attempt *next) {
    RepairCandidates candidates = repair_candidates(site);
    const RepairCandidate *best = NULL;
    for (size_t i = 0; i < candidates.count && may_compile(search); i++) {
        const RepairCandidate *candidate = &candidates.items[i];
        Attempt tried =
            attempt_of(search, repaired_text(site->outline, candidate), candidate->flags);
        Progress progress = progress_of(site, current, candidate, &tried);
        bool is_enough = progress == PROGRESS_PAST_LINE ||
                         (progress == PROGRESS_IN_LINE && candidate->edit->certainty != GUESS);
        if (is_enough || (progress == PROGRESS_IN_LINE && best == NULL)) {
            best = candidate;
            *next = tried;
        }
        if (is_enough) {
            break;
        }
    }
    return best;
}

/* A column is given only if the line is still as the student wrote it up to there. */
static Repair repair_from(const RepairSearch *search, const ErrorSite *site,
                          const RepairCandidate *candidate) {
    size_t mark = candidate->mark;
    Repair repair = {candidate->edit->kind, candidate->words,
                     .place = {search->file, outline_line(site->outline, mark)}};
    const Outline *written = &search->file->outline;
    size_t start = line_start(site->outline, mark);
    bool is_as_written = strncmp(written->text + outline_offset(written, repair.place.line, 1),
                                 site->outline->text + start, mark - start) == 0;
    if (is_as_written && !candidate->marks_only_line) {
        repair.column = outline_column(site->outline, mark);
    }
    return repair;
}

/* A wrong guess often only shifts a syntax error to the next line. */
static bool confirms_guess(const Diagnostic *before, const Compiled *after) {
    const Diagnostic *error = after->first_error;
    return after->worked || error->place.line > before->place.line + 1 ||
           (error->place.line > before->place.line && !says_any(error, SYNTAX_ERROR));
}

/* A guess that is not confirmed by itself is kept if a later repair is. */
static void search_edits(RepairSearch *search, Attempt current, CompileError *error) {
    size_t confirmed_count = 0;
    while (!current.compiled.worked && error->repairs.count < MOST_REPAIRS) {
        const Diagnostic *stop = current.compiled.first_error;
        ErrorSite site =
            error_site_of(search->build, outline_in(&current), stop, search->region_start);
        Attempt next;
        const RepairCandidate *candidate = best_candidate(search, &site, &current, &next);
        if (candidate == NULL) {
            break;
        }
        LIST_ADD(error->repairs, repair_from(search, &site, candidate));
        bool has_passed_three_lines =
            error->repairs.count >= 3 && stop->place.line >= error->repairs.items[0].place.line + 3;
        if (candidate->edit->certainty != GUESS || confirms_guess(stop, &next.compiled)) {
            confirmed_count = error->repairs.count;
        } else if (has_passed_three_lines) {
            confirmed_count = error->repairs.count - 1;
        }
        if (candidate->edit->certainty == CERTAIN_AND_LAST) {
            break;
        }
        if (candidate->flags != NULL) {
            strings_add_all(&search->unit.flags, strings_split(candidate->flags, " "));
        }
        current = next;
    }
    error->repairs.count = confirmed_count;
}

/* The line of the first token in which a header differs from the one that was handed out. */
static int first_changed_line(const Outline *header, const Outline *given) {
    size_t i = 0;
    while (i + 1 < header->token_count && i < given->token_count &&
           outline_token_is(header, i, outline_token_text(given, i))) {
        i++;
    }
    return i < header->token_count ? header->tokens[i].line : 1;
}

/* Whether the code compiles once the student's copy of the assignment's header is put back. */
static bool try_given_header(RepairSearch *search, CompileError *error) {
    const Build *build = search->build;
    const SourceFile *given = given_header(build);
    for (const SourceFile *file = build->files.files.items; file < given; file++) {
        if (file == search->file || !equal(base_name(file->name), base_name(given->name)) ||
            outline_has_same_tokens(&file->outline, &given->outline) || !may_compile(search)) {
            continue;
        }
        build_write_source(search->folder, file, given->outline.text, given->outline.size);
        if (check_syntax(search, NULL).worked) {
            const char *words = format("%s has been changed, first at this line. With the header "
                                       "as it was handed out, the code compiles. Put it back.",
                                       file->name);
            Place place = {file, first_changed_line(&file->outline, &given->outline)};
            LIST_ADD(error->repairs, (Repair){CHANGED_HEADER, words, place, 0});
            return true;
        }
        const Outline *theirs = &error->texts[file - build->files.files.items];
        build_write_source(search->folder, file, theirs->text, theirs->size);
    }
    return false;
}

static void repair_error(RepairSearch *search, CompileError *error) {
    Text text = set_up(search, error);
    if (text.size == 0 || text.size > MOST_TEXT_BYTES) {
        return;
    }
    /* If the error does not show in the shortened text, every edit would seem to repair it. */
    Attempt first = attempt_of(search, text, NULL);
    const Diagnostic *shown = first.compiled.first_error;
    if (shown != NULL && shown->place.file == search->file && !try_given_header(search, error)) {
        search_edits(search, first, error);
    }
}

/* The line at which the text first names something outside its functions, or 0. */
static int line_declaring(const Outline *outline, const char *name) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        Strings words = {0};
        if (token->kind == TOKEN_DIRECTIVE) {
            words = directive_words(outline->text, token);
        }
        if ((outline_token_is(outline, i, name) || strings_contain(&words, name)) &&
            !outline_around(outline, token->at)) {
            return token->line;
        }
    }
    return 0;
}

/* The earlier error for which the declaration of the name that this error lacks was left out. */
static const CompileError *error_that_cut_name(const Build *build, const CompileError *error) {
    const char *name = quoted_in(error->error.message, 0);
    if (name == NULL || !says_any(&error->error, UNKNOWN_TYPE)) {
        return NULL;
    }
    for (const CompileError *earlier = build->compile_errors.items; earlier < error; earlier++) {
        const SourceFile *file = earlier->error.place.file;
        if (earlier->function != NULL) {
            continue;
        }
        int line = line_declaring(&file->outline, name);
        if (line > 0 && line <= earlier->error.place.line &&
            line != line_declaring(&error->texts[file - build->files.files.items], name)) {
            return earlier;
        }
    }
    return NULL;
}

/* The earlier error for which the head of a function that this line calls was left out. The
 * compiler then takes the function for the C library's, or for one that returns int. */
static const CompileError *error_that_cut_callee(const Build *build, const CompileError *error) {
    if (!says_any(&error->error, "argument|incompatible|invalid initializer|" NOT_A_STRUCT)) {
        return NULL;
    }
    Place place = error->error.place;
    for (const CompileError *earlier = build->compile_errors.items; earlier < error; earlier++) {
        Match call;
        if (earlier->function != NULL && earlier->error.place.line == earlier->place.line &&
            graded_index(build, earlier->function) < 0 &&
            pattern_find_on_line(&place.file->outline, place.line,
                                 format("%s (", earlier->function), &call)) {
            return earlier;
        }
    }
    return NULL;
}

/* Leaving out a broken declaration makes errors in the code that needs it. Those are no mistakes of
 * their own, and an edit that repaired one would name a false cause. Returns the earlier error that
 * this one only follows from, or NULL. */
static const CompileError *earlier_error_behind(const Build *build, const CompileError *error) {
    const CompileError *earlier = error_that_cut_name(build, error);
    if (earlier == NULL) {
        earlier = error_that_cut_callee(build, error);
    }
    if (earlier != NULL && earlier->follows != NULL) {
        return earlier->follows;
    }
    return earlier;
}

void find_compile_repairs(Build *build) {
    RepairSearch search = {build, format("%s-repairs", build->folder), MOST_COMPILES,
                           .deadline = compiler_seconds_used() + MOST_SECONDS};
    for (size_t i = 0; i < build->compile_errors.count && !build->failure; i++) {
        CompileError *error = &build->compile_errors.items[i];
        if (error->texts == NULL) {
            continue;
        }
        error->follows = earlier_error_behind(build, error);
        if (error->follows == NULL && !is_over(&search)) {
            repair_error(&search, error);
        }
    }
}
