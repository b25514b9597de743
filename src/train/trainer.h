// Fits a whole set of weights to a corpus, from a seeded random start or from given weights.
#pragma once

#include "train/samples.h"

typedef struct {
    NetworkPart part;
    int epoch; // from 1; 0 is the weights that training goes on from
    int64_t samples;
    double loss, held_out_loss;  // means; NAN without samples
    double held_out_policy_loss; // in a phase that was learned for its value; else NAN
} EpochReport;

typedef struct {
    uint64_t seed;
    int epochs;
    bool trains[PART_COUNT]; // the other parts keep the weights that they have
    bool continues;          // from the weights as they are, and not from random numbers
    int threads;             // 0 is one for each core
    double pace;             // scales every learning rate; 1 is usual
    // Hears how much of a part is done, from 0 to 1. Returning false ends the training.
    bool (*on_progress)(NetworkPart part, double done, void *context);
    void (*on_epoch)(const EpochReport *report, void *context);
    void *context;
} TrainerSettings;

// An empty corpus gives untrained weights, from which self-play can begin.
bool trainer_run(const Corpus *corpus, const TrainerSettings *settings, Weights *weights,
                 Error *error);
