// Writes games as UTF-8 text in any format. The texts of several games can simply be joined.
#pragma once

#include "base/yaml_writer.h"
#include "record/format.h"
#include "record/record.h"

// Adds one game to `out`, or nothing on failure. Only YAML and PGN can hold a set-up position or a
// game without moves. A game that would pass a limit of the reader is refused.
bool record_write(Buffer *out, const Record *record, RecordFormat format, Error *error);

// Writes a game as a mapping inside a larger YAML document.
void record_write_yaml(const Record *record, YamlWriter *writer);

// What a format cannot hold, as bits.
typedef enum {
    LOSS_MARKS = 1 << 0,
    LOSS_NOTES = 1 << 1,
    LOSS_VARIATIONS = 1 << 2,
    LOSS_PLAYERS = 1 << 3,
    LOSS_DETAILS = 1 << 4, // event, date and other tags
    LOSS_RESULT = 1 << 5,  // one that does not follow from the moves
    LOSS_RULES = 1 << 6,   // any but the default set
} RecordLoss;

// What reading the game back from this format would not give.
unsigned record_losses(const Record *record, RecordFormat format);
// Adds them as "the moves format drops marks, notes and the result".
void record_describe_losses(Buffer *out, RecordFormat format, unsigned losses);
