// `convert --to positions`: a game as one line of JSON for each ply, for training.
#pragma once

#include "base/buffer.h"
#include "record/record.h"

// Adds the main line of the game that comes `number`th. `*scores_fit` is cleared, and all scores
// are left out, if the record has a `scores` tag that does not give a word for each ply.
bool positions_write(Buffer *out, const Record *record, int64_t number, bool *scores_fit,
                     Error *error);
