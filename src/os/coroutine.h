// Stackful coroutines, which stand in for threads on a system that has none.
#pragma once

#include <stdbool.h>

typedef struct Coroutine Coroutine;

// `run` does not begin until the first slice. NULL without memory, or on a system with threads
// only.
Coroutine *coroutine_create(void (*run)(void *context), void *context);
void coroutine_destroy(Coroutine *coroutine);

// Runs it until it returns, which gives true, or until it offers to yield after `ms`.
bool coroutine_run_slice(Coroutine *coroutine, double ms);

// Ends the slice if its time is up. Does nothing outside a coroutine. Hold no lock when calling it.
void coroutine_offer_yield(void);
