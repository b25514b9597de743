// A pool of worker threads that claim numbered tasks until none is left. Without threads, by choice
// or because the system refuses them, the tasks run on the caller.
//     Pool pool = {.threads = 4, .end = 100, .run = run, .finish = finish, .context = &state};
//     return pool_run(&pool, error);
#pragma once

#include "base/error.h"
#include "os/thread.h"

#include <stdatomic.h>
#include <stdint.h>

// What `claim` may give in place of a task.
enum {
    POOL_DONE = -1,
    POOL_WAIT = -2 // ask again when a task has finished; the work ends if none is running
};

// `worker` is below `threads`, or 0 if there are none. It indexes what a worker keeps to itself.
typedef bool PoolTask(void *context, int worker, int64_t task, Error *error);

typedef struct PoolWorker PoolWorker;

typedef struct {
    int threads;
    int64_t next, end; // the tasks, in order, unless there is a `claim`
    // `run` is called on many threads at once. The other two, which may be NULL, are called one at
    // a time with the monitor locked.
    int64_t (*claim)(void *context, int worker);
    PoolTask *run, *finish;
    void *context;
    // Once this is set, no task is claimed or finished. A failure and pool_end() set it too, so
    // that tasks which watch it end early. May be NULL.
    atomic_bool *stop;

    // The rest is the pool's own. Lock the monitor to touch what `claim` and `finish` do.
    Monitor monitor;
    PoolWorker *workers;
    int started, running_tasks;
    atomic_int running_threads;
    atomic_bool own_stop;
    bool failed;
    Error error;
} Pool;

// Returns when the work is over or stopped, and gives the first failure of a task.
bool pool_run(Pool *pool, Error *error);

// The same in three parts, for a caller that has more to do meanwhile. This starts as many of the
// threads as the system allows. The pool must then stay where it is.
void pool_begin(Pool *pool);
// Runs one task or, if threads do that, sleeps for a few milliseconds. False when the work is over.
bool pool_step(Pool *pool);
// Stops the work and waits for the threads.
bool pool_end(Pool *pool, Error *error);

// Fork and join: calls `job` once with each index below `count`, on up to as many threads. The
// caller takes index 0, and then any that no other thread has taken.
void parallel_for(int count, void (*job)(void *context, int index), void *context);
