#include "search/ordering.h"

#include "search/frame.h"
#include "search/tuning.h"

#include <stdlib.h>

// What rating a position's choices takes, gathered once.
typedef struct {
    const uint16_t *rows;
    const int8_t *policy;
    const Features *const *features; // NULL without a convolution
    const Features *readouts;
    const int16_t (*history)[POINT_LIMIT];
    const int16_t *continuations;
    Choice countermove;
    Role point_role;
    Traits traits;
} Rater;

// The choices that have been rated so far.
typedef struct {
    int count;
    int32_t *restrict keys;
    FourInts *restrict readouts; // of the features, in lanes that add_readouts() sums
} Ratings;

// A choice's priority is the policy's rating, corrected by what this search has learned. Inlined
// for each kind of choice, which leaves no branch in the loop.
ALWAYS_INLINE void rate(Ratings *ratings, const Rater *rater, Point from, Point to, int kind) {
    Involvement involved[MAX_INVOLVED];
    int count = policy_involved(from, to, kind, rater->point_role, involved), rating = 0;
    WrappingInts readout = {0};
#pragma GCC unroll 3
    for (int i = 0; i < count; i++) {
        Point point = involved[i].point;
        rating += rater->policy[policy_window_weight(rater->rows, kind, point)] +
                  rater->policy[policy_trait_weight(&rater->traits, involved[i].role, point)];
        if (rater->features)
            readout =
                features_weigh(readout, rater->features[point], &rater->readouts[involved[i].role]);
    }
    int priority = rating * (PRIORITY_SCALE / POLICY_SCALE) +
                   (rater->history[kind][to] >> HISTORY_SHIFT) +
                   (rater->continuations[kind * POINT_LIMIT + to] >> CONTINUATION_SHIFT);
    Choice choice = choice_between(from, to);
    ratings->readouts[ratings->count] = fold_lanes(readout);
    ratings->keys[ratings->count++] =
        (priority + (choice == rater->countermove ? COUNTERMOVE_PRIORITY : 0)) * 65536 + choice;
}

ALWAYS_INLINE void rate_arrivals(Ratings *ratings, const Rater *rater, Bitboard targets, int offset,
                                 int kind) {
    FOR_EACH_POINT (to, targets)
        rate(ratings, rater, to - offset, to, kind);
}

// For a set as large as these, a loop for each word is quicker than FOR_EACH_POINT.
ALWAYS_INLINE void rate_points(Ratings *ratings, const Rater *rater, Bitboard points, int kind) {
    for (int index = 0; index < POINT_LIMIT / 64; index++)
        for (uint64_t word = points[index]; word; word &= word - 1) {
            Point point = 64 * index + __builtin_ctzll(word);
            rate(ratings, rater, point, point, kind);
        }
}

// Adds the convolution's part of the policy, four choices at a time, which may pass the last.
ALWAYS_INLINE void add_readouts(Ratings *ratings) {
    enum { LIMIT = 32 * PRIORITY_SCALE }; // so that a priority fits in 16 bits
    typedef int32_t FourKeys __attribute__((vector_size(16), aligned(4), may_alias));
    for (int i = 0; i < 3; i++) {
        ratings->keys[ratings->count + i] = 0;
        ratings->readouts[ratings->count + i] = (FourInts){0};
    }
    for (int i = 0; i < ratings->count; i += 4) {
        FourKeys priority =
            (FourKeys)sum_each(&ratings->readouts[i]) >> (READOUT_SHIFT - PRIORITY_SHIFT);
        FourKeys high = priority > LIMIT, low = priority < -LIMIT;
        priority = (priority & ~(high | low)) | (high & LIMIT) | (low & -LIMIT);
        *(FourKeys *)&ratings->keys[i] += priority * 65536;
    }
}

// The points of the lines that a side has filled, or lacks one stone of.
ALWAYS_INLINE Bitboard nearly_full_lines(const Position *position, Colour colour) {
    return lines_holding(position->stones[colour], position->rules.size - 1, position->rules.size);
}

// The empty points on which a stone of the mover may fill a line.
static __attribute__((noinline)) void find_line_gates(Bitboard *gates, const Position *position) {
    *gates = nearly_full_lines(position, position->side) & position_empty(position);
}

// The policy knows nothing of line captures, and would have these choices pruned: those that fill a
// line of the mover's, clear its last point, or spoil a line of the enemy's. A stone that fills a
// line from outside it captures for certain, and counts twice.
static __attribute__((noinline)) void promote_lines(Picker *picker, const Position *position) {
    Bitboard nearly_full = nearly_full_lines(position, position->side);
    Bitboard urgent = (nearly_full & ~position_own(position)) |
                      nearly_full_lines(position, colour_other(position->side));
    for (int i = 0; i < picker->count; i++) {
        Point from = choice_from((Choice)picker->keys[i]), to = choice_to((Choice)picker->keys[i]);
        bool fills = bitboard_has(nearly_full, to) && !bitboard_has(nearly_full, from);
        picker->keys[i] += (bitboard_has(urgent, to) + fills) * LINE_PRIORITY * 65536;
    }
}

