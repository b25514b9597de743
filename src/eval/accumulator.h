// The first layer of the evaluation: the sum of the rows that a position's windows pick.
#pragma once

#include "eval/network.h"

// What is known of one position. Only the windows in which it differs from an earlier one, such as
// the position before it in the search, are looked up afresh.
typedef struct {
    Row sum;
    Bitboard stones[2];
    Survey survey;
    uint16_t rows[MAX_WINDOWS];
    const Geometry *geometry;
} Accumulator;

// `earlier` may be NULL.
void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position);

// The quick way after one step, hop or removal, which `mover` chose in a battle.
void accumulator_follow(Accumulator *restrict accumulator, const Accumulator *restrict before,
                        const Position *after, Colour mover, Choice choice);

// The quick way to begin a battle on a crowded board.
void accumulator_refresh(Accumulator *accumulator, const Network *network,
                         const Position *position);
