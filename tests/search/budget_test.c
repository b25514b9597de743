// The clock, played out on paper with every move taking the most that it may.
#include "search/budget.h"
#include "support/check.h"
#include "support/games.h"

#include <math.h>

// What White has left after `moves` moves, each of which also loses `lag_ms`.
static double clock_after(int moves, SearchLimits limits, double lag_ms, bool worst) {
    Game game = test_random_game(NULL, 1);
    int period = limits.clock.moves_to_go;
    double refill = limits.clock.remaining_ms;
    for (int move = 0; move < moves; move++) {
        int ply = 2 * move < game.ply_count ? 2 * move : game.ply_count - 1;
        Budget budget = budget_for_move(&limits, game_position_at(&game, ply));
        cr_assert_leq(budget.soft_ms, budget.hard_ms);
        limits.clock.remaining_ms -= (worst ? budget.hard_ms : budget.soft_ms) + lag_ms;
        cr_assert_gt(limits.clock.remaining_ms, 0, "out of time at move %d", move + 1);
        limits.clock.remaining_ms += limits.clock.increment_ms;
        if (period && --limits.clock.moves_to_go == 0) {
            limits.clock.moves_to_go = period;
            limits.clock.remaining_ms += refill;
        }
    }
    game_destroy(&game);
    return limits.clock.remaining_ms;
}

Test(budget, sudden_death_lasts_a_long_game) {
    clock_after(400, (SearchLimits){.clock = {true, 3000, 0, 0}, .overhead_ms = 5}, 0.5, true);
}

Test(budget, sudden_death_survives_a_long_game_with_a_little_more_lag_than_it_was_told) {
    clock_after(310, (SearchLimits){.clock = {true, 4000, 0, 0}, .overhead_ms = 1}, 1.1, true);
}

Test(budget, an_operators_delay_is_kept_back_for_a_whole_game) {
    clock_after(175, (SearchLimits){.clock = {true, 900000, 0, 0}, .overhead_ms = 3000}, 3000,
                true);
}

Test(budget, increments_and_refills_are_never_overdrawn) {
    clock_after(300, (SearchLimits){.clock = {true, 100, 1000, 0}, .overhead_ms = 5}, 5, true);
    clock_after(300, (SearchLimits){.clock = {true, 10000, 0, 40}, .overhead_ms = 5}, 5, true);
}

Test(budget, most_of_the_clock_is_left_for_the_battle_and_used_there) {
    SearchLimits limits = {.clock = {true, 600000, 0, 0}};
    cr_assert_gt(clock_after(98, limits, 0, false), 0.6 * 600000);
    cr_assert_gt(clock_after(98, limits, 0, true), 0.3 * 600000);
    cr_assert_lt(clock_after(170, limits, 0, false), 0.3 * 600000);
}

Test(budget, no_limit_of_time_means_no_deadline) {
    Position position = test_battle(NULL, "a1", "n14", WHITE);
    cr_assert(isinf(budget_for_move(&(SearchLimits){.depth = 3}, &position).hard_ms));
    cr_assert_eq(budget_for_move(&(SearchLimits){.movetime_ms = 20}, &position).hard_ms, 20);
}

Test(budget, the_placements_that_fill_the_middle_get_the_most_time) {
    Game game = test_random_game(NULL, 1);
    SearchLimits limits = {.clock = {true, 600000, 0, 0}};
    double shares[196];
    for (int ply = 0; ply < 196; ply += 2) {
        shares[ply] = budget_for_move(&limits, game_position_at(&game, ply)).share_ms;
        limits.clock.remaining_ms -= shares[ply];
    }
    cr_assert_gt(shares[30], 2 * shares[170]);
    game_destroy(&game);
}

// Every twelfth move is held up for a tenth of a second, as on a busy machine.
Test(budget, delays_cannot_use_up_the_safety_reserve) {
    Game game = test_random_game(NULL, 1);
    SearchLimits limits = {.clock = {true, 1000, 10, 0}};
    for (int ply = 0; ply < game.ply_count; ply += 2) {
        Budget budget = budget_for_move(&limits, game_position_at(&game, ply));
        limits.clock.remaining_ms -= budget.hard_ms + (ply % 24 == 0 ? 100 : 0);
        cr_assert_gt(limits.clock.remaining_ms, 200, "at ply %d", ply);
        limits.clock.remaining_ms += limits.clock.increment_ms;
    }
    game_destroy(&game);
}

Test(budget, the_table_fits_the_time_the_nodes_and_the_machine) {
    const uint64_t gigabyte = 1 << 30;
    SearchLimits timed = {0}, few = {.nodes = 1000};
    cr_assert_eq(budget_table_mb(&(Budget){.share_ms = 100}, &timed, 1, 8 * gigabyte), 16);
    cr_assert_eq(budget_table_mb(&(Budget){.share_ms = 5000}, &timed, 1, 8 * gigabyte), 128);
    cr_assert_eq(budget_table_mb(&(Budget){.share_ms = 5000}, &timed, 2, 8 * gigabyte), 256);
    cr_assert_eq(budget_table_mb(&(Budget){.share_ms = INFINITY}, &timed, 8, gigabyte), 64);
    cr_assert_eq(budget_table_mb(&(Budget){.share_ms = INFINITY}, &few, 8, gigabyte), 16);
}

Test(budget, an_unsettled_move_gets_more_time_and_a_decided_game_less) {
    const Budget budget = {.soft_ms = 100};
    double usual = budget_soft_ms(&budget, (Outlook){0, 4, 65});
    cr_assert_gt(budget_soft_ms(&budget, (Outlook){0, 0, 65}), 1.3 * usual);
    cr_assert_lt(budget_soft_ms(&budget, (Outlook){0, 20, 65}), usual / 1.3);
    cr_assert_gt(budget_soft_ms(&budget, (Outlook){0, 4, 30}), 1.3 * usual);
    cr_assert_lt(budget_soft_ms(&budget, (Outlook){-2000, 4, 65}), usual / 2);
}
