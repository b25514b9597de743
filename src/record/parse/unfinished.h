// Knows a game whose writing was broken off, as by a power cut.
#pragma once

#include "record/parse/input.h"

// For a game that has just been read and lacks its format's end mark. Programs that append games
// state each one's length above its moves: in `scores`, or else as `stated_plies`, which is -1 if
// it is not known. A match of release 1.0 states only how the game ended. Any other game counts as
// finished, since people type them so.
bool unfinished_check(const RecordInput *input, const Record *record, int stated_plies);
