// The learned numbers of the evaluation, and their file, which weights.c describes.
#pragma once

#include "base/buffer.h"
#include "base/fingerprint.h"
#include "eval/convolution.h"
#include "eval/policy.h"

enum {
    WEIGHTS_FORMAT = 3,

    LANES = 16,               // numbers in a row, which is one side's view of a window or a count
    SUMS = 2 * LANES,         // the summed rows as the mover sees them, then as the other side does
    INPUTS = SUMS + FEATURES, // and the pooled features, with the mover's in the place of White's
    HIDDEN = 32,

    // Fixed point: 1 is 1 << this.
    VALUE_SHIFT = 10,
    HIDDEN_SHIFT = 11,
    READOUT_SHIFT = 12,
    ACTIVATION_LIMIT = 8 << VALUE_SHIFT
};

// The small network after the sums differs with what kind of position it is.
typedef enum {
    HEAD_WHITE_PLACES,
    HEAD_BLACK_PLACES,
    HEAD_BATTLE,
    HEAD_MOVER_FLIES,
    HEAD_ENEMY_FLIES,
    HEAD_COUNT
} HeadKind;

static inline HeadKind head_for(const Position *position) {
    if (position->phase == PHASE_LAYOUT)
        return position->side == WHITE ? HEAD_WHITE_PLACES : HEAD_BLACK_PLACES;
    if (position_flies(position, position->side))
        return HEAD_MOVER_FLIES;
    return position_flies(position, colour_other(position->side)) ? HEAD_ENEMY_FLIES : HEAD_BATTLE;
}

typedef struct {
    int16_t hidden[INPUTS / 2][HIDDEN][2]; // inputs in pairs, as vector instructions multiply them
    int16_t hidden_bias[HIDDEN];
    int16_t output[HIDDEN];
    int16_t direct[INPUTS]; // straight from the sums, so that a lead has no ceiling
    int16_t output_bias;
} Head;

// Rows and the policy are from White's view.
typedef struct {
    int16_t rows[ALL_ROWS][LANES];
    int16_t counts[2][2][COUNT_ROWS][LANES]; // phase; whether the count is the other side's
    int16_t bias[2][LANES];                  // phase
    Head heads[HEAD_COUNT];
    int8_t policy[POLICY_WEIGHTS];
    // The battle's convolution. Formats 1 and 2 have none, and get zeros.
    Kernel kernel;
    int16_t pool_bias[CHANNELS];
    int8_t readouts[ROLE_COUNT][FEATURES]; // the policy's, with the mover's view first
} Weights;

// A small board is another game, with more edge, early flying and many draws. It has its own
// weights.
typedef enum { BOARDS_LARGE, BOARDS_SMALL, BOARD_CLASS_COUNT } BoardClass;
enum { LARGEST_SMALL_BOARD = 8 };

static inline BoardClass board_class(int size) {
    return size > LARGEST_SMALL_BOARD ? BOARDS_LARGE : BOARDS_SMALL;
}

// Whether the kernel holds anything but zeros.
bool weights_convolve(const Weights *weights);

// What a file holds.
typedef struct {
    Weights boards[BOARD_CLASS_COUNT];
} WeightsSet;

// A file's bytes. Here and below, NULL as the path gives the built-in weights.
typedef struct {
    const char *path;
    const void *bytes;
    size_t count;
    Buffer read; // holds the bytes, unless they are built in
} WeightsFile;

// On failure there is nothing to close.
bool weights_file_open(WeightsFile *file, const char *path, Error *error);
bool weights_file_parse(const WeightsFile *file, WeightsSet *set, Error *error);
void weights_file_close(WeightsFile *file);

bool weights_load(WeightsSet *set, const char *path, Error *error);
bool weights_fingerprint(const char *path, Fingerprint *fingerprint, Error *error);
bool weights_parse(WeightsSet *set, const void *bytes, size_t count, Error *error);
// Adds the bytes of the file.
bool weights_write(const WeightsSet *set, Buffer *file, Error *error);
