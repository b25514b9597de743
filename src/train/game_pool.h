// Plays numbered games on a pool of workers, and hands them over in the order of their numbers. So
// whatever is made of them is the same however many threads play.
#pragma once

#include "train/selfplay.h"

// For `threads`: each game is played by the caller.
enum { NO_THREADS = -1 };

// It starts zeroed, and `play` fills in whichever form `take` wants.
typedef struct {
    Record record;
    Buffer bytes;
} PlayedGame;

typedef struct {
    const SelfplaySettings *settings; // once they say to halt, games in play are given up
    int threads;                      // 0 is one for each core
    int hash_mb;                      // for each thread; 0 is enough for quick games
    const char *weights;              // NULL for the built-in ones
    int64_t first, end;

    // Called on many threads at once.
    bool (*play)(void *context, Search *search, int64_t number, PlayedGame *game, Error *error);
    // These are called one at a time, and all but `take` may be NULL. `wants` is asked both before
    // a game is played and before it is taken, and `has_enough` at the start and after each `take`.
    bool (*wants)(void *context, int64_t number);
    bool (*take)(void *context, PlayedGame *game, Error *error);
    bool (*has_enough)(void *context);
    void *context;
} GamePoolSetup;

// Returns when the games are over or halted, which is no failure.
bool game_pool_run(const GamePoolSetup *setup, Error *error);
