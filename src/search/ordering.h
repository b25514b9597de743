// Hands out a position's choices, likeliest first.
#pragma once

#include "search/worker.h"

typedef struct {
    int count;
    int32_t last;                  // the key handed out before
    int32_t keys[MAX_CHOICES + 8]; // a choice, with its promise in the upper half
} Picker;

// Every choice.
void picker_init(Picker *picker, Worker *worker, Frame *frame);
// At the start of a battle move: only those that capture.
void picker_init_captures(Picker *picker, Worker *worker, Frame *frame);

// NO_CHOICE when none is left. A search seldom wants more than a few, so nothing is sorted.
static inline Choice picker_next(Picker *picker) {
    int32_t best = INT32_MIN, last = picker->last;
    for (int i = 0; i < picker->count; i++) {
        int32_t key = picker->keys[i] < last ? picker->keys[i] : INT32_MIN;
        best = key > best ? key : best;
    }
    picker->last = best;
    return best == INT32_MIN ? NO_CHOICE : (Choice)(best & 0xffff);
}

// The history heuristic: the last of the choices `tried` caused a cutoff, and the others did not.
void ordering_learn(Worker *worker, const Frame *frame, const Choice *tried, int count, int depth);
