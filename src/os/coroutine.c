#include "os/coroutine.h"

#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <ucontext.h>

struct Coroutine {
    ucontext_t own, caller;
    void *stack;
    void (*run)(void *context);
    void *context;
    double deadline_ms;
    bool done;
};

static _Thread_local Coroutine *current;

static void enter(void) {
    current->run(current->context);
    current->done = true;
}

static void prepare(Coroutine *coroutine) {
    getcontext(&coroutine->own);
    coroutine->own.uc_stack = (stack_t){.ss_sp = coroutine->stack, .ss_size = STACK_BYTES};
    coroutine->own.uc_link = &coroutine->caller;
    makecontext(&coroutine->own, enter, 0);
}

Coroutine *coroutine_create(void (*run)(void *context), void *context) {
    Coroutine *coroutine = malloc(sizeof *coroutine);
    if (!coroutine)
        return NULL;
    *coroutine = (Coroutine){.stack = memory_map(STACK_BYTES), .run = run, .context = context};
    if (!coroutine->stack) {
        free(coroutine);
        return NULL;
    }
    prepare(coroutine);
    return coroutine;
}

void coroutine_destroy(Coroutine *coroutine) {
    if (coroutine)
        memory_unmap(coroutine->stack, STACK_BYTES);
    free(coroutine);
}

bool coroutine_run_slice(Coroutine *coroutine, double ms) {
    Coroutine *outer = current;
    coroutine->deadline_ms = clock_now_ms() + ms;
    current = coroutine;
    swapcontext(&coroutine->caller, &coroutine->own);
    current = outer;
    return coroutine->done;
}

void coroutine_offer_yield(void) {
    if (current && clock_now_ms() >= current->deadline_ms)
        swapcontext(&current->own, &current->caller);
}

#else // a system with threads only

Coroutine *coroutine_create(void (*run)(void *context), void *context) {
    (void)run, (void)context;
    return NULL;
}

void coroutine_destroy(Coroutine *coroutine) {
    (void)coroutine;
}

bool coroutine_run_slice(Coroutine *coroutine, double ms) {
    (void)coroutine, (void)ms;
    return true;
}

void coroutine_offer_yield(void) {}

#endif
