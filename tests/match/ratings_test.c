// The fit of ratings, on games drawn from known ones.
#include "base/numbers.h"
#include "base/random.h"
#include "match/ratings.h"
#include "support/check.h"
#include "support/files.h"

#include <math.h>
#include <stdlib.h>

enum { ENGINES = 5, ADVANTAGE = 190, TRIALS = 400 };
static const double TRUE_ELO[ENGINES] = {300, 100, 0, -50, -350}; // with a mean of 0

// How the openings differ.
typedef struct {
    int openings;
    double colour_bias; // each favours a colour by up to so many Elo
    double suiting;     // and suits or hampers each engine by up to so many
} League;

static double spread(Random *random, double most) {
    return most * (2 * random_unit(random) - 1);
}

static RatingFit play_league(League league, Random *random) {
    RatedGame *games = calloc((size_t)league.openings * ENGINES * ENGINES, sizeof *games);
    int count = 0;
    for (int opening = 0; opening < league.openings; opening++) {
        double advantage = ADVANTAGE + spread(random, league.colour_bias), elo[ENGINES];
        for (int engine = 0; engine < ENGINES; engine++)
            elo[engine] = TRUE_ELO[engine] + spread(random, league.suiting);
        for (int white = 0; white < ENGINES; white++)
            for (int black = 0; black < ENGINES; black++) {
                double chance = 1 / (1 + pow(10, (elo[black] + advantage - elo[white]) / 400));
                if (white != black)
                    games[count++] =
                        (RatedGame){white, black, opening, random_unit(random) < chance};
            }
    }
    RatingFit fit;
    cr_assert(ratings_fit(&fit, ENGINES, games, count, NULL));
    free(games);
    return fit;
}

static bool holds(EloEstimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

Test(ratings, many_games_recover_the_ratings_and_the_advantage) {
    RatingFit fit = play_league((League){.openings = 5000}, &(Random){1});
    for (int engine = 0; engine < ENGINES; engine++) {
        EloEstimate found = ratings_engine(&fit, engine);
        cr_assert_float_eq(found.elo, TRUE_ELO[engine], 6);
        cr_assert_lt(found.high - found.low, 10);
    }
    cr_assert_float_eq(ratings_black_advantage(&fit).elo, ADVANTAGE, 5);
    cr_assert_gt(ratings_superiority(&fit, 2, 3), 0.9999);
    cr_assert_lt(ratings_superiority(&fit, 3, 2), 0.0001);
    ratings_destroy(&fit);
}

// The truth is what endless openings would give, since uneven ones blur the differences.
static void assert_coverage(League league, double most) {
    Random random = {7};
    RatingFit truth = play_league((League){50000, league.colour_bias, league.suiting}, &random);
    int ratings_held = 0, advantages_held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        RatingFit fit = play_league(league, &random);
        for (int engine = 0; engine < ENGINES; engine++)
            ratings_held += holds(ratings_engine(&fit, engine), ratings_engine(&truth, engine).elo);
        advantages_held +=
            holds(ratings_black_advantage(&fit), ratings_black_advantage(&truth).elo);
        ratings_destroy(&fit);
    }
    ratings_destroy(&truth);
    double shares[] = {(double)ratings_held / (TRIALS * ENGINES), (double)advantages_held / TRIALS};
    for (int i = 0; i < COUNT_OF(shares); i++)
        cr_assert(shares[i] >= 0.93 && shares[i] <= most, "%d openings: %.3f and %.3f",
                  league.openings, shares[0], shares[1]);
}

Test(ratings, intervals_hold_the_truth_95_times_in_100) {
    assert_coverage((League){.openings = 50}, 0.98);
    assert_coverage((League){.openings = 2}, 1);
}

// Intervals for independent games would be much too narrow here.
Test(ratings, intervals_allow_for_what_the_games_of_an_opening_share) {
    assert_coverage((League){50, .colour_bias = 500}, 0.99);
    assert_coverage((League){5, .colour_bias = 500}, 1);
    assert_coverage((League){50, .suiting = 400}, 0.98);
}

