/* Follows the names twice through the reference's files: from the code that students get in any
 * case, and then from the solutions. What only the second search finds would give a solution away.
 */
#include "author/stubs/unmarked.h"

#include "author/items.h"
#include "package/lab.h"

#include <string.h>

typedef struct {
    Items helpers; /* the unmarked items that might be part of a solution */
    Strings files; /* for each of them */
    Strings used_by_stubs;
    Strings used_by_solutions;
    Strings all_names;
} Survey;

static bool is_cut(const Item *item, Solutions solutions, size_t token) {
    size_t at = item->file->tokens[token].at;
    for (size_t i = 0; i < solutions.count; i++) {
        if (at >= solutions.items[i].start && at < solutions.items[i].end) {
            return true;
        }
    }
    return false;
}

/* Adds the uses of each stretch of the item to one list or the other. Returns whether any is cut.
 */
static bool sort_uses(const Item *item, Solutions solutions, Strings *kept, Strings *cut) {
    bool has_markers = false;
    Item stretch = *item;
    while (stretch.first < item->after) {
        bool is_solution = is_cut(item, solutions, stretch.first);
        stretch.after = stretch.first + 1;
        while (stretch.after < item->after &&
               is_cut(item, solutions, stretch.after) == is_solution) {
            stretch.after++;
        }
        strings_add_all(is_solution ? cut : kept, item_uses(&stretch));
        has_markers |= is_solution;
        stretch.first = stretch.after;
    }
    return has_markers;
}

/* In the lab's own header, a macro such as `#define ROWS 6` is part of the task. */
static bool is_plain_constant(const Item *item) {
    if (item->kind != ITEM_MACRO) {
        return false;
    }
    const char *text = item_text(item);
    const char *after_name =
        strstr(strstr(text, "define") + strlen("define"), item->names.items[0]) +
        strlen(item->names.items[0]);
    return *after_name != '(' && strchr(after_name, '{') == NULL;
}

static bool may_be_helper(const AssignmentSpec *spec, const Item *item, bool is_in_header) {
    if (item->names.count == 0 || (is_in_header && is_plain_constant(item))) {
        return false;
    }
    if (item->kind == ITEM_FUNCTION) {
        return spec_function_index(spec, item->names.items[0]) < 0;
    }
    return item->kind == ITEM_MACRO || item->has_value;
}

static void survey_file(Survey *survey, const AssignmentSpec *spec, const CutFile *file,
                        bool is_header) {
    Solutions solutions = find_solutions(&file->reference, &(CutError){0});
    for (size_t i = 0; i < solutions.count; i++) {
        const char *stub = solutions.items[i].stub != NULL ? solutions.items[i].stub : "";
        Outline code = outline_of(stub, strlen(stub));
        Item whole = {ITEM_FUNCTION, &code, .after = code.token_count};
        strings_add_all(&survey->used_by_stubs, item_uses(&whole));
    }
    Items items = {0};
    items_add(&items, &file->reference);
    for (const Item *item = items.items; item < items.items + items.count; item++) {
        strings_add_all(&survey->all_names, item->names);
        Strings kept = {0};
        bool has_markers = sort_uses(item, solutions, &kept, &survey->used_by_solutions);
        bool is_main = strings_contain(&item->names, "main");
        if (!has_markers && !is_main && may_be_helper(spec, item, is_header)) {
            APPEND(survey->helpers.items, survey->helpers.count, *item);
            strings_add(&survey->files, file->name);
            continue;
        }
        strings_add_all(&survey->used_by_stubs, kept);
        if (is_header && !has_markers) { /* it declares these for students to use */
            strings_add_all(&survey->used_by_stubs, item->names);
        }
    }
}

static Strings given_names(const AssignmentSpec *spec, const Survey *survey) {
    Strings given = command_of(spec->given != NULL ? spec->given : "");
    for (size_t i = 0; i < given.count; i++) {
        const char *name = given.items[i];
        if (!strings_contain(&survey->all_names, name)) {
            give_up("cases/%s/assignment.ini: `given` lists %s, which the reference does not "
                    "define%s.",
                    spec->name, name, suggestion(name, &survey->all_names));
        }
    }
    return given;
}

void require_marked_helpers(const CutLab *cut, const AssignmentSpec *spec) {
    Survey survey = {0};
    for (size_t i = 0; i < cut->file_count; i++) {
        survey_file(&survey, spec, &cut->files[i], i == 0);
    }
    Items *helpers = &survey.helpers;
    items_mark_used(helpers, survey.used_by_stubs);
    items_mark_used(helpers, given_names(spec, &survey));
    bool *is_needed = allocate(helpers->count * sizeof *is_needed);
    for (size_t i = 0; i < helpers->count; i++) {
        is_needed[i] = helpers->items[i].is_used;
    }
    items_mark_used(helpers, survey.used_by_solutions);

    Text places = {0};
    Strings names = {0};
    for (size_t i = 0; i < helpers->count; i++) {
        const Item *item = &helpers->items[i];
        if (item->is_used && !is_needed[i]) {
            strings_add(&names, item->names.items[0]);
            text_add(&places, "%s/%s:%d: %s has no markers, and only solutions use it.\n",
                     cut->folder, survey.files.items[i], item->file->tokens[item->first].line,
                     item->names.items[0]);
        }
    }
    if (names.count > 0) {
        give_up("%sPut // BEGIN SOLUTION and // END SOLUTION round %s. If students are to get %s, "
                "write `given = %s` under [assignment] in cases/%s/assignment.ini.",
                places.bytes, names.count > 1 ? "each" : "it", names.count > 1 ? "them" : "it",
                strings_joined(&names, ", "), spec->name);
    }
}
