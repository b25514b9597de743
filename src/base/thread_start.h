// Starting a thread, with the cause of a failure as an Error.
#pragma once

#include "base/error.h"
#include "os/system.h"
#include "os/thread.h"

static inline bool thread_start(Thread *thread, void (*run)(void *context), void *context,
                                Error *error) {
    int failure = thread_launch(thread, run, context);
    return !failure ||
           error_set(error, "cannot start a thread: %s", tr(system_errno_text(failure)));
}
