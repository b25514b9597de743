// Whole moves, put together from choices (choice.h) and taken apart again.
#pragma once

#include "base/random.h"
#include "rules/choice.h"
#include "rules/dalians.h"
#include "rules/move.h"

enum { MAX_MOVE_CHOICES = MAX_PATH_POINTS + MAX_REMOVALS };

// Makes a legal choice and notes it in `move`, which starts afresh when a move begins.
void move_take_choice(Move *move, Position *position, Choice choice);

// The choices that make up a legal move. Returns how many.
int move_to_choices(const Position *position, const Move *move, Choice choices[MAX_MOVE_CHOICES]);

// The side that has won by stones or by dalians as this turn begins, or NO_COLOUR.
static inline Colour position_winner(const Position *position) {
    Colour loser = position_short_of_stones(position);
    if (loser != NO_COLOUR)
        return colour_other(loser);
    return dalians_suffice(position, position->side) ? position->side : NO_COLOUR;
}

// False also when a side has won.
bool position_has_move(const Position *position);

// `motion` is a move without its removals. `after` is the position once the stone has come to
// rest, with `after->turn.owed` removals due. Return false to end the walk.
typedef bool MotionVisitor(const Move *motion, const Position *after, void *context);

// Visits every placement, step, flight and chain; returns false if the visitor ended the walk.
// Chains can be astronomically many, so a visitor should have a bound.
bool motions_visit(const Position *position, MotionVisitor *visit, void *context);

// A legal move, each of its choices drawn evenly, or MOVE_NONE.
Move move_random(const Position *position, Random *random);
