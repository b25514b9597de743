// What windows are too small to see, found on bitboards and counted.
#pragma once

#include "base/numbers.h"
#include "eval/windows.h"
#include "rules/shapes.h"

// By colour. In the layout, these are the threats that the empty centre points will bring.
typedef struct {
    Corners corners[2];
    Threats threats[2];
} Survey;

// Each count picks a row of weights. These are the first rows; a count stops short of the next.
enum {
    COUNT_STONES = 0, // how near to flying or losing; in the layout, which colour this is
    COUNT_STEP_GATES = COUNT_STONES + 32,
    COUNT_JUMP_GATES = COUNT_STEP_GATES + 7,
    COUNT_DOUBLE_GATES = COUNT_JUMP_GATES + 4,
    COUNT_DALIANS = COUNT_DOUBLE_GATES + 4,
    COUNT_SAFE_GATES = COUNT_DALIANS + 4,
    COUNT_SAFE_DALIANS = COUNT_SAFE_GATES + 5,
    COUNT_VICTIMS = COUNT_SAFE_DALIANS + 3,
    COUNT_CHAINS = COUNT_VICTIMS + 12,
    COUNT_ROWS = COUNT_CHAINS + 6,
    COUNT_KINDS = 9
};

static const int COUNT_FIRST_ROWS[COUNT_KINDS + 1] = {
    COUNT_STONES,     COUNT_STEP_GATES,   COUNT_JUMP_GATES, COUNT_DOUBLE_GATES, COUNT_DALIANS,
    COUNT_SAFE_GATES, COUNT_SAFE_DALIANS, COUNT_VICTIMS,    COUNT_CHAINS,       COUNT_ROWS};

ALWAYS_INLINE Bitboard threats_gates(const Threats *threats) {
    return threats->step_gates | threats->jump_gates;
}

ALWAYS_INLINE void survey_side(Survey *survey, const Position *position, Colour colour) {
    Bitboard own = windows_stones(position, colour);
    Bitboard enemy = windows_stones(position, colour_other(colour));
    Bitboard empty =
        position->phase == PHASE_LAYOUT ? position_centres(position) : position_empty(position);
    Corners corners = shapes_corners(own);
    Threats threats = shapes_threats(&corners, own, enemy, empty);
    if (position_bans_single_jump(position, colour)) {
        threats.jump_gates = BITBOARD_EMPTY;
        threats.landings = threats.chains;
        threats.victims &= bitboard_neighbours(threats.chains);
    }
    if (position_flies(position, colour)) {
        threats.step_gates = corners_any(&corners) & empty;
        threats.double_gates = corners_two_or_more(&corners) & empty;
    }
    survey->corners[colour] = corners;
    survey->threats[colour] = threats;
}

ALWAYS_INLINE void survey_position(Survey *survey, const Position *position) {
    survey_side(survey, position, WHITE);
    survey_side(survey, position, BLACK);
}

static inline int survey_stone_count(const Position *position, Colour colour) {
    enum { FLYER_ROWS = 12 };
    int stones = position->count[colour];
    if (position->phase == PHASE_LAYOUT)
        return (int)colour;
    if (position_flies(position, colour))
        return int_clamp(stones - position->rules.lose_below, 0, FLYER_ROWS - 1);
    return FLYER_ROWS + stones - position->rules.fly_at - 1;
}

// The sets whose points are counted, in the order of the counts after COUNT_STONES.
ALWAYS_INLINE void survey_counted_sets(const Survey *survey, const Position *position,
                                       Colour colour, Bitboard sets[COUNT_KINDS - 1]) {
    const Threats *ours = &survey->threats[colour],
                  *theirs = &survey->threats[colour_other(colour)];
    // A gate is safe if the enemy can neither enter it nor jump a stone beside it.
    Bitboard unsafe = bitboard_neighbours(windows_stones(position, colour_other(colour))) |
                      bitboard_around(theirs->victims);
    sets[0] = ours->step_gates;
    sets[1] = ours->jump_gates;
    sets[2] = ours->double_gates;
    sets[3] = ours->dalians;
    sets[4] = ours->step_gates & ~unsafe;
    sets[5] = ours->dalians & ~unsafe;
    sets[6] = ours->victims;
    sets[7] = ours->chains;
}

ALWAYS_INLINE void survey_count(const Survey *survey, const Position *position, Colour colour,
                                int rows[COUNT_KINDS]) {
    Bitboard sets[COUNT_KINDS - 1];
    survey_counted_sets(survey, position, colour, sets);
    uint64_t counts = bitboard_count_eight(sets);
    rows[0] = int_min(survey_stone_count(position, colour), COUNT_FIRST_ROWS[1] - 1);
#pragma GCC unroll 8
    for (int kind = 1; kind < COUNT_KINDS; kind++, counts >>= 8)
        rows[kind] =
            COUNT_FIRST_ROWS[kind] +
            int_min((uint8_t)counts, COUNT_FIRST_ROWS[kind + 1] - COUNT_FIRST_ROWS[kind] - 1);
}
