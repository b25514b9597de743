// What the file of a match holds already: games to go on from, or that would be saved again.
#pragma once

#include "match/archive.h"

// What the saved games say of one engine as it is now.
typedef struct {
    bool confirmed;   // some were played under just these terms
    Error difference; // of the last that was not, with its place; empty without one
} EarlierEngine;

typedef struct {
    const Match *match;
    Standings *standings;   // by pairing, each of its latest run
    int *beyond;            // by pairing: its games that are numbered past its length
    EarlierEngine *engines; // by engine
    int unpaired;           // games between engines that do not meet in this tournament
    Error last_unpaired;    // with its place
    uint64_t *hashes;       // of all the file's games, in rising order
    int hash_count, hash_capacity;
} EarlierGames;

// Initialises `earlier`, even on failure. A file without games gives none. `warn` is told of each
// game of the match that is not whole, and may be NULL.
bool earlier_games_read(EarlierGames *earlier, const Archive *archive,
                        void (*warn)(void *context, const char *message), Error *error);
void earlier_games_destroy(EarlierGames *earlier);

// How many are of this very match, and how many more are numbered past its length.
int earlier_games_count(const EarlierGames *earlier, int *beyond);
// Fails if the file holds an engine's games only under other terms, or only other engines' games.
bool earlier_games_check(const EarlierGames *earlier, Error *error);
// Whether the file held a game with just these moves.
bool earlier_games_include(const EarlierGames *earlier, const Game *game);
