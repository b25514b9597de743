#include "os/coroutine.h"

#include "os/clock.h"
#include "os/thread.h"

#include <stdlib.h>

#if defined(__EMSCRIPTEN__)
#include <emscripten/fiber.h>

// WebAssembly cannot switch stacks, so Asyncify unwinds the calls into `frames` and rewinds them.
typedef struct {
    emscripten_fiber_t fiber;
    char frames[1 << 20];
} Context;

static void context_init(Context *context, void (*enter)(void *unused), void *stack) {
    emscripten_fiber_init(&context->fiber, enter, NULL, stack, STACK_BYTES, context->frames,
                          sizeof context->frames);
}

static void context_init_as_caller(Context *context) {
    emscripten_fiber_init_from_current_context(&context->fiber, context->frames,
                                               sizeof context->frames);
}

static void context_swap(Context *from, Context *to) {
    emscripten_fiber_swap(&from->fiber, &to->fiber);
}

#elif defined(__GLIBC__)
#include <ucontext.h>

typedef ucontext_t Context;

static void context_init(Context *context, void (*enter)(void *unused), void *stack) {
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    context->uc_link = NULL;
    makecontext(context, (void (*)(void))enter, 1, NULL);
}

static void context_init_as_caller(Context *context) {
    (void)context; // swapcontext() fills it in
}

static void context_swap(Context *from, Context *to) {
    swapcontext(from, to);
}

#endif

#if defined(__EMSCRIPTEN__) || defined(__GLIBC__)

struct Coroutine {
    void (*run)(void *context);
    void *context;
    double deadline_ms;
    bool done;
    Context own, caller;
    _Alignas(16) char stack[STACK_BYTES];
};

static _Thread_local Coroutine *current;

// Never returns, as a fiber must not.
static void enter(void *unused) {
    (void)unused;
    current->run(current->context);
    current->done = true;
    context_swap(&current->own, &current->caller);
}

Coroutine *coroutine_create(void (*run)(void *context), void *context) {
    // Not zeroed, so that only the part of the stack that is used takes memory.
    Coroutine *coroutine = aligned_alloc(_Alignof(Coroutine), sizeof *coroutine);
    if (!coroutine)
        return NULL;
    coroutine->run = run;
    coroutine->context = context;
    coroutine->done = false;
    context_init(&coroutine->own, enter, coroutine->stack);
    return coroutine;
}

void coroutine_destroy(Coroutine *coroutine) {
    free(coroutine);
}

bool coroutine_run_slice(Coroutine *coroutine, double ms) {
    Coroutine *outer = current;
    coroutine->deadline_ms = clock_now_ms() + ms;
    current = coroutine;
    context_init_as_caller(&coroutine->caller);
    context_swap(&coroutine->caller, &coroutine->own);
    current = outer;
    return coroutine->done;
}

void coroutine_offer_yield(void) {
    if (current && clock_now_ms() >= current->deadline_ms)
        context_swap(&current->own, &current->caller);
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
