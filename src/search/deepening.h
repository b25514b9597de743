// Iterative deepening: one thread's whole search. Whichever thread gets deepest gives the result.
#pragma once

#include "search/worker.h"

void deepening_run(Worker *worker);
