// TruncatedGames are records that a misprint cut short. Where the whole game is in the book too,
// its part takes that game's digest, and so counts once with it.
#pragma once

#include "book/build/digest.h"

typedef struct TruncatedGame TruncatedGame;

enum { TRUNCATED_FILTER_SIZE = 1 << 16 };

// Starts zeroed. Note every game, then offer every game, then ask for digests.
typedef struct {
    TruncatedGame *items;
    int count, capacity;
    enum { TRUNCATED_UNSORTED, TRUNCATED_BY_MOVES, TRUNCATED_BY_DIGEST } order;
    GameImage image;
    bool filter[TRUNCATED_FILTER_SIZE]; // by the hash of their moves, to spare most look-ups
} TruncatedGames;

void truncated_destroy(TruncatedGames *truncated);

// Does nothing unless the game is cut short.
bool truncated_note(TruncatedGames *truncated, const BookGame *game, Error *error);
// Each part takes the longest game offered that goes on from it and does not contradict it.
bool truncated_offer(TruncatedGames *truncated, const BookGame *game, Error *error);
// The digest under which the game with this one counts.
uint64_t truncated_digest(TruncatedGames *truncated, uint64_t digest);
