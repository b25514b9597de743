// Levels of play.
#include "engine/level.h"
#include "support/check.h"
#include "support/games.h"

static Move choose(Engine *engine, const Game *game, int level, uint64_t seed) {
    return level_choose(engine, &(SearchRequest){.game = game}, level, &(Random){seed}).move;
}

Test(level, a_seed_fixes_the_beginners_move_and_others_vary_it) {
    Engine *engine = engine_create(NULL, NULL, NULL);
    Game game = test_game(NULL, "g7 h8 f6");
    Bitboard chosen = BITBOARD_EMPTY;
    for (uint64_t seed = 0; seed < 8; seed++) {
        Move moves[2];
        for (int i = 0; i < 2; i++) {
            engine_new_game(engine);
            moves[i] = choose(engine, &game, LEVEL_BEGINNER, seed);
        }
        cr_assert(move_equal(&moves[0], &moves[1]));
        chosen |= bitboard_of(move_to(&moves[0]));
    }
    cr_assert_gt(bitboard_count(chosen), 2);
    game_destroy(&game);
    engine_destroy(engine);
}

Test(level, the_club_level_beats_the_beginner) {
    enum { CLUB = 3, GAMES = 4 };
    Engine *engine = engine_create(NULL, NULL, NULL);
    Rules rules = test_rules(8);
    int wins = 0;
    Random seeds = {1};
    for (int round = 0; round < GAMES; round++) {
        Colour stronger = round % 2 ? WHITE : BLACK;
        Game game = test_game(&rules, "");
        while (game_outcome(&game).result == RESULT_NONE) {
            int level = game.position.side == stronger ? CLUB : LEVEL_BEGINNER;
            Move move = choose(engine, &game, level, random_next(&seeds));
            ASSERT_QUIETLY(game_play(&game, &move, NULL), "%s", move_text(&move).text);
        }
        wins += game_outcome(&game).result == result_won_by(stronger);
        game_destroy(&game);
    }
    cr_assert_geq(wins, GAMES - 1);
    engine_destroy(engine);
}
