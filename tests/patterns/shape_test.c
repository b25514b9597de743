// Shapes: their text, their file, and the matcher against a naive one.
#include "base/numbers.h"
#include "base/random.h"
#include "patterns/shape_file.h"
#include "patterns/shape_matcher.h"
#include "rules/shapes.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

static const ShapeSet NO_NAMES;

static const char *text_of(const DrawnShape *shape) {
    Buffer text = {0};
    shape_add_text(&text, shape);
    return test_keep(text.data);
}

// The shape as it was read, or the error.
static const char *read_shape(const char *text) {
    DrawnShape shape;
    Error error;
    return shape_from_text(&shape, &NO_NAMES, text, &error) ? text_of(&shape)
                                                            : test_format("%s", error.message);
}

Test(shape, is_read_as_people_type_it) {
    const char *spellings[] = {"XX?/XO.", "xx?/xo.", " X X ? / X O . ", "ＸＸ？／ＸＯ。",
                               "\nXX?\r\nXO.\r\n"};
    for (int i = 0; i < COUNT_OF(spellings); i++)
        cr_assert_str_eq(read_shape(spellings[i]), "XX?/XO.");
    cr_assert_str_eq(read_shape("XO | X/."), "XO|X/.");
    cr_assert_str_eq(read_shape("Double gate"), read_shape("双棋门"));
}

