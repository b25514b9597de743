// Scores and their intervals as JSON.
#pragma once

#include "research/tally.h"

#include <jansson.h>
#include <math.h>

// To four places. JSON has no infinity, so that becomes null.
static inline json_t *figure_json(double value) {
    // Adding zero turns -0.0 into 0.0.
    return isfinite(value) ? json_real(round(value * 1e4) / 1e4 + 0.0) : json_null();
}

// [low, high]
static inline json_t *interval_json(ScoreEstimate estimate) {
    return json_pack("[oo]", figure_json(estimate.low), figure_json(estimate.high));
}

// Takes over both, and gives one object with the keys of both.
static inline json_t *joined_json(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

// {"unknown", "score", "interval"}
static inline json_t *tally_score_json(const ResultTally *tally, Colour side) {
    ScoreEstimate estimate = tally_score(tally, side);
    return json_pack("{sI so so}", "unknown", (json_int_t)tally->by_result[RESULT_NONE], "score",
                     tally_known(tally) ? figure_json(estimate.score) : json_null(), "interval",
                     interval_json(estimate));
}

// {"games", "wins", "draws", "losses"}, and those.
static inline json_t *tally_json(const ResultTally *tally, Colour side) {
    return joined_json(json_pack("{sI sI sI sI}", "games", (json_int_t)tally->games, "wins",
                                 (json_int_t)tally_wins(tally, side), "draws",
                                 (json_int_t)tally->by_result[RESULT_DRAW], "losses",
                                 (json_int_t)tally_wins(tally, colour_other(side))),
                       tally_score_json(tally, side));
}
