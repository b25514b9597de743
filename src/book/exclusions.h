// The moves of a position that the engine does not even search: those that a book marks ? or ??,
// and those that its scores refute.
#pragma once

#include "book/book.h"
#include "book/store/entry.h"

typedef struct {
    Position position;
    unsigned mirrors;
    BookEntry entry; // only those moves
} Exclusions;

// False, with none found, if memory runs out. Call exclusions_destroy() afterwards.
bool exclusions_find(Exclusions *exclusions, const Book *book, const Position *position);
void exclusions_destroy(Exclusions *exclusions);

// Whether the move, or its mirror image in this position, is one of them.
bool exclusions_include(const Exclusions *exclusions, const Move *move);

// Lists every other legal move, and returns how many there are; or -1 if more than `most`.
int exclusions_list_others(const Exclusions *exclusions, Move *moves, int most);

// Adds "leaves out e5? f6?? g8 (refuted)".
void exclusions_explain(const Exclusions *exclusions, Buffer *out);
