// The lines that a move has filled and the dalians that may end a game, for showing to people.
#pragma once

#include "rules/dalians.h"
#include "rules/move.h"

typedef struct {
    int count;
    Point ends[2][2]; // the first and the last point of each
    Bitboard points;
} FilledLines;

// None unless `line_capture` is on. The position may be the one before the move or after it.
void filled_lines_find(FilledLines *lines, const Position *position, Colour mover,
                       const Move *move);

typedef enum {
    LEAD_NONE,
    LEAD_FOR_REFEREE, // the rule is off, but referees often stop a game at two dalians
    LEAD_THREATENS,   // the other side has this move to answer it
    LEAD_WINS
} LeadState;

// One side's dalians with no point in common, when the other side has none.
typedef struct {
    LeadState state;
    Colour side;
    int count;
    Dalian items[MAX_DALIANS_TO_WIN];
    Bitboard points; // of them all
} DalianLead;

void dalian_lead_find(DalianLead *lead, const Position *position);
// "referee", "threat" or "win".
const char *lead_state_name(LeadState state);
