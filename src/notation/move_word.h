// A move in the project's own text, with its mark and without stray spaces. Internal to src/record.
#pragma once

#include "notation/notation.h"

typedef struct {
    const char *start; // in the text that it was taken from
    char text[MOVE_TEXT_SIZE + 4];
} MoveWord;

// Takes the next word of tidied text. False at the end, or at one of `stops`, which also end a
// word.
bool move_word_next(const char **cursor, const char *stops, MoveWord *word);
bool move_word_parse(const MoveWord *word, Move *move, Mark *mark, Error *error);
// Whether the word is a move. `move` may be NULL.
bool move_word_is_move(const MoveWord *word, Move *move);
