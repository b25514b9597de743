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

// The size of table that suits such a search, on a machine with so much memory.
int budget_table_mb(const Budget *budget, const SearchLimits *limits, int threads,
                    uint64_t memory_bytes);
