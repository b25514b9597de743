// Trial battles, through the search's public interface.
#include "search/search.h"
#include "support/check.h"
#include "support/games.h"

#include <stdlib.h>

static Search *search;

static void set_up(void) {
    search = search_create((SearchSetup){0}, NULL);
    cr_assert(search_set_hash(search, 1, NULL));
}

static void tear_down(void) {
    search_destroy(search);
}

TestSuite(trials, .init = set_up, .fini = tear_down);

static SearchLine best_line(const Game *game, uint64_t nodes) {
    return search_run(search, &(SearchRequest){game, .limits.nodes = nodes}).lines[0];
}

// A random opening, and then quick play up to `ply`.
static Game quick_layout(uint64_t seed, int ply) {
    Game game = test_random_game(NULL, seed);
    game_rewind(&game, 6);
    while (game.ply_count < ply) {
        SearchLine line = best_line(&game, 40);
        cr_assert(game_play(&game, line.moves, NULL));
    }
    return game;
}

// By depth, since a helper that gets more than its turn could use up a limit of nodes.
static int score_with(const Game *game, unsigned features, int threads) {
    cr_assert(search_set_threads(search, threads, NULL));
    search_set_features(search, features);
    search_clear(search);
    int score = search_run(search, &(SearchRequest){game, .limits.depth = 7}).lines[0].score;
    search_set_features(search, SEARCH_EVERYTHING);
    cr_assert(search_set_threads(search, 1, NULL));
    return score;
}

Test(trials, foretell_the_battle_far_better_than_the_evaluation_alone) {
    int error_without = 0, error_with = 0, error_with_helper = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        Game game = quick_layout(seed, 196);
        int truth = best_line(&game, 600).score;
        game_rewind(&game, 171); // Black is to move, as in the battle
        error_without += abs(score_with(&game, SEARCH_EVERYTHING & ~SEARCH_TRIALS, 1) - truth);
        error_with += abs(score_with(&game, SEARCH_EVERYTHING, 1) - truth);
        error_with_helper += abs(score_with(&game, SEARCH_EVERYTHING, 2) - truth);
        game_destroy(&game);
    }
    cr_assert_lt(4 * error_with, 3 * error_without, "%d, %d", error_with, error_without);
    cr_assert_lt(4 * error_with_helper, 3 * error_without);
}

Test(trials, keep_to_a_node_limit_and_are_forgotten_by_a_clear) {
    Game game = quick_layout(1, 30);
    SearchLine lines[2];
    for (int i = 0; i < 2; i++) {
        search_clear(search);
        SearchReport report = search_run(search, &(SearchRequest){&game, .limits.nodes = 9000});
        cr_assert_eq(report.nodes, 9000);
        lines[i] = report.lines[0];
    }
    cr_assert_eq(lines[0].score, lines[1].score);
    cr_assert(move_equal(lines[0].moves, lines[1].moves));
    game_destroy(&game);
}

// A review grades a move by this difference, and a search of one move has time for few trials.
Test(trials, the_best_move_scores_the_same_when_it_is_searched_again_alone) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Game game = quick_layout(seed, 30);
        SearchLine best = best_line(&game, 30000);
        SearchLimits alone = {.depth = best.depth, .only_moves = best.moves, .only_move_count = 1};
        SearchReport report = search_run(search, &(SearchRequest){&game, .limits = alone});
        cr_assert_lt(abs(report.lines[0].score - best.score), SCORE_PER_STONE / 4);
        game_destroy(&game);
    }
}

Test(trials, score_every_placement_in_order_and_with_a_reply) {
    Game game = quick_layout(2, 30);
    cr_assert(search_set_threads(search, 4, NULL));
    SearchLimits limits = {.nodes = 3000, .multipv = MAX_MULTIPV};
    SearchReport report = search_run(search, &(SearchRequest){&game, .limits = limits});
    cr_assert_eq(report.line_count, 196 - 30);
    for (int i = 0; i < report.line_count; i++) {
        cr_assert(i == 0 || report.lines[i].score <= report.lines[i - 1].score);
        cr_assert(game_play(&game, &report.lines[i].moves[0], NULL));
        cr_assert(game_play(&game, &report.lines[i].moves[1], NULL));
        game_rewind(&game, 30);
    }
    game_destroy(&game);
}

