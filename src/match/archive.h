// Saves the games of a match as they finish, so that an interrupted match keeps them.
#pragma once

#include "match/openings.h"
#include "match/standings.h"

// Makes sure that games can be added to the file, without changing what it holds.
bool archive_check(const char *path, const Openings *openings, Error *error);

// Adds a game, in the format that the file's name suggests. `names` is by seat.
bool archive_add(const char *path, const MatchGame *played, const char *const names[2],
                 Error *error);
