// A head while it is learned: the same small network as eval/evaluate.c runs in integers.
#pragma once

#include "base/random.h"
#include "eval/weights.h"

// Training has each view's inputs together, the mover's first: its sums, then its pooled features.
enum { VIEW_INPUTS = LANES + CHANNELS };

typedef struct {
    float hidden[INPUTS][HIDDEN];
    float hidden_bias[HIDDEN];
    float output[HIDDEN];
    float direct[INPUTS];
    float output_bias;
} FloatHead;

typedef struct {
    float inputs[INPUTS];
    float clipped[INPUTS], hidden[HIDDEN]; // set by head_forward()
} Activations;

void head_import(FloatHead *learned, const Head *head);
void head_export(Head *head, const FloatHead *learned);

// Gives random inputs to the hidden units that have none, which changes no score.
void head_revive_dead_units(FloatHead *head, Random *random);
// Gives it random outputs too, for rows that start from nothing.
void head_randomise(FloatHead *head, Random *random);

// One hidden layer with clipped ReLUs, and a skip connection. Returns the logit of winning.
float head_forward(const FloatHead *restrict head, Activations *restrict seen);
void head_backward(const FloatHead *restrict head, const Activations *restrict seen, float error,
                   FloatHead *restrict gradient, float *restrict input_gradients);
