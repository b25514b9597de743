// What the file of a match holds already: games to go on from, or that would be saved again.
#pragma once

#include "match/archive.h"

typedef struct {
    Standings standings; // of the latest run of this very match
    int beyond;          // its games that are numbered past the match's length
    Error difference;    // of the last game of another match, with its place; empty without one
    uint64_t *hashes;    // of all the file's games, in rising order
    int hash_count, hash_capacity;
} EarlierGames;

// Initialises `earlier`, even on failure. A file without games gives none. `warn` is told of each
// game of the match that is not whole, and may be NULL.
bool earlier_games_read(EarlierGames *earlier, const Archive *archive,
                        void (*warn)(void *context, const char *message), Error *error);
void earlier_games_destroy(EarlierGames *earlier);

// Whether the file held a game with just these moves.
bool earlier_games_include(const EarlierGames *earlier, const Game *game);
