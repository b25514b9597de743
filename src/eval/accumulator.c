#include "eval/accumulator.h"

#include <string.h>

ALWAYS_INLINE void copy_rows(uint16_t *restrict rows, const uint16_t *restrict from, Phase phase) {
    for (int i = 0; i < windows_slot_count(phase) / SHORTS; i++)
        ((Shorts *)rows)[i] = ((const Shorts *)from)[i];
}

// A stone changes the digit of `point` by `change` in each of its windows.
ALWAYS_INLINE void change_point(Row *sum, uint16_t *restrict rows, const RowTable *restrict table,
                                const WindowLink *links, int link_count, int change) {
#pragma GCC unroll 9
    for (int i = 0; i < link_count; i++) {
        size_t before = rows[links[i].window];
        size_t after = (uint16_t)((int)before + change * links[i].power);
        rows[links[i].window] = (uint16_t)after;
        row_add(sum, row_at(table, after));
        row_subtract(sum, row_at(table, before));
    }
}

void accumulator_update(Accumulator *accumulator, const Accumulator *earlier,
                        const Network *network, const Position *position) {
    const Geometry *geometry = network_geometry(network, position);
    const WindowLinks *windows = &geometry->windows;
    bool continues = earlier && earlier->geometry == geometry;
    Row sum = continues ? earlier->sum : geometry->empty_sum;
    copy_rows(accumulator->rows, continues ? earlier->rows : windows->empty_rows, position->phase);
    Bitboard was[2], *now = accumulator->stones;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        was[colour] = continues ? earlier->stones[colour] : BITBOARD_EMPTY;
        now[colour] = windows_stones(position, colour);
    }
    FOR_EACH_POINT (point, (was[WHITE] ^ now[WHITE]) | (was[BLACK] ^ now[BLACK]))
        change_point(&sum, accumulator->rows, &geometry->layers->rows[position->phase],
                     windows->links[point], windows->link_count[point],
                     digit_at(now, point) - digit_at(was, point));
    accumulator->sum = sum;
    accumulator->geometry = geometry;
    survey_position(&accumulator->survey, position);
}

void accumulator_follow(Accumulator *restrict accumulator, const Accumulator *restrict before,
                        const Position *after, Colour mover, Choice choice) {
    const Geometry *geometry = before->geometry;
    const WindowLinks *windows = &geometry->windows;
    const RowTable *table = &geometry->layers->rows[PHASE_BATTLE];
    uint16_t *rows = accumulator->rows;
    copy_rows(rows, before->rows, PHASE_BATTLE);
    Row sum = before->sum;
    Point from = choice_from(choice), to = choice_to(choice);
    if (from != to) {
        change_point(&sum, rows, table, windows->links[from], AROUND_LINKS, -digit_of(mover));
        change_point(&sum, rows, table, windows->links[to], AROUND_LINKS, digit_of(mover));
    }
    if (from == to || choice_is_hop(choice))
        change_point(&sum, rows, table, windows->links[point_between(from, to)], AROUND_LINKS,
                     -digit_of(colour_other(mover)));
    accumulator->sum = sum;
    accumulator->geometry = geometry;
    memcpy(accumulator->stones, after->stones, sizeof accumulator->stones);
    if (after->phase == PHASE_BATTLE) // always, but this spares the survey asking again and again
        survey_position(&accumulator->survey, after);
}

void accumulator_refresh(Accumulator *accumulator, const Network *network,
                         const Position *position) {
    const Geometry *geometry = accumulator->geometry = network_geometry(network, position);
    const RowTable *table = &geometry->layers->rows[PHASE_BATTLE];
    windows_read_battle(accumulator->rows, &geometry->windows, position);
    Row sum = geometry->layers->bias[PHASE_BATTLE];
    for (int row = 0; row < position->rules.size; row++)
        for (int column = 0; column < position->rules.size; column++)
            row_add(&sum, row_at(table, accumulator->rows[point_at(column, row)]));
    accumulator->sum = sum;
    memcpy(accumulator->stones, position->stones, sizeof accumulator->stones);
    survey_position(&accumulator->survey, position);
}
