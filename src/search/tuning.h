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

// Below the root, depth is counted in fractions of a move
enum {
    ONE_MOVE = 16,
    DEPTH_TOLERANCE = ONE_MOVE / 4 // a search that is only this much too shallow is not repeated
};

// The root
enum {
    ASPIRATION_MIN_DEPTH = 4,
    WARM_UP_DEPTH = 2,  // every thread searches this far, to put its candidates in order
    HEARTBEAT_MS = 1000 // the listener hears at least this often
};
TUNED(ASPIRATION_WINDOW, 40, 10);

// Reverse futility pruning: a position that is above beta by BASE + MARGIN * depth is not searched
TUNED(FUTILITY_MAX_DEPTH, 12, 2);
TUNED(FUTILITY_BASE, 25, 15);
TUNED(FUTILITY_MARGIN, 45, 8);
TUNED(ENEMY_GATE_PENALTY, 50, 20); // off the evaluation, there and in quiescence
// Razoring: nor is one that is below it by MARGIN * depth
TUNED(RAZORING_MAX_DEPTH, 2, 1);
TUNED(RAZORING_MARGIN, 190, 30);
// Internal iterative reduction: from this depth on, one without a table choice loses some of it
TUNED(IIR_MIN_DEPTH, 4, 1);
TUNED(IIR_REDUCTION, 16, 4); // in parts of ONE_MOVE
// A score in the table that is this far from beta will do though it is a move too shallow
TUNED(SHALLOW_SCORE_MARGIN, 55, 15);

// Correction history: this much of the evaluation's usual error is added to it
enum { CORRECTION_SCALE = 16 }; // corrections are finer than scores
TUNED(CHOICE_CORRECTION_PERCENT, 70, 15);
TUNED(GATE_CORRECTION_PERCENT, 30, 15);
TUNED(CORRECTION_MEMORY, 24, 6); // in moves of depth
TUNED(TREE_CORRECTION_LIMIT, 300, 60);

// Ordering. A choice whose priority is PRIORITY_SCALE higher is e times as likely to be the best.
enum {
    PRIORITY_SHIFT = 8,
    PRIORITY_SCALE = 1 << PRIORITY_SHIFT,
    HISTORY_LIMIT = 8192,
    HISTORY_SHIFT = 4 // from a history count to priority
};
TUNED(CONTINUATION_SHIFT, 4, 1);
TUNED(HISTORY_BONUS, 350, 90); // times depth squared
TUNED(MAX_HISTORY_BONUS, 1400, 300);
TUNED(COUNTERMOVE_PRIORITY, 280, 80); // for what last refuted the choice before
TUNED(LINE_PRIORITY, 768, 128);       // for a choice that makes or spoils a line capture

// Late move pruning: at most BASE + GROWTH * depth * depth / 4 choices are searched
TUNED(WIDTH_BASE, 3, 1);
TUNED(WIDTH_GROWTH, 5, 1);
TUNED(LATER_WIDTH_BASE, 3, 1); // for the later choices of a move, such as removals
TUNED(LATER_WIDTH_GROWTH, 2, 1);
// Policy pruning: and none whose priority is BASE + GROWTH * depth below the highest
TUNED(GAP_BASE, 340, 60);
TUNED(GAP_GROWTH, 130, 30);
// Late move reductions: choice number N loses log2(depth) * log2(N) * this / 100 moves of depth
TUNED(REDUCTION_PERCENT, 36, 5);
TUNED(LATER_REDUCTION_PERCENT, 58, 8);
TUNED(ROOT_REDUCTION_PERCENT, 18, 4);
TUNED(REDUCTION_RELIEF_PERCENT, 50, 15); // of a move, off every reduction
TUNED(CAPTURE_RELIEF_PERCENT, 50, 20);   // and further off that of a capture
TUNED(HISTORY_RELIEF_PERCENT, 80, 20);   // and off that of a choice with the best history there is

// Quiescence
TUNED(QUIESCENCE_MOVES, 4, 1);     // a dalian captures for ever, so there must be a bound
TUNED(QUIESCENCE_MARGIN, 170, 30); // delta pruning: no capture is tried this far below alpha

// Chains can be astronomically many. From this fork of one on, only the likeliest choice is
// followed.
enum { MAX_CHAIN_FORKS = 5 };

// Trial battles, in the layout
enum {
    TRIALS_MIN_EMPTY = 10,       // with fewer empty points, the tree reaches the battle by itself
    TRIALS_MIN_NODES = 2000,     // a search with a lower limit plays none
    NODES_AT_SECOND_DEPTH = 512, // see depth_reached()
    MAX_TRIAL_DEPTH = 40,
    TRIAL_SCORE_LIMIT = 1400,
    CORRECTION_LIMIT = 600, // in the line history
    MEAN_PRIOR_TRIALS = 4   // the evaluation counts as so many trials
};
// The mover's score is the trials' mean plus this part of the best effect, which falls as the board
// fills. They are fitted so that the score holds steady along the best line, and change no move.
enum { INITIATIVE_PERMILLE = 275, INITIATIVE_FALL = 210, LEAST_INITIATIVE_PERMILLE = 150 };
// A trial gets (stones + HEAD_START) * sqrt(nodes so far) * SIZE / 10,000 nodes
TUNED(TRIAL_SIZE, 55, 10);
TUNED(TRIAL_HEAD_START, 15, 4);
TUNED(TRIAL_WINDOW, 42, 15); // on each side of the expected score,
TUNED(CONTROL_VARIATE_PERCENT, 96,
      12);                        // which is the usual one, plus this much of an unusual evaluation
