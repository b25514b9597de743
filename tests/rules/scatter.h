// Positions that games seldom reach.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// A battle position under random rules, with each colour at a random density: so it may be packed,
// bare, blocked or already lost.
static inline Position scatter(Random *random, int size) {
    Rules rules = rules_default();
    rules.size = size;
    rules.fly_at = random_below(random, size + 1);
    rules.lose_below = 1 + random_below(random, 4);
    rules.single_jump_ban = (SingleJumpBan)random_below(random, 3);
    rules.line_capture = random_below(random, MAX_LINE_CAPTURE + 1);
    rules.dalians_to_win = random_below(random, MAX_DALIANS_TO_WIN + 1);
    Position position;
    position_init(&position, &rules);
    double filled = random_unit(random), white = filled * random_unit(random);
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++) {
            double draw = random_unit(random);
            if (draw < filled)
                position_set_point(&position, point_at(column, row), draw < white ? WHITE : BLACK);
        }
    position_set_turn(&position, (Colour)random_below(random, 2), PHASE_BATTLE);
    return position;
}
