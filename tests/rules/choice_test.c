// Moves taken apart into choices.
#include "rules/choice.h"

#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/scatter.h"
#include "support/check.h"
#include "support/games.h"

enum { CHOICE_VALUES = 1 << 16, SWEEPS_A_KIND = 8 };

static void sweep_all_values(const Position *position) {
    ChoiceList list;
    choices_generate(position, &list);
    bool listed[CHOICE_VALUES] = {0};
    for (int i = 0; i < list.count; i++) {
        ASSERT_QUIETLY(!listed[list.items[i]], "%04x is listed twice", list.items[i]);
        listed[list.items[i]] = true;
    }
    for (int value = 0; value < CHOICE_VALUES; value++)
        ASSERT_QUIETLY(choice_is_legal(position, (Choice)value) == listed[value],
                       "%04x at stage %d of %s", value, position->turn.stage,
                       fen_text(position).text);
}

// A hash table can hand the search any 16 bits.
Test(choice, is_legal_exactly_when_generated) {
    enum { MUST_HOP = STAGE_REMOVAL + 1, FLYER, KINDS };
    int sweeps[KINDS] = {0}, total = 0;
    Random random = {2};
    for (int i = 0; total < KINDS * SWEEPS_A_KIND; i++) {
        ASSERT_QUIETLY(i < 1000000, "some kind of position never came up");
        Position position = scatter(&random, i % 2 ? MAX_BOARD_SIZE : 8);
        if (!position_has_move(&position))
            continue;
        do {
            int kind = position.turn.must_hop ? MUST_HOP : (int)position.turn.stage;
            if (kind == STAGE_START && position_flies(&position, position.side))
                kind = FLYER;
            if (sweeps[kind]++ < SWEEPS_A_KIND) {
                sweep_all_values(&position);
                total++;
            }
            ChoiceList list;
            choices_generate(&position, &list);
            choice_make(&position, list.items[random_below(&random, list.count)]);
        } while (position.turn.stage != STAGE_START);
    }
    Game game = test_game(NULL, "h8 g7 a1");
    for (int ply = 0; ply <= game.ply_count; ply++)
        sweep_all_values(game_position_at(&game, ply));
    game_destroy(&game);
}

static void assert_round_trip(const Position *before, const Move *move) {
    Choice choices[MAX_MOVE_CHOICES];
    int count = move_to_choices(before, move, choices);
    Position walked = *before, judged = *before;
    Move rebuilt = {0};
    for (int i = 0; i < count; i++) {
        ASSERT_QUIETLY(choice_is_legal(&walked, choices[i]), "%s", move_text(move).text);
        move_take_choice(&rebuilt, &walked, choices[i]);
        ASSERT_QUIETLY((walked.turn.stage == STAGE_START) == (i == count - 1), "%s",
                       move_text(move).text);
    }
    ASSERT_QUIETLY(move_equal(&rebuilt, move) && position_play(&judged, move, NULL) &&
                       position_same(&walked, &judged) && walked.quiet == judged.quiet &&
                       zobrist_equal(walked.hash, position_compute_hash(&judged)),
                   "%s in %s", move_text(move).text, fen_text(before).text);
}

Test(choice, every_move_of_a_game_comes_back_from_its_choices) {
    for (int seed = 0; seed < 30; seed++) {
        Rules rules = test_rules(MIN_BOARD_SIZE + 2 * (seed % 5));
        rules.single_jump_ban = (SingleJumpBan)(seed % 3);
        Game game = test_random_game(&rules, (uint64_t)seed);
        cr_assert_gt(game.ply_count, rules.size * rules.size);
        for (int ply = 0; ply < game.ply_count; ply++)
            assert_round_trip(&game.plies[ply].before, &game.plies[ply].move);
        game_destroy(&game);
    }
}

Test(choice, the_widest_position_fits_the_list) {
    Rules rules = rules_default();
    Position board = test_battle(&rules, "", "", WHITE);
    for (int row = 0; row < rules.size; row++)
        for (int column = row % 2; column < rules.size; column += 2)
            position_set_point(&board, point_at(column, row), WHITE);
    ChoiceList list;
    choices_generate(&board, &list);
    cr_assert_eq(list.count, 364); // every link of the board is a step
}

static bool stop_after_many(const Move *motion, const Position *after, void *left) {
    (void)motion, (void)after;
    return --*(int *)left > 0;
}

Test(choice, countless_chains_are_judged_without_listing_them) {
    Position position = test_lattice();
    int left = 100000;
    cr_assert_not(motions_visit(&position, stop_after_many, &left));
    Move snake = {MOVE_JUMP, .path_length = 1};
    for (int i = 1; i < 49; i++) {
        int row = i / 7, column = row % 2 ? 6 - i % 7 : i % 7;
        move_add_point(&snake, point_at(2 * column, 2 * row));
    }
    assert_round_trip(&position, &snake);
    cr_assert(position_play(&position, &snake, NULL));
    cr_assert_eq(position.count[BLACK], 84 - 48);
}
