// The policy while it is learned: a softmax over a position's choices.
#pragma once

#include "train/kernel_model.h"

typedef struct {
    float weights[POLICY_WEIGHTS];
    float readouts[ROLE_COUNT][FEATURES]; // the mover's view first
} PolicyGradients;

typedef struct {
    int shared[2][POLICY_WEIGHTS]; // by the side to move: the value that a weight is tied to
    float values[POLICY_WEIGHTS];
    float squared_gradients[POLICY_WEIGHTS];
    Optimizer readouts;
} PolicyModel;

// Goes on from `start`, or from zeros if that is NULL. Destroy `readouts` afterwards.
bool policy_model_init(PolicyModel *model, const Ties *ties, const Weights *start, Error *error);

// Returns the cross-entropy of the sample's choice. Unless `gradients` is NULL it adds to them, and
// gives `map` its own times `feature_weight`. `map` is NULL in the layout.
double policy_model_learn(const PolicyModel *model, const Sample *sample, FeatureMap *map,
                          float feature_weight, PolicyGradients *gradients);

// Takes the gradients, and zeroes them. A pace of 1 is full speed.
void policy_model_step(PolicyModel *model, PolicyGradients *gradients, float weight_pace,
                       float readout_pace);

void policy_model_export(const PolicyModel *model, Weights *weights);
