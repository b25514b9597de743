// Weight tying. Mirror images share one weight, so the evaluation is symmetric. Windows with a
// small rectangle in common share a factor, so a rare window learns from its common relatives.
#pragma once

#include "eval/policy.h"
#include "rules/symmetry.h"

enum { MAX_SHARED_FACTORS = 16, FACTOR_KEYS = 16 * 3 * 729 };

typedef struct {
    WindowList windows;            // of the layout on the full board, which include the battle's
    uint16_t window[LAYOUT_ROWS];  // one that has this row
    uint16_t swapped[LAYOUT_ROWS]; // the row with the colours swapped
    uint16_t images[SYMMETRY_COUNT][LAYOUT_ROWS];
} Ties;

void ties_init(Ties *ties);

// The lowest among the mirror images of a row, or of a policy weight.
int ties_first_row(const Ties *ties, int row);
int ties_first_policy_weight(const Ties *ties, int weight);

// Names the small rectangles in a row by numbers below FACTOR_KEYS. Returns how many.
int ties_shared_factors(const Ties *ties, int row, int keys[MAX_SHARED_FACTORS]);
