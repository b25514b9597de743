// Whole rows and columns (枪, 煞), which earn removals under the `line_capture` rule.
#pragma once

#include "rules/position.h"

typedef enum { LINE_ROW, LINE_COLUMN } Axis;

ALWAYS_INLINE Bitboard line_through(Point point, Axis axis, int size) {
    const BitboardRows numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Bitboard line = axis == LINE_ROW
                        ? (Bitboard)(numbers == (uint16_t)point_row(point))
                        : (Bitboard)((BitboardRows){0} + (uint16_t)(1 << point_column(point)));
    return line & bitboard_board(size);
}

// How many stones of a set stand in each line, by axis and then by the row or column.
typedef struct {
    BitboardRows stones[2];
} LineCounts;

ALWAYS_INLINE LineCounts lines_count(Bitboard set) {
    const BitboardRows columns = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192};
    BitboardRows rows = (BitboardRows)set;
    LineCounts counts = {0};
#pragma GCC unroll 14
    for (int i = 0; i < MAX_BOARD_SIZE; i++) {
        counts.stones[LINE_ROW] += rows >> i & 1;
        counts.stones[LINE_COLUMN] -= (BitboardRows)((columns & rows[i]) != 0); // true is -1
    }
    return counts;
}

// All points of the lines in which `set` has at least so many stones.
ALWAYS_INLINE Bitboard lines_holding(Bitboard set, int stones, int size) {
    LineCounts counts = lines_count(set);
    Bitboard lines = BITBOARD_EMPTY;
    for (Axis axis = LINE_ROW; axis <= LINE_COLUMN; axis++)
        for (int i = 0; i < size; i++)
            if (counts.stones[axis][i] >= stones)
                lines |= line_through(point_at(i, i), axis, size);
    return lines;
}

// The lines through a point that earn removals for the stone which has come to rest there.
typedef struct {
    bool full[2]; // by axis; neither if the rule is off
} FullLines;

FullLines lines_filled_at(const Position *position, Colour colour, Point point);

static inline int full_line_count(FullLines lines) {
    return lines.full[LINE_ROW] + lines.full[LINE_COLUMN];
}
