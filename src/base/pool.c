#include "base/pool.h"

#include "os/clock.h"
#include "os/coroutine.h"

#include <stdlib.h>

enum { POLL_MS = 10 };

struct PoolWorker {
    Pool *pool;
    Thread thread;
};

// With the monitor locked.
static int64_t claim_task(Pool *pool, int worker) {
    while (!*pool->stop) {
        if (!pool->claim)
            return pool->next < pool->end ? pool->next++ : POOL_DONE;
        int64_t task = pool->claim(pool->context, worker);
        if (task != POOL_WAIT || pool->running_tasks == 0)
            return task;
        monitor_wait(&pool->monitor);
    }
    return POOL_DONE;
}

// Returns false if there was none to run.
static bool run_task(Pool *pool, int worker) {
    monitor_lock(&pool->monitor);
    int64_t task = claim_task(pool, worker);
    if (task >= 0) {
        pool->running_tasks++;
        monitor_unlock(&pool->monitor);
        Error error;
        bool ok = pool->run(pool->context, worker, task, &error);
        monitor_lock(&pool->monitor);
        pool->running_tasks--;
        if (!*pool->stop &&
            !(ok && (!pool->finish || pool->finish(pool->context, worker, task, &error)))) {
            pool->error = error;
            *pool->stop = pool->failed = true;
        }
        monitor_wake_all(&pool->monitor);
    }
    monitor_unlock(&pool->monitor);
    return task >= 0;
}

static void work(void *context) {
    PoolWorker *worker = context;
    Pool *pool = worker->pool;
    while (run_task(pool, (int)(worker - pool->workers)))
        continue;
    pool->running_threads--;
}

void pool_begin(Pool *pool) {
    monitor_init(&pool->monitor);
    if (!pool->stop)
        pool->stop = &pool->own_stop;
    pool->workers = pool->threads ? calloc((size_t)pool->threads, sizeof *pool->workers) : NULL;
    for (; pool->workers && pool->started < pool->threads; pool->started++) {
        PoolWorker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        if (thread_launch(&worker->thread, work, worker) != 0)
            break;
        pool->running_threads++;
        thread_move_away(&worker->thread);
    }
}

bool pool_step(Pool *pool) {
    if (!pool->started) {
        coroutine_offer_yield(); // for a job whose tasks are too short to do so themselves
        return run_task(pool, 0);
    }
    clock_sleep_ms(POLL_MS);
    return pool->running_threads > 0;
}

bool pool_end(Pool *pool, Error *error) {
    *pool->stop = true;
    for (int i = 0; i < pool->started; i++)
        thread_join(&pool->workers[i].thread);
    free(pool->workers);
    monitor_destroy(&pool->monitor);
    return !pool->failed || error_copy(error, &pool->error);
}

bool pool_run(Pool *pool, Error *error) {
    pool_begin(pool);
    while (pool_step(pool))
        continue;
    return pool_end(pool, error);
}

typedef struct {
    void (*job)(void *context, int index);
    void *context;
} LoopBody;

static bool run_loop_body(void *context, int worker, int64_t task, Error *error) {
    (void)worker, (void)error;
    const LoopBody *body = context;
    body->job(body->context, (int)task);
    return true;
}

void parallel_for(int count, void (*job)(void *context, int index), void *context) {
    Pool pool = {.threads = count - 1,
                 .next = 1,
                 .end = count,
                 .run = run_loop_body,
                 .context = &(LoopBody){job, context}};
    pool_begin(&pool);
    job(context, 0);
    while (run_task(&pool, 0))
        continue;
    pool_end(&pool, NULL);
}
