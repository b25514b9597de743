#include "train/optimizer.h"

#include "train/arithmetic.h"

static const float MOMENTUM_DECAY = 0.9F, VARIANCE_DECAY = 0.995F;
// Keeps the steps of rarely seen numbers small, and their sums clear of slow subnormal values.
static const float LEAST_VARIANCE = 1e-6F, NUDGE = 1e-12F;

bool optimizer_init(Optimizer *optimizer, int count, Error *error) {
    size_t size = (size_t)count;
    float *block = floats_create(4 * count);
    if (!block)
        return error_out_of_memory(error);
    *optimizer = (Optimizer){count, 0, block, block + size, block + 2 * size, block + 3 * size};
    return true;
}

void optimizer_destroy(Optimizer *optimizer) {
    floats_destroy(optimizer->values, 4 * optimizer->count);
    *optimizer = (Optimizer){0};
}

void optimizer_step(Optimizer *optimizer, float rate, float weight_decay) {
    float steps = (float)++optimizer->steps;
    rate *= sqrtf(1 - powf(VARIANCE_DECAY, steps)) / (1 - powf(MOMENTUM_DECAY, steps));
    float *restrict values = optimizer->values, *restrict gradients = optimizer->gradients;
    float *restrict momenta = optimizer->momenta, *restrict variances = optimizer->variances;
    for (int i = 0, count = optimizer->count; i < count; i++) {
        float gradient = gradients[i] + weight_decay * values[i] + NUDGE;
        momenta[i] = MOMENTUM_DECAY * momenta[i] + (1 - MOMENTUM_DECAY) * gradient;
        variances[i] = VARIANCE_DECAY * variances[i] +
                       (1 - VARIANCE_DECAY) * (gradient * gradient + LEAST_VARIANCE);
        values[i] -= rate * momenta[i] / sqrtf(variances[i]);
        gradients[i] = 0;
    }
}
