/* Puts the submission's folder in front of the file names in a result. */
#include "report/paths.h"

#include "base/base.h"

#include <ctype.h>
#include <string.h>

const char *typed_path(const char *folder, const char *file) {
    if (file == NULL || equal(folder, ".")) {
        return file;
    }
    return format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", file);
}

/* Whether the word starts with "file:line", for a file that is in the folder. */
static bool is_place(const char *folder, const char *word, size_t length) {
    const char *colon = memchr(word, ':', length);
    if (colon == NULL || colon == word || !isdigit((unsigned char)colon[1])) {
        return false;
    }
    const char *path = typed_path(folder, copy_of(word, (size_t)(colon - word)));
    return exists(path) && !is_folder(path);
}

const char *text_with_typed_paths(const char *folder, const char *text) {
    static const char BETWEEN_WORDS[] = " (\n";
    if (text == NULL) {
        return NULL;
    }
    Text changed = {0};
    while (*text) {
        size_t length = strcspn(text, BETWEEN_WORDS);
        if (is_place(folder, text, length)) {
            text_add(&changed, "%s", typed_path(folder, ""));
        }
        length += strspn(text + length, BETWEEN_WORDS);
        text_add_bytes(&changed, text, length);
        text += length;
    }
    return text_string(&changed);
}

static FunctionResult *changed_functions(const char *folder, const FunctionResult *functions,
                                         size_t count) {
    FunctionResult *changed = allocate(count * sizeof *changed);
    for (size_t i = 0; i < count; i++) {
        changed[i] = functions[i];
        changed[i].file = typed_path(folder, functions[i].file);
        changed[i].hint.file = typed_path(folder, functions[i].hint.file);
        changed[i].details = text_with_typed_paths(folder, functions[i].details);
    }
    return changed;
}

static AssignmentResult changed_assignment(const char *folder, const AssignmentResult *assignment) {
    AssignmentResult changed = *assignment;
    changed.functions.items =
        changed_functions(folder, assignment->functions.items, changed.functions.count);
    changed.deductions.items =
        changed_functions(folder, assignment->deductions.items, changed.deductions.count);
    changed.notes.items = allocate(changed.notes.count * sizeof *changed.notes.items);
    for (size_t i = 0; i < changed.notes.count; i++) {
        changed.notes.items[i] = assignment->notes.items[i];
        changed.notes.items[i].file = typed_path(folder, assignment->notes.items[i].file);
        changed.notes.items[i].text =
            text_with_typed_paths(folder, assignment->notes.items[i].text);
    }
    changed.sources = (Strings){0};
    for (size_t i = 0; i < assignment->sources.count; i++) {
        strings_add(&changed.sources, typed_path(folder, assignment->sources.items[i]));
    }
    return changed;
}

const Result *result_with_typed_paths(const Result *result) {
    Result *changed = allocate(sizeof *changed);
    *changed = *result;
    changed->folder = ".";
    changed->assignments.items =
        allocate(result->assignments.count * sizeof *changed->assignments.items);
    for (size_t i = 0; i < result->assignments.count; i++) {
        changed->assignments.items[i] =
            changed_assignment(result->folder, &result->assignments.items[i]);
    }
    return changed;
}
