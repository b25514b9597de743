// The `scores` tag of a self-play record: one word for each ply.
//     .      the position was not searched
//     -35    its score for the side to move, which played the best move found
//     -35?   the same, but another move was played, to explore
#pragma once

#include "base/buffer.h"
#include "record/record.h"

typedef struct {
    bool searched;
    bool explores;
    int score;
} Annotation;

void annotation_write(Buffer *scores, Annotation annotation);
// Reads the next word. False if there is none, or it is no annotation.
bool annotation_scan(const char **cursor, Annotation *annotation);
