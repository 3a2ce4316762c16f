/* Open addressing with linear probing. The table is kept at most half full. */
#include "table/numbering.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

typedef struct NumberedKey {
    size_t offset; /* in `bytes` */
    uint32_t size;
    uint32_t hash;
} NumberedKey;

static size_t next_slot(const Numbering *numbering, size_t slot) {
    return (slot + 1) & (numbering->slot_count - 1);
}

static void double_the_slots(Numbering *numbering) {
    numbering->slot_count =
        numbering->slot_count == 0 ? FIRST_SLOT_COUNT : 2 * numbering->slot_count;
    size_t size = numbering->slot_count * sizeof *numbering->slots;
    numbering->slots = reallocate(numbering->slots, size);
    memset(numbering->slots, 0, size);
    for (uint32_t number = 0; number < numbering->count; number++) {
        size_t slot = numbering->keys[number].hash & (numbering->slot_count - 1);
        while (numbering->slots[slot] != 0) {
            slot = next_slot(numbering, slot);
        }
        numbering->slots[slot] = number + 1;
    }
}

uint32_t numbering_add(Numbering *numbering, const void *key, size_t size) {
    if (2 * numbering->count >= numbering->slot_count) {
        double_the_slots(numbering);
    }
    uint64_t wide_hash = hash_bytes(HASH_START, key, size);
    uint32_t hash = (uint32_t)(wide_hash ^ (wide_hash >> 32));
    size_t slot = hash & (numbering->slot_count - 1);
    while (numbering->slots[slot] != 0) {
        uint32_t number = numbering->slots[slot] - 1;
        const NumberedKey *known = &numbering->keys[number];
        if (known->hash == hash && known->size == size &&
            memcmp(numbering->bytes.bytes + known->offset, key, size) == 0) {
            return number;
        }
        slot = next_slot(numbering, slot);
    }

    NumberedKey added = {numbering->bytes.size, (uint32_t)size, hash};
    text_add_bytes(&numbering->bytes, key, size);
    text_add_bytes(&numbering->bytes, "", 1);
    APPEND(numbering->keys, numbering->count, added);
    numbering->slots[slot] = (uint32_t)numbering->count;
    return numbering->slots[slot] - 1;
}

uint32_t numbering_add_text(Numbering *numbering, const char *text) {
    return numbering_add(numbering, text, strlen(text));
}

const char *numbering_text(const Numbering *numbering, uint32_t number) {
    return numbering->bytes.bytes + numbering->keys[number].offset;
}
