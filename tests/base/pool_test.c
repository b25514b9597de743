// The pool of workers, with threads and without.
#include "base/pool.h"

#include "support/check.h"

enum { TASKS = 200, FAILING_TASK = 7 };

typedef struct {
    int runs[TASKS];
    int claimed, finished;
} TaskLog;

static bool note_run(void *context, int worker, int64_t task, Error *error) {
    (void)worker, (void)error;
    ((TaskLog *)context)->runs[task]++;
    return true;
}

static bool note_finish(void *context, int worker, int64_t task, Error *error) {
    (void)worker, (void)task, (void)error;
    ((TaskLog *)context)->finished++;
    return true;
}

static bool run_or_fail(void *context, int worker, int64_t task, Error *error) {
    return task == FAILING_TASK ? error_out_of_memory(error)
                                : note_run(context, worker, task, error);
}

// Each task needs the one before it, and the last brings no more.
static int64_t claim_in_chain(void *context, int worker) {
    (void)worker;
    TaskLog *log = context;
    return log->claimed == log->finished && log->claimed < TASKS ? log->claimed++ : POOL_WAIT;
}

static void assert_each_ran_once(const TaskLog *log) {
    for (int i = 0; i < TASKS; i++)
        cr_assert_eq(log->runs[i], 1, "task %d", i);
}

Test(pool, without_threads_a_step_is_one_task) {
    TaskLog log = {0};
    Pool pool = {.end = TASKS, .run = note_run, .finish = note_finish, .context = &log};
    pool_begin(&pool);
    for (int i = 0; i < TASKS; i++) {
        cr_assert_eq(log.finished, i);
        cr_assert(pool_step(&pool));
    }
    cr_assert_not(pool_step(&pool));
    cr_assert(pool_end(&pool, NULL));
    assert_each_ran_once(&log);
}

Test(pool, workers_wait_for_a_task_until_none_is_running) {
    for (int threads = 0; threads <= 4; threads++) {
        TaskLog log = {0};
        Pool pool = {threads, .claim = claim_in_chain, .run = note_run, .finish = note_finish,
                     .context = &log};
        cr_assert(pool_run(&pool, NULL));
        assert_each_ran_once(&log);
    }
}

Test(pool, a_failure_stops_the_work_and_keeps_its_kind) {
    for (int threads = 0; threads <= 4; threads++) {
        TaskLog log = {0};
        atomic_bool stop = false;
        Pool pool = {threads,
                     .claim = claim_in_chain,
                     .run = run_or_fail,
                     .finish = note_finish,
                     .context = &log,
                     .stop = &stop};
        Error error;
        cr_assert_not(pool_run(&pool, &error));
        cr_assert(stop);
        cr_assert_eq(error.kind, ERROR_KIND_MEMORY);
        cr_assert_eq(log.finished, FAILING_TASK);
    }
}

static void note_index(void *context, int index) {
    note_run(context, 0, index, NULL);
}

Test(pool, parallel_for_visits_each_index_once) {
    TaskLog log = {0};
    parallel_for(TASKS, note_index, &log);
    assert_each_ran_once(&log);
}
