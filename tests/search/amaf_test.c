// Made-up trials, in which Black's battle goes better by EFFECT if it holds one point.
#include "search/layout/amaf.h"
#include "search/tuning.h"
#include "support/check.h"
#include "support/games.h"

#include <stdlib.h>

enum { EFFECT = 400, BASE = -100, EXPECTED = BASE + EFFECT / 2, MANY = 40000 };

static Amaf amaf;

static Position layout_at(int ply, uint64_t seed) {
    Game game = test_random_game(NULL, seed);
    Position layout = *game_position_at(&game, ply);
    game_destroy(&game);
    position_set_point(&layout, test_point("f7"), NO_COLOUR);
    position_set_point(&layout, test_point("i8"), NO_COLOUR);
    position_set_point(&layout, test_point("a1"), NO_COLOUR);
    return layout;
}

// Black gets `key` in every second trial, and i8 just as often but independently.
static void add_trials(const Position *layout, const char *key, int count) {
    amaf_move_to(&amaf, layout);
    for (int trial = 0; trial < count; trial++) {
        Bitboard black = layout->stones[BLACK];
        if (trial & 1)
            black |= bitboard_of(test_point(key));
        if (trial & 2)
            black |= bitboard_of(test_point("i8"));
        amaf_add(&amaf, &(Trial){black, BASE + EFFECT * (trial & 1), EXPECTED});
    }
}

static int effect(const Position *layout, const char *point, int guess) {
    return amaf_effect(&amaf, layout, test_point(point), guess * EFFECT_SCALE) / EFFECT_SCALE;
}

static int advantage(const Position *layout, const char *key) {
    return effect(layout, key, 0) - effect(layout, "i8", 0);
}

Test(amaf, both_sides_want_the_point_that_matters_and_share_the_mean) {
    for (int ply = 30; ply <= 31; ply++) {
        Position layout = layout_at(ply, 1);
        add_trials(&layout, "f7", MANY);
        int mean = (layout.side == BLACK ? 1 : -1) * (BASE + EFFECT / 2);
        cr_assert_leq(abs(amaf_mean(&amaf, &layout, 500) - mean), 1);
        cr_assert_leq(abs(advantage(&layout, "f7") - EFFECT), 2);
    }
}

Test(amaf, a_mean_delta_adds_to_an_effect_however_many_trials_there_are) {
    Position layout = layout_at(30, 1);
    add_trials(&layout, "f7", MANY);
    for (int delta = 100; delta <= 300; delta += 200) {
        int deltas[POINT_LIMIT] = {0};
        deltas[test_point("i8")] = delta;
        amaf_add_deltas(&amaf, deltas);
    }
    cr_assert_leq(abs(effect(&layout, "i8", 0) - 200 * DELTA_PERCENT / 100), 1);
    cr_assert_leq(abs(effect(&layout, "f7", 0) - EFFECT), 2);
}

Test(amaf, a_stone_that_is_taken_back_leaves_no_effect_behind) {
    Position layout = layout_at(30, 1), later = layout;
    position_set_point(&later, test_point("f7"), BLACK);
    amaf_move_to(&amaf, &later);
    for (int trial = 0; trial < MANY; trial++)
        amaf_add(&amaf, &(Trial){later.stones[BLACK], EFFECT, 0});
    amaf_move_to(&amaf, &layout);
    cr_assert_eq(effect(&layout, "f7", 0), 0);
}

Test(amaf, guesses_hold_until_trials_outweigh_them) {
    Position layout = layout_at(30, 1);
    add_trials(&layout, "f7", 0);
    cr_assert_eq(amaf_mean(&amaf, &layout, 70), 70);
    cr_assert_eq(effect(&layout, "i8", 90), 90);
    add_trials(&layout, "f7", MANY);
    cr_assert_eq(effect(&layout, "i8", 90), 0);
}

static int advantage_after(int trials, int ply, const char *key) {
    amaf = (Amaf){0};
    Position layout = layout_at(ply, 1);
    add_trials(&layout, key, trials);
    return advantage(&layout, key);
}

Test(amaf, an_effect_is_doubted_after_few_trials_at_the_edge_and_on_an_open_board) {
    int usual = advantage_after(40, 30, "f7");
    cr_assert_eq(advantage_after(0, 30, "f7"), 0);
    cr_assert_lt(advantage_after(8, 30, "f7"), usual);
    cr_assert_lt(advantage_after(40, 30, "a1"), usual);
    cr_assert_lt(advantage_after(40, 4, "f7"), usual);
}

// What is left of many trials that favoured f7, after a few in `next` that did not.
static int advantage_carried_to(Position next, int new_trials) {
    amaf = (Amaf){0};
    Position first = layout_at(30, 1);
    add_trials(&first, "f7", MANY);
    amaf_move_to(&amaf, &next);
    for (int trial = 0; trial < new_trials; trial++)
        amaf_add(&amaf,
                 &(Trial){.black = trial & 1 ? bitboard_of(test_point("f7")) : BITBOARD_EMPTY});
    return advantage(&next, "f7");
}

Test(amaf, carry_over_to_a_like_layout_only_and_give_way_to_new_trials) {
    cr_assert_gt(advantage_carried_to(layout_at(32, 1), 20), EFFECT / 4);
    cr_assert_eq(advantage_carried_to(layout_at(32, 2), 20), 0);
    cr_assert_lt(advantage_carried_to(layout_at(32, 1), 20 * MANY), EFFECT / 20);
}
