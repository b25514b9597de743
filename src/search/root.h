// One thread's search of the root's candidates to one depth.
#pragma once

#include "search/worker.h"

// Ranks the `lines` best candidates first. If it is stopped midway, the first is the best so far,
// and its score may be only a lower bound.
void root_search(Worker *worker, int depth, int lines);

// Ranks another thread's best candidate first, with its score and line. For a search of one line.
void root_adopt(Worker *worker, const Candidate *favourite);
