// Background analysis of the position on the board, and of the move that the game went on with.
#pragma once

#include "engine/analysis.h"
#include "engine/background_search.h"

// The next move of the game, searched alone to the depth of the best so that their scores compare.
typedef struct {
    Move move;
    bool searching;
    int depth;       // of the latest search
    SearchLine line; // empty until it is known
} PlayedMove;

// A zeroed value may be destroyed.
typedef struct {
    BackgroundSearch *search, *played_search;
    BookStack books;
    bool ready;   // `analysis` is of the position last set
    bool started; // its search has begun, and may be over
    Analysis analysis;
    PlayedMove played;
} LiveAnalysis;

// The two searches overlap, so each has an engine. Both must outlive the analysis.
bool live_analysis_init(LiveAnalysis *live, Engine *engine, Engine *played_engine, Error *error);
void live_analysis_destroy(LiveAnalysis *live);

// Sets the game's last position, and searches it if `search` is set and it has not been.
void live_analysis_update(LiveAnalysis *live, const Game *game, bool search);
// Ends the search at once. What it found stays.
void live_analysis_stop(LiveAnalysis *live);
// The same, but the next update searches afresh.
void live_analysis_reset(LiveAnalysis *live);
bool live_analysis_is_searching(LiveAnalysis *live);

// As `jiuqi analyze --json` prints it.
json_t *live_analysis_json(LiveAnalysis *live);
// The line that starts with `move`, or NULL while none is known. Ask again as the search deepens.
const SearchLine *live_analysis_played(LiveAnalysis *live, const Game *game, const Move *move);
