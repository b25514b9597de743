#include "search/search.h"

#include "base/numbers.h"
#include "base/pool.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"
#include "search/candidates.h"
#include "search/deepening.h"
#include "search/layout/trials.h"
#include "search/tuning.h"

#include <stdlib.h>

struct Search {
    const Network *network;
    Table table;
    uint64_t memory_bytes; // the machine's, if the table fits itself to each search; else 0
    Rules table_rules;     // what the table's scores hold for
    unsigned features;
    Claims claims;
    Amaf amaf;
    Worker *workers;
    int worker_count;
    bool fits_threads;
    SearchLine lines[MAX_MULTIPV];
};

Search *search_create(SearchSetup setup, Error *error) {
    Search *search = calloc(1, sizeof *search);
    if (!search) {
        error_out_of_memory(error);
        return NULL;
    }
    search->features = SEARCH_EVERYTHING;
    if (search_set_weights(search, setup.weights, error) &&
        search_set_hash(search, setup.hash_mb ? setup.hash_mb : DEFAULT_HASH_MB, error) &&
        search_set_threads(search, setup.threads ? setup.threads : 1, error))
        return search;
    search_destroy(search);
    return NULL;
}

static void free_workers(Search *search) {
    memory_unmap(search->workers, (size_t)search->worker_count * sizeof(Worker));
}

void search_destroy(Search *search) {
    if (!search)
        return;
    network_release(search->network);
    table_destroy(&search->table);
    free_workers(search);
    free(search);
}

bool search_set_hash(Search *search, int megabytes, Error *error) {
    bool fits = megabytes == FITTING_HASH_MB;
    if (!fits && (megabytes < 1 || megabytes > MAX_HASH_MB))
        return error_set(error, "the hash size must be from 1 to %d MB", MAX_HASH_MB);
    if (!table_resize(&search->table, fits ? DEFAULT_HASH_MB : megabytes, error))
        return false;
    memset(&search->amaf, 0, sizeof search->amaf); // they go with the table's scores
    search->memory_bytes = fits ? memory_total_bytes() : 0;
    return true;
}

bool search_set_threads(Search *search, int threads, Error *error) {
    bool fits = threads == FITTING_THREADS;
    if (fits)
        threads = int_min(thread_core_count(), MOST_FITTED_THREADS);
    if (threads < 1 || threads > MAX_THREADS)
        return error_set(error, "the number of threads must be from 1 to %d", MAX_THREADS);
    Worker *workers = memory_map((size_t)threads * sizeof *workers);
    if (!workers)
        return error_set(error, "cannot allocate memory for %d threads", threads);
    free_workers(search);
    search->workers = workers;
    search->worker_count = threads;
    search->fits_threads = fits;
    for (int i = 0; i < threads; i++)
        worker_forget(&workers[i]);
    return true;
}

bool search_set_weights(Search *search, const char *path, Error *error) {
    const Network *network = network_load(path, error);
    if (!network)
        return false;
    network_release(search->network);
    search->network = network;
    if (search->table.age)
        search_clear(search);
    return true;
}

void search_set_features(Search *search, unsigned features) {
    search->features = features;
}

int search_evaluate(const Search *search, const Position *position) {
    return evaluate(search->network, position);
}

void search_clear(Search *search) {
    table_clear(&search->table);
    memset(&search->amaf, 0, sizeof search->amaf);
    for (int i = 0; i < search->worker_count; i++)
        worker_forget(&search->workers[i]);
}

static void assign_worker(Worker *worker, Task *task, int thread) {
    worker->task = task;
    worker->thread = thread;
    worker->stopped = false;
    worker->calls_until_poll = 0;
    worker->reported_nodes = 0;
    // The table's age keeps a second search of one position from repeating the trials of the first.
    uint64_t seed = (uint64_t)task->table->age << 32 | task->request->game->position.hash.key;
    worker->random = random_stream(seed, (uint64_t)thread);
}

// One thread's search: trial battles in the layout, and otherwise iterative deepening (Lazy SMP).
static void run_worker(void *workers, int index) {
    Worker *worker = (Worker *)workers + index;
    candidates_init(worker);
    if (worker->task->amaf)
        trials_run(worker);
    else if (worker->candidate_count)
        deepening_run(worker);
    worker_count_nodes(worker);
}

static int depth_limit(const SearchLimits *limits) {
    return limits->depth ? int_clamp(limits->depth, 1, MAX_DEPTH) : MAX_DEPTH;
}

// A search of a given size is to be repeatable, and no stronger or weaker on another machine.
static int threads_for(const Search *search, const SearchLimits *limits) {
    return search->fits_threads && (limits->nodes || limits->depth) ? 1 : search->worker_count;
}

// The table only grows, since a new one is empty. If there is no memory, the old one will do.
static void fit_table(Search *search, const SearchLimits *limits, const Budget *budget) {
    int megabytes =
        budget_table_mb(budget, limits, threads_for(search, limits), search->memory_bytes);
    if (((size_t)megabytes << 20) > search->table.bucket_count * sizeof(TableBucket))
        table_resize(&search->table, megabytes, NULL);
}

bool search_plays_trials(const Search *search, const SearchRequest *request) {
    const Position *root = &request->game->position;
    uint64_t nodes = request->limits.nodes;
    return (search->features & SEARCH_TRIALS) && root->phase == PHASE_LAYOUT &&
           root->count[BLACK] > 0 && position_empty_count(root) >= TRIALS_MIN_EMPTY &&
           (!nodes || nodes >= TRIALS_MIN_NODES);
}

SearchReport search_run(Search *search, const SearchRequest *request) {
    const Position *root = &request->game->position;
    double now = clock_now_ms();
    if (search->table.age && !rules_equal(&search->table_rules, &root->rules))
        search_clear(search);
    search->table_rules = root->rules;
    Budget budget = budget_for_move(&request->limits, root);
    if (search->memory_bytes)
        fit_table(search, &request->limits, &budget);
    int thread_count = threads_for(search, &request->limits);
    table_begin_search(&search->table);
    Task task = {.request = request,
                 .table = &search->table,
                 .network = search->network,
                 .features = search->features,
                 .budget = budget,
                 .started_ms = now,
                 .clock_started_ms = now,
                 .reported_ms = now,
                 .schedule = {.threads = thread_count, .last_depth = depth_limit(&request->limits)},
                 .lines = search->lines};
    monitor_init(&task.monitor);
    monitor_init(&task.amaf_monitor);
    if (search_plays_trials(search, request)) {
        amaf_move_to(&search->amaf, root);
        task.amaf = &search->amaf;
    } else if (thread_count > 1) {
        task.claims = &search->claims;
    }
    for (int i = 0; i < thread_count; i++)
        assign_worker(&search->workers[i], &task, i);

    parallel_for(thread_count, run_worker, search->workers);
    if (task.amaf)
        trials_publish(&search->workers[0]);
    monitor_destroy(&task.amaf_monitor);
    monitor_destroy(&task.monitor);
    return task_report(&task);
}
