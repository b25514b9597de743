#include "train/model.h"

#include "base/pool.h"
#include "eval/evaluate.h"
#include "os/memory.h"
#include "train/head_model.h"
#include "train/policy_model.h"
#include "train/row_model.h"

static const float ROW_RATE = 0.02F;
static const float HEAD_RATE = 0.005F;
static const float HEAD_DECAY = 1e-5F;
static const float KERNEL_RATE = 0.04F;
static const float KERNEL_DECAY = 1e-8F;
static const float POLICY_WEIGHT = 0.03F; // of its loss in the features, beside the value's
static const float ROW_DECAY[2] = {[PHASE_LAYOUT] = 1e-6F, [PHASE_BATTLE] = 3e-6F};
static const float CONTINUING_PACE = 0.25F; // at full pace, trained weights would be shaken apart
static const float CONTINUING_KERNEL_PACE = 0.5F;
static const float ENDING_WEIGHT = 0.015F; // of missing an ending's target by a logit or more
static const float INITIAL_LEVEL = 0.3F;   // of sums that start from nothing

// Mean-only batch normalization. An input sums hundreds of rows, so a step that moved them all
// alike would swamp it. Its offset therefore keeps its mean at a level that is learned by itself.
// Its gradient is centred too: their running sum, the debt, is subtracted over so many samples.
enum { REPAYMENT_SAMPLES = 32 };
static const float CENTRING_RATE = 0.5F, LEAST_CENTRING_RATE = 0.02F;

// The weights that are few, and all in use all the time.
typedef struct {
    FloatHead heads[HEAD_COUNT];
    float levels[VIEW_INPUTS];
} DenseWeights;

// Floats only, so that the learners' can be added up as arrays.
typedef struct {
    DenseWeights dense;
    float input_sums[VIEW_INPUTS], values; // over the samples that teach a value, and their number
    PolicyGradients policy;
    _Alignas(CACHE_LINE) float classes[]; // the rows', then the kernel's
} Gradients;

struct Learner {
    FeatureMap map;
    const Model *model;
    Gradients *gradients;
    float debts[VIEW_INPUTS];
};

struct Model {
    KernelModel kernel;
    RowModel rows;
    PolicyModel policy;
    Ties ties;
    ModelPlan plan;
    bool convolves, new_kernel;
    Optimizer dense;
    float offsets[VIEW_INPUTS];
    int gradient_floats;
    Learner learners[];
};

static size_t model_bytes(int learners) {
    return sizeof(Model) + (size_t)learners * sizeof(Learner);
}

static bool learns_value(const Model *model) {
    return model->plan.part != PART_POLICY;
}

static DenseWeights *dense_weights(const Model *model) {
    return (DenseWeights *)model->dense.values;
}

static bool init_value(Model *model, const Weights *start, Random *random, Error *error) {
    Phase phase = (Phase)model->plan.part;
    if (!row_model_init(&model->rows, phase, &model->ties, start, random, error) ||
        !optimizer_init(&model->dense, sizeof(DenseWeights) / sizeof(float), error))
        return false;
    // All heads start alike, so that the rarely used ones begin by agreeing about the inputs.
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++) {
        FloatHead *head = &dense_weights(model)->heads[kind];
        Random same = *random;
        if (start) {
            head_import(head, &start->heads[kind]);
            head_revive_dead_units(head, &same);
        } else {
            head_randomise(head, &same);
        }
    }
    for (int lane = 0; start && lane < LANES; lane++)
        model->offsets[lane] = from_fixed_point(start->bias[phase][lane], VALUE_SHIFT);
    for (int channel = 0; start && model->convolves && channel < CHANNELS; channel++)
        model->offsets[LANES + channel] = from_fixed_point(start->pool_bias[channel], POOLED_SHIFT);
    return true;
}

static bool init_learners(Model *model, Error *error) {
    model->gradient_floats = (int)(sizeof(Gradients) / sizeof(float)) +
                             factorized_size(&model->rows.weights) +
                             factorized_size(&model->kernel.weights);
    for (int i = 0; i < model->plan.learners; i++) {
        model->learners[i].model = model;
        model->learners[i].gradients = (Gradients *)floats_create(model->gradient_floats);
        if (!model->learners[i].gradients)
            return error_out_of_memory(error);
    }
    return true;
}

