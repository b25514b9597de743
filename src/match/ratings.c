// The model is Bradley and Terry's with a term for colour, where a draw is half a win. Two priors
// keep it finite. Jeffreys's (Firth's correction) adds about one drawn game for each term, which
// tames an engine that never loses. A wide normal one settles what the games leave open, as when
// two groups have not met.
//
// An opening may favour a colour or suit an engine in all its games. So a variance is the greater
// of the model's, and the sandwich estimate with the openings as clusters. The latter alone would
// be too small for few or one-sided games.
#include "match/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TERMS = MAX_RATED_ENGINES + 1, GAME_TERMS = 3, MAX_ITERATIONS = 500 };

// The fit works in natural logarithms of odds.
static const double ELO_PER_UNIT = 173.7178, TOLERANCE = 1e-7;
static const double RATING_PRIOR_ELO = 1000, ADVANTAGE_PRIOR_ELO = 400; // standard deviations

// The games in which one engine had White against another.
typedef struct {
    double games, points;
} Cell;

// How a game's terms bear on White's odds.
static const double SIGNS[GAME_TERMS] = {1, -1, -1};

typedef struct {
    int terms[GAME_TERMS];
    double score; // that White may expect
} Forecast;

static Forecast forecast(const RatingFit *ratings, int white, int black) {
    Forecast found = {.terms = {white, black, ratings->engines}};
    double lead = 0;
    for (int i = 0; i < GAME_TERMS; i++)
        lead += SIGNS[i] * ratings->terms[found.terms[i]];
    found.score = 1 / (1 + exp(-lead));
    return found;
}

static void add_surprise(double *gradient, const Forecast *expected, double surprise) {
    for (int i = 0; i < GAME_TERMS; i++)
        gradient[expected->terms[i]] += SIGNS[i] * surprise;
}

static double prior_precision(const RatingFit *ratings, int term) {
    return pow(ELO_PER_UNIT / (term < ratings->engines ? RATING_PRIOR_ELO : ADVANTAGE_PRIOR_ELO),
               2);
}

