#include "search/deepening.h"

#include "search/candidates.h"
#include "search/frame.h"
#include "search/negascout.h"
#include "search/tuning.h"

#include <stdlib.h>

// The candidate at `index` is among the `lines` best so far: moves it to its place there.
static void promote(Worker *worker, int index, int lines) {
    Candidate *candidate = worker->ranking[index];
    for (; index >= lines || (index > 0 && worker->ranking[index - 1]->score < candidate->score);
         index--)
        worker->ranking[index] = worker->ranking[index - 1];
    worker->ranking[index] = candidate;
}

// The search was stopped within the candidate at `index`. Keeps what it had proved by then: that the
// candidate is the best so far, or that its move has a better ending, such as another removal.
static void salvage(Worker *worker, int index, int depth, int alpha) {
    Candidate *candidate = worker->ranking[index];
    const ChoiceLine *found = &worker->frames[1].best_line;
    bool overtakes = worker->frames[0].choice_beats_alpha;
    if (overtakes || (index == 0 && found->length))
        line_continue(&candidate->line, candidate->fixed_length, found);
    if (overtakes) {
        candidate->score = alpha;
        candidate->depth = depth;
        promote(worker, index, 1);
    }
}

// One pass over the candidates, which finds the `lines` best. Returns the best score.
static int search_candidates(Worker *worker, int depth, int lines, int alpha, int beta) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < worker->candidate_count && best < beta; i++) {
        Candidate *candidate = worker->ranking[i];
        candidate_push(worker, candidate);
        int score = negascout_choice(worker, worker->frames, i < lines ? 0 : i, depth, alpha, beta);
        if (worker->stopped) {
            if (lines == 1)
                salvage(worker, i, depth, alpha);
            break;
        }
        best = int_max(best, score);
        if (score <= alpha)
            continue;
        candidate->score = score;
        candidate->depth = depth;
        line_continue(&candidate->line, candidate->fixed_length, &worker->frames[1].best_line);
        promote(worker, i, lines);
        if (i + 1 >= lines)
            alpha = worker->ranking[lines - 1]->score;
    }
    return best;
}

// Tries a narrow window around the last score first, and widens it as needed.
static void search_depth(Worker *worker, int depth, int lines) {
    int alpha = -SCORE_INFINITE, beta = SCORE_INFINITE, expected = worker->ranking[0]->score;
    if (lines == 1 && depth >= ASPIRATION_MIN_DEPTH && worker_uses(worker, SEARCH_PRUNING)) {
        alpha = expected - ASPIRATION_WINDOW;
        beta = expected + ASPIRATION_WINDOW;
    }
    for (int widening = 2 * ASPIRATION_WINDOW;; widening *= 2) {
        int score = search_candidates(worker, depth, lines, alpha, beta);
        if (worker->stopped || (score > alpha && score < beta))
            return;
        if (score <= alpha)
            alpha = int_max(score - widening, -SCORE_INFINITE);
        else
            beta = int_min(score + widening, SCORE_INFINITE);
    }
}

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
    return decided || forced || task_clock_ms(task) > task->budget.new_depth_ms;
}

// A search that was stopped midway still knows its best move. Its other lines would be of mixed
// depths, so it gives those only if it has nothing better.
static void publish_unfinished(Worker *worker, int lines) {
    if (lines > 1 && worker->task->line_count)
        return;
    int scored = 1;
    while (scored < lines && worker->ranking[scored]->depth)
        scored++;
    candidates_publish(worker, scored);
}

void deepening_run(Worker *worker) {
    Task *task = worker->task;
    const SearchRequest *request = task->request;
    candidates_init(worker);
    if (!worker->candidate_count)
        return;
    int lines =
        int_clamp(request->limits.multipv, 1, int_min(worker->candidate_count, MAX_MULTIPV));
    int last_depth = request->limits.depth ? int_min(request->limits.depth, MAX_DEPTH) : MAX_DEPTH;
    for (int depth = 1; depth <= last_depth && !worker->stopped; depth++) {
        search_depth(worker, depth, lines);
        if (!worker->leads)
            continue;
        if (worker->stopped) {
            publish_unfinished(worker, lines);
            return;
        }
        candidates_publish(worker, lines);
        worker_poll(worker);
        if (request->listener) {
            SearchReport report = task_report(task);
            request->listener(&report, request->context);
        }
        if (should_move_now(worker, depth))
            return;
    }
}