Test(trials, lay_out_better_than_the_tree_with_the_same_nodes) {
    int with_trials = 0, without = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        for (int side = 0; side < 2; side++) {
            Game game = quick_layout(seed, 6);
            while (game.position.phase == PHASE_LAYOUT) {
                bool tries = game.ply_count % 2 == side;
                search_set_features(search, SEARCH_EVERYTHING & ~(tries ? 0U : SEARCH_TRIALS));
                SearchLine line = best_line(&game, game.ply_count < 60 ? 2000 : 1);
                cr_assert(game_play(&game, line.moves, NULL));
            }
            bool black_leads = best_line(&game, 2000).score > 0;
            *(black_leads == (side == BLACK) ? &with_trials : &without) += 1;
            game_destroy(&game);
        }
    }
    cr_assert_gt(2 * with_trials, 3 * without, "%d, %d", with_trials, without);
}

typedef struct {
    SearchSignals signals;
    int heard_depth, repeats;
} Watch;

static void stop_at_a_repeated_depth(const SearchReport *report, void *context) {
    Watch *watch = context;
    watch->repeats += report->lines[0].depth == watch->heard_depth;
    watch->heard_depth = report->lines[0].depth;
    if (watch->repeats)
        atomic_store(&watch->signals.stop, true);
}

// The time between depths grows without bound, so on any machine a report must come between two.
Test(trials, a_long_search_reports_between_its_depths) {
    Game game = quick_layout(3, 20);
    Watch watch = {0};
    SearchReport report = search_run(
        search, &(SearchRequest){&game, {0}, &watch.signals, stop_at_a_repeated_depth, &watch});
    cr_assert_eq(watch.repeats, 1);
    cr_assert_geq(report.lines[0].depth, watch.heard_depth);
    game_destroy(&game);
}

static void ignore(const SearchReport *report, void *context) {
    (void)report;
    (void)context;
}

Test(trials, a_listener_changes_no_line) {
    Game game = quick_layout(4, 8);
    Move orders[2][MAX_MULTIPV] = {0};
    for (int listens = 0; listens < 2; listens++) {
        search_clear(search);
        SearchRequest request = {
            &game, {.nodes = 5000, .multipv = MAX_MULTIPV}, .listener = listens ? ignore : NULL};
        SearchReport report = search_run(search, &request);
        for (int i = 0; i < report.line_count; i++)
            orders[listens][i] = report.lines[i].moves[0];
    }
    for (int i = 0; i < MAX_MULTIPV; i++)
        cr_assert(move_equal(&orders[0][i], &orders[1][i]), "line %d", i + 1);
    game_destroy(&game);
}

Test(trials, keep_to_a_favoured_placement_unless_another_is_clearly_better) {
    Game game = test_game(NULL, "g7 h8");
    // One of two mirror images wins by chance alone, and a corner is far behind the centre.
    const char *const FAVOURED[] = {"a1", "n14", "a1"}, *const RIVALS[] = {"n14", "a1", "g8"};
    for (int i = 0; i < 3; i++) {
        Move favoured = test_move(FAVOURED[i]), allowed[] = {favoured, test_move(RIVALS[i])};
        SearchLimits limits = {.nodes = 100000,
                               .only_moves = allowed,
                               .only_move_count = 2,
                               .favoured = &favoured,
                               .favoured_count = 1};
        search_clear(search);
        SearchReport report = search_run(search, &(SearchRequest){&game, .limits = limits});
        cr_assert_eq(move_equal(report.lines[0].moves, &favoured), i < 2, "%s", FAVOURED[i]);
    }
    game_destroy(&game);
}
