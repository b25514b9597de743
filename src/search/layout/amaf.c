#include "search/layout/amaf.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <string.h>

// Tallies are in fixed point, so that a search is the same on every machine.
enum { ONE = 1024 };

// Exponential decay, once for each stone that has changed.
static void fade(Tally *tally, int kept_percent, int times) {
    int64_t kept = ONE;
    for (int time = 0; time < times; time++)
        kept = kept * kept_percent / 100;
    tally->count = tally->count * kept / ONE;
    for (Point point = 0; point < POINT_LIMIT; point++)
        tally->sums[point] = tally->sums[point] * kept / ONE;
}

void amaf_move_to(Amaf *amaf, const Position *layout) {
    int changes = bitboard_count((amaf->stones[WHITE] ^ layout->stones[WHITE]) |
                                 (amaf->stones[BLACK] ^ layout->stones[BLACK]));
    if (!changes)
        return;
    fade(&amaf->residuals, TRIALS_KEPT_PERCENT, changes);
    fade(&amaf->deltas, DELTAS_KEPT_PERCENT, changes);
    // After a takeback: a point that one side held in every trial has shown nothing.
    FOR_EACH_POINT (point, (amaf->stones[WHITE] | amaf->stones[BLACK]) & position_empty(layout))
        amaf->residuals.sums[point] = 0;
    amaf->trials = amaf->score_sum = 0;
    memcpy(amaf->stones, layout->stones, sizeof amaf->stones);
}

void amaf_add(Amaf *amaf, const Trial *trial) {
    int residual = ONE * int_clamp(trial->score - trial->expected, -RESIDUAL_LIMIT, RESIDUAL_LIMIT);
    amaf->trials++;
    amaf->score_sum += trial->score;
    amaf->residuals.count += ONE;
    // Line by line, which the compiler turns into vector instructions.
    BitboardRows black = (BitboardRows)trial->black;
    for (int row = 0; row < MAX_BOARD_SIZE; row++)
        for (int column = 0; column < POINT_STRIDE; column++)
            amaf->residuals.sums[point_at(column, row)] +=
                black[row] >> column & 1 ? residual : -residual;
}

void amaf_add_deltas(Amaf *amaf, const int deltas[POINT_LIMIT]) {
    amaf->deltas.count += ONE;
    for (Point point = 0; point < POINT_LIMIT; point++)
        amaf->deltas.sums[point] += (int64_t)ONE * deltas[point];
}

int amaf_mean(const Amaf *amaf, const Position *layout, int guess) {
    int64_t sum = layout->side == BLACK ? amaf->score_sum : -amaf->score_sum;
    return (int)((sum + (int64_t)guess * MEAN_PRIOR_TRIALS) / (amaf->trials + MEAN_PRIOR_TRIALS));
}

// A Bayesian prior: how many trials weigh as much as the guess. Large effects are rarer far from
// the centre, and while few stones are on the board.
static int64_t prior_weight(const Position *layout, Point point) {
    int last_line = layout->rules.size - 1;
    int across = 2 * point_column(point) - last_line, up = 2 * point_row(point) - last_line;
    int64_t weight = (int64_t)PRIOR_TRIALS_AT_CENTRE * ONE;
    for (int half_lines = 1; half_lines * half_lines < across * across + up * up; half_lines++)
        weight = weight * PRIOR_GROWTH_PERCENT / 100;
    int stones = layout->count[WHITE] + layout->count[BLACK];
    return weight + weight * PRIOR_EARLY_STONES * PRIOR_EARLY_STONES / stones / stones;
}

int amaf_effect(const Amaf *amaf, const Position *layout, Point point, int guess) {
    const Tally *residuals = &amaf->residuals, *deltas = &amaf->deltas;
    int64_t weight = prior_weight(layout, point);
    int64_t delta = EFFECT_SCALE * deltas->sums[point] / (deltas->count + 1);
    // Holding a point or not moves a score by half its effect either way.
    int64_t found = residuals->sums[point] * 2 * EFFECT_SCALE;
    return (int)(delta * DELTA_PERCENT / 100 +
                 (found + weight * guess) / (residuals->count + weight));
}
