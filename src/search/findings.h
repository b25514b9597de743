// What trial battles have shown about a layout: how far off its evaluation is, and which of its
// empty points decide how the battle goes.
#pragma once

#include "rules/position.h"

// Scores are Black's.
typedef struct {
    Bitboard black; // its stones at the start of the battle
    int expected;   // by the evaluation of the filled layout
    int score;      // by a search of the battle
} Trial;

// A trial's outcome is its score, less a part of what was expected, since the tree allows for that.
typedef struct {
    int64_t trials;
    int64_t outcome; // summed over them
} OutcomeSum;

// How the outcome goes with Black's holding one point: the two sums of a least-squares line.
typedef struct {
    int64_t covariance, variance;
} Evidence;

// Starts zeroed.
typedef struct {
    Bitboard stones[2]; // of the layout
    int64_t surprise;   // the scores less what was expected, summed over the trials
    OutcomeSum all;
    OutcomeSum black[POINT_LIMIT]; // the trials in which Black came to hold each point
    // From the layouts before this one
    Evidence earlier[POINT_LIMIT];
    int64_t earlier_trials;
} Findings;

// Turns to a layout. What was found so far counts for less, the more it differs from the last. For
// the same one all is kept, so that the scores of two searches of it can be compared.
void findings_move_to(Findings *findings, const Position *layout);

void findings_add(Findings *findings, const Trial *trial);

// What to add to the mover's score for placing on `point` in the layout.
int findings_correction(const Findings *findings, const Position *layout, Point point);
