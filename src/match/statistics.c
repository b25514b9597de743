// Both the interval and the test rest on one likelihood. Unlike a normal approximation, it stays
// sound for short and one-sided matches, whose results have next to no variance.
#include "match/statistics.h"

#include <math.h>

enum { BISECTIONS = 48 };
static const double CHI_SQUARED_95 = 3.841458820694124;

static double pair_score(int total) {
    return (double)total / (PAIR_TOTALS - 1);
}

static double score_to_elo(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

static double elo_to_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

static int pairs_count(const Pairs *pairs) {
    int count = 0;
    for (int total = 0; total < PAIR_TOTALS; total++)
        count += pairs->counts[total];
    return count;
}

// How much log-likelihood is lost by holding the expected score to `score`. The likeliest
// distribution with that mean divides each total's frequency by 1 + tilt * (its score - `score`),
// for the tilt that makes the loss greatest.
static double misfit(const Pairs *pairs, double score) {
    double low = -1 / (1 - score), high = 1 / score, loss = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        double tilt = (low + high) / 2, slope = 0;
        for (int total = 0; total < PAIR_TOTALS; total++) {
            double excess = pair_score(total) - score;
            slope += pairs->counts[total] * excess / (1 + tilt * excess);
        }
        *(slope > 0 ? &low : &high) = tilt;
    }
    for (int total = 0; total < PAIR_TOTALS; total++)
        loss += pairs->counts[total] * log1p((low + high) / 2 * (pair_score(total) - score));
    return loss;
}

// The score furthest towards `outside` that the results do not reject.
static double interval_end(const Pairs *pairs, double inside, double outside) {
    if (inside == outside)
        return outside;
    for (int step = 0; step < BISECTIONS; step++) {
        double middle = (inside + outside) / 2;
        *(2 * misfit(pairs, middle) < CHI_SQUARED_95 ? &inside : &outside) = middle;
    }
    return inside;
}

EloEstimate pairs_elo(const Pairs *pairs) {
    if (!pairs_count(pairs))
        return (EloEstimate){0, -INFINITY, INFINITY};
    double sum = 0;
    for (int total = 0; total < PAIR_TOTALS; total++)
        sum += pairs->counts[total] * pair_score(total);
    double mean = sum / pairs_count(pairs);
    return (EloEstimate){score_to_elo(mean), score_to_elo(interval_end(pairs, mean, 0)),
                         score_to_elo(interval_end(pairs, mean, 1))};
}

SprtState pairs_sprt(const Pairs *pairs, const Sprt *sprt) {
    SprtState state = {
        .llr = misfit(pairs, elo_to_score(sprt->elo0)) - misfit(pairs, elo_to_score(sprt->elo1)),
        .lower = log(sprt->beta / (1 - sprt->alpha)),
        .upper = log((1 - sprt->beta) / sprt->alpha),
    };
    if (state.llr >= state.upper)
        state.verdict = SPRT_H1;
    else if (state.llr <= state.lower)
        state.verdict = SPRT_H0;
    return state;
}
