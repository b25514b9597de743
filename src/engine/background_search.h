// One search at a time as a background job, so that a front end stays responsive. Call these
// from one thread, and leave the engine alone from background_search_start() until it is done.
#pragma once

#include "engine/level.h"

typedef struct BackgroundSearch BackgroundSearch;

typedef struct {
    SearchLimits limits; // the moves that it points to must last until it is done
    int level;           // picks a move to play at this level; 0 analyses instead
    uint64_t seed;       // for the level's choice
    bool pondering;      // time counts only from background_search_ponder_hit()
} SearchTask;

// What the search has found so far.
typedef struct {
    bool done;
    SearchReport report; // of the last finished depth; valid until the search is next called
    Move move;           // to play, once done; MOVE_NONE if there is none
    Move expected_reply;
    bool from_book;
} Snapshot;

// The engine must outlive the search.
BackgroundSearch *background_search_create(Engine *engine, Error *error);
void background_search_destroy(BackgroundSearch *search);

// Stops any earlier search, and starts one on a copy of the game.
bool background_search_start(BackgroundSearch *search, const Game *game, const SearchTask *task,
                             Error *error);
void background_search_ponder_hit(BackgroundSearch *search);
// Ends the search at once and waits for it. What it found stays.
void background_search_stop(BackgroundSearch *search);

// Never waits.
Snapshot background_search_peek(BackgroundSearch *search);
