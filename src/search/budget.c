#include "search/budget.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <math.h>

// However the clock is set, one move never takes more than this part of it.
static const double MAX_CLOCK_SHARE = 0.7;
// Where the overhead alone would use up the clock, it may still claim only this part.
static const double MAX_OVERHEAD_SHARE = 0.98;

// The claim on the clock of a side's placement, by how many it has made. The early ones claim most,
// since they fill the middle, where the battle begins.
static double placement_weight(int made) {
    int fading = int_clamp(EARLY_PLACEMENTS + FADING_PLACEMENTS - made, 0, FADING_PLACEMENTS);
    return 1 + (EARLY_PLACEMENT_WEIGHT - 1) * (double)fading / FADING_PLACEMENTS;
}

// The battle is mostly decided early, so each of its moves gets a fixed part of what is left. That
// never runs out, however long the game.
static double share_of_spare_time(const Position *position, int placements) {
    int missing_lines = MAX_BOARD_SIZE - position->rules.size;
    if (position->phase == PHASE_BATTLE)
        return 1.0 / (BATTLE_HORIZON + HORIZON_PER_MISSING_LINE * missing_lines);
    int all = position->rules.size * position->rules.size / 2;
    double whole = 0, left = 0;
    for (int made = 0; made < all; made++) {
        whole += placement_weight(made);
        left += made >= all - placements ? placement_weight(made) : 0;
    }
    double battle = whole * (100 - LAYOUT_CLOCK_PERCENT) / LAYOUT_CLOCK_PERCENT;
    return placement_weight(all - placements) / (left + battle);
}

// A move's share of the clock, once the overhead of all later moves and a safety reserve are kept
// back.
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
    double safety =
        clock->increment_ms > 0 || clock->moves_to_go ? SAFETY_MS : SUDDEN_DEATH_SAFETY_MS;
    double hurried = (spare * share + fmax(gain, 0)) * HURRY_PERCENT / 100;
    double target = fmax((spare - safety) * share + fmax(gain, 0), hurried);
    double most = fmax((spare - safety) * MAX_CLOCK_SHARE, fmin(hurried, spare * MAX_CLOCK_SHARE));
    int overrun = position->phase == PHASE_LAYOUT ? LAYOUT_OVERRUN_PERCENT : OVERRUN_PERCENT;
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

double budget_soft_ms(const Budget *budget, Outlook outlook) {
    double stability =
        pow(1 - STABLE_DEPTH_PERCENT / 100.0,
            int_min(outlook.stable_depths, MOST_STABLE_DEPTHS) - USUAL_STABLE_DEPTHS);
    double rivalry =
        exp(EFFORT_PERCENT / 100.0 * (USUAL_BEST_PERCENT - outlook.best_percent) / 100);
    double lead = (double)outlook.score / HALF_TIME_SCORE;
    return budget->soft_ms * stability * rivalry / (1 + lead * lead);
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
