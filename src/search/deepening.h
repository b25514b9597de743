// Iterative deepening at the root: one thread's whole search.
#pragma once

#include "search/worker.h"

void deepening_run(Worker *worker);
