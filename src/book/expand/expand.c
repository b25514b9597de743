#include "book/expand/expand.h"

#include "base/numbers.h"
#include "base/thread_start.h"
#include "book/expand/leaf.h"
#include "book/expand/tree.h"
#include "book/probe.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/thread.h"

#include <math.h>
#include <stdlib.h>

enum {
    POLL_MS = 10,
    LINES_PER_SHARD = 16, // before transpositions; with fewer, a shard might be dealt none
    SAVE_EVERY_MS = 2000,
    WORK_PER_SAVE = 30 // a large book is saved less often, so that saving takes little of the time
};

// The monitor guards the tree and all that follows it.
typedef struct {
    const Expansion *expansion;
    Book *book; // as it was at the start; NULL for a new one
    SearchSignals signals;
    double started_ms;
    Monitor monitor;
    Tree *tree;
    int claimed, searched, running_workers;
    bool failed;
    Error error;
} ExpansionRun;

typedef struct {
    ExpansionRun *job;
    LeafSearch leaf;
    Thread thread;
} Expander;

// The caller holds the lock.
static void fail(ExpansionRun *job, const Error *error) {
    if (!job->failed)
        job->error = *error;
    job->failed = true;
    job->signals.stop = true;
}

// With the lock held: waits for a leaf, which another's search may yet bring. NO_NODE ends the
// work.
static int next_leaf(ExpansionRun *job, Position *position) {
    const Expansion *expansion = job->expansion;
    while (!job->signals.stop && job->claimed < expansion->positions &&
           (expansion->ms <= 0 || clock_now_ms() - job->started_ms < expansion->ms)) {
        int leaf = tree_claim(job->tree, position);
        job->claimed += leaf != NO_NODE;
        if (leaf != NO_NODE || job->claimed == job->searched)
            return leaf;
        monitor_wait(&job->monitor);
    }
    return NO_NODE;
}

static void work(void *context) {
    Expander *worker = context;
    ExpansionRun *job = worker->job;
    BookEntry entry = {0};
    Position position;
    Error error;
    monitor_lock(&job->monitor);
    for (int leaf = next_leaf(job, &position); leaf != NO_NODE; leaf = next_leaf(job, &position)) {
        monitor_unlock(&job->monitor);
        bool ok = leaf_score(&worker->leaf, &position, &entry, &error);
        monitor_lock(&job->monitor);
        if (job->signals.stop)
            break; // the search was cut short, so its scores are not kept
        if (ok && tree_grow(job->tree, leaf, &entry, &error))
            job->searched++;
        else
            fail(job, &error);
        monitor_wake_all(&job->monitor);
    }
    job->running_workers--;
    monitor_wake_all(&job->monitor);
    monitor_unlock(&job->monitor);
    entry_destroy(&entry);
}

static bool save(ExpansionRun *job, Error *error) {
    const Expansion *expansion = job->expansion;
    BookWriter *writer = book_writer_create(expansion->path, error);
    bool ok = writer && book_writer_admit(writer, &expansion->root.rules, error);
    monitor_lock(&job->monitor);
    ok = ok && tree_save(job->tree, writer, error);
    monitor_unlock(&job->monitor);
    WriteSummary summary;
    ok = ok && book_writer_commit(writer, NULL, &summary, error);
    book_writer_destroy(writer);
    return ok;
}

// Runs on the calling thread until the workers are done.
static void supervise(ExpansionRun *job, const BookListener *listener) {
    double next_save_ms = clock_now_ms() + SAVE_EVERY_MS;
    for (int saved = 0;; clock_sleep_ms(POLL_MS)) {
        if (interrupt_requested())
            job->signals.stop = true;
        monitor_lock(&job->monitor);
        int searched = job->searched, running = job->running_workers;
        monitor_unlock(&job->monitor);
        if (running == 0)
            return;
        if (listener)
            listener->hear(tr("Expanding"), searched, job->expansion->positions, listener->context);
        double start_ms = clock_now_ms();
        if (searched == saved || start_ms < next_save_ms || job->signals.stop)
            continue;
        Error error;
        if (!save(job, &error) && !interrupt_requested()) {
            monitor_lock(&job->monitor);
            fail(job, &error);
            monitor_unlock(&job->monitor);
        }
        saved = searched;
        next_save_ms = start_ms + fmax(SAVE_EVERY_MS, WORK_PER_SAVE * (clock_now_ms() - start_ms));
    }
}

