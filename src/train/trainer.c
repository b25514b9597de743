#include "train/trainer.h"

#include "train/policy_model.h"
#include "train/value_model.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_BETWEEN_REPORTS = 4096 };
static const double WARM_UP = 0.03, LAST_PACE = 0.01;

typedef struct {
    const TrainerSettings *settings;
    Samples *samples;
    Random random;
    Subject subject;
    Ties ties;
    ValueModel value;
    PolicyModel policy;
} Trainer;

// Speeds up briefly, then slows down steadily so that the weights settle.
static float pace_at(double done) {
    return (float)fmax(fmin(done / WARM_UP, 1 - done), LAST_PACE);
}

static double learn(Trainer *trainer, const Sample *sample, float pace) {
    if (trainer->subject == SUBJECT_POLICY)
        return policy_model_learn(&trainer->policy, sample, pace);
    return value_model_learn(&trainer->value, samples_windows(trainer->samples, &sample->position),
                             sample, pace);
}

static double held_out_loss(Trainer *trainer) {
    double total = 0;
    int64_t count = 0;
    samples_rewind(trainer->samples, trainer->subject, true, (Random){0});
    for (const Sample *sample; (sample = samples_next(trainer->samples)) != NULL; count++)
        total += learn(trainer, sample, 0);
    return count ? total / (double)count : NAN;
}

static bool run_epoch(Trainer *trainer, int epoch, Error *error) {
    const TrainerSettings *settings = trainer->settings;
    Subject subject = trainer->subject;
    EpochReport report = {.subject = subject, .epoch = epoch + 1};
    samples_rewind(trainer->samples, subject, false, (Random){random_next(&trainer->random)});
    for (const Sample *sample; (sample = samples_next(trainer->samples)) != NULL;) {
        double done = (epoch + samples_progress(trainer->samples)) / settings->epochs[subject];
        report.loss += learn(trainer, sample, (float)settings->pace * pace_at(done));
        if (++report.samples % SAMPLES_BETWEEN_REPORTS == 0 &&
            !settings->on_progress(subject, done, settings->context))
            return error_set(error, "training was stopped");
    }
    if (report.samples) {
        report.loss /= (double)report.samples;
        report.held_out_loss = held_out_loss(trainer);
        settings->on_epoch(&report, settings->context);
    }
    return true;
}

static bool learn_subject(Trainer *trainer, Subject subject, Weights *weights, Error *error) {
    trainer->subject = subject;
    trainer->random = random_stream(trainer->settings->seed, subject);
    const Weights *start = trainer->settings->continues ? weights : NULL;
    if (subject == SUBJECT_POLICY)
        policy_model_init(&trainer->policy, &trainer->ties, start);
    else if (!value_model_init(&trainer->value, (Phase)subject, &trainer->ties, start,
                               trainer->samples, &trainer->random, error))
        return false;
    EpochReport given = {subject, .loss = NAN,
                         .held_out_loss = start ? held_out_loss(trainer) : NAN};
    if (!isnan(given.held_out_loss))
        trainer->settings->on_epoch(&given, trainer->settings->context);
    bool ok = true;
    for (int epoch = 0; ok && epoch < trainer->settings->epochs[subject]; epoch++)
        ok = run_epoch(trainer, epoch, error);
    if (subject == SUBJECT_POLICY)
        policy_model_export(&trainer->policy, weights);
    else
        value_model_export(&trainer->value, weights);
    value_model_destroy(&trainer->value);
    return ok;
}

bool trainer_run(const Corpus *corpus, const TrainerSettings *settings, Weights *weights,
                 Error *error) {
    Trainer *trainer = calloc(1, sizeof *trainer);
    if (!trainer)
        return error_out_of_memory(error);
    trainer->settings = settings;
    trainer->samples = samples_create(corpus, error);
    ties_init(&trainer->ties);
    bool ok = trainer->samples != NULL;
    for (Subject subject = 0; ok && subject < SUBJECT_COUNT; subject++)
        ok = !settings->epochs[subject] || learn_subject(trainer, subject, weights, error);
    samples_destroy(trainer->samples);
    free(trainer);
    return ok;
}
