// Games counted by their results.
#pragma once

#include "base/statistics.h"
#include "rules/game.h"

typedef struct {
    int64_t games;
    int64_t by_result[RESULT_DRAW + 1];
} ResultTally;

static inline void tally_add(ResultTally *tally, Result result, int64_t games) {
    tally->games += games;
    tally->by_result[result] += games;
}

// For a tally over games in which one party had either colour: it counts as White throughout.
static inline Result result_as_white(Result result, Colour played) {
    if (result == RESULT_NONE || result == RESULT_DRAW)
        return result;
    return result == result_won_by(played) ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

static inline int64_t tally_wins(const ResultTally *tally, Colour side) {
    return tally->by_result[result_won_by(side)];
}

// The games whose result is known.
static inline int64_t tally_known(const ResultTally *tally) {
    return tally->games - tally->by_result[RESULT_NONE];
}

// The side's share of their points.
static inline ScoreEstimate tally_score(const ResultTally *tally, Colour side) {
    return results_estimate(tally_wins(tally, side), tally->by_result[RESULT_DRAW],
                            tally_wins(tally, colour_other(side)));
}
