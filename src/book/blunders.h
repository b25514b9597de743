// The moves of a position that a book marks ??, which the engine does not even search.
#pragma once

#include "book/book.h"
#include "book/entry.h"

typedef struct {
    Position position;
    unsigned mirrors;
    BookEntry entry; // only the moves marked ??
} Blunders;

// Call blunders_destroy() afterwards.
void blunders_find(Blunders *blunders, const Book *book, const Position *position);
void blunders_destroy(Blunders *blunders);

// Whether the move, or its mirror image in this position, is one of them.
bool blunders_include(const Blunders *blunders, const Move *move);

// Lists every other legal move, and returns how many there are; or -1 if more than `most`.
int blunders_list_others(const Blunders *blunders, Move *moves, int most);

// Adds "leaves out e5?? f6??".
void blunders_explain(const Blunders *blunders, Buffer *out);
