// Writing that a crash, a full disk or another process cannot leave half done. None of it takes
// the lock: the caller holds that from before it reads the file until after it has written.
#pragma once

#include "base/buffer.h"
#include "base/file_lock.h"
#include "base/fingerprint.h"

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

// Fails unless the file is gone, or as it was when `seen` was taken. An editor honours no lock.
bool file_check_unchanged(const char *path, const Fingerprint *seen, Error *error);
// Replaces only what was read: checks, replaces, and sets `seen` to the new contents.
bool file_replace_unchanged(const char *path, Fingerprint *seen, const void *bytes, size_t count,
                            Error *error);

// A replacement that holds the bytes of `from`, and has its permissions.
bool file_copy(const char *from, const char *to, Error *error);
// The same, but for its owner alone.
bool file_copy_privately(const char *from, const char *to, Error *error);

// Adds to the end of a file, creating it if need be. A failed write is taken back.
bool file_append(const char *path, const void *bytes, size_t count, Error *error);

// Keeps only the first `count` bytes.
bool file_truncate(const char *path, int64_t count, Error *error);
