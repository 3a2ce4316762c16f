/* A few fix-ups are sure to be right. The others are tried: a change is kept only if it leaves
 * fewer errors, and is otherwise undone. */
#include "submission/compile/fix_up.h"

#include "submission/compile/declarations.h"
#include "submission/compile/headers.h"
#include "submission/compile/unit.h"

/* What it takes to undo a change. */
typedef struct {
    const Outline *texts;
    size_t flag_count;
    size_t compile_error_count;
} Checkpoint;

static Checkpoint checkpoint_of(const Build *build, const Unit *unit) {
    return (Checkpoint){build_snapshot(build), unit->flags.count, build->compile_errors.count};
}

static void go_back_to(Build *build, Unit *unit, Checkpoint checkpoint) {
    for (size_t i = 0; i < build->files.files.count; i++) {
        const Outline *text = &checkpoint.texts[i];
        if (build->current[i].text != text->text) {
            build->current[i] = *text;
            build_write_source(build->folder, &build->files.files.items[i], text->text, text->size);
        }
    }
    unit->flags.count = checkpoint.flag_count;
    build->compile_errors.count = checkpoint.compile_error_count;
}

static bool keep_if_better(Build *build, Unit *unit, Checkpoint before, const Compiled *failed) {
    Compiled tried = unit_compile(build, unit, CHECKER_NATIVE);
    if (tried.worked || (tried.first_error && tried.error_count < failed->error_count)) {
        build->edit_count++; /* new flags make the objects stale, as an edit does */
        return true;
    }
    go_back_to(build, unit, before);
    return false;
}

static bool add_flags_for_clash(Unit *unit, const Diagnostic *error, const char *flags) {
    if (!is_clash(error)) {
        return false;
    }
    strings_add_all(&unit->flags, strings_split(flags, " "));
    return true;
}

/* GNU C has functions called index and y1. */
static bool use_posix_c(Build *build, Unit *unit, const Diagnostic *error) {
    (void)build;
    return add_flags_for_clash(unit, error, "-std=c17 -D_POSIX_C_SOURCE=200809L");
}

/* POSIX has one called getline. */
static bool use_plain_c(Build *build, Unit *unit, const Diagnostic *error) {
    (void)build;
    return add_flags_for_clash(unit, error, "-std=c17 -U_POSIX_C_SOURCE");
}

/* Whether the colon at that index ends `case ...:`, `default:` or a label for goto. */
static bool ends_label(const Outline *outline, size_t colon) {
    if (!outline_token_is(outline, colon, ":")) {
        return false;
    }
    size_t first = colon;
    while (first > 0 && !outline_token_is_any(outline, first - 1, "; { } :")) {
        first--;
    }
    bool is_one_word = first + 1 == colon && outline->tokens[first].kind == TOKEN_WORD;
    return outline_token_is(outline, first, "case") ||
           (is_one_word && !outline_token_is(outline, first, "else"));
}

/* A declaration or a } may follow a label since gcc 11, but only since clang 18. An empty statement
 * between them suits every compiler. */
static bool end_label(Build *build, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    size_t offset = build_offset(build, error->place, error->column);
    size_t token = outline_token_from(outline, offset);
    if (!outline_token_is(outline, token, ":")) {
        token--;
    }
    bool may_be_refused =
        outline_token_is(outline, token + 1, "}") ||
        (token + 1 < outline->token_count && outline->tokens[token + 1].kind == TOKEN_WORD);
    if (!says_any(error, "expected expression|expected statement|label at end|a label can only") ||
        !may_be_refused || !ends_label(outline, token)) {
        return false;
    }
    size_t end = outline_token_end(outline, token);
    build_replace(build, error->place.file, end, end, ";");
    return true;
}

/* The head that the stub has for one of the assignment's functions, if the caller calls it and the
 * same file defines it with another head. Otherwise NULL. */
static const char *head_to_restore(const Outline *outline, const Outline *stubs,
                                   const Definition *caller, const char *name) {
    const Definition *callee = outline_find(outline, name);
    const Definition *stub = outline_find(stubs, name);
    if (!callee || !stub || callee == caller || !outline_word_in(outline, caller, name)) {
        return NULL;
    }
    const char *head = outline_words(stubs, stub->start, stub->head_end);
    return equal(head, outline_words(outline, callee->start, callee->head_end)) ? NULL : head;
}

/* A function that calls another as the contract says must not pay for that one's wrong head. */
static bool move_callee_aside(Build *build, Unit *unit, const Compiled *failed) {
    const Diagnostic *error = failed->first_error;
    const SourceFile *file = error->place.file;
    Outline outline = *build_outline(build, file);
    const Definition *caller =
        outline_around(&outline, build_offset(build, error->place, error->column));
    if (caller == NULL) {
        return false;
    }
    Text text = stub_text(build->assignment, "c");
    Outline stubs = outline_of(text.bytes, text.size);
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const char *name = build->assignment->functions[i].name;
        const char *head = head_to_restore(&outline, &stubs, caller, name);
        if (head == NULL || set_has(unit->moved_aside, i)) {
            continue;
        }
        unit->moved_aside |= FUNCTION_BIT(i);
        Checkpoint before = checkpoint_of(build, unit);
        move_aside(build, file, name, head);
        if (keep_if_better(build, unit, before, failed)) {
            return true;
        }
    }
    return false;
}

/* Makes a change and returns true, if the change might help with that error. */
typedef bool Change(Build *build, Unit *unit, const Diagnostic *error);

bool fix_up(Build *build, Unit *unit, const Compiled *failed) {
    static Change *const TRIED_ONCE[] = {use_posix_c, use_plain_c, include_given_header,
                                         guard_header, close_prototypes};
    const Diagnostic *error = failed->first_error;
    if (redirect_include(build, error) || follow_definition(build, unit, error) ||
        end_label(build, error)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(TRIED_ONCE); i++) {
        unsigned bit = 1U << i;
        Checkpoint before = checkpoint_of(build, unit);
        if ((unit->fix_ups_tried & bit) != 0 || !TRIED_ONCE[i](build, unit, error)) {
            continue;
        }
        unit->fix_ups_tried |= bit;
        if (keep_if_better(build, unit, before, failed)) {
            return true;
        }
    }
    return move_callee_aside(build, unit, failed);
}
