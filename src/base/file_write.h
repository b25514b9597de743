// Writing that a crash, a full disk or another process cannot leave half done.
#pragma once

#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>

// New contents for `path`, written to a hidden file beside it and then renamed over it. A link is
// followed and permissions are kept. A device or pipe, such as /dev/null, is written directly.
typedef struct {
    FILE *stream; // write here, or through `draft_path`
    char *path;
    char *draft_path; // NULL when writing directly
} Replacement;

bool replacement_begin(Replacement *replacement, const char *path, Error *error);
// Flushes the new file to the disk and puts it in place. Ends the replacement, even on failure.
bool replacement_commit(Replacement *replacement, Error *error);
// Leaves the old file as it was. Does nothing to a replacement that is zeroed or has ended.
void replacement_abandon(Replacement *replacement);

// All of the above in one call.
bool file_replace(const char *path, const void *bytes, size_t count, Error *error);

// A replacement that holds the bytes of `from`, and has its permissions.
bool file_copy(const char *from, const char *to, Error *error);

// Adds to the end of a file, creating it if need be. A failed write is taken back.
bool file_append(const char *path, const void *bytes, size_t count, Error *error);

// Keeps only the first `count` bytes.
bool file_truncate(const char *path, int64_t count, Error *error);

// Keeps out other processes and threads that ask for the same lock. It dies with its process.
typedef struct {
    FILE *file;
    char *path; // NULL when not held
} FileLock;

// Locks `path` by way of the file PATH.lock. If another holds it, waits (until Ctrl-C) or fails.
bool file_lock(FileLock *lock, const char *path, bool wait, Error *error);
// Removes the lock file. Does nothing to a lock that is zeroed or not held.
void file_unlock(FileLock *lock);
