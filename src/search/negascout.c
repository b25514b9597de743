#include "search/negascout.h"

#include "search/frame.h"
#include "search/ordering.h"
#include "search/quiescence.h"
#include "search/tuning.h"

#include <limits.h>
#include <stdlib.h>

static int negascout(Worker *worker, Frame *frame, int depth, int alpha, int beta);

// Searches the next frame. Only a whole move costs depth, and only a change of side flips the sign.
static int descend(Worker *worker, Frame *next, int depth, int alpha, int beta) {
    depth -= next->position.turn.stage == STAGE_START ? ONE_MOVE : 0;
    return frame_keeps_side(next) ? negascout(worker, next, depth, alpha, beta)
                                  : -negascout(worker, next, depth, -beta, -alpha);
}

// In sixteenths, by straight lines between the powers of two.
static int log2_sixteenths(int number) {
    int whole = 31 - __builtin_clz((unsigned)number);
    return 16 * whole + ((number << 4 >> whole) & 15);
}

// Late move reductions: the later a choice comes in the order, the less deeply it is tried.
static int reduction(Worker *worker, const Frame *frame, int depth, int number) {
    enum { WHOLE_MOVE = 16 * 16 * 100 };
    const Position *position = &frame->position, *next = &frame[1].position;
    bool starts = position->turn.stage == STAGE_START;
    int percent = frame == worker->frames ? ROOT_REDUCTION_PERCENT
                  : starts                ? REDUCTION_PERCENT
                                          : LATER_REDUCTION_PERCENT;
    int log_depth = int_max(log2_sixteenths(depth) - log2_sixteenths(ONE_MOVE), 0);
    int loss = log_depth * log2_sixteenths(number + 1) * percent -
               WHOLE_MOVE * REDUCTION_RELIEF_PERCENT / 100;
    Colour enemy = colour_other(position->side);
    if (starts &&
        (next->turn.stage == STAGE_REMOVAL || next->count[enemy] < position->count[enemy]))
        loss -= WHOLE_MOVE * CAPTURE_RELIEF_PERCENT / 100;
    int history = *ordering_history(worker, position, frame[1].choice);
    loss -= WHOLE_MOVE / 100 * HISTORY_RELIEF_PERCENT * history / HISTORY_LIMIT;
    return int_max(loss, 0) * ONE_MOVE / WHOLE_MOVE;
}

// A null window and a reduced depth first, and more only if the choice then beats alpha.
static int scout(Worker *worker, Frame *frame, int number, int depth, int alpha, int beta) {
    Frame *next = frame + 1;
    frame->proved = -SCORE_INFINITE;
    if (number == 0 || !worker_uses(worker, SEARCH_NEGASCOUT))
        return descend(worker, next, depth, alpha, beta);
    int reduced = depth;
    if (worker_uses(worker, SEARCH_PRUNING))
        reduced =
            int_max(int_min(depth, ONE_MOVE), depth - reduction(worker, frame, depth, number));
    int score = descend(worker, next, reduced, alpha, alpha + 1);
    if (score > alpha && reduced < depth - DEPTH_TOLERANCE)
        score = descend(worker, next, depth, alpha, alpha + 1);
    if (score <= alpha || beta == alpha + 1 || worker->stopped)
        return score;
    frame->proved = score;
    return descend(worker, next, depth, alpha, beta);
}

static bool is_shared(const Worker *worker, int depth) {
    return worker->task->claims && depth >= CLAIM_MIN_DEPTH * ONE_MOVE;
}

bool negascout_is_claimed(const Worker *worker, const Frame *frame, int depth) {
    return is_shared(worker, depth) &&
           claims_have(worker->task->claims, table_hash(&frame[1].position));
}

int negascout_choice(Worker *worker, Frame *frame, int number, int depth, int alpha, int beta) {
    if (!is_shared(worker, depth))
        return scout(worker, frame, number, depth, alpha, beta);
    Zobrist hash = table_hash(&frame[1].position);
    claims_set(worker->task->claims, hash, true);
    int score = scout(worker, frame, number, depth, alpha, beta);
    claims_set(worker->task->claims, hash, false);
    return score;
}

