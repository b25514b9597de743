// Keeps a copy of a file that is about to be replaced.
#pragma once

#include "base/file.h"

enum { MAX_VERSIONS = 1000, MAX_VERSIONS_MB = 256 };

// Sets `name` to game.1.yaml for game.yaml and 1.
bool file_numbered_name(const char *path, int number, Buffer *name, Error *error);
// Copies the file to the first such name that is free, and sets `name` to that. It is not renamed,
// so that the path never leads nowhere and a link stays a link.
bool file_keep_copy(const char *path, Buffer *name, Error *error);

// Copies all.yaml to STATE/replaced/000017-all.yaml, out of the user's folders, and sets `name` to
// that. Then deletes the oldest copies until the rest are within both limits, but never the new
// one.
bool file_keep_version(const char *path, Buffer *name, Error *error);
