// The test is a generalised SPRT on the pentanomial results. The interval is Gaffke's bound, which
// for wins and losses is Clopper and Pearson's. Unlike a normal approximation, both stay sound for
// short and one-sided matches, whose results have next to no variance.
#include "base/statistics.h"

#include <math.h>

enum { BISECTIONS = 48 };
static const double FINEST_SCORE = 1e-12;

// The results, and after them the one more that Gaffke's bound adds.
typedef struct {
    const ScoreCount *counts;
    int kinds;
    ScoreCount extra;
} Results;

static ScoreCount results_item(const Results *results, int index) {
    return index < results->kinds ? results->counts[index] : results->extra;
}

static double score_to_elo(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

static double elo_to_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

typedef struct {
    double loss; // of log-likelihood
    double tilt;
    double curvature; // of the loss in the tilt
} ConstrainedFit;

// Empirical likelihood: what is lost by holding the expected score to `score`. The likeliest
// distribution with that mean divides each score's frequency by 1 + tilt * (that score - `score`),
// for the tilt that makes the loss greatest.
static ConstrainedFit fit_with_mean(const Results *results, double score) {
    double low = -1 / (1 - score), high = 1 / score;
    for (int step = 0; step < BISECTIONS; step++) {
        double tilt = (low + high) / 2, slope = 0;
        for (int i = 0; i <= results->kinds; i++) {
            ScoreCount item = results_item(results, i);
            double excess = item.score - score;
            slope += (double)item.count * excess / (1 + tilt * excess);
        }
        *(slope > 0 ? &low : &high) = tilt;
    }
    ConstrainedFit found = {.tilt = (low + high) / 2};
    for (int i = 0; i <= results->kinds; i++) {
        ScoreCount item = results_item(results, i);
        double excess = item.score - score, share = excess / (1 + found.tilt * excess);
        found.loss += (double)item.count * log1p(found.tilt * excess);
        found.curvature += (double)item.count * share * share;
    }
    return found;
}

// How far out `score` lies among the means of the results under random (Dirichlet) weights, in
// standard deviations. This is the saddlepoint formula r*, whose saddlepoint is the tilt.
static double deviations(const Results *results, double score) {
    ConstrainedFit found = fit_with_mean(results, score);
    double root = sqrt(2 * found.loss);
    return root + log(fabs(found.tilt) * sqrt(found.curvature) / root) / root;
}

// Gaffke's bound towards `worst`, 0 or 1: one more game is given that score, and the bound is the
// mean that random weights pass one time in forty.
static double interval_end(const ScoreCount *counts, int kinds, double sum, double games,
                           double worst) {
    const Results results = {counts, kinds, {worst, 1}};
    double inside = (sum + worst) / (games + 1), outside = worst;
    for (int step = 0; step < BISECTIONS && fabs(inside - outside) > FINEST_SCORE; step++) {
        double middle = (inside + outside) / 2;
        *(deviations(&results, middle) < DEVIATIONS_95 ? &inside : &outside) = middle;
    }
    return outside;
}

ScoreEstimate score_estimate(const ScoreCount *counts, int kinds) {
    double sum = 0, games = 0;
    for (int i = 0; i < kinds; i++) {
        sum += (double)counts[i].count * counts[i].score;
        games += (double)counts[i].count;
    }
    if (games == 0)
        return (ScoreEstimate){0.5, 0, 1};
    return (ScoreEstimate){sum / games, interval_end(counts, kinds, sum, games, 0),
                           interval_end(counts, kinds, sum, games, 1)};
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
    const Results results = {.counts = counts, .kinds = PAIR_TOTALS};
    SprtState state = {
        .llr = fit_with_mean(&results, elo_to_score(sprt->elo0)).loss -
               fit_with_mean(&results, elo_to_score(sprt->elo1)).loss,
        .lower = log(sprt->beta / (1 - sprt->alpha)),
        .upper = log((1 - sprt->beta) / sprt->alpha),
    };
    if (state.llr >= state.upper)
        state.verdict = SPRT_H1;
    else if (state.llr <= state.lower)
        state.verdict = SPRT_H0;
    return state;
}
