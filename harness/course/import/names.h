/* Finds people by an id, a login or a name, however it was typed. */
#pragma once

#include "base/base.h"
#include "course/import/places.h"

typedef enum {
    KEY_ID = 1,      /* a course system's own number for a person */
    KEY_EXACT = 2,   /* a login, an address or a name, in any letter case and normal form */
    KEY_SIMILAR = 4, /* a name without accents and punctuation, and starting at any of its words */
    KEY_ANY = KEY_ID | KEY_EXACT | KEY_SIMILAR,
} KeyKinds;

/* Maps keys to the places that people have in the caller's own array. It starts as {0}. */
typedef Map NameIndex;

/* These ignore an empty text. A name is also found as "Jane Doe" if it is given as "Doe, Jane". */
void index_add_id(NameIndex *index, const char *id, size_t place);
void index_add_login(NameIndex *index, const char *login, size_t place);
void index_add_name(NameIndex *index, const char *name, size_t place);

/* The different people whom `text` may mean. Similar names count only if nothing else matches. */
Places index_find(const NameIndex *index, const char *text, KeyKinds kinds);

/* Only the letters and digits, without case or accents: "Muñoz, José" gives "munozjose". */
char *compact_name(const char *name);

/* Whether two names may be one person's: all the words of one are within the other. */
bool names_agree(const char *first, const char *second);
