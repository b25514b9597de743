// Splits a run of moves in the project's own text into words, each a move with its mark. It mends
// stray spaces, and leaves the spelling to move_parse().
#pragma once

#include "notation/notation.h"

typedef struct {
    const char *start; // in the text that it was taken from
    char text[MOVE_TEXT_SIZE + 4];
} MoveWord;

// Takes the next word of folded text. False at the end, or at one of `stops`, which also end a
// word.
bool move_word_next(const char **cursor, const char *stops, MoveWord *word);
bool move_word_parse(const MoveWord *word, Move *move, Mark *mark, Error *error);
// Whether the word is a move. `move` may be NULL.
bool move_word_is_move(const MoveWord *word, Move *move);
