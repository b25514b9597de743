// Sets of move texts, to compare what two generators list.
#pragma once

#include "base/buffer.h"

// Starts zeroed.
typedef struct {
    Buffer texts; // each ends in a NUL
    int count;
} TextSet;

// `owed` tells apart motions with different numbers of removals to come.
void text_set_add(TextSet *set, const char *text, int owed);
// Fails the test unless both hold the same texts, each of them once. Destroys both.
void text_sets_assert_equal(TextSet *actual, TextSet *expected, const char *where);
