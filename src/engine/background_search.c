#include "engine/background_search.h"

#include "base/thread_start.h"

#include <stdlib.h>

// A thought with room for its lines.
typedef struct {
    Snapshot thought;
    SearchLine lines[MAX_MULTIPV];
} Notebook;

struct BackgroundSearch {
    Engine *engine;
    Game game;
    SearchTask task;
    SearchSignals signals;
    Thread thread;
    bool started; // the thread has yet to be joined

    Monitor monitor; // guards the next two
    Notebook written;
    bool fresh;

    Notebook read; // the caller's copy, which the search never touches
};

static void note(Notebook *notebook, const Snapshot *thought) {
    notebook->thought = *thought;
    notebook->thought.report.lines = notebook->lines;
    for (int i = 0; i < thought->report.line_count; i++)
        notebook->lines[i] = thought->report.lines[i];
}

static void publish(BackgroundSearch *thinker, const Snapshot *thought) {
    monitor_lock(&thinker->monitor);
    note(&thinker->written, thought);
    thinker->fresh = true;
    monitor_unlock(&thinker->monitor);
}

static void on_depth(const SearchReport *report, void *context) {
    publish(context, &(Snapshot){.report = *report});
}

static void think(void *context) {
    BackgroundSearch *thinker = context;
    const SearchTask *task = &thinker->task;
    SearchRequest request = {&thinker->game, task->limits, &thinker->signals, on_depth, thinker};
    Snapshot thought = {.done = true};
    if (task->level) {
        Decision decision =
            level_choose(thinker->engine, &request, task->level, &(Random){task->seed});
        thought.report = decision.report;
        thought.move = decision.move;
        thought.expected_reply = decision.expected_reply;
        thought.from_book = decision.move.kind != MOVE_NONE && !decision.report.line_count;
    } else {
        thought.report = engine_analyze(thinker->engine, &request);
        if (thought.report.line_count)
            thought.move = thought.report.lines[0].moves[0];
    }
    publish(thinker, &thought);
}

BackgroundSearch *background_search_create(Engine *engine, Error *error) {
    BackgroundSearch *thinker = calloc(1, sizeof *thinker);
    if (!thinker) {
        error_out_of_memory(error);
        return NULL;
    }
    thinker->engine = engine;
    monitor_init(&thinker->monitor);
    return thinker;
}

void background_search_destroy(BackgroundSearch *thinker) {
    if (!thinker)
        return;
    background_search_stop(thinker);
    monitor_destroy(&thinker->monitor);
    game_destroy(&thinker->game);
    free(thinker);
}

bool background_search_start(BackgroundSearch *thinker, const Game *game, const SearchTask *task,
                             Error *error) {
    background_search_stop(thinker);
    publish(thinker, &(Snapshot){0});
    thinker->task = *task;
    atomic_store(&thinker->signals.stop, false);
    atomic_store(&thinker->signals.pondering, task->pondering);
    thinker->started = game_copy(&thinker->game, game, error) &&
                       thread_start(&thinker->thread, think, thinker, error);
    return thinker->started;
}

void background_search_ponder_hit(BackgroundSearch *thinker) {
    atomic_store(&thinker->signals.pondering, false);
}

void background_search_stop(BackgroundSearch *thinker) {
    if (!thinker->started)
        return;
    atomic_store(&thinker->signals.stop, true);
    thread_join(&thinker->thread);
    thinker->started = false;
}

Snapshot background_search_peek(BackgroundSearch *thinker) {
    monitor_lock(&thinker->monitor);
    if (thinker->fresh)
        note(&thinker->read, &thinker->written.thought);
    thinker->fresh = false;
    monitor_unlock(&thinker->monitor);
    return thinker->read.thought;
}
