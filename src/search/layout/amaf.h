// AMAF ("all moves as first") statistics of a layout's trial battles: how they go on average, and
// which empty points decide them. Every trial counts for every point, by the colour that held it.
#pragma once

#include "rules/position.h"

enum { EFFECT_SCALE = 16 }; // effects are finer than scores

// Scores are Black's.
typedef struct {
    Bitboard black; // its stones at the start of the battle
    int score;
    int expected; // by the trials just before it, and by the evaluation of its start
} Trial;

// Samples of a number for each point, in fixed point. Older ones count for less.
typedef struct {
    int64_t count;
    int64_t sums[POINT_LIMIT];
} Tally;

// Starts zeroed.
typedef struct {
    Bitboard stones[2];        // of the layout
    int64_t trials, score_sum; // of this layout alone
    Tally residuals;           // scores less what was expected, for the side that held the point
    Tally deltas;              // see amaf_add_deltas()
} Amaf;

// Turns to a layout. What was found so far counts for less, the more it differs from the last. For
// the same one all is kept, so that the scores of two searches of it can be compared.
void amaf_move_to(Amaf *amaf, const Position *layout);

void amaf_add(Amaf *amaf, const Trial *trial);

// A point's evaluation delta is how much higher one filled board evaluates for a side if it holds
// that point than if the other does.
void amaf_add_deltas(Amaf *amaf, const int deltas[POINT_LIMIT]);

// The mover's mean score. `guess` is what to believe without trials.
int amaf_mean(const Amaf *amaf, const Position *layout, int guess);

// How much better the battle goes for a side that holds `point` than if the other does, times
// EFFECT_SCALE: its mean delta, and what the searches found beyond that. `guess` is for the latter,
// and gives way as evidence comes.
int amaf_effect(const Amaf *amaf, const Position *layout, Point point, int guess);
