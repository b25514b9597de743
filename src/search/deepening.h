// Iterative deepening at the root: each thread's whole search.
#pragma once

#include "search/worker.h"

// The first thread's part: it opens each depth, works on it, and reports it.
void deepening_lead(Worker *worker);

// The part of the others, who work on whatever depth is open until the task is finished.
void deepening_help(Worker *worker);
