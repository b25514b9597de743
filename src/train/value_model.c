#include "train/value_model.h"

#include "eval/evaluate.h"
#include "train/arithmetic.h"

enum { LEAST_BATCH = 32, LARGEST_BATCH = 1024, CENTRING_SAMPLES = 20000 };
static const float ROW_RATE = 0.02F, HEAD_RATE = 0.005F, HEAD_SHRINKAGE = 1e-5F;
static const float ROW_SHRINKAGE[2] = {[PHASE_LAYOUT] = 1e-6F, [PHASE_BATTLE] = 3e-6F};
static const float CONTINUING_PACE = 0.15F; // at full pace, trained weights would be shaken apart
static const float ENDING_WEIGHT = 0.015F;  // of missing an ending's target by a logit or more
static const float HIDDEN_SPREAD = 0.5F, OUTPUT_SPREAD = 0.4F, DIRECT_SPREAD = 0.2F;

static const float CEILING = (float)ACTIVATION_LIMIT / (1 << VALUE_SHIFT);

typedef struct {
    float hidden[INPUTS][HIDDEN];
    float hidden_bias[HIDDEN];
    float output[HIDDEN];
    float direct[INPUTS];
    float output_bias;
} FloatHead;

typedef struct {
    float sums[INPUTS], inputs[INPUTS], hidden[HIDDEN];
} Activations;

// All heads start alike, so that the rarely used ones begin by agreeing about the rows.
static void init_heads(FloatHead *heads, Random *random) {
    for (int input = 0; input < INPUTS; input++) {
        heads->direct[input] =
            input < LANES ? spread(random, DIRECT_SPREAD) : -heads->direct[input - LANES];
        for (int unit = 0; unit < HIDDEN; unit++)
            heads->hidden[input][unit] = spread(random, HIDDEN_SPREAD);
    }
    for (int unit = 0; unit < HIDDEN; unit++)
        heads->output[unit] = spread(random, OUTPUT_SPREAD);
    for (HeadKind kind = 1; kind < HEAD_COUNT; kind++)
        heads[kind] = heads[0];
}

static void import_head(FloatHead *learned, const Head *head) {
    for (int input = 0; input < INPUTS; input++) {
        learned->direct[input] = from_fixed_point(head->direct[input], VALUE_SHIFT);
        for (int unit = 0; unit < HIDDEN; unit++)
            learned->hidden[input][unit] =
                from_fixed_point(head->hidden[input / 2][unit][input % 2], HIDDEN_SHIFT);
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        learned->hidden_bias[unit] = from_fixed_point(head->hidden_bias[unit], VALUE_SHIFT);
        learned->output[unit] = from_fixed_point(head->output[unit], VALUE_SHIFT);
    }
    learned->output_bias = from_fixed_point(head->output_bias, VALUE_SHIFT);
}

bool value_model_init(ValueModel *model, Phase phase, const Ties *ties, const Weights *start,
                      Samples *samples, Random *random, Error *error) {
    *model = (ValueModel){.phase = phase,
                          .rows = row_model_create(phase, ties, start, random, error),
                          .continues = start != NULL};
    if (!model->rows ||
        !optimizer_init(&model->heads, HEAD_COUNT * sizeof(FloatHead) / sizeof(float), error)) {
        value_model_destroy(model);
        return false;
    }
    FloatHead *heads = (FloatHead *)model->heads.values;
    if (!start)
        init_heads(heads, random);
    for (HeadKind kind = 0; start && kind < HEAD_COUNT; kind++)
        import_head(&heads[kind], &start->heads[kind]);

    samples_rewind(samples, (Subject)phase, false, *random);
    int observed = 0;
    for (const Sample *sample; observed < CENTRING_SAMPLES && (sample = samples_next(samples));
         observed++) {
        ActiveClasses active;
        row_model_find_classes(model->rows, samples_windows(samples, &sample->position), sample,
                               &active);
        row_model_observe(model->rows, &active);
    }
    // With few games, large batches would leave too few steps to learn anything.
    model->batch_size =
        int_clamp(LARGEST_BATCH * observed / CENTRING_SAMPLES, LEAST_BATCH, LARGEST_BATCH);
    row_model_centre(model->rows, observed);
    return true;
}

void value_model_destroy(ValueModel *model) {
    row_model_destroy(model->rows);
    optimizer_destroy(&model->heads);
    *model = (ValueModel){0};
}

