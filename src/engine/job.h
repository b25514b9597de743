// The one background job: long work, such as a search or a review, that a front end can watch and
// stop. It runs on a thread of its own or, on a system without threads, in slices.
#pragma once

#include "base/error.h"
#include "os/coroutine.h"
#include "os/thread.h"
#include "search/search.h"

typedef struct Job Job;
typedef bool JobWork(Job *job, void *context, Error *error);

// Starts zeroed, and must stay where it is while it runs.
struct Job {
    SearchSignals signals; // the work is to end soon once `stop` is set
    atomic_int permille;   // of the work that is done

    bool running; // from job_start() to job_finish()
    atomic_bool done;
    Thread thread;
    Coroutine *coroutine; // in place of the thread
    Job *next_in_turn;    // for a slice
    Language language;    // of whoever started it
    JobWork *work;
    void *context;
    bool ok;
    Error error;
};

// Leave what `context` leads to alone until job_finish(). `signals.pondering` stays as it was set.
bool job_start(Job *job, JobWork *work, void *context, Error *error);
// Asks the work to end, and does not wait.
void job_stop(Job *job);
// Whether job_finish() is due, and would not wait.
bool job_is_done(const Job *job);
// Waits for the work, and passes on its failure. Does nothing unless the job is running.
bool job_finish(Job *job, Error *error);

// The work tells how far it is, from 0 to 1, and anyone may ask.
void job_set_progress(Job *job, double share);
double job_progress(const Job *job);
// For the work to ask. A slice may end here, as it may anywhere in a search.
bool job_is_stopped(const Job *job);

// From now on, the jobs that the calling thread starts take no thread, and run only within
// jobs_run_slice() and job_finish(). They give the same results.
void jobs_use_slices(void);
// Gives the next unfinished job about `ms` of time. False if there is none.
bool jobs_run_slice(double ms);
