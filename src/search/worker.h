// What one searching thread works with (Worker), and what the threads share (Task).
// Internal to this folder.
#pragma once

#include "base/random.h"
#include "eval/evaluate.h"
#include "os/thread.h"
#include "rules/movegen.h"
#include "search/budget.h"
#include "search/claims.h"
#include "search/layout/amaf.h"
#include "search/layout/line_history.h"
#include "search/schedule.h"
#include "search/search.h"
#include "search/table.h"

enum {
    NO_EVALUATION = SCORE_INFINITE,
    COUNTERMOVE_SLOTS = 4096,
    CONTINUATION_SLOTS = 1 << 15,
    CORRECTION_BITS = 13,
    MAX_HEIGHT = 256,        // choices from the root
    MAX_LINE_CHOICES = 120,  // more than the longest move has
    MAX_PAST_POSITIONS = 400 // how far before the root repetitions are looked for
};

typedef struct {
    int length;
    Choice choices[MAX_LINE_CHOICES];
} ChoiceLine;

// One level of the search's stack: a position, perhaps in the middle of a move.
typedef struct {
    Position position;
    Choice choice;  // that led here, or NO_CHOICE
    int ply;        // whole moves since the root
    int forks;      // places in the chain under way where it could go more than one way
    int proved;     // the choice under way beats alpha by scoring at least this, or -SCORE_INFINITE
    int evaluation; // uncorrected, or NO_EVALUATION
    const Accumulator *nearest; // this frame's once it is made, else an earlier frame's or NULL
    Accumulator accumulator;
    ChoiceLine best_line;
} Frame;

// One way to begin the root's move.
typedef struct {
    ChoiceLine line;  // the best known way to go on
    int fixed_length; // how many of its choices make this candidate what it is
    int score;
    int depth;       // 0 until it has a score
    uint64_t nodes;  // spent on it
    int tried_depth; // of its last finished search, even one that gave it no score
} Candidate;

// One search, as all its threads see it.
typedef struct {
    const SearchRequest *request;
    const Table *table;
    Claims *claims; // NULL for one thread, and for trials
    const Network *network;
    unsigned features;
    Budget budget;
    double started_ms;
    _Atomic double clock_started_ms; // later than the start after pondering
    atomic_bool finished;
    _Atomic uint64_t nodes; // as far as the threads have added theirs

    Monitor amaf_monitor;
    Amaf *amaf;                           // NULL if the search plays no trials
    int guesses[POINT_LIMIT], mean_guess; // the evaluation after each placement

    Monitor monitor; // guards the rest, and is held while the listener is told
    Schedule schedule;
    SearchLine *lines; // the result so far
    int line_count;
    int stable_depths;   // for which its best move has stayed the same
    int publisher;       // the thread whose result it is
    Candidate favourite; // what the first line was made from
    double reported_ms;  // when the listener last heard
} Task;

typedef struct {
    Task *task;
    int thread; // from 0
    bool stopped;
    int calls_until_poll;
    uint64_t reported_nodes, unreported_nodes;
    Random random; // fills the trials' boards

    // What it learns from one search for the next
    int16_t history[2][CHOICE_KINDS][POINT_LIMIT]; // colour, kind, `to`
    Choice countermoves[2][COUNTERMOVE_SLOTS];     // colour, a hash of the choice before
    int16_t continuations[2][CONTINUATION_SLOTS +
                             CHOICE_KINDS * POINT_LIMIT]; // see ordering_continuations()
    int16_t corrections[2][2][1 << CORRECTION_BITS];      // colour; see corrections.h
    LineHistory line_history;
    int64_t activity[POINT_LIMIT]; // how often a trial's best choice moved the stone on each point
    int trial_depth;               // in fine steps
    int usual_score,
        usual_evaluation; // Black's in recent trials: running means, times their memory

    uint64_t delta_nodes; // of this search
    bool in_trial;
    int past_count;
    Zobrist path[MAX_PAST_POSITIONS + MAX_HEIGHT]; // the game's last positions, then one a ply
    Frame frames[MAX_HEIGHT];
    int candidate_count;
    Candidate *ranking[MAX_ONLY_MOVES]; // best first
    Candidate candidates[MAX_ONLY_MOVES];
} Worker;

static inline bool worker_uses(const Worker *worker, SearchFeature feature) {
    return worker->task->features & feature;
}

static inline uint64_t worker_nodes(const Worker *worker) {
    return worker->reported_nodes + worker->unreported_nodes;
}

// Clears what it has learned.
void worker_forget(Worker *worker);

// Adds the worker's nodes to the total, and sets `stopped` if the search is over or another thread
// has finished its depth.
void worker_count_nodes(Worker *worker);
// The same from within the tree, where no lock is held. A job's slice may end here, and the first
// thread repeats its report if the listener has not heard for a second.
void worker_poll(Worker *worker);

// The time that counts against the budget; none passes while pondering.
double task_clock_ms(Task *task);

// Whether the time limits are in force.
bool task_on_the_clock(const Task *task);

SearchReport task_report(const Task *task);

// Tells the listener the result so far. Call with the monitor locked.
void task_notify(Task *task);
