/* The one hash table. It numbers its keys 0, 1, 2... in the order in which they are added, so it is
 * also a set, and a way to give each distinct string a small number. */
#pragma once

#include "base/text.h"

/* It starts as {0}, and keeps a copy of each key. */
typedef struct {
    LIST(struct MapKey); /* `count` is the number of keys */
    Text bytes;          /* every key, each with a NUL after it */
    LIST(void *) values; /* by number, as far as the last key that has one */
    uint32_t *slots;     /* a key's number plus 1, or 0 for an empty slot */
    size_t slot_count;
} Map;

/* The key's number. A new key gets the number that `count` had before the call. */
uint32_t map_add_bytes(Map *map, const void *key, size_t size);
uint32_t map_add(Map *map, const char *key);

bool map_has(const Map *map, const char *key);

/* The key that has this number, with a NUL after it. It is valid until the next key is added. */
const char *map_key(const Map *map, uint32_t number);

void map_put(Map *map, const char *key, void *value);
void *map_get(const Map *map, const char *key); /* NULL if it has no value */

/* The key's value. If it has none, it gets a new one of that size, all zeros. */
void *map_get_or_make(Map *map, const char *key, size_t size);
