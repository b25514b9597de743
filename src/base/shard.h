// One of several equal parts of a run, for as many machines.
#pragma once

#include <stdint.h>

enum { MAX_SHARDS = 1000000 };

// The index counts from 0. parse_shard() in base/parse.h reads one.
typedef struct {
    int index, count;
} Shard;

#define WHOLE_RUN ((Shard){0, 1})

// How many of a run's games fall to the shard.
static inline int64_t shard_games(Shard shard, int64_t games) {
    return (games - shard.index + shard.count - 1) / shard.count;
}

// The number in the whole run of the game that has this number in the shard.
static inline int64_t shard_game_number(Shard shard, int64_t number) {
    return number * shard.count + shard.index;
}
