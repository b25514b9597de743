// The files that an engine's play depends on, as far as a match can see them.
#pragma once

#include "base/buffer.h"
#include "match/player.h"
#include "rules/rules.h"

// Fails if the engine is given a book that is not there, or that is for another size of board. Most
// engines would play on without one.
bool engine_files_check_book(const PlayerSetup *setup, const Rules *rules, Error *error);

// Starts zeroed.
typedef struct {
    Buffer listing; // "./new 3f0c..., team.book 91aa...": each file with its fingerprint
    int64_t newest; // when the last of them was changed
} EngineFiles;

// Adds the files that the engine's command line and options name, but not its logs. For this
// program those are itself, with its built-in weights, and the default book if that is used.
bool engine_files_add(EngineFiles *files, const PlayerSetup *setup, Error *error);
