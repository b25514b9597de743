// The turning points of a game: the end of the layout, removals, and every ending.
#include "rules/game.h"

#include "rules/fen.h"
#include "rules/legality.h"
#include "support/check.h"
#include "support/games.h"

static const char CORNERS[] = "bbbb2/6/6/6/6/wwww2 w battle 0";
static const char THERE_AND_BACK[] = "a1-a2 a6-a5 a2-a1 a5-a6 ";

static Game play(const Rules *rules, const char *fen, const char *moves) {
    Position start = test_position(rules, fen);
    Game game;
    game_init(&game, &start);
    Error error;
    cr_assert(game_play_text(&game, moves, &error), "%s", error.message);
    return game;
}

static void assert_outcome(const Rules *rules, const char *fen, const char *moves, Result result,
                           const char *ending) {
    Game game = play(rules, fen, moves);
    Outcome outcome = game_outcome(&game);
    game_destroy(&game);
    cr_assert_eq(outcome.result, result, "%s, then %s", fen, moves);
    cr_assert_str_eq(ending_name(outcome.ending), ending, "%s, then %s", fen, moves);
}

static void assert_leads_to(const Rules *rules, const char *fen, const char *moves,
                            const char *expected) {
    Game game = play(rules, fen, moves);
    FenText reached = fen_text(&game.position);
    game_destroy(&game);
    cr_assert_str_eq(reached.text, expected);
}

Test(game, the_last_stone_lifts_the_centre_and_black_moves_again) {
    Rules rules = test_rules(6);
    assert_leads_to(&rules, "1bbbbb/bbbbbb/bbbbbb/wwwwww/wwwwww/wwwwww b layout 0", "a6",
                    "bbbbbb/bbbbbb/bbb1bb/ww1www/wwwwww/wwwwww b battle 0");
}

Test(game, a_chain_may_end_where_it_began) {
    Rules rules = test_rules(6);
    assert_leads_to(&rules, "bbbb2/6/6/1b4/b1b3/wb1www w battle 9", "a1xc1xc3xa3xa1",
                    "bbbb2/6/6/6/6/w2www b battle 0");
}

Test(game, only_the_last_landing_point_closes_a_square) {
    Rules rules = test_rules(6);
    const char *fen = "bbbbbb/6/6/2b3/wb1w2/2ww2 w battle 0";
    assert_leads_to(&rules, fen, "a2xc2/a6", "1bbbbb/6/6/2b3/2ww2/2ww2 b battle 0");
    assert_leads_to(&rules, fen, "a2xc2xc4", "bbbbbb/6/2w3/6/3w2/2ww2 b battle 0");
}

Test(game, squares_take_no_more_stones_than_remain) {
    Rules rules = test_rules(10);
    rules.lose_below = 1;
    Position position = test_battle(&rules, "a1 b1 c1 a2 c2 a3 b3 c3 j1", "j9 j10", WHITE);
    Move partial = test_move("j1-b2/j9"), whole = test_move("j1-b2/j9/j10");
    cr_assert_eq(move_judge(&position, &partial, NULL).owed, 2);
    cr_assert_not(move_is_legal(&position, &partial));
    cr_assert(move_is_legal(&position, &whole));
}

Test(game, a_side_short_of_stones_has_lost) {
    Rules rules = test_rules(6);
    assert_outcome(&rules, "bbbb2/6/6/6/w5/ww1w2 w battle 0", "", RESULT_NONE, "none");
    assert_outcome(&rules, "bbbb2/6/6/6/w5/ww1w2 w battle 0", "d1-b2/a6", RESULT_WHITE_WINS,
                   "stones");
    assert_outcome(&rules, "bbbb2/6/6/6/6/www3 b battle 0", "", RESULT_BLACK_WINS, "stones");
    assert_outcome(&rules, "bbb3/6/6/6/6/www3 w battle 0", "", RESULT_BLACK_WINS, "stones");
    assert_outcome(&rules, "bbb3/6/6/6/6/www3 b battle 0", "", RESULT_WHITE_WINS, "stones");
    assert_outcome(&rules, "6/6/3b2/2w3/6/6 w layout 0", "", RESULT_NONE, "none");
}

