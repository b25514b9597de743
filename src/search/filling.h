// Fills the rest of a layout the way that the players plausibly might, in microseconds.
#pragma once

#include "base/random.h"
#include "eval/evaluate.h"

// What all the fillings of one layout share.
typedef struct {
    const Network *network;
    const Position *start;
    const Accumulator *accumulator;
    // By colour, the part of each point's rating that is not brought up to date as stones are added
    int8_t trait_ratings[2][POINT_LIMIT];
} Filler;

// `start` is a layout with both centre stones. The arguments must outlive the filler.
void filler_init(Filler *filler, const Network *network, const Position *start,
                 const Accumulator *accumulator);

// Sets up the start of the battle after one random filling, with its accumulator. Returns Black's
// score by the layout's evaluation, just before the last stone.
int filler_fill(const Filler *filler, Random *random, Position *battle, Accumulator *accumulator);
