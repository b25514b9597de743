// The games of a book that reached a position, by any order of moves and in any mirror image.
#pragma once

#include "book/store/book.h"

// Games are listed in the order of a key with this much of their source, and then their line.
enum { SOURCE_BYTES = 160, LINE_BYTES = 4, GAME_ORDER_BYTES = SOURCE_BYTES + LINE_BYTES };
void game_order_store(uint8_t key[GAME_ORDER_BYTES], const BookGame *game);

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
