// Keeps an analysis (engine/analysis.h) of whichever position is being looked at up to date.
#pragma once

#include "engine/analysis.h"
#include "engine/background_search.h"

// A zeroed value may be destroyed.
typedef struct {
    BackgroundSearch *thinker;
    const Book *book;
    bool ready;   // `analysis` is of the position last followed
    bool started; // a search of it has begun, and may be over
    Analysis analysis;
} Analyst;

// The engine must outlive the analyst.
bool analyst_init(Analyst *analyst, Engine *engine, Error *error);
void analyst_destroy(Analyst *analyst);

// Turns to this game's last position, and searches it if `search` is set and it has not been.
bool analyst_follow(Analyst *analyst, const Game *game, bool search, Error *error);
// Ends the search at once. What it found stays.
void analyst_stop(Analyst *analyst);
// The same, but the next analyst_follow() searches again.
void analyst_rest(Analyst *analyst);

bool analyst_is_searching(Analyst *analyst);

// What the search has found so far. It is valid until the analyst is next called.
SearchReport analyst_report(Analyst *analyst);

// As `jiuqi analyze --json` prints it.
json_t *analyst_json(Analyst *analyst);