Model *model_create(const ModelPlan *plan, const Weights *weights, Random *random, Error *error) {
    Model *model = memory_map(model_bytes(plan->learners));
    if (!model) {
        error_out_of_memory(error);
        return NULL;
    }
    model->plan = *plan;
    ties_init(&model->ties);
    const Weights *start = plan->continues ? weights : NULL;
    const Weights *kernel_start = learns_value(model) ? start : weights;
    model->new_kernel = !kernel_start || !weights_convolve(kernel_start);
    model->convolves =
        plan->part == PART_BATTLE || (plan->part == PART_POLICY && !model->new_kernel);
    bool ok = policy_model_init(&model->policy, &model->ties, learns_value(model) ? weights : start,
                                error) &&
              (!model->convolves ||
               kernel_model_init(&model->kernel, &model->ties, kernel_start, random, error)) &&
              (!learns_value(model) || init_value(model, start, random, error)) &&
              init_learners(model, error);
    if (ok && model->convolves && model->new_kernel)
        memset(model->policy.readouts.values, 0, ROLE_COUNT * FEATURES * sizeof(float));
    if (ok)
        return model;
    model_destroy(model);
    return NULL;
}

void model_destroy(Model *model) {
    if (!model)
        return;
    for (int i = 0; i < model->plan.learners; i++)
        floats_destroy((float *)model->learners[i].gradients, model->gradient_floats);
    factorized_destroy(&model->rows.weights);
    factorized_destroy(&model->kernel.weights);
    optimizer_destroy(&model->policy.readouts);
    optimizer_destroy(&model->dense);
    memory_unmap(model, model_bytes(model->plan.learners));
}

Learner *model_learner(Model *model, int index) {
    return &model->learners[index];
}

static float *kernel_gradients(const Model *model, Gradients *gradients) {
    return gradients->classes + factorized_size(&model->rows.weights);
}

static void gather_inputs(Learner *learner, const ActiveClasses *active, Colour mover,
                          const float *pooled, float *inputs) {
    const Model *model = learner->model;
    for (int view = 0; view < 2; view++, inputs += VIEW_INPUTS) {
        row_model_sum(&model->rows, active, view, inputs);
        memcpy(inputs + LANES, pooled + (view ^ (int)mover) * CHANNELS, CHANNELS * sizeof *pooled);
        for (int i = 0; i < VIEW_INPUTS; i++)
            inputs[i] += model->offsets[i];
        // The engine's sums wrap round, and a file's bias may rely on that.
        for (int lane = 0; lane < LANES; lane++)
            inputs[lane] -= 64 * rintf(inputs[lane] / 64);
        for (int i = 0; i < VIEW_INPUTS; i++)
            learner->gradients->input_sums[i] += inputs[i] / 2;
    }
    learner->gradients->values++;
}

static void centre_gradients(Learner *learner, float *mover, float *other) {
    for (int i = 0; i < VIEW_INPUTS; i++) {
        float repayment = learner->debts[i] / (2 * REPAYMENT_SAMPLES);
        learner->gradients->dense.levels[i] += mover[i] + other[i];
        mover[i] -= repayment;
        other[i] -= repayment;
        learner->debts[i] += mover[i] + other[i];
    }
}

// Returns the loss. If it `learns`, `pooled` is replaced by its gradient.
static float evaluate_value(Learner *learner, const Sample *sample, bool learns, float *pooled) {
    const Model *model = learner->model;
    const Position *position = &sample->position;
    HeadKind kind = head_for(position);
    const FloatHead *head = &dense_weights(model)->heads[kind];
    ActiveClasses active;
    Activations seen;
    row_model_find_classes(&model->rows, sample, &active);
    gather_inputs(learner, &active, position->side, pooled, seen.inputs);
    float logit = head_forward(head, &seen) + (float)evaluate_material(position) / SCORE_PER_LOGIT;
    float target_logit = (float)sample->label.target / SCORE_PER_LOGIT;
    if (learns) {
        float error = sigmoid(logit) - sigmoid(target_logit), gradients[2][VIEW_INPUTS];
        if (sample->label.trains_ending)
            error += ENDING_WEIGHT * clamp(logit - target_logit, -1, 1);
        head_backward(head, &seen, error, &learner->gradients->dense.heads[kind],
                      (float *)gradients);
        centre_gradients(learner, gradients[0], gradients[1]);
        for (int view = 0; view < 2; view++) {
            row_model_backward(&active, view, gradients[view], learner->gradients->classes);
            memcpy(pooled + (view ^ (int)position->side) * CHANNELS, gradients[view] + LANES,
                   CHANNELS * sizeof *pooled);
        }
    }
    return divergence(target_logit, logit);
}

static void add_loss(Loss *loss, double amount) {
    *loss = (Loss){loss->sum + amount, loss->count + 1};
}

void learner_evaluate(Learner *learner, const Sample *sample, bool learns, Losses *losses) {
    const Model *model = learner->model;
    FeatureMap *map =
        model->convolves && sample->position.phase == PHASE_BATTLE ? &learner->map : NULL;
    float pooled[FEATURES] = {0};
    if (map)
        kernel_model_forward(&model->kernel, sample, map, pooled);
    if (sample->label.trains_policy)
        add_loss(&losses->policy, policy_model_learn(&model->policy, sample, map, POLICY_WEIGHT,
                                                     learns ? &learner->gradients->policy : NULL));
    bool values = sample->label.trains_value && learns_value(model);
    if (values)
        add_loss(&losses->value, evaluate_value(learner, sample, learns, pooled));
    if (map && learns && learns_value(model))
        kernel_model_backward(&model->kernel, sample, map, values ? pooled : NULL,
                              kernel_gradients(model, learner->gradients));
}

