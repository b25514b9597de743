// The traits of points. What each bit means depends on the phase and on what stands on the point.
#include "eval/policy.h"

// The stones that make up the cells which `gates` would close.
ALWAYS_INLINE Bitboard gate_corners(const Corners *corners, Bitboard gates) {
    Bitboard cells = (gates & corners->north_east) |
                     bitboard_shift(gates & corners->north_west, WEST) |
                     bitboard_shift((gates & corners->south_east) |
                                        bitboard_shift(gates & corners->south_west, WEST),
                                    SOUTH);
    cells |= bitboard_shift(cells, EAST);
    return cells | bitboard_shift(cells, NORTH);
}

// The stones of `movers` that can hop over one of `victims` to one of `landings`.
ALWAYS_INLINE Bitboard jumpers(Bitboard movers, Bitboard victims, Bitboard landings) {
    Bitboard starts = BITBOARD_EMPTY;
    FOR_EACH_DIRECTION (heading)
        starts |= shapes_hop_starts(victims, landings, heading);
    return starts & movers;
}

// The stones that can close one of a side's gates.
ALWAYS_INLINE Bitboard gate_closers(const Corners *corners, Bitboard own, Bitboard enemy,
                                    Bitboard gates) {
    Bitboard closers = BITBOARD_EMPTY;
    FOR_EACH_DIRECTION (heading) {
        Bitboard before = bitboard_facing(gates & corners_either_ahead(corners, heading), heading);
        closers |= before | bitboard_facing(before & enemy, heading);
    }
    return closers & own;
}

// The points that are `distance` steps from a stone in a square of `own`.
ALWAYS_INLINE Bitboard near_squares(const Corners *corners, Bitboard own, int distance) {
    Bitboard near = own & corners_any(corners);
    for (int step = 0; step < distance; step++)
        near = bitboard_neighbours(near);
    return near;
}

// For a placement: nearness to squares, and the distance from the centre.
static void find_layout_traits(Bitboard *sets, const Survey *survey, const Position *position) {
    Colour us = position->side, them = colour_other(us);
    Bitboard own = windows_stones(position, us), enemy = windows_stones(position, them);
    Bitboard ring = bitboard_neighbours(position_centres(position));
    Bitboard inner = bitboard_around(position_centres(position));
    Bitboard middle = bitboard_around(bitboard_neighbours(inner));
    sets[0] = near_squares(&survey->corners[us], own, 1);
    sets[1] = near_squares(&survey->corners[us], own, 2);
    sets[2] = near_squares(&survey->corners[them], enemy, 1);
    sets[3] = near_squares(&survey->corners[them], enemy, 2);
    sets[4] = corners_any(&survey->corners[us]) | corners_any(&survey->corners[them]);
    // The distance from the centre, in three bits.
    sets[5] = middle;
    sets[6] = bitboard_neighbours(inner) | (bitboard_around(middle) & ~middle);
    sets[7] = ring | (bitboard_neighbours(inner) & ~inner);
}

// For a removal: which enemy threats the stone is part of, and what its going would open.
static void find_removal_traits(Bitboard *sets, const Survey *survey, const Position *position) {
    Colour us = position->side, them = colour_other(us);
    Bitboard own = position_own(position), enemy = position_enemy(position);
    const Corners *corners = &survey->corners[them];
    const Threats *danger = &survey->threats[them];
    // What each side could do on a stone's point if it were gone.
    Threats opened = shapes_threats(&survey->corners[us], own, enemy, enemy);
    Threats invited = shapes_threats(corners, enemy, own, enemy);
    Bitboard worst = danger->dalians | danger->double_gates;
    sets[0] = gate_corners(corners, threats_gates(danger));
    sets[1] = gate_closers(corners, enemy, own, threats_gates(danger));
    sets[2] = gate_corners(corners, worst) | gate_closers(corners, enemy, own, worst);
    sets[3] = jumpers(enemy, danger->victims, danger->landings);
    sets[4] = threats_gates(&opened);
    sets[5] = opened.landings | opened.dalians;
    sets[6] = threats_gates(&invited);
    sets[7] = jumpers(enemy, danger->victims & bitboard_around(threats_gates(&survey->threats[us])),
                      danger->landings) |
              opened.dalians;
}

// For a step, hop or flight: both sides' gates and jumps, and what leaving a point would allow.
static void find_move_traits(Bitboard *sets, const Survey *survey, const Position *position) {
    Colour us = position->side, them = colour_other(us);
    Bitboard own = position_own(position), enemy = position_enemy(position);
    Bitboard empty = position_empty(position);
    const Corners *our_corners = &survey->corners[us], *their_corners = &survey->corners[them];
    const Threats *ours = &survey->threats[us], *theirs = &survey->threats[them];
    Bitboard our_gates = threats_gates(ours), their_gates = threats_gates(theirs);
    Bitboard their_worst = theirs->dalians | theirs->double_gates;
    if (position->turn.stage == STAGE_FLIGHT)
        our_gates = bitboard_of(position->turn.focus);
    // What the enemy could do on one of our points once its stone has left.
    Threats invited = shapes_threats(their_corners, enemy, own, own);
    Bitboard exposed = BITBOARD_EMPTY; // empty points on which a stone could be jumped
    FOR_EACH_DIRECTION (heading)
        exposed |= bitboard_shift(enemy, heading) & bitboard_facing(empty, heading);
    Bitboard attackers = jumpers(enemy, theirs->victims, theirs->landings);

    // Each line is for empty points, then our stones, then theirs.
    sets[0] = our_gates | (own & gate_corners(our_corners, our_gates)) |
              (enemy & gate_corners(their_corners, their_gates));
    sets[1] = ours->double_gates | gate_closers(our_corners, own, enemy, our_gates) |
              gate_closers(their_corners, enemy, own, their_gates);
    sets[2] = ours->dalians | (own & corners_any(our_corners)) |
              (enemy & gate_corners(their_corners, their_worst));
    sets[3] = ours->chains | theirs->victims | attackers;
    sets[4] = their_gates | threats_gates(&invited) | (enemy & corners_any(our_corners));
    sets[5] = their_worst | invited.landings | (enemy & corners_any(their_corners));
    sets[6] = theirs->landings | invited.dalians | invited.chains;
    sets[7] = (empty & exposed) | (own & bitboard_neighbours(theirs->victims));
}

// Turns eight sets of points into a byte for each point, as 32 transposes of 8x8 bits at once.
ALWAYS_INLINE void transpose(Bitboard *sets) {
    static const uint64_t LOW_HALVES[] = {0x5555555555555555, 0x3333333333333333,
                                          0x0f0f0f0f0f0f0f0f};
#pragma GCC unroll 3
    for (int level = 0; level < 3; level++) {
        int span = 1 << level;
#pragma GCC unroll 8
        for (int i = 0; i < TRAIT_BITS; i++) {
            if (i & span)
                continue;
            Bitboard exchanged = ((sets[i] >> span) ^ sets[i + span]) & LOW_HALVES[level];
            sets[i + span] ^= exchanged;
            sets[i] ^= exchanged << span;
        }
    }
}

void policy_find_traits(Traits *traits, const Survey *survey, const Position *position) {
    if (position->phase == PHASE_LAYOUT)
        find_layout_traits(traits->sets, survey, position);
    else if (position->turn.stage == STAGE_REMOVAL)
        find_removal_traits(traits->sets, survey, position);
    else
        find_move_traits(traits->sets, survey, position);
    transpose(traits->sets);
}
