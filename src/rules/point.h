// Points, directions and colours.
#pragma once

#include "base/language.h"

#include <stdbool.h>

// 16 * row + column, both from 0, so a1 is 0 and b2 is 17. Columns are letters, rows are numbers.
typedef int Point;
enum { POINT_STRIDE = 16, POINT_LIMIT = 256, NO_POINT = 255 };

typedef enum { EAST, WEST, NORTH, SOUTH } Direction;
enum { DIRECTION_COUNT = 4 };

typedef enum { WHITE, BLACK, NO_COLOUR } Colour;

typedef struct {
    char text[4];
} PointText;

static inline Point point_at(int column, int row) {
    return row * POINT_STRIDE + column;
}

static inline int point_column(Point point) {
    return point & (POINT_STRIDE - 1);
}

static inline int point_row(Point point) {
    return point >> 4;
}

static inline bool point_on_board(Point point, int size) {
    return point >= 0 && point_column(point) < size && point_row(point) < size;
}

// The two centre points, g7 (`which` 0) and h8 (1) on the full board.
static inline Point point_centre(int size, int which) {
    return point_at(size / 2 - 1 + which, size / 2 - 1 + which);
}

// Whether two points on the board are neighbours, and whether they are one hop apart.
static inline bool point_is_step(Point from, Point to) {
    int distance = from > to ? from - to : to - from;
    return distance == 1 || distance == POINT_STRIDE;
}

static inline bool point_is_hop(Point from, Point to) {
    int distance = from > to ? from - to : to - from;
    return distance == 2 || distance == 2 * POINT_STRIDE;
}

// The point that a hop from `from` to `to` passes over.
static inline Point point_between(Point from, Point to) {
    return (from + to) >> 1;
}

static inline int direction_offset(Direction direction) {
    static const int OFFSETS[DIRECTION_COUNT] = {1, -1, POINT_STRIDE, -POINT_STRIDE};
    return OFFSETS[direction];
}

static inline Direction direction_opposite(Direction direction) {
    return direction ^ 1;
}

static inline Colour colour_other(Colour colour) {
    return colour ^ 1;
}

// "white" or "black".
static inline const char *colour_name(Colour colour) {
    return colour == WHITE ? N_("white") : N_("black");
}

// Such as "g7". Use it in place: printf("%s", point_text(point).text).
PointText point_text(Point point);

// Reads a point in either case, a1 to n14, and moves `*cursor` past it. If there is none, returns
// NO_POINT and leaves the cursor alone.
Point point_scan(const char **cursor);
