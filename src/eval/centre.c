#include "eval/centre.h"

#include "base/numbers.h"
#include "eval/policy.h"
#include "eval/vectors.h"

#include <string.h>

enum { CELL_SPAN = CENTRE_SPAN - 1, UNIT_VECTORS = CENTRE_UNITS / SHORTS };

// Unsigned, so that a running sum may wrap on its way.
typedef uint16_t Wrapping __attribute__((vector_size(REGISTER_BYTES), aligned(2), may_alias));

typedef struct {
    int16_t units[CENTRE_VIEWS][CENTRE_UNITS];
} CentreActivations;

bool centre_is_trained(const Centre *centre) {
    for (int unit = 0; unit < CENTRE_HIDDEN; unit++)
        if (centre->heads[WHITE].output[unit] || centre->heads[BLACK].output[unit])
            return true;
    return false;
}

void centre_read_cells(CentreCells *cells, const Position *layout) {
    uint8_t digits[CENTRE_VIEWS][CENTRE_POINTS] = {{0}};
    int images[CENTRE_VIEWS];
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, windows_stones(layout, colour))
            if (centre_images(stone, layout->rules.size, images))
                for (int view = 0; view < CENTRE_VIEWS; view++)
                    digits[view][images[view]] = (uint8_t)(1 + colour);
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int y = 0; y < CELL_SPAN; y++)
            for (int x = 0; x < CELL_SPAN; x++) {
                const uint8_t *low = &digits[view][y * CENTRE_SPAN + x], *high = low + CENTRE_SPAN;
                cells->states[view][y * CELL_SPAN + x] =
                    (uint8_t)(low[0] + 3 * low[1] + 9 * high[0] + 27 * high[1]);
            }
}

void centre_refresh(CentreAccumulator *accumulator, const Centre *centre, const Position *layout) {
    centre_read_cells(&accumulator->cells, layout);
    for (int view = 0; view < CENTRE_VIEWS; view++) {
        Wrapping sums[UNIT_VECTORS];
        memcpy(sums, centre->bias, sizeof sums);
        for (int cell = 0; cell < CENTRE_CELLS; cell++) {
            const int16_t *row = centre->cells[cell][accumulator->cells.states[view][cell]];
#pragma GCC unroll 8
            for (int i = 0; i < UNIT_VECTORS; i++)
                sums[i] += ((const Wrapping *)row)[i];
        }
        memcpy(accumulator->sums[view], sums, sizeof sums);
    }
}

void centre_update(CentreAccumulator *accumulator, const Centre *centre, Point point,
                   int board_size, int change) {
    int images[CENTRE_VIEWS];
    if (!centre_images(point, board_size, images))
        return;
    for (int view = 0; view < CENTRE_VIEWS; view++) {
        Wrapping *sums = (Wrapping *)accumulator->sums[view];
        // The point is a different corner, and so a different digit, of each cell around it.
#pragma GCC unroll 4
        for (int corner = 0, power = 1; corner < 4; corner++, power *= 3) {
            int x = images[view] % CENTRE_SPAN - corner % 2;
            int y = images[view] / CENTRE_SPAN - corner / 2;
            if ((unsigned)x >= CELL_SPAN || (unsigned)y >= CELL_SPAN)
                continue;
            int cell = y * CELL_SPAN + x;
            uint8_t *state = &accumulator->cells.states[view][cell];
            const Wrapping *before = (const Wrapping *)centre->cells[cell][*state];
            *state = (uint8_t)(*state + change * power);
            const Wrapping *after = (const Wrapping *)centre->cells[cell][*state];
#pragma GCC unroll 8
            for (int i = 0; i < UNIT_VECTORS; i++)
                sums[i] += after[i] - before[i];
        }
    }
}

ALWAYS_INLINE void activate(CentreActivations *restrict active,
                            const CentreAccumulator *restrict accumulator) {
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int unit = 0; unit < CENTRE_UNITS; unit++)
            active->units[view][unit] =
                clipped(accumulator->sums[view][unit], CENTRE_ACTIVATION_LIMIT);
}

int32_t centre_logit(const CentreAccumulator *accumulator, const Centre *centre, Colour mover) {
    enum { PARTS = CENTRE_HIDDEN / INTS };
    const CentreHead *head = &centre->heads[mover];
    CentreActivations active;
    activate(&active, accumulator);
    Ints sums[CENTRE_VIEWS][PARTS] = {{{0}}};
    for (int from = 0; from < CENTRE_VIEWS; from++)
        for (int pair = 0; pair < CENTRE_UNITS / 2; pair++) {
            Shorts inputs = broadcast_pair(&active.units[from][2 * pair]);
#pragma GCC unroll 4
            for (int to = 0; to < CENTRE_VIEWS; to++)
#pragma GCC unroll 4
                for (int part = 0; part < PARTS; part++)
                    sums[to][part] += multiply_pairs(
                        inputs, *(const Shorts *)head->hidden[from ^ to][pair][part * INTS]);
        }
    int32_t hidden[CENTRE_VIEWS][CENTRE_HIDDEN], logit = 0;
    memcpy(hidden, sums, sizeof hidden);
    for (int view = 0; view < CENTRE_VIEWS; view++)
        for (int unit = 0; unit < CENTRE_HIDDEN; unit++) {
            int sum = (hidden[view][unit] >> CENTRE_WEIGHT_SHIFT) + head->hidden_bias[unit];
            logit += head->output[unit] * int_clamp(sum, 0, CENTRE_ACTIVATION_LIMIT);
        }
    return logit;
}

void centre_rate(const CentreAccumulator *accumulator, const Centre *centre, const Position *layout,
                 int16_t ratings[POINT_LIMIT]) {
    enum { PER_RATING = (1 << (CENTRE_SHIFT + CENTRE_WEIGHT_SHIFT)) / POLICY_SCALE };
    const CentreHead *head = &centre->heads[layout->side];
    CentreActivations active;
    activate(&active, accumulator);
    FOR_EACH_POINT (point, position_empty(layout)) {
        int images[CENTRE_VIEWS];
        if (!centre_images(point, layout->rules.size, images))
            continue;
        Ints sums = {0};
#pragma GCC unroll 4
        for (int view = 0; view < CENTRE_VIEWS; view++)
#pragma GCC unroll 8
            for (int i = 0; i < UNIT_VECTORS; i++)
                sums += multiply_pairs(((const Shorts *)active.units[view])[i],
                                       ((const Shorts *)head->policy[images[view]])[i]);
        int32_t sum = 0;
        for (int i = 0; i < INTS; i++)
            sum += sums[i];
        ratings[point] =
            (int16_t)(ratings[point] + int_clamp(sum / PER_RATING, INT8_MIN, INT8_MAX));
    }
}
