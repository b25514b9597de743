// The engine protocol (docs/protocol.md): the state that its commands share.
#pragma once

#include "engine/engine.h"
#include "os/thread.h"

// What one `go` asked for.
typedef struct {
    Game game; // a copy, so that `position` may arrive meanwhile
    SearchLimits limits;
    Move only_moves[MAX_ONLY_MOVES];
    bool infinite;
    int perft_depth; // -1 for a search
} UgiJob;

typedef struct {
    Engine *engine;
    Game game;
    int multipv;
    int overhead_ms;
    bool ponder;
    bool own_book;
    bool book_unchecked; // one was named, and `isready` has yet to say whether it can be used
    int level;
    uint64_t seed; // of the moves that the lower levels draw

    UgiJob job;
    bool busy; // `thread` runs the job, or has yet to be joined
    Thread thread;
    SearchSignals signals;
    Monitor released;       // woken when a signal changes
    uint64_t nodes_printed; // by the job's last `info` line
} Ugi;
