// The static evaluation.
#pragma once

#include "eval/score.h"
#include "rules/position.h"

// For the side to move, at the start of its move.
int evaluate(const Position *position);
