#include "search/quiescence.h"

#include "search/frame.h"
#include "search/ordering.h"
#include "search/tuning.h"

// The score of the likeliest choice, or -SCORE_INFINITE if there is none.
static int follow_likeliest(Worker *worker, Frame *frame, Wanted wanted, int moves_left, int alpha,
                            int beta) {
    Picker picker;
    picker_init(&picker, worker, frame, wanted);
    Choice choice = picker_next(&picker);
    if (choice == NO_CHOICE)
        return -SCORE_INFINITE;
    Frame *next = frame_push(frame, choice);
    int score = frame_keeps_side(next) ? quiescence(worker, next, moves_left, alpha, beta)
                                       : -quiescence(worker, next, moves_left, -beta, -alpha);
    if (score > alpha)
        frame_note_best(frame, choice);
    return score;
}

int quiescence(Worker *worker, Frame *frame, int moves_left, int alpha, int beta) {
    int score;
    if (frame_enter(worker, frame, &score))
        return score;
    if (frame->position.turn.stage != STAGE_START)
        return follow_likeliest(worker, frame, ALL_CHOICES, moves_left, alpha, beta);
    // Nobody has to capture, so the evaluation is the least that the position is worth.
    score = frame_evaluate(worker, frame);
    if (score >= beta || score + QUIESCENCE_MARGIN < alpha || moves_left == 0 ||
        frame->position.phase == PHASE_LAYOUT)
        return score;
    return int_max(score, follow_likeliest(worker, frame, CAPTURES_ONLY, moves_left - 1,
                                           int_max(alpha, score), beta));
}
