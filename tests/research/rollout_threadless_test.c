// A rollout on a system without threads.
#include "research/rollout.h"
#include "support/check.h"

enum { MOVES = 2, ROUNDS = 6 };

static void roll_out(Rollout *rollout, int threads) {
    Rules rules = rules_default();
    rules.size = 8;
    Game game = {0};
    position_init(&game.position, &rules);
    RolloutSettings settings = rollout_defaults();
    settings.play.nodes = 30;
    settings.games = ROUNDS;
    settings.threads = threads;
    for (int i = 0; i < 2; i++) {
        Move centre = move_placement(point_at(3 + i, 3 + i));
        cr_assert(game_play(&game, &centre, NULL));
    }
    cr_assert(rollout_init(rollout, &game, &settings, NULL));
    cr_assert(rollout_add_moves(rollout, "d5 a1", NULL));
    cr_assert(rollout_run(rollout, NULL, NULL, NULL));
    game_destroy(&game);
}

Test(rollout, plays_the_same_games_without_threads) {
    Rollout alone, threaded;
    roll_out(&alone, NO_THREADS);
    roll_out(&threaded, 3);
    cr_assert_eq(alone.ranking.games, MOVES * ROUNDS);
    for (int i = 0; i < MOVES; i++)
        cr_assert_arr_eq(alone.ranking.candidates[i].hashes, threaded.ranking.candidates[i].hashes,
                         ROUNDS * sizeof(uint64_t));
    rollout_destroy(&threaded);
    rollout_destroy(&alone);
}
