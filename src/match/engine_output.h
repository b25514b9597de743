// Takes apart the lines that a UGI engine prints.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char name[64];
    int64_t lowest, highest; // the part of its range that is not negative
} DeclaredOption;

// Where the word after the one at `text` starts, or the end of the text.
const char *output_next_word(const char *text);
// What follows `words` and their spaces, or NULL if the line does not start with those whole words.
const char *output_after(const char *line, const char *words);

// Reads what follows `option name`.
DeclaredOption output_option(const char *text);

// What an engine last said of its best line.
typedef struct {
    int depth;
    bool has_score;
    int score; // for the mover; a mate counts as SCORE_WIN
} EngineInfo;

// Reads what follows `info`, and notes what it says of the best line.
void output_info(const char *text, EngineInfo *info);
