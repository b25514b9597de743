// Both the interval and the test rest on one likelihood. Unlike a normal approximation, it stays
// sound for short and one-sided matches, whose results have next to no variance.
#include "match/statistics.h"

#include <math.h>

enum { BISECTIONS = 48 };
static const double CHI_SQUARED_95 = 3.841458820694124;

static double score_to_elo(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

static double elo_to_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

// How much log-likelihood is lost by holding the expected score to `score`. The likeliest
// distribution with that mean divides each score's frequency by 1 + tilt * (that score - `score`),
// for the tilt that makes the loss greatest.
static double misfit(const ScoreCount *first, const ScoreCount *end, double score) {
    double low = -1 / (1 - score), high = 1 / score, loss = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        double tilt = (low + high) / 2, slope = 0;
        for (const ScoreCount *item = first; item < end; item++) {
            double excess = item->score - score;
            slope += (double)item->count * excess / (1 + tilt * excess);
        }
        *(slope > 0 ? &low : &high) = tilt;
    }
    for (const ScoreCount *item = first; item < end; item++)
        loss += (double)item->count * log1p((low + high) / 2 * (item->score - score));
    return loss;
}

// The score furthest towards `outside` that the results do not reject.
static double interval_end(const ScoreCount *first, const ScoreCount *end, double inside,
                           double outside) {
    if (inside == outside)
        return outside;
    for (int step = 0; step < BISECTIONS; step++) {
        double middle = (inside + outside) / 2;
        *(2 * misfit(first, end, middle) < CHI_SQUARED_95 ? &inside : &outside) = middle;
    }
    return inside;
}

ScoreEstimate score_estimate(const ScoreCount *counts, int kinds) {
    double sum = 0, games = 0;
    for (int i = 0; i < kinds; i++) {
        sum += (double)counts[i].count * counts[i].score;
        games += (double)counts[i].count;
    }
    if (games == 0)
        return (ScoreEstimate){0.5, 0, 1};
    double mean = sum / games;
    return (ScoreEstimate){mean, interval_end(counts, counts + kinds, mean, 0),
                           interval_end(counts, counts + kinds, mean, 1)};
}

ScoreEstimate results_estimate(int64_t wins, int64_t draws, int64_t losses) {
    return score_estimate((ScoreCount[]){{1, wins}, {0.5, draws}, {0, losses}}, 3);
}

static void list_pairs(const Pairs *pairs, ScoreCount counts[PAIR_TOTALS]) {
    for (int total = 0; total < PAIR_TOTALS; total++)
        counts[total] = (ScoreCount){(double)total / (PAIR_TOTALS - 1), pairs->counts[total]};
}

EloEstimate pairs_elo(const Pairs *pairs) {
    ScoreCount counts[PAIR_TOTALS];
    list_pairs(pairs, counts);
    ScoreEstimate estimate = score_estimate(counts, PAIR_TOTALS);
    return (EloEstimate){score_to_elo(estimate.score), score_to_elo(estimate.low),
                         score_to_elo(estimate.high)};
}

SprtState pairs_sprt(const Pairs *pairs, const Sprt *sprt) {
    ScoreCount counts[PAIR_TOTALS];
    list_pairs(pairs, counts);
    SprtState state = {
        .llr = misfit(counts, counts + PAIR_TOTALS, elo_to_score(sprt->elo0)) -
               misfit(counts, counts + PAIR_TOTALS, elo_to_score(sprt->elo1)),
        .lower = log(sprt->beta / (1 - sprt->alpha)),
        .upper = log((1 - sprt->beta) / sprt->alpha),
    };
    if (state.llr >= state.upper)
        state.verdict = SPRT_H1;
    else if (state.llr <= state.lower)
        state.verdict = SPRT_H0;
    return state;
}
