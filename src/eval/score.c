#include "eval/score.h"

#include <math.h>

// A layout's score understates its lead, since trial battles are brief. But while the middle is
// open it overstates it, since trials fill the board without a plan. Fitted to games of best play.
static const double LAYOUT_SCORE_PER_LOGIT = 250, MORE_ON_AN_EMPTY_BOARD = 130;
static const double OPENING_POWER = 8;  // how soon in the layout that fades
static const double FILLING_POWER = 24; // and how late the battle's scale takes over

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
    double empty = (double)position_empty_count(position) / (size * size);
    double early = MORE_ON_AN_EMPTY_BOARD * pow(empty, OPENING_POWER);
    double late = (SCORE_PER_LOGIT - LAYOUT_SCORE_PER_LOGIT) * pow(1 - empty, FILLING_POWER);
    return logistic(score / (LAYOUT_SCORE_PER_LOGIT + early + late));
}
