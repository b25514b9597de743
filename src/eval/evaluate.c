#include "eval/evaluate.h"

#include "eval/line_worth.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

// One vector register of this processor, as 16-bit and as 32-bit numbers.
#ifdef __AVX2__
enum { REGISTER_BYTES = 32 };
#else
enum { REGISTER_BYTES = 16 };
#endif
typedef int16_t Shorts __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
typedef int32_t Ints __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));
enum { SHORTS = REGISTER_BYTES / 2, INTS = REGISTER_BYTES / 4 };

// Multiplies lane by lane, and adds up each pair of lanes.
ALWAYS_INLINE Ints multiply_pairs(Shorts a, Shorts b) {
#if defined(__AVX2__)
    return (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (Ints)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    Ints sums;
    for (int i = 0; i < INTS; i++)
        sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
    return sums;
#endif
}

// A stone changes the digit of `point` by `change` in each of its windows.
ALWAYS_INLINE void change_point(Row *sum, uint16_t *restrict rows, const Row *restrict table,
                                const WindowLink *links, int link_count, int change) {
#pragma GCC unroll 9
    for (int i = 0; i < link_count; i++) {
        size_t before = rows[links[i].window];
        size_t after = (uint16_t)((int)before + change * links[i].power);
        rows[links[i].window] = (uint16_t)after;
        sum->view[WHITE] += table[after].view[WHITE] - table[before].view[WHITE];
        sum->view[BLACK] += table[after].view[BLACK] - table[before].view[BLACK];
    }
}

// Inlined once for each phase, so that the battle's loops have fixed lengths.
ALWAYS_INLINE void update_windows(Accumulator *accumulator, const Accumulator *earlier,
                                  const Network *network, const Position *position, Phase phase) {
    const Geometry *geometry = network_geometry(network, position);
    const WindowLinks *windows = &geometry->windows;
    bool continues = earlier && earlier->geometry == geometry;
    Row sum = continues ? earlier->sum : geometry->empty_sum;
    const Lanes *old_rows = (const Lanes *)(continues ? earlier->rows : windows->empty_rows);
    for (int i = 0; i < windows_slot_count(phase) / LANES; i++)
        memcpy(&accumulator->rows[i * LANES], &old_rows[i], sizeof(Lanes));

    Bitboard changed[2];
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        accumulator->stones[colour] = windows_stones(position, colour);
        changed[colour] =
            accumulator->stones[colour] ^ (continues ? earlier->stones[colour] : BITBOARD_EMPTY);
    }
    const Bitboard *now = accumulator->stones;
    FOR_EACH_POINT (point, changed[WHITE] | changed[BLACK]) {
        int white = bitboard_has(now[WHITE], point), black = bitboard_has(now[BLACK], point);
        int was_white = white ^ bitboard_has(changed[WHITE], point);
        int was_black = black ^ bitboard_has(changed[BLACK], point);
        change_point(&sum, accumulator->rows, network->rows + windows_first_row(phase),
                     windows->links[point],
                     phase == PHASE_BATTLE ? AROUND_LINKS : windows->link_count[point],
                     white - was_white + 2 * (black - was_black));
    }
    accumulator->sum = sum;
    accumulator->geometry = geometry;
}

void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position) {
    if (position->phase == PHASE_BATTLE)
        update_windows(accumulator, earlier, network, position, PHASE_BATTLE);
    else
        update_windows(accumulator, earlier, network, position, PHASE_LAYOUT);
    survey_position(&accumulator->survey, position);
}

void accumulator_refresh(Accumulator *accumulator, const Network *network,
                         const Position *position) {
    accumulator->geometry = network_geometry(network, position);
    const Row *table = network->rows + windows_first_row(PHASE_BATTLE);
    windows_read_battle(accumulator->rows, &accumulator->geometry->windows, position);
    Row sum = accumulator->geometry->bare_sum;
    for (int i = 0; i < POINT_LIMIT; i++) {
        sum.view[WHITE] += table[accumulator->rows[i]].view[WHITE];
        sum.view[BLACK] += table[accumulator->rows[i]].view[BLACK];
    }
    accumulator->sum = sum;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        accumulator->stones[colour] = windows_stones(position, colour);
    survey_position(&accumulator->survey, position);
}

// The logit of winning, in fixed point with twice VALUE_SHIFT.
ALWAYS_INLINE int64_t run_head(const Head *head, const int16_t *inputs) {
    int16_t active[INPUTS];
    for (int i = 0; i < INPUTS; i++)
        active[i] = inputs[i] < 0 ? 0 : inputs[i] > ACTIVATION_LIMIT ? ACTIVATION_LIMIT : inputs[i];

    Ints sums[HIDDEN / INTS] = {0};
#pragma GCC unroll 16
    for (int pair = 0; pair < INPUTS / 2; pair++) {
        int32_t both;
        memcpy(&both, &active[2 * pair], sizeof both);
        for (int part = 0; part < HIDDEN / INTS; part++)
            sums[part] += multiply_pairs((Shorts)((Ints){0} + both),
                                         *(const Shorts *)head->hidden[pair][part * INTS]);
    }
    int32_t hidden[HIDDEN], output = 0;
    memcpy(hidden, sums, sizeof hidden);
    for (int unit = 0; unit < HIDDEN; unit++)
        output +=
            head->output[unit] * int_clamp((hidden[unit] >> HIDDEN_SHIFT) + head->hidden_bias[unit],
                                           0, ACTIVATION_LIMIT);
    for (int i = 0; i < INPUTS; i++)
        output += head->direct[i] * inputs[i];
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

int accumulator_score(const Accumulator *accumulator, const Network *network,
                      const Position *position) {
    Row sum = accumulator->sum;
#pragma GCC unroll 2
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        int rows[COUNT_KINDS];
        survey_count(&accumulator->survey, position, colour, rows);
        const Row *counts = network->counts[position->phase][colour];
        for (int kind = 0; kind < COUNT_KINDS; kind++) {
            const Row *row = &counts[(unsigned)rows[kind]];
            sum.view[WHITE] += row->view[WHITE];
            sum.view[BLACK] += row->view[BLACK];
        }
    }
    int16_t inputs[INPUTS];
    memcpy(inputs + LANES * position->side, &sum.view[WHITE], sizeof(Lanes));
    memcpy(inputs + LANES * colour_other(position->side), &sum.view[BLACK], sizeof(Lanes));
    int64_t logit = run_head(&network->heads[head_for(position)], inputs);
    int score =
        (int)(logit * SCORE_PER_LOGIT / (1 << 2 * VALUE_SHIFT)) + evaluate_material(position);
    if (position->rules.line_capture)
        score += line_worth_lead(position);
    return int_clamp(steady(score, position), -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}
