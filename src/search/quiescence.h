// Plays out the likeliest captures at the end of a line, so that it is not judged in mid-exchange.
#pragma once

#include "search/worker.h"

// Finishes any move under way, then goes on for at most `moves_left` more.
int quiescence(Worker *worker, Frame *frame, int moves_left, int alpha, int beta);
