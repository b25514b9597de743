// Scores and their intervals as JSON.
#pragma once

#include "base/statistics.h"

#include <jansson.h>
#include <math.h>

// To four places. JSON has no infinity, so that becomes null.
static inline json_t *figure_json(double value) {
    return isfinite(value) ? json_real(round(value * 1e4) / 1e4) : json_null();
}

// [low, high]
static inline json_t *interval_json(ScoreEstimate estimate) {
    return json_pack("[oo]", figure_json(estimate.low), figure_json(estimate.high));
}
