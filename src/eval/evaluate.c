#include "eval/evaluate.h"

#include "eval/line_worth.h"

#include <stdlib.h>
#include <string.h>

// What a stone counts as in a window's number.
ALWAYS_INLINE int digit_of(Colour colour) {
    return 1 + (int)colour;
}

ALWAYS_INLINE int digit_at(const Bitboard stones[2], Point point) {
    return digit_of(WHITE) * bitboard_has(stones[WHITE], point) +
           digit_of(BLACK) * bitboard_has(stones[BLACK], point);
}

ALWAYS_INLINE void copy_rows(uint16_t *restrict rows, const uint16_t *restrict from, Phase phase) {
    for (int i = 0; i < windows_slot_count(phase) / SHORTS; i++)
        ((Shorts *)rows)[i] = ((const Shorts *)from)[i];
}

// A stone changes the digit of `point` by `change` in each of its windows.
ALWAYS_INLINE void change_point(Row *sum, uint16_t *restrict rows, const RowTable *restrict table,
                                const WindowLink *links, int link_count, int change) {
#pragma GCC unroll 9
    for (int i = 0; i < link_count; i++) {
        size_t before = rows[links[i].window];
        size_t after = (uint16_t)((int)before + change * links[i].power);
        rows[links[i].window] = (uint16_t)after;
        row_add(sum, row_at(table, after));
        row_subtract(sum, row_at(table, before));
    }
}

void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position) {
    const Geometry *geometry = network_geometry(network, position);
    const WindowLinks *windows = &geometry->windows;
    bool continues = earlier && earlier->geometry == geometry;
    Row sum = continues ? earlier->sum : geometry->empty_sum;
    copy_rows(accumulator->rows, continues ? earlier->rows : windows->empty_rows, position->phase);
    Bitboard was[2], *now = accumulator->stones;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        was[colour] = continues ? earlier->stones[colour] : BITBOARD_EMPTY;
        now[colour] = windows_stones(position, colour);
    }
    FOR_EACH_POINT (point, (was[WHITE] ^ now[WHITE]) | (was[BLACK] ^ now[BLACK]))
        change_point(&sum, accumulator->rows, &geometry->layers->rows[position->phase],
                     windows->links[point], windows->link_count[point],
                     digit_at(now, point) - digit_at(was, point));
    accumulator->sum = sum;
    accumulator->geometry = geometry;
    survey_position(&accumulator->survey, position);
}

void accumulator_follow(Accumulator *restrict accumulator, const Accumulator *restrict before,
                        const Position *after, Colour mover, Choice choice) {
    const Geometry *geometry = before->geometry;
    const WindowLinks *windows = &geometry->windows;
    const RowTable *table = &geometry->layers->rows[PHASE_BATTLE];
    uint16_t *rows = accumulator->rows;
    copy_rows(rows, before->rows, PHASE_BATTLE);
    Row sum = before->sum;
    Point from = choice_from(choice), to = choice_to(choice);
    if (from != to) {
        change_point(&sum, rows, table, windows->links[from], AROUND_LINKS, -digit_of(mover));
        change_point(&sum, rows, table, windows->links[to], AROUND_LINKS, digit_of(mover));
    }
    if (from == to || choice_is_hop(choice))
        change_point(&sum, rows, table, windows->links[point_between(from, to)], AROUND_LINKS,
                     -digit_of(colour_other(mover)));
    accumulator->sum = sum;
    accumulator->geometry = geometry;
    memcpy(accumulator->stones, after->stones, sizeof accumulator->stones);
    if (after->phase == PHASE_BATTLE) // always, but this spares the survey asking again and again
        survey_position(&accumulator->survey, after);
}

void accumulator_refresh(Accumulator *accumulator, const Network *network,
                         const Position *position) {
    const Geometry *geometry = accumulator->geometry = network_geometry(network, position);
    const RowTable *table = &geometry->layers->rows[PHASE_BATTLE];
    windows_read_battle(accumulator->rows, &geometry->windows, position);
    Row sum = geometry->layers->bias[PHASE_BATTLE];
    for (int row = 0; row < position->rules.size; row++)
        for (int column = 0; column < position->rules.size; column++)
            row_add(&sum, row_at(table, accumulator->rows[point_at(column, row)]));
    accumulator->sum = sum;
    memcpy(accumulator->stones, position->stones, sizeof accumulator->stones);
    survey_position(&accumulator->survey, position);
}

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

int accumulator_score(const Accumulator *accumulator, const Position *position) {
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
    int64_t logit = run_head(&layers->heads[position->side][head_for(position)].head, &sum);
    int score =
        (int)(logit * SCORE_PER_LOGIT / (1 << 2 * VALUE_SHIFT)) + evaluate_material(position);
    if (position->rules.line_capture)
        score += line_worth_lead(position);
    return int_clamp(steady(score, position), -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}
