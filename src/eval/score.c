#include "eval/score.h"

#include <math.h>

double score_win_chance(int score) {
    return 1 / (1 + exp(-(double)score / SCORE_PER_LOGIT));
}
