// The weights, laid out for speed. A network never changes, so threads may share it.
#pragma once

#include "eval/weights.h"

// Unsigned, so that a running sum may wrap on its way; it is read as signed.
typedef uint16_t Lanes __attribute__((vector_size(2 * LANES), aligned(8)));

// A row as each colour sees it: one cache line.
typedef struct {
    Lanes view[2];
} Row;

// One phase on one size of board.
typedef struct {
    Row empty_sum;
    Row bare_sum; // that, less the empty row of every slot
    WindowLinks windows;
} Geometry;

enum { BOARD_SIZES = (MAX_BOARD_SIZE - MIN_BOARD_SIZE) / 2 + 1 };

typedef struct {
    Row counts[2][2][COUNT_ROWS]; // phase, the colour counted
    Row rows[ALL_ROWS];
    Head heads[HEAD_COUNT];
    int8_t policy[2][POLICY_WEIGHTS]; // the side to move
    Geometry geometries[2][BOARD_SIZES];
} Network;

// NULL as the path gives the built-in weights. Returns NULL on failure.
Network *network_load(const char *path, Error *error);
void network_destroy(Network *network);

static inline int board_size_index(const Position *position) {
    return (position->rules.size - MIN_BOARD_SIZE) / 2;
}

static inline const Geometry *network_geometry(const Network *network, const Position *position) {
    return &network->geometries[position->phase][board_size_index(position)];
}
