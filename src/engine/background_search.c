#include "engine/background_search.h"

#include "engine/job.h"

#include <stdlib.h>

// A snapshot with room for its lines.
typedef struct {
    Snapshot snapshot;
    SearchLine lines[MAX_MULTIPV];
} StoredSnapshot;

struct BackgroundSearch {
    Engine *engine;
    Game game;
    SearchTask task;
    Job job;

    Monitor monitor; // guards the next two
    StoredSnapshot written;
    bool fresh;

    StoredSnapshot read; // the caller's copy, which the search never touches
};

static void store(StoredSnapshot *stored, const Snapshot *snapshot) {
    stored->snapshot = *snapshot;
    stored->snapshot.report.lines = stored->lines;
    for (int i = 0; i < snapshot->report.line_count; i++)
        stored->lines[i] = snapshot->report.lines[i];
}

static void publish(BackgroundSearch *search, const Snapshot *snapshot) {
    monitor_lock(&search->monitor);
    store(&search->written, snapshot);
    search->fresh = true;
    monitor_unlock(&search->monitor);
}

static void on_depth(const SearchReport *report, void *context) {
    publish(context, &(Snapshot){.report = *report});
}

static bool think(Job *job, void *context, Error *error) {
    (void)error;
    BackgroundSearch *search = context;
    const SearchTask *task = &search->task;
    SearchRequest request = {&search->game, task->limits, &job->signals, on_depth, search};
    Decision decision =
        task->level ? level_choose(search->engine, &request, task->level, &(Random){task->seed})
                    : decision_from_report(engine_analyze(search->engine, &request));
    bool from_book = decision.move.kind != MOVE_NONE && !decision.report.line_count;
    publish(search,
            &(Snapshot){true, decision.report, decision.move, decision.expected_reply, from_book});
    return true;
}

BackgroundSearch *background_search_create(Engine *engine, Error *error) {
    BackgroundSearch *search = calloc(1, sizeof *search);
    if (!search) {
        error_out_of_memory(error);
        return NULL;
    }
    search->engine = engine;
    monitor_init(&search->monitor);
    return search;
}

void background_search_destroy(BackgroundSearch *search) {
    if (!search)
        return;
    background_search_stop(search);
    monitor_destroy(&search->monitor);
    game_destroy(&search->game);
    free(search);
}

bool background_search_start(BackgroundSearch *search, const Game *game, const SearchTask *task,
                             Error *error) {
    background_search_stop(search);
    publish(search, &(Snapshot){0});
    search->task = *task;
    atomic_store(&search->job.signals.pondering, task->pondering);
    return game_copy(&search->game, game, error) && job_start(&search->job, think, search, error);
}

void background_search_ponder_hit(BackgroundSearch *search) {
    atomic_store(&search->job.signals.pondering, false);
}

void background_search_stop(BackgroundSearch *search) {
    job_stop(&search->job);
    job_finish(&search->job, NULL);
}

Snapshot background_search_peek(BackgroundSearch *search) {
    monitor_lock(&search->monitor);
    if (search->fresh)
        store(&search->read, &search->written.snapshot);
    search->fresh = false;
    monitor_unlock(&search->monitor);
    return search->read.snapshot;
}
