// The small windows through which the evaluation sees the board. Read as a number in base 3 (empty
// 0, white 1, black 2), a window's contents pick one row of weights, as in an embedding.
#pragma once

#include "rules/symmetry.h"

#include <stddef.h>

enum {
    MAX_WINDOW_POINTS = 9,
    MAX_WINDOWS = 736,

    // In both phases, window number P is the 3x3 around point P, less what is off the board. There
    // is a set of rows for the inside, for each edge and for each corner.
    AROUND_ROWS = 19683 + 4 * 729 + 4 * 81,
    // The layout has time for more: 2x4 strips, which can hold a dalian, and, since the battle
    // spreads from the centre, a set of rows for each single cell and each 2x3 of the central 4x4.
    STRIP_ROWS = 2 * 6561,
    CELL_ROWS = 13 * 13 * 81,
    CENTRAL_ROWS = 12 * 729,

    OFF_BOARD_ROW = AROUND_ROWS, // what a battle's spare slots hold
    BATTLE_ROWS = AROUND_ROWS,
    LAYOUT_ROWS = AROUND_ROWS + STRIP_ROWS + CELL_ROWS + CENTRAL_ROWS,
    ALL_ROWS = LAYOUT_ROWS + BATTLE_ROWS
};

static inline int board_size_index(const Position *position) {
    return size_index(position->rules.size);
}

// A rectangle of points, which are its digits from the lowest up: row by row from `corner`.
typedef struct {
    Point corner;
    int width, height; // 0 for the window of a point that is off the board
    int first_row;
    bool located; // no other window shares its rows
} Window;

typedef struct {
    int count;
    Window items[MAX_WINDOWS];
} WindowList;

static inline int windows_row_count(Phase phase) {
    return phase == PHASE_LAYOUT ? LAYOUT_ROWS : BATTLE_ROWS;
}

// Where a phase's rows start among ALL_ROWS.
static inline int windows_first_row(Phase phase) {
    return phase == PHASE_LAYOUT ? 0 : LAYOUT_ROWS;
}

static inline int window_point_count(const Window *window) {
    return window->width * window->height;
}

static inline Point window_point(const Window *window, int digit) {
    return window->corner + point_at(digit % window->width, digit / window->width);
}

// How many rows the window can pick.
int window_row_count(const Window *window);

void windows_list(WindowList *list, Phase phase, int size);

// For each of LAYOUT_ROWS rows, which begin with the battle's, the row with the colours swapped.
void windows_swap_colours(uint16_t *swapped);

// For each of the phase's rows, that of its mirror image.
void windows_mirror_rows(uint16_t *images, Phase phase, Symmetry symmetry);

// The stones that windows see: all but the layout's centre stones, which will not see the battle.
ALWAYS_INLINE Bitboard windows_stones(const Position *position, Colour colour) {
    Bitboard stones = position->stones[colour];
    return position->phase == PHASE_LAYOUT ? stones & ~position_centres(position) : stones;
}

// What a stone counts as in a window's number.
ALWAYS_INLINE int digit_of(Colour colour) {
    return 1 + (int)colour;
}

ALWAYS_INLINE int digit_at(const Bitboard stones[2], Point point) {
    return digit_of(WHITE) * bitboard_has(stones[WHITE], point) +
           digit_of(BLACK) * bitboard_has(stones[BLACK], point);
}

// The other way round: for each point, the windows that it lies in.
enum { AROUND_LINKS = 9, MAX_LINKS = 9 + 16 + 4 + 8 };

typedef struct {
    uint16_t window;
    uint16_t power; // of 3, for the point's digit
} WindowLink;

// The rows of the 3x3 windows along one line of the board.
typedef uint16_t WindowLine __attribute__((vector_size(2 * POINT_STRIDE), aligned(2), may_alias));

typedef struct {
    uint16_t empty_rows[MAX_WINDOWS];
    int link_count[POINT_LIMIT];
    WindowLink links[POINT_LIMIT][MAX_LINKS];
    // The battle's links again, by window: the power of each of the 3x3 points around it, or 0
    uint16_t around_powers[AROUND_LINKS][POINT_LIMIT];
    // and by point: its power in each window of the line below it, its own and the one above
    WindowLine line_powers[POINT_LIMIT][3];
} WindowLinks;

void windows_link(WindowLinks *links, const WindowList *list);

// The row of each window. A battle's have OFF_BOARD_ROW for a margin before and after, so that
// every point has neighbours.
enum { ROWS_MARGIN = 32 }; // a whole cache line
typedef struct {
    _Alignas(64) uint16_t margin[ROWS_MARGIN];
    uint16_t rows[MAX_WINDOWS];
} WindowRows;

enum { BATTLE_ROWS_BYTES = (POINT_LIMIT + 2 * ROWS_MARGIN) * sizeof(uint16_t) };

ALWAYS_INLINE size_t battle_row(const WindowRows *windows, ptrdiff_t point) {
    return ((const uint16_t *)windows)[ROWS_MARGIN + point];
}

// Reads a line of the board at a time.
void windows_read_battle(WindowRows *restrict windows, const WindowLinks *links,
                         const Position *battle);
