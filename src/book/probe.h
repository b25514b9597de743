// Looks a position up in a book.
#pragma once

#include "book/store/book.h"
#include "book/store/entry.h"

// Replaces the entry's moves by the book's legal moves for the position, best first; by none if the
// book lacks it or is NULL. Of moves that are mirror images in this position, one is listed.
// False, with no moves, if memory runs out.
bool book_probe(const Book *book, const Position *position, BookEntry *entry);

// Layout entries serve every rule set of the same size, and battle entries only their own.
static inline bool book_rules_serve(const Rules *rules, const Position *position) {
    return position->phase == PHASE_LAYOUT ? rules->size == position->rules.size
                                           : rules_equal(rules, &position->rules);
}
