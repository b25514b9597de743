// The map from positions to numbers.
#include "rules/position_map.h"

#include "support/check.h"
#include "support/games.h"

Test(position_map, keeps_every_position_as_it_grows) {
    enum { PLIES = 196 }; // a whole layout, in which no position repeats
    Game game = test_random_game(NULL, 1);
    PositionMap map = {0};
    for (int ply = 0; ply < PLIES; ply++) {
        cr_assert_eq(position_map_get(&map, game_position_at(&game, ply)), NOT_IN_MAP);
        cr_assert(position_map_set(&map, game_position_at(&game, ply), ply, NULL));
    }
    for (int ply = 0; ply < PLIES; ply++)
        cr_assert_eq(position_map_get(&map, game_position_at(&game, ply)), ply);
    position_map_destroy(&map);
    cr_assert_eq(position_map_get(&map, game_position_at(&game, 0)), NOT_IN_MAP);
    game_destroy(&game);
}

Test(position_map, a_transposition_is_the_same_position_and_the_other_side_is_not) {
    Game one = test_game(NULL, "g7 h8 a1 b2 c3"), other = test_game(NULL, "g7 h8 c3 b2 a1");
    PositionMap map = {0};
    cr_assert(position_map_set(&map, &one.position, 1, NULL) &&
              position_map_set(&map, &other.position, 2, NULL));
    cr_assert_eq(map.count, 1);
    cr_assert_eq(position_map_get(&map, &one.position), 2);
    position_set_turn(&one.position, WHITE, PHASE_LAYOUT);
    cr_assert_eq(position_map_get(&map, &one.position), NOT_IN_MAP);
    position_map_destroy(&map);
    game_destroy(&one);
    game_destroy(&other);
}
