// Grows a book by searching its most promising leaves, several at a time.
#pragma once

#include "base/shard.h"
#include "book/expand/opponent.h"
#include "book/store/book.h"
#include "search/search.h"

typedef struct {
    const char *path; // of the book, which is created if need be
    Position root;
    int plies;           // only positions fewer plies than this from the root are searched
    int ply_cost;        // in hundredths of a stone: less makes the lines longer and narrower
    SearchLimits limits; // of each search; `multipv` is how many moves to keep
    const char *weights; // NULL for the built-in ones
    int threads;
    int hash_mb;   // for each thread
    int positions; // how many to search
    double ms;     // start no search after this long; 0 is no limit
    Shard shard;   // this run's part of the lines

    Colour colour;            // that will play from the book, or NO_COLOUR for both
    const Opponent *opponent; // who has the other colour; may be NULL
    const Book *below;        // whose larger searches are not to be hidden by this one; may be NULL
} Expansion;

typedef struct {
    int searched;  // in this run
    int tree_size; // scored positions that follow from the root
    bool interrupted;
} ExpansionSummary;

// Saves as it goes, so even a killed run loses little. After Ctrl-C it saves and succeeds.
// `listener` may be NULL.
bool book_expand(const Expansion *expansion, const BookListener *listener,
                 ExpansionSummary *summary, Error *error);

// Backs the book's scores up again, to `root` from as far as `plies`, without any search.
bool book_back_up(const char *path, const Position *root, int plies, Error *error);
