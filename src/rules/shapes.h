// Squares, jumps, gates and dalians for a whole side at once, as a few shifts and ANDs.
#pragma once

#include "rules/bitboard.h"

#define FOR_EACH_DIRECTION(direction)                                                              \
    _Pragma("GCC unroll 4") for (Direction direction = EAST; (direction) <= SOUTH; (direction)++)

// For each of the four cells around a point: the points for which that cell's other three corners
// hold a side's stones. A stone of that side on such a point is part of a square.
typedef struct {
    Bitboard north_east, north_west, south_east, south_west;
} Corners;

ALWAYS_INLINE Corners shapes_corners(Bitboard own) {
    Bitboard east = bitboard_facing(own, EAST), west = bitboard_facing(own, WEST);
    Bitboard north = bitboard_facing(own, NORTH), south = bitboard_facing(own, SOUTH);
    return (Corners){
        east & north & bitboard_facing(north, EAST), west & north & bitboard_facing(north, WEST),
        east & south & bitboard_facing(south, EAST), west & south & bitboard_facing(south, WEST)};
}

// A stone that arrives from next door can close only the two cells ahead of it, since each cell
// behind it has lost a corner. These are the two.
ALWAYS_INLINE Bitboard corners_ahead(const Corners *corners, Direction heading, int which) {
    if (heading == EAST)
        return which ? corners->north_east : corners->south_east;
    if (heading == WEST)
        return which ? corners->north_west : corners->south_west;
    if (heading == NORTH)
        return which ? corners->north_east : corners->north_west;
    return which ? corners->south_east : corners->south_west;
}

ALWAYS_INLINE Bitboard corners_either_ahead(const Corners *corners, Direction heading) {
    return corners_ahead(corners, heading, 0) | corners_ahead(corners, heading, 1);
}

ALWAYS_INLINE Bitboard corners_both_ahead(const Corners *corners, Direction heading) {
    return corners_ahead(corners, heading, 0) & corners_ahead(corners, heading, 1);
}

ALWAYS_INLINE Bitboard corners_any(const Corners *corners) {
    return corners_either_ahead(corners, EAST) | corners_either_ahead(corners, WEST);
}

ALWAYS_INLINE Bitboard corners_two_or_more(const Corners *corners) {
    return corners_both_ahead(corners, EAST) | corners_both_ahead(corners, WEST) |
           (corners_either_ahead(corners, EAST) & corners_either_ahead(corners, WEST));
}

// The squares that a stone on `point` makes with the stones of `own`.
ALWAYS_INLINE int shapes_squares_at(Bitboard own, Point point) {
    Corners corners = shapes_corners(own);
    Bitboard here = bitboard_of(point);
    return bitboard_any(here & corners.north_east) + bitboard_any(here & corners.north_west) +
           bitboard_any(here & corners.south_east) + bitboard_any(here & corners.south_west);
}

// The squares on the board, each by its south-west corner.
ALWAYS_INLINE Bitboard shapes_squares(Bitboard own) {
    return own & shapes_corners(own).north_east;
}

// The points from which a hop in `heading` is open, whatever stands on them.
ALWAYS_INLINE Bitboard shapes_hop_starts(Bitboard enemy, Bitboard empty, Direction heading) {
    return bitboard_facing(enemy & bitboard_facing(empty, heading), heading);
}

// Where `jumpers` land after one hop in `heading`.
ALWAYS_INLINE Bitboard shapes_hop_landings(Bitboard jumpers, Bitboard enemy, Bitboard empty,
                                           Direction heading) {
    return bitboard_shift(bitboard_shift(jumpers, heading) & enemy, heading) & empty;
}

// The points from which a stone that has just hopped in `heading` can hop again. The way back is
// closed, as the stone there has come off.
ALWAYS_INLINE Bitboard shapes_onward_hop_starts(Bitboard enemy, Bitboard empty, Direction heading) {
    Bitboard starts = BITBOARD_EMPTY;
    FOR_EACH_DIRECTION (onward)
        if (onward != direction_opposite(heading))
            starts |= shapes_hop_starts(enemy, empty, onward);
    return starts;
}

// What one side threatens by a step or a single hop.
typedef struct {
    Bitboard step_gates;   // empty points where a step closes a square
    Bitboard jump_gates;   // where a hop does
    Bitboard double_gates; // where either closes two
    Bitboard dalians;      // step gates whose stone leaves a square that it can close again
    Bitboard landings;     // where a hop ends
    Bitboard chains;       // landings from which the stone can hop again
    Bitboard victims;      // enemy stones that can be jumped
} Threats;

ALWAYS_INLINE Threats shapes_threats(const Corners *corners, Bitboard own, Bitboard enemy,
                                     Bitboard empty) {
    Threats threats = {0};
    FOR_EACH_DIRECTION (heading) {
        Bitboard steps = bitboard_shift(own, heading) & empty;
        Bitboard hops = shapes_hop_landings(own, enemy, empty, heading);
        Bitboard closes = corners_either_ahead(corners, heading);
        Bitboard leaves_square = own & corners_either_ahead(corners, direction_opposite(heading));
        threats.step_gates |= steps & closes;
        threats.jump_gates |= hops & closes;
        threats.double_gates |= (steps | hops) & corners_both_ahead(corners, heading);
        threats.dalians |= bitboard_shift(leaves_square, heading) & empty & closes;
        threats.landings |= hops;
        threats.chains |= hops & shapes_onward_hop_starts(enemy, empty, heading);
        threats.victims |= bitboard_facing(hops, heading);
    }
    return threats;
}
