// Goes through all of a book's games or positions, in the order of their keys, until the visitor
// fails. The visitor may change what it is given.
#pragma once

#include "book/store/book.h"
#include "book/store/book_game.h"
#include "book/store/entry.h"

typedef bool BookGameVisitor(BookGame *game, void *context, Error *error);
bool book_walk_games(const Book *book, BookGameVisitor *visit, void *context, Error *error);

// `position` is the image that the book keeps, and `key` the KEY_BYTES that it is kept under.
typedef bool EntryVisitor(const uint8_t *key, const Position *position, BookEntry *entry,
                          void *context, Error *error);
bool book_walk_positions(const Book *book, EntryVisitor *visit, void *context, Error *error);
// Only the moves that have more than counts, and without their counts.
bool book_walk_annotations(const Book *book, EntryVisitor *visit, void *context, Error *error);