// The table counts a win's distance from its own position, and the search from the root.
static int shift_win(int score, int plies) {
    return !score_is_decided(score) ? score : score > 0 ? score + plies : score - plies;
}

// Whether the transposition table's entry settles the null window below `beta`.
static bool table_cuts_off(const Worker *worker, TableEntry entry, int score, int depth, int beta) {
    bool far = abs(score - beta) >= SHALLOW_SCORE_MARGIN && !score_is_decided(beta);
    // A result from another depth may be good enough, but is not the one that minimax gives.
    bool deep_enough = worker_uses(worker, SEARCH_PRUNING)
                           ? entry.depth >= depth - DEPTH_TOLERANCE - far * ONE_MOVE
                           : entry.depth == depth;
    return deep_enough && (entry.bound & (score >= beta ? BOUND_LOWER : BOUND_UPPER));
}

// Late move pruning: which of a position's choices are worth a look.
typedef struct {
    int count;
    int gap; // in priority, from the likeliest
} Width;

static const Width FULL_WIDTH = {MAX_CHOICES, INT_MAX};

static Width width_at(const Worker *worker, const Frame *frame, int depth, bool principal) {
    if (!worker_uses(worker, SEARCH_PRUNING))
        return FULL_WIDTH;
    Stage stage = frame->position.turn.stage;
    int squared = depth * depth / (ONE_MOVE * ONE_MOVE);
    int count = stage == STAGE_START ? WIDTH_BASE + WIDTH_GROWTH * squared / 4
                                     : LATER_WIDTH_BASE + LATER_WIDTH_GROWTH * squared / 4;
    if (stage == STAGE_CHAIN)
        count = frame->forks < MAX_CHAIN_FORKS ? MAX_CHOICES : 1;
    return (Width){count, principal ? FULL_WIDTH.gap : GAP_BASE + GAP_GROWTH * depth / ONE_MOVE};
}

typedef struct {
    Choice choice;
    int number; // its place in the order, from 0
} Queued;

// Staged move generation: the table's choice comes first, and often makes the rest needless. Those
// that another thread was searching come last.
typedef struct {
    Choice from_table; // may be NO_CHOICE
    int given;
    bool generated;
    int top_priority;
    int deferred_count, resumed;
    Queued deferred[MAX_DEFERRED];
    Picker picker;
} Queue;

// NO_CHOICE once late move pruning or policy pruning ends the list.
ALWAYS_INLINE Choice queue_pick(Queue *queue, Worker *worker, Frame *frame, Width width) {
    if (queue->given >= width.count)
        return NO_CHOICE;
    if (queue->given++ == 0 && queue->from_table != NO_CHOICE)
        return queue->from_table;
    if (!queue->generated)
        picker_init(&queue->picker, worker, frame, ALL_CHOICES);
    Choice choice = picker_next(&queue->picker);
    if (!queue->generated)
        queue->top_priority = picker_priority(&queue->picker);
    queue->generated = true;
    if (choice == queue->from_table)
        choice = picker_next(&queue->picker);
    return queue->top_priority - picker_priority(&queue->picker) > width.gap ? NO_CHOICE : choice;
}

ALWAYS_INLINE Queued queue_next(Queue *queue, Worker *worker, Frame *frame, Width width) {
    Choice choice = queue->resumed ? NO_CHOICE : queue_pick(queue, worker, frame, width);
    if (choice == NO_CHOICE && queue->resumed < queue->deferred_count)
        return queue->deferred[queue->resumed++];
    return (Queued){choice, queue->given - 1};
}

// The first choice is never deferred, since the others need its score.
ALWAYS_INLINE bool queue_defer(Queue *queue, Queued queued) {
    if (queued.number == 0 || queue->resumed || queue->deferred_count == MAX_DEFERRED)
        return false;
    queue->deferred[queue->deferred_count++] = queued;
    return true;
}

