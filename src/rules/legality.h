// Judges a whole move by walking it, since there may be too many moves to list.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

#include <stddef.h>

// A code rather than a sentence, so that a front end can explain it in its own language.
typedef enum {
    FAULT_NONE,
    FAULT_GAME_OVER,       // a side is short of stones, or has won by dalians
    FAULT_OFF_BOARD,       // `point` is not on this board
    FAULT_MUST_PLACE,      // the layout takes only placements
    FAULT_MUST_MOVE,       // the battle takes none
    FAULT_CENTRE_FIRST,    // the first two stones go on the centre points
    FAULT_OCCUPIED,        // `point` is not empty
    FAULT_NOT_OWN_STONE,   // the mover has no stone on `point`
    FAULT_CANNOT_FLY,      // `point` is not adjacent, and the mover has too many stones to fly
    FAULT_CROOKED_HOP,     // `point` is not two points away in a straight line
    FAULT_NOTHING_TO_JUMP, // no enemy stone on `point`
    FAULT_SINGLE_JUMP,     // the ban is in force
    FAULT_REMOVAL_COUNT,   // the move must remove exactly `owed` stones
    FAULT_NOT_ENEMY_STONE  // no enemy stone is left on `point` to remove
} MoveFault;

typedef struct {
    MoveFault fault;
    Point point;
    int owed; // the removals due; set whenever the path itself is legal
} Verdict;

// If the move is legal and `after` is not NULL, that gets the new position; it may be `position`.
// Draws are not considered: see game.h.
Verdict move_judge(const Position *position, const Move *move, Position *after);

static inline bool move_is_legal(const Position *position, const Move *move) {
    return move_judge(position, move, NULL).fault == FAULT_NONE;
}

// Plays a move, or leaves the position as it is and explains: "h7-g7 is illegal: g7 is not empty".
bool position_play(Position *position, const Move *move, Error *error);
