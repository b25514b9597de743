#include "eval/convolution.h"

#include <stdlib.h>
#include <string.h>

unsigned tap_symmetries(int tap) {
    Point middle = point_at(HALF_BOARD, HALF_BOARD);
    unsigned symmetries = 0;
    for (Symmetry symmetry = 0; (int)symmetry < SYMMETRY_COUNT; symmetry++) {
        int offset = symmetry_point(symmetry, MAX_BOARD_SIZE, middle + tap_offset(tap)) -
                     symmetry_point(symmetry, MAX_BOARD_SIZE, middle);
        symmetries |= (unsigned)(offset == tap_offset(group_first_tap(tap_group(tap)))) << symmetry;
    }
    return symmetries;
}

// Gives each point its row in `locations`, by its distances from the centre.
static void find_locations(uint16_t *locations, int size) {
    for (Point point = 0; point < POINT_LIMIT; point++) {
        int across = abs(2 * point_column(point) + 1 - size) / 2;
        int up = abs(2 * point_row(point) + 1 - size) / 2;
        int location = point_on_board(point, size)
                           ? int_max(across, up) * HALF_BOARD + int_min(across, up)
                           : HALF_BOARD * HALF_BOARD;
        locations[point] = (uint16_t)(location * FEATURES);
    }
}

bool convolution_init(Convolution *convolution, Error *error) {
    uint16_t *images = malloc(KERNEL_ROWS * sizeof *images);
    if (!images)
        return error_out_of_memory(error);
    memset(convolution->places, 0xff, sizeof convolution->places);
    for (Symmetry symmetry = 0; (int)symmetry < SYMMETRY_COUNT; symmetry++) {
        windows_mirror_rows(images, PHASE_BATTLE, symmetry);
        images[OFF_BOARD_ROW] = OFF_BOARD_ROW;
        for (int tap = 0; tap < TAPS; tap++)
            for (int row = 0, rows = tap_symmetries(tap) >> symmetry & 1 ? KERNEL_ROWS : 0;
                 row < rows; row++)
                convolution->places[row][tap] =
                    (uint32_t)int_min(convolution_place(convolution, row, tap), images[row]) *
                    FEATURES;
    }
    free(images);
    for (int i = 0; i < BOARD_SIZES; i++)
        find_locations(convolution->location_of[i], MIN_BOARD_SIZE + 2 * i);
    return true;
}

static void set_views(Features *features, const int8_t *white, const int8_t *black) {
    memcpy(features->lanes, white, CHANNELS);
    memcpy(features->lanes + CHANNELS, black, CHANNELS);
}

void convolution_set_kernel(Convolution *convolution, const Kernel *kernel,
                            const uint16_t *swapped) {
    for (TapGroup which = 0; which < TAP_GROUPS; which++) {
        int tap = group_first_tap(which);
        for (int row = 0; row < KERNEL_ROWS; row++)
            if (convolution_place(convolution, row, tap) == row)
                set_views(
                    &convolution->rows[which][row], kernel->rows[which][row],
                    kernel->rows[which][row == OFF_BOARD_ROW
                                            ? row
                                            : convolution_place(convolution, swapped[row], tap)]);
    }
    memset(&convolution->rows[TAPS_OWN][OFF_BOARD_ROW], INT8_MIN, sizeof(Features));
    for (int i = 0; i < HALF_BOARD * HALF_BOARD; i++) {
        const int8_t *location = kernel->locations[i / HALF_BOARD][i % HALF_BOARD];
        set_views(&convolution->locations[i], location, location);
    }
}

void footprint_find(Footprint *footprint, const Bitboard *changed, int size, Point origin) {
    Bitboard board = bitboard_board(size), windows = bitboard_around(*changed) & board;
    int count = 0;
    FOR_EACH_POINT (point, windows)
        footprint->offsets[count++] = (uint8_t)(point - origin);
    footprint->windows = count;
    FOR_EACH_POINT (point, bitboard_neighbours(windows) & board & ~windows)
        footprint->offsets[count++] = (uint8_t)(point - origin);
    footprint->points = count;
}
