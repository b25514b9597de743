// The search's tuned numbers. Change one only if a match supports it. Depths are in moves, and
// scores in hundredths of a stone.
#pragma once

// TUNED(NAME, VALUE, STEP) is a constant that tools/tune.py may vary, by about STEP at a time. In a
// build with JIUQI_TUNE it is a variable, which tuning.c sets from the environment.
#ifndef TUNED
#ifdef JIUQI_TUNE
#define TUNED(name, value, step) extern int name
#else
#define TUNED(name, value, step) enum { name = (value) }
#endif
#endif

// The root
enum {
    ASPIRATION_MIN_DEPTH = 4,
    WARM_UP_DEPTH = 2,  // every thread searches this far, to put its candidates in order
    HEARTBEAT_MS = 1000 // the listener hears at least this often
};
TUNED(ASPIRATION_WINDOW, 40, 10);

// Reverse futility pruning: a position that is above beta by BASE + MARGIN * depth is not searched
TUNED(FUTILITY_MAX_DEPTH, 12, 2);
TUNED(FUTILITY_BASE, 50, 15);
TUNED(FUTILITY_MARGIN, 45, 8);
// Razoring: nor is one that is below it by MARGIN * depth
TUNED(RAZORING_MAX_DEPTH, 2, 1);
TUNED(RAZORING_MARGIN, 190, 30);
// Internal iterative reduction: from this depth on, one without a table choice loses a move of it
TUNED(IIR_MIN_DEPTH, 5, 1);
// A score in the table that is this far from beta will do though it is a move too shallow
TUNED(SHALLOW_SCORE_MARGIN, 70, 15);

// Ordering. A choice that promises PROMISE_SCALE more is e times as likely to be the best.
enum {
    PROMISE_SCALE = 256,
    HISTORY_LIMIT = 8192,
    HISTORY_SHIFT = 4 // from a history count to promise
};
TUNED(HISTORY_BONUS, 128, 32); // times depth squared
TUNED(LINE_PROMISE, 768, 128); // for a choice that makes or spoils a line capture

// Late move pruning: at most BASE + GROWTH * depth * depth / 4 choices are searched
TUNED(WIDTH_BASE, 3, 1);
TUNED(WIDTH_GROWTH, 5, 1);
TUNED(LATER_WIDTH_BASE, 3, 1); // for the later choices of a move, such as removals
TUNED(LATER_WIDTH_GROWTH, 2, 1);
// Policy pruning: and none that promises BASE + GROWTH * depth less than the likeliest
TUNED(GAP_BASE, 300, 60);
TUNED(GAP_GROWTH, 176, 30);
// Late move reductions: choice number N loses log2(depth) * log2(N) * this / 100 moves of depth
TUNED(REDUCTION_PERCENT, 36, 5);
TUNED(LATER_REDUCTION_PERCENT, 58, 8);
TUNED(ROOT_REDUCTION_PERCENT, 18, 4);
TUNED(CAPTURE_RELIEF_PERCENT, 50, 20); // of a move, off the reduction of a capture

// Quiescence
TUNED(QUIESCENCE_MOVES, 4, 1);     // a dalian captures for ever, so there must be a bound
TUNED(QUIESCENCE_MARGIN, 190, 30); // delta pruning: no capture is tried this far below alpha

// Chains can be astronomically many. From this fork of one on, only the likeliest choice is
// followed.
enum { MAX_CHAIN_FORKS = 5 };

// Trial battles, in the layout
enum {
    TRIALS_MIN_EMPTY = 10,    // with fewer empty points, the tree reaches the battle by itself,
    TRIALS_OUTDONE_DEPTH = 3, // and once it sees this many moves into it, it needs no correction
    TRIALS_MIN_NODES = 2000,  // a search with a lower limit plays none
    MAX_TREE_PERCENT = 50,
    PACED_PERCENT = 6, // of a search, during which trials and depths take turns
    TRIAL_FIRST_DEPTH = 3,
    TRIAL_SCORE_LIMIT = 1400,
    MIDDLE_STONES = 36,
    DOUBT_OF_MEAN = 2 // as if so many more trials had brought no surprise
};
TUNED(TREE_PERCENT, 20, 6); // of the first thread's work, times the threads, goes to the tree
// A trial deepens until it has had NODES, plus PER_STONE for each stone after MIDDLE_STONES, plus
// one for every PER_EXTRA_NODE trials before it
TUNED(TRIAL_NODES, 42, 15);
TUNED(TRIAL_NODES_PER_STONE, 3, 1);
TUNED(TRIALS_PER_EXTRA_NODE, 8, 2);
TUNED(FILLING_WHIM, 4, 1); // chance adds up to 32 times this to a point's rating
// What their findings count for
TUNED(EFFECT_PERCENT, 70, 12);
TUNED(EXPECTED_PERCENT, 66, 10);   // of the filled layout's evaluation is taken off a trial's score
TUNED(TRIALS_KEPT_PERCENT, 70, 6); // for each stone that is placed since
TUNED(MAX_TRIALS_KEPT, 600, 150);
TUNED(DOUBT_AT_CENTRE_PERCENT, 190, 60); // of a unit of variance, which takes about four trials
TUNED(DOUBT_GROWTH_PERCENT, 114, 3);     // for each half line further out
TUNED(DOUBTFUL_STONES, 20, 5);           // with this few on the board, doubt is twice as great

// The clock
enum {
    RESERVED_MOVES = 30,                // the overhead of this many battle moves is kept back,
    RESERVED_MOVES_PER_100_STONES = 70, // and of more while the weaker side has stones
    SAFETY_MS = 500,   // a clock that is refilled keeps this much against delays on a busy machine
    HURRY_PERCENT = 5, // of a move's usual time, once the clock is down to that
    MAX_OVERRUN_PERCENT = 300,    // of a move's share, to finish a depth
    LAYOUT_OVERRUN_PERCENT = 130, // less, as the battle must have its time
};
TUNED(LAYOUT_CLOCK_PERCENT, 55, 5);     // the layout's share of the time
TUNED(EARLY_PLACEMENTS_PERCENT, 36, 5); // each of these gets WEIGHT times the time of a later one
TUNED(EARLY_PLACEMENT_WEIGHT, 4, 1);
TUNED(BATTLE_HORIZON, 24, 3); // a battle move gets one part in this many of the time left
TUNED(SOFT_PERCENT, 60, 8);   // of the move's share: after that, a finished depth ends the search

// A table that fits itself to the search is about half full at the end of it
enum {
    USUAL_NODES_PER_MS = 1500,
    NODES_PER_TABLE_MB = 100000,
    LONGEST_FITTED_MS = 15000, // an analysis without end counts as this long
    TABLE_MEMORY_PARTS = 16    // it takes at most one of so many parts of the machine's memory
};
