// Shape files, and a shape as it is typed. One that is accepted must read back from its own text,
// and be usable on the full board and the smallest.
#include "fuzz.h"

#include "patterns/shape_file.h"
#include "patterns/shape_matcher.h"

#include <stdlib.h>

// Lays the first form out on a board, where it must then be found.
static void check_on_board(const DrawnShape *shape, int size) {
    static ShapeMatcher matcher;
    const ShapeForm *form = shape->forms;
    shape_matcher_init(&matcher, shape, size, SYMMETRY_COUNT);
    if (!shape_form_fits(form, shape->at, size))
        return;
    Rules rules = {.size = size};
    Position position;
    position_init(&position, &rules);
    Point corner = shape->at == NO_POINT ? point_at(0, size - 1) : shape->at;
    for (int row = 0; row < form->height; row++)
        for (int column = 0; column < form->width; column++)
            if (strchr("XO", form->rows[row][column]))
                position_add_stone(&position, form->rows[row][column] == 'X' ? WHITE : BLACK,
                                   corner + point_at(column, -row));
    REQUIRE(shape_holders(&matcher, &position) & 1U << WHITE);
}

static void check_shape(const DrawnShape *shape) {
    Buffer text = {0};
    shape_add_text(&text, shape);
    DrawnShape again;
    REQUIRE(shape_parse(&again, text.data, NULL));
    for (int i = 0; i < MAX_SHAPE_FORMS; i++)
        REQUIRE(memcmp(again.forms[i].rows, shape->forms[i].rows, sizeof again.forms[i].rows) == 0);
    buffer_destroy(&text);
    check_on_board(shape, MAX_BOARD_SIZE);
    check_on_board(shape, MIN_BOARD_SIZE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    ShapeSet set = {0};
    REQUIRE(shapes_load(&set, fuzz_file(data, size), NULL, &error) == (set.count > 0));
    for (int i = 0; i < set.count; i++)
        check_shape(&set.items[i]);
    char *text = fuzz_text(data, size);
    DrawnShape typed;
    if (shape_from_text(&typed, &set, text, &error))
        check_shape(&typed);
    free(text);
    shapes_destroy(&set);
    return 0;
}
