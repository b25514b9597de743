#include "search/findings.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <string.h>

// Tallies are in fixed point, so that a search is the same on every machine.
enum { ONE = 1024 };

static void fade(Tally *tally, int kept_percent, int times) {
    int64_t kept = ONE;
    for (int time = 0; time < times; time++)
        kept = kept * kept_percent / 100;
    tally->count = tally->count * kept / ONE;
    for (Point point = 0; point < POINT_LIMIT; point++)
        tally->sums[point] = tally->sums[point] * kept / ONE;
}

void findings_move_to(Findings *findings, const Position *layout) {
    int changes = bitboard_count((findings->stones[WHITE] ^ layout->stones[WHITE]) |
                                 (findings->stones[BLACK] ^ layout->stones[BLACK]));
    if (!changes)
        return;
    fade(&findings->surprises, TRIALS_KEPT_PERCENT, changes);
    fade(&findings->swings, SWINGS_KEPT_PERCENT, changes);
    // After a takeback: a point that one side held in every trial has shown nothing.
    FOR_EACH_POINT (point,
                    (findings->stones[WHITE] | findings->stones[BLACK]) & position_empty(layout))
        findings->surprises.sums[point] = 0;
    findings->trials = findings->score_sum = 0;
    memcpy(findings->stones, layout->stones, sizeof findings->stones);
}

void findings_add(Findings *findings, const Trial *trial) {
    int surprise = ONE * int_clamp(trial->score - trial->expected, -SURPRISE_LIMIT, SURPRISE_LIMIT);
    findings->trials++;
    findings->score_sum += trial->score;
    findings->surprises.count += ONE;
    // Line by line, which the compiler turns into vector instructions.
    BitboardRows black = (BitboardRows)trial->black;
    for (int row = 0; row < MAX_BOARD_SIZE; row++)
        for (int column = 0; column < POINT_STRIDE; column++)
            findings->surprises.sums[point_at(column, row)] +=
                black[row] >> column & 1 ? surprise : -surprise;
}

void findings_add_swings(Findings *findings, const int swings[POINT_LIMIT]) {
    findings->swings.count += ONE;
    for (Point point = 0; point < POINT_LIMIT; point++)
        findings->swings.sums[point] += (int64_t)ONE * swings[point];
}

int findings_mean(const Findings *findings, const Position *layout, int guess) {
    int64_t sum = layout->side == BLACK ? findings->score_sum : -findings->score_sum;
    return (int)((sum + (int64_t)guess * DOUBT_OF_MEAN) / (findings->trials + DOUBT_OF_MEAN));
}

// How many trials weigh as much as the guess. Large effects are rarer far from the centre, and
// while the centre is still open.
static int64_t doubt_at(const Position *layout, Point point) {
    int last_line = layout->rules.size - 1;
    int across = 2 * point_column(point) - last_line, up = 2 * point_row(point) - last_line;
    int64_t doubt = (int64_t)DOUBT_AT_CENTRE * ONE;
    for (int half_lines = 1; half_lines * half_lines < across * across + up * up; half_lines++)
        doubt = doubt * DOUBT_GROWTH_PERCENT / 100;
    int stones = layout->count[WHITE] + layout->count[BLACK];
    return doubt + doubt * DOUBTFUL_STONES * DOUBTFUL_STONES / stones / stones;
}

int findings_effect(const Findings *findings, const Position *layout, Point point, int guess) {
    const Tally *surprises = &findings->surprises, *swings = &findings->swings;
    int64_t doubt = doubt_at(layout, point);
    int64_t swing = EFFECT_SCALE * swings->sums[point] / (swings->count + 1);
    // Holding a point or not moves a score by half its effect either way.
    int64_t found = surprises->sums[point] * 2 * EFFECT_SCALE;
    return (int)(swing * SWING_PERCENT / 100 +
                 (found + doubt * guess) / (surprises->count + doubt));
}
