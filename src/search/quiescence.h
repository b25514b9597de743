// Plays out the likeliest capture, again and again, so that a line is not judged in mid-exchange.
// The evaluation sees threats well enough that trying a second capture does not pay.
#pragma once

#include "search/worker.h"

// Finishes any move under way, then goes on for at most `moves_left` more.
int quiescence(Worker *worker, Frame *frame, int moves_left, int alpha, int beta);
