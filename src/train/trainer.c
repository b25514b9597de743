#include "train/trainer.h"

#include "base/pool.h"
#include "os/thread.h"
#include "search/search.h"
#include "train/model.h"

#include <math.h>

// With few games, large batches would leave too few steps to learn anything.
enum { LEAST_BATCH = 32, LARGEST_BATCH = 4096, LEAST_STEPS = 20, CENTRING_SAMPLES = 1 << 17 };
static const double WARM_UP = 0.03, LAST_PACE = 0.01;

typedef struct {
    const TrainerSettings *settings;
    NetworkPart part;
    Model *model;
    int threads;
    Samples *samples[MAX_THREADS];
    Losses losses[MAX_THREADS];
    int evaluated[MAX_THREADS]; // in the last round
    int round;                  // samples for each thread at a time
    bool learns;
} Trainer;

// The schedule of the learning rate: a short warm-up, then linear decay.
static float pace_at(double done) {
    return (float)fmax(fmin(done / WARM_UP, 1 - done), LAST_PACE);
}

static void begin_pass(Trainer *trainer, bool held_out, Random random) {
    for (int i = 0; i < trainer->threads; i++) {
        samples_rewind(trainer->samples[i], trainer->part, held_out,
                       random_stream(random.state, (uint64_t)i));
        trainer->losses[i] = (Losses){0};
    }
}

static void run_minibatch_share(void *context, int thread) {
    Trainer *trainer = context;
    Learner *learner = model_learner(trainer->model, thread);
    Losses losses = trainer->losses[thread];
    int count = 0;
    for (const Sample *sample;
         count < trainer->round && (sample = samples_next(trainer->samples[thread])); count++)
        learner_evaluate(learner, sample, trainer->learns, &losses);
    trainer->losses[thread] = losses;
    trainer->evaluated[thread] = count;
}

// Evaluates about `count` samples on all threads. Returns how many there were.
static int run_minibatch(Trainer *trainer, int count, bool learns) {
    trainer->round = 1 + (count - 1) / trainer->threads;
    trainer->learns = learns;
    parallel_for(trainer->threads, run_minibatch_share, trainer);
    int evaluated = 0;
    for (int i = 0; i < trainer->threads; i++)
        evaluated += trainer->evaluated[i];
    return evaluated;
}

// Of the pass so far.
static Loss total_loss(const Trainer *trainer, bool of_policy) {
    Loss total = {0};
    for (int i = 0; i < trainer->threads; i++) {
        Loss loss = of_policy ? trainer->losses[i].policy : trainer->losses[i].value;
        total = (Loss){total.sum + loss.sum, total.count + loss.count};
    }
    return total;
}

static double mean_loss(const Trainer *trainer, bool of_policy) {
    Loss total = total_loss(trainer, of_policy);
    return total.count ? total.sum / (double)total.count : NAN;
}

static void measure_held_out(Trainer *trainer, EpochReport *report) {
    begin_pass(trainer, true, (Random){0});
    run_minibatch(trainer, INT32_MAX, false);
    model_zero_gradients(trainer->model);
    report->held_out_loss = mean_loss(trainer, trainer->part == PART_POLICY);
    report->held_out_policy_loss = trainer->part == PART_POLICY ? NAN : mean_loss(trainer, true);
}

static bool run_epoch(Trainer *trainer, int epoch, int batch, Random random, Error *error) {
    const TrainerSettings *settings = trainer->settings;
    NetworkPart part = trainer->part;
    begin_pass(trainer, false, random);
    while (run_minibatch(trainer, batch, true)) {
        double done = (epoch + samples_progress(trainer->samples[0])) / settings->epochs;
        model_step(trainer->model, (float)settings->pace * pace_at(done));
        if (!settings->on_progress(part, done, settings->context))
            return error_set(error, "training was stopped");
    }
    EpochReport report = {part, epoch + 1, total_loss(trainer, part == PART_POLICY).count,
                          .loss = mean_loss(trainer, part == PART_POLICY)};
    if (report.samples) {
        measure_held_out(trainer, &report);
        settings->on_epoch(&report, settings->context);
    }
    return true;
}

static bool train_part(Trainer *trainer, NetworkPart part, Weights *weights, Error *error) {
    const TrainerSettings *settings = trainer->settings;
    Random random = random_stream(settings->seed, part);
    ModelPlan plan = {part, settings->continues, settings->trains[PART_POLICY], trainer->threads};
    trainer->part = part;
    trainer->model = model_create(&plan, weights, &random, error);
    if (!trainer->model)
        return false;
    begin_pass(trainer, false, random);
    int batch = int_clamp(run_minibatch(trainer, CENTRING_SAMPLES, false) / LEAST_STEPS,
                          LEAST_BATCH, LARGEST_BATCH);
    model_centre(trainer->model);
    if (settings->continues) {
        EpochReport given = {part, .loss = NAN};
        measure_held_out(trainer, &given);
        if (!isnan(given.held_out_loss))
            settings->on_epoch(&given, settings->context);
    }
    bool ok = true;
    for (int epoch = 0; ok && epoch < settings->epochs; epoch++)
        ok = run_epoch(trainer, epoch, batch, (Random){random_next(&random)}, error);
    model_export(trainer->model, weights);
    model_destroy(trainer->model);
    return ok;
}

bool trainer_run(const Corpus *corpus, const TrainerSettings *settings, Weights *weights,
                 Error *error) {
    enum { LEAST_GAMES_EACH = 500 }; // with fewer, threads would mostly wait for each other
    Trainer trainer = {settings,
                       .threads = settings->threads ? settings->threads : thread_core_count()};
    trainer.threads =
        int_clamp(corpus->count / LEAST_GAMES_EACH, 1, int_min(trainer.threads, MAX_THREADS));
    bool ok = true;
    for (int i = 0; ok && i < trainer.threads; i++)
        ok = (trainer.samples[i] = samples_create(corpus, i, trainer.threads, error)) != NULL;
    // The policy learns beside each phase's value, and needs passes of its own only without those.
    bool has_value = settings->trains[PART_LAYOUT] || settings->trains[PART_BATTLE];
    for (NetworkPart part = 0; ok && part < PART_COUNT; part++)
        if (settings->trains[part] && (part != PART_POLICY || !has_value))
            ok = train_part(&trainer, part, weights, error);
    for (int i = 0; i < trainer.threads; i++)
        samples_destroy(trainer.samples[i]);
    return ok;
}
