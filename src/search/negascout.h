// The search below the root: alpha-beta in its NegaScout form.
#pragma once

#include "search/worker.h"

// The score, for the side choosing in `frame`, of the choice that led to `frame + 1`. `depth`
// counts ONE_MOVE for each move, and includes the move under way. `number` is the choice's place in
// the order, from 0: any but the first is probed with a null window, at a reduced depth, and
// searched again only if it fails high.
int negascout_choice(Worker *worker, Frame *frame, int number, int depth, int alpha, int beta);

// The score of the trial battle in `frame`, which is exact only within the window.
int negascout_trial(Worker *worker, Frame *frame, int depth, int alpha, int beta);

// Whether another thread is searching the choice that has been made in the frame above.
bool negascout_is_claimed(const Worker *worker, const Frame *frame, int depth);
