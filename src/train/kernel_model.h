// The convolution's kernel while it is learned. The engine's own integer code runs it forwards, so
// what is learned is exactly what will play.
#pragma once

#include "train/factorized.h"
#include "train/samples.h"
#include "train/ties.h"

typedef struct {
    Convolution convolution;
    Kernel kernel;
    FactorizedWeights weights;
    const uint16_t *swapped;
    uint16_t classes[KERNEL_ROWS][TAPS][2]; // as each colour sees the row
    int first_location_class;
} KernelModel;

// One position's features, and the policy's gradients of them.
typedef struct {
    Features features[POINT_LIMIT];
    Bitboard rated; // the points that have a gradient; the rest may hold anything
    _Alignas(CACHE_LINE) float gradients[POINT_LIMIT][FEATURES];
} FeatureMap;

// Goes on from `start`, or from random numbers if that is NULL or has no convolution. Destroy
// `weights` even on failure.
bool kernel_model_init(KernelModel *model, const Ties *ties, const Weights *start, Random *random,
                       Error *error);

// `pooled` and `pool_gradients` have White's view first.
void kernel_model_forward(const KernelModel *model, const Sample *sample, FeatureMap *map,
                          float pooled[FEATURES]);
// `pool_gradients` may be NULL, for a position that trains only the policy.
void kernel_model_backward(const KernelModel *model, const Sample *sample, const FeatureMap *map,
                           const float *pool_gradients, float *class_gradients);

// After the weights have changed.
void kernel_model_refresh(KernelModel *model);
