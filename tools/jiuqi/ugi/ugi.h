// The engine protocol (docs/protocol.md): the state that its commands share.
#pragma once

#include "engine/engine.h"
#include "os/thread.h"

#include <stdio.h>

// What one `go` asked for.
typedef struct {
    Game game; // a copy, so that `position` may arrive meanwhile
    SearchLimits limits;
    Move only_moves[MAX_ONLY_MOVES];
    bool infinite;
    int perft_depth; // -1 for a search
} Job;

typedef struct {
    Engine *engine;
    Game game;
    int multipv;
    int overhead_ms;
    bool ponder;

    Job job;
    bool busy; // `thread` runs the job, or has yet to be joined
    Thread thread;
    SearchSignals signals;
    Monitor released;       // woken when a signal changes
    uint64_t nodes_printed; // by the job's last `info` line
} Ugi;

// Obeys commands until `quit` or the end of input. The caller sets `engine` and `game`.
void ugi_converse(Ugi *ugi, FILE *input);

// Prints one whole line, from any thread. Once output fails, the search is stopped.
void ugi_print(Ugi *ugi, const char *format, ...) PRINTF_LIKE(2);

// Cuts the next word off `*text`; "" at the end.
char *ugi_next_word(char **text);

// Each command gets the rest of its line, and changes nothing if it fails.
bool ugi_go(Ugi *ugi, char *arguments, Error *error);
bool ugi_setoption(Ugi *ugi, char *arguments, Error *error);

void ugi_list_options(Ugi *ugi);
void ugi_default_options(Ugi *ugi);

// Runs `ugi->job` in the background.
bool ugi_start_job(Ugi *ugi, Error *error);
void ugi_stop_job(Ugi *ugi);
void ugi_ponderhit(Ugi *ugi);
// Lets a bounded job finish and stops an unbounded one.
void ugi_finish_job(Ugi *ugi);
