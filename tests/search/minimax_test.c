// With pruning off, every form of the search must give the score of plain minimax over whole moves.
#include "base/numbers.h"
#include "eval/evaluate.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "search/search.h"
#include "support/check.h"
#include "support/games.h"

typedef struct {
    const Position *position;
    int depth, ply, best;
} Node;

static const Network *network;

static int minimax(const Position *position, int depth, int ply);

static void try_removals(Node *node, const Move *move, Bitboard victims, int owed) {
    if (owed) {
        FOR_EACH_POINT (victim, victims) {
            Move longer = *move;
            move_add_removal(&longer, victim);
            victims ^= bitboard_of(victim);
            try_removals(node, &longer, victims, owed - 1);
        }
        return;
    }
    Position next = *node->position;
    ASSERT_QUIETLY(position_play(&next, move, NULL), "%s", move_text(move).text);
    int score = minimax(&next, node->depth - 1, node->ply + 1);
    node->best = int_max(node->best, next.side == node->position->side ? score : -score);
}

static bool try_motion(const Move *motion, const Position *after, void *context) {
    try_removals(context, motion, position_enemy(after), after->turn.owed);
    return true;
}

static int minimax(const Position *position, int depth, int ply) {
    if (!position_has_move(position))
        return -SCORE_WIN + ply;
    if (depth == 0)
        return evaluate(network, position);
    Node node = {position, depth, ply, -SCORE_INFINITE};
    motions_visit(position, try_motion, &node);
    return node.best;
}

static void compare(Search *search, const Position *position, int depth) {
    static const unsigned FORMS[] = {0, SEARCH_NEGASCOUT, SEARCH_NEGASCOUT | SEARCH_TABLE,
                                     SEARCH_NEGASCOUT | SEARCH_TABLE | SEARCH_HISTORY};
    int expected = minimax(position, depth, 0);
    Game game;
    game_init(&game, position);
    for (int i = 0; i < COUNT_OF(FORMS); i++) {
        search_clear(search);
        search_set_features(search, FORMS[i]);
        SearchReport report = search_run(search, &(SearchRequest){&game, .limits.depth = depth});
        cr_assert_eq(report.lines[0].score, expected, "form %u, depth %d: %d, not %d, in %s",
                     FORMS[i], depth, report.lines[0].score, expected, fen_text(position).text);

        Position next = *position;
        cr_assert(position_play(&next, &report.lines[0].moves[0], NULL));
        int reply = minimax(&next, depth - 1, 1);
        cr_assert_eq(next.side == position->side ? reply : -reply, expected);
    }
}

static void compare_along_games(int size, int games, int stride, int depth, int threads) {
    Search *search = search_create((SearchSetup){0}, NULL);
    cr_assert(search_set_threads(search, threads, NULL));
    network = network_load(NULL, NULL);
    cr_assert(search_set_hash(search, 1, NULL));
    Rules rules = test_rules(size);
    rules.repetition_draw = rules.quiet_draw = 0;
    for (int seed = 0; seed < games; seed++) {
        rules.single_jump_ban = (SingleJumpBan)(seed % 3);
        Rules finite = rules;
        finite.quiet_draw = 100;
        Game game = test_random_game(&finite, (uint64_t)seed);
        for (int ply = size * size - 2 - seed % 3; ply < game.ply_count; ply += stride) {
            Position position = *game_position_at(&game, ply);
            position.rules = rules;
            compare(search, &position, depth);
        }
        game_destroy(&game);
    }
    search_destroy(search);
    network_release(network);
}

Test(minimax, three_deep_on_a_small_board) {
    compare_along_games(6, 3, 7, 3, 1);
}

Test(minimax, three_deep_on_three_threads) {
    compare_along_games(6, 2, 9, 3, 3);
}

Test(minimax, two_deep_on_a_middling_board) {
    compare_along_games(8, 3, 9, 2, 1);
}

Test(minimax, one_deep_on_the_full_board) {
    compare_along_games(14, 2, 15, 1, 1);
}
