// Trial battles. The layout's evaluation cannot foresee the battle's first exchanges, though the
// middle of the board settles them long before the layout ends. So the rest of the board is filled
// at random, again and again, and each battle is searched briefly. The results correct the scores
// of the root's placements.
#pragma once

#include "search/worker.h"

// Whether this search plays trials at all.
bool trials_apply(const SearchRequest *request, unsigned features);

// Plays trials for as long as the search can use them. This is all that the threads after the first
// do.
void trials_help(Worker *worker);

// Plays the trials that are due before searching to `depth`, and corrects the candidates.
void trials_prepare_depth(Worker *worker, int depth);
