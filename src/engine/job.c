#include "engine/job.h"

#include "base/thread_start.h"

#include <math.h>

static _Thread_local bool uses_slices;
static _Thread_local Job *queue; // the unfinished jobs that run in slices, round robin

static void run(void *context) {
    Job *job = context;
    language_enter(job->language); // for good: the thread ends here, and a slice restores its own
    job->ok = job->work(job, job->context, &job->error);
    atomic_store(&job->done, true);
}

// The link to `job` in the queue, or the one at its end.
static Job **link_to(const Job *job) {
    Job **link = &queue;
    while (*link && *link != job)
        link = &(*link)->next_in_turn;
    return link;
}

// Runs a job of the queue, and puts it at the back unless it is done.
static void run_slice(Job *job, double ms) {
    *link_to(job) = job->next_in_turn;
    job->next_in_turn = NULL;
    LanguageScope outer = language_enter(job->language);
    if (!coroutine_run_slice(job->coroutine, ms))
        *link_to(NULL) = job;
    job->language = language_current();
    language_leave(outer);
}

bool job_start(Job *job, JobWork *work, void *context, Error *error) {
    *job = (Job){.signals.pondering = atomic_load(&job->signals.pondering),
                 .language = language_current(),
                 .work = work,
                 .context = context};
    if (!uses_slices)
        return job->running = thread_start(&job->thread, run, job, error);
    job->coroutine = coroutine_create(run, job);
    if (!job->coroutine)
        return error_out_of_memory(error);
    *link_to(NULL) = job;
    return job->running = true;
}

void job_stop(Job *job) {
    atomic_store(&job->signals.stop, true);
}

bool job_is_done(const Job *job) {
    return job->running && atomic_load(&job->done);
}

bool job_finish(Job *job, Error *error) {
    if (!job->running)
        return true;
    if (!job->coroutine)
        thread_join(&job->thread);
    else if (!job_is_done(job))
        run_slice(job, INFINITY);
    coroutine_destroy(job->coroutine);
    job->running = false;
    return job->ok || error_copy(error, &job->error);
}

void job_set_progress(Job *job, double share) {
    atomic_store(&job->permille, (int)(1000 * share));
}

double job_progress(const Job *job) {
    return atomic_load(&job->permille) / 1000.0;
}

bool job_is_stopped(const Job *job) {
    coroutine_offer_yield();
    return atomic_load(&job->signals.stop);
}

void jobs_use_slices(void) {
    uses_slices = true;
}

bool jobs_run_slice(double ms) {
    if (!queue)
        return false;
    run_slice(queue, ms);
    return true;
}