static float forward(const FloatHead *restrict head, Activations *restrict seen) {
    float logit = head->output_bias;
    for (int unit = 0; unit < HIDDEN; unit++)
        seen->hidden[unit] = head->hidden_bias[unit];
    for (int input = 0; input < INPUTS; input++) {
        seen->inputs[input] = clip(seen->sums[input], CEILING);
        logit += head->direct[input] * seen->sums[input];
    }
    for (int input = 0; input < INPUTS; input++)
        for (int unit = 0; unit < HIDDEN; unit++)
            seen->hidden[unit] += head->hidden[input][unit] * seen->inputs[input];
    for (int unit = 0; unit < HIDDEN; unit++) {
        seen->hidden[unit] = clip(seen->hidden[unit], CEILING);
        logit += head->output[unit] * seen->hidden[unit];
    }
    return logit;
}

static void backward(const FloatHead *restrict head, const Activations *restrict seen, float error,
                     FloatHead *restrict gradient, float *restrict sum_gradient) {
    float hidden_gradient[HIDDEN];
    gradient->output_bias += error;
    for (int unit = 0; unit < HIDDEN; unit++) {
        bool passes = seen->hidden[unit] > 0 && seen->hidden[unit] < CEILING;
        hidden_gradient[unit] = passes ? error * head->output[unit] : 0;
        gradient->output[unit] += error * seen->hidden[unit];
        gradient->hidden_bias[unit] += hidden_gradient[unit];
    }
    for (int input = 0; input < INPUTS; input++) {
        float through_hidden = 0;
        for (int unit = 0; unit < HIDDEN; unit++) {
            through_hidden += hidden_gradient[unit] * head->hidden[input][unit];
            gradient->hidden[input][unit] += hidden_gradient[unit] * seen->inputs[input];
        }
        bool passes = seen->inputs[input] == seen->sums[input];
        gradient->direct[input] += error * seen->sums[input];
        sum_gradient[input] = error * head->direct[input] + (passes ? through_hidden : 0);
    }
}

double value_model_learn(ValueModel *model, const WindowList *windows, const Sample *sample,
                         float pace) {
    ActiveClasses active;
    Activations seen;
    HeadKind kind = head_for(&sample->position);
    const FloatHead *head = (const FloatHead *)model->heads.values + kind;
    row_model_find_classes(model->rows, windows, sample, &active);
    row_model_sum(model->rows, &active, seen.sums);
    int material = evaluate_material(&sample->position);
    float logit = forward(head, &seen) + (float)material / SCORE_PER_LOGIT;
    float target_logit = (float)sample->lesson.target / SCORE_PER_LOGIT;
    if (pace > 0) {
        float error = sigmoid(logit) - sigmoid(target_logit), sum_gradient[INPUTS];
        if (sample->lesson.teaches_ending)
            error += ENDING_WEIGHT * fminf(fmaxf(logit - target_logit, -1), 1);
        error /= (float)model->batch_size;
        backward(head, &seen, error, (FloatHead *)model->heads.gradients + kind, sum_gradient);
        row_model_backward(model->rows, &active, sum_gradient);
        if (++model->batch_fill == model->batch_size) {
            model->batch_fill = 0;
            pace *= model->continues ? CONTINUING_PACE : 1;
            row_model_step(model->rows, pace * ROW_RATE, ROW_SHRINKAGE[model->phase]);
            optimizer_step(&model->heads, pace * HEAD_RATE, HEAD_SHRINKAGE);
        }
    }
    return divergence(target_logit, logit);
}

static void export_head(Head *head, const FloatHead *learned) {
    for (int input = 0; input < INPUTS; input++) {
        head->direct[input] =
            to_fixed_point(learned->direct[input], VALUE_SHIFT, DIRECT_WEIGHT_LIMIT);
        for (int unit = 0; unit < HIDDEN; unit++)
            head->hidden[input / 2][unit][input % 2] =
                to_fixed_point(learned->hidden[input][unit], HIDDEN_SHIFT, HEAD_WEIGHT_LIMIT);
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        head->hidden_bias[unit] =
            to_fixed_point(learned->hidden_bias[unit], VALUE_SHIFT, INT16_MAX);
        head->output[unit] = to_fixed_point(learned->output[unit], VALUE_SHIFT, HEAD_WEIGHT_LIMIT);
    }
    head->output_bias = to_fixed_point(learned->output_bias, VALUE_SHIFT, INT16_MAX);
}

void value_model_export(const ValueModel *model, Weights *weights) {
    if (model->continues && !model->heads.steps)
        return;
    row_model_export(model->rows, weights);
    // An untrained battle is left to the count of stones, while a random layout gives varied games.
    bool silent = !model->heads.steps && model->phase == PHASE_BATTLE;
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++)
        if ((kind >= HEAD_BATTLE) == (model->phase == PHASE_BATTLE))
            export_head(&weights->heads[kind],
                        silent ? &(FloatHead){0} : (const FloatHead *)model->heads.values + kind);
}
