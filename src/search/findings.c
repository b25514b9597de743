#include "search/findings.h"

#include "search/tuning.h"

#include <stdlib.h>
#include <string.h>

// Evidence and shares are in fixed point, so that a search is the same on every machine.
enum { ONE = 1024 };

static Evidence evidence_at(const Findings *findings, Point point) {
    OutcomeSum all = findings->all, black = findings->black[point];
    Evidence evidence = findings->earlier[point];
    if (all.trials) {
        evidence.covariance +=
            black.outcome * ONE - black.trials * (all.outcome * ONE / all.trials);
        evidence.variance += black.trials * (all.trials - black.trials) * ONE / all.trials;
    }
    return evidence;
}

void findings_move_to(Findings *findings, const Position *layout) {
    int changes = bitboard_count((findings->stones[WHITE] ^ layout->stones[WHITE]) |
                                 (findings->stones[BLACK] ^ layout->stones[BLACK]));
    if (!changes)
        return;
    int64_t trials = findings->earlier_trials + findings->all.trials, kept = trials;
    for (int change = 0; change < changes; change++)
        kept = kept * TRIALS_KEPT_PERCENT / 100;
    kept = kept < MAX_TRIALS_KEPT ? kept : MAX_TRIALS_KEPT;
    for (Point point = 0; trials && point < POINT_LIMIT; point++) {
        Evidence evidence = evidence_at(findings, point);
        findings->earlier[point] =
            (Evidence){evidence.covariance * kept / trials, evidence.variance * kept / trials};
    }
    findings->earlier_trials = kept;
    findings->surprise = 0;
    findings->all = (OutcomeSum){0};
    memset(findings->black, 0, sizeof findings->black);
    memcpy(findings->stones, layout->stones, sizeof findings->stones);
}

void findings_add(Findings *findings, const Trial *trial) {
    int outcome = trial->score - trial->expected * EXPECTED_PERCENT / 100;
    findings->surprise += trial->score - trial->expected;
    findings->all.trials++;
    findings->all.outcome += outcome;
    FOR_EACH_POINT (point, trial->black & ~findings->stones[BLACK]) {
        findings->black[point].trials++;
        findings->black[point].outcome += outcome;
    }
}

// How much evidence it takes to believe half of a point's effect. Real effects are rarer far from
// the centre, and while the centre is still open.
static int64_t doubt_at(const Position *layout, Point point) {
    int last_line = layout->rules.size - 1;
    int across = abs(2 * point_column(point) - last_line);
    int down = abs(2 * point_row(point) - last_line);
    int64_t doubt = DOUBT_AT_CENTRE_PERCENT * ONE / 100;
    for (int half_lines = 1; half_lines * half_lines < across * across + down * down; half_lines++)
        doubt = doubt * DOUBT_GROWTH_PERCENT / 100;
    int stones = layout->count[WHITE] + layout->count[BLACK];
    return doubt + doubt * DOUBTFUL_STONES * DOUBTFUL_STONES / stones / stones;
}

int findings_correction(const Findings *findings, const Position *layout, Point point) {
    OutcomeSum all = findings->all;
    if (!all.trials)
        return 0;
    int64_t mean = findings->surprise / (all.trials + DOUBT_OF_MEAN);
    Evidence evidence = evidence_at(findings, point);
    int64_t effect = evidence.covariance / (evidence.variance + doubt_at(layout, point));
    // The mean holds a point's effect already, as far as the mover would have got the point anyway.
    int64_t black_trials = findings->black[point].trials;
    int64_t missed = layout->side == BLACK ? all.trials - black_trials : black_trials;
    int64_t gain = effect * missed * EFFECT_PERCENT / 100 / all.trials;
    return (int)(gain + (layout->side == BLACK ? mean : -mean));
}
