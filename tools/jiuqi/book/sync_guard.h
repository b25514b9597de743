// Keeps a sync from taking what it could not read for what was deleted, and from undoing an option
// that the book was built with but does not remember.
#pragma once

#include "book/store/book_game.h"
#include "book/store/entry.h"
#include "jiuqi/book/source_options.h"

// Starts zeroed.
typedef struct {
    Buffer names;        // of the files that were not read cleanly, each with its NUL
    bool any_with_games; // one of them still gave a game
    bool has_tripped;    // something is to go that may have come from one
    Error cause;         // once it has tripped

    FilterParts watched; // the options that must not be undone
    FilterParts undone;
    int plies; // the most that counted of a game whose --ply would change
} SyncGuard;

void sync_guard_destroy(SyncGuard *guard);

// For a file that could not be read, or that gave a warning.
void sync_guard_note_bad_file(SyncGuard *guard, const char *path, bool gave_games);
// For a game, or else a mark, note or line, that is to go. `origin` begins with its file, or is
// NULL.
void sync_guard_note_loss(SyncGuard *guard, const char *origin, bool is_game);
// For a game and a move that are to change.
void sync_guard_note_game(SyncGuard *guard, const BookGame *before, const BookGame *after);
void sync_guard_note_move(SyncGuard *guard, const BookMove *before, const BookMove *after);
// Fails if anything that is to go may have come from a bad file, or a watched option would be
// undone.
bool sync_guard_check(const SyncGuard *guard, Error *error);
