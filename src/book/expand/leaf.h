// Scores the best moves of one position, for the book.
#pragma once

#include "book/expand/opponent.h"
#include "book/store/book.h"
#include "search/search.h"

typedef struct {
    Search *search;
    SearchLimits limits; // of one search; `multipv` is how many moves to keep
    SearchSignals *signals;
    // Each may be NULL:
    const Book *book;
    const Book *below; // whose scores are taken over, where they come from larger searches
    const Opponent *opponent;
} LeafSearch;

// Replaces `entry` by the book's moves for the position, with new scores for the search's best
// moves, the book's own leading ones and those of the opponent's games.
bool leaf_score(const LeafSearch *leaf, const Position *position, BookEntry *entry, Error *error);
