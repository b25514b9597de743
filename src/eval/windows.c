#include "eval/windows.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

int window_row_count(const Window *window) {
    int rows = 1;
    for (int digit = 0; digit < window_point_count(window); digit++)
        rows *= 3;
    return rows;
}

// 0 on the low edge, 2 on the high one, else 1.
static int band(int line, int size) {
    return (line > 0) + (line == size - 1);
}

// Adds each point's 3x3 window, which is cut short at the edges.
static void add_around(WindowList *list, int size) {
    int first_rows[3][3], next_row = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            first_rows[y][x] = next_row;
            next_row += window_row_count(&(Window){.width = 2 + x % 2, .height = 2 + y % 2});
        }
    for (Point point = 0; point < POINT_LIMIT; point++) {
        int column = point_column(point), row = point_row(point);
        int x = band(column, size), y = band(row, size);
        Window window = {point_at(int_max(column - 1, 0), int_max(row - 1, 0)), 2 + x % 2,
                         2 + y % 2, first_rows[y][x], false};
        list->items[list->count++] =
            point_on_board(point, size) ? window : (Window){.first_row = OFF_BOARD_ROW};
    }
}

// Adds a window at each place within the central `span` x `span` points of the full board, as far
// as this board has them. Returns the first row after theirs.
static int add_grid(WindowList *list, int size, int span, Window window) {
    int start = (size - span) / 2, rows = window_row_count(&window);
    for (int y = start; y + window.height <= start + span; y++)
        for (int x = start; x + window.width <= start + span; x++) {
            window.corner = point_at(x, y);
            if (x >= 0 && y >= 0 && x + window.width <= size && y + window.height <= size)
                list->items[list->count++] = window;
            window.first_row += window.located ? rows : 0;
        }
    return window.first_row + (window.located ? 0 : rows);
}

void windows_list(WindowList *list, Phase phase, int size) {
    list->count = 0;
    add_around(list, size);
    if (phase == PHASE_BATTLE)
        return;
    int row = add_grid(list, size, MAX_BOARD_SIZE, (Window){0, 4, 2, AROUND_ROWS, false});
    row = add_grid(list, size, MAX_BOARD_SIZE, (Window){0, 2, 4, row, false});
    row = add_grid(list, size, MAX_BOARD_SIZE, (Window){0, 2, 2, row, true});
    row = add_grid(list, size, 4, (Window){0, 3, 2, row, true});
    add_grid(list, size, 4, (Window){0, 2, 3, row, true});
}

void windows_swap_colours(uint16_t *swapped) {
    WindowList list;
    windows_list(&list, PHASE_LAYOUT, MAX_BOARD_SIZE);
    memset(swapped, 0, LAYOUT_ROWS * sizeof *swapped);
    for (const Window *window = list.items; window < list.items + list.count; window++) {
        int first = window->first_row;
        uint16_t *map = swapped + first;
        if (!window->width || map[1]) // shared rows are done once
            continue;
        map[0] = (uint16_t)first;
        for (int state = 1, rows = window_row_count(window); state < rows; state++)
            map[state] = (uint16_t)(first + 3 * (map[state / 3] - first) + (3 - state % 3) % 3);
    }
}

static Point mirror(Symmetry symmetry, Point point) {
    return symmetry_point(symmetry, MAX_BOARD_SIZE, point);
}

// The window that covers the mirror images of the points of `window`.
static const Window *mirror_window(const WindowList *list, const Window *window,
                                   Symmetry symmetry) {
    Point a = mirror(symmetry, window->corner);
    Point b = mirror(symmetry, window_point(window, window_point_count(window) - 1));
    Point corner =
        point_at(int_min(point_column(a), point_column(b)), int_min(point_row(a), point_row(b)));
    int width = abs(point_column(a) - point_column(b)) + 1;
    const Window *image = list->items;
    while (image->corner != corner || image->width != width || image->located != window->located ||
           window_point_count(image) != window_point_count(window))
        image++;
    return image;
}

// Maps each of a window's rows to the row of its mirror image.
static void mirror_rows(uint16_t *map, const Window *window, const Window *image,
                        Symmetry symmetry) {
    map[0] = (uint16_t)image->first_row;
    for (int digit = 0, known = 1; digit < window_point_count(window); digit++, known *= 3) {
        int offset = mirror(symmetry, window_point(window, digit)) - image->corner, power = 1;
        for (int i = point_row(offset) * image->width + point_column(offset); i > 0; i--)
            power *= 3;
        for (int state = known; state < 3 * known; state++)
            map[state] = (uint16_t)(map[state - known] + power);
    }
}

void windows_mirror_rows(uint16_t *images, Phase phase, Symmetry symmetry) {
    WindowList list;
    windows_list(&list, phase, MAX_BOARD_SIZE);
    memset(images, 0, (size_t)windows_row_count(phase) * sizeof *images);
    for (const Window *window = list.items; window < list.items + list.count; window++) {
        uint16_t *map = images + window->first_row;
        if (!window->width || map[1]) // shared rows are done once
            continue;
        // Where a window lies matters in the layout, which has only four symmetries.
        bool applies = !window->located || (int)symmetry < LAYOUT_SYMMETRY_COUNT;
        Symmetry used = applies ? symmetry : SYMMETRY_IDENTITY;
        mirror_rows(map, window, mirror_window(&list, window, used), used);
    }
}

void windows_link(WindowLinks *links, const WindowList *list) {
    memset(links, 0, sizeof *links);
    for (int i = 0; i < list->count; i++) {
        const Window *window = &list->items[i];
        links->empty_rows[i] = (uint16_t)window->first_row;
        for (int digit = 0, power = 1; digit < window_point_count(window); digit++, power *= 3) {
            Point point = window_point(window, digit);
            links->links[point][links->link_count[point]++] =
                (WindowLink){(uint16_t)i, (uint16_t)power};
            if (i < POINT_LIMIT) {
                int across = point_column(point) - point_column(i),
                    up = point_row(point) - point_row(i);
                links->around_powers[3 * (up + 1) + across + 1][i] = (uint16_t)power;
                links->line_powers[point][1 - up][point_column(i)] = (uint16_t)power;
            }
        }
    }
}

void windows_read_battle(WindowRows *restrict windows, const WindowLinks *links,
                         const Position *battle) {
    static const BitboardRows COLUMNS = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    enum { MARGIN = 2 * POINT_STRIDE }; // so that every point has eight neighbours
    uint16_t digits[MARGIN + POINT_LIMIT + MARGIN] = {0};
    BitboardRows white = (BitboardRows)battle->stones[WHITE];
    BitboardRows black = (BitboardRows)battle->stones[BLACK];
    for (int row = 0; row < MAX_BOARD_SIZE; row++) {
        BitboardRows line = ((BitboardRows)((COLUMNS & white[row]) != 0) & 1) |
                            ((BitboardRows)((COLUMNS & black[row]) != 0) & 2);
        memcpy(&digits[MARGIN + point_at(0, row)], &line, sizeof line);
    }
    for (Point point = 0; point < POINT_LIMIT; point++) {
        uint16_t row = links->empty_rows[point];
#pragma GCC unroll 9
        for (int i = 0; i < AROUND_LINKS; i++)
            row += (uint16_t)(links->around_powers[i][point] *
                              digits[MARGIN + point + (i / 3 - 1) * POINT_STRIDE + i % 3 - 1]);
        windows->rows[point] = row;
    }
    for (int i = 0; i < ROWS_MARGIN; i++)
        windows->margin[i] = windows->rows[POINT_LIMIT + i] = OFF_BOARD_ROW;
}
