// Elo and the sequential test, against values worked out in other ways.
#include "match/statistics.h"

#include "base/numbers.h"
#include "base/random.h"

#include <criterion/criterion.h>
#include <math.h>

static const Sprt ZERO_TO_TEN = {0, 10, 0.05, 0.05};

// From a direct numerical search over the five probabilities, which needs no duality.
Test(statistics, agrees_with_a_direct_search_for_the_likeliest_distribution) {
    const struct {
        Pairs pairs;
        double elo, low, high, llr;
    } cases[] = {
        {{{12, 45, 130, 71, 22}}, 28.604, 9.415, 47.860, 2.4244},
        {{{30, 0, 95, 0, 55}}, 48.569, 13.784, 83.731, 1.3718},
        {{{0, 0, 3, 1, 46}}, 576.184, 419.190, 783.182, 1.4184},
        {{{400, 2000, 5000, 2100, 450}}, 3.492, 0.529, 6.456, -6.5816},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        EloEstimate estimate = pairs_elo(&cases[i].pairs);
        cr_assert_float_eq(estimate.elo, cases[i].elo, 0.002);
        cr_assert_float_eq(estimate.low, cases[i].low, 0.002);
        cr_assert_float_eq(estimate.high, cases[i].high, 0.002);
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
    // Twenty straight sweeps have a likelihood of p^20, which falls by 1.92 at this p.
    double p = exp(-3.841459 / 2 / 20);
    EloEstimate won = pairs_elo(&(Pairs){{0, 0, 0, 0, 20}}), lost = pairs_elo(&(Pairs){{20}});
    cr_assert_float_eq(won.low, 400 * log10(p / (1 - p)), 1e-3);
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
