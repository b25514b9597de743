// Counts, in memory, how often each move was played in each position. As in a book, mirror images
// and transpositions count together.
#pragma once

#include "book/store/entry.h"
#include "rules/position_map.h"

// Starts zeroed.
typedef struct {
    PositionMap latest; // to the last of a position's moves
    struct TalliedMove *items;
    int count, capacity;
    Buffer moves;
    int64_t total; // how many moves were added
} MoveTally;

void move_tally_destroy(MoveTally *tally);
bool move_tally_add(MoveTally *tally, const Position *position, const Move *move, Error *error);

// Replaces the entry's moves by those of the position, with their `games`, the most played first.
// Of mirror images it gives the one that was added first.
bool move_tally_read(const MoveTally *tally, const Position *position, BookEntry *entry,
                     Error *error);

// The chance that a position which comes again gets a move that it has not had yet.
double move_tally_novelty(const MoveTally *tally);
