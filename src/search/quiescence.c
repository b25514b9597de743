#include "search/quiescence.h"

#include "search/frame.h"
#include "search/ordering.h"
#include "search/tuning.h"

int quiescence(Worker *worker, Frame *frame, int moves_left, int alpha, int beta) {
    int best;
    if (frame_enter(worker, frame, &best))
        return best;
    const Position *position = &frame->position;
    Picker picker;
    int width = 1;
    if (position->turn.stage == STAGE_START) {
        best = frame_evaluate(worker, frame); // nobody has to capture
        if (best >= beta || moves_left == 0 || position->phase == PHASE_LAYOUT)
            return best;
        moves_left--;
        width = QUIESCENCE_WIDTH;
        picker_init(&picker, worker, frame, CAPTURES_ONLY);
    } else {
        best = -SCORE_INFINITE;
        picker_init(&picker, worker, frame, ALL_CHOICES);
    }

    for (Choice choice; width > 0 && (choice = picker_next(&picker)) != NO_CHOICE; width--) {
        alpha = int_max(alpha, best);
        Frame *next = frame_push(frame, choice);
        int score = frame_keeps_side(next) ? quiescence(worker, next, moves_left, alpha, beta)
                                           : -quiescence(worker, next, moves_left, -beta, -alpha);
        if (score > alpha)
            frame_note_best(frame, choice);
        best = int_max(best, score);
        if (best >= beta || worker->stopped)
            break;
    }
    return best;
}
