// Turns what trial battles have found into the scores of the root's placements.
#pragma once

#include "search/worker.h"

// What the evaluation makes of each placement is the guess that trials then correct.
void placements_evaluate(Worker *worker);

// Gives each candidate its score, its likely answer and `depth`, and sorts them.
void placements_rank(Worker *worker, int depth);
