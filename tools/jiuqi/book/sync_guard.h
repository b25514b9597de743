// Keeps a sync from taking what it could not read for what was deleted.
#pragma once

#include "base/buffer.h"

// Starts zeroed.
typedef struct {
    Buffer names;        // of the files that were not read cleanly, each with its NUL
    bool any_with_games; // one of them still gave a game
    bool is_set_off;
    Error cause;
} SyncGuard;

void sync_guard_destroy(SyncGuard *guard);

// For a file that could not be read, or that gave a warning.
void sync_guard_doubt(SyncGuard *guard, const char *path, bool gave_games);
// For a game, or else a mark, note or line, that is to go. `place` begins with its file, or is
// NULL.
void sync_guard_hear_loss(SyncGuard *guard, const char *place, bool is_game);
// Fails if anything that is to go may have come from a doubtful file.
bool sync_guard_check(const SyncGuard *guard, Error *error);
