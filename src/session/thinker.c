#include "session/thinker.h"

#include "base/thread_start.h"

#include <stdlib.h>

// A thought with room for its lines.
typedef struct {
    Thought thought;
    SearchLine lines[MAX_MULTIPV];
} Notebook;

struct Thinker {
    Engine *engine;
    Game game;
    ThinkerTask task;
    SearchSignals signals;
    Thread thread;
    bool started; // the thread has yet to be joined

    Monitor monitor; // guards the next two
    Notebook written;
    bool fresh;

    Notebook read; // the caller's copy, which the search never touches
};

static void note(Notebook *notebook, const Thought *thought) {
    notebook->thought = *thought;
    notebook->thought.report.lines = notebook->lines;
    for (int i = 0; i < thought->report.line_count; i++)
        notebook->lines[i] = thought->report.lines[i];
}

static void publish(Thinker *thinker, const Thought *thought) {
    monitor_lock(&thinker->monitor);
    note(&thinker->written, thought);
    thinker->fresh = true;
    monitor_unlock(&thinker->monitor);
}

static void on_depth(const SearchReport *report, void *context) {
    publish(context, &(Thought){.report = *report});
}

static void think(void *context) {
    Thinker *thinker = context;
    const ThinkerTask *task = &thinker->task;
    SearchRequest request = {&thinker->game, task->limits, &thinker->signals, on_depth, thinker};
    Thought thought = {.done = true};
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

Thinker *thinker_create(Engine *engine, Error *error) {
    Thinker *thinker = calloc(1, sizeof *thinker);
    if (!thinker) {
        error_out_of_memory(error);
        return NULL;
    }
    thinker->engine = engine;
    monitor_init(&thinker->monitor);
    return thinker;
}

void thinker_destroy(Thinker *thinker) {
    if (!thinker)
        return;
    thinker_stop(thinker);
    monitor_destroy(&thinker->monitor);
    game_destroy(&thinker->game);
    free(thinker);
}

bool thinker_start(Thinker *thinker, const Game *game, const ThinkerTask *task, Error *error) {
    thinker_stop(thinker);
    publish(thinker, &(Thought){0});
    thinker->task = *task;
    atomic_store(&thinker->signals.stop, false);
    atomic_store(&thinker->signals.pondering, task->pondering);
    thinker->started = game_copy(&thinker->game, game, error) &&
                       thread_start(&thinker->thread, think, thinker, error);
    return thinker->started;
}

void thinker_ponder_hit(Thinker *thinker) {
    atomic_store(&thinker->signals.pondering, false);
}

void thinker_stop(Thinker *thinker) {
    if (!thinker->started)
        return;
    atomic_store(&thinker->signals.stop, true);
    thread_join(&thinker->thread);
    thinker->started = false;
}

Thought thinker_peek(Thinker *thinker) {
    monitor_lock(&thinker->monitor);
    if (thinker->fresh)
        note(&thinker->read, &thinker->written.thought);
    thinker->fresh = false;
    monitor_unlock(&thinker->monitor);
    return thinker->read.thought;
}
