// Masks and observations: sets of points, spread out to a byte for each point. A batch spends most
// of its time here, so each plane is written once, in order, and by few wide stores.
#include "api/actions.h"

#include <string.h>

typedef uint32_t EightWords __attribute__((vector_size(32), aligned(8)));

enum { PAIR_COUNT = GRID_SIZE / 2, PAIR_POINTS = 2 * GRID_SIZE };

// Goes by pairs of rows.
ALWAYS_INLINE void write_plane(uint8_t *planes, int index, Bitboard set) {
    const unsigned first_row = (1 << GRID_SIZE) - 1;
    EightWords pairs = (EightWords)set;
    pairs = (pairs & first_row) | pairs >> POINT_STRIDE << GRID_SIZE;
    uint8_t *plane = planes + index * GRID_POINTS;
#pragma GCC unroll 7
    for (int i = 0; i < PAIR_COUNT; i++) {
        uint8_t bytes[32];
        bitboard_spread_bits(pairs[i], bytes);
        // The next pair overwrites the four spare bytes.
        memcpy(plane + i * PAIR_POINTS, bytes, i + 1 < PAIR_COUNT ? sizeof bytes : PAIR_POINTS);
    }
}

// Not memset(), which for this size may become an instruction that is slow to start.
ALWAYS_INLINE void fill_plane(uint8_t *planes, int index, int value) {
    EightWords bytes = (EightWords){0} + (uint32_t)int_min(value, UINT8_MAX) * 0x01010101U;
    uint8_t *plane = planes + index * GRID_POINTS;
    size_t whole = GRID_POINTS / sizeof bytes * sizeof bytes;
#pragma GCC unroll 6
    for (size_t done = 0; done < whole; done += sizeof bytes)
        memcpy(plane + done, &bytes, sizeof bytes);
    memcpy(plane + whole, &bytes, GRID_POINTS - whole);
}

ALWAYS_INLINE Bitboard stones_that_step(const Position *position, Direction heading) {
    return position_own(position) & bitboard_facing(position_empty(position), heading);
}

ALWAYS_INLINE Bitboard stones_that_hop(const Position *position, Direction heading) {
    Bitboard victims = bitboard_facing(choices_hop_landings(position, heading), heading);
    return bitboard_facing(victims, heading);
}

void planes_write_mask(const Position *position, uint8_t *mask) {
    bool steps = choices_include_steps(position), hops = choices_include_hops(position);
    int kind_of_point = action_kind_of_point(position);
#pragma GCC unroll 13
    for (int kind = 0; kind < ACTION_KIND_COUNT; kind++) {
        int eastward = action_kind_eastward(kind);
        if (eastward == JIUQI_ACTION_STEP && steps)
            write_plane(mask, kind, stones_that_step(position, (Direction)(kind - eastward)));
        else if (eastward == JIUQI_ACTION_HOP && hops)
            write_plane(mask, kind, stones_that_hop(position, (Direction)(kind - eastward)));
        else if (!eastward && kind == kind_of_point)
            write_plane(mask, kind, choices_single_points(position));
        else
            fill_plane(mask, kind, 0);
    }
}

void planes_write_observation(const Position *position, int occurrences, uint8_t *observation) {
    const Turn *turn = &position->turn;
    Colour mover = position->side;
    write_plane(observation, JIUQI_PLANE_OWN, position_own(position));
    write_plane(observation, JIUQI_PLANE_ENEMY, position_enemy(position));
    write_plane(observation, JIUQI_PLANE_EMPTY, position_empty(position));
    fill_plane(observation, JIUQI_PLANE_FOCUS, 0);
    observation[JIUQI_PLANE_FOCUS * GRID_POINTS + grid_number(turn->focus)] =
        turn->stage == STAGE_CHAIN || turn->stage == STAGE_FLIGHT;

    bool must_hop =
        turn->stage == STAGE_START ? position_bans_single_jump(position, mover) : turn->must_hop;
    fill_plane(observation, JIUQI_PLANE_BATTLE, position->phase == PHASE_BATTLE);
    fill_plane(observation, JIUQI_PLANE_BLACK, mover == BLACK);
    fill_plane(observation, JIUQI_PLANE_FLIES, position_flies(position, mover));
    fill_plane(observation, JIUQI_PLANE_ENEMY_FLIES, position_flies(position, colour_other(mover)));
    fill_plane(observation, JIUQI_PLANE_MUST_HOP_ON, must_hop);
    fill_plane(observation, JIUQI_PLANE_REMOVALS, turn->owed);
    fill_plane(observation, JIUQI_PLANE_QUIET, position->quiet);
    fill_plane(observation, JIUQI_PLANE_REPETITIONS, occurrences - 1);
}
