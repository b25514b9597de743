// Hands out a position's choices, likeliest first.
#pragma once

#include "search/worker.h"

enum { PICKER_LANES = 8 };

typedef struct {
    int count;
    int32_t last; // the key handed out before
    // A choice, with its priority in the upper half. Padded to whole vectors.
    int32_t keys[MAX_CHOICES + PICKER_LANES];
} Picker;

typedef enum { ALL_CHOICES, CAPTURES_ONLY /* at the start of a battle move */ } Wanted;

void picker_init(Picker *picker, Worker *worker, Frame *frame, Wanted wanted);

// NO_CHOICE when none is left. A search seldom wants more than a few, so nothing is sorted.
static inline Choice picker_next(Picker *picker) {
    // Below `last`, the nearest key is the one whose unsigned distance from it is least.
    uint32_t start = (uint32_t)picker->last - 1, nearest = start - (uint32_t)INT32_MIN;
    int padded = (picker->count + PICKER_LANES - 1) & -PICKER_LANES;
    for (int i = 0; i < padded; i++) {
        uint32_t distance = start - (uint32_t)picker->keys[i];
        nearest = distance < nearest ? distance : nearest;
    }
    int32_t key = (int32_t)(start - nearest);
    if (key == INT32_MIN)
        return NO_CHOICE;
    picker->last = key;
    return (Choice)(key & 0xffff);
}

// Of the choice last handed out.
static inline int picker_priority(const Picker *picker) {
    return picker->last >> 16;
}

static inline int16_t *ordering_history(Worker *worker, const Position *position, Choice choice) {
    return &worker
                ->history[position->side][policy_choice_kind(position, choice)][choice_to(choice)];
}

// The slot of the choice that led to `frame`, among so many.
static inline uint32_t ordering_slot(const Frame *frame, uint32_t slots) {
    return (frame->choice * 2654435761U >> 16) * slots >> 16;
}

// Continuation history: a history of its own for the choice that led to `frame`. Few of one
// history's counts are ever used, so they overlap.
static inline int16_t *ordering_continuations(Worker *worker, const Frame *frame) {
    return &worker->continuations[frame->position.side][ordering_slot(frame, CONTINUATION_SLOTS)];
}

// What last caused a cutoff after the choice that led to `frame`.
static inline Choice *ordering_countermove(Worker *worker, const Frame *frame) {
    return &worker->countermoves[frame->position.side][ordering_slot(frame, COUNTERMOVE_SLOTS)];
}

// The history and countermove heuristics: the last of the choices `tried` caused a cutoff, and the
// others did not.
void ordering_learn(Worker *worker, const Frame *frame, const Choice *tried, int count, int depth);
