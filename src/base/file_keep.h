// Keeps a file under a numbered name beside it, before it is replaced.
#pragma once

#include "base/buffer.h"

// Sets `name` to game.1.yaml for game.yaml and 1.
bool file_numbered_name(const char *path, int number, Buffer *name, Error *error);
// Copies the file to the first such name that is free, and sets `name` to that. It is not renamed,
// so that the path never leads nowhere and a link stays a link.
bool file_keep_copy(const char *path, Buffer *name, Error *error);

// ".yaml", or the empty end of a name that has none.
const char *file_ending(const char *path);
