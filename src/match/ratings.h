// Fits a rating to each engine, and Black's advantage, from all the games of a tournament.
#pragma once

#include "base/error.h"
#include "base/statistics.h"

typedef struct {
    int white, black; // engines, from 0
    int opening;      // games that share one are not independent
    double score;     // White's: 0, 0.5 or 1
} RatedGame;

// White's expected score is 1 / (1 + 10^((black + advantage - white) / 400)).
typedef struct {
    int engines;
    int openings;
    // The rest is for the functions below. Its terms are the engines, and then the advantage.
    double *terms;
    double *centre;     // each engine's share in the mean that is shown as 0
    double *covariance; // of the terms, were the games independent
    double *scatter;    // of the gradient, from opening to opening
} RatingFit;

// The games of one opening must follow one another. Every figure is finite, whatever the results,
// and even without any. Destroy `ratings` even after a failure.
bool ratings_fit(RatingFit *ratings, int engines, const RatedGame *games, int count, Error *error);
void ratings_destroy(RatingFit *ratings);

enum { MAX_RATED_ENGINES = 100 };

// Above the mean of the engines that have played.
EloEstimate ratings_engine(const RatingFit *ratings, int engine);
EloEstimate ratings_black_advantage(const RatingFit *ratings);
// The chance that `engine` is the stronger of the two: the likelihood of superiority.
double ratings_superiority(const RatingFit *ratings, int engine, int other);
