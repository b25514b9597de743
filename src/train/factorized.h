// Feature factorization, as in NNUE training. Rows of weights that must be equal, such as mirror
// images, form one class. A class's value is a sum of factors, most of them shared with other
// classes, so that a rare class learns from its common relatives.
#pragma once

#include "train/arithmetic.h"
#include "train/optimizer.h"

enum { MAX_SHARED = 32 };

// A scale sets both how fast a factor learns and how large it may grow.
typedef struct {
    int own_factor;
    float own_scale, shared_scale;
    int shared_count;
    int shared[MAX_SHARED];
} WeightClass;

// Starts zeroed but for `lanes`, `quantum` and `limit`.
typedef struct {
    int lanes;            // numbers in a row: a multiple of FLOATS
    float quantum, limit; // quantization-aware: values are rounded as the engine's will be
    WeightClass *classes;
    int class_count, capacity, factor_count;
    float *starts; // by class; the factors add to these
    float *values;
    Optimizer factors;
} FactorizedWeights;

// The new class has a factor of its own, and no shared ones yet. NULL on failure.
WeightClass *factorized_add(FactorizedWeights *weights, float own_scale, float shared_scale,
                            Error *error);
// Call once all classes are added. Then set `starts` or the factors, and refresh.
bool factorized_allocate(FactorizedWeights *weights, Error *error);
void factorized_destroy(FactorizedWeights *weights);

void factorized_randomise(FactorizedWeights *weights, Random *random, float width);
void factorized_refresh(FactorizedWeights *weights);

// Takes the gradient of each class, and zeroes it.
void factorized_step(FactorizedWeights *weights, float *gradients, float rate, float weight_decay);

static inline int factorized_size(const FactorizedWeights *weights) {
    return weights->class_count * weights->lanes;
}
