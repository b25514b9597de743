#include "search/layout/trials.h"

#include "os/clock.h"
#include "search/candidates.h"
#include "search/frame.h"
#include "search/layout/filling.h"
#include "search/layout/placements.h"
#include "search/negascout.h"
#include "search/tuning.h"

#include <math.h>

enum {
    BATCH = 32,         // trials between two visits to the shared AMAF statistics
    SWAPS_PER_NODE = 2, // so many swapped stones take as long as a node
    FINE_DEPTH = 16     // steps of a trial's depth in each of the search's own
};

// Many quick trials average out the filling, but only longer ones see the battle reach the outer
// points. So they grow with the search, and as the middle of the board is settled.
static int nodes_for_trial(const Worker *worker) {
    const Position *root = &worker->frames[0].position;
    int stones = root->count[WHITE] + root->count[BLACK] + TRIAL_HEAD_START;
    uint64_t nodes = atomic_load(&worker->task->nodes) + TRIALS_MIN_NODES;
    int64_t growth = (int64_t)sqrt((double)nodes);
    return 1 + (int)(growth * stones * TRIAL_SIZE / 10000);
}

// A trial is one search, without deepening. Its depth is steered so that trials cost what they
// should on average.
static void steer_depth(Worker *worker, uint64_t used) {
    enum { STEP = FINE_DEPTH / 2, MOST_STEPS_DOWN = 4 };
    int64_t wanted = nodes_for_trial(worker), change = STEP - STEP * (int64_t)used / wanted;
    change = change < -MOST_STEPS_DOWN * STEP ? -MOST_STEPS_DOWN * STEP : change;
    worker->trial_depth =
        int_clamp(worker->trial_depth + (int)change, 0, MAX_TRIAL_DEPTH * ONE_MOVE * FINE_DEPTH);
}

// Clamps a score, so that one forced win does not outweigh many trials.
static int limited(int score) {
    return int_clamp(score, -TRIAL_SCORE_LIMIT, TRIAL_SCORE_LIMIT);
}

// Three quarters of the variance of the trials' scores is plain to the evaluation of their starts.
// So that serves as a control variate, and measure_deltas() finds its share of each point's effect.
static int expected_score(Worker *worker, Frame *frame) {
    int evaluation = limited(frame_raw_evaluation(worker, frame));
    worker->usual_evaluation += evaluation - worker->usual_evaluation / USUAL_EVALUATION_MEMORY;
    int deviation = evaluation - worker->usual_evaluation / USUAL_EVALUATION_MEMORY;
    return worker->usual_score / USUAL_SCORE_MEMORY + deviation * CONTROL_VARIATE_PERCENT / 100;
}

// Evaluates a filled board with each dealt stone in turn in the other colour. All else stays the
// same, so a few boards tell what thousands of trials would.
static void measure_deltas(Worker *worker, Frame *frame) {
    const Position *battle = &frame->position;
    Bitboard dealt = position_empty(&worker->frames[0].position) & ~position_empty(battle);
    int deltas[POINT_LIMIT] = {0}, evaluation = limited(frame_raw_evaluation(worker, frame));
    accumulator_score_swaps(&frame->accumulator, battle, &dealt, deltas);
    FOR_EACH_POINT (point, dealt) {
        int change = limited(deltas[point]) - evaluation;
        deltas[point] = bitboard_has(battle->stones[BLACK], point) ? -change : change;
    }
    int nodes = 1 + bitboard_count(dealt) / SWAPS_PER_NODE;
    worker->delta_nodes += (uint64_t)nodes;
    nodes = int_clamp(worker->calls_until_poll - 1, 0, nodes); // a limit of nodes is never passed
    worker->calls_until_poll -= nodes;
    worker->unreported_nodes += (uint64_t)nodes;
    monitor_lock(&worker->task->amaf_monitor);
    amaf_add_deltas(worker->task->amaf, deltas);
    monitor_unlock(&worker->task->amaf_monitor);
}

