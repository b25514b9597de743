#include "session/errand.h"

#include "base/thread_start.h"

static void run(void *context) {
    Errand *errand = context;
    LanguageScope outer = language_enter(errand->language);
    errand->ok = errand->work(errand, errand->context, &errand->error);
    language_leave(outer);
    atomic_store(&errand->done, true);
}

bool errand_start(Errand *errand, ErrandWork *work, void *context, Error *error) {
    *errand = (Errand){.language = language_current(), .work = work, .context = context};
    errand->running = thread_start(&errand->thread, run, errand, error);
    return errand->running;
}

void errand_stop(Errand *errand) {
    atomic_store(&errand->signals.stop, true);
}

bool errand_is_done(const Errand *errand) {
    return errand->running && atomic_load(&errand->done);
}

bool errand_finish(Errand *errand, Error *error) {
    if (!errand->running)
        return true;
    thread_join(&errand->thread);
    errand->running = false;
    return errand->ok || error_copy(error, &errand->error);
}

void errand_set_progress(Errand *errand, double share) {
    atomic_store(&errand->permille, (int)(1000 * share));
}

double errand_progress(const Errand *errand) {
    return atomic_load(&errand->permille) / 1000.0;
}

bool errand_is_stopped(const Errand *errand) {
    return atomic_load(&errand->signals.stop);
}
