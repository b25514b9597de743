// Starting a thread, with the cause of a failure as an Error.
#pragma once

#include "base/error.h"
#include "os/thread.h"

bool thread_start(Thread *thread, void (*run)(void *context), void *context, Error *error);
