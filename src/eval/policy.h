// The policy guesses which choice a search will prefer, so that the likely ones come first and the
// unlikely ones can be pruned. A choice's rating is a sum of weights: for each point that it
// involves, one for the window around the point and one for the point's traits. In battle, a
// readout of the point's features in the convolution is added.
#pragma once

#include "eval/survey.h"
#include "rules/choice.h"

// Steps and hops are by direction. The point in the middle of a window tells whether the window is
// where a stone leaves, jumps or arrives, so those share their weights.
typedef enum {
    KIND_STEP = 0,
    KIND_HOP = KIND_STEP + DIRECTION_COUNT,
    KIND_POINT = KIND_HOP + DIRECTION_COUNT, // aim a flight, pick its stone, or remove
    KIND_REST,                               // place a stone, or stop a chain
    CHOICE_KINDS
} ChoiceKind;

typedef enum {
    ROLE_STEP_TO,
    ROLE_STEP_FROM,
    ROLE_HOP_TO,
    ROLE_HOP_FROM,
    ROLE_HOP_OVER,
    ROLE_PLACE,
    ROLE_AIM, // this and the rest are in the order of the stages
    ROLE_STOP,
    ROLE_FLY,
    ROLE_REMOVE,
    ROLE_COUNT
} Role;

enum {
    TRAIT_BITS = 8,
    POLICY_FIRST_TRAIT = CHOICE_KINDS * AROUND_ROWS,
    POLICY_WEIGHTS = POLICY_FIRST_TRAIT + (ROLE_COUNT << TRAIT_BITS),
    MAX_INVOLVED = 3,
    POLICY_SCALE = 16 // a rating this much higher is e times as likely
};

// Eight yes-or-no facts about every point, a byte for each.
typedef union {
    Bitboard sets[TRAIT_BITS];
    uint8_t bytes[TRAIT_BITS][sizeof(Bitboard)];
} Traits;

void policy_find_traits(Traits *traits, const Survey *survey, const Position *position);

static inline int policy_trait_weight(const Traits *traits, Role role, Point point) {
    return POLICY_FIRST_TRAIT + ((int)role << TRAIT_BITS) + traits->bytes[point & 7][point >> 3];
}

// The kind of the choices that are a single point.
static inline int policy_point_kind(const Position *position) {
    bool rests = position->phase == PHASE_LAYOUT || position->turn.stage == STAGE_CHAIN;
    return rests ? KIND_REST : KIND_POINT;
}

static inline int policy_choice_kind(const Position *position, Choice choice) {
    int offset = choice_to(choice) - choice_from(choice);
    if (!offset)
        return policy_point_kind(position);
    int direction = 2 * !(offset & (POINT_STRIDE - 1)) + (offset < 0);
    return (choice_is_hop(choice) ? KIND_HOP : KIND_STEP) + direction;
}

// A point that a choice involves.
typedef struct {
    Point point;
    Role role;
} Involvement;

// The role of the choices that are a single point.
static inline Role policy_point_role(const Position *position) {
    return position->phase == PHASE_LAYOUT ? ROLE_PLACE : ROLE_AIM + position->turn.stage;
}

// Returns how many.
ALWAYS_INLINE int policy_involved(Point from, Point to, int kind, Role point_role,
                                  Involvement involved[MAX_INVOLVED]) {
    if (kind >= KIND_POINT) {
        involved[0] = (Involvement){to, point_role};
        return 1;
    }
    bool hops = kind >= KIND_HOP;
    involved[0] = (Involvement){to, hops ? ROLE_HOP_TO : ROLE_STEP_TO};
    involved[1] = (Involvement){from, hops ? ROLE_HOP_FROM : ROLE_STEP_FROM};
    involved[2] = (Involvement){point_between(from, to), ROLE_HOP_OVER};
    return 2 + hops;
}

// `rows` are the windows'.
ALWAYS_INLINE int policy_window_weight(const uint16_t *rows, int kind, Point point) {
    return kind * AROUND_ROWS + rows[point];
}
