// The squares, gates and dalians of a position, one by one, for showing to a student.
#pragma once

#include "base/error.h"
#include "rules/position.h"

typedef enum { SHAPE_SQUARE, SHAPE_SINGLE_GATE, SHAPE_DOUBLE_GATE, SHAPE_DALIAN } ShapeKind;

typedef struct {
    ShapeKind kind;
    Colour side;
    Bitboard stones; // the side's stones that are part of it
    Bitboard gates;  // where a square closes: one point, two for a dalian, none for a square
    Bitboard needs;  // the points that the side must still take; none once the shape is made
} Shape;

// Starts zeroed.
typedef struct {
    Shape *items; // by side, then by kind
    int count;
    int capacity;
} ShapeList;

// Replaces the list with the shapes that are made, or that lack one stone which the next move can
// bring. In the layout the centre points count as open, since their stones come off.
bool shape_list_find(ShapeList *list, const Position *position, Error *error);
void shape_list_destroy(ShapeList *list);

// "square", "single-gate", "double-gate" or "dalian".
const char *shape_kind_name(ShapeKind kind);
