// One phase's rows while they are learned, in floating point. Rows that are mirror images form one
// class, and a class's value is a sum of parts, most of them shared with other classes (ties.h).
#pragma once

#include "train/optimizer.h"
#include "train/samples.h"
#include "train/ties.h"

enum { MAX_ACTIVE_CLASSES = MAX_WINDOWS + 2 * COUNT_KINDS };

// The classes that a position sums, as the side to move sees it, and then the other side.
typedef struct {
    int count;
    int classes[2][MAX_ACTIVE_CLASSES];
} ActiveClasses;

typedef struct RowModel RowModel;

// Goes on from `start`, or from random numbers if that is NULL.
RowModel *row_model_create(Phase phase, const Ties *ties, const Weights *start, Random *random,
                           Error *error);
void row_model_destroy(RowModel *model);

void row_model_find_classes(const RowModel *model, const WindowList *windows, const Sample *sample,
                            ActiveClasses *active);

// Sums are learned relative to the average position's, or else every step would shift them all.
// Show the model some positions, then centre it on their number.
void row_model_observe(RowModel *model, const ActiveClasses *active);
void row_model_centre(RowModel *model, int observed);

void row_model_sum(const RowModel *model, const ActiveClasses *active, float sums[INPUTS]);
void row_model_backward(RowModel *model, const ActiveClasses *active,
                        const float gradients[INPUTS]);
void row_model_step(RowModel *model, float rate, float shrinkage);

void row_model_export(const RowModel *model, Weights *weights);
