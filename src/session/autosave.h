// The file that a journal is saved in, without ever overwriting another game.
#pragma once

#include "base/file_write.h"
#include "session/journal.h"

typedef struct {
    char *path; // NULL when off
    FileLock lock;
    bool claimed;     // the file holds this game
    Fingerprint seen; // of the file as it was last read or written
    bool failed;
    Error failure;
    Buffer kept_as;
} Autosave;

// A game without steps is not saved, and so displaces none.
void autosave_write(Autosave *autosave, const Journal *journal);
void autosave_destroy(Autosave *autosave);

typedef enum { SAVED_UNREADABLE, SAVED_UNFINISHED, SAVED_DONE } SavedState;

SavedState autosave_state(const char *path);
