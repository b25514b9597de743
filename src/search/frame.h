// What every level of the search does on the way down and up, whether in quiescence or not.
#pragma once

#include "base/numbers.h"
#include "search/corrections.h"
#include "search/worker.h"

// Whether the chain under way can go on in more than one direction.
static inline bool chain_forks(const Position *position) {
    int ways = 0;
    FOR_EACH_DIRECTION (heading)
        ways += bitboard_any(choices_hop_landings(position, heading));
    return ways > 1;
}

// Sets up the frame above with the choice made, and returns it.
ALWAYS_INLINE Frame *frame_push(Frame *frame, Choice choice) {
    Frame *next = frame + 1;
    next->position = frame->position;
    choice_make(&next->position, choice);
    next->choice = choice;
    next->nearest = frame->nearest;
    next->ply = frame->ply + (next->position.turn.stage == STAGE_START);
    next->forks =
        next->position.turn.stage == STAGE_CHAIN ? frame->forks + chain_forks(&next->position) : 0;
    return next;
}

// Whether one step, hop or removal leads here from a frame that has its accumulator.
static inline bool frame_follows_simply(const Frame *frame) {
    Choice choice = frame->choice;
    return choice != NO_CHOICE && frame->nearest == &frame[-1].accumulator &&
           (choice_from(choice) != choice_to(choice) ||
            frame[-1].position.turn.stage == STAGE_REMOVAL);
}

static inline const Accumulator *frame_accumulator(const Worker *worker, Frame *frame) {
    Accumulator *accumulator = &frame->accumulator;
    if (frame->nearest == accumulator)
        return accumulator;
    if (frame_follows_simply(frame))
        accumulator_follow(accumulator, frame->nearest, &frame->position, frame[-1].position.side,
                           frame->choice);
    else
        accumulator_update(accumulator, frame->nearest, worker->task->network, &frame->position);
    return frame->nearest = accumulator;
}

// The evaluation as the network gives it.
static inline int frame_raw_evaluation(const Worker *worker, Frame *frame) {
    return accumulator_score(frame_accumulator(worker, frame), &frame->position);
}

// Pruning and standing pat take the evaluation for the least that the mover can get, which it may
// not be while the enemy has a gate.
static inline int frame_stand_pat(const Worker *worker, Frame *frame) {
    int score = frame_raw_evaluation(worker, frame);
    const Position *position = &frame->position;
    const Threats *threats = &frame->accumulator.survey.threats[colour_other(position->side)];
    bool wary = position->phase == PHASE_BATTLE && worker_uses(worker, SEARCH_PRUNING);
    int penalty = wary ? ENEMY_GATE_PENALTY * bitboard_any(threats_gates(threats)) : 0;
    return int_max(score - penalty, -SCORE_EVAL_LIMIT);
}

// The evaluation, corrected by the search's experience: in a trial, of how the same line went
// before.
static inline int frame_evaluate(Worker *worker, Frame *frame) {
    frame->evaluation = frame_stand_pat(worker, frame);
    if (worker->in_trial)
        return frame->evaluation +
               line_history_find(&worker->line_history, frame->position.hash).correction;
    if (frame->position.phase == PHASE_LAYOUT || !worker_uses(worker, SEARCH_PRUNING))
        return frame->evaluation;
    return score_add(frame->evaluation, corrections_sum(corrections_find(worker, frame)));
}

// The sides do not simply alternate: a move has several choices, and Black both ends the layout
// and begins the battle.
static inline bool frame_keeps_side(const Frame *next) {
    return next->position.side == next[-1].position.side;
}

// A repetition within the search counts as a draw at once, since whoever chose it can choose it
// again. One of a position before the root must be the one that the rules count.
static inline bool frame_repeats(const Worker *worker, const Frame *frame) {
    const Position *position = &frame->position;
    int now = worker->past_count + frame->ply, occurrences = 1;
    for (int then = now - 4; then >= int_max(0, now - position->quiet); then -= 2)
        if (zobrist_equal(worker->path[then], position->hash) &&
            (then >= worker->past_count || ++occurrences >= position->rules.repetition_draw))
            return true;
    return false;
}

static inline int frame_loss(const Frame *frame) {
    return -SCORE_WIN + frame->ply;
}

ALWAYS_INLINE bool frame_is_blocked(const Position *position) {
    return !bitboard_any(bitboard_neighbours(position_own(position)) & position_empty(position)) &&
           !position_has_move(position);
}

// Counts the node. Returns true, with the score, if the game or the search ends here.
ALWAYS_INLINE bool frame_enter(Worker *worker, Frame *frame, int *score) {
    const Position *position = &frame->position;
    frame->best_line.length = 0;
    *score = SCORE_DRAW;
    worker->unreported_nodes += position->turn.stage == STAGE_START && !worker->stopped;
    if (--worker->calls_until_poll <= 0)
        worker_poll(worker);
    if (worker->stopped || frame == &worker->frames[MAX_HEIGHT - 1])
        return true;
    if (position->turn.stage != STAGE_START || position->phase == PHASE_LAYOUT)
        return false;

    // Only the side to move can have just lost stones.
    const Rules *rules = &position->rules;
    if (position->count[position->side] < rules->lose_below || frame_is_blocked(position)) {
        *score = frame_loss(frame);
        return true;
    }
    if (dalians_suffice(position, position->side)) {
        *score = -frame_loss(frame);
        return true;
    }
    worker->path[worker->past_count + frame->ply] = position->hash;
    return (rules->repetition_draw && frame_repeats(worker, frame)) ||
           (rules->quiet_draw && position->quiet >= rules->quiet_draw);
}

// Keeps the first `start` choices of `line`, and follows them with as much of `rest` as fits.
static inline void line_continue(ChoiceLine *line, int start, const ChoiceLine *rest) {
    int count = int_min(rest->length, MAX_LINE_CHOICES - start);
    memcpy(line->choices + start, rest->choices, (size_t)count * sizeof(Choice));
    line->length = start + count;
}

static inline void frame_note_best(Frame *frame, Choice choice) {
    frame->best_line.choices[0] = choice;
    line_continue(&frame->best_line, 1, &frame[1].best_line);
}
