// The learned evaluation, an NNUE: rows of weights for windows and counts are summed in an
// accumulator, and a small network turns the sums into a score.
#pragma once

#include "eval/network.h"
#include "eval/score.h"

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

// For the side to move, at the start of its move.
int accumulator_score(const Accumulator *accumulator, const Position *position);

// The part of the score that is not learned, about half of a stone's worth. It keeps the engine
// capturing in a game that is so far won that the chance of winning no longer moves.
static inline int evaluate_material(const Position *position) {
    int lead = position->count[position->side] - position->count[colour_other(position->side)];
    return position->phase == PHASE_BATTLE ? SCORE_PER_STONE / 2 * lead : 0;
}

// The score of one position from scratch.
static inline int evaluate(const Network *network, const Position *position) {
    Accumulator accumulator;
    accumulator_update(&accumulator, NULL, network, position);
    return accumulator_score(&accumulator, position);
}
