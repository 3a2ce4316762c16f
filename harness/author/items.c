/* What a C file defines outside its functions' bodies, and which of those things use which. This
 * works on the outline, and so knows no types: a name is told by the signs round it. */
#include "author/internal.h"

#include <string.h>

const char *decoded_file(const char *path) {
    Text raw = {0};
    read_file(path, &raw);
    Text text = decode_text(text_string(&raw), raw.size);
    return text_string(&text);
}

Outline *outline_of_file(const char *path) {
    const char *text = decoded_file(path);
    Outline *outline = allocate(sizeof *outline);
    *outline = outline_of(text, strlen(text));
    return outline;
}

typedef struct {
    Strings paths;
    Strings true_paths;
    const char *other_folder;
} IncludedFiles;

static void add_with_includes(IncludedFiles *all, const char *path) {
    const char *true_path = real_path(path);
    if (true_path == NULL || is_folder(path) || strings_contain(&all->true_paths, true_path)) {
        return;
    }
    strings_add(&all->true_paths, true_path);
    Strings included = outline_includes(outline_of_file(path));
    FOR_EACH (const char *name, included) {
        const char *found = format("%s/%s", folder_of(path), name);
        if (!exists(found) && all->other_folder != NULL) {
            found = format("%s/%s", all->other_folder, name);
        }
        add_with_includes(all, found);
    }
    strings_add(&all->paths, path);
}

Strings with_included_files(Strings paths, const char *other_folder) {
    IncludedFiles all = {.other_folder = other_folder};
    FOR_EACH (const char *path, paths) {
        add_with_includes(&all, path);
    }
    return all.paths;
}

static void add_enumerators(Item *item, size_t brace) {
    const Outline *file = item->file;
    for (size_t i = brace + 1; i < outline_partner(file, brace); i++) {
        if (outline_token_is_word(file, i) && outline_token_is_any(file, i - 1, "{ ,")) {
            strings_add(&item->names, outline_token_text(file, i));
        }
    }
}

/* Reads up to the semicolon, or to a function that starts before there is one. */
static Item declaration_at(const Outline *file, size_t first) {
    Item item = {ITEM_DECLARATION, file, first, .after = first};
    bool is_in_value = false;
    while (item.after < file->token_count) {
        size_t at = item.after;
        if (at > first && (file->tokens[at].kind == TOKEN_DIRECTIVE ||
                           outline_around(file, file->tokens[at].at) != NULL)) {
            break;
        }
        item.after++;
        if (outline_token_is(file, at, ";")) {
            break;
        }
        if (outline_token_is_any(file, at, "= ,")) {
            is_in_value = outline_token_is(file, at, "=");
            item.has_value |= is_in_value;
        }
        bool opens_pointer = outline_token_is(file, at, "(") && outline_token_is(file, at + 1, "*");
        bool is_type = outline_token_is(file, at + 1, "(") && outline_token_is(file, at + 2, "*");
        if (!is_in_value && outline_token_is_word(file, at) && !is_type &&
            outline_token_is_any(file, at + 1, "= ; , [ { ( )") &&
            !outline_token_is_any(file, at, "struct union enum")) {
            strings_add(&item.names, outline_token_text(file, at));
        }
        if (outline_token_is(file, at, "{") &&
            (outline_token_is(file, at - 1, "enum") || outline_token_is(file, at - 2, "enum"))) {
            add_enumerators(&item, at);
        }
        if (outline_token_is_any(file, at, "( [ {") && !opens_pointer) {
            size_t partner = outline_partner(file, at);
            item.after = partner < file->token_count ? partner + 1 : partner;
        }
    }
    return item;
}

static Item item_at(const Outline *file, size_t first) {
    const Token *token = &file->tokens[first];
    const Definition *function = outline_around(file, token->at);
    if (function != NULL) {
        Item item = {ITEM_FUNCTION, file, first, .after = outline_token_from(file, function->end)};
        strings_add(&item.names, function->name);
        return item;
    }
    if (token->kind != TOKEN_DIRECTIVE) {
        return declaration_at(file, first);
    }
    Item item = {ITEM_MACRO, file, first, .after = first + 1};
    Outline macro = outline_of_macro(file, token);
    if (macro.token_count > 1) {
        strings_add(&item.names, outline_token_text(&macro, 1));
    }
    return item;
}

void items_add(Items *items, const Outline *file, const char *path) {
    size_t next = 0;
    while (next < file->token_count) {
        Item item = item_at(file, next);
        item.path = path;
        LIST_ADD(*items, item);
        next = item.after > next ? item.after : next + 1;
    }
}

static void add_words(Strings *words, const Outline *file, size_t first, size_t after) {
    for (size_t i = first; i < after; i++) {
        if (file->tokens[i].kind == TOKEN_DIRECTIVE) {
            Outline macro = outline_of_macro(file, &file->tokens[i]);
            add_words(words, &macro, 1, macro.token_count);
        } else if (outline_token_is_word(file, i) && !outline_token_is_any(file, i - 1, ". ->")) {
            strings_add(words, outline_token_text(file, i));
        }
    }
}

Strings item_uses(const Item *item, size_t first, size_t after) {
    Strings words = {0};
    add_words(&words, item->file, first, after);
    Strings own = {0}; /* these hide any others of the same names */
    strings_add_all(&own, item->names);
    DeclaredNames variables = outline_variables(item->file, item->first, item->after);
    FOR_EACH (const DeclaredName *variable, variables) {
        strings_add(&own, outline_token_text(item->file, variable->name));
    }
    Strings uses = {0};
    FOR_EACH (const char *word, words) {
        if (!strings_contain(&own, word)) {
            strings_add(&uses, word);
        }
    }
    return uses;
}

static void mark_used(Items items, Strings names, bool *is_used) {
    for (size_t i = 0; i < items.count; i++) {
        const Item *item = &items.items[i];
        FOR_EACH (const char *name, item->names) {
            if (!is_used[i] && strings_contain(&names, name)) {
                is_used[i] = true;
                mark_used(items, item_uses(item, item->first, item->after), is_used);
            }
        }
    }
}

const bool *items_used(Items items, Strings names) {
    bool *is_used = allocate(items.count * sizeof *is_used);
    mark_used(items, names, is_used);
    return is_used;
}

const char *item_text(const Item *item) {
    size_t start = item->file->tokens[item->first].at;
    return copy_of(item->file->text + start,
                   outline_token_end(item->file, item->after - 1) - start);
}

Program program_of(const char *object) {
    Program program = {0};
    program_add(&program, object);
    return program;
}

Program reference_and_drivers(const Lab *lab, const AssignmentSpec *spec) {
    Program program = program_of(work_file(lab, "reference.o"));
    if (spec_has_drivers(spec)) {
        program_add(&program, work_file(lab, "drivers.o"));
    }
    return program;
}

bool leads_to(const Program *program, const char *function, const Node *target, Strings stops) {
    Reach reach = program_reach(program, program_find(program, function), &stops);
    FOR_EACH (const Node *node, reach) {
        if (node == target) {
            return true;
        }
    }
    return false;
}

FunctionSet functions_among(const AssignmentSpec *spec, Strings names) {
    FunctionSet set = 0;
    for (size_t i = 0; i < spec_main_index(spec); i++) {
        if (strings_contain(&names, spec->functions[i].name)) {
            set |= FUNCTION_BIT(i);
        }
    }
    return set;
}
