// Openings from a file: game records in any format, or one FEN a line.
#pragma once

#include "match/openings.h"

// Told of each misprint and of each opening that is passed over, as "FILE:LINE: cause".
typedef void OpeningsWarner(void *context, const char *message);

// Lists the first `most_plies` moves of each game. Fails if no opening can be played.
bool openings_read(Openings *openings, const char *path, int most_plies, OpeningsWarner *warn,
                   void *context, Error *error);
