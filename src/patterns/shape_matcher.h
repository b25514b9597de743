// Finds a shape on a board, bit-parallel: each of its points costs one shift and one AND, which
// test that point for every place at once.
#pragma once

#include "patterns/shape.h"
#include "rules/symmetry.h"

// One form of a shape in one symmetry. Offsets are from the lower left of the points it covers.
typedef struct {
    Bitboard corners;             // where that lower left point may lie
    Point top_left, bottom_right; // the offsets of the points that were drawn there
    Symmetry symmetry;
    int form;
    bool repeats; // it is the same as an earlier image
    int test_count;
    struct {
        uint8_t content, column, row;
    } tests[MAX_BOARD_SIZE * MAX_BOARD_SIZE];
} ShapeImage;

typedef struct {
    bool is_fixed, is_single_gate;
    int image_count; // 0 if the shape does not fit the board
    ShapeImage images[MAX_SHAPE_FORMS * SYMMETRY_COUNT];
} ShapeMatcher;

// For a board of this size, and the first `symmetries` of the eight. A shape that is fixed to a
// point keeps only those of the position's phase.
void shape_matcher_init(ShapeMatcher *matcher, const DrawnShape *shape, int size, int symmetries);

// The set of sides that hold the shape, with the bit 1 << colour for each.
unsigned shape_holders(const ShapeMatcher *matcher, const Position *position);

// Whether it could be held on a board whose white, black and empty points are among these. They are
// by Colour, and may overlap.
bool shape_is_possible(const ShapeMatcher *matcher, const Bitboard seen[3]);

// Where a shape lies on a board.
typedef struct {
    Point top_left, bottom_right; // where the points that were drawn there have come to lie
    Symmetry symmetry;
    int form;
} ShapePlace;

// Visits every way in which the side holds the shape, so a symmetric shape several times.
typedef void ShapePlaceVisitor(const ShapePlace *place, void *context);
void shape_visit_places(const ShapeMatcher *matcher, const Position *position, Colour side,
                        ShapePlaceVisitor *visit, void *context);

// How far a point of the board is from the shape's top left point, as the shape was drawn.
typedef struct {
    int right, down;
} ShapeOffset;
ShapeOffset shape_place_offset(const ShapePlace *place, Point point);
