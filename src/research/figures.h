// Scores and their intervals as JSON.
#pragma once

#include "base/statistics.h"

#include <jansson.h>
#include <math.h>

static inline json_t *figure_json(double fraction) {
    return json_real(round(fraction * 1e4) / 1e4);
}

// [low, high]
static inline json_t *interval_json(ScoreEstimate estimate) {
    return json_pack("[oo]", figure_json(estimate.low), figure_json(estimate.high));
}
