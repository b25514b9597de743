// A long piece of work on a thread of its own, which a front end can watch and call off.
#pragma once

#include "base/error.h"
#include "os/thread.h"
#include "search/search.h"

typedef struct Errand Errand;
typedef bool ErrandWork(Errand *errand, void *context, Error *error);

// Starts zeroed, and must stay where it is while it runs.
struct Errand {
    SearchSignals signals; // the work is to end soon once `stop` is set
    atomic_int permille;   // of the work that is done

    bool running; // from errand_start() to errand_finish()
    atomic_bool done;
    Thread thread;
    Language language; // of whoever started it
    ErrandWork *work;
    void *context;
    bool ok;
    Error error;
};

// Leave what `context` leads to alone until errand_finish().
bool errand_start(Errand *errand, ErrandWork *work, void *context, Error *error);
// Asks the work to end, and does not wait.
void errand_stop(Errand *errand);
// Whether errand_finish() is due, and would not wait.
bool errand_is_done(const Errand *errand);
// Waits for the work, and passes on its failure. Does nothing unless the errand is running.
bool errand_finish(Errand *errand, Error *error);

// The work tells how far it is, from 0 to 1, and anyone may ask.
void errand_set_progress(Errand *errand, double share);
double errand_progress(const Errand *errand);
bool errand_is_stopped(const Errand *errand);
