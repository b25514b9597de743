#include "search/deepening.h"

#include "search/candidates.h"
#include "search/frame.h"
#include "search/negascout.h"

#include <stdlib.h>

// Works on the agenda until its depth is done or the search is over.
static void work(Worker *worker) {
    Task *task = worker->task;
    Assignment job;
    while (!worker->stopped && agenda_take(&task->agenda, worker->thread, &job)) {
        candidate_push(worker, job.candidate);
        int score =
            negascout_choice(worker, worker->frames, job.number, job.depth, job.alpha, job.beta);
        if (worker->stopped) // perhaps only recalled
            worker->stopped = atomic_load(&task->finished);
        else
            agenda_hand_in(&task->agenda, worker->thread, &job, score,
                           &worker->frames[1].best_line);
    }
}

static bool has_one_move(Worker *worker) {
    const Candidates *candidates = worker->task->candidates;
    if (candidates->count > 1)
        return false;
    candidate_push(worker, candidates->ranking[0]);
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
    return decided || forced || task_clock_ms(task) > task->budget.new_depth_ms;
}

// A search that was stopped midway still knows its best move. Its other lines would be of mixed
// depths, so it gives those only if it has nothing better.
static void publish_unfinished(Worker *worker, int lines) {
    if (lines > 1 && worker->task->line_count)
        return;
    int scored = 1;
    while (scored < lines && worker->task->candidates->ranking[scored]->depth)
        scored++;
    candidates_publish(worker, scored);
}

void deepening_lead(Worker *worker) {
    Task *task = worker->task;
    const SearchRequest *request = task->request;
    candidates_set_root(worker);
    candidates_init(worker);
    if (!task->candidates->count)
        return;
    int lines =
        int_clamp(request->limits.multipv, 1, int_min(task->candidates->count, MAX_MULTIPV));
    int last_depth = request->limits.depth ? int_min(request->limits.depth, MAX_DEPTH) : MAX_DEPTH;
    agenda_open(&task->agenda, 1, lines);
    for (int depth = 1;; depth++) {
        work(worker);
        if (worker->stopped) {
            agenda_close(&task->agenda);
            publish_unfinished(worker, lines);
            return;
        }
        candidates_publish(worker, lines);
        worker_poll(worker);
        bool last = worker->stopped || depth == last_depth || should_move_now(worker, depth);
        // Opened first, so that the other threads need not wait for the listener.
        if (!last)
            agenda_open(&task->agenda, depth + 1, lines);
        if (request->listener) {
            SearchReport report = task_report(task);
            request->listener(&report, request->context);
        }
        if (last)
            return;
    }
}

void deepening_help(Worker *worker) {
    Task *task = worker->task;
    candidates_set_root(worker);
    while (!atomic_load(&task->finished))
        if (agenda_is_open(&task->agenda))
            work(worker);
        else
            thread_yield();
}
