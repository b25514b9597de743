#include "search/negascout.h"

#include "search/frame.h"
#include "search/ordering.h"
#include "search/quiescence.h"
#include "search/tuning.h"

static int negascout(Worker *worker, Frame *frame, int depth, int alpha, int beta);

static int descend(Worker *worker, Frame *next, int depth, int alpha, int beta) {
    depth -= next->position.turn.stage == STAGE_START;
    return frame_keeps_side(next) ? negascout(worker, next, depth, alpha, beta)
                                  : -negascout(worker, next, depth, -beta, -alpha);
}

// In sixteenths, by straight lines between the powers of two.
static int log2_sixteenths(int number) {
    int whole = 31 - __builtin_clz((unsigned)number);
    return 16 * whole + ((number << 4 >> whole) & 15);
}

static int reduction(int depth, int number) {
    return log2_sixteenths(depth) * log2_sixteenths(number + 1) * REDUCTION_PERCENT / (256 * 100);
}

int negascout_choice(Worker *worker, Frame *frame, int number, int depth, int alpha, int beta) {
    Frame *next = frame + 1;
    if (number == 0 || !worker_uses(worker, SEARCH_NEGASCOUT))
        return descend(worker, next, depth, alpha, beta);
    int reduced = depth;
    if (worker_uses(worker, SEARCH_PRUNING))
        reduced = int_max(1, depth - reduction(depth, number));
    int score = descend(worker, next, reduced, alpha, alpha + 1);
    if (score > alpha && reduced < depth)
        score = descend(worker, next, depth, alpha, alpha + 1);
    if (score > alpha && beta > alpha + 1)
        score = descend(worker, next, depth, alpha, beta);
    return score;
}

// The table counts a win's distance from its own position, and the search from the root.
static int shift_win(int score, int plies) {
    return !score_is_decided(score) ? score : score > 0 ? score + plies : score - plies;
}

static bool settles(const Worker *worker, TableEntry entry, int score, int depth, int beta) {
    // A deeper result is a better one, but not the one that minimax gives.
    bool deep_enough =
        worker_uses(worker, SEARCH_PRUNING) ? entry.depth >= depth : entry.depth == depth;
    return deep_enough && (entry.bound & (score >= beta ? BOUND_LOWER : BOUND_UPPER));
}

// How many choices are worth a look.
static int width_at(const Worker *worker, const Frame *frame, int depth, bool principal) {
    if (!worker_uses(worker, SEARCH_PRUNING))
        return MAX_CHOICES;
    Stage stage = frame->position.turn.stage;
    if (stage == STAGE_CHAIN)
        return frame->forks < MAX_CHAIN_FORKS ? MAX_CHOICES : 1;
    int width = stage == STAGE_START ? WIDTH_BASE + WIDTH_GROWTH * depth * depth / 4
                                     : NARROW_WIDTH_BASE + NARROW_WIDTH_GROWTH * depth * depth / 4;
    return int_min(principal ? 2 * width : width, MAX_CHOICES);
}

// Searches the choices in order, `first` (which may be NO_CHOICE) before any are generated.
static int search_choices(Worker *worker, Frame *frame, Choice first, int depth, int alpha,
                          int beta, Choice *best_choice) {
    bool principal = beta > alpha + 1, generated = false;
    int best = -SCORE_INFINITE, count = 0, width = width_at(worker, frame, depth, principal);
    Choice tried[MAX_CHOICES];
    Picker picker;
    // A loss must be proved against every defence, but a loser's removals are not worth listing.
    bool defends = frame->position.turn.stage == STAGE_START;
    while (count < width || (defends && best < -SCORE_EVAL_LIMIT)) {
        Choice choice = first;
        if (count > 0 || first == NO_CHOICE) {
            if (!generated)
                picker_init(&picker, worker, frame, ALL_CHOICES);
            generated = true;
            if ((choice = picker_next(&picker)) == NO_CHOICE)
                break;
            if (choice == first)
                continue;
        }
        Frame *next = frame_push(frame, choice);
        __builtin_prefetch(table_bucket(worker->task->table, table_hash(&next->position)));
        int score = negascout_choice(worker, frame, count, depth, alpha, beta);
        tried[count++] = choice;
        if (worker->stopped)
            break;
        best = int_max(best, score);
        if (score <= alpha)
            continue;
        alpha = score;
        *best_choice = choice;
        if (principal)
            frame_note_best(frame, choice);
        if (score >= beta) {
            if (worker_uses(worker, SEARCH_HISTORY))
                ordering_learn(worker, frame, tried, count, depth);
            break;
        }
    }
    return best;
}

static int negascout(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    if (depth <= 0)
        return quiescence(worker, frame,
                          worker_uses(worker, SEARCH_QUIESCENCE) ? QUIESCENCE_MOVES : 0, alpha,
                          beta);
    int score;
    if (frame_enter(worker, frame, &score))
        return score;
    const Position *position = &frame->position;
    bool principal = beta > alpha + 1;

    Zobrist hash = table_hash(position);
    TableEntry entry = {.choice = NO_CHOICE};
    if (worker_uses(worker, SEARCH_TABLE))
        entry = table_probe(worker->task->table, hash);
    score = shift_win(entry.score, -frame->ply);
    if (!principal && settles(worker, entry, score, depth, beta))
        return score;

    if (!principal && position->turn.stage == STAGE_START && depth <= FUTILITY_MAX_DEPTH &&
        worker_uses(worker, SEARCH_PRUNING) && !score_is_decided(beta)) {
        score = frame_evaluate(worker, frame);
        if (score - FUTILITY_MARGIN * depth >= beta)
            return score;
    }

    Choice first = choice_is_legal(position, entry.choice) ? entry.choice : NO_CHOICE;
    Choice best_choice = NO_CHOICE;
    score = search_choices(worker, frame, first, depth, alpha, beta, &best_choice);
    if (!worker->stopped && worker_uses(worker, SEARCH_TABLE)) {
        Bound bound = score >= beta ? BOUND_LOWER : score > alpha ? BOUND_EXACT : BOUND_UPPER;
        table_store(worker->task->table, hash,
                    (TableEntry){.choice = best_choice,
                                 .score = (int16_t)shift_win(score, frame->ply),
                                 .depth = (int16_t)depth,
                                 .bound = (uint8_t)bound});
    }
    return score;
}
