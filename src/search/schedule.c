#include "search/schedule.h"

#include "base/numbers.h"
#include "search/tuning.h"

int schedule_next_depth(Schedule *schedule, int thread) {
    int depth = schedule->depths[thread] + 1;
    if (depth > WARM_UP_DEPTH) {
        depth = schedule->finished_depth + 1;
        int crowd = 0, running = 0;
        for (int other = 0; other < schedule->threads; other++) {
            crowd += schedule->depths[other] == depth;
            running += schedule->depths[other] > 0;
        }
        depth += 2 * crowd >= running;
    }
    return schedule->depths[thread] = int_min(depth, schedule->last_depth);
}