// Pads the list to whole vectors for picker_next().
static void finish_list(Picker *picker, int count) {
    picker->count = count;
    for (int i = 0; i < PICKER_LANES; i++)
        picker->keys[count + i] = INT32_MIN;
}

// Lists the one step or hop that there is, unrated. False if there are more.
ALWAYS_INLINE bool list_if_alone(Picker *picker, const Bitboard *hops, const Bitboard *steps,
                                 Bitboard targets, Bitboard points) {
    if (bitboard_any(points) || bitboard_count(targets) > 1)
        return false;
    int ways = 0, offset = 0;
    FOR_EACH_DIRECTION (heading) {
        int hop = bitboard_any(hops[heading]), step = bitboard_any(steps[heading]);
        ways += hop + step;
        offset += (2 * hop + step) * direction_offset(heading);
    }
    if (ways > 1)
        return false;
    Point to = bitboard_first(targets);
    picker->keys[0] = choice_between(to - offset, to);
    finish_list(picker, 1);
    return true;
}

void picker_init(Picker *picker, Worker *worker, Frame *frame, Wanted wanted) {
    const Position *position = &frame->position;
    const Accumulator *accumulator = frame_accumulator(worker, frame);
    const Corners *corners = &accumulator->survey.corners[position->side];
    Bitboard points = choices_single_points(position), any = BITBOARD_EMPTY;
    Bitboard hops[DIRECTION_COUNT], steps[DIRECTION_COUNT];
    Bitboard room = choices_include_steps(position) ? position_empty(position) : BITBOARD_EMPTY;
    Bitboard line_gates = BITBOARD_EMPTY;
    if (position->rules.line_capture && wanted == CAPTURES_ONLY)
        find_line_gates(&line_gates, position);
    FOR_EACH_DIRECTION (heading) {
        hops[heading] = choices_include_hops(position) ? choices_hop_landings(position, heading)
                                                       : BITBOARD_EMPTY;
        steps[heading] = bitboard_shift(position_own(position), heading) & room;
        if (wanted == CAPTURES_ONLY)
            steps[heading] &= corners_either_ahead(corners, heading) | line_gates;
        any |= hops[heading] | steps[heading];
    }
    if (wanted == CAPTURES_ONLY)
        points &= corners_any(corners) | line_gates;
    picker->last = INT32_MAX;
    picker->count = 0;
    if (!bitboard_any(any | points))
        return;

    // A lone capture needs no rating, and quiescence meets many.
    if (wanted == CAPTURES_ONLY && list_if_alone(picker, hops, steps, any, points))
        return;

    Rater rater;
    rater.rows = accumulator->windows.rows;
    rater.policy = accumulator->geometry->layers->policy[position->side];
    rater.features = accumulator->geometry->convolution ? accumulator->features : NULL;
    rater.readouts = accumulator->geometry->layers->readouts[position->side];
    rater.history = worker->history[position->side];
    rater.continuations = ordering_continuations(worker, frame);
    rater.countermove = *ordering_countermove(worker, frame);
    rater.point_role = policy_point_role(position);
    policy_find_traits(&rater.traits, &accumulator->survey, position);
    FourInts readouts[MAX_CHOICES + PICKER_LANES];
    Ratings ratings = {0, picker->keys, readouts};
    if (policy_point_kind(position) == KIND_POINT)
        rate_points(&ratings, &rater, points, KIND_POINT);
    else
        rate_points(&ratings, &rater, points, KIND_REST);
    if (bitboard_any(any))
        FOR_EACH_DIRECTION (heading) {
            int offset = direction_offset(heading);
            rate_arrivals(&ratings, &rater, hops[heading], 2 * offset, KIND_HOP + (int)heading);
            rate_arrivals(&ratings, &rater, steps[heading], offset, KIND_STEP + (int)heading);
        }
    if (rater.features)
        add_readouts(&ratings);
    finish_list(picker, ratings.count);
    if (position->rules.line_capture)
        promote_lines(picker, position);
}

// History gravity: the nearer a count is to its limit, the less it grows and the faster it falls.
static void add_history(int16_t *count, int change) {
    *count = (int16_t)(*count + change - *count * abs(change) / HISTORY_LIMIT);
}

void ordering_learn(Worker *worker, const Frame *frame, const Choice *tried, int count, int depth) {
    *ordering_countermove(worker, frame) = tried[count - 1];
    // A first choice that succeeds shows no fault in the order.
    if (count == 1)
        return;
    int bonus = int_min(HISTORY_BONUS * depth * depth / (ONE_MOVE * ONE_MOVE), MAX_HISTORY_BONUS);
    for (int i = 0; i < count; i++) {
        int kind = policy_choice_kind(&frame->position, tried[i]),
            change = i == count - 1 ? bonus : -bonus;
        add_history(ordering_history(worker, &frame->position, tried[i]), change);
        add_history(
            &ordering_continuations(worker, frame)[kind * POINT_LIMIT + choice_to(tried[i])],
            change);
    }
}
