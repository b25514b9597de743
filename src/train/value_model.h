// One phase's evaluation while it is learned: the same network as eval/evaluate.c runs in integers.
#pragma once

#include "train/row_model.h"

typedef struct {
    Phase phase;
    RowModel *rows;
    Optimizer heads;
    bool continues;
    int batch_size, batch_fill;
} ValueModel;

// Goes on from `start`, or from random numbers if that is NULL. It reads some of
// `samples` to centre itself. On failure there is nothing to destroy.
bool value_model_init(ValueModel *model, Phase phase, const Ties *ties, const Weights *start,
                      Samples *samples, Random *random, Error *error);
void value_model_destroy(ValueModel *model);

// Returns the sample's loss, and learns from it unless `pace` is 0. Full speed is 1.
double value_model_learn(ValueModel *model, const WindowList *windows, const Sample *sample,
                         float pace);

void value_model_export(const ValueModel *model, Weights *weights);
