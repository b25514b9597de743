// Fills the rest of a layout at random, for a trial battle. Every split of the empty points is
// equally likely: letting the policy choose costs more, and ties the points' colours together.
#pragma once

#include "base/random.h"
#include "rules/position.h"

typedef struct {
    Position start;
    int count;
    uint8_t points[POINT_LIMIT]; // the empty ones
} Filler;

// `start` is a layout with both centre stones.
void filler_init(Filler *filler, const Position *start);

// Gives the start of a battle, with a hash of zero.
void filler_fill(Filler *filler, Random *random, Position *battle);
