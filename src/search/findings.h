// What trial battles have shown about a layout: how its battles go on average, and which of its
// empty points decide them. Every trial counts for every point, as in "all moves as first".
#pragma once

#include "rules/position.h"

enum { EFFECT_SCALE = 16 }; // effects are finer than scores

// Scores are Black's.
typedef struct {
    Bitboard black; // its stones at the start of the battle
    int score;
    int expected; // by the trials just before it, and by the evaluation of its start
} Trial;

typedef struct {
    int64_t trials;
    int64_t surprise; // their scores less what was expected, summed
} Tally;

// How the score goes with Black's holding one point: the two sums of a least-squares line.
typedef struct {
    int64_t covariance, variance;
} Evidence;

// Starts zeroed.
typedef struct {
    Bitboard stones[2]; // of the layout
    int64_t score_sum;
    Tally all;
    Tally black[POINT_LIMIT];      // the trials in which Black came to hold each point
    Evidence earlier[POINT_LIMIT]; // from the layouts before this one
} Findings;

// Turns to a layout. What was found so far counts for less, the more it differs from the last. For
// the same one all is kept, so that the scores of two searches of it can be compared.
void findings_move_to(Findings *findings, const Position *layout);

void findings_add(Findings *findings, const Trial *trial);

// The mover's mean score. `guess` is what to believe without trials.
int findings_mean(const Findings *findings, const Position *layout, int guess);

// How much better the battle goes for a side that holds `point` than if the other does, times
// EFFECT_SCALE. `guess`, in the same unit, gives way as evidence comes.
int findings_effect(const Findings *findings, const Position *layout, Point point, int guess);
