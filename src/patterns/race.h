// The race for the patterns, solved exactly. Each side in turn places in their region or passes;
// two passes in a row end it, and a side with any pattern then earns its worth.
#pragma once

#include "patterns/pattern.h"

// Black moves first in battle, so its square comes first.
enum { RACE_WORTH_BLACK = 3, RACE_WORTH_WHITE = 2 };

typedef enum { RACE_FREE, RACE_URGENT, RACE_FINISH } RaceAdvice;

typedef struct {
    int value; // for the side to place: its worth less the other's, with best play
    RaceAdvice advice;
    int placement_count;                 // 0 when the advice is free
    Point placements[MAX_REGION_POINTS]; // by letter, then number
} RaceVerdict;

// Remembers what it has solved. Threads may share one.
typedef struct Race Race;

// NULL as the patterns is the built-in set.
Race *race_create(const PatternSet *patterns, Error *error);
void race_destroy(Race *race);

const PatternSet *race_patterns(const Race *race);

// Before the centre stones are down, and in battle, the advice is free. In battle the value is 0.
RaceVerdict race_solve(const Race *race, const Position *position);

// "free", "urgent" or "finish".
const char *race_advice_name(RaceAdvice advice);
