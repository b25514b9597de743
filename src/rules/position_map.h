// A hash map from positions to numbers. It knows a position by its 64-bit Zobrist hash, and unlike
// the transposition table it grows and forgets nothing.
#pragma once

#include "base/error.h"
#include "rules/position.h"

enum { NOT_IN_MAP = -1 };

// Starts zeroed.
typedef struct {
    struct PositionSlot *slots;
    int count, capacity;
} PositionMap;

// Leaves it empty and ready for use.
void position_map_destroy(PositionMap *map);

// The position's number, or NOT_IN_MAP.
int position_map_get(const PositionMap *map, const Position *position);
// Adds the position, or replaces its number. On failure the map is as it was.
bool position_map_set(PositionMap *map, const Position *position, int value, Error *error);
