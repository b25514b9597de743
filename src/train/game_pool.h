// Plays numbered games on many threads, and hands them over in the order of their numbers. So
// whatever is made of them is the same however many threads play.
#pragma once

#include "train/selfplay.h"

typedef struct GamePool GamePool;

struct GamePool {
    const SelfplaySettings *settings; // once they say to halt, games in play are given up
    int threads;                      // 0 is one for each core
    int hash_mb;                      // for each thread; 0 is enough for quick games
    const char *weights;              // NULL for the built-in ones
    int64_t first, end;               // `take` may lower `end`

    // Initialises `record`, even on failure. It is called on many threads at once.
    bool (*play)(const GamePool *pool, Search *search, int64_t number, Record *record,
                 Error *error);
    // These are called one at a time. `wants` may be NULL, and is asked both before a game is
    // played and before it is taken.
    bool (*wants)(const GamePool *pool, int64_t number);
    bool (*take)(GamePool *pool, int64_t number, Record *record, Error *error);
    // In place of `play` and `take`, for games that are wanted as bytes.
    bool (*play_bytes)(const GamePool *pool, Search *search, int64_t number, Buffer *bytes,
                       Error *error);
    bool (*take_bytes)(GamePool *pool, int64_t number, const Buffer *bytes, Error *error);
    void *context;
};

// Returns when the games are over or halted, which is no failure.
bool game_pool_run(GamePool *pool, Error *error);

// One of `count` equal parts of a run, for as many machines. {0, 1} is the whole.
typedef struct {
    int index, count;
} RunShard;

// From "I/N", where I counts from 1.
bool shard_parse(RunShard *shard, const char *text);

// How many of a run's games fall to the shard.
static inline int64_t shard_games(RunShard shard, int64_t games) {
    return (games - shard.index + shard.count - 1) / shard.count;
}

// The number in the whole run of a game that has this number in the shard.
static inline int64_t shard_game_number(RunShard shard, int64_t number) {
    return number * shard.count + shard.index;
}
