// Move text and FEN, and what is said of bad ones.
#include "base/numbers.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

Test(move_text, comes_out_in_lower_case_with_sorted_removals) {
    const char *cases[][2] = {
        {"G7", "g7"},
        {"n14-A1", "n14-a1"},
        {"C6XE6xe4/L1/a1", "c6xe6xe4/a1/l1"},
        {"h7-g7/b10/b2/a14/b9", "h7-g7/a14/b2/b9/b10"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Move typed = test_move(cases[i][0]), tidy = test_move(cases[i][1]);
        cr_assert_str_eq(move_text(&typed).text, cases[i][1]);
        cr_assert(move_equal(&typed, &tidy));
    }
    cr_assert_str_eq(move_text(&(Move){0}).text, "0000");
    Move flight = test_move("a1-c1"), hop = test_move("a1xc1");
    cr_assert_not(move_equal(&flight, &hop));
}

Test(move_text, is_refused_with_the_cause) {
    const char *cases[][2] = {
        {"", "a point is"},
        {"0000", "a point is"},
        {"o1", "a point is"},
        {"a0", "a point is"},
        {"a01", "a point is"},
        {"a15", "a point is"},
        {"a140", "a point is"},
        {"a4294967297", "a point is"},
        {"a1-", "a point is"},
        {"久", "a point is"},
        {"a1 ", "joined by"},
        {"a1b1", "joined by"},
        {"a1/b1", "a placement removes nothing"},
        {"a1-b1-c1", "two points"},
        {"a1-b1xd1", "two points"},
        {"a1xc1-d1", "two points"},
        {"a1xc1/d1xe1", "removals come last"},
        {"a1-b1/c1/c2/c3/c4/c5", "more than 4"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Move move = test_move("g7");
        Error error;
        cr_assert_not(move_parse(&move, cases[i][0], &error), "%s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
        cr_assert_str_eq(move_text(&move).text, "g7");
    }
}

Test(move_text, has_room_for_the_longest_move) {
    const char *chain = "n14";
    for (int i = 1; i < MAX_PATH_POINTS; i++)
        chain = test_format("%sxn14", chain);
    const char *longest = test_format("%s/k14/l14/m14/n14", chain);
    Move move = test_move(longest);
    cr_assert_str_eq(move_text(&move).text, longest);
    Error error;
    cr_assert_not(move_parse(&move, test_format("%sxn14", chain), &error));
    ASSERT_CONTAINS(error.message, "no chain is this long");
}

Test(move_text, an_illegal_move_is_explained_and_changes_nothing) {
    const char *layout = "6/6/6/2w3/6/6 b layout 0";
    const char *battle = "bb4/b5/6/2w1w1/wwbw2/w1wbb1 w battle 3";
    const char *cases[][3] = {
        {layout, "a1", "the centre points, c3 and d4"},
        {layout, "c3", "c3 is not empty"},
        {layout, "g1", "g1 is off the 6x6 board"},
        {layout, "c3-c4", "black must place a stone"},
        {battle, "f6", "white must move a stone"},
        {battle, "a6-a4", "there is no white stone on a6"},
        {battle, "a1-f6", "f6 is not adjacent"},
        {battle, "b2xd4", "not two points in a straight line"},
        {battle, "a2xa4", "there is no black stone on a3 to jump"},
        {battle, "b2xd2", "d2 is not empty"},
        {"bb4/b5/6/2w1w1/wwb3/wwwbb1 w battle 0", "b2xd2", "a single jump is banned"},
        {battle, "c1-b1", "it must remove 1 stone, not 0"},
        {battle, "c3-c4/a6", "it must remove 0 stones, not 1"},
        {battle, "c1-b1/a1", "there is no black stone on a1 to remove"},
        {"bbb3/6/6/6/6/wwww2 w battle 0", "a1-a2", "the game is over"},
    };
    Rules rules = test_rules(6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Position position = test_position(&rules, cases[i][0]);
        Move move = test_move(cases[i][1]);
        Error error;
        cr_assert_not(position_play(&position, &move, &error), "%s", cases[i][1]);
        ASSERT_CONTAINS(error.message, test_format("%s is illegal: ", cases[i][1]));
        ASSERT_CONTAINS(error.message, cases[i][2]);
        cr_assert_str_eq(fen_text(&position).text, cases[i][0]);
    }
}

Test(fen, runs_from_the_top_row_and_from_letter_a) {
    Game game = test_game(NULL, "g7 h8 a14 n1 k2");
    cr_assert_str_eq(fen_text(game_position_at(&game, 0)).text,
                     "14/14/14/14/14/14/14/14/14/14/14/14/14/14 w layout 0");
    cr_assert_str_eq(fen_text(&game.position).text,
                     "w13/14/14/14/14/14/7b6/6w7/14/14/14/14/10w3/13b b layout 0");
    game_destroy(&game);
}

Test(fen, takes_any_case_and_spacing_and_the_longest_text) {
    Rules rules = test_rules(6);
    Position position = test_position(&rules, " W5/6/6/6/6/5B \tB  Battle 7\r\n");
    cr_assert_str_eq(fen_text(&position).text, "w5/6/6/6/6/5b b battle 7");
    const char *longest = test_format("wbwbwbwbwbwbwb w battle %d", MAX_QUIET_PLIES);
    for (int row = 1; row < MAX_BOARD_SIZE; row++)
        longest = test_format("wwwwwwwbbbbbbb/%s", longest);
    position = test_position(NULL, longest);
    cr_assert_str_eq(fen_text(&position).text, longest);
}

Test(fen, is_refused_with_the_cause) {
    const char *cases[][2] = {
        {"", "needs 6 rows"},
        {"6/6/6/6/6/6/6 w battle 0", "needs 6 rows split by /, not 7"},
        {"6/6/6/6/5/6 w battle 0", "row 2 has 5 points"},
        {"6/6/6/6/6/ w battle 0", "row 1 has 0 points"},
        {"6w/6/6/6/6/6 w battle 0", "row 6 has more than 6"},
        {"4294967302/6/6/6/6/6 w battle 0", "row 6 has more than 6"},
        {"06/6/6/6/6/6 w battle 0", "row 6 may hold only"},
        {"6/6/x5/6/6/6 w battle 0", "row 4 may hold only"},
        {"6/6/6/6/6/6", "the side to move"},
        {"6/6/6/6/6/6 white battle 0", "the side to move"},
        {"6/6/6/6/6/6 w fight 0", "the phase"},
        {"6/6/6/6/6/6 w battle", "quiet plies"},
        {"6/6/6/6/6/6 w battle -1", "quiet plies"},
        {"6/6/6/6/6/6 w battle 4294967296", "quiet plies"},
        {"6/6/6/6/6/6 w battle 0 1", "nothing may follow"},
        {"6/6/6/6/6/6 w layout 1", "is 0 in the layout"},
        {"6/6/6/6/6/6 b layout 0", "do not fit a layout"},
        {"6/6/3b2/2w3/6/w5 w layout 0", "do not fit a layout"},
        {"6/6/6/6/6/w5 b layout 0", "white's first stone"},
        {"6/6/6/2w3/6/b5 w layout 0", "black's first stone"},
        {"bbbbbb/bbbbbb/bbbbbb/wwwwww/wwwwww/wwwwww w layout 0", "needs an empty point"},
    };
    Rules rules = test_rules(6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *before = "w5/6/6/6/6/5b b battle 7";
        Position position = test_position(&rules, before);
        Error error;
        cr_assert_not(fen_parse(&position, &rules, cases[i][0], &error), "%s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
        cr_assert_str_eq(fen_text(&position).text, before);
    }
}
