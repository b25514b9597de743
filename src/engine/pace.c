#include "engine/pace.h"

#include "base/numbers.h"
#include "search/budget.h"

#include <math.h>

static const double ASSUMED_NODES_PER_MS = 1000; // for each thread, until a search has shown more
static const double MIN_SAMPLE_MS = 20;          // shorter searches say little about the speed
static const double MOST_NODES = 1e18;

void pace_observe(Pace *pace, Phase phase, const SearchReport *report) {
    if (report->elapsed_ms >= MIN_SAMPLE_MS)
        pace->nodes_per_ms[phase] = (double)report->nodes / report->elapsed_ms;
}

// As in SearchLimits, 0 nodes means no limit.
SearchSize pace_size_bought(const Pace *pace, const SearchLimits *limits,
                            const Position *position) {
    double speed = pace->nodes_per_ms[position->phase];
    if (speed <= 0)
        speed = ASSUMED_NODES_PER_MS * int_max(1, pace->threads);
    double nodes = speed * budget_for_move(limits, position).share_ms;
    int64_t bought = nodes < MOST_NODES ? (int64_t)nodes + 1 : 0;
    if (limits->nodes && (double)limits->nodes <= fmin(nodes, MOST_NODES))
        bought = (int64_t)limits->nodes;
    return (SearchSize){limits->depth, bought};
}
