#include "search/trials.h"

#include "search/filling.h"
#include "search/frame.h"
#include "search/negascout.h"
#include "search/tuning.h"

#include <math.h>

bool trials_apply(const SearchRequest *request, unsigned features) {
    const Position *root = &request->game->position;
    uint64_t nodes = request->limits.nodes;
    return (features & SEARCH_TRIALS) && root->phase == PHASE_LAYOUT && root->count[BLACK] > 0 &&
           position_empty_count(root) >= TRIALS_MIN_EMPTY && (!nodes || nodes >= TRIALS_MIN_NODES);
}

static uint64_t nodes_searched(const Worker *worker) {
    return worker->reported_nodes + worker->unreported_nodes;
}

// Black's score in the battle that is set up in `frame`, by a search of about so many nodes.
static int fight(Worker *worker, Frame *frame, uint64_t nodes) {
    frame->nearest = &frame->accumulator;
    frame->ply = 1;
    frame->forks = 0;
    uint64_t end = nodes_searched(worker) + nodes;
    int score = 0;
    for (int depth = TRIAL_FIRST_DEPTH;
         depth <= MAX_DEPTH && nodes_searched(worker) < end && !worker->stopped; depth++)
        score = negascout_position(worker, frame, depth);
    return score;
}

// A game is won all the same beyond the limit, and one forced win must not outweigh many trials.
static int limited(int score) {
    return int_clamp(score, -TRIAL_SCORE_LIMIT, TRIAL_SCORE_LIMIT);
}

// Many quick trials average out the filling, but only longer ones see further into the battle. So
// they grow with their number, and once the middle of the board is settled.
static uint64_t nodes_for_trial(const Worker *worker) {
    const Position *root = &worker->frames[0].position;
    int later_stones = int_max(root->count[WHITE] + root->count[BLACK] - MIDDLE_STONES, 0);
    return (uint64_t)(TRIAL_NODES + TRIAL_NODES_PER_STONE * later_stones) +
           worker->trials / (uint64_t)TRIALS_PER_EXTRA_NODE;
}

static void play_trial(Worker *worker, const Filler *filler) {
    Task *task = worker->task;
    Frame *frame = &worker->frames[1];
    Trial trial;
    trial.expected =
        limited(filler_fill(filler, &worker->random, &frame->position, &frame->accumulator));
    trial.black = frame->position.stones[BLACK];
    uint64_t before = nodes_searched(worker);
    trial.score = limited(fight(worker, frame, nodes_for_trial(worker)));
    worker->trial_nodes += nodes_searched(worker) - before;
    if (worker->stopped)
        return;
    worker->trials++;
    monitor_lock(&task->findings_monitor);
    findings_add(task->findings, &trial);
    monitor_unlock(&task->findings_monitor);
    worker_poll(worker);
}

static void prepare_filler(Filler *filler, const Worker *worker) {
    const Frame *root = worker->frames;
    filler_init(filler, worker->task->network, &root->position, &root->accumulator);
}

static int trial_percent(const Task *task) {
    return 100 - int_min(TREE_PERCENT * task->schedule.threads, MAX_TREE_PERCENT);
}

// These two stay 0 where there is no such limit.
static double percent_of_nodes_spent(Task *task) {
    uint64_t limit = task->request->limits.nodes;
    return limit ? 100 * (double)atomic_load(&task->nodes) / (double)limit : 0;
}

static double percent_of_time_spent(Task *task) {
    return 100 * task_clock_ms(task) / fmin(task->budget.soft_ms, task->budget.hard_ms);
}

void trials_help(Worker *worker) {
    Filler filler;
    prepare_filler(&filler, worker);
    // All threads draw on one limit of nodes, and the tree must get its part.
    while (!worker->stopped && percent_of_nodes_spent(worker->task) < trial_percent(worker->task))
        play_trial(worker, &filler);
}

// Trials keep pace with the tree, so that a result is always at hand. But a search for one move
// soon plays all the rest at once, since only a depth that comes after them can use them. Several
// lines cannot risk that: they are given only for a depth that is finished.
static bool trial_is_due(Worker *worker) {
    Task *task = worker->task;
    double spent = fmax(percent_of_nodes_spent(task), percent_of_time_spent(task));
    int share = trial_percent(task);
    bool at_once = spent >= PACED_PERCENT && task->request->limits.multipv <= 1;
    bool behind = worker->trial_nodes * 100 < nodes_searched(worker) * (uint64_t)share;
    return spent < share && (at_once || behind);
}

static void correct_candidates(Worker *worker, bool sees_battle) {
    Task *task = worker->task;
    const Position *root = &worker->frames[0].position;
    monitor_lock(&task->findings_monitor);
    for (int i = 0; i < worker->candidate_count; i++) {
        Candidate *candidate = &worker->candidates[i];
        Point point = choice_to(candidate->line.choices[0]);
        int correction = sees_battle ? 0 : findings_correction(task->findings, root, point);
        candidate->score = score_add(candidate->score, correction - candidate->correction);
        candidate->correction = correction;
    }
    monitor_unlock(&task->findings_monitor);
}

void trials_prepare_depth(Worker *worker, int depth) {
    Filler filler;
    prepare_filler(&filler, worker);
    bool sees_battle = depth >= position_empty_count(filler.start) + TRIALS_OUTDONE_DEPTH;
    while (depth > 1 && !sees_battle && !worker->stopped && trial_is_due(worker))
        play_trial(worker, &filler);
    correct_candidates(worker, sees_battle);
}
