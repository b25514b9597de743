// What the two optional rules add to a score. The network is trained without them.
#pragma once

#include "eval/survey.h"

static inline bool prospects_apply(const Rules *rules) {
    return rules->line_capture | rules->dalians_to_win;
}

// For the side to move: how much nearer it is than the other to full lines and to winning dalians.
int prospects_score(const Survey *survey, const Position *position);
