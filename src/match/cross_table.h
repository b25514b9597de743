// The result of a tournament: its engines in order of rating, and how each did against each.
#pragma once

#include "match/match.h"

typedef struct {
    int engine;
    const char *name;
    EngineTally tally;
    EloEstimate elo;
    double superiority; // the chance that it is stronger than the next; NAN for the last
    Points *against;    // its own, by the opponent's row
} CrossRow;

typedef struct {
    const Match *match;
    CrossRow *rows; // best first
    int count;
    GameTally tally;
    int distinct;
    int repeats; // games that the ratings leave out
    EloEstimate black_advantage;
} CrossTable;

// Destroy the table even after a failure.
bool cross_table_init(CrossTable *table, const Match *match, Error *error);
void cross_table_destroy(CrossTable *table);
