// Threads, locks and waiting.
#pragma once

#include <stdbool.h>

#include <pthread.h>

// Stated, because some systems give a thread too little for a deep search.
enum { STACK_BYTES = 8 << 20 };

// Must stay where it is from thread_launch() until thread_join().
typedef struct {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
} Thread;

// A lock, together with a way to wait for a change in what it guards.
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Monitor;

// For a static one, in place of monitor_init().
#define MONITOR_INITIALISER                                                                        \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

// Gives 0 or a value of errno. base/thread_start.h words the failure.
int thread_launch(Thread *thread, void (*run)(void *context), void *context);
// Moves a thread that has just been started off the caller's core, if there is another. Left to
// itself, the system may keep it waiting there for longer than a quick search lasts.
void thread_move_away(Thread *thread);
void thread_join(Thread *thread);
// The cores that this process may run on.
int thread_core_count(void);

void monitor_init(Monitor *monitor);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
// Call with the lock held, in a loop that tests the condition.
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);
