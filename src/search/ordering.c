#include "search/ordering.h"

#include "base/numbers.h"
#include "search/tuning.h"

#include <stdlib.h>

// What a choice promises before any search, by what it does.
enum {
    CLOSES_SQUARE = 900,
    HOPS = 600,
    CHAINS = 500,
    BLOCKS_GATE = 300,
    OPENS_SQUARE = 150,
    BREAKS_GATE = 700,
    BREAKS_DALIAN = 900,
    GIVES_GATE = 500,
    GIVES_DALIAN = 700,
    GIVES_HOP = 200,
    TOUCHES_STONE = 200,
    FILLS_CELL = 300
};

enum { STEP_KIND = 0, HOP_KIND = 4, SINGLE_KIND = 8 };

static int choice_kind(const Position *position, Choice choice) {
    int offset = choice_to(choice) - choice_from(choice);
    if (!offset)
        return SINGLE_KIND + (int)position->turn.stage;
    return (choice_is_hop(choice) ? HOP_KIND : STEP_KIND) + 2 * (abs(offset) > 2) + (offset < 0);
}

ALWAYS_INLINE void reward(int16_t *promise, Bitboard points, int bonus) {
    FOR_EACH_POINT (point, points)
        promise[point] = (int16_t)(promise[point] + bonus);
}

ALWAYS_INLINE Bitboard around(Bitboard points) {
    Bitboard row = points | bitboard_shift(points, EAST) | bitboard_shift(points, WEST);
    return row | bitboard_shift(row, NORTH) | bitboard_shift(row, SOUTH);
}

// What it promises to arrive on an empty point, to leave an own stone's, or to remove an enemy's.
static void rate_points(const Position *position, int16_t *promise) {
    Bitboard own = position_own(position), enemy = position_enemy(position);
    Bitboard empty = position_empty(position);
    Corners ours = shapes_corners(own), theirs = shapes_corners(enemy);
    if (position->phase == PHASE_LAYOUT) {
        reward(promise, empty & around(own), TOUCHES_STONE);
        reward(promise, empty & around(enemy), TOUCHES_STONE);
        reward(promise, empty & corners_any(&ours), FILLS_CELL);
        reward(promise, empty & corners_any(&theirs), FILLS_CELL);
        return;
    }
    Threats danger = shapes_threats(&theirs, enemy, own, empty);
    Bitboard gates = danger.step_gates | danger.jump_gates;
    if (position->turn.stage == STAGE_REMOVAL) {
        Threats opened = shapes_threats(&ours, own, enemy, enemy);
        reward(promise, enemy & around(gates), BREAKS_GATE);
        reward(promise, enemy & bitboard_neighbours(gates), GIVES_HOP);
        reward(promise, enemy & around(danger.dalians | danger.double_gates), BREAKS_DALIAN);
        reward(promise, opened.step_gates | opened.jump_gates, GIVES_GATE);
        reward(promise, opened.dalians, GIVES_DALIAN);
        reward(promise, opened.landings | (enemy & bitboard_neighbours(danger.victims)), GIVES_HOP);
    } else if (position->turn.stage == STAGE_FLIGHT) {
        reward(promise, own & around(bitboard_of(position->turn.focus)), -CLOSES_SQUARE);
        reward(promise, own & corners_any(&theirs), -BLOCKS_GATE);
        reward(promise, own & ~around(bitboard_neighbours(own) & own), OPENS_SQUARE);
    } else {
        Threats chances = shapes_threats(&ours, own, enemy, empty);
        if (position_flies(position, position->side))
            chances.step_gates = corners_any(&ours) & empty;
        reward(promise, gates, BLOCKS_GATE);
        reward(promise, chances.step_gates | chances.jump_gates, BLOCKS_GATE);
        reward(promise, chances.chains | chances.double_gates | chances.dalians, CHAINS);
        reward(promise, own & corners_any(&ours) & bitboard_neighbours(empty), OPENS_SQUARE);
    }
}

static bool closes_square(const Position *position, Choice choice) {
    Bitboard rest = position_own(position) & ~bitboard_of(choice_from(choice));
    return shapes_squares_at(rest, choice_to(choice)) > 0;
}

static void fill(Picker *picker, const Worker *worker, const Frame *frame, const ChoiceList *list) {
    const Position *position = &frame->position;
    const OrderingMemory *memory = &worker->memory;
    int16_t promise[POINT_LIMIT] = {0};
    rate_points(position, promise);
    picker->count = list->count;
    picker->last = INT32_MAX;
    for (int i = 0; i < list->count; i++) {
        Choice choice = list->items[i];
        Point from = choice_from(choice), to = choice_to(choice);
        int score = promise[to];
        if (from != to)
            score += promise[from] + HOPS * choice_is_hop(choice) +
                     (promise[to] && closes_square(position, choice) ? CLOSES_SQUARE : 0);
        score +=
            memory->history[position->side][choice_kind(position, choice)][to] / HISTORY_DIVISOR;
        score += KILLER_BONUS * (choice == memory->killers[frame->ply][position->turn.stage]);
        picker->keys[i] = score * 65536 + choice;
    }
}

void picker_init(Picker *picker, Worker *worker, Frame *frame) {
    ChoiceList list;
    choices_generate(&frame->position, &list);
    fill(picker, worker, frame, &list);
}

void picker_init_captures(Picker *picker, Worker *worker, Frame *frame) {
    const Position *position = &frame->position;
    Bitboard own = position_own(position), empty = position_empty(position);
    Corners corners = shapes_corners(own);
    ChoiceList list;
    list.count = 0;
    FOR_EACH_DIRECTION (heading) {
        int offset = direction_offset(heading);
        FOR_EACH_POINT (to, choices_hop_landings(position, heading))
            list.items[list.count++] = choice_between(to - 2 * offset, to);
        if (choices_include_steps(position))
            FOR_EACH_POINT (to, bitboard_shift(own, heading) & empty &
                                    corners_either_ahead(&corners, heading))
                list.items[list.count++] = choice_between(to - offset, to);
    }
    FOR_EACH_POINT (to, choices_single_points(position) & corners_any(&corners))
        list.items[list.count++] = choice_at(to);
    fill(picker, worker, frame, &list);
}

void ordering_learn(Worker *worker, const Frame *frame, const Choice *tried, int count, int depth) {
    const Position *position = &frame->position;
    int bonus = int_min(HISTORY_BONUS * depth * depth, HISTORY_LIMIT / 4);
    for (int i = 0; i < count; i++) {
        int kind = choice_kind(position, tried[i]);
        int16_t *history = &worker->memory.history[position->side][kind][choice_to(tried[i])];
        // The nearer a count is to its limit, the less it grows and the faster it falls.
        int change = (i == count - 1 ? bonus : -bonus) - *history * bonus / HISTORY_LIMIT;
        *history = (int16_t)(*history + change);
    }
    worker->memory.killers[frame->ply][position->turn.stage] = tried[count - 1];
}
