// Elo and the sequential test, against values worked out in other ways.
#include "base/statistics.h"

#include "base/numbers.h"
#include "base/random.h"
#include "support/check.h"

#include <math.h>

static const Sprt ZERO_TO_TEN = {0, 10, 0.05, 0.05};

// From a direct numerical search over the five probabilities, which needs no duality.
Test(statistics, agrees_with_a_direct_search_for_the_likeliest_distribution) {
    const struct {
        Pairs pairs;
        double elo, llr;
    } cases[] = {
        {{{12, 45, 130, 71, 22}}, 28.604, 2.4244},
        {{{30, 0, 95, 0, 55}}, 48.569, 1.3718},
        {{{0, 0, 3, 1, 46}}, 576.184, 1.4184},
        {{{400, 2000, 5000, 2100, 450}}, 3.492, -6.5816},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        EloEstimate estimate = pairs_elo(&cases[i].pairs);
        cr_assert_float_eq(estimate.elo, cases[i].elo, 0.002);
        cr_assert_float_eq(pairs_sprt(&cases[i].pairs, &ZERO_TO_TEN).llr, cases[i].llr, 0.0002);
    }
}

Test(statistics, is_walds_binomial_test_when_every_pair_is_a_sweep) {
    double p = 1 / (1 + pow(10, -10.0 / 400));
    SprtState state = pairs_sprt(&(Pairs){{100, 0, 0, 0, 300}}, &(Sprt){0, 10, 0.01, 0.1});
    cr_assert_float_eq(state.llr, 300 * log(p / 0.5) + 100 * log((1 - p) / 0.5), 1e-9);
    cr_assert_float_eq(state.upper, log(90), 1e-9);
    cr_assert_float_eq(state.lower, log(10.0 / 99), 1e-9);
    cr_assert_eq(state.verdict, SPRT_H1);
}

Test(statistics, stays_sound_without_variance) {
    // Twenty straight sweeps come one time in forty at this p.
    double p = pow(0.025, 1.0 / 20);
    EloEstimate won = pairs_elo(&(Pairs){{0, 0, 0, 0, 20}}), lost = pairs_elo(&(Pairs){{20}});
    cr_assert_float_eq(won.low, 400 * log10(p / (1 - p)), 2);
    cr_assert_float_eq(lost.high, -won.low, 1e-3);
    cr_assert(won.elo == INFINITY && won.high == INFINITY && lost.low == -INFINITY);

    EloEstimate level = pairs_elo(&(Pairs){{0, 0, 5, 0, 0}}), none = pairs_elo(&(Pairs){{0}});
    cr_assert(level.elo == 0 && level.low < -100 && level.high > 100);
    cr_assert(none.elo == 0 && none.low == -INFINITY && none.high == INFINITY);
    cr_assert_eq(pairs_sprt(&(Pairs){{0, 0, 5, 0, 0}}, &ZERO_TO_TEN).verdict, SPRT_UNDECIDED);
    cr_assert_eq(pairs_sprt(&(Pairs){{0}}, &ZERO_TO_TEN).llr, 0);
}

Test(statistics, the_test_errs_about_as_often_as_it_may) {
    enum { RUNS = 300 };
    const Sprt sprt = {0, 100, 0.1, 0.1};
    Random random = {1};
    int passed = 0;
    for (int run = 0; run < RUNS; run++) {
        Pairs pairs = {{0}};
        SprtVerdict verdict;
        while ((verdict = pairs_sprt(&pairs, &sprt).verdict) == SPRT_UNDECIDED) {
            int wins = random_below(&random, 2);
            wins += random_below(&random, 2);
            pairs.counts[wins + wins]++;
        }
        passed += verdict == SPRT_H1;
    }
    cr_assert(passed > RUNS / 25 && passed < RUNS / 7, "%d", passed);
}

static double binomial(int games, int wins, double chance) {
    return exp(lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1) +
               wins * log(chance) + (games - wins) * log1p(-chance));
}

// An interval covers least just outside one of its ends, so those are the truths to try.
Test(statistics, wins_and_losses_are_covered_at_every_size_and_chance) {
    enum { MOST = 300 };
    static ScoreEstimate found[MOST + 1];
    for (int games = 1; games <= MOST; games += 1 + games / 20) {
        for (int wins = 0; wins <= games; wins++)
            found[wins] = results_estimate(wins, 0, games - wins);
        for (int edge = 1; edge <= games; edge++) {
            double truth = found[edge].low * (1 - 1e-9), covered = 0;
            for (int wins = 0; wins <= games; wins++)
                if (found[wins].low <= truth && truth <= found[wins].high)
                    covered += binomial(games, wins, truth);
            ASSERT_QUIETLY(covered >= 0.95, "%.4f at %g with %d games", covered, truth, games);
        }
    }
    // Clopper and Pearson's values.
    cr_assert_float_eq(results_estimate(10, 0, 0).low, 0.6915, 0.002);
    cr_assert_float_eq(results_estimate(50, 0, 50).high, 0.6017, 0.001);
    cr_assert_eq(results_estimate(10, 0, 0).high, 1);
    cr_assert_float_eq(results_estimate(1, 0, 999999999).high, 5.572e-9, 0.03e-9);
}

Test(statistics, pairs_are_covered_at_every_size) {
    enum { RUNS = 1000 };
    static const double SHARES[][PAIR_TOTALS] = {{0.25, 0, 0.5, 0, 0.25},
                                                 {0.01, 0.01, 0.16, 0.02, 0.8},
                                                 {0.04, 0.01, 0.94, 0.01, 0},
                                                 {0.1, 0, 0, 0.9, 0}};
    Random random = {3};
    for (int kind = 0; kind < COUNT_OF(SHARES); kind++) {
        const double *shares = SHARES[kind];
        double truth = (shares[1] + 2 * shares[2] + 3 * shares[3] + 4 * shares[4]) / 4;
        double elo = 400 * log10(truth / (1 - truth));
        for (int size = 1; size <= 729; size *= 3) {
            int covered = 0;
            for (int run = 0; run < RUNS; run++) {
                Pairs pairs = {{0}};
                for (int pair = 0; pair < size; pair++) {
                    int total = 0;
                    for (double left = random_unit(&random);
                         total < PAIR_TOTALS - 1 && (left -= shares[total]) >= 0;)
                        total++;
                    pairs.counts[total]++;
                }
                EloEstimate estimate = pairs_elo(&pairs);
                covered += estimate.low <= elo && elo <= estimate.high;
            }
            // The slack is the luck of so few runs. A long, close match is not covered needlessly.
            cr_expect_geq(covered, 940, "%d of kind %d with %d pairs", covered, kind, size);
            cr_expect(kind > 0 || size < 729 || covered < 975, "%d", covered);
        }
    }
}
