// A line of play as the search keeps it, in choices.
#pragma once

#include "base/numbers.h"
#include "rules/choice.h"

#include <string.h>

enum { MAX_LINE_CHOICES = 120 }; // more than the longest move has

typedef struct {
    int length;
    Choice choices[MAX_LINE_CHOICES];
} ChoiceLine;

// Keeps the first `start` choices of `line`, and follows them with as much of `rest` as fits.
static inline void line_continue(ChoiceLine *line, int start, const ChoiceLine *rest) {
    int count = int_min(rest->length, MAX_LINE_CHOICES - start);
    memcpy(line->choices + start, rest->choices, (size_t)count * sizeof(Choice));
    line->length = start + count;
}
