// Scores are in hundredths of a stone, for the side to move.
#pragma once

#include "base/numbers.h"
#include "rules/position.h"

enum {
    SCORE_DRAW = 0,
    SCORE_PER_STONE = 100,
    SCORE_PER_LOGIT = 300,    // the lead that multiplies the odds of winning by e
    SCORE_EVAL_LIMIT = 20000, // no evaluation goes beyond this
    SCORE_WIN = 30000,        // less one for each ply until the win
    SCORE_INFINITE = 32000
};

static inline bool score_is_decided(int score) {
    return score > SCORE_EVAL_LIMIT || score < -SCORE_EVAL_LIMIT;
}

// A decided score stays as it is, since it counts plies.
static inline int score_add(int score, int amount) {
    return score_is_decided(score) ? score
                                   : int_clamp(score + amount, -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}

// For a decided score: moves of the side to move until the end, negative if it loses.
static inline int score_moves_to_end(int score) {
    return score > 0 ? (SCORE_WIN - score + 1) / 2 : -((SCORE_WIN + score) / 2);
}

// Chances of winning are from 0 to 1, with a draw as half a win. This is the curve that training
// fits. It holds in battle, but not in the layout.
double score_plain_chance(int score);
// The calibrated chance for a score in this position, which is the one to show.
double score_win_chance(int score, const Position *position);
