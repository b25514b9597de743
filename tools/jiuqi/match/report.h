// What `jiuqi match` and `jiuqi tournament` print. report_json.c has all the JSON.
#pragma once

#include "jiuqi/cli/reporting.h"
#include "match/cross_table.h"

#include <jansson.h>

// Who plays, and under which limits.
void report_add_engine(Buffer *out, const Match *match, int engine);
// "+12 =1 -7, Elo +89 (-40 to +250), LLR 0.52", or for a tournament "new 64%, old 51%, club 35%".
void report_add_standings(Buffer *out, const Match *match);
// The line "Games", and the lines "Endings" and "Faults".
void report_print_games(FILE *out, const GameTally *tally, int distinct);
void report_print_endings(FILE *out, const Match *match);

// For a match alone.
void report_print_heading(const Match *match);
void report_print_summary(const Match *match, int distinct);

// NULL when memory runs out.
json_t *report_game_json(const Match *match, const MatchGame *played);
json_t *report_summary_json(const Match *match, int distinct);
json_t *report_cross_table_json(const CrossTable *table);

// For a CrossTable.
extern const ReportForms TOURNAMENT_REPORTER;
