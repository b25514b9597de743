// The engine protocol of docs/protocol.md.
#pragma once

#include "engine/engine.h"
#include "engine/job.h"

#include <stdio.h>

// What one `go` asked for.
typedef struct {
    Game game; // a copy, so that `position` may arrive meanwhile
    SearchLimits limits;
    Move only_moves[MAX_ONLY_MOVES];
    bool infinite;
    int perft_depth; // -1 for a search
} GoCommand;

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

    GoCommand go;
    Job job;                // runs `go`, so that `stop` and `isready` are heard meanwhile
    Monitor released;       // woken when one of the job's signals changes
    uint64_t nodes_printed; // by the job's last `info` line
} Ugi;

// ugi.c

// Obeys commands until `quit` or the end of input. The caller sets `engine` and `game`.
void ugi_converse(Ugi *ugi, FILE *input);

// go.c

// Starts the job that the rest of the line asks for, and changes nothing if that is bad.
bool ugi_go(Ugi *ugi, char *arguments, Error *error);

// think.c

// The JobWork that carries out `ugi->go` and prints the answer.
bool ugi_think(Job *job, void *context, Error *error);
void ugi_stop_job(Ugi *ugi);
void ugi_ponderhit(Ugi *ugi);
// Lets a bounded job finish and stops an unbounded one.
void ugi_finish_job(Ugi *ugi);

// options.c

void ugi_list_options(Ugi *ugi);
void ugi_default_options(Ugi *ugi);

// Takes a level's number or name.
bool ugi_read_level(const char *text, int *level, Error *error);

// Takes the rest of the line, and changes nothing if it fails.
bool ugi_setoption(Ugi *ugi, char *arguments, Error *error);

// lines.c

// Prints one whole line, from any thread. Once output fails, the search is stopped.
void ugi_print(Ugi *ugi, const char *format, ...) PRINTF_LIKE(2);
// Cuts the next word off `*text`; "" at the end.
char *ugi_next_word(char **text);
