#include "eval/score.h"

#include <math.h>

// The lead that multiplies the odds of winning by e.
static const double SCORE_PER_LOGIT = 600;

double score_win_chance(int score) {
    return 1 / (1 + exp(-score / SCORE_PER_LOGIT));
}
