// The weights, laid out for speed. A network never changes, so threads may share it.
#pragma once

#include "eval/vectors.h"
#include "eval/weights.h"

// A row as each colour sees it, White first.
typedef union {
    _Alignas(CACHE_LINE) int16_t lanes[SUMS];
    WrappingShorts parts[SUMS / SHORTS];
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
} Embedding;

ALWAYS_INLINE const Row *row_at(const Embedding *embedding, size_t row) {
    return &embedding->distinct[embedding->places[row]];
}

// The weights of one class of board.
typedef struct {
    struct {
        _Alignas(CACHE_LINE) Head head; // takes White's sums first
    } heads[2][HEAD_COUNT];             // the side to move
    Row bias[2];                        // phase
    Row counts[2][2][COUNT_ROWS];       // phase, the colour counted
    int8_t policy[2][POLICY_WEIGHTS];   // the side to move
    Embedding rows[2];                  // phase
    WideFeatures pool_bias;
    Features readouts[2][ROLE_COUNT]; // the side to move
    Convolution convolution;
} Layers;

// One phase on one size of board.
typedef struct {
    Row empty_sum;
    const Layers *layers;
    const Convolution *convolution; // NULL in the layout, and for weights without one
    const uint16_t *locations;      // the convolution's, for this size
    Footprint footprints[3][3]; // of a removal, step or hop, by the lines and columns that it spans
    WindowLinks windows;
} Geometry;

typedef struct Network {
    Geometry geometries[2][BOARD_SIZES];
    Layers layers[BOARD_CLASS_COUNT];
    Fingerprint fingerprint; // of its file; zeroed for the built-in weights
    int users;
    struct Network *next; // among those that are loaded
} Network;

// NULL as the path gives the built-in weights. All who ask for the same weights share one network,
// until the last has released it. Returns NULL on failure.
const Network *network_load(const char *path, Error *error);
void network_release(const Network *released);

static inline const Geometry *network_geometry(const Network *network, const Position *position) {
    return &network->geometries[position->phase][board_size_index(position)];
}
