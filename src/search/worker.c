#include "search/worker.h"

#include "os/clock.h"
#include "os/coroutine.h"
#include "search/tuning.h"

// About a tenth of a millisecond.
enum { CALLS_BETWEEN_POLLS = 256 };

void worker_forget(Worker *worker) {
    memset(worker->history, 0, sizeof worker->history);
    memset(worker->countermoves, 0xff, sizeof worker->countermoves); // NO_CHOICE
    memset(worker->continuations, 0, sizeof worker->continuations);
    memset(worker->corrections, 0, sizeof worker->corrections);
    memset(&worker->line_history, 0, sizeof worker->line_history);
    memset(worker->activity, 0, sizeof worker->activity);
    worker->trial_depth = worker->usual_score = worker->usual_evaluation = 0;
}

bool task_on_the_clock(const Task *task) {
    const SearchSignals *signals = task->request->signals;
    return !signals || !atomic_load(&signals->pondering);
}

double task_clock_ms(Task *task) {
    double now = clock_now_ms();
    if (!task_on_the_clock(task))
        task->clock_started_ms = now;
    return now - task->clock_started_ms;
}

SearchReport task_report(const Task *task) {
    return (SearchReport){.lines = task->lines,
                          .line_count = task->line_count,
                          .nodes = atomic_load(&task->nodes),
                          .elapsed_ms = clock_now_ms() - task->started_ms,
                          .hash_permille = table_permille_full(task->table)};
}

void task_notify(Task *task) {
    task->reported_ms = clock_now_ms();
    if (task->request->listener) {
        SearchReport report = task_report(task);
        task->request->listener(&report, task->request->context);
    }
}

void worker_count_nodes(Worker *worker) {
    Task *task = worker->task;
    const SearchRequest *request = task->request;
    uint64_t nodes =
        atomic_fetch_add(&task->nodes, worker->unreported_nodes) + worker->unreported_nodes;
    worker->reported_nodes += worker->unreported_nodes;
    worker->unreported_nodes = 0;
    worker->calls_until_poll = CALLS_BETWEEN_POLLS;
    uint64_t limit = request->limits.nodes ? request->limits.nodes : UINT64_MAX;
    if (nodes >= limit || (request->signals && atomic_load(&request->signals->stop)) ||
        task_clock_ms(task) > task->budget.hard_ms)
        atomic_store(&task->finished, true);
    else if (limit - nodes < CALLS_BETWEEN_POLLS)
        worker->calls_until_poll = (int)(limit - nodes);
    worker->stopped =
        atomic_load(&task->finished) || schedule_overtaken(&task->schedule, worker->thread);
}

void worker_poll(Worker *worker) {
    Task *task = worker->task;
    coroutine_offer_yield();
    worker_count_nodes(worker);
    if (worker->thread > 0 || worker->in_trial || !task->request->listener || worker->stopped)
        return;
    monitor_lock(&task->monitor);
    if (task->line_count && clock_now_ms() - task->reported_ms >= HEARTBEAT_MS)
        task_notify(task);
    monitor_unlock(&task->monitor);
}
