// The first layer of the evaluation: the sum of the rows that a position's windows pick, and the
// sum of its points' features.
#pragma once

#include "eval/network.h"

// What is known of one position. Only the windows in which it differs from an earlier one, such as
// the position before it in the search, are looked up afresh.
typedef struct {
    Row sum;
    WideFeatures pool;
    Bitboard stones[2];
    Survey survey;
    const Geometry *geometry;
    WindowRows windows;
    // With a convolution, each point's features. A move changes few, and copying all would cost
    // more than finding those, so the rest stay in the earlier accumulators that made them.
    const Features *features[POINT_LIMIT];
    Features made[MAX_BOARD_SIZE * MAX_BOARD_SIZE];
} Accumulator;

// `earlier` may be NULL. In battle it, and all that it was made from, must stay as they are while
// `accumulator` is in use.
void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position);

// The quick way after one step, hop or removal, which `mover` chose in a battle.
void accumulator_follow(Accumulator *restrict accumulator, const Accumulator *restrict before,
                        const Position *after, Colour mover, Choice choice);

// And after the stone on `point` has changed its colour.
void accumulator_swap(Accumulator *restrict accumulator, const Accumulator *restrict before,
                      const Position *after, Point point);
