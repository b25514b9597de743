#include "search/root.h"

#include "search/candidates.h"
#include "search/frame.h"
#include "search/negascout.h"
#include "search/tuning.h"

// The candidate at `index` is among the `lines` best so far: moves it to its place there.
static void promote(Worker *worker, int index, int lines) {
    Candidate *candidate = worker->ranking[index];
    for (; index >= lines || (index > 0 && worker->ranking[index - 1]->score < candidate->score);
         index--)
        worker->ranking[index] = worker->ranking[index - 1];
    worker->ranking[index] = candidate;
}

// The search was stopped within the candidate at `index`. Keeps what it had found by then: that the
// candidate beats the best, or a better end to the best move, such as another removal.
static void salvage(Worker *worker, int index, int depth) {
    Candidate *candidate = worker->ranking[index];
    const ChoiceLine *found = &worker->frames[1].best_line;
    int proved = worker->frames[0].proved;
    bool overtakes = proved > -SCORE_INFINITE;
    if (overtakes || (index == 0 && found->length))
        line_continue(&candidate->line, candidate->fixed_length, found);
    if (overtakes) {
        candidate->score = proved;
        candidate->depth = depth;
        promote(worker, index, 1);
    }
}

static int rank_of(const Worker *worker, const Candidate *candidate) {
    int index = 0;
    while (worker->ranking[index] != candidate)
        index++;
    return index;
}

// One pass over the candidates, which finds the `lines` best. Returns the best score.
static int search_candidates(Worker *worker, int depth, int lines, int alpha, int beta) {
    int best = -SCORE_INFINITE;
    int count = worker->candidate_count, deferred_count = 0;
    const Candidate *deferred[MAX_DEFERRED]; // those that another thread was searching
    for (int turn = 0; turn < count + deferred_count && best < beta; turn++) {
        int i = turn < count ? turn : rank_of(worker, deferred[turn - count]);
        Candidate *candidate = worker->ranking[i];
        candidate_push(worker, candidate);
        if (turn >= lines && turn < count && deferred_count < MAX_DEFERRED &&
            negascout_is_claimed(worker, worker->frames, depth * ONE_MOVE)) {
            deferred[deferred_count++] = candidate;
            continue;
        }
        uint64_t before = worker_nodes(worker);
        int score = negascout_choice(worker, worker->frames, i < lines ? 0 : i, depth * ONE_MOVE,
                                     alpha, beta);
        candidate->nodes += worker_nodes(worker) - before;
        if (worker->stopped) {
            if (lines == 1)
                salvage(worker, i, depth);
            break;
        }
        candidate->tried_depth = depth;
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

// Aspiration windows: tries a narrow window around the last score first, and widens it as needed.
void root_search(Worker *worker, int depth, int lines) {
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

void root_adopt(Worker *worker, const Candidate *favourite) {
    int index = candidates_find(worker, favourite);
    *worker->ranking[index] = *favourite;
    promote(worker, index, 1);
}
