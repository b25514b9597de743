// The search, through its public interface.
#include "rules/legality.h"
#include "search/search.h"
#include "search/tuning.h"
#include "support/check.h"
#include "support/games.h"

static Search *search;

static void set_up(void) {
    search = search_create((SearchSetup){0}, NULL);
}

static void tear_down(void) {
    search_destroy(search);
}

TestSuite(search, .init = set_up, .fini = tear_down);

static SearchReport run(const Game *game, SearchLimits limits) {
    return search_run(search, &(SearchRequest){.game = game, .limits = limits});
}

static SearchReport run_from(Position position, SearchLimits limits) {
    Game game;
    game_init(&game, &position);
    return run(&game, limits);
}

static void assert_playable(const Position *root, const SearchLine *line) {
    Position position = *root;
    Error error;
    cr_assert_gt(line->length, 0);
    for (int i = 0; i < line->length; i++)
        ASSERT_QUIETLY(position_play(&position, &line->moves[i], &error), "%s", error.message);
}

Test(search, lines_are_legal_distinct_and_sorted_all_through_a_game) {
    Game game = test_random_game(NULL, 5);
    for (int ply = game.ply_count - 1; ply >= 0; ply -= ply > 190 ? 3 : 40) {
        game_rewind(&game, ply);
        SearchReport report = run(&game, (SearchLimits){.depth = 2, .multipv = 6});
        cr_assert_gt(report.line_count, 0);
        for (int i = 0; i < report.line_count; i++) {
            assert_playable(&game.position, &report.lines[i]);
            for (int better = 0; better < i; better++) {
                cr_assert_not(move_equal(report.lines[better].moves, report.lines[i].moves));
                cr_assert_geq(report.lines[better].score, report.lines[i].score);
            }
        }
    }
    game_destroy(&game);
}

Test(search, gives_a_whole_move_even_if_stopped_before_it_starts) {
    Game game = test_random_game(NULL, 6);
    SearchSignals signals = {.stop = true};
    for (int ply = game.ply_count - 1; ply >= 190; ply--) {
        game_rewind(&game, ply);
        SearchReport report = search_run(search, &(SearchRequest){&game, .signals = &signals});
        assert_playable(&game.position, &report.lines[0]);
    }
    game_destroy(&game);
}

Test(search, finds_a_win_and_counts_its_length) {
    Position position = test_battle(NULL, "a14 c14 e14 g14", "a1 a2 b1 n5 n9", BLACK);
    SearchReport report = run_from(position, (SearchLimits){.depth = 4});
    cr_assert_eq(score_moves_to_end(report.lines[0].score), 1);
    cr_assert_eq(move_to(report.lines[0].moves), test_point("b2"));
}

Test(search, has_no_move_in_a_lost_position) {
    Position position = test_battle(NULL, "a14 c14 e14", "a1 a2 b1 n5 n9", WHITE);
    cr_assert_eq(run_from(position, (SearchLimits){.depth = 4}).line_count, 0);
}

Test(search, searches_only_the_listed_moves_with_their_own_removals) {
    Position position = test_battle(NULL, "a14 c14 e14 g14 i14", "a1 a2 b1 n5 n9", BLACK);
    Move moves[] = {test_move("n9-b2/e14"), test_move("a1-a1"), test_move("n9-b2/e14")};
    SearchReport report = run_from(
        position,
        (SearchLimits){.depth = 2, .multipv = 3, .only_moves = moves, .only_move_count = 3});
    cr_assert_eq(report.line_count, 1);
    cr_assert(move_equal(report.lines[0].moves, &moves[0]));
}

Test(search, scores_the_repetition_that_the_rules_count_as_a_draw) {
    Rules rules = rules_default();
    rules.fly_at = 0;
    Position start = test_battle(&rules, "a1 a3 a5 a7", "n2 n4 n6 n8 n10 n12 l2 l4 l6 l8", BLACK);
    Game game;
    game_init(&game, &start);
    Move back = test_move("b1-a1");
    SearchLimits limits = {.depth = 1, .only_moves = &back, .only_move_count = 1};
    cr_assert(game_play_text(&game, "n2-n1 a1-b1 n1-n2", NULL));
    cr_assert_neq(run(&game, limits).lines[0].score, SCORE_DRAW);
    cr_assert(game_play_text(&game, "b1-a1 n2-n1 a1-b1 n1-n2", NULL));
    cr_assert_eq(run(&game, limits).lines[0].score, SCORE_DRAW);
    game_destroy(&game);
}

Test(search, a_node_limit_is_exact_and_repeatable) {
    Game game = test_random_game(NULL, 7);
    game_rewind(&game, 215);
    SearchReport report = run(&game, (SearchLimits){.nodes = 20000});
    SearchLine first = report.lines[0];
    cr_assert_eq(report.nodes, 20000);
    search_clear(search);
    report = run(&game, (SearchLimits){.nodes = 20000});
    cr_assert_eq(report.lines[0].score, first.score);
    cr_assert(move_equal(report.lines[0].moves, first.moves));
    game_destroy(&game);
}

// Below the depth of aspiration windows, any other new move comes with a line as long as its depth.
Test(search, a_move_that_is_proved_better_is_played_before_its_score_is_known) {
    cr_assert(search_set_hash(search, 1, NULL));
    Game game = test_random_game(NULL, 7);
    SearchLimits limits = {.depth = ASPIRATION_MIN_DEPTH - 1};
    int early_changes = 0;
    for (int ply = 120; ply > 0 && !early_changes; ply -= 10) {
        game_rewind(&game, ply);
        SearchLine before = {0};
        for (limits.nodes = 1; limits.nodes < 800; limits.nodes += 2) {
            search_clear(search);
            SearchLine line = run(&game, limits).lines[0];
            assert_playable(&game.position, &line);
            if (line.length < line.depth && line.depth == before.depth &&
                !move_equal(line.moves, before.moves)) {
                cr_assert_gt(line.score, before.score);
                early_changes++;
            }
            before = line;
        }
    }
    cr_assert_gt(early_changes, 0);
    game_destroy(&game);
}

