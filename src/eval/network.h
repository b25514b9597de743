// The weights, laid out for speed. A network never changes, so threads may share it.
#pragma once

#include "eval/vectors.h"
#include "eval/weights.h"

// A row as each colour sees it, White first.
typedef union {
    _Alignas(CACHE_LINE) int16_t lanes[INPUTS];
    WrappingShorts parts[INPUTS / SHORTS];
} Row;

ALWAYS_INLINE void row_add(Row *sum, const Row *row) {
    for (int i = 0; i < COUNT_OF(sum->parts); i++)
        sum->parts[i] += row->parts[i];
}

ALWAYS_INLINE void row_subtract(Row *sum, const Row *row) {
    for (int i = 0; i < COUNT_OF(sum->parts); i++)
        sum->parts[i] -= row->parts[i];
}

// The rows of one phase's windows. Mirror images have equal rows, and keeping each only once lets
// them all stay in the processor's cache.
typedef struct {
    uint16_t places[LAYOUT_ROWS]; // of each row, among the distinct ones
    Row distinct[LAYOUT_ROWS];
} RowTable;

ALWAYS_INLINE const Row *row_at(const RowTable *table, size_t row) {
    return &table->distinct[table->places[row]];
}

// The weights of one class of board.
typedef struct {
    struct {
        _Alignas(CACHE_LINE) Head head; // takes White's sums first
    } heads[2][HEAD_COUNT];             // the side to move
    Row bias[2];                        // phase
    Row counts[2][2][COUNT_ROWS];       // phase, the colour counted
    int8_t policy[2][POLICY_WEIGHTS];   // the side to move
    RowTable rows[2];                   // phase
} Layers;

// One phase on one size of board.
typedef struct {
    Row empty_sum;
    const Layers *layers;
    WindowLinks windows;
} Geometry;

enum { BOARD_SIZES = (MAX_BOARD_SIZE - MIN_BOARD_SIZE) / 2 + 1 };

typedef struct {
    Geometry geometries[2][BOARD_SIZES];
    Layers layers[BOARD_CLASS_COUNT];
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
