// The search's tuned numbers. Change one only if a match supports it. Depths are in moves, and
// scores in hundredths of a stone.
#pragma once

enum {
    // The root
    ASPIRATION_MIN_DEPTH = 4,
    ASPIRATION_WINDOW = 80,

    // Giving up on a position that is far above beta
    FUTILITY_MAX_DEPTH = 4,
    FUTILITY_MARGIN = 120, // for each move of depth

    // How many choices are searched: BASE + GROWTH * depth * depth / 4
    WIDTH_BASE = 5,
    WIDTH_GROWTH = 8,
    NARROW_WIDTH_BASE = 2, // for removals, and for the stone that flies
    NARROW_WIDTH_GROWTH = 3,

    // Late choices lose log2(depth) * log2(number) * this / 100 moves of depth
    REDUCTION_PERCENT = 30,

    // Quiescence
    QUIESCENCE_MOVES = 4, // a dalian captures for ever, so there must be a bound
    QUIESCENCE_WIDTH = 3,

    // Chains can be astronomically many. From this fork of one on, only the likeliest choice is
    // followed.
    MAX_CHAIN_FORKS = 5,

    // Ordering. A choice that promises PROMISE_SCALE more is e times as likely to be the best.
    PROMISE_SCALE = 256,
    HISTORY_LIMIT = 8192,
    HISTORY_BONUS = 64, // times depth squared
    HISTORY_SHIFT = 4,  // from a history count to promise
    KILLER_BONUS = 200,

    // The clock
    LAYOUT_CLOCK_PERCENT = 15,          // the layout's share of the time
    BATTLE_HORIZON = 24,                // a battle move gets one part in this many of the time left
    RESERVED_MOVES = 30,                // the overhead of this many battle moves is kept back,
    RESERVED_MOVES_PER_100_STONES = 70, // and of more while the weaker side has stones
    MAX_OVERRUN_PERCENT = 300,          // of a move's share, to finish a depth
    NEW_DEPTH_PERCENT = 60, // no new depth is begun once this much of the share is spent
};
