// What earlier trial battles found at the same point of the same line. Trials differ in their outer
// stones, but once the middle is filled they open alike. So each one starts from the others' best
// choices, and from how far off the evaluation proved: a correction history, keyed by the line.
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
} Precedent;

typedef struct {
    Precedent slots[1 << 14];
} Precedents;

static inline Precedent *precedents_slot(Precedents *precedents, Zobrist hash) {
    return &precedents->slots[hash.key % COUNT_OF(precedents->slots)];
}

// One without visits if the line is new.
static inline Precedent precedents_find(Precedents *precedents, Zobrist hash) {
    const Precedent *slot = precedents_slot(precedents, hash);
    return slot->visits && slot->check == (uint16_t)hash.lock ? *slot
                                                              : (Precedent){.choice = NO_CHOICE};
}

// `error` is the search's score less the evaluation. A line that comes often holds its slot against
// rare ones.
static inline void precedents_learn(Precedents *precedents, Zobrist hash, Choice best, int error) {
    Precedent *slot = precedents_slot(precedents, hash);
    if (!slot->visits || slot->check != (uint16_t)hash.lock) {
        if (--slot->visits > 0)
            return;
        *slot = (Precedent){(uint16_t)hash.lock, NO_CHOICE, 0, 0};
    }
    slot->visits = (int16_t)int_min(slot->visits + 1, PRECEDENT_MEMORY);
    slot->choice = best == NO_CHOICE ? slot->choice : best;
    int surprise = int_clamp(error, -CORRECTION_LIMIT, CORRECTION_LIMIT) - slot->correction;
    slot->correction = (int16_t)(slot->correction + surprise / (slot->visits + 1));
}
