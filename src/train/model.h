// The whole network while one part is learned. Threads each have a Learner, which gathers
// gradients from its own samples; a step then applies those of all.
#pragma once

#include "train/samples.h"

typedef struct Model Model;
typedef struct Learner Learner;

typedef struct {
    double sum;
    int64_t count;
} Loss;

typedef struct {
    Loss value, policy;
} Losses;

// What is learned goes on from `weights` if it `continues`. The battle's features serve the policy
// too, whose readouts follow them; its other weights do so only `with_policy`.
typedef struct {
    NetworkPart part;
    bool continues, with_policy;
    int learners;
} ModelPlan;

Model *model_create(const ModelPlan *plan, const Weights *weights, Random *random, Error *error);
void model_destroy(Model *model);

Learner *model_learner(Model *model, int index);

// Adds the sample's losses and, if it `learns`, its gradients.
void learner_evaluate(Learner *learner, const Sample *sample, bool learns, Losses *losses);

// Call once, after the learners have evaluated some samples without learning.
void model_centre(Model *model);
// Drops what the learners have gathered since the last step.
void model_zero_gradients(Model *model);
// Applies the learners' gradients. A pace of 1 is full speed.
void model_step(Model *model, float pace);

void model_export(const Model *model, Weights *weights);
