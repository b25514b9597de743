// Takes apart the lines that a UGI engine prints.
#pragma once

#include <stdint.h>

typedef struct {
    char name[64];
    int64_t lowest, highest; // the part of its range that is not negative
} DeclaredOption;

// What follows `words` and their spaces, or NULL if the line does not start with those whole words.
const char *output_after(const char *line, const char *words);

// Reads what follows `option name`.
DeclaredOption output_option(const char *text);

// Reads what follows `info`, and updates the depth and the score if it gives those of the best
// line. A mate counts as SCORE_WIN.
void output_progress(const char *text, int *depth, int *score);
