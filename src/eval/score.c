#include "eval/score.h"

#include <math.h>

// A layout's score understates its lead: training games explore, and so throw away leads that best
// play keeps, and trial battles are brief. Fitted to games without exploring.
static const double EMPTY_BOARD_SCORE_PER_LOGIT = 190;
static const double FILLING_POWER = 24; // how late in the layout the battle's scale takes over

static double logistic(double logit) {
    return 1 / (1 + exp(-logit));
}

double score_plain_chance(int score) {
    return logistic((double)score / SCORE_PER_LOGIT);
}

double score_win_chance(int score, const Position *position) {
    if (position->phase == PHASE_BATTLE)
        return score_plain_chance(score);
    int size = position->rules.size;
    double filled = 1 - (double)position_empty_count(position) / (size * size);
    double rise = (SCORE_PER_LOGIT - EMPTY_BOARD_SCORE_PER_LOGIT) * pow(filled, FILLING_POWER);
    return logistic(score / (EMPTY_BOARD_SCORE_PER_LOGIT + rise));
}
