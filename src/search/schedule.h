// Which depth each thread searches next. Threads on the same depth mostly repeat each other's work.
// So half take the next depth and the rest the one after, for which the first half fill the table.
#pragma once

#include "search/search.h"

typedef struct {
    int threads;
    int last_depth;
    int finished_depth;      // the deepest that any thread has finished
    int depths[MAX_THREADS]; // what each is searching, or 0 before it begins
} Schedule;

// Gives the thread its next depth.
int schedule_next_depth(Schedule *schedule, int thread);
