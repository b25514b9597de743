// Stumps are records that a misprint cut short. Where the whole game is in the book too, its stump
// takes that game's digest, and so counts once with it.
#pragma once

#include "book/digest.h"

typedef struct Stump Stump;

enum { STUMP_FILTER_SIZE = 1 << 16 };

// Starts zeroed. Note every game, then offer every game, then ask for digests.
typedef struct {
    Stump *items;
    int count, capacity;
    enum { STUMPS_UNSORTED, STUMPS_BY_MOVES, STUMPS_BY_DIGEST } order;
    GameImage image;
    bool filter[STUMP_FILTER_SIZE]; // by the hash of their moves, to spare most look-ups
} Stumps;

void stumps_destroy(Stumps *stumps);

// Does nothing unless the game is cut short.
bool stumps_note(Stumps *stumps, const Opening *opening, Error *error);
// Each stump takes the longest game offered that goes on from it and does not contradict it.
bool stumps_offer(Stumps *stumps, const Opening *opening, Error *error);
// The digest under which the game with this one counts.
uint64_t stumps_digest(Stumps *stumps, uint64_t digest);
