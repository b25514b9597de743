// UGI: what `go` finds and prints.
#include "base/numbers.h"
#include "e2e/ugi_talk.h"
#include "os/clock.h"
#include "rules/rules_file.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static Position after_plies(const Rules *rules, uint64_t seed, int plies) {
    Game game = test_random_game(rules, seed);
    cr_assert_gt(game.ply_count, plies);
    Position position = *game_position_at(&game, plies);
    game_destroy(&game);
    return position;
}

static Position mid_battle(void) {
    return after_plies(NULL, 1, 230);
}

// Either side, on its turn, flies into a square and wins.
static Position sudden_death(Colour side) {
    return test_battle(NULL, "a1 b1 a2 g3", "n14 m14 n13 h11", side);
}

Test(ugi_search, reports_its_progress_and_then_one_move) {
    Process *engine = gui_start();
    Position position = mid_battle();
    const char *output = gui_search(engine, &position, "depth 3");
    cr_assert_eq(number_after(output, "info depth"), 3);
    cr_assert_gt(number_after(output, " nodes"), 0);
    cr_assert_geq(number_after(output, " nps"), 0);
    cr_assert_geq(number_after(output, " time"), 0);
    ASSERT_CONTAINS(output, " score cp ");
    ASSERT_LACKS(output, "info string");
    cr_assert_str_eq(strstr(output, "bestmove"),
                     test_format("bestmove %s\n", word_after(output, " pv")));
}

Test(ugi_search, names_a_reply_only_when_ponder_is_on) {
    Process *engine = gui_start();
    Position position = mid_battle();
    gui_tell(engine, "setoption name Ponder value true");
    const char *output = gui_search(engine, &position, "depth 4");
    ASSERT_CONTAINS(output, test_format(" pv %s %s", word_after(output, "bestmove"),
                                        word_after(output, " ponder")));
    gui_tell(engine, "setoption name Ponder value false");
    ASSERT_LACKS(gui_search(engine, &position, "depth 4"), "ponder");
}

Test(ugi_search, has_no_move_only_in_a_lost_position) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name Rules value small");
    const char *lost[] = {"bbbb4/8/8/8/8/8/8/www5 w battle 0",
                          "8/8/8/8/bbbbbbbb/bbbbbbbb/wwwwwwww/wwwwwwww w battle 0"};
    for (int i = 0; i < COUNT_OF(lost); i++) {
        gui_tell(engine, test_format("position fen %s", lost[i]));
        cr_assert_str_eq(word_after(gui_go(engine, "depth 3"), "bestmove"), "0000");
    }
    // Another referee may not call this a draw.
    Rules rules = test_rules(8);
    Position drawn = test_position(&rules, "bbbb4/8/8/8/8/8/8/wwww4 w battle 100");
    gui_search(engine, &drawn, "depth 2");
}

Test(ugi_search, gives_a_legal_move_under_any_limit_in_every_phase) {
    const char *limits[] = {"depth 1",
                            "nodes 1",
                            "movetime 0",
                            "movetime 5",
                            "p1time 0 p2time 0",
                            "p1time -20 p2time -20 p1inc 0 p2inc 0",
                            "p1time 30 p2time 30 movestogo 1",
                            "depth 2 movetime 9000000 nodes 9000000000"};
    const Position positions[] = {after_plies(NULL, 1, 100), after_plies(NULL, 1, 195),
                                  after_plies(NULL, 1, 196), mid_battle(),
                                  test_battle(NULL, "a1 c1 e1 g1 i1", "b9 d9 f9 h9 j9", BLACK)};
    Process *engine = gui_start();
    for (int i = 0; i < COUNT_OF(positions); i++)
        for (int j = 0; j < COUNT_OF(limits); j++)
            gui_search(engine, &positions[i], limits[j]);
    long long nodes = number_after(gui_search(engine, &positions[3], "nodes 5000"), " nodes");
    cr_assert(nodes > 1000 && nodes < 10000, "%lld", nodes);
}

