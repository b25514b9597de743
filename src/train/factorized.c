#include "train/factorized.h"

#include "base/buffer.h"

#include <stdlib.h>

WeightClass *factorized_add(FactorizedWeights *weights, float own_scale, float shared_scale,
                            Error *error) {
    if (!ARRAY_RESERVE(weights->classes, weights->capacity, weights->class_count + 1, error))
        return NULL;
    WeightClass *class = &weights->classes[weights->class_count++];
    *class = (WeightClass){weights->factor_count++, own_scale, .shared_scale = shared_scale};
    return class;
}

bool factorized_allocate(FactorizedWeights *weights, Error *error) {
    weights->starts = floats_create(factorized_size(weights));
    weights->values = floats_create(factorized_size(weights));
    if (!weights->starts || !weights->values)
        return error_out_of_memory(error);
    return optimizer_init(&weights->factors, weights->factor_count * weights->lanes, error);
}

void factorized_destroy(FactorizedWeights *weights) {
    floats_destroy(weights->starts, factorized_size(weights));
    floats_destroy(weights->values, factorized_size(weights));
    optimizer_destroy(&weights->factors);
    free(weights->classes);
    *weights = (FactorizedWeights){0};
}

void factorized_randomise(FactorizedWeights *weights, Random *random, float width) {
    for (int i = 0; i < weights->factors.count; i++)
        weights->factors.values[i] = spread(random, width);
}

void factorized_refresh(FactorizedWeights *weights) {
    int width = weights->lanes / FLOATS;
    const Floats *factors = (const Floats *)weights->factors.values,
                 *starts = (const Floats *)weights->starts;
    for (int index = 0; index < weights->class_count; index++) {
        const WeightClass *class = &weights->classes[index];
        for (int at = 0; at < width; at++) {
            Floats shared = {0};
            for (int i = 0; i < class->shared_count; i++)
                shared += factors[class->shared[i] * width + at];
            ((Floats *)weights->values)[index * width + at] =
                starts[index * width + at] +
                class->own_scale * factors[class->own_factor * width + at] +
                class->shared_scale * shared;
        }
    }
    float *restrict values = weights->values, limit = weights->limit, quantum = weights->quantum;
    for (int i = 0, count = factorized_size(weights); i < count; i++)
        values[i] = rintf(clamp(values[i], -limit, limit) * (1 / quantum)) * quantum;
}

void factorized_step(FactorizedWeights *weights, float *gradients, float rate, float weight_decay) {
    int width = weights->lanes / FLOATS;
    Floats *factors = (Floats *)weights->factors.gradients, *classes = (Floats *)gradients;
    for (int index = 0; index < weights->class_count; index++) {
        const WeightClass *class = &weights->classes[index];
        for (int at = 0; at < width; at++) {
            Floats gradient = classes[index * width + at], shared = class->shared_scale * gradient;
            classes[index * width + at] = (Floats){0};
            factors[class->own_factor * width + at] += class->own_scale * gradient;
            for (int i = 0; i < class->shared_count; i++)
                factors[class->shared[i] * width + at] += shared;
        }
    }
    optimizer_step(&weights->factors, rate, weight_decay);
    factorized_refresh(weights);
}
