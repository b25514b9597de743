// Adam: gradient descent in which each number finds its own step size.
#pragma once

#include "base/error.h"

typedef struct {
    int count;
    int steps;
    float *values;
    float *gradients; // add to these; a step takes them and zeroes them
    float *momenta, *variances;
} Optimizer;

// The values start at zero. On failure there is nothing to destroy.
bool optimizer_init(Optimizer *optimizer, int count, Error *error);
void optimizer_destroy(Optimizer *optimizer);

// `weight_decay` is L2 regularization, which keeps those with little evidence small.
void optimizer_step(Optimizer *optimizer, float rate, float weight_decay);