static bool start_worker(ExpansionRun *job, Expander *worker, Error *error) {
    *worker = (Expander){
        .job = job,
        .leaf = {search_create(error), job->expansion->limits, &job->signals, job->book}};
    const char *weights = job->expansion->weights;
    if (worker->leaf.search &&
        search_set_hash(worker->leaf.search, job->expansion->hash_mb, error) &&
        (!weights || search_set_weights(worker->leaf.search, weights, error)) &&
        thread_start(&worker->thread, work, worker, error))
        return true;
    if (worker->leaf.search)
        search_destroy(worker->leaf.search);
    return false;
}

static void run_workers(ExpansionRun *job, Expander *workers, const BookListener *listener) {
    int started = 0;
    monitor_lock(&job->monitor);
    Error error;
    while (started < job->expansion->threads && start_worker(job, &workers[started], &error))
        job->running_workers = ++started;
    if (started < job->expansion->threads)
        fail(job, &error);
    monitor_unlock(&job->monitor);
    supervise(job, listener);
    for (int i = 0; i < started; i++) {
        thread_join(&workers[i].thread);
        search_destroy(workers[i].leaf.search);
    }
}

// The first Ctrl-C, whether it came before or during the last save, must not stop that.
static bool save_at_end(ExpansionRun *job, bool *interrupted, Error *error) {
    if (!interrupt_requested() && save(job, error))
        return true;
    *interrupted = interrupt_requested();
    interrupt_clear();
    return *interrupted && save(job, error);
}

// Finds out what would stop the results from being saved, before any time is spent on them.
static bool check_book(const Expansion *expansion, Error *error) {
    BookWriter *writer = book_writer_create(expansion->path, error);
    bool ok = writer && book_writer_admit(writer, &expansion->root.rules, error);
    if (ok && !book_rules_serve(book_writer_rules(writer), &expansion->root))
        ok = error_set(error, "%s: the book holds battle positions only under its own rules",
                       expansion->path);
    book_writer_destroy(writer);
    return ok;
}

// The lines are dealt out where they have become many enough. This depends on nothing in the book,
// so every machine, and a resumed run, finds the same ply.
static Shard shard_of(const Expansion *expansion) {
    const Position *root = &expansion->root;
    int stones = root->count[WHITE] + root->count[BLACK];
    int ply = root->phase == PHASE_LAYOUT ? int_max(0, 2 - stones) : 0; // the centre is forced
    for (int lines = 1; lines < LINES_PER_SHARD * expansion->shard_count; ply++)
        lines *= int_max(2, expansion->limits.multipv);
    return (Shard){expansion->shard, expansion->shard_count, int_min(ply, expansion->plies - 1)};
}

static bool prepare(ExpansionRun *job, Error *error) {
    const Expansion *expansion = job->expansion;
    if (!check_book(expansion, error) || !book_open_if_there(expansion->path, &job->book, error))
        return false;
    job->tree =
        tree_create(job->book, &expansion->root, expansion->plies, expansion->ply_cost, error);
    return job->tree && tree_keep_to_shard(job->tree, shard_of(expansion), error);
}

static void release(ExpansionRun *job) {
    tree_destroy(job->tree);
    book_close(job->book);
    monitor_destroy(&job->monitor);
}

bool book_expand(const Expansion *expansion, const BookListener *listener,
                 ExpansionSummary *summary, Error *error) {
    *summary = (ExpansionSummary){0};
    Expander *workers = calloc((size_t)expansion->threads, sizeof *workers);
    if (!workers)
        return error_out_of_memory(error);
    ExpansionRun job = {.expansion = expansion, .started_ms = clock_now_ms()};
    monitor_init(&job.monitor);
    bool ok = prepare(&job, error);
    if (ok) {
        run_workers(&job, workers, listener);
        summary->searched = job.searched;
        summary->tree_size = tree_size(job.tree);
        if (job.searched > 0 || !job.failed)
            ok = save_at_end(&job, &summary->interrupted, error);
    }
    if (job.failed)
        ok = error_set(error, "%s", job.error.message);
    release(&job);
    free(workers);
    return ok;
}

bool book_back_up(const char *path, const Position *root, int plies, Error *error) {
    Expansion expansion = {.path = path, .root = *root, .plies = plies};
    ExpansionRun job = {.expansion = &expansion};
    monitor_init(&job.monitor);
    bool ok = prepare(&job, error) && save(&job, error);
    release(&job);
    return ok;
}
