// What nearly full rows and columns add to a score under `line_capture`. The network is trained
// without that rule, and its windows are too small to see a line.
#pragma once

#include "rules/position.h"

// For the side to move, in the layout or the battle.
int line_worth_lead(const Position *position);
