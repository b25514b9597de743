// The built-in evaluation.
#include "eval/evaluate.h"
#include "rules/fen.h"
#include "rules/symmetry.h"
#include "support/check.h"
#include "support/games.h"
#include "support/weights.h"

static const Network *network;

static void set_up(void) {
    Error error;
    network = network_load(NULL, &error);
    cr_assert_not_null(network, "%s", error.message);
}

static void tear_down(void) {
    network_release(network);
}

TestSuite(evaluate, .init = set_up, .fini = tear_down);

static void for_each_size(void (*check)(const Position *position)) {
    for (int size = 6; size <= 14; size += 2) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, 3);
        for (int ply = 0; ply < game.ply_count; ply++)
            check(game_position_at(&game, ply));
        game_destroy(&game);
    }
}

// With the built-in weights, and with noise that makes the convolution's sums saturate.
static void for_each_position(void (*check)(const Position *position)) {
    for_each_size(check);
    const Network *built_in = network;
    network = network_load(test_noisy_weights(WEIGHTS_FORMAT), NULL);
    for_each_size(check);
    network_release(network);
    network = built_in;
}

static void check_symmetries(const Position *position) {
    int score = evaluate(network, position);
    for (int symmetry = 1; symmetry < symmetry_count(position->phase); symmetry++) {
        Position image = symmetry_position((Symmetry)symmetry, position);
        ASSERT_QUIETLY(evaluate(network, &image) == score, "symmetry %d of %s", symmetry,
                       fen_text(position).text);
    }
}

Test(evaluate, is_the_same_for_every_symmetry) {
    for_each_size(check_symmetries);
}

// Training ties the other weights' mirror images, but the convolution is symmetric whatever it
// holds.
static void check_pool_symmetries(const Position *position) {
    static Accumulator plain, mirrored;
    accumulator_update(&plain, NULL, network, position);
    for (int symmetry = 1; plain.geometry->convolution && symmetry < SYMMETRY_COUNT; symmetry++) {
        Position image = symmetry_position((Symmetry)symmetry, position);
        accumulator_update(&mirrored, NULL, network, &image);
        ASSERT_QUIETLY(!memcmp(plain.pool.lanes, mirrored.pool.lanes, sizeof plain.pool.lanes),
                       "symmetry %d of %s", symmetry, fen_text(position).text);
    }
}

Test(evaluate, pools_the_same_features_in_every_symmetry) {
    for_each_position(check_pool_symmetries);
}

static void check_colours(const Position *position) {
    if (position->phase == PHASE_LAYOUT)
        return;
    Position swapped = *position;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, position->stones[colour])
            position_set_point(&swapped, stone, colour_other(colour));
    position_pass_turn(&swapped);
    ASSERT_QUIETLY(evaluate(network, &swapped) == evaluate(network, position), "%s",
                   fen_text(position).text);
}

Test(evaluate, does_not_mind_which_colour_is_which_in_battle) {
    for_each_position(check_colours);
}

static void check_update(const Position *position) {
    static Accumulator accumulators[64]; // each leans on those before it
    static int count;
    Accumulator *now = &accumulators[count];
    accumulator_update(now, count ? now - 1 : NULL, network, position);
    count = (count + 1) % COUNT_OF(accumulators);
    ASSERT_QUIETLY(accumulator_score(now, position) == evaluate(network, position), "%s",
                   fen_text(position).text);
}

Test(evaluate, updating_gives_the_score_from_scratch_across_phases_and_sizes) {
    for_each_position(check_update);
}

static void check_following(const Position *position) {
    static Accumulator before, followed, fresh;
    ChoiceList list;
    choices_generate(position, &list);
    accumulator_update(&before, NULL, network, position);
    for (int i = 0; i < list.count; i++) {
        Choice choice = list.items[i];
        if (choice_from(choice) == choice_to(choice) && position->turn.stage != STAGE_REMOVAL)
            continue;
        Position after = *position;
        choice_make(&after, choice);
        accumulator_follow(&followed, &before, &after, position->side, choice);
        accumulator_update(&fresh, NULL, network, &after);
        ASSERT_QUIETLY(accumulator_score(&followed, &after) == accumulator_score(&fresh, &after) &&
                           !memcmp(&followed.windows, &fresh.windows, BATTLE_ROWS_BYTES),
                       "choice %x in %s", choice, fen_text(position).text);
        if (after.turn.stage == STAGE_REMOVAL && position->turn.stage != STAGE_REMOVAL) {
            check_following(&after);
            accumulator_update(&before, NULL, network, position);
        }
    }
}

Test(evaluate, following_a_step_hop_or_removal_gives_the_score_from_scratch) {
    for_each_position(check_following);
}

Test(evaluate, surveys_gates_double_gates_and_dalians) {
    Rules rules = rules_default();
    rules.fly_at = 0;
    Position position = test_battle(
        &rules, "a1 a2 b1 b2 c2 d1 d2 g7 h7 i7 g8 i8 h9 l11 m11 l12 m14", "m13 a14 c14 e14", WHITE);
    Survey survey;
    survey_position(&survey, &position);
    const Threats *white = &survey.threats[WHITE];
    Bitboard c1 = bitboard_of(test_point("c1")), h8 = bitboard_of(test_point("h8"));
    cr_assert(bitboard_equal(white->step_gates, c1 | h8));
    cr_assert(bitboard_equal(white->double_gates, h8));
    cr_assert(bitboard_equal(white->dalians, c1));
    cr_assert(bitboard_equal(white->jump_gates, bitboard_of(test_point("m12"))));
}

// A crowded board in stripes, where either side could have a dalian in its own corner.
Test(evaluate, has_learned_that_a_dalian_is_worth_stones) {
    Position idle = test_battle(NULL, "a1 a2 b1 b2 c2 f1 h1", "n14 n13 m14 m13 l13 i14 g14", WHITE);
    for (int column = 0; column < 14; column++)
        for (int row = 3; row < 11; row++)
            position_set_point(&idle, point_at(column, row), row % 2 ? WHITE : BLACK);
    Position dalian = idle;
    position_set_point(&dalian, test_point("f1"), NO_COLOUR);
    position_set_point(&dalian, test_point("h1"), NO_COLOUR);
    position_set_point(&dalian, test_point("d1"), WHITE);
    position_set_point(&dalian, test_point("d2"), WHITE);
    cr_assert_gt(evaluate(network, &dalian), evaluate(network, &idle) + 2 * SCORE_PER_STONE);
}

Test(evaluate, a_lead_counts_most_in_mid_layout_and_meets_the_battles_curve) {
    Game game = test_random_game(NULL, 1);
    cr_assert_float_eq(score_win_chance(100, game_position_at(&game, 2)), 0.567, 0.001);
    cr_assert_float_eq(score_win_chance(-100, game_position_at(&game, 2)), 0.433, 0.001);
    cr_assert_float_eq(score_win_chance(100, game_position_at(&game, 100)), 0.599, 0.001);
    cr_assert_float_eq(score_win_chance(300, game_position_at(&game, 195)), 0.735, 0.001);
    cr_assert_float_eq(score_win_chance(300, game_position_at(&game, 196)), 0.731, 0.001);
    game_destroy(&game);
}