Test(search, finishes_a_won_game_against_a_flyer) {
    // Black has two dalians, and a flyer can block only one at a time.
    Position start = test_battle(NULL, "a14 d13 g14 j13 m14 n10 k9 h11 c10 e9",
                                 "a1 a2 b1 b2 c2 d1 d2 e1 e2 a3 b3 c3 d3 e3 "
                                 "n1 n2 m1 m2 l2 k1 k2 j1 j2 n3 m3 l3 k3 j3",
                                 BLACK);
    Game game;
    game_init(&game, &start);
    while (game_outcome(&game).result == RESULT_NONE)
        cr_assert(game_play(&game, run(&game, (SearchLimits){.nodes = 5000}).lines[0].moves, NULL));
    cr_assert_eq(game_outcome(&game).result, RESULT_BLACK_WINS);
    game_destroy(&game);
}

Test(search, copes_with_more_chains_than_can_be_listed) {
    Rules rules = rules_default();
    Position position;
    position_init(&position, &rules);
    position_set_turn(&position, BLACK, PHASE_BATTLE);
    // White stands on every link of one lattice, and Black on the lattice's bottom row.
    for (int row = 0; row < 13; row++)
        for (int column = 0; column < 13; column++)
            if ((row + column) % 2 || (row == 0 && column < 8))
                position_set_point(&position, point_at(column, row),
                                   (row + column) % 2 ? WHITE : BLACK);
    SearchReport report = run_from(position, (SearchLimits){.depth = 1});
    assert_playable(&position, &report.lines[0]);
    cr_assert_gt(move_hop_count(report.lines[0].moves), 10);
}

Test(search, two_threads_play_legally) {
    cr_assert(search_set_threads(search, 2, NULL));
    Game game = test_random_game(NULL, 8);
    for (int ply = 260; ply > 180; ply -= 10) {
        game_rewind(&game, ply < game.ply_count ? ply : game.ply_count - 1);
        assert_playable(&game.position, &run(&game, (SearchLimits){.nodes = 10000}).lines[0]);
    }
    game_destroy(&game);
}

typedef struct {
    int depth;
    bool in_order;
} Heard;

static void hear_depth(const SearchReport *report, void *context) {
    Heard *heard = context;
    heard->in_order &= report->lines[0].depth >= heard->depth;
    heard->depth = report->lines[0].depth;
}

Test(search, threads_report_ever_deeper_and_end_on_the_depth_asked_for) {
    enum { DEPTH = 7 };
    cr_assert(search_set_threads(search, 4, NULL));
    Game game = test_random_game(NULL, 8);
    for (int ply = 200; ply > 0; ply -= 20) {
        game_rewind(&game, ply);
        Heard heard = {.in_order = true};
        SearchReport report =
            search_run(search, &(SearchRequest){&game, {.depth = DEPTH}, NULL, hear_depth, &heard});
        cr_assert(heard.in_order);
        cr_assert_eq(heard.depth, DEPTH);
        cr_assert_eq(report.lines[0].depth, DEPTH);
        assert_playable(&game.position, &report.lines[0]);
    }
    game_destroy(&game);
}

// Deep enough that the threads meet, and without the pruning that depends on who gets where first.
Test(search, threads_find_the_scores_that_one_does) {
    enum { LINES = 3 };
    search_set_features(search, SEARCH_NEGASCOUT | SEARCH_TABLE | SEARCH_HISTORY);
    Rules rules = test_rules(6);
    Game game = test_random_game(&rules, 4);
    for (int ply = 24; ply >= 16; ply -= 2) {
        game_rewind(&game, ply);
        int scores[2][LINES];
        for (int i = 0; i < 2; i++) {
            cr_assert(search_set_threads(search, i ? 4 : 1, NULL));
            search_clear(search);
            SearchReport report = run(&game, (SearchLimits){.depth = 6, .multipv = LINES});
            for (int line = 0; line < LINES; line++)
                scores[i][line] = report.lines[line].score;
        }
        cr_assert_arr_eq(scores[0], scores[1], sizeof scores[0], "at ply %d", ply);
    }
    game_destroy(&game);
}

Test(search, tries_the_first_move_first) {
    Game game = test_game(NULL, "g7 h8 g8");
    Move corner = test_move("a1"), taken = test_move("g8");
    SearchReport report = run(&game, (SearchLimits){.nodes = 1, .first_move = &corner});
    cr_assert(move_equal(report.lines[0].moves, &corner));
    assert_playable(&game.position,
                    run(&game, (SearchLimits){.nodes = 1, .first_move = &taken}).lines);
    game_destroy(&game);
}

Test(search, the_order_of_listed_moves_does_not_matter) {
    Game game = test_game(NULL, "g7 h8 g8");
    Move moves[] = {test_move("a1"), test_move("f6"), test_move("h7"), test_move("n3")};
    Move reversed[] = {moves[3], moves[2], moves[1], moves[0]};
    SearchLimits limits = {.depth = 6, .only_moves = moves, .only_move_count = 4};
    SearchReport report = run(&game, limits);
    SearchLine line = report.lines[0];
    search_clear(search);
    limits.only_moves = reversed;
    SearchReport again = run(&game, limits);
    cr_assert_eq(again.nodes, report.nodes);
    cr_assert(move_equal(again.lines[0].moves, line.moves));
    game_destroy(&game);
}
