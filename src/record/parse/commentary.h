// Reads the text around a game's moves: remarks become notes, and a result goes to the game above
// or below it. What stays unread is left to input_settle_leftovers().
#pragma once

#include "record/parse/input.h"

// Starts zeroed for each file.
typedef struct {
    Result above; // stated above the game that is being read
    int above_line;
    Record details;     // only its tags, from lines such as "白方：甲队" above a YAML game
    bool results_above; // where the last game with a result had it
    bool results_below;
} Commentary;

// When a game's first move, or its header, is next.
void commentary_open(Commentary *commentary, RecordInput *input, RecordFormat format);
// When another move of the same game is next. With `keep`, remarks become the last move's note.
void commentary_between_moves(RecordInput *input, Record *record, bool keep);
// Whether a result or a heading has come since the last move.
bool commentary_ends_game(const RecordInput *input);
// When the next game has been found, or the end of the file.
void commentary_close(Commentary *commentary, RecordInput *input, Record *record, bool keep,
                      bool game_follows);
