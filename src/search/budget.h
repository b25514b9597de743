// The time manager: how much of the clock one move may use.
#pragma once

#include "search/search.h"

// All are INFINITY where there is no limit of time.
typedef struct {
    double soft_ms;  // after this, the search ends with the depth under way
    double hard_ms;  // and after this, wherever it is
    double share_ms; // what the move should take on average
} Budget;

Budget budget_for_move(const SearchLimits *limits, const Position *position);

// How a search stands after a depth.
typedef struct {
    int score;
    int stable_depths; // for which the best move has stayed the same
    int best_percent;  // of the nodes went to the best move
} Outlook;

// The soft limit, shortened for an obvious move or a decided game, and stretched for a hard choice.
double budget_soft_ms(const Budget *budget, Outlook outlook);

// The size of table that suits such a search, on a machine with so much memory.
int budget_table_mb(const Budget *budget, const SearchLimits *limits, int threads,
                    uint64_t memory_bytes);
