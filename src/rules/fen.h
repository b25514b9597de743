// A position as text: `ROWS SIDE PHASE QUIET`. See docs/rules.md.
#pragma once

#include "base/error.h"
#include "rules/position.h"

enum { MAX_QUIET_PLIES = 1000000 };

typedef struct {
    char text[240];
} FenText;

// Leaves `position` as it is on failure.
bool fen_parse(Position *position, const Rules *rules, const char *text, Error *error);
FenText fen_text(const Position *position);
