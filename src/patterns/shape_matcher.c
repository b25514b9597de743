#include "patterns/shape_matcher.h"

#include "base/numbers.h"
#include "rules/shapes.h"

#include <string.h>

// What a test asks for, with the stones first since they rule out most places.
static const char CONTENTS[] = {SHAPE_HOLDER, SHAPE_OTHER, SHAPE_EMPTY};
enum { CONTENT_COUNT = COUNT_OF(CONTENTS), BOARD_ROWS = 16, TESTS_BETWEEN_CHECKS = 8 };

// Adds a test for each point of the form that is no wildcard. `drawn` is its top left point before
// the symmetry, and `low` its lower left one after.
static void add_tests(ShapeImage *image, const ShapeForm *form, Point drawn, Point low, int size) {
    for (int content = 0; content < CONTENT_COUNT; content++) {
        Bitboard offsets = BITBOARD_EMPTY; // sorts them, so that equal images get equal tests
        for (int row = 0; row < form->height; row++)
            for (int column = 0; column < form->width; column++)
                if (form->rows[row][column] == CONTENTS[content])
                    offsets |= bitboard_of(
                        symmetry_point(image->symmetry, size, drawn + point_at(column, -row)) -
                        low);
        FOR_EACH_POINT (offset, offsets) {
            image->tests[image->test_count].content = (uint8_t)content;
            image->tests[image->test_count].column = (uint8_t)point_column(offset);
            image->tests[image->test_count++].row = (uint8_t)point_row(offset);
        }
    }
}

static void add_image(ShapeMatcher *matcher, const DrawnShape *shape, int index, Symmetry symmetry,
                      int size) {
    const ShapeForm *form = &shape->forms[index];
    Point drawn = matcher->is_fixed ? shape->at : point_at(0, size - 1);
    Point a = symmetry_point(symmetry, size, drawn);
    Point b = symmetry_point(symmetry, size, drawn + point_at(form->width - 1, 1 - form->height));
    Point low =
        point_at(int_min(point_column(a), point_column(b)), int_min(point_row(a), point_row(b)));
    Point span = a + b - 2 * low;
    ShapeImage *image = &matcher->images[matcher->image_count++];
    *image = (ShapeImage){bitboard_of(low), a - low, b - low, symmetry, .form = index};
    for (int row = 0; !matcher->is_fixed && row + point_row(span) < size; row++)
        for (int column = 0; column + point_column(span) < size; column++)
            image->corners |= bitboard_of(point_at(column, row));
    add_tests(image, form, drawn, low, size);
    for (const ShapeImage *other = matcher->images; other < image; other++)
        image->repeats |= bitboard_equal(other->corners, image->corners) &&
                          other->test_count == image->test_count &&
                          memcmp(other->tests, image->tests, sizeof image->tests) == 0;
}

void shape_matcher_init(ShapeMatcher *matcher, const DrawnShape *shape, int size, int symmetries) {
    matcher->is_fixed = shape->at != NO_POINT;
    matcher->is_single_gate = shape->is_single_gate;
    matcher->image_count = 0;
    for (int symmetry = 0; symmetry < symmetries; symmetry++)
        for (int form = 0; form < shape->form_count; form++)
            if (shape_form_fits(&shape->forms[form], shape->at, size))
                add_image(matcher, shape, form, (Symmetry)symmetry, size);
}

// The points with each content, for each side as the holder. Blank rows follow the board's, so
// that a load from a later row is a shift down.
typedef struct {
    uint16_t rows[CONTENT_COUNT][2][2 * BOARD_ROWS];
} ShapeBoard;

ALWAYS_INLINE void board_set(ShapeBoard *board, Colour side, Bitboard own, Bitboard enemy,
                             Bitboard empty) {
    const Bitboard sets[CONTENT_COUNT] = {own, enemy, empty}, blank = BITBOARD_EMPTY;
    for (int content = 0; content < CONTENT_COUNT; content++) {
        memcpy(board->rows[content][side], &sets[content], sizeof blank);
        memcpy(board->rows[content][side] + BOARD_ROWS, &blank, sizeof blank);
    }
}

