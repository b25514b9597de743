// The eight symmetries of the board.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

// The first four keep the marked diagonal, and only they relate layout positions.
typedef enum {
    SYMMETRY_IDENTITY,
    SYMMETRY_HALF_TURN,
    SYMMETRY_DIAGONAL,      // swaps letters and numbers
    SYMMETRY_ANTI_DIAGONAL, // reflects in the other long diagonal
    SYMMETRY_MIRROR_LETTERS,
    SYMMETRY_MIRROR_NUMBERS,
    SYMMETRY_TURN_LEFT,
    SYMMETRY_TURN_RIGHT
} Symmetry;
enum { LAYOUT_SYMMETRY_COUNT = 4, SYMMETRY_COUNT = 8 };

static inline int symmetry_count(Phase phase) {
    return phase == PHASE_LAYOUT ? LAYOUT_SYMMETRY_COUNT : SYMMETRY_COUNT;
}

static inline Symmetry symmetry_inverse(Symmetry symmetry) {
    return symmetry >= SYMMETRY_TURN_LEFT ? symmetry ^ 1 : symmetry;
}

Point symmetry_point(Symmetry symmetry, int size, Point point);
Move symmetry_move(Symmetry symmetry, int size, const Move *move);
Position symmetry_position(Symmetry symmetry, const Position *position);

// A bit for each symmetry that leaves the position as it is.
unsigned position_mirrors(const Position *position);
// Whether two moves of a position are the same but for one of its `mirrors`.
bool moves_mirror(const Move *a, const Move *b, unsigned mirrors, int size);
// Those of `mirrors` that leave the move as it is.
unsigned move_own_mirrors(const Move *move, unsigned mirrors, int size);
// Lists the other moves that are the same as this one in the position, and returns how many.
int move_mirror_images(const Position *position, const Move *move, Move images[SYMMETRY_COUNT]);
