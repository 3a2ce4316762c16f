/* DWARF gives the line of a struct's definition, and the outline gives the braces that follow. */
#include "author/describe/own_structs.h"

#include "author/items.h"
#include "base/base.h"

/* The index of the brace that opens the definition, or the number of tokens. */
static size_t opening_brace(const Outline *file, const CStruct *definition) {
    size_t index = 0;
    while (index < file->token_count &&
           (file->tokens[index].line < definition->line || !outline_token_is(file, index, "{"))) {
        index++;
    }
    return index;
}

/* The text between the definition's braces, with its comments and so with any solution markers. */
static const char *members_text(const CStruct *definition) {
    Outline file = *outline_of_file(definition->file);
    size_t open = opening_brace(&file, definition);
    if (open == file.token_count || outline_partner(&file, open) == file.token_count) {
        return "";
    }
    size_t start = file.tokens[open].at;
    return copy_of(file.text + start, file.tokens[outline_partner(&file, open)].at - start);
}

bool is_left_to_students(const CStruct *in_reference, const DebugInfo *stubs) {
    if (in_reference->file == NULL || in_reference->names.count == 0) {
        return false;
    }
    const CStruct *stub = debug_struct(stubs, in_reference->names.items[0]);
    if (stub == NULL || stub->file == NULL || ends_with(stub->file, ".c")) {
        return true;
    }
    if (equal(stub->file, in_reference->file)) { /* a header of the C library */
        return false;
    }
    return stub->size != in_reference->size ||
           !equal(members_text(stub), members_text(in_reference));
}

Strings write_padded_stubs(const Lab *lab, const DebugInfo *stubs, const Strings *own_structs,
                           const char *folder) {
    copy_tree(lab->stubs, folder);

    Strings padded = {0};
    for (size_t i = 0; i < own_structs->count; i++) {
        const CStruct *definition = debug_struct(stubs, own_structs->items[i]);
        if (definition == NULL || definition->file == NULL || ends_with(definition->file, ".c")) {
            continue; /* code outside the stubs cannot see its members */
        }
        const char *path = format("%s/%s", folder, base_name(definition->file));
        Outline file = *outline_of_file(path);
        size_t open = opening_brace(&file, definition);
        if (open < file.token_count) {
            int end = (int)outline_token_end(&file, open);
            write_or_fault(path, format("%.*s char tttgrade_padding[1024]; %s", end, file.text,
                                        file.text + end));
            strings_add(&padded, own_structs->items[i]);
        }
    }
    return padded;
}
