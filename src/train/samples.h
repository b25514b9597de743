// Replays a corpus as a shuffled stream of positions, in memory that does not grow with it.
#pragma once

#include "base/random.h"
#include "eval/network.h"
#include "train/corpus.h"

// What is being learned. The first two are in the order of the phases.
typedef enum { PART_LAYOUT, PART_BATTLE, PART_POLICY, PART_COUNT } NetworkPart;

typedef struct {
    Position position;
    Label label;
    // Filled in by samples_next(), and valid until its next call:
    const WindowList *windows;
    const WindowRows *rows; // of those
    const Survey *survey;
} Sample;

typedef struct Samples Samples;

// The stream has every `shares`th game, from game `share` on, so that each thread can have one.
Samples *samples_create(const Corpus *corpus, int share, int shares, Error *error);
void samples_destroy(Samples *samples);

// Begins one pass over the games for training, or over those held out.
void samples_rewind(Samples *samples, NetworkPart part, bool held_out, Random random);
// NULL at the end of the pass.
const Sample *samples_next(Samples *samples);
// How much of the pass is over, from 0 to 1.
double samples_progress(const Samples *samples);
