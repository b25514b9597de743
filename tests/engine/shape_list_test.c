// Squares, gates and dalians, made and in the making.
#include "base/buffer.h"
#include "engine/shape_list.h"
#include "patterns/pattern.h"
#include "rules/symmetry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static void add_points(Buffer *out, const char *lead, const Bitboard *set) {
    Point points[POINT_LIMIT];
    for (int i = 0, count = points_in_text_order(set, points); i < count; i++)
        buffer_printf(out, "%s %s", i ? "" : lead, point_text(points[i]).text);
}

// White's shapes, as "dalian b2 c2 needs d1; ".
static const char *described(const Position *position) {
    ShapeList list = {0};
    cr_assert(shape_list_find(&list, position, NULL));
    Buffer text = {0};
    buffer_add_text(&text, "");
    for (int i = 0; i < list.count && list.items[i].side == WHITE; i++) {
        const Shape *shape = &list.items[i];
        add_points(&text, shape_kind_name(shape->kind),
                   shape->kind == SHAPE_SQUARE ? &shape->stones : &shape->gates);
        add_points(&text, " needs", &shape->needs);
        buffer_add_text(&text, "; ");
    }
    shape_list_destroy(&list);
    return test_keep(text.data);
}

static const char *in_battle(const char *white, const char *black) {
    Rules rules = rules_default();
    rules.fly_at = 0;
    Position position = test_battle(&rules, white, black, BLACK);
    return described(&position);
}

Test(shape_list, a_gate_needs_a_stone_from_outside_its_cell) {
    cr_assert_str_eq(in_battle("a1 b1 a2", ""), "");
    cr_assert_str_eq(in_battle("a1 b1 a2 c2", ""), "single-gate b2; ");
    cr_assert_str_eq(in_battle("a1 b1 a2 d2", ""), "single-gate b2 needs c2; ");
    cr_assert_str_eq(in_battle("a1 b1 a2 d4", "d3 c2"), "single-gate b2; ", "by a chain");
    cr_assert_str_eq(in_battle("a1 b1 a2 c2", "b2"), "");
    Position flyer = test_battle(NULL, "a1 b1 a2 n14", "h8", WHITE);
    ASSERT_CONTAINS(described(&flyer), "single-gate b2; ");
}

Test(shape_list, finds_double_gates_and_both_kinds_of_dalian) {
    const char *shapes = in_battle("a1 b1 c1 a2 c2 b3", "");
    ASSERT_CONTAINS(shapes, "double-gate b2; ");
    ASSERT_LACKS(shapes, "single-gate b2");
    shapes = in_battle("a1 b1 c1 d1 a2 b2 d2", "");
    ASSERT_CONTAINS(shapes, "square a1 a2 b1 b2; ");
    ASSERT_CONTAINS(shapes, "dalian b2 c2; ");
    ASSERT_CONTAINS(in_battle("a1 b1 a2 b2 d2 c3 d3", ""), "dalian b2 c2; ");
    ASSERT_CONTAINS(in_battle("a1 b1 a2 b2 d2 c3 e3", ""), "dalian b2 c2 needs d3; ");
    ASSERT_LACKS(in_battle("a1 b1 a2 b2 d2 c3 e3", "d3"), "dalian");
}

Test(shape_list, the_centre_points_are_open_in_the_layout) {
    Game game = test_game(NULL, "g7 h8 f6 a1 f7 a3 g6 a5");
    const char *shapes = described(&game.position);
    ASSERT_LACKS(shapes, "square");
    ASSERT_CONTAINS(shapes, "single-gate g7 needs ");
    cr_assert(game_play_text(&game, "g8 a7 e6", NULL));
    shapes = described(&game.position);
    ASSERT_CONTAINS(shapes, "single-gate g7; ");
    ASSERT_CONTAINS(shapes, "square e6 f6 f7 needs e7; ");
    game_destroy(&game);
}

Test(shape_list, a_turned_board_has_as_many_shapes) {
    Game game = test_random_game(NULL, 3);
    ShapeList list = {0}, turned = {0};
    int seen = 0;
    for (int ply = 20; ply < game.ply_count; ply += 17) {
        const Position *position = game_position_at(&game, ply);
        Position image =
            symmetry_position((Symmetry)(ply % symmetry_count(position->phase)), position);
        cr_assert(shape_list_find(&list, position, NULL) && shape_list_find(&turned, &image, NULL));
        cr_assert_eq(list.count, turned.count, "ply %d", ply);
        seen += list.count;
    }
    cr_assert_gt(seen, 50);
    shape_list_destroy(&list);
    shape_list_destroy(&turned);
    game_destroy(&game);
}
