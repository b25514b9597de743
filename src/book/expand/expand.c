#include "book/expand/expand.h"

#include "base/numbers.h"
#include "base/pool.h"
#include "book/expand/leaf.h"
#include "book/expand/tree.h"
#include "book/probe.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <math.h>
#include <stdlib.h>

enum {
    LINES_PER_SHARD = 16, // before transpositions; with fewer, a shard might be dealt none
    SAVE_EVERY_MS = 2000,
    WORK_PER_SAVE = 30 // a large book is saved less often, so that saving takes little of the time
};

typedef struct {
    LeafSearch leaf;
    Position position;
    BookEntry entry;
} Expander;

typedef struct {
    const Expansion *expansion;
    Book *book; // as it was at the start; NULL for a new one
    SearchSignals signals;
    double started_ms;
    Expander *workers;
    Tree *tree; // guarded by the pool's monitor
    int claimed;
    atomic_int searched;
} ExpansionRun;

static int64_t claim_leaf(void *context, int worker) {
    ExpansionRun *run = context;
    const Expansion *expansion = run->expansion;
    if (run->claimed == expansion->positions ||
        (expansion->ms > 0 && clock_now_ms() - run->started_ms >= expansion->ms))
        return POOL_DONE;
    int leaf = tree_claim(run->tree, &run->workers[worker].position);
    if (leaf == NO_NODE)
        return POOL_WAIT; // another worker's search may yet bring leaves
    run->claimed++;
    return leaf;
}

static bool search_leaf(void *context, int worker, int64_t leaf, Error *error) {
    (void)leaf;
    Expander *own = &((ExpansionRun *)context)->workers[worker];
    return leaf_score(&own->leaf, &own->position, &own->entry, error);
}

static bool grow_leaf(void *context, int worker, int64_t leaf, Error *error) {
    ExpansionRun *run = context;
    if (!tree_grow(run->tree, (int)leaf, &run->workers[worker].entry, error))
        return false;
    run->searched++;
    return true;
}

// `guard` is the monitor of the workers, or NULL if there are none.
static bool save(ExpansionRun *run, Monitor *guard, Error *error) {
    const Expansion *expansion = run->expansion;
    BookWriter *writer = book_writer_create(expansion->path, error);
    bool ok = writer && book_writer_admit(writer, &expansion->root.rules, error);
    if (guard)
        monitor_lock(guard);
    ok = ok && tree_save(run->tree, writer, error);
    if (guard)
        monitor_unlock(guard);
    WriteSummary summary;
    ok = ok && book_writer_commit(writer, NULL, &summary, error);
    book_writer_destroy(writer);
    return ok;
}

// While the workers search, the calling thread shows the progress and saves now and then.
static bool search_leaves(ExpansionRun *run, const BookListener *listener, Error *error) {
    Pool pool = {run->expansion->threads, .claim = claim_leaf, .run = search_leaf,
                 .finish = grow_leaf,     .context = run,      .stop = &run->signals.stop};
    pool_begin(&pool);
    bool ok = true;
    double next_save_ms = clock_now_ms() + SAVE_EVERY_MS;
    for (int saved = 0; ok && !interrupt_requested() && pool_step(&pool);) {
        int searched = run->searched;
        if (listener)
            listener->hear(tr("Expanding"), searched, run->expansion->positions, listener->context);
        double start_ms = clock_now_ms();
        if (searched == saved || start_ms < next_save_ms)
            continue;
        ok = save(run, &pool.monitor, error) || interrupt_requested();
        saved = searched;
        next_save_ms = start_ms + fmax(SAVE_EVERY_MS, WORK_PER_SAVE * (clock_now_ms() - start_ms));
    }
    return pool_end(&pool, error) && ok;
}

static bool create_workers(ExpansionRun *run, Error *error) {
    const Expansion *expansion = run->expansion;
    run->workers = calloc((size_t)expansion->threads, sizeof *run->workers);
    if (!run->workers)
        return error_out_of_memory(error);
    for (int i = 0; i < expansion->threads; i++) {
        Search *search =
            search_create((SearchSetup){expansion->hash_mb, 1, expansion->weights}, error);
        run->workers[i].leaf = (LeafSearch){search,    expansion->limits, &run->signals,
                                            run->book, expansion->below,  expansion->opponent};
        if (!search)
            return false;
    }
    return true;
}

// The first Ctrl-C, whether it came before or during the last save, must not stop that.
static bool save_at_end(ExpansionRun *run, bool *interrupted, Error *error) {
    if (!interrupt_requested() && save(run, NULL, error))
        return true;
    *interrupted = interrupt_requested();
    interrupt_clear();
    return *interrupted && save(run, NULL, error);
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
static int shard_ply(const Expansion *expansion) {
    const Position *root = &expansion->root;
    int stones = root->count[WHITE] + root->count[BLACK];
    int ply = root->phase == PHASE_LAYOUT ? int_max(0, 2 - stones) : 0; // the centre is forced
    for (int64_t lines = 1; lines < LINES_PER_SHARD * (int64_t)expansion->shard.count; ply++)
        lines *= int_max(2, expansion->limits.multipv);
    return int_min(ply, expansion->plies - 1);
}

static bool prepare(ExpansionRun *run, Error *error) {
    const Expansion *expansion = run->expansion;
    if (!check_book(expansion, error) || !book_open_if_there(expansion->path, &run->book, error))
        return false;
    TreeTerms terms = {expansion->plies, expansion->ply_cost, expansion->colour,
                       expansion->opponent};
    run->tree = tree_create(run->book, &expansion->root, &terms, error);
    if (run->tree)
        tree_keep_to_shard(run->tree, expansion->shard, shard_ply(expansion));
    return run->tree != NULL;
}

static void release(ExpansionRun *run) {
    for (int i = 0; run->workers && i < run->expansion->threads; i++) {
        search_destroy(run->workers[i].leaf.search);
        entry_destroy(&run->workers[i].entry);
    }
    free(run->workers);
    tree_destroy(run->tree);
    book_close(run->book);
}

bool book_expand(const Expansion *expansion, const BookListener *listener,
                 ExpansionSummary *summary, Error *error) {
    *summary = (ExpansionSummary){0};
    ExpansionRun run = {.expansion = expansion, .started_ms = clock_now_ms()};
    bool ok = prepare(&run, error) && create_workers(&run, error);
    if (ok) {
        ok = search_leaves(&run, listener, error);
        summary->searched = run.searched;
        summary->tree_size = tree_size(run.tree);
        if (ok || summary->searched > 0) // what was found before a failure is worth keeping
            ok = save_at_end(&run, &summary->interrupted, ok ? error : NULL) && ok;
    }
    release(&run);
    return ok;
}

bool book_back_up(const char *path, const Position *root, int plies, Error *error) {
    Expansion expansion = {
        .path = path, .root = *root, .plies = plies, .shard = WHOLE_RUN, .colour = NO_COLOUR};
    ExpansionRun run = {.expansion = &expansion};
    bool ok = prepare(&run, error) && save(&run, NULL, error);
    release(&run);
    return ok;
}
