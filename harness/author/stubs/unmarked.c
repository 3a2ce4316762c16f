/* Follows the names twice through the reference's files: from the code that students get in any
 * case, and then from the solutions. What only the second search finds would give a solution away.
 */
#include "author/internal.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Items helpers; /* the unmarked items that might be part of a solution */

    Strings used_by_stubs;
    Strings used_by_solutions;
    Strings all_names;
} HelperSurvey;

/* Adds the uses of each stretch of the item to one list or the other. Returns whether any is cut.
 */
static bool sort_uses(const Item *item, const CutFile *file, Strings *kept, Strings *cut) {
    bool has_markers = false;
    size_t first = item->first;
    while (first < item->after) {
        bool is_solution = is_cut(file, first);
        size_t after = first + 1;
        while (after < item->after && is_cut(file, after) == is_solution) {
            after++;
        }
        strings_add_all(is_solution ? cut : kept, item_uses(item, first, after));
        has_markers |= is_solution;
        first = after;
    }
    return has_markers;
}

/* In the lab's own header, a macro such as `#define CELLS (ROWS * 7)` is part of the task. */
static bool is_plain_constant(const Item *item) {
    if (item->kind != ITEM_MACRO) {
        return false;
    }
    Outline macro = outline_of_macro(item->file, &item->file->tokens[item->first]);
    for (size_t i = 2; i < macro.token_count; i++) {
        const char *text = outline_token_text(&macro, i);
        bool opens_parameters =
            equal(text, "(") && macro.tokens[i].at == outline_token_end(&macro, 1);
        bool is_variable =
            macro.tokens[i].kind == TOKEN_WORD && islower((unsigned char)text[0]) &&
            !is_among(text, "sizeof char short int long unsigned float double true false");
        if (opens_parameters || is_variable || equal(text, "{")) {
            return false;
        }
    }
    return true;
}

static bool may_be_helper(const AssignmentSpec *spec, const Item *item, bool is_in_header) {
    if (item->names.count == 0 || (is_in_header && is_plain_constant(item))) {
        return false;
    }
    if (item->kind == ITEM_FUNCTION) {
        Strings graded = spec_code_names(spec);
        return !strings_contain(&graded, item->names.items[0]);
    }
    return item->kind == ITEM_MACRO || item->has_value;
}

static void survey_file(HelperSurvey *survey, const AssignmentSpec *spec, const CutFile *file,
                        bool is_header) {
    FOR_EACH (const Solution *solution, file->solutions) {
        const char *stub = solution->stub != NULL ? solution->stub : "";
        Outline code = outline_of(stub, strlen(stub));
        Item whole = {ITEM_FUNCTION, &code, .after = code.token_count};
        strings_add_all(&survey->used_by_stubs, item_uses(&whole, 0, whole.after));
    }
    Items items = {0};
    items_add(&items, &file->reference, file->path);
    FOR_EACH (const Item *item, items) {
        strings_add_all(&survey->all_names, item->names);
        Strings kept = {0};
        bool has_markers = sort_uses(item, file, &kept, &survey->used_by_solutions);
        bool is_test = item->kind == ITEM_FUNCTION && equal(base_name(file->path), "test.c");
        bool is_start = is_test || strings_contain(&item->names, "main");
        if (!has_markers && !is_start && may_be_helper(spec, item, is_header)) {
            LIST_ADD(survey->helpers, *item);

            continue;
        }
        strings_add_all(&survey->used_by_stubs, kept);
        if (is_header && !has_markers) { /* it declares these for students to use */
            strings_add_all(&survey->used_by_stubs, item->names);
        }
    }
}

static Strings given_names(const AssignmentSpec *spec, const HelperSurvey *survey) {
    Strings given = strings_split(spec->given != NULL ? spec->given : "", " ");
    FOR_EACH (const char *name, given) {
        if (!strings_contain(&survey->all_names, name)) {
            give_up("cases/%s/assignment.ini: `given` lists %s, which the reference does not "
                    "define%s.",
                    spec->name, name, suggestion(name, &survey->all_names));
        }
    }
    return given;
}

/* An earlier solution is often kept that way. In a program, it may be a part to switch on later. */
static void refuse_disabled_code(const CutFile *file) {
    for (size_t i = 0; i < file->reference.token_count && !is_program_file(base_name(file->path));
         i++) {
        const Token *token = &file->reference.tokens[i];
        if (token->kind != TOKEN_DIRECTIVE || is_cut(file, i)) {
            continue;
        }
        Strings words = directive_words(file->reference.text, token);
        if (words.count > 1 && equal(words.items[0], "if") && equal(words.items[1], "0")) {
            give_up("%s:%d: the code under #if 0 would be handed out. Remove it, or put markers "
                    "round it.",
                    file->path, token->line);
        }
    }
}

void require_marked_helpers(const CutLab *cut, const AssignmentSpec *spec) {
    HelperSurvey survey = {0};
    for (size_t i = 0; i < cut->files.count; i++) {
        refuse_disabled_code(&cut->files.items[i]);
        survey_file(&survey, spec, &cut->files.items[i], i == 0);
    }
    strings_add_all(&survey.used_by_stubs, given_names(spec, &survey));
    const bool *is_needed = items_used(survey.helpers, survey.used_by_stubs);
    const bool *is_used = items_used(survey.helpers, survey.used_by_solutions);

    Text places = {0};
    Strings names = {0};
    for (size_t i = 0; i < survey.helpers.count; i++) {
        const Item *item = &survey.helpers.items[i];
        if (!is_needed[i] && (is_used[i] || item->kind == ITEM_FUNCTION)) {
            strings_add(&names, item->names.items[0]);
            text_add(&places, "%s:%d: %s has no markers, and %s.\n", item->path,
                     item->file->tokens[item->first].line, item->names.items[0],
                     is_used[i] ? "only solutions use it" : "nothing uses it");
        }
    }
    if (names.count > 0) {
        give_up("%sPut // BEGIN SOLUTION and // END SOLUTION round %s. If students are to get %s, "
                "write `given = %s` under [assignment] in cases/%s/assignment.ini.",
                places.bytes, names.count > 1 ? "each" : "it", names.count > 1 ? "them" : "it",
                strings_joined(&names, ", "), spec->name);
    }
}