Test(game, a_side_without_a_move_has_lost) {
    Rules rules = test_rules(6);
    const char *walled = "6/6/bb4/bb4/wwbb2/wwbb2 w battle 0";
    assert_outcome(&rules, walled, "", RESULT_NONE, "none"); // it flies
    rules.fly_at = 0;
    assert_outcome(&rules, walled, "", RESULT_BLACK_WINS, "blocked");

    const char *one_jump = "6/6/6/bbbbbb/wwwwww/wwwwww w battle 0";
    assert_outcome(&rules, one_jump, "", RESULT_NONE, "none");
    rules.fly_at = 6;
    assert_outcome(&rules, one_jump, "", RESULT_BLACK_WINS, "blocked"); // by the ban
}

Test(game, the_third_occurrence_is_a_draw) {
    Rules rules = test_rules(6);
    const char *twice = "a1-a2 a6-a5 a2-a1 a5-a6 b1-b2 b6-b5 b2-b1 b5-b6";
    assert_outcome(&rules, CORNERS, THERE_AND_BACK, RESULT_NONE, "none");
    assert_outcome(&rules, CORNERS, twice, RESULT_DRAW, "repetition");
    rules.repetition_draw = 0;
    assert_outcome(&rules, CORNERS, twice, RESULT_NONE, "none");
    rules.repetition_draw = 2;
    assert_outcome(&rules, CORNERS, THERE_AND_BACK, RESULT_DRAW, "repetition");
    // The same stones, with the other side to move.
    assert_outcome(&rules, CORNERS, "a1-a2 a6-a5 a2-a3 a5-a6 a3-a1", RESULT_NONE, "none");
}

Test(game, quiet_plies_are_a_draw_unless_a_capture_comes) {
    Rules rules = test_rules(6);
    const char *fen = "bbbbb1/6/6/6/w5/ww1w2 w battle 98";
    assert_outcome(&rules, fen, "d1-d2", RESULT_NONE, "none");
    assert_outcome(&rules, fen, "d1-d2 a6-a5", RESULT_DRAW, "quiet");
    assert_outcome(&rules, fen, "d1-b2/e6 a6-a5", RESULT_NONE, "none");
    rules.quiet_draw = 0;
    assert_outcome(&rules, fen, "d1-d2 a6-a5", RESULT_NONE, "none");
}

Test(game, endings_come_in_their_order) {
    Rules rules = test_rules(6);
    rules.fly_at = 0;
    rules.repetition_draw = 2;
    rules.quiet_draw = 4;
    assert_outcome(&rules, "6/6/6/b5/b5/wbb3 w battle 9", "", RESULT_BLACK_WINS, "stones");
    assert_outcome(&rules, "6/6/bb4/bb4/wwbb2/wwbb2 w battle 9", "", RESULT_BLACK_WINS, "blocked");
    assert_outcome(&rules, CORNERS, THERE_AND_BACK, RESULT_DRAW, "repetition");
}

Test(game, a_bad_list_of_moves_changes_nothing) {
    Game game = test_game(NULL, "g7"), copy = {0};
    Error error;
    cr_assert_not(game_play_text(&game, "h8 a1\ta1", &error));
    cr_assert_str_eq(error.message, "move 3: a1 is illegal: a1 is not empty");
    cr_assert_eq(game.ply_count, 1);
    cr_assert(game_play_text(&game, "h8 a1", NULL) && game_copy(&copy, &game, NULL));
    game_rewind(&game, 1);
    cr_assert(position_same(&game.position, game_position_at(&copy, 1)));
    cr_assert_eq(copy.ply_count, 3);
    game_destroy(&game);
    game_destroy(&copy);
}

Test(game, has_a_greatest_length) {
    Rules rules = test_rules(6);
    Game game = play(&rules, CORNERS, "");
    Error error;
    while (game_play_text(&game, THERE_AND_BACK, &error))
        continue;
    cr_assert_eq(game.ply_count, MAX_GAME_PLIES);
    ASSERT_CONTAINS(error.message, "at most 20000 plies");
    game_destroy(&game);
}
