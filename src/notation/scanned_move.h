// A move as a text spells it. The notations do not all say whether it is a jump or a flight, so it
// takes a position to make a Move of it.
#pragma once

#include "notation/notation.h"

enum { NO_INDEX = -1, MAX_LISTED_POINTS = MAX_BOARD_SIZE * MAX_BOARD_SIZE };

typedef struct {
    int count;
    unsigned colours; // 1 << colour, for each that the text gives one of the points
    uint8_t points[MAX_LISTED_POINTS];
} PointList;

typedef struct {
    NotationStyle style;
    int index; // its number in a record, or NO_INDEX
    PointList path;
    PointList jumped;
    PointList removed; // in `amdo` it starts with the jumped stones
    bool crossed;      // some points of the path are joined by x, so it is a chain
    bool dashed;       // some are joined by a dash or an arrow
} ScannedMove;

void scanned_move_init(ScannedMove *scanned, NotationStyle style);
// `colour` is NO_COLOUR where the text does not say.
bool point_list_add(PointList *list, Point point, Colour colour, Error *error);

ALWAYS_INLINE Bitboard point_list_set(const PointList *list) {
    Bitboard set = BITBOARD_EMPTY;
    for (int i = 0; i < list->count; i++)
        set |= bitboard_of(list->points[i]);
    return set;
}

// Turns the points from the text's view of the board into ours.
void scanned_move_turn(ScannedMove *scanned, Symmetry view, int size);

// Finds the move that a record means, which gives every landing point. Checks the stated colours
// and the jumped stones, and leaves the rest of legality to the caller. For an operator's shorter
// texts, see move_entry.h.
bool scanned_move_resolve(const ScannedMove *scanned, const Position *position, Move *move,
                          Error *error);