// Each result is repeated on so many openings.
static RatingFit fit_results(int engines, const RatedGame *results, int kinds, int openings) {
    RatedGame *games = test_keep(calloc((size_t)kinds * (size_t)openings + 1, sizeof *games));
    for (int i = 0; i < kinds * openings; i++) {
        games[i] = results[i % kinds];
        games[i].opening = i / kinds;
    }
    RatingFit fit;
    cr_assert(ratings_fit(&fit, engines, games, kinds * openings, NULL));
    return fit;
}

Test(ratings, an_engine_that_wins_every_game_rises_with_their_number) {
    const RatedGame sweep[] = {{0, 1, .score = 1}, {1, 0, .score = 0}};
    for (int openings = 10; openings <= 100000; openings *= 100) {
        RatingFit fit = fit_results(2, sweep, 2, openings);
        EloEstimate winner = ratings_engine(&fit, 0);
        // As if it had drawn one more game with each colour.
        double lead = 400 * log10(2 * openings + 1);
        cr_assert_float_eq(2 * winner.elo, lead, 40);
        cr_assert(winner.low > 0 && winner.high < winner.elo + 250);
        cr_assert_float_eq(ratings_black_advantage(&fit).elo, 0, 0.01);
        ratings_destroy(&fit);
    }
}

Test(ratings, black_winning_every_game_says_nothing_of_the_engines) {
    RatingFit fit = fit_results(2, (RatedGame[]){{0, 1, .score = 0}, {1, 0, .score = 0}}, 2, 20);
    RatingFit few = fit_results(2, (RatedGame[]){{0, 1, .score = 0}, {1, 0, .score = 0}}, 2, 2);
    cr_assert_lt(ratings_black_advantage(&few).high, 700);
    ratings_destroy(&few);
    cr_assert_float_eq(ratings_engine(&fit, 0).elo, 0, 0.01);
    cr_assert_gt(ratings_black_advantage(&fit).low, 200);
    ratings_destroy(&fit);
}

Test(ratings, games_with_one_colour_cannot_tell_strength_from_advantage) {
    const RatedGame results[] = {{0, 1, .score = 0}, {0, 1, .score = 0}, {0, 1, .score = 1}};
    RatingFit fit = fit_results(2, results, 3, 1000);
    EloEstimate white = ratings_engine(&fit, 0), advantage = ratings_black_advantage(&fit);
    cr_assert_float_eq(2 * white.elo - advantage.elo, -400 * log10(2), 1);
    cr_assert(holds(white, 0) && holds(advantage, 0));
    ratings_destroy(&fit);
}

Test(ratings, groups_that_have_not_met_are_not_told_apart) {
    const RatedGame results[] = {
        {0, 1, .score = 1}, {1, 0, .score = 0.5}, {2, 3, .score = 0.5}, {3, 2, .score = 0}};
    RatingFit fit = fit_results(4, results, 4, 100);
    cr_assert_gt(ratings_superiority(&fit, 0, 1), 0.999);
    cr_assert_float_eq(ratings_superiority(&fit, 0, 3), 0.5, 0.15);
    cr_assert(holds(ratings_engine(&fit, 0), -500) && holds(ratings_engine(&fit, 0), 500));
    ratings_destroy(&fit);
}

Test(ratings, an_engine_without_games_leaves_the_others_alone) {
    const RatedGame results[] = {{0, 1, .score = 1}, {1, 0, .score = 0.5}};
    RatingFit two = fit_results(2, results, 2, 50), three = fit_results(3, results, 2, 50);
    cr_assert_float_eq(ratings_engine(&three, 0).low, ratings_engine(&two, 0).low, 0.01);
    cr_assert(holds(ratings_engine(&three, 2), 1500));
    RatingFit none = fit_results(MAX_RATED_ENGINES, results, 2, 0);
    cr_assert_float_eq(ratings_engine(&none, 99).high, 1960, 1);
    ratings_destroy(&two);
    ratings_destroy(&three);
    ratings_destroy(&none);
}
