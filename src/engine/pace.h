// How large a search some limits would buy, which the engine weighs a book's score against.
#pragma once

#include "book/rating.h"
#include "search/search.h"

// The speed of the last search of some length in each phase. Starts zeroed.
typedef struct {
    int threads; // 0 counts as 1
    double nodes_per_ms[2];
} Pace;

void pace_observe(Pace *pace, Phase phase, const SearchReport *report);
SearchSize pace_size_bought(const Pace *pace, const SearchLimits *limits, const Position *position);
