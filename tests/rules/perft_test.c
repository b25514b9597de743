// Move counts.
#include "rules/perft.h"

#include "base/numbers.h"
#include "rules/fen.h"
#include "rules/naive.h"
#include "support/check.h"
#include "support/games.h"

#include <inttypes.h>

static uint64_t count(const Position *position, int depth) {
    uint64_t total;
    cr_assert(perft_count(position, depth, NULL, &total));
    return total;
}

Test(perft, counts_from_the_start) {
    Game game = test_game(NULL, "");
    const uint64_t expected[] = {1, 2, 2, 388, 74884};
    for (int depth = 0; depth < COUNT_OF(expected); depth++)
        cr_assert_eq(count(&game.position, depth), expected[depth]);
    game_destroy(&game);
}

Test(perft, counts_as_the_naive_rules_do) {
    const struct {
        const char *name;
        int size;
        SingleJumpBan ban;
        const char *fen;
        int depth;
        uint64_t total;
    } cases[] = {
        {"Black moves twice", 6, BAN_AGAINST_FLYER,
         "wwbb1w/wwbbwb/bwwbwb/bbwbww/wb1wwb/bw1bwb b layout 0", 6, 17730},
        {"a dalian each", 8, BAN_AGAINST_FLYER,
         "5bb1/5b1b/5bbb/w4b1b/8/www5/w1w4b/ww1www1b w battle 0", 3, 339857},
        {"a chain back to its start", 6, BAN_NONE, "6/6/1b1b2/b1b1b1/wb1b2/w1w1ww w battle 0", 2,
         4221},
        {"the ban against a flyer", 6, BAN_AGAINST_FLYER,
         "bb1b2/b1bw2/1b1b2/wb1b2/6/w1w2b w battle 0", 2, 2434},
        {"the ban on both", 6, BAN_BOTH, "bb1b2/b1bw2/1b1b2/wb1b2/6/w1w2b w battle 0", 2, 2392},
        {"a flight closes four squares", 14, BAN_AGAINST_FLYER,
         "11bbb/11bbb/12bb/14/14/14/14/14/14/14/14/www11/w1w11/www10w w battle 0", 1, 2008},
        {"edges do not wrap round", 14, BAN_NONE,
         "bw10bw/w12b/w12w/bw10wb/b12b/w12w/b12w/w12b/bb10ww/b12w/w12b/b12b/w12b/wb10wb b battle 0",
         3, 13653},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Rules rules = test_rules(cases[i].size);
        rules.single_jump_ban = cases[i].ban;
        Position position = test_position(&rules, cases[i].fen);
        Naive naive = naive_from_fen(&rules, cases[i].fen);
        uint64_t naive_total = naive_perft(&naive, cases[i].depth);
        cr_assert_eq(naive_total, cases[i].total, "%s: %" PRIu64, cases[i].name, naive_total);
        cr_assert_eq(count(&position, cases[i].depth), naive_total, "%s", cases[i].name);
    }
}

Test(perft, counts_as_the_naive_rules_do_through_a_game) {
    Game game = test_random_game(NULL, 7);
    for (int ply = 194; ply < 215; ply += 4) {
        const Position *position = game_position_at(&game, ply);
        Naive naive = naive_from_fen(&position->rules, fen_text(position).text);
        int depth = ply < 196 ? 4 : 2;
        cr_assert_eq(count(position, depth), naive_perft(&naive, depth), "ply %d", ply);
    }
    game_destroy(&game);
}

Test(perft, ignores_draws_but_not_losses) {
    Rules rules = test_rules(6);
    Position drawn = test_position(&rules, "bbbb2/6/6/6/6/w1w1w1 w battle 500");
    cr_assert_eq(count(&drawn, 1), 0);
    position_set_point(&drawn, test_point("f1"), WHITE);
    cr_assert_eq(count(&drawn, 1), 112); // 4 flyers and 28 empty points
}

static void add_share(const Move *move, uint64_t share, void *sum) {
    cr_assert_eq(share, 37442, "%s", move_text(move).text); // 194 * 193
    *(uint64_t *)sum += share;
}

static bool stop_at_once(void *context) {
    (void)context;
    return true;
}

Test(perft, divides_and_stops) {
    Game game = test_game(NULL, "");
    uint64_t total, sum = 0;
    cr_assert(perft_count(&game.position, 4, &(PerftObserver){add_share, NULL, &sum}, &total));
    cr_assert_eq(sum, total);
    cr_assert_not(perft_count(&game.position, MAX_PERFT_DEPTH,
                              &(PerftObserver){.should_stop = stop_at_once}, &total));
    game_destroy(&game);
}
