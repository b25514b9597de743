// One phase's rows for windows and counts while they are learned, tied as ties.h says.
#pragma once

#include "train/factorized.h"
#include "train/samples.h"
#include "train/ties.h"

enum { MAX_ACTIVE_CLASSES = MAX_WINDOWS + 2 * COUNT_KINDS };

// The classes that a position sums, as the side to move sees it, and then the other side.
typedef struct {
    int count;
    int classes[2][MAX_ACTIVE_CLASSES];
} ActiveClasses;

typedef struct {
    Phase phase;
    FactorizedWeights weights;
    uint16_t row_classes[2][LAYOUT_ROWS]; // as each colour sees the row
    int first_count_class;                // own counts, then the other side's
} RowModel;

// Goes on from `start`, or from random numbers if that is NULL. Destroy `weights` even on failure.
bool row_model_init(RowModel *model, Phase phase, const Ties *ties, const Weights *start,
                    Random *random, Error *error);

void row_model_find_classes(const RowModel *model, const Sample *sample, ActiveClasses *active);

// The sums and their gradients are of one view: 0 for the mover's, 1 for the other.
void row_model_sum(const RowModel *model, const ActiveClasses *active, int view, float sums[LANES]);
void row_model_backward(const ActiveClasses *active, int view, const float gradients[LANES],
                        float *class_gradients);

void row_model_export(const RowModel *model, Weights *weights);
