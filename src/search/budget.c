#include "search/budget.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <math.h>

// However the clock is set, one move never takes more than this part of it.
static const double MAX_CLOCK_SHARE = 0.7;
// Where the overhead alone would use up the clock, it may still claim only this part.
static const double MAX_OVERHEAD_SHARE = 0.98;

// The claim on the clock of a side's last so many placements. The early ones claim most, since they
// fill the middle, where the battle begins.
static double weight_of_last(int placements, int all_placements) {
    int late = all_placements * (100 - EARLY_PLACEMENTS_PERCENT) / 100;
    return placements + (EARLY_PLACEMENT_WEIGHT - 1) * int_max(placements - late, 0);
}

// The battle is mostly decided early, so each of its moves gets a fixed part of what is left. That
// never runs out, however long the game.
static double share_of_spare_time(const Position *position, int placements) {
    if (position->phase == PHASE_BATTLE)
        return 1.0 / BATTLE_HORIZON;
    int all = position->rules.size * position->rules.size / 2;
    double left = weight_of_last(placements, all);
    double battle = weight_of_last(all, all) * (100 - LAYOUT_CLOCK_PERCENT) / LAYOUT_CLOCK_PERCENT;
    return (left - weight_of_last(placements - 1, all)) / (left + battle);
}

static Budget budget_from_clock(const SearchLimits *limits, const Position *position) {
    const SearchClock *clock = &limits->clock;
    int placements = position->phase == PHASE_LAYOUT ? (position_empty_count(position) + 1) / 2 : 0;
    double share = share_of_spare_time(position, placements);
    int stones = int_min(position->count[WHITE], position->count[BLACK]) + placements;
    int moves = placements + RESERVED_MOVES + stones * RESERVED_MOVES_PER_100_STONES / 100;
    if (clock->moves_to_go > 0 && clock->moves_to_go < moves) {
        moves = clock->moves_to_go;
        // Time saved is of no use to the battle if the clock is refilled before it.
        if (moves <= placements || position->phase == PHASE_BATTLE)
            share = fmax(share, 1.0 / (moves + 1));
    }
    double remaining = fmax(clock->remaining_ms, 0);
    double gain = clock->increment_ms - limits->overhead_ms; // what each move adds to the clock
    double reserve = fmin(fmax(-gain, 0) * moves, remaining * MAX_OVERHEAD_SHARE);
    double spare = fmax(remaining - fmax(reserve, limits->overhead_ms), 0);
    // The safety reserve is no share of the clock, or else each delay would shrink it for good.
    double safety = clock->increment_ms > 0 || clock->moves_to_go ? SAFETY_MS : 0;
    double hurried = (spare * share + fmax(gain, 0)) * HURRY_PERCENT / 100;
    double target = fmax((spare - safety) * share + fmax(gain, 0), hurried);
    double most = fmax((spare - safety) * MAX_CLOCK_SHARE, fmin(hurried, spare * MAX_CLOCK_SHARE));
    int overrun = position->phase == PHASE_LAYOUT ? LAYOUT_OVERRUN_PERCENT : MAX_OVERRUN_PERCENT;
    return (Budget){fmin(target, most) * SOFT_PERCENT / 100, fmin(target * overrun / 100, most),
                    fmin(target, most)};
}

Budget budget_for_move(const SearchLimits *limits, const Position *position) {
    Budget budget = {INFINITY, INFINITY, INFINITY};
    if (limits->clock.running)
        budget = budget_from_clock(limits, position);
    if (limits->movetime_ms > 0)
        budget.hard_ms = fmin(budget.hard_ms, limits->movetime_ms);
    budget.share_ms = fmin(budget.share_ms, budget.hard_ms);
    return budget;
}

int budget_table_mb(const Budget *budget, const SearchLimits *limits, int threads,
                    uint64_t memory_bytes) {
    double nodes = fmin(budget->share_ms, LONGEST_FITTED_MS) * threads * USUAL_NODES_PER_MS;
    if (limits->nodes)
        nodes = fmin(nodes, (double)limits->nodes);
    int megabytes = DEFAULT_HASH_MB;
    while (megabytes < nodes / NODES_PER_TABLE_MB &&
           ((uint64_t)megabytes << 21) <= memory_bytes / TABLE_MEMORY_PARTS)
        megabytes *= 2;
    return megabytes;
}
