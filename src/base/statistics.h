// What results say about the score that is to be expected.
#pragma once

#include <stdint.h>

// A 95% interval reaches this many standard deviations.
#define DEVIATIONS_95 1.959964

// So many games had this score, from 0 to 1.
typedef struct {
    double score;
    int64_t count;
} ScoreCount;

typedef struct {
    double score;
    double low, high; // the 95% interval
} ScoreEstimate;

// For independent games. The interval holds the truth at least 95 times in 100, however few they
// are. Without any it is a half, from 0 to 1.
ScoreEstimate score_estimate(const ScoreCount *counts, int kinds);
ScoreEstimate results_estimate(int64_t wins, int64_t draws, int64_t losses);

// In a match the two games of a pair share an opening and are not independent, so everything is
// worked out from the pairs' totals.
enum { PAIR_TOTALS = 5 };

// How many pairs gave the first engine 0, 1/2, 1, 3/2 and 2 points.
typedef struct {
    int counts[PAIR_TOTALS];
} Pairs;

// Logistic Elo of the first engine over the second. Any of the three may be infinite.
typedef struct {
    double elo;
    double low, high; // the 95% interval
} EloEstimate;

// A sequential test of "the difference is elo0" (H0) against "it is elo1" (H1).
typedef struct {
    double elo0, elo1;
    double alpha, beta; // the chances of wrongly accepting H1 and H0
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtVerdict;

typedef struct {
    double llr;          // the logarithm of the likelihood ratio
    double lower, upper; // the values at which the test ends
    SprtVerdict verdict;
} SprtState;

EloEstimate pairs_elo(const Pairs *pairs);
SprtState pairs_sprt(const Pairs *pairs, const Sprt *sprt);
