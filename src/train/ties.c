#include "train/ties.h"

#include <stdlib.h>

static const int POWERS[MAX_WINDOW_POINTS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static Point mirror(Symmetry symmetry, Point point) {
    return symmetry_point(symmetry, MAX_BOARD_SIZE, point);
}

void ties_init(Ties *ties) {
    windows_list(&ties->windows, PHASE_LAYOUT, MAX_BOARD_SIZE);
    windows_swap_colours(ties->swapped);
    bool done[LAYOUT_ROWS] = {false};
    for (int i = 0; i < ties->windows.count; i++) {
        const Window *window = &ties->windows.items[i];
        if (!window->width || done[window->first_row])
            continue;
        done[window->first_row] = true;
        for (int state = window_row_count(window) - 1; state >= 0; state--)
            ties->window[window->first_row + state] = (uint16_t)i;
    }
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        windows_mirror_rows(ties->images[symmetry], PHASE_LAYOUT, (Symmetry)symmetry);
}

int ties_first_row(const Ties *ties, int row) {
    int first = row;
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        first = int_min(first, ties->images[symmetry][row]);
    return first;
}

static int mirror_kind(Symmetry symmetry, int kind) {
    if (kind >= KIND_POINT)
        return kind;
    Point from = point_at(1, 1), to = from + direction_offset((Direction)(kind % DIRECTION_COUNT));
    Direction direction = EAST;
    while (direction_offset(direction) != mirror(symmetry, to) - mirror(symmetry, from))
        direction++;
    return kind - kind % DIRECTION_COUNT + (int)direction;
}

int ties_first_policy_weight(const Ties *ties, int weight) {
    int first = weight;
    for (int symmetry = 0; weight < POLICY_FIRST_TRAIT && symmetry < SYMMETRY_COUNT; symmetry++)
        first = int_min(first, mirror_kind((Symmetry)symmetry, weight / AROUND_ROWS) * AROUND_ROWS +
                                   ties->images[symmetry][weight % AROUND_ROWS]);
    return first;
}

// Windows share factors only within a family: the inner 3x3s, those on the edge, the strips and,
// for windows with weights of their own, one family for each distance from the middle.
static int family_of(const Window *window) {
    if (!window->located)
        return window->first_row >= AROUND_ROWS ? 2
                                                : window_point_count(window) < MAX_WINDOW_POINTS;
    int across = abs(2 * point_column(window->corner) + window->width - MAX_BOARD_SIZE);
    int down = abs(2 * point_row(window->corner) + window->height - MAX_BOARD_SIZE);
    return 3 + (across + down) / 2;
}

// A rectangle within a window. `start` is the digit of its corner, and `along` and `across` are
// what one step in each direction adds to that.
typedef struct {
    int start, length, along, breadth, across;
} SubWindow;

// The least base-3 number that the part's contents give in any mirror image. The bits of `way`
// flip it lengthways, flip it sideways and transpose it.
static int canonical_state(int state, SubWindow part) {
    int least = POWERS[MAX_WINDOW_POINTS - 1];
    for (int way = 0; way < (part.length == part.breadth ? 8 : 4); way++) {
        int along = way & 4 ? part.across : part.along, across = way & 4 ? part.along : part.across;
        int number = 0;
        for (int i = 0; i < part.length; i++)
            for (int j = 0; j < part.breadth; j++) {
                int digit = part.start + along * (way & 1 ? part.length - 1 - i : i) +
                            across * (way & 2 ? part.breadth - 1 - j : j);
                number = 3 * number + state / POWERS[digit] % 3;
            }
        least = int_min(least, number);
    }
    return least;
}

int ties_shared_factors(const Ties *ties, int row, int keys[MAX_SHARED_FACTORS]) {
    enum { MOST_STATES = 729 }; // of a 3x2
    static const struct {
        int width, height, shape;
    } SIZES[] = {{3, 1, 0}, {1, 3, 0}, {2, 2, 1}, {3, 2, 2}, {2, 3, 2}};
    const Window *window = &ties->windows.items[ties->window[row]];
    int count = 0;
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        int width = SIZES[i].width, height = SIZES[i].height;
        for (int y = 0; y + height <= window->height; y++)
            for (int x = 0; x + width <= window->width; x++) {
                int start = y * window->width + x;
                SubWindow part = width >= height
                                     ? (SubWindow){start, width, 1, height, window->width}
                                     : (SubWindow){start, height, window->width, width, 1};
                keys[count++] = (family_of(window) * 3 + SIZES[i].shape) * MOST_STATES +
                                canonical_state(row - window->first_row, part);
            }
    }
    return count;
}
