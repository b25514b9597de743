// Random fillings of a layout.
#include "eval/evaluate.h"
#include "search/layout/filling.h"
#include "support/check.h"
#include "support/games.h"

#include <stdlib.h>

Test(filling, ends_in_a_battle_that_the_layout_could_reach) {
    Random random = {1};
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, (uint64_t)size);
        for (int ply = 2; ply < size * size; ply += 3) {
            const Position *start = game_position_at(&game, ply);
            Filler filler;
            Position battle;
            filler_init(&filler, start);
            filler_fill(&filler, &random, &battle);
            cr_assert(battle.phase == PHASE_BATTLE && battle.side == BLACK);
            cr_assert_not(bitboard_any(position_empty(&battle) ^ position_centres(&battle)));
            for (Colour colour = WHITE; colour <= BLACK; colour++) {
                cr_assert_eq(bitboard_count(battle.stones[colour]), size * size / 2 - 1);
                cr_assert_eq(battle.count[colour], size * size / 2 - 1);
                cr_assert_not(bitboard_any(windows_stones(start, colour) & ~battle.stones[colour]));
            }
        }
        game_destroy(&game);
    }
}

static void assert_swaps_score_as_from_scratch(const Network *network, const Position *battle) {
    Accumulator accumulator;
    accumulator_update(&accumulator, NULL, network, battle);
    Bitboard stones = battle->stones[WHITE] | battle->stones[BLACK];
    int scores[POINT_LIMIT];
    accumulator_score_swaps(&accumulator, battle, &stones, scores);
    FOR_EACH_POINT (point, stones) {
        Position swapped = *battle;
        swapped.stones[WHITE] ^= bitboard_of(point);
        swapped.stones[BLACK] ^= bitboard_of(point);
        ASSERT_QUIETLY(scores[point] == evaluate(network, &swapped), "point %d", point);
    }
}

Test(filling, a_swapped_stone_scores_as_from_scratch) {
    const Network *network = network_load(NULL, NULL);
    Random random = {1};
    for (int size = 6; size <= 14; size += 2) {
        Position start, battle;
        Rules rules = test_rules(size);
        rules.line_capture = size == 6 ? 2 : 0;
        position_init(&start, &rules);
        Filler filler;
        filler_init(&filler, &start);
        for (int filling = 0; filling < 30; filling++) {
            filler_fill(&filler, &random, &battle);
            assert_swaps_score_as_from_scratch(network, &battle);
        }
    }
    network_release(network);
}

Test(filling, gives_each_empty_point_to_either_side_about_equally_often) {
    enum { FILLINGS = 4000, TOLERANCE = 150 }; // nearly five standard deviations
    Game game = test_random_game(NULL, 1);
    const Position *start = game_position_at(&game, 40);
    Filler filler;
    filler_init(&filler, start);
    Random random = {2};
    int held[POINT_LIMIT] = {0};
    for (int i = 0; i < FILLINGS; i++) {
        Position battle;
        filler_fill(&filler, &random, &battle);
        FOR_EACH_POINT (point, battle.stones[BLACK])
            held[point]++;
    }
    FOR_EACH_POINT (point, position_empty(start))
        cr_assert_lt(abs(held[point] - FILLINGS / 2), TOLERANCE);
    game_destroy(&game);
}