static void board_init(ShapeBoard *board, const ShapeMatcher *matcher, const Position *position) {
    for (Colour side = WHITE; side <= BLACK; side++) {
        Bitboard own = position->stones[side], enemy = position->stones[colour_other(side)];
        Bitboard empty = position_empty(position);
        if (matcher->is_single_gate) {
            Corners corners = shapes_corners(own);
            empty &= ~shapes_threats(&corners, own, enemy, empty).double_gates;
        }
        board_set(board, side, own, enemy, empty);
    }
}

// The corners at which the image passes this test.
ALWAYS_INLINE Bitboard passing(const ShapeBoard *board, const ShapeImage *image, int test,
                               Colour side) {
    BitboardRows rows;
    memcpy(&rows, board->rows[image->tests[test].content][side] + image->tests[test].row,
           sizeof rows);
    return (Bitboard)(rows >> image->tests[test].column);
}

// The corners at which each side holds the image.
ALWAYS_INLINE void match_image(const ShapeBoard *board, const ShapeImage *image,
                               Bitboard found[2]) {
    Bitboard white = image->corners, black = white;
    for (int test = 0; test < image->test_count;) {
        for (int end = int_min(test + TESTS_BETWEEN_CHECKS, image->test_count); test < end;
             test++) {
            white &= passing(board, image, test, WHITE);
            black &= passing(board, image, test, BLACK);
        }
        if (!bitboard_any(white | black))
            break;
    }
    found[WHITE] = white;
    found[BLACK] = black;
}

static bool applies(const ShapeMatcher *matcher, const ShapeImage *image, Phase phase) {
    return !matcher->is_fixed || (int)image->symmetry < symmetry_count(phase);
}

static unsigned holders_on(const ShapeBoard *board, const ShapeMatcher *matcher, Phase phase) {
    Bitboard white = BITBOARD_EMPTY, black = BITBOARD_EMPTY, found[2];
    for (int i = 0; i < matcher->image_count; i++) {
        const ShapeImage *image = &matcher->images[i];
        if (image->repeats || !applies(matcher, image, phase))
            continue;
        match_image(board, image, found);
        white |= found[WHITE];
        black |= found[BLACK];
    }
    return (unsigned)bitboard_any(white) << WHITE | (unsigned)bitboard_any(black) << BLACK;
}

unsigned shape_holders(const ShapeMatcher *matcher, const Position *position) {
    ShapeBoard board;
    board_init(&board, matcher, position);
    return holders_on(&board, matcher, position->phase);
}

bool shape_is_possible(const ShapeMatcher *matcher, const Bitboard seen[3]) {
    ShapeBoard board;
    for (Colour side = WHITE; side <= BLACK; side++)
        board_set(&board, side, seen[side], seen[colour_other(side)], seen[NO_COLOUR]);
    return holders_on(&board, matcher, PHASE_BATTLE);
}

void shape_visit_places(const ShapeMatcher *matcher, const Position *position, Colour side,
                        ShapePlaceVisitor *visit, void *context) {
    ShapeBoard board;
    board_init(&board, matcher, position);
    for (int i = 0; i < matcher->image_count; i++) {
        const ShapeImage *image = &matcher->images[i];
        if (!applies(matcher, image, position->phase))
            continue;
        Bitboard found[2];
        match_image(&board, image, found);
        FOR_EACH_POINT (corner, found[side])
            visit(&(ShapePlace){corner + image->top_left, corner + image->bottom_right,
                                image->symmetry, image->form},
                  context);
    }
}

ShapeOffset shape_place_offset(const ShapePlace *place, Point point) {
    Symmetry back = symmetry_inverse(place->symmetry);
    Point from = symmetry_point(back, MAX_BOARD_SIZE, place->top_left);
    Point to = symmetry_point(back, MAX_BOARD_SIZE, point);
    return (ShapeOffset){point_column(to) - point_column(from), point_row(from) - point_row(to)};
}
