// The floating-point arithmetic that the models share.
#pragma once

#include "base/random.h"

#include <math.h>

enum { FLOATS = 8 };
typedef float Floats __attribute__((vector_size(4 * FLOATS), aligned(4), may_alias));

// Kept within `limit`.
static inline int16_t to_fixed_point(float number, int shift, int limit) {
    return (int16_t)fminf(fmaxf(rintf(number * (float)(1 << shift)), (float)-limit), (float)limit);
}

static inline float from_fixed_point(int number, int shift) {
    return (float)number / (float)(1 << shift);
}

// A clipped ReLU.
static inline float clip(float value, float ceiling) {
    return value < 0 ? 0 : value > ceiling ? ceiling : value;
}

// A random number in a range of this width around 0.
static inline float spread(Random *random, float width) {
    return width * (float)(random_unit(random) - 0.5);
}

static inline float sigmoid(float logit) {
    return 1 / (1 + expf(-logit));
}

static inline float softplus(float logit) {
    return (logit > 0 ? logit : 0) + logf(1 + expf(-fabsf(logit)));
}

// The Kullback-Leibler divergence of two chances of winning: the cross-entropy, less the part that
// even a perfect prediction would have.
static inline float divergence(float target_logit, float logit) {
    return softplus(logit) - softplus(target_logit) +
           sigmoid(target_logit) * (target_logit - logit);
}
