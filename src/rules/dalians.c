#include "rules/dalians.h"

#include "rules/shapes.h"

ALWAYS_INLINE Bitboard dalian_gates(Bitboard own, Bitboard empty) {
    Corners corners = shapes_corners(own);
    return shapes_threats(&corners, own, BITBOARD_EMPTY, empty).dalians;
}

// The cell that lies ahead of its corner `point`, on the side `which` as in corners_ahead().
ALWAYS_INLINE Bitboard cell_ahead(Point point, Direction heading, int which) {
    Bitboard edge = bitboard_of(point);
    edge |= bitboard_shift(edge, heading);
    if (heading == EAST || heading == WEST)
        return edge | bitboard_shift(edge, which ? NORTH : SOUTH);
    return edge | bitboard_shift(edge, which ? EAST : WEST);
}

// Finds `wanted` dalians with no point in common, of the stones `own` and with gates among `open`.
// It backtracks: taking them greedily would not do, since a gate may have a choice of squares.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DALIANS_TO_WIN
static bool find_apart(const Bitboard *own, const Bitboard *open, int wanted, Dalian *found) {
    if (wanted == 0)
        return true;
    Bitboard gates = dalian_gates(*own, *open), later = gates;
    if (bitboard_count(gates) < wanted)
        return false;
    Corners corners = shapes_corners(*own);
    FOR_EACH_POINT (gate, gates) {
        later ^= bitboard_of(gate);
        for (int way = 0; way < 4 * DIRECTION_COUNT; way++) {
            Direction heading = (Direction)(way >> 2), back = direction_opposite(heading);
            int closed = way & 1, left = way >> 1 & 1; // the sides on which its two squares lie
            Point stone = gate - direction_offset(heading);
            if (!bitboard_has(corners_ahead(&corners, heading, closed), gate) ||
                !bitboard_has(*own & corners_ahead(&corners, back, left), stone))
                continue;
            *found = (Dalian){cell_ahead(gate, heading, closed) | cell_ahead(stone, back, left),
                              stone, gate};
            Bitboard rest = *own & ~found->points;
            if (find_apart(&rest, &later, wanted - 1, found + 1))
                return true;
        }
    }
    return false;
}

bool dalians_prevail(const Position *position, Colour colour, int wanted,
                     Dalian found[MAX_DALIANS_TO_WIN]) {
    Bitboard empty = position_empty(position);
    return position->phase == PHASE_BATTLE &&
           find_apart(&position->stones[colour], &empty, wanted, found) &&
           !bitboard_any(dalian_gates(position->stones[colour_other(colour)], empty));
}
