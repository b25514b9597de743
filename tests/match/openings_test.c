// Random openings, and those from files.
#include "match/openings_file.h"

#include "base/numbers.h"
#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

#include <stdlib.h>

#define FEN_ONE "bbbb2/6/6/6/6/wwww2 w battle 0"
#define FEN_TWO "6/6/3b2/2w3/6/w5 b layout 0"

static const char *opening(const Openings *openings, int pair) {
    Game game;
    cr_assert(openings_get(openings, pair, &game, NULL));
    const char *text = game.ply_count ? test_moves_text(&game, game.ply_count)
                                      : test_format("%s", fen_text(&game.position).text);
    game_destroy(&game);
    return text;
}

static const char *random_opening(int size, uint64_t seed, int plies, int pair) {
    Rules rules = test_rules(size);
    Openings openings;
    openings_init(&openings, &rules, seed, plies);
    return opening(&openings, pair);
}

Test(openings, random_ones_follow_from_the_seed_and_the_pair) {
    cr_assert_str_eq(random_opening(14, 1, 2, 5), "g7 h8");
    cr_assert_str_eq(random_opening(14, 1, 8, 5), random_opening(14, 1, 8, 5));
    cr_assert_str_neq(random_opening(14, 1, 8, 5), random_opening(14, 1, 8, 6));
    cr_assert_str_neq(random_opening(14, 1, 8, 5), random_opening(14, 2, 8, 5));
    cr_assert_str_neq(random_opening(14, 1, 8, 6), random_opening(14, 2, 8, 5));
}

Test(openings, random_ones_stay_near_the_centre_or_fill_the_board) {
    Game game = test_game(NULL, random_opening(14, 1, 18, 0));
    cr_assert_eq(game.ply_count, 18);
    for (int ply = 0; ply < game.ply_count; ply++) {
        Point point = move_to(&game.plies[ply].move);
        cr_assert(abs(2 * point_column(point) - 13) <= 5 && abs(2 * point_row(point) - 13) <= 5);
    }
    game_destroy(&game);
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        Rules rules = test_rules(size);
        game = test_game(&rules, random_opening(size, 1, 196, 0));
        cr_assert(game.ply_count == size * size && game.position.phase == PHASE_BATTLE);
        game_destroy(&game);
    }
}

static void note(void *log, const char *message) {
    buffer_printf(log, "warning: %s\n", message);
}

// The file's warnings and its error, or else its openings in the order of play; one a line.
static const char *read_list(const char *path, int most_plies) {
    Rules rules = test_rules(6);
    Openings openings;
    openings_init(&openings, &rules, 1, 0);
    Buffer log = {0};
    Error error;
    if (!openings_read(&openings, &(OpeningsFile){path, NULL, most_plies, note, &log}, &error))
        buffer_printf(&log, "error: %s\n", error.message);
    for (int pair = 0; pair < openings.count; pair++) {
        buffer_printf(&log, "%s\n", opening(&openings, pair));
        cr_assert_str_eq(opening(&openings, pair), opening(&openings, pair + openings.count));
    }
    openings_destroy(&openings);
    return test_keep(log.data);
}

Test(openings, a_list_of_fens_reads_the_same_however_it_was_saved) {
    const char *clean = read_list(temp_write("clean", FEN_ONE "\n" FEN_TWO "\n"), 0);
    cr_assert_eq(strlen(clean), strlen(FEN_ONE "\n" FEN_TWO "\n"));
    ASSERT_CONTAINS(clean, FEN_ONE);
    ASSERT_CONTAINS(clean, FEN_TWO);
    const char *untidy[] = {
        "\xEF\xBB\xBF" FEN_ONE "\r\n" FEN_TWO "\r\n",
        FEN_ONE "\r" FEN_TWO,
        "开局\n\n# a comment\n  " FEN_ONE " # another\n\n\"" FEN_TWO "\",\n",
        "1. " FEN_ONE "\n2." FEN_TWO "\n",
        "Openings of 2026/08/08\n-----\nOpening #1: " FEN_ONE " # " FEN_TWO "\n乙：" FEN_TWO,
        "id,fen,remark\n1," FEN_ONE ",sharp\n2\t" FEN_TWO "\t稳健\n",
        "position fen " FEN_ONE "\n# " FEN_ONE "\nposition fen " FEN_TWO " moves\n",
    };
    for (int i = 0; i < COUNT_OF(untidy); i++)
        cr_assert_str_eq(read_list(temp_write("untidy", untidy[i]), 0), clean);
}

