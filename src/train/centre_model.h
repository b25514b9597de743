// A centre network while it is learned: what eval/centre.c runs in integers. It learns what the
// windows' score leaves unexplained.
#pragma once

#include "train/samples.h"

typedef struct CentreModel CentreModel;

// Goes on from `start` if that is trained, and else from random numbers that score 0.
CentreModel *centre_model_create(const Centre *start, Random *random, Error *error);
void centre_model_destroy(CentreModel *model);

// Returns the sample's loss, and learns from it unless `pace` is 0. Full speed is 1.
double centre_model_learn(CentreModel *model, const Sample *sample, float pace);

// Changes nothing if the model has learned nothing, and never the policy heads.
void centre_model_export(const CentreModel *model, Centre *centre);
