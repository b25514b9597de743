// A move taken apart into small choices, all made by the same side: each hop, each removal, and a
// flight's target before its stone. A position can have millions of moves, but never more than a
// few hundred choices, so this is how moves are generated and searched.
#pragma once

#include "base/numbers.h"
#include "rules/lines.h"
#include "rules/position.h"
#include "rules/shapes.h"

// Two points, `from` and `to`, whose meaning follows from the position's stage:
//
//   stage     from == to                         from != to
//   start     place there, or aim a flight there  step, or hop if the points are two apart
//   chain     stop                               hop
//   flight    fly this stone to the target
//   removal   remove this stone
typedef uint16_t Choice;
enum { NO_CHOICE = 0xffff, MAX_CHOICES = 400 }; // 364 links between points, or 196 + 4 * 14

typedef struct {
    int count;
    Choice items[MAX_CHOICES];
} ChoiceList;

static inline Choice choice_between(Point from, Point to) {
    return (Choice)(from << 8 | to);
}

static inline Choice choice_at(Point point) {
    return choice_between(point, point);
}

static inline Point choice_from(Choice choice) {
    return choice >> 8;
}

static inline Point choice_to(Choice choice) {
    return choice & 0xff;
}

static inline bool choice_is_hop(Choice choice) {
    // Only a hop changes the row or the column and keeps both their parities.
    int change = choice_from(choice) ^ choice_to(choice);
    return change && !(change & point_at(1, 1));
}

// The stones that may hop now land on these points.
ALWAYS_INLINE Bitboard choices_hop_landings(const Position *position, Direction heading) {
    Bitboard enemy = position_enemy(position), empty = position_empty(position);
    if (position->turn.stage == STAGE_CHAIN)
        return shapes_hop_landings(bitboard_of(position->turn.focus), enemy, empty, heading);
    Bitboard landings = shapes_hop_landings(position_own(position), enemy, empty, heading);
    if (position_bans_single_jump(position, position->side))
        landings &= shapes_onward_hop_starts(enemy, empty, heading);
    return landings;
}

// The points that may be chosen alone (from == to).
ALWAYS_INLINE Bitboard choices_single_points(const Position *position) {
    switch (position->turn.stage) {
    case STAGE_CHAIN:
        return position->turn.must_hop ? BITBOARD_EMPTY : bitboard_of(position->turn.focus);
    case STAGE_FLIGHT:
        return position_own(position);
    case STAGE_REMOVAL:
        return position_enemy(position);
    default:
        if (position->phase == PHASE_LAYOUT)
            return position_placements(position);
        return position_flies(position, position->side) ? position_empty(position) : BITBOARD_EMPTY;
    }
}

static inline bool choices_include_hops(const Position *position) {
    return position->phase == PHASE_BATTLE && position->turn.stage <= STAGE_CHAIN;
}

// A flyer's steps are among its flights.
static inline bool choices_include_steps(const Position *position) {
    return position->phase == PHASE_BATTLE && position->turn.stage == STAGE_START &&
           !position_flies(position, position->side);
}

// Every legal choice. Whether the game is already over is for the caller to ask.
void choices_generate(const Position *position, ChoiceList *list);

// Safe for any value, such as one from the transposition table.
bool choice_is_legal(const Position *position, Choice choice);

// For the squares and lines of the mover's stone, which has come to rest on `point`.
ALWAYS_INLINE int choice_removals_owed(const Position *position, Point point) {
    int earned = shapes_squares_at(position_own(position), point);
    if (position->rules.line_capture)
        earned += position->rules.line_capture *
                  full_line_count(lines_filled_at(position, position->side, point));
    return int_min(earned, position->count[colour_other(position->side)]);
}

// The mover's stone has come to rest on `point`: removals are due, or else the move is over.
ALWAYS_INLINE void choice_settle(Position *position, Point point) {
    int owed = choice_removals_owed(position, point);
    if (owed)
        position->turn = (Turn){STAGE_REMOVAL, 0, owed, false};
    else
        position_pass_turn(position);
}

ALWAYS_INLINE void choice_move_stone(Position *position, Point from, Point to) {
    position_take_stone(position, position->side, from);
    position_add_stone(position, position->side, to);
    position->quiet++;
}

ALWAYS_INLINE void choice_capture(Position *position, Point victim) {
    position_take_stone(position, colour_other(position->side), victim);
    position->quiet = 0;
}

ALWAYS_INLINE void choice_hop(Position *position, Point from, Point to) {
    bool must_hop =
        position->turn.stage == STAGE_START && position_bans_single_jump(position, position->side);
    choice_move_stone(position, from, to);
    choice_capture(position, point_between(from, to));
    Bitboard enemy = position_enemy(position), empty = position_empty(position);
    Bitboard starts = BITBOARD_EMPTY;
    FOR_EACH_DIRECTION (heading)
        starts |= shapes_hop_starts(enemy, empty, heading);
    if (bitboard_any(starts & bitboard_of(to)))
        position->turn = (Turn){STAGE_CHAIN, to, 0, must_hop};
    else
        choice_settle(position, to);
}

ALWAYS_INLINE void choice_place(Position *position, Point point) {
    position_add_stone(position, position->side, point);
    if (position_empty_count(position))
        position_pass_turn(position);
    else
        position_begin_battle(position);
}

// Makes a legal choice. The move is complete when the stage is STAGE_START again.
ALWAYS_INLINE void choice_make(Position *position, Choice choice) {
    Point from = choice_from(choice), to = choice_to(choice);
    if (position->turn.stage == STAGE_REMOVAL) {
        choice_capture(position, to);
        if (--position->turn.owed == 0)
            position_pass_turn(position);
    } else if (choice_is_hop(choice)) {
        choice_hop(position, from, to);
    } else if (from != to || position->turn.stage == STAGE_FLIGHT) {
        Point target = from != to ? to : position->turn.focus;
        choice_move_stone(position, from, target);
        choice_settle(position, target);
    } else if (position->turn.stage == STAGE_CHAIN) {
        choice_settle(position, to);
    } else if (position->phase == PHASE_LAYOUT) {
        choice_place(position, to);
    } else {
        position->turn = (Turn){STAGE_FLIGHT, to, 0, false};
    }
}