// Sets `*best_choice`, which holds the one to try first, to the one that raised alpha most, or
// NO_CHOICE. That first one is searched deeper by `extension`.
static int search_choices(Worker *worker, Frame *frame, int depth, int extension, int alpha,
                          int beta, Choice *best_choice) {
    bool principal = beta > alpha + 1;
    Width width = width_at(worker, frame, depth, principal);
    Queue queue;
    queue.from_table = *best_choice;
    queue.given = queue.top_priority = queue.deferred_count = queue.resumed = 0;
    queue.generated = false;
    *best_choice = NO_CHOICE;

    int best = -SCORE_INFINITE, count = 0;
    Choice tried[MAX_CHOICES];
    while (best < beta) {
        // A loss must hold against every defence, though not against every removal.
        bool desperate = best < -SCORE_EVAL_LIMIT && frame->position.turn.stage == STAGE_START;
        Queued queued = queue_next(&queue, worker, frame, desperate ? FULL_WIDTH : width);
        Choice choice = queued.choice;
        if (choice == NO_CHOICE)
            return best;
        Frame *next = frame_push(frame, choice);
        if (negascout_is_claimed(worker, frame, depth) && queue_defer(&queue, queued))
            continue;
        if (!worker->in_trial)
            __builtin_prefetch(table_bucket(worker->task->table, table_hash(&next->position)));
        int extended = choice == queue.from_table ? depth + extension : depth;
        int score = negascout_choice(worker, frame, queued.number, extended, alpha, beta);
        if (worker->stopped)
            return best;
        tried[count++] = choice;
        best = int_max(best, score);
        if (score > alpha) {
            alpha = score;
            *best_choice = choice;
            if (principal)
                frame_note_best(frame, choice);
        }
    }
    if (worker_uses(worker, SEARCH_HISTORY))
        ordering_learn(worker, frame, tried, count, depth);
    return best;
}

// Whether the evaluation is so far from the null window below `beta` that no search is needed.
ALWAYS_INLINE bool prunes_statically(Worker *worker, Frame *frame, int depth, int beta,
                                     int *score) {
    if (frame->position.turn.stage != STAGE_START || depth > FUTILITY_MAX_DEPTH * ONE_MOVE ||
        score_is_decided(beta))
        return false;
    // This is like check: whatever the evaluation says, the move must parry it.
    if (dalians_suffice(&frame->position, colour_other(frame->position.side)))
        return false;
    *score = frame_evaluate(worker, frame);
    // Razoring: so few moves will not make up so much.
    int base = FUTILITY_BASE + (worker->in_trial ? TRIAL_FUTILITY : 0);
    if (*score < beta + base + FUTILITY_MARGIN * depth / ONE_MOVE)
        return depth < RAZORING_MAX_DEPTH * ONE_MOVE + ONE_MOVE / 2 &&
               *score < beta - RAZORING_MARGIN * int_max(depth, ONE_MOVE) / ONE_MOVE;
    // Reverse futility pruning. The score is used as a bound, and a search might not bear all of
    // it out.
    *score -= (*score - beta) / 2;
    return true;
}

// Internal iterative reduction: a position that no earlier search found a choice for is unlikely to
// matter, and would be searched in a poor order.
static int reduce_unknown(const Worker *worker, const Frame *frame, int depth, Choice known) {
    bool reduces = worker_uses(worker, SEARCH_PRUNING) && known == NO_CHOICE &&
                   depth >= IIR_MIN_DEPTH * ONE_MOVE - ONE_MOVE / 2 &&
                   frame->position.turn.stage == STAGE_START;
    return reduces ? int_max(depth - IIR_REDUCTION, ONE_MOVE) : depth;
}

