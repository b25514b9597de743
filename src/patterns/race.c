// Negamax with null windows and memoised bounds, over (region contents, side to place, whether the
// last turn was a pass). States are solved on demand, and only as far as the question "is the value
// at least N?" needs, so an engine pays for a small part of them and nothing when it starts.
#include "patterns/race.h"

#include "patterns/pattern_file.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { VALUE_SPAN = RACE_WORTH_BLACK }; // values lie from -VALUE_SPAN to VALUE_SPAN
static const int WORTH[2] = {[WHITE] = RACE_WORTH_WHITE, [BLACK] = RACE_WORTH_BLACK};

// Region contents are bits: bit i for the side's stone on points[i], bit 16 + i for the other's.
enum { OTHER_SHIFT = 16 };

struct Race {
    PatternSet patterns;
    uint32_t needs[MAX_PATTERNS]; // the contents that complete each pattern
    int point_count;
    Point points[MAX_REGION_POINTS];    // the most used first, as they settle most questions
    uint32_t powers[MAX_REGION_POINTS]; // of 3: each point's weight in a state's index
    // For each state, how far its two bounds have closed in, four bits each. A thread may overwrite
    // what another has learned, but whatever is written is true.
    atomic_uchar *bounds;
};

typedef struct {
    uint32_t stones; // seen from `side`
    uint32_t index;  // the contents as a number in base 3
    Colour side;
    bool passed;
} State;

// Whether a side has a pattern, and whether it can still get one.
typedef struct {
    bool complete, possible;
} Prospect;

static uint32_t swap_sides(uint32_t stones) {
    return stones << OTHER_SHIFT | stones >> OTHER_SHIFT;
}

static Prospect prospect_of(const Race *race, uint32_t stones) {
    uint32_t blocked = swap_sides(stones), complete = 0, possible = 0;
    for (int i = 0; i < race->patterns.count; i++) {
        complete |= (race->needs[i] & ~stones) == 0;
        possible |= (race->needs[i] & blocked) == 0;
    }
    return (Prospect){complete, possible};
}

static bool is_free(State state, int slot) {
    return !((state.stones | state.stones >> OTHER_SHIFT) >> slot & 1);
}

static State after_placing(const Race *race, State state, int slot) {
    return (State){swap_sides(state.stones | 1U << slot),
                   state.index + race->powers[slot] * (state.side + 1), colour_other(state.side),
                   false};
}

static State after_passing(State state) {
    return (State){swap_sides(state.stones), state.index, colour_other(state.side), true};
}

// Whether the value for the side to place is at least `goal`.
// NOLINTNEXTLINE(misc-no-recursion): two levels at most for each point of the region
static bool reaches(const Race *race, State state, int goal) {
    Prospect own = prospect_of(race, state.stones);
    Prospect other = prospect_of(race, swap_sides(state.stones));
    int gain = WORTH[state.side], loss = WORTH[colour_other(state.side)];
    if (own.complete * gain - other.possible * loss >= goal)
        return true;
    if (own.possible * gain - other.complete * loss < goal)
        return false;
    if (state.passed && own.complete * gain - other.complete * loss >= goal)
        return true; // by passing too

    atomic_uchar *memo = &race->bounds[state.index * 4 + state.side * 2 + state.passed];
    int known = atomic_load_explicit(memo, memory_order_relaxed);
    int lowest = (known & 15) - VALUE_SPAN, highest = VALUE_SPAN - (known >> 4);
    if (lowest >= goal || highest < goal)
        return lowest >= goal;

    bool reached = false;
    for (int slot = 0; slot < race->point_count && !reached; slot++)
        reached =
            is_free(state, slot) && !reaches(race, after_placing(race, state, slot), 1 - goal);
    if (!reached && !state.passed)
        reached = !reaches(race, after_passing(state), 1 - goal);

    if (reached)
        lowest = goal;
    else
        highest = goal - 1;
    known = (VALUE_SPAN - highest) << 4 | (lowest + VALUE_SPAN);
    atomic_store_explicit(memo, (unsigned char)known, memory_order_relaxed);
    return reached;
}

// Closes in on the exact value by null-window tests, as MTD(f) does.
static int value_of(const Race *race, State state) {
    int value = 0;
    while (reaches(race, state, value + 1))
        value++;
    while (!reaches(race, state, value))
        value--;
    return value;
}

