// A rule set: the points on which programs and referees differ. See docs/rules.md.
#pragma once

#include <stdbool.h>
#include <string.h>

enum { MIN_BOARD_SIZE = 6, MAX_BOARD_SIZE = 14, MAX_LINE_CAPTURE = 2, MAX_DALIANS_TO_WIN = 3 };
enum { BOARD_SIZES = (MAX_BOARD_SIZE - MIN_BOARD_SIZE) / 2 + 1 };

// Sizes are even. This numbers them from 0, for tables with an item for each.
static inline int size_index(int size) {
    return (size - MIN_BOARD_SIZE) / 2;
}

// When a jump chain needs at least two hops.
typedef enum { BAN_AGAINST_FLYER, BAN_BOTH, BAN_NONE } SingleJumpBan;

typedef struct {
    int size;
    int fly_at;     // a side with at most this many stones may fly
    int lose_below; // a side with fewer stones has lost
    SingleJumpBan single_jump_ban;
    int repetition_draw; // 0 is off
    int quiet_draw;      // 0 is off
    int line_capture;    // removals for filling a row or a column; 0 is off
    int dalians_to_win;  // 0 is off
} Rules;

// What a key takes when a rule set leaves it out; equal to the `competition` set.
static inline Rules rules_default(void) {
    return (Rules){.size = 14,
                   .fly_at = 14,
                   .lose_below = 4,
                   .single_jump_ban = BAN_AGAINST_FLYER,
                   .repetition_draw = 3,
                   .quiet_draw = 100};
}

static inline bool rules_equal(const Rules *a, const Rules *b) {
    return memcmp(a, b, sizeof *a) == 0;
}
