// One search at a time on a thread of its own, so that a front end stays responsive. Call these
// from one thread, and leave the engine alone from thinker_start() until the work is done.
#pragma once

#include "engine/level.h"

typedef struct Thinker Thinker;

typedef struct {
    SearchLimits limits; // the moves that it points to must last until the work is done
    int level;           // picks a move to play at this level; 0 analyses instead
    uint64_t seed;       // for the level's choice
    bool pondering;      // time counts only from thinker_ponder_hit()
} ThinkerTask;

// What the search has found so far.
typedef struct {
    bool done;
    SearchReport report; // of the last finished depth; valid until the thinker is next called
    Move move;           // to play, once done; MOVE_NONE if there is none
    Move expected_reply;
    bool from_book;
} Thought;

// The engine must outlive the thinker.
Thinker *thinker_create(Engine *engine, Error *error);
void thinker_destroy(Thinker *thinker);

// Stops any earlier search, and starts one on a copy of the game.
bool thinker_start(Thinker *thinker, const Game *game, const ThinkerTask *task, Error *error);
void thinker_ponder_hit(Thinker *thinker);
// Ends the search at once and waits for its thread. What it found stays.
void thinker_stop(Thinker *thinker);

// Never waits.
Thought thinker_peek(Thinker *thinker);
