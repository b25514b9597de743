// Which depth each thread searches next. The tree is too narrow to keep many threads busy at one
// depth. So they are spread over the next few, and the shallower ones fill the table for the rest.
#pragma once

#include "search/search.h"

#include <stdatomic.h>

typedef struct {
    int threads;
    int last_depth;
    atomic_int finished_depth; // the deepest that any thread has finished
    int depths[MAX_THREADS];   // what each is searching, or 0 before it begins
} Schedule;

// Gives the thread its next depth.
int schedule_next_depth(Schedule *schedule, int thread);

// Whether the thread's depth has been finished meanwhile. The thread itself may ask without a lock.
bool schedule_overtaken(const Schedule *schedule, int thread);
