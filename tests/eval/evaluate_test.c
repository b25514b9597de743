#include "eval/evaluate.h"
#include "rules/fen.h"
#include "rules/symmetry.h"
#include "support/check.h"
#include "support/games.h"

Test(evaluate, is_the_same_for_every_symmetry) {
    for (int size = 6; size <= 14; size += 4) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, 3);
        for (int ply = 0; ply < game.ply_count; ply++) {
            const Position *position = game_position_at(&game, ply);
            for (int symmetry = 1; symmetry < symmetry_count(position->phase); symmetry++) {
                Position image = symmetry_position((Symmetry)symmetry, position);
                ASSERT_QUIETLY(evaluate(&image) == evaluate(position), "symmetry %d of %s",
                               symmetry, fen_text(position).text);
            }
        }
        game_destroy(&game);
    }
}
