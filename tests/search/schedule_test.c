// How threads divide the depths between them.
#include "search/schedule.h"
#include "search/tuning.h"
#include "support/check.h"

static Schedule warmed_up(int threads, int finished_depth) {
    Schedule schedule = {.threads = threads, .last_depth = 20, .finished_depth = finished_depth};
    for (int thread = 0; thread < threads; thread++)
        schedule.depths[thread] = WARM_UP_DEPTH;
    return schedule;
}

Test(schedule, one_thread_takes_every_depth) {
    Schedule schedule = {.threads = 1, .last_depth = 9};
    for (int depth = 1; depth <= 9; depth++) {
        cr_assert_eq(schedule_next_depth(&schedule, 0), depth);
        schedule.finished_depth = depth;
    }
}

Test(schedule, two_threads_leapfrog) {
    Schedule schedule = warmed_up(2, 4);
    cr_assert_eq(schedule_next_depth(&schedule, 0), 5);
    cr_assert_eq(schedule_next_depth(&schedule, 1), 6);
    schedule.finished_depth = 5;
    cr_assert_eq(schedule_next_depth(&schedule, 0), 7);
    // The deeper one may finish first.
    schedule.finished_depth = 7;
    cr_assert_eq(schedule_next_depth(&schedule, 0), 8);
    cr_assert_eq(schedule_next_depth(&schedule, 1), 9);
}

Test(schedule, eight_threads_take_four_depths_in_pairs) {
    Schedule schedule = warmed_up(8, 7);
    for (int thread = 0; thread < 8; thread++)
        cr_assert_eq(schedule_next_depth(&schedule, thread), 8 + thread / 2);
}

Test(schedule, a_thread_gives_up_a_depth_that_another_has_finished) {
    Schedule schedule = warmed_up(2, 4);
    cr_assert_not(schedule_overtaken(&schedule, 0)); // it needs its warm-up whatever others did
    cr_assert_eq(schedule_next_depth(&schedule, 0), 5);
    cr_assert_not(schedule_overtaken(&schedule, 0));
    schedule.finished_depth = 6;
    cr_assert(schedule_overtaken(&schedule, 0));
    cr_assert_eq(schedule_next_depth(&schedule, 0), 7);
}

Test(schedule, a_late_thread_warms_up_and_then_catches_up) {
    Schedule schedule = {.threads = 2, .last_depth = 20, .finished_depth = 8, .depths = {9}};
    for (int depth = 1; depth <= WARM_UP_DEPTH; depth++)
        cr_assert_eq(schedule_next_depth(&schedule, 1), depth);
    cr_assert_eq(schedule_next_depth(&schedule, 1), 10);
}

Test(schedule, no_thread_goes_past_the_last_depth) {
    Schedule schedule = warmed_up(2, 19);
    cr_assert_eq(schedule_next_depth(&schedule, 0), 20);
    cr_assert_eq(schedule_next_depth(&schedule, 1), 20);
}