// In a trial, the line history takes the place of the transposition table.
static int search_in_trial(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    const Position *position = &frame->position;
    bool starts = position->turn.stage == STAGE_START;
    if (starts && frame->evaluation == NO_EVALUATION)
        frame->evaluation = frame_stand_pat(worker, frame);
    Zobrist hash = table_hash(position);
    LineEntry known = line_history_find(&worker->line_history, hash);
    Choice choice = choice_is_legal(position, known.choice) ? known.choice : NO_CHOICE;
    // A line that many trials took is followed further than the side lines.
    int extension = starts && known.visits >= LINE_HISTORY_MIN_VISITS ? LINE_HISTORY_EXTENSION : 0;
    int score = search_choices(worker, frame, reduce_unknown(worker, frame, depth, choice),
                               extension, alpha, beta, &choice);
    if (!worker->stopped && !score_is_decided(score))
        line_history_learn(&worker->line_history, hash, choice,
                           starts ? score - frame->evaluation : 0);
    if (choice != NO_CHOICE && position->turn.stage != STAGE_REMOVAL)
        worker->activity[choice_from(choice)]++;
    return score;
}

// Updates the correction history. A bound teaches only if the corrected evaluation was on its wrong
// side.
static void learn_correction(Worker *worker, const Frame *frame, int depth, int score,
                             Bound bound) {
    if (frame->evaluation == NO_EVALUATION || frame->position.phase == PHASE_LAYOUT ||
        score_is_decided(score))
        return;
    CorrectionSlots slots = corrections_find(worker, frame);
    int error = score - frame->evaluation;
    if (bound & (error > corrections_sum(slots) ? BOUND_LOWER : BOUND_UPPER)) {
        correction_learn(slots.by_choices, error, depth);
        correction_learn(slots.by_gates, error, depth);
    }
}

static int negascout(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    // Step 1. Quiescence at the horizon, so that no line is judged in mid-exchange.
    if (depth < ONE_MOVE / 2) {
        int moves = worker_uses(worker, SEARCH_QUIESCENCE) ? QUIESCENCE_MOVES : 0;
        return quiescence(worker, frame, moves, alpha, beta);
    }

    // Step 2. The end of the game, a draw, or the end of the search.
    int score;
    if (frame_enter(worker, frame, &score))
        return score;
    const Position *position = &frame->position;
    bool principal = beta > alpha + 1, prunes = worker_uses(worker, SEARCH_PRUNING);

    // Step 3. Razoring and reverse futility pruning. They come before the table, whose cache line
    // is meanwhile on its way from memory.
    frame->evaluation = NO_EVALUATION;
    if (prunes && !principal && prunes_statically(worker, frame, depth, beta, &score))
        return score;
    frame_accumulator(worker, frame);
    if (worker->in_trial)
        return search_in_trial(worker, frame, depth, alpha, beta);

    // Step 4. The transposition table. It never cuts the principal variation short.
    Zobrist hash = table_hash(position);
    TableEntry entry = {.choice = NO_CHOICE};
    if (worker_uses(worker, SEARCH_TABLE))
        entry = table_probe(worker->task->table, hash);
    score = shift_win(entry.score, -frame->ply);
    if (!principal && table_cuts_off(worker, entry, score, depth, beta))
        return score;
    Choice choice = entry.choice;
    if (choice != NO_CHOICE && !choice_is_legal(position, choice))
        choice = NO_CHOICE; // it belongs to another position with the same key

    // Step 5. The choices, with late move pruning and reductions.
    score = search_choices(worker, frame, reduce_unknown(worker, frame, depth, choice), 0, alpha,
                           beta, &choice);

    // Step 6. Remember the result, unless the search was stopped before it had one.
    if (!worker->stopped && worker_uses(worker, SEARCH_TABLE)) {
        Bound bound = score >= beta ? BOUND_LOWER : score > alpha ? BOUND_EXACT : BOUND_UPPER;
        learn_correction(worker, frame, depth, score, bound);
        table_store(worker->task->table, hash,
                    (TableEntry){.choice = choice,
                                 .score = (int16_t)shift_win(score, frame->ply),
                                 .depth = (int16_t)depth,
                                 .bound = (uint8_t)bound});
    }
    return score;
}

int negascout_trial(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    worker->in_trial = true;
    int score = negascout(worker, frame, depth, alpha, beta);
    worker->in_trial = false;
    return score;
}
