// Turning and mirroring the board.
#include "rules/symmetry.h"

#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/text_set.h"
#include "support/check.h"
#include "support/games.h"

Test(symmetry, maps_a_point_to_its_eight_images_and_back) {
    const char *images[SYMMETRY_COUNT] = {"b1", "m14", "a2", "n13", "m1", "b14", "n2", "a13"};
    for (Symmetry symmetry = 0; (int)symmetry < SYMMETRY_COUNT; symmetry++) {
        Point image = symmetry_point(symmetry, 14, test_point("b1"));
        cr_assert_str_eq(point_text(image).text, images[symmetry]);
        cr_assert_eq(symmetry_point(symmetry_inverse(symmetry), 14, image), test_point("b1"));
    }
}

Test(symmetry, only_those_of_the_layout_keep_the_centre_points) {
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2)
        for (Symmetry symmetry = 0; (int)symmetry < SYMMETRY_COUNT; symmetry++) {
            Point image = symmetry_point(symmetry, size, point_centre(size, 0));
            bool kept = image == point_centre(size, 0) || image == point_centre(size, 1);
            cr_assert_eq(kept, (int)symmetry < symmetry_count(PHASE_LAYOUT));
        }
}

typedef struct {
    Symmetry symmetry;
    TextSet set;
} Images;

static bool list_image(const Move *motion, const Position *after, void *context) {
    Images *images = context;
    Move image = symmetry_move(images->symmetry, after->rules.size, motion);
    text_set_add(&images->set, move_text(&image).text, after->turn.owed);
    return true;
}

static void assert_symmetric(Symmetry symmetry, const Game *game, int ply) {
    const Position *position = game_position_at(game, ply);
    Position turned = symmetry_position(symmetry, position);
    Images mapped = {.symmetry = symmetry}, generated = {.symmetry = SYMMETRY_IDENTITY};
    motions_visit(position, list_image, &mapped);
    motions_visit(&turned, list_image, &generated);
    text_sets_assert_equal(&generated.set, &mapped.set, fen_text(&turned).text);

    Move move = symmetry_move(symmetry, position->rules.size, &game->plies[ply].move);
    Move sorted = test_move(move_text(&move).text);
    Position expected = symmetry_position(symmetry, game_position_at(game, ply + 1));
    ASSERT_QUIETLY(move_equal(&move, &sorted) && position_play(&turned, &move, NULL) &&
                       position_same(&turned, &expected) && turned.quiet == expected.quiet &&
                       zobrist_equal(turned.hash, expected.hash),
                   "%s under symmetry %d", move_text(&move).text, symmetry);
}

Test(symmetry, the_moves_of_an_image_are_the_images_of_the_moves) {
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 4) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, 3);
        for (int ply = 0; ply < game.ply_count; ply++) {
            int others = symmetry_count(game_position_at(&game, ply)->phase) - 1;
            assert_symmetric((Symmetry)(1 + ply % others), &game, ply);
        }
        game_destroy(&game);
    }
}
