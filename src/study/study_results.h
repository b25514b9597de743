// What reviews and rollouts have found in a game. It is JSON in one of the game's tags, so that it
// is saved, undone and downloaded with the game.
#pragma once

#include "record/record.h"

#include <jansson.h>

enum { STUDY_RESULTS_FORMAT = 1, MAX_KEPT_ROLLOUTS = 200 };

// {"format", "review", "rollouts"}, with null and [] where the game has none. NULL if the tag is
// damaged or from a newer release.
json_t *study_results_read(const Record *record, Error *error);
bool study_results_write(Record *record, const json_t *results, Error *error);
