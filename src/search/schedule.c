#include "search/schedule.h"

#include "base/numbers.h"
#include "search/tuning.h"

static int threads_at(const Schedule *schedule, int depth) {
    int count = 0;
    for (int thread = 0; thread < schedule->threads; thread++)
        count += schedule->depths[thread] == depth;
    return count;
}

int schedule_next_depth(Schedule *schedule, int thread) {
    int depth = schedule->depths[thread] + 1;
    if (depth > WARM_UP_DEPTH) {
        depth = schedule->finished_depth + 1;
        while (threads_at(schedule, depth) * DEPTHS_AT_ONCE >= schedule->threads)
            depth++;
    }
    return schedule->depths[thread] = int_min(depth, schedule->last_depth);
}

bool schedule_overtaken(const Schedule *schedule, int thread) {
    int depth = schedule->depths[thread];
    return depth > WARM_UP_DEPTH && depth <= schedule->finished_depth;
}
