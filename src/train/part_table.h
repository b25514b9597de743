// A table of weights while it is learned. Rows that must be equal, such as mirror images, form one
// class. A class's value is a sum of parts, most of them shared with other classes, so that a rare
// class learns from its common relatives.
#pragma once

#include "train/arithmetic.h"
#include "train/optimizer.h"

enum { MAX_SHARED = 32 };

// A scale sets both how fast a part learns and how large it may grow.
typedef struct {
    int own_part;
    float own_scale, shared_scale;
    int shared_count;
    int shared[MAX_SHARED];
} PartClass;

// Starts zeroed but for `lanes`, `quantum` and `limit`.
typedef struct {
    int lanes;            // numbers in a row: a multiple of FLOATS
    float quantum, limit; // values are rounded as the engine's will be, so training allows for that
    PartClass *classes;
    int class_count, capacity, part_count;
    float *starts; // by class; the parts add to these
    float *values;
    Optimizer parts;
} PartTable;

// The new class has a part of its own, and no shared ones yet. NULL on failure.
PartClass *part_table_add(PartTable *table, float own_scale, float shared_scale, Error *error);
// Call once all classes are added. Then set `starts` or the parts, and refresh.
bool part_table_allocate(PartTable *table, Error *error);
void part_table_destroy(PartTable *table);

void part_table_randomise(PartTable *table, Random *random, float width);
void part_table_refresh(PartTable *table);

// Takes the gradient of each class, and zeroes it.
void part_table_step(PartTable *table, float *gradients, float rate, float shrinkage);

static inline int part_table_size(const PartTable *table) {
    return table->class_count * table->lanes;
}
