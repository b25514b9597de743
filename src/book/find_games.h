// The games of a book that reached a position, by any order of moves and in any mirror image.
#pragma once

#include "book/store/book.h"

typedef struct {
    const BookGame *game;
    int ply;       // how many moves the game had made when it first came there
    bool mirrored; // it came to a mirror image
    Move next;     // as it would be in the position asked for; MOVE_NONE if the game ends there
} FoundGame;

typedef bool FoundGameVisitor(const FoundGame *found, void *context, Error *error);

// Reads every game of the book, and looks among the plies that it takes of each. Visits the first
// `most` found, by source file and line, until `visit` fails. `*total` counts them all.
bool book_find_games(const Book *book, const Position *position, int64_t most,
                     FoundGameVisitor *visit, void *context, int64_t *total, Error *error);
