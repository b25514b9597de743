// The random placements that a self-play game starts with, so that no two games are alike.
#pragma once

#include "base/random.h"
#include "rules/position.h"

enum {
    MIN_OPENING_PLIES = 2,
    // If a game does not explore, its opening alone tells it from the other games, and two
    // placements leave no choice but a mirror.
    MIN_OPENING_PLIES_WITHOUT_EXPLORING = 6,
    MAX_OPENING_PLIES = 14,
    OPENING_REACH = 3 // lines from the middle
};

static inline int opening_length(int least, Random *random) {
    return least + random_below(random, MAX_OPENING_PLIES - least + 1);
}

static inline Point opening_placement(const Position *position, Random *random) {
    int first = position->rules.size / 2 - OPENING_REACH;
    for (;;) {
        int row = first + random_below(random, 2 * OPENING_REACH);
        Point point = point_at(first + random_below(random, 2 * OPENING_REACH), row);
        if (bitboard_has(position_placements(position), point))
            return point;
    }
}
