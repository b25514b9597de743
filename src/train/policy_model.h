// The policy while it is learned: a softmax over each position's choices, fitted by AdaGrad.
#pragma once

#include "train/samples.h"
#include "train/ties.h"

typedef struct {
    int shared[2][POLICY_WEIGHTS]; // which number stands for a weight, by the side to move
    float values[POLICY_WEIGHTS];
    float squared_gradients[POLICY_WEIGHTS];
} PolicyModel;

// Goes on from `start`, or from zero if that is NULL.
void policy_model_init(PolicyModel *model, const Ties *ties, const Weights *start);

// Returns the sample's loss, and learns from it unless `pace` is 0. Full speed is 1.
double policy_model_learn(PolicyModel *model, const Sample *sample, float pace);

void policy_model_export(const PolicyModel *model, Weights *weights);