// A mistake here would have it think for minutes or for days, so no margin is tight.
Test(ugi_search, spends_a_small_part_of_its_own_clock_only) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name OwnBook value false");
    Position white = after_plies(NULL, 1, 20), black = after_plies(NULL, 1, 196);
    double began = clock_now_ms();
    gui_search(engine, &white, "p1time 20000 p2time 900000000");
    cr_assert_lt(clock_now_ms() - began, 10000, "half the clock went on one of 170 moves");
    gui_search(engine, &black, "p1time 900000000 p2time 100 p1inc 900000000");
    gui_search(engine, &black, "p1time 100 p2time 100 p1inc 900000000 p2inc 900000000");
    gui_tell(engine, "setoption name MoveOverhead value 60000");
    gui_search(engine, &black, "p1time 60000 p2time 60000 movestogo 1");
    cr_assert_lt(clock_now_ms() - began, 30000, "it spent the time that was to be kept back");
}

Test(ugi_search, keeps_to_searchmoves_even_against_the_book_or_a_win) {
    Process *engine = gui_start();
    Position position = sudden_death(WHITE);
    const char *output = gui_search(engine, &position, "searchmoves G3-G4 depth 2");
    cr_assert_str_eq(word_after(output, "bestmove"), "g3-g4");
    cr_assert_eq(number_after(output, "score mate"), -1);
    gui_tell(engine, "position startpos moves g7 h8");
    output = gui_go(engine, "depth 2 searchmoves a1 n1");
    ASSERT_CONTAINS("a1 n1", word_after(output, "bestmove"));
    ASSERT_LACKS(output, "info string book");
}

Test(ugi_search, multipv_gives_different_moves_best_first) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name MultiPV value 3");
    Position position = mid_battle();
    const char *output = gui_search(engine, &position, "depth 3"), *lines[3];
    for (int i = 0; i < 3; i++) {
        const char *start = test_format("info depth 3 multipv %d ", i + 1);
        ASSERT_CONTAINS(output, start);
        const char *line = strstr(output, start);
        lines[i] = test_format("%.*s", (int)strcspn(line, "\n"), line);
        for (int j = 0; j < i; j++) {
            cr_assert_str_neq(word_after(lines[i], " pv"), word_after(lines[j], " pv"));
            cr_assert_leq(number_after(lines[i], " cp"), number_after(lines[j], " cp"));
        }
    }
    cr_assert_str_eq(word_after(output, "bestmove"), word_after(lines[0], " pv"));
}

static const char *fingerprint(Process *engine, const Position *position, const char *limits) {
    gui_tell(engine, "uginewgame");
    const char *output = gui_search(engine, position, limits);
    return test_format("%s %s %s", word_after(output, " nodes"), word_after(output, " cp"),
                       word_after(output, "bestmove"));
}

Test(ugi_search, uginewgame_makes_a_search_repeat_exactly) {
    Process *used = gui_start(), *fresh = gui_start();
    const Position positions[] = {mid_battle(), after_plies(NULL, 2, 120)};
    const char *limits[] = {"depth 4", "nodes 4000"};
    for (int i = 0; i < COUNT_OF(positions); i++) {
        gui_search(used, &positions[i], "nodes 20000");
        cr_assert_str_eq(fingerprint(used, &positions[i], limits[i]),
                         fingerprint(fresh, &positions[i], limits[i]));
    }
}

Test(ugi_search, the_table_does_not_confuse_sides_or_phases) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name OwnBook value false");
    for (Colour side = WHITE; side <= BLACK; side++) {
        Position position = sudden_death(side);
        const char *output = gui_search(engine, &position, "depth 3");
        cr_assert_eq(number_after(output, "score mate"), 1);
        ASSERT_CONTAINS(output, side == WHITE ? "bestmove g3-b2/" : "bestmove h11-m13/");
    }
    Position position = test_battle(NULL, "g7 g6 f7 a1", "h8 n14 l14 j14", WHITE);
    ASSERT_CONTAINS(gui_search(engine, &position, "depth 3"), "score mate 1 ");
    position_set_turn(&position, WHITE, PHASE_LAYOUT);
    ASSERT_LACKS(gui_search(engine, &position, "depth 3"), "score mate");
}

