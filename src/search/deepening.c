#include "search/deepening.h"

#include "search/candidates.h"
#include "search/root.h"
#include "search/tuning.h"

#include <stdlib.h>

// Whether the move is forced: one candidate, which is a whole move.
static bool has_one_move(Worker *worker) {
    if (worker->candidate_count > 1)
        return false;
    candidate_push(worker, worker->ranking[0]);
    return worker->frames[1].position.turn.stage == STAGE_START;
}

// Whether a search on the clock should keep its time rather than go one deeper.
static bool should_move_now(Worker *worker, int depth) {
    enum { DEPTH_TO_TRUST_A_WIN = 4 }; // beyond its length, since pruning may hide a shorter one
    Task *task = worker->task;
    const SearchLimits *limits = &task->request->limits;
    if (!task_on_the_clock(task) || !(limits->clock.running || limits->movetime_ms > 0))
        return false;
    const SearchLine *last = &task->lines[task->line_count - 1];
    bool decided = score_is_decided(last->score) && score_is_decided(task->lines[0].score) &&
                   depth >= SCORE_WIN - abs(last->score) + DEPTH_TO_TRUST_A_WIN;
    bool forced = limits->clock.running && has_one_move(worker);
    Outlook outlook = {task->lines[0].score, task->stable_depths,
                       (int)(100 * worker->ranking[0]->nodes / (worker_nodes(worker) + 1))};
    return decided || forced || task_clock_ms(task) > budget_soft_ms(&task->budget, outlook);
}

// Makes a finished depth the result, unless another thread has got that far already.
static void publish_finished(Worker *worker, int depth, int lines) {
    Task *task = worker->task;
    if (depth <= task->schedule.finished_depth)
        return;
    task->schedule.finished_depth = depth;
    Move before = task->line_count ? task->lines[0].moves[0] : (Move){0};
    candidates_publish(worker, lines);
    task->stable_depths = move_equal(&before, task->lines[0].moves) ? task->stable_depths + 1 : 0;
    worker_count_nodes(worker);
    task_notify(task);
    if (depth == task->schedule.last_depth || should_move_now(worker, depth))
        atomic_store(&task->finished, true);
}

// Whether the best move of a thread that was stopped midway is better founded than the result.
static bool improves_on_result(const Worker *worker) {
    const Task *task = worker->task;
    const Candidate *best = worker->ranking[0], *favourite = &task->favourite;
    if (task->publisher == worker->thread)
        return true;
    // Depth alone is not enough, since the thread may not have got as far as the result's move.
    const Candidate *rival = worker->ranking[candidates_find(worker, favourite)];
    return best->depth > favourite->depth &&
           (!favourite->depth || rival == best || rival->tried_depth >= best->depth ||
            best->score > favourite->score);
}

// A search that was stopped midway still knows its best move. Its other lines would be of mixed
// depths, so it gives those only if no depth has been finished.
static void publish_unfinished(Worker *worker, int lines) {
    const Task *task = worker->task;
    int scored = 1;
    while (scored < lines && worker->ranking[scored]->depth)
        scored++;
    if (scored > task->line_count || (lines == 1 && improves_on_result(worker)))
        candidates_publish(worker, scored);
}

void deepening_run(Worker *worker) {
    Task *task = worker->task;
    int lines = candidates_line_count(worker);
    monitor_lock(&task->monitor);
    do {
        // Step 1. Take a depth, and start from the best move that any thread has found.
        int depth = schedule_next_depth(&task->schedule, worker->thread);
        if (lines == 1 && task->line_count && task->favourite.depth > worker->ranking[0]->depth)
            root_adopt(worker, &task->favourite);
        monitor_unlock(&task->monitor);

        // Step 2. Search it, unless another thread finishes it first.
        worker->stopped = false;
        root_search(worker, depth, lines);

        // Step 3. Publish what was found.
        monitor_lock(&task->monitor);
        if (atomic_load(&task->finished))
            publish_unfinished(worker, lines);
        else
            publish_finished(worker, depth, lines);
    } while (!atomic_load(&task->finished));
    monitor_unlock(&task->monitor);
}
