// The trials' correction history and best choices, keyed by the line of play. Trials differ in
// their outer stones, so they cannot share a transposition table. But once the middle is filled
// they open alike, so each starts from the others' best choices, and from how far off the
// evaluation proved.
//
// A trial's hash starts from zero, and so names only the stones that have changed since.
#pragma once

#include "base/numbers.h"
#include "search/table.h"
#include "search/tuning.h"

typedef struct {
    uint16_t check;
    Choice choice;
    int16_t correction; // a running mean of the search's score less the evaluation
    int16_t visits;
} LineEntry;

typedef struct {
    LineEntry slots[1 << 14];
} LineHistory;

static inline LineEntry *line_history_slot(LineHistory *line_history, Zobrist hash) {
    return &line_history->slots[hash.key % COUNT_OF(line_history->slots)];
}

// One without visits if the line is new.
static inline LineEntry line_history_find(LineHistory *line_history, Zobrist hash) {
    const LineEntry *slot = line_history_slot(line_history, hash);
    return slot->visits && slot->check == (uint16_t)hash.lock ? *slot
                                                              : (LineEntry){.choice = NO_CHOICE};
}

// `error` is the search's score less the evaluation. A line that comes often holds its slot against
// rare ones.
static inline void line_history_learn(LineHistory *line_history, Zobrist hash, Choice best,
                                      int error) {
    LineEntry *slot = line_history_slot(line_history, hash);
    if (!slot->visits || slot->check != (uint16_t)hash.lock) {
        if (--slot->visits > 0)
            return;
        *slot = (LineEntry){(uint16_t)hash.lock, NO_CHOICE, 0, 0};
    }
    slot->visits = (int16_t)int_min(slot->visits + 1, LINE_HISTORY_MEMORY);
    slot->choice = best == NO_CHOICE ? slot->choice : best;
    int residual = int_clamp(error, -CORRECTION_LIMIT, CORRECTION_LIMIT) - slot->correction;
    slot->correction = (int16_t)(slot->correction + residual / (slot->visits + 1));
}
