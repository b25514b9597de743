#include "search/ordering.h"

#include "search/frame.h"
#include "search/tuning.h"

// What rating a position's choices takes, gathered once.
typedef struct {
    const Position *position;
    const uint16_t *rows;
    const int8_t *policy;
    const int16_t (*history)[POINT_LIMIT];
    Choice countermove;
    Traits traits;
} Rater;

// A choice's promise is the policy's rating, corrected by what this search has learned. Inlined for
// each kind of choice, which leaves no branch in the loop.
ALWAYS_INLINE int32_t key_of(const Rater *rater, Point from, Point to, int kind) {
    int terms[MAX_POLICY_TERMS], rating = 0;
    int term_count =
        policy_terms(rater->position, rater->rows, &rater->traits, from, to, kind, terms);
    for (int term = 0; term < term_count; term++)
        rating += rater->policy[terms[term]];
    int promise =
        rating * (PROMISE_SCALE / POLICY_SCALE) + (rater->history[kind][to] >> HISTORY_SHIFT);
    Choice choice = choice_between(from, to);
    return (promise + (choice == rater->countermove ? COUNTERMOVE_PROMISE : 0)) * 65536 + choice;
}

ALWAYS_INLINE int add_arrivals(int32_t *restrict keys, int count, const Rater *rater,
                               Bitboard targets, int offset, int kind) {
    FOR_EACH_POINT (to, targets)
        keys[count++] = key_of(rater, to - offset, to, kind);
    return count;
}

// For a set as large as these, a loop for each word is quicker than FOR_EACH_POINT.
ALWAYS_INLINE int add_points(int32_t *restrict keys, const Rater *rater, Bitboard points,
                             int kind) {
    int count = 0;
    for (int index = 0; index < POINT_LIMIT / 64; index++)
        for (uint64_t word = points[index]; word; word &= word - 1) {
            Point point = 64 * index + __builtin_ctzll(word);
            keys[count++] = key_of(rater, point, point, kind);
        }
    return count;
}

// The points of the lines that a side has filled, or lacks one stone of.
ALWAYS_INLINE Bitboard ripe_lines(const Position *position, Colour colour) {
    return lines_holding(position->stones[colour], position->rules.size - 1, position->rules.size);
}

// The empty points on which a stone of the mover may fill a line.
static __attribute__((noinline)) void find_line_gates(Bitboard *gates, const Position *position) {
    *gates = ripe_lines(position, position->side) & position_empty(position);
}

// The policy knows nothing of line captures, and would have these choices pruned: those that fill a
// line of the mover's, clear its last point, or spoil a line of the enemy's. A stone that fills a
// line from outside it captures for certain, and counts twice.
static __attribute__((noinline)) void promote_lines(Picker *picker, const Position *position) {
    Bitboard ripe = ripe_lines(position, position->side);
    Bitboard urgent =
        (ripe & ~position_own(position)) | ripe_lines(position, colour_other(position->side));
    for (int i = 0; i < picker->count; i++) {
        Point from = choice_from((Choice)picker->keys[i]), to = choice_to((Choice)picker->keys[i]);
        bool fills = bitboard_has(ripe, to) && !bitboard_has(ripe, from);
        picker->keys[i] += (bitboard_has(urgent, to) + fills) * LINE_PROMISE * 65536;
    }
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

    Rater rater;
    rater.position = position;
    rater.rows = accumulator->rows;
    rater.policy = accumulator->geometry->layers->policy[position->side];
    rater.history = worker->history[position->side];
    rater.countermove = *ordering_countermove(worker, frame);
    policy_find_traits(&rater.traits, &accumulator->survey, position);
    int count = policy_point_kind(position) == KIND_POINT
                    ? add_points(picker->keys, &rater, points, KIND_POINT)
                    : add_points(picker->keys, &rater, points, KIND_REST);
    if (bitboard_any(any))
        FOR_EACH_DIRECTION (heading) {
            int offset = direction_offset(heading);
            count = add_arrivals(picker->keys, count, &rater, hops[heading], 2 * offset,
                                 KIND_HOP + (int)heading);
            count = add_arrivals(picker->keys, count, &rater, steps[heading], offset,
                                 KIND_STEP + (int)heading);
        }
    picker->count = count;
    for (int i = 0; i < PICKER_LANES; i++)
        picker->keys[count + i] = INT32_MIN;
    if (position->rules.line_capture)
        promote_lines(picker, position);
}

void ordering_learn(Worker *worker, const Frame *frame, const Choice *tried, int count, int depth) {
    *ordering_countermove(worker, frame) = tried[count - 1];
    // A first choice that succeeds shows no fault in the order.
    if (count == 1)
        return;
    int bonus = int_min(HISTORY_BONUS * depth * depth / (ONE_MOVE * ONE_MOVE), MAX_HISTORY_BONUS);
    for (int i = 0; i < count; i++) {
        int16_t *history = ordering_history(worker, &frame->position, tried[i]);
        // The nearer a count is to its limit, the less it grows and the faster it falls.
        int change = (i == count - 1 ? bonus : -bonus) - *history * bonus / HISTORY_LIMIT;
        *history = (int16_t)(*history + change);
    }
}
