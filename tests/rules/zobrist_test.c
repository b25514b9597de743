// Hash keys.
#include "rules/zobrist.h"

#include "rules/fen.h"
#include "support/check.h"
#include "support/games.h"

// Books on users' disks hold these numbers. If this test fails, mend the code and not the test.
Test(zobrist, the_numbers_never_change) {
    cr_assert(
        zobrist_equal(zobrist_stone(WHITE, test_point("a1")), (Zobrist){0x650e651f, 0x453657d5}));
    cr_assert(
        zobrist_equal(zobrist_stone(WHITE, test_point("b1")), (Zobrist){0x0aea5f2f, 0x9a8fa214}));
    cr_assert(
        zobrist_equal(zobrist_stone(BLACK, test_point("n14")), (Zobrist){0x29dfbba9, 0x3a7218ea}));
    cr_assert(zobrist_equal(ZOBRIST_BLACK_TO_MOVE, (Zobrist){0xfa903618, 0x72ebf19a}));
    cr_assert(zobrist_equal(ZOBRIST_BATTLE, (Zobrist){0x04441fa0, 0x4d3915a3}));
    Game game = test_game(NULL, "g7 h8 c12");
    cr_assert(zobrist_equal(game.position.hash, (Zobrist){0xf4bf0519, 0x043d9760}));
    game_destroy(&game);
}

Test(zobrist, no_two_numbers_are_alike) {
    enum { POINTS = MAX_BOARD_SIZE * MAX_BOARD_SIZE, COUNT = 2 * (2 * POINTS + 2) };
    Zobrist numbers[COUNT / 2] = {ZOBRIST_BLACK_TO_MOVE, ZOBRIST_BATTLE};
    memcpy(&numbers[2], ZOBRIST_STONES, sizeof ZOBRIST_STONES);
    uint32_t halves[COUNT];
    memcpy(halves, numbers, sizeof halves);
    int alike = 0;
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < i; j++)
            alike += halves[i] == halves[j] || !halves[j];
    cr_assert_eq(alike, 0);
}

Test(zobrist, updating_gives_what_recomputing_and_rereading_do) {
    for (int seed = 0; seed < 10; seed++) {
        Rules rules = test_rules(MIN_BOARD_SIZE + 2 * (seed % 5));
        Game game = test_random_game(&rules, (uint64_t)seed);
        for (int ply = 0; ply <= game.ply_count; ply++) {
            const Position *position = game_position_at(&game, ply);
            Position reread = test_position(&rules, fen_text(position).text);
            ASSERT_QUIETLY(zobrist_equal(position->hash, position_compute_hash(position)) &&
                               zobrist_equal(position->hash, reread.hash),
                           "%s", fen_text(position).text);
        }
        game_destroy(&game);
    }
}

Test(zobrist, side_and_phase_change_both_halves) {
    Position positions[4];
    for (int i = 0; i < 4; i++) {
        positions[i] = test_battle(NULL, "g7", "h8", WHITE);
        position_set_turn(&positions[i], (Colour)(i % 2), (Phase)(i / 2));
        for (int j = 0; j < i; j++) {
            cr_assert_neq(positions[i].hash.key, positions[j].hash.key);
            cr_assert_neq(positions[i].hash.lock, positions[j].hash.lock);
            cr_assert_not(position_same(&positions[i], &positions[j]));
        }
    }
}

Test(zobrist, transpositions_and_edits_meet) {
    Game one = test_game(NULL, "g7 h8 a1 b2 c3 d4"), other = test_game(NULL, "g7 h8 c3 d4 a1 b2");
    cr_assert(zobrist_equal(one.position.hash, other.position.hash));
    Position edited = one.position;
    position_set_point(&edited, test_point("c3"), BLACK);
    position_set_point(&edited, test_point("c3"), NO_COLOUR);
    position_set_point(&edited, test_point("d4"), NO_COLOUR);
    cr_assert(zobrist_equal(edited.hash, game_position_at(&one, 4)->hash));
    game_destroy(&one);
    game_destroy(&other);
}
