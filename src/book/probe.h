// Looks a position up in a book.
#pragma once

#include "book/store/book.h"

// Replaces the entry's moves by the book's legal moves for the position, best first; by none if the
// book lacks it or is NULL. Of moves that are mirror images in this position, one is listed.
// False, with no moves, if memory runs out.
bool book_probe(const Book *book, const Position *position, BookEntry *entry);
