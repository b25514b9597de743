// The statistics of rollouts, on made-up games whose true scores are known.
#include "base/random.h"
#include "research/ranking.h"
#include "support/check.h"

enum { MOVES = 4, CHECKED_ONE_IN = 10 };

// Black or White gets a lead, which the evaluation rates at 88% but which wins `true_chance`.
static PlayoutResult made_up_game(int number, double lead_share, double true_chance,
                                  Random *random) {
    bool leads = random_unit(random) < lead_share, stopped = number % CHECKED_ONE_IN != 0;
    bool upset = !stopped && random_unit(random) >= true_chance;
    return (PlayoutResult){number, random_next(random), 2 * (leads != upset), leads ? 88 : 12,
                           stopped};
}

static Ranking rolled_out(const double lead_shares[MOVES], double true_chance, int rounds,
                          Random *random) {
    Ranking ranking = {0};
    for (int i = 0; i < MOVES; i++) {
        Move move = move_placement(i);
        ASSERT_QUIETLY(ranking_add_move(&ranking, &move, NULL), "no memory");
    }
    for (int number = 0; number < rounds; number++) {
        for (int i = 0; i < MOVES; i++) {
            if (ranking.candidates[i].dropped)
                continue;
            PlayoutResult game = made_up_game(number, lead_shares[i], true_chance, random);
            ASSERT_QUIETLY(ranking_add_game(&ranking, i, &game, NULL), "no memory");
            ranking_drop_losers(&ranking);
        }
    }
    return ranking;
}

// The evaluation is too timid, right, and too bold. Without the checked games, the first and the
// last would be out by more than the intervals' reach.
Test(ranking, intervals_cover_the_truth_about_95_times_in_100) {
    enum { RUNS = 200 };
    static const double LEAD_SHARES[MOVES] = {0.3, 0.27, 0.24, 0.1};
    static const double TRUE_CHANCES[] = {0.98, 0.88, 0.8};
    Random random = {1};
    for (int kind = 0; kind < COUNT_OF(TRUE_CHANCES); kind++) {
        double chance = TRUE_CHANCES[kind];
        int covered = 0;
        for (int run = 0; run < RUNS; run++) {
            Ranking ranking = rolled_out(LEAD_SHARES, chance, 400, &random);
            RankedMove order[MAX_ROLLOUT_MOVES];
            ranking_list(&ranking, order);
            for (int i = 0; i < MOVES; i++) {
                double share = LEAD_SHARES[order[i].candidate - ranking.candidates];
                double truth = share * chance + (1 - share) * (1 - chance);
                covered += order[i].estimate.low <= truth && truth <= order[i].estimate.high;
            }
            ranking_destroy(&ranking);
        }
        double coverage = (double)covered / (RUNS * MOVES);
        cr_log_info("leads that win %.2f: coverage %.3f", chance, coverage);
        cr_expect(coverage > 0.92 && coverage < 0.98, "%.3f at %.2f", coverage, chance);
    }
}

Test(ranking, equal_moves_are_seldom_told_apart_and_a_clear_loser_is_dropped) {
    enum { RUNS = 200, ROUNDS = 300 };
    static const double LEAD_SHARES[MOVES] = {0.5, 0.5, 0.5, 0.1};
    Random random = {2};
    int false_claims = 0, loser_games = 0;
    for (int run = 0; run < RUNS; run++) {
        Ranking ranking = rolled_out(LEAD_SHARES, 0.93, ROUNDS, &random);
        RankedMove order[MAX_ROLLOUT_MOVES];
        ranking_list(&ranking, order);
        false_claims += ranking_lead(&ranking, &order[0], &order[2]).low > 0;
        ASSERT_QUIETLY(ranking_lead(&ranking, &order[0], &order[3]).low > 0, "run %d", run);
        loser_games += ranking.candidates[3].games;
        ranking_destroy(&ranking);
    }
    cr_assert_leq(false_claims, RUNS / 20);
    cr_assert_lt(loser_games, RUNS * ROUNDS / 3);
}

// With `plain`, every game is played to its end, and `chance` is that of winning it.
static bool tells_equals_apart(int moves, int rounds, double chance, bool plain, Random *random,
                               int *covered) {
    Ranking ranking = {0};
    for (int i = 0; i < moves; i++) {
        ASSERT_QUIETLY(ranking_add_move(&ranking, &(Move){0}, NULL), "no memory");
        for (int number = 0; number < rounds; number++) {
            PlayoutResult game = made_up_game(number, chance, plain ? 1 : 0.8, random);
            game.stopped &= !plain;
            game.chance = plain ? -1 : game.chance;
            ASSERT_QUIETLY(ranking_add_game(&ranking, i, &game, NULL), "no memory");
        }
    }
    RankedMove order[MAX_ROLLOUT_MOVES];
    ranking_list(&ranking, order);
    double truth = plain ? chance : 0.8 * chance + 0.2 * (1 - chance);
    bool told_apart = false;
    for (int i = 0; i < moves; i++) {
        *covered += order[i].estimate.low <= truth && truth <= order[i].estimate.high;
        for (int j = i + 1; j < moves; j++)
            told_apart |= ranking_lead(&ranking, &order[i], &order[j]).low > 0;
    }
    ranking_destroy(&ranking);
    return told_apart;
}

Test(ranking, verdicts_and_intervals_hold_for_few_games) {
    enum { RUNS = 300 };
    static const int ROUNDS[] = {1, 2, 3, 5, 8, 20, 60};
    static const double CHANCES[] = {0.5, 0.85};
    Random random = {3};
    for (int moves = 2; moves <= 8; moves *= 2)
        for (int size = 0; size < COUNT_OF(ROUNDS); size++)
            for (int kind = 0; kind < 2 * COUNT_OF(CHANCES); kind++) {
                int claims = 0, covered = 0, rounds = ROUNDS[size];
                for (int run = 0; run < RUNS; run++)
                    claims += tells_equals_apart(moves, rounds, CHANCES[kind / 2], kind % 2,
                                                 &random, &covered);
                cr_expect(claims <= RUNS / 20 && covered >= 0.945 * RUNS * moves,
                          "%d claims, %d covered: %d moves, %d games, kind %d", claims, covered,
                          moves, rounds, kind);
            }
}

Test(ranking, a_game_counts_once_and_a_repeat_is_not_distinct) {
    Ranking ranking = {0};
    cr_assert(ranking_add_move(&ranking, &(Move){0}, NULL));
    const PlayoutResult games[] = {
        {5, 7, 2, -1, false}, {0, 7, 2, -1, false}, {5, 7, 2, -1, false}, {1, 8, 1, -1, false}};
    for (int i = 0; i < COUNT_OF(games); i++)
        cr_assert(ranking_add_game(&ranking, 0, &games[i], NULL));
    RankedMove order[MAX_ROLLOUT_MOVES];
    ranking_list(&ranking, order);
    cr_assert_eq(ranking.games, 3);
    cr_assert_eq(rollout_move_distinct_games(ranking.candidates), 2);
    cr_assert_float_eq(order[0].estimate.score, 2.5 / 3, 1e-9);
    ranking_destroy(&ranking);
}
