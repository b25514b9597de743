#include "eval/accumulator.h"

#include <string.h>

static const Features NO_FEATURES = {{0}};

ALWAYS_INLINE void copy_vectors(void *restrict to, const void *restrict from, size_t bytes) {
#pragma GCC unroll 32
    for (size_t i = 0; i < bytes / REGISTER_BYTES; i++) {
        ((Shorts *)to)[i] = ((const Shorts *)from)[i];
        __asm__("" ::: "memory"); // or GCC would call memcpy(), which is slow to start
    }
}

// NNUE's incremental update: each window with a changed stone swaps its old row for its new one.
static void update_layout(Accumulator *accumulator, const Accumulator *earlier,
                          const Position *layout) {
    const Geometry *geometry = accumulator->geometry;
    const WindowLinks *windows = &geometry->windows;
    const Embedding *embedding = &geometry->layers->rows[PHASE_LAYOUT];
    uint16_t *rows = accumulator->windows.rows;
    Row sum = earlier ? earlier->sum : geometry->empty_sum;
    memcpy(rows, earlier ? earlier->windows.rows : windows->empty_rows,
           sizeof accumulator->windows.rows);
    Bitboard was[2], *now = accumulator->stones;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        was[colour] = earlier ? earlier->stones[colour] : BITBOARD_EMPTY;
        now[colour] = windows_stones(layout, colour);
    }
    FOR_EACH_POINT (point, (was[WHITE] ^ now[WHITE]) | (was[BLACK] ^ now[BLACK])) {
        int change = digit_at(now, point) - digit_at(was, point);
        for (int i = 0; i < windows->link_count[point]; i++) {
            WindowLink link = windows->links[point][i];
            row_subtract(&sum, row_at(embedding, rows[link.window]));
            rows[link.window] = (uint16_t)(rows[link.window] + change * link.power);
            row_add(&sum, row_at(embedding, rows[link.window]));
        }
    }
    accumulator->sum = sum;
}

// Works out every point's features, and their sum (sum pooling).
static void convolve_afresh(Accumulator *accumulator, int size) {
    const Convolution *convolution = accumulator->geometry->convolution;
    const uint16_t *locations = accumulator->geometry->locations;
    WideFeatures pool = accumulator->geometry->layers->pool_bias;
    Features *made = accumulator->made;
    for (Point point = 0; point < POINT_LIMIT; point++)
        accumulator->features[point] = &NO_FEATURES;
    for (int row = 0; row < size; row++)
        for (Point point = point_at(0, row); point < point_at(size, row); point++) {
            Features features =
                convolution_at(convolution, locations, &accumulator->windows, point);
            pool_add(&pool, &features);
            accumulator->features[point] = made;
            *made++ = features;
        }
    accumulator->pool = pool;
}

// A full refresh, which uses no earlier accumulator.
static void refresh_battle(Accumulator *accumulator, const Position *battle) {
    const Geometry *geometry = accumulator->geometry;
    const Embedding *embedding = &geometry->layers->rows[PHASE_BATTLE];
    int size = battle->rules.size;
    windows_read_battle(&accumulator->windows, &geometry->windows, battle);
    Row sum = geometry->layers->bias[PHASE_BATTLE];
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            row_add(&sum, row_at(embedding, accumulator->windows.rows[point_at(column, row)]));
    accumulator->sum = sum;
    if (geometry->convolution)
        convolve_afresh(accumulator, size);
}

// A stone changes the digit of `point` by `change` in its nine windows, which are on three lines.
ALWAYS_INLINE void change_digit(uint16_t *rows, const WindowLinks *windows, Point point,
                                int change) {
#pragma GCC unroll 3
    for (int line = 0; line < 3; line++)
        ((WindowLine *)rows)[(point_row(point) + line - 1) & (POINT_STRIDE - 1)] +=
            windows->line_powers[point][line] * (uint16_t)change;
}

