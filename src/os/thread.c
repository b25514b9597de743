#include "os/thread.h"

#include <sched.h>
#include <uv.h>

static void *enter(void *argument) {
    Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

int thread_launch(Thread *thread, void (*run)(void *context), void *context) {
    thread->run = run;
    thread->context = context;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    return failure;
}

void thread_move_away(Thread *thread) {
#ifdef __linux__
    cpu_set_t allowed, others;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    others = allowed;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(thread->handle, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread->handle, sizeof allowed, &allowed);
#else
    (void)thread;
#endif
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

int thread_core_count(void) {
    return (int)uv_available_parallelism();
}

void monitor_init(Monitor *monitor) {
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}
