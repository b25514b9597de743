#include "engine/job.h"

#include "base/thread_start.h"

static void run(void *context) {
    Job *job = context;
    LanguageScope outer = language_enter(job->language);
    job->ok = job->work(job, job->context, &job->error);
    language_leave(outer);
    atomic_store(&job->done, true);
}

bool job_start(Job *job, JobWork *work, void *context, Error *error) {
    *job = (Job){.language = language_current(), .work = work, .context = context};
    job->running = thread_start(&job->thread, run, job, error);
    return job->running;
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
    thread_join(&job->thread);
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
    return atomic_load(&job->signals.stop);
}
