// Rule set files. A set that is accepted must carry a game into its battle.
#include "fuzz.h"

#include "rules/movegen.h"
#include "rules/rules_file.h"

enum { BATTLE_PLIES = 20 };

static void play(const Rules *rules) {
    Position start;
    position_init(&start, rules);
    Game game;
    game_init(&game, &start);
    Random random = {1};
    while (game.ply_count < rules->size * rules->size + BATTLE_PLIES &&
           game_outcome(&game).result == RESULT_NONE) {
        Move move = move_random(&game.position, &random);
        REQUIRE(game_play(&game, &move, NULL));
    }
    fuzz_search(&game);
    game_destroy(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Rules last_played;
    Error error;
    Rules rules;
    if (rules_load(&rules, fuzz_file(data, size), &error) && !rules_equal(&rules, &last_played)) {
        play(&rules);
        last_played = rules;
    }
    return 0;
}
