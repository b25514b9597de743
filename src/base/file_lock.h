// The one lock that every writer of a file honours, in this process or another. It is held on the
// hidden file .NAME.lock beside it, and dies with its process.
#pragma once

#include "base/error.h"

#include <stdio.h>

// A holder that replaces the file is waited for, until Ctrl-C. The others may run for days, so
// they make whoever asks fail at once.
typedef enum {
    LOCK_TO_OWN,     // for a whole run: an autosave, a study, self-play, a rollout
    LOCK_TO_REPLACE, // while the file is read, changed and written
    LOCK_TO_ADD,     // for a whole run that only appends, beside others that do: a match
} LockUse;

typedef struct {
    FILE *file;
    char *path; // NULL when not held
} FileLock;

// It succeeds without holding anything for a device or a pipe, and for LOCK_TO_ADD if another adder
// holds the lock or the folder is read-only. Such an adder asks again before each addition.
bool file_lock(FileLock *lock, const char *path, LockUse use, Error *error);
// Removes the lock file. Does nothing to a lock that is zeroed or not held.
void file_unlock(FileLock *lock);

// Fails if file_lock() would now fail to replace the file. Sets whether it would have to wait.
bool file_lock_foresee(const char *path, bool *waits, Error *error);
