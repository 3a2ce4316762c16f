/* Lists a header's functions. DWARF has no entry for a function that is only declared, so this
 * reads the tokens of the preprocessed header. */
#include "author/describe/prototypes.h"

#include <stdlib.h>
#include <string.h>

/* Of the preprocessor's output, the text that came from `path`, each line at its own number. The
 * output says where its lines come from in markers such as: # 12 "lab3.h" */
static Text lines_from(const char *path, const char *preprocessed) {
    const char *quoted_path = format(" \"%s\"", path);
    Text kept = {0};
    long kept_line = 1;
    long line = 1;
    bool is_from_path = false;
    const char *start = preprocessed;
    while (*start != '\0') {
        size_t size = strcspn(start, "\n");
        if (starts_with(start, "# ")) {
            char *after_number;
            line = strtol(start + 2, &after_number, 10);
            is_from_path = starts_with(after_number, quoted_path);
        } else if (is_from_path) {
            for (; kept_line < line; kept_line++) {
                text_add(&kept, "\n");
            }
            text_add(&kept, "%.*s ", (int)size, start);
            line++;
        }
        start += size + (start[size] == '\n');
    }
    return kept;
}

Prototype prototype_at(const Outline *outline, size_t name, const char *file) {
    Prototype prototype = {.name = outline_token_text(outline, name),
                           .file = file,
                           .line = outline->tokens[name].line};
    uint64_t parameter = 1;
    int depth = 1;
    for (size_t i = name + 2; depth > 0 && i < outline->token_count; i++) {
        depth += outline_token_is(outline, i, "(");
        depth -= outline_token_is(outline, i, ")");
        bool follows_a_name =
            !outline_token_is(outline, i - 1, ")") && !outline_token_is(outline, i - 1, "]");
        if (outline_token_is(outline, i, "*")) {
            prototype.with_star |= parameter;
        } else if (depth == 1 && outline_token_is(outline, i, "[") && follows_a_name) {
            prototype.with_brackets |= parameter;
        } else if (depth == 1 && outline_token_is(outline, i, ",")) {
            parameter <<= 1;
        }
    }
    return prototype;
}

/* Whether that token is the name in `name(`, and not a keyword or the `int` of `int (*hook)()`. */
static bool is_function_name(const Outline *outline, size_t index) {
    if (outline->tokens[index].kind != TOKEN_WORD || !outline_token_is(outline, index + 1, "(") ||
        outline_token_is(outline, index + 2, "*")) {
        return false;
    }
    if (outline_token_is_any(outline, index, "_Static_assert _Alignas _Atomic sizeof typeof asm")) {
        return false;
    }
    return !starts_with(outline_token_text(outline, index), "__"); /* such as __attribute__ */
}

static Prototypes prototypes_in(const Outline *outline, const char *file) {
    Prototypes found = {0};
    int braces = 0;
    int parentheses = 0;
    bool is_skipped = false; /* this declaration is a typedef, or static */
    for (size_t i = 0; i < outline->token_count; i++) {
        braces += outline_token_is(outline, i, "{");
        braces -= outline_token_is(outline, i, "}");
        parentheses += outline_token_is(outline, i, "(");
        parentheses -= outline_token_is(outline, i, ")");
        if (braces > 0 || parentheses > 0) {
            continue;
        }
        if (outline_token_is(outline, i, ";") || outline_token_is(outline, i, "}")) {
            is_skipped = false;
        } else if (outline_token_is(outline, i, "typedef") ||
                   outline_token_is(outline, i, "static")) {
            is_skipped = true;
        } else if (!is_skipped && is_function_name(outline, i) &&
                   prototype_named(&found, outline_token_text(outline, i)) == NULL) {
            LIST_ADD(found, prototype_at(outline, i, file));
        }
    }
    return found;
}

Prototypes header_prototypes(const Lab *lab, const char *folder) {
    const char *path = format("%s/%s.h", folder, lab->name);
    require_compilable_encoding(path);
    Strings command = compiler_with("-E -w -x c");
    add_flags_file(&command, "student");
    strings_add(&command, path);
    Text text = lines_from(path, run_tool(command, "The header does not compile."));
    Outline outline = outline_of(text_string(&text), text.size);
    return prototypes_in(&outline, path);
}

const Prototype *prototype_named(const Prototypes *prototypes, const char *name) {
    for (size_t i = 0; i < prototypes->count; i++) {
        if (equal(prototypes->items[i].name, name)) {
            return &prototypes->items[i];
        }
    }
    return NULL;
}

Strings prototype_names(const Prototypes *prototypes) {
    Strings names = {0};
    for (size_t i = 0; i < prototypes->count; i++) {
        strings_add(&names, prototypes->items[i].name);
    }
    return names;
}
