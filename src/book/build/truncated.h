// Finds the whole game of which an incomplete one is a copy, so that the two count once.
//
// A truncated game is a record that a misprint cut short. It belongs to the longest game that
// begins with all its moves, unless their results or tags contradict each other.
//
// A partial game is one of which a book keeps too little to work its digest out again, as in format
// 1 or after stripping. It belongs to a record that would have had that digest.
#pragma once

#include "book/build/digest.h"

enum { TRUNCATED_FILTER_SIZE = 1 << 16 };

typedef struct {
    struct IncompleteGame *items;
    int count, capacity;
    int (*order)(const void *, const void *); // by which they are sorted now; or NULL
} IncompleteList;

// Starts zeroed. Note the incomplete games, then offer every game, then ask for digests.
typedef struct {
    IncompleteList truncated, partial;
    bool any_bare; // of the partial games
    GameImage image;
    bool filter[TRUNCATED_FILTER_SIZE]; // by `moves_hash`, to spare most look-ups
} IncompleteGames;

void incomplete_destroy(IncompleteGames *games);

bool incomplete_note_truncated(IncompleteGames *games, const BookGame *game, Error *error);
bool incomplete_note_partial(IncompleteGames *games, const BookGame *game, Error *error);
// Offers the game as the whole of any that were noted.
bool incomplete_offer(IncompleteGames *games, const BookGame *game, Error *error);
// The digest under which the game with this one counts.
uint64_t incomplete_whole_digest(IncompleteGames *games, uint64_t digest);
