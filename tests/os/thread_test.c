// How many threads a command starts by default.
#include "os/thread.h"

#include "support/check.h"

#include <sched.h>

Test(thread, counts_only_the_cores_that_it_may_use) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    cr_assert_eq(thread_core_count(), 1);
}