Test(openings, a_list_may_hold_startpos_and_moves) {
    const char *path = temp_write("list", "d4 c3 f1\nstartpos\n3) STARTPOS moves c3 d4 a1 a2\n"
                                          "\"" FEN_TWO "\",b1\n");
    const char *list = read_list(path, 3);
    cr_assert_eq(count_occurrences(list, "\n"), 4, "%s", list);
    const char *expected[] = {"d4 c3 f1\n", "6/6/6/6/6/6 w layout 0\n", "c3 d4 a1\n", "b1\n"};
    for (int i = 0; i < COUNT_OF(expected); i++)
        ASSERT_CONTAINS(list, expected[i]);
}

Test(openings, a_record_that_names_a_position_is_still_a_record) {
    const char *records[] = {"[Event \"Club\"]\n[FEN \"" FEN_TWO "\"]\n\n1. b1 b2 *\n",
                             "note: like " FEN_ONE "\nfen: " FEN_TWO "\nmoves: b1 b2\n",
                             "{\"fen\": \"" FEN_TWO "\", \"moves\": \"b1 b2\"}\n"};
    for (int i = 0; i < COUNT_OF(records); i++)
        cr_assert_str_eq(read_list(temp_write("games", records[i]), 9), "b1 b2\n");
}

Test(openings, a_runners_pgn_gives_its_moves) {
    const char *path = temp_write("games", "[FEN \"startpos\"]\n\n1. c3 d4 2. a1 {fine} a2 0-1\n\n"
                                           "[FEN \"startpos\"]\n\n1. d4 c3 1-0\n");
    const char *list = read_list(path, 3);
    cr_assert_eq(strlen(list), strlen("c3 d4 a1\nd4 c3\n"), "%s", list);
    ASSERT_CONTAINS(list, "c3 d4 a1\n");
    ASSERT_CONTAINS(list, "d4 c3\n");
}

Test(openings, records_are_cut_at_the_ply_limit) {
    const char *path = temp_write("games", "\xEF\xBB\xBF"
                                           "c3 d4 a1 a2 a3\r\nd4 c3\r\n");
    const char *cut = read_list(path, 3);
    ASSERT_CONTAINS(cut, "c3 d4 a1\n");
    ASSERT_CONTAINS(cut, "d4 c3\n");
    ASSERT_CONTAINS(read_list(path, MAX_GAME_PLIES), "c3 d4 a1 a2 a3\n");
}

Test(openings, bad_files_are_explained_with_their_lines) {
    const char *cases[][2] = {
        {FEN_ONE "\n\n6/6/6/6/6/5 w battle 0\n", "list:3: bad FEN: row 1"},
        {"6/6/6/6/6/5 w battle 0\n" FEN_ONE, "list:1: bad FEN: row 1"},
        {FEN_ONE "\n6/6/6/6/6/6 w battle 0\n", "list:2: passed over: the game is over"},
        {"6/6/6/6/6/6 w battle 0\n", "no opening can be played"},
        {"rules: small\nmoves: d4 e5\n", "list:1: passed over: bad FEN: the board needs 6 rows"},
        {"6/6/3x2/2w3/6/w5 b layout 0\n" FEN_ONE, "list:1: passed over: expected a FEN"},
        {"x6/6/3b2/2w3/6/w5 b layout 0\n" FEN_ONE, "list:1: bad FEN: row 6"},
        {"Try c3 d4\n" FEN_ONE, "list:1: passed over: expected a FEN"},
        {"c3 c3\n" FEN_ONE, "list:1: passed over: move 2"},
        {FEN_ONE "," FEN_TWO, "list:1: a line may hold only one opening"},
        {FEN_ONE "\nstartpos then c3\n", "list:2: move 1"},
        {FEN_ONE "\nMore\n", "list:2: expected a FEN"},
        {"", "also takes one FEN"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ASSERT_CONTAINS(read_list(temp_write("list", cases[i][0]), 9), cases[i][1]);
    ASSERT_CONTAINS(read_list(temp_path("missing"), 9), "missing: cannot");
}
