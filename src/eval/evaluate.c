#include "eval/evaluate.h"

#include "eval/line_worth.h"

#include <stdlib.h>
#include <string.h>

typedef union {
    _Alignas(CACHE_LINE) int16_t lanes[INPUTS];
    Shorts parts[INPUTS / SHORTS];
} Inputs;

// Each hidden unit is summed in so many chains, so that the additions need not wait for each other.
// Narrow vectors have enough to do without, and no registers to spare.
enum { CHAINS = REGISTER_BYTES > 16 ? 2 : 1 };

// Adds what the pairs of inputs from `first` to `end` give the hidden units.
ALWAYS_INLINE void feed_hidden(WrappingInts sums[CHAINS][HIDDEN / INTS], const Head *head,
                               const Inputs *inputs, int first, int end) {
#pragma GCC unroll 64
    for (int pair = first / 2; pair < end / 2; pair++) {
        int32_t both;
        memcpy(&both, &inputs->lanes[2 * pair], sizeof both);
#pragma GCC unroll 8
        for (int part = 0; part < HIDDEN / INTS; part++)
            sums[pair % CHAINS][part] += multiply_pairs(
                (Shorts)((Ints){0} + both), *(const Shorts *)head->hidden[pair][part * INTS]);
    }
}

// The logit of winning, in fixed point with twice VALUE_SHIFT. `pool` may be NULL. Sums wrap round,
// so that any weights give the same score on every processor.
ALWAYS_INLINE int64_t run_head(const Head *head, const Row *row, const WideFeatures *pool) {
    Inputs inputs;
    WrappingInts direct = {0};
    for (int i = 0; i < COUNT_OF(row->parts); i++) {
        direct += multiply_pairs((Shorts)row->parts[i], ((const Shorts *)head->direct)[i]);
        inputs.parts[i] = clip_shorts((Shorts)row->parts[i], ACTIVATION_LIMIT);
    }
    for (int i = SUMS / SHORTS; pool && i < INPUTS / SHORTS; i++) {
        inputs.parts[i] = ((const Shorts *)pool->lanes)[i - SUMS / SHORTS];
        direct += multiply_pairs(inputs.parts[i], ((const Shorts *)head->direct)[i]);
    }
    // Copying a pair to every lane is free from memory, but GCC would shuffle it out of a register.
    __asm__("" : "+m"(inputs));
    WrappingInts sums[CHAINS][HIDDEN / INTS] = {0};
    feed_hidden(sums, head, &inputs, 0, SUMS);
    if (pool)
        feed_hidden(sums, head, &inputs, SUMS, INPUTS);
    for (int part = 0; CHAINS > 1 && part < HIDDEN / INTS; part++)
        sums[0][part] += sums[CHAINS - 1][part];
    int32_t hidden[HIDDEN];
    uint32_t output = 0;
    memcpy(hidden, sums[0], sizeof hidden);
    for (int unit = 0; unit < HIDDEN; unit++)
        output += (uint32_t)(head->output[unit] *
                             int_clamp((hidden[unit] >> HIDDEN_SHIFT) + head->hidden_bias[unit], 0,
                                       ACTIVATION_LIMIT));
    return (int64_t)(int32_t)output + sum_lanes(direct) + head->output_bias * (1 << VALUE_SHIFT);
}

// Training sees few lopsided positions, and their scores wander by more than a stone's worth. So
// once the result is sure, the network is trusted less and the winner's lead in stones more.
static int damp_sure_score(int score, const Position *position) {
    enum { SURE_SCORE = 5 * SCORE_PER_LOGIT, RAMP = 2 * SCORE_PER_LOGIT };
    int excess = abs(score) - SURE_SCORE, sign = score > 0 ? 1 : -1;
    if (excess <= 0)
        return score;
    int lead = int_max(sign * evaluate_material(position), 0);
    return sign * (SURE_SCORE + excess / 2 + 2 * lead * int_min(excess, RAMP) / RAMP);
}

// The windows' sum, with the rows of the counts.
ALWAYS_INLINE Row sums_of(const Accumulator *accumulator, const Position *position) {
    const Layers *layers = accumulator->geometry->layers;
    Row sum = accumulator->sum;
#pragma GCC unroll 2
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        int rows[COUNT_KINDS];
        survey_count(&accumulator->survey, position, colour, rows);
        const Row *counts = layers->counts[position->phase][colour];
        for (int kind = 0; kind < COUNT_KINDS; kind++)
            row_add(&sum, &counts[(unsigned)rows[kind]]);
    }
    return sum;
}

int accumulator_score(const Accumulator *accumulator, const Position *position) {
    const Geometry *geometry = accumulator->geometry;
    Row sums = sums_of(accumulator, position);
    int64_t logit = run_head(&geometry->layers->heads[position->side][head_for(position)].head,
                             &sums, geometry->convolution ? &accumulator->pool : NULL);
    int score =
        (int)(logit * SCORE_PER_LOGIT / (1 << 2 * VALUE_SHIFT)) + evaluate_material(position);
    if (position->rules.line_capture)
        score += line_worth_lead(position);
    return int_clamp(damp_sure_score(score, position), -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}

void accumulator_score_swaps(const Accumulator *accumulator, const Position *battle,
                             const Bitboard *points, int scores[POINT_LIMIT]) {
    FOR_EACH_POINT (point, *points) {
        Position swapped = *battle;
        Accumulator changed;
        swapped.stones[WHITE] ^= bitboard_of(point);
        swapped.stones[BLACK] ^= bitboard_of(point);
        accumulator_swap(&changed, accumulator, &swapped, point);
        scores[point] = accumulator_score(&changed, &swapped);
    }
}
