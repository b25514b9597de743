// The games of a collection, each once however many copies of it there are.
#pragma once

#include "book/build/copies.h"

typedef struct {
    BookGame game;  // its copies joined; read but not played
    int64_t number; // of the first copy
    int grade;      // the lowest among the copies that agree on the result
    int copies;     // besides the first
    int disputes;   // those of them that give another result than the first
} DistinctGame;

// The rank for copies_add() of the game that comes `number`th. `grade` is from 0 to 255.
static inline uint64_t distinct_rank(int64_t number, int grade) {
    return (uint64_t)number << 8 | (uint64_t)grade;
}

// Visits them in no useful order, until `visit` fails or Ctrl-C is pressed.
typedef bool DistinctVisitor(DistinctGame *distinct, void *context, Error *error);
bool distinct_games_visit(Copies *copies, const Rules *rules, DistinctVisitor *visit, void *context,
                          Error *error);