Test(shape, a_bad_one_is_refused_with_the_cause) {
    const char *cases[][2] = {{"", "needs a point"},
                              {"?/?", "needs a point"},
                              {"XX/X", "row 2 has a width of 1, but row 1 of 2"},
                              {"XX//XX", "row 2 is empty"},
                              {"XX/", "row 2 is empty"},
                              {"XX/X0", "row 2 has '0'"},
                              {"X白", "row 1 has '白'"},
                              {"XX XO", "put / between rows"},
                              {"XXXXXXXXXXXXXXX", "more than 14 points"},
                              {"X/X/X/X/X/X/X/X/X/X/X/X/X/X/X", "at most 14 rows"},
                              {"X|X|X|X|X", "at most 4 forms"},
                              {"X|", "form 2: "},
                              {"dalain", "one of the names: square, single-gate"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        ASSERT_CONTAINS(read_shape(cases[i][0]), cases[i][1]);
}

Test(shape, format_1_of_the_file_is_read) {
    ShapeSet set = {0};
    Error error;
    cr_assert(shapes_load(&set, JIUQI_FIXTURES "/shapes/format-1.yaml", NULL, &error), "%s",
              error.message);
    cr_assert_eq(set.count, 3);
    cr_assert_str_eq(text_of(&set.items[0]), "XX/X.");
    cr_assert_str_eq(text_of(&set.items[1]), "XXX/OOO");
    cr_assert_eq(set.items[1].at, test_point("f8"));
    DrawnShape shape;
    cr_assert(shape_from_text(&shape, &set, "三角", NULL));
    cr_assert_str_eq(text_of(&shape), "?X?/XOX");
    shapes_destroy(&set);
}

Test(shape, a_bad_file_names_its_line_and_adds_nothing) {
    const char *cases[][2] = {{"{name: b, rows: XX/X}", ":3: row 2 has"},
                              {"{name: A, rows: XO}", ":3: two shapes are named"},
                              {"{name: ox, rows: XO}", ":3: the name 'ox' would be taken"},
                              {"{name: b}", ":3: a shape needs both"},
                              {"{name: b, rows: XO, at: n3}", ":3: with its top left point on n3"},
                              {"{name: b, rows: XO, at: z3}", ":3: expected a point"},
                              {"{name: b, rows: XO, size: 3}", "size"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *text = test_format("shapes:\n- {name: a, rows: XX}\n- %s\n", cases[i][0]);
        ShapeSet set = {0};
        Error error;
        cr_assert_not(shapes_load(&set, temp_write("shapes.yaml", text), NULL, &error));
        ASSERT_CONTAINS(error.message, cases[i][1]);
        cr_assert_eq(set.count, 0);
        shapes_destroy(&set);
    }
}

// The naive matcher turns the board where the real one turns the shape, and goes point by point.
static int naive_count(const DrawnShape *shape, const Position *position, Colour side) {
    const ShapeForm *form = shape->forms;
    int size = position->rules.size, count = 0;
    int symmetries = shape->at == NO_POINT ? SYMMETRY_COUNT : symmetry_count(position->phase);
    for (int symmetry = 0; symmetry < symmetries; symmetry++) {
        Position turned = symmetry_position((Symmetry)symmetry, position);
        for (int top = form->height - 1; top < size; top++) {
            for (int left = 0; left + form->width <= size; left++) {
                bool holds = shape->at == NO_POINT || shape->at == point_at(left, top);
                for (int i = 0; holds && i < form->width * form->height; i++) {
                    int column = i % form->width, row = i / form->width;
                    Colour stone = position_colour_at(&turned, point_at(left + column, top - row));
                    char wanted = form->rows[row][column];
                    holds = wanted == '?' || wanted == (stone == NO_COLOUR ? '.'
                                                        : stone == side    ? 'X'
                                                                           : 'O');
                }
                count += holds;
            }
        }
    }
    return count;
}

static Position random_position(Random *random, int size) {
    Rules rules = test_rules(size);
    Position position;
    position_init(&position, &rules);
    position_set_turn(&position, WHITE, (Phase)random_below(random, 2));
    FOR_EACH_POINT (point, bitboard_board(size))
        position_set_point(&position, point, (Colour)random_below(random, 3));
    return position;
}

// Cut from a mirror image of the board, so that large ones match too, and half the time spoiled.
static DrawnShape random_shape(Random *random, const Position *position) {
    int size = position->rules.size, most = random_below(random, 3) ? 4 : size;
    Position turned = symmetry_position((Symmetry)random_below(random, SYMMETRY_COUNT), position);
    DrawnShape shape = {.form_count = 1};
    ShapeForm *form = shape.forms;
    form->width = 1 + random_below(random, most);
    form->height = 1 + random_below(random, most);
    Point corner = point_at(random_below(random, size - form->width + 1),
                            size - 1 - random_below(random, size - form->height + 1));
    const char *symbols = random_below(random, 2) ? "XO." : "OX.";
    for (int row = 0; row < form->height; row++)
        for (int column = 0; column < form->width; column++)
            form->rows[row][column] =
                random_below(random, 4)
                    ? symbols[position_colour_at(&turned, corner + point_at(column, -row))]
                    : '?';
    if (random_below(random, 2))
        form->rows[random_below(random, form->height)][random_below(random, form->width)] = 'X';
    shape.at = random_below(random, 3) ? NO_POINT : corner;
    return shape;
}

typedef struct {
    const ShapeForm *form;
    const Position *position;
    Colour side;
    int count;
} PlaceCheck;

// Each point of the board must map to a point of the shape that allows it.
static void check_place(const ShapePlace *place, void *context) {
    PlaceCheck *check = context;
    const ShapeForm *form = check->form;
    int covered = 0;
    FOR_EACH_POINT (point, bitboard_board(check->position->rules.size)) {
        ShapeOffset at = shape_place_offset(place, point);
        if (at.right < 0 || at.right >= form->width || at.down < 0 || at.down >= form->height)
            continue;
        Colour stone = position_colour_at(check->position, point);
        const char *allowed = stone == NO_COLOUR ? "?." : stone == check->side ? "?X" : "?O";
        covered += strchr(allowed, form->rows[at.down][at.right]) != NULL;
    }
    ASSERT_QUIETLY(covered == form->width * form->height);
    check->count++;
}

Test(shape, the_matcher_agrees_with_a_naive_one) {
    static ShapeMatcher matcher;
    Random random = random_stream(30, 0);
    int held = 0, trials = 3000;
    for (int trial = 0; trial < trials; trial++) {
        Position position = random_position(&random, MIN_BOARD_SIZE + 2 * random_below(&random, 5));
        DrawnShape shape = random_shape(&random, &position);
        shape_matcher_init(&matcher, &shape, position.rules.size, SYMMETRY_COUNT);
        unsigned holders = shape_holders(&matcher, &position);
        for (Colour side = WHITE; side <= BLACK; side++) {
            PlaceCheck check = {shape.forms, &position, side, 0};
            shape_visit_places(&matcher, &position, side, check_place, &check);
            int expected = naive_count(&shape, &position, side);
            ASSERT_QUIETLY(check.count == expected && (holders >> side & 1) == (expected > 0),
                           "trial %d: %s", trial, text_of(&shape));
            held += expected > 0;
        }
    }
    cr_assert(held > trials / 2 && held < 3 * trials / 2, "%d", held);
}

Test(shape, the_named_ones_are_those_that_the_engine_sees) {
    static ShapeMatcher matchers[4];
    const char *names[] = {"square", "single-gate", "double-gate", "dalian"};
    int held[4] = {0};
    for (int i = 0; i < 4; i++) {
        DrawnShape shape;
        cr_assert(shape_from_text(&shape, &NO_NAMES, names[i], NULL));
        shape_matcher_init(&matchers[i], &shape, 8, SYMMETRY_COUNT);
    }
    Random random = random_stream(31, 0);
    for (int trial = 0; trial < 5000; trial++) {
        Position position = random_position(&random, 8);
        Bitboard own = position.stones[BLACK];
        Corners corners = shapes_corners(own);
        Threats seen =
            shapes_threats(&corners, own, position.stones[WHITE], position_empty(&position));
        Bitboard sets[] = {shapes_squares(own),
                           (seen.step_gates | seen.jump_gates) & ~seen.double_gates,
                           seen.double_gates, seen.dalians};
        for (int i = 0; i < 4; i++) {
            bool holds = shape_holders(&matchers[i], &position) >> BLACK;
            ASSERT_QUIETLY(holds == bitboard_any(sets[i]), "trial %d: %s", trial, names[i]);
            held[i] += holds;
        }
    }
    for (int i = 0; i < 4; i++)
        cr_assert_gt(held[i], 20, "%s", names[i]);
}
