// How much of the clock one move may use.
#pragma once

#include "search/search.h"

// All are INFINITY where there is no limit of time.
typedef struct {
    double new_depth_ms; // no new depth is begun after this
    double stop_ms;
    double share_ms; // what the move should take on average
} Budget;

Budget budget_for_move(const SearchLimits *limits, const Position *position);
