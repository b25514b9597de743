// Counts the distinct move texts to a depth, to compare move generators. Draws are ignored.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

enum { MAX_PERFT_DEPTH = 32 };

// Either callback may be NULL.
typedef struct {
    void (*on_move)(const Move *move, uint64_t count, void *context); // each first move's share
    bool (*should_stop)(void *context);                               // asked now and then
    void *context;
} PerftObserver;

// Returns false if the observer, which may be NULL, stopped the count.
bool perft_count(const Position *position, int depth, const PerftObserver *observer,
                 uint64_t *total);
