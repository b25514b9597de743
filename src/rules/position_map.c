// Open addressing with linear probing. The capacity is a power of two, and at most half is used.
#include "rules/position_map.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

typedef struct PositionSlot {
    Zobrist hash;
    int value;
    bool used;
} PositionSlot;

void position_map_destroy(PositionMap *map) {
    free(map->slots);
    *map = (PositionMap){0};
}

// The slot that holds the hash, or the free one where it belongs.
static PositionSlot *slot_of(const PositionMap *map, Zobrist hash) {
    uint32_t mask = (uint32_t)map->capacity - 1, index = hash.key & mask;
    while (map->slots[index].used && !zobrist_equal(map->slots[index].hash, hash))
        index = (index + 1) & mask;
    return &map->slots[index];
}

int position_map_get(const PositionMap *map, const Position *position) {
    const PositionSlot *slot = map->slots ? slot_of(map, position->hash) : NULL;
    return slot && slot->used ? slot->value : NOT_IN_MAP;
}

static bool grow(PositionMap *map, Error *error) {
    int capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    PositionMap grown = {calloc((size_t)capacity, sizeof(PositionSlot)), map->count, capacity};
    if (!grown.slots)
        return error_out_of_memory(error);
    for (int i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *slot_of(&grown, map->slots[i].hash) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

bool position_map_set(PositionMap *map, const Position *position, int value, Error *error) {
    if (2 * map->count >= map->capacity && !grow(map, error))
        return false;
    PositionSlot *slot = slot_of(map, position->hash);
    map->count += !slot->used;
    *slot = (PositionSlot){position->hash, value, true};
    return true;
}