TUNED(USUAL_SCORE_MEMORY, 24, 6); // in trials
TUNED(USUAL_EVALUATION_MEMORY, 64, 16);
TUNED(TRIAL_FUTILITY, 50, 20);        // added to the margin of reverse futility pruning
TUNED(LINE_HISTORY_MEMORY, 16, 6);    // in visits
TUNED(LINE_HISTORY_EXTENSION, 10, 2); // in parts of ONE_MOVE, for the choice of an entry
TUNED(LINE_HISTORY_MIN_VISITS, 2, 1); // that has this many
TUNED(DELTA_NODES_PERCENT, 18, 4);    // of the search, for measuring deltas
// The AMAF statistics
TUNED(DELTA_PERCENT, 65, 8); // a narrow window shows only about this much of a residual
TUNED(RESIDUAL_LIMIT, 600, 100);
TUNED(GUESS_PERCENT, 100, 30);        // from a placement's evaluation to its likely effect
TUNED(LASTING_GUESS_PERCENT, 15, 6);  // and this much more stays, whatever the trials find
TUNED(ACTIVITY_EFFECT, 440, 200);     // of a point whose stone made all the best moves
TUNED(TRIALS_KEPT_PERCENT, 67, 6);    // for each stone that is placed since
TUNED(DELTAS_KEPT_PERCENT, 50, 10);   // likewise
TUNED(PRIOR_TRIALS_AT_CENTRE, 13, 4); // the guess counts as so many trials,
TUNED(PRIOR_GROWTH_PERCENT, 109, 3);  // times this for each half line further out
TUNED(PRIOR_EARLY_STONES, 20, 5);     // with this few on the board, that weight is twice as great
TUNED(OVERRULE_MARGIN, 10, 4);        // by which a placement must beat those that the book favours

// The clock
enum {
    RESERVED_MOVES = 30,                // the overhead of this many battle moves is kept back,
    RESERVED_MOVES_PER_100_STONES = 70, // and of more while the weaker side has stones
    SAFETY_MS = 500, // a clock that is refilled keeps this much against delays on a busy machine
    SUDDEN_DEATH_SAFETY_MS = 150, // any other clock, less: what it keeps is never played with
    HURRY_PERCENT = 5,            // of a move's usual time, once the clock is down to that
};
TUNED(LAYOUT_CLOCK_PERCENT, 52, 5); // the layout's share of the time
// A side's early placements have WEIGHT, which then falls towards 1 over the fading ones
TUNED(EARLY_PLACEMENTS, 45, 5);
TUNED(FADING_PLACEMENTS, 56, 8);
TUNED(EARLY_PLACEMENT_WEIGHT, 10, 3);
TUNED(BATTLE_HORIZON, 19, 3);          // a battle move gets one part in this many of the time left
TUNED(HORIZON_PER_MISSING_LINE, 4, 1); // a smaller board's battle stays open for longer
// Of a move's share: after SOFT, a finished depth ends the search, and after OVERRUN it just ends
TUNED(SOFT_PERCENT, 60, 8);
TUNED(OVERRUN_PERCENT, 300, 50);
enum { LAYOUT_OVERRUN_PERCENT = 130 }; // less, as the battle must have its time
// The soft limit falls for each depth that the best move has lasted, and by e to the power of
// EFFORT times that move's share of the nodes. It halves with a score far from even.
TUNED(STABLE_DEPTH_PERCENT, 14, 3);
TUNED(EFFORT_PERCENT, 200, 40);
TUNED(HALF_TIME_SCORE, 1000, 150);
enum { MOST_STABLE_DEPTHS = 8, USUAL_STABLE_DEPTHS = 4, USUAL_BEST_PERCENT = 65 };

// Threads
enum {
    MOST_FITTED_THREADS = 8,
    DEPTHS_AT_ONCE = 4, // over which they are spread
    CLAIM_MIN_DEPTH = 3 // a shallower search is over too soon to be worth sharing
};

// A table that fits itself to the search is about half full at the end of it
enum {
    USUAL_NODES_PER_MS = 1500,
    NODES_PER_TABLE_MB = 100000,
    LONGEST_FITTED_MS = 15000, // an analysis without end counts as this long
    TABLE_MEMORY_PARTS = 16    // it takes at most one of so many parts of the machine's memory
};
