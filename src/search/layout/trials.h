// The layout's search, by trial battles. The middle of the board settles the battle's first
// exchanges long before the layout ends, where no tree reaches and no evaluation can read them. So
// the rest of the board is filled at random, again and again, and each battle is searched briefly.
// The best placement is on the point whose colour made the most difference.
#pragma once

#include "search/worker.h"

// Plays trials until the search is over. Every thread does, and the first also reports.
void trials_run(Worker *worker);

// Ranks the first thread's candidates by all trials so far, and makes that the result.
void trials_publish(Worker *worker);
