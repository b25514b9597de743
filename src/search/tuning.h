// The search's tuned numbers. Change one only if a match supports it. Depths are in moves, and
// scores in hundredths of a stone.
#pragma once

enum {
    // The root
    ASPIRATION_MIN_DEPTH = 4,
    ASPIRATION_WINDOW = 40,
    WARM_UP_DEPTH = 2, // every thread searches this far, to put its candidates in order

    // A position is left unsearched if it is above beta by BASE + MARGIN * depth
    FUTILITY_MAX_DEPTH = 12,
    FUTILITY_BASE = 50,
    FUTILITY_MARGIN = 45,
    // ... or below it by MARGIN * depth
    HOPELESS_MAX_DEPTH = 2,
    HOPELESS_MARGIN = 190,
    // From this depth on, one that the table does not know is searched a move less deeply
    UNKNOWN_MIN_DEPTH = 5,
    // A score in the table that is this far from beta will do though it is a move too shallow
    SHALLOW_SCORE_MARGIN = 70,

    // Ordering. A choice that promises PROMISE_SCALE more is e times as likely to be the best.
    PROMISE_SCALE = 256,
    HISTORY_LIMIT = 8192,
    HISTORY_BONUS = 128, // times depth squared
    HISTORY_SHIFT = 4,   // from a history count to promise

    // At most BASE + GROWTH * depth * depth / 4 choices are searched
    WIDTH_BASE = 3,
    WIDTH_GROWTH = 5,
    LATER_WIDTH_BASE = 3, // for the later choices of a move, such as removals
    LATER_WIDTH_GROWTH = 2,
    // ... and none that promises BASE + GROWTH * depth less than the likeliest
    GAP_BASE = 300,
    GAP_GROWTH = 176,
    // Choice number N loses log2(depth) * log2(N) * this / 100 moves of depth
    REDUCTION_PERCENT = 36,
    LATER_REDUCTION_PERCENT = 58,
    ROOT_REDUCTION_PERCENT = 18,
    CAPTURE_RELIEF_PERCENT = 50, // of a move, off the reduction of a capture

    // Quiescence
    QUIESCENCE_MOVES = 4,    // a dalian captures for ever, so there must be a bound
    QUIESCENCE_MARGIN = 190, // no capture is tried this far below alpha

    // Chains can be astronomically many. From this fork of one on, only the likeliest choice is
    // followed.
    MAX_CHAIN_FORKS = 5,

    // Trial battles, in the layout. With fewer empty points than this, the tree reaches the battle
    // by itself, and once it sees OUTDONE_DEPTH moves into it, it needs no correction.
    TRIALS_MIN_EMPTY = 10,
    TRIALS_OUTDONE_DEPTH = 3,
    TRIALS_MIN_NODES = 2000, // a search with a lower limit plays none
    TREE_PERCENT = 20,       // of the first thread's work goes to the tree, times the threads,
    MAX_TREE_PERCENT = 50,   // up to this
    PACED_PERCENT = 6,       // of a search, during which trials and depths take turns
    // A trial deepens until it has had NODES, plus PER_STONE for each stone after MIDDLE_STONES,
    // plus one for every PER_EXTRA_NODE trials before it
    TRIAL_FIRST_DEPTH = 3,
    TRIAL_NODES = 42,
    TRIAL_NODES_PER_STONE = 3,
    MIDDLE_STONES = 36,
    TRIALS_PER_EXTRA_NODE = 8,
    TRIAL_SCORE_LIMIT = 1400,
    FILLING_WHIM = 4, // chance adds up to 32 times this to a point's rating
    // What their findings count for
    EFFECT_PERCENT = 70,
    EXPECTED_PERCENT = 66,    // of the filled layout's evaluation is taken off a trial's score
    TRIALS_KEPT_PERCENT = 70, // for each stone that is placed since
    MAX_TRIALS_KEPT = 600,
    DOUBT_OF_MEAN = 2,             // as if so many more trials had brought no surprise
    DOUBT_AT_CENTRE_PERCENT = 190, // of a unit of variance, which takes about four trials
    DOUBT_GROWTH_PERCENT = 114,    // for each half line further out
    DOUBTFUL_STONES = 20,          // with this few on the board, doubt is twice as great

    // The clock
    LAYOUT_CLOCK_PERCENT = 55,     // the layout's share of the time
    EARLY_PLACEMENTS_PERCENT = 36, // each of these gets WEIGHT times the time of a later one
    EARLY_PLACEMENT_WEIGHT = 4,
    BATTLE_HORIZON = 24,                // a battle move gets one part in this many of the time left
    RESERVED_MOVES = 30,                // the overhead of this many battle moves is kept back,
    RESERVED_MOVES_PER_100_STONES = 70, // and of more while the weaker side has stones
    MAX_OVERRUN_PERCENT = 300,          // of a move's share, to finish a depth
    LAYOUT_OVERRUN_PERCENT = 130,       // less, as the battle must have its time
    NEW_DEPTH_PERCENT = 60, // of the share: after that, a finished depth ends the search
};
