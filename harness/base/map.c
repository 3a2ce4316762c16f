/* Open addressing with linear probing. The table is kept at most half full. */
#include "base/base.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

typedef struct MapKey {
    size_t offset; /* in `bytes` */
    uint32_t size;
    uint32_t hash;
} MapKey;

static uint32_t hash_of(const void *key, size_t size) {
    uint64_t hash = hash_bytes(HASH_START, key, size);
    return (uint32_t)(hash ^ (hash >> 32));
}

/* The slot that holds the key, or else the empty one where it belongs. */
static uint32_t *slot_for(const Map *map, const void *key, size_t size, uint32_t hash) {
    size_t mask = map->slot_count - 1;
    size_t slot = hash & mask;
    while (map->slots[slot] != 0) {
        const MapKey *known = &map->items[map->slots[slot] - 1];
        if (known->hash == hash && known->size == size &&
            memcmp(map->bytes.bytes + known->offset, key, size) == 0) {
            break;
        }
        slot = (slot + 1) & mask;
    }
    return &map->slots[slot];
}

static void double_the_slots(Map *map) {
    map->slot_count = map->slot_count == 0 ? FIRST_SLOT_COUNT : 2 * map->slot_count;
    size_t size = map->slot_count * sizeof *map->slots;
    map->slots = reallocate(map->slots, size);
    memset(map->slots, 0, size);
    for (uint32_t number = 0; number < map->count; number++) {
        const MapKey *key = &map->items[number];
        *slot_for(map, map_key(map, number), key->size, key->hash) = number + 1;
    }
}

uint32_t map_add_bytes(Map *map, const void *key, size_t size) {
    if (2 * map->count >= map->slot_count) {
        double_the_slots(map);
    }
    uint32_t hash = hash_of(key, size);
    uint32_t *slot = slot_for(map, key, size, hash);
    if (*slot == 0) {
        LIST_ADD(*map, (MapKey){map->bytes.size, (uint32_t)size, hash});
        text_add_bytes(&map->bytes, key, size);
        text_add_bytes(&map->bytes, "", 1);
        *slot = (uint32_t)map->count;
    }
    return *slot - 1;
}

uint32_t map_add(Map *map, const char *key) {
    return map_add_bytes(map, key, strlen(key));
}

/* The key's number, or `count` if the map lacks it. */
static size_t find(const Map *map, const char *key) {
    if (map->count == 0) {
        return 0;
    }
    size_t size = strlen(key);
    uint32_t slot = *slot_for(map, key, size, hash_of(key, size));
    return slot == 0 ? map->count : slot - 1;
}

bool map_has(const Map *map, const char *key) {
    return find(map, key) < map->count;
}

const char *map_key(const Map *map, uint32_t number) {
    return map->bytes.bytes + map->items[number].offset;
}

void map_put(Map *map, const char *key, void *value) {
    uint32_t number = map_add(map, key);
    while (map->values.count <= number) {
        LIST_ADD(map->values, NULL);
    }
    map->values.items[number] = value;
}

void *map_get(const Map *map, const char *key) {
    size_t number = find(map, key);
    return number < map->values.count ? map->values.items[number] : NULL;
}

void *map_get_or_make(Map *map, const char *key, size_t size) {
    void *value = map_get(map, key);
    if (value == NULL) {
        value = allocate(size);
        map_put(map, key, value);
    }
    return value;
}
