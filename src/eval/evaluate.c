#include "eval/evaluate.h"

#include "eval/line_worth.h"

#include <stdlib.h>
#include <string.h>

// The logit of winning, in fixed point with twice VALUE_SHIFT.
ALWAYS_INLINE int64_t run_head(const Head *head, const Row *inputs) {
    Row active;
    Ints direct = {0};
    for (int i = 0; i < COUNT_OF(inputs->parts); i++) {
        Shorts sums = (Shorts)inputs->parts[i];
        direct += multiply_pairs(sums, ((const Shorts *)head->direct)[i]);
        active.parts[i] = (WrappingShorts)clip_shorts(sums, ACTIVATION_LIMIT);
    }
    // Copying a pair to every lane is free from memory, but GCC would shuffle it out of a register.
    __asm__("" : "+m"(active));
    Ints sums[2][HIDDEN / INTS] = {0}; // two, so that the additions need not wait for each other
#pragma GCC unroll 16
    for (int pair = 0; pair < INPUTS / 2; pair++) {
        int32_t both;
        memcpy(&both, &active.lanes[2 * pair], sizeof both);
        for (int part = 0; part < HIDDEN / INTS; part++)
            sums[pair % 2][part] += multiply_pairs(
                (Shorts)((Ints){0} + both), *(const Shorts *)head->hidden[pair][part * INTS]);
    }
    for (int part = 0; part < HIDDEN / INTS; part++)
        sums[0][part] += sums[1][part];
    int32_t hidden[HIDDEN], output = 0;
    memcpy(hidden, sums[0], sizeof hidden);
    for (int unit = 0; unit < HIDDEN; unit++)
        output +=
            head->output[unit] * int_clamp((hidden[unit] >> HIDDEN_SHIFT) + head->hidden_bias[unit],
                                           0, ACTIVATION_LIMIT) +
            (unit < INTS ? direct[unit] : 0);
    return output + head->output_bias * (1 << VALUE_SHIFT);
}

// Training sees few lopsided positions, and their scores wander by more than a stone's worth. So
// once the result is sure, the network is trusted less and the winner's lead in stones more.
static int steady(int score, const Position *position) {
    enum { SURE_SCORE = 5 * SCORE_PER_LOGIT, RAMP = 2 * SCORE_PER_LOGIT };
    int excess = abs(score) - SURE_SCORE, sign = score > 0 ? 1 : -1;
    if (excess <= 0)
        return score;
    int lead = int_max(sign * evaluate_material(position), 0);
    return sign * (SURE_SCORE + excess / 2 + 2 * lead * int_min(excess, RAMP) / RAMP);
}

// The windows' sum, with the rows of the counts.
ALWAYS_INLINE Row inputs_of(const Accumulator *accumulator, const Position *position) {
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

ALWAYS_INLINE int score_inputs(const Layers *layers, const Position *position, const Row *inputs) {
    int64_t logit = run_head(&layers->heads[position->side][head_for(position)].head, inputs);
    int score =
        (int)(logit * SCORE_PER_LOGIT / (1 << 2 * VALUE_SHIFT)) + evaluate_material(position);
    if (position->rules.line_capture)
        score += line_worth_lead(position);
    return int_clamp(steady(score, position), -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}

int accumulator_score(const Accumulator *accumulator, const Position *position) {
    Row inputs = inputs_of(accumulator, position);
    return score_inputs(accumulator->geometry->layers, position, &inputs);
}

void accumulator_score_swaps(const Accumulator *accumulator, const Network *network,
                             const Position *battle, const Bitboard *points,
                             int scores[POINT_LIMIT]) {
    const Geometry *geometry = accumulator->geometry;
    const RowTable *table = &geometry->layers->rows[PHASE_BATTLE];
    Row inputs = inputs_of(accumulator, battle);
    // Far from the empty points a stone changes only its windows, unless whole lines count.
    Bitboard near = survey_around(bitboard_neighbours(position_empty(battle)));
    Bitboard counted = battle->rules.line_capture ? *points : *points & near;
    FOR_EACH_POINT (point, counted) {
        Position swapped = *battle;
        Accumulator changed;
        swapped.stones[WHITE] ^= bitboard_of(point);
        swapped.stones[BLACK] ^= bitboard_of(point);
        accumulator_update(&changed, accumulator, network, &swapped);
        scores[point] = accumulator_score(&changed, &swapped);
    }
    FOR_EACH_POINT (point, *points & ~counted) {
        const WindowLink *links = geometry->windows.links[point];
        int change = digit_of(WHITE) + digit_of(BLACK) - 2 * digit_at(battle->stones, point);
        Row sum = inputs;
#pragma GCC unroll 9
        for (int i = 0; i < AROUND_LINKS; i++) {
            size_t row = accumulator->rows[links[i].window];
            row_add(&sum, row_at(table, (uint16_t)((int)row + change * links[i].power)));
            row_subtract(&sum, row_at(table, row));
        }
        scores[point] = score_inputs(geometry->layers, battle, &sum);
    }
}
