// Keeps the older versions of replaced files in the state folder, where they go out with no zipped
// folder and cannot fill the disk.
#pragma once

#include "base/buffer.h"

enum { MAX_VERSIONS = 1000, MAX_VERSIONS_MB = 256 };

// Copies all.yaml to STATE/replaced/000017-all.yaml, and sets `name` to that. Then deletes the
// oldest copies until the rest are within both limits, but never the new one.
bool file_keep_version(const char *path, Buffer *name, Error *error);