// The reduction of data-parallel training: moves one slice of every learner's gradients into the
// first learner's.
static void gather_slice(void *context, int slice) {
    Model *model = context;
    int learners = model->plan.learners;
    int first = (int)((int64_t)model->gradient_floats * slice / learners);
    int end = (int)((int64_t)model->gradient_floats * (slice + 1) / learners);
    float *restrict total = (float *)model->learners[0].gradients;
    for (int learner = 1; learner < learners; learner++) {
        float *restrict own = (float *)model->learners[learner].gradients;
        for (int i = first; i < end; i++) {
            total[i] += own[i];
            own[i] = 0;
        }
    }
}

static Gradients *gather_gradients(Model *model) {
    parallel_for(model->plan.learners, gather_slice, model);
    return model->learners[0].gradients;
}

void model_zero_gradients(Model *model) {
    for (int i = 0; i < model->plan.learners; i++)
        memset(model->learners[i].gradients, 0, (size_t)model->gradient_floats * sizeof(float));
}

void model_centre(Model *model) {
    Gradients *gradients = gather_gradients(model);
    for (int i = 0; learns_value(model) && i < VIEW_INPUTS; i++) {
        float mean = gradients->input_sums[i] / fmaxf(gradients->values, 1);
        bool fresh = i < LANES ? !model->plan.continues : model->new_kernel;
        float level = !fresh ? mean : i < LANES ? INITIAL_LEVEL : 0;
        dense_weights(model)->levels[i] = level;
        model->offsets[i] += level - mean;
    }
    model_zero_gradients(model);
}

// The gradients are sums over the batch, so the weight decay grows with it.
static void step_value(Model *model, Gradients *gradients, float pace) {
    float count = gradients->values, gentle = model->plan.continues ? CONTINUING_PACE : 1;
    float kernel_pace = pace * (model->new_kernel ? 1 : CONTINUING_KERNEL_PACE);
    factorized_step(&model->rows.weights, gradients->classes, gentle * pace * ROW_RATE,
                    count * ROW_DECAY[model->rows.phase]);
    if (model->convolves) {
        factorized_step(&model->kernel.weights, kernel_gradients(model, gradients),
                        kernel_pace * KERNEL_RATE, count * KERNEL_DECAY);
        kernel_model_refresh(&model->kernel);
    }
    memcpy(model->dense.gradients, &gradients->dense, sizeof gradients->dense);
    optimizer_step(&model->dense, pace * HEAD_RATE, count * HEAD_DECAY);
    float centring = CENTRING_RATE * clamp(pace, LEAST_CENTRING_RATE, 1);
    for (int i = 0; i < VIEW_INPUTS; i++)
        model->offsets[i] +=
            centring * (dense_weights(model)->levels[i] - gradients->input_sums[i] / count);
    memset(gradients, 0, offsetof(Gradients, policy));
}

void model_step(Model *model, float pace) {
    Gradients *gradients = gather_gradients(model);
    if (gradients->values > 0)
        step_value(model, gradients, pace);
    policy_model_step(&model->policy, &gradients->policy, model->plan.with_policy ? pace : 0, pace);
}

// The engine's sums wrap round, so a bias too large for 16 bits may wrap too.
static int16_t wrapped_bias(float offset, int shift) {
    return (int16_t)lrintf(offset * (float)(1 << shift));
}

static void export_value(const Model *model, Weights *weights) {
    Phase phase = model->rows.phase;
    row_model_export(&model->rows, weights);
    for (int lane = 0; lane < LANES; lane++)
        weights->bias[phase][lane] = wrapped_bias(model->offsets[lane], VALUE_SHIFT);
    // An untrained battle is left to the count of stones, while a random layout gives varied games.
    bool silent = !model->dense.steps && phase == PHASE_BATTLE;
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++)
        if ((kind >= HEAD_BATTLE) == (phase == PHASE_BATTLE))
            head_export(&weights->heads[kind],
                        silent ? &(FloatHead){0} : &dense_weights(model)->heads[kind]);
    if (!model->convolves)
        return;
    weights->kernel = model->kernel.kernel;
    for (int channel = 0; channel < CHANNELS; channel++)
        weights->pool_bias[channel] = wrapped_bias(model->offsets[LANES + channel], POOLED_SHIFT);
}

void model_export(const Model *model, Weights *weights) {
    if (learns_value(model) && model->plan.continues && !model->dense.steps)
        return;
    if (learns_value(model))
        export_value(model, weights);
    policy_model_export(&model->policy, weights);
}
