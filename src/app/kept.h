// The earlier games and studies that lie beside an autosave. For serve.yaml these are serve.1.yaml
// and serve.study.1.yaml and so on, and the files of a second server, such as serve-2.yaml.
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

enum { MAX_KEPT_LISTED = 1000 };

// The newest first, each with "file" (its name), "kind" and "modified" (seconds since 1970). A
// "study" adds what study_file_summary() gives, and a "game" its "white", "black", "plies",
// "result" and whether it is "unfinished". `in_use` are paths to leave out, up to a NULL. NULL on
// failure.
json_t *kept_list(const char *autosave, const char *const *in_use, Error *error);

// Adds the path of the file of that name. Fails unless it is one that could be listed.
bool kept_path(const char *autosave, const char *name, Buffer *path, Error *error);

// Adds the path of the study with this id, if one is kept.
bool kept_find_study(const char *autosave, uint64_t id, Buffer *path);

bool kept_is_study(const char *path);
// Adds where the study that goes with an autosave is saved. The game's lock covers both.
void kept_study_path(const char *autosave, Buffer *path);
// Whether `path` is a numbered copy made from `original`.
bool kept_is_copy_of(const char *path, const char *original);
