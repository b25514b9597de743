// The learned evaluation, an NNUE: rows of weights for windows and counts are summed in an
// accumulator, and a small network turns the sums into a score.
#pragma once

#include "eval/accumulator.h"
#include "eval/score.h"

// For the side to move, at the start of its move.
int accumulator_score(const Accumulator *accumulator, const Position *position);

// For each of `points`, the score of a battle in which that one stone has the other colour, though
// the numbers of stones stay.
void accumulator_score_swaps(const Accumulator *accumulator, const Position *battle,
                             const Bitboard *points, int scores[POINT_LIMIT]);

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
