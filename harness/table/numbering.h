/* A hash table that numbers byte strings 0, 1, 2... in the order in which it first sees them. */
#pragma once

#include "lab/value.h"

/* It starts as {0}. */
typedef struct {
    Text bytes; /* every key, each with a NUL after it */
    struct NumberedKey *keys;
    size_t count;
    uint32_t *slots; /* a key's number plus 1, or 0 for an empty slot */
    size_t slot_count;
} Numbering;

/* The key's number. A new key gets the number that `count` had before the call. */
uint32_t numbering_add(Numbering *numbering, const void *key, size_t size);
uint32_t numbering_add_text(Numbering *numbering, const char *text);

/* The key that has this number, with a NUL after it. It is valid until the next key is added. */
const char *numbering_text(const Numbering *numbering, uint32_t number);