Test(ugi_search, a_crowded_shared_table_never_yields_an_illegal_move) {
    Process *engine = gui_start();
    gui_tell(engine, "setoption name Hash value 1\nsetoption name Threads value 2");
    const char *names[] = {"competition", "strict-jumps", "small"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Rules rules;
        cr_assert(rules_load(&rules, names[i], NULL));
        gui_tell(engine, test_format("setoption name Rules value %s", names[i]));
        Game game = test_random_game(&rules, 4);
        for (int ply = rules.size * rules.size - 2; ply < game.ply_count; ply += 9)
            gui_search(engine, game_position_at(&game, ply), "nodes 3000");
        game_destroy(&game);
    }
    cr_assert_eq(talk_finish(engine).status, 0);
}

Test(ugi_search, more_moves_than_any_list_holds_are_no_trouble) {
    Position four_squares = test_battle(NULL, "a1 b1 c1 a2 c2 a3 b3 c3 n1", "", WHITE);
    for (int i = 0; i < 90; i++)
        position_set_point(&four_squares, point_at(i % 14, 6 + i / 14), BLACK);
    Position lattice = test_lattice();
    Process *engine = gui_start();
    const char *move = word_after(gui_search(engine, &lattice, "nodes 30000"), "bestmove");
    cr_assert_gt(count_occurrences(move, "x"), 10, "%s", move);
    move = word_after(gui_search(engine, &four_squares, "nodes 30000"), "bestmove");
    cr_assert_geq(count_occurrences(move, "/"), 2, "%s", move); // it may prefer a dalian
    move = word_after(gui_search(engine, &four_squares, "depth 1"), "bestmove");
    cr_assert_eq(count_occurrences(move, "/"), 4, "%s", move);
    // Last, since what a timed search leaves in the histories depends on the machine.
    gui_search(engine, &lattice, "movetime 20");
    cr_assert_eq(talk_finish(engine).status, 0);
}

Test(ugi_search, a_lower_level_searches_little_and_draws_its_move_by_the_seed) {
    Process *engine = gui_start();
    Position position = after_plies(NULL, 1, 20);
    gui_tell(engine, "setoption name Level value Beginner");
    Bitboard chosen = BITBOARD_EMPTY;
    for (int seed = 0; seed < 8; seed++) {
        gui_tell(engine, test_format("setoption name Seed value %d\nuginewgame", seed));
        const char *output = gui_search(engine, &position, "nodes 100000");
        const char *move = word_after(output, "bestmove");
        cr_assert_eq(count_occurrences(output, "info depth"), 1);
        cr_assert_str_eq(word_after(output, " pv"), move);
        cr_assert_lt(number_after(output, " nodes"), 1000);
        gui_tell(engine, "uginewgame");
        cr_assert_str_eq(word_after(gui_search(engine, &position, "nodes 100000"), "bestmove"),
                         move);
        chosen |= bitboard_of(test_point(move));
    }
    cr_assert_gt(bitboard_count(chosen), 2);
    ASSERT_CONTAINS(gui_say(engine, "setoption name Level value 7"), "expert or full, not '7'");
    gui_tell(engine, "setoption name Level value 6\nsetoption name OwnBook value false");
    cr_assert_gt(number_after(gui_search(engine, &position, "nodes 3000"), " nodes"), 1000);

    Run run =
        JIUQI_WITH_INPUT("position startpos moves g7 h8\ngo nodes 100000\n", "ugi", "--level", "1");
    cr_assert_lt(number_after(run.out, " nodes"), 1000);
}
