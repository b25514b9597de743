// Splits a command line into words as a shell does, but expands nothing.
#pragma once

#include "base/buffer.h"

typedef struct {
    const char **items; // ends with NULL
    int count;
    char *storage;
} Words;

// Spaces split words, except within '...' or "..." or after a backslash. On Windows a backslash
// is only itself, as in paths. On failure there is nothing to destroy.
bool words_split(Words *words, const char *line, Error *error);
void words_destroy(Words *words);

// Adds one word as this system's shell takes it, in quotes if it needs them.
void words_add_quoted(Buffer *out, const char *word);
