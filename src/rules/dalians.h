// Dalians (褡裢) one by one, and the win by them under the `dalians_to_win` rule.
#pragma once

#include "rules/position.h"

typedef struct {
    Bitboard points; // eight: a square at each end of the shuttle
    Point stone;     // the one that shuttles
    Point gate;      // where it goes, the only empty one of the eight
} Dalian;

// Whether `colour` has `wanted` dalians with no point in common while the other side has none,
// whoever is to move. If so, `found` gets them. Never in the layout.
bool dalians_prevail(const Position *position, Colour colour, int wanted,
                     Dalian found[MAX_DALIANS_TO_WIN]);

// Whether `colour` has what the rule asks for. It wins by that only as its own turn begins.
static inline bool dalians_suffice(const Position *position, Colour colour) {
    Dalian found[MAX_DALIANS_TO_WIN];
    return position->rules.dalians_to_win &&
           dalians_prevail(position, colour, position->rules.dalians_to_win, found);
}
