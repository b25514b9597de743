// How far a book's moves can be trusted, and which is best. The thresholds are in rating.c.
#pragma once

#include "book/store/entry.h"

// A search ends at whichever of these it meets first. 0 is no limit.
typedef struct {
    int depth;
    int64_t nodes;
} SearchSize;

// Sets each move's ground and `left_out`, and puts the playable moves first and within each kind
// the best.
void rating_rank(BookEntry *entry, Phase phase);

// How many moves at the start of a ranked entry are playable and, for a `variety` from 0 to 1, near
// enough to the first.
int rating_candidates(const BookEntry *entry, double variety);

// A playable move's ground for an engine that could search this much instead. A score from a
// smaller search is none, though the move's games may be.
Ground rating_ground_against(const BookMove *move, const SearchSize *size);

// Whether the move is marked ? or ??.
bool rating_forbids(const BookMove *move);

// The points that the move won, as a share of its games with a known result, or -1 without any.
double book_move_share(const BookMove *move);
// What chiefly put the move in the book: "mark", "repertoire", "search", "games" or "variation".
const char *book_move_source(const BookMove *move);