// Brings the sums up to date with the rows, which differ from `before` within the footprint.
ALWAYS_INLINE void follow_rows(Accumulator *restrict accumulator,
                               const Accumulator *restrict before, const Footprint *footprint,
                               Point origin) {
    const Geometry *geometry = before->geometry;
    const Embedding *embedding = &geometry->layers->rows[PHASE_BATTLE];
    const uint16_t *rows = accumulator->windows.rows;
    Row sum = before->sum;
    for (int i = 0; i < footprint->windows; i++) {
        uint8_t window = (uint8_t)(origin + footprint->offsets[i]);
        row_add(&sum, row_at(embedding, rows[window]));
        row_subtract(&sum, row_at(embedding, before->windows.rows[window]));
    }
    accumulator->sum = sum;
    const Convolution *convolution = geometry->convolution;
    if (!convolution)
        return;
    const uint16_t *locations = geometry->locations;
    WideFeatures pool = before->pool;
    copy_vectors(accumulator->features, before->features, sizeof before->features);
    for (int i = 0, count = footprint->points; i < count; i++) {
        uint8_t point = (uint8_t)(origin + footprint->offsets[i]);
        Features features = convolution_at(convolution, locations, &accumulator->windows, point);
        pool_replace(&pool, before->features[point], &features);
        accumulator->made[i] = features;
        accumulator->features[point] = &accumulator->made[i];
    }
    accumulator->pool = pool;
}

// Begins an incremental update from a copy of the earlier windows.
ALWAYS_INLINE void begin_battle(Accumulator *restrict accumulator,
                                const Accumulator *restrict before) {
    accumulator->geometry = before->geometry;
    copy_vectors(&accumulator->windows, &before->windows, BATTLE_ROWS_BYTES);
}

// Notes the stones, and finds the gates and jumps that the counts and the policy need.
ALWAYS_INLINE void finish_battle(Accumulator *accumulator, const Position *battle) {
    memcpy(accumulator->stones, battle->stones, sizeof accumulator->stones);
    if (battle->phase == PHASE_BATTLE) // always, but this spares the survey asking again and again
        survey_position(&accumulator->survey, battle);
}

// After any number of changes, such as a flight.
static void update_battle(Accumulator *restrict accumulator, const Accumulator *restrict earlier,
                          const Position *battle) {
    enum { MOST_CHANGES = 6 }; // beyond which it is quicker to begin afresh
    Bitboard changed = (earlier->stones[WHITE] ^ battle->stones[WHITE]) |
                       (earlier->stones[BLACK] ^ battle->stones[BLACK]);
    if (bitboard_count(changed) > MOST_CHANGES) {
        refresh_battle(accumulator, battle);
        return;
    }
    begin_battle(accumulator, earlier);
    FOR_EACH_POINT (point, changed)
        change_digit(accumulator->windows.rows, &earlier->geometry->windows, point,
                     digit_at(battle->stones, point) - digit_at(earlier->stones, point));
    Footprint footprint;
    footprint_find(&footprint, &changed, battle->rules.size, 0);
    follow_rows(accumulator, earlier, &footprint, 0);
}

void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position) {
    accumulator->geometry = network_geometry(network, position);
    if (earlier && earlier->geometry != accumulator->geometry)
        earlier = NULL;
    if (position->phase == PHASE_LAYOUT) {
        update_layout(accumulator, earlier, position);
        survey_position(&accumulator->survey, position);
        return;
    }
    if (earlier)
        update_battle(accumulator, earlier, position);
    else
        refresh_battle(accumulator, position);
    finish_battle(accumulator, position);
}

void accumulator_follow(Accumulator *restrict accumulator, const Accumulator *restrict before,
                        const Position *after, Colour mover, Choice choice) {
    const Geometry *geometry = before->geometry;
    begin_battle(accumulator, before);
    Point from = choice_from(choice), to = choice_to(choice);
    if (from != to) {
        change_digit(accumulator->windows.rows, &geometry->windows, from, -digit_of(mover));
        change_digit(accumulator->windows.rows, &geometry->windows, to, digit_of(mover));
    }
    if (from == to || choice_is_hop(choice))
        change_digit(accumulator->windows.rows, &geometry->windows, point_between(from, to),
                     -digit_of(colour_other(mover)));
    finish_battle(accumulator, after);
    Point low = int_min(from, to), span = int_max(from, to) - low;
    follow_rows(accumulator, before, &geometry->footprints[point_row(span)][point_column(span)],
                low);
}

void accumulator_swap(Accumulator *restrict accumulator, const Accumulator *restrict before,
                      const Position *after, Point point) {
    begin_battle(accumulator, before);
    change_digit(accumulator->windows.rows, &before->geometry->windows, point,
                 digit_at(after->stones, point) - digit_at(before->stones, point));
    finish_battle(accumulator, after);
    follow_rows(accumulator, before, &before->geometry->footprints[0][0], point);
}
