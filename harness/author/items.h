/* What a C file defines outside its functions' bodies, and which of those things use which. */
#pragma once

#include "c/c.h"

typedef enum { ITEM_FUNCTION, ITEM_MACRO, ITEM_DECLARATION } ItemKind;

typedef struct {
    ItemKind kind;
    const Outline *file;
    size_t first; /* token */
    size_t after;
    Strings names;  /* that it defines or declares */
    bool has_value; /* it is a variable with an initialiser */
    bool is_used;   /* see items_mark_used */
} Item;

typedef LIST(Item) Items;

/* The text of a file in any encoding, and its outline. Both are empty if there is no such file. */
const char *decoded_file(const char *path);
Outline *outline_of_file(const char *path);

/* The files that exist, and those that they include, directly or not, from beside them or else from
 * `other_folder`, which may be NULL. A file that is included comes before the one that includes it.
 */
Strings with_included_files(Strings paths, const char *other_folder);

void items_add(Items *items, const Outline *file);

/* The names from outside the item that those of its tokens use. */
Strings item_uses(const Item *item, size_t first, size_t after);

/* Sets is_used for each item that has one of the names, and for each that those use in turn. */
void items_mark_used(Items *items, Strings names);

const char *item_text(const Item *item);