static State state_of(const Race *race, const Position *position) {
    State state = {.side = position->side};
    for (int slot = 0; slot < race->point_count; slot++) {
        Point point = pattern_point_on(position->rules.size, race->points[slot]);
        Colour colour = position_colour_at(position, point);
        if (colour == NO_COLOUR)
            continue;
        state.stones |= 1U << (colour == state.side ? slot : slot + OTHER_SHIFT);
        state.index += race->powers[slot] * (colour + 1);
    }
    return state;
}

RaceVerdict race_solve(const Race *race, const Position *position) {
    RaceVerdict verdict = {0};
    if (position->phase == PHASE_BATTLE)
        return verdict;
    State state = state_of(race, position);
    verdict.value = value_of(race, state);
    if (position->count[WHITE] + position->count[BLACK] < 2)
        return verdict;

    int too_good = 1 - verdict.value; // for the other side, after a best move
    bool urgent = reaches(race, after_passing(state), too_good);
    bool has_pattern = prospect_of(race, state.stones).complete;
    Bitboard best = BITBOARD_EMPTY, finishing = BITBOARD_EMPTY;
    for (int slot = 0; slot < race->point_count; slot++) {
        bool finishes = !has_pattern && prospect_of(race, state.stones | 1U << slot).complete;
        if (!is_free(state, slot) || !(urgent || finishes) ||
            reaches(race, after_placing(race, state, slot), too_good))
            continue;
        Bitboard point = bitboard_of(pattern_point_on(position->rules.size, race->points[slot]));
        best |= point;
        if (finishes)
            finishing |= point;
    }
    if (bitboard_any(finishing))
        verdict.advice = RACE_FINISH;
    else if (urgent)
        verdict.advice = RACE_URGENT;
    verdict.placement_count = points_in_text_order(
        verdict.advice == RACE_FINISH ? &finishing : &best, verdict.placements);
    return verdict;
}

static int uses_of(const PatternSet *set, Point point) {
    int uses = 0;
    for (int i = 0; i < set->count; i++)
        uses += bitboard_has(set->items[i].stones, point);
    return uses;
}

// An insertion sort, by how many patterns use each point.
static void order_points(Race *race) {
    FOR_EACH_POINT (point, race->patterns.region) {
        int uses = uses_of(&race->patterns, point), slot = race->point_count++;
        for (; slot > 0 && uses_of(&race->patterns, race->points[slot - 1]) < uses; slot--)
            race->points[slot] = race->points[slot - 1];
        race->points[slot] = point;
    }
}

static uint32_t needs_of(const Race *race, const Pattern *pattern) {
    uint32_t needs = 0;
    for (int slot = 0; slot < race->point_count; slot++) {
        if (bitboard_has(pattern->stones, race->points[slot]))
            needs |= 1U << slot;
        else if (race->points[slot] == pattern_jumped(pattern))
            needs |= 1U << (slot + OTHER_SHIFT);
    }
    return needs;
}

static bool prepare(Race *race, Error *error) {
    order_points(race);
    for (int i = 0; i < race->patterns.count; i++)
        race->needs[i] = needs_of(race, &race->patterns.items[i]);
    // The points filled first are the highest digits, which keeps related states close in memory.
    uint32_t contents = 1;
    for (int slot = race->point_count - 1; slot >= 0; slot--, contents *= 3)
        race->powers[slot] = contents;
    race->bounds = calloc(contents, 4);
    return race->bounds || error_out_of_memory(error);
}

Race *race_create(const PatternSet *patterns, Error *error) {
    Race *race = calloc(1, sizeof *race);
    if (!race) {
        error_out_of_memory(error);
        return NULL;
    }
    if (patterns)
        race->patterns = *patterns;
    if ((patterns || patterns_add_built_in(&race->patterns, error)) && prepare(race, error))
        return race;
    race_destroy(race);
    return NULL;
}

void race_destroy(Race *race) {
    if (race)
        free(race->bounds);
    free(race);
}

const PatternSet *race_patterns(const Race *race) {
    return &race->patterns;
}

const char *race_advice_name(RaceAdvice advice) {
    static const char *const NAMES[] = {N_("free"), N_("urgent"), N_("finish")};
    return NAMES[advice];
}
