// Correction history: how far the search's scores have lately been from the evaluation, in
// positions that came about by the same last two choices, and in those with the same gates.
#pragma once

#include "search/tuning.h"
#include "search/worker.h"

typedef struct {
    int16_t *by_choices, *by_gates;
} CorrectionSlots;

// The frame must have its accumulator.
static inline CorrectionSlots corrections_find(Worker *worker, const Frame *frame) {
    enum { SHIFT = 64 - CORRECTION_BITS };
    const Threats *threats = frame->accumulator.survey.threats;
    Bitboard gates = threats_gates(&threats[WHITE]) + 3 * threats_gates(&threats[BLACK]);
    uint64_t hash = 0;
    for (int word = 0; word < POINT_LIMIT / 64; word++)
        hash = (hash ^ hash >> 32 ^ gates[word]) * RANDOM_STRIDE;
    uint64_t choices =
        (uint64_t)frame->choice << 16 | (frame > worker->frames ? frame[-1].choice : 0);
    int16_t(*histories)[1 << CORRECTION_BITS] = worker->corrections[frame->position.side];
    return (CorrectionSlots){&histories[0][choices * RANDOM_STRIDE >> SHIFT],
                             &histories[1][hash >> SHIFT]};
}

static inline int corrections_sum(CorrectionSlots slots) {
    return (*slots.by_choices * CHOICE_CORRECTION_PERCENT +
            *slots.by_gates * GATE_CORRECTION_PERCENT) /
           (100 * CORRECTION_SCALE);
}

// A running mean, in which a deeper search counts for more.
static inline void correction_learn(int16_t *correction, int error, int depth) {
    int weight = int_min(depth + ONE_MOVE, CORRECTION_MEMORY * ONE_MOVE / 2);
    int target = CORRECTION_SCALE * int_clamp(error, -TREE_CORRECTION_LIMIT, TREE_CORRECTION_LIMIT);
    *correction =
        (int16_t)(*correction + (target - *correction) * weight / (CORRECTION_MEMORY * ONE_MOVE));
}
