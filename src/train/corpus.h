// Self-play games, kept compactly, and the training targets of their positions.
#pragma once

#include "eval/network.h"
#include "rules/choice.h"
#include "train/scored_game.h"

// One choice of a game, with the targets of the position in which it was made.
typedef struct {
    Choice choice;
    int16_t target;     // the score that the position should get
    bool trains_value;  // the position starts a move, and was searched
    bool trains_ending; // it is won or lost, and its target also says how near the end is
    bool trains_policy; // the search chose this
} Label;

typedef struct {
    Position start;
    Label *labels;
    int label_count;
    bool held_out;
} CorpusGame;

enum { CALIBRATION_BINS = 10 };

// Positions of finished games, by the chance of winning that their scores gave.
typedef struct {
    int64_t positions;
    double predicted, won; // summed over those positions
} CalibrationBin;

// Starts zeroed.
typedef struct {
    CorpusGame *games;
    int count, capacity;
    bool has_phase[2];
    int layouts; // that its games began from
    CalibrationBin calibration[CALIBRATION_BINS];
} Corpus;

// `new_layout` is false for a battle that shares its layout with the game before.
bool corpus_add(Corpus *corpus, const ScoredGame *scored, bool new_layout, Error *error);
// Replaces the scores of the layout by the evaluation, so that old games teach with the latest
// knowledge.
void rescore_layout(ScoredGame *scored, const Network *evaluator);
// How many of its games are on boards that use the small boards' weights.
int corpus_small_games(const Corpus *corpus);
void corpus_destroy(Corpus *corpus);
