#include "train/trainer.h"

#include "train/centre_model.h"
#include "train/policy_model.h"
#include "train/value_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES_BETWEEN_REPORTS = 4096 };
static const double WARM_UP = 0.03, LAST_PACE = 0.01;

typedef struct {
    const TrainerSettings *settings;
    Samples *samples;
    Random random;
    Subject subject;
    Ties ties;
    Weights start;    // as they were before this subject
    Network *network; // the parts of them that the subject builds on
    ValueModel value;
    CentreModel *centres[CENTRE_KINDS];
    PolicyModel policy;
} Trainer;

// Speeds up briefly, then slows down steadily so that the weights settle.
static float pace_at(double done) {
    return (float)fmax(fmin(done / WARM_UP, 1 - done), LAST_PACE);
}

static double learn(Trainer *trainer, const Sample *sample, float pace) {
    if (trainer->subject == SUBJECT_POLICY)
        return policy_model_learn(&trainer->policy, sample, pace);
    if (trainer->subject == SUBJECT_CENTRE)
        return centre_model_learn(trainer->centres[centre_kind(sample->position.rules.size)],
                                  sample, pace);
    return value_model_learn(&trainer->value, samples_windows(trainer->samples, &sample->position),
                             sample, pace);
}

static double held_out_loss(Trainer *trainer) {
    double total = 0;
    int64_t count = 0;
    samples_rewind(trainer->samples, trainer->subject, trainer->network, true, (Random){0});
    for (const Sample *sample; (sample = samples_next(trainer->samples)) != NULL; count++)
        total += learn(trainer, sample, 0);
    return count ? total / (double)count : NAN;
}

static bool run_epoch(Trainer *trainer, int epoch, Error *error) {
    const TrainerSettings *settings = trainer->settings;
    Subject subject = trainer->subject;
    EpochReport report = {.subject = subject, .epoch = epoch + 1};
    samples_rewind(trainer->samples, subject, trainer->network, false,
                   (Random){random_next(&trainer->random)});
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

static bool begin_centres(Trainer *trainer, Error *error) {
    bool ok = true;
    for (CentreKind kind = 0; kind < CENTRE_KINDS; kind++) {
        Centre *start = &trainer->start.centres[kind];
        if (!trainer->settings->continues)
            memset(start, 0, sizeof *start);
        ok = ok && (trainer->centres[kind] = centre_model_create(start, &trainer->random, error));
        memset(start, 0, sizeof *start); // so that the network gives the windows' score alone
    }
    return ok;
}

static bool begin_subject(Trainer *trainer, Error *error) {
    Subject subject = trainer->subject;
    const Weights *start = trainer->settings->continues ? &trainer->start : NULL;
    if ((subject == SUBJECT_CENTRE && !begin_centres(trainer, error)) ||
        !(trainer->network = network_create(&trainer->start, error)))
        return false;
    if (subject == SUBJECT_POLICY)
        policy_model_init(&trainer->policy, &trainer->ties, start, trainer->network);
    if (subject == SUBJECT_POLICY || subject == SUBJECT_CENTRE)
        return true;
    samples_rewind(trainer->samples, subject, trainer->network, false, trainer->random);
    return value_model_init(&trainer->value, (Phase)subject, &trainer->ties, start,
                            trainer->samples, &trainer->random, error);
}

static void export_subject(const Trainer *trainer, Weights *weights) {
    if (trainer->subject == SUBJECT_POLICY)
        policy_model_export(&trainer->policy, weights);
    else if (trainer->subject != SUBJECT_CENTRE)
        value_model_export(&trainer->value, weights);
    else
        for (CentreKind kind = 0; kind < CENTRE_KINDS; kind++)
            centre_model_export(trainer->centres[kind], &weights->centres[kind]);
}

static bool learn_subject(Trainer *trainer, Subject subject, Weights *weights, Error *error) {
    trainer->subject = subject;
    trainer->random = random_stream(trainer->settings->seed, subject);
    trainer->start = *weights;
    bool ok = begin_subject(trainer, error);
    EpochReport before = {.subject = subject, .loss = NAN, .held_out_loss = NAN};
    if (ok && trainer->settings->continues)
        before.held_out_loss = held_out_loss(trainer);
    if (!isnan(before.held_out_loss))
        trainer->settings->on_epoch(&before, trainer->settings->context);
    for (int epoch = 0; ok && epoch < trainer->settings->epochs[subject]; epoch++)
        ok = run_epoch(trainer, epoch, error);
    if (ok)
        export_subject(trainer, weights);
    value_model_destroy(&trainer->value);
    for (CentreKind kind = 0; kind < CENTRE_KINDS; kind++) {
        centre_model_destroy(trainer->centres[kind]);
        trainer->centres[kind] = NULL;
    }
    network_destroy(trainer->network);
    trainer->network = NULL;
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
