#include "search/findings.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <string.h>

// Evidence is in fixed point, so that a search is the same on every machine.
enum { ONE = 1024 };

static Evidence evidence_at(const Findings *findings, Point point) {
    Tally all = findings->all, black = findings->black[point];
    Evidence evidence = findings->earlier[point];
    if (all.trials) {
        evidence.covariance +=
            black.surprise * ONE - black.trials * (all.surprise * ONE / all.trials);
        evidence.variance += black.trials * ((all.trials - black.trials) * ONE / all.trials);
    }
    return evidence;
}

void findings_move_to(Findings *findings, const Position *layout) {
    int changes = bitboard_count((findings->stones[WHITE] ^ layout->stones[WHITE]) |
                                 (findings->stones[BLACK] ^ layout->stones[BLACK]));
    if (!changes)
        return;
    int64_t kept = ONE;
    for (int change = 0; change < changes; change++)
        kept = kept * TRIALS_KEPT_PERCENT / 100;
    for (Point point = 0; point < POINT_LIMIT; point++) {
        Evidence evidence = evidence_at(findings, point);
        findings->earlier[point] =
            (Evidence){evidence.covariance * kept / ONE, evidence.variance * kept / ONE};
    }
    findings->score_sum = 0;
    findings->all = (Tally){0};
    memset(findings->black, 0, sizeof findings->black);
    memcpy(findings->stones, layout->stones, sizeof findings->stones);
}

void findings_add(Findings *findings, const Trial *trial) {
    int surprise = int_clamp(trial->score - trial->expected, -SURPRISE_LIMIT, SURPRISE_LIMIT);
    findings->score_sum += trial->score;
    findings->all.trials++;
    findings->all.surprise += surprise;
    FOR_EACH_POINT (point, trial->black & ~findings->stones[BLACK]) {
        findings->black[point].trials++;
        findings->black[point].surprise += surprise;
    }
}

int findings_mean(const Findings *findings, const Position *layout, int guess) {
    int64_t sum = layout->side == BLACK ? findings->score_sum : -findings->score_sum;
    return (int)((sum + (int64_t)guess * DOUBT_OF_MEAN) / (findings->all.trials + DOUBT_OF_MEAN));
}

// How much evidence weighs as much as the guess. Large effects are rarer far from the centre, and
// while the centre is still open.
static int64_t doubt_at(const Position *layout, Point point) {
    int last_line = layout->rules.size - 1;
    int across = 2 * point_column(point) - last_line, up = 2 * point_row(point) - last_line;
    int64_t doubt = DOUBT_AT_CENTRE_PERCENT * ONE / 100;
    for (int half_lines = 1; half_lines * half_lines < across * across + up * up; half_lines++)
        doubt = doubt * DOUBT_GROWTH_PERCENT / 100;
    int stones = layout->count[WHITE] + layout->count[BLACK];
    return doubt + doubt * DOUBTFUL_STONES * DOUBTFUL_STONES / stones / stones;
}

int findings_effect(const Findings *findings, const Position *layout, Point point, int guess) {
    Evidence evidence = evidence_at(findings, point);
    int64_t doubt = doubt_at(layout, point);
    return (int)((EFFECT_SCALE * evidence.covariance + doubt * guess) /
                 (evidence.variance + doubt));
}
