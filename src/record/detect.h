// Tells the formats apart by content, game by game. Internal to src/record.
#pragma once

#include "record/reading.h"

typedef struct {
    RecordFormat format;
    void (*read)(Reading *reading, Record *record);
    bool (*ends_game)(Reading *reading); // for Reading.ends_game; NULL for a game on one line
    bool keeps_remarks;                  // as notes
} GameReader;

// Finds the next game, and leaves its start to be read. NULL at the end of the file.
const GameReader *detect_next_game(Reading *reading);
