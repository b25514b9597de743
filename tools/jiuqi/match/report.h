// What `jiuqi match` prints: as text in report_text.c, and as JSON in report_json.c.
#pragma once

#include "match/match.h"

#include <jansson.h>

// Who plays, and under which limits.
void report_add_engine(Buffer *out, const Match *match, Seat seat);
void report_print_heading(const Match *match);
// "+12 =1 -7, Elo +89 (-40 to +250), LLR 0.52".
void report_add_standings(Buffer *out, const Match *match);
void report_print_summary(const Match *match, int distinct);

// NULL when memory runs out.
json_t *report_game_json(const MatchGame *played);
json_t *report_summary_json(const Match *match, int distinct);
