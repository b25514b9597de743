// The centre network. The battle begins in the two holes at the centre, and its first exchanges
// turn on exactly which stone lies where. Windows that slide over the board cannot see that, so the
// layout has a second network, an NNUE with weights of its own for each cell of the middle. Its
// score is added to theirs.
//
// It looks at the board through each of the layout's four symmetries with the same weights, so
// mirror images score alike, and each game trains it four times over.
#pragma once

#include "eval/windows.h"
#include "rules/symmetry.h"

enum {
    CENTRE_SPAN = 10,
    CENTRE_POINTS = CENTRE_SPAN * CENTRE_SPAN,
    CENTRE_CELLS = (CENTRE_SPAN - 1) * (CENTRE_SPAN - 1),
    CELL_STATES = 81, // its four corners, as the digits of a window

    CENTRE_VIEWS = LAYOUT_SYMMETRY_COUNT,
    CENTRE_UNITS = 64,  // of the first layer, for each view
    CENTRE_HIDDEN = 16, // of the second, for each view

    // Fixed point: 1 is 1 << this.
    CENTRE_SHIFT = 10,
    CENTRE_WEIGHT_SHIFT = 11,
    // Limits under which no sum can overflow.
    CENTRE_ACTIVATION_LIMIT = 4 << CENTRE_SHIFT,
    CENTRE_WEIGHT_LIMIT = 2000,
    CENTRE_OUTPUT_LIMIT = 8000,
};

// What follows the accumulator, for one side to place.
typedef struct {
    // hidden[A ^ B] leads from the units of view A to those of view B. The four symmetries compose
    // by XOR, so a mirror image only shuffles the views. Inputs are in pairs, as in Head.
    int16_t hidden[CENTRE_VIEWS][CENTRE_UNITS / 2][CENTRE_HIDDEN][2];
    int16_t hidden_bias[CENTRE_HIDDEN];
    int16_t output[CENTRE_HIDDEN];
    int16_t policy[CENTRE_POINTS][CENTRE_UNITS]; // adds to the rating of a placement
} CentreHead;

typedef struct {
    int16_t cells[CENTRE_CELLS][CELL_STATES][CENTRE_UNITS];
    int16_t bias[CENTRE_UNITS];
    CentreHead heads[2];
} Centre;

// On the small board the edge is within reach of the first exchanges, so it has its own network.
typedef enum { CENTRE_LARGE, CENTRE_SMALL, CENTRE_KINDS, NO_CENTRE = CENTRE_KINDS } CentreKind;

static inline CentreKind centre_kind(int board_size) {
    return board_size >= CENTRE_SPAN ? CENTRE_LARGE : board_size == 8 ? CENTRE_SMALL : NO_CENTRE;
}

// False for weights that never learned it, which then cost no time.
bool centre_is_trained(const Centre *centre);

// The point's number within the middle, as each view sees it. False if it lies outside.
ALWAYS_INLINE bool centre_images(Point point, int board_size, int images[CENTRE_VIEWS]) {
    int margin = (board_size - CENTRE_SPAN) / 2;
    int x = point_column(point) - margin, y = point_row(point) - margin;
    images[SYMMETRY_IDENTITY] = y * CENTRE_SPAN + x;
    images[SYMMETRY_HALF_TURN] = CENTRE_POINTS - 1 - images[SYMMETRY_IDENTITY];
    images[SYMMETRY_DIAGONAL] = x * CENTRE_SPAN + y;
    images[SYMMETRY_ANTI_DIAGONAL] = CENTRE_POINTS - 1 - images[SYMMETRY_DIAGONAL];
    return (unsigned)x < CENTRE_SPAN && (unsigned)y < CENTRE_SPAN;
}

typedef struct {
    uint8_t states[CENTRE_VIEWS][CENTRE_CELLS];
} CentreCells;

void centre_read_cells(CentreCells *cells, const Position *layout);

typedef struct {
    int16_t sums[CENTRE_VIEWS][CENTRE_UNITS];
    CentreCells cells;
} CentreAccumulator;

void centre_refresh(CentreAccumulator *accumulator, const Centre *centre, const Position *layout);
// The digit of `point` goes up by `change`.
void centre_update(CentreAccumulator *accumulator, const Centre *centre, Point point,
                   int board_size, int change);

// The mover's logit of winning, in fixed point with twice CENTRE_SHIFT.
int32_t centre_logit(const CentreAccumulator *accumulator, const Centre *centre, Colour mover);

// Adds the policy head's opinion to the rating of each empty point of the middle.
void centre_rate(const CentreAccumulator *accumulator, const Centre *centre, const Position *layout,
                 int16_t ratings[POINT_LIMIT]);
