// Judges the moves of a game by how much of the mover's chance of winning each gave away.
#pragma once

#include "engine/engine.h"

typedef enum { GRADE_GOOD, GRADE_DUBIOUS, GRADE_MISTAKE, GRADE_BLUNDER } Grade;

// Scores and chances are the mover's.
typedef struct {
    Colour side;
    SearchLine best;
    SearchLine played; // the same line if the move was the best
    double loss;       // in chance of winning, from 0 to 1
    Grade grade;
} MoveReview;

// Reviews `game->plies[ply]` with up to two searches, each within `limits`. `signals` may be NULL;
// a review that they stopped means nothing.
bool review_move(Engine *engine, const Game *game, int ply, const SearchLimits *limits,
                 SearchSignals *signals, MoveReview *review, Error *error);

// "", "?!", "?" or "??".
const char *grade_mark(Grade grade);
