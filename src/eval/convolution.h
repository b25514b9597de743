// The battle's convolution, which sees how neighbouring windows bear on each other. A point's
// features are the sum of a row for its own window, a row for each of its four neighbours' windows,
// and a row for its distance from the centre, through a ReLU. A neighbour's window is read as seen
// from the point, so the features are the same in every mirror image.
#pragma once

#include "base/error.h"
#include "eval/vectors.h"
#include "eval/windows.h"

enum {
    CHANNELS = 32,                 // a point's features as one side sees it
    FEATURES = 2 * CHANNELS,       // as White sees it, then as Black does
    KERNEL_ROWS = AROUND_ROWS + 1, // with OFF_BOARD_ROW
    HALF_BOARD = MAX_BOARD_SIZE / 2,
    POOLED_SHIFT = 8 // features that sum to 1 << this are an input of 1
};

// A point reads five windows, its taps: its own, and then its neighbour's in each Direction. The
// neighbours are one group, whose weights have the window as it is for the one to the east.
enum { TAPS = 1 + DIRECTION_COUNT };
typedef enum { TAPS_OWN, TAPS_NEIGHBOUR, TAP_GROUPS } TapGroup;

static inline TapGroup tap_group(int tap) {
    return tap ? TAPS_NEIGHBOUR : TAPS_OWN;
}

// The tap that reads its weights without turning the window.
static inline int group_first_tap(TapGroup group) {
    return group == TAPS_OWN ? 0 : 1 + EAST;
}

static inline int tap_offset(int tap) {
    return tap ? direction_offset((Direction)(tap - 1)) : 0;
}

// As the weights file has it, from White's view. Of mirror images only the lowest row counts.
typedef struct {
    int8_t rows[TAP_GROUPS][KERNEL_ROWS][CHANNELS];
    int8_t locations[HALF_BOARD][HALF_BOARD][CHANNELS]; // lines from the centre: greater, lesser
} Kernel;

typedef union {
    _Alignas(CACHE_LINE) int8_t lanes[FEATURES];
    SignedBytes parts[FEATURES / REGISTER_BYTES];
} Features;

// Features in 16 bits: the even ones, then the odd ones, which is how vectors widen most cheaply.
typedef union {
    _Alignas(CACHE_LINE) int16_t lanes[FEATURES];
    WrappingShorts parts[2][FEATURES / REGISTER_BYTES];
} WideFeatures;

static inline int wide_lane(int feature) {
    return feature % 2 * CHANNELS + feature / 2;
}

// A kernel laid out for speed. Places and locations are in bytes, which saves a shift for each.
typedef struct {
    uint32_t places[KERNEL_ROWS][TAPS]; // of a window's row, once it is turned
    Features rows[TAP_GROUPS][KERNEL_ROWS];
    Features locations[HALF_BOARD * HALF_BOARD + 1]; // the last, of zeros, is off the board
    uint16_t location_of[BOARD_SIZES][POINT_LIMIT];
} Convolution;

// The lowest row that looks from this tap as `row` does from the first of its group.
static inline int convolution_place(const Convolution *convolution, int row, int tap) {
    return (int)(convolution->places[row][tap] / sizeof(Features));
}

// A bit for each Symmetry that takes the tap to the first of its group, in whose view the weights
// are.
unsigned tap_symmetries(int tap);

// Fills in all but the weights.
bool convolution_init(Convolution *convolution, Error *error);
// `swapped` is from windows_swap_colours().
void convolution_set_kernel(Convolution *convolution, const Kernel *kernel,
                            const uint16_t *swapped);

ALWAYS_INLINE const Features *features_at_byte(const Features *rows, size_t offset) {
    return (const Features *)((const char *)rows + offset);
}

// `locations` is the board's line of `location_of`. A point that is off the board has zeros.
ALWAYS_INLINE Features convolution_at(const Convolution *convolution, const uint16_t *locations,
                                      const WindowRows *windows, ptrdiff_t point) {
    const Features *location = features_at_byte(convolution->locations, locations[point]);
    const Features *taps[TAPS];
#pragma GCC unroll 5
    for (int tap = 0; tap < TAPS; tap++) {
        size_t row = battle_row(windows, point + tap_offset(tap));
        taps[tap] =
            features_at_byte(convolution->rows[tap_group(tap)], convolution->places[row][tap]);
    }
    Features features;
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(features.parts); i++) {
        // Opposite taps first, so that sums saturate alike in every mirror image.
        SignedBytes around =
            add_saturating(add_saturating(taps[1 + EAST]->parts[i], taps[1 + WEST]->parts[i]),
                           add_saturating(taps[1 + NORTH]->parts[i], taps[1 + SOUTH]->parts[i]));
        features.parts[i] = rectify_bytes(
            add_saturating(add_saturating(taps[0]->parts[i], location->parts[i]), around));
    }
    return features;
}

ALWAYS_INLINE void pool_add(WideFeatures *pool, const Features *features) {
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(features->parts); i++) {
        pool->parts[0][i] += (WrappingShorts)features->parts[i] & 0xff;
        pool->parts[1][i] += (WrappingShorts)features->parts[i] >> 8;
    }
}

ALWAYS_INLINE void pool_replace(WideFeatures *pool, const Features *before, const Features *after) {
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(after->parts); i++) {
        SignedBytes change = after->parts[i] - before->parts[i];
        pool->parts[0][i] += (WrappingShorts)even_bytes(change);
        pool->parts[1][i] += (WrappingShorts)odd_bytes(change);
    }
}

// Adds the dot product, in lanes that are still to be summed.
ALWAYS_INLINE WrappingInts features_weigh(WrappingInts sum, const Features *features,
                                          const Features *weights) {
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(features->parts); i++)
        sum = add_byte_products(sum, features->parts[i], weights->parts[i]);
    return sum;
}

// What a change of some stones touches, as offsets from a point that wrap round at POINT_LIMIT. The
// first are the windows that hold those stones, and all are the points whose features may change.
typedef struct {
    int windows, points;
    uint8_t offsets[MAX_BOARD_SIZE * MAX_BOARD_SIZE];
} Footprint;

void footprint_find(Footprint *footprint, const Bitboard *changed, int size, Point origin);
