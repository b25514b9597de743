// Tells the formats apart by content, game by game.
#pragma once

#include "record/parse/input.h"

typedef struct {
    RecordFormat format;
    void (*read)(RecordInput *input, Record *record);
    bool (*ends_game)(RecordInput *input); // for RecordInput.ends_game; NULL for a game on one line
    bool keeps_remarks;                    // as notes
} GameReader;

// Finds the next game, and leaves its start to be read. NULL at the end of the file.
const GameReader *detect_next_game(RecordInput *input);