static double dot(const double *a, const double *b, int size) {
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void multiply(double *product, const double *matrix, const double *vector, int size) {
    for (int row = 0; row < size; row++, matrix += size)
        product[row] = dot(matrix, vector, size);
}

// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
static void invert(double *matrix, int size) {
    double *pivot_row = matrix;
    for (int pivot = 0; pivot < size; pivot++, pivot_row += size) {
        double scale = 1 / pivot_row[pivot];
        pivot_row[pivot] = 1;
        for (int column = 0; column < size; column++)
            pivot_row[column] *= scale;
        double *row = matrix;
        for (int i = 0; i < size; i++, row += size) {
            if (i == pivot)
                continue;
            double factor = row[pivot];
            row[pivot] = 0;
            for (int column = 0; column < size; column++)
                row[column] -= factor * pivot_row[column];
        }
    }
}

// The inverse of Fisher's information.
static void find_covariance(RatingFit *ratings, const Cell *cells) {
    int engines = ratings->engines, size = engines + 1;
    double *matrix = ratings->covariance;
    memset(matrix, 0, sizeof *matrix * (size_t)size * (size_t)size);
    for (int term = 0; term < size; term++)
        matrix[term * size + term] = prior_precision(ratings, term);
    for (int cell = 0; cell < engines * engines; cell++) {
        Forecast expected = forecast(ratings, cell / engines, cell % engines);
        double weight = cells[cell].games * expected.score * (1 - expected.score);
        for (int i = 0; i < GAME_TERMS; i++)
            for (int j = 0; j < GAME_TERMS; j++)
                matrix[expected.terms[i] * size + expected.terms[j]] +=
                    SIGNS[i] * SIGNS[j] * weight;
    }
    invert(matrix, size);
}

// Jeffreys's prior gives a cell as many drawn games as it has leverage, which is at most 1.
static double leverage(const RatingFit *ratings, const Forecast *expected, double games) {
    int size = ratings->engines + 1;
    double variance = 0;
    for (int i = 0; i < GAME_TERMS; i++)
        for (int j = 0; j < GAME_TERMS; j++)
            variance += SIGNS[i] * SIGNS[j] *
                        ratings->covariance[expected->terms[i] * size + expected->terms[j]];
    return games * expected->score * (1 - expected->score) * variance;
}

// One step of Fisher scoring. Returns how far it would have gone.
static double improve(RatingFit *ratings, const Cell *cells) {
    int engines = ratings->engines, size = engines + 1;
    double gradient[MAX_TERMS] = {0}, step[MAX_TERMS], longest = 0;
    find_covariance(ratings, cells);
    for (int term = 0; term < size; term++)
        gradient[term] = -prior_precision(ratings, term) * ratings->terms[term];
    for (int cell = 0; cell < engines * engines; cell++) {
        Forecast expected = forecast(ratings, cell / engines, cell % engines);
        double draws = leverage(ratings, &expected, cells[cell].games);
        add_surprise(gradient, &expected,
                     cells[cell].points + draws / 2 - (cells[cell].games + draws) * expected.score);
    }
    multiply(step, ratings->covariance, gradient, size);
    for (int term = 0; term < size; term++)
        longest = fmax(longest, fabs(step[term]));
    // Half steps, since the drawn games may double the curvature; and none longer than 1.
    for (int term = 0; term < size; term++)
        ratings->terms[term] += step[term] / fmax(2, longest);
    return longest;
}

static void add_game(double *gradient, const RatingFit *ratings, const RatedGame *game) {
    Forecast expected = forecast(ratings, game->white, game->black);
    add_surprise(gradient, &expected, game->score - expected.score);
}

static void find_scatter(RatingFit *ratings, const RatedGame *games, int count) {
    int size = ratings->engines + 1;
    double total[MAX_TERMS] = {0}; // not 0, since the priors hold the fit back from the results
    for (int i = 0; i < count; i++)
        add_game(total, ratings, &games[i]);
    for (int next = 0; next < count; ratings->openings++) {
        double gradient[MAX_TERMS] = {0};
        int first = next;
        for (; next < count && games[next].opening == games[first].opening; next++)
            add_game(gradient, ratings, &games[next]);
        for (int i = 0; i < size; i++)
            gradient[i] -= total[i] * (next - first) / count;
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
                ratings->scatter[i * size + j] += gradient[i] * gradient[j];
    }
}

// Nothing is known of an engine without games, and in the mean it would blur all the others.
static void find_centre(RatingFit *ratings, const RatedGame *games, int count) {
    double *centre = ratings->centre;
    for (int i = 0; i < count; i++)
        centre[games[i].white] = centre[games[i].black] = 1;
    double players = fmax(dot(centre, centre, ratings->engines), 1);
    for (int engine = 0; engine < ratings->engines; engine++)
        centre[engine] /= players;
}

bool ratings_fit(RatingFit *ratings, int engines, const RatedGame *games, int count, Error *error) {
    size_t size = (size_t)engines + 1;
    *ratings = (RatingFit){.engines = engines,
                           .terms = calloc(size, sizeof(double)),
                           .centre = calloc(size, sizeof(double)),
                           .covariance = calloc(size * size, sizeof(double)),
                           .scatter = calloc(size * size, sizeof(double))};
    Cell *cells = calloc(size * size, sizeof *cells);
    if (!cells || !ratings->terms || !ratings->centre || !ratings->covariance ||
        !ratings->scatter) {
        free(cells);
        return error_out_of_memory(error);
    }
    for (int i = 0; i < count; i++) {
        Cell *cell = &cells[games[i].white * engines + games[i].black];
        cell->games++;
        cell->points += games[i].score;
    }
    for (int i = 0; i < MAX_ITERATIONS && improve(ratings, cells) > TOLERANCE; i++)
        continue;
    find_scatter(ratings, games, count);
    find_centre(ratings, games, count);
    free(cells);
    return true;
}

void ratings_destroy(RatingFit *ratings) {
    free(ratings->terms);
    free(ratings->centre);
    free(ratings->covariance);
    free(ratings->scatter);
    *ratings = (RatingFit){0};
}

// A weighted sum of the terms, with its standard deviation by each method.
typedef struct {
    double value, by_model, by_openings;
} Contrast;

static Contrast contrast(const RatingFit *ratings, const double *weights) {
    int size = ratings->engines + 1, openings = ratings->openings;
    double influence[MAX_TERMS], scattered[MAX_TERMS];
    multiply(influence, ratings->covariance, weights, size);
    multiply(scattered, ratings->scatter, influence, size);
    double bessel = openings > 1 ? openings / (openings - 1.0) : 0;
    return (Contrast){dot(weights, ratings->terms, size), sqrt(dot(weights, influence, size)),
                      sqrt(fmax(bessel * dot(influence, scattered, size), 0))};
}

static EloEstimate in_elo(double value, double margin) {
    return (EloEstimate){ELO_PER_UNIT * value, ELO_PER_UNIT * (value - margin),
                         ELO_PER_UNIT * (value + margin)};
}

EloEstimate ratings_engine(const RatingFit *ratings, int engine) {
    double weights[MAX_TERMS] = {0};
    for (int other = 0; other < ratings->engines; other++)
        weights[other] = (other == engine) - ratings->centre[other];
    Contrast found = contrast(ratings, weights);
    return in_elo(found.value, DEVIATIONS_95 * fmax(found.by_model, found.by_openings));
}

// Student's t in place of DEVIATIONS_95, by the first terms of its series.
static double deviations_95_for(int samples) {
    double freedom = fmax(samples - 1, 1);
    return DEVIATIONS_95 + 2.372 / freedom + 2.823 / pow(freedom, 2) + 2.556 / pow(freedom, 3);
}

// Swapping the colours cancels an opening's bias in the ratings, but not here: this is a mean over
// the openings, however many games each has.
EloEstimate ratings_black_advantage(const RatingFit *ratings) {
    double weights[MAX_TERMS] = {0};
    weights[ratings->engines] = 1;
    Contrast found = contrast(ratings, weights);
    return in_elo(found.value, fmax(DEVIATIONS_95 * found.by_model,
                                    deviations_95_for(ratings->openings) * found.by_openings));
}

double ratings_superiority(const RatingFit *ratings, int engine, int other) {
    double weights[MAX_TERMS] = {0};
    weights[engine] = 1;
    weights[other] = -1;
    Contrast found = contrast(ratings, weights);
    return erfc(-found.value / fmax(found.by_model, found.by_openings) / sqrt(2)) / 2;
}
