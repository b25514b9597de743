// Builds a game from the empty board, for the formats without variations. It checks each move and
// its number, stops at the first bad one, and follows an irregular layout that may still fill the
// board. For `yaml` and `pgn`, see line_builder.h.
#pragma once

#include "notation/move_scanner.h"
#include "record/parse/input.h"

typedef struct {
    RecordInput *input;
    Record *record;
    Record *target;    // `record`, or its `battle`
    Position position; // at the end of the target's line
    Position layout;   // every stone placed so far, in the colour written, legal or not
    bool layout_spoilt;
    int last_index;     // in the battle; 0 before it
    int battle_entries; // lifts included
    bool by_side;       // each colour counts its own moves
    Bitboard lifted;
} Builder;

// Initialises `record` as a game that starts on the current line.
void builder_begin(Builder *builder, RecordInput *input, Record *record, const Rules *rules);
// A game without moves is skipped.
void builder_finish(Builder *builder);
// As input_next_line_of_game(). A line past the limit cuts the game short.
const char *builder_next_line(Builder *builder);

// `text` is the move as the file has it, for the warning. `scanned` is turned into our view.
void builder_add(Builder *builder, ScannedMove *scanned, Mark mark, const char *text);
void builder_add_move(Builder *builder, const Move *move, Mark mark, const char *text);
// As move_scan(), and refuses a move that cannot be read.
bool builder_scan(Builder *builder, const char **cursor, NotationStyle style, ScannedMove *scanned,
                  const char *text);
// For a move that could not be read.
void builder_refuse(Builder *builder, int line, const char *text, const char *cause);

// Whether the next move may carry this index.
bool builder_expects(const Builder *builder, int index);
