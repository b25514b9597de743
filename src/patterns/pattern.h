// Patterns: stones that, laid out in advance, close a square on a centre point with the first move
// of the battle. They are written for the full board, and keep their place by the centre on others.
#pragma once

#include "base/error.h"
#include "rules/move.h"
#include "rules/position.h"

enum { BUILT_IN_PATTERNS = 16, MAX_PATTERNS = 256, MAX_REGION_POINTS = 14 };

typedef struct {
    Point from, to;  // the step or hop that closes the square
    Bitboard stones; // the side's own, with the one on `from`
} Pattern;

// Starts zeroed.
typedef struct {
    int count;
    Pattern items[MAX_PATTERNS];
    Bitboard region; // every point that a pattern needs
} PatternSet;

typedef enum { PATTERN_DEAD, PATTERN_ALIVE, PATTERN_COMPLETE } PatternState;

// A pattern as it stands for one side, in the points of the position's own board.
typedef struct {
    PatternState state;
    Move move;            // without its removals
    Bitboard stones;      // all that the side must hold
    Point jumped;         // the point that the other side must hold, or NO_POINT
    Bitboard needs;       // while alive: the points that the side must still take
    bool awaits_opponent; // alive, with `jumped` still empty
} PatternStatus;

// Adds a pattern and its images under the four symmetries, apart from those already there. Refuses
// one that closes no square or outgrows a limit, and then leaves the set as it was.
bool patterns_add(PatternSet *set, const Pattern *pattern, Error *error);
bool patterns_contain(const PatternSet *set, const Pattern *pattern);

// The number by which people know a set's pattern, from 1. Every set starts with the built-in ones,
// which are numbered as docs/patterns.md draws them.
int pattern_id(const PatternSet *set, int index);
// The built-in pattern of that number.
const Pattern *pattern_with_id(const PatternSet *set, int id);

// Without its removals.
Move pattern_move(const Pattern *pattern);
// The enemy stone that the pattern hops over, or NO_POINT.
Point pattern_jumped(const Pattern *pattern);

// In battle nothing can be placed, so a pattern is complete if its move is there to play, else
// dead.
PatternStatus pattern_status(const Pattern *pattern, const Position *position, Colour side);
// "dead", "alive" or "complete".
const char *pattern_state_name(PatternState state);

// Lists a set by letter, then number, and returns how many points it has.
int points_in_text_order(const Bitboard *set, Point *points);

// Where a pattern's point lies on a board of this size.
static inline Point pattern_point_on(int size, Point point) {
    return point - point_centre(MAX_BOARD_SIZE, 0) + point_centre(size, 0);
}
