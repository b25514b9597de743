// One search at a time on a thread of its own, so that a front end stays responsive. Call these
// from one thread, and leave the engine alone from background_search_start() until the work is
// done.
#pragma once

#include "engine/level.h"

typedef struct BackgroundSearch BackgroundSearch;

typedef struct {
    SearchLimits limits; // the moves that it points to must last until the work is done
    int level;           // picks a move to play at this level; 0 analyses instead
    uint64_t seed;       // for the level's choice
    bool pondering;      // time counts only from background_search_ponder_hit()
} SearchTask;

// What the search has found so far.
typedef struct {
    bool done;
    SearchReport report; // of the last finished depth; valid until the thinker is next called
    Move move;           // to play, once done; MOVE_NONE if there is none
    Move expected_reply;
    bool from_book;
} Snapshot;

// The engine must outlive the thinker.
BackgroundSearch *background_search_create(Engine *engine, Error *error);
void background_search_destroy(BackgroundSearch *thinker);

// Stops any earlier search, and starts one on a copy of the game.
bool background_search_start(BackgroundSearch *thinker, const Game *game, const SearchTask *task,
                             Error *error);
void background_search_ponder_hit(BackgroundSearch *thinker);
// Ends the search at once and waits for its thread. What it found stays.
void background_search_stop(BackgroundSearch *thinker);

// Never waits.
Snapshot background_search_peek(BackgroundSearch *thinker);