// It is enough to learn whether a battle goes better or worse than expected, and roughly by how
// much. A narrow window tells that for a fraction of the nodes.
static Trial play_trial(Worker *worker, Filler *filler) {
    Frame *frame = &worker->frames[1];
    filler_fill(filler, &worker->random, &frame->position);
    accumulator_update(&frame->accumulator, NULL, worker->task->network, &frame->position);
    frame->nearest = &frame->accumulator;
    frame->choice = NO_CHOICE;
    frame->ply = 1;
    frame->forks = 0;
    if (worker->delta_nodes * 100 <= worker_nodes(worker) * (uint64_t)DELTA_NODES_PERCENT)
        measure_deltas(worker, frame);
    uint64_t before = worker_nodes(worker);
    int expected = expected_score(worker, frame);
    int score = limited(negascout_trial(worker, frame, ONE_MOVE + worker->trial_depth / FINE_DEPTH,
                                        expected - TRIAL_WINDOW - 1, expected + TRIAL_WINDOW));
    if (!worker->stopped) {
        worker->usual_score += score - expected;
        steer_depth(worker, worker_nodes(worker) - before);
    }
    return (Trial){frame->position.stones[BLACK], score, expected};
}

// Plays some trials, and then adds them to the shared statistics under one lock.
static void play_batch(Worker *worker, Filler *filler) {
    Task *task = worker->task;
    Trial trials[BATCH];
    int count = 0;
    do {
        trials[count] = play_trial(worker, filler);
        count += !worker->stopped;
    } while (count < BATCH && !worker->stopped && task_clock_ms(task) <= task->budget.share_ms);
    monitor_lock(&task->amaf_monitor);
    for (int i = 0; i < count; i++)
        amaf_add(task->amaf, &trials[i]);
    monitor_unlock(&task->amaf_monitor);
}

// Trials have no depth. What stands for it goes up by one whenever the nodes have doubled.
static int depth_reached(const Task *task) {
    int depth = 64 - __builtin_clzll(atomic_load(&task->nodes) / NODES_AT_SECOND_DEPTH * 2 | 1);
    return int_min(depth, task->schedule.last_depth);
}

void trials_publish(Worker *worker) {
    placements_rank(worker, depth_reached(worker->task));
    candidates_publish(worker, candidates_line_count(worker));
}

// Tells the listener of each new depth, and otherwise once a second.
static void report_news(Worker *worker) {
    Task *task = worker->task;
    bool deeper = !task->line_count || depth_reached(task) > task->lines[0].depth;
    if (!deeper && clock_now_ms() - task->reported_ms < HEARTBEAT_MS)
        return;
    monitor_lock(&task->monitor);
    trials_publish(worker);
    task_notify(task);
    monitor_unlock(&task->monitor);
}

void trials_run(Worker *worker) {
    Task *task = worker->task;
    Filler filler;
    filler_init(&filler, &worker->frames[0].position);

    // Step 1. Begin with shorter trials than the last search ended with, and with a faint memory of
    // where they were active.
    worker->trial_depth = worker->trial_depth * 3 / 4;
    worker->delta_nodes = 0;
    for (Point point = 0; point < POINT_LIMIT; point++)
        worker->activity[point] /= 4;

    // Step 2. The evaluation's guesses.
    if (worker->thread == 0)
        placements_evaluate(worker);

    // Step 3. Trials. They can end at any moment, so they take just their share of the clock.
    while (!worker->stopped) {
        play_batch(worker, &filler);
        worker_count_nodes(worker);
        if (worker->thread > 0 || worker->stopped)
            continue;
        // Asked before the report, or other threads could reach the last depth unreported.
        bool deep_enough = depth_reached(task) == task->schedule.last_depth;
        if (task->request->listener)
            report_news(worker);
        if (deep_enough || task_clock_ms(task) > task->budget.share_ms) {
            atomic_store(&task->finished, true);
            worker->stopped = true;
        }
    }
}
