// The floating-point arithmetic that the models share.
#pragma once

#include "base/random.h"
#include "eval/vectors.h"
#include "os/memory.h"

#include <math.h>
#include <string.h>

enum { FLOATS = INTS };
typedef float Floats __attribute__((vector_size(REGISTER_BYTES), aligned(4), may_alias));

// Zeroed and aligned. NULL on failure.
static inline float *floats_create(int count) {
    return memory_map((size_t)count * sizeof(float));
}

static inline void floats_destroy(float *floats, int count) {
    memory_unmap(floats, (size_t)count * sizeof(float));
}

static inline float clamp(float value, float lowest, float highest) {
    value = value < lowest ? lowest : value;
    return value > highest ? highest : value;
}

static inline int16_t to_fixed_point(float number, int shift) {
    return (int16_t)lrintf(clamp(number * (float)(1 << shift), -INT16_MAX, INT16_MAX));
}

static inline float from_fixed_point(int number, int shift) {
    return (float)number / (float)(1 << shift);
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
