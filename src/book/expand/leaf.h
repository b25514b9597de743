// Scores the best moves of one position, for the book.
#pragma once

#include "book/store/book.h"
#include "search/search.h"

typedef struct {
    Search *search;
    SearchLimits limits; // of one search; `multipv` is how many moves to keep
    SearchSignals *signals;
    const Book *book; // may be NULL
} LeafSearch;

// Replaces `entry` by the book's moves for the position, with new scores for the search's best
// moves and for the book's own leading ones.
bool leaf_score(const LeafSearch *leaf, const Position *position, BookEntry *entry, Error *error);
