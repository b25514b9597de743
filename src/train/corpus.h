// Self-play games, kept compactly, and what each of their positions should teach.
#pragma once

#include "eval/network.h"
#include "record/record.h"
#include "rules/choice.h"

// One choice of a game, with the lessons of the position in which it was made.
typedef struct {
    Choice choice;
    int16_t target;      // the score that the position should get
    bool teaches_value;  // the position starts a move, and was searched
    bool teaches_ending; // it is won or lost, and its target also says how near the end is
    bool teaches_policy; // the search chose this
} Lesson;

typedef struct {
    Position start;
    Lesson *lessons;
    int lesson_count;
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
    CalibrationBin calibration[CALIBRATION_BINS];
} Corpus;

// The record must have a `scores` tag that fits its moves. Unless `judge` is NULL, its evaluation
// replaces the scores of the layout, so that old games teach with the latest knowledge.
bool corpus_add(Corpus *corpus, const Record *record, const Network *judge, Error *error);
// How many of its games are on boards that use the small boards' weights.
int corpus_small_games(const Corpus *corpus);
void corpus_destroy(Corpus *corpus);

// Whole games are held out of training, since the positions of one game are much alike.
static inline bool corpus_holds_out(int game_index) {
    return game_index % 20 == 19;
}
